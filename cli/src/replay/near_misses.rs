//! Near misses among all drivers. The simulation reports only those of players and watched drivers.
//!
//! One counts here when a driver brakes hard less than a second from somebody.

use ca2rve_simulation::{AgentId, Member, Simulation};

/// In m/s². Drivers plan with up to 4.3, so anything harder has taken them by surprise.
const EVASIVE: f64 = 4.5;
const CRITICAL: f64 = 1.0;

/// Each driver who evades somebody just now, that other, and their time to collision.
pub fn evasions(simulation: &Simulation) -> Vec<([AgentId; 2], f64)> {
    let evades = |it: &&Member| it.body().acceleration() < -EVASIVE && !it.agent().mind().has_crashed();
    let threat = |it: &Member| {
        simulation.time_to_collision(it.id(), CRITICAL).map(|(other, seconds)| ([it.id(), other], seconds))
    };
    simulation.members().iter().filter(evades).filter_map(threat).collect()
}
