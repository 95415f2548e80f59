//! How one driver has driven.

use ca2rve::driver::Rule;
use serde::{Deserialize, Serialize};

use super::Party;

/// How one driver has driven while it had a body. A figure is `None` if there was no occasion for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Behaviour {
    /// Who.
    pub driver: Party,
    /// Its O, C, E, A and N, without what emotion does to them.
    pub traits: [f64; 5],
    /// The time for which it was observed.
    pub seconds: f64,
    /// The distance in that time.
    pub km: f64,
    /// Its mean speed in m/s while that was steady, outside junctions, with nobody within 4 s ahead.
    pub free_speed: Option<f64>,
    /// The mean of that speed over the limit.
    pub free_speed_ratio: Option<f64>,
    /// Its mean seconds from bumper to bumper behind a leader within 3 s, at over 5 m/s.
    pub time_gap: Option<f64>,
    /// The least seconds by which it entered a conflict zone ahead of a vehicle that had priority there.
    pub accepted_gap: Option<f64>,
    /// Changes to the next lane.
    pub lane_changes: u32,
    /// Times that it braked harder than the [threshold](super::Thresholds::with_hard_braking) for half a second.
    pub hard_brakes: u32,
    /// The [conflicts](super::Conflict) in which it took part, crashes aside.
    pub conflicts: u32,
    /// The crashes in which it took part.
    pub crashes: u32,
    /// Times that it sounded its horn.
    pub horns: u32,
    /// The seconds that it lost by driving slower than it wanted, planned stops aside.
    pub time_loss: f64,
    /// The greatest intensity of its negative emotion, from 0 to 1.
    pub peak_negative: f64,
    pub(super) broken: Vec<Rule>,
}

impl Behaviour {
    pub(super) fn new(driver: Party) -> Self {
        Self {
            driver,
            traits: [0.0; 5],
            seconds: 0.0,
            km: 0.0,
            free_speed: None,
            free_speed_ratio: None,
            time_gap: None,
            accepted_gap: None,
            lane_changes: 0,
            hard_brakes: 0,
            conflicts: 0,
            crashes: 0,
            horns: 0,
            time_loss: 0.0,
            peak_negative: 0.0,
            broken: Vec::new(),
        }
    }

    /// The rules that it broke, one for each time, in order.
    pub fn violations(&self) -> &[Rule] {
        &self.broken
    }
}
