//! Why options give no simulation.

use std::error::Error;
use std::fmt::Display;

/// Options that are out of range or at odds, or name a faulty file. It prints with all its causes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OptionsError(pub(super) String);

pub(super) type Result<T> = std::result::Result<T, OptionsError>;

pub(super) trait Blame<T>: Sized {
    /// Keeps the error's own words.
    fn plainly(self) -> Result<T>;

    /// Puts `place` in front of them.
    fn at(self, place: impl Display) -> Result<T> {
        self.plainly().map_err(|cause| OptionsError(format!("{place}: {cause}")))
    }
}

impl<T, E: Error> Blame<T> for std::result::Result<T, E> {
    fn plainly(self) -> Result<T> {
        self.map_err(|error| {
            let causes = std::iter::successors(error.source(), |&cause| cause.source());
            OptionsError(causes.fold(error.to_string(), |text, cause| format!("{text}: {cause}")))
        })
    }
}
