//! Whom a driver waits for, as it sees things itself.

use ca2rve_perception::{ObjectId, Stimulus};
use ca2rve_traffic::protocol::{End, Lead, Seen, Stance, Trailing};
use ca2rve_traffic::{Controls, Observation, Vehicle};

use super::sorting::Picture;

/// A driver faster than this is not waiting, in m/s.
pub(crate) const WAITING: f64 = 0.5;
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

impl Picture<'_> {
    pub(crate) fn awaited(&self, controls: &Controls) -> Option<(ObjectId, Wait)> {
        Wait::of(self.percepts, self.vehicle, controls)
    }
}

impl Wait {
    /// Whom a driver with these percepts waits for, and why. One who moves, or waits for a light, waits for nobody.
    pub fn of(
        percepts: &[Stimulus<Observation>],
        vehicle: &Vehicle,
        controls: &Controls,
    ) -> Option<(ObjectId, Self)> {
        let odometer = vehicle.odometer();
        let needs_lane = matches!(controls.course.end, End::Stops(deadline) if deadline - odometer < HOLDING);
        // With a claim, a driver stays at the line until those who go first are through.
        let at_line = controls
            .course
            .reservations
            .first()
            .filter(|it| it.confirmed && (0.0..HOLDING).contains(&(it.entry - odometer)));
        let holds_back = |percept: &Stimulus<Observation>| matches!(percept.data().0, Seen::Foe(foe) if foe.needs[0] - odometer < 1.0);
        let at_line =
            at_line.or(controls.course.reservations.first().filter(|_| percepts.iter().any(holds_back)));
        let claimed_to = at_line.map_or(f64::MIN, |reservation| reservation.exit);
        let is_full = |percept: &Stimulus<Observation>| matches!(percept.data().0, Seen::Room(room) if room.is_first_in_line && room.spare < 0.0);
        let needs_room = controls.stance == Stance::NeedsRoom || percepts.iter().any(is_full);
        let reasons = percepts.iter().filter_map(|percept| {
            let (distance, why) = match percept.data().0 {
                Seen::Foe(foe) if foe.limit - odometer < 1.0 => (0.0, Wait::Crossing),
                Seen::Foe(foe) if foe.merges && foe.limit - odometer < HOLDING => (0.5, Wait::Crossing),
                Seen::Foe(foe) if foe.limit < claimed_to && foe.release > 0.0 => {
                    (HOLDING + f64::from(foe.speed), Wait::Crossing)
                }
                Seen::Foe(foe) if (foe.needs[0] - odometer).abs() < 1.0 => (HOLDING + 1.0, Wait::Crossing),
                Seen::Foe(foe) if foe.stands_in_sweep => (HOLDING + 2.0, Wait::Crossing),
                Seen::Foe(_) if controls.waits_for == Some(percept.object()) => (HOLDING, Wait::RightOfWay),
                Seen::Brushing => (0.0, Wait::Crossing),
                // Somebody who only passes by must not hide what the driver is really stuck on.
                Seen::Walker(person) if person.line - odometer < HOLDING => {
                    let is_in_the_way = f64::from(person.aside) < vehicle.size().width();
                    (if is_in_the_way { 0.0 } else { f64::MAX }, Wait::Crossing)
                }
                Seen::Leader(Lead { rear: it, .. }) if it.touch - odometer < HOLDING => {
                    (it.touch - odometer, Wait::Queue)
                }
                Seen::Leader(Lead { rear: it, .. }) if needs_room => (it.touch - odometer, Wait::Room),
                Seen::Foe(foe)
                    if needs_room && foe.length_beyond > 0.0 && (foe.committed || foe.limit.is_finite()) =>
                {
                    (HOLDING, Wait::Room)
                }
                Seen::BesideAhead(it) | Seen::BesideBehind(Trailing { front: it, .. }) if needs_lane => {
                    (HOLDING + (it.touch - odometer).abs(), Wait::LaneChange)
                }
                Seen::Merging(it) if it.touch - odometer < HOLDING => (HOLDING, Wait::RightOfWay),
                Seen::Leader(Lead { rear: it, .. })
                    if it.touch < controls.course.first_stop(|reservation| !reservation.confirmed) =>
                {
                    (it.touch - odometer, Wait::Queue)
                }
                _ => return None,
            };
            Some((distance, percept.object(), why))
        });
        let nearest = reasons.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| vehicle.speed() < WAITING);
        nearest.map(|(_, whom, why)| (whom, why))
    }
}
