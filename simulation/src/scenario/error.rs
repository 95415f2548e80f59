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
    /// The scenario's file.
    pub fn file(&self) -> &std::path::Path {
        &self.file
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The line of the scenario, where the fault has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

/// Names the nearest valid key in place of the parser's list of all, unless none is near.
pub(crate) fn with_suggestion(message: &str) -> String {
    let listed = message
        .strip_prefix("unexpected keys in table: ")
        .and_then(|rest| rest.split_once(", available keys: "));
    let mut quoted = message.split('`').skip(1).step_by(2);
    let (unknown, valid): (_, Vec<_>) = match listed {
        Some((unknown, valid)) => (unknown.split(", ").next(), valid.trim().split(", ").collect()),
        None => (quoted.next().filter(|_| message.starts_with("unknown")), quoted.collect()),
    };
    let distance = |unknown: &str, name: &str| strsim::damerau_levenshtein(&unknown.to_lowercase(), name);
    let nearest = unknown.and_then(|unknown| valid.iter().min_by_key(|name| distance(unknown, name)));
    match unknown.zip(nearest) {
        Some((unknown, nearest)) if 3 * distance(unknown, nearest) > 2 * unknown.len().max(nearest.len()) => {
            format!("unknown key or value `{unknown}`; the valid ones are {}", valid.join(", "))
        }
        Some((unknown, nearest)) => {
            format!("unknown key or value `{unknown}`; the nearest valid one is `{nearest}`")
        }
        None => message.trim().into(),
    }
}
