use ca2rve_personality::Factor::*;
use ca2rve_personality::Profile;
use rand::{Rng, RngExt};

use super::unit;
use crate::checked::deserialize_checked;
#[cfg(feature = "serde")]
use crate::checked::require;

/// The points of experience at which an agent is half skilled. A success gives 1, and a failure 0.5.
const HALF_SKILLED: f64 = 5.0;

/// What an agent can do (section 3.6).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Action {
    /// Walk to a random place.
    Wander,
    /// Walk straight to the datum.
    GoToTarget,
    /// Read a map, or ask.
    SeekInformation,
    /// Stand until the congestion may have cleared.
    Wait,
    /// Walk on, and make others give way.
    PushThrough,
    /// Flee.
    RunAway,
}

impl Action {
    /// How well it suits a personality, from 0 to 1.
    pub fn fit(self, profile: &Profile) -> f64 {
        let of = |factor| unit(profile, factor);
        match self {
            Self::Wander => of(Openness),
            Self::GoToTarget => of(Conscientiousness),
            Self::SeekInformation => (of(Conscientiousness) + 1.0 - of(Openness)) / 2.0,
            Self::Wait => of(Agreeableness),
            Self::PushThrough => (of(Extraversion) + 1.0 - of(Agreeableness)) / 2.0,
            Self::RunAway => of(Neuroticism),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct Record {
    known: bool,
    attempts: u32,
    successes: u32,
}

deserialize_checked!(
    Record as "Record" { known: bool, attempts: u32, successes: u32 },
    |it| require(it.successes <= it.attempts, "an action has more successes than attempts")
);

/// The actions that an agent has learned, and how it has fared with them (sections 3.5, 3.7.1 and 3.8).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Experience([Record; 6]);

impl Experience {
    /// Whether it has learned `action`.
    pub fn knows(&self, action: Action) -> bool {
        self.0[action as usize].known
    }

    /// How often it has tried `action`, and how often that succeeded.
    pub fn tally(&self, action: Action) -> (u32, u32) {
        (self.0[action as usize].attempts, self.0[action as usize].successes)
    }

    /// From 0 for a novice toward 1.
    pub fn skill(&self, action: Action) -> f64 {
        let (attempts, successes) = self.tally(action);
        let points = (f64::from(attempts) + f64::from(successes)) / 2.0;
        points / (points + HALF_SKILLED)
    }

    /// Notes an attempt.
    pub fn record(&mut self, action: Action, succeeded: bool) {
        let Record { attempts, successes, .. } = self.0[action as usize];
        let (attempts, successes) = (attempts.saturating_add(1), successes.saturating_add(succeeded.into()));
        self.0[action as usize] = Record { known: true, attempts, successes };
    }

    /// The probability that `action` succeeds once it is carried out. Only reading a map and pushing
    /// take skill.
    pub fn chance(&self, action: Action, profile: &Profile) -> f64 {
        match action {
            Action::SeekInformation | Action::PushThrough => {
                0.4 + 0.3 * action.fit(profile) + 0.3 * self.skill(action)
            }
            _ => 1.0,
        }
    }

    /// Picks one of the `suitable` actions. With the probability of its openness, or if it knows none,
    /// the agent learns one by fit alone. Otherwise it draws a known one by fit and skill, to which
    /// its emotions add `shift`.
    pub fn choose(
        &mut self,
        suitable: &[Action],
        profile: &Profile,
        shift: f64,
        rng: &mut dyn Rng,
    ) -> Option<Action> {
        let learns =
            !suitable.iter().any(|&it| self.knows(it)) || rng.random::<f64>() < unit(profile, Openness);
        let weight = |action: Action| match (learns, self.knows(action)) {
            (true, _) => action.fit(profile).max(0.01),
            (false, true) => {
                (action.fit(profile) * (1.0 + self.skill(action)) / 2.0 + shift).clamp(-1.0, 2.0).max(0.01)
            }
            (false, false) => 0.0,
        };
        let mut left = rng.random::<f64>() * suitable.iter().map(|&action| weight(action)).sum::<f64>();
        let drawn = suitable.iter().find(|&&action| {
            left -= weight(action);
            left < 0.0
        });
        let action = *drawn.or(suitable.first())?;
        self.0[action as usize].known = true;
        Some(action)
    }
}
