//! Choosing what to look at next (Seele 2021, section 5.5).

use rand::Rng;
use smallvec::SmallVec;

use crate::checked::deserialize_checked;
use crate::error::within;
use crate::{Category, Gaze, Modality, ObjectId, PerceptionError, SensoryStore};

/// Picks the next object of focal attention.
pub trait AttentionPolicy<T> {
    /// The object in `store` to look at next, if any.
    fn select(
        &self,
        store: &SensoryStore<T>,
        interests: &Interests,
        gaze: &Gaze,
        rng: &mut dyn Rng,
    ) -> Option<ObjectId>;

    /// Lets a policy that one agent has to itself keep state. That agent's host calls it once a step, before any
    /// [`select`](Self::select). A policy that many agents share is never told.
    fn observe(&mut self, _store: &SensoryStore<T>, _gaze: &Gaze, _now: f64) {}
}

impl<T, P: AttentionPolicy<T> + ?Sized> AttentionPolicy<T> for Box<P> {
    fn select(
        &self,
        store: &SensoryStore<T>,
        interests: &Interests,
        gaze: &Gaze,
        rng: &mut dyn Rng,
    ) -> Option<ObjectId> {
        (**self).select(store, interests, gaze, rng)
    }

    fn observe(&mut self, store: &SensoryStore<T>, gaze: &Gaze, now: f64) {
        (**self).observe(store, gaze, now);
    }
}

/// The interest registry: a top-down bias for each kind of object that a task cares about.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Interests {
    biases: SmallVec<[(Category, f32); 2]>,
}

deserialize_checked!(
    Interests as "Interests" { biases: SmallVec<[(Category, f32); 2]> },
    |it| it.biases.iter().try_for_each(|&(category, bias)| Self::new().set(category, bias.into()))
);

impl Interests {
    /// No interest in anything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `bias` to the saliency of every object of `category`. 0 ends the interest.
    ///
    /// # Errors
    /// Outside -1,000 to 1,000.
    pub fn set(&mut self, category: Category, bias: f64) -> Result<(), PerceptionError> {
        within("an interest's bias", bias, -1000.0..=1000.0)?;
        self.biases.retain(|(other, _)| *other != category);
        if bias != 0.0 {
            self.biases.push((category, bias as f32));
        }
        Ok(())
    }

    /// The bias for `category`.
    #[inline]
    pub fn bias(&self, category: Category) -> f64 {
        self.biases.iter().find(|(other, _)| *other == category).map_or(0.0, |&(_, bias)| f64::from(bias))
    }
}

/// Attends to the object with the highest multi-sensory saliency (Eq. 5.1), after the bias of
/// interests and inhibition of return.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Salience {
    weights: [f64; Modality::COUNT],
    inhibition: f64,
}

deserialize_checked!(
    Salience as "Salience" { weights: [f64; Modality::COUNT], inhibition: f64 },
    |it| {
        it.weights.iter().try_for_each(|&weight| it.with_weight(Modality::Sight, weight).map(drop))?;
        it.with_inhibition(it.inhibition)
    }
);

impl Default for Salience {
    /// Every modality weighs 1, and an inhibited object keeps a tenth of its saliency.
    fn default() -> Self {
        Self { weights: [1.0; Modality::COUNT], inhibition: 0.1 }
    }
}

impl Salience {
    /// Sets the weight of one modality.
    ///
    /// # Errors
    /// Outside 0 to 1,000.
    pub fn with_weight(mut self, modality: Modality, weight: f64) -> Result<Self, PerceptionError> {
        self.weights[modality.slot()] = within("a modality's weight", weight, 0.0..=1000.0)?;
        Ok(self)
    }

    /// Sets the share of its saliency that an object keeps just after being attended to.
    ///
    /// # Errors
    /// Outside 0 to 1.
    pub fn with_inhibition(self, share: f64) -> Result<Self, PerceptionError> {
        Ok(Self { inhibition: within("the inhibited share", share, 0.0..=1.0)?, ..self })
    }

    /// The multi-sensory saliency of `object` (Eq. 5.1). A modality that sensed nothing adds 0.
    pub fn combined<T>(&self, store: &SensoryStore<T>, object: ObjectId) -> f64 {
        Self::sum(store, object, &self.scales(store))
    }

    fn scales<T>(&self, store: &SensoryStore<T>) -> [f64; Modality::COUNT] {
        let mut totals = [0.0; Modality::COUNT];
        for stimulus in store.stimuli() {
            totals[stimulus.modality().slot()] += stimulus.saliency();
        }
        std::array::from_fn(|kind| if totals[kind] > 0.0 { self.weights[kind] / totals[kind] } else { 0.0 })
    }

    fn sum<T>(store: &SensoryStore<T>, object: ObjectId, scales: &[f64; Modality::COUNT]) -> f64 {
        let own = store.stimuli().iter().filter(|stimulus| stimulus.object() == object);
        own.map(|stimulus| stimulus.saliency() * scales[stimulus.modality().slot()]).sum()
    }
}

impl<T> AttentionPolicy<T> for Salience {
    fn select(
        &self,
        store: &SensoryStore<T>,
        interests: &Interests,
        gaze: &Gaze,
        _: &mut dyn Rng,
    ) -> Option<ObjectId> {
        let scales = self.scales(store);
        let mut best = (0.0, None);
        for stimulus in store.stimuli() {
            let object = stimulus.object();
            let biased = Self::sum(store, object, &scales) + interests.bias(stimulus.category());
            let score = if gaze.is_inhibited(object) { biased * self.inhibition } else { biased };
            if score > best.0 {
                best = (score, Some(object));
            }
        }
        best.1
    }
}
