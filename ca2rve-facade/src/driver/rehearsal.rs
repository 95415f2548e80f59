//! Which branch of its tree a driver takes. A step keeps no record of that, so a copy decides again.

use super::thought::{Pace, Thought};
use super::{Driving, Motorist, Strategy};
use crate::behavior_tree::{Leaves, Parameter, Status};
use crate::{Clock, Species};

/// The positions in a tree of what a decision went through.
#[derive(Default)]
pub(crate) struct Trace {
    /// The leaves that did not fail.
    pub leaves: Vec<usize>,
    /// The leaf that last changed the acceleration.
    pub decisive: Option<usize>,
}

struct Traced<'a, 's> {
    thought: Thought<'a, 's>,
    trace: Trace,
    /// Set from the tick of a leaf until its trace: whether it changed the acceleration.
    ticked: Option<bool>,
}

impl Leaves<Strategy> for Traced<'_, '_> {
    fn tick(&mut self, leaf: &Strategy) -> Status {
        let before = self.thought.acceleration;
        let status = self.thought.tick(leaf);
        self.ticked = Some(*leaf == Strategy::FreeFlow || self.thought.acceleration != before);
        status
    }

    fn random(&mut self) -> Option<f64> {
        self.thought.random()
    }

    fn parameter(&mut self, parameter: &Parameter) -> Option<f64> {
        self.thought.parameter(parameter)
    }

    fn trace(&mut self, node: usize, status: Status) {
        if let Some(is_decisive) = self.ticked.take().filter(|_| status != Status::Failure) {
            self.trace.leaves.push(node);
            self.trace.decisive = is_decisive.then_some(node).or(self.trace.decisive);
        }
    }
}

impl Motorist {
    /// Its tree, and its way through it on the percepts that it has now. Nothing changes.
    pub(crate) fn trace<'a, S, A>(
        &self,
        species: &Species<S, A>,
        driving: &'a Driving,
        clock: Clock,
    ) -> (&'a crate::behavior_tree::Tree<Strategy>, Trace) {
        let (mut driver, mut controls) = (self.mind().clone(), self.intent().clone());
        let tree = driving.tree_of(driver.group);
        if !driver.can_drive(driving, self.body(), &mut controls) {
            return (tree, Trace::default());
        }
        self.rehearse(species, clock, |situation| {
            let thought = Thought::begin(&mut driver.wits, driving, situation, &mut controls, Pace::STEPWISE);
            let mut traced = Traced { thought, trace: Trace::default(), ticked: None };
            tree.tick(&mut driver.tree, clock.now(), &mut traced as &mut dyn Leaves<Strategy>);
            (tree, traced.trace)
        })
    }
}
