//! Why a call was refused.

use std::ops::RangeInclusive;

use crate::geometry::Point;
use crate::{PersonId, QueueId};

/// A call was refused, and changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CrowdError {
    /// A number is out of range, or is not a number.
    #[error("{name} must be from {} to {}, but is {value}", range.start(), range.end())]
    #[non_exhaustive]
    OutOfRange {
        /// What the number stands for.
        name: &'static str,
        /// The number.
        value: f64,
        /// What is allowed.
        range: RangeInclusive<f64>,
    },
    /// A floor gives no mesh.
    #[error("cannot mesh the floor: {0}")]
    Floor(String),
    /// A point is outside the floor or in an obstacle, or a body does not fit there.
    #[error("there is no floor to stand on at ({}, {})", .0.x, .0.y)]
    OffFloor(Point),
    /// No way is wide enough.
    #[error("no way that is wide enough leads from ({}, {}) to ({}, {})", from.x, from.y, to.x, to.y)]
    #[non_exhaustive]
    Unreachable {
        /// The start.
        from: Point,
        /// The goal.
        to: Point,
    },
    /// Somebody stands there already.
    #[error("{0} stands in that place")]
    Occupied(PersonId),
    /// The person was removed, or belongs to another crowd.
    #[error("{0} is not in this crowd")]
    UnknownPerson(PersonId),
    /// The queue belongs to another crowd.
    #[error("{0} is not in this crowd")]
    UnknownQueue(QueueId),
    /// Saved state is damaged, or of another version.
    #[error("cannot restore the saved state: {0}")]
    Saved(String),
}

pub(crate) fn check(name: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<(), CrowdError> {
    if range.contains(&value) { Ok(()) } else { Err(CrowdError::OutOfRange { name, value, range }) }
}

/// Within these bounds an f64 still resolves a micrometre.
pub(crate) fn check_point(name: &'static str, point: Point) -> Result<(), CrowdError> {
    check(name, point.x, -1e9..=1e9)?;
    check(name, point.y, -1e9..=1e9)
}

#[cfg(feature = "serde")]
pub(crate) fn check_version(found: u32, known: u32) -> Result<(), CrowdError> {
    if found == known {
        Ok(())
    } else {
        Err(CrowdError::Saved(format!("it is of version {found}, and this library reads version {known}")))
    }
}
