//! A personality, and what emotion makes of it just now.

use ca2rve_emotion::occ::{Emotion, OccModel, OccState};
use ca2rve_emotion::{EmotionModel, EmotionalState, Incident, NEGATIVE, POSITIVE};
use ca2rve_personality::Profile;
use smallvec::SmallVec;

/// Arousal comes this near to the intensity that is asked for, in at most so many incidents.
const AROUSAL: (f64, u32) = (0.002, 2000);

/// Seconds between two updates of fading emotions (Seele 2021, section 7.2.1).
const FADING_INTERVAL: f64 = 1.0;

/// The static profile, the emotional state, and the dynamic profile that follows from both.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
pub struct Character {
    faded_at: f64,
    changed: bool,
    emotions: Option<EmotionalState>,
    profile: Profile,
    dynamic: Profile,
    #[cfg_attr(feature = "serde", serde(default))]
    occ: Option<Box<OccState>>,
}

impl Character {
    /// A calm character.
    pub fn new(profile: Profile) -> Self {
        Self { dynamic: profile.clone(), profile, emotions: None, occ: None, faded_at: 0.0, changed: true }
    }

    /// The personality at rest.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The personality as emotion has shifted it. Behaviour follows this one.
    pub fn dynamic_profile(&self) -> &Profile {
        &self.dynamic
    }

    /// The emotional state, or nothing while the agent is calm.
    pub fn emotions(&self) -> Option<&EmotionalState> {
        self.emotions.as_ref()
    }

    /// The same under the OCC model.
    pub fn occ(&self) -> Option<&OccState> {
        self.occ.as_deref()
    }

    /// The intensity from 0 to 1 of [`NEGATIVE`] or [`POSITIVE`] emotion by either model, or of another dimension.
    #[inline]
    pub fn intensity(&self, dimension: usize) -> f64 {
        let occ = || self.occ().map_or(0.0, |state| state.valence(dimension));
        self.emotions().map_or_else(occ, |state| state.intensity(dimension))
    }

    #[inline]
    pub(crate) fn intensity_of(&self, emotion: Emotion, model: Option<&EmotionModel>) -> f64 {
        match self.emotions().zip(model) {
            Some((state, model)) => state.intensity(dimension_of(emotion, model)),
            None => self.occ().map_or(0.0, |state| state.intensity(emotion)),
        }
    }

    /// Raises one emotion, by whichever of the `models` there is.
    pub(crate) fn stir(
        &mut self,
        models: (Option<&EmotionModel>, Option<&OccModel>),
        emotion: Emotion,
        strength: f64,
        now: f64,
    ) {
        if let Some(model) = models.0 {
            let mut strengths = SmallVec::<[f64; 4]>::from_elem(0.0, dimension_of(emotion, model));
            strengths.push(strength.min(1e3));
            Incident::new(&strengths).iter().for_each(|incident| self.feel(model, incident, now));
        } else if let Some(model) = models.1 {
            self.change_occ(model, now, |state, profile| model.arouse(state, profile, emotion, strength));
        }
    }

    /// Raises one emotion to `intensity`.
    pub(crate) fn arouse(
        &mut self,
        models: (Option<&EmotionModel>, Option<&OccModel>),
        emotion: Emotion,
        intensity: f64,
        now: f64,
    ) {
        for _ in 0..AROUSAL.1 {
            let lacking = intensity - self.intensity_of(emotion, models.0);
            if lacking < AROUSAL.0 || models.0.is_none() && models.1.is_none() {
                break;
            }
            self.stir(models, emotion, lacking, now);
        }
    }

    /// Whether it feels nothing, by either model.
    #[inline]
    pub fn is_calm(&self) -> bool {
        self.emotions.is_none() && self.occ.is_none()
    }

    /// Gives it another personality. Its emotions stay.
    pub fn set_profile(&mut self, profile: Profile) {
        let (emotions, occ) = (self.emotions.take(), self.occ.take());
        *self = Self { emotions, occ, faded_at: self.faded_at, ..Self::new(profile) };
    }

    /// The same, for a mind that has not adopted it yet.
    #[must_use]
    #[doc(hidden)]
    pub fn into_changed(self) -> Self {
        Self { changed: true, ..self }
    }

    /// Experiences `incident` at the time `now`.
    pub fn feel(&mut self, model: &EmotionModel, incident: &Incident, now: f64) {
        if self.emotions.is_none() {
            self.faded_at = now;
        }
        let emotions = self.emotions.get_or_insert_with(|| model.neutral());
        model.experience(emotions, &self.profile, incident);
        self.dynamic = model.dynamic_profile(emotions, &self.profile);
        self.changed = true;
    }

    /// Lets the emotions fade up to the time `now`, once a second has passed since they last did.
    #[inline]
    pub fn fade(&mut self, model: &EmotionModel, now: f64) {
        if !self.is_due(now) {
            return;
        }
        let elapsed = now - std::mem::replace(&mut self.faded_at, now);
        let Some(emotions) = &mut self.emotions else { return };
        model.advance(emotions, elapsed);
        self.dynamic = model.dynamic_profile(emotions, &self.profile);
        self.changed = true;
        if emotions.is_neutral() {
            self.emotions = None;
        }
    }

    /// A clock that has run back counts as having stood still.
    #[inline]
    fn is_due(&mut self, now: f64) -> bool {
        if now < self.faded_at - FADING_INTERVAL {
            self.faded_at = now;
        }
        now - self.faded_at >= FADING_INTERVAL - 1e-6
    }

    /// Adds `seconds` to the time up to which its emotions have faded, for a clock that starts anew.
    ///
    /// # Errors
    /// Outside ±10¹⁵.
    pub fn shift_clock(&mut self, seconds: f64) -> Result<(), crate::Error> {
        self.faded_at += crate::within("the shift of the clock", seconds, -1e15..=1e15)?;
        Ok(())
    }

    /// Lets `change` work on its state under the OCC `model`, at the time `now`.
    pub(crate) fn change_occ(
        &mut self,
        model: &OccModel,
        now: f64,
        change: impl FnOnce(&mut OccState, &Profile),
    ) {
        if self.occ.is_none() {
            self.faded_at = now;
        }
        let state = self.occ.get_or_insert_default();
        change(state, &self.profile);
        (self.dynamic, self.changed) = (model.dynamic_profile(state, &self.profile), true);
        self.occ.take_if(|state| state.is_neutral());
    }

    /// As [`fade`](Self::fade), under the OCC model.
    #[inline]
    pub(crate) fn fade_occ(&mut self, model: &OccModel, now: f64) {
        if self.occ.is_some() && self.is_due(now) {
            let elapsed = now - std::mem::replace(&mut self.faded_at, now);
            self.change_occ(model, now, |state, profile| model.advance(state, profile, elapsed));
        }
    }

    /// Whether the dynamic profile has changed since this was last asked.
    #[inline]
    #[doc(hidden)]
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }
}

fn dimension_of(emotion: Emotion, model: &EmotionModel) -> usize {
    let named = model.dimensions().iter().position(|dimension| dimension.name() == emotion.name());
    named.unwrap_or(if emotion.is_positive() { POSITIVE } else { NEGATIVE })
}
