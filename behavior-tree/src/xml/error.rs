//! What is wrong with a document, and where.

use std::path::{Path, PathBuf};

/// Why a document cannot be read, built or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", self.place())]
pub struct Error {
    file: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
}

impl Error {
    pub(super) fn new(cause: impl ToString) -> Self {
        Self::at(0, cause)
    }

    /// Line 0 stands for none.
    pub(super) fn at(line: usize, cause: impl ToString) -> Self {
        Self { file: None, line: (line > 0).then_some(line), cause: cause.to_string() }
    }

    /// Names the file, unless an inner call did.
    pub(super) fn in_file(mut self, file: Option<&Path>) -> Self {
        self.file = self.file.or_else(|| file.map(Path::to_owned));
        self
    }

    /// The file at fault, which may be an included one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.cause
    }

    fn place(&self) -> String {
        let file = self.file.iter().map(|file| format!("{}: ", file.display()));
        file.chain(self.line.map(|line| format!("line {line}: "))).collect()
    }
}
