//! Cameras, and things that block the drivers' view.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use bevy_transform::helper::TransformHelper;

use crate::traffic::placement;
use crate::{Refused, Traffic};

/// An observer, such as a camera: the levels of detail are chosen around this entity. The simulation
/// needs a level other than cognitive. Once there has been one, these replace its own observers.
#[derive(Clone, Copy, Component, Debug, Default)]
#[require(Transform)]
pub struct Onlooker;

/// A box that blocks the drivers' view. It stands on the entity's origin, and stays where it is first seen.
#[derive(Clone, Copy, Component, Debug)]
#[require(Transform)]
pub struct Prop {
    /// Its extent along the entity's own axes.
    pub size: Vec3,
}

pub(crate) fn look_on(
    mut traffic: ResMut<Traffic>,
    onlookers: Query<Entity, With<Onlooker>>,
    transforms: TransformHelper,
    mut refused: MessageWriter<Refused>,
) {
    traffic.has_onlookers |= !onlookers.is_empty();
    if traffic.has_onlookers {
        let points: Vec<_> = onlookers.iter().map(|entity| placement(&transforms, entity).0).collect();
        let failed = onlookers.iter().next().zip(traffic.set_observers(&points).err());
        refused.write_batch(failed.map(|(entity, error)| Refused { entity, error }));
    }
}

pub(crate) fn place_props(
    mut traffic: ResMut<Traffic>,
    boxes: Query<(Entity, &Prop)>,
    transforms: TransformHelper,
    mut refused: MessageWriter<Refused>,
) {
    let Traffic { host, props, .. } = &mut *traffic;
    for (_, id) in props.extract_if(.., |&entity, _| !boxes.contains(entity)) {
        host.simulation_mut().remove(id).ok();
    }
    for (entity, Prop { size }) in &boxes {
        if !props.contains_key(&entity) {
            let (position, yaw) = placement(&transforms, entity);
            match host.add_prop(position, yaw, [size.z, size.x, size.y].map(f64::from)) {
                Ok(id) => props.extend([(entity, id)]),
                Err(error) => _ = refused.write(Refused { entity, error }),
            }
        }
    }
}
