//! Whom a driver waits for, as it sees things itself.

use super::Motorist;
use crate::ObjectId;
use crate::road::{End, Seen, Stance};

/// A driver faster than this is not waiting, in m/s.
const WAITING: f64 = 0.5;
/// A vehicle, or a limit that one sets, holds a standing driver up from this distance.
const HOLDING: f64 = 4.0;

/// Why one road user waits for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wait {
    /// It stands behind the other.
    Queue,
    /// It gives way to the other.
    RightOfWay,
    /// The other is crossing its path.
    Crossing,
    /// It keeps a junction clear until the other has made room beyond.
    Room,
    /// The other is in the lane that it needs.
    LaneChange,
}

impl Motorist {
    /// Whom it waits for, and why. A driver who moves, or waits for a light, waits for nobody.
    pub fn waits_for(&self) -> Option<(ObjectId, Wait)> {
        let (controls, odometer) = (self.intent(), self.body().odometer());
        let needs_lane = matches!(controls.course.end, End::Stops(deadline) if deadline - odometer < HOLDING);
        let reasons = self.perceiver().memory().percepts().iter().filter_map(|percept| {
            let (distance, why) = match percept.data().0 {
                Seen::Foe(foe) if foe.limit - odometer < 1.0 => (0.0, Wait::Crossing),
                Seen::Foe(foe) if foe.merges && foe.limit - odometer < HOLDING => (0.5, Wait::Crossing),
                Seen::Foe(_) if controls.waits_for == Some(percept.object()) => (HOLDING, Wait::RightOfWay),
                Seen::Walker(person) if person.line - odometer < HOLDING => (0.0, Wait::Crossing),
                Seen::Leader(it, ..) if it.touch - odometer < HOLDING => (it.touch - odometer, Wait::Queue),
                Seen::Leader(it, ..) if controls.stance == Stance::NeedsRoom => {
                    (it.touch - odometer, Wait::Room)
                }
                Seen::Foe(foe)
                    if controls.stance == Stance::NeedsRoom
                        && foe.length_beyond > 0.0
                        && (foe.committed || foe.limit.is_finite()) =>
                {
                    (HOLDING, Wait::Room)
                }
                Seen::BesideAhead(it) | Seen::BesideBehind(it, _) if needs_lane => {
                    (HOLDING + (it.touch - odometer).abs(), Wait::LaneChange)
                }
                Seen::Merging(it) if it.touch - odometer < HOLDING => (HOLDING, Wait::RightOfWay),
                Seen::Leader(it, ..)
                    if it.touch < controls.course.first_stop(|stretch| !stretch.confirmed) =>
                {
                    (it.touch - odometer, Wait::Queue)
                }
                _ => return None,
            };
            Some((distance, percept.object(), why))
        });
        let nearest = reasons.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| self.body().speed() < WAITING);
        nearest.map(|(_, whom, why)| (whom, why))
    }
}
