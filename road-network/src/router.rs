//! Fastest routes over lanes, with lane changes where there is room for them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use petgraph::graph::DiGraph;

use crate::{Access, Network, RoadId, SegmentId, Side};

/// Seconds that a route is charged for each lane change.
const CHANGE_COST: f64 = 3.0;
/// Seconds charged for crossing a junction, and again for each radian turned, squared.
const JUNCTION_COST: f64 = 1.5;
/// Seconds charged for a crossover, so that it is taken only where it saves a real detour.
const CROSSOVER_COST: f64 = 15.0;
/// A connector that turns by more than this, in radians, leads back.
const TURNAROUND: f64 = 2.7;

/// A way from the end of a segment to a lane, with all that planning reads of the two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    next: SegmentId,
    via: SegmentId,
    road: Option<RoadId>,
    access: [Access; 2],
    metres: f64,
    seconds: f64,
}

pub(crate) fn list_exits(network: &mut Network) {
    for index in 0..network.segments.len() {
        let exit = |&via: &SegmentId| {
            let way = &network[via];
            let next = if way.road().is_some() { via } else { *way.successors.first()? };
            let seconds = way.length() / way.speed_limit(0.0)
                + JUNCTION_COST * (1.0 + way.turn * way.turn)
                + if network.is_crossover(via) { CROSSOVER_COST } else { 0.0 };
            let (metres, seconds) = if via == next { (0.0, 0.0) } else { (way.length(), seconds) };
            Some(Exit {
                next,
                via,
                road: network[next].road(),
                access: [way.access, network[next].access],
                metres,
                seconds,
            })
        };
        network.segments[index].exits = network.segments[index].successors.iter().filter_map(exit).collect();
    }
}

impl Network {
    /// The shortest distance in which a vehicle changes lanes, in metres.
    pub const SHORTEST_LANE_CHANGE: f64 = 9.0;

    /// Whether `segment` is a connector that leads back the way that it came.
    pub fn is_turnaround(&self, segment: SegmentId) -> bool {
        self.segment(segment).is_some_and(|it| it.junction().is_some() && it.turn.abs() > TURNAROUND)
    }

    /// The part of lane `from` within which a change to `to`, a lane of the same road, can be made
    /// one lane at a time. There is none if the lanes have no such room.
    pub fn change_zone(&self, from: SegmentId, to: SegmentId) -> Option<Range<f64>> {
        self.zone_to_change(from, to, true)
    }

    /// As [`change_zone`](Self::change_zone), for somebody who has to cross a solid line.
    #[doc(hidden)]
    pub fn room_to_change(&self, from: SegmentId, to: SegmentId) -> Option<Range<f64>> {
        self.zone_to_change(from, to, false)
    }

    fn zone_to_change(&self, from: SegmentId, to: SegmentId, heeds_lines: bool) -> Option<Range<f64>> {
        let (origin, target) = (self.segment(from)?, self.segment(to)?);
        let lanes = self[origin.road()?].lanes();
        let place = |id| lanes.iter().position(|&lane| lane == id);
        let (a, b) = (place(from)?, place(to)?);
        let mut zone = origin.changeable();
        let is_rightward = (b < a) == (self.driving_side() == Side::Right);
        for &id in &lanes[a.min(b)..=a.max(b)] {
            let lane = &self[id];
            let scale = origin.length() / lane.length().max(1e-3);
            zone = zone.start.max(lane.changeable.start * scale)..zone.end.min(lane.changeable.end * scale);
            if heeds_lines && id != to {
                let open = &lane.crossable[usize::from(is_rightward)];
                zone =
                    zone.start.max(f64::from(open.start) * scale)..zone.end.min(f64::from(open.end) * scale);
            }
        }
        let needed = a.abs_diff(b) as f64 * (Self::SHORTEST_LANE_CHANGE + 2.0);
        (a != b && zone.end - zone.start >= needed && target.access.admits(Access::ANY_VEHICLE))
            .then_some(zone)
    }

    /// The lanes of its road that `users` can change to from `lane`, each with the changes needed.
    pub fn lanes_within_reach(
        &self,
        lane: SegmentId,
        users: Access,
    ) -> impl Iterator<Item = (SegmentId, u32)> + '_ {
        [Side::Left, Side::Right].into_iter().flat_map(move |side| {
            let beside = move |id: SegmentId| self.segment(id)?.neighbour(side);
            let lanes = std::iter::successors(beside(lane), move |&id| beside(id));
            lanes
                .take_while(move |&id| self[id].access.admits(users) && self.change_zone(lane, id).is_some())
                .zip(1..)
        })
    }

    /// The lanes that `users` reach from the end of `lane`, each with the segment that leads there.
    pub fn lanes_after(
        &self,
        lane: SegmentId,
        users: Access,
    ) -> impl Iterator<Item = (SegmentId, SegmentId)> + '_ {
        self.exits(lane, users).map(|exit| (exit.next, exit.via))
    }

    /// Those of [`lanes_after`](Self::lanes_after) that are on `road`, with the metres from the end of
    /// `lane` to each.
    pub fn ways_onto(
        &self,
        lane: SegmentId,
        road: RoadId,
        users: Access,
    ) -> impl Iterator<Item = (SegmentId, SegmentId, f64)> + '_ {
        self.exits(lane, users)
            .filter(move |exit| exit.road == Some(road))
            .map(|exit| (exit.next, exit.via, exit.metres))
    }

    fn exits(&self, lane: SegmentId, users: Access) -> impl Iterator<Item = &Exit> {
        let exits = self.segment(lane).map_or(&[][..], |segment| &segment.exits);
        exits.iter().filter(move |exit| exit.access.iter().all(|access| access.admits(users)))
    }

    /// Calls `visit` with each lane on a following road, the seconds from the start of `lane`, and whether the way there
    /// turns round.
    pub(crate) fn for_each_move(
        &self,
        lane: SegmentId,
        users: Access,
        mut visit: impl FnMut(SegmentId, f64, bool),
    ) {
        let seconds = |id: SegmentId| self[id].length() / self[id].speed_limit(0.0);
        let others = self.lanes_within_reach(lane, users);
        for (from, changes) in [(lane, 0)].into_iter().chain(others) {
            for exit in self.exits(from, users) {
                visit(
                    exit.next,
                    seconds(from) + f64::from(changes) * CHANGE_COST + exit.seconds,
                    self.is_turnaround(exit.via),
                );
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Label {
    search: u64,
    seconds: f64,
    /// The least seconds still to go.
    bound: f64,
    previous: Option<SegmentId>,
}

impl Label {
    /// Floats that are not negative sort as their bits do.
    fn estimate(&self) -> u64 {
        (self.seconds + self.bound).to_bits()
    }
}

/// A way from one lane to a road.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route<'a> {
    /// The roads in driving order, with both ends.
    pub roads: &'a [RoadId],
    /// The time to the start of the last road on empty streets, with allowances for junctions.
    pub seconds: f64,
    /// The lane on which the last road is reached.
    pub last_lane: SegmentId,
}

/// Finds routes by A* with landmarks. It holds only scratch space: keep one per thread and reuse it.
#[derive(Clone, Debug, Default)]
pub struct Router {
    labels: Vec<Label>,
    search: u64,
    open: BinaryHeap<Reverse<(u64, SegmentId)>>,
    route: Vec<RoadId>,
    turnaround_delay: f64,
}

impl Router {
    /// A router with no scratch space yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Charges so many more seconds for each [turnaround](Network::is_turnaround) in later searches. At first it is 0.
    pub fn set_turnaround_delay(&mut self, seconds: f64) {
        self.turnaround_delay = seconds.max(0.0);
    }

    /// The fastest route for `users` from the start of lane `from` to road `to`.
    pub fn fastest(
        &mut self,
        network: &Network,
        from: SegmentId,
        to: RoadId,
        users: Access,
    ) -> Option<Route<'_>> {
        self.fastest_with(network, from, to, users, |_| 0.0)
    }

    /// As [`fastest`](Self::fastest), with a `delay` in seconds for entering each road.
    /// An infinite delay closes the road.
    pub fn fastest_with(
        &mut self,
        network: &Network,
        from: SegmentId,
        to: RoadId,
        users: Access,
        mut delay: impl FnMut(RoadId) -> f64,
    ) -> Option<Route<'_>> {
        network.segment(from)?.road()?;
        let goals = network.road(to).map(|road| road.lanes()).filter(|lanes| !lanes.is_empty())?;
        let (bound, moves) = (network.landmarks().bound_to(network, to), network.moves(users));
        let unseen = Label { search: 0, seconds: f64::INFINITY, bound: 0.0, previous: None };
        self.labels.resize(network.segments.len(), unseen);
        self.search += 1;
        self.open.clear();
        let first = Label { search: self.search, seconds: 0.0, bound: bound(from), previous: None };
        self.labels[from.index()] = first;
        self.open.push(Reverse((first.estimate(), from)));
        while let Some(Reverse((key, lane))) = self.open.pop() {
            let here = self.labels[lane.index()];
            if goals.contains(&lane) {
                self.route.clear();
                let lanes = std::iter::successors(Some(lane), |id| self.labels[id.index()].previous);
                self.route.extend(lanes.filter_map(|id| network[id].road()));
                self.route.reverse();
                return Some(Route { roads: &self.route, seconds: here.seconds, last_lane: lane });
            }
            if key > here.estimate() {
                continue;
            }
            for step in moves.from(lane) {
                let turning = if step.turns_round { self.turnaround_delay } else { 0.0 };
                let seconds = here.seconds + step.seconds + turning + delay(step.road).max(0.0);
                let label = &mut self.labels[step.next.index()];
                if label.search != self.search {
                    *label = Label { search: self.search, bound: bound(step.next), ..unseen };
                }
                if seconds < label.seconds && label.bound.is_finite() {
                    (label.seconds, label.previous) = (seconds, Some(lane));
                    self.open.push(Reverse((label.estimate(), step.next)));
                }
            }
        }
        None
    }
}

/// Numbers the strongly connected parts of the network, for cars.
pub(crate) fn find_circuits(network: &mut Network) {
    let mut moves = Vec::new();
    for (id, segment) in network.segments() {
        if segment.road().is_some() && segment.access.admits(Access::CAR) {
            network.for_each_move(id, Access::CAR, |next, _, _| moves.push((id.0, next.0)));
        }
    }
    let graph = DiGraph::<(), ()>::from_edges(moves);
    for (number, part) in petgraph::algo::kosaraju_scc(&graph).into_iter().enumerate() {
        if part.len() > 1 || graph.contains_edge(part[0], part[0]) {
            for node in part {
                network.segments[node.index()].circuit = Some(number as u32);
            }
        }
    }
}
