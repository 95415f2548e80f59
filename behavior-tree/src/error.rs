//! Errors of building and ticking.

use crate::{MAX_DEPTH, MAX_NODES};

/// Why nodes do not make a tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The tree nests deeper than [`MAX_DEPTH`].
    #[error("the tree is more than {MAX_DEPTH} nodes deep")]
    TooDeep,
    /// The tree has more than [`MAX_NODES`].
    #[error("the tree has more than {MAX_NODES} nodes")]
    TooLarge,
    /// A stored list of nodes is not one tree.
    #[error("the nodes do not form one tree")]
    Malformed,
    /// A node has the wrong number of children, or a setting out of range.
    #[error("node {node} ({kind}): {cause}")]
    #[non_exhaustive]
    Node {
        /// Its position, counted depth first from 0.
        node: usize,
        /// Its kind.
        kind: &'static str,
        /// What is wrong.
        cause: String,
    },
}

/// Why a tick ended in [`Status::Error`](crate::Status::Error).
///
/// An error that names a node arises during the tick, and halts the tree. The others are found
/// before it, and leave the state as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TickError {
    /// The state comes from a tree of another shape.
    #[error("the state belongs to another tree")]
    ForeignState,
    /// The time is infinite or not a number.
    #[error("the time is not finite")]
    Time,
    /// The tree has scripts, and [`Leaves::evaluator`](crate::Leaves::evaluator) gives `None`.
    #[error("the tree has scripts, but the agent has no evaluator")]
    NoEvaluator,
    /// A node could not run: a parameter is missing, a script failed, a leaf gave up.
    #[error("node {node}: {cause}")]
    #[non_exhaustive]
    Node {
        /// Its position, counted depth first from 0.
        node: usize,
        /// What went wrong.
        cause: String,
    },
}
