//! What can go wrong when people are set up.

use ca2rve_perception::ObjectId;

/// A call was refused, and changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PeopleError {
    /// Nobody and nothing has this id.
    #[error("there is no such person or fixture: {}", .0.0)]
    Unknown(ObjectId),
    /// A fixture cannot stand there.
    #[error("cannot place {name:?}: {cause}")]
    #[non_exhaustive]
    Misplaced {
        /// The fixture's name.
        name: String,
        /// Why not.
        cause: String,
    },
    /// A floor plan makes no sense.
    #[error("{0}")]
    Plan(String),
    /// A setting of an agent is at fault.
    #[error(transparent)]
    Agent(#[from] ca2rve_decision::Error),
    /// The floor, or a place on it, is at fault.
    #[error(transparent)]
    Crowd(#[from] ca2rve_crowd::CrowdError),
    /// A mind's definition is at fault.
    #[error(transparent)]
    Deliberation(#[from] ca2rve_deliberation::Error),
    /// A sense's setting is at fault.
    #[error(transparent)]
    Perception(#[from] ca2rve_perception::PerceptionError),
}
