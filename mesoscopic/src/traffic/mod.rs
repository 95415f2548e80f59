//! The queues with their payloads: all that a host calls.

mod populate;
#[cfg(feature = "serde")]
mod saved;
mod step;
mod transfer;
mod views;

use std::sync::Arc;

use crate::queues::Queues;
use crate::{Graph, Settings, Statistics, TrafficError};

/// Vehicles queueing on a graph, each with a payload `P`.
///
/// The same calls with the same random numbers give the same bits. With the feature `serde` it is
/// saved together with its graph, and goes on exactly as it would have.
#[derive(Clone, Debug)]
pub struct Traffic<P> {
    queues: Queues,
    payloads: Vec<Option<P>>,
    /// Scratch space for the vehicles of a gridlock.
    ring: Vec<u32>,
}

impl<P> Traffic<P> {
    /// Empty queues on a graph, which can be shared through an [`Arc`].
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(graph: impl Into<Arc<Graph>>, settings: Settings) -> Result<Self, TrafficError> {
        settings.check()?;
        Ok(Self::from_parts(Queues::new(graph.into(), settings), Vec::new()))
    }

    fn from_parts(queues: Queues, payloads: Vec<Option<P>>) -> Self {
        Self { queues, payloads, ring: Vec::with_capacity(256) }
    }

    /// The graph.
    pub fn graph(&self) -> &Arc<Graph> {
        &self.queues.graph
    }

    /// The time up to which the queues have advanced.
    pub fn time(&self) -> f64 {
        self.queues.now
    }

    /// The number of vehicles.
    pub fn len(&self) -> usize {
        self.payloads.len() - self.queues.vacant.len()
    }

    /// Whether there are no vehicles.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The running totals.
    pub fn statistics(&self) -> &Statistics {
        &self.queues.statistics
    }
}
