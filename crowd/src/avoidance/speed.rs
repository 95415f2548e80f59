//! The collision-free speed model of Tordeux, Chraibi and Seyfried (2016): V = min(v₀, (s − ℓ) / T),
//! for the bodies in the strip that the walker would sweep.

use super::surroundings::{Seen, Surroundings};
use crate::geometry::{Vector, cross, dot};
use crate::{Manner, Walker};

/// The gap that polite people leave when they stand in a jam, in metres. It is part of ℓ.
const PERSONAL_SPACE: f64 = 0.06;
/// The share of a leader's speed that a follower counts on: straight behind, and shoulder to shoulder, where a short step
/// gets them past. So people zip into a bottleneck more closely than they follow in a corridor.
const ANTICIPATION: (f64, f64) = (0.15, 1.0);
/// The share that they count on of the speed by which a leader pulls away.
const CATCHING_UP: f64 = 0.6;
/// The time gap while stepping aside, in seconds.
const YIELDING_TIME_GAP: f64 = 0.3;
/// How quickly a walker gathers speed, in m/s².
const ACCELERATION: f64 = 3.0;

/// How closely somebody follows.
#[derive(Clone, Copy)]
pub(super) struct Headway {
    time_gap: f64,
    space: f64,
}

impl Headway {
    pub const YIELDING: Self = Self { time_gap: YIELDING_TIME_GAP, space: 0.0 };

    pub fn of(walker: &Walker) -> Self {
        match walker.manner {
            Manner::Pushing => Self { time_gap: 0.5 * walker.time_gap, space: 0.0 },
            Manner::Polite | Manner::Firm => Self { time_gap: walker.time_gap, space: PERSONAL_SPACE },
        }
    }

    /// The most speed in a unit direction.
    pub fn speed(self, around: &Surroundings, direction: Vector, anticipating: bool) -> f64 {
        let behind = |other: &Seen| {
            let [receding, following] = [other.velocity, around.walker.velocity]
                .map(|it| dot(it, other.offset).max(0.0) / other.distance);
            let aside = cross(direction, other.offset).abs() / other.touching;
            let share = ANTICIPATION.0 + (ANTICIPATION.1 - ANTICIPATION.0) * aside;
            let expected = share * receding + CATCHING_UP * (receding - following).max(0.0);
            (other.gap() - self.space) / self.time_gap + if anticipating { expected } else { 0.0 }
        };
        let attainable = dot(around.walker.velocity, direction).max(0.0) + ACCELERATION * around.dt;
        let leaders = around.seen.iter().filter(|other| other.is_in_strip(direction));
        leaders.map(behind).fold(attainable, f64::min).max(0.0)
    }
}
