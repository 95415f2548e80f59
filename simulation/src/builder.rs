//! Setting a simulation up.

use std::sync::Arc;

use ca2rve::Clock;
use ca2rve::driver::{Appraisals, Errand, Habits, HumanFactors, Plugins};
use ca2rve::emotion::Affect;
use ca2rve::personality::{Mapping, Participant, Population};
use ca2rve::road_network::Network;
use serde::{Deserialize, Serialize};

use crate::control::Group;
use crate::enrolment::Enrolment;
use crate::insertion::{Fleet, FleetSize};
use crate::levels::Levels;
use crate::people::Itinerants;
use crate::setup::{Settings, Setup};
use crate::world::World;
use crate::{Detail, FloorPlan, Level, Minds, Observer, Place, Simulation, SimulationError};

/// The three kinds of driver that Seele (2021, section 7.2) compares. All run the same code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Drivers {
    /// No personality, a politeness of 0, no departure from the rules, and no human error.
    Rule,
    /// A static personality.
    Personality,
    /// A personality that emotion shifts.
    #[default]
    Emotion,
}

/// How far all drivers' eyes leave the road.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Inattention {
    /// They never do.
    #[default]
    None,
    /// Everybody glances away as measured in ordinary driving.
    Natural,
}

/// Collects the settings of a [`Simulation`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SimulationBuilder {
    map: Arc<Network>,
    pub(crate) settings: Settings,
    step: f64,
    start: f64,
    threads: usize,
    vehicles: usize,
    cyclists: usize,
    pedestrians: usize,
    residents: usize,
    minds: Minds,
    level: Option<Level>,
    observers: Vec<Observer>,
}

impl SimulationBuilder {
    pub(crate) fn new(map: Arc<Network>) -> Self {
        let settings = Settings {
            seed: 0,
            drivers: Drivers::default(),
            habits: Habits::default(),
            sight: None,
            distraction: 0.0,
            towing: 60.0,
            mapping: Mapping::new(),
            population: Population::default(),
            groups: Vec::new(),
            errand: Errand::Roam,
            level: Level::Cognitive,
            detail: Detail::default(),
            plugins: Plugins::new(),
            human_factors: HumanFactors::default(),
            appraisals: Appraisals::default(),
            affect: None,
            enrolment: Enrolment::default(),
            sees_through_buildings: false,
            floor: None,
            places: Vec::new(),
        };
        Self {
            map,
            settings,
            step: 0.1,
            start: 0.0,
            threads: 0,
            vehicles: 0,
            cyclists: 0,
            pedestrians: 0,
            residents: 0,
            minds: Minds::new(),
            level: None,
            observers: Vec::new(),
        }
    }

    /// Keeps this many cars driving from the start. One that leaves the map is replaced.
    pub fn vehicles(mut self, count: usize) -> Self {
        self.vehicles = count;
        self
    }

    /// Keeps this many cyclists riding in the same way.
    pub fn cyclists(mut self, count: usize) -> Self {
        self.cyclists = count;
        self
    }

    /// Keeps this many people walking, on a map with sidewalks.
    pub fn pedestrians(mut self, count: usize) -> Self {
        self.pedestrians = count;
        self
    }

    /// Houses this many people, who live their days in the town's buildings. A map without any gets
    /// [houses](Network::houses). The time is that of the day, in seconds after midnight.
    pub fn residents(mut self, count: usize) -> Self {
        self.residents = count;
        self
    }

    /// Sets whether the map's buildings block sight, as they do by default.
    pub fn buildings(mut self, block_sight: bool) -> Self {
        self.settings.sees_through_buildings = !block_sight;
        self
    }

    /// Adds a floor for people to [enter](Simulation::enter), in the coordinates of the map.
    pub fn floor(mut self, plan: FloorPlan) -> Self {
        self.settings.floor = Some(plan);
        self
    }

    /// Adds a place that offers something, on the floor or by the street.
    pub fn place(mut self, place: Place) -> Self {
        self.settings.places.push(place);
        self
    }

    /// Supplies minds of your own for people on foot.
    pub fn minds(mut self, minds: Minds) -> Self {
        self.minds = minds;
        self
    }

    /// Lets the fleet take random turns, instead of driving to random destinations.
    pub fn wandering(mut self) -> Self {
        self.settings.errand = Errand::Wander;
        self
    }

    /// Sets the seed of all randomness.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Sets the step, from 0.001 to 1 s.
    pub fn step(mut self, seconds: f64) -> Self {
        self.step = seconds;
        self
    }

    /// Sets the time of the first step, which is 0 by default.
    pub fn start(mut self, seconds: f64) -> Self {
        self.start = seconds;
        self
    }

    /// Sets the number of threads, where 0 is one per core. It changes no result.
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = count;
        self
    }

    /// Sets the kind of driver.
    pub fn drivers(mut self, drivers: Drivers) -> Self {
        self.settings.drivers = drivers;
        self
    }

    /// Sets the habits. [`Drivers::Rule`] have only the [lawful](Habits::lawful) ones.
    pub fn habits(mut self, habits: Habits) -> Self {
        self.settings.habits = habits;
        self
    }

    /// Sets the limits that drivers have as people. [`Drivers::Rule`] have none but inattention.
    pub fn human_factors(mut self, factors: HumanFactors) -> Self {
        self.settings.human_factors = factors;
        self
    }

    /// Sets whether drivers are free of human error, and keeps their [inattention](Self::inattention).
    pub fn ideal(self, is_ideal: bool) -> Self {
        let factors = if is_ideal { HumanFactors::NONE } else { HumanFactors::ATTENTIVE };
        let inattention = self.settings.human_factors.inattention;
        self.human_factors(factors.with_inattention(inattention))
    }

    /// Sets how far all drivers' eyes leave the road.
    pub fn inattention(mut self, inattention: Inattention) -> Self {
        self.settings.human_factors.inattention = inattention == Inattention::Natural;
        self
    }

    /// Sets what each thing that happens stirs in a driver.
    pub fn appraisals(mut self, appraisals: Appraisals) -> Self {
        self.settings.appraisals = appraisals;
        self
    }

    /// Replaces the emotion model of [`Drivers::Emotion`], as by [`Driver::occ_model`](ca2rve::driver::Driver::occ_model).
    pub fn affect(mut self, affect: Affect) -> Self {
        self.settings.affect = Some(affect);
        self
    }

    /// Sets the range of sight, from 1 to 1,000 m. The default is 300.
    pub fn sight(mut self, metres: f64) -> Self {
        self.settings.sight = Some(metres);
        self
    }

    /// Sets the share of drivers, from 0 to 1, who take their eyes off the road now and then.
    pub fn distraction(mut self, share: f64) -> Self {
        self.settings.distraction = share;
        self
    }

    /// Sets the seconds after which a wreck is towed away. The default is 60.
    pub fn towing(mut self, seconds: f64) -> Self {
        self.settings.towing = seconds;
        self
    }

    /// Replaces the drivers' task parameters that `mapping` names, and adds its others for trees and plug-ins.
    pub fn mapping(mut self, mapping: Mapping) -> Self {
        self.settings.mapping = mapping;
        self
    }

    /// Puts `plugins` in the place of stock parts, for all drivers. What an earlier call gave stays, unless these
    /// replace it.
    pub fn plugins(mut self, plugins: Plugins) -> Self {
        self.settings.plugins = plugins.or(&self.settings.plugins);
        self
    }

    /// Sets where personalities come from. The default is the three driver prototypes.
    pub fn population(mut self, population: Population) -> Self {
        self.settings.population = population;
        self
    }

    /// Lets each of `participants` drive exactly once. In this order they take the next cars of the fleet, of trips, and
    /// of [spawns](crate::Spawn::with_participant) that name them. Further cars have drivers from the population.
    pub fn participants(mut self, participants: Vec<Participant>) -> Self {
        self.settings.enrolment = Enrolment::new(participants);
        self
    }

    /// The same settings on another map.
    pub fn on(self, map: impl Into<Arc<Network>>) -> Self {
        Self { map: map.into(), ..self }
    }

    /// Adds a group of drivers. Once there is one, everybody belongs to a group.
    pub fn group(mut self, group: Group) -> Self {
        self.settings.groups.push(group);
        self
    }

    /// Sets the level of all whom no observer sees. The default is cognitive, or with an observer
    /// mesoscopic.
    pub fn level(mut self, level: Level) -> Self {
        self.level = Some(level);
        self
    }

    /// Adds an observer, near whom agents are cognitive, and in whose view they have bodies.
    pub fn observer(mut self, observer: Observer) -> Self {
        self.observers.push(observer);
        self
    }

    /// Sets how far the levels reach around each observer.
    pub fn detail(mut self, detail: Detail) -> Self {
        self.settings.detail = detail;
        self
    }

    /// Places the vehicles.
    ///
    /// # Errors
    /// If a setting is out of range, or the vehicles do not fit.
    pub fn build(mut self) -> Result<Simulation, SimulationError> {
        let level = self.level.unwrap_or(if self.observers.is_empty() {
            Level::Cognitive
        } else {
            Level::Mesoscopic
        });
        self.settings.level = level;
        Participant::check_ids(&Vec::from_iter(self.settings.enrolment.waiting().cloned()))
            .map_err(|error| SimulationError::Setting(error.to_string()))?;
        crate::limits::check_fleet(self.vehicles.saturating_add(self.cyclists), level == Level::Mesoscopic)?;
        let (size, pedestrians) =
            (FleetSize { cars: self.vehicles, bicycles: self.cyclists }, self.pedestrians);
        let (observers, residents) = (std::mem::take(&mut self.observers), self.residents);
        if residents > 0 && self.map.buildings().is_empty() {
            let houses = self.map.houses();
            Arc::make_mut(&mut self.map).set_buildings(houses);
        }
        let mut world = self.empty_world()?;
        world.people.prepare(&world.setup, world.clock.now())?;
        let (fleet, mut levels) = (Fleet::new(world.map()), Levels::default());
        if level == Level::Mesoscopic {
            levels.queues.open(&world)?;
            fleet.place_in_queues(size, &mut world, &mut levels.queues)?;
        } else {
            fleet.place(size, &mut world)?;
        }
        world.people.place_pedestrians(pedestrians, &world.setup, &mut world.ids)?;
        Itinerants::settle(residents, &mut world)?;
        world.freeze();
        if !observers.is_empty() {
            levels.focus.set_observers(&observers, &world, &levels.queues)?;
            levels.review(&mut world);
            world.freeze();
        }
        Ok(Simulation::new(world, levels, fleet))
    }

    /// The world with nobody in it.
    pub(crate) fn empty_world(self) -> Result<World, SimulationError> {
        let clock = Clock::new(self.step)?.starting_at(self.start)?;
        Ok(World::new(Setup::new(self.settings, self.map, self.minds, self.threads)?, clock))
    }
}
