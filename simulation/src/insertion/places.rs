//! The places at which a vehicle of the fleet can start.

use ca2rve::road_network::{Access, Network, SegmentId};

/// The length of a place for one standing car.
const PLACE: f64 = 7.5;

/// For each segment, whether a car gets from it to streets that it can go round and round.
fn lanes_leading_to_circuits(map: &Network) -> Vec<bool> {
    let mut leads: Vec<_> = map.segments().map(|(_, segment)| segment.circuit().is_some()).collect();
    let mut open: Vec<_> = map.segments().filter(|(id, _)| leads[id.index()]).map(|(id, _)| id).collect();
    while let Some(id) = open.pop() {
        let beside = map.lanes_within_reach(id, Access::CAR).map(|(lane, _)| lane);
        for before in map[id].predecessors().iter().copied().chain(beside) {
            if map[before].permissions().admits(Access::CAR)
                && !std::mem::replace(&mut leads[before.index()], true)
            {
                open.push(before);
            }
        }
    }
    leads
}

/// The places at which a car can stand clear of junctions, numbered along the lanes.
pub(super) struct Places {
    /// Each lane, with the number of places up to its end.
    lanes: Vec<(SegmentId, u64)>,
    /// Lanes at which roads come in from outside the map.
    entries: Vec<SegmentId>,
}

impl Places {
    /// On the lanes that admit the `users` that are given for each.
    pub fn new(map: &Network, users: impl Fn(SegmentId) -> Access) -> Self {
        let (mut lanes, mut entries, mut total) = (Vec::new(), Vec::new(), 0);
        for (id, lane) in map.segments().filter(|(id, lane)| lane.permissions().admits(users(*id))) {
            let Some(beside) = lane.road().map(|road| map[road].lanes()) else { continue };
            // A car in a lane that closes needs room to get out of it.
            let closes = lane.successors().is_empty()
                && beside.iter().any(|&other| !map[other].successors().is_empty());
            let kept_free = if closes { 3.0 * Network::SHORTEST_LANE_CHANGE } else { 0.5 };
            let room = lane.changeable().end - lane.changeable().start - kept_free;
            if room >= 0.0 {
                total += 1 + (room / PLACE) as u64;
                lanes.push((id, total));
                let driven = beside.iter().filter(|&&other| map[other].permissions().admits(users(id)));
                if lane.usable().start == 0.0
                    && driven.into_iter().all(|&other| map[other].predecessors().is_empty())
                {
                    entries.push(id);
                }
            }
        }
        // A stub that only leads out of the map again would use up one replacement after another.
        let on_circuits = lanes.iter().filter(|&&(lane, _)| map[lane].circuit().is_some()).count();
        if !entries.is_empty() && 2 * on_circuits > lanes.len() {
            let feeders = lanes_leading_to_circuits(map);
            entries.retain(|lane| feeders[lane.index()]);
        }
        Self { lanes, entries }
    }

    pub fn lanes(&self) -> impl Iterator<Item = SegmentId> {
        self.lanes.iter().map(|&(lane, _)| lane)
    }

    pub fn entries(&self) -> &[SegmentId] {
        &self.entries
    }

    pub fn count(&self) -> u64 {
        self.lanes.last().map_or(0, |&(_, total)| total)
    }

    pub fn place(&self, map: &Network, number: u64) -> (SegmentId, f64) {
        let (lane, total) = self.lanes[self.lanes.partition_point(|&(_, total)| total <= number)];
        (lane, map[lane].changeable().start + (total - 1 - number) as f64 * PLACE)
    }
}
