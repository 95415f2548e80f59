use std::ops::RangeInclusive;

/// The result of this crate's fallible calls.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an input was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite or outside its range.
    #[error("{name} must be in {range:?}, but is {value:?}")]
    #[non_exhaustive]
    OutOfRange {
        /// What the number stands for.
        name: &'static str,
        /// The number.
        value: f64,
        /// What is allowed.
        range: RangeInclusive<f64>,
    },
    /// One of a model's dimensions is unusable.
    #[error("dimension {name:?}: {cause}")]
    #[non_exhaustive]
    Dimension {
        /// The dimension's name.
        name: String,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// Any other unusable input; the text gives the cause.
    #[error("{0}")]
    Invalid(String),
    /// A profile or a task parameter was refused. This lets `?` serve for both crates.
    #[error(transparent)]
    Personality(#[from] ca2rve_personality::Error),
}

pub(crate) fn within(name: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<f64> {
    if range.contains(&value) { Ok(value) } else { Err(Error::OutOfRange { name, value, range }) }
}

pub(crate) fn coefficients(name: &'static str, values: &[f64]) -> Result<()> {
    values.iter().try_for_each(|&value| within(name, value, -1e6..=1e6).map(drop))
}

pub(crate) fn elapsed(seconds: f64) -> Result<f64> {
    within("the elapsed time", seconds, 0.0..=f64::MAX)
}

pub(crate) fn duration(name: &'static str, seconds: f64) -> Result<f64> {
    within(name, seconds, 1e-3..=1e9)
}
