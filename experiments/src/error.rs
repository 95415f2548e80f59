//! Why an experiment gave no report.

use std::path::PathBuf;

/// An experiment could not be run or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExperimentError {
    /// No experiment has this name.
    #[error("there is no experiment {0:?}; choose from {known}", known = crate::names().collect::<Vec<_>>().join(", "))]
    Unknown(String),
    /// A sensor or a scene could not be set up.
    #[error(transparent)]
    Perception(#[from] ca2rve_perception::PerceptionError),
    /// A simulation could not be set up.
    #[error(transparent)]
    Simulation(#[from] ca2rve_simulation::SimulationError),
    /// A row, a table or a plot could not be produced.
    #[error("cannot produce the report: {0}")]
    Output(String),
    /// A file could not be written.
    #[error("cannot write {}: {source}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// The cause.
        source: std::io::Error,
    },
}

impl ExperimentError {
    pub(crate) fn output(cause: impl std::fmt::Display) -> Self {
        Self::Output(cause.to_string())
    }
}
