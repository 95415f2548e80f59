//! Right of way and gap acceptance: whom a driver waits for before it makes a claim.

use super::thought::Thought;
use crate::ObjectId;
use crate::road::{Foe, Seen, Stance, Stretch};
use crate::traffic_models::{accepts_gap, time_to_cover};

/// Seconds before a vehicle with priority has passed at which a driver may claim the way behind it.
pub(super) const ANTICIPATION: f64 = 0.8;
/// A vehicle slower than this is waiting rather than coming, in m/s.
const WAITING: f64 = 1.0;
/// Seconds for which a driver leaves room that has opened to one who has waited longer for it.
const FIRST_REFUSAL: f64 = 8.0;
/// The last place in a convoy that the rudest driver still takes.
const LONGEST_CONVOY: f64 = 7.0;

/// The seconds until a vehicle that goes first lifts its limit.
pub(super) fn release_time(foe: &Foe) -> f64 {
    time_to_cover(f64::from(foe.release), f64::from(foe.speed), 1.6, 10.0)
}

impl Thought<'_, '_> {
    /// Each known foe, with the seconds since it was seen.
    pub fn foes(&self) -> impl Iterator<Item = (ObjectId, f64, &Foe)> + '_ {
        self.percepts.iter().filter_map(|percept| match &percept.data().0 {
            Seen::Foe(foe) => Some((percept.object(), self.now - percept.time(), foe)),
            _ => None,
        })
    }

    fn pace(&self, stretch: &Stretch) -> f64 {
        f64::from(stretch.pace).min(self.desired_speed).max(1.0)
    }

    fn time_for(&self, distance: f64, stretch: &Stretch) -> f64 {
        let pull = 0.85 * self.wits.style.acceleration().min(self.body.greatest_acceleration());
        let pace = self.pace(stretch);
        time_to_cover(distance, self.speed.min(0.5 * (self.speed + pace)), pull, pace)
    }

    /// The seconds that the driver would lose to those of `foes` that go first, if it went now.
    pub fn delay(&self, stretch: &Stretch, foes: impl Fn(&Foe) -> bool) -> f64 {
        let going_first =
            self.foes().filter(|(.., foe)| foe.limit < stretch.exit && foe.release > 0.0 && foes(foe));
        let delays = going_first.map(|(_, age, foe)| {
            release_time(foe) - age - self.time_for(foe.limit - self.odometer - 1.0, stretch)
        });
        delays.fold(0.0, f64::max)
    }

    /// 1 for a driver who is waved on or insists, more for those who tag along, and otherwise 0.
    pub fn place_in_convoy(&self, stretch: &Stretch) -> u8 {
        if stretch.claimed.is_some() && self.controls.convoy > 0 {
            return self.controls.convoy;
        }
        if self.was_insisting > 0.0 || self.foes().any(|(.., foe)| foe.waves_me_on) {
            return 1;
        }
        let longest = 1.0 + (LONGEST_CONVOY - 1.0) * (1.0 - self.wits.style.politeness());
        let place = self.percepts.iter().find_map(|percept| match percept.data().0 {
            Seen::Leader(leader, _, place) if place > 0 && leader.touch < stretch.exit => {
                Some(place.saturating_add(1))
            }
            _ => None,
        });
        place
            .filter(|&place| f64::from(place) <= longest.round() && self.driving.habits().tag_along)
            .unwrap_or(0)
    }

    /// Of several to wait for, the slowest is named, since it may be waiting for this driver.
    /// A driver `in_convoy` does not wait for those who are waiting themselves.
    pub fn traffic_to_wait_for(&self, stretch: &Stretch, in_convoy: bool) -> Option<ObjectId> {
        let delay = self.delay(stretch, |_| true).min(6.0);
        let defers = self.was_insisting == 0.0;
        let still_passing =
            defers && !in_convoy && self.delay(stretch, |foe| foe.has_priority) > ANTICIPATION;
        let leaves_room = self.now - self.wits.approach.roomless_at < FIRST_REFUSAL;
        let has_to_wait = |&(_, age, foe): &(ObjectId, f64, &Foe)| {
            let (same_exit, speed) = (foe.length_beyond > 0.0, f64::from(foe.speed));
            if foe.arrival.is_infinite() {
                still_passing && foe.has_priority && foe.release > 0.0
            } else if foe.waves_me_on {
                false
            } else if foe.insisting > self.was_insisting {
                // Two who claimed together would otherwise both draw back, and claim together again.
                let is_settled =
                    foe.has_later_claim && stretch.claimed.is_some() && self.wits.patience.gridlocked > 0.0;
                foe.stance == Stance::Coming && !is_settled
                    || foe.stance == Stance::NeedsRoom && same_exit && leaves_room
            } else if defers
                && foe.has_priority
                && foe.stance == Stance::Coming
                && !(in_convoy && (speed < WAITING || foe.is_waiting))
            {
                let arrival =
                    time_to_cover(f64::from(foe.arrival), speed, if speed < 5.0 { 1.8 } else { 0.3 }, 15.0)
                        - age;
                let to_get_away = if same_exit { 0.1 * (speed - self.pace(stretch)).max(0.0) } else { 0.0 };
                let clearing = delay + self.time_for(f64::from(foe.clearing), stretch);
                !accepts_gap(clearing, arrival, self.wits.style.gap_margin() + to_get_away)
            } else {
                false
            }
        };
        let rank = |foe: &Foe| {
            if foe.is_waiting {
                -1.0
            } else if foe.arrival.is_finite() {
                foe.speed
            } else {
                f32::INFINITY
            }
        };
        let awaited = self
            .foes()
            .filter(has_to_wait)
            .min_by(|a, b| rank(a.2).total_cmp(&rank(b.2)).then(a.0.cmp(&b.0)));
        awaited.map(|(id, ..)| id)
    }
}
