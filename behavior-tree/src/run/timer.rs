//! Nodes that wait on the caller's clock. Each remembers a deadline.

use super::{Aborted, Outcome, Run};
use crate::state::WORD;
use crate::value::{Range, Value};
use crate::{Leaves, Status};

/// Our allowance for rounding, in seconds: fifty steps of 0.1 s add up to just under 5.
pub(crate) const TOLERANCE: f64 = 1e-6;

/// Deadlines are stored relative to this pattern, so that a new state's are all long past.
pub(crate) const LONG_AGO: u64 = f64::NEG_INFINITY.to_bits();

impl<L> Run<'_, L> {
    pub(super) fn timeout(
        &mut self,
        node: usize,
        limit: &Value,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        if !self.is_running(node) {
            let seconds = self.seconds(node, limit, leaves)?;
            self.set_deadline(node, if seconds > 0.0 { seconds } else { f64::INFINITY });
        } else if self.is_due(node) {
            self.halt(node + 1, leaves);
            return Ok(Status::Failure);
        }
        self.visit(node + 1, leaves)
    }

    pub(super) fn sleep(
        &mut self,
        node: usize,
        period: &Value,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        if !self.is_running(node) {
            let seconds = self.seconds(node, period, leaves)?;
            self.set_deadline(node, seconds);
        }
        Ok(if self.is_due(node) { Status::Success } else { Status::Running })
    }

    pub(super) fn delay(
        &mut self,
        node: usize,
        period: &Value,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        if self.is_running(node + 1) || self.sleep(node, period, leaves)? == Status::Success {
            self.visit(node + 1, leaves)
        } else {
            Ok(Status::Running)
        }
    }

    pub(super) fn cooldown(
        &mut self,
        node: usize,
        period: &Value,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        if !self.is_running(node) && !self.is_due(node) {
            return Ok(Status::Failure);
        }
        let status = self.visit(node + 1, leaves)?;
        if status.is_done() {
            let seconds = self.seconds(node, period, leaves)?;
            self.set_deadline(node, seconds);
        }
        Ok(status)
    }

    fn seconds(
        &mut self,
        node: usize,
        period: &Value,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Result<f64, Aborted> {
        Ok(self.setting(node, period, Range::NotNegative, leaves)?
            / if period.in_seconds().is_some() { 1.0 } else { 1000.0 })
    }

    fn set_deadline(&mut self, node: usize, seconds_from_now: f64) {
        self.set_number(node, WORD, (self.now + seconds_from_now).to_bits() ^ LONG_AGO);
    }

    fn is_due(&self, node: usize) -> bool {
        self.now + TOLERANCE >= f64::from_bits(self.number(node, WORD) ^ LONG_AGO)
    }
}
