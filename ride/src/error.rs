//! Why a ride cannot begin or go on.

use ca2rve_simulation::SimulationError;
use ca2rve_simulation::host::OptionsError;

/// Why a ride cannot begin or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RideError {
    /// The input or an option is faulty.
    #[error(transparent)]
    Options(#[from] OptionsError),
    /// The simulation refuses something.
    #[error(transparent)]
    Simulation(#[from] SimulationError),
    /// The input, an option or a control is sound, but not for a ride.
    #[error("{0}")]
    Unrideable(String),
}
