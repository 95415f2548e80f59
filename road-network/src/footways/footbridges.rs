//! On a map without heights, a way that crosses a road outside any junction passes over or under it.

use petgraph::graph::NodeIndex;

use super::pavements::USUAL_ROOM;
use super::{Graph, Link};
use crate::{Access, LanePosition, Network, Point3, SegmentId};

/// How far above the road people pass, in metres.
const HEADROOM: f64 = 5.0;
/// The share of a step between two spots that the stairs take.
const STAIRS: f64 = 0.05;
/// A lane whose centre line comes this near to the way, at an angle of this sine or more, crosses it.
const NEAR: f64 = 2.0;
const ASKEW: f64 = 0.25;
/// A faster road is a motorway, in m/s, and a walkway this near leads the same way, in metres.
const MOTORWAY: f64 = 20.0;
const ALONGSIDE: f64 = 6.0;

/// Joins two spots of the way along `own` by the points `between`, if another road crosses there.
pub(super) fn span(
    graph: &mut Graph,
    map: &Network,
    own: SegmentId,
    [first, last]: [NodeIndex; 2],
    between: &[Point3<f64>],
) {
    let (start, end) = (graph[first], graph[last]);
    let along = (end - start).xy().try_normalize(1e-6).unwrap_or_default();
    let is_crossed = |&point: &Point3<f64>| {
        map.lanes_near(point, NEAR, Access::ANY_VEHICLE).into_iter().any(|it| {
            let (other, is_joined) = (&map[it.segment], |ways: &[SegmentId]| ways.contains(&it.segment));
            let is_foreign = other.road() != map[own].road()
                && !is_joined(map[own].successors())
                && !is_joined(map[own].predecessors());
            is_foreign && other.line.at(it.s).1.perp(&along).abs() > ASKEW
        })
    };
    if map.layout.flat && between.iter().any(is_crossed) {
        build(graph, [first, last], between);
    }
}

/// Joins two spots between which one of the map's walkways leads over a motorway, as at a junction on a bridge.
pub(super) fn over_motorway(graph: &mut Graph, map: &Network, [first, last]: [NodeIndex; 2]) {
    let between: Vec<_> =
        (1..8).map(|eighth| graph[first].lerp(&graph[last], f64::from(eighth) / 8.0)).collect();
    let is_motorway = |it: &LanePosition| {
        !map[it.segment].access.admits(Access::PEDESTRIAN | Access::BICYCLE)
            && map[it.segment].speed_limit(it.s) > MOTORWAY
    };
    let crosses =
        between.iter().any(|&point| map.lanes_near(point, NEAR, Access::ANY_MOTOR).iter().any(is_motorway));
    if map.layout.flat
        && crosses
        && between.iter().all(|&point| !map.lanes_near(point, ALONGSIDE, Access::PEDESTRIAN).is_empty())
    {
        build(graph, [first, last], &between);
    }
}

fn build(graph: &mut Graph, [first, last]: [NodeIndex; 2], between: &[Point3<f64>]) {
    let (start, end) = (graph[first], graph[last]);
    let Some((second, last_but_one)) = between.first().zip(between.last()) else { return };
    let (top, other_top) = (start.lerp(second, STAIRS), end.lerp(last_but_one, STAIRS));
    let deck = [&[top], between, &[other_top]].concat();
    let deck: Vec<_> =
        deck.into_iter().map(|it| graph.add_node(Point3::new(it.x, it.y, it.z + HEADROOM))).collect();
    for pair in [&[first], &deck[..], &[last]].concat().windows(2) {
        graph.add_edge(pair[0], pair[1], Link { room: USUAL_ROOM, crossing: None });
    }
}
