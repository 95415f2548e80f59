//! Where a host's vehicle is between the host's reports.

use nalgebra::Vector2;

use super::{Motion, Vehicle};

/// A report is carried forward for so many seconds beyond a step. Without a later one the vehicle counts as standing.
const RECKONED: f64 = 0.25;
/// A vehicle may be so many metres farther from its last report than its greatest speed explains.
const LEEWAY: f64 = 10.0;
/// A faster turn is not carried forward, in radians per second.
const FASTEST_TURN: f64 = 2.0;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Reckoning {
    pub latest: Motion,
    /// The one that was the latest at the last step.
    before: Motion,
    /// The means between the two: along the axis, and to the left.
    pub acceleration: f64,
    pub turn_rate: f64,
    /// The centre's speed to the left. Its mean is taken from the poses, since many hosts report a velocity along the axis.
    pub drift: f64,
}

impl Reckoning {
    pub fn new(motion: Motion) -> Self {
        Self { latest: motion, before: motion, acceleration: 0.0, turn_rate: 0.0, drift: 0.0 }
    }

    /// How far a vehicle can have come by the time of `motion`.
    pub fn reach(&self, motion: &Motion) -> f64 {
        LEEWAY + Motion::FASTEST * (motion.time - self.latest.time).abs()
    }

    /// Begins a step, and returns whether the host has reported during the last.
    pub fn update(&mut self) -> bool {
        let (now, before) = (self.latest, std::mem::replace(&mut self.before, self.latest));
        let seconds = now.time - before.time;
        if seconds > 1e-3 {
            self.acceleration = (now.speed() - before.speed()) / seconds;
            self.turn_rate = libm::atan2(before.axis.perp(&now.axis), before.axis.dot(&now.axis)) / seconds;
            let axis = (before.axis + now.axis).try_normalize(1e-9).unwrap_or(now.axis);
            let reported = [before, now].map(|it| it.axis.perp(&it.velocity));
            self.drift =
                axis.perp(&(now.centre - before.centre).xy()) / seconds + (reported[1] - reported[0]) / 2.0;
        }
        seconds > 1e-3
    }

    /// The latest report, carried to `time`.
    pub fn at(&self, time: f64, dt: f64) -> Motion {
        let (from, age) = (self.latest, time - self.latest.time);
        let (seconds, speed) = (age.max(0.0).min(dt + RECKONED), from.speed());
        let change = self.acceleration.clamp(-Vehicle::HARDEST_BRAKING, Vehicle::HARDEST_BRAKING) * seconds;
        let change = if (speed + change) * speed > 0.0 { change } else { -speed };
        let turned = |vector: Vector2<f64>, share: f64| {
            let (sin, cos) =
                libm::sincos(self.turn_rate.clamp(-FASTEST_TURN, FASTEST_TURN) * seconds * share);
            vector * cos + Vector2::new(-vector.y, vector.x) * sin
        };
        let velocity = |share: f64| turned(from.velocity + from.axis * change * share, share);
        Motion {
            time,
            centre: from.centre + (velocity(0.5) * seconds).push(0.0),
            axis: turned(from.axis, 1.0),
            velocity: if age > dt + RECKONED { Vector2::zeros() } else { velocity(1.0) },
        }
    }
}
