//! Why a simulation refuses a call.

use crate::AgentId;

/// A call that failed, and changed nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimulationError {
    /// More vehicles were asked for than the lanes hold.
    #[error("{asked} vehicles do not fit: this map has room for {room}")]
    #[non_exhaustive]
    TooManyVehicles {
        /// How many were asked for.
        asked: usize,
        /// How many fit.
        room: usize,
    },
    /// A vehicle or an obstacle cannot go where it was put.
    #[error("no room at {s:.1} m on lane {lane}: it is taken, or too near a junction")]
    #[non_exhaustive]
    NoRoom {
        /// The lane's name.
        lane: String,
        /// The place on it.
        s: f64,
    },
    /// A trip cannot be driven.
    #[error("vehicle {vehicle}: {cause}")]
    #[non_exhaustive]
    BadTrip {
        /// The vehicle's name.
        vehicle: String,
        /// What is wrong.
        cause: String,
    },
    /// The agent has left, or never was, or a call for players was given a driver, or the reverse.
    #[error("there is no agent {0} that this applies to")]
    UnknownAgent(AgentId),
    /// A command or a trigger is wrong, or cannot be carried out.
    #[error("{0}")]
    Command(String),
    /// A setting is out of range.
    #[error("{0}")]
    Setting(String),
    /// Bytes that are not a whole snapshot of a known version.
    #[error("cannot read the snapshot: {0}")]
    Snapshot(String),
    /// Visibility sets that cannot be read, or do not suit the simulation.
    #[error("cannot use the visibility sets: {0}")]
    Visibility(String),
    /// An agent cannot be made.
    #[error(transparent)]
    Agent(#[from] ca2rve::Error),
}

impl From<ca2rve::people::PeopleError> for SimulationError {
    fn from(error: ca2rve::people::PeopleError) -> Self {
        Self::Setting(error.to_string())
    }
}

impl SimulationError {
    pub(crate) fn of_vehicle(id: AgentId, cause: ca2rve::Error) -> Self {
        Self::Setting(format!("vehicle {id}: {cause}"))
    }
}
