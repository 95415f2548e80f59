use super::Model;
use super::search::Search;
use crate::choice::{Behaviour, Proposal};
use crate::error::{Result, duration, share, within};

/// How far and how hard agents think ahead. The source gives no values; the defaults are this project's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Planning {
    pub(super) horizon: f64,
    half_life: f64,
    pub(super) depth: u16,
    pub(super) lead: u8,
    budget: u32,
}

impl Planning {
    /// Looks `horizon` seconds ahead, with a confidence that halves every `half_life` seconds.
    ///
    /// # Errors
    /// Unless both are from 0.001 to 10⁹.
    pub fn new(horizon: f64, half_life: f64) -> Result<Self> {
        let (horizon, half_life) = (duration("the horizon", horizon)?, duration("the half-life", half_life)?);
        Ok(Self { horizon, half_life, depth: 64, lead: 3, budget: 64 })
    }

    /// Sets the most actions in one future, 64 by default, and how many of the next decisions are open to
    /// advice, 3 by default.
    ///
    /// # Errors
    /// Unless 1 ≤ `lead` < `depth`.
    pub fn with_depth(self, depth: u16, lead: u8) -> Result<Self> {
        within("the lead", f64::from(lead), 1.0..=f64::from(depth) - 1.0)?;
        Ok(Self { depth, lead, ..self })
    }

    /// Sets the most actions that one call of [`Planner::think`] projects, 64 by default.
    ///
    /// # Errors
    /// On 0.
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

/// Anticipatory planning for one agent (section 4.1), spread over as many steps as it takes.
///
/// It projects the future that the agent's own choices lead to (steps 1, 2 and 5). For each desire
/// that it foresees, it projects the futures in which that desire is pursued at one of the next
/// decisions (step 3). What best eases its desire and lowers dissatisfaction as a whole becomes
/// [`Advice`] (step 4), and the search starts again from the future under that advice. `S` is the
/// state of the [`Model`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Planner<S> {
    search: Option<Search<S>>,
    advice: Vec<Advice>,
}

impl<S> Default for Planner<S> {
    fn default() -> Self {
        Self { search: None, advice: Vec::new() }
    }
}

impl<S: Clone> Planner<S> {
    /// Starts again, because the agent has just begun `action` in `state`. Earlier advice stands
    /// until the new plan is ready, but for what was meant for this decision.
    pub fn begin(&mut self, state: S, action: Option<Behaviour>) {
        self.advice
            .retain_mut(|advice| advice.after.checked_sub(1).map(|after| advice.after = after).is_some());
        self.search = Some(Search::new(state, action));
    }

    /// Plans on within the budget, and returns how many actions it projected or weighed.
    pub fn think(&mut self, planning: &Planning, model: &impl Model<State = S>) -> u32 {
        for spent in 0..planning.budget {
            let Some(search) = &mut self.search else { return spent };
            if !search.advance(planning, model) {
                self.advice = std::mem::take(&mut search.plan);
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
