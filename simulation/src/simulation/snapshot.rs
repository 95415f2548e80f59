//! Snapshots of the whole simulation, and the one list of what they hold.

mod soundness;

use ca2rve::Clock;
use ca2rve::driver::Plugins;
use ca2rve::road::{HostSight, Lights};
use ca2rve::road_network::Network;
use serde::{Deserialize, Serialize};

use super::Simulation;
use crate::batches::Batches;
use crate::collision::{CollisionDetector, NearMisses, Wrecks};
use crate::control::{Parking, Triggers};
use crate::envelope::{self, Envelope};
use crate::insertion::{Bays, Fleet, Timetable};
use crate::levels::{Focus, Hosting, Jams, Levels, Passing, QueueTraffic, Queues};
use crate::measures::Recorder;
use crate::people::{Itinerants, People};
use crate::setup::{Settings, Setup};
use crate::world::{FrozenScene, Ids, Journal, Leaver, Players, Scenery, Vacancies, Vehicles, World};
use crate::{AgentId, Member, Minds, SimulationError, Statistics};

const ENVELOPE: Envelope = Envelope { magic: b"CA2RVE\x1a\n", contents: "a snapshot" };

/// What follows the map. Upgrades of earlier versions find it by this name.
#[derive(Serialize, Deserialize)]
#[serde(rename = "ca2rve::Snapshot")]
struct Contents<Settings, State, Recorder> {
    settings: Settings,
    state: State,
    /// It is no part of the state, so that measuring leaves the hash alone.
    #[serde(default = "Option::default")]
    recorder: Option<Recorder>,
}

/// Declares the state twice from one list: owned for reading, and borrowed for writing without a copy.
macro_rules! state {
    ($($(#[$reading:meta])* $field:ident: $type:ty,)*) => {
        #[derive(Serialize, Deserialize)]
        struct State { $($(#[$reading])* $field: $type,)* }

        #[derive(Serialize)]
        struct StateRef<'a> { $($field: &'a $type,)* }
    };
}

// All that a snapshot holds beyond the map and the settings. A new field needs `#[serde(default)]`.
// A part that has caches gives only what lasts, by `stored`, and derives the rest again in `from_stored`.
state! {
    clock: Clock,
    members: Vec<Member>,
    ids: Ids,
    vacancies: Vacancies,
    timetable: Timetable,
    touching: Vec<[AgentId; 2]>,
    statistics: Statistics,
    metres_of_removed: f64,
    scenery: Scenery,
    players: Players,
    near_misses: NearMisses,
    // Their commands are checked when they fire, so the check of indices passes over them.
    #[serde(skip_serializing)]
    triggers: Triggers,
    parking: Parking,
    leavers: Vec<Leaver>,
    people: People,
    wrecks: Wrecks,
    queues: Option<Box<QueueTraffic>>,
    passing: Vec<Passing>,
    hosting: Hosting,
    focus: Focus,
    jams: Jams,
    lights: Lights,
    #[serde(default)]
    bays: Bays,
    #[serde(default)]
    host_sight: Option<HostSight>,
    #[serde(default)]
    itinerants: Itinerants,
}

impl<'a> StateRef<'a> {
    fn of(simulation: &'a Simulation) -> Self {
        let Simulation {
            world,
            levels,
            timetable,
            detector,
            wrecks,
            near_misses,
            parking,
            triggers,
            bays,
            ..
        } = simulation;
        let World { clock, ids, vacancies, people, itinerants, players, scenery, .. } = world;
        let Levels { hosting, focus, jams, .. } = levels;
        let (members, metres_of_removed) = world.vehicles.stored();
        let (statistics, leavers) = world.journal.stored();
        let (queues, passing) = levels.queues.stored();
        let (touching, lights) = (detector.stored(), world.scene.lights());
        Self {
            clock,
            members,
            ids,
            vacancies,
            timetable,
            touching,
            statistics,
            metres_of_removed,
            scenery,
            players,
            near_misses,
            triggers,
            parking,
            leavers,
            people,
            wrecks,
            queues,
            passing,
            hosting,
            focus,
            jams,
            lights,
            bays,
            host_sight: world.scene.traffic().host_sight(),
            itinerants,
        }
    }
}

impl State {
    fn into_simulation(self, setup: Setup) -> Simulation {
        let mut scene = FrozenScene::new(&setup, &self.scenery);
        *scene.lights_mut() = self.lights;
        scene.traffic_mut().set_host_sight(self.host_sight);
        let queues = Queues::from_stored(self.queues, self.passing, &setup);
        let mut world = World {
            setup,
            clock: self.clock,
            ids: self.ids,
            vehicles: Vehicles::from_stored(self.members, self.metres_of_removed),
            vacancies: self.vacancies,
            people: self.people,
            itinerants: self.itinerants,
            players: self.players,
            scenery: self.scenery,
            scene,
            journal: Journal::from_stored(self.statistics, self.leavers),
        };
        world.freeze();
        Simulation {
            fleet: Fleet::new(world.map()),
            world,
            levels: Levels { queues, hosting: self.hosting, focus: self.focus, jams: self.jams },
            timetable: self.timetable,
            batches: Batches::default(),
            detector: CollisionDetector::from_stored(self.touching),
            wrecks: self.wrecks,
            near_misses: self.near_misses,
            parking: self.parking,
            triggers: self.triggers,
            bays: self.bays,
            recorder: None,
            warnings: Vec::new(),
            lesson: None,
        }
    }
}

impl Simulation {
    /// Everything needed to go on from here bit for bit, the map included.
    ///
    /// # Errors
    /// None in practice: the result is that of the encoder.
    pub fn snapshot(&self) -> Result<Vec<u8>, SimulationError> {
        let contents = Contents {
            settings: &self.world.setup.settings,
            state: StateRef::of(self),
            recorder: self.recorder.as_ref(),
        };
        ENVELOPE.seal(&(self.map(), contents)).map_err(SimulationError::Snapshot)
    }

    /// The simulation of a [`snapshot`](Self::snapshot), on this many threads (0 is one per core).
    ///
    /// # Errors
    /// If the bytes are not a snapshot, were cut or altered, or come from a later version, or if it
    /// has plug-ins other than the built-in ones.
    pub fn restore(bytes: &[u8], threads: usize) -> Result<Self, SimulationError> {
        Self::restorer().threads(threads).restore(bytes)
    }

    /// Restores a simulation that has parts of your own.
    pub fn restorer() -> Restorer {
        Restorer::default()
    }

    /// A hash of all changing state. Equal runs have equal hashes.
    pub fn state_hash(&self) -> u64 {
        envelope::hash(&StateRef::of(self))
    }
}

/// What a snapshot cannot hold: the types of your own parts, and the number of threads. See [`Simulation::restorer`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Restorer {
    threads: usize,
    plugins: Vec<Plugins>,
    minds: Minds,
}

impl Restorer {
    /// The number of threads. The default, 0, is one per core.
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = count;
        self
    }

    /// Adds plug-ins that the simulation or one of its groups was built with. Only their types count: settings and state
    /// are the saved ones.
    pub fn plugins(mut self, plugins: Plugins) -> Self {
        self.plugins.push(plugins);
        self
    }

    /// The minds on foot that the simulation was built with.
    pub fn minds(mut self, minds: Minds) -> Self {
        self.minds = minds;
        self
    }

    /// The simulation of a [snapshot](Simulation::snapshot).
    ///
    /// # Errors
    /// As for [`Simulation::restore`], with the name of each plug-in or mind that is missing or cannot read its state.
    pub fn restore(self, bytes: &[u8]) -> Result<Simulation, SimulationError> {
        let (map, Contents { mut settings, mut state, recorder }): (
            Network,
            Contents<Settings, State, Box<Recorder>>,
        ) = ENVELOPE.open(bytes, ca2rve_stored::v1::snapshot).map_err(SimulationError::Snapshot)?;
        soundness::check(&state, recorder.as_deref(), &map).map_err(SimulationError::Snapshot)?;
        let unusable = |error: ca2rve::Error| SimulationError::Snapshot(error.to_string());
        settings.restore_plugins(&self.plugins).map_err(unusable)?;
        let setup = Setup::new(settings, map.into(), self.minds, self.threads)?;
        let prepared =
            state.people.prepare(&setup, state.clock.now()).and_then(|()| state.itinerants.prepare());
        prepared.map_err(|error| SimulationError::Snapshot(error.to_string()))?;
        for member in &mut state.members {
            member.agent.mind_mut().restore_plugins(&setup.driving).map_err(unusable)?;
        }
        Ok(Simulation { recorder, ..state.into_simulation(setup) })
    }
}
