//! Making way for an emergency vehicle, and driving one.

use ca2rve_road_network::Aspect;
use ca2rve_traffic::VehicleKind;
use ca2rve_traffic::protocol::{Siren, SirenBearing};
use ca2rve_traffic_models::stopping_distance;

use super::caution::has_crossers_ahead;
use super::context::Context;
use super::urgency::Urgency;
use crate::control::{CRAWL, EASY, FIRM, IN_GOOD_TIME, PLANNED};
use crate::picture::Picture;
use crate::route::Navigator;

/// A driver makes way from so many metres and seconds before the emergency vehicle is abreast.
const WARNING: (f64, f64) = (25.0, 4.0);
/// Nobody begins to change lanes with an emergency vehicle near whose speed differs by so many m/s.
const CLOSING_IN: f64 = 3.0;
/// From this near, in metres, the two may be side by side.
const ABREAST: f32 = 6.0;
/// The metres before a junction in which an emergency vehicle gets back into its lane, and in which anybody else does.
const PULLING_IN: [f64; 2] = [30.0, 10.0];
/// In so many metres after a junction, an emergency vehicle could not yet pull out from behind one who stops.
const MOUTH: f64 = 28.0;
/// What a driver who makes way keeps from the edge of its lane, in metres.
const FROM_THE_LINE: f64 = 0.15;
/// There is no corridor in a bend that allows less than this speed, or this near to a narrows, in m/s and metres.
const BEND: f64 = 10.0;
const NARROWS: f64 = 70.0;
/// After so many seconds in which the emergency vehicle has not got by, a driver goes on for so many metres.
const IN_VAIN: f64 = 1.5;
const DRIVING_ON: f64 = 40.0;
/// The speeds at which a red light is passed by an emergency vehicle, and by one who is in its way, in m/s.
const THROUGH_RED: [f64; 2] = [8.0, 4.0];
/// The greatest speed between two lanes, in m/s.
const IN_CORRIDOR: f64 = 20.0;
/// The last metres before a change of lane has to begin.
const NO_ROOM: f64 = 15.0;
/// The seconds that it takes to move from one side of a lane to the other.
const CROSSING_OVER: f32 = 2.0;
/// They insist as if they had waited for so many seconds.
const INSISTING: [f32; 2] = [2e6, 1e6];

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct MakingWay {
    /// The seconds for which the emergency vehicle has stood.
    in_vain: f32,
    drives_on_to: f64,
    /// The speed that it comes down to.
    pace: f32,
}

impl MakingWay {
    /// Before the tree.
    #[inline]
    pub fn heed_sirens(&mut self, navigator: &Navigator, cx: &mut Context<'_, '_>) {
        let has_made_way = std::mem::take(&mut cx.controls.makes_way);
        if cx.picture.vehicle.kind() == VehicleKind::Emergency {
            take_the_corridor(navigator, cx);
        } else if cx.picture.sirens().next().is_some() && cx.habits.make_way {
            self.make_way(has_made_way, cx);
        }
    }

    #[cold]
    fn make_way(&mut self, has_made_way: bool, cx: &mut Context<'_, '_>) {
        let Picture { map, vehicle, speed, odometer, .. } = *cx.picture;
        // Between two corridors, it does not move into the one that it has opened while somebody is using that.
        let is_past =
            |it: &Siren| f64::from(it.distance) < -2.0 * vehicle.size().length() - f64::from(ABREAST);
        let uses_corridor = |it: &Siren| {
            f64::from(it.kerbward) * vehicle.kerbward() > 0.0
                && it.distance < ABREAST + CROSSING_OVER * it.speed
        };
        let rank = |it: &Siren| {
            (
                it.bearing == SirenBearing::Elsewhere,
                is_past(it),
                !uses_corridor(it),
                it.distance.max(0.0).to_bits(),
            )
        };
        let Some(siren) = cx.picture.sirens().map(|it| *it.it).min_by_key(rank) else { return };
        let (is_behind, theirs) = (siren.bearing == SirenBearing::Behind, f64::from(siren.speed));
        // From two lanes off, a driver cannot tell which corridor it is in.
        let is_level = siren.bearing == SirenBearing::Elsewhere && siren.distance < ABREAST + siren.speed;
        let is_passing = ((theirs - speed).abs() > CLOSING_IN || is_level) && theirs > CRAWL;
        cx.urgency.keeps_lane = is_passing && f64::from(siren.distance) < WARNING.0 + WARNING.1 * theirs;
        if siren.bearing == SirenBearing::Elsewhere {
            return cx.urgency.holds_back = theirs > CRAWL;
        } else if f64::from(siren.distance)
            > WARNING.0 + WARNING.1 * (theirs + if is_behind { 0.0 } else { speed })
        {
            return;
        }
        self.in_vain = if has_made_way && theirs < 0.5 { self.in_vain + cx.elapsed as f32 } else { 0.0 };
        if f64::from(self.in_vain) > IN_VAIN {
            self.drives_on_to = odometer + DRIVING_ON;
        }
        let ((lane, s), is_abreast) = (vehicle.place(), siren.distance < ABREAST);
        let room = PULLING_IN[usize::from(!is_behind)] * if has_made_way { 0.7 } else { 1.0 };
        let has_room =
            (s > MOUTH || !is_behind) && has_corridor(stopping_distance(speed, PLANNED) + room, cx);
        let is_passed_there = siren.kerbward < 0 && cx.picture.overtakers().next().is_some();
        let can_pull_over =
            siren.kerbward != 0 && !is_passed_there && has_room && odometer >= self.drives_on_to;
        if can_pull_over {
            let spare = (map[lane].line().width_at(s) - vehicle.size().width()) / 2.0 - FROM_THE_LINE;
            // What it has strayed toward that side fades only slowly.
            let ((point, along), side) = (map[lane].line().at(s), f64::from(siren.kerbward));
            let over = map.driving_side().sign() * along.perp(&(vehicle.guide() - point).xy());
            let wanted = side * (spare - (side * (over - vehicle.kerbward())).max(0.0)).max(0.01);
            let is_over = (vehicle.kerbward() - wanted).abs() < 0.05;
            let is_straight = map[lane].line().at(s).1.perp(&vehicle.axis()).abs() < 0.02;
            self.pace = match (is_over, is_behind && is_straight) {
                (false, _) => speed.max(CRAWL),
                (true, false) => CRAWL,
                (true, true) => 0.0,
            } as f32;
            (cx.controls.kerbward, cx.controls.makes_way) = (wanted as f32, true);
        } else if is_abreast {
            cx.controls.kerbward = vehicle.kerbward() as f32;
        }
        cx.urgency.keeps_lane |= can_pull_over || is_abreast && cx.controls.leaving.is_none() && theirs > 0.5;
        cx.urgency.clears_the_way =
            is_behind && !can_pull_over && siren.distance > -(vehicle.size().length() as f32);
    }

    /// After the tree.
    #[cold]
    pub fn mind_speed(&self, cx: &mut Context<'_, '_>) {
        let Picture { map, vehicle, odometer, .. } = *cx.picture;
        let (seconds, Urgency { is_emergency, clears_the_way, .. }) = (cx.control.dt.max(0.5), cx.urgency);
        if cx.controls.makes_way {
            cx.control.slow_to(if self.pace == 0.0 { -1.0 } else { self.pace.into() }, seconds, PLANNED);
        }
        if is_emergency && vehicle.kerbward() != 0.0 {
            // Two arcs at 2 m/s² take it back to its line.
            let (lane, s) = vehicle.place();
            let left = (map[lane].changeable().end - s - 5.0).max(0.0);
            cx.control.slow_to(
                (left / (2.0 * vehicle.kerbward().abs()).sqrt()).clamp(CRAWL, IN_CORRIDOR),
                seconds,
                IN_GOOD_TIME,
            );
        }
        if is_emergency || clears_the_way {
            cx.controls.insisting = INSISTING[usize::from(clears_the_way)];
            let next = cx.controls.course.reservations.iter().find(|it| it.entry > odometer);
            if let Some(next) = next.filter(|it| cx.picture.light(it) == Some(Aspect::Red)) {
                let pace = THROUGH_RED[usize::from(clears_the_way)];
                cx.control.slow_to(
                    (pace * pace + 2.0 * EASY * (next.entry - odometer)).sqrt(),
                    seconds,
                    IN_GOOD_TIME,
                );
            }
        }
    }
}

/// Whether the next `metres` are plain street, on which the vehicle steers round nothing else.
fn has_corridor(metres: f64, cx: &Context<'_, '_>) -> bool {
    let Picture { map, vehicle, odometer, .. } = *cx.picture;
    let ((lane, s), course) = (vehicle.place(), &cx.controls.course);
    let clear = map.clear_part(lane, course.class);
    let is_stepping_aside = course.sidestep.as_ref().is_some_and(|step| step.back + step.over > odometer);
    clear.start <= s
        && s + metres <= clear.end
        && [0.0, 0.5, 1.0].iter().all(|share| map[lane].bend_speed_squared(s + share * metres) > BEND * BEND)
        && !is_stepping_aside
        && cx.controls.leaving.is_none()
        && !vehicle.is_swerving()
        && course.reservations.iter().all(|it| it.narrows.is_none() || it.entry > odometer + NARROWS)
}

#[cold]
fn take_the_corridor(navigator: &Navigator, cx: &mut Context<'_, '_>) {
    let Picture { speed, odometer, vehicle, .. } = *cx.picture;
    cx.urgency.is_emergency = true;
    if let Some(corridor) = cx.picture.corridors().next().filter(|_| cx.controls.leaving.is_none()) {
        let needs_lane =
            navigator.lanes.is_some_and(|it| it.better().is_some() && it.own - odometer < 40.0 + 5.0 * speed);
        // It cannot tell who comes up the next lane from before the start of its own.
        let (lane, s) = vehicle.place();
        let sees_back = s + MOUTH > stopping_distance(cx.picture.map[lane].speed_limit(s), FIRM);
        let may_pass = sees_back
            && has_corridor(PULLING_IN[0] + speed, cx)
            && !needs_lane
            && !has_crossers_ahead(cx.picture);
        cx.controls.kerbward = if may_pass { corridor.it.wanted } else { corridor.it.needed };
    }
    // At the end of its lane it has no room to straighten up first.
    let is_at_end = speed < 0.1 && navigator.lanes.is_some_and(|it| it.own - odometer < NO_ROOM);
    let is_over = vehicle.kerbward().abs() > if speed > 0.5 { 0.3 } else { 1.0 };
    cx.urgency.keeps_lane = cx.controls.kerbward != 0.0 || is_over && !is_at_end;
}
