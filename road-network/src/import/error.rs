//! Why a file cannot be imported.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::NetworkError;

/// A file that cannot be read. It prints as `file: place: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ImportError {
    file: Option<PathBuf>,
    place: Option<String>,
    cause: String,
}

impl ImportError {
    pub(super) fn new(cause: impl ToString) -> Self {
        Self { file: None, place: None, cause: cause.to_string() }
    }

    pub(super) fn at(place: impl Into<String>, cause: impl ToString) -> Self {
        Self { place: Some(place.into()), ..Self::new(cause) }
    }

    pub(super) fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// The file, unless the text came from memory.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The line or element at fault, unless the fault is of the whole file.
    pub fn place(&self) -> Option<&str> {
        self.place.as_deref()
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for ImportError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(formatter, "{}: ", file.display())?;
        }
        if let Some(place) = &self.place {
            write!(formatter, "{place}: ")?;
        }
        formatter.write_str(&self.cause)
    }
}

impl From<NetworkError> for ImportError {
    fn from(error: NetworkError) -> Self {
        match error {
            NetworkError::Invalid { place, cause } => Self::at(place, cause),
            other => Self::new(other),
        }
    }
}
