use crate::NEGLIGIBLE;
use crate::error::{Result, duration, within};

/// A slow mood beneath the emotions: a bad morning leaves an agent short-tempered after each
/// single annoyance has faded.
///
/// Every emotion that is stirred leaves a share of itself in the mood, which fades exponentially
/// and bends the profile as that much emotion would. The thesis names mood (section 3.3) but has
/// no model of it; this one is this project's. Its values are checked when a model is built.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mood {
    share: f64,
    limit: f64,
    half_life: f64,
}

impl Default for Mood {
    /// A share of 0.05, a limit of 0.3 and a half-life of 30 minutes.
    fn default() -> Self {
        Self { share: 0.05, limit: 0.3, half_life: 1800.0 }
    }
}

impl Mood {
    /// Sets the share of each stirred emotion that stays as mood, from 0 to 1.
    #[must_use]
    pub fn share(self, share: f64) -> Self {
        Self { share, ..self }
    }

    /// Sets the strongest mood, from 0 to 1 on the scale of intensities.
    #[must_use]
    pub fn limit(self, limit: f64) -> Self {
        Self { limit, ..self }
    }

    /// Sets the seconds in which a mood halves, from 0.001 to 10⁹.
    #[must_use]
    pub fn half_life(self, half_life: f64) -> Self {
        Self { half_life, ..self }
    }

    pub(crate) fn check(self) -> Result<()> {
        within("the mood's share", self.share, 0.0..=1.0)?;
        within("the mood's limit", self.limit, 0.0..=1.0)?;
        duration("the mood's half-life", self.half_life).map(drop)
    }

    pub(crate) fn stirred(self, level: f64, emotion: f64) -> f64 {
        (level + self.share * emotion.min(1.0)).min(self.limit)
    }

    /// The level after some time. A model without mood clears what another model left.
    pub(crate) fn faded(mood: Option<Self>, level: f64, seconds: f64) -> f64 {
        let Some(mood) = mood.filter(|_| level > 0.0) else {
            return 0.0;
        };
        let level = level * libm::exp2(-seconds / mood.half_life);
        if level < NEGLIGIBLE { 0.0 } else { level }
    }
}
