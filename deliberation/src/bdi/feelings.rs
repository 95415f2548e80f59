use ca2rve_emotion::occ::{Appraisal, Emotion, Expression, OccModel, OccState};
use ca2rve_emotion::{NEGATIVE, POSITIVE};
use ca2rve_personality::{Factor, Profile};

use super::{Action, Behaviour, Report};
use crate::checked::deserialize_checked;
#[cfg(feature = "serde")]
use crate::checked::foreseen_or_never;
#[cfg(feature = "serde")]
use crate::error::within;
use crate::error::{Result, elapsed};

/// What an emotion past its threshold adds to, or takes from, a probability.
const SWAY: f64 = 0.15;
/// Seconds within which a second scream is the same alarm.
const ALARM: f64 = 10.0;

/// The personality and the emotional state, and how happenings are appraised (section 3.9).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Feelings {
    pub profile: Profile,
    pub dynamic: Profile,
    pub state: OccState,
    /// What emotions past the threshold add to probabilities.
    pub shift: f64,
    pub alarmed_at: f64,
}

deserialize_checked!(
    Feelings as "Feelings" {
        profile: Profile,
        dynamic: Profile,
        state: OccState,
        shift: f64,
        alarmed_at: f64,
    },
    |it| {
        within("the sway of emotions", it.shift, -SWAY..=SWAY)?;
        foreseen_or_never(it.alarmed_at)
    }
);

impl Feelings {
    pub fn new(profile: Profile, state: OccState) -> Self {
        Self { dynamic: profile.clone(), profile, state, shift: 0.0, alarmed_at: f64::MIN }
    }

    pub fn advance(&mut self, model: &OccModel, seconds: f64) {
        model.advance(&mut self.state, &self.profile, seconds);
        self.dynamic = model.dynamic_profile(&self.state, &self.profile);
        let holds =
            |valence| f64::from(u8::from(self.state.valence(valence) > model.threshold(&self.profile)));
        self.shift = SWAY * (holds(POSITIVE) - holds(NEGATIVE));
    }

    pub fn is_terrified(&self, model: &OccModel) -> bool {
        self.state.intensity(Emotion::Fear) > model.threshold(&self.profile)
    }

    pub fn appraise(&mut self, model: &OccModel, appraisal: Appraisal) {
        // Every judgement in this module is in range, so this cannot fail.
        let _ = model.appraise(&mut self.state, &self.profile, &appraisal);
    }

    pub fn hear_scream(&mut self, model: &OccModel, behaviour: Behaviour, now: f64) {
        if now - self.alarmed_at >= ALARM {
            self.alarmed_at = now;
            let likelihood = if behaviour == Behaviour::Panic { 1.0 } else { 0.3 };
            self.appraise(model, Appraisal::new().prospect(-1.0, likelihood).event(-0.2));
        }
    }

    pub fn find_goal(&mut self, model: &OccModel, familiar: bool) {
        self.appraise(model, Appraisal::new().prospect(0.8, 0.8).object(0.3, f64::from(u8::from(familiar))));
    }

    pub fn conclude(&mut self, model: &OccModel, report: &Report) {
        let nothing = Appraisal::new();
        let appraisal = match (report.strategy.action, report.succeeded) {
            _ if report.reached_goal => nothing.event(0.6).confirmed(0.5).disconfirmed(-0.5).own_action(0.3),
            (Action::RunAway | Action::Wait, _) => nothing,
            (Action::SeekInformation, true) => nothing.event(0.3).action_of_other(0.2),
            (Action::GoToTarget, true) => nothing.event(0.1).object(0.1, 0.0),
            (Action::GoToTarget, false) => nothing.event(-0.2).disconfirmed(0.8),
            (_, true) => nothing.event(0.1).own_action(0.05),
            (_, false) => nothing.event(-0.05).own_action(-0.05).prospect(-0.1, 0.3),
        };
        self.appraise(model, appraisal);
    }

    /// Contagion, and what the agent makes of the other's fortune.
    pub fn watch(&mut self, model: &OccModel, other: &Expression, distance: f64, seconds: f64) -> Result<()> {
        model.catch(&mut self.state, &self.profile, other, distance, elapsed(seconds)?)?;
        let fortune = other.shown().map(|(emotion, intensity)| match emotion {
            Emotion::Joy => intensity,
            Emotion::Distress => -intensity,
            _ => 0.0,
        });
        let fortune = (0.01 * seconds * fortune.sum::<f64>()).clamp(-1.0, 1.0);
        if fortune != 0.0 && distance <= model.reach() {
            let liking = self.profile.factor(Factor::Agreeableness).clamp(-1.0, 1.0);
            self.appraise(model, Appraisal::new().fortune_of_other(fortune, liking));
        }
        Ok(())
    }
}
