//! Changing lanes by LMRS (Schakel, Knoop and van Arem 2012): want it, check the mirror, signal, check again, steer.

use ca2rve_perception::ObjectId;
use ca2rve_road_network::Side;
use ca2rve_traffic::protocol::{End, Halting, Leaving, Nearby, abreast};
use ca2rve_traffic_models::{Leader, Lmrs, stopping_distance};
use rand::RngExt;

use super::caution::has_crossers_ahead;
use super::context::Context;
use super::halts::Halts;
use super::mirror::{PASSING, gap_suits, headway_for_a_change, is_held_up, synchronise, voluntary_desire};
use super::need::{Need, lanes_to_choose_from};
use super::opening::{Hitch, Opening, extra_room, hang_back, steer_harder, stop_short};
use super::relaxation::Relaxation;
use crate::control::{EASY, FIRM, IN_GOOD_TIME, LAST_GAP, PLANNED};
use crate::picture::Picture;
use crate::route::{Lanes, Navigator};
use crate::style::MINIMUM_GAP;

/// The desire from which a driver asks to be let in. At the paper's 0.788 it is too late to cross a busy motorway.
const ASKING: f64 = 0.6;
/// Seconds of signalling before a change.
const WARNING: f64 = 0.8;
/// Seconds from one look at another lane to the next, and from a change to the next look.
const BETWEEN_LOOKS: std::ops::Range<f64> = 1.0..3.0;
const AFTER_A_CHANGE: std::ops::Range<f64> = 3.0..7.0;
/// Seconds after which a long vehicle gives up the extra room that it has kept, and after twice
/// as many anybody drives up to its last chance.
const MOVES_UP_AFTER: f32 = 40.0;
/// The braking with which a driver opens a gap, in m/s².
const YIELDING: f64 = 3.0;
/// After letting somebody in, a driver goes this far before it lets in another.
const COURTESY_INTERVAL: f64 = 12.0;
/// A driver drops back for somebody beside it only if both go faster than this, in m/s, and it is not passing.
const ROLLING: f64 = 3.0;
/// The metres beyond its deadline from which the tightest change still fits.
const OVERRUN: f64 = 4.5;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Changing {
    next_thought: f64,
    considering: Option<Side>,
    /// Who was last let in, and where.
    pub let_in: Option<(ObjectId, f64)>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub relaxation: Relaxation,
    /// The seconds for which it has stood since its last change, wanting another.
    #[cfg_attr(feature = "serde", serde(default))]
    pub waited: f32,
}

impl Changing {
    #[inline]
    pub fn change_lane(&mut self, navigator: &mut Navigator, halts: &Halts, cx: &mut Context<'_, '_>) {
        let Picture { now, speed, vehicle, .. } = *cx.picture;
        // What keeps it from changing may be beside it, and so in the end it moves up.
        if navigator.lanes.is_none_or(|lanes| lanes.better().is_none()) {
            self.waited = 0.0;
        } else if speed < 0.1 {
            self.waited += cx.elapsed as f32;
        }
        let changes = navigator.lanes.map_or(1, |lanes| lanes.changes);
        let extra = if self.waited < MOVES_UP_AFTER { extra_room(changes, vehicle) } else { 0.0 };
        let Some(lanes) = lanes_to_choose_from(navigator, cx) else {
            steer_harder(cx);
            // Whatever it is steering round has to be finished before it can change.
            let may_stop = cx.controls.passing.is_none() && self.waited < 2.0 * MOVES_UP_AFTER;
            let next = navigator.lanes.and_then(|lanes| lanes.better()).filter(|_| may_stop);
            return next.into_iter().for_each(|next| stop_short(next, extra, cx));
        };
        let Some(need) = Need::of(lanes, halts, cx) else { return };
        let needed = need.pressing_side();
        let Some(side) = needed.or_else(|| self.side_worth_a_look(lanes, cx)) else { return };
        let route = need.desire_toward(side, lanes, cx);
        let opening = Opening::toward(side, needed.is_some(), navigator, cx);
        match opening {
            Err(Hitch::NoRoom) => return self.think_no_more(cx),
            Err(_) if needed.is_none() => return self.think_no_more(cx),
            Err(Hitch::TooFast) if need.is_due_on_this_lane(cx) => {
                cx.control.at_most(-EASY.min(cx.picture.speed))
            }
            _ => {}
        }
        if route >= Lmrs::SYNCHRONISED {
            hang_back(cx);
            if opening.is_ok() && self.waited < 2.0 * MOVES_UP_AFTER {
                stop_short(side, extra, cx);
            }
            synchronise(route, self.waited, cx);
        }
        let asks = route >= ASKING;
        let asks_now = asks && opening.is_ok();
        let since = cx.controls.signal.filter(|signal| signal.0 == side).map(|(_, since, _)| since);
        cx.controls.signal = since.or(asks.then_some(now)).map(|since| (side, since, asks_now));
        cx.controls.watch_side = Some(side);
        // The view lists the other lane only from the step after the driver turned to it.
        if cx.picture.looked(side) != now || since.is_none() && needed.is_none() && self.next_thought > now {
            return;
        }
        let desire = Lmrs::desire(route, voluntary_desire(side, route, cx)).max(if needed.is_some() {
            route
        } else {
            f64::MIN
        });
        let within = needed.map(|_| need.left_to_go);
        let opening =
            opening.ok().filter(|_| !has_crossers_ahead(cx.picture) && gap_suits(side, desire, within, cx));
        match (opening, since) {
            (Some(opening), Some(since)) if now - since >= WARNING => {
                self.relaxation.accept(desire, cx.style);
                (cx.has_been_let_in, cx.merges) = (asks, needed.is_some());
                self.steer_into(opening, navigator, cx);
            }
            (Some(_), _) => cx.controls.signal = Some((side, since.unwrap_or(now), asks_now)),
            (None, _) if needed.is_some() => {
                cx.controls.signal = cx.controls.signal.filter(|_| route >= Lmrs::SYNCHRONISED)
            }
            (None, _) => self.think_no_more(cx),
        }
    }

    fn think_no_more(&mut self, cx: &mut Context<'_, '_>) {
        cx.controls.watch_side = None;
        if self.considering.take().is_some() {
            self.next_thought = cx.picture.now + cx.situation.rng().random_range(BETWEEN_LOOKS);
        }
    }

    /// Signals for `side` because a mind of the user's own says so, and if it `goes`, steers there where the road
    /// has room.
    pub fn obey(
        &mut self,
        side: Side,
        goes: bool,
        navigator: &mut Navigator,
        halts: &Halts,
        cx: &mut Context<'_, '_>,
    ) {
        let Some(lanes) = lanes_to_choose_from(navigator, cx) else { return };
        let route = Need::of(lanes, halts, cx).map_or(0.0, |need| need.desire_toward(side, lanes, cx));
        let since = cx
            .controls
            .signal
            .filter(|signal| signal.0 == side)
            .map_or(cx.picture.now, |(_, since, _)| since);
        let opening = Opening::toward(side, true, navigator, cx).ok();
        cx.controls.signal = Some((side, since, route >= ASKING && opening.is_some()));
        cx.controls.watch_side = Some(side);
        if let Some(opening) = opening.filter(|_| goes) {
            self.steer_into(opening, navigator, cx);
        }
    }

    /// Now and then: the overtaking side behind somebody slow, and otherwise the kerb side. In slow traffic, and for a
    /// model of the user's own, either will do.
    #[inline]
    fn side_worth_a_look(&mut self, lanes: Lanes, cx: &mut Context<'_, '_>) -> Option<Side> {
        let Picture { now, speed, odometer, .. } = *cx.picture;
        if cx.controls.halting != Halting::No {
            self.considering = None;
            return None;
        }
        if self.considering.is_some() || now < self.next_thought || cx.picture.vehicle.keeps_track() {
            return self.considering;
        }
        let (kerb, is_held_up) = (cx.picture.map.driving_side(), is_held_up(cx));
        let is_open = cx.lane_change.is_some() || is_held_up && speed < Lmrs::CONGESTED;
        let looks_outward = if is_open { cx.situation.rng().random() } else { is_held_up };
        let leads_on = |side: &Side| {
            let deadline = lanes.on(*side);
            deadline >= lanes.own.min(odometer + 300.0 + 12.0 * speed) && deadline > odometer
        };
        let sides = if looks_outward { [kerb.opposite(), kerb] } else { [kerb, kerb.opposite()] };
        let side = sides.into_iter().take(if is_open || is_held_up { 2 } else { 1 }).find(leads_on);
        let pause = if side.is_some() { 1e-3 } else { cx.situation.rng().random_range(BETWEEN_LOOKS) };
        (self.considering, self.next_thought) = (side, now + pause);
        side
    }

    #[cold]
    fn steer_into(&mut self, opening: Opening, navigator: &mut Navigator, cx: &mut Context<'_, '_>) {
        let Picture { odometer, vehicle, now, .. } = *cx.picture;
        let ((lane, s), sweep) = (vehicle.place(), opening.sweep(vehicle));
        let (front_clear, tail_clear) = (odometer + sweep.front_clear, odometer + sweep.tail_clear);
        cx.controls.leaving =
            Some(Leaving { lane, start: odometer - s, front_clear, tail_clear, from: Some(odometer) });
        (cx.controls.steer_over, cx.controls.watch_side, cx.goes_on) = (opening.length, None, true);
        if let Some(orders) = &mut cx.orders {
            orders.side = None;
        }
        (self.considering, self.next_thought) = (None, now + cx.situation.rng().random_range(AFTER_A_CHANGE));
        self.waited = 0.0;
        let start = odometer - abreast(cx.picture.map, vehicle.guide(), (lane, s), opening.target);
        navigator.move_to_lane(opening.target, start, &mut cx.planning());
        // It finishes this change before it waits for the next, as far as that leaves room for the tightest one.
        if let End::Stops(deadline) = &mut cx.controls.course.end {
            *deadline = deadline.max(tail_clear).min(*deadline + OVERRUN);
        }
        cx.control.following = self.relaxation.shorten(cx.style.following);
        for leader in cx.picture.beside_ahead() {
            cx.control.keep_behind(*leader.it, 0.0);
        }
    }

    /// Lets a headway that a lane change has cut short grow back.
    #[inline]
    pub fn relax(&mut self, cx: &mut Context<'_, '_>) {
        self.relaxation.update(self.let_in.map(|(id, _)| id), cx);
    }

    /// Opens a gap for a vehicle in front that has to come in, one at a time as in a zip.
    pub fn let_in(&mut self, id: ObjectId, other: Nearby, cx: &mut Context<'_, '_>) {
        let Picture { odometer, speed, .. } = *cx.picture;
        let (gap, theirs) = (other.touch - odometer, f64::from(other.speed));
        let stops_at = other.touch + stopping_distance(theirs, IN_GOOD_TIME) - MINIMUM_GAP;
        let can_stop_behind =
            gap > LAST_GAP && stops_at - odometer > stopping_distance(speed, YIELDING) - 0.6;
        // Of two who want each other's lanes, the one behind drops back, whatever it costs.
        let swaps = cx.controls.signal.is_some_and(|(.., asks)| asks);
        let has_had_its_turn =
            self.let_in.is_some_and(|(last, at)| last != id && odometer < at + COURTESY_INTERVAL);
        // Braking close behind somebody who brakes harder would open no gap, so the driver passes instead.
        let falls_behind =
            gap < Lmrs::LEAST_HEADWAY * speed && f64::from(other.acceleration) < -1.1 * Lmrs::BRAKING;
        // From farther back it can still come down to the other's speed within half of the gap.
        let most_faster = PASSING.max((Lmrs::BRAKING * gap.max(0.0)).sqrt());
        let can_drop_back = theirs.min(speed) > ROLLING && speed < theirs + most_faster && !falls_behind;
        let shuts_out = speed > ROLLING && self.let_in.is_none_or(|(last, _)| last != id) && cx.is_angry();
        if swaps && !can_stop_behind && (gap > LAST_GAP || speed > 0.5 && theirs > 0.5) {
            let is_in_time = stops_at + MINIMUM_GAP - LAST_GAP - odometer > stopping_distance(speed, FIRM);
            cx.control.at_most(if is_in_time { -FIRM } else { -IN_GOOD_TIME });
        } else if (swaps || !has_had_its_turn && !shuts_out) && (can_stop_behind || can_drop_back) {
            (self.let_in, cx.merges) = (Some((id, odometer)), true);
            let (headway, leader) = (headway_for_a_change(1.0, cx), Leader::new(gap, theirs, 0.0));
            let following = cx.control.following_at(headway, speed, cx.control.desired_speed, leader);
            cx.control.at_most(following.max(-Lmrs::BRAKING));
            if can_stop_behind && theirs < speed {
                cx.control.stop_before(stops_at.max(odometer + stopping_distance(speed, YIELDING)), PLANNED);
            }
        }
    }
}
