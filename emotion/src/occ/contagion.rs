use super::emotion::{COUNT, Emotion};
use super::state::felt;
use super::{OccModel, OccState};
use crate::error::{Result, elapsed, within};
use ca2rve_personality::Profile;

/// The emotions that are past an agent's threshold: they override its judgement, and show.
///
/// It is a copy, so a host can collect everyone's first and then update all agents in parallel.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Expression([f64; COUNT]);

impl Expression {
    /// An expression as an onlooker has read it.
    ///
    /// # Errors
    /// On an intensity outside 0 to 1.
    pub fn new(shown: impl IntoIterator<Item = (Emotion, f64)>) -> Result<Self> {
        let mut intensities = [0.0; COUNT];
        for (emotion, intensity) in shown {
            intensities[emotion as usize] = within("an intensity", intensity, 0.0..=1.0)?;
        }
        Ok(Self(intensities))
    }

    /// The emotions shown, with their intensities.
    pub fn shown(&self) -> impl Iterator<Item = (Emotion, f64)> + use<> {
        felt(self.0)
    }

    /// Whether nothing shows, so that there is nothing to catch.
    pub fn is_blank(&self) -> bool {
        self.shown().next().is_none()
    }
}

impl OccModel {
    /// The intensity past which an emotion takes hold of an agent with this static profile.
    pub fn threshold(&self, profile: &Profile) -> f64 {
        self.0.threshold.value(profile)
    }

    /// What others can see of an agent's emotions.
    pub fn expression(&self, state: &OccState, profile: &Profile) -> Expression {
        let threshold = self.threshold(profile);
        Expression(state.0.emotions.map(|intensity| if intensity > threshold { intensity } else { 0.0 }))
    }

    /// The metres over which emotions spread: how far to look for neighbours.
    pub fn reach(&self) -> f64 {
        self.0.reach
    }

    /// Exposes an agent with the static `profile` to another's expression, `distance` metres away, for some
    /// `seconds`.
    ///
    /// Within reach, each emotion shown draws the agent's own up towards it, at a rate in
    /// proportion to the agent's empathy (Sinclair's Eq. 7). Nobody catches more than is shown, so
    /// a crowd cannot keep itself excited.
    ///
    /// # Errors
    /// On a distance or time that is negative or not finite.
    pub fn catch(
        &self,
        state: &mut OccState,
        profile: &Profile,
        from: &Expression,
        distance: f64,
        seconds: f64,
    ) -> Result<()> {
        within("the distance", distance, 0.0..=f64::MAX)?;
        elapsed(seconds)?;
        if distance <= self.0.reach && !from.is_blank() {
            let share = -libm::expm1(-self.0.contagion * self.0.empathy.value(profile) * seconds);
            let rises = std::array::from_fn(|i| share * (from.0[i] - state.0.emotions[i]));
            state.stir(rises, self.0.mood);
        }
        Ok(())
    }
}
