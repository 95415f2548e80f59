//! One person, as avoidance sees them.

use nalgebra::{Point2, Vector2};

use crate::CrowdError;
use crate::error::{check, check_point};
use crate::geometry::{Vector, dot, length, unit};

pub(crate) const MAX_RADIUS: f64 = 1.0;
pub(crate) const MAX_SPEED: f64 = 15.0;

/// How somebody treats those in the way, and those whose way they are in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Manner {
    /// Keeps a distance, and steps aside for somebody who has been held up for longer.
    #[default]
    Polite,
    /// Follows at half the time gap, and makes polite people step aside at once.
    Pushing,
    /// Never steps aside: for somebody who sits, or waits at a kerb.
    Firm,
}

/// A disc that walks. Change the public fields as you like between steps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Walker {
    /// The centre of the body.
    pub position: Point2<f64>,
    /// The velocity of the last step.
    pub velocity: Vector2<f64>,
    /// The velocity with nobody in the way, up to 15 m/s. It is zero for somebody who wants to stand.
    pub desired_velocity: Vector2<f64>,
    /// From 0.05 to 1 m.
    pub radius: f64,
    /// The time in which they would close the gap to somebody who stands in front, from 0.1 to 10 s.
    pub time_gap: f64,
    /// How others are treated.
    pub manner: Manner,
    pub(crate) heading: Vector,
    pub(crate) bearing: Bearing,
}

/// What others can tell from somebody's posture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Bearing {
    /// The unit direction in which they want to go, or zero.
    pub wish: Vector,
    /// The unit direction in which they step aside, if they do.
    pub aside: Option<Vector>,
    /// Grows by the second while they are held up.
    pub urge: f64,
    /// The rank of somebody whom they hold up.
    pub borrowed_rank: Option<f64>,

    /// The seconds for which they still expect people from the other way.
    pub wary: f64,
}

impl Walker {
    /// The mean free speed of adults in m/s (Weidmann 1993).
    pub const SPEED: f64 = 1.34;
    /// The default radius in metres.
    pub const RADIUS: f64 = 0.2;
    /// The default time gap in seconds.
    pub const TIME_GAP: f64 = 1.0;

    /// A polite adult who stands at `position`.
    pub fn new(position: impl Into<Point2<f64>>) -> Self {
        Self {
            position: position.into(),
            velocity: Vector::zeros(),
            desired_velocity: Vector::zeros(),
            radius: Self::RADIUS,
            time_gap: Self::TIME_GAP,
            manner: Manner::Polite,
            heading: Vector::zeros(),
            bearing: Bearing::default(),
        }
    }

    /// Sets the velocity of the last step.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<Vector2<f64>>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Sets the velocity with nobody in the way.
    #[must_use]
    pub fn with_desired_velocity(self, velocity: impl Into<Vector2<f64>>) -> Self {
        Self { desired_velocity: velocity.into(), ..self }
    }

    /// Sets the radius.
    #[must_use]
    pub fn with_radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// Sets the time gap.
    #[must_use]
    pub fn with_time_gap(self, time_gap: f64) -> Self {
        Self { time_gap, ..self }
    }

    /// Sets the manner.
    #[must_use]
    pub fn with_manner(self, manner: Manner) -> Self {
        Self { manner, ..self }
    }

    /// The unit direction in which they last set out to walk. It is east before the first step.
    pub fn heading(&self) -> Vector2<f64> {
        if self.heading == Vector::zeros() { Vector::x() } else { self.heading }
    }

    /// Whether they are stepping aside for somebody.
    pub fn is_giving_way(&self) -> bool {
        self.bearing.aside.is_some()
    }

    /// A walker that was made anew, or that the host moves, shows its wish by its velocity.
    #[inline]
    pub(crate) fn apparent_wish(&self) -> Vector {
        if self.bearing.wish.x.abs() + self.bearing.wish.y.abs() == 0.0 && !self.is_giving_way() {
            unit(self.velocity).unwrap_or_default()
        } else {
            self.bearing.wish
        }
    }

    pub(crate) fn check(&self) -> Result<(), CrowdError> {
        check_point("a coordinate of a walker", self.position)?;
        // A speed at the limit may have been rounded up by its direction.
        check("a walker's speed", length(self.velocity), 0.0..=2.0 * MAX_SPEED)?;
        check("a desired speed", length(self.desired_velocity) * (1.0 - 1e-12), 0.0..=MAX_SPEED)?;
        check_radius(self.radius)?;
        check("a time gap", self.time_gap, 0.1..=10.0)
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let (offset, touching) = (other.position - self.position, self.radius + other.radius);
        dot(offset, offset) < touching * touching
    }
}

pub(crate) fn check_radius(radius: f64) -> Result<(), CrowdError> {
    check("a radius", radius, 0.05..=MAX_RADIUS)
}
