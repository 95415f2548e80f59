//! What waiting does to a driver: it waives, grows annoyed, insists, or takes another way.

use ca2rve_perception::ObjectId;
use ca2rve_traffic::protocol::{End, Reservation, Stance};
use rand::RngExt;

use super::context::Context;
use crate::appraise::Appraisal;
use crate::deed::Deed;
use crate::picture::Picture;
use crate::route::{Detour, Navigator, unwieldy_turn};

/// Seconds of a standoff before somebody makes a move.
const HESITATION: f64 = 1.0;
/// Without a referee, the rudest driver lets so many more go by, in which somebody else may do so.
const RELUCTANCE: f64 = 4.0;
/// The mean seconds that it then takes, so that two who are alike seldom wave at once.
const MAKING_UP_ITS_MIND: f64 = 0.5;
/// Seconds for which a wave holds if it is not taken up.
const WAVE_LASTS: f64 = 4.0;
/// Waiting for somebody who waits too wears on patience at this rate, since waiving will end it,
/// or at the rate of the driver's negative emotion if that is higher.
const STANDOFF_WEAR: f64 = 0.25;
/// A driver this near the last place to change lanes is about to miss its lane.
const LAST_CHANCE: f64 = 15.0;
/// Seconds inside a junction after which a driver urges those in front, and how many of them.
const URGES_AFTER: f64 = 20.0;
pub(super) const URGED: u8 = 8;

/// Above this speed traffic flows, in m/s.
const FLOWING: f64 = 7.0;
/// Seconds of standing after which a driver shows on whom it is stuck.
const STUCK_AFTER: f64 = 10.0;
/// A driver who sees no ring suspects one after so many seconds of standing, and from then on counts this share of the time.
const SUSPECTS_AFTER: f64 = 40.0;
const SUSPICION: f64 = 0.4;
/// Seconds of suspected gridlock after which any detour will do.
const CONVINCED: f64 = 25.0;
/// And after which a driver enters a junction with no room beyond.
const PRESSES_ON: f64 = 60.0;
/// Seconds of gridlock, beyond its patience, after which any way out will do.
pub(super) const DESPAIR: f64 = 90.0;
/// In a gridlock so many more, in which backing off may still undo it.
const BACKING_OFF: f64 = 120.0;
/// Seconds without flowing traffic after which any gridlock sends a driver looking for another way.
const GETTING_NOWHERE: f64 = 480.0;
/// And after which it would rather give up, however often it has moved about meanwhile.
const LOST_CAUSE: f64 = 900.0;
/// It takes only one to break a ring, so each then gives up with this chance whenever it thinks of that.
const GIVING_UP: f64 = 0.3;
/// Seconds at the front after which a driver even goes round the block.
const STARVED: f64 = 120.0;
/// The seconds of detour that a driver on a trip accepts for each second that it has waited.
const DETOUR_PER_WAIT: f64 = 1.0;

/// Timers, in seconds.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Patience {
    pub standing: f64,
    /// Standing first in line before the reservation that begins at `line`.
    pub at_front: f64,
    line: f64,
    worn: f64,
    /// Without room beyond the junction, or without a gap in the lane that the route needs.
    blocked: f64,
    /// Since traffic last flowed.
    pub stalled: f64,
    waving_until: f64,
    appraisal: Appraisal,
    /// Inside a junction, at less than walking pace.
    in_the_way: f64,
    /// As one of a ring of drivers who are each stuck on the next, for all that it knows.
    pub gridlocked: f64,
    /// In sight of a ring who all give way to each other.
    #[cfg_attr(feature = "serde", serde(default))]
    in_standoff: f32,
}

impl Patience {
    #[inline]
    pub fn keep_time(&mut self, cx: &mut Context<'_, '_>) {
        let Picture { speed, .. } = *cx.picture;
        self.standing = if speed < 0.1 { self.standing + cx.elapsed } else { 0.0 };
        if cx.picture.odometer > self.line {
            (self.at_front, self.worn) = (0.0, 0.0);
        }
        self.stalled = if speed > FLOWING { 0.0 } else { self.stalled + cx.elapsed };
        if speed > 1.0 {
            self.blocked = 0.0;
        } else if is_about_to_miss_lane(cx) || self.is_hopeless() || self.cannot_turn_round(cx) {
            self.blocked += 2.0 * cx.elapsed;
        }
        self.move_up(cx);
        // At a narrows the whole queue grows impatient, and at a junction only its head.
        let course = &cx.controls.course;
        if speed < 0.5
            && course.pending().is_some_and(|index| course.reservations[index].lone_narrows().is_some())
        {
            self.fret(cx);
        }
        if let Some(waved) = cx.controls.waves_on {
            let taken_up = cx.picture.foes().any(|foe| foe.id == waved && foe.it.limit.is_finite());
            if taken_up || cx.picture.now > self.waving_until {
                cx.controls.waves_on = None;
            }
        }
    }

    /// Backing off and closing up interrupt the count of a gridlock, but do not end it.
    #[inline]
    fn is_hopeless(&self) -> bool {
        self.gridlocked > 2.0 * DESPAIR + BACKING_OFF
            || self.gridlocked > 0.0 && self.stalled > GETTING_NOWHERE
    }

    /// The queue behind a long vehicle may be what holds up the lane that it would turn round into.
    #[inline]
    fn cannot_turn_round(&self, cx: &Context<'_, '_>) -> bool {
        self.gridlocked > 0.0
            && unwieldy_turn(cx.picture.vehicle, &cx.controls.course, cx.picture.map).is_some()
    }

    #[inline]
    pub fn show_whether_stuck(&mut self, cx: &mut Context<'_, '_>) {
        if self.standing < STUCK_AFTER || cx.backed_off_for.is_some() {
            (cx.controls.stuck_on, cx.controls.is_gridlocked, self.gridlocked) =
                (cx.backed_off_for, false, 0.0);
            return;
        }
        cx.controls.stuck_on = cx.picture.awaited(cx.controls).map(|(whom, _)| whom);
        // Waiting for a gap in traffic that flows is no gridlock, however long it takes.
        let flows = |id| cx.picture.foes().any(|foe| foe.id == id && f64::from(foe.it.speed) > FLOWING);
        let suspects = self.standing > SUSPECTS_AFTER && cx.controls.stuck_on.is_some_and(|id| !flows(id));
        cx.controls.is_gridlocked = cx.picture.is_gridlocked() || suspects;
        if cx.controls.is_gridlocked {
            self.gridlocked += cx.elapsed * if cx.picture.is_gridlocked() { 1.0 } else { SUSPICION };
        }
    }

    /// A driver who is stuck inside a junction sounds its horn, and those in front pass that on.
    #[inline]
    fn move_up(&mut self, cx: &mut Context<'_, '_>) {
        if cx.picture.speed > 1.5 || !cx.habits.move_up {
            (self.in_the_way, cx.controls.moves_up, cx.controls.urging) = (0.0, false, 0);
            return;
        }
        let inside = cx
            .controls
            .course
            .reservations
            .first()
            .is_some_and(|reservation| reservation.entry + 1.0 < cx.picture.odometer);
        self.in_the_way = if inside { self.in_the_way + cx.elapsed } else { 0.0 };
        let urged = cx.picture.horns().map(|horn| *horn.it);
        let urging = (self.in_the_way > URGES_AFTER).then_some(URGED).or_else(|| urged.max());
        (cx.controls.moves_up, cx.controls.urging) = (urging.is_some(), urging.unwrap_or(0));
    }

    /// It has stood first in line before `reservation` since its last decision.
    pub fn wait_at_front(&mut self, reservation: &Reservation, cx: &mut Context<'_, '_>) {
        let habits = cx.habits;
        let awaited = cx.picture.foes().find(|foe| Some(foe.id) == cx.controls.waits_for);
        let standoff = reservation.lone_narrows().is_some() || awaited.is_some_and(|foe| foe.it.speed < 5.0);
        let annoyance = cx.annoyance();

        self.line = reservation.entry;
        self.at_front += cx.elapsed;
        self.worn += cx.elapsed * if standoff { STANDOFF_WEAR.max(annoyance) } else { 1.0 };
        if cx.controls.stance == Stance::NeedsRoom {
            self.blocked += cx.elapsed;
        }
        if habits.insist && (self.worn > cx.style.patience() || cx.was_insisting > 0.0) {
            cx.controls.insisting = self.at_front as f32;
        }
        if reservation.lone_narrows().is_none() {
            self.fret(cx);
        }
        if habits.waive && self.at_front > HESITATION && cx.controls.waves_on.is_none() {
            self.waive_if_asked(cx);
        }
    }

    pub fn wave_on(&mut self, other: ObjectId, cx: &mut Context<'_, '_>) {
        cx.controls.waves_on = Some(other);
        self.waving_until = cx.picture.now + WAVE_LASTS + 6.0 * cx.control.dt;
        cx.deeds.push(Deed::Waived(other));
    }

    fn fret(&mut self, cx: &mut Context<'_, '_>) {
        if let Some(incident) = self.appraisal.wait(cx.elapsed, cx.incidents) {
            cx.situation.feel(incident);
        }
    }

    fn waive_if_asked(&mut self, cx: &mut Context<'_, '_>) {
        let Some(waiter) = cx.picture.standoffs().last() else { return self.in_standoff = 0.0 };
        self.in_standoff += cx.elapsed as f32;
        let reluctance = if cx.habits.referee { 0.0 } else { RELUCTANCE * (1.0 - cx.style.politeness()) };
        let mut is_ready =
            || cx.habits.referee || cx.situation.rng().random::<f64>() < cx.elapsed / MAKING_UP_ITS_MIND;
        if waiter.age > 0.0 || f64::from(self.in_standoff) < reluctance || !is_ready() {
            return;
        }
        self.in_standoff = 0.0;
        self.wave_on(*waiter.it, cx);
        if let Some(incident) = cx.incidents.waiving.as_ref().filter(|_| cx.habits.resent_waiving) {
            cx.situation.feel(incident);
        }
    }

    /// Whether it stops keeping a junction clear. The place that it leaves may be the room that the others lack.
    pub fn presses_on(&self, cx: &mut Context<'_, '_>) -> bool {
        (self.gridlocked > PRESSES_ON || self.is_hopeless())
            && cx.habits.insist
            && cx.situation.rng().random::<f64>() < cx.elapsed / cx.style.patience()
    }

    /// A driver who `has_halts` to make leaves its route only in a gridlock.
    #[inline]
    pub fn is_stuck(&self, has_halts: bool, cx: &Context<'_, '_>) -> bool {
        let free_to_go = !has_halts || self.gridlocked > CONVINCED;
        self.blocked > cx.style.patience().max(5.0)
            && (is_about_to_miss_lane(cx) || cx.habits.reroute && free_to_go)
    }

    #[cold]
    pub fn reroute(&mut self, navigator: &mut Navigator, cx: &mut Context<'_, '_>) {
        self.blocked = 0.0;
        let is_gridlocked = cx.picture.is_gridlocked() || self.gridlocked > CONVINCED;
        let limit = DESPAIR + cx.style.patience();
        let is_desperate = self.standing > limit && (navigator.is_barred || is_about_to_miss_lane(cx))
            || (self.gridlocked - BACKING_OFF > limit || self.is_hopeless() && self.stalled > LOST_CAUSE)
                && cx.situation.rng().random_bool(GIVING_UP);
        let detour = Detour {
            seconds: if is_gridlocked { f64::INFINITY } else { DETOUR_PER_WAIT * self.stalled },
            // Going round the block to the same place helps only where everybody waits for each other.
            may_return: is_gridlocked || self.at_front > STARVED,
            may_give_up: false,
        };
        let mut takes = |detour| navigator.take_another_way(detour, &mut cx.planning());
        if takes(detour) || is_desperate && takes(Detour::FORCED) {
            cx.deeds.push(Deed::Rerouted);
        }
    }
}

#[inline]
fn is_about_to_miss_lane(cx: &Context<'_, '_>) -> bool {
    matches!(cx.controls.course.end, End::Stops(deadline) if deadline - cx.picture.odometer < LAST_CHANCE)
}
