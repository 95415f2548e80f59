//! The simulation: its parts, its totals and its vehicles. Each file beside this has the methods for another part.

mod agents;
mod commands;
mod demand;
mod detail;
mod hosting;
mod measuring;
mod players;
mod scenery;
mod snapshot;
mod step;
mod walkers;

use std::collections::BTreeMap;
use std::sync::Arc;

use ca2rve::Clock;
use ca2rve::driver::{Baseline, Errand, Plugin, Wait};
use ca2rve::personality::Participant;
use ca2rve::road::Vehicle;
use ca2rve::road_network::Network;

pub use self::snapshot::Restorer;
use crate::batches::Batches;
use crate::collision::{CollisionDetector, NearMisses, Wrecks};
use crate::control::{Parking, Triggers};
use crate::insertion::{Bays, Fleet, Timetable, complete_for};
use crate::levels::Levels;
use crate::measures::Recorder;
use crate::particulars::Particulars;
use crate::setup::Assignment;
use crate::world::World;
use crate::{AgentId, Event, Member, SimulationBuilder, SimulationError, Statistics, Trigger, Trip, waits};

/// In seconds.
const HOPELESS: f64 = 3600.0;

/// Cognitive traffic on one map.
pub struct Simulation {
    world: World,
    levels: Levels,
    fleet: Fleet,
    timetable: Timetable,
    batches: Batches,
    detector: CollisionDetector,
    wrecks: Wrecks,
    near_misses: NearMisses,
    parking: Parking,
    triggers: Triggers,
    bays: Bays,
    recorder: Option<Box<Recorder>>,
    /// Those of setting it up, which a snapshot does not keep.
    warnings: Vec<String>,
    pub(crate) lesson: Option<crate::Lesson>,
}

impl Simulation {
    /// Empty roads on `map`, a step of 0.1 s, seed 0, all cores, and drivers with emotion.
    pub fn builder(map: impl Into<Arc<Network>>) -> SimulationBuilder {
        SimulationBuilder::new(map.into())
    }

    pub(crate) fn new(world: World, levels: Levels, fleet: Fleet) -> Self {
        Self {
            world,
            levels,
            fleet,
            timetable: Timetable::default(),
            batches: Batches::default(),
            detector: CollisionDetector::default(),
            wrecks: Wrecks::default(),
            near_misses: NearMisses::default(),
            parking: Parking::default(),
            triggers: Triggers::default(),
            bays: Bays::default(),
            recorder: None,
            lesson: None,
            warnings: Vec::new(),
        }
    }

    /// How many cars [`vehicles`](crate::SimulationBuilder::vehicles) can place on `map`.
    pub fn capacity(map: &Network) -> usize {
        Fleet::new(map).capacity()
    }

    /// The map.
    pub fn map(&self) -> &Network {
        self.world.map()
    }

    /// A sentence for each task parameter of the mapping that nothing reads, and for each trip that a scenario has left
    /// out. The [map](Network::warnings) has
    /// warnings of its own.
    pub fn warnings(&self) -> Vec<String> {
        [self.world.setup.driving.warnings(), self.warnings.clone()].concat()
    }

    #[cfg(feature = "scenario")]
    pub(crate) fn add_warnings(&mut self, warnings: Vec<String>) {
        self.warnings.extend(warnings);
    }

    /// The time and the step.
    pub fn clock(&self) -> Clock {
        self.world.clock
    }

    /// What happened in the last step and since, in an order that is the same on every run.
    pub fn events(&self) -> &[Event] {
        self.world.journal.events()
    }

    /// Totals since the start.
    pub fn statistics(&self) -> &Statistics {
        self.world.journal.statistics()
    }

    /// The metres that all vehicles together have driven. It visits every one of them.
    pub fn metres_driven(&self) -> f64 {
        self.world.vehicles.metres_driven(self.levels.queues.metres_driven())
    }

    /// Adds a trigger. Triggers are looked at after every step, in the order of adding.
    ///
    /// # Errors
    /// If its name is taken, it comes after an unknown trigger, a number is out of range, or a command
    /// names something that the map does not have.
    pub fn add_trigger(&mut self, trigger: Trigger) -> Result<(), SimulationError> {
        self.triggers.add(trigger, &self.world)
    }

    /// Everybody on the road who has a body, in no particular order.
    pub fn members(&self) -> &[Member] {
        self.world.vehicles.all()
    }

    /// The agent, while it is on the road and has a body.
    pub fn member(&self, id: AgentId) -> Option<&Member> {
        self.world.vehicles.get(id)
    }

    fn member_mut(&mut self, id: AgentId) -> Result<&mut Member, SimulationError> {
        self.world.vehicles.get_mut(id).ok_or(SimulationError::UnknownAgent(id))
    }

    /// The number of vehicles on the road, at all levels.
    pub fn running(&self) -> usize {
        self.members().len() + self.levels.queues.len() + self.parked().len()
    }

    /// Those who spend a stop off the road. They count as running, but are no members.
    pub fn parked(&self) -> &[Member] {
        self.bays.all()
    }

    /// Vehicles that are due, but have found no room yet.
    pub fn waiting_to_depart(&self) -> usize {
        self.world.vacancies.total() as usize + self.timetable.waiting()
    }

    /// How many scheduled trips have not departed yet.
    pub fn trips_to_come(&self) -> usize {
        self.timetable.to_come()
    }

    /// Whether there is no vehicle yet, and only trips and people who come to an end, so that a run can last until it
    /// [is done](Self::is_done).
    pub fn has_an_end(&self) -> bool {
        self.running() == 0 && self.trips_to_come() + self.people_to_come() > 0
    }

    /// Whether all of those have come to their end, or there is no more hope: a vehicle has stood for an hour, or the alarm
    /// sounded that long ago.
    pub fn is_done(&self) -> bool {
        let alarmed = self.world.people.alarm().map_or(0.0, |time| self.world.now() - time);
        self.statistics().longest_standstill.max(alarmed) > HOPELESS
            || self.running() + self.trips_to_come() == 0 && self.people_to_come() == 0
    }

    /// Adds a trip to the timetable. Its vehicle gets the returned id when it departs.
    ///
    /// # Errors
    /// If a number is out of range, or the vehicle cannot get from one of its roads to the next.
    pub fn schedule(&mut self, mut trip: Trip) -> Result<AgentId, SimulationError> {
        let vehicle = trip.name.as_deref().map_or_else(|| self.world.ids.peek().to_string(), str::to_owned);
        complete_for(&self.world.setup.driving, &mut trip)
            .map_err(|it| SimulationError::BadTrip { vehicle, cause: it.cause })?;
        Ok(self.add_to_timetable(trip))
    }

    /// Puts `vehicle` on the road now, with a driver drawn from the population.
    ///
    /// # Errors
    /// If the place is taken, too near a junction, or would make anybody brake hard.
    pub fn add(&mut self, vehicle: Vehicle, errand: Errand) -> Result<AgentId, SimulationError> {
        self.assign(vehicle, Assignment { has_own_top_speed: true, ..errand.into() }, None)
    }

    /// As [`add`](Self::add), with a driver whose style varies round `baseline`.
    ///
    /// # Errors
    /// As for that method.
    pub fn add_with_baseline(
        &mut self,
        vehicle: Vehicle,
        errand: Errand,
        baseline: Baseline,
    ) -> Result<AgentId, SimulationError> {
        let particulars = Some(Box::new(Particulars { baseline, ..Particulars::default() }));
        self.assign(vehicle, Assignment { has_own_top_speed: true, particulars, ..errand.into() }, None)
    }

    /// Each driver's own clone of its following law, where that is a `P`, for a host that supplies it between steps.
    #[doc(hidden)]
    pub fn following_laws_mut<P: Plugin>(&mut self) -> impl Iterator<Item = &mut P> {
        self.world.vehicles.all_mut().iter_mut().filter_map(|it| it.agent.mind_mut().following_mut())
    }

    fn assign(
        &mut self,
        vehicle: Vehicle,
        assignment: Assignment,
        participant: Option<Participant>,
    ) -> Result<AgentId, SimulationError> {
        if !self.world.has_room_for(&vehicle) {
            return Err(self.world.no_room_at(vehicle.place()));
        }
        let id = self.world.ids.issue();
        participant.into_iter().for_each(|it| self.world.setup.settings.enrolment.seat(id, it));
        self.world.depart(id, vehicle, assignment);
        Ok(id)
    }

    /// Each standing driver who waits for somebody, with whom and why, as the driver sees it.
    pub fn waits(&self) -> BTreeMap<AgentId, (AgentId, Wait)> {
        waits::among(self.members())
    }

    /// The rings of drivers in which each waits for the next, and the last for the first.
    pub fn wait_cycles(&self) -> Vec<Vec<AgentId>> {
        waits::cycles(self.waits())
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut simulation = formatter.debug_struct("Simulation");
        simulation.field("clock", &self.clock()).field("census", &self.census()).finish_non_exhaustive()
    }
}
