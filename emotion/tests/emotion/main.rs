//! The crate as its users see it.
#![allow(clippy::unwrap_used)]

mod choice;
mod contagion;
mod dimensional;
mod occ;
mod worked_values;

use ca2rve_emotion::Incident;
use ca2rve_emotion::personality::Profile;
use proptest::prelude::*;

fn seeded() -> ProptestConfig {
    let mut config = ProptestConfig::with_cases(128);
    config.rng_seed = proptest::test_runner::RngSeed::Fixed(42);
    config.failure_persistence = None;
    config
}

fn profiles() -> impl Strategy<Value = Profile> {
    prop::array::uniform5(-1.0..=1.0).prop_map(|traits| Profile::five_factor(traits).unwrap())
}

fn annoyance(strength: f64) -> Incident {
    Incident::new(&[strength, 0.0]).unwrap()
}
