//! A tree that keeps nothing between ticks, compiled to jumps.

use crate::Tree;
use crate::kind::{Kind, Resume};
use crate::tree::children;

/// The jumps that end a pass.
const SUCCEEDED: u32 = u32::MAX;
const FAILED: u32 = u32::MAX - 1;

/// A tree as one jump per leaf and outcome, for leaves that succeed or fail at once. It needs no
/// state, and spends no time on inner nodes. See [`Tree::flowchart`].
#[derive(Clone, Debug, PartialEq)]
pub struct Flowchart<L> {
    /// Each leaf, with where to go on after failure and after success.
    steps: Vec<(L, [u32; 2])>,
    first: u32,
}

impl<L: Clone> Tree<L> {
    /// The tree as a flowchart, if it has only leaves, subtrees, inverters, forced and constant
    /// results, and sequences and fallbacks without memory, and no scripts.
    ///
    /// ```
    /// use ca2rve_behavior_tree::{Node, Tree};
    ///
    /// let tree = Tree::new(Node::fallback([Node::leaf("locked"), Node::leaf("open"), Node::leaf("knock")]))?;
    /// let mut ticked = Vec::new();
    /// let succeeded = tree.flowchart().unwrap().run(|&leaf| {
    ///     ticked.push(leaf);
    ///     leaf == "open"
    /// });
    /// assert!(succeeded && ticked == ["locked", "open"]);
    /// # Ok::<(), ca2rve_behavior_tree::BuildError>(())
    /// ```
    pub fn flowchart(&self) -> Option<Flowchart<L>> {
        let mut steps = Vec::new();
        let first = self.lay(0, [FAILED, SUCCEEDED], &mut steps)?;
        Some(Flowchart { steps, first })
    }

    /// Adds the leaves under `node`, last first, and returns where it begins.
    fn lay(&self, node: usize, [failed, succeeded]: [u32; 2], steps: &mut Vec<(L, [u32; 2])>) -> Option<u32> {
        let spec = Some(&self.slots[node].spec).filter(|spec| spec.hooks.is_empty())?;
        let backward = || children(&self.slots, node).collect::<Vec<_>>().into_iter().rev();
        match &spec.kind {
            Kind::Leaf(leaf) => {
                steps.push((leaf.clone(), [failed, succeeded]));
                Some(steps.len() as u32 - 1)
            }
            Kind::Sequence(Resume::Running | Resume::Reactive) => {
                backward().try_fold(succeeded, |next, child| self.lay(child, [failed, next], steps))
            }
            Kind::Fallback(Resume::Running | Resume::Reactive) => {
                backward().try_fold(failed, |next, child| self.lay(child, [next, succeeded], steps))
            }
            Kind::Subtree(_) => self.lay(node + 1, [failed, succeeded], steps),
            Kind::Inverter => self.lay(node + 1, [succeeded, failed], steps),
            Kind::ForceSuccess => self.lay(node + 1, [succeeded; 2], steps),
            Kind::ForceFailure => self.lay(node + 1, [failed; 2], steps),
            Kind::AlwaysSuccess => Some(succeeded),
            Kind::AlwaysFailure => Some(failed),
            _ => None,
        }
    }
}

impl<L> Flowchart<L> {
    /// One tick, in which `succeeds` ticks each leaf. Returns whether the tree succeeded.
    #[inline]
    pub fn run(&self, mut succeeds: impl FnMut(&L) -> bool) -> bool {
        let mut at = self.first;
        while let Some((leaf, [failed, succeeded])) = self.steps.get(at as usize) {
            at = if succeeds(leaf) { *succeeded } else { *failed };
        }
        at == SUCCEEDED
    }
}
