//! People on foot, speed signs, and places that cannot be seen (Seele 2021, section 7.3.3).

use ca2rve_perception::ObjectId;
use ca2rve_road_network::Dimensions;
use ca2rve_traffic::protocol::{Manner, OnFoot, PostedLimit};
use ca2rve_traffic::{Vehicle, Walker};
use ca2rve_traffic_models::{Surprise, stopping_distance, time_to_cover};

use super::context::Context;
use crate::control::{CRAWL, EMERGENCY, FIRM, PLANNED};
use crate::picture::{Belief, Picture};

/// Within this distance of a crosswalk somebody counts as approaching it. The thesis marks the
/// place with a waypoint, and does not say where.
const APPROACHING: f32 = 1.5;
/// The room left beside a person, and the seconds left in front of one.
const BERTH: f64 = 0.5;
const SPARE_SECONDS: f64 = 2.0;
/// The hardest braking for somebody who is not in the way yet, and watches the traffic, m/s².
const COURTEOUS: f64 = 4.0;
/// Somebody slower than this is standing, in m/s.
const STANDING: f32 = 0.2;
/// Seconds for which a driver waits for somebody who just stands by a crosswalk.
const INVITATION: f64 = 8.0;
/// The speed at which a driver passes a place that somebody could come out of unseen, in m/s: a
/// junction, and a crosswalk.
const CREEPING: (f64, f64) = (2.5, 1.5);
/// The distance from which a driver looks left and right at a hidden crosswalk.
const PEERING: f64 = 15.0;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Caution {
    /// The last sign that it has read and passed, and the next.
    last_sign: Option<PostedLimit>,
    next_sign: Option<PostedLimit>,
    /// Somebody who did not take up the invitation to cross.
    loiterer: Option<ObjectId>,
    /// A way into the junction is hidden, so whoever has gone out of sight may still be coming.
    pub is_blind: bool,
    /// A crosswalk is hidden, and near.
    pub peers: bool,
    #[cfg_attr(feature = "serde", serde(default))]
    surprise: Surprise,
    /// Somebody heedless was there at its last decision too.
    #[cfg_attr(feature = "serde", serde(default))]
    has_seen_hazard: bool,
}

impl Caution {
    /// The last sign that the driver has read and passed, and the next.
    #[inline]
    pub fn posted_limits(&mut self, odometer: f64) -> [Option<PostedLimit>; 2] {
        if self.next_sign.is_some_and(|sign| sign.from <= odometer) {
            self.last_sign = self.next_sign.take();
        }
        self.last_sign = self.last_sign.filter(|sign| sign.to > odometer);
        [self.last_sign, self.next_sign]
    }

    #[inline]
    pub fn needs_care(&mut self, picture: &Picture<'_>) -> bool {
        (self.is_blind, self.peers) = (false, false);
        picture.walkers().next().is_some()
            || picture.is_brushed()
            || picture.signs().next().is_some()
            || picture.hidden_ways().next().is_some()
    }

    /// The driver has been `standing` for so many seconds.
    #[cold]
    pub fn take_care(&mut self, standing: f64, cx: &mut Context<'_, '_>) {
        let Picture { speed, odometer, .. } = *cx.picture;
        let is_taken_aback = self.is_taken_aback(cx);
        for Belief { id, age, it } in cx.picture.walkers() {
            if !is_taken_aback || it.manner != Manner::Heedless {
                self.mind_walker(id, it, age, standing, cx);
            }
        }
        if cx.picture.is_brushed() {
            cx.control.at_most(-FIRM);
        }
        self.read_signs(cx.picture);
        for spot in cx
            .picture
            .hidden_ways()
            .map(|spot| spot.it)
            .filter(|spot| !spot.is_crosswalk || cx.habits.anticipate)
        {
            self.is_blind |= !spot.is_crosswalk;
            self.peers |= spot.is_crosswalk && spot.at - odometer < PEERING;
            let allowed = if spot.is_crosswalk { CREEPING.1 } else { CREEPING.0 }.powi(2)
                + 2.0 * PLANNED * (spot.at - odometer - 0.5 * speed).max(0.0);
            cx.control.slow_to(allowed.sqrt(), cx.control.dt.max(0.4), FIRM);
        }
    }

    #[inline]
    pub fn calm_down(&mut self, cx: &Context<'_, '_>) {
        if cx.picture.walkers().all(|person| person.it.manner != Manner::Heedless) {
            self.surprise.subside(cx.elapsed);
            self.has_seen_hazard = false;
        }
    }

    /// Whoever watches the traffic shows in time that they will cross. Anybody else is a surprise, but where the driver
    /// creeps past a blind spot.
    fn is_taken_aback(&mut self, cx: &Context<'_, '_>) -> bool {
        let Picture { speed, odometer, .. } = *cx.picture;
        let heedless = cx.picture.walkers().filter(|person| person.it.manner == Manner::Heedless);
        let Some(nearest) = heedless.map(|person| person.it.at - odometer).reduce(f64::min) else {
            return false;
        };
        let expects =
            cx.habits.anticipate && cx.picture.hidden_ways().any(|spot| spot.it.at - odometer < PEERING);
        let looming = if expects { f64::MAX } else { speed / nearest.max(0.1) };
        // The time since the last action point was no evidence of a hazard that has only now appeared.
        let seen_for =
            if std::mem::replace(&mut self.has_seen_hazard, true) { cx.elapsed } else { cx.control.dt };
        cx.reaction_time > 0.0 && !self.surprise.is_noticed(looming, cx.reaction_time, seen_for)
    }

    pub fn read_signs(&mut self, picture: &Picture<'_>) {
        for sign in picture.signs().map(|sign| *sign.it).filter(|sign| sign.from > picture.odometer) {
            if self.next_sign.is_none_or(|next| sign.from < next.from) {
                self.next_sign = Some(sign);
            }
        }
    }

    fn mind_walker(
        &mut self,
        id: ObjectId,
        person: &OnFoot,
        age: f64,
        standing: f64,
        cx: &mut Context<'_, '_>,
    ) {
        let Picture { speed, odometer, .. } = *cx.picture;
        let closing = f64::from(person.closing);
        let corridor = (cx.picture.vehicle.size().width() + Walker::WIDTH) / 2.0
            + cx.picture.vehicle.kind().kerb_offset().max(cx.picture.vehicle.kerbward().abs())
            + BERTH;
        let aside = f64::from(person.aside) - closing * age;
        let bumper = person.at - Walker::WIDTH / 2.0 - Dimensions::OVERHANG;
        if bumper < odometer - Walker::WIDTH {
            return;
        }
        let in_the_way = aside.abs() < corridor && person.manner != Manner::AtCrosswalk;
        let has_crossed = aside < -corridor || closing < -f64::from(STANDING);
        let stands = person.speed < STANDING;
        if stands && !in_the_way && standing > INVITATION {
            self.loiterer = Some(id);
        }
        let loiters = stands && self.loiterer == Some(id);
        let yields = || {
            person.manner == Manner::Crossing
                || speed < CRAWL
                || cx.control.errors.lot(id.0) < cx.style.yielding()
        };
        let at_crosswalk = person.from_crosswalk < APPROACHING && !has_crossed && !loiters && yields();
        let predicted = cx.habits.anticipate && !has_crossed && closing > f64::from(STANDING) && {
            let way = person.at - odometer + cx.picture.vehicle.size().length();
            let through = time_to_cover(way, speed, 1.0, cx.control.desired_speed.max(speed).max(1.0));
            (aside - corridor) / closing < through + SPARE_SECONDS
        };
        // Whoever cannot stop short of somebody who is not in the way yet had better be gone.
        let braking = if person.manner == Manner::Heedless { Vehicle::HARDEST_BRAKING } else { COURTEOUS };
        let can_stop = stopping_distance(speed, braking) < bumper - odometer;
        if in_the_way || can_stop && (at_crosswalk || predicted) {
            let at_line = stopping_distance(speed, braking.min(EMERGENCY)) < person.line - odometer;
            if at_line {
                cx.control.stop_before(person.line, PLANNED);
            } else if person.manner == Manner::Heedless {
                brake_short_of(bumper - BERTH, cx);
            } else if speed < CRAWL || !in_the_way {
                cx.control.at_most(-FIRM);
            } else {
                brake_short_of(bumper, cx);
            }
        }
    }
}

fn brake_short_of(place: f64, cx: &mut Context<'_, '_>) {
    cx.control.at_most(-FIRM);
    cx.control.stop_before(place, FIRM);
}

/// Whether somebody is crossing not far ahead, and counts on the driver to stay in its lane.
pub(super) fn has_crossers_ahead(picture: &Picture<'_>) -> bool {
    let Picture { speed, odometer, .. } = *picture;
    let reach = odometer + stopping_distance(speed, PLANNED) + 4.0 * speed + 20.0;
    picture
        .walkers()
        .any(|person| person.it.manner == Manner::Crossing && (odometer..reach).contains(&person.it.at))
}
