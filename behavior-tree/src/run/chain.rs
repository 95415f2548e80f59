//! Sequences and fallbacks. Each goes on while its children return `pass`, which is success for a
//! sequence and failure for a fallback, and is skipped if all of them are.

use super::{Outcome, Run};
use crate::kind::Resume;
use crate::state::INDEX;
use crate::{Leaves, Status};

/// The flag that says that some child was not skipped.
const ANY_PASSED: usize = 0;

impl<L> Run<'_, L> {
    #[inline(always)]
    pub(super) fn reactive(
        &mut self,
        node: usize,
        pass: Status,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        let mut result = Status::Skipped;
        for child in self.children(node) {
            match self.visit(child, leaves)? {
                Status::Skipped => {}
                status if status == pass => result = pass,
                status => {
                    if self.is_running(node) {
                        self.halt_children(node, Some(child), leaves);
                    }
                    return Ok(status);
                }
            }
        }
        Ok(result)
    }

    #[inline(always)]
    pub(super) fn chain(
        &mut self,
        node: usize,
        pass: Status,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        let (mut child, mut any_passed) = (node + 1, false);
        if self.is_running(node) {
            child = self.running_child(node).unwrap_or(child);
            any_passed = self.flag(node, ANY_PASSED);
        }
        let end = self.slots[node].end;
        while child < end {
            match self.visit(child, leaves)? {
                Status::Skipped => {}
                status if status == pass => any_passed = true,
                Status::Running => {
                    self.set_flag(node, ANY_PASSED, any_passed);
                    return Ok(Status::Running);
                }
                status => return Ok(status),
            }
            child = self.slots[child].end;
        }
        Ok(if any_passed { pass } else { Status::Skipped })
    }

    /// The memory and asynchronous forms, which can pause between children.
    pub(super) fn stepwise(
        &mut self,
        node: usize,
        pass: Status,
        resume: Resume,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        if !self.is_running(node) {
            if resume != Resume::Memory {
                self.set_number(node, INDEX, 0);
            }
            // Children passed before a halt or failure count as not skipped.
            self.set_flag(node, ANY_PASSED, self.number(node, INDEX) > 0);
        }
        let first = self.number(node, INDEX) as usize;
        for (index, child) in self.children(node).enumerate().skip(first) {
            let was_running = self.is_running(child);
            let status = self.visit(child, leaves)?;
            if status != pass && status != Status::Skipped {
                return Ok(status);
            }
            self.set_number(node, INDEX, index as u64 + 1);
            if status == pass {
                self.set_flag(node, ANY_PASSED, true);
                if !was_running && index + 1 < self.slots[node].spec.children {
                    return self.pause();
                }
            }
        }
        self.set_number(node, INDEX, 0);
        Ok(if self.flag(node, ANY_PASSED) { pass } else { Status::Skipped })
    }
}
