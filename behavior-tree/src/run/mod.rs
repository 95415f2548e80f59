//! The interpreter. A node's bit is set exactly while it runs, and only a running node has
//! running children.

mod branch;
mod chain;
mod custom;
mod decorator;
mod hooks;
mod parallel;
mod selector;
mod timer;

pub use custom::Children;
pub(crate) use timer::{LONG_AGO, TOLERANCE};

use crate::kind::{Kind, Resume};
use crate::state::{self, FLAG, RUNNING_BITS};
use crate::tree::Slot;
use crate::value::{Bound, Range, Value};
use crate::{Hook, Leaves, Status, TickError};

/// One tick of one agent.
pub(crate) struct Run<'a, L> {
    slots: &'a [Slot<L>],
    words: &'a mut [u64],
    now: f64,
    /// A node returned `Running` though it could have gone on.
    paused: bool,
    error: Option<TickError>,
}

/// A node's status, or that `Run::error` is set.
type Outcome = Result<Status, Aborted>;

struct Aborted;

impl<'a, L> Run<'a, L> {
    #[inline]
    pub fn new(slots: &'a [Slot<L>], words: &'a mut [u64], now: f64) -> Self {
        Self { slots, words, now, paused: false, error: None }
    }

    pub fn take_pause(&mut self) -> bool {
        std::mem::take(&mut self.paused)
    }

    #[inline]
    pub fn finish(mut self, leaves: &mut (impl Leaves<L> + ?Sized)) -> Result<(), TickError> {
        if self.error.is_some() {
            self.halt(0, leaves);
        }
        self.error.map_or(Ok(()), Err)
    }

    #[inline]
    pub fn tick(&mut self, node: usize, leaves: &mut (impl Leaves<L> + ?Sized)) -> Status {
        self.visit(node, leaves).unwrap_or(Status::Error)
    }

    // Leaves are most of a tree, so they are ticked inside their parent's loop, without a call.
    #[inline(always)]
    fn visit(&mut self, node: usize, leaves: &mut (impl Leaves<L> + ?Sized)) -> Outcome {
        let spec = &self.slots[node].spec;
        let status = match &spec.kind {
            Kind::Leaf(leaf) if spec.hooks.is_empty() => self.leaf(node, leaf, leaves),
            _ => self.inner(node, leaves),
        };
        leaves.trace(node, *status.as_ref().unwrap_or(&Status::Error));
        status
    }

    #[inline(always)]
    fn leaf(&mut self, node: usize, leaf: &L, leaves: &mut (impl Leaves<L> + ?Sized)) -> Outcome {
        let was_running = self.is_running(node);
        if !was_running {
            leaves.start(leaf);
        }
        let status = leaves.tick(leaf);
        if was_running != (status == Status::Running) {
            self.set_running(node, !was_running);
        }
        match status {
            Status::Error => Err(self.abort(node, format_args!("the leaf returned Error"))),
            status => Ok(status),
        }
    }

    fn inner(&mut self, node: usize, leaves: &mut (impl Leaves<L> + ?Sized)) -> Outcome {
        if self.slots[node].spec.hooks.is_empty() {
            self.unhooked(node, leaves)
        } else {
            self.hooked(node, leaves)
        }
    }

    #[inline(always)]
    fn unhooked(&mut self, node: usize, leaves: &mut (impl Leaves<L> + ?Sized)) -> Outcome {
        use Status::{Failure, Success};
        let outcome = match &self.slots[node].spec.kind {
            Kind::Leaf(leaf) => return self.leaf(node, leaf, leaves),
            Kind::Sequence(Resume::Reactive) => self.reactive(node, Success, leaves),
            Kind::Fallback(Resume::Reactive) => self.reactive(node, Failure, leaves),
            Kind::Sequence(Resume::Running) => self.chain(node, Success, leaves),
            Kind::Fallback(Resume::Running) => self.chain(node, Failure, leaves),
            _ => self.uncommon(node, leaves),
        };
        // An aborted node counts as running, so that the halt which follows reaches its children.
        self.set_running(node, matches!(outcome, Ok(Status::Running) | Err(Aborted)));
        outcome
    }

    #[inline(never)]
    fn uncommon(&mut self, node: usize, leaves: &mut (impl Leaves<L> + ?Sized)) -> Outcome {
        use Status::{Failure, Success};
        match &self.slots[node].spec.kind {
            Kind::Custom(custom) => self.custom(node, custom, leaves),
            Kind::Sequence(resume) => self.stepwise(node, Success, *resume, leaves),
            Kind::Fallback(resume) => self.stepwise(node, Failure, *resume, leaves),
            Kind::Parallel { successes, failures } => self.parallel(node, successes, failures, leaves),
            Kind::ParallelAll { failures } => self.parallel_all(node, failures, leaves),
            Kind::IfThenElse => self.if_then_else(node, leaves),
            Kind::WhileDoElse => self.while_do_else(node, leaves),
            Kind::Switch { variable, cases } => self.switch(node, variable, cases, leaves),
            Kind::Utility(scores) => self.utility(node, scores, leaves),
            Kind::Random(weights) => self.random(node, weights, leaves),
            Kind::Repeat(count) => self.again(node, Success, count, leaves),
            Kind::Retry(count) => self.again(node, Failure, count, leaves),
            Kind::Timeout(limit) => self.timeout(node, limit, leaves),
            Kind::Delay(period) => self.delay(node, period, leaves),
            Kind::Cooldown(period) => self.cooldown(node, period, leaves),
            Kind::Sleep(period) => self.sleep(node, period, leaves),
            Kind::RunOnce { then_skip } => self.run_once(node, *then_skip, leaves),
            Kind::RunOnceBy(key) => {
                let then_skip = self.setting(node, key, Range::Finite, leaves)? != 0.0;
                self.run_once(node, then_skip, leaves)
            }
            Kind::TryCatch { .. } => self.try_catch(node, leaves),
            Kind::Precondition { condition, otherwise } => {
                self.precondition(node, condition, *otherwise, leaves)
            }
            Kind::Script(script) => self.evaluate(node, script, leaves).map(|_| Success),
            Kind::ScriptCondition(script) => self.evaluate(node, script, leaves).map(Status::from),
            Kind::AlwaysSuccess => Ok(Success),
            Kind::AlwaysFailure => Ok(Failure),
            Kind::Leaf(leaf) => self.leaf(node, leaf, leaves),
            kind @ (Kind::Inverter
            | Kind::ForceSuccess
            | Kind::ForceFailure
            | Kind::KeepRunning
            | Kind::Subtree(_)) => Ok(decorator::translate(kind, self.visit(node + 1, leaves)?)),
        }
    }

    /// Interrupts `node` if it runs, children first. Nodes clear their own memory when they start.
    pub fn halt(&mut self, node: usize, leaves: &mut (impl Leaves<L> + ?Sized)) {
        if !self.is_running(node) {
            return;
        }
        self.set_running(node, false);
        let interrupted = self.running_child(node);
        self.halt_children(node, None, leaves);
        if let Kind::TryCatch { catch_on_halt: true } = self.slots[node].spec.kind
            && let Some(catch) =
                self.children(node).last().filter(|&catch| interrupted.is_some_and(|it| it != catch))
        {
            // It gets one tick, and its outcome has nowhere to go.
            let _ = self.visit(catch, leaves);
            self.halt(catch, leaves);
        }
        if let Kind::Leaf(leaf) | Kind::Custom(leaf) = &self.slots[node].spec.kind {
            leaves.halt(leaf);
        }
        // A script that fails is on record in `error`, and must not leave other nodes running.
        let _ = self.run_hook(node, Hook::OnHalted, leaves);
    }

    fn halt_children(&mut self, node: usize, except: Option<usize>, leaves: &mut (impl Leaves<L> + ?Sized)) {
        for child in self.children(node) {
            if Some(child) != except && self.is_running(child) {
                self.halt(child, leaves);
            }
        }
    }

    #[inline]
    fn children(&self, node: usize) -> impl Iterator<Item = usize> + use<'a, L> {
        crate::tree::children(self.slots, node)
    }

    #[inline]
    fn running_child(&self, node: usize) -> Option<usize> {
        self.children(node).find(|&child| self.is_running(child))
    }

    #[inline]
    fn is_running(&self, node: usize) -> bool {
        state::read(self.words, RUNNING_BITS + node, FLAG) == 1
    }

    #[inline]
    fn set_running(&mut self, node: usize, running: bool) {
        state::write(self.words, RUNNING_BITS + node, FLAG, running.into());
    }

    #[inline]
    fn flag(&self, node: usize, flag: usize) -> bool {
        state::read(self.words, self.slots[node].flags + flag, FLAG) == 1
    }

    #[inline]
    fn set_flag(&mut self, node: usize, flag: usize, set: bool) {
        state::write(self.words, self.slots[node].flags + flag, FLAG, set.into());
    }

    fn clear_flags(&mut self, node: usize, count: usize) {
        (0..count).for_each(|flag| self.set_flag(node, flag, false));
    }

    fn number(&self, node: usize, width: usize) -> u64 {
        state::read(self.words, self.slots[node].number, width)
    }

    fn set_number(&mut self, node: usize, width: usize, number: u64) {
        state::write(self.words, self.slots[node].number, width, number);
    }

    fn pause(&mut self) -> Outcome {
        self.paused = true;
        Ok(Status::Running)
    }

    /// The number that a setting has for this agent.
    fn setting(
        &mut self,
        node: usize,
        value: &Value,
        range: Range,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Result<f64, Aborted> {
        let parameter = match &value.bound {
            Bound::Number(number) => return Ok(*number),
            Bound::Parameter(parameter) => parameter,
            _ => return Err(self.abort(node, format_args!("`{}` is no number", value.written))),
        };
        let name = parameter.name();
        match leaves.parameter(parameter) {
            Some(number) if range.admits(number) => Ok(number),
            Some(number) => {
                Err(self
                    .abort(node, format_args!("parameter `{name}` is {number}, not {}", range.describe())))
            }
            None => Err(self.abort(node, format_args!("the agent has no parameter `{name}`"))),
        }
    }

    #[cold]
    fn abort(&mut self, node: usize, cause: std::fmt::Arguments<'_>) -> Aborted {
        self.error.get_or_insert_with(|| TickError::Node { node, cause: cause.to_string() });
        Aborted
    }
}
