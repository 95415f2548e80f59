//! The choices that hold for all queues.

use crate::TrafficError;
use crate::error::in_range;

/// The latest time, in seconds. Up to here an `f64` resolves a few microseconds.
pub(crate) const END_OF_TIME: f64 = 1e10;

/// Where a faster vehicle can reach the end of an edge before one that entered earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Overtaking {
    /// Nowhere.
    Never,
    /// On edges of two lanes or more.
    #[default]
    MultiLane,
    /// On every edge, as in Seele (2021, section 6.3.2).
    Everywhere,
}

/// How the queues behave. [`Traffic::new`](crate::Traffic::new) checks the ranges.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Settings {
    pub(crate) start: f64,
    pub(crate) overtaking: Overtaking,
    pub(crate) jitter: f64,
    pub(crate) jam_avoidance: f64,
    pub(crate) retry: f64,
    pub(crate) patience: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self::new()
    }
}

impl Settings {
    /// The defaults, which each method names.
    pub fn new() -> Self {
        let overtaking = Overtaking::default();
        Self { start: 0.0, overtaking, jitter: 0.0, jam_avoidance: 0.0, retry: 0.25, patience: 4.0 }
    }

    /// The time at the start, from 0 (the default) to 10¹⁰ s.
    pub fn with_start(self, start: f64) -> Self {
        Self { start, ..self }
    }

    /// Where vehicles overtake. The default is [`Overtaking::MultiLane`].
    pub fn with_overtaking(self, overtaking: Overtaking) -> Self {
        Self { overtaking, ..self }
    }

    /// The share, from 0 (the default) to 1, by which each time between two exits varies either
    /// way. The mean capacity stays the same.
    pub fn with_jitter(self, jitter: f64) -> Self {
        Self { jitter, ..self }
    }

    /// How strongly turn probabilities steer away from jams, from 0 (the default) to 1. Each is
    /// multiplied by one less this times the share of the next edge's storage that is taken.
    pub fn with_jam_avoidance(self, jam_avoidance: f64) -> Self {
        Self { jam_avoidance, ..self }
    }

    /// The seconds, 0.01 to 3,600, until a refused vehicle is offered again. The default is 0.25.
    pub fn with_retry(self, retry: f64) -> Self {
        Self { retry, ..self }
    }

    /// The seconds, 0.01 to 3,600, between a blocked vehicle's checks for gridlock. The default is 4.
    pub fn with_patience(self, patience: f64) -> Self {
        Self { patience, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), TrafficError> {
        in_range("the start", self.start, 0.0, END_OF_TIME)?;
        in_range("the jitter", self.jitter, 0.0, 1.0)?;
        in_range("the jam avoidance", self.jam_avoidance, 0.0, 1.0)?;
        in_range("the retry time", self.retry, 0.01, 3600.0)?;
        in_range("the patience", self.patience, 0.01, 3600.0)
    }
}
