//! How a run stands, in the words of every host.

use ca2rve::Clock;
use serde::Serialize;

use crate::{Census, QueuedGrid, Simulation, Statistics};

/// The totals that `ca2rve run --json` prints, under the same names.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// Simulated time since the start.
    pub simulated_s: f64,
    /// Vehicles that have entered the road.
    pub departed: u64,
    /// Destinations reached, and vehicles that drove off the map.
    pub arrived: u64,
    /// Vehicles on the road, at any level.
    pub running: usize,
    /// Vehicles that are due, but have found no room.
    pub waiting_to_depart: usize,
    /// Times that two bodies came to touch.
    pub collisions: u64,
    /// Times that a driver braked at over 5 m/s².
    pub near_crashes: u64,
    /// Wrecks taken away.
    pub towed: u64,
    /// Trips that were given up.
    pub given_up: u64,
    /// Trips of a demand that were left out with a warning.
    pub skipped: u64,
    /// Buildings that block sight.
    pub buildings: usize,
    /// Finished plans of persons, trips of residents, and scripts.
    pub people_arrived: u64,
    /// People who have left the floor through an exit.
    pub escaped: u64,
    /// Times that somebody on foot was left with no way on.
    pub stranded: u64,
    /// For each hour of the day, how many residents and persons have set out on foot, by bicycle and by car. It is left
    /// out until one has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub trips_by_hour: Vec<[u64; 3]>,
    /// Times that a driver waived its right of way.
    pub waivers: u64,
    /// Times that a driver gave up its route.
    pub reroutes: u64,
    /// The longest that any vehicle has stood.
    pub longest_standstill_s: f64,
    /// From setting out to arriving, once anybody has arrived.
    pub mean_trip_s: Option<f64>,
    /// In m/s over all vehicles, standing ones included.
    pub mean_speed: f64,
    /// The distance that all vehicles together have driven.
    pub vehicle_km: f64,
    /// Steps of single agents that have a body.
    pub agent_updates: u64,
    /// The agents at each level.
    pub levels: Census,
    /// Changes of level.
    pub transfers: u64,
    /// [`Simulation::state_hash`], as 16 hexadecimal digits.
    pub state_hash: String,
}

impl Totals {
    /// Those of `simulation`. It visits all of the state.
    pub fn of(simulation: &Simulation) -> Self {
        let (statistics, metres) = (simulation.statistics(), simulation.metres_driven());
        Self {
            waiting_to_depart: simulation.waiting_to_depart(),
            running: simulation.running(),
            buildings: simulation.building_count(),
            ..Self::new(statistics, simulation.clock(), simulation.census(), metres, simulation.state_hash())
        }
    }

    /// Those of a grid without lanes.
    pub fn of_grid(grid: &QueuedGrid) -> Self {
        let metres = grid.queues().metres_driven();
        Self::new(&grid.statistics(), grid.clock(), grid.census(), metres, grid.state_hash())
    }

    fn new(totals: &Statistics, clock: Clock, levels: Census, metres: f64, state_hash: u64) -> Self {
        let vehicle_steps =
            totals.agent_updates.saturating_sub(totals.pedestrian_updates) + totals.queued_updates;
        let rounded = |seconds: f64| (seconds * 1e3).round() / 1e3;
        Self {
            simulated_s: rounded(clock.steps() as f64 * clock.dt()),
            departed: totals.departed,
            arrived: totals.arrived,
            running: levels.total(),
            waiting_to_depart: 0,
            collisions: totals.collisions,
            near_crashes: totals.near_crashes,
            towed: totals.towed,
            given_up: totals.given_up,
            skipped: totals.skipped,
            buildings: 0,
            people_arrived: totals.people_arrived,
            escaped: totals.escaped,
            stranded: totals.stranded,
            trips_by_hour: totals.trips_by_hour.clone(),
            waivers: totals.waivers,
            reroutes: totals.reroutes,
            longest_standstill_s: rounded(totals.longest_standstill),
            mean_trip_s: totals.mean_trip().map(rounded),
            mean_speed: metres / (vehicle_steps.max(1) as f64 * clock.dt()),
            vehicle_km: metres / 1e3,
            agent_updates: totals.agent_updates,
            levels,
            transfers: totals.transfers,
            state_hash: format!("{state_hash:016x}"),
        }
    }
}
