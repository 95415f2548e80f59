use smallvec::SmallVec;

use super::Planning;
use crate::checked::deserialize_checked;
#[cfg(feature = "serde")]
use crate::checked::total;
use crate::choice::{Behaviour, Proposal};
use crate::error::share;

/// The two parts of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Phase {
    /// Getting to where it is done.
    Travel,
    /// Doing it.
    Perform,
}

/// What an agent believes of itself and its world. It may be false. An action of `None` is to idle.
pub trait Model {
    /// The agent and its world at one time.
    type State: Clone;

    /// Step 1: the seconds that a phase of `action` takes, from `state`.
    fn duration(&self, state: &Self::State, action: Option<Behaviour>, phase: Phase) -> f64;

    /// Step 2: moves `state` on through that phase, and reports each desire that is felt during it.
    fn pass(
        &self,
        state: &mut Self::State,
        action: Option<Behaviour>,
        phase: Phase,
        seconds: f64,
        felt: impl FnMut(Proposal),
    );

    /// Step 5: the action that the agent would prefer in `state`, or if it pursued `only` that behaviour.
    fn choose(&self, state: &Self::State, only: Option<Behaviour>) -> Option<Behaviour>;

    /// The model's confidence index for a desire, from 0 to 1, before it falls with time.
    fn confidence(&self, _desire: Behaviour) -> f64 {
        1.0
    }
}

/// What one desire amounts to over a future.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Burden {
    pub desire: Behaviour,
    /// Its priority times the confidence, summed over the seconds.
    pub weight: f64,
    pub seconds: f64,
}

deserialize_checked!(
    Burden as "Burden" { desire: Behaviour, weight: f64, seconds: f64 },
    |it| total("the weight of a desire", it.weight).and(total("the time of a desire", it.seconds))
);

/// One future, as far as it has been projected.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Projection<S> {
    pub state: S,
    /// Seconds from the start of the plan.
    pub ahead: f64,
    pub depth: u16,
    pub burdens: SmallVec<[Burden; 8]>,
}

deserialize_checked!(
    Projection<S> as "Projection" { state: S, ahead: f64, depth: u16, burdens: SmallVec<[Burden; 8]> },
    |it| total("the time ahead", it.ahead)
);

impl<S: Clone> Projection<S> {
    pub fn new(state: S) -> Self {
        Self { state, ahead: 0.0, depth: 0, burdens: SmallVec::new() }
    }

    /// Steps 1 and 2 for one action. What lies past the horizon does not count.
    pub fn extend(&mut self, model: &impl Model<State = S>, action: Option<Behaviour>, planning: &Planning) {
        let horizon = planning.horizon;
        self.depth = self.depth.saturating_add(1);
        for phase in [Phase::Travel, Phase::Perform] {
            let whole = horizon * share(model.duration(&self.state, action, phase) / horizon);
            let seconds = whole.min(horizon - self.ahead).max(0.0);
            let confidence = planning.confidence(self.ahead + seconds / 2.0);
            let burdens = &mut self.burdens;
            model.pass(&mut self.state, action, phase, whole, |Proposal { behaviour: desire, priority }| {
                if priority * seconds > 0.0 {
                    let weight = priority * seconds * confidence * share(model.confidence(desire));
                    match burdens.iter_mut().find(|burden| burden.desire == desire) {
                        Some(burden) => {
                            (burden.weight, burden.seconds) =
                                (burden.weight + weight, burden.seconds + seconds)
                        }
                        None => burdens.push(Burden { desire, weight, seconds }),
                    }
                }
            });
            self.ahead += whole;
        }
    }

    pub fn weight_of(&self, desire: Behaviour) -> f64 {
        self.burdens.iter().find(|burden| burden.desire == desire).map_or(0.0, |burden| burden.weight)
    }

    /// Dissatisfaction over time, times the number of desires. A desire that is not felt adds 0, so
    /// two futures are compared over one set of desires.
    pub fn weight(&self) -> f64 {
        self.burdens.iter().map(|burden| burden.weight).sum()
    }
}
