//! Getting through a junction: look, give way, claim, look again, go.
//!
//! A claim is visible, and claims are ordered by age. Whoever has looked both ways since making one
//! knows every earlier claim, and stays out of each conflict zone until those have passed it. So
//! safety rests on claims alone, and right of way only decides who makes one when.

use super::Rule;
use super::giving_way::release_time;
use super::speed::{CRAWL, FIRM, PLANNED};
use super::thought::Thought;
use super::waiting::{Wait, awaited};
use crate::ObjectId;
use crate::perception::Region;
use crate::road::{Nearby, POOR_SIGHT, Seen, Squeeze, Stance, Stretch, Vehicle};
use crate::road_network::Aspect;
use crate::traffic_models::stopping_distance;

/// Whoever may have to give way decides no farther from the line than this.
const MINOR_DECISION: f64 = 30.0;
/// Braking for a yellow light, and for a vehicle that goes first, m/s².
const WILLING: f64 = 3.0;
/// A claim that a queue or a gridlock has kept unused for this many seconds is made anew, behind all others.
const CLAIM_LIFETIME: f64 = 12.0;
/// A driver this near to a standing leader cannot move.
const BOXED_IN: f64 = 3.0;

/// Seconds that a driver adds to the time in which a hidden vehicle should have passed.
const GRACE: f64 = 3.0;

/// The driver's progress toward the pending stretch.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Approach {
    /// The entry of the stretch that the rest is about.
    entry: f64,
    watching_since: Option<f64>,
    has_halted: bool,
    /// The last of those who go first, and when it should have passed.
    expected: Option<(ObjectId, f64)>,
    /// When the driver last had no room beyond.
    pub roomless_at: f64,
    /// The entry of a stretch claimed at the end of green, after waiting through it.
    clearing_out: Option<f64>,
}

/// Why a driver cannot go yet.
enum Hindrance {
    Light,
    Queue,
    NoRoom,
    Traffic(ObjectId),
    NotReady,
}

impl Thought<'_, '_> {
    #[inline]
    pub fn negotiate(&mut self) {
        let Some(first) = self.controls.course.stretches.first() else { return };
        if first.claimed.is_some() {
            self.review_claims();
        } else {
            (self.controls.convoy, self.controls.squeeze) = (0, Squeeze::No);
        }
        if let Some(index) = self.controls.course.pending() {
            self.approach(index);
        }
        let claimed = self.controls.course.stretches.iter().take_while(|stretch| stretch.claimed.is_some());
        if let Some(last) = claimed.last().copied() {
            self.controls.watch_to = self.controls.watch_to.max(last.exit);
            self.squeeze();
            self.keep_order(last.exit);
        }
    }

    fn light(&self, stretch: &Stretch) -> Option<Aspect> {
        stretch.light.filter(|_| !self.ignores(Rule::Lights))?;
        let seen = self.percepts.iter().find_map(|percept| match percept.data().0 {
            Seen::Light(entry, aspect) if entry == stretch.entry => Some(aspect),
            _ => None,
        });
        // A light that cannot be seen yet may be red.
        Some(seen.unwrap_or(Aspect::Red))
    }

    fn is_boxed_in(&self) -> bool {
        let is_in_the_way = |it: Nearby| it.speed < 0.1 && it.touch - self.odometer < BOXED_IN;
        self.wits.patience.standing > CLAIM_LIFETIME
            && self
                .percepts
                .iter()
                .any(|percept| matches!(percept.data().0, Seen::Leader(it, ..) if is_in_the_way(it)))
    }

    /// Gives up claims that no longer hold, while a stop is still possible.
    fn review_claims(&mut self) {
        let holds = self.percepts.iter().filter_map(|percept| match percept.data().0 {
            Seen::Leader(_, hold, _) => Some(hold),
            _ => None,
        });
        let leader_stops = holds.fold(f64::INFINITY, f64::min);

        let queues =
            || awaited(self.percepts, self.controls, self.body).is_some_and(|(_, why)| why == Wait::Queue);
        let unused =
            self.wits.patience.standing > CLAIM_LIFETIME && (self.wits.patience.gridlocked > 0.0 || queues());
        for (index, stretch) in self.controls.course.stretches.iter().enumerate() {
            let Some(since) = stretch.claimed else { return };
            // Inside a junction a change of order can itself lock things up, so it is the last resort.
            let stale = unused
                && self.now - since > CLAIM_LIFETIME
                && (stretch.entry > self.odometer || self.wits.patience.gridlocked > 2.5 * CLAIM_LIFETIME);
            let can_stop = |braking| stopping_distance(self.speed, braking) < stretch.entry - self.odometer;
            let stopped_by_light = self.wits.approach.clearing_out != Some(stretch.entry)
                && match self.light(stretch) {
                    Some(Aspect::Yellow) => can_stop(WILLING),
                    Some(Aspect::Red) => can_stop(FIRM - 0.5),
                    _ => false,
                };
            if stopped_by_light || stale || leader_stops < stretch.exit && can_stop(FIRM - 0.5) {
                let inside = stretch.entry < self.odometer;
                self.controls.course.revoke_from(index);
                self.controls.course.stretches[index].claimed = inside.then_some(self.now);
                return;
            }
        }
    }

    #[inline]
    fn approach(&mut self, index: usize) {
        let stretch = self.controls.course.stretches[index];
        let way = stretch.entry - self.odometer;
        if way < 0.0 {
            // Inside already, there is nothing left to decide but the order.
            let since = stretch.claimed.unwrap_or(self.now);
            let confirmed = self.has_looked_both_ways_since(since);
            self.controls.course.stretches[index] = Stretch { claimed: Some(since), confirmed, ..stretch };
            self.goes_on = true;
            return;
        }
        let braking_point =
            stopping_distance(self.speed, PLANNED) + self.speed * (1.3 + 2.0 * self.step + self.dt) + 12.0;
        let decision_point = if stretch.minor {
            braking_point.min(MINOR_DECISION + self.speed * (2.0 * self.step + self.dt))
        } else {
            braking_point
        };
        let halts_first = self.controls.course.first_stop(|_| false) < stretch.entry;
        let near = way < decision_point + self.speed * (0.8 + self.step + self.dt);
        let watching = near && !halts_first || stretch.claimed.is_some();
        if self.wits.approach.entry != stretch.entry || !watching {
            self.wits.approach = Approach {
                entry: stretch.entry,
                roomless_at: self.now,
                clearing_out: self.wits.approach.clearing_out,
                expected: self.wits.approach.expected,
                ..Approach::default()
            };
        }
        if !watching {
            let held = self.speed < 1.0
                || halts_first
                || matches!(self.light(&stretch), Some(Aspect::Red | Aspect::Yellow));
            self.controls.stance = if held { Stance::Held } else { Stance::Coming };
            return;
        }
        self.controls.watch_room = true;
        self.wits.approach.has_halted |= way < 2.0 && self.speed < 0.2;
        let hindrance = self.hindrance(&stretch, way < decision_point || stretch.claimed.is_some());
        self.wait(&stretch, &hindrance);

        match (hindrance, stretch.claimed) {
            (None, None) => {
                (self.controls.course.stretches[index].claimed, self.goes_on) = (Some(self.now), true)
            }
            (None, Some(since)) => {
                self.controls.course.stretches[index].confirmed = self.has_looked_both_ways_since(since)
            }
            (Some(_), _) => self.controls.course.revoke_from(index),
        }
    }

    fn hindrance(&mut self, stretch: &Stretch, near_enough: bool) -> Option<Hindrance> {
        let waited_through_green = self.wits.patience.at_front > 2.0 && self.speed < 0.5;
        let approach = &mut self.wits.approach;
        let clearing_out = approach.clearing_out == Some(stretch.entry) && stretch.claimed.is_some();
        let light = self.light(stretch);
        let room = self.percepts.iter().find_map(|percept| match percept.data().0 {
            Seen::Room(entry, first, spare) if entry == stretch.entry => Some((first, f64::from(spare))),
            _ => None,
        });
        let stopped = match light {
            Some(Aspect::Red) => !clearing_out,
            Some(Aspect::Yellow) => !clearing_out && !waited_through_green,
            _ => false,
        };
        // A claim that cannot be used only adds to what those in front have to wait for.
        let Some((_, spare)) = room.filter(|&(first, _)| first && !stopped && !self.is_boxed_in()) else {
            (self.wits.approach.watching_since, self.wits.approach.roomless_at) = (None, self.now);
            return Some(if stopped {
                Hindrance::Light
            } else if room.is_some() {
                Hindrance::Queue
            } else {
                Hindrance::NotReady
            });
        };
        self.controls.watch_to = stretch.exit;
        let since = *self.wits.approach.watching_since.get_or_insert(self.now);
        self.goes_on |= since == self.now && near_enough;
        let ahead_of_me = self.foes().filter(|(.., foe)| foe.limit.is_finite() || foe.committed);
        let (spare, taken) = ahead_of_me.fold((spare, 0.0), |(spare, taken), (.., foe)| {
            (spare.min(f64::from(foe.stops_beyond)), taken + f64::from(foe.length_beyond))
        });
        if spare < taken {
            self.wits.approach.roomless_at = self.now;
            return Some(Hindrance::NoRoom);
        }
        let convoy = if stretch.narrows.is_some() { 0 } else { self.place_in_convoy(stretch) };
        let other = match stretch.narrows {
            Some(narrows) => self.oncoming_to_wait_for(stretch, narrows),
            None => self.traffic_to_wait_for(stretch, convoy > 0),
        };
        if let Some(other) = other.filter(|_| !self.ignores(Rule::RightOfWay)) {
            return Some(Hindrance::Traffic(other));
        }
        let halted = !stretch.stop_sign
            || self.ignores(Rule::StopSigns)
            || self.wits.approach.has_halted
            || light.is_some_and(|aspect| aspect != Aspect::Off);
        if !(near_enough && halted && self.has_looked_both_ways_since(since)) {
            return Some(Hindrance::NotReady);
        }
        if stretch.claimed.is_none() {
            self.controls.convoy = convoy;
            self.wits.approach.clearing_out = (light == Some(Aspect::Yellow)).then_some(stretch.entry);
        }
        None
    }

    /// Shows others why the driver waits, and lets the wait wear on it.
    fn wait(&mut self, stretch: &Stretch, hindrance: &Option<Hindrance>) {
        self.controls.stance = match hindrance {
            Some(Hindrance::Light) => Stance::Held,
            Some(Hindrance::Queue) if self.speed < 2.0 => Stance::Held,
            Some(Hindrance::NoRoom) if self.speed < 3.0 => Stance::NeedsRoom,
            _ => Stance::Coming,
        };
        let way = stretch.entry - self.odometer;
        if let Some(Hindrance::Traffic(other)) = *hindrance {
            self.controls.waits_for = (self.speed < 4.0 && way < 7.0).then_some(other);
        }
        if self.speed < 0.5 && way < 4.0 && self.controls.stance != Stance::Held {
            self.wait_at_front(stretch);
        }
    }

    /// Whether somebody who goes first would hold the driver up inside the stretch. One who has gone
    /// out of sight is waited for as long as it should take, or until the view is clear.
    fn is_early(&mut self, stretch: &Stretch) -> bool {
        let delay = self.delay(stretch, |foe| !self.slips_past(foe));
        let going_first = self.foes().filter(|(.., foe)| foe.limit < stretch.exit && foe.release > 0.0);
        let expected = going_first
            .max_by(|a, b| a.2.release.total_cmp(&b.2.release))
            .map(|(id, ..)| (id, self.now + delay + GRACE));
        let is_hidden = |&(id, until): &(ObjectId, f64)| {
            self.wits.caution.is_blind && self.now < until && self.foes().all(|(other, ..)| other != id)
        };
        let hidden = self.wits.approach.expected.filter(is_hidden);
        self.wits.approach.expected = hidden.or(expected.filter(|_| delay > 0.0));
        delay > 0.0 || hidden.is_some()
    }

    /// The last place up to `limit` at which the driver would stand in nobody's claimed way. Those who
    /// see each other late have no common order, and would otherwise wedge each other in.
    pub fn place_to_wait(&self, mut limit: f64) -> f64 {
        let earliest = self.odometer + stopping_distance(self.speed, FIRM) - 0.3;
        let holds =
            |limit: f64, &[entry, exit]: &[f64; 2]| (earliest..limit).contains(&entry) && limit <= exit;
        while let Some([entry, _]) = self.foes().map(|(.., foe)| foe.needs).find(|needs| holds(limit, needs))
        {
            limit = entry;
        }
        limit
    }

    /// Stays out of every zone that somebody who goes first has yet to pass.
    fn keep_order(&mut self, claimed_to: f64) {
        let otherwise = self.acceleration;

        for percept in self.percepts {
            let Seen::Foe(foe) = percept.data().0 else { continue };
            if foe.limit > claimed_to + 10.0 || self.slips_past(&foe) {
                continue;
            }
            let (age, way) = (self.now - percept.time(), foe.limit - self.odometer);
            if foe.release == 0.0 && foe.merges && way > 0.0 {
                // The limit has margins of its own, so less of a gap is kept to it than to a bumper.
                self.keep_behind(Nearby { touch: foe.limit + 1.3, speed: foe.speed, acceleration: 0.0 }, age);
            } else if foe.release == 0.0 {
                self.stop_before(
                    foe.limit + stopping_distance(f64::from(foe.speed), Vehicle::HARDEST_BRAKING),
                    FIRM - 0.5,
                );
            } else {
                self.stop_before(self.place_to_wait(foe.limit), FIRM - 0.5);
                let in_time = way / (release_time(&foe) - age + 0.3).max(0.1);
                self.at_most(((in_time.max(3.0) - self.speed) / 1.5).max(-2.0));
            }
        }
        if self.speed < CRAWL {
            self.acceleration = self.acceleration.max(-FIRM - 0.3).min(otherwise);
        }
        // Setting off in time, instead of creeping in and stopping, crosses the zone at speed.
        let first = self.controls.course.stretches[0];
        let can_bide = first.entry > self.odometer
            && self.speed < 4.0
            && stopping_distance(self.speed, PLANNED + 0.5) < first.entry - self.odometer;
        if can_bide && self.is_early(&first) {
            self.stop_before(first.entry, PLANNED);
        }
        let sight = self.survey.reach(Region::Ahead).max(self.survey.reach(Region::Left));
        if sight < POOR_SIGHT {
            // Each of two who cannot see each other has half the range of sight to stop in.
            let careful = 2.0 * WILLING * (sight / 2.0 - 5.0).max(1.0);
            let way = (self.controls.course.stretches[0].entry - self.odometer).max(0.0);
            self.at_most(
                (((careful + 2.0 * PLANNED * way).sqrt() - self.speed) / self.dt.max(0.4)).max(-WILLING),
            );
        }
    }
}
