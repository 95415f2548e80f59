//! Parameters that a model cannot work with.

use std::ops::RangeInclusive;

/// A parameter lies outside its range, or is not a number.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{name} is {value}, but must be from {} to {}", range.start(), range.end())]
pub struct ModelError {
    name: &'static str,
    value: f64,
    range: RangeInclusive<f64>,
}

pub(crate) fn within(name: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<f64, ModelError> {
    if range.contains(&value) { Ok(value) } else { Err(ModelError { name, value, range }) }
}
