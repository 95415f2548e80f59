//! Control nodes and decorators that the user writes.

use super::{Aborted, Outcome, Run};
use crate::state::WORD;
use crate::{Leaves, Status};

/// What a custom node can do during [`Leaves::tick_custom`].
///
/// Children that still run when the node ends or is halted are halted for it.
///
/// ```
/// use ca2rve_behavior_tree::{Children, Leaves, Node, Status, Tree};
///
/// enum Task { TakeTurns, Say(char) }
/// struct Speaker(String);
///
/// impl Leaves<Task> for Speaker {
///     fn tick(&mut self, task: &Task) -> Status {
///         if let Task::Say(letter) = task {
///             self.0.push(*letter);
///         }
///         Status::Success
///     }
///
///     fn tick_custom(&mut self, _: &Task, children: &mut Children<'_, Task>) -> Status {
///         let turn = children.memory();
///         let status = children.tick(turn as usize % children.count(), self);
///         children.set_memory(turn + u64::from(status.is_done()));
///         status
///     }
/// }
///
/// let letters = ['a', 'b'].map(|letter| Node::leaf(Task::Say(letter)));
/// let tree = Tree::new(Node::custom(Task::TakeTurns, letters))?;
/// let (mut state, mut speaker) = (tree.new_state(), Speaker(String::new()));
/// for step in 0..3 {
///     tree.tick(&mut state, f64::from(step), &mut speaker);
/// }
/// assert_eq!(speaker.0, "aba");
/// # Ok::<(), ca2rve_behavior_tree::BuildError>(())
/// ```
pub struct Children<'a, L> {
    run: Run<'a, L>,
    node: usize,
}

impl<L> std::fmt::Debug for Children<'_, L> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Children")
            .field("node", &self.node)
            .field("count", &self.count())
            .finish_non_exhaustive()
    }
}

impl<L> Children<'_, L> {
    /// How many children the node has; at least one.
    pub fn count(&self) -> usize {
        self.run.slots[self.node].spec.children
    }

    /// The time of this tick, in seconds.
    pub fn now(&self) -> f64 {
        self.run.now
    }

    /// Whether the node was not running before this tick.
    pub fn is_starting(&self) -> bool {
        !self.run.is_running(self.node)
    }

    /// Whether a child runs.
    pub fn is_running(&self, index: usize) -> bool {
        self.child(index).is_some_and(|child| self.run.is_running(child))
    }

    /// Ticks a child. After a [`Status::Error`] nothing more is ticked.
    pub fn tick(&mut self, index: usize, leaves: &mut (impl Leaves<L> + ?Sized)) -> Status {
        match self.child(index) {
            Some(child) if self.run.error.is_none() => self.run.tick(child, leaves),
            _ => {
                self.run.abort(self.node, format_args!("the custom node has no child {index}"));
                Status::Error
            }
        }
    }

    /// Halts a child, if it runs.
    pub fn halt(&mut self, index: usize, leaves: &mut (impl Leaves<L> + ?Sized)) {
        if let Some(child) = self.child(index) {
            self.run.halt(child, leaves);
        }
    }

    /// The node's own 64 bits in this agent's state. They start at 0, and last until a reset.
    pub fn memory(&self) -> u64 {
        self.run.number(self.node, WORD)
    }

    /// Sets [`memory`](Self::memory).
    pub fn set_memory(&mut self, memory: u64) {
        self.run.set_number(self.node, WORD, memory);
    }

    fn child(&self, index: usize) -> Option<usize> {
        self.run.children(self.node).nth(index)
    }
}

impl<L> Run<'_, L> {
    pub(super) fn custom(
        &mut self,
        node: usize,
        custom: &L,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        let mut children = Children { run: Run::new(self.slots, self.words, self.now), node };
        let status = leaves.tick_custom(custom, &mut children);
        let Run { paused, error, .. } = children.run;
        self.paused |= paused;
        if let Some(error) = error {
            self.error.get_or_insert(error);
            return Err(Aborted);
        }
        match status {
            Status::Error => {
                let cause = "`Leaves::tick_custom` returned Error, or is not implemented";
                return Err(self.abort(node, format_args!("{cause}")));
            }
            Status::Running => {}
            _ => self.halt_children(node, None, leaves),
        }
        Ok(status)
    }
}
