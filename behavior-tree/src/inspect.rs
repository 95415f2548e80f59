//! Reading a tree's nodes, and which of them run for an agent.

use crate::kind::Kind;
use crate::state::{self, FLAG, RUNNING_BITS};
use crate::tree::Slot;
use crate::{State, Tree};

/// A view of one node of a [`Tree`].
#[derive(Debug)]
pub struct NodeInfo<'a, L> {
    position: usize,
    slot: &'a Slot<L>,
}

impl<L> Clone for NodeInfo<'_, L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L> Copy for NodeInfo<'_, L> {}

impl<'a, L> NodeInfo<'a, L> {
    /// Its position, counted depth first from 0, as errors and [`Leaves::trace`](crate::Leaves::trace) give it.
    pub fn position(&self) -> usize {
        self.position
    }

    /// How many ancestors it has.
    pub fn depth(&self) -> usize {
        self.slot.depth
    }

    /// Its kind, such as `ReactiveSequence`; `Leaf` or `Custom` for a node of the user's.
    pub fn kind(&self) -> &'static str {
        self.slot.spec.kind.label()
    }

    /// The name that it was given, or else a subtree's id.
    pub fn name(&self) -> Option<&'a str> {
        match (&self.slot.spec.name, &self.slot.spec.kind) {
            (None, Kind::Subtree(call)) => Some(&call.id),
            (name, _) => name.as_deref(),
        }
    }

    /// The user's value in a leaf or custom node.
    pub fn leaf(&self) -> Option<&'a L> {
        match &self.slot.spec.kind {
            Kind::Leaf(leaf) | Kind::Custom(leaf) => Some(leaf),
            _ => None,
        }
    }
}

impl<L> Tree<L> {
    /// Every node, depth first.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeInfo<'_, L>> {
        self.slots.iter().enumerate().map(|(position, slot)| NodeInfo { position, slot })
    }

    /// The node at a position.
    pub fn node(&self, position: usize) -> Option<NodeInfo<'_, L>> {
        self.slots.get(position).map(|slot| NodeInfo { position, slot })
    }

    /// The nodes that run in `state`, from the root down; under a parallel node, branch after
    /// branch. It is empty if the tree is idle or the state is another tree's.
    pub fn active_path(&self, state: &State) -> impl Iterator<Item = NodeInfo<'_, L>> {
        self.nodes().filter(move |node| self.runs(state, node.position))
    }

    pub(crate) fn runs(&self, state: &State, node: usize) -> bool {
        self.accepts(state) && state::read(&state.words, RUNNING_BITS + node, FLAG) == 1
    }
}
