//! What is fixed for a run, and the agents that follow from it and the seed.

use std::sync::Arc;

use ca2rve::driver::{
    Appraisals, Baseline, Driver, Driving, Errand, Habits, Halt, HumanFactors, Motorist, Plugins, Scanning,
    Style,
};
use ca2rve::emotion::Affect;
use ca2rve::perception::{LaneSensor, Salience};
use ca2rve::personality::{Individuality, Mapping, Participant, Population, Profile, TaskParameter};
use ca2rve::road::{Observation, Vehicle, VehicleKind};
use ca2rve::road_network::{Network, RoadId};
use ca2rve::{Agent, AttentionPolicy, Species, keyed_rng};
use ca2rve_mesoscopic::EdgeId;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::control::{Group, add_groups, draw_group};
use crate::enrolment::Enrolment;
use crate::levels::RoadIndex;
use crate::particulars::Particulars;
use crate::{AgentId, Detail, Drivers, FloorPlan, Level, Minds, Place, SimulationError};

const MOST_THREADS: f64 = 1024.0;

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
    SpeedFactor,
    Individuality,
    Newcomers,
    Housing,
    PersonTiming,
    Waiting,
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
    #[serde(default)]
    pub plugins: Plugins,
    #[serde(default)]
    pub human_factors: HumanFactors,
    #[serde(default)]
    pub appraisals: Appraisals,
    /// The emotion model, unless it is the stock one.
    #[serde(default)]
    pub affect: Option<Affect>,
    #[serde(default)]
    pub enrolment: Enrolment,
    #[serde(default)]
    pub sees_through_buildings: bool,
    #[serde(default)]
    pub floor: Option<FloorPlan>,
    #[serde(default)]
    pub places: Vec<Place>,
}

impl Settings {
    /// Gives the plug-ins that were read from a snapshot their types back.
    pub fn restore_plugins(&mut self, known: &[Plugins]) -> Result<(), ca2rve::Error> {
        let of_groups = self.groups.iter_mut().map(|group| &mut group.plugins);
        Plugins::restore(of_groups.chain([&mut self.plugins]), known)
    }

    /// The level of an agent that has a body, and is neither pinned nor near an observer.
    pub fn embodied_level(&self) -> Level {
        if self.level == Level::Cognitive { Level::Cognitive } else { Level::Simplified }
    }
}

/// What a new driver is to do.
pub(crate) struct Assignment {
    pub errand: Errand,
    pub halts: Vec<Halt>,
    pub particulars: Option<Box<Particulars>>,
    pub has_own_top_speed: bool,
}

impl From<Errand> for Assignment {
    fn from(errand: Errand) -> Self {
        Self { errand, halts: Vec::new(), particulars: None, has_own_top_speed: false }
    }
}

/// What does not change while the simulation runs.
pub(crate) struct Setup {
    pub map: Arc<Network>,
    pub settings: Settings,
    pub driving: Driving,
    /// Those of drivers, and of people on foot.
    pub species: Species<LaneSensor, Box<dyn AttentionPolicy<Observation> + Send + Sync>>,
    pub people: Species<LaneSensor>,
    pub minds: Minds,
    pub road_index: RoadIndex,
    /// Nothing on one thread.
    pub pool: Option<Arc<rayon::ThreadPool>>,
}

impl Setup {
    pub fn new(
        settings: Settings,
        map: Arc<Network>,
        minds: Minds,
        threads: usize,
    ) -> Result<Self, SimulationError> {
        let refuse = |error: &dyn std::fmt::Display| SimulationError::Setting(error.to_string());
        settings.detail.check()?;
        let ideal = HumanFactors::NONE.with_inattention(settings.human_factors.inattention);
        let factors = if settings.drivers == Drivers::Rule { ideal } else { settings.human_factors };
        let mut driving = Driving::new(map.clone())
            .with_habits(settings.habits)
            .with_human_factors(factors)
            .with_appraisals(settings.appraisals.clone());
        if settings.drivers == Drivers::Rule {
            let mut rude = Mapping::new();
            rude.insert(
                "politeness",
                TaskParameter::linear(0.0, &[0.0; 5], 0.0..=1.0).map_err(|error| refuse(&error))?,
            );
            driving = driving.with_mapping(&rude)?.with_habits(settings.habits.lawful());
        }
        driving = driving.with_mapping(&settings.mapping)?.with_plugins(settings.plugins.clone())?;
        add_groups(&settings.groups, &settings.plugins, &mut driving)?;
        let mut species = settings.affect.iter().cloned().fold(Driver::species(), Species::with_affect);
        if settings.drivers != Drivers::Emotion {
            species = species.with_emotion(None);
        }
        if let Some(range) = settings.sight {
            species =
                species.with_sensor(LaneSensor::default().with_range(range).map_err(|error| refuse(&error))?);
        }
        let ranges = [
            ("the thread count", threads as f64, MOST_THREADS),
            ("the share of distractible drivers", settings.distraction, 1.0),
            ("the time until towing", settings.towing, 1e8),
        ];
        if let Some((name, value, most)) =
            ranges.iter().find(|(_, value, most)| !(0.0..=*most).contains(value))
        {
            return Err(refuse(&format_args!("{name} is {value}, but must be from 0 to {most}")));
        }
        let is_parallel = threads != 1 && !cfg!(target_family = "wasm");
        let pool = is_parallel.then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
        let pool = pool.transpose().map_err(|error| refuse(&error))?;
        let attention: Box<dyn AttentionPolicy<Observation> + Send + Sync> =
            if factors.attention { Box::new(Scanning::default()) } else { Box::new(Salience::default()) };
        Ok(Self {
            driving,
            species: species.clone().with_attention(attention),
            people: species,
            minds,
            road_index: RoadIndex::default(),
            pool: pool.map(Arc::new),
            map,
            settings,
        })
    }

    pub fn rng(&self, key: u64, purpose: Purpose) -> impl Rng + use<> {
        keyed_rng(self.settings.seed, key, purpose as u64)
    }

    /// The personality that the seed gives to an agent.
    pub fn profile_of(&self, id: AgentId) -> Profile {
        match (self.settings.drivers, self.settings.enrolment.get(id)) {
            (Drivers::Rule, _) => Profile::default(),
            (_, Some(participant)) => participant.profile().clone(),
            _ => draw_group(self, id).1.draw(&mut self.rng(id.0, Purpose::Personality)),
        }
    }

    /// The participant who drives as this agent, or whom the seed draws for it.
    pub fn participant_of(&self, id: AgentId) -> Option<&Participant> {
        self.settings.enrolment.get(id).or_else(|| {
            let population = draw_group(self, id).1;
            let is_drawn = !population.participants().is_empty() && self.settings.drivers != Drivers::Rule;
            let origin =
                is_drawn.then(|| population.draw_with_origin(&mut self.rng(id.0, Purpose::Personality)).1);
            population.participants().get(origin??)
        })
    }

    /// The key of an agent's own draws. A participant has the same in every car, and on every map.
    pub fn person_of(&self, id: AgentId) -> u64 {
        self.settings.enrolment.get(id).map_or(id.0, |participant| participant.individuality(0).seed())
    }

    fn individuality_of(&self, id: AgentId) -> Individuality {
        Individuality::new(self.rng(self.person_of(id), Purpose::Individuality).next_u64())
    }

    /// The style of an agent whose dynamic profile is this, at any level.
    pub fn style_of(&self, id: AgentId, dynamic: &Profile, particulars: Option<&Particulars>) -> Style {
        let baseline = particulars.map_or_else(Baseline::default, |it| it.baseline);
        self.driving.personal_style(dynamic, Some(self.individuality_of(id)), &baseline)
    }

    /// The top speed of a vehicle whose own is not stated, where that of its kind is `usual`. A bicycle's is its rider's.
    pub fn top_speed_of(&self, id: AgentId, kind: VehicleKind, usual: f64) -> f64 {
        let differs = kind == VehicleKind::Bicycle && self.driving.human_factors().spread;
        if differs { usual * self.style_of(id, &self.profile_of(id), None).speed_factor() } else { usual }
    }

    /// The only place that makes a motorist: for a departure, and for a traveller who leaves the queues.
    pub fn motorist(&self, id: AgentId, body: Vehicle, assignment: Assignment, mind_seed: u64) -> Motorist {
        let (group, _) = draw_group(self, id);
        let mut driver = Driver::new(&self.driving, assignment.errand)
            .with_individuality(self.individuality_of(id))
            .with_halts(assignment.halts)
            .with_tree(&self.driving, group);
        if let Some(particulars) = &assignment.particulars {
            driver = particulars.instruct(driver);
        }
        driver.set_distractible(
            self.rng(self.person_of(id), Purpose::Distraction).random::<f64>() < self.settings.distraction,
        );
        Agent::new(self.profile_of(id), driver, body, mind_seed)
    }

    /// The road whose queue is `edge`.
    #[inline]
    pub fn road_of(&self, edge: EdgeId) -> RoadId {
        self.road_index.road(&self.map, edge)
    }
}
