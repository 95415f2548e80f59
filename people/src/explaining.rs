//! What a person on foot wants, as plain data.

use ca2rve_decision::DecisionModule;
use ca2rve_decision::explain::Explanation;
use ca2rve_deliberation::life::Journey;

use crate::{Conduct, Cue, OnFoot};

/// Somebody slower than this stands, in m/s.
pub(crate) const STANDING: f64 = 0.2;

pub(crate) const NO_WAY: &str = "finds no way to the destination";
pub(crate) const NOWHERE_TO_GO: &str = "has nowhere to go just now";
pub(crate) const SETTING_OFF: &str = "is setting off, or turning";

/// A mind on foot that can say what it is about.
pub trait Explain: DecisionModule<OnFoot, Percept = Cue> {
    /// Adds its goals and emotions to `explanation`, which has the gaze, the percepts and the traits.
    ///
    /// A mind that means to stay where it is says why as its [standstill](Explanation::with_standstill).
    fn explain(&self, knowledge: &Self::Knowledge, explanation: Explanation) -> Explanation;
}

impl OnFoot {
    /// Completes what a mind that asks for `conduct` has [explained](Explain::explain): somebody who walks has no
    /// standstill, and somebody who stands always has one.
    pub fn explain(&self, conduct: &Conduct, explanation: Explanation) -> Explanation {
        let reason = match (conduct.destination.map(|_| self.journey()), explanation.standstill()) {
            _ if self.speed() >= STANDING => return explanation.with_standstill(None),
            (Some(Journey::Barred), _) => NO_WAY,
            (Some(Journey::Underway), _) if self.pace() < 1.0 => "is held up by the crowd",
            (_, Some(_)) => return explanation,
            (Some(Journey::Underway), _) => SETTING_OFF,
            (Some(_), _) => "has arrived",
            (None, _) => NOWHERE_TO_GO,
        };
        explanation.with_standstill(Some(reason.into()))
    }
}
