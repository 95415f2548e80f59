//! Nodes that pick one branch by a condition or a parameter.

use super::{Outcome, Run};
use crate::value::{Bound, Value};
use crate::{Leaves, Status};

impl<L> Run<'_, L> {
    pub(super) fn if_then_else(&mut self, node: usize, leaves: &mut (impl Leaves<L> + ?Sized)) -> Outcome {
        let condition = node + 1;
        if let Some(branch) = self.running_child(node).filter(|&child| child != condition) {
            return self.visit(branch, leaves);
        }
        let verdict = self.visit(condition, leaves)?;
        self.follow(node, verdict, leaves)
    }

    pub(super) fn while_do_else(&mut self, node: usize, leaves: &mut (impl Leaves<L> + ?Sized)) -> Outcome {
        match self.visit(node + 1, leaves)? {
            Status::Running => Ok(Status::Running),
            verdict => self.follow(node, verdict, leaves),
        }
    }

    /// Ticks the branch for a condition's verdict; without one, the verdict is the result.
    fn follow(&mut self, node: usize, verdict: Status, leaves: &mut (impl Leaves<L> + ?Sized)) -> Outcome {
        let branch = match verdict {
            Status::Success => self.children(node).nth(1),
            Status::Failure => self.children(node).nth(2),
            Status::Running => return Ok(verdict),
            _ => None,
        };
        self.halt_children(node, branch, leaves);
        branch.map_or(Ok(verdict), |branch| self.visit(branch, leaves))
    }

    /// All children but the last are a sequence. If that fails, the last runs, and the node fails.
    pub(super) fn try_catch(&mut self, node: usize, leaves: &mut (impl Leaves<L> + ?Sized)) -> Outcome {
        let (running, catch) = (self.running_child(node), self.children(node).last().unwrap_or(node));
        let mut has_tried = running.is_some();
        for child in self.children(node).filter(|&child| child >= running.unwrap_or(node)) {
            if child == catch && running != Some(catch) {
                return Ok(if has_tried { Status::Success } else { Status::Skipped });
            } else if child != catch {
                match self.visit(child, leaves)? {
                    Status::Success => has_tried = true,
                    Status::Failure => break,
                    Status::Skipped => {}
                    status => return Ok(status),
                }
            }
        }
        Ok(if self.visit(catch, leaves)? == Status::Running { Status::Running } else { Status::Failure })
    }

    pub(super) fn switch(
        &mut self,
        node: usize,
        variable: &Value,
        cases: &[Value],
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        let index = cases.iter().position(|case| equal(&variable.bound, &case.bound, leaves));
        let branch = self.children(node).nth(index.unwrap_or(cases.len()));
        self.halt_children(node, branch, leaves);
        branch.map_or(Ok(Status::Failure), |branch| self.visit(branch, leaves))
    }
}

fn equal<L>(a: &Bound, b: &Bound, leaves: &mut (impl Leaves<L> + ?Sized)) -> bool {
    match (a, b) {
        (Bound::Text(a), Bound::Text(b)) => a == b,
        (Bound::Text(text), Bound::Parameter(parameter))
        | (Bound::Parameter(parameter), Bound::Text(text)) => leaves.parameter_is(parameter, text),
        // BehaviorTree.CPP compares reals to single precision.
        _ => number(a, leaves)
            .zip(number(b, leaves))
            .is_some_and(|(a, b)| (a - b).abs() <= f64::from(f32::EPSILON)),
    }
}

fn number<L>(value: &Bound, leaves: &mut (impl Leaves<L> + ?Sized)) -> Option<f64> {
    match value {
        Bound::Number(number) => Some(*number),
        Bound::Parameter(parameter) => leaves.parameter(parameter),
        _ => None,
    }
}
