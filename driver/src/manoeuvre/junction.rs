//! Getting through a junction: look, give way, claim, look again, go.
//!
//! A claim is visible, and claims are ordered by age. Whoever has looked both ways since making one
//! knows every earlier claim, and stays out of each conflict zone until those have passed it. So
//! safety rests on claims alone, and right of way only decides who makes one when.

use ca2rve_perception::{ObjectId, Region};
use ca2rve_road_network::Aspect;
use ca2rve_traffic::Vehicle;
use ca2rve_traffic::protocol::{Halting, Nearby, POOR_SIGHT, Reservation, Stance};
use ca2rve_traffic_models::stopping_distance;
use rand::RngExt;

use super::context::Context;
use super::giving_way::{Standing, delay, place_in_convoy, place_to_wait, release_time, traffic_to_wait_for};
use super::hindrance::Hindrance;
use super::narrows::{oncoming_to_wait_for, still_in_narrows};
use super::patience::Patience;
use super::squeezing::{slips_past, squeeze};
use super::turning_across::place_inside;
use crate::control::{CRAWL, FIRM, PLANNED, TIGHT_GAP};
use crate::order::Rule;
use crate::picture::{Belief, Picture, Wait};

/// Whoever may have to give way decides no farther from the line than this.
const MINOR_DECISION: f64 = 30.0;
/// Braking for a vehicle that goes first, m/s².
const WILLING: f64 = 3.0;
/// A claim that a queue or a gridlock has kept unused for this many seconds is made anew, behind all others.
const CLAIM_LIFETIME: f64 = 12.0;
/// A driver this near to a standing leader cannot move.
const BOXED_IN: f64 = 3.0;

/// The seconds after which a long vehicle at a light turns although somebody stands where it sweeps, and waits inside.
const WHOLE_CYCLE: f64 = 100.0;

/// Seconds that a driver adds to the time in which a hidden vehicle should have passed.
const GRACE: f64 = 3.0;

/// The driver's progress toward the pending reservation.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Approach {
    /// The entry of the reservation that the rest is about.
    entry: f64,
    watching_since: Option<f64>,
    has_halted: bool,
    /// The last of those who go first, and when it should have passed.
    expected: Option<(ObjectId, f64)>,
    /// When the driver last had no room beyond.
    roomless_at: f64,
    /// The entry of a reservation claimed at the end of green, after waiting through it.
    clearing_out: Option<f64>,
    /// The entry of one that it has moved up into, so that the light no longer holds it.
    #[cfg_attr(feature = "serde", serde(default))]
    inside: Option<f64>,
    /// The light has been green, and since then the driver has not found that it could stop for it.
    #[cfg_attr(feature = "serde", serde(default))]
    rides_on: bool,
    /// The entry of one that it takes although there is no room beyond, since nothing else has ended a gridlock.
    #[cfg_attr(feature = "serde", serde(default))]
    presses_into: Option<f64>,
}

impl Approach {
    /// Where a way into the junction `is_hidden`, whoever has gone out of sight may still be coming.
    #[inline]
    pub fn negotiate(&mut self, patience: &mut Patience, is_hidden: bool, cx: &mut Context<'_, '_>) {
        if cx.controls.course.reservations.first().is_some_and(|first| first.claimed.is_some()) {
            self.review_claims(patience, cx);
        } else {
            cx.controls.convoy = 0;
        }
        if let Some(index) = cx.controls.course.pending() {
            self.approach(index, patience, cx);
        }
        let claimed =
            cx.controls.course.reservations.iter().take_while(|reservation| reservation.claimed.is_some());
        // The zones of a long vehicle can reach beyond the whole of the next reservation.
        if let Some(exit) = claimed.map(|reservation| reservation.exit).reduce(f64::max) {
            cx.controls.watch_to = cx.controls.watch_to.max(exit);
            squeeze(patience, cx);
            keep_order(cx);
            self.time_the_way_in(is_hidden, cx);
        } else {
            squeeze(patience, cx);
            keep_order(cx);
        }
    }

    /// Gives up claims that no longer hold, while a stop is still possible.
    fn review_claims(&self, patience: &Patience, cx: &mut Context<'_, '_>) {
        let Picture { now, odometer, .. } = *cx.picture;
        let holds = cx.picture.leaders().map(|leader| leader.it.stops_at);
        let leader_stops = holds.fold(f64::INFINITY, f64::min);

        let queues = || cx.picture.awaited(cx.controls).is_some_and(|(_, why)| why == Wait::Queue);
        let unused = patience.standing > CLAIM_LIFETIME && (patience.gridlocked > 0.0 || queues());
        // One who cannot move lets everybody go first. Chance varies the order of the others.
        let is_boxed_in = unused && is_boxed_in(patience, cx.picture);
        let is_time = unused && cx.situation.rng().random::<f64>() < 2.0 * cx.elapsed / CLAIM_LIFETIME;
        for (index, reservation) in cx.controls.course.reservations.iter().enumerate() {
            let Some(since) = reservation.claimed else { return };
            // Inside a junction a change of order can itself lock things up, so it is the last resort.
            let stale = unused
                && (is_boxed_in || is_time && now - since > CLAIM_LIFETIME / 2.0)
                && (reservation.entry > odometer || patience.gridlocked > 2.5 * CLAIM_LIFETIME);
            let can_stop =
                |braking| stopping_distance(cx.picture.speed, braking) < reservation.entry - odometer;
            let stopped_by_light = ![self.clearing_out, self.inside].contains(&Some(reservation.entry))
                && match light(reservation, cx) {
                    Some(Aspect::Yellow) => can_stop(cx.style.amber_braking()),
                    Some(Aspect::Red) => can_stop(FIRM - 0.5),
                    _ => false,
                };
            let hears_siren = cx.urgency.holds_back && !reservation.circulates && can_stop(WILLING);
            let needs_room = !reservation.circulates && self.presses_into != Some(reservation.entry);
            if stopped_by_light
                || dwells(cx)
                || hears_siren
                || stale
                || leader_stops < reservation.exit && needs_room && can_stop(FIRM - 0.5)
            {
                let inside = reservation.entry < odometer;
                cx.controls.course.revoke_from(index);
                cx.controls.course.reservations[index].claimed = inside.then_some(now);
                return;
            }
        }
    }

    #[inline]
    fn approach(&mut self, index: usize, patience: &mut Patience, cx: &mut Context<'_, '_>) {
        let Picture { now, speed, .. } = *cx.picture;
        let reservation = cx.controls.course.reservations[index];
        let way = reservation.entry - cx.picture.odometer;
        if dwells(cx) {
            cx.controls.course.revoke_from(index);
            cx.controls.stance = Stance::Held;
            return self.watching_since = None;
        } else if way < 0.0 {
            // Inside already, there is nothing left to decide but the order.
            claim(index, cx);
            cx.goes_on = true;
            return;
        }
        let Nearness { is_near: near, is_time_to_decide } = Nearness::of(&reservation, cx);
        let halts_first = cx.controls.course.first_stop(|_| false) < reservation.entry;
        let watching = near && !halts_first || reservation.claimed.is_some();
        if self.entry != reservation.entry || !watching {
            *self = Self {
                entry: reservation.entry,
                roomless_at: now,
                clearing_out: self.clearing_out,
                inside: self.inside,
                presses_into: self.presses_into,
                expected: self.expected,
                ..Self::default()
            };
        }
        if !watching {
            let held = speed < 1.0
                || halts_first
                || matches!(light(&reservation, cx), Some(Aspect::Red | Aspect::Yellow));
            cx.controls.stance = if held { Stance::Held } else { Stance::Coming };
            return;
        }
        cx.controls.watch_room = true;
        self.has_halted |= way_to_wait(&reservation, cx) < 2.0 && speed < 0.2;
        let hindrance =
            self.hindrance(&reservation, is_time_to_decide || reservation.claimed.is_some(), patience, cx);
        wait(&reservation, &hindrance, patience, cx);
        cx.hindrance = hindrance;

        if let Some(hindrance) = hindrance {
            cx.controls.course.revoke_from(index);
            if matches!(hindrance, Hindrance::Traffic(_))
                && speed < CRAWL
                && way < 5.0
                && reservation.light.is_some()
            {
                self.move_up_inside(index, cx);
            }
        } else {
            cx.goes_on |= reservation.claimed.is_none();
            claim(index, cx);
        }
    }

    /// The stop line of the reservation at `index` becomes a place inside it.
    #[cold]
    fn move_up_inside(&mut self, index: usize, cx: &mut Context<'_, '_>) {
        let reservation = cx.controls.course.reservations[index];
        let may = cx.habits.wait_inside
            && self.inside != Some(reservation.entry)
            && light(&reservation, cx) == Some(Aspect::Green);
        if let Some(place) = may.then(|| place_inside(&reservation, cx)).flatten() {
            (cx.controls.course.reservations[index].entry, self.entry, self.inside) =
                (place, place, Some(place));
            cx.goes_on = true;
        }
    }

    fn hindrance(
        &mut self,
        reservation: &Reservation,
        near_enough: bool,
        patience: &mut Patience,
        cx: &mut Context<'_, '_>,
    ) -> Option<Hindrance> {
        let Picture { now, .. } = *cx.picture;
        let waited_through_green = patience.at_front > 2.0 && cx.picture.speed < 0.5;
        let clearing_out = self.clearing_out == Some(reservation.entry) && reservation.claimed.is_some();
        let light = light(reservation, cx);
        if self.inside == Some(reservation.entry) {
            cx.controls.watch_to = reservation.exit;
            let seen = cx.picture.signals().find(|signal| signal.it.entry == reservation.entry);
            match seen.map(|signal| signal.it.aspect) {
                Some(Aspect::Green) => {}
                // Now it is in the way of those who get green next, and goes after whoever has made a claim.
                Some(_) => return None,
                None => return Some(Hindrance::NotReady),
            }
        }
        let can_stop = || {
            stopping_distance(cx.picture.speed, cx.style.amber_braking())
                < reservation.entry - cx.picture.odometer
        };
        self.rides_on =
            light == Some(Aspect::Green) || self.rides_on && light == Some(Aspect::Yellow) && !can_stop();
        let stopped = match light {
            Some(Aspect::Red) => !clearing_out,
            Some(Aspect::Yellow) => !clearing_out && !waited_through_green && !self.rides_on,
            _ => false,
        };
        // A claim that cannot be used only adds to what those in front have to wait for.
        let Some(has_room) =
            cx.picture.has_room(reservation).filter(|_| !stopped && !is_boxed_in(patience, cx.picture))
        else {
            (self.watching_since, self.roomless_at) = (None, now);
            return Some(if stopped {
                Hindrance::Light
            } else if cx.picture.rooms().any(|room| room.it.entry == reservation.entry) {
                Hindrance::Queue
            } else {
                Hindrance::NotReady
            });
        };
        cx.controls.watch_to = reservation.exit;
        // Whoever stands there may be waiting for a light, and is followed by another in every cycle.
        let has_lost_a_green = light.is_some() && patience.standing > WHOLE_CYCLE;
        if !has_lost_a_green && cx.picture.foes().any(|foe| foe.it.stands_in_sweep) {
            return Some(Hindrance::Queue);
        }
        let since = *self.watching_since.get_or_insert(now);
        cx.goes_on |= since == now && near_enough;
        if !has_room && !enters_ring(reservation, cx) && patience.presses_on(cx) {
            self.presses_into = Some(reservation.entry);
        }
        if !has_room && self.presses_into != Some(reservation.entry) {
            self.roomless_at = now;
            return Some(Hindrance::NoRoom);
        }
        let convoy = if reservation.lone_narrows().is_some() { 0 } else { place_in_convoy(reservation, cx) };
        let standing = Standing {
            in_convoy: convoy > 0,
            is_gridlocked: patience.gridlocked > 0.0,
            has_had_room: now - self.roomless_at,
            waited: patience.at_front,
        };
        let other = match reservation.lone_narrows() {
            Some(narrows) => oncoming_to_wait_for(reservation, narrows, patience, cx),
            None => {
                traffic_to_wait_for(reservation, standing, cx).or_else(|| still_in_narrows(reservation, cx))
            }
        };
        if let Some(other) = other.filter(|_| !cx.ignores(Rule::RightOfWay)) {
            return Some(Hindrance::Traffic(other));
        }
        let halts = match light {
            None | Some(Aspect::Off) => reservation.stop_sign,
            _ => cx.picture.signals().any(|signal| signal.it.entry == reservation.entry && signal.it.halts),
        };
        let halted = !halts || cx.ignores(Rule::StopSigns) || self.has_halted;
        let hears_siren = cx.urgency.holds_back && reservation.claimed.is_none() && !reservation.circulates;
        if hears_siren || !(near_enough && halted && cx.picture.has_looked_both_ways_since(since)) {
            return Some(Hindrance::NotReady);
        }
        if reservation.claimed.is_none() {
            cx.controls.convoy = convoy;
            self.clearing_out = (light == Some(Aspect::Yellow)).then_some(reservation.entry);
        }
        None
    }

    /// Whether somebody who goes first would hold the driver up inside the reservation. One who has gone
    /// out of sight is waited for as long as it should take, or until the view is clear.
    fn is_early(&mut self, reservation: &Reservation, is_hidden: bool, cx: &Context<'_, '_>) -> bool {
        let Picture { now, .. } = *cx.picture;
        let delay = delay(reservation, |foe| !slips_past(foe, cx), cx);
        let going_first =
            cx.picture.foes().filter(|foe| foe.it.limit < reservation.exit && foe.it.release > 0.0);
        let expected = going_first
            .max_by(|a, b| a.it.release.total_cmp(&b.it.release))
            .map(|foe| (foe.id, now + delay + GRACE));
        let is_out_of_sight = |&(id, until): &(ObjectId, f64)| {
            is_hidden && now < until && cx.picture.foes().all(|foe| foe.id != id)
        };
        let hidden = self.expected.filter(is_out_of_sight);
        self.expected = hidden.or(expected.filter(|_| delay > 0.0));
        delay > 0.0 || hidden.is_some()
    }

    fn time_the_way_in(&mut self, is_hidden: bool, cx: &mut Context<'_, '_>) {
        let Picture { speed, odometer, .. } = *cx.picture;
        // Setting off in time, instead of creeping in and stopping, crosses the zone at speed.
        let first = cx.controls.course.reservations[0];
        let can_bide = first.entry > odometer
            && speed < 4.0
            && stopping_distance(speed, PLANNED + 0.5) < first.entry - odometer;
        if can_bide && self.is_early(&first, is_hidden, cx) {
            cx.control.stop_before(place_to_wait(first.entry, cx.picture), PLANNED);
        }
        let sight = cx.picture.survey.reach(Region::Ahead).max(cx.picture.survey.reach(Region::Left));
        if sight < POOR_SIGHT {
            // Each of two who cannot see each other has half the range of sight to stop in.
            // It may be looking the other way for a step, and acts a step later.
            let (room, lag) = ((sight / 2.0 - 4.0).max(1.5), WILLING * 2.0 * cx.control.step);
            let careful = ((lag * lag + 2.0 * WILLING * room).sqrt() - lag).powi(2);
            let way = (cx.controls.course.reservations[0].entry - odometer).max(0.0);
            cx.control.at_most(
                (((careful + 2.0 * PLANNED * way).sqrt() - speed) / cx.control.dt.max(0.4)).max(-WILLING),
            );
        }
    }
}

/// Stays out of every zone that somebody who goes first has yet to pass.
fn keep_order(cx: &mut Context<'_, '_>) {
    let Picture { speed, odometer, .. } = *cx.picture;
    let (otherwise, reach) = (cx.control.acceleration, cx.picture.limits_count_to(&cx.controls.course));

    for Belief { age, it: foe, .. } in cx.picture.foes() {
        if foe.limit > reach || slips_past(foe, cx) {
            continue;
        }
        let way = foe.limit - odometer;
        if foe.release == 0.0 && foe.merges && way > 0.0 {
            // The limit has margins of its own, so less of a gap is kept to it than to a bumper. Moving up ends at it.
            let touch = foe.limit + if cx.control.moves_up { TIGHT_GAP } else { 1.3 };
            cx.merges = true;
            cx.control.keep_behind(Nearby { touch, speed: foe.speed, acceleration: 0.0 }, age);
        } else if foe.release == 0.0 {
            let line = foe.limit + stopping_distance(f64::from(foe.speed), Vehicle::HARDEST_BRAKING);
            cx.control.stop_before(place_to_wait(line, cx.picture), FIRM - 0.5);
        } else {
            cx.control.stop_before(place_to_wait(foe.limit, cx.picture), FIRM - 0.5);
            let in_time = way / (release_time(foe) - age + 0.3).max(0.1);
            cx.control.at_most(((in_time.max(3.0) - speed) / 1.5).max(-2.0));
        }
    }
    if speed < CRAWL {
        cx.control.acceleration = cx.control.acceleration.max(-FIRM - 0.3).min(otherwise);
    }
}

/// The metres to where the driver waits for `reservation`: its entry, unless a larger vehicle needs that place.
#[inline]
fn way_to_wait(reservation: &Reservation, cx: &Context<'_, '_>) -> f64 {
    place_to_wait(reservation.entry, cx.picture) - cx.picture.odometer
}

/// How far a driver has come toward a reservation.
pub(super) struct Nearness {
    /// It is time to watch the junction.
    pub is_near: bool,
    pub is_time_to_decide: bool,
}

impl Nearness {
    #[inline]
    pub fn of(reservation: &Reservation, cx: &Context<'_, '_>) -> Self {
        let (speed, way) = (cx.picture.speed, way_to_wait(reservation, cx));
        let (step, dt) = (cx.control.step, cx.control.dt);
        let braking_point = stopping_distance(speed, PLANNED) + speed * (1.3 + 2.0 * step + dt) + 12.0;
        let decision_point = if reservation.circulates {
            // An early claim would leave those who wait to enter no gap.
            stopping_distance(speed, PLANNED) + speed * (0.6 + 2.0 * step + dt) + 3.0
        } else if reservation.minor {
            braking_point.min(MINOR_DECISION + speed * (2.0 * step + dt))
        } else {
            braking_point
        };
        Self {
            is_near: way < decision_point + speed * (0.8 + step + dt),
            is_time_to_decide: way < decision_point,
        }
    }
}

/// Makes or keeps the claim on the reservation at `index`, and confirms it once the driver has looked both ways.
pub(super) fn claim(index: usize, cx: &mut Context<'_, '_>) {
    let reservation = &mut cx.controls.course.reservations[index];
    let since = *reservation.claimed.get_or_insert(cx.picture.now);
    reservation.confirmed = cx.picture.has_looked_both_ways_since(since);
}

fn light(reservation: &Reservation, cx: &Context<'_, '_>) -> Option<Aspect> {
    cx.picture.light(reservation).filter(|_| !cx.ignores(Rule::Lights))
}

/// Whether `reservation` leads onto a roundabout, whose last free place nobody may take.
fn enters_ring(reservation: &Reservation, cx: &Context<'_, '_>) -> bool {
    let (map, course) = (cx.picture.map, &cx.controls.course);
    let is_on_ring = |reading| {
        course.stages.get(course.index_at(reading)).is_some_and(|it| map.ring_of(it.segment).is_some())
    };
    is_on_ring(reservation.exit) && !is_on_ring(cx.picture.odometer)
}

/// Whether it stands at a stop. It holds no claim meanwhile, even if that lies inside a stretch.
fn dwells(cx: &Context<'_, '_>) -> bool {
    cx.controls.halting == Halting::Parked && cx.picture.speed == 0.0
}

fn is_boxed_in(patience: &Patience, picture: &Picture<'_>) -> bool {
    let is_in_the_way = |it: Nearby| it.speed < 0.1 && it.touch - picture.odometer < BOXED_IN;
    patience.standing > CLAIM_LIFETIME && picture.leaders().any(|leader| is_in_the_way(leader.it.rear))
}

/// Shows others why the driver waits, and lets the wait wear on it.
fn wait(
    reservation: &Reservation,
    hindrance: &Option<Hindrance>,
    patience: &mut Patience,
    cx: &mut Context<'_, '_>,
) {
    let Picture { speed, .. } = *cx.picture;
    cx.controls.stance = match hindrance {
        Some(Hindrance::Light) => Stance::Held,
        Some(Hindrance::Queue) if speed < 2.0 => Stance::Held,
        Some(Hindrance::NoRoom) if speed < 3.0 => Stance::NeedsRoom,
        _ => Stance::Coming,
    };
    let way = way_to_wait(reservation, cx);
    if let Some(Hindrance::Traffic(other)) = *hindrance {
        cx.controls.waits_for = (speed < 4.0 && way < 7.0).then_some(other);
    }
    if speed < 0.5 && way < 4.0 && cx.controls.stance != Stance::Held {
        patience.wait_at_front(reservation, cx);
    }
}
