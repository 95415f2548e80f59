//! Getting into the queues, and moving through them.

use std::sync::Arc;

use ca2rve::driver::{Errand, Journey};
use ca2rve::road::VehicleKind;
use ca2rve::road_network::{Dimensions, RoadId};
use ca2rve_mesoscopic::{Classes, Crossing, EdgeId, Graph, Host, Next, Settings, TrafficError};

use super::{Luggage, Queued, Queues};
use crate::simulation::Purpose;
use crate::{AgentId, Event, Simulation, SimulationError};

/// Bodies stop within this many metres of the start of a road, where the end of its queue may be too.
pub(super) const OVERLAP: f64 = 60.0;

pub(super) fn length_of(graph: &Graph, road: RoadId) -> f64 {
    graph.edge(road.into()).map_or(0.0, |edge| edge.length())
}

pub(super) fn refusal(error: TrafficError) -> SimulationError {
    match error {
        TrafficError::DoNotFit { wanted, room, .. } => {
            SimulationError::TooManyVehicles { asked: wanted, room: room as usize }
        }
        other => SimulationError::Setting(other.to_string()),
    }
}

/// The simulation as the queues see it.
struct Porter<'a> {
    simulation: &'a mut Simulation,
    graph: Arc<Graph>,
}

impl Host<Queued> for Porter<'_> {
    #[inline]
    fn next(&mut self, queued: &mut Queued, edge: EdgeId) -> Next {
        let Some(luggage) = &mut queued.luggage else { return Next::ByProbability };
        let road = self.simulation.shared.atlas.road(self.simulation.map(), edge);
        self.simulation.move_on(queued.id, luggage, road, &self.graph);
        luggage.next()
    }

    fn offer(&mut self, mut queued: Queued, to: EdgeId, crossing: Crossing) -> Result<(), Queued> {
        let simulation = &mut *self.simulation;
        let [from, road] =
            [crossing.from, to].map(|edge| simulation.shared.atlas.road(simulation.map(), edge));
        simulation.keep_out_of_view(queued.id, from, road);
        let body = if simulation.state.levels.stays_queued(queued.id) {
            None
        } else {
            match simulation.body_at_gate(&queued, from, road) {
                None => return Err(queued),
                body => body,
            }
        };
        if let Some(luggage) = &mut queued.luggage {
            simulation.move_on(queued.id, luggage, road, &self.graph);
        }
        simulation.handles.remove(&queued.id);
        match body {
            Some(body) => simulation.embody(queued, road, body, &self.graph),
            None => simulation.state.levels.passing.push((road, queued)),
        }
        Ok(())
    }

    fn arrive(&mut self, Queued { id, luggage }: Queued, crossing: Crossing) {
        let simulation = &mut *self.simulation;
        simulation.handles.remove(&id);
        if let Some(luggage) = luggage {
            let (seconds, metres) = (crossing.time - luggage.set_out, luggage.metres);
            simulation.events.extend((!luggage.gave_up).then_some(Event::Arrived {
                agent: id,
                seconds,
                metres,
            }));
            simulation.state.missing[usize::from(luggage.kind == VehicleKind::Bicycle)] +=
                u64::from(luggage.kept);
            simulation.state.control.left.extend(luggage.name.map(|name| (id, name)));
        }
        simulation.events.push(Event::Left(id));
    }
}

impl Simulation {
    /// Makes empty queues for the map.
    pub(crate) fn open_queues(&mut self) -> Result<(), SimulationError> {
        let graph = Graph::from_network(self.map()).map_err(|it| SimulationError::Setting(it.to_string()))?;
        let queues = Queues::new(graph, Settings::new().with_start(self.clock().now())).map_err(refusal)?;
        self.state.levels.queues = Some(Box::new(queues));
        self.index_queues();
        Ok(())
    }

    /// Derives what a snapshot leaves out.
    pub(crate) fn index_queues(&mut self) {
        let Some(queues) = &self.state.levels.queues else { return };
        self.handles = queues.payloads().map(|(handle, queued)| (queued.id, handle)).collect();
        let graph = queues.graph();
        let leads_on = |edge| graph.turns(edge).iter().any(|turn| turn.classes().admits(Classes::CAR));
        self.wanders_for_ever = self.shared.settings.errand == Errand::Wander
            && graph.edges().all(|(id, edge)| !edge.classes().admits(Classes::CAR) || leads_on(id));
    }

    /// Lends the queues out, so that `work` can change both them and the rest.
    pub(super) fn with_queues<T>(&mut self, work: impl FnOnce(&mut Self, &mut Queues) -> T) -> Option<T> {
        let mut queues = self.state.levels.queues.take()?;
        let result = work(self, &mut queues);
        self.state.levels.queues = Some(queues);
        Some(result)
    }

    /// Spreads `count` new vehicles of the fleet over the roads that suit them.
    pub(crate) fn populate_queues(
        &mut self,
        kind: VehicleKind,
        count: usize,
        suits: &[bool],
    ) -> Result<(), SimulationError> {
        let placed = self.with_queues(|simulation, queues| {
            let (graph, mut rng) =
                (queues.graph().clone(), simulation.shared.rng(kind as u64, Purpose::Placement));
            let make = |edge| {
                let (id, luggage) =
                    simulation.recruit(kind, simulation.shared.atlas.road(simulation.map(), edge));
                simulation.note_departure(id);
                simulation.pack(id, luggage).boarding(&simulation.shared, &graph)
            };
            for handle in queues.populate_where(count, |edge| suits[edge.index()], &mut rng, make)? {
                if queues.payload(handle).is_some_and(|queued| queued.luggage.is_some()) {
                    let left =
                        queues.get(handle).and_then(|it| Some(graph.edge(it.edge)?.length() - it.position));
                    let luggage = queues.payload_mut(handle).and_then(|queued| queued.luggage.as_mut());
                    luggage.into_iter().for_each(|luggage| luggage.metres = left.unwrap_or(0.0));
                }
            }
            Ok(())
        });
        self.index_queues();
        placed.unwrap_or(Ok(())).map_err(refusal)
    }

    /// A new vehicle of the fleet on `road`.
    pub(crate) fn recruit(&mut self, kind: VehicleKind, road: RoadId) -> (AgentId, Luggage) {
        let (id, mut journey) =
            (self.state.new_id(), Journey::new(self.shared.settings.errand.clone(), Vec::new()));
        journey.enter(&self.shared.driving, road, kind, &mut self.rng_now(id, Purpose::Destination));
        (id, Luggage::new(self.map(), journey, road, kind, self.clock().now()))
    }

    /// Whether a vehicle can set out in the queue of `road`, which may be up to `share` full.
    pub(crate) fn can_queue(&mut self, road: RoadId, share: f64) -> bool {
        let is_light = self.state.levels.queues.as_ref().is_some_and(|queues| {
            let (count, room) = (queues.count_on(road.into()), queues.room_on(road.into()));
            count as f64 <= share * (count + room) as f64
        });
        is_light && !self.state.levels.draining.contains_key(&road) && self.ask_for_room(road)
    }

    pub(super) fn ask_for_room(&mut self, road: RoadId) -> bool {
        self.state.levels.queues.as_mut().is_some_and(|queues| queues.ask_for_room(road.into()))
    }

    /// Puts a vehicle into the queue of its road, with its guide point `s` metres along.
    pub(crate) fn enqueue(&mut self, id: AgentId, mut luggage: Luggage, s: f64) {
        self.with_queues(|simulation, queues| {
            let (road, length) = (luggage.road, length_of(queues.graph(), luggage.road));
            let position = (s + Dimensions::OVERHANG).clamp(0.0, length);
            luggage.metres += length - position;
            simulation.insert(queues, simulation.pack(id, luggage), road, position);
        });
    }

    pub(super) fn insert(&mut self, queues: &mut Queues, queued: Queued, road: RoadId, position: f64) {
        let (id, vehicle) = (queued.id, queued.boarding(&self.shared, queues.graph()));
        match queues.insert(road.into(), position, vehicle, &mut self.rng_now(id, Purpose::Turn)) {
            Ok(handle) => drop(self.handles.insert(id, handle)),
            Err(refused) => self.state.levels.passing.push((road, refused.payload)),
        }
    }

    fn move_on(&mut self, id: AgentId, luggage: &mut Luggage, road: RoadId, graph: &Graph) {
        let from = std::mem::replace(&mut luggage.road, road);
        luggage.metres += graph.turn(from.into(), road.into()).map_or(0.0, |turn| turn.length());
        let mut rng = self.rng_now(id, Purpose::Destination);
        let delay = |road| self.state.levels.jams.delay(road);
        if luggage.journey.enter_with(&self.shared.driving, road, luggage.kind, delay, &mut rng) {
            let now = self.clock().now() + self.clock().dt();
            let seconds = now - std::mem::replace(&mut luggage.set_out, now);
            self.events.push(Event::Arrived {
                agent: id,
                seconds,
                metres: std::mem::take(&mut luggage.metres),
            });
        }
        luggage.metres += length_of(graph, road);
    }

    /// Runs the queues to the end of this step.
    pub(crate) fn advance_queues(&mut self) {
        self.report_jams();
        self.state.statistics.queued_updates += self.state.levels.queued() as u64;
        self.with_queues(|simulation, queues| {
            let mut end = simulation.clock();
            end.tick();
            let mut rng = simulation.shared.rng(end.steps(), Purpose::Queues);
            let mut porter = Porter { simulation, graph: queues.graph().clone() };
            queues.advance(end.now(), &mut porter, &mut rng).ok();
            for (road, queued) in std::mem::take(&mut simulation.state.levels.passing) {
                simulation.insert(queues, queued, road, 0.0);
            }
            let longest = &mut simulation.state.statistics.longest_standstill;
            *longest = longest.max(queues.statistics().longest_standstill);
        });
    }
}
