//! What agents of a kind share.

use ca2rve_emotion::occ::{Emotion, OccModel};
use ca2rve_emotion::{Affect, EmotionModel, Incident};
use ca2rve_perception::{Faculties, Interests, Salience};

use crate::{Character, Clock, Error, within};

/// The senses, attention and emotion model that any number of agents share.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Species<S, A = Salience> {
    sensor: S,
    attention: A,
    interests: Interests,
    faculties: Faculties,
    emotion: Option<EmotionModel>,
    #[cfg_attr(feature = "serde", serde(default))]
    occ: Option<OccModel>,
}

impl<S> Species<S> {
    /// Agents with this sensor, default attention and faculties, and no emotions.
    pub fn new(sensor: S) -> Self {
        let (interests, faculties) = (Interests::new(), Faculties::default());
        Self { sensor, attention: Salience::default(), interests, faculties, emotion: None, occ: None }
    }
}

impl<S, A> Species<S, A> {
    /// Replaces the sensor.
    pub fn with_sensor<T>(self, sensor: T) -> Species<T, A> {
        let Self { attention, interests, faculties, emotion, occ, .. } = self;
        Species { sensor, attention, interests, faculties, emotion, occ }
    }

    /// Replaces the attention policy.
    pub fn with_attention<P>(self, attention: P) -> Species<S, P> {
        let Self { sensor, interests, faculties, emotion, occ, .. } = self;
        Species { sensor, attention, interests, faculties, emotion, occ }
    }

    /// Sets what attention is biased toward.
    pub fn with_interests(self, interests: Interests) -> Self {
        Self { interests, ..self }
    }

    /// Sets the times and capacities of perception.
    pub fn with_faculties(self, faculties: Faculties) -> Self {
        Self { faculties, ..self }
    }

    /// Sets the emotion model, or switches emotion off.
    pub fn with_emotion(self, emotion: Option<EmotionModel>) -> Self {
        Self { emotion, occ: None, ..self }
    }

    /// Sets either emotion model, or none.
    pub fn with_affect(self, affect: Affect) -> Self {
        match affect {
            Affect::Dimensional(model) => self.with_emotion(Some(model)),
            Affect::Occ(model) => Self { emotion: None, occ: Some(model), ..self },
            _ => self.with_emotion(None),
        }
    }

    /// The sensor.
    pub fn sensor(&self) -> &S {
        &self.sensor
    }

    /// The attention policy.
    #[inline]
    pub fn attention(&self) -> &A {
        &self.attention
    }

    /// What attention is biased toward.
    #[inline]
    pub fn interests(&self) -> &Interests {
        &self.interests
    }

    /// The times and capacities of perception, before a mind has tuned them.
    #[inline]
    pub fn faculties(&self) -> &Faculties {
        &self.faculties
    }

    /// The dimensional emotion model, if that is the one in use.
    #[inline]
    pub fn emotion(&self) -> Option<&EmotionModel> {
        self.emotion.as_ref()
    }

    /// The OCC model, if that is the one in use.
    #[inline]
    pub fn occ(&self) -> Option<&OccModel> {
        self.occ.as_ref()
    }

    /// Lets the emotions of `character` fade up to the present, by whichever model is in use.
    #[inline]
    pub fn fade(&self, character: &mut Character, clock: Clock) {
        if let Some(model) = &self.emotion {
            character.fade(model, clock.now());
        } else if let Some(model) = &self.occ {
            character.fade_occ(model, clock.now());
        }
    }

    /// Raises `emotion` to `intensity` by incidents as small as it takes, whatever the character's sensitivity. In the
    /// dimensional model that is the dimension of the same name, or else the negative or the positive one.
    ///
    /// # Errors
    /// Outside 0 to 1.
    pub fn arouse(
        &self,
        character: &mut Character,
        emotion: Emotion,
        intensity: f64,
        clock: Clock,
    ) -> Result<(), Error> {
        within("the intensity of an emotion", intensity, 0.0..=1.0)?;
        self.fade(character, clock);
        character.arouse((self.emotion(), self.occ()), emotion, intensity, clock.now());
        Ok(())
    }

    /// Lets a character that is in no agent just now experience `incident`.
    pub fn stir(&self, character: &mut Character, incident: &Incident, clock: Clock) {
        self.fade(character, clock);
        if let Some(model) = &self.emotion {
            character.feel(model, incident, clock.now());
        } else if let Some(model) = &self.occ {
            character
                .change_occ(model, clock.now(), |state, profile| model.experience(state, profile, incident));
        }
    }
}
