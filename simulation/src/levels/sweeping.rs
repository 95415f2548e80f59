//! Emptying the queue of a road that has become hosted, in order.

use ca2rve::road::Vehicle;
use ca2rve::road_network::{Dimensions, RoadId};
use ca2rve_mesoscopic::{Graph, View};

use super::atlas::driven_lanes;
use super::embodying::lanes_for;
use super::queueing::{OVERLAP, length_of};
use super::{Queued, Queues};
use crate::{AgentId, Member, Simulation};

/// The gap to the vehicle in front in a standing queue: just over what entering the road needs.
const PACKED_GAP: f64 = 2.01;
/// How far behind its place in the queue a vehicle looks for a gap, in one step.
const SETBACKS: [f64; 6] = [0.0, 2.0, 5.0, 9.0, 14.0, 20.0];
/// How far the rest of a queue may run ahead of the bodies that came out of it.
const SLACK: f64 = 10.0;

impl Simulation {
    /// Empties the queues of hosted roads from the front, as far as there is room.
    pub(super) fn sweep_queues(&mut self) {
        if self.state.levels.sweeping.is_empty() {
            return;
        }
        self.with_queues(|simulation, queues| {
            for road in simulation.state.levels.sweeping.keys().copied().collect::<Vec<_>>() {
                if simulation.sweep_queue(queues, road) || simulation.leave_unseen(queues, road) {
                    simulation.state.levels.sweeping.remove(&road);
                } else {
                    simulation.keep_behind_swept(queues, road);
                }
            }
        });
    }

    /// Those who were taken out of the queue of `road`, and are still on it.
    pub(super) fn swept_on(&self, road: RoadId) -> impl Iterator<Item = &Vehicle> + Clone {
        let swept = self.state.levels.sweeping.get(&road).into_iter().flatten();
        let bodies = swept.filter_map(|&id| self.member(id)).map(Member::body);
        bodies.filter(move |body| self.map()[body.place().0].road() == Some(road))
    }

    /// The bodies on a road that is being swept which came after its queue, and so wait for it.
    pub(super) fn latecomers(&self, road: RoadId) -> impl Iterator<Item = &Member> {
        let rearmost = self.swept_on(road).map(|body| body.place().1).fold(f64::INFINITY, f64::min);
        self.members().iter().filter(move |member| {
            let (lane, s) = member.body().place();
            let is_swept = || self.state.levels.sweeping.get(&road).is_some_and(|it| it.contains(&member.id));
            s < rearmost.min(OVERLAP) && self.map()[lane].road() == Some(road) && !is_swept()
        })
    }

    /// Returns whether everybody has found room.
    fn sweep_queue(&mut self, queues: &mut Queues, road: RoadId) -> bool {
        let latecomers: Vec<AgentId> = self.latecomers(road).map(Member::id).collect();
        loop {
            let (views, levels) = (queues.vehicles_on(road.into()), &self.state.levels);
            let Some(view) = views.iter().find(|view| !levels.stays_queued(view.payload.id)) else {
                return true;
            };
            let Some(body) = self.body_in_queue(view, road, queues.graph(), &latecomers) else {
                return false;
            };
            let Some(queued) = queues.take(view.handle) else { return false };
            self.handles.remove(&queued.id);
            self.state.levels.sweeping.entry(road).or_default().push(queued.id);
            self.embody(queued, road, body, queues.graph());
        }
    }

    /// A body near the place in the queue, behind all who were in front and before the latecomers.
    fn body_in_queue(
        &self,
        view: &View<'_, Queued>,
        road: RoadId,
        graph: &Graph,
        latecomers: &[AgentId],
    ) -> Option<Vehicle> {
        let (lanes, ahead) = (lanes_for(self.map(), road, view.payload), self.swept_on(road));
        let behind = latecomers.iter().filter_map(|&id| self.member(id)).map(|it| it.body().place());
        let length = view.payload.luggage.as_ref().map_or(Dimensions::CAR, |luggage| luggage.size).length();
        SETBACKS.iter().find_map(|setback| {
            let bodies = lanes.iter().filter_map(|&(lane, last)| {
                let ceilings = ahead.clone().map(|body| match body.place() {
                    (other, s) if other == lane => s - body.size().length() - PACKED_GAP,
                    (_, s) => s,
                });
                let floors =
                    behind.clone().filter(|&(other, _)| other == lane).map(|(_, s)| s + PACKED_GAP + length);
                let floor = floors.fold(self.map()[lane].changeable().start, f64::max);
                let own =
                    view.position * self.map()[lane].length() / length_of(graph, road) - Dimensions::OVERHANG;
                let ceiling = ceilings.fold(last, f64::min);
                let s = (own.min(ceiling) - setback).max(floor);
                self.body_at(view.payload, lane, Some(s).filter(|&s| s <= ceiling)?, view.speed)
            });
            bodies.reduce(|best, body| if body.place().1 > best.place().1 { body } else { best })
        })
    }

    /// A queue of several lanes can hold more for one turn than that turn's lane does. Once it is
    /// in view the rest stay queued, as lanes have no common order anyway. Returns whether they do.
    fn leave_unseen(&mut self, queues: &Queues, road: RoadId) -> bool {
        let rest: Vec<_> = queues.vehicles_on(road.into()).iter().map(|view| view.payload.id).collect();
        let needs_body =
            |id: &AgentId| self.followed().any(|it| it == *id) || self.state.levels.pins.contains_key(id);
        let stays = driven_lanes(self.map(), road).count() > 1
            && self.is_start_in_view(road)
            && !rest.iter().any(needs_body);
        if stays {
            self.state.levels.unseen.extend(rest);
        }
        stays
    }

    /// A queue knows nothing of bodies, so what is left of it would drive through them.
    fn keep_behind_swept(&mut self, queues: &mut Queues, road: RoadId) {
        let rearmost = self.swept_on(road).map(|body| body.place().1).fold(f64::INFINITY, f64::min);
        let rest: Vec<_> =
            queues.vehicles_on(road.into()).iter().map(|it| (it.handle, it.position)).collect();
        if rest.first().is_some_and(|&(_, position)| position > rearmost + SLACK) {
            let taken: Vec<_> =
                rest.into_iter().filter_map(|(it, at)| Some((queues.take(it)?, at))).collect();
            for (queued, position) in taken {
                self.handles.remove(&queued.id);
                let end = queues.last_on(road.into()).map_or(rearmost, |last| last.position - 0.01);
                self.insert(queues, queued, road, position.min(end));
            }
        }
    }
}
