//! What passes between a driver and a vehicle that the host's physics moves.

use ca2rve_decision::{Error, within};
use nalgebra::{Point3, Vector2};

use crate::roadside::placed;

/// What a driver is told of a vehicle that the host's physics moves. Rough figures do: it learns by itself how late and
/// how strongly the vehicle answers, and makes up for slopes and drag.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Chassis {
    /// What full throttle gives, from 0.1 to 30 m/s². The default is 4.
    pub acceleration: f64,
    /// What the full brake gives, from 1 to 30 m/s². The default is 8.
    pub braking: f64,
    /// What the tyres bear on this road, from 1 to 30 m/s². The default is 8, and snow is about 2.5.
    pub grip: f64,
    /// The front wheels' greatest angle, from 0.2 to 1.3 radians. The default is 0.65.
    pub steering_lock: f64,
    /// The metres between the axles, from 0.3 to 25. The default is 0.56 of the length.
    pub wheelbase: Option<f64>,
    /// Only the host says when it has crashed. Otherwise touching another's footprint is a crash too.
    pub reports_contact: bool,
}

impl Default for Chassis {
    fn default() -> Self {
        Self {
            acceleration: 4.0,
            braking: 8.0,
            grip: 8.0,
            steering_lock: 0.65,
            wheelbase: None,
            reports_contact: false,
        }
    }
}

impl Chassis {
    pub(super) fn checked(self) -> Result<Self, Error> {
        within("the acceleration at full throttle", self.acceleration, 0.1..=30.0)?;
        within("the braking", self.braking, 1.0..=30.0)?;
        within("the grip", self.grip, 1.0..=30.0)?;
        within("the steering lock", self.steering_lock, 0.2..=1.3)?;
        self.wheelbase.map(|metres| within("the wheelbase", metres, 0.3..=25.0)).transpose()?;
        Ok(self)
    }
}

/// Where a vehicle truly is at one time, and how it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Motion {
    pub(super) time: f64,
    pub(super) centre: Point3<f64>,
    pub(super) axis: Vector2<f64>,
    pub(super) velocity: Vector2<f64>,
}

impl Motion {
    /// The greatest speed, in m/s.
    pub(super) const FASTEST: f64 = 100.0;

    /// `centre` is that of the footprint, on the ground, and `time` is on the drivers' clock.
    ///
    /// # Errors
    /// If a number is not finite, or the speed is over 100 m/s.
    pub fn new(time: f64, centre: Point3<f64>, heading: f64, velocity: Vector2<f64>) -> Result<Self, Error> {
        let (sin, cos) = libm::sincos(within("the heading", heading, -1e6..=1e6)?);
        within("the speed", velocity.norm(), 0.0..=Self::FASTEST)?;
        let time = within("the time", time, -1e15..=1e15)?;
        Ok(Self { time, centre: placed(centre)?, axis: Vector2::new(cos, sin), velocity })
    }

    /// Negative in reverse.
    pub(super) fn speed(&self) -> f64 {
        self.velocity.dot(&self.axis)
    }
}

/// What a driver does with the pedals, the wheel and the gear lever.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Actuation {
    /// From 0 to 1.
    pub throttle: f64,
    /// From 0 to 1. The two pedals are never pressed together.
    pub brake: f64,
    /// The front wheels' angle, in radians to the left.
    pub steering: f64,
    /// 1 for forward, or -1 for reverse. It changes only at a standstill.
    pub gear: i8,
    /// How far the vehicle is beside the path that the driver means it to take, in metres.
    pub deviation: f64,
}
