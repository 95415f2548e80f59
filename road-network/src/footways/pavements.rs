//! Spots along the sidewalks, joined round the corners wherever no vehicle can come between.

use petgraph::graph::NodeIndex;
use petgraph::unionfind::UnionFind;
use petgraph::visit::EdgeRef;

use super::{Carriageway, FASTEST, Graph, Link, distance, footbridges};
use crate::line::left_of;
use crate::plan_index::PlanIndex;
use crate::{Access, Network, Point3, SegmentId, Vector2};

const SPACING: f64 = 3.0;
/// Where people share a lane with vehicles, they walk this far beyond its edge.
const VERGE: f64 = 1.2;
/// What that takes up, with the room to pass and a body's width.
pub(crate) const VERGE_WIDTH: f64 = VERGE + USUAL_ROOM;
/// With this much room to either side, two people get past each other.
pub(super) const LEAST_ROOM: f64 = 0.3;
/// The room on a way that the map does not draw.
pub(super) const USUAL_ROOM: f64 = 0.75;
/// Ends of sidewalks are joined up to this distance, and whichever way they point up to the second.
const FARTHEST_JOINT: f64 = 40.0;
const TOUCHING: f64 = 3.0;
const CANDIDATES: usize = 10;

pub(super) type Spots = PlanIndex<NodeIndex>;

pub(super) fn index(graph: &Graph, spots: impl Iterator<Item = NodeIndex>) -> Spots {
    PlanIndex::new(spots.map(|spot| (graph[spot], spot)))
}

pub(super) struct Pavements {
    pub graph: Graph,
    /// The spots at which one stops.
    pub ends: Vec<NodeIndex>,
    pub remote: Vec<bool>,
}

pub(super) fn lay(map: &Network, carriageway: &Carriageway) -> Pavements {
    let (mut graph, mut ends, mut remote) = (Graph::default(), Vec::new(), Vec::new());
    for (id, sidewalk, verge) in map.segments().filter_map(|(id, it)| Some((id, it, walkway(map, id)?))) {
        let steps = (sidewalk.length() / SPACING).ceil();
        let mut last: Option<(NodeIndex, Vector2<f64>)> = None;
        // The last spot before a stretch that is not clear, and the points of that stretch.
        let mut gap: Option<(NodeIndex, Vec<Point3<f64>>)> = None;
        for s in (0..=steps as u32).map(|step| sidewalk.length() * f64::from(step) / steps) {
            let ((middle, along), width) = (sidewalk.line.at(s), sidewalk.line.width_at(s));
            let point = middle + left_of(along).push(0.0) * verge * (width / 2.0 + VERGE);
            let spot = clear_point(carriageway, (point, along)).map(|point| graph.add_node(point));
            remote.resize(graph.node_count(), verge != 0.0 && sidewalk.speed_limit(s) > FASTEST);
            let room = last
                .zip(spot)
                .and_then(|((a, _), b)| carriageway.room_between(graph[a], graph[b], LEAST_ROOM));
            if let (Some((a, _)), Some(b), Some(room)) = (last, spot, room) {
                let usual = if verge == 0.0 { (width / 2.0 - 0.3).max(0.45) } else { USUAL_ROOM };
                graph.add_edge(a, b, Link { room: room.min(usual), crossing: None });
            } else {
                ends.extend(last.into_iter().chain(spot.map(|spot| (spot, -along))));
                gap = last.map(|(before, _)| (before, Vec::new())).or(gap);
                if let Some((spot, (before, over))) = spot.zip(gap.take_if(|_| spot.is_some())) {
                    footbridges::span(&mut graph, map, id, [before, spot], &over);
                    remote.resize(graph.node_count(), true);
                }
                gap.iter_mut().for_each(|(_, over)| over.push(point));
            }
            last = spot.map(|spot| (spot, along));
        }
        ends.extend(last);
    }
    join(&mut graph, carriageway, &ends);
    Pavements { graph, ends: ends.into_iter().map(|(spot, _)| spot).collect(), remote }
}

/// If people walk along a lane: 0 where it is a sidewalk, and else the side of it that they keep to.
pub(crate) fn walkway(map: &Network, id: SegmentId) -> Option<f64> {
    let (lane, kerb) = (&map[id], map.driving_side());
    if !lane.access.admits(Access::PEDESTRIAN) || lane.length() < 0.5 {
        None
    } else if !lane.access.admits(Access::ANY_VEHICLE) {
        Some(0.0)
    } else {
        let is_outermost = lane.road().is_some() && lane.neighbour(kerb).is_none();
        is_outermost.then_some(kerb.sign())
    }
}

/// The point, or where vehicles come too near, one beside it.
fn clear_point(
    carriageway: &Carriageway,
    (point, along): (Point3<f64>, Vector2<f64>),
) -> Option<Point3<f64>> {
    let shifts = [0.0, 0.3, -0.3, 0.7, -0.7, 1.2, -1.2].into_iter();
    let mut points = shifts.map(|shift| point + left_of(along).push(0.0) * shift);
    points.find(|&point| carriageway.room_at(point, LEAST_ROOM + 0.15).is_some())
}

/// Joins the ends, each with the direction in which it points, nearest first.
fn join(graph: &mut Graph, carriageway: &Carriageway, ends: &[(NodeIndex, Vector2<f64>)]) {
    let tree = PlanIndex::<usize>::new(ends.iter().map(|&(spot, _)| graph[spot]).zip(0..));
    let mut pairs = Vec::new();
    for (end, &(spot, _)) in ends.iter().enumerate() {
        let near = tree.nearest(graph[spot]).take(CANDIDATES);
        let near = near.filter(|&(other, squared)| ends[other].0 != spot && squared < FARTHEST_JOINT.powi(2));
        pairs.extend(near.map(|(other, squared)| (squared.to_bits(), end.min(other), end.max(other))));
    }
    pairs.sort_unstable();
    pairs.dedup();
    let (mut sets, mut joined) = (UnionFind::new(graph.node_count()), vec![false; ends.len()]);
    for link in graph.edge_references() {
        sets.union(link.source(), link.target());
    }
    for (_, one, other) in pairs {
        let ((a, onward), (b, back)) = (ends[one], ends[other]);
        let (gap, rise) = ((graph[b] - graph[a]).xy(), (graph[b].z - graph[a].z).abs());
        let faces = onward.dot(&gap) > -0.2 * gap.norm() && back.dot(&gap) < 0.2 * gap.norm();
        let is_new = !sets.equiv(a, b) || !joined[one] && !joined[other];
        if !(is_new && (faces || gap.norm() < TOUCHING) && rise < 0.5 + 0.15 * gap.norm())
            || graph.contains_edge(a, b)
        {
            continue;
        }
        let run = gap.perp(&back) / onward.perp(&back);
        let bend = (run > 0.0 && run < gap.norm()).then(|| graph[a] + onward.push(0.0) * run);
        let is_clear = |from, to| carriageway.room_between(from, to, LEAST_ROOM).is_some();
        if is_clear(graph[a], graph[b]) {
            pave(graph, carriageway, a, b);
        } else if let Some(bend) = bend.filter(|&bend| is_clear(graph[a], bend) && is_clear(bend, graph[b])) {
            let bend = graph.add_node(bend);
            pave(graph, carriageway, a, bend);
            pave(graph, carriageway, bend, b);
        } else {
            continue;
        }
        sets.union(a, b);
        (joined[one], joined[other]) = (true, true);
    }
}

/// Lays spots along a straight way that is clear.
pub(super) fn pave(graph: &mut Graph, carriageway: &Carriageway, from: NodeIndex, to: NodeIndex) {
    let (start, end, mut last) = (graph[from], graph[to], from);
    let steps = (distance(start, end) / SPACING).ceil().max(1.0) as u32;
    for step in 1..=steps {
        let point = start + (end - start) * (f64::from(step) / f64::from(steps));
        let next = if step == steps { to } else { graph.add_node(point) };
        let room = carriageway.room_between(graph[last], point, LEAST_ROOM).unwrap_or(LEAST_ROOM);
        graph.add_edge(last, next, Link { room: room.min(USUAL_ROOM), crossing: None });
        last = next;
    }
}
