//! The vehicles at the mesoscopic level, which can be searched by id.

use std::collections::BTreeMap;
use std::sync::Arc;

use ca2rve::Character;
use ca2rve::driver::Errand;
use ca2rve::road::VehicleKind;
use ca2rve::road_network::{Dimensions, RoadId};
use ca2rve_mesoscopic::{Classes, Crossing, EdgeId, Graph, Handle, Host, Next, Settings, TrafficError, View};
use serde::{Deserialize, Serialize};

use super::gates::Gates;
use super::queued::Queued;
use super::{QueuedVehicle, Traveller};
use crate::setup::{Purpose, Setup};
use crate::world::World;
use crate::{AgentId, Event, SimulationError};

pub(crate) type QueueTraffic = ca2rve_mesoscopic::Traffic<Queued>;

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

/// A vehicle that is between two queues, and gets no body on the road that it enters.
#[derive(Serialize, Deserialize)]
pub(crate) struct Passing {
    pub(super) road: RoadId,
    pub(super) queued: Queued,
}

/// Every vehicle is either in `traffic` with an entry in `handles`, or `passing`.
#[derive(Default)]
pub(crate) struct Queues {
    /// There are queues only where the unobserved level is mesoscopic.
    traffic: Option<Box<QueueTraffic>>,
    passing: Vec<Passing>,
    handles: BTreeMap<AgentId, Handle>,
    /// The fleet has no destinations, and the map no way out.
    fleet_wanders_for_ever: bool,
}

impl Queues {
    pub fn from_stored(traffic: Option<Box<QueueTraffic>>, passing: Vec<Passing>, setup: &Setup) -> Self {
        let mut queues = Self { traffic, passing, ..Self::default() };
        queues.index(setup);
        queues
    }

    pub fn stored(&self) -> (&Option<Box<QueueTraffic>>, &Vec<Passing>) {
        (&self.traffic, &self.passing)
    }

    /// Makes empty queues for the map.
    pub fn open(&mut self, world: &World) -> Result<(), SimulationError> {
        let graph =
            Graph::from_network(world.map()).map_err(|it| SimulationError::Setting(it.to_string()))?;
        let traffic = QueueTraffic::new(graph, Settings::new().with_start(world.now())).map_err(refusal)?;
        *self = Self::from_stored(Some(Box::new(traffic)), Vec::new(), &world.setup);
        Ok(())
    }

    fn index(&mut self, setup: &Setup) {
        let Some(traffic) = &self.traffic else { return };
        self.handles = traffic.payloads().map(|(handle, queued)| (queued.id, handle)).collect();
        let graph = traffic.graph();
        let leads_on = |edge| graph.turns(edge).iter().any(|turn| turn.classes().admits(Classes::CAR));
        self.fleet_wanders_for_ever = setup.settings.errand == Errand::Wander
            && graph.edges().all(|(id, edge)| !edge.classes().admits(Classes::CAR) || leads_on(id));
    }

    pub fn are_open(&self) -> bool {
        self.traffic.is_some()
    }

    pub(super) fn traffic(&self) -> Option<&QueueTraffic> {
        self.traffic.as_deref()
    }

    pub(super) fn graph(&self) -> Option<&Arc<Graph>> {
        self.traffic().map(QueueTraffic::graph)
    }

    pub fn len(&self) -> usize {
        self.traffic().map_or(0, QueueTraffic::len) + self.passing.len()
    }

    pub fn metres_driven(&self) -> f64 {
        self.traffic().map_or(0.0, QueueTraffic::metres_driven)
    }

    /// Of all but those who are passing, in rising order.
    pub(super) fn ids(&self) -> impl ExactSizeIterator<Item = AgentId> {
        self.handles.keys().copied()
    }

    pub fn get(&self, id: AgentId, setup: &Setup) -> Option<QueuedVehicle<'_>> {
        let view = || self.traffic()?.get(*self.handles.get(&id)?);
        view().map(|view| viewed(view, setup)).or_else(|| self.passing().find(|it| it.id() == id))
    }

    /// Everybody, road by road.
    pub fn iter<'a>(&'a self, setup: &'a Setup) -> impl Iterator<Item = QueuedVehicle<'a>> {
        let views = self.traffic.iter().flat_map(|traffic| traffic.iter());
        views.map(|view| viewed(view, setup)).chain(self.passing())
    }

    /// Those on one road, front first.
    pub fn on<'a>(&'a self, road: RoadId, setup: &'a Setup) -> impl Iterator<Item = QueuedVehicle<'a>> {
        self.vehicles_on(road).into_iter().map(|view| viewed(view, setup))
    }

    fn passing(&self) -> impl Iterator<Item = QueuedVehicle<'_>> {
        self.passing.iter().map(|it| QueuedVehicle::new(&it.queued, it.road, 0.0, 0.0))
    }

    /// Front first.
    pub(super) fn vehicles_on(&self, road: RoadId) -> Vec<View<'_, Queued>> {
        self.traffic().map_or_else(Vec::new, |traffic| traffic.vehicles_on(road.into()))
    }

    pub(super) fn count_on(&self, road: RoadId) -> usize {
        self.traffic().map_or(0, |traffic| traffic.count_on(road.into()))
    }

    pub(super) fn last_position(&self, road: RoadId) -> Option<f64> {
        Some(self.traffic()?.last_on(road.into())?.position)
    }

    /// Whether no more than `share` of the places on `road` are taken.
    pub(super) fn is_at_most_full(&self, road: RoadId, share: f64) -> bool {
        self.traffic().is_some_and(|traffic| {
            let (count, room) = (traffic.count_on(road.into()), traffic.room_on(road.into()));
            count as f64 <= share * (count + room) as f64
        })
    }

    pub(super) fn ask_for_room(&mut self, road: RoadId) -> bool {
        self.traffic.as_mut().is_some_and(|traffic| traffic.ask_for_room(road.into()))
    }

    /// Sets whether vehicles that come to `road` are offered to the [`Gates`], which refuse them if it is closed.
    pub(super) fn set_hosted(&mut self, road: RoadId, is_hosted: bool, world: &World) {
        if let Some(traffic) = &mut self.traffic {
            traffic.set_hosted(road.into(), is_hosted || world.is_closed(road)).ok();
        }
    }

    /// The character of a queued agent, to change.
    pub fn character_mut(&mut self, id: AgentId, world: &World) -> Option<&mut Character> {
        let road = self.get(id, &world.setup)?.road();
        let queued = match self.traffic.as_mut().zip(self.handles.get(&id)) {
            Some((traffic, &handle)) => traffic.payload_mut(handle)?,
            None => self.passing.iter_mut().map(|it| &mut it.queued).find(|queued| queued.id == id)?,
        };
        let traveller = queued
            .traveller
            .get_or_insert_with(|| Box::new(Traveller::plain(world.map(), road, world.now())));
        Some(traveller.character.get_or_insert_with(|| Box::new(Character::new(world.setup.profile_of(id)))))
    }

    /// Spreads `count` new vehicles of the fleet over the roads that suit them.
    pub fn populate(
        &mut self,
        kind: VehicleKind,
        count: usize,
        suits: &[bool],
        world: &mut World,
    ) -> Result<(), SimulationError> {
        let Some(traffic) = &mut self.traffic else { return Ok(()) };
        let (graph, mut rng) = (traffic.graph().clone(), world.setup.rng(kind as u64, Purpose::Placement));
        let make = |edge| {
            let id = world.issue_for(kind);
            world.journal.record(Event::Departed(id));
            let traveller = Traveller::of_fleet(id, kind, world.setup.road_of(edge), world);
            Queued::new(id, traveller, self.fleet_wanders_for_ever).boarding(edge, &graph, world)
        };
        for handle in
            traffic.populate_where(count, |edge| suits[edge.index()], &mut rng, make).map_err(refusal)?
        {
            if traffic.payload(handle).is_some_and(|queued| queued.traveller.is_some()) {
                let left =
                    traffic.get(handle).and_then(|it| Some(graph.edge(it.edge)?.length() - it.position));
                let traveller = traffic.payload_mut(handle).and_then(|queued| queued.traveller.as_mut());
                traveller.into_iter().for_each(|traveller| traveller.metres = left.unwrap_or(0.0));
            }
        }
        self.index(&world.setup);
        Ok(())
    }

    /// Puts a vehicle into the queue of its road, with its guide point `s` metres along.
    pub fn enqueue(&mut self, id: AgentId, mut traveller: Traveller, s: f64, world: &World) {
        let Some(graph) = self.graph() else { return };
        let (road, length) = (traveller.road, length_of(graph, traveller.road));
        let position = (s + Dimensions::OVERHANG).clamp(0.0, length);
        traveller.metres += length - position;
        self.insert(Queued::new(id, traveller, self.fleet_wanders_for_ever), road, position, world);
    }

    pub(super) fn insert(&mut self, mut queued: Queued, road: RoadId, position: f64, world: &World) {
        let Some(traffic) = &mut self.traffic else { return };
        queued.go_round_closures(world);
        let (id, vehicle) = (queued.id, queued.boarding(road.into(), traffic.graph(), world));
        match traffic.insert(road.into(), position, vehicle, &mut world.rng_now(id, Purpose::Turn)) {
            Ok(handle) => drop(self.handles.insert(id, handle)),
            Err(refused) => self.passing.push(Passing { road, queued: refused.payload }),
        }
    }

    pub(super) fn take(&mut self, handle: Handle) -> Option<Queued> {
        let queued = self.traffic.as_mut()?.take(handle)?;
        self.handles.remove(&queued.id);
        Some(queued)
    }

    /// Takes a vehicle out for good, and returns whether it was there.
    pub fn remove(&mut self, id: AgentId) -> bool {
        let before = self.len();
        self.passing.retain(|it| it.queued.id != id);
        self.handles.remove(&id).and_then(|handle| self.take(handle));
        self.len() < before
    }

    /// Runs to the end of this step.
    pub(super) fn advance(&mut self, gates: Gates<'_>) {
        let Some(traffic) = &mut self.traffic else { return };
        let mut end = gates.world.clock;
        end.tick();
        let mut rng = gates.world.setup.rng(end.steps(), Purpose::Queues);
        let mut exits = Exits { gates, handles: &mut self.handles, passing: &mut self.passing };
        traffic.advance(end.now(), &mut exits, &mut rng).ok();
        let world = exits.gates.world;
        for Passing { road, queued } in std::mem::take(&mut self.passing) {
            self.insert(queued, road, 0.0, world);
        }
        world
            .journal
            .note_standstill(self.traffic().map_or(0.0, |traffic| traffic.statistics().longest_standstill));
    }
}

fn viewed<'a>(view: View<'a, Queued>, setup: &Setup) -> QueuedVehicle<'a> {
    QueuedVehicle::new(view.payload, setup.road_of(view.edge), view.position, view.speed)
}

/// Keeps track of those who leave the queues through the gates.
struct Exits<'a, 'b> {
    gates: Gates<'a>,
    handles: &'b mut BTreeMap<AgentId, Handle>,
    passing: &'b mut Vec<Passing>,
}

impl Host<Queued> for Exits<'_, '_> {
    #[inline]
    fn next(&mut self, queued: &mut Queued, edge: EdgeId) -> Next {
        self.gates.next(queued, edge)
    }

    fn offer(&mut self, queued: Queued, to: EdgeId, crossing: Crossing) -> Result<(), Queued> {
        let id = queued.id;
        self.passing.extend(self.gates.offer(queued, to, crossing)?);
        self.handles.remove(&id);
        Ok(())
    }

    fn arrive(&mut self, queued: Queued, crossing: Crossing) {
        self.handles.remove(&queued.id);
        self.gates.arrive(queued, crossing);
    }
}
