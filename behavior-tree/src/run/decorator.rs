//! Decorators that know no time.

use super::{Outcome, Run};
use crate::kind::Kind;
use crate::state::COUNTER;
use crate::value::{Range, Value};
use crate::{Leaves, Script, Status};

const DONE: usize = 0;
const SUCCEEDED: usize = 1;

/// What a decorator without memory makes of its child's status.
#[inline]
pub(super) fn translate<L>(kind: &Kind<L>, status: Status) -> Status {
    match kind {
        Kind::Inverter => status.inverted(),
        Kind::ForceSuccess if status.is_done() => Status::Success,
        Kind::ForceFailure if status.is_done() => Status::Failure,
        Kind::KeepRunning if status != Status::Failure => Status::Running,
        _ => status,
    }
}

impl<L> Run<'_, L> {
    /// Repeat and retry: runs the child until it has returned `pass` `count` times.
    pub(super) fn again(
        &mut self,
        node: usize,
        pass: Status,
        count: &Value,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        let count = self.setting(node, count, Range::Count, leaves)?;
        let wants_more = |done: u64| count < 0.0 || (done as f64) < count;
        let mut done = if self.is_running(node) { self.number(node, COUNTER) } else { 0 };
        while wants_more(done) {
            self.set_number(node, COUNTER, done);
            let was_running = self.is_running(node + 1);
            let status = self.visit(node + 1, leaves)?;
            if status != pass {
                return Ok(status);
            }
            done += 1;
            if !was_running && wants_more(done) {
                self.set_number(node, COUNTER, done);
                return self.pause();
            }
        }
        // The child still runs if a parameter lowered the count.
        self.halt(node + 1, leaves);
        Ok(pass)
    }

    pub(super) fn run_once(
        &mut self,
        node: usize,
        then_skip: bool,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        if self.flag(node, DONE) {
            return Ok(if then_skip { Status::Skipped } else { self.flag(node, SUCCEEDED).into() });
        }
        let status = self.visit(node + 1, leaves)?;
        self.set_flag(node, DONE, status.is_done());
        self.set_flag(node, SUCCEEDED, status == Status::Success);
        Ok(status)
    }

    pub(super) fn precondition(
        &mut self,
        node: usize,
        condition: &Script,
        otherwise: Status,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        if self.is_running(node + 1) || self.evaluate(node, condition, leaves)? {
            self.visit(node + 1, leaves)
        } else {
            Ok(otherwise)
        }
    }
}
