//! Vehicles that the game's physics moves, while their drivers work the pedals and the wheel.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::helper::TransformHelper;
use ca2rve_simulation::host::{Actuation, BodyState, Chassis};

use crate::traffic::placement;
use crate::{Agent, Refused, Traffic};

/// On an [`Agent`] that has a driver: the game's physics moves this entity, and the plugin no longer does. Removing it
/// lets the vehicle move by itself again. [`Host::report_contact`](ca2rve_simulation::host::Host::report_contact) says
/// when it has crashed.
#[derive(Clone, Component, Debug, Default)]
#[non_exhaustive]
pub struct Driven {
    /// What the driver is told of the vehicle. It can be changed at any time.
    pub chassis: Chassis,
    /// That of the entity's origin, which the game keeps up to date.
    pub velocity: Vec3,
    /// What the driver does, which the plugin keeps up to date and the game applies.
    pub actuation: Actuation,
}

pub(crate) fn report(
    mut traffic: ResMut<Traffic>,
    agents: Query<(Entity, &Agent, &Driven)>,
    transforms: TransformHelper,
    mut refused: MessageWriter<Refused>,
) {
    let Traffic { host, driven, agents: entities, .. } = &mut *traffic;
    for id in driven.extract_if(.., |id| entities.get(id).is_none_or(|&entity| !agents.contains(entity))) {
        // It may have left by itself.
        host.detach_chassis(id).ok();
    }
    for (entity, agent, it) in &agents {
        let known = host.simulation().member(agent.id).and_then(|member| member.body().chassis());
        let attached =
            if known == Some(&it.chassis) { Ok(()) } else { host.attach_chassis(agent.id, it.chassis) };
        let (position, yaw) = placement(&transforms, entity);
        let state = BodyState::new(agent.id, position, yaw, it.velocity.as_dvec3().into());
        driven.insert(agent.id);
        let outcome = attached.and_then(|()| host.report_bodies(&[state]));
        refused.write_batch(outcome.err().map(|error| Refused { entity, error }));
    }
}

pub(crate) fn actuate(traffic: Res<Traffic>, mut driven: Query<&mut Driven>) {
    for (id, actuation) in traffic.actuations() {
        if let Some(mut it) = traffic.entity(id).and_then(|entity| driven.get_mut(entity).ok()) {
            it.actuation = actuation;
        }
    }
}
