//! The parts of a mind, against their sources' examples and against calculations by hand.
#![allow(clippy::unwrap_used)]

mod bdi;
mod choice;
mod comparison;
mod foresight;
mod life;
mod needs;
mod saved;

use ca2rve_deliberation::personality::Profile;
use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { cases: 64, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

fn profile(traits: [f64; 5]) -> Profile {
    Profile::five_factor(traits).unwrap()
}
