//! What a tree asks of the agent that runs it.

use crate::{Blackboard, Children, Evaluator, Parameter};

/// The outcome of ticking a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Status {
    /// The node is done, and achieved its aim.
    Success,
    /// The node is done, and did not.
    Failure,
    /// The node wants another tick.
    Running,
    /// The node did not run; a sequence or fallback goes on to its next child.
    Skipped,
    /// The tick cannot go on. No fallback catches this: the whole tree is halted, and
    /// [`Tree::try_tick`](crate::Tree::try_tick) names the cause.
    Error,
}

impl Status {
    /// Whether this is `Success` or `Failure`.
    #[inline]
    pub fn is_done(self) -> bool {
        matches!(self, Self::Success | Self::Failure)
    }

    #[inline]
    pub(crate) fn inverted(self) -> Self {
        match self {
            Self::Success => Self::Failure,
            Self::Failure => Self::Success,
            other => other,
        }
    }
}

impl From<bool> for Status {
    #[inline]
    fn from(holds: bool) -> Self {
        if holds { Self::Success } else { Self::Failure }
    }
}

/// An agent's side of a tree with leaves of type `L`. Only [`tick`](Self::tick) is required.
#[allow(unused_variables)]
pub trait Leaves<L> {
    /// Runs an action or checks a condition.
    fn tick(&mut self, leaf: &L) -> Status;

    /// Precedes the tick of a leaf that was not running.
    fn start(&mut self, leaf: &L) {}

    /// Tells a running leaf or custom node, exactly once, that it is interrupted.
    ///
    /// A reactive node ticks the branch that takes over before it halts the old one. An error
    /// also halts the custom nodes that it passes through.
    fn halt(&mut self, leaf: &L) {}

    /// Runs a [custom node](crate::Node::custom), which ticks its children as it sees fit.
    fn tick_custom(&mut self, node: &L, children: &mut Children<'_, L>) -> Status {
        Status::Error
    }

    /// A uniform draw from `0.0..1.0`, for weighted-random selectors.
    fn random(&mut self) -> Option<f64> {
        None
    }

    /// This agent's value of a task parameter. By default that is in its blackboard.
    fn parameter(&mut self, parameter: &Parameter) -> Option<f64> {
        self.blackboard()?.number(parameter.name())
    }

    /// Whether a parameter that is no number equals `text`. Only switches ask.
    fn parameter_is(&mut self, parameter: &Parameter, text: &str) -> bool {
        self.blackboard().is_some_and(|it| it.holds_text(parameter.name(), text))
    }

    /// This agent's blackboard, if it has one.
    fn blackboard(&self) -> Option<&Blackboard> {
        None
    }

    /// Tells that this tick is so many seconds before a timer was started, with no
    /// [`shift_clock`](crate::Tree::shift_clock) between. The tree has shifted its timers by that much, so none waits
    /// for longer than its period.
    fn clock_ran_back(&mut self, seconds: f64) {}

    /// What runs the tree's scripts. Without it, a tree that has any does not tick.
    fn evaluator(&mut self) -> Option<&mut dyn Evaluator> {
        None
    }

    /// Reports each ticked node by its position in the tree, children before their parent.
    fn trace(&mut self, node: usize, status: Status) {}
}
