//! Where signs and traffic lights stand.

use ca2rve_road_network::{Access, Aspect, Network, Road, Segment, SegmentId, Sign};
use ca2rve_simulation::Simulation;
use serde::Serialize;

use super::{Origin, Point, Spot};
use crate::markings::STRAIGHT;
use crate::shape::Rib;

/// From the edge of the carriageway, in metres.
const ASIDE: f64 = 0.8;

/// Its heading is that of the traffic that it is meant for.
#[derive(Debug, Serialize)]
pub(super) struct Post {
    #[serde(flatten)]
    spot: Spot,
    #[serde(flatten)]
    shows: Shows,
}

#[derive(Debug, Serialize)]
#[serde(tag = "shows", rename_all = "snake_case")]
enum Shows {
    Stop,
    GiveWay,
    Priority,
    /// In m/s.
    Limit {
        speed: f64,
    },
    /// From right to left, each with an arrow: -1 to the right, 0 ahead, 1 to the left. One for all ways has none.
    Lights {
        heads: Vec<Option<i8>>,
    },
}

/// The lane of `road` that is nearest to the kerb, among those for vehicles.
pub(super) fn outermost<'a>(map: &'a Network, road: &Road) -> Option<&'a Segment> {
    let is_for_wheels = |lane: &Segment| lane.permissions().admits(Access::ANY_VEHICLE);
    let mut lanes = road.lanes().iter().map(|&id| &map[id]).filter(|lane| is_for_wheels(lane));
    lanes.find(|lane| lane.neighbour(map.driving_side()).is_none_or(|it| !is_for_wheels(&map[it])))
}

/// So many metres beyond the lane's edge on the side of the kerb.
pub(super) fn beside(map: &Network, rib: Rib, metres: f64) -> Point {
    rib.point(0.0, map.driving_side().sign() * (rib.width / 2.0 + metres))
}

/// Whether no lane of these users comes within `clearance` of `point`.
pub(super) fn is_clear(map: &Network, (point, z): (Point, f64), users: Access, clearance: f64) -> bool {
    map.lanes_near(point.push(z).into(), clearance + 5.0, users).iter().all(|place| {
        let rib = Rib::at(map[place.segment].line(), place.s);
        (rib.centre - point).norm() > rib.width / 2.0 + clearance
    })
}

/// The posts, and a way that each of their signal heads guards.
pub(super) fn of(simulation: &Simulation, origin: Origin) -> (Vec<Post>, Vec<SegmentId>) {
    let (map, mut posts, mut guarded) = (simulation.map(), Vec::new(), Vec::new());
    for (_, road) in map.roads() {
        let Some(lane) = outermost(map, road) else { continue };
        let lanes = road.lanes().iter().map(|&id| &map[id]);
        let ways =
            lanes.filter(|it| it.permissions().admits(Access::ANY_VEHICLE)).flat_map(Segment::successors);
        let ways: Vec<_> = ways.copied().filter(|&way| map[way].junction().is_some()).collect();
        let heads = heads(map, &ways);
        guarded.extend(heads.iter().map(|it| it.1));
        let lights =
            (!heads.is_empty()).then(|| Shows::Lights { heads: heads.iter().map(|it| it.0).collect() });
        let Some(shows) = lights.or_else(|| sign(map, &ways)) else { continue };
        let end = Rib::at(lane.line(), (lane.length() - 0.5).max(0.0));
        posts.push(Post { spot: origin.spot(beside(map, end, ASIDE), end.along), shows });
    }
    for (_, sign) in simulation.signs() {
        let Some(place) = map.nearest_lane(sign.position(), Access::ANY_VEHICLE) else { continue };
        let rib = Rib::at(map[place.segment].line(), place.s);
        let spot = origin.spot(beside(map, rib, ASIDE), rib.along);
        posts.push(Post { spot, shows: Shows::Limit { speed: sign.limit() } });
    }
    (posts, guarded)
}

/// That of the straightest way, since turning across a priority road gives way without a sign.
fn sign(map: &Network, ways: &[SegmentId]) -> Option<Shows> {
    let straightest =
        ways.iter().map(|&way| &map[way]).min_by(|a, b| a.turn().abs().total_cmp(&b.turn().abs()));
    match straightest?.sign()? {
        Sign::Stop => Some(Shows::Stop),
        Sign::GiveWay => Some(Shows::GiveWay),
        Sign::Priority => Some(Shows::Priority),
        _ => None,
    }
}

/// One head, or one for each direction if they do not always agree.
fn heads(map: &Network, ways: &[SegmentId]) -> Vec<(Option<i8>, SegmentId)> {
    let arrow =
        |way: SegmentId| Some(i8::from(map[way].turn() >= STRAIGHT) - i8::from(map[way].turn() <= -STRAIGHT));
    let cycle = |way: SegmentId| -> Option<Vec<Aspect>> {
        let (plan, light) = map[way].light()?;
        Some(map[plan].phases().iter().map(|phase| phase.aspect(light)).collect())
    };
    let mut heads: Vec<_> =
        ways.iter().filter(|&&way| map[way].light().is_some()).map(|&way| (arrow(way), way)).collect();
    heads.sort_by_key(|it| it.0);
    heads.dedup_by_key(|it| it.0);
    match heads.first() {
        Some(&(_, first)) if heads.iter().all(|it| cycle(it.1) == cycle(first)) => vec![(None, first)],
        _ => heads,
    }
}
