use std::ops::RangeInclusive;

/// The largest magnitude of any number taken in. Sums of products of such numbers cannot overflow.
pub(crate) const LARGEST: f64 = 1e15;

/// The result of this crate's fallible calls.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an input was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite or outside its range.
    #[error("{name} is {value:?}, but must be from {:?} to {:?}", range.start(), range.end())]
    #[non_exhaustive]
    OutOfRange {
        /// What the number stands for.
        name: String,
        /// The number.
        value: f64,
        /// What is allowed.
        range: RangeInclusive<f64>,
    },
    /// A list has the wrong length.
    #[error("expected {expected} {what}, found {found}")]
    #[non_exhaustive]
    Length {
        /// What the list holds.
        what: &'static str,
        /// The length needed.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// A name belongs to no trait.
    #[error("unknown trait {name:?}; the traits are {known}")]
    #[non_exhaustive]
    UnknownTrait {
        /// The name given.
        name: String,
        /// The names that exist, separated by commas.
        known: String,
    },
    /// A trait is the same for everyone, so it has no z-scores and no measurable effect.
    #[error("trait {name:?} has no variance")]
    #[non_exhaustive]
    NoVariance {
        /// The trait's name.
        name: String,
    },
    /// A cell of a CSV file cannot be used.
    #[error("row {row}, column {column}{}: {cause}", in_brackets(heading))]
    #[non_exhaustive]
    Cell {
        /// The row as a spreadsheet numbers it, from 1.
        row: usize,
        /// The column, from 1.
        column: usize,
        /// The column's heading, which is empty if it has none.
        heading: String,
        /// What is wrong.
        cause: String,
    },
    /// A mapping file is malformed.
    #[error("{0}")]
    MappingFile(String),
    /// Any other unusable input; the text gives the cause.
    #[error("{0}")]
    Invalid(String),
}

fn in_brackets(heading: &str) -> String {
    if heading.is_empty() { String::new() } else { format!(" ({heading:?})") }
}

pub(crate) fn within(what: &str, value: f64, range: RangeInclusive<f64>) -> Result<f64> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(Error::OutOfRange { name: what.to_owned(), value, range })
}

pub(crate) fn finite(what: &str, values: &[f64]) -> Result<()> {
    values.iter().try_for_each(|&value| within(what, value, -LARGEST..=LARGEST).map(drop))
}

pub(crate) fn same_length(what: &'static str, expected: usize, found: usize) -> Result<()> {
    if expected == found { Ok(()) } else { Err(Error::Length { what, expected, found }) }
}

pub(crate) fn require(condition: bool, cause: &str) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::Invalid(cause.to_owned())) }
}
