//! Fallbacks whose order comes from task parameters. Each child has a flag: tried.

use super::{Aborted, Outcome, Run};
use crate::value::{Range, Value};
use crate::{Leaves, Status};

impl<L> Run<'_, L> {
    pub(super) fn utility(
        &mut self,
        node: usize,
        scores: &[Value],
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        self.clear_flags(node, scores.len());
        let mut result = Status::Skipped;
        while let Some(child) = self.take_best(node, scores, leaves)? {
            match self.visit(child, leaves)? {
                Status::Skipped => {}
                Status::Failure => result = Status::Failure,
                status => {
                    self.halt_children(node, Some(child), leaves);
                    return Ok(status);
                }
            }
        }
        Ok(result)
    }

    pub(super) fn random(
        &mut self,
        node: usize,
        weights: &[Value],
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Outcome {
        if !self.is_running(node) {
            self.clear_flags(node, weights.len());
        }
        loop {
            let child = match self.running_child(node) {
                Some(child) => Some(child),
                None => self.take_drawn(node, weights, leaves)?,
            };
            let Some(child) = child else {
                return Ok(Status::Failure);
            };
            if let status @ (Status::Success | Status::Running) = self.visit(child, leaves)? {
                return Ok(status);
            }
        }
    }

    fn take_best(
        &mut self,
        node: usize,
        scores: &[Value],
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Result<Option<usize>, Aborted> {
        let (mut best, mut highest) = (None, f64::NEG_INFINITY);
        for (index, score) in scores.iter().enumerate() {
            if !self.flag(node, index) {
                let score = self.setting(node, score, Range::Finite, leaves)?;
                if score > highest {
                    (best, highest) = (Some(index), score);
                }
            }
        }
        Ok(self.take(node, best))
    }

    fn take_drawn(
        &mut self,
        node: usize,
        weights: &[Value],
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Result<Option<usize>, Aborted> {
        let mut total = 0.0;
        for index in 0..weights.len() {
            total += self.untried_weight(node, weights, index, leaves)?;
        }
        if total == 0.0 {
            return Ok(None);
        }
        if !total.is_finite() {
            return Err(self.abort(node, format_args!("the sum of the weights is not finite")));
        }
        let Some(draw) = leaves.random().filter(|draw| (0.0..=1.0).contains(draw)) else {
            return Err(self.abort(node, format_args!("`Leaves::random` gave no number from 0 to 1")));
        };
        let (mut drawn, mut below) = (None, 0.0);
        for index in 0..weights.len() {
            let weight = self.untried_weight(node, weights, index, leaves)?;
            if weight > 0.0 && below <= draw * total {
                drawn = Some(index);
            }
            below += weight;
        }
        Ok(self.take(node, drawn))
    }

    fn untried_weight(
        &mut self,
        node: usize,
        weights: &[Value],
        index: usize,
        leaves: &mut (impl Leaves<L> + ?Sized),
    ) -> Result<f64, Aborted> {
        if self.flag(node, index) {
            return Ok(0.0);
        }
        self.setting(node, &weights[index], Range::NotNegative, leaves)
    }

    /// Marks a child as tried, and gives its position.
    fn take(&mut self, node: usize, index: Option<usize>) -> Option<usize> {
        self.set_flag(node, index?, true);
        self.children(node).nth(index?)
    }
}
