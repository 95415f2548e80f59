//! The traffic news, by which residents, and queued drivers who roam, choose their way. Without it all take the same
//! few streets, and a town that is left to run fills those up.

use ca2rve::driver::Errand;
use ca2rve::road_network::RoadId;
use serde::{Deserialize, Serialize};

use super::Queues;
use crate::world::World;

/// The seconds in which every road is looked at once.
const ROUND: f64 = 10.0;
/// The seconds that each vehicle on a full road is reckoned to cost.
const DELAY_EACH: f64 = 6.0;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Jams {
    /// In seconds, by road.
    delays: Vec<f32>,
    next: usize,
}

impl Jams {
    pub fn delay(&self, road: RoadId) -> f64 {
        self.delays.get(road.index()).map_or(0.0, |&seconds| f64::from(seconds))
    }

    /// Infinite for a closed road.
    pub(super) fn delay_or_closure(&self, road: RoadId, world: &World) -> f64 {
        if world.is_closed(road) { f64::INFINITY } else { self.delay(road) }
    }

    /// Looks at this step's share of the roads.
    pub(super) fn update(&mut self, world: &World, queues: &Queues) {
        let Some(queues) = queues.traffic().filter(|_| world.setup.settings.errand == Errand::Roam) else {
            return;
        };
        let (map, roads) = (world.map(), world.map().roads().len());
        self.delays.resize(roads, 0.0);
        for _ in 0..(roads as f64 * world.clock.dt() / ROUND).ceil() as usize {
            self.next = (self.next % roads + 1) % roads;
            let road = world.setup.road_index.road_numbered(map, self.next);
            let (queued, room) = (queues.count_on(road.into()), queues.room_on(road.into()));
            let bodies: usize =
                map[road].lanes().iter().map(|&lane| world.scene.traffic().count_on(lane)).sum();
            let (count, places) = ((queued + bodies) as f64, (queued + room).max(1) as f64);
            self.delays[self.next] = (DELAY_EACH * count * (count / places).min(1.0)) as f32;
        }
    }
}
