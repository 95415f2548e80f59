//! The shared tree, and the calls that drive a state through it.

use crate::clock::Timers;
use crate::compile::compile;
use crate::kind::Spec;
use crate::run::Run;
use crate::{BuildError, Leaves, Node, Parameter, Script, State, Status, TickError};

/// A node in its place.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Slot<L> {
    pub spec: Spec<L>,
    pub depth: usize,
    /// One past its last descendant, which is where its next sibling stands.
    pub end: usize,
    /// The bit of the state at which its number starts.
    pub number: usize,
    /// The bit of the state at which its flags start.
    pub flags: usize,
}

/// An immutable behaviour tree with leaves of type `L`, shared by any number of agents.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree<L> {
    /// Depth first.
    pub(crate) slots: Vec<Slot<L>>,
    pub(crate) words: usize,
    pub(crate) fingerprint: u32,
    pub(crate) timers: Timers,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) scripts: Vec<Script>,
}

impl<L> Tree<L> {
    /// Checks `root` and flattens it.
    ///
    /// # Errors
    /// A node lacks children or has a setting out of range, or the tree is too deep or too large.
    pub fn new(root: Node<L>) -> Result<Self, BuildError> {
        compile(root.specs.into())
    }

    /// The same tree with each leaf and custom node converted, depth first. It accepts the same states.
    ///
    /// ```
    /// use ca2rve_behavior_tree::{Node, Tree};
    ///
    /// let words = Tree::new(Node::sequence(["look", "cross"].map(Node::leaf)))?;
    /// assert_eq!(words.map_leaves(str::len), Tree::new(Node::sequence([4, 5].map(Node::leaf)))?);
    /// # Ok::<(), ca2rve_behavior_tree::BuildError>(())
    /// ```
    pub fn map_leaves<M>(self, mut convert: impl FnMut(L) -> M) -> Tree<M> {
        let Self { slots, words, fingerprint, timers, parameters, scripts } = self;
        let slots = slots.into_iter().map(|Slot { spec, depth, end, number, flags }| {
            let Spec { kind, children, name, hooks } = spec;
            Slot {
                spec: Spec { kind: kind.map(&mut convert), children, name, hooks },
                depth,
                end,
                number,
                flags,
            }
        });
        Tree { slots: slots.collect(), words, fingerprint, timers, parameters, scripts }
    }

    /// The state of an agent that has not started.
    pub fn new_state(&self) -> State {
        State::new(self.fingerprint, self.words + self.timers.extra_words())
    }

    /// Whether `state` comes from a tree of this shape. Settings and leaves may differ.
    #[inline]
    pub fn accepts(&self, state: &State) -> bool {
        (self.words..=self.words + self.timers.extra_words()).contains(&state.words.len())
            && state.words[0] as u32 == self.fingerprint
    }

    /// The task parameters that the tree's nodes read, each once.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// The scripts in the tree. If there are any, agents need an [`Evaluator`](crate::Evaluator).
    pub fn scripts(&self) -> &[Script] {
        &self.scripts
    }

    /// Passes through the tree once, at the caller's time `now` in seconds.
    ///
    /// This is BehaviorTree.CPP's `tickExactlyOnce`. A tree that is done starts again on its next
    /// tick. [`try_tick`](Self::try_tick) gives the cause of a [`Status::Error`].
    #[inline]
    pub fn tick(&self, state: &mut State, now: f64, leaves: &mut (impl Leaves<L> + ?Sized)) -> Status {
        self.try_tick(state, now, leaves).unwrap_or(Status::Error)
    }

    /// As [`tick`](Self::tick), but never gives [`Status::Error`].
    ///
    /// # Errors
    /// See [`TickError`].
    #[inline]
    pub fn try_tick(
        &self,
        state: &mut State,
        now: f64,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Result<Status, TickError> {
        self.tick_eagerly(state, now, leaves, 0)
    }

    /// As [`try_tick`](Self::try_tick), but passes through the tree again, up to `extra_passes`
    /// times, while a loop or a memory sequence has paused only to be interruptible.
    ///
    /// This is BehaviorTree.CPP's `tickOnce`, with a bound.
    ///
    /// # Errors
    /// See [`TickError`].
    #[inline]
    pub fn tick_eagerly(
        &self,
        state: &mut State,
        now: f64,
        leaves: &mut (impl Leaves<L> + ?Sized),
        extra_passes: u32,
    ) -> Result<Status, TickError> {
        self.check(state, now, leaves)?;
        if !self.timers.is_empty() {
            self.keep_time(state, now, leaves);
        }
        let mut run = Run::new(&self.slots, &mut state.words, now);
        let mut status = run.tick(0, leaves);
        for _ in 0..extra_passes {
            if status != Status::Running || !run.take_pause() {
                break;
            }
            status = run.tick(0, leaves);
        }
        run.finish(leaves).map(|()| status)
    }

    /// Interrupts whatever runs. Memory sequences, cooldowns and run-once nodes keep what they know.
    ///
    /// # Errors
    /// The state is foreign, or an `OnHalted` script cannot run.
    pub fn halt(&self, state: &mut State, leaves: &mut (impl Leaves<L> + ?Sized)) -> Result<(), TickError> {
        self.check(state, 0.0, leaves)?;
        let mut run = Run::new(&self.slots, &mut state.words, 0.0);
        run.halt(0, leaves);
        run.finish(leaves)
    }

    /// Halts, and then forgets everything: the state equals a new one.
    ///
    /// # Errors
    /// As [`halt`](Self::halt).
    pub fn reset(&self, state: &mut State, leaves: &mut (impl Leaves<L> + ?Sized)) -> Result<(), TickError> {
        self.halt(state, leaves)?;
        state.words.clear();
        state.words.resize(self.words + self.timers.extra_words(), 0);
        state.words[0] = u64::from(self.fingerprint);
        Ok(())
    }

    #[inline]
    fn check(
        &self,
        state: &State,
        now: f64,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Result<(), TickError> {
        if !self.accepts(state) {
            Err(TickError::ForeignState)
        } else if !now.is_finite() {
            Err(TickError::Time)
        } else if !self.scripts.is_empty() && leaves.evaluator().is_none() {
            Err(TickError::NoEvaluator)
        } else {
            Ok(())
        }
    }
}

/// The positions of a node's children.
#[inline]
pub(crate) fn children<L>(slots: &[Slot<L>], node: usize) -> impl Iterator<Item = usize> {
    let end = slots[node].end;
    let mut next = node + 1;
    std::iter::from_fn(move || {
        let child = next;
        (child < end).then(|| {
            next = slots[child].end;
            child
        })
    })
}
