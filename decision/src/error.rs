//! What can go wrong when agents are set up.

use std::ops::RangeInclusive;

/// Input that an agent cannot be made from.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number lies outside its range, or is not a number.
    #[error("{name} is {value}, but must be from {} to {}", range.start(), range.end())]
    #[non_exhaustive]
    OutOfRange {
        /// The setting.
        name: &'static str,
        /// What was given.
        value: f64,
        /// What is allowed.
        range: RangeInclusive<f64>,
    },
    /// A vehicle cannot stand on that segment.
    #[error("cannot place anything on {lane}: {cause}")]
    #[non_exhaustive]
    Misplaced {
        /// The segment's name.
        lane: String,
        /// Why not.
        cause: &'static str,
    },
    /// A driver cannot do what it was told.
    #[error("{0}")]
    Order(&'static str),
    /// A behaviour tree that drivers cannot run.
    #[error("the drivers' tree {0}")]
    Tree(String),
    /// A task parameter is of no use to the mind that it was given to.
    #[error("task parameter {name}: {cause}")]
    #[non_exhaustive]
    Parameter {
        /// The parameter's name.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A plug-in is missing, or cannot be used.
    #[error("{0}")]
    Plugin(String),
    /// The map is at fault.
    #[cfg(feature = "road-network")]
    #[error(transparent)]
    Network(#[from] ca2rve_road_network::NetworkError),
}

impl Error {
    /// Makes [`Self::Misplaced`].
    #[doc(hidden)]
    pub fn misplaced(lane: &str, cause: &'static str) -> Self {
        Self::Misplaced { lane: lane.into(), cause }
    }

    /// Makes [`Self::Parameter`].
    pub fn parameter(name: &str, cause: impl Into<String>) -> Self {
        Self::Parameter { name: name.into(), cause: cause.into() }
    }
}

/// Gives `value` back if it lies in `range`.
///
/// # Errors
/// [`Error::OutOfRange`] under `name` otherwise, and for NaN.
#[doc(hidden)]
pub fn within(name: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<f64, Error> {
    if range.contains(&value) { Ok(value) } else { Err(Error::OutOfRange { name, value, range }) }
}
