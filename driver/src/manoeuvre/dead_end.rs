//! When a driver resorts to a slow manoeuvre: to get out from close behind something that stays, or to turn round.

use ca2rve_road_network::Side;
use ca2rve_traffic::protocol::{Halting, lane_facing};
use rand::seq::IteratorRandom;

use super::context::Context;
use super::halts::Halts;
use super::need::{Need, lanes_to_choose_from};
use super::opening::{Hitch, Opening, TAIL_SWINGS, hang_back, has_halted_in_lane, room_lacking_toward};
use super::overtaking::room_lacking_to_overtake;
use super::patience::{DESPAIR, Patience};
use super::yard::Goal;
use crate::control::PLANNED;
use crate::picture::Picture;
use crate::route::Navigator;

/// Seconds of standing before a driver thinks of a manoeuvre.
pub(super) const SETTLED: f64 = 3.0;
/// After so many it gets round what keeps it from its halt.
const GIVES_UP_HALT: f64 = 30.0;
/// After so many, two who are in each other's paths steer apart into any lane.
const ENTANGLED: f64 = 11.0;
/// The seconds for which a long vehicle tries to get room for a lane change, before it takes another way.
pub(super) const KEEPS_TRYING: f64 = 300.0;
/// A driver who has to turn round stops this far before the barrier, in metres.
const TURNING_ROOM: f64 = 10.0;

/// The reading of a barrier in front on the driver's own lane, or of that lane's end if the way on is closed.
fn barrier_ahead(navigator: &Navigator, cx: &Context<'_, '_>) -> Option<f64> {
    let (&Picture { map, vehicle, odometer, .. }, course) = (cx.picture, &cx.controls.course);
    let (lane, s) = vehicle.place();
    let ends_here = navigator.is_barred && course.stages.last().is_some_and(|last| last.segment == lane);
    let barrier = navigator.route.closed.place_on(lane).filter(|&barrier| barrier > s - 1.0);
    barrier.or(ends_here.then(|| map[lane].length())).map(|barrier| odometer + barrier - s)
}

/// In a lane of a two-way street that it knows to be closed, a driver leaves itself room to turn.
pub(super) fn keep_room_to_turn(navigator: &Navigator, cx: &mut Context<'_, '_>) {
    let can_turn = cx.habits.reverse && !cx.picture.vehicle.keeps_track();
    if let Some(barrier) = barrier_ahead(navigator, cx).filter(|_| can_turn) {
        let (lane, s) = cx.picture.vehicle.place();
        if lane_facing(cx.picture.map, lane, s).is_none() {
            return;
        }
        hang_back(cx);
        if barrier - TURNING_ROOM > cx.picture.odometer + cx.picture.speed.powi(2) / 7.0 - 0.5 {
            cx.control.stop_before(barrier - TURNING_ROOM, PLANNED);
        }
    }
}

/// Whether the driver stands askew, and it and another are each in the other's path.
pub(super) fn is_entangled(cx: &Context<'_, '_>) -> bool {
    (cx.picture.vehicle.is_swerving() || cx.controls.leaving.is_some())
        && cx.picture.leaders().any(|other| other.it.is_stuck_on_me && cx.controls.stuck_on == Some(other.id))
}

/// What a driver who stands would manoeuvre to, if anything.
#[cold]
pub(super) fn way_out(
    navigator: &Navigator,
    halts: &Halts,
    &Patience { standing, stalled, .. }: &Patience,
    cx: &mut Context<'_, '_>,
) -> Option<Goal> {
    let Picture { map, vehicle, odometer, .. } = *cx.picture;
    // A long vehicle shunts only when reversing along its lane has not helped.
    let may_shunt = vehicle.size().length() < TAIL_SWINGS || standing > DESPAIR || stalled > KEEPS_TRYING;
    let (lane, s) = vehicle.place();
    let is_in_junction = map[lane].road().is_none()
        || cx.controls.course.reservations.first().is_some_and(|it| it.entry < odometer);
    let is_at_halt =
        cx.controls.halting != Halting::No && (halts.leaving_at.is_some() || standing < GIVES_UP_HALT);
    if is_in_junction || is_at_halt {
        return None;
    } else if standing > ENTANGLED && is_entangled(cx) {
        let sides = [Side::Left, Side::Right].into_iter().filter_map(|side| map[lane].neighbour(side));
        let lanes = sides.filter(|&it| map[it].permissions().admits(vehicle.access())).chain([lane]);
        return lanes.choose(cx.situation.rng()).map(Goal::on);
    }
    let halted = cx
        .picture
        .slow_vehicles()
        .map(|slow| *slow.it)
        .find(|slow| slow.halting != Halting::No && slow.rear.speed == 0.0);
    let stays = halted.filter(|slow| slow.halting == Halting::Parked || slow.length == 0.0);
    // One who has met it in the middle of a lane change returns to the lane that it came from.
    let is_held_by_it = cx.picture.slow_vehicles().any(|slow| Some(slow.id) == cx.controls.stuck_on);
    if let Some(leaving) = cx.controls.leaving
        && stays.is_some()
        && is_held_by_it
        && may_shunt
        && !has_halted_in_lane(cx.picture)
        && map[leaving.lane].road() == map[lane].road()
    {
        return Some(Goal::on(leaving.lane));
    }
    let need = lanes_to_choose_from(navigator, cx).and_then(|lanes| Need::of(lanes, halts, cx));
    if let Some(side) = need.and_then(|need| need.pressing_side()).filter(|_| stays.is_some()) {
        let hitch = Opening::toward(side, true, navigator, cx).err();
        // One who is still steering onto its lane cannot begin a change.
        let is_astride = vehicle.is_swerving() && hitch.is_some() && standing > GIVES_UP_HALT;
        let is_boxed_in = (is_astride || matches!(hitch, Some(Hitch::BoxedIn))) && may_shunt;
        return map[lane].neighbour(side).filter(|_| is_boxed_in).map(Goal::on);
    }
    let is_closed = barrier_ahead(navigator, cx).is_some() || navigator.is_barred;
    let has_despaired = standing > DESPAIR + cx.style.patience();
    let may_turn = is_closed || stays.is_some() && has_despaired && halts.to_come.is_empty();
    if !may_turn {
        return None;
    }
    let opposing = lane_facing(map, lane, s)
        .filter(|it| map[it.segment].permissions().admits(vehicle.access()))?
        .segment;
    (has_despaired && is_closed || navigator.has_way_from(opposing, &cx.planning()))
        .then(|| Goal::on(opposing))
}

/// The metres that a driver who has been `standing` for so many seconds has to reverse, to be able to steer on.
#[cold]
pub(super) fn room_lacking(navigator: &Navigator, halts: &Halts, standing: f64, cx: &Context<'_, '_>) -> f64 {
    let need = lanes_to_choose_from(navigator, cx).and_then(|lanes| Need::of(lanes, halts, cx));
    match need.and_then(|need| need.pressing_side()) {
        Some(side) => room_lacking_toward(side, navigator, cx),
        None => room_lacking_to_overtake(standing, cx),
    }
}
