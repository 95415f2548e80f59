//! The typed builder.

use std::collections::VecDeque;

use crate::kind::{Kind, Resume, Spec};
use crate::scope::Call;
use crate::value::Value;
use crate::{Count, Hook, Period, Script, Status, Weight};

/// A node with its descendants, on the way to [`Tree::new`](crate::Tree::new), which checks it.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Node<L> {
    /// Depth first, and flat so that dropping or cloning a deep tree cannot overflow the stack.
    pub(crate) specs: VecDeque<Spec<L>>,
}

impl<L> Node<L> {
    fn new(kind: Kind<L>, children: impl IntoIterator<Item = Self>) -> Self {
        let mut specs = VecDeque::new();
        let mut count = 0;
        for mut child in children {
            if count == 0 {
                specs = child.specs;
            } else {
                specs.append(&mut child.specs);
            }
            count += 1;
        }
        specs.push_front(Spec { kind, children: count, name: None, hooks: Vec::new() });
        Self { specs }
    }

    /// Names the node for traces, drawings and editors.
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.specs[0].name = Some(name.into());
        self
    }

    /// Attaches a script, in place of any other on the same hook.
    pub fn with_script(mut self, hook: Hook, script: impl Into<String>) -> Self {
        let hooks = &mut self.specs[0].hooks;
        hooks.retain(|(other, _)| *other != hook);
        hooks.push((hook, Script::new(script)));
        self
    }
}

/// # Leaves
impl<L> Node<L> {
    /// An action or condition, run by [`Leaves::tick`](crate::Leaves::tick).
    pub fn leaf(leaf: L) -> Self {
        Self::new(Kind::Leaf(leaf), [])
    }

    /// Succeeds.
    pub fn always_success() -> Self {
        Self::new(Kind::AlwaysSuccess, [])
    }

    /// Fails.
    pub fn always_failure() -> Self {
        Self::new(Kind::AlwaysFailure, [])
    }

    /// Runs for `period`, and then succeeds.
    pub fn sleep(period: impl Into<Period>) -> Self {
        Self::new(Kind::Sleep(period.into().0), [])
    }

    /// Runs a script, and succeeds.
    pub fn script(code: impl Into<String>) -> Self {
        Self::new(Kind::Script(Script::new(code)), [])
    }

    /// Succeeds if a script is true, and fails if not.
    pub fn script_condition(code: impl Into<String>) -> Self {
        Self::new(Kind::ScriptCondition(Script::new(code)), [])
    }
}

/// # Control nodes
impl<L> Node<L> {
    /// Ticks its children in turn until one fails. It resumes at a running child.
    pub fn sequence(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Sequence(Resume::Running), children)
    }

    /// Ticks its children in turn until one succeeds. It resumes at a running child.
    pub fn fallback(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Fallback(Resume::Running), children)
    }

    /// A sequence that starts at its first child on every tick, and halts a later child when an
    /// earlier one fails or runs.
    pub fn reactive_sequence(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Sequence(Resume::Reactive), children)
    }

    /// A fallback that starts at its first child on every tick, and halts a later child when an
    /// earlier one succeeds or runs.
    pub fn reactive_fallback(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Fallback(Resume::Reactive), children)
    }

    /// A sequence that does not repeat children that succeeded, even after a failure or a halt,
    /// until all have. It pauses for a tick after a child that succeeds at once.
    pub fn memory_sequence(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Sequence(Resume::Memory), children)
    }

    /// The mirror of a memory sequence: it does not repeat children that failed until all have.
    pub fn memory_fallback(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Fallback(Resume::Memory), children)
    }

    /// A sequence that pauses for a tick after a child that succeeds at once.
    pub fn async_sequence(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Sequence(Resume::Async), children)
    }

    /// A fallback that pauses for a tick after a child that fails at once.
    pub fn async_fallback(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Fallback(Resume::Async), children)
    }

    /// Ticks every unfinished child. It succeeds once `successes` have, fails once `failures` have
    /// or success is out of reach, and then halts the rest.
    pub fn parallel(
        successes: impl Into<Count>,
        failures: impl Into<Count>,
        children: impl IntoIterator<Item = Self>,
    ) -> Self {
        let (successes, failures) = (successes.into().0, failures.into().0);
        Self::new(Kind::Parallel { successes, failures }, children)
    }

    /// Runs every child to its end, and then fails if at least `failures` did.
    pub fn parallel_all(failures: impl Into<Count>, children: impl IntoIterator<Item = Self>) -> Self {
        let failures = failures.into().0;
        Self::new(Kind::ParallelAll { failures }, children)
    }

    /// Checks `condition` once, and runs a branch to its end. A missing branch fails.
    pub fn if_then_else(condition: Self, then: Self, otherwise: impl Into<Option<Self>>) -> Self {
        Self::new(Kind::IfThenElse, [condition, then].into_iter().chain(otherwise.into()))
    }

    /// Checks `condition` on every tick, and halts the branch that no longer applies.
    pub fn while_do_else(condition: Self, then: Self, otherwise: impl Into<Option<Self>>) -> Self {
        Self::new(Kind::WhileDoElse, [condition, then].into_iter().chain(otherwise.into()))
    }

    /// On every tick, runs the first case (a number or a text) that equals `parameter`, and
    /// `default` if none does or the agent lacks the parameter.
    pub fn switch(
        parameter: &str,
        cases: impl IntoIterator<Item = (impl ToString, Self)>,
        default: Self,
    ) -> Self {
        let (cases, children): (_, Vec<_>) =
            cases.into_iter().map(|(case, child)| (Value::new(case), child)).unzip();
        let variable = Value::parameter(parameter);
        Self::new(Kind::Switch { variable, cases }, children.into_iter().chain([default]))
    }

    /// A reactive fallback that orders its children on every tick by score, highest first.
    /// Of equal scores the earlier child wins.
    pub fn utility(children: impl IntoIterator<Item = (impl Into<Weight>, Self)>) -> Self {
        Self::weighted(Kind::Utility, children)
    }

    /// A fallback that draws its next child, among those untried, in proportion to weight. It stays
    /// with a running child, and never draws one of weight 0.
    pub fn random(children: impl IntoIterator<Item = (impl Into<Weight>, Self)>) -> Self {
        Self::weighted(Kind::Random, children)
    }

    fn weighted(
        kind: fn(Vec<Value>) -> Kind<L>,
        children: impl IntoIterator<Item = (impl Into<Weight>, Self)>,
    ) -> Self {
        let (weights, children): (_, Vec<_>) =
            children.into_iter().map(|(weight, child)| (weight.into().0, child)).unzip();
        Self::new(kind(weights), children)
    }

    /// A control node or decorator of your own, run by [`Leaves::tick_custom`](crate::Leaves::tick_custom).
    pub fn custom(node: L, children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Custom(node), children)
    }
}

/// # Decorators
impl<L> Node<L> {
    /// Swaps success and failure.
    pub fn inverter(child: Self) -> Self {
        Self::new(Kind::Inverter, [child])
    }

    /// Turns failure into success.
    pub fn force_success(child: Self) -> Self {
        Self::new(Kind::ForceSuccess, [child])
    }

    /// Turns success into failure.
    pub fn force_failure(child: Self) -> Self {
        Self::new(Kind::ForceFailure, [child])
    }

    /// Runs until the child fails.
    pub fn keep_running(child: Self) -> Self {
        Self::new(Kind::KeepRunning, [child])
    }

    /// Runs the child until it has succeeded `cycles` times, or fails. It pauses for a tick after
    /// a cycle that ends at once.
    pub fn repeat(cycles: impl Into<Count>, child: Self) -> Self {
        Self::new(Kind::Repeat(cycles.into().0), [child])
    }

    /// Runs the child until it has failed `attempts` times, or succeeds. It pauses for a tick after
    /// an attempt that ends at once.
    pub fn retry(attempts: impl Into<Count>, child: Self) -> Self {
        Self::new(Kind::Retry(attempts.into().0), [child])
    }

    /// Halts the child and fails once it has run for `limit`. A limit of zero is no limit.
    pub fn timeout(limit: impl Into<Period>, child: Self) -> Self {
        Self::new(Kind::Timeout(limit.into().0), [child])
    }

    /// Waits for `period`, and then runs the child.
    pub fn delay(period: impl Into<Period>, child: Self) -> Self {
        Self::new(Kind::Delay(period.into().0), [child])
    }

    /// Fails without ticking the child for `period` after the child succeeded or failed.
    pub fn cooldown(period: impl Into<Period>, child: Self) -> Self {
        Self::new(Kind::Cooldown(period.into().0), [child])
    }

    /// Runs the child to its end once, and is skipped from then on.
    pub fn run_once(child: Self) -> Self {
        Self::new(Kind::RunOnce { then_skip: true }, [child])
    }

    /// Runs the child to its end once, and repeats that result from then on.
    pub fn run_once_and_keep(child: Self) -> Self {
        Self::new(Kind::RunOnce { then_skip: false }, [child])
    }

    /// Starts the child only if a script is true, and gives `otherwise` if not.
    pub fn precondition(code: impl Into<String>, otherwise: Status, child: Self) -> Self {
        let condition = Script::new(code);
        Self::new(Kind::Precondition { condition, otherwise }, [child])
    }

    /// Marks `root` as a tree of its own for editors. It shares its caller's parameters.
    pub fn subtree(id: impl Into<String>, root: Self) -> Self {
        let call = Call { id: id.into(), ports: Vec::new(), autoremap: true };
        Self::new(Kind::Subtree(call), [root])
    }
}
