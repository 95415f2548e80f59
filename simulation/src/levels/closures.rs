//! Closed roads at the mesoscopic level. Nobody enters one, and those who meant to go another way.

use ca2rve::road_network::{Access, RoadId, Segment};
use ca2rve_mesoscopic::{Classes, EdgeId, Graph, Next};
use rand::seq::IteratorRandom;

use super::Levels;
use super::hosting::linked;
use super::queued::Queued;
use crate::setup::Purpose;
use crate::world::World;

impl World {
    /// Whether `road` has a closed lane, and no other that a car could take.
    #[inline]
    pub(super) fn is_closed(&self, road: RoadId) -> bool {
        let (map, closed) = (self.map(), self.scenery.closed());
        let lanes = || map[road].lanes().iter();
        !closed.is_empty()
            && lanes().any(|lane| closed.contains(lane))
            && lanes().all(|lane| closed.contains(lane) || !map[*lane].permissions().admits(Access::CAR))
    }
}

impl Queued {
    /// Before it joins a queue.
    pub(super) fn go_round_closures(&mut self, world: &World) {
        if let Some(traveller) = self.traveller.as_mut().filter(|_| !world.scenery.closed().is_empty()) {
            let delay = |road| if world.is_closed(road) { f64::INFINITY } else { 0.0 };
            traveller.journey.go_round_closures(&world.setup.driving, traveller.kind, delay);
        }
    }
}

/// For one who has no route, an open turn in place of a draw that might be a closed one.
#[inline]
pub(super) fn avoid_closed(next: Next, queued: &Queued, edge: EdgeId, graph: &Graph, world: &World) -> Next {
    if next != Next::ByProbability || world.scenery.closed().is_empty() {
        return next;
    }
    let class = queued.traveller.as_ref().map_or(Classes::CAR, |traveller| traveller.access().into());
    let turns = || graph.turns(edge).iter().filter(|turn| turn.classes().admits(class)).map(|turn| turn.to());
    let is_closed = |to: EdgeId| world.is_closed(world.setup.road_of(to));
    if !turns().any(is_closed) {
        return next;
    }
    turns()
        .filter(|&to| !is_closed(to))
        .choose(&mut world.rng_now(queued.id, Purpose::Turn))
        .map_or(next, Next::Edge)
}

impl Levels {
    /// To be called when a lane of `road` has been closed or opened.
    pub fn note_closure(&mut self, road: RoadId, world: &World) {
        let Self { queues, hosting, .. } = self;
        queues.set_hosted(road, hosting.takes_offers(road, world.map()), world);
        if !world.is_closed(road) {
            return;
        }
        for from in linked(world.map(), road, Segment::predecessors) {
            let bound = queues.vehicles_on(from).into_iter().filter(|it| it.next == Some(road.into()));
            for (handle, position) in bound.map(|it| (it.handle, it.position)).collect::<Vec<_>>() {
                if let Some(queued) = queues.take(handle) {
                    queues.insert(queued, from, position, world);
                }
            }
        }
    }
}
