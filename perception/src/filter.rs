//! Noticing by chance (Sinclair et al. 2023, section 3.2).

use rand::{Rng, RngExt};

use crate::checked::deserialize_checked;
use crate::error::within;
use crate::{AttentionPolicy, Gaze, Interests, ObjectId, PerceptionError, SensoryStore, Stimulus};

/// Lets each stimulus through with a probability: attentiveness, plus the bias of its category, plus
/// the shift of an emotion. The source gives these three terms but no formula; the sum is this
/// project's choice.
///
/// As an [`AttentionPolicy`] it looks at the most salient of what got through, and at an inhibited
/// object last. To take in all that gets through, as the source does, give
/// [`passes`](Self::passes) to [`Perceiver::request`](crate::Perceiver::request).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ChanceFilter {
    attentiveness: f64,
    emotion: f64,
}

deserialize_checked!(
    ChanceFilter as "ChanceFilter" { attentiveness: f64, emotion: f64 },
    |it| Self::new(it.attentiveness)?.with_emotion(it.emotion)
);

impl ChanceFilter {
    /// A filter that starts from `attentiveness`, which in the source is conscientiousness.
    ///
    /// # Errors
    /// Outside 0 to 1.
    pub fn new(attentiveness: f64) -> Result<Self, PerceptionError> {
        Ok(Self { attentiveness: within("attentiveness", attentiveness, 0.0..=1.0)?, emotion: 0.0 })
    }

    /// Sets what emotions above their threshold add: more than 0 for positive ones, less for negative.
    ///
    /// # Errors
    /// Outside -1 to 1.
    pub fn with_emotion(self, shift: f64) -> Result<Self, PerceptionError> {
        Ok(Self { emotion: within("the shift by emotion", shift, -1.0..=1.0)?, ..self })
    }

    /// The probability that `stimulus` gets through.
    pub fn probability<T>(&self, stimulus: &Stimulus<T>, interests: &Interests) -> f64 {
        (self.attentiveness + interests.bias(stimulus.category()) + self.emotion).clamp(0.0, 1.0)
    }

    /// Draws whether `stimulus` gets through.
    pub fn passes<T>(&self, stimulus: &Stimulus<T>, interests: &Interests, rng: &mut dyn Rng) -> bool {
        rng.random::<f64>() < self.probability(stimulus, interests)
    }
}

impl<T> AttentionPolicy<T> for ChanceFilter {
    fn select(
        &self,
        store: &SensoryStore<T>,
        interests: &Interests,
        gaze: &Gaze,
        rng: &mut dyn Rng,
    ) -> Option<ObjectId> {
        let rank = |stimulus: &Stimulus<T>| (!gaze.is_inhibited(stimulus.object()), stimulus.saliency());
        let passed = store.stimuli().iter().filter(|stimulus| self.passes(stimulus, interests, rng));
        passed.reduce(|best, next| if rank(next) > rank(best) { next } else { best }).map(Stimulus::object)
    }
}
