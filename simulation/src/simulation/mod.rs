//! The simulation: its parts, and the public methods by which a host reaches them between steps.

mod commands;
mod demand;
mod measuring;
mod snapshot;
mod step;

use std::collections::BTreeMap;
use std::sync::Arc;

use ca2rve::Clock;
use ca2rve::driver::{Baseline, Errand, Plugin, Wait};
use ca2rve::emotion::Incident;
use ca2rve::emotion::occ::Emotion;
use ca2rve::explain::Explanation;
use ca2rve::pedestrian::Passerby;
use ca2rve::personality::{Participant, Profile};
use ca2rve::road::{Lights, Obstacle, Player, Prop, SpeedSign, Vehicle, Walker};
use ca2rve::road_network::{Network, PlanId, Point3, RoadId, SegmentId};

use crate::batches::Batches;
use crate::collision::{CollisionDetector, NearMisses, Wrecks};
use crate::control::{Parking, Triggers};
use crate::insertion::{Bays, Fleet, Timetable, complete};
use crate::levels::Levels;
use crate::measures::Recorder;
use crate::particulars::Particulars;
use crate::setup::Assignment;
use crate::world::World;
use crate::{
    AgentId, Census, Drivers, Event, Level, Member, Observer, QueuedVehicle, SimulationBuilder,
    SimulationError, Statistics, Trigger, Trip, Visibility, Walk, Who, explain, waits,
};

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

    // Vehicles.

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

    /// Adds a trip to the timetable. Its vehicle gets the returned id when it departs.
    ///
    /// # Errors
    /// If a number is out of range, or the vehicle cannot get from one of its roads to the next.
    pub fn schedule(&mut self, mut trip: Trip) -> Result<AgentId, SimulationError> {
        let vehicle = trip.name.as_deref().map_or_else(|| self.world.ids.peek().to_string(), str::to_owned);
        complete(self.map(), &mut trip)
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

    // Agents of any kind.

    /// The agent or the player that goes by this name, or failing that the participant with this id.
    pub fn find(&self, who: &Who) -> Option<AgentId> {
        let named = self.members().iter().chain(self.parked()).map(|it| (it.id, it.name()));
        let named = named.chain(self.players().map(|(id, name, _)| (id, name)));
        let mut named = named.chain(self.queued_vehicles().map(|it| (it.id(), it.name())));
        let is_there = |&id: &AgentId| {
            let is_on_wheels = self.level_of(id).is_some() || self.parked().iter().any(|it| it.id == id);
            is_on_wheels || self.world.players.get(id).is_some() || self.world.people.contains(id)
        };
        let numbered = || who.0.strip_prefix('v')?.parse().ok().map(AgentId).filter(is_there);
        let participant = || self.world.setup.settings.enrolment.find(&who.0).filter(is_there);
        named.find(|(_, name)| *name == Some(&who.0)).map(|(id, _)| id).or_else(numbered).or_else(participant)
    }

    /// What an agent sees, believes, feels and is about. It changes nothing, and a step does no work for it.
    ///
    /// A simplified driver runs no tree, so it has no branch. A queued one has only its traits, and
    /// the emotions with which it joined the queue. A player, or a person on a set path, has no mind.
    ///
    /// ```
    /// # use ca2rve_simulation::Simulation;
    /// let mut town = Simulation::builder(ca2rve::road_network::Network::town()?).vehicles(20).build()?;
    /// town.run(5.0);
    /// let why = town.explain(town.members()[0].id())?;
    /// assert_eq!(why.branch.iter().filter(|node| node.is_decisive).count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such agent, player or person.
    pub fn explain(&self, id: AgentId) -> Result<Explanation, SimulationError> {
        explain::explain(id, &self.world, &self.levels.queues).ok_or(SimulationError::UnknownAgent(id))
    }

    /// Takes an agent, a player, a walker or a piece of scenery away. An agent is not replaced.
    ///
    /// # Errors
    /// If there is no such thing.
    pub fn remove(&mut self, id: AgentId) -> Result<(), SimulationError> {
        let Self { world, levels, bays, .. } = self;
        if world.scenery.remove(id) {
            world.scene.show(&world.scenery);
        } else if !(world.people.remove(id)
            || world.players.remove(id)
            || levels.queues.remove(id)
            || bays.remove(id))
        {
            world.vehicles.remove(id).ok_or(SimulationError::UnknownAgent(id))?;
        }
        levels.focus.forget(id);
        world.freeze();
        Ok(())
    }

    /// Takes an agent's eyes off the road for the next `seconds`.
    ///
    /// # Errors
    /// If there is no such agent, it is not cognitive, or `seconds` is not 0 to 3,600.
    pub fn distract(&mut self, id: AgentId, seconds: f64) -> Result<(), SimulationError> {
        if let Some(level) = self.level_of(id).filter(|&level| level != Level::Cognitive) {
            return Err(SimulationError::Setting(format!(
                "agent {id} is {}, and has no eyes to avert",
                level.name()
            )));
        }
        Ok(self.member_mut(id)?.agent.mind_mut().distract(seconds)?)
    }

    /// Gives an agent another personality.
    ///
    /// # Errors
    /// If there is no such agent.
    pub fn set_profile(&mut self, id: AgentId, profile: Profile) -> Result<(), SimulationError> {
        let Self { world, levels, .. } = self;
        if let Some(member) = world.vehicles.get_mut(id) {
            member.agent.set_profile(profile);
        } else if let Some(pedestrian) = world.people.pedestrian_mut(id) {
            pedestrian.set_profile(profile);
        } else {
            levels
                .queues
                .character_mut(id, world)
                .ok_or(SimulationError::UnknownAgent(id))?
                .set_profile(profile);
        }
        Ok(())
    }

    /// Lets an agent experience `incident`.
    ///
    /// # Errors
    /// If there is no such agent, or drivers have no emotions.
    pub fn inject(&mut self, id: AgentId, incident: &Incident) -> Result<(), SimulationError> {
        if self.pedestrian(id).is_none() && self.level_of(id).is_none() {
            return Err(SimulationError::UnknownAgent(id));
        }
        let Self { world, levels, .. } = self;
        if world.setup.settings.drivers != Drivers::Emotion {
            return Err(SimulationError::Setting(
                "these drivers have no emotions to feel an incident with".into(),
            ));
        }
        let (species, clock) = (&world.setup.species, world.clock);
        if let Some(member) = world.vehicles.get_mut(id) {
            member.agent.feel(species, incident, clock);
        } else if let Some(pedestrian) = world.people.pedestrian_mut(id) {
            pedestrian.feel(species, incident, clock);
        } else {
            let character =
                levels.queues.character_mut(id, world).ok_or(SimulationError::UnknownAgent(id))?;
            species.stir(character, incident, clock);
        }
        Ok(())
    }

    /// Raises a driver's `emotion` to this `intensity`, if it is below. In the dimensional model that is the dimension of
    /// the same name, or else the negative or the positive one.
    ///
    /// # Errors
    /// If there is no such driver with a body, drivers have no emotions, or the intensity is not from 0 to 1.
    pub fn arouse(&mut self, id: AgentId, emotion: Emotion, intensity: f64) -> Result<(), SimulationError> {
        let World { setup, vehicles, clock, .. } = &mut self.world;
        if setup.settings.drivers != Drivers::Emotion {
            return Err(SimulationError::Setting("these drivers have no emotions".into()));
        }
        let member = vehicles.get_mut(id).ok_or(SimulationError::UnknownAgent(id))?;
        Ok(member.agent.arouse(&setup.species, emotion, intensity, *clock)?)
    }

    // People on foot.

    /// Everybody on foot.
    pub fn walkers(&self) -> impl Iterator<Item = (AgentId, Walker)> {
        self.world.people.walkers()
    }

    /// Everybody on foot who has a mind. [`walkers`](Self::walkers) lists their bodies too.
    pub fn pedestrians(&self) -> impl Iterator<Item = (AgentId, &Passerby)> {
        self.world.people.pedestrians()
    }

    /// One of the [`pedestrians`](Self::pedestrians).
    pub fn pedestrian(&self, id: AgentId) -> Option<&Passerby> {
        self.world.people.pedestrian(id)
    }

    /// Sets a person off on `walk`.
    pub fn add_walker(&mut self, walk: Walk) -> AgentId {
        let id = self.world.ids.issue();
        self.world.people.add_scripted(id, walk);
        self.world.freeze();
        id
    }

    // Players.

    /// Each player, with its name if it has one.
    pub fn players(&self) -> impl Iterator<Item = (AgentId, Option<&str>, &Player)> {
        self.world.players.iter().map(|player| (player.id(), player.name(), player.body()))
    }

    /// Adds a player under a name that commands and triggers can use.
    ///
    /// # Errors
    /// If somebody has that name already.
    pub fn add_player(&mut self, name: &str, body: Player) -> Result<AgentId, SimulationError> {
        if self.find(&name.into()).is_some() {
            return Err(SimulationError::Command(format!("somebody is called {name:?} already")));
        }
        let id = self.world.ids.issue();
        self.world.players.add(id, name, body);
        self.world.freeze();
        Ok(id)
    }

    /// Sets where a player is at the end of the next step. Without this call it coasts to a stop.
    ///
    /// # Errors
    /// If there is no such player.
    pub fn move_player(&mut self, id: AgentId, body: Player) -> Result<(), SimulationError> {
        self.world.players.set_pose(id, body)
    }

    /// Makes an agent's vehicle a player with the same id, as when the host's physics reports a
    /// contact. The driver stops pushing at once, and keeps its character and its errand.
    ///
    /// # Errors
    /// If there is no such agent.
    pub fn take_over(&mut self, id: AgentId) -> Result<(), SimulationError> {
        let member = self.world.vehicles.remove(id).ok_or(SimulationError::UnknownAgent(id))?;
        self.wrecks.cancel_towing(id);
        self.world.players.take_over(member);
        self.world.freeze();
        Ok(())
    }

    /// Gives a vehicle that was taken over back to its driver, who steers onto the lane from there.
    ///
    /// # Errors
    /// If it was not taken over, or does not point along a lane, clear of junctions.
    pub fn hand_back(&mut self, id: AgentId) -> Result<(), SimulationError> {
        let member = self.world.players.hand_back(id, &self.world.setup.map)?;
        self.world.vehicles.reinsert(member);
        self.world.freeze();
        Ok(())
    }

    // Lights and scenery.

    /// The traffic lights.
    pub fn lights(&self) -> &Lights {
        self.world.scene.lights()
    }

    /// Holds a signal plan in one of its phases, or with `None` lets it run on.
    ///
    /// # Errors
    /// If the map has no such plan, or the plan no such phase.
    pub fn hold_lights(&mut self, plan: PlanId, phase: Option<usize>) -> Result<(), SimulationError> {
        Ok(self.world.scene.lights_mut().hold(&self.world.setup.map, plan, phase)?)
    }

    /// The obstacles on the road.
    pub fn obstacles(&self) -> impl Iterator<Item = (AgentId, &Obstacle)> {
        self.world.scenery.obstacles()
    }

    /// The lanes that [`Command::Close`](crate::Command::Close) has closed.
    pub fn closed_lanes(&self) -> &[SegmentId] {
        self.world.scenery.closed()
    }

    /// The things that block the view.
    pub fn props(&self) -> impl Iterator<Item = (AgentId, &Prop)> {
        self.world.scenery.props()
    }

    /// The speed signs that the host has put up.
    pub fn signs(&self) -> impl Iterator<Item = (AgentId, &SpeedSign)> {
        self.world.scenery.signs()
    }

    /// Puts an obstacle on the road. [`remove`](Self::remove) takes it away again.
    ///
    /// # Errors
    /// If a vehicle is beside the place, or could not stop before it.
    pub fn place(&mut self, obstacle: Obstacle) -> Result<AgentId, SimulationError> {
        self.world.freeze();
        if !self.world.scene.traffic().has_room_to_place(&obstacle) {
            return Err(self.world.no_room_at(obstacle.place()));
        }
        Ok(self.world.change_scenery(|scenery, ids| scenery.add_obstacle(obstacle, ids)))
    }

    /// As [`place`](Self::place), before the first step: whoever of the fleet stands in the way
    /// comes in elsewhere instead.
    #[cfg(feature = "scenario")]
    pub(crate) fn place_at_the_start(&mut self, obstacle: Obstacle) -> Result<AgentId, SimulationError> {
        /// More than the narrows beside an obstacle reaches beyond its ends.
        const CLEARED: f64 = 30.0;
        let reach = obstacle.size().length() / 2.0 + CLEARED;
        let near = self
            .members()
            .iter()
            .filter(|member| (member.body().centre() - obstacle.centre()).norm() < reach);
        for id in near.map(|member| member.id).collect::<Vec<_>>() {
            self.levels.retire(id, &mut self.world);
            self.world.setup.settings.enrolment.unseat(id);
            self.world.journal.withdraw_departure();
        }
        self.place(obstacle)
    }

    /// Puts up things that block the view, and returns their ids.
    pub fn place_props(&mut self, props: impl IntoIterator<Item = Prop>) -> Vec<AgentId> {
        self.world.change_scenery(|scenery, ids| {
            props.into_iter().map(|prop| scenery.add_prop(prop, ids)).collect()
        })
    }

    /// Puts up a speed sign.
    pub fn place_sign(&mut self, sign: SpeedSign) -> AgentId {
        self.world.change_scenery(|scenery, ids| scenery.add_sign(sign, ids))
    }

    // Levels of detail.

    /// How many agents are at each level.
    pub fn census(&self) -> Census {
        self.levels.census(&self.world)
    }

    /// The level of the agent, while it is on the road.
    pub fn level_of(&self, id: AgentId) -> Option<Level> {
        self.levels.level_of(id, &self.world)
    }

    /// Whether vehicles have bodies on `road`. Elsewhere they are in its queue.
    pub fn is_hosted(&self, road: RoadId) -> bool {
        self.map().road(road).is_some() && !self.levels.queues_on(road)
    }

    /// The agent, while it is in a queue.
    pub fn queued_vehicle(&self, id: AgentId) -> Option<QueuedVehicle<'_>> {
        self.levels.queues.get(id, &self.world.setup)
    }

    /// Everybody in the queues, road by road.
    pub fn queued_vehicles(&self) -> impl Iterator<Item = QueuedVehicle<'_>> {
        self.levels.queues.iter(&self.world.setup)
    }

    /// Where the observers were when the levels were last chosen, which is at most 0.5 s ago.
    pub fn observers(&self) -> impl Iterator<Item = Point3<f64>> + '_ {
        self.levels.focus.observers().positions()
    }

    /// The vehicles that observers follow.
    pub fn followed(&self) -> impl Iterator<Item = AgentId> + '_ {
        self.levels.focus.observers().followed()
    }

    /// Whether there are observers, though they may have nobody to follow yet.
    pub fn is_observed(&self) -> bool {
        !self.levels.focus.observers().is_empty()
    }

    /// Replaces the observers. A host whose camera moves or jumps calls it before each step.
    ///
    /// # Errors
    /// If everybody is cognitive anyway, a point is not within 10⁸ m of the origin, or there is no
    /// such agent to follow.
    pub fn set_observers(&mut self, observers: &[Observer]) -> Result<(), SimulationError> {
        self.levels.focus.set_observers(observers, &self.world, &self.levels.queues)
    }

    /// Keeps an agent at `level` wherever it is, or with `None` lets the observers decide again.
    /// It changes level as soon as there is room. Roads are hosted around an agent that keeps its body.
    ///
    /// # Errors
    /// If there is no such agent, the simulation has no queues to pin it to, or the budget of
    /// cognitive agents is used up by pins.
    pub fn pin(&mut self, id: AgentId, level: Option<Level>) -> Result<(), SimulationError> {
        self.level_of(id).ok_or(SimulationError::UnknownAgent(id))?;
        self.levels.focus.pin(id, level, &self.world.setup.settings, &self.levels.queues)
    }

    /// Lets observers see by visibility sets, or with `None` by distance alone.
    ///
    /// # Errors
    /// If the sets were baked for another map, or the simulation has no queues.
    pub fn set_visibility(&mut self, visibility: Option<Visibility>) -> Result<(), SimulationError> {
        self.levels.focus.set_visibility(visibility, self.world.map(), &self.levels.queues)
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut simulation = formatter.debug_struct("Simulation");
        simulation.field("clock", &self.clock()).field("census", &self.census()).finish_non_exhaustive()
    }
}
