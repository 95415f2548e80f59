use super::projection::{Model, Projection};
use super::{Advice, Planning};
use crate::checked::deserialize_checked;
use crate::choice::{Behaviour, Proposal};
use crate::error::share;
#[cfg(feature = "serde")]
use crate::error::within;

/// Advice of a lower priority is dropped.
const NEGLIGIBLE: f64 = 0.05;
/// What can be put off for this share of its gain is put off.
const NEARLY: f64 = 0.9;

/// The search for a plan, in rounds. Each adds the best advice, given the advice so far.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Search<S> {
    first: Option<Behaviour>,
    pub plan: Vec<Advice>,
    /// The future under that plan.
    expected: Projection<S>,
    /// That future at each of the next decisions, and the action predicted there.
    forks: Vec<(Projection<S>, Option<Behaviour>)>,
    /// Counts through the foreseen desires, and for each through the forks from last to first.
    candidate: usize,
    trial: Option<Projection<S>>,
    best: Option<Advice>,
}

deserialize_checked!(
    Search<S> as "Search" {
        first: Option<Behaviour>,
        plan: Vec<Advice>,
        expected: Projection<S>,
        forks: Vec<(Projection<S>, Option<Behaviour>)>,
        candidate: usize,
        trial: Option<Projection<S>>,
        best: Option<Advice>,
    },
    |it| {
        within("the number of decisions ahead", it.forks.len() as f64, 0.0..=f64::from(u8::MAX))?;
        let candidates = it.forks.len() * it.expected.burdens.len();
        within("the candidate of a search", it.candidate as f64, 0.0..=candidates as f64)
    }
);

impl<S: Clone> Search<S> {
    pub fn new(state: S, first: Option<Behaviour>) -> Self {
        let (plan, forks, expected) = (Vec::new(), Vec::new(), Projection::new(state));
        Self { first, plan, expected, forks, candidate: 0, trial: None, best: None }
    }

    /// One unit of work. Returns whether there is more.
    pub fn advance(&mut self, planning: &Planning, model: &impl Model<State = S>) -> bool {
        let is_open =
            |future: &Projection<S>| future.ahead < planning.horizon && future.depth < planning.depth;
        if self.expected.depth == 0 {
            self.expected.extend(model, self.first, planning);
            return true;
        }
        if is_open(&self.expected) {
            let action = follow(&self.plan, model, &self.expected.state, self.expected.depth - 1);
            if self.forks.len() < usize::from(planning.lead) {
                self.forks.push((self.expected.clone(), action));
            }
            self.expected.extend(model, action, planning);
            return true;
        }
        let index = self.candidate.checked_div(self.forks.len());
        let Some(&burden) = index.and_then(|index| self.expected.burdens.get(index)) else {
            return self.end_round(planning);
        };
        let after = self.forks.len() - 1 - self.candidate % self.forks.len();
        match &mut self.trial {
            None => {
                let (fork, predicted) = &self.forks[after];
                let is_new = self.plan.iter().all(|advice| advice.proposal.behaviour != burden.desire);
                let action = is_new.then(|| model.choose(&fork.state, Some(burden.desire))).flatten();
                if action.is_some() && action != *predicted {
                    self.trial.insert(fork.clone()).extend(model, action, planning);
                } else {
                    self.candidate += 1;
                }
            }
            // The action on trial has put the rest of the plan off by one decision.
            Some(trial) if is_open(trial) => {
                let action = follow(&self.plan, model, &trial.state, trial.depth.saturating_sub(2));
                trial.extend(model, action, planning);
            }
            Some(trial) => {
                // A future that the depth cut shorter would look lighter than it is.
                if trial.ahead >= self.expected.ahead.min(planning.horizon) {
                    let eased = burden.weight - trial.weight_of(burden.desire);
                    let priority = share(eased.min(self.expected.weight() - trial.weight()) / burden.seconds);
                    let bar = self.best.map_or(NEGLIGIBLE, |best| best.proposal.priority / NEARLY);
                    if priority > bar {
                        let proposal = Proposal { behaviour: burden.desire, priority };
                        self.best = Some(Advice { proposal, after: after as u8 });
                    }
                }
                (self.trial, self.candidate) = (None, self.candidate + 1);
            }
        }
        true
    }

    /// Adopts the best advice. Returns whether another round follows.
    fn end_round(&mut self, planning: &Planning) -> bool {
        let Some(mut best) = self.best.take() else { return false };
        for later in self.plan.iter_mut().filter(|later| later.after >= best.after) {
            // What must come first is as pressing as what it holds up.
            if later.after == best.after {
                best.proposal.priority = best.proposal.priority.max(later.proposal.priority);
            }
            later.after = later.after.saturating_add(1);
        }
        self.plan.push(best);
        let Some((start, _)) = self.forks.drain(..).next() else { return false };
        (self.expected, self.candidate) = (start, 0);
        self.plan.len() < usize::from(planning.lead)
    }
}

/// Step 5: the action at a decision, by the `plan` if that has advice for it.
fn follow<M: Model>(plan: &[Advice], model: &M, state: &M::State, decision: u16) -> Option<Behaviour> {
    let advice = plan.iter().find(|advice| u16::from(advice.after) == decision);
    advice
        .and_then(|it| model.choose(state, Some(it.proposal.behaviour)))
        .or_else(|| model.choose(state, None))
}
