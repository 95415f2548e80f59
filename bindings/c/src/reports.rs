//! What a simulation tells of itself.

use std::ffi::c_char;

use ca2rve_simulation::host::{Timed, Totals};

use crate::boundary::{Ca2rveStatus, give_json, output};
use crate::simulation::{SIMULATIONS, with_host};
use crate::types::Ca2rveSimulation;

/// Gives the host's time in seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_time(simulation: Ca2rveSimulation, seconds: *mut f64) -> Ca2rveStatus {
    with_host(simulation, |host| {
        unsafe { output(seconds, "seconds") }?.write(host.time());
        Ok(())
    })
}

/// Gives a hash of all changing state. Equal runs have equal hashes, in every host.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_state_hash(simulation: Ca2rveSimulation, hash: *mut u64) -> Ca2rveStatus {
    with_host(simulation, |host| {
        unsafe { output(hash, "hash") }?.write(host.simulation().state_hash());
        Ok(())
    })
}

/// Gives the last frame's events, as a list of objects with `time`, `kind` and mostly `agent`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_events(
    simulation: Ca2rveSimulation,
    json: *mut *const c_char,
) -> Ca2rveStatus {
    with_host(simulation, |host| unsafe {
        give_json(&host.events().iter().map(Timed::to_json).collect::<Vec<_>>(), json)
    })
}

/// Gives what an agent sees, believes, feels and is about. Its coordinates are those of the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_explain(
    simulation: Ca2rveSimulation,
    id: u64,
    json: *mut *const c_char,
) -> Ca2rveStatus {
    with_host(simulation, |host| unsafe { give_json(&host.simulation().explain(id.into())?, json) })
}

/// Gives the totals that `ca2rve run --json` prints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_summary(
    simulation: Ca2rveSimulation,
    json: *mut *const c_char,
) -> Ca2rveStatus {
    with_host(simulation, |host| unsafe { give_json(&Totals::of(host.simulation()), json) })
}

/// Gives the warnings about the map, the demand and the options, as a list of strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_warnings(
    simulation: Ca2rveSimulation,
    json: *mut *const c_char,
) -> Ca2rveStatus {
    SIMULATIONS.call(simulation, |(_, warnings)| unsafe { give_json(warnings, json) })
}
