//! Lane changes on roads that have no room for one. The vehicle crosses over in the junction after the road, by a
//! connector that is added for that. It is swept like any other, so routes and drivers need no rule for it.

use std::collections::BTreeSet;

use crate::layout::{Layout, Role};
use crate::{Access, Network, RoadId, SegmentId, SegmentSpec, generate};

/// So many roads back, a driver can still be expected to choose the lane.
const DEEPEST: usize = 6;
/// The most metres to the side that a crossover leads, and its speed limit in m/s.
const WIDEST: f64 = 15.0;
const SPEED: f64 = 5.0;

/// From the end of `from` to where the connector `model` leads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Crossover {
    from: SegmentId,
    model: SegmentId,
}

/// Those without which a turn cannot be reached from some road that leads to it.
pub(crate) fn needed(network: &Network) -> BTreeSet<Crossover> {
    let mut found = BTreeSet::new();
    for (id, road) in network.roads().filter(|(_, road)| road.lanes().len() > 1) {
        let exits = road.lanes().iter().flat_map(|&lane| network.lanes_after(lane, Access::CAR));
        let next_roads: BTreeSet<_> = exits.filter_map(|(next, _)| network[next].road()).collect();
        for next in next_roads {
            let is_driven = |lane| driven(network, id).any(|it| it == lane);
            let direct =
                |lane| is_driven(lane) && network.ways_onto(lane, next, Access::CAR).next().is_some();
            let good = within_reach(network, id, direct);
            for from in stranded(network, id, &good, DEEPEST) {
                let ways = road.lanes().iter().flat_map(|&lane| network.ways_onto(lane, next, Access::CAR));
                let models = ways.filter(|(lane, via, _)| lane != via).map(|(_, via, _)| via);
                let distance =
                    |&via: &SegmentId| (network[via].line.start().0 - network[from].line.end().0).norm();
                let nearest = models.min_by(|a, b| distance(a).total_cmp(&distance(b)));
                found.extend(
                    nearest.filter(|via| distance(via) < WIDEST).map(|model| Crossover { from, model }),
                );
            }
        }
    }
    found
}

/// The lanes of `road` from which a car can get to one that is `direct`.
fn within_reach(network: &Network, road: RoadId, direct: impl Fn(SegmentId) -> bool) -> Vec<SegmentId> {
    let reaches = |&lane: &SegmentId| {
        direct(lane) || network.lanes_within_reach(lane, Access::CAR).any(|(other, _)| direct(other))
    };
    driven(network, road).filter(reaches).collect()
}

/// Nobody can change into a lane that both directions share, or out of it, so cars keep to the others if there are any.
fn driven(network: &Network, road: RoadId) -> impl Iterator<Item = SegmentId> + '_ {
    let open = network[road].lanes().iter().copied().filter(|&lane| network[lane].access.admits(Access::CAR));
    let has_own = open.clone().any(|lane| network.oncoming_twin(lane).is_none());
    open.filter(move |&lane| !has_own || network.oncoming_twin(lane).is_none())
}

/// For each way into `road` by which no choice of lane leads to a `good` one: a lane of `road` that it does lead to.
fn stranded(network: &Network, road: RoadId, good: &[SegmentId], depth: usize) -> Vec<SegmentId> {
    if depth == 0 || driven(network, road).all(|lane| good.contains(&lane)) {
        return Vec::new();
    }
    let before = |id: SegmentId| network[id].predecessors.iter().copied();
    let lane_of = |id: SegmentId| if network[id].road().is_some() { Some(id) } else { before(id).next() };
    let feeders = driven(network, road).flat_map(before).filter_map(lane_of);
    let earlier: BTreeSet<_> = feeders.filter_map(|lane| network[lane].road()).collect();
    let entered = |lane| network.ways_onto(lane, road, Access::CAR).map(|(next, ..)| next);
    let mut found = Vec::new();
    for earlier in earlier {
        let leads_on = within_reach(network, earlier, |lane| entered(lane).any(|next| good.contains(&next)));
        if leads_on.is_empty() {
            found.extend(driven(network, earlier).flat_map(entered).next());
        } else {
            found.extend(
                stranded(network, earlier, &leads_on, depth - 1)
                    .into_iter()
                    .filter_map(|it| entered(it).next()),
            );
        }
    }
    found
}

impl Crossover {
    /// It takes the name, sign, light and right of way of its model, and gives way to the lanes that it crosses.
    pub fn add_to(self, layout: &mut Layout) {
        let Self { from, model } = self;
        let (Role::Connector { junction, to, .. }, like) = layout.segments[model.index()].clone() else {
            return;
        };
        let spec = |id: SegmentId| &layout.segments[id.index()].1;
        let nodes = generate::curve(spec(from), spec(to)).nodes;
        let (id, limit) =
            (SegmentId::at(layout.segments.len()), like.limits.first().map_or(f64::MAX, |it| it.1));
        let spec = SegmentSpec { nodes, later_names: Vec::new(), ..like }.speed_limit(limit.min(SPEED));
        layout.segments.push((Role::Connector { junction, from, to }, spec));

        let renamed = |other| if other == model { id } else { other };
        let stated = layout.give_way.iter().filter(|(minor, major)| *minor == model || *major == model);
        let stated: Vec<_> = stated.map(|&(minor, major)| (renamed(minor), renamed(major))).collect();
        layout.give_way.extend(stated.into_iter().chain([(id, model)]));
        let light = layout.lights.iter().find(|(connector, ..)| *connector == model);
        layout.lights.extend(light.map(|&(_, plan, light)| (id, plan, light)));
    }
}
