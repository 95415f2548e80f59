//! The crate as its users see it.
#![allow(clippy::unwrap_used)]

mod mappings;
mod parameters;
mod participants;
mod populations;
mod questionnaires;
mod real_data;
mod sheets;
mod spread;
mod studies;

use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;
use serde::{Serialize, de::DeserializeOwned};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::with_cases(128) }
}

fn rng(seed: u64) -> rand_pcg::Pcg64 {
    rand_pcg::Pcg64::seed_from_u64(seed)
}

#[track_caller]
fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: &T) {
    let (bytes, text) = (postcard::to_stdvec(value).unwrap(), serde_json::to_string(value).unwrap());
    assert_eq!(&postcard::from_bytes::<T>(&bytes).unwrap(), value);
    assert_eq!(&serde_json::from_str::<T>(&text).unwrap(), value);
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: ca2rve_personality::Result<T>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], epsilon: f64) {
    approx::assert_abs_diff_eq!(found, expected, epsilon = epsilon);
}
