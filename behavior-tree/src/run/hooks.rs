//! Scripts before and after a node.

use super::{Aborted, Outcome, Run};
use crate::{Hook, Leaves, Script, Status};

impl<L> Run<'_, L> {
    #[inline(never)]
    pub(super) fn hooked(&mut self, node: usize, leaves: &mut (impl Leaves<L> + ?Sized)) -> Outcome {
        let status = match self.overruled(node, leaves)? {
            Some(status) => status,
            None => self.unhooked(node, leaves)?,
        };
        if status.is_done() {
            let hook = if status == Status::Success { Hook::OnSuccess } else { Hook::OnFailure };
            self.run_hook(node, hook, leaves)?;
            self.run_hook(node, Hook::Post, leaves)?;
        }
        Ok(status)
    }

    /// The status that a condition gives the node in place of a tick.
    fn overruled(
        &mut self,
        node: usize,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Result<Option<Status>, Aborted> {
        if !self.is_running(node) {
            for (hook, status) in [
                (Hook::FailureIf, Status::Failure),
                (Hook::SuccessIf, Status::Success),
                (Hook::SkipIf, Status::Skipped),
            ] {
                if self.run_hook(node, hook, leaves)? == Some(true) {
                    return Ok(Some(status));
                }
            }
        }
        if self.run_hook(node, Hook::While, leaves)? == Some(false) {
            self.halt(node, leaves);
            return Ok(Some(Status::Skipped));
        }
        Ok(None)
    }

    pub(super) fn run_hook(
        &mut self,
        node: usize,
        hook: Hook,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Result<Option<bool>, Aborted> {
        let found = self.slots[node].spec.hooks.iter().find(|(other, _)| *other == hook);
        found.map(|(_, script)| self.evaluate(node, script, leaves)).transpose()
    }

    pub(super) fn evaluate(
        &mut self,
        node: usize,
        script: &Script,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Result<bool, Aborted> {
        let result = match leaves.evaluator() {
            Some(evaluator) => evaluator.evaluate(script),
            None => Err("the agent has no evaluator".into()),
        };
        result.map_err(|cause| self.abort(node, format_args!("script `{}`: {cause}", script.text())))
    }
}
