//! Getting past an obstacle on the opposing lane, and letting others through (Seele 2021, 7.2.2).
//!
//! A narrows is claimed as a junction is. Only the decision differs: the side that is moving keeps
//! the road until one of its drivers is too polite to follow, or the other side pushes in.

use super::giving_way::ANTICIPATION;
use super::thought::Thought;
use crate::ObjectId;
use crate::road::{Foe, Narrows, Seen, Stance, Stretch};
use crate::traffic_models::{Change, Leader, Mobil};

/// The threshold of Eq. 6.2, as a share of the driver's own acceleration.
const THRESHOLD: f64 = 0.4;
/// The braking that may be asked of oncoming traffic, m/s².
const IMPOSED: f64 = 4.0;
/// The least headway of oncoming traffic, in seconds, that a driver with no margin pushes into.
const LEAST_HEADWAY: f64 = 2.3;
/// Seconds after which a driver whose own lane is clear takes its right of way back.
const RECLAIM: f64 = 12.0;
/// By how much a driver has to be more polite than one who waits, to let it through: where
/// neither has priority, and where the driver has.
const POLITER: (f64, f64) = (0.05, 0.35);

impl Thought<'_, '_> {
    /// Adds each narrows in sight to the course.
    #[inline]
    pub fn note_narrows(&mut self) {
        for percept in self.percepts {
            if let Seen::Narrows(passage) = percept.data().0 {
                self.controls.course.narrow(passage, self.odometer);
            }
        }
    }

    pub fn oncoming_to_wait_for(&mut self, stretch: &Stretch, narrows: Narrows) -> Option<ObjectId> {
        if self.foes().any(|(.., foe)| foe.waves_me_on) {
            return None;
        }
        let waiting = self.foes().filter(|(.., foe)| foe.arrival.is_finite() && foe.stance == Stance::Coming);
        let next = waiting.min_by(|a, b| a.2.arrival.total_cmp(&b.2.arrival)).map(|(id, _, foe)| (id, *foe));
        if let Some((id, _)) = next.filter(|(_, foe)| foe.insisting > self.was_insisting) {
            return Some(id);
        } else if self.was_insisting > 0.0 {
            return None;
        }
        let in_the_way = self
            .foes()
            .filter(|(.., foe)| foe.limit < stretch.exit)
            .max_by(|a, b| a.2.release.total_cmp(&b.2.release));
        let last = in_the_way
            .filter(|_| self.delay(stretch, |_| true) > ANTICIPATION)
            .map(|(id, _, foe)| (id, *foe));
        match (narrows, last, next) {
            (Narrows::Clear, Some(_), _) if self.wits.patience.at_front > RECLAIM => None,
            (Narrows::Blocked, Some((_, last)), Some((_, next)))
                if self.finds_a_gap(stretch, &last, &next) && self.would_pass(&next) =>
            {
                None
            }
            (_, Some((id, _)), _) => Some(id),
            (Narrows::Blocked, None, Some((id, next))) => (!self.would_pass(&next)).then_some(id),
            (_, None, Some((id, next))) => self.lets_through(stretch, narrows, id, &next).then_some(id),
            (_, None, None) => None,
        }
    }

    /// Whether `next` flows freely, and far enough behind `last` to be asked to stop.
    fn finds_a_gap(&self, stretch: &Stretch, last: &Foe, next: &Foe) -> bool {
        let spacing = f64::from(next.arrival - last.release) + (stretch.exit - stretch.entry);
        let speed = f64::from(next.speed);
        speed > 0.7 * self.desired_speed
            && spacing / speed > LEAST_HEADWAY + 0.5 * self.wits.style.gap_margin()
    }

    /// Eq. 6.2: this driver would pull away, and the other would have to stop at the narrows.
    fn would_pass(&self, oncoming: &Foe) -> bool {
        let (style, speed) = (&self.wits.style, f64::from(oncoming.speed));
        let desired = self.desired_speed.max(speed);
        let stopping = Leader::standing(f64::from(oncoming.arrival).max(0.0) + style.following.minimum_gap());
        let theirs = Change::new(
            style.following.free(speed, desired),
            style.following.plain(speed, desired, stopping).min(0.0),
        );
        let mobil =
            Mobil::new(style.politeness(), THRESHOLD * style.acceleration(), IMPOSED).unwrap_or_default();
        mobil.passes(Change::new(0.0, style.acceleration()), theirs)
    }

    /// Of two who want the road, the more polite lets the other have it.
    fn lets_through(&mut self, stretch: &Stretch, narrows: Narrows, id: ObjectId, other: &Foe) -> bool {
        if self.controls.waves_on == Some(id) {
            return true;
        }
        let unhurried = self.speed > 0.9 * self.desired_speed && self.annoyance() == 0.0;
        let margin = if narrows == Narrows::Shared {
            POLITER.0
        } else if unhurried {
            POLITER.1
        } else {
            f64::INFINITY
        };
        let its_turn = self.wits.patience.at_front == 0.0
            && stretch.claimed.is_none()
            && other.is_waiting
            && other.speed < 0.5;
        let lets = self.driving.habits().waive
            && its_turn
            && self.wits.style.politeness() > f64::from(other.politeness) + margin;
        if lets {
            self.wave_on(id);
        }
        lets
    }
}
