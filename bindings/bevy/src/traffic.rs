//! The simulation as a resource, and what it reports.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_math::{DVec3, Vec3};
use bevy_time::Time;
use bevy_transform::helper::TransformHelper;
use ca2rve_simulation::host::{Axes, Host, Space};
use ca2rve_simulation::{AgentId, Event, Simulation, SimulationError};

/// The simulation, as a [`Host`] in Bevy's axes. Commands, snapshots and `explain` are on its
/// [`simulation_mut`](Host::simulation_mut). Inserting another replaces all agents.
#[derive(Resource)]
pub struct Traffic {
    pub(crate) host: Host,
    pub(crate) agents: BTreeMap<AgentId, Entity>,
    pub(crate) players: BTreeMap<Entity, AgentId>,
    pub(crate) props: BTreeMap<Entity, AgentId>,
    pub(crate) driven: BTreeSet<AgentId>,
    pub(crate) has_onlookers: bool,
}

impl Traffic {
    /// With Bevy's origin at that of the map.
    pub fn new(simulation: Simulation) -> Self {
        Self::within(simulation, Axes::Bevy.into())
    }

    /// With Bevy's origin at this point of the map. Real maps have coordinates in the millions,
    /// which a `Transform` cannot hold.
    ///
    /// # Errors
    /// If a coordinate is not finite.
    pub fn with_origin(simulation: Simulation, origin: [f64; 3]) -> Result<Self, SimulationError> {
        Ok(Self::within(simulation, Space::from(Axes::Bevy).with_origin(origin)?))
    }

    fn within(simulation: Simulation, space: Space) -> Self {
        let (agents, players, props, driven) = Default::default();
        Self { host: Host::new(simulation, space), agents, players, props, driven, has_onlookers: false }
    }

    /// Casts at most `budget` of the [rays](Host::sight_rays) by which drivers and people see, and switches that sight on.
    /// Call it in every frame. `is_blocked` says whether scenery lies between two points.
    pub fn cast_rays(&mut self, budget: usize, mut is_blocked: impl FnMut(Vec3, Vec3) -> bool) {
        self.use_ray_casts(true);
        let point = |point| DVec3::from(point).as_vec3();
        let answers: Vec<_> =
            self.sight_rays(budget).iter().map(|ray| is_blocked(point(ray.from), point(ray.to))).collect();
        // There is one for each ray.
        self.answer_rays(&answers).ok();
    }

    /// The entity of an agent or a player, while it has a body.
    pub fn entity(&self, id: AgentId) -> Option<Entity> {
        let player = || self.players.iter().find(|(_, other)| **other == id).map(|(&entity, _)| entity);
        self.agents.get(&id).copied().or_else(player)
    }
}

impl Deref for Traffic {
    type Target = Host;

    fn deref(&self) -> &Host {
        &self.host
    }
}

impl DerefMut for Traffic {
    fn deref_mut(&mut self) -> &mut Host {
        &mut self.host
    }
}

/// An event of the simulation. [`Traffic::entity`] finds those who took part.
#[derive(Clone, Debug, Message)]
#[non_exhaustive]
pub struct Happened {
    /// The simulated time.
    pub time: f64,
    /// What happened.
    pub event: Event,
}

/// A component asked for something that cannot be done. It is tried again in each frame.
#[derive(Debug, Message)]
#[non_exhaustive]
pub struct Refused {
    /// The entity that has, or had, the component.
    pub entity: Entity,
    /// Why.
    pub error: SimulationError,
}

/// An entity's position and yaw in the world.
pub(crate) fn placement(transforms: &TransformHelper, entity: Entity) -> ([f64; 3], f64) {
    let world = transforms.compute_global_transform(entity).unwrap_or_default();
    let forward = world.affine().transform_vector3(Vec3::NEG_Z).as_dvec3();
    (world.translation().as_dvec3().into(), (-forward.x).atan2(-forward.z))
}

pub(crate) fn advance(
    mut traffic: ResMut<Traffic>,
    time: Res<Time>,
    mut happened: MessageWriter<Happened>,
) -> Result {
    traffic.advance(time.delta_secs_f64())?;
    happened
        .write_batch(traffic.events().iter().map(|it| Happened { time: it.time, event: it.event.clone() }));
    Ok(())
}
