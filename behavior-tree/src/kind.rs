//! The kinds of node, and what each needs: children, settings and memory.

use std::ops::RangeInclusive;

use crate::scope::Call;
use crate::state::{COUNTER, FLAG, INDEX, WORD};
use crate::value::{Range, Value};
use crate::{Hook, MAX_CHOICES, MAX_NODES, Script, Status};

/// A node without its children, which follow it depth first.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Spec<L> {
    pub kind: Kind<L>,
    pub children: usize,
    pub name: Option<String>,
    pub hooks: Vec<(Hook, Script)>,
}

/// Where a sequence or fallback takes up its work.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Resume {
    /// At the running child.
    Running,
    /// At the first child.
    Reactive,
    /// At the first child that it has not passed, even after a halt.
    Memory,
    /// As `Running`, but it passes one child a tick.
    Async,
}

// Stored trees number the variants: add new ones at the end.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(u8)]
pub(crate) enum Kind<L> {
    Leaf(L),
    Custom(L),
    Sequence(Resume),
    Fallback(Resume),
    Parallel {
        successes: Value,
        failures: Value,
    },
    ParallelAll {
        failures: Value,
    },
    IfThenElse,
    WhileDoElse,
    Switch {
        variable: Value,
        cases: Vec<Value>,
    },
    Utility(Vec<Value>),
    Random(Vec<Value>),
    Inverter,
    ForceSuccess,
    ForceFailure,
    KeepRunning,
    Repeat(Value),
    Retry(Value),
    Timeout(Value),
    Delay(Value),
    Cooldown(Value),
    RunOnce {
        then_skip: bool,
    },
    Precondition {
        condition: Script,
        otherwise: Status,
    },
    Subtree(Call),
    AlwaysSuccess,
    AlwaysFailure,
    Sleep(Value),
    Script(Script),
    ScriptCondition(Script),
    /// `RunOnce` with a key for `then_skip`.
    RunOnceBy(Value),
    TryCatch {
        catch_on_halt: bool,
    },
}

impl<L> Kind<L> {
    /// The name in BehaviorTree.CPP 4, where it has one.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Leaf(_) => "Leaf",
            Self::Custom(_) => "Custom",
            Self::Sequence(Resume::Running) => "Sequence",
            Self::Sequence(Resume::Reactive) => "ReactiveSequence",
            Self::Sequence(Resume::Memory) => "SequenceWithMemory",
            Self::Sequence(Resume::Async) => "AsyncSequence",
            Self::Fallback(Resume::Running) => "Fallback",
            Self::Fallback(Resume::Reactive) => "ReactiveFallback",
            Self::Fallback(Resume::Memory) => "FallbackWithMemory",
            Self::Fallback(Resume::Async) => "AsyncFallback",
            Self::Parallel { .. } => "Parallel",
            Self::ParallelAll { .. } => "ParallelAll",
            Self::IfThenElse => "IfThenElse",
            Self::WhileDoElse => "WhileDoElse",
            Self::Switch { .. } => "Switch",
            Self::Utility(_) => "UtilitySelector",
            Self::Random(_) => "RandomSelector",
            Self::Inverter => "Inverter",
            Self::ForceSuccess => "ForceSuccess",
            Self::ForceFailure => "ForceFailure",
            Self::KeepRunning => "KeepRunningUntilFailure",
            Self::Repeat(_) => "Repeat",
            Self::Retry(_) => "RetryUntilSuccessful",
            Self::Timeout(_) => "Timeout",
            Self::Delay(_) => "Delay",
            Self::Cooldown(_) => "Cooldown",
            Self::RunOnce { .. } | Self::RunOnceBy(_) => "RunOnce",
            Self::TryCatch { .. } => "TryCatch",
            Self::Precondition { .. } => "Precondition",
            Self::Subtree(_) => "SubTree",
            Self::AlwaysSuccess => "AlwaysSuccess",
            Self::AlwaysFailure => "AlwaysFailure",
            Self::Sleep(_) => "Sleep",
            Self::Script(_) => "Script",
            Self::ScriptCondition(_) => "ScriptCondition",
        }
    }

    pub fn map<M>(self, convert: impl FnOnce(L) -> M) -> Kind<M> {
        match self {
            Self::Leaf(leaf) => Kind::Leaf(convert(leaf)),
            Self::Custom(node) => Kind::Custom(convert(node)),
            Self::Sequence(resume) => Kind::Sequence(resume),
            Self::Fallback(resume) => Kind::Fallback(resume),
            Self::Parallel { successes, failures } => Kind::Parallel { successes, failures },
            Self::ParallelAll { failures } => Kind::ParallelAll { failures },
            Self::IfThenElse => Kind::IfThenElse,
            Self::WhileDoElse => Kind::WhileDoElse,
            Self::Switch { variable, cases } => Kind::Switch { variable, cases },
            Self::Utility(scores) => Kind::Utility(scores),
            Self::Random(weights) => Kind::Random(weights),
            Self::Inverter => Kind::Inverter,
            Self::ForceSuccess => Kind::ForceSuccess,
            Self::ForceFailure => Kind::ForceFailure,
            Self::KeepRunning => Kind::KeepRunning,
            Self::Repeat(count) => Kind::Repeat(count),
            Self::Retry(count) => Kind::Retry(count),
            Self::Timeout(period) => Kind::Timeout(period),
            Self::Delay(period) => Kind::Delay(period),
            Self::Cooldown(period) => Kind::Cooldown(period),
            Self::RunOnce { then_skip } => Kind::RunOnce { then_skip },
            Self::Precondition { condition, otherwise } => Kind::Precondition { condition, otherwise },
            Self::RunOnceBy(key) => Kind::RunOnceBy(key),
            Self::TryCatch { catch_on_halt } => Kind::TryCatch { catch_on_halt },
            Self::Subtree(call) => Kind::Subtree(call),
            Self::AlwaysSuccess => Kind::AlwaysSuccess,
            Self::AlwaysFailure => Kind::AlwaysFailure,
            Self::Sleep(period) => Kind::Sleep(period),
            Self::Script(script) => Kind::Script(script),
            Self::ScriptCondition(script) => Kind::ScriptCondition(script),
        }
    }

    pub fn arity(&self) -> RangeInclusive<usize> {
        match self {
            Self::Leaf(_)
            | Self::AlwaysSuccess
            | Self::AlwaysFailure
            | Self::Sleep(_)
            | Self::Script(_)
            | Self::ScriptCondition(_) => 0..=0,
            Self::Custom(_)
            | Self::Sequence(_)
            | Self::Fallback(_)
            | Self::Parallel { .. }
            | Self::ParallelAll { .. } => 1..=MAX_NODES,
            Self::IfThenElse | Self::WhileDoElse => 2..=3,
            Self::TryCatch { .. } => 2..=MAX_NODES,
            Self::Switch { cases, .. } => cases.len() + 1..=cases.len() + 1,
            Self::Utility(_) | Self::Random(_) => 1..=MAX_CHOICES,
            _ => 1..=1,
        }
    }

    pub fn values(&mut self, children: usize) -> Vec<(&mut Value, Range)> {
        let threshold = Range::Threshold(children);
        match self {
            Self::Parallel { successes, failures } => vec![(successes, threshold), (failures, threshold)],
            Self::ParallelAll { failures } => vec![(failures, threshold)],
            Self::Switch { variable, cases } => {
                std::iter::once(variable).chain(cases).map(|v| (v, Range::Anything)).collect()
            }
            Self::Utility(scores) => scores.iter_mut().map(|v| (v, Range::Finite)).collect(),
            Self::Random(weights) => weights.iter_mut().map(|v| (v, Range::NotNegative)).collect(),
            Self::RunOnceBy(key) => vec![(key, Range::Finite)],
            Self::Repeat(count) | Self::Retry(count) => vec![(count, Range::Count)],
            Self::Timeout(period) | Self::Delay(period) | Self::Cooldown(period) | Self::Sleep(period) => {
                vec![(period, Range::NotNegative)]
            }
            _ => Vec::new(),
        }
    }

    pub fn period(&self) -> Option<&Value> {
        match self {
            Self::Timeout(period) | Self::Delay(period) | Self::Cooldown(period) | Self::Sleep(period) => {
                Some(period)
            }
            _ => None,
        }
    }

    pub fn script(&mut self) -> Option<&mut Script> {
        match self {
            Self::Script(script)
            | Self::ScriptCondition(script)
            | Self::Precondition { condition: script, .. } => Some(script),
            _ => None,
        }
    }

    /// Bits of memory in each agent's state: the width of one number, and how many flags follow it.
    pub fn memory(&self, children: usize) -> (usize, usize) {
        match self {
            Self::Sequence(resume) | Self::Fallback(resume) => match resume {
                Resume::Reactive => (0, 0),
                Resume::Running => (0, FLAG),
                Resume::Memory | Resume::Async => (INDEX, FLAG),
            },
            Self::Parallel { .. } | Self::ParallelAll { .. } => (0, 2 * children),
            Self::Utility(_) | Self::Random(_) => (0, children),
            Self::Repeat(_) | Self::Retry(_) => (COUNTER, 0),
            Self::Custom(_) | Self::Timeout(_) | Self::Delay(_) | Self::Sleep(_) | Self::Cooldown(_) => {
                (WORD, 0)
            }
            Self::RunOnce { .. } | Self::RunOnceBy(_) => (0, 2 * FLAG),
            _ => (0, 0),
        }
    }
}
