//! The kinematic bicycle: a steered front axle, and a rear axle that never slips sideways.

use nalgebra::{Point2, Vector2};

use crate::ModelError;
use crate::checked::deserialize_checked;
use crate::error::within;

/// Metres from the origin beyond which a position is refused.
const FARTHEST: f64 = 1e12;

/// The state of a kinematic bicycle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Bicycle {
    front: Point2<f64>,
    axis: Vector2<f64>,
    wheelbase: f64,
}

deserialize_checked!(
    Bicycle as "Bicycle" { front: Point2<f64>, axis: Vector2<f64>, wheelbase: f64 },
    |it| {
        within("the length of the axis", it.axis.norm(), 0.999..=1.001)?;
        Self::new(it.front, it.axis, it.wheelbase)
    }
);

impl Bicycle {
    /// A vehicle with its front axle at `front`, pointing along `axis`.
    ///
    /// # Errors
    /// If the position is not finite, the axis has no length, or the wheelbase is not 0.1 to 30 m.
    pub fn new(front: Point2<f64>, axis: Vector2<f64>, wheelbase: f64) -> Result<Self, ModelError> {
        within("the distance from the origin", front.coords.norm(), 0.0..=FARTHEST)?;
        let axis = axis / within("the length of the axis", axis.norm(), 1e-12..=1e12)?;
        Ok(Self { front, axis, wheelbase: within("the wheelbase", wheelbase, 0.1..=30.0)? })
    }

    /// The middle of the front axle.
    #[inline]
    pub fn front(&self) -> Point2<f64> {
        self.front
    }

    /// The middle of the rear axle.
    #[inline]
    pub fn rear(&self) -> Point2<f64> {
        self.front - self.axis * self.wheelbase
    }

    /// The unit direction from the rear to the front.
    #[inline]
    pub fn axis(&self) -> Vector2<f64> {
        self.axis
    }

    /// The metres between the axles.
    #[inline]
    pub fn wheelbase(&self) -> f64 {
        self.wheelbase
    }

    /// Path tracking: steers the front axle straight to `point`, and lets the rear follow on its
    /// tractrix. Feed it points of a path a short way apart; it has no tracking error to tune away.
    ///
    /// A point that is not within 10¹² m of the origin changes nothing.
    #[inline]
    pub fn track(&mut self, point: Point2<f64>) {
        let step = point - self.front;
        if !(0.0..=FARTHEST * FARTHEST).contains(&point.coords.norm_squared()) {
            return;
        }
        if self.axis.perp(&step).abs() > 1e-9 {
            // A midpoint step, so that the heading hardly depends on how far apart the points are.
            let step = step / self.wheelbase;
            let halfway = self.axis + (step - self.axis * self.axis.dot(&step)) / 2.0;
            let swing = step - halfway * (halfway.dot(&step) / halfway.norm_squared());
            self.axis = (self.axis + swing).try_normalize(1e-9).unwrap_or(self.axis);
        }
        self.front = point;
    }

    /// Rolls the front axle `distance` metres, backward if negative, with the wheel turned
    /// `steering` radians to the left. This is exact for any distance.
    ///
    /// An angle that is not finite, or a distance that is not within 10¹² m, changes nothing.
    pub fn drive(&mut self, steering: f64, distance: f64) {
        let turned = distance * libm::sin(steering) / self.wheelbase;
        if !turned.is_finite() || distance.abs() > FARTHEST {
            return;
        }
        let chord =
            if turned.abs() < 1e-9 { distance } else { distance * libm::sin(turned / 2.0) / (turned / 2.0) };
        self.front += rotated(self.axis, steering + turned / 2.0) * chord;
        self.axis = rotated(self.axis, turned).normalize();
    }

    /// The steering angle that takes the rear axle to `target` on a circle (pure pursuit,
    /// Coulter 1992), for a host whose own physics moves the vehicle.
    pub fn pursue(&self, target: Point2<f64>) -> f64 {
        let offset = target - self.rear();
        libm::atan2(2.0 * self.wheelbase * self.axis.perp(&offset), offset.norm_squared())
    }
}

fn rotated(vector: Vector2<f64>, angle: f64) -> Vector2<f64> {
    let (sin, cos) = libm::sincos(angle);
    Vector2::new(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos)
}
