//! What can go wrong.

use std::ops::RangeInclusive;

use crate::EdgeId;

/// Why a graph cannot be built.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GraphError {
    /// An edge begins or ends at a node that the graph lacks.
    #[error("edge {} names node {node}, but the graph has {nodes} nodes", edge.index())]
    #[non_exhaustive]
    UnknownNode {
        /// The edge.
        edge: EdgeId,
        /// The node that it names.
        node: usize,
        /// How many nodes there are.
        nodes: usize,
    },
    /// An edge has a value out of range.
    #[error("edge {}: {cause}", edge.index())]
    #[non_exhaustive]
    Edge {
        /// The edge.
        edge: EdgeId,
        /// What is wrong.
        cause: &'static str,
    },
    /// A turn has a value out of range, or does not join two edges.
    #[error("the turn from edge {} to edge {}: {cause}", from.index(), to.index())]
    #[non_exhaustive]
    Turn {
        /// The edge that it leaves.
        from: EdgeId,
        /// The edge that it enters.
        to: EdgeId,
        /// What is wrong.
        cause: &'static str,
    },
    /// A grid is too small or too large.
    #[error("a grid has 2 to {largest} nodes a side, not {size}")]
    #[non_exhaustive]
    GridSize {
        /// The size asked for.
        size: usize,
        /// The largest size.
        largest: usize,
    },
    /// The edges or turns cannot be numbered in 32 bits.
    #[error("the graph has too many edges or turns")]
    TooLarge,
}

/// Why the queues did not do what was asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TrafficError {
    /// The edge has no room.
    #[error("edge {} is full", .0.index())]
    Full(EdgeId),
    /// The graph has no such edge.
    #[error("the graph has no edge {}", .0.index())]
    UnknownEdge(EdgeId),
    /// No turn leads from the first edge to the second.
    #[error("no turn leads from edge {} to edge {}", .0.index(), .1.index())]
    NoTurn(EdgeId, EdgeId),
    /// The graph has too little room for a population.
    #[error("{wanted} vehicles do not fit: the graph has room for {room} more")]
    #[non_exhaustive]
    DoNotFit {
        /// How many were to be placed.
        wanted: usize,
        /// How many fit.
        room: u64,
    },
    /// A number is out of range.
    #[error("{name} must be from {} to {}, not {value}", range.start(), range.end())]
    #[non_exhaustive]
    OutOfRange {
        /// What the number means.
        name: &'static str,
        /// The number.
        value: f64,
        /// What is allowed.
        range: RangeInclusive<f64>,
    },
}

pub(crate) fn in_range(name: &'static str, value: f64, least: f64, most: f64) -> Result<(), TrafficError> {
    if (least..=most).contains(&value) {
        Ok(())
    } else {
        Err(TrafficError::OutOfRange { name, value, range: least..=most })
    }
}

/// A vehicle that was not inserted.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct Refused<P> {
    /// Its payload, given back.
    pub payload: P,
    /// Why.
    pub cause: TrafficError,
}
