//! The lane, the place and the speed at which a trip starts.

use ca2rve::road::Vehicle;
use ca2rve::road_network::{Dimensions, Network, SegmentId};
use ca2rve::traffic_models::stopping_distance;
use smallvec::SmallVec;

use crate::particulars::Particulars;
use crate::trip::{LaneRule, PlaceRule};
use crate::world::World;
use crate::{AgentId, Trip};

/// Nobody sets out into a street whose lanes are fuller than this with standing cars.
pub(super) const FULL: f64 = 0.5;
const CAR_PLACE: f64 = 7.5;
/// A lane serves a route that can be followed from it for so many metres beyond its end.
const ROOM_TO_CHANGE: f64 = 50.0;
/// After this many seconds any safe gap will do, since some streets never get emptier.
const LONGEST_COURTESY: f64 = 180.0;
/// So many places along a lane are tried in a search for room.
const PLACES_TRIED: u32 = 10;
/// The metres and seconds that a vehicle which starts behind the last one leaves to it.
const BEHIND: (f64, f64) = (3.0, 1.1);
/// The seconds that one which is free to choose its place leaves itself to change lanes.
const CHANGING: f64 = 15.0;
/// The braking that it takes to stop on the first road, in m/s².
const HALTING: f64 = 2.0;

/// It leaves the lanes alone that earlier trips are `waiting` for, if it has any other.
pub(super) fn vehicle_for(
    id: AgentId,
    trip: &Trip,
    waiting: &[Option<usize>],
    world: &World,
) -> Option<Vehicle> {
    let (map, traffic) = (world.map(), world.scene.traffic());
    let all = map[trip.roads[0]].lanes();
    let asked = trip.lane.and_then(|index| all.get(index)).filter(|&&lane| can_start_on(map, lane, trip));
    let mut lanes: SmallVec<[_; 8]> = all
        .iter()
        .copied()
        .filter(|lane| asked.map_or_else(|| can_start_on(map, *lane, trip), |it| it == lane))
        .collect();
    if lanes.len() > 1 && trip.lane_rule != LaneRule::Free {
        let room = |lane: SegmentId| world.setup.driving.room_to_follow(lane, &trip.roads, trip.access());
        let best = lanes.iter().copied().map(room).fold(f64::NEG_INFINITY, f64::max);
        lanes.retain(|lane| room(*lane) >= best.min(map[*lane].length() + ROOM_TO_CHANGE));
    }
    let is_awaited = |lane: &SegmentId| waiting.iter().flatten().any(|&index| all.get(index) == Some(lane));
    if !lanes.iter().all(is_awaited) {
        lanes.retain(|lane| !is_awaited(lane));
    }
    if trip.lane_rule == LaneRule::Free || trip.place_rule == PlaceRule::Last {
        let room = |lane: &SegmentId| traffic.last_rear_on(*lane).unwrap_or(f64::MAX);
        lanes.sort_by(|a, b| room(b).total_cmp(&room(a)));
    } else if trip.lane_rule != LaneRule::Serving {
        lanes.sort_by_key(|&lane| traffic.count_on(lane));
    }
    let pushes_in = trip.place.is_some()
        || trip.place_rule != PlaceRule::Fixed
        || world.now() > trip.depart + LONGEST_COURTESY;
    let is_crowded = |lane| traffic.count_on(lane) as f64 > FULL * map[lane].length() / CAR_PLACE;
    lanes
        .into_iter()
        .filter(|&lane| pushes_in || !is_crowded(lane))
        .find_map(|lane| on_lane(id, trip, lane, world))
}

fn on_lane(id: AgentId, trip: &Trip, lane: SegmentId, world: &World) -> Option<Vehicle> {
    let (map, traffic) = (world.map(), world.scene.traffic());
    let clear = map.clear_part(lane, map.size_class(trip.dimensions()));
    let halt = trip.halts.first().filter(|halt| map[halt.lane()].road() == map[lane].road());
    let speed = if trip.speed.is_finite() {
        trip.speed
    } else {
        let style = world.setup.style_of(id, &world.setup.profile_of(id), trip.particulars.as_deref());
        style.speed_factor() * map[lane].speed_limit(0.0)
    };
    let pace = speed.min(map[lane].speed_limit(0.0)).min(trip.top_speed.unwrap_or(f64::MAX));
    let mut last = clear.end;
    if trip.place_rule != PlaceRule::Fixed {
        let room = world.setup.driving.room_to_follow(lane, &trip.roads, trip.access());
        last = (last - stopping_distance(pace, HALTING)).min(room - CHANGING * pace);
        last = halt.map_or(last, |it| last.min(it.front() - Dimensions::OVERHANG));
    }
    let behind_last = || {
        // It takes the speed of that one.
        let ahead = traffic.speed_beyond(lane, 0.0).unwrap_or(0.0).min(pace);
        traffic
            .last_rear_on(lane)
            .map_or(f64::MAX, |rear| rear - BEHIND.0 - BEHIND.1 * ahead - Dimensions::OVERHANG)
    };
    let first =
        last.min(if trip.place_rule == PlaceRule::Last { behind_last() } else { trip.place.unwrap_or(0.0) });
    let others = if trip.place_rule == PlaceRule::Free { PLACES_TRIED } else { 0 };
    let others = (0..others)
        .map(|part| clear.start + (last - clear.start) * f64::from(part) / f64::from(PLACES_TRIED));
    [first].into_iter().chain(others).find_map(|s| {
        let s = traffic.place_past_obstacles(lane, s.min(clear.end).max(clear.start));
        let way = |front: f64| {
            front.clamp(clear.start, clear.end + Dimensions::OVERHANG) - Dimensions::OVERHANG - s
        };
        let in_time = halt
            .filter(|it| way(it.front()) > -1.5)
            .map(|it| libm::hypot(it.speed(), (2.0 * HALTING * way(it.front()).max(0.0)).sqrt()));
        world.fastest_entry(
            make_vehicle(map, trip, lane, s).ok()?,
            speed.min(in_time.unwrap_or(f64::INFINITY)),
        )
    })
}

pub(super) fn can_start_on(map: &Network, lane: SegmentId, trip: &Trip) -> bool {
    map[lane].permissions().admits(trip.access())
        && !map.clear_part(lane, map.size_class(trip.dimensions())).is_empty()
}

pub(super) fn make_vehicle(
    map: &Network,
    trip: &Trip,
    lane: SegmentId,
    s: f64,
) -> Result<Vehicle, ca2rve::Error> {
    let vehicle = Particulars::vehicle(trip.particulars.as_deref(), trip.kind, map, lane, s)?;
    let top_speed = trip.top_speed.unwrap_or(vehicle.top_speed());
    vehicle.with_size(trip.dimensions()).with_top_speed(top_speed)
}
