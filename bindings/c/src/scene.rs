//! The map, what stands on it, and who looks on.

use std::ffi::{c_char, c_void};

use ca2rve::road_network::Aspect;
use ca2rve_simulation::host::Light;

use crate::boundary::{Ca2rveStatus, Failure, array, fill, give_json, output};
use crate::simulation::with_host;
use crate::types::{Ca2rveRay, Ca2rveRayCast, Ca2rveSimulation, Ca2rveVector};

/// What a traffic light shows.
#[repr(C)]
pub enum Ca2rveAspect {
    /// It is dark or flashing.
    Off = 0,
    /// Stop.
    Red = 1,
    /// Stop, if that is still possible.
    Yellow = 2,
    /// Go.
    Green = 3,
}

/// The traffic light for one way through a junction.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Ca2rveLight {
    /// The middle of its stop line.
    pub position: Ca2rveVector,
    /// The way that the traffic there faces.
    pub yaw: f64,
    /// A `Ca2rveAspect`.
    pub aspect: u32,
}

impl From<Light> for Ca2rveLight {
    fn from(light: Light) -> Self {
        let aspect = match light.aspect {
            Aspect::Red => Ca2rveAspect::Red,
            Aspect::Yellow => Ca2rveAspect::Yellow,
            Aspect::Green => Ca2rveAspect::Green,
            _ => Ca2rveAspect::Off,
        };
        Self { position: light.position.into(), yaw: light.yaw, aspect: aspect as u32 }
    }
}

/// Gives every lane, as a list of objects with `name`, `is_connector`, `width` and `points`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_lanes(
    simulation: Ca2rveSimulation,
    json: *mut *const c_char,
) -> Ca2rveStatus {
    with_host(simulation, |host| unsafe { give_json(&host.lanes().collect::<Vec<_>>(), json) })
}

/// Fills `lights` with every traffic light, always in the same order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_lights(
    simulation: Ca2rveSimulation,
    lights: *mut Ca2rveLight,
    capacity: usize,
    count: *mut usize,
) -> Ca2rveStatus {
    with_host(simulation, |host| unsafe { fill(host.lights().map(Into::into), (lights, capacity), count) })
}

/// Puts up a box that blocks the drivers' view. `size` is its length along the yaw, its width and its height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_add_prop(
    simulation: Ca2rveSimulation,
    position: Ca2rveVector,
    yaw: f64,
    size: Ca2rveVector,
    id: *mut u64,
) -> Ca2rveStatus {
    with_host(simulation, |host| {
        unsafe { output(id, "id") }?.write(host.add_prop(position.into(), yaw, size.into())?.number());
        Ok(())
    })
}

/// Blocks the lane at `position`. Drivers stop or pass.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_add_obstacle(
    simulation: Ca2rveSimulation,
    position: Ca2rveVector,
    length: f64,
    width: f64,
    id: *mut u64,
) -> Ca2rveStatus {
    with_host(simulation, |host| {
        unsafe { output(id, "id") }?.write(host.add_obstacle(position.into(), [length, width])?.number());
        Ok(())
    })
}

/// Replaces the points, such as the cameras, around which the levels of detail are chosen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_set_observers(
    simulation: Ca2rveSimulation,
    points: *const Ca2rveVector,
    count: usize,
) -> Ca2rveStatus {
    with_host(simulation, |host| {
        let points: Vec<_> = unsafe { array(points, count, "points") }?.iter().map(|&it| it.into()).collect();
        Ok(host.set_observers(&points)?)
    })
}

/// Finds the roads that can be seen from each `cell` of the map, with the host's ray casts up to
/// `range`. From then on, vehicles that no observer can see need no body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_bake_visibility(
    simulation: Ca2rveSimulation,
    is_blocked: Ca2rveRayCast,
    context: *mut c_void,
    cell: f64,
    range: f64,
) -> Ca2rveStatus {
    with_host(simulation, |host| {
        let is_blocked = is_blocked.ok_or_else(|| Failure::null("is_blocked"))?;
        let cast = |from: [f64; 3], to: [f64; 3]| unsafe {
            is_blocked(context, &Ca2rveRay { from: from.into(), to: to.into(), target: u64::MAX })
        };
        Ok(host.bake_visibility(cast, cell, range)?)
    })
}
