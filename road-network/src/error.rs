//! Why a network cannot be built.

/// A fault that leaves no usable network. Lesser faults are [`Warning`](crate::Warning)s.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// A lane, connector or signal plan holds a value that makes no sense.
    #[error("{place}: {cause}")]
    #[non_exhaustive]
    Invalid {
        /// The element at fault, by the map's own name.
        place: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The network has no lane at all.
    #[error("the map has no lanes")]
    Empty,
}

impl NetworkError {
    pub(crate) fn invalid(place: impl Into<String>, cause: impl Into<String>) -> Self {
        Self::Invalid { place: place.into(), cause: cause.into() }
    }
}
