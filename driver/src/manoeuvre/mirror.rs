//! Weighing a lane change by what the mirror and a glance show.

use ca2rve_road_network::Side;
use ca2rve_traffic::Vehicle;
use ca2rve_traffic::protocol::Nearby;
use ca2rve_traffic_models::{Change, Leader, Lmrs, Prospect, stopping_distance};

use super::context::Context;
use crate::control::{CRAWL, IN_GOOD_TIME, LAST_GAP, LAST_RESORT};
use crate::picture::Picture;

/// For a model of the user's own: a bias toward the kerb that just overcomes MOBIL's usual threshold, m/s².
const KERB_BIAS: f64 = 0.3;
/// A driver pulls out for somebody whom it would catch up within so many seconds, and returns to the kerb if it can
/// stay there for so many. Both are calibrated on the rate of lane changes on a motorway.
const CATCHING_UP: f64 = 30.0;
const WORTH_RETURNING: f64 = 5.0;
/// What has not moved for so many seconds may be no queue, but something parked.
const NO_QUEUE: f32 = 15.0;
/// Below this speed nobody bothers to keep to the kerb, in m/s.
const SLOW: f64 = 5.0;
/// Whoever is faster by so many m/s is passing.
pub(super) const PASSING: f64 = 2.0;
/// Somebody who all but stands brakes no harder than would stop it in so many seconds.
const HALTING: f64 = 0.5;
/// The seconds, beside a step, that the driver behind may take to notice the change.
const NOTICING: f64 = 0.15;

fn as_leader(it: &Nearby, picture: &Picture<'_>) -> Leader {
    Leader::new(it.touch - picture.odometer, it.speed.into(), it.acceleration.into())
}

/// Those in front in the driver's lane, and those who are about to come into it.
fn ahead<'a>(picture: &Picture<'a>) -> impl Iterator<Item = Leader> + use<'a> {
    picture.vehicles_ahead().chain(picture.vehicles_merging()).map(Leader::from)
}

/// Whether the driver could keep its desired speed behind all of `leaders` for so many `seconds`.
fn stays_free(mut leaders: impl Iterator<Item = Leader>, seconds: f64, cx: &Context<'_, '_>) -> bool {
    let desired = cx.control.desired_speed;
    leaders.all(|it| {
        it.speed() >= desired || it.gap() - desired * cx.style.headway() > (desired - it.speed()) * seconds
    })
}

/// Whether even an empty lane could be worth a change for speed.
pub(super) fn is_held_up(cx: &Context<'_, '_>) -> bool {
    let loss =
        cx.control.desired_speed - Lmrs::anticipated_speed(cx.control.desired_speed, ahead(cx.picture));
    cx.style.lane_changing().speed_desire(loss, 0.0) >= Lmrs::FREE
        && !stays_free(ahead(cx.picture), CATCHING_UP, cx)
}

/// The desire for `side` for speed, and to keep to the kerb. It never makes others open a gap.
pub(super) fn voluntary_desire(side: Side, route: f64, cx: &Context<'_, '_>) -> f64 {
    let (picture, desired, model) = (cx.picture, cx.control.desired_speed, cx.style.lane_changing());
    let beside = || picture.beside_ahead().map(|other| as_leader(other.it, picture));
    let gain = Lmrs::anticipated_speed(desired, beside()) - Lmrs::anticipated_speed(desired, ahead(picture));
    let desire = model.speed_desire(gain, picture.vehicle.acceleration() / cx.style.acceleration());
    let is_free = || stays_free(beside(), WORTH_RETURNING, cx) || gain >= 0.0;
    let desire = match side == picture.map.driving_side() {
        true if route >= 0.0 && picture.speed > SLOW && is_free() => desire.max(Lmrs::FREE),
        true if picture.speed >= Lmrs::CONGESTED => desire.min(0.0),
        _ => desire,
    };
    desire.min(Lmrs::SYNCHRONISED)
}

/// The headway that LMRS has at this desire, or the one at which a gap is safe if that is longer.
pub(super) fn headway_for_a_change(desire: f64, cx: &Context<'_, '_>) -> f64 {
    let weaker = 0.5 / (LAST_RESORT - 0.5) - 0.5 / Vehicle::HARDEST_BRAKING;
    Lmrs::headway(desire, cx.style.headway())
        .max(cx.control.step + weaker * cx.picture.speed + 2.0 * NOTICING)
}

/// Follows the leader in the other lane, gently, unless that is passing anyway. Beside a queue it creeps on to where it
/// has to get in, unless others need its lane to drive on: then it joins the end.
pub(super) fn synchronise(desire: f64, waited: f32, cx: &mut Context<'_, '_>) {
    let (speed, headway) = (cx.picture.speed, headway_for_a_change(desire, cx));
    let leads_elsewhere =
        waited < NO_QUEUE && !cx.picture.map[cx.picture.vehicle.place().0].successors().is_empty();
    for other in cx.picture.beside_ahead().filter(|other| f64::from(other.it.speed) < speed + PASSING) {
        let seen = Nearby { touch: other.it.touch + f64::from(other.it.speed) * other.age, ..*other.it };
        let following =
            cx.control.following_at(headway, speed, cx.control.desired_speed, as_leader(&seen, cx.picture));
        let joins_tail =
            leads_elsewhere && other.it.speed < 0.1 && seen.touch > cx.picture.odometer + LAST_GAP;
        cx.control.at_most(if joins_tail {
            following.max(-IN_GOOD_TIME)
        } else {
            following.max(-Lmrs::BRAKING).max(CRAWL - speed)
        });
    }
}

/// Whether the lane-change model takes the gap, which it is asked only if both followers could surely stop.
pub(super) fn gap_suits(
    side: Side,
    desire: f64,
    needed_within: Option<f64>,
    cx: &mut Context<'_, '_>,
) -> bool {
    let headway = Lmrs::headway(if cx.lane_change.is_some() { 0.0 } else { desire }, cx.style.headway());
    let Some(mut prospect) = prospect(side, headway, cx) else { return false };
    prospect.needed_within = needed_within;
    match &mut cx.lane_change {
        Some(model) => model.changes_lane(&prospect),
        None => Lmrs::accepts(desire, prospect.own.after().min(prospect.new_follower.after())),
    }
}

fn prospect(side: Side, headway: f64, cx: &Context<'_, '_>) -> Option<Prospect> {
    let (picture, control) = (cx.picture, &cx.control);
    let Picture { speed, odometer, .. } = *picture;
    let can_stop = |gap: f64, behind: f64, ahead: f64| {
        let worst = stopping_distance(behind, LAST_RESORT - 0.5) + behind * (NOTICING + control.step);
        gap > LAST_GAP && gap - LAST_GAP + stopping_distance(ahead, Vehicle::HARDEST_BRAKING) > worst
    };
    // Another driver is taken to be content with its speed, and to follow as this one does.
    let behind = |other: Nearby| {
        let (theirs, this) = (f64::from(other.speed), Leader::new(odometer - other.touch, speed, 0.0));
        control.following_at(headway, theirs, theirs.max(1.0), this).max(-theirs / HALTING).min(0.0)
    };
    let own_behind = |it: &Nearby| {
        control.following_at(headway, speed, control.desired_speed.max(speed), as_leader(it, picture))
    };

    let mut prospect = Prospect::default();
    let free = control.following(speed, control.desired_speed.max(speed), None);
    let (mut moving, mut new_follower) = (free, 0.0);
    for other in picture.beside_ahead().filter(|other| other.age == 0.0).map(|other| other.it) {
        if !can_stop(other.touch - odometer, speed, f64::from(other.speed)) {
            return None;
        }
        moving = moving.min(own_behind(other));
        let nearer = prospect.new_leader.filter(|known| known.gap() < other.touch - odometer);
        prospect.new_leader = nearer.or(Some(as_leader(other, picture)));
    }
    for other in picture.beside_behind().filter(|other| other.age == 0.0).map(|other| other.it) {
        let gap = odometer - other.front.touch;
        // Somebody who is crossing a junction counts on the room beyond it.
        let counts_on_it = other.is_leaving_junction && other.front.speed > 0.5 && speed < 4.0 && gap < 25.0;
        if counts_on_it || !can_stop(gap, f64::from(other.front.speed), speed) {
            return None;
        }
        new_follower = behind(other.front).min(new_follower);
        prospect.gap_behind = Some(prospect.gap_behind.map_or(gap, |known| known.min(gap)));
    }
    let leader = picture.nearest_leader();
    let old_follower =
        picture.followers().filter(|other| other.age == 0.0).last().map_or(0.0, |other| behind(*other.it));
    (prospect.speed, prospect.desired_speed) = (speed, control.desired_speed);
    prospect.is_toward_kerb = side == picture.map.driving_side();
    prospect.kerb_bias = if prospect.is_toward_kerb && speed > SLOW { KERB_BIAS } else { -KERB_BIAS };
    prospect.leader = leader.as_ref().map(|it| as_leader(it, picture));
    prospect.own = Change::new(leader.as_ref().map_or(free, own_behind), moving);
    prospect.new_follower = Change::new(0.0, new_follower);
    prospect.old_follower = Change::new(old_follower, 0.0);
    Some(prospect)
}
