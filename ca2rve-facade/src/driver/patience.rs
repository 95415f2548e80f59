//! What waiting does to a driver: it waives, grows annoyed, insists, or takes another way.

use super::Deed;
use super::thought::Thought;
use super::waiting::awaited;
use crate::ObjectId;
use crate::emotion::NEGATIVE;
use crate::road::{End, Seen, Stance, Stretch};

/// Seconds of a standoff before somebody makes a move.
const HESITATION: f64 = 1.0;
/// Seconds for which a wave holds if it is not taken up.
const WAVE_LASTS: f64 = 4.0;
/// Waiting for somebody who waits too wears on patience at this rate, since waiving will end it,
/// or at the rate of the driver's negative emotion if that is higher.
const STANDOFF_WEAR: f64 = 0.25;
/// A driver this near the last place to change lanes is about to miss its lane.
const LAST_CHANCE: f64 = 15.0;
/// Seconds inside a junction after which a driver urges those in front, and how many of them.
const URGES_AFTER: f64 = 20.0;
const URGED: u8 = 8;

/// Above this speed traffic flows, in m/s.
const FLOWING: f64 = 7.0;
/// Seconds of standing after which a driver shows on whom it is stuck.
const STUCK_AFTER: f64 = 10.0;
/// Seconds of gridlock, beyond its patience, after which any way out will do.
const DESPAIR: f64 = 90.0;

/// Timers, in seconds.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Patience {
    pub standing: f64,
    /// Standing first in line before the stretch that begins at `line`.
    pub at_front: f64,
    line: f64,
    worn: f64,
    /// Without room beyond the junction, or without a gap in the lane that the route needs.
    blocked: f64,
    /// Since traffic last flowed.
    pub stalled: f64,
    waving_until: f64,
    fretting: f64,
    /// Inside a junction, at less than walking pace.
    in_the_way: f64,
    /// As one of a ring of drivers who are each stuck on the next.
    pub gridlocked: f64,
}

impl Thought<'_, '_> {
    #[inline]
    pub fn keep_time(&mut self) {
        let patience = &mut self.wits.patience;
        patience.standing = if self.speed < 0.1 { patience.standing + self.elapsed } else { 0.0 };
        if self.odometer > patience.line {
            (patience.at_front, patience.worn) = (0.0, 0.0);
        }
        patience.stalled = if self.speed > FLOWING { 0.0 } else { patience.stalled + self.elapsed };
        if self.speed > 1.0 {
            patience.blocked = 0.0;
        } else if matches!(self.controls.course.end, End::Stops(deadline) if deadline - self.odometer < LAST_CHANCE)
        {
            patience.blocked += 2.0 * self.elapsed;
        }
        self.move_up();
        // At a narrows the whole queue grows impatient, and at a junction only its head.
        let course = &self.controls.course;
        if self.speed < 0.5 && course.pending().is_some_and(|index| course.stretches[index].narrows.is_some())
        {
            self.fret();
        }
        if let Some(waved) = self.controls.waves_on {
            let taken_up = self.foes().any(|(id, _, foe)| id == waved && foe.limit.is_finite());
            if taken_up || self.now > self.wits.patience.waving_until {
                self.controls.waves_on = None;
            }
        }
    }

    #[inline]
    pub fn show_whether_stuck(&mut self) {
        let patience = &mut self.wits.patience;
        if patience.standing < STUCK_AFTER {
            (self.controls.stuck_on, patience.gridlocked) = (None, 0.0);
            return;
        }
        self.controls.stuck_on = awaited(self.percepts, self.controls, self.body).map(|(whom, _)| whom);
        if self.percepts.iter().any(|percept| percept.data().0 == Seen::Gridlock) {
            patience.gridlocked += self.elapsed;
        }
    }

    /// A driver who is stuck inside a junction sounds its horn, and those in front pass that on.
    #[inline]
    fn move_up(&mut self) {
        let patience = &mut self.wits.patience;
        if self.speed > 1.5 || !self.driving.habits().move_up {
            (patience.in_the_way, self.controls.moves_up, self.controls.urging) = (0.0, false, 0);
            return;
        }
        let inside =
            self.controls.course.stretches.first().is_some_and(|stretch| stretch.entry + 1.0 < self.odometer);
        patience.in_the_way = if inside { patience.in_the_way + self.elapsed } else { 0.0 };
        let urged = self.percepts.iter().filter_map(|percept| match percept.data().0 {
            Seen::Urged(more) => Some(more),
            _ => None,
        });
        let urging = (patience.in_the_way > URGES_AFTER).then_some(URGED).or_else(|| urged.max());
        (self.controls.moves_up, self.controls.urging) = (urging.is_some(), urging.unwrap_or(0));
    }

    /// It has stood first in line before `stretch` since its last decision.
    pub fn wait_at_front(&mut self, stretch: &Stretch) {
        let habits = self.driving.habits();
        let awaited = self.foes().find(|(id, ..)| Some(*id) == self.controls.waits_for);
        let standoff = stretch.narrows.is_some() || awaited.is_some_and(|(.., foe)| foe.speed < 5.0);
        let annoyance = self.annoyance();
        let patience = &mut self.wits.patience;

        patience.line = stretch.entry;
        patience.at_front += self.elapsed;
        patience.worn += self.elapsed * if standoff { STANDOFF_WEAR.max(annoyance) } else { 1.0 };
        if self.controls.stance == Stance::NeedsRoom {
            patience.blocked += self.elapsed;
        }
        if habits.insist && (patience.worn > self.wits.style.patience() || self.was_insisting > 0.0) {
            self.controls.insisting = patience.at_front as f32;
        }
        if stretch.narrows.is_none() {
            self.fret();
        }
        if habits.waive && self.wits.patience.at_front > HESITATION && self.controls.waves_on.is_none() {
            self.waive_if_asked();
        }
    }

    pub fn annoyance(&self) -> f64 {
        self.situation.character().emotions().map_or(0.0, |emotions| emotions.intensity(NEGATIVE))
    }

    /// Each whole second of waiting is an incident.
    fn fret(&mut self) {
        self.wits.patience.fretting += self.elapsed;
        if self.wits.patience.fretting > 1.0 - 1e-6 {
            self.wits.patience.fretting -= 1.0;
            if let Some(incident) = &self.driving.waiting {
                self.situation.feel(incident);
            }
        }
    }

    pub fn wave_on(&mut self, other: ObjectId) {
        self.controls.waves_on = Some(other);
        self.wits.patience.waving_until = self.now + WAVE_LASTS + 6.0 * self.dt;
        self.wits.deeds.push(Deed::Waived(other));
    }

    fn waive_if_asked(&mut self) {
        let asked = self.percepts.iter().find_map(|percept| match percept.data().0 {
            Seen::Standoff(waiter) if percept.time() == self.now => Some(waiter),
            _ => None,
        });
        let Some(waiter) = asked else { return };
        self.wave_on(waiter);
        if let Some(incident) = self.driving.waiving.as_ref().filter(|_| self.driving.habits().resent_waiving)
        {
            self.situation.feel(incident);
        }
    }

    #[inline]
    pub fn is_stuck(&self) -> bool {
        let free_to_go = self.wits.halts.to_come.is_empty() || self.wits.patience.gridlocked > DESPAIR;
        let missed_lane = matches!(self.controls.course.end, End::Stops(deadline) if deadline - self.odometer < LAST_CHANCE);
        self.wits.patience.blocked > self.wits.style.patience().max(5.0)
            && (missed_lane || self.driving.habits().reroute && free_to_go)
    }

    #[cold]
    pub fn reroute(&mut self) {
        self.wits.patience.blocked = 0.0;
        let desperate = self.wits.patience.gridlocked > DESPAIR + self.wits.style.patience();
        if self.take_another_way(false) || desperate && self.take_another_way(true) {
            self.wits.deeds.push(Deed::Rerouted);
        }
    }
}
