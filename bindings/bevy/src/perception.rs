//! Characters of the game's own, who see through its own ray casts. They need no plugin and no traffic.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{DVec3, Vec3};
use bevy_time::Time;
use bevy_transform::components::Transform;
use bevy_transform::helper::TransformHelper;
use ca2rve_simulation::SimulationError;
use ca2rve_simulation::host::{Individual, Percept, Ray, Thing};

use crate::traffic::placement;

/// An [`Individual`] in [`Axes::Bevy`](ca2rve_simulation::host::Axes::Bevy), whose eyes are at the
/// entity's origin and face -z.
#[derive(Component, Debug)]
#[require(Transform)]
pub struct Senses(pub Individual);

impl Senses {
    /// What it is aware of. An entity may have been despawned since.
    pub fn percepts(&self) -> impl Iterator<Item = (Entity, Percept)> + '_ {
        self.0.percepts().filter_map(|percept| Some((Entity::try_from_bits(percept.id)?, percept)))
    }
}

/// Those who have [`Senses`] can see or hear this entity.
#[derive(Clone, Copy, Component, Debug)]
#[require(Transform)]
pub struct Perceivable {
    /// The extent of a box around its origin, along its own axes.
    pub size: Vec3,
    /// How much it draws the eye.
    pub saliency: f64,
    /// The decibels that it gives off, or 0 for silence.
    pub loudness: f64,
    /// The game's own number for its kind.
    pub category: u16,
}

impl Default for Perceivable {
    /// A silent point with a saliency of 1.
    fn default() -> Self {
        Self { size: Vec3::ZERO, saliency: 1.0, loudness: 0.0, category: 0 }
    }
}

/// A line of sight. Neither the looker nor the target should count as in the way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sightline {
    /// The eye.
    pub from: Vec3,
    /// A point on or in the target.
    pub to: Vec3,
    /// Who looks.
    pub looker: Entity,
    /// At what.
    pub target: Entity,
}

impl Sightline {
    fn of(ray: &Ray, looker: Entity) -> Self {
        let [from, to] = [ray.from, ray.to].map(|point| DVec3::from(point).as_vec3());
        Self { from, to, looker, target: Entity::from_bits(ray.target) }
    }
}

/// Lets a system of the game run all [`Senses`], beside whatever it casts rays with.
///
/// ```
/// # use ca2rve_bevy::Perception;
/// fn look(mut perception: Perception) -> bevy_ecs::error::Result {
///     // A wall along x = 0.
///     Ok(perception.update(|line| line.from.x * line.to.x < 0.0)?)
/// }
/// bevy_app::App::new().add_systems(bevy_app::Update, look);
/// ```
#[derive(SystemParam)]
pub struct Perception<'w, 's> {
    time: Res<'w, Time>,
    lookers: Query<'w, 's, (Entity, &'static mut Senses)>,
    things: Query<'w, 's, (Entity, &'static Perceivable)>,
    transforms: TransformHelper<'w, 's>,
}

impl Perception<'_, '_> {
    /// Lets this frame pass for all of them.
    ///
    /// # Errors
    /// If a transform or a [`Perceivable`] is out of range. Whoever it does not concern is updated all the same.
    pub fn update(&mut self, mut is_blocked: impl FnMut(Sightline) -> bool) -> Result<(), SimulationError> {
        let things: Vec<_> = self.things.iter().map(|(entity, _)| self.thing(entity)).collect();
        let mut outcome = Ok(());
        for (looker, mut senses) in &mut self.lookers {
            let others: Vec<_> = things.iter().filter(|it| it.id != looker.to_bits()).copied().collect();
            let (eye, yaw) = placement(&self.transforms, looker);
            let cast = |ray: &Ray| is_blocked(Sightline::of(ray, looker));
            outcome = outcome.and(senses.0.update(self.time.delta_secs_f64(), eye, yaw, &others, cast));
        }
        outcome
    }

    /// How plainly `target` shows to `looker`, from 0 to 1, in a `light` from 0 to 1.
    ///
    /// # Errors
    /// If the looker has no [`Senses`], or a number is out of range.
    pub fn exposure(
        &self,
        looker: Entity,
        target: Entity,
        light: f64,
        mut is_blocked: impl FnMut(Sightline) -> bool,
    ) -> Result<f64, SimulationError> {
        let (_, senses) = self.lookers.get(looker).map_err(|_| senseless(looker))?;
        senses.0.exposure(&self.thing(target), light, |ray| is_blocked(Sightline::of(ray, looker)))
    }

    /// `victim` is hit by `attacker`, and knows at once from where.
    ///
    /// # Errors
    /// If the victim has no [`Senses`], or a number is out of range.
    pub fn hit(&mut self, victim: Entity, attacker: Entity) -> Result<(), SimulationError> {
        let attacker = self.thing(attacker);
        self.lookers.get_mut(victim).map_err(|_| senseless(victim))?.1.0.be_hit(&attacker)
    }

    fn thing(&self, entity: Entity) -> Thing {
        let it = self.things.get(entity).map_or_else(|_| Perceivable::default(), |(_, it)| *it);
        let (position, yaw) = placement(&self.transforms, entity);
        let mut thing = Thing::new(entity.to_bits(), position);
        (thing.yaw, thing.size) = (yaw, [it.size.z, it.size.x, it.size.y].map(f64::from));
        (thing.saliency, thing.loudness, thing.category) = (it.saliency, it.loudness, it.category);
        thing
    }
}

fn senseless(entity: Entity) -> SimulationError {
    SimulationError::Setting(format!("entity {entity} has no senses"))
}
