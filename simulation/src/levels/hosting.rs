//! Which roads are hosted: driven by vehicles with bodies, and not by a queue.

use std::collections::{BTreeMap, BTreeSet};

use ca2rve::road_network::{Network, Point3, RoadId, Segment, SegmentId};

use super::atlas::driven_lanes;
use crate::{AgentId, Level, Simulation};

/// Seconds for which a road stays hosted after it was last needed.
const LINGER: f64 = 5.0;
/// The metres clear of junctions that a lane needs for vehicles to get their bodies on it.
const ENTRY_ROOM: f64 = 15.0;
/// They must begin this near to the start of the lane, or a vehicle would skip the margin.
const ENTRY_WITHIN: f64 = 25.0;

/// Whether vehicles can come out of a queue onto `road`.
fn is_gate(map: &Network, road: RoadId) -> bool {
    driven_lanes(map, road)
        .map(Segment::changeable)
        .all(|clear| clear.start <= ENTRY_WITHIN && clear.end - clear.start >= ENTRY_ROOM)
}

/// The roads that `links` lead to from `road`, across connectors.
fn linked(map: &Network, road: RoadId, links: fn(&Segment) -> &[SegmentId]) -> impl Iterator<Item = RoadId> {
    let next = driven_lanes(map, road).flat_map(links);
    next.filter_map(move |&id| map[id].road().or_else(|| map[*links(&map[id]).first()?].road()))
}

/// Adds the roads that join those in view, and more until `margin` metres of road lie in between.
fn add_margin(map: &Network, roads: &mut BTreeSet<RoadId>, in_view: &BTreeSet<RoadId>, margin: f64) {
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

impl Simulation {
    /// Whether vehicles have bodies on `road`. Elsewhere they are in its queue.
    pub fn is_hosted(&self, road: RoadId) -> bool {
        self.map().road(road).is_some() && !self.state.levels.queues_on(road)
    }

    /// Whether an observer sees the place at which vehicles appear on `road`.
    pub(super) fn is_start_in_view(&self, road: RoadId) -> bool {
        let (visibility, detail) = (&self.state.levels.visibility, self.shared.settings.detail);
        let range = ENTRY_WITHIN + if visibility.is_some() { detail.near } else { detail.visible };
        self.observers().any(|eye| {
            driven_lanes(self.map(), road).any(|lane| (lane.line().start().0 - eye).xy().norm() < range)
                || visibility.iter().any(|sets| sets.roads_from(eye).contains(&road))
        })
    }

    /// Notes whether a vehicle that is about to come out of the queue of `from` would appear in view.
    /// That happens to those who were on a road too short for a body when it became hosted.
    pub(super) fn keep_out_of_view(&mut self, id: AgentId, from: RoadId, road: RoadId) {
        let (map, levels) = (self.map(), &self.state.levels);
        let is_stray =
            levels.unseen.contains(&id) || levels.hosted.contains_key(&from) && !is_gate(map, from);
        if is_stray && self.followed().all(|other| other != id) && self.is_start_in_view(road) {
            self.state.levels.unseen.insert(id);
        } else {
            self.state.levels.unseen.remove(&id);
        }
    }

    fn needed_roads(&self, observers: &[Point3<f64>]) -> BTreeSet<RoadId> {
        let (map, detail, levels) = (self.map(), self.shared.settings.detail, &self.state.levels);
        let near = |point, radius| self.shared.atlas.roads_near(map, point, radius + detail.margin);
        let radius = if levels.visibility.is_some() { detail.near } else { detail.visible };
        let mut roads: BTreeSet<_> = observers.iter().flat_map(|&point| near(point, radius)).collect();
        let pinned = levels.pins.iter().filter(|&(_, &level)| level != Level::Mesoscopic);
        let ordered = self.members().iter().filter(|member| member.agent.mind().has_orders());
        let players = self.state.control.players.iter().map(|player| player.id);
        let anchors = pinned.map(|(&id, _)| id).chain(ordered.map(|member| member.id)).chain(players);
        roads.extend(anchors.filter_map(|id| self.whereabouts(id)).flat_map(|point| near(point, 0.0)));
        if let Some(visibility) = &levels.visibility {
            let in_view = observers.iter().flat_map(|&point| visibility.roads_around(point)).collect();
            add_margin(map, &mut roads, &in_view, detail.margin);
        }
        // Nobody can appear on a road that is no gate, so its traffic has to come from hosted roads.
        let mut open: Vec<_> = roads.iter().copied().collect();
        while let Some(road) = open.pop() {
            if !is_gate(map, road) {
                open.extend(linked(map, road, Segment::predecessors).filter(|&it| roads.insert(it)));
            }
        }
        roads
    }

    pub(super) fn host_roads(&mut self, observers: &[Point3<f64>]) {
        if self.state.levels.queues.is_none() {
            return;
        }
        let mut unseen = std::mem::take(&mut self.state.levels.unseen);
        let is_on_hosted = |id| self.queued_vehicle(id).is_some_and(|it| self.is_hosted(it.road()));
        unseen.retain(|&id| is_on_hosted(id) && self.followed().all(|other| other != id));
        self.state.levels.unseen = unseen;
        let (needed, now) = (self.needed_roads(observers), self.clock().now());
        let (map, levels) = (&self.shared.map, &mut self.state.levels);
        let Some(queues) = &mut levels.queues else { return };
        for road in needed {
            if levels.hosted.insert(road, now).is_none() {
                levels.draining.remove(&road);
                // Those who are still queued pass through to the next gate.
                queues.set_hosted(road.into(), is_gate(map, road)).ok();
            }
            if queues.count_on(road.into()) > 0 {
                levels.sweeping.entry(road).or_default();
            }
        }
        levels.hosted.retain(|&road, &mut needed_at| {
            let stays = now - needed_at < LINGER || levels.sweeping.contains_key(&road);
            if !stays {
                queues.set_hosted(road.into(), true).ok();
                levels.draining.insert(road, None);
            }
            stays
        });
    }
}
