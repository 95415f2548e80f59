//! The traffic news, by which queued drivers who roam choose their way. Without it all take the same
//! few streets, and a town that is left to run fills those up.

use ca2rve::driver::Errand;
use ca2rve::road_network::RoadId;
use serde::{Deserialize, Serialize};

use crate::Simulation;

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
}

impl Simulation {
    pub(super) fn report_jams(&mut self) {
        let (map, levels) = (&self.shared.map, &mut self.state.levels);
        let Some(queues) = levels.queues.as_ref().filter(|_| self.shared.settings.errand == Errand::Roam)
        else {
            return;
        };
        let (jams, roads) = (&mut levels.jams, map.roads().len());
        jams.delays.resize(roads, 0.0);
        for _ in 0..(roads as f64 * self.state.clock.dt() / ROUND).ceil() as usize {
            jams.next = (jams.next + 1) % roads;
            let road = self.shared.atlas.road_numbered(map, jams.next);
            let (queued, room) = (queues.count_on(road.into()), queues.room_on(road.into()));
            let bodies: usize = map[road].lanes().iter().map(|&lane| self.traffic.count_on(lane)).sum();
            let (count, places) = ((queued + bodies) as f64, (queued + room).max(1) as f64);
            jams.delays[jams.next] = (DELAY_EACH * count * (count / places).min(1.0)) as f32;
        }
    }
}
