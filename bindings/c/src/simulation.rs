//! Making, running and directing a simulation.

use std::ffi::c_char;

use ca2rve::road_network::Side;
use ca2rve_simulation::Simulation;
use ca2rve_simulation::host::{Host, Kind, Options, from_text};

use crate::boundary::{Ca2rveStatus, Failure, Result, array, call, fill, give_bytes, output, text};
use crate::handles::Handles;
use crate::types::{self, Ca2rvePose, Ca2rveSimulation, Ca2rveSpace, Ca2rveVector, chosen};

/// Each with the warnings of its setting up.
pub(crate) static SIMULATIONS: Handles<(Host, Vec<String>)> = Handles::new("simulation");

pub(crate) fn with_host(
    simulation: Ca2rveSimulation,
    body: impl FnOnce(&mut Host) -> Result,
) -> Ca2rveStatus {
    SIMULATIONS.call(simulation, |(host, _)| body(host))
}

/// Sets a simulation up. `options` are those of `ca2rve run`, in TOML or JSON: "" is the built-in
/// town, and "input = 'city.xodr'\nvehicles = 200" a map of your own. `splines` holds what a `.roads` file does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_new(
    options: *const c_char,
    space: *const Ca2rveSpace,
    simulation: *mut Ca2rveSimulation,
) -> Ca2rveStatus {
    call(|| {
        let (handle, space) = unsafe { (output(simulation, "simulation")?, types::space(space)?) };
        let (options, mut warnings) =
            (from_text::<Options>(unsafe { text(options, "options") }?)?, Vec::new());
        let (made, _) =
            options.simulation(&mut |more| warnings.extend_from_slice(more)).map_err(Failure::input)?;
        handle.write(SIMULATIONS.add((Host::new(made, space), warnings)));
        Ok(())
    })
}

/// Goes on from a snapshot, on this many threads (0 is one per core).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_restore(
    bytes: *const u8,
    length: usize,
    threads: usize,
    space: *const Ca2rveSpace,
    simulation: *mut Ca2rveSimulation,
) -> Ca2rveStatus {
    call(|| {
        let (handle, space) = unsafe { (output(simulation, "simulation")?, types::space(space)?) };
        let restored = Simulation::restore(unsafe { array(bytes, length, "bytes") }?, threads)?;
        handle.write(SIMULATIONS.add((Host::new(restored, space), Vec::new())));
        Ok(())
    })
}

/// Gives everything needed to go on from the last step bit for bit, the map included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_snapshot(
    simulation: Ca2rveSimulation,
    bytes: *mut *const u8,
    length: *mut usize,
) -> Ca2rveStatus {
    with_host(simulation, |host| unsafe { give_bytes(host.simulation().snapshot()?, bytes, length) })
}

/// Ends a simulation.
#[unsafe(no_mangle)]
pub extern "C" fn ca2rve_free(simulation: Ca2rveSimulation) -> Ca2rveStatus {
    SIMULATIONS.free(simulation)
}

/// Lets a frame of 0 to 3,600 seconds pass. The frame rate changes no result.
#[unsafe(no_mangle)]
pub extern "C" fn ca2rve_advance(simulation: Ca2rveSimulation, seconds: f64) -> Ca2rveStatus {
    with_host(simulation, |host| Ok(host.advance(seconds).map(drop)?))
}

/// Takes exactly one step, for a host with a fixed step of its own.
#[unsafe(no_mangle)]
pub extern "C" fn ca2rve_step(simulation: Ca2rveSimulation) -> Ca2rveStatus {
    with_host(simulation, |host| {
        host.step();
        Ok(())
    })
}

/// Fills `poses` with every body at the host's time, in the order of their ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_poses(
    simulation: Ca2rveSimulation,
    poses: *mut Ca2rvePose,
    capacity: usize,
    count: *mut usize,
) -> Ca2rveStatus {
    with_host(simulation, |host| unsafe {
        fill(host.poses().iter().map(Into::into), (poses, capacity), count)
    })
}

/// Carries out a command of a scenario, in TOML or JSON, such as "stop = 'v3'". Its coordinates are
/// those of the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_command(
    simulation: Ca2rveSimulation,
    command: *const c_char,
) -> Ca2rveStatus {
    with_host(simulation, |host| {
        Ok(host.simulation_mut().command(&from_text(unsafe { text(command, "command") }?)?)?)
    })
}

/// Gives the id of the agent or player with this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_find(
    simulation: Ca2rveSimulation,
    name: *const c_char,
    id: *mut u64,
) -> Ca2rveStatus {
    with_host(simulation, |host| {
        let (name, id) = unsafe { (text(name, "name")?, output(id, "id")?) };
        let unknown = || Failure(Ca2rveStatus::UnknownAgent, format!("nobody is called {name:?}"));
        id.write(host.simulation().find(&name.into()).ok_or_else(unknown)?.number());
        Ok(())
    })
}

/// Adds a standing player of a `Ca2rveKind`, whom the host moves and everybody else respects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_add_player(
    simulation: Ca2rveSimulation,
    name: *const c_char,
    kind: u32,
    position: Ca2rveVector,
    yaw: f64,
    id: *mut u64,
) -> Ca2rveStatus {
    with_host(simulation, |host| {
        let (name, id) = unsafe { (text(name, "name")?, output(id, "id")?) };
        id.write(
            host.add_player(
                name,
                chosen(&Kind::ALL[..=Kind::Obstacle as usize], kind, "Ca2rveKind")?,
                position.into(),
                yaw,
            )?
            .number(),
        );
        Ok(())
    })
}

/// Says where a player is now. Without further calls it coasts to a stop.
#[unsafe(no_mangle)]
pub extern "C" fn ca2rve_move_player(
    simulation: Ca2rveSimulation,
    id: u64,
    position: Ca2rveVector,
    yaw: f64,
    speed: f64,
) -> Ca2rveStatus {
    with_host(simulation, |host| Ok(host.move_player(id.into(), position.into(), yaw, speed)?))
}

/// Switches a player's left indicator on with 1, its right one with -1, or both off with 0.
#[unsafe(no_mangle)]
pub extern "C" fn ca2rve_set_indicator(simulation: Ca2rveSimulation, id: u64, side: i32) -> Ca2rveStatus {
    with_host(simulation, |host| {
        let side = match side {
            1 => Some(Side::Left),
            -1 => Some(Side::Right),
            0 => None,
            _ => return Err(Failure::input(format!("an indicator is 1, -1 or 0, and not {side}"))),
        };
        Ok(host.simulation_mut().set_indicator(id.into(), side)?)
    })
}

/// Makes a driver's vehicle a player with the same id, as when the host's physics reports a contact.
#[unsafe(no_mangle)]
pub extern "C" fn ca2rve_take_over(simulation: Ca2rveSimulation, id: u64) -> Ca2rveStatus {
    with_host(simulation, |host| Ok(host.simulation_mut().take_over(id.into())?))
}

/// Gives it back to its driver, who steers onto the lane from there.
#[unsafe(no_mangle)]
pub extern "C" fn ca2rve_hand_back(simulation: Ca2rveSimulation, id: u64) -> Ca2rveStatus {
    with_host(simulation, |host| Ok(host.simulation_mut().hand_back(id.into())?))
}

/// Takes an agent, a player, a prop or an obstacle away.
#[unsafe(no_mangle)]
pub extern "C" fn ca2rve_remove(simulation: Ca2rveSimulation, id: u64) -> Ca2rveStatus {
    with_host(simulation, |host| Ok(host.simulation_mut().remove(id.into())?))
}
