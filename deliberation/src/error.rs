use std::ops::RangeInclusive;

/// The result of a call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Input that a mind cannot be made from.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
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
    /// A behaviour is defined in terms of itself. These are the names round the cycle.
    #[error("behaviours are defined in a cycle: {}", .0.join(" -> "))]
    Cycle(Vec<String>),
    /// No behaviour has this name.
    #[error("no behaviour or action is named {0:?}")]
    Unknown(String),
    /// Anything else, in words.
    #[error("{0}")]
    Invalid(String),
    /// A profile or a task parameter is at fault.
    #[error(transparent)]
    Personality(#[from] ca2rve_personality::Error),
    /// An emotion is at fault.
    #[error(transparent)]
    Emotion(#[from] ca2rve_emotion::Error),
}

pub(crate) fn within(name: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<f64> {
    if range.contains(&value) { Ok(value) } else { Err(Error::OutOfRange { name, value, range }) }
}

pub(crate) fn elapsed(seconds: f64) -> Result<f64> {
    within("the elapsed time", seconds, 0.0..=1e12)
}

pub(crate) fn instant(now: f64) -> Result<f64> {
    within("the time", now, -1e12..=1e12)
}

/// Adds `seconds` to all `times` or to none. `f64::MIN` stands for never, and stays.
pub(crate) fn shift<'a>(times: impl IntoIterator<Item = &'a mut f64>, seconds: f64) -> Result<()> {
    let times: Vec<_> = times.into_iter().filter(|time| **time != f64::MIN).collect();
    instant(seconds)?;
    times.iter().try_for_each(|time| instant(**time + seconds).map(drop))?;
    times.into_iter().for_each(|time| *time += seconds);
    Ok(())
}

pub(crate) fn duration(name: &'static str, value: f64) -> Result<f64> {
    within(name, value, 1e-3..=1e9)
}

/// A host's answer as a share from 0 to 1. NaN counts as 0.
pub(crate) fn share(value: f64) -> f64 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
