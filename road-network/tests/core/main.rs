//! The network as a user builds and queries it.
#![allow(clippy::unwrap_used)]

mod building;
mod conflicts;
mod crossroads;
mod nearest;
mod routes;
mod stored;

use ca2rve_road_network::{NetworkBuilder, SegmentId, SegmentSpec};
use proptest::test_runner::{Config, RngSeed};

/// Adds a road of one lane, both called `name`.
fn street(builder: &mut NetworkBuilder, name: &str, points: &[[f64; 2]]) -> SegmentId {
    let road = builder.road(name);
    builder.lane(road, SegmentSpec::through(name, points, 3.5))
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
