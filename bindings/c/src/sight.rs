//! Drivers and people who see past the host's own scenery.

use crate::boundary::{Ca2rveStatus, Failure, array, fill, output};
use crate::simulation::with_host;
use crate::types::{Ca2rveRay, Ca2rveSimulation};

/// Sets whether the host's scenery blocks the view of drivers and people. While it does, cast the `ca2rve_sight_rays`
/// in every frame: whatever has no answer is a blind spot.
#[unsafe(no_mangle)]
pub extern "C" fn ca2rve_use_ray_casts(simulation: Ca2rveSimulation, is_on: bool) -> Ca2rveStatus {
    with_host(simulation, |host| {
        host.use_ray_casts(is_on);
        Ok(())
    })
}

/// Fills `rays` with at most `budget` that the next step needs, the most urgent first, and sets `count` to how many
/// those are. Each call gives the next ones. Only scenery should count as in the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_sight_rays(
    simulation: Ca2rveSimulation,
    rays: *mut Ca2rveRay,
    budget: usize,
    count: *mut usize,
) -> Ca2rveStatus {
    with_host(simulation, |host| {
        unsafe { output(count, "count") }?;
        if rays.is_null() && budget > 0 {
            return Err(Failure::null("rays"));
        }
        unsafe { fill(host.sight_rays(budget).iter().map(Into::into), (rays, budget), count) }
    })
}

/// Says of each of the last `ca2rve_sight_rays` whether it is blocked, by a byte that is not 0. This may come frames later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_answer_rays(
    simulation: Ca2rveSimulation,
    is_blocked: *const u8,
    count: usize,
) -> Ca2rveStatus {
    with_host(simulation, |host| {
        let answers = unsafe { array(is_blocked, count, "is_blocked") }?;
        Ok(host.answer_rays(&answers.iter().map(|&byte| byte != 0).collect::<Vec<_>>())?)
    })
}
