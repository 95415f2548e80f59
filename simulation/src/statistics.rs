//! Totals over a run.

use serde::{Deserialize, Serialize};

/// What has happened since the start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Statistics {
    /// Vehicles that have entered the road.
    pub departed: u64,
    /// Destinations reached, and vehicles that drove off the map.
    pub arrived: u64,
    /// Pairs of bodies that came to touch.
    pub collisions: u64,
    /// Trips that were given up, and are not among those that arrived.
    pub given_up: u64,
    /// Trips of a demand that were left out with a warning.
    #[serde(default)]
    pub skipped: u64,
    /// Times that a driver braked at over 5 m/s².
    #[serde(default)]
    pub near_crashes: u64,
    /// Wrecks taken away.
    pub towed: u64,
    /// Times that a driver waived its right of way.
    pub waivers: u64,
    /// Times that a driver gave up its route for another.
    pub reroutes: u64,
    /// Steps of single agents that have a body.
    pub agent_updates: u64,
    /// Those of them that were steps of pedestrians.
    pub pedestrian_updates: u64,
    /// Steps that single agents spent in the queues.
    pub queued_updates: u64,
    /// Changes of an agent's level of detail.
    pub transfers: u64,
    /// The longest that any vehicle has stood, in seconds.
    pub longest_standstill: f64,
    /// Finished plans of persons, trips of residents, and scripts.
    #[serde(default)]
    pub people_arrived: u64,
    /// People who have left the floor through an exit.
    #[serde(default)]
    pub escaped: u64,
    /// Times that somebody on foot was left with no way on.
    #[serde(default)]
    pub stranded: u64,
    /// For each hour of the day, how many residents and persons have set out on foot, by bicycle and by car. It is empty
    /// until one has.
    #[serde(default)]
    pub trips_by_hour: Vec<[u64; 3]>,
    pub(crate) trip_seconds: f64,
}

impl Statistics {
    /// The mean seconds from setting out to arriving, once anybody has arrived.
    pub fn mean_trip(&self) -> Option<f64> {
        (self.arrived > 0).then(|| self.trip_seconds / self.arrived as f64)
    }

    /// Whether every total has room to go on counting.
    pub(crate) fn is_sound(&self) -> bool {
        let trips = [self.departed, self.arrived, self.given_up, self.skipped, self.waivers, self.reroutes];
        let work = [self.agent_updates, self.pedestrian_updates, self.queued_updates, self.transfers];
        let crashes = [self.collisions, self.near_crashes, self.towed];
        let people = [self.people_arrived, self.escaped, self.stranded];
        let all = [&trips[..], &work, &crashes, &people, self.trips_by_hour.as_flattened()];
        all.into_iter().flatten().all(|&total| total < u64::MAX / 2)
    }
}
