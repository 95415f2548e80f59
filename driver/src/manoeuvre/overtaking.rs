//! Overtaking a cyclist or a halted vehicle on the opposing lane.

use ca2rve_perception::{ObjectId, Region};
use ca2rve_road_network::Dimensions;
use ca2rve_traffic::protocol::{Halting, Opposing, Passing, Sidestep, Slow};
use ca2rve_traffic::{Vehicle, VehicleKind};
use ca2rve_traffic_models::{stopping_distance, time_to_cover};

use super::caution::has_crossers_ahead;
use super::context::Context;
use crate::control::{FIRM, IN_GOOD_TIME, PLANNED, sidestep_speed};
use crate::picture::Picture;
use crate::style::MINIMUM_GAP;

/// The distance to pull out over for a cyclist, and the room that any street has to leave beside one.
const PULLING_OUT: f64 = 20.0;
const ALWAYS_ROOM: f64 = 1.5;
/// The room left beside a halted vehicle, and the distance to pull out over.
const HALTED: (f64, f64) = (0.7, 11.0);
/// The least room that is left there by a tail that cuts the corner.
const TAIL_ROOM: f64 = 0.4;
/// From a standstill a car can pull out over this distance, and a longer vehicle over as much more as it is longer.
const TIGHTEST: f64 = 6.5;
/// The metres that it takes to move to the edge of the lane, for a look past somebody tall.
const PEEKING: f64 = 8.0;
const STRAIGHTENING: f64 = 1.0;
/// It is enough to see this far, in metres.
const FAR_ENOUGH: f64 = 150.0;
/// Nobody does so in a bend that allows less than this speed, in m/s.
const BEND: f64 = 13.0;
/// Within so many metres of its start, an overtaking can simply be called off.
const BEGUN: f64 = 0.5;
/// Seconds for which a driver who has pulled out waits for room to pull in, before it reverses.
const HESITATION: f64 = 4.0;
/// The share of pulling in after which the opposing lane is clear again.
const BACK_IN_LANE: f64 = 0.7;
/// The share of pulling out up to which a driver can still think better of it.
const ABORTABLE: f64 = 0.3;
/// The share of its range of sight that a driver uses, leaving the rest to whoever comes into view.
const OWN_SHARE: f64 = 0.62;
/// The metres beyond its plan at which a driver gives up, and the gap behind at which it pulls in.
const OVERDUE: f64 = 10.0;
const DROPPED_BACK: f64 = 3.0;
/// A driver overtakes only somebody who is this much slower than it can go, in m/s.
const WORTHWHILE: f64 = 2.5;
/// Somebody who is this much faster is getting past, in m/s.
const GETTING_PAST: f32 = 2.0;

#[inline]
pub(super) fn is_held_up(cx: &Context<'_, '_>) -> bool {
    cx.controls.passing.is_some() || cx.picture.slow_vehicles().next().is_some()
}

fn nearest_slow(picture: &Picture<'_>) -> Option<(ObjectId, Slow)> {
    let nearest = picture.slow_vehicles().min_by(|a, b| a.it.rear.touch.total_cmp(&b.it.rear.touch));
    nearest.map(|slow| (slow.id, *slow.it))
}

/// The least gap from which `vehicle` gets round somebody who has halted.
pub(super) fn room_to_pull_out(vehicle: &Vehicle) -> f64 {
    0.8 * (TIGHTEST + (vehicle.size().length() - Dimensions::CAR.length()).max(0.0)).min(HALTED.1) + 0.3
}

/// The place in the lane from which the driver can see past `slow`, if it needs one and there is room.
fn peek(slow: &Slow, cx: &Context<'_, '_>) -> Option<f64> {
    let Picture { map, vehicle, .. } = *cx.picture;
    let (lane, s) = vehicle.place();
    let spare = (map[lane].line().width_at(s) - vehicle.size().width()) / 2.0 - 0.05;
    let may_pass =
        cx.habits.overtake && cx.picture.opposing_lanes().next().is_some() && !cx.urgency.keeps_lane;
    let is_straight = map[lane].bend_speed_squared(s) > BEND * BEND;
    // Conflict zones count on the middle of the lane.
    let is_clear = cx.controls.course.reservations.first().is_none_or(|it| it.entry > slow.rear.touch);
    (slow.is_tall && may_pass && is_straight && is_clear && spare > 0.0 && cx.controls.halting == Halting::No)
        .then_some(-spare)
}

/// Whether the driver has to move over in its lane before it can see past `slow`.
fn has_yet_to_peek(slow: &Slow, cx: &Context<'_, '_>) -> bool {
    let is_hidden =
        |lane: &Opposing| lane.hidden_from.is_some_and(|from| from < cx.picture.odometer + FAR_ENOUGH);
    peek(slow, cx).is_some_and(|place| cx.picture.vehicle.kerbward() > place + 0.05)
        && cx.picture.opposing_lanes().any(|lane| is_hidden(lane.it))
}

/// Leaves room to pull out from behind `slow`: plenty if it is not too late for that.
fn hang_back(slow: &Slow, cx: &mut Context<'_, '_>) {
    let Picture { speed, odometer, vehicle, .. } = *cx.picture;
    let rear = slow.rear.touch + stopping_distance(f64::from(slow.rear.speed), IN_GOOD_TIME);
    // One who has moved over to peek needs less room, and uses that to straighten up.
    let head_start = if peek(slow, cx).is_some() { STRAIGHTENING } else { 0.0 };
    let (plenty, least) = (rear - HALTED.1 + head_start, rear - room_to_pull_out(vehicle));
    let is_in_time = stopping_distance(speed, FIRM) < plenty - odometer + 1.0;
    let line = if is_in_time && !has_yet_to_peek(slow, cx) && cx.controls.leaving.is_none() {
        plenty
    } else {
        least
    };
    // It is no reason to miss a place to park, or a berth at a stop.
    let parks = cx.controls.course.halt.is_some_and(|halt| halt < slow.rear.touch - MINIMUM_GAP)
        || cx.controls.halting != Halting::No;
    if !parks && stopping_distance(speed, FIRM) < line - odometer + 1.0 {
        cx.control.stop_before(line, PLANNED);
    }
}

/// The metres that a driver who has been `standing` for so many seconds has to reverse, to overtake or to give that up.
#[cold]
pub(super) fn room_lacking_to_overtake(standing: f64, cx: &Context<'_, '_>) -> f64 {
    let Picture { odometer, vehicle, .. } = *cx.picture;
    let Some((_, slow)) = nearest_slow(cx.picture) else { return 0.0 };
    if let Some(step) = cx.controls.course.sidestep.as_deref().filter(|_| cx.controls.passing.is_some()) {
        let is_out = (step.out + BEGUN..step.back).contains(&odometer) && slow.halting != Halting::No;
        return if is_out && standing > HESITATION { odometer - step.out + 0.1 } else { 0.0 };
    }
    let may_pass = cx.habits.overtake
        && cx.picture.opposing_lanes().next().is_some()
        && cx.controls.halting == Halting::No;
    if !may_pass || slow.halting != Halting::Parked || slow.rear.speed > 0.0 {
        return 0.0;
    }
    let (gap, least) = (slow.rear.touch - odometer, room_to_pull_out(vehicle));
    if has_yet_to_peek(&slow, cx) && gap < least + 1.0 {
        least + 1.0 + PEEKING - gap
    } else if gap < least - 0.3 {
        least + 0.5 - gap
    } else {
        0.0
    }
}

/// A driver who has just had to reverse out of an attempt does not feel `like_trying`.
#[cold]
pub(super) fn overtake(like_trying: bool, cx: &mut Context<'_, '_>) {
    let slow = nearest_slow(cx.picture);
    let opposing = cx.picture.opposing_lanes().filter(|lane| lane.age == 0.0).last().map(|lane| *lane.it);
    if let Some(passing) = cx.controls.passing {
        return go_on_passing(passing, slow.map(|(_, it)| it), opposing, cx);
    }
    let Some((id, slow)) = slow.filter(|_| !cx.picture.vehicle.keeps_track()) else { return };
    // With a siren about, whoever moves may pull over to either side.
    let may_swerve = slow.halting == Halting::No && cx.picture.sirens().next().is_some();
    let abreast = -2.0 * cx.picture.vehicle.size().length() as f32..0.0;
    let has_one_beside = cx.picture.sirens().any(|siren| abreast.contains(&siren.it.distance));
    let opposing =
        opposing.filter(|_| like_trying && !cx.urgency.keeps_lane && !may_swerve && !has_one_beside);
    if let Some((passing, sidestep)) = opposing.and_then(|opposing| plan_pass(id, &slow, &opposing, cx)) {
        (cx.controls.passing, cx.controls.course.sidestep) = (Some(passing), Some(Box::new(sidestep)));
        cx.controls.kerbward = cx.picture.vehicle.kerbward() as f32;
    } else if slow.halting != Halting::No && !cx.urgency.keeps_lane {
        cx.controls.kerbward = peek(&slow, cx).map_or(cx.controls.kerbward, |place| place as f32);
        hang_back(&slow, cx);
    }
}

/// The reading from which the vehicle may pull in, were `slow` to stand still.
fn past(slow: &Slow, cx: &Context<'_, '_>) -> f64 {
    let head_start = if slow.halting == Halting::No { 2.0 } else { -0.5 };
    slow.rear.touch + f64::from(slow.length) + cx.picture.vehicle.size().length() - head_start
}

/// The room that the driver leaves beside a cyclist, short of going past the middle of the opposing lane.
fn passing_distance(slow: &Slow, cx: &Context<'_, '_>) -> f64 {
    let (vehicle, (lane, s)) = (cx.picture.vehicle, cx.picture.vehicle.place());
    let room = cx.picture.map[lane].line().width_at(s) - f64::from(slow.edge) - vehicle.size().width() / 2.0;
    cx.style.passing_distance().min(room.max(ALWAYS_ROOM))
}

/// Whether somebody in between is at most so much `faster` than `slow`. They have pulled out, and may think better of it.
fn is_behind_another(slow: &Slow, faster: f32, cx: &Context<'_, '_>) -> bool {
    cx.picture
        .nearest_leader()
        .is_some_and(|it| it.touch < slow.rear.touch - 0.1 && it.speed <= slow.rear.speed + faster)
}

/// The share of a sidestep over `over` metres that the rear axle has made, when it draws level with something `gap`
/// ahead. It trails the front axle as a first-order lag of one wheelbase.
fn tail_share(gap: f64, over: f64, vehicle: &Vehicle) -> f64 {
    let wheelbase = vehicle.size().wheelbase();
    1.0 - libm::exp(-(Dimensions::OVERHANG + (gap - over / 2.0).max(0.0) + wheelbase) / wheelbase)
}

fn plan_pass(
    whom: ObjectId,
    slow: &Slow,
    opposing: &Opposing,
    cx: &Context<'_, '_>,
) -> Option<(Passing, Sidestep)> {
    let Picture { speed, odometer, .. } = *cx.picture;
    let is_parked = slow.halting == Halting::Parked && slow.rear.speed == 0.0;
    let rides = slow.halting == Halting::No
        && slow.rear.speed > 2.0
        && cx.picture.vehicle.kind() != VehicleKind::Bicycle;
    let course = &cx.controls.course;
    let steering = cx.picture.vehicle.is_swerving()
        && !(is_parked && speed == 0.0 && cx.controls.leaving.is_none())
        || course.sidestep.as_ref().is_some_and(|step| step.back + step.over > odometer);
    // A plan to pass a rider counts on a free road, so one car does it at a time.
    let is_next = !is_behind_another(slow, if is_parked { GETTING_PAST } else { f32::INFINITY }, cx);
    if !(is_parked || rides) || !is_next || steering || !cx.habits.overtake || has_crossers_ahead(cx.picture)
    {
        return None;
    }
    let tight = (slow.rear.touch - odometer).max(room_to_pull_out(cx.picture.vehicle) - 0.3) / 0.8 - 1e-6;
    let ((clearance, over), theirs) = if is_parked {
        ((HALTED.0, HALTED.1.min(tight)), 0.0)
    } else {
        ((passing_distance(slow, cx), PULLING_OUT), f64::from(slow.top_speed))
    };
    let touching =
        f64::from(slow.edge) + cx.picture.vehicle.size().width() / 2.0 + cx.picture.vehicle.kerbward();
    let for_the_tail =
        (touching + TAIL_ROOM) / tail_share(slow.rear.touch - odometer, over, cx.picture.vehicle);
    let lateral = (touching + clearance).max(if is_parked { for_the_tail } else { 0.0 });
    let pace = sidestep_speed(lateral, over).min(cx.control.desired_speed);
    let pull = cx.style.acceleration().min(cx.picture.vehicle.greatest_acceleration());
    let seconds_for = |distance: f64, pull: f64| time_to_cover(distance, speed.min(pace), pull, pace);
    // It must be out before it has caught up, even at its briskest.
    let caught_up = 0.8 * over - f64::from(slow.rear.speed) * seconds_for(0.8 * over, pull);
    if pace < theirs + WORTHWHILE || speed > pace + 0.5 || caught_up > slow.rear.touch - odometer {
        return None;
    }
    let sight =
        cx.picture.survey.reach(Region::Ahead).min(opposing.hidden_from.unwrap_or(f64::MAX) - odometer);
    let to_gain = past(slow, cx) - odometer;
    let mut distances = (over as u32..sight as u32).map(f64::from);
    let back =
        distances.find(|&distance| distance - theirs * seconds_for(distance, 0.8 * pull) >= to_gain)?;
    let needed = back + BACK_IN_LANE * over;
    let limit = cx.picture.map[opposing.lane].speed_limit(0.0);
    let unseen_can_stop =
        needed + stopping_distance(limit, FIRM) + 0.5 * limit < sight && needed < OWN_SHARE * sight;
    let seen_is_far = opposing.oncoming - odometer > needed + limit * seconds_for(needed, 0.8 * pull);
    let room = slow.room_to.min(opposing.usable_to).min(cx.stop_line()) - odometer > back + over + 3.0;
    let sidestep = Sidestep {
        out: odometer,
        back: odometer + back,
        over,
        lateral: -cx.picture.map.driving_side().sign() * lateral,
    };
    let passing = Passing {
        whom,
        opposing: opposing.lane,
        opposing_start: opposing.start,
        clear_at: odometer + needed,
        give_up_at: sidestep.back + OVERDUE,
    };
    let (lane, s) = cx.picture.vehicle.place();
    let is_straight = (0..=4).all(|part| {
        cx.picture.map[lane].bend_speed_squared(s + needed * f64::from(part) / 4.0)
            > (pace + WORTHWHILE).powi(2)
    });
    (unseen_can_stop && seen_is_far && room && is_straight).then_some((passing, sidestep))
}

fn go_on_passing(passing: Passing, slow: Option<Slow>, opposing: Option<Opposing>, cx: &mut Context<'_, '_>) {
    let Picture { speed, odometer, .. } = *cx.picture;
    let step = cx.controls.course.sidestep.as_deref().copied();
    let Some(mut step) = step.filter(|step| odometer < step.back + step.over && step.back < passing.clear_at)
    else {
        cx.controls.passing = None;
        return;
    };
    let mut is_held = cx
        .picture
        .nearest_leader()
        .is_some_and(|it| it.speed == 0.0 && it.touch - odometer < 2.0 * MINIMUM_GAP);
    if odometer < step.back + step.over / 2.0 {
        cx.controls.kerbward = cx.picture.vehicle.kerbward() as f32;
    }
    let soon = odometer + (speed + 4.0 * cx.control.dt) * cx.control.dt + 0.1;
    let behind = slow.filter(|slow| slow.rear.touch > odometer + 0.5);
    let is_not_past = |slow: &Slow| past(slow, cx) + f64::from(slow.rear.speed) * cx.control.dt > soon;
    if let Some(slow) = slow.filter(|slow| odometer < step.back && is_not_past(slow)) {
        let (gap, moves) = (slow.rear.touch - odometer, slow.halting == Halting::No);
        let too_slow = moves && odometer > passing.give_up_at;
        let in_time = moves && odometer < step.out + ABORTABLE * step.over;
        let has_dropped_back = too_slow && gap > DROPPED_BACK && speed < f64::from(slow.rear.speed);
        let surprised = in_time && opposing.is_some_and(|it| it.oncoming.is_finite());
        let is_pointless = moves
            && gap > DROPPED_BACK + Dimensions::CAR.length()
            && is_behind_another(&slow, GETTING_PAST, cx);
        step.back =
            if surprised || has_dropped_back || is_pointless { odometer } else { step.back.max(soon) };
        if too_slow && slow.rear.speed > 1.0 {
            cx.control.at_most(-PLANNED);
        }
        // What stands in front of somebody tall shows only now.
        let back_in = past(&slow, cx) + BACK_IN_LANE * step.over;
        let is_longer = back_in > passing.give_up_at - OVERDUE + BACK_IN_LANE * step.over + 1.0;
        let is_barred = |it: Opposing| it.usable_to < back_in || it.oncoming < back_in + 3.0;
        if !moves && (slow.room_to < back_in + MINIMUM_GAP || is_longer && opposing.is_none_or(is_barred)) {
            cx.control.at_most(-IN_GOOD_TIME);
            is_held = true;
        } else if !moves {
            step.back = step.back.max(past(&slow, cx));
        }
    }
    if is_held && speed == 0.0 && odometer <= step.out + BEGUN {
        return (cx.controls.passing, cx.controls.course.sidestep) = (None, None);
    }
    if let Some(slow) = behind.filter(|_| odometer >= step.back) {
        cx.control.keep_behind(slow.rear, 0.0);
    }
    cx.controls.passing = Some(Passing { clear_at: step.back + BACK_IN_LANE * step.over, ..passing });
    if let Some(own) = &mut cx.controls.course.sidestep {
        **own = step;
    }
}
