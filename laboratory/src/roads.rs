//! The roads of the tasks. The subject drives east along y = 0, on the lane `own` that begins at x = 0.

use std::sync::Arc;

use ca2rve::road_network::{
    Aspect, Network, NetworkBuilder, Phase, Point3, SegmentId, SegmentSpec, Side, SignalPlan,
};

use crate::error::Result;

pub const LANE: &str = "own";
pub const WIDTH: f64 = 3.5;
/// 50 km/h.
pub const TOWN: f64 = 50.0 / 3.6;
const LENGTH: f64 = 3000.0;
/// Where the subject's lane ends at the crossing and at the light, and where the crosswalk is.
pub const GIVE_WAY_LINE: f64 = 30.0;
pub const STOP_LINE: f64 = 300.0;
pub const CROSSWALK: f64 = 200.0;
/// The major road runs north along this x, from so many metres south.
pub const MAJOR_ROAD: (f64, f64) = (GIVE_WAY_LINE + 5.0, 400.0);

fn lane(map: &mut NetworkBuilder, name: &str, ends: [[f64; 2]; 2], limit: f64) -> SegmentId {
    let road = map.road(name);
    map.lane(road, SegmentSpec::through(name, &ends, WIDTH).speed_limit(limit))
}

fn build(lay_out: impl FnOnce(&mut NetworkBuilder)) -> Result<Arc<Network>> {
    let mut map = NetworkBuilder::new(Side::Right);
    lay_out(&mut map);
    Ok(map.build().map_err(ca2rve::Error::from)?.into())
}

pub fn single_lane(length: f64, limit: f64) -> Result<Arc<Network>> {
    build(|map| _ = lane(map, LANE, [[0.0, 0.0], [length, 0.0]], limit))
}

/// One on which everybody wants to go faster than a leader at 50 km/h.
pub fn country_road() -> Result<Arc<Network>> {
    single_lane(LENGTH, 70.0 / 3.6)
}

pub fn street() -> Result<Arc<Network>> {
    build(|map| {
        lane(map, LANE, [[0.0, 0.0], [LENGTH, 0.0]], TOWN);
        lane(map, "oncoming", [[LENGTH, WIDTH], [0.0, WIDTH]], TOWN);
    })
}

/// A solid line keeps the subject out of the second.
pub fn two_lanes() -> Result<Arc<Network>> {
    build(|map| {
        let road = map.road(LANE);
        let [own, other] = [(LANE, 0.0), ("left", WIDTH)].map(|(name, y)| {
            map.lane(road, SegmentSpec::through(name, &[[0.0, y], [LENGTH, y]], WIDTH).speed_limit(TOWN))
        });
        map.solid_line(own, other, 0.0..LENGTH);
    })
}

pub fn crosswalk() -> Result<Arc<Network>> {
    build(|map| {
        lane(map, LANE, [[0.0, 0.0], [LENGTH, 0.0]], TOWN);
        let [from, to] = [-0.5, 0.5].map(|side| Point3::new(CROSSWALK, side * WIDTH, 0.0));
        map.crosswalk(from, to, 4.0);
    })
}

/// The subject's way across a one-way road, and the way of those on that.
fn cross(map: &mut NetworkBuilder, line: f64) -> [SegmentId; 2] {
    let (junction, x) = (map.junction("crossing"), line + MAJOR_ROAD.0 - GIVE_WAY_LINE);
    let ways = [
        [(LANE, [[0.0, 0.0], [line, 0.0]]), ("beyond", [[x + 5.0, 0.0], [x + 300.0, 0.0]])],
        [("major", [[x, -MAJOR_ROAD.1], [x, -5.0]]), ("major beyond", [[x, 5.0], [x, 100.0]])],
    ];
    ways.map(|way| {
        let [from, to] = way.map(|(name, ends)| lane(map, name, ends, TOWN));
        map.connector(junction, from, to, map.curve(from, to))
    })
}

pub fn give_way() -> Result<Arc<Network>> {
    build(|map| {
        let [minor, major] = cross(map, GIVE_WAY_LINE);
        map.give_way(minor, major);
    })
}

/// Its phases are green, amber and red.
pub fn traffic_light() -> Result<Arc<Network>> {
    build(|map| {
        let phases =
            [Aspect::Green, Aspect::Yellow, Aspect::Red].map(|it| Phase::fixed(100.0, vec![it, Aspect::Red]));
        let plan = map.signal_plan(SignalPlan::new("light", 0.0, phases.into()));
        (0..).zip(cross(map, STOP_LINE)).for_each(|(light, way)| map.light(way, plan, light));
    })
}
