//! An entity for every body.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use bevy_math::{DVec3, Quat};
use bevy_transform::components::Transform;
use ca2rve_simulation::host::{Axes, Pose, Space};

use crate::{Driven, Player, Traffic};

/// A body of the simulation, with its [`Pose`] in this frame. The plugin spawns and despawns the
/// entity, and sets its translation and rotation. Add a mesh where it is `Added`, with its origin on
/// the ground and its front toward -z. Despawning the entity takes the body out of the simulation.
#[derive(Component, Debug)]
pub struct Agent(Pose);

impl Deref for Agent {
    type Target = Pose;

    fn deref(&self) -> &Pose {
        &self.0
    }
}

/// Drops entities of an earlier [`Traffic`], and agents whose entities the game has despawned.
pub(crate) fn drop_strays(
    mut commands: Commands,
    mut traffic: ResMut<Traffic>,
    agents: Query<(Entity, &Agent)>,
) {
    let Traffic { host, agents: entities, players, .. } = &mut *traffic;
    for (entity, _) in agents.iter().filter(|(entity, agent)| entities.get(&agent.id) != Some(entity)) {
        commands.entity(entity).despawn();
    }
    for (id, entity) in entities.extract_if(.., |_, entity| !agents.contains(*entity)) {
        players.remove(&entity);
        // It may have left by itself.
        host.simulation_mut().remove(id).ok();
    }
}

pub(crate) fn show(
    mut commands: Commands,
    mut traffic: ResMut<Traffic>,
    mut agents: Query<(&mut Agent, &mut Transform, Has<Player>, Has<Driven>)>,
) {
    let Traffic { host, agents: entities, players, .. } = &mut *traffic;
    let poses = host.poses();
    // A driver who gets out keeps the id, and needs another mesh.
    entities.retain(|id, &mut entity| {
        let pose = poses.binary_search_by_key(id, |pose| pose.id).ok().map(|index| &poses[index]);
        let Some((pose, (mut agent, mut transform, is_steered, is_driven))) =
            pose.zip(agents.get_mut(entity).ok()).filter(|(pose, (agent, ..))| pose.kind == agent.kind)
        else {
            commands.entity(entity).try_despawn();
            return false;
        };
        agent.0 = *pose;
        if !is_steered && !is_driven {
            *transform = transform_of(pose).with_scale(transform.scale);
        }
        true
    });
    for pose in poses.iter().filter(|pose| !(pose.is_player && players.values().any(|&id| id == pose.id))) {
        entities.entry(pose.id).or_insert_with(|| commands.spawn((Agent(*pose), transform_of(pose))).id());
    }
}

fn transform_of(pose: &Pose) -> Transform {
    let rotation = Space::from(Axes::Bevy).rotation(pose.yaw, pose.pitch, pose.roll);
    Transform::from_translation(DVec3::from(pose.position).as_vec3())
        .with_rotation(Quat::from_array(rotation.map(|it| it as f32)))
}
