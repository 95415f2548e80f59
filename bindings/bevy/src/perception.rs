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
        let thing = |(entity, it): (Entity, &Perceivable)| {
            let (position, yaw) = placement(&self.transforms, entity);
            let mut thing = Thing::new(entity.to_bits(), position);
            (thing.yaw, thing.size) = (yaw, [it.size.z, it.size.x, it.size.y].map(f64::from));
            (thing.saliency, thing.loudness, thing.category) = (it.saliency, it.loudness, it.category);
            thing
        };
        let (things, mut outcome) = (self.things.iter().map(thing).collect::<Vec<_>>(), Ok(()));
        for (looker, mut senses) in &mut self.lookers {
            let others: Vec<_> = things.iter().filter(|it| it.id != looker.to_bits()).copied().collect();
            let (eye, yaw) = placement(&self.transforms, looker);
            let cast = |ray: &Ray| {
                let [from, to] = [ray.from, ray.to].map(|point| DVec3::from(point).as_vec3());
                is_blocked(Sightline { from, to, looker, target: Entity::from_bits(ray.target) })
            };
            outcome = outcome.and(senses.0.update(self.time.delta_secs_f64(), eye, yaw, &others, cast));
        }
        outcome
    }
}
