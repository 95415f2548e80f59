//! What can go wrong when people are set up.

use crate::ObjectId;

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
    /// A setting of an agent is at fault.
    #[error(transparent)]
    Agent(#[from] crate::Error),
    /// The floor, or a place on it, is at fault.
    #[error(transparent)]
    Crowd(#[from] crate::crowd::CrowdError),
    /// A mind's definition is at fault.
    #[error(transparent)]
    Deliberation(#[from] crate::deliberation::Error),
    /// A sense's setting is at fault.
    #[error(transparent)]
    Perception(#[from] crate::perception::PerceptionError),
}
