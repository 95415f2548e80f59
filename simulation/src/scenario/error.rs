//! Why a scenario cannot be read or set up.

use std::path::PathBuf;

/// A fault in a scenario, or in a file that it names. It prints as `file: line N: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}{cause}", file.display(), line.map_or_else(String::new, |line| format!("line {line}: ")))]
pub struct ScenarioError {
    pub(super) file: PathBuf,
    pub(super) line: Option<usize>,
    pub(super) cause: String,
}

impl ScenarioError {
    /// The line of the scenario, where the fault has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

/// Adds the nearest valid name to serde's "unknown field `a`, expected one of `b`, `c`".
pub(super) fn with_suggestion(message: &str) -> String {
    let mut names = message.split('`').skip(1).step_by(2);
    let unknown = names.next().filter(|_| message.starts_with("unknown"));
    let nearest =
        unknown.and_then(|unknown| names.min_by_key(|name| strsim::damerau_levenshtein(unknown, name)));
    match unknown.zip(nearest) {
        Some((unknown, nearest)) => {
            format!("unknown key or value `{unknown}`; the nearest valid one is `{nearest}`")
        }
        None => message.trim().into(),
    }
}
