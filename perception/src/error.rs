//! What can be wrong with a setting or a pose.

use std::ops::RangeInclusive;

use crate::ObjectId;

/// Input that perception cannot work with.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PerceptionError {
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
    /// A position is not finite, or a direction has no length.
    #[error("a pose needs a finite position and a direction of non-zero length")]
    InvalidPose,
    /// A shape has no surface, or a mesh is malformed.
    #[error("invalid shape: {0}")]
    InvalidShape(String),
    /// An image has not as many pixels as its size says.
    #[error("an image of {width} by {height} was given {pixels} pixels")]
    #[non_exhaustive]
    ImageSize {
        /// Its stated width.
        width: usize,
        /// Its stated height.
        height: usize,
        /// What was given.
        pixels: usize,
    },
    /// The scene has no such object.
    #[error("the scene has no object {}", .0.0)]
    UnknownObject(ObjectId),
    /// The scene has an object with this id already.
    #[error("the scene has an object {} already", .0.0)]
    DuplicateObject(ObjectId),
    /// An update gave back another object than it was given.
    #[error("an update of object {} changed its id", .0.0)]
    ChangedId(ObjectId),
}

pub(crate) fn within(
    name: &'static str,
    value: f64,
    range: RangeInclusive<f64>,
) -> Result<f64, PerceptionError> {
    if range.contains(&value) { Ok(value) } else { Err(PerceptionError::OutOfRange { name, value, range }) }
}

/// Metres from the origin beyond which geometry is refused.
const FARTHEST: f64 = 1e9;

pub(crate) fn placed(point: nalgebra::Point3<f64>) -> Result<nalgebra::Point3<f64>, PerceptionError> {
    point.iter().try_for_each(|&value| within("a coordinate", value, -FARTHEST..=FARTHEST).map(drop))?;
    Ok(point)
}

pub(crate) fn sense_range(metres: f64) -> Result<f64, PerceptionError> {
    within("a sensor's range", metres, 0.0..=1e6)
}
