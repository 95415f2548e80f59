//! What can be wrong with a setting or a pose.

use std::ops::RangeInclusive;

/// Input that perception cannot work with.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PerceptionError {
    /// A number lies outside its range, or is not a number.
    #[error("{name} is {value}, but must be from {} to {}", range.start(), range.end())]
    OutOfRange {
        /// The setting.
        name: &'static str,
        /// What was given.
        value: f64,
        /// What is allowed.
        range: RangeInclusive<f64>,
    },
    /// A position is not finite, or a direction has no length.
    #[error("a pose needs a finite position and a direction of non-zero length")]
    InvalidPose,
}

pub(crate) fn within(
    name: &'static str,
    value: f64,
    range: RangeInclusive<f64>,
) -> Result<f64, PerceptionError> {
    if range.contains(&value) { Ok(value) } else { Err(PerceptionError::OutOfRange { name, value, range }) }
}
