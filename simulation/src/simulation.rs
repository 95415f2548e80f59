//! The simulation's state, and what a host can ask of it between steps.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use ca2rve::driver::{Driver, Driving, Errand};
use ca2rve::emotion::Incident;
use ca2rve::perception::LaneSensor;
use ca2rve::personality::Profile;
use ca2rve::road::{Lights, Traffic, Vehicle, Walker};
use ca2rve::road_network::{Network, PlanId};
use ca2rve::{Clock, Species, keyed_rng};
use ca2rve_mesoscopic::Handle;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::builder::Settings;
use crate::contact::Contacts;
use crate::control::{Control, draw_group};
use crate::fleet::Places;
use crate::levels::{Atlas, Levels};
use crate::pedestrians::Stroller;
use crate::scenery::Scenery;
use crate::step::Batch;
use crate::timetable::Timetable;
use crate::walk::Walking;
use crate::{AgentId, Drivers, Event, Level, Member, SimulationError, Statistics};

/// What each keyed draw is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Personality,
    Mind,
    Placement,
    Replacement,
    Timing,
    Choices,
    Distraction,
    Group,
    Queues,
    Turn,
    Destination,
    Following,
}

/// What does not change while the simulation runs.
pub(crate) struct Shared {
    pub map: Arc<Network>,
    pub settings: Settings,
    pub driving: Driving,
    pub species: Species<LaneSensor>,
    pub atlas: Atlas,
    pub pool: Option<rayon::ThreadPool>,
}

impl Shared {
    pub fn rng(&self, key: u64, purpose: Purpose) -> impl Rng + use<> {
        keyed_rng(self.settings.seed, key, purpose as u64)
    }

    /// The personality that the seed gives to an agent.
    pub fn profile_of(&self, id: AgentId) -> Profile {
        match self.settings.drivers {
            Drivers::Rule => Profile::default(),
            _ => draw_group(self, id).1.draw(&mut self.rng(id.0, Purpose::Personality)),
        }
    }

    pub fn is_distractible(&self, id: AgentId) -> bool {
        self.rng(id.0, Purpose::Distraction).random::<f64>() < self.settings.distraction
    }
}

/// All that a snapshot holds beyond the settings, the map and the lights.
#[derive(Serialize, Deserialize)]
pub(crate) struct State {
    pub clock: Clock,
    pub members: Vec<Member>,
    pub next_id: u64,
    /// The cars and the bicycles of the fleet that have left and are yet to be replaced.
    pub missing: [u64; 2],
    pub timetable: Timetable,
    pub touching: Vec<[AgentId; 2]>,
    pub statistics: Statistics,
    /// Metres driven by vehicles that have left.
    pub metres_left: f64,
    pub scenery: Scenery,
    pub control: Control,
    pub walks: Vec<Walking>,
    /// In the order of their ids.
    pub pedestrians: Vec<Stroller>,
    /// Who crashed, in order, and when each is to be towed.
    pub wrecks: VecDeque<(f64, AgentId)>,
    pub levels: Levels,
}

impl State {
    pub fn new(clock: Clock) -> Self {
        let (timetable, statistics) = Default::default();
        Self {
            clock,
            members: Vec::new(),
            next_id: 0,
            missing: [0; 2],
            timetable,
            touching: Vec::new(),
            statistics,
            metres_left: 0.0,
            scenery: Scenery::default(),
            control: Control::default(),
            walks: Vec::new(),
            pedestrians: Vec::new(),
            wrecks: VecDeque::new(),
            levels: Levels::default(),
        }
    }

    pub fn pedestrian(&self, id: AgentId) -> Option<usize> {
        self.pedestrians.binary_search_by_key(&id, |it| it.id).ok()
    }

    pub fn walkers(&self) -> impl Iterator<Item = (AgentId, Walker)> + Clone {
        let on_set_paths = self.walks.iter().map(|walking| (walking.id, walking.walker()));
        on_set_paths.chain(self.pedestrians.iter().map(|it| (it.id, *it.agent.body())))
    }

    pub fn new_id(&mut self) -> AgentId {
        self.next_id += 1;
        AgentId(self.next_id - 1)
    }
}

/// Cognitive traffic on one map.
pub struct Simulation {
    pub(crate) shared: Shared,
    pub(crate) state: State,
    pub(crate) traffic: Traffic,
    /// How many of the members `traffic` holds. It is stale if that is not all of them.
    pub(crate) frozen: usize,
    pub(crate) index: BTreeMap<AgentId, usize>,
    /// Where each queued agent is.
    pub(crate) handles: BTreeMap<AgentId, Handle>,
    /// The fleet has no destinations, and the map no way out.
    pub(crate) wanders_for_ever: bool,
    pub(crate) places: Places,
    pub(crate) contacts: Contacts,
    pub(crate) order: crate::locality::Order,
    pub(crate) batches: Vec<Batch>,
    pub(crate) events: Vec<Event>,
}

impl Simulation {
    pub(crate) fn assemble(shared: Shared, state: State, lights: Option<Lights>) -> Self {
        let mut traffic = Traffic::new(shared.map.clone());
        state.scenery.show(&mut traffic);
        if let Some(lights) = lights {
            *traffic.lights_mut() = lights;
        }
        Self {
            index: state.members.iter().enumerate().map(|(index, member)| (member.id, index)).collect(),
            places: Places::new(&shared.map),
            shared,
            state,
            traffic,
            frozen: 0,
            handles: BTreeMap::new(),
            wanders_for_ever: false,
            contacts: Contacts::default(),
            order: Vec::new(),
            batches: Vec::new(),
            events: Vec::new(),
        }
    }

    /// The map.
    pub fn map(&self) -> &Network {
        &self.shared.map
    }

    /// The time and the step.
    pub fn clock(&self) -> Clock {
        self.state.clock
    }

    /// Everybody on the road who has a body, in no particular order.
    pub fn members(&self) -> &[Member] {
        &self.state.members
    }

    /// The agent, while it is on the road and has a body.
    pub fn member(&self, id: AgentId) -> Option<&Member> {
        self.index.get(&id).map(|&index| &self.state.members[index])
    }

    /// The traffic lights.
    pub fn lights(&self) -> &Lights {
        self.traffic.lights()
    }

    /// What happened in the last step and since, in an order that is the same on every run.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Totals since the start.
    pub fn statistics(&self) -> &Statistics {
        &self.state.statistics
    }

    /// The metres that all vehicles together have driven. It visits every one of them.
    pub fn metres_driven(&self) -> f64 {
        let queued = self.state.levels.queues.as_ref().map_or(0.0, |queues| queues.metres_driven());
        self.state.metres_left
            + queued
            + self.members().iter().map(|member| member.body().odometer()).sum::<f64>()
    }

    /// Vehicles that are due, but have found no room yet.
    pub fn waiting_to_depart(&self) -> usize {
        self.state.missing.iter().sum::<u64>() as usize + self.state.timetable.waiting()
    }

    /// Puts `vehicle` on the road now, with a driver drawn from the population.
    ///
    /// # Errors
    /// If the place is taken, too near a junction, or would make anybody brake hard.
    pub fn add(&mut self, vehicle: Vehicle, errand: Errand) -> Result<AgentId, SimulationError> {
        if !self.has_room_for(&vehicle) {
            let (lane, s) = vehicle.place();
            return Err(SimulationError::NoRoom { lane: self.map().name(lane).into(), s });
        }
        let id = self.state.new_id();
        self.admit(id, vehicle, Driver::new(&self.shared.driving, errand));
        Ok(id)
    }

    /// Takes an agent, a player, a walker or a piece of scenery away. An agent is not replaced.
    ///
    /// # Errors
    /// If there is no such thing.
    pub fn remove(&mut self, id: AgentId) -> Result<(), SimulationError> {
        if self.state.scenery.remove(id) {
            self.state.scenery.show(&mut self.traffic);
        } else if let Some(index) = self.state.walks.iter().position(|walk| walk.id == id) {
            self.state.walks.remove(index);
        } else if let Some(index) = self.state.pedestrian(id) {
            self.state.pedestrians.remove(index);
        } else if let Some(index) = self.state.control.players.iter().position(|player| player.id == id) {
            self.state.control.players.remove(index);
        } else if !self.remove_queued(id) {
            self.dismiss(self.index_of(id)?);
        }
        self.state.levels.forget(id);
        self.freeze();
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
        let index = self.index_of(id)?;
        Ok(self.state.members[index].agent.mind_mut().distract(seconds)?)
    }

    /// Holds a signal plan in one of its phases, or with `None` lets it run on.
    ///
    /// # Errors
    /// If the map has no such plan, or the plan no such phase.
    pub fn hold_lights(&mut self, plan: PlanId, phase: Option<usize>) -> Result<(), SimulationError> {
        Ok(self.traffic.lights_mut().hold(&self.shared.map, plan, phase)?)
    }

    /// Gives an agent another personality.
    ///
    /// # Errors
    /// If there is no such agent.
    pub fn set_profile(&mut self, id: AgentId, profile: Profile) -> Result<(), SimulationError> {
        match self.index.get(&id) {
            Some(&index) => self.state.members[index].agent.set_profile(profile),
            None => match self.state.pedestrian(id) {
                Some(index) => self.state.pedestrians[index].agent.set_profile(profile),
                None => self.queued_character(id)?.0.set_profile(profile),
            },
        }
        Ok(())
    }

    /// Lets an agent experience `incident`.
    ///
    /// # Errors
    /// If there is no such agent, or drivers have no emotions.
    pub fn inject(&mut self, id: AgentId, incident: &Incident) -> Result<(), SimulationError> {
        let pedestrian = self.state.pedestrian(id);
        if pedestrian.is_none() {
            self.level_of(id).ok_or(SimulationError::UnknownAgent(id))?;
        }
        if self.shared.settings.drivers != Drivers::Emotion {
            return Err(SimulationError::Setting(
                "these drivers have no emotions to feel an incident with".into(),
            ));
        }
        let clock = self.clock();
        if let Some(&index) = self.index.get(&id) {
            self.state.members[index].agent.feel(&self.shared.species, incident, clock);
        } else if let Some(index) = pedestrian {
            self.state.pedestrians[index].agent.feel(&self.shared.species, incident, clock);
        } else {
            let (character, shared) = self.queued_character(id)?;
            shared.species.stir(character, incident, clock);
        }
        Ok(())
    }

    pub(crate) fn index_of(&self, id: AgentId) -> Result<usize, SimulationError> {
        self.index.get(&id).copied().ok_or(SimulationError::UnknownAgent(id))
    }

    pub(crate) fn has_room_for(&self, vehicle: &Vehicle) -> bool {
        let mut newcomers = self.members()[self.frozen..].iter();
        self.traffic.has_room_for(vehicle) && newcomers.all(|other| !vehicle.crowds(other.body()))
    }
}
