//! Nodes that run several children at a time. Each child has two flags: succeeded and failed.

use super::{Aborted, Outcome, Run};
use crate::value::{Range, Value};
use crate::{Leaves, Status};

#[derive(Default)]
struct Tally {
    succeeded: usize,
    failed: usize,
    skipped: usize,
}

impl<L> Run<'_, L> {
    pub(super) fn parallel(
        &mut self,
        node: usize,
        successes: &Value,
        failures: &Value,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        let count = self.slots[node].spec.children;
        let (successes, skips_count) = self.threshold(node, successes, leaves)?;
        let (failures, _) = self.threshold(node, failures, leaves)?;
        let mut tally = self.tally(node);
        for (index, child) in self.children(node).enumerate() {
            self.advance(node, index, child, &mut tally, leaves)?;
            let succeeded = tally.succeeded + if skips_count { tally.skipped } else { 0 } >= successes;
            if succeeded || tally.failed + successes > count || tally.failed == failures {
                self.halt_children(node, None, leaves);
                return Ok(succeeded.into());
            }
        }
        Ok(if tally.skipped == count { Status::Skipped } else { Status::Running })
    }

    pub(super) fn parallel_all(
        &mut self,
        node: usize,
        failures: &Value,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        let count = self.slots[node].spec.children;
        let (failures, _) = self.threshold(node, failures, leaves)?;
        let mut tally = self.tally(node);
        for (index, child) in self.children(node).enumerate() {
            self.advance(node, index, child, &mut tally, leaves)?;
        }
        Ok(if tally.skipped == count {
            Status::Skipped
        } else if tally.skipped + tally.succeeded + tally.failed < count {
            Status::Running
        } else {
            (tally.failed < failures).into()
        })
    }

    /// A number of children, and whether it was counted back from all of them.
    fn threshold(
        &mut self,
        node: usize,
        value: &Value,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Result<(usize, bool), Aborted> {
        let count = self.slots[node].spec.children;
        let number = self.setting(node, value, Range::Threshold(count), leaves)?;
        Ok(if number < 0.0 { (count + 1 - (-number) as usize, true) } else { (number as usize, false) })
    }

    fn tally(&mut self, node: usize) -> Tally {
        let count = self.slots[node].spec.children;
        if !self.is_running(node) {
            self.clear_flags(node, 2 * count);
            return Tally::default();
        }
        let set = |offset| (0..count).filter(|index| self.flag(node, 2 * index + offset)).count();
        Tally { succeeded: set(0), failed: set(1), skipped: 0 }
    }

    /// Ticks a child unless it is done.
    fn advance(
        &mut self,
        node: usize,
        index: usize,
        child: usize,
        tally: &mut Tally,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Result<(), Aborted> {
        let (succeeded, failed) = (2 * index, 2 * index + 1);
        if self.flag(node, succeeded) || self.flag(node, failed) {
            return Ok(());
        }
        match self.visit(child, leaves)? {
            Status::Success => {
                self.set_flag(node, succeeded, true);
                tally.succeeded += 1;
            }
            Status::Failure => {
                self.set_flag(node, failed, true);
                tally.failed += 1;
            }
            Status::Skipped => tally.skipped += 1,
            _ => {}
        }
        Ok(())
    }
}
