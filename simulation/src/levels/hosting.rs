//! Which roads are hosted: driven by vehicles with bodies, and not by a queue.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use ca2rve::road::Vehicle;
use ca2rve::road_network::{Access, Network, RoadId, Segment, SegmentId};
use serde::{Deserialize, Serialize};

use super::queues::OVERLAP;
use super::road_index::driven_lanes;
use super::{Focus, Queues};
use crate::setup::Setup;
use crate::world::World;
use crate::{AgentId, Level, Member};

/// The least seconds without a body, so that a short road makes nobody flicker.
const REST: f64 = 1.0;
/// Seconds for which a road stays hosted after it was last needed.
const LINGER: f64 = 5.0;
/// The metres clear of junctions that a lane needs for vehicles to get their bodies on it.
const ENTRY_ROOM: f64 = 15.0;
/// They must begin this near to the start of the lane, or a vehicle would skip the margin.
pub(super) const ENTRY_WITHIN: f64 = 25.0;

/// Whether vehicles can come out of a queue onto `road`.
fn is_gate(map: &Network, road: RoadId) -> bool {
    driven_lanes(map, road)
        .map(Segment::changeable)
        .all(|clear| clear.start <= ENTRY_WITHIN && clear.end - clear.start >= ENTRY_ROOM)
}

/// The roads that `links` lead to from `road`, across connectors.
pub(super) fn linked(
    map: &Network,
    road: RoadId,
    links: fn(&Segment) -> &[SegmentId],
) -> impl Iterator<Item = RoadId> {
    let next = driven_lanes(map, road).flat_map(links);
    next.filter_map(move |&id| map[id].road().or_else(|| map[*links(&map[id]).first()?].road()))
}

/// Adds the roads that join those in view, and more until `margin` metres of road lie in between.
pub(super) fn add_margin(
    map: &Network,
    roads: &mut BTreeSet<RoadId>,
    in_view: &BTreeSet<RoadId>,
    margin: f64,
) {
    for links in [Segment::predecessors, Segment::successors] {
        let mut reached: BTreeMap<_, _> = in_view.iter().map(|&road| (road, 0.0)).collect();
        let mut open: Vec<_> = in_view.iter().map(|&road| (road, 0.0)).collect();
        while let Some((road, beyond)) = open.pop() {
            for next in linked(map, road, links) {
                let beyond = beyond + driven_lanes(map, next).next().map_or(0.0, Segment::length).max(1.0);
                if reached.get(&next).is_none_or(|&known| beyond < known) {
                    reached.insert(next, beyond);
                    open.extend((beyond < margin).then_some((next, beyond)));
                }
            }
        }
        roads.extend(reached.into_keys());
    }
}

/// Nobody can appear on a road that is no gate, so its traffic has to come from hosted roads.
fn extend_to_gates(map: &Network, roads: &mut BTreeSet<RoadId>) {
    let mut open: Vec<_> = roads.iter().copied().collect();
    while let Some(road) = open.pop() {
        if !is_gate(map, road) {
            open.extend(linked(map, road, Segment::predecessors).filter(|&it| roads.insert(it)));
        }
    }
}

/// One who has just lost a body.
#[derive(Serialize, Deserialize)]
struct Resting {
    /// The time from which it may get one again.
    until: f64,
    id: AgentId,
}

/// A road goes from queued through sweeping to hosted, and through draining back to queued.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Hosting {
    /// The roads on which vehicles have bodies, and when each was last needed.
    hosted: BTreeMap<RoadId, f64>,
    /// Hosted roads that still have a queue, and who has been taken out of it.
    sweeping: BTreeMap<RoadId, Vec<AgentId>>,
    /// Roads that are no longer hosted, and those after them, whose queue lets nobody in until their bodies have joined
    /// it, and the last of those.
    draining: BTreeMap<RoadId, Option<AgentId>>,
    /// In the order of their times.
    resting: VecDeque<Resting>,
    /// Who found no body in the margin, and stays queued until it is out of view again.
    unseen: BTreeSet<AgentId>,
}

impl Hosting {
    pub fn is_hosted(&self, road: RoadId) -> bool {
        self.hosted.contains_key(&road)
    }

    pub fn road_count(&self) -> usize {
        self.hosted.len()
    }

    pub(super) fn is_draining(&self, road: RoadId) -> bool {
        self.draining.contains_key(&road)
    }

    /// Whether vehicles that come to `road` out of a queue are offered to the gates.
    pub(super) fn takes_offers(&self, road: RoadId, map: &Network) -> bool {
        self.is_hosted(road) && is_gate(map, road) || self.is_draining(road)
    }

    /// Whether `road` has both a queue and bodies.
    pub(super) fn is_changing(&self, road: RoadId) -> bool {
        self.sweeping.contains_key(&road) || self.is_draining(road)
    }

    /// Hosts the roads that `focus` needs, and begins to drain those that it has not needed for a while.
    pub(super) fn review(&mut self, focus: &Focus, world: &World, queues: &mut Queues) {
        if !queues.are_open() {
            return;
        }
        let is_on_hosted =
            |id| queues.get(id, &world.setup).is_some_and(|it| self.hosted.contains_key(&it.road()));
        self.unseen.retain(|&id| is_on_hosted(id) && !focus.observers().follow(id));
        let (map, now, mut needed) = (world.map(), world.now(), focus.roads(world, queues));
        extend_to_gates(map, &mut needed);
        for road in needed {
            if self.hosted.insert(road, now).is_none() {
                self.draining.remove(&road);
                // Those who are still queued pass through to the next gate.
                queues.set_hosted(road, is_gate(map, road), world);
            }
            if queues.count_on(road) > 0 {
                self.sweeping.entry(road).or_default();
            }
        }
        let mut released = Vec::new();
        self.hosted.retain(|&road, &mut needed_at| {
            let stays = now - needed_at < LINGER || self.sweeping.contains_key(&road);
            released.extend((!stays).then_some(road));
            stays
        });
        // Bodies may be waiting for room at the start of the next road, and must not be passed by those behind them.
        let lanes = released.iter().flat_map(|&road| map[road].lanes());
        let next = lanes.flat_map(|&lane| map.lanes_after(lane, Access::ANY_VEHICLE));
        let next =
            next.filter_map(|(lane, _)| map[lane].road()).filter(|road| !self.hosted.contains_key(road));
        for road in released.iter().copied().chain(next) {
            queues.set_hosted(road, true, world);
            self.draining.insert(road, None);
        }
    }

    /// Opens the queue of each draining road whose last body is not among those `left_over` on it.
    pub(super) fn finish_draining(
        &mut self,
        left_over: &BTreeMap<RoadId, Vec<AgentId>>,
        queues: &mut Queues,
        world: &World,
    ) {
        self.draining.retain(|&road, last| {
            let bodies = left_over.get(&road).map_or(&[][..], Vec::as_slice);
            *last = last.or(bodies.last().copied());
            let is_done = !last.is_some_and(|id| bodies.contains(&id));
            if is_done {
                queues.set_hosted(road, false, world);
            }
            !is_done
        });
    }

    pub(super) fn roads_to_sweep(&self) -> impl Iterator<Item = RoadId> {
        self.sweeping.keys().copied()
    }

    pub(super) fn note_swept(&mut self, road: RoadId, id: AgentId) {
        self.sweeping.entry(road).or_default().push(id);
    }

    pub(super) fn finish_sweeping(&mut self, road: RoadId) {
        self.sweeping.remove(&road);
    }

    /// Those who were taken out of the queue of `road`, and are still on it.
    pub(super) fn swept_on<'a>(
        &'a self,
        road: RoadId,
        world: &'a World,
    ) -> impl Iterator<Item = &'a Vehicle> + Clone {
        let swept = self.sweeping.get(&road).into_iter().flatten();
        let bodies = swept.filter_map(|&id| world.vehicles.get(id)).map(Member::body);
        bodies.filter(move |body| world.map()[body.place().0].road() == Some(road))
    }

    /// The place of the last of those, which is infinite if there are none.
    pub(super) fn rearmost_swept(&self, road: RoadId, world: &World) -> f64 {
        self.swept_on(road, world).map(|body| body.place().1).fold(f64::INFINITY, f64::min)
    }

    /// The bodies on a road that is being swept which came after its queue, and so wait for it.
    pub(super) fn latecomers<'a>(
        &'a self,
        road: RoadId,
        world: &'a World,
    ) -> impl Iterator<Item = &'a Member> {
        let rearmost = self.rearmost_swept(road, world);
        world.vehicles.all().iter().filter(move |member| {
            let (lane, s) = member.body().place();
            let is_swept = || self.sweeping.get(&road).is_some_and(|it| it.contains(&member.id));
            s < rearmost.min(OVERLAP) && world.map()[lane].road() == Some(road) && !is_swept()
        })
    }

    /// Whether a vehicle stays in the queue even of a hosted road.
    pub(super) fn stays_queued(&self, id: AgentId, focus: &Focus) -> bool {
        focus.pin_of(id).map_or(self.unseen.contains(&id), |level| level == Level::Mesoscopic)
    }

    pub(super) fn leave_unseen(&mut self, ids: Vec<AgentId>) {
        self.unseen.extend(ids);
    }

    /// Notes whether a vehicle that is about to come out of the queue of `from` would appear in view.
    /// That happens to those who were on a road too short for a body when it became hosted.
    pub(super) fn keep_out_of_view(
        &mut self,
        id: AgentId,
        from: RoadId,
        road: RoadId,
        focus: &Focus,
        setup: &Setup,
    ) {
        let is_stray = self.unseen.contains(&id) || self.is_hosted(from) && !is_gate(&setup.map, from);
        if is_stray && !focus.observers().follow(id) && focus.is_start_in_view(road, setup) {
            self.unseen.insert(id);
        } else {
            self.unseen.remove(&id);
        }
    }

    pub(super) fn is_resting(&self, id: AgentId) -> bool {
        self.resting.iter().any(|resting| resting.id == id)
    }

    pub(super) fn begin_rest(&mut self, id: AgentId, now: f64) {
        self.resting.push_back(Resting { until: now + REST, id });
    }

    pub(super) fn end_rests(&mut self, now: f64) {
        self.resting.drain(..self.resting.partition_point(|resting| resting.until <= now));
    }
}
