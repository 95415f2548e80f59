//! Why the laboratory refuses a call.

use ca2rve_simulation::SimulationError;

/// A call that failed, and changed nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LaboratoryError {
    /// A setting, a table or an answer is not as it must be.
    #[error("{0}")]
    Invalid(String),
    /// A simulation could not be set up.
    #[error(transparent)]
    Simulation(#[from] SimulationError),
    /// A profile, a mapping or a file of numbers is faulty.
    #[error(transparent)]
    Personality(#[from] ca2rve_personality::Error),
}

impl From<ca2rve::Error> for LaboratoryError {
    fn from(error: ca2rve::Error) -> Self {
        Self::Simulation(error.into())
    }
}

pub(crate) type Result<T> = std::result::Result<T, LaboratoryError>;

pub(crate) fn invalid(cause: impl ToString) -> LaboratoryError {
    LaboratoryError::Invalid(cause.to_string())
}
