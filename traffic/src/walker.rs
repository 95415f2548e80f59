//! The body of a person in the street.

use ca2rve_crowd as crowd;
use ca2rve_decision::{Body, Clock, Error, within};
use ca2rve_perception::Viewpoint;
use nalgebra::{Point3, Vector2};

use crate::roadside::placed;

/// The radius within which people do not come to each other, in metres.
const SHOULDERS: f64 = 0.23;
/// How fast a body comes round, as the share of the angle left per second.
const TURNING: f64 = 6.0;
/// And at most, in radians a second. An about-turn then takes about a second.
const FASTEST_TURN: f64 = 4.0;

/// What a person visibly means to do. It tells drivers as much as an indicator does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub enum Manner {
    /// They look at nothing, so they may do anything.
    #[default]
    Heedless,
    KeepsToPavement,
    AtCrosswalk,
    Crossing,
}

/// The intent of a [`Walker`].
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
#[non_exhaustive]
pub struct Stride {
    #[doc(hidden)]
    pub velocity: Vector2<f64>,
    /// What the model of avoidance remembers, and others can see.
    #[doc(hidden)]
    pub posture: Option<crowd::Walker>,
    /// The height of the ground, and the direction to turn to.
    #[doc(hidden)]
    pub ground: Option<f64>,
    #[doc(hidden)]
    pub facing: Vector2<f64>,
    #[doc(hidden)]
    pub manner: Manner,
    /// The number of the crossing whose traffic they watch.
    #[doc(hidden)]
    pub watches: Option<usize>,
}

/// A person on foot at one moment, as drivers can see them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
pub struct Walker {
    position: Point3<f64>,
    velocity: Vector2<f64>,
    axis: Vector2<f64>,
    pub(crate) height: f64,
    #[doc(hidden)]
    pub manner: Manner,
    posture: Option<crowd::Walker>,
}

impl Walker {
    /// The width of a person, in metres.
    pub const WIDTH: f64 = 0.5;

    /// An adult, who is seen over the roofs of cars.
    ///
    /// # Errors
    /// If a coordinate is not finite, or the speed is over 15 m/s.
    pub fn new(position: Point3<f64>, velocity: Vector2<f64>) -> Result<Self, Error> {
        within("a walker's speed", velocity.norm(), 0.0..=15.0)?;
        let axis = velocity.try_normalize(1e-9).unwrap_or(Vector2::x());
        Ok(Self {
            position: placed(position)?,
            velocity,
            axis,
            height: 1.75,
            manner: Manner::Heedless,
            posture: None,
        })
    }

    /// How tall the person is, in metres.
    pub fn height(&self) -> f64 {
        self.height
    }

    /// The same person in another height. Cars hide anybody under 1.5 m.
    ///
    /// # Errors
    /// Outside 0.3 to 2.5 m.
    pub fn with_height(self, metres: f64) -> Result<Self, Error> {
        Ok(Self { height: within("a walker's height", metres, 0.3..=2.5)?, ..self })
    }

    /// Where they are.
    pub fn position(&self) -> Point3<f64> {
        self.position
    }

    /// Their velocity in plan view.
    pub fn velocity(&self) -> Vector2<f64> {
        self.velocity
    }

    /// The unit direction in which they face.
    pub fn axis(&self) -> Vector2<f64> {
        self.axis
    }

    /// The same person, who faced as `before` did, and has since turned for so many `seconds` toward the way that they go.
    #[doc(hidden)]
    #[must_use]
    pub fn turned_from(mut self, before: &Self, seconds: f64) -> Self {
        self.axis = before.axis;
        self.turn_toward(self.velocity, seconds);
        self
    }

    /// The same person `seconds` later, where a crowd has moved their `disc`.
    #[doc(hidden)]
    pub fn follow(&mut self, disc: &crowd::Walker, seconds: f64) {
        (self.position.x, self.position.y) = (disc.position.x, disc.position.y);
        (self.velocity, self.posture) = (disc.velocity, Some(*disc));
        self.turn_toward(disc.heading(), seconds);
    }

    fn turn_toward(&mut self, facing: Vector2<f64>, seconds: f64) {
        let left = if facing == Vector2::zeros() {
            0.0
        } else {
            libm::atan2(self.axis.perp(&facing), self.axis.dot(&facing))
        };
        let most = FASTEST_TURN * seconds;
        let (sin, cos) = libm::sincos((left * (TURNING * seconds).min(1.0)).max(-most).min(most));
        self.axis = (self.axis * cos + Vector2::new(-self.axis.y, self.axis.x) * sin).normalize();
    }

    /// The person as the model of avoidance sees them.
    #[doc(hidden)]
    pub fn as_disc(&self) -> crowd::Walker {
        let unheeding = || crowd::Walker::new([0.0; 2]).with_manner(crowd::Manner::Firm);
        let mut disc =
            self.posture.unwrap_or_else(unheeding).with_radius(SHOULDERS).with_velocity(self.velocity);
        disc.position = self.position.xy();
        disc
    }
}

impl Body for Walker {
    type Intent = Stride;
    type Ground = ();

    fn viewpoint(&self) -> Viewpoint {
        Viewpoint::new(self.position, self.axis.push(0.0)).unwrap_or_default()
    }

    fn act(&mut self, stride: &Stride, (): &(), clock: Clock) {
        (self.velocity, self.manner, self.posture) = (stride.velocity, stride.manner, stride.posture);
        self.position += stride.velocity.push(0.0) * clock.dt();
        self.position.z = stride.ground.unwrap_or(self.position.z);
        self.turn_toward(stride.facing, clock.dt());
    }
}
