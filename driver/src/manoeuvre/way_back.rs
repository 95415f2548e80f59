//! A driver whose vehicle the host's physics has taken off its path stops, and manoeuvres onto a lane.

use ca2rve_road_network::LanePosition;
use ca2rve_traffic::protocol::{Halting, Stance};
use rand::RngExt;

use super::context::Context;
use super::shunting::Shunting;
use super::yard::Goal;
use crate::control::FIRM;
use crate::picture::Picture;
use crate::route::Navigator;

/// Lanes count that are at most so many metres farther off than the nearest.
const CHOICE: f64 = 30.0;
/// What it is worth in metres: a radian of turning, staying on the route, and the most that a whim is.
const TURNING: f64 = 5.0;
const ON_ROUTE: f64 = 8.0;
const WHIM: f64 = 8.0;

#[cold]
pub(super) fn find_way_back(shunting: &mut Shunting, navigator: &Navigator, cx: &mut Context<'_, '_>) {
    (cx.control.acceleration, cx.goes_on, cx.controls.backs) = (-FIRM, true, 0.0);
    (cx.controls.halting, cx.controls.watch_around) = (Halting::No, true);
    if cx.picture.speed > 0.0 {
        return shunting.aim_for(None, cx);
    }
    (cx.controls.stance, cx.controls.signal, cx.controls.passing) = (Stance::Held, None, None);
    let course = &mut cx.controls.course;
    course.revoke_from(course.reservations.partition_point(|it| it.entry < cx.picture.odometer));
    if shunting.is_due(cx.picture.now) {
        let goal = shunting.goal().or_else(|| best_lane(navigator, cx));
        shunting.aim_for(goal, cx);
    }
}

/// The whim lets another try take another lane.
fn best_lane(navigator: &Navigator, cx: &mut Context<'_, '_>) -> Option<Goal> {
    let Picture { map, vehicle, .. } = *cx.picture;
    let nearest = map.nearest_lane(vehicle.guide(), vehicle.access())?;
    let range = (map[nearest.segment].line().at(nearest.s).0 - vehicle.guide()).norm() + CHOICE;
    let cost = |place: LanePosition| {
        let (road, clear) =
            (map[place.segment].road()?, map.clear_part(place.segment, map.size_class(vehicle.size())));
        let (point, along) = map[place.segment].line().at(place.s.min(clear.end).max(clear.start));
        let turn = libm::acos(along.dot(&vehicle.axis()).clamp(-1.0, 1.0));
        let is_on_route = navigator.route.roads.iter().take(2).any(|&it| it == road);
        let cost = (point - vehicle.guide()).norm() + TURNING * turn - ON_ROUTE * f64::from(is_on_route);
        (clear.end - clear.start > 1.0)
            .then(|| (cost + WHIM * cx.situation.rng().random::<f64>(), place.segment))
    };
    let lanes = map.lanes_near(vehicle.guide(), range, vehicle.access()).into_iter().filter_map(cost);
    lanes.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, lane)| Goal::on(lane))
}
