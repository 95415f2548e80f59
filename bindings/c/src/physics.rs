//! Vehicles that the host's physics moves.

use std::ffi::c_char;

use ca2rve_simulation::host::{BodyState, from_text};

use crate::boundary::{Ca2rveStatus, array, fill, text};
use crate::simulation::with_host;
use crate::types::{Ca2rveSimulation, Ca2rveVector};

/// Where the host's physics has a vehicle just now.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Ca2rveBodyState {
    /// Whose.
    pub id: u64,
    /// The centre of its footprint, on the ground.
    pub position: Ca2rveVector,
    /// The way that it faces.
    pub yaw: f64,
    /// That of the same point.
    pub velocity: Ca2rveVector,
}

/// What a driver does with the pedals, the wheel and the gear lever.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Ca2rveActuation {
    /// Who.
    pub id: u64,
    /// From 0 to 1.
    pub throttle: f64,
    /// From 0 to 1.
    pub brake: f64,
    /// The front wheels' yaw against the body, in radians.
    pub steering: f64,
    /// How far the vehicle is beside the driver's path.
    pub deviation: f64,
    /// 1 for forward, or -1 for reverse.
    pub gear: i8,
}

/// Lets the host's physics move a driver's vehicle, or changes what the driver is told of it. `chassis` is TOML or
/// JSON with the optional keys `acceleration`, `braking` and `grip` in m/s2, `steering_lock` in radians, `wheelbase` in
/// metres, and `reports_contact`. In each frame, report the bodies, advance, and apply the actuations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_attach_chassis(
    simulation: Ca2rveSimulation,
    id: u64,
    chassis: *const c_char,
) -> Ca2rveStatus {
    with_host(simulation, |host| {
        Ok(host.attach_chassis(id.into(), from_text(unsafe { text(chassis, "chassis") }?)?)?)
    })
}

/// Lets the vehicle move by itself again, from wherever it is.
#[unsafe(no_mangle)]
pub extern "C" fn ca2rve_detach_chassis(simulation: Ca2rveSimulation, id: u64) -> Ca2rveStatus {
    with_host(simulation, |host| Ok(host.detach_chassis(id.into())?))
}

/// Says where vehicles with a chassis are now. None is taken if a number is not finite, a speed is over 100 m/s, or
/// a vehicle is over 10 m farther from its last pose than that speed could take it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_report_bodies(
    simulation: Ca2rveSimulation,
    bodies: *const Ca2rveBodyState,
    count: usize,
) -> Ca2rveStatus {
    with_host(simulation, |host| {
        let state = |it: &Ca2rveBodyState| {
            BodyState::new(it.id.into(), it.position.into(), it.yaw, it.velocity.into())
        };
        Ok(host.report_bodies(
            &unsafe { array(bodies, count, "bodies") }?.iter().map(state).collect::<Vec<_>>(),
        )?)
    })
}

/// Fills `actuations` with one for each vehicle that has a chassis, in the order of their ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_actuations(
    simulation: Ca2rveSimulation,
    actuations: *mut Ca2rveActuation,
    capacity: usize,
    count: *mut usize,
) -> Ca2rveStatus {
    with_host(simulation, |host| {
        let all = host.actuations().map(|(id, it)| Ca2rveActuation {
            id: id.number(),
            throttle: it.throttle,
            brake: it.brake,
            steering: it.steering,
            deviation: it.deviation,
            gear: it.gear,
        });
        unsafe { fill(all, (actuations, capacity), count) }
    })
}

/// Says that a driver's vehicle has crashed into `other`, or with `UINT64_MAX` into the host's scenery. It is then a wreck.
#[unsafe(no_mangle)]
pub extern "C" fn ca2rve_report_contact(simulation: Ca2rveSimulation, id: u64, other: u64) -> Ca2rveStatus {
    with_host(simulation, |host| {
        Ok(host.report_contact(id.into(), (other != u64::MAX).then(|| other.into()))?)
    })
}
