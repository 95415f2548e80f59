//! How a vehicle lies on a slope, and how its wheels are turned.

use ca2rve_road_network::{Dimensions, Network};

use super::Vehicle;
use crate::Course;

/// The seconds over which the wheels follow the path, whose line has corners, and their fastest turn in radians a second.
const SMOOTHING: f32 = 0.2;
const FASTEST_WINDING: f32 = 1.2;

impl Vehicle {
    /// The angle by which its nose is up, in radians.
    #[inline]
    pub fn pitch(&self) -> f64 {
        if self.grade == 0.0 { 0.0 } else { libm::atan(self.grade.into()) }
    }

    /// The front wheels' angle, in radians to the left. It changes smoothly.
    #[inline]
    pub fn steering(&self) -> f64 {
        self.steering.into()
    }

    /// How much higher the guide point is than the centre.
    #[inline]
    pub(super) fn rise_to_guide(&self) -> f64 {
        f64::from(self.grade) * (self.size.length() / 2.0 - Dimensions::OVERHANG)
    }

    #[inline]
    pub(super) fn turn_wheel(&mut self, aim: f64, dt: f64) {
        let (left, dt) = (aim as f32 - self.steering, dt as f32);
        let change = (left * dt / (SMOOTHING + dt)).max(-FASTEST_WINDING * dt).min(FASTEST_WINDING * dt);
        self.steering = if left.abs() < 1e-5 { aim as f32 } else { self.steering + change };
    }

    /// Puts the rear axle on the ground along `course`.
    #[cold]
    pub(super) fn rest_on(&mut self, course: &Course, map: &Network) {
        let rear = self.odometer - self.frame.wheelbase();
        if let Some(stage) = course.stages.get(course.index_at(rear))
            && let Some(segment) = map.segment(stage.segment)
        {
            self.grade =
                ((self.z - segment.line().at(rear - stage.start).0.z) / self.frame.wheelbase()) as f32;
        }
    }
}
