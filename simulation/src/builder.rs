//! Setting a simulation up.

use std::sync::Arc;

use ca2rve::Clock;
use ca2rve::driver::{Driver, Driving, Errand, Habits};
use ca2rve::perception::LaneSensor;
use ca2rve::personality::{Mapping, Population, TaskParameter};
use ca2rve::road_network::Network;
use serde::{Deserialize, Serialize};

use crate::control::{Group, add_trees};
use crate::levels::Atlas;
use crate::simulation::{Shared, State};
use crate::{Detail, Level, Observer, Simulation, SimulationError};

const MOST_THREADS: f64 = 1024.0;

/// The three kinds of driver that Seele (2021, section 7.2) compares. All run the same code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Drivers {
    /// No personality, a politeness of 0, and no departure from the rules.
    Rule,
    /// A static personality.
    Personality,
    /// A personality that emotion shifts.
    #[default]
    Emotion,
}

/// Everything that is fixed for a run, apart from the map.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub seed: u64,
    pub drivers: Drivers,
    pub habits: Habits,
    pub sight: Option<f64>,
    pub distraction: f64,
    pub towing: f64,
    pub mapping: Mapping,
    pub population: Population,
    pub groups: Vec<Group>,
    pub errand: Errand,
    /// The level of those whom no observer sees.
    pub level: Level,
    pub detail: Detail,
}

impl Settings {
    /// The level of an agent that has a body, and is neither pinned nor near an observer.
    pub fn embodied_level(&self) -> Level {
        if self.level == Level::Cognitive { Level::Cognitive } else { Level::Simplified }
    }

    pub fn share(self, map: Arc<Network>, threads: usize) -> Result<Shared, SimulationError> {
        let refuse = |error: &dyn std::fmt::Display| SimulationError::Setting(error.to_string());
        self.detail.check()?;
        let mut driving = Driving::new(map.clone()).with_habits(self.habits);
        if self.drivers == Drivers::Rule {
            let mut rude = Mapping::new();
            rude.insert(
                "politeness",
                TaskParameter::linear(0.0, &[0.0; 5], 0.0..=1.0).map_err(|error| refuse(&error))?,
            );
            driving = driving.with_mapping(&rude)?.with_habits(self.habits.lawful());
        }
        add_trees(&self.groups, &mut driving)?;
        let mut species = Driver::species();
        if self.drivers != Drivers::Emotion {
            species = species.with_emotion(None);
        }
        if let Some(range) = self.sight {
            species =
                species.with_sensor(LaneSensor::default().with_range(range).map_err(|error| refuse(&error))?);
        }
        let ranges = [
            ("the thread count", threads as f64, MOST_THREADS),
            ("the share of distractible drivers", self.distraction, 1.0),
            ("the time until towing", self.towing, 1e8),
        ];
        if let Some((name, value, most)) =
            ranges.iter().find(|(_, value, most)| !(0.0..=*most).contains(value))
        {
            return Err(refuse(&format_args!("{name} is {value}, but must be from 0 to {most}")));
        }
        let pool = (threads != 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
        let pool = pool.transpose().map_err(|error| refuse(&error))?;
        Ok(Shared {
            driving: driving.with_mapping(&self.mapping)?,
            species,
            atlas: Atlas::default(),
            pool,
            map,
            settings: self,
        })
    }
}

/// Collects the settings of a [`Simulation`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SimulationBuilder {
    map: Arc<Network>,
    settings: Settings,
    step: f64,
    start: f64,
    threads: usize,
    vehicles: usize,
    cyclists: usize,
    pedestrians: usize,
    level: Option<Level>,
    observers: Vec<Observer>,
}

impl Simulation {
    /// Empty roads on `map`, a step of 0.1 s, seed 0, all cores, and drivers with emotion.
    pub fn builder(map: impl Into<Arc<Network>>) -> SimulationBuilder {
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
        };
        SimulationBuilder {
            map: map.into(),
            settings,
            step: 0.1,
            start: 0.0,
            threads: 0,
            vehicles: 0,
            cyclists: 0,
            pedestrians: 0,
            level: None,
            observers: Vec::new(),
        }
    }
}

impl SimulationBuilder {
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

    /// Sets the range of sight, from 1 to 1,000 m. The default is 100.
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

    /// Replaces the drivers' task parameters that `mapping` names.
    pub fn mapping(mut self, mapping: Mapping) -> Self {
        self.settings.mapping = mapping;
        self
    }

    /// Sets where personalities come from. The default is the three driver prototypes.
    pub fn population(mut self, population: Population) -> Self {
        self.settings.population = population;
        self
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
        crate::limits::check_fleet(self.vehicles.saturating_add(self.cyclists), level == Level::Mesoscopic)?;
        let state = State::new(Clock::new(self.step)?.starting_at(self.start)?);
        let mut simulation = Simulation::assemble(self.settings.share(self.map, self.threads)?, state, None);
        if level == Level::Mesoscopic {
            simulation.open_queues()?;
            simulation.queue_fleet(self.vehicles, self.cyclists)?;
        } else {
            simulation.place_fleet(self.vehicles, self.cyclists)?;
        }
        simulation.place_pedestrians(self.pedestrians)?;
        simulation.freeze();
        if !self.observers.is_empty() {
            simulation.set_observers(&self.observers)?;
            simulation.review_levels();
            simulation.freeze();
        }
        Ok(simulation)
    }
}
