use super::projection::{Model, Projection};
use crate::choice::{Behaviour, Proposal};
use crate::error::{Result, duration, share, within};

/// Advice of a lower priority is dropped.
const NEGLIGIBLE: f64 = 0.05;
/// What can be put off for this share of its gain is put off.
const NEARLY: f64 = 0.9;

/// How far and how hard agents think ahead. The source gives no values; the defaults are this project's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Planning {
    horizon: f64,
    half_life: f64,
    depth: u16,
    lead: u8,
    budget: u32,
}

impl Planning {
    /// Looks `horizon` seconds ahead, with a confidence that halves every `half_life` seconds.
    /// Fails unless both are positive.
    pub fn new(horizon: f64, half_life: f64) -> Result<Self> {
        let (horizon, half_life) = (duration("the horizon", horizon)?, duration("the half-life", half_life)?);
        Ok(Self { horizon, half_life, depth: 64, lead: 3, budget: 64 })
    }

    /// Sets the most actions in one future, 64 by default, and how many of the next decisions are
    /// open to advice, 3 by default. Fails unless 1 ≤ `lead` < `depth`.
    pub fn with_depth(self, depth: u16, lead: u8) -> Result<Self> {
        within("the lead", f64::from(lead), 1.0..=f64::from(depth) - 1.0)?;
        Ok(Self { depth, lead, ..self })
    }

    /// Sets the most actions that one call of [`Planner::think`] projects, 64 by default. Fails on 0.
    pub fn with_budget(self, budget: u32) -> Result<Self> {
        within("the budget", f64::from(budget), 1.0..=f64::from(u32::MAX))?;
        Ok(Self { budget, ..self })
    }

    /// The confidence in what lies `seconds` ahead, from 1 down to 0.
    pub fn confidence(&self, seconds: f64) -> f64 {
        share(libm::exp2(-seconds / self.half_life))
    }
}

/// An anticipatory useful behaviour.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Advice {
    /// The behaviour. Its priority is the fall in dissatisfaction, in units of that desire and over
    /// the time for which it was foreseen, times the confidence.
    pub proposal: Proposal,
    /// How many decisions come before the one that it is meant for.
    pub after: u8,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Search<S> {
    /// The future with no advice.
    expected: Projection<S>,
    /// That future at each of the next decisions, and the action predicted there.
    forks: Vec<(Projection<S>, Option<Behaviour>)>,
    /// Counts through the foreseen desires, and for each through the forks from last to first.
    candidate: usize,
    trial: Option<Projection<S>>,
    found: Vec<Advice>,
}

/// Anticipatory planning for one agent (section 4.1), spread over as many steps as it takes.
///
/// It projects the future that the agent's own choices lead to (steps 1, 2 and 5). For each desire
/// that it foresees, it projects the futures in which that desire is pursued at one of the next
/// decisions (step 3). If that eases the desire and lowers dissatisfaction as a whole, it becomes
/// [`Advice`] (step 4). `S` is the state of the [`Model`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Planner<S> {
    first: Option<Behaviour>,
    search: Option<Search<S>>,
    advice: Vec<Advice>,
}

impl<S> Default for Planner<S> {
    fn default() -> Self {
        Self { first: None, search: None, advice: Vec::new() }
    }
}

impl<S: Clone> Planner<S> {
    /// Starts again, because the agent has just begun `action` in `state`. Earlier advice stands
    /// until the new plan is ready, but for what was meant for this decision.
    pub fn begin(&mut self, state: S, action: Option<Behaviour>) {
        self.advice
            .retain_mut(|advice| advice.after.checked_sub(1).map(|after| advice.after = after).is_some());
        let expected = Projection::new(state);
        self.search =
            Some(Search { expected, forks: Vec::new(), candidate: 0, trial: None, found: Vec::new() });
        self.first = action;
    }

    /// Plans on within the budget, and returns how many actions it projected or weighed.
    pub fn think(&mut self, planning: &Planning, model: &impl Model<State = S>) -> u32 {
        for spent in 0..planning.budget {
            let Some(search) = &mut self.search else { return spent };
            if !search.advance(planning, model, self.first) {
                self.advice = std::mem::take(&mut search.found);
                self.search = None;
            }
        }
        planning.budget
    }

    /// Whether a plan is under way.
    pub fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    /// All advice, for the next decision or a later one.
    pub fn advice(&self) -> &[Advice] {
        &self.advice
    }

    /// What it proposes for the next decision.
    pub fn proposals(&self) -> impl Iterator<Item = Proposal> {
        self.advice.iter().filter(|advice| advice.after == 0).map(|advice| advice.proposal)
    }
}

impl<S: Clone> Search<S> {
    /// One unit of work. Returns whether there is more.
    fn advance(
        &mut self,
        planning: &Planning,
        model: &impl Model<State = S>,
        first: Option<Behaviour>,
    ) -> bool {
        let is_open =
            |future: &Projection<S>| future.ahead < planning.horizon && future.depth < planning.depth;
        let extend = |future: &mut Projection<S>, action| {
            future.extend(model, action, planning.horizon, planning.half_life)
        };
        if self.expected.depth == 0 {
            extend(&mut self.expected, first);
            return true;
        }
        if is_open(&self.expected) {
            let action = model.choose(&self.expected.state, None);
            if self.forks.len() < usize::from(planning.lead) {
                self.forks.push((self.expected.clone(), action));
            }
            extend(&mut self.expected, action);
            return true;
        }
        let index = self.candidate.checked_div(self.forks.len());
        let Some(&burden) = index.and_then(|index| self.expected.burdens.get(index)) else { return false };
        let after = self.forks.len() - 1 - self.candidate % self.forks.len();
        match &mut self.trial {
            None => {
                let (fork, predicted) = &self.forks[after];
                let action = model.choose(&fork.state, Some(burden.desire));
                if action.is_some() && action != *predicted {
                    extend(self.trial.insert(fork.clone()), action);
                } else {
                    self.candidate += 1;
                }
            }
            Some(trial) if is_open(trial) => extend(trial, model.choose(&trial.state, None)),
            Some(trial) => {
                // A future that the depth cut shorter would look lighter than it is.
                if trial.ahead >= self.expected.ahead.min(planning.horizon) {
                    let eased = burden.weight - trial.weight_of(burden.desire);
                    let priority = share(eased.min(self.expected.weight() - trial.weight()) / burden.seconds);
                    self.keep(Advice {
                        proposal: Proposal { behaviour: burden.desire, priority },
                        after: after as u8,
                    });
                }
                (self.trial, self.candidate) = (None, self.candidate + 1);
            }
        }
        true
    }

    /// Keeps `advice`, unless the same for a later decision is nearly as good.
    fn keep(&mut self, advice: Advice) {
        let Proposal { behaviour, priority } = advice.proposal;
        let later = self.found.iter_mut().find(|later| later.proposal.behaviour == behaviour);
        match later {
            Some(later) if later.proposal.priority < NEARLY * priority => *later = advice,
            None if priority >= NEGLIGIBLE => self.found.push(advice),
            _ => {}
        }
    }
}
