//! The near misses of players, and of drivers who are watched.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::measures::{ConflictDetector, Mover, Thresholds};
use crate::world::World;
use crate::{AgentId, Event};

/// Bodies farther apart cannot meet within a second, in metres.
const RANGE: f64 = 80.0;
/// The seconds between screenings.
const INTERVAL: f64 = 0.1;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct NearMisses {
    /// Those who are watched beside the players.
    drivers: BTreeSet<AgentId>,
    detector: ConflictDetector,
}

impl NearMisses {
    pub fn watch(&mut self, driver: AgentId) {
        self.drivers.insert(driver);
    }

    /// Follows the encounters of those who are watched, and reports those that are over.
    pub fn report(&mut self, world: &mut World) {
        if world.players.is_empty() && self.drivers.is_empty() && self.detector.encounters().next().is_none()
        {
            return;
        }
        let (thresholds, dt) = (Thresholds::of_near_misses(), world.clock.dt());
        let players: BTreeSet<_> = world.players.iter().map(|it| it.id()).collect();
        let is_watched = |id: AgentId| self.drivers.contains(&id) || players.contains(&id);
        let (matter, every) =
            (|ids: [AgentId; 2]| ids.into_iter().any(is_watched), (INTERVAL / dt).round().max(1.0));
        if world.clock.steps().is_multiple_of(every as u64) {
            let watched = world.scene.footprints().iter().filter(|it| is_watched(it.id));
            let centres: Vec<_> = watched.map(|it| it.centre).collect();
            let is_near =
                |it: &Mover<'_>| centres.iter().any(|centre| (centre - it.print.centre).norm() < RANGE);
            self.detector.screen(
                &Vec::from_iter(Mover::all(world).filter(is_near)),
                (&thresholds, every * dt),
                world,
                matter,
            );
        }
        for (mut agents, it) in self.detector.follow(&thresholds, world, matter) {
            if !is_watched(agents[0]) && is_watched(agents[1]) {
                agents.reverse();
            }
            if !it.has_touched {
                let (time_to_collision, post_encroachment) = (it.time_to_collision, it.post_encroachment);
                world.journal.record(Event::NearMiss { agents, time_to_collision, post_encroachment });
            }
        }
    }
}
