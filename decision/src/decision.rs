//! The part of an agent that decides.

use ca2rve_emotion::occ::{Emotion, OccModel};
use ca2rve_emotion::{EmotionModel, Incident};
use ca2rve_perception::{AttentionPolicy, Faculties, ObjectId, ShortTermMemory, Stimulus, Survey};
use ca2rve_personality::{Individuality, Profile};
use rand::Rng;

use crate::{Body, Character, Clock};

/// A mind. It knows the world only through its percepts and its shared knowledge.
pub trait DecisionModule<B: Body> {
    /// What its sensors read from an object.
    type Percept;
    /// Long-term knowledge that all such minds share and none changes, such as a map.
    type Knowledge: ?Sized;

    /// Edits `intent` for this step.
    fn decide(
        &mut self,
        knowledge: &Self::Knowledge,
        situation: &mut Situation<'_, Self::Percept, B>,
        intent: &mut B::Intent,
    );

    /// Called once, when the mind is put into an agent: what sets this one apart from others with the same traits.
    fn individuate(&mut self, _individuality: Individuality) {}

    /// Called before the first decision, and whenever emotion has changed the dynamic profile.
    fn adopt(&mut self, _knowledge: &Self::Knowledge, _dynamic: &Profile) {}

    /// Called after [`adopt`](Self::adopt): the agent's own faculties, given those of its species.
    fn faculties(&self, usual: &Faculties) -> Faculties {
        *usual
    }

    /// This agent's own attention policy, which then takes the place of that of its species.
    fn own_attention(&mut self) -> Option<&mut dyn AttentionPolicy<Self::Percept>> {
        None
    }

    /// Called when focal attention has dwelt on `object`, and taken it in.
    fn has_attended(&mut self, _object: ObjectId) {}

    /// Whether the current task asks for this fresh stimulus, which then becomes a percept without
    /// waiting for focal attention.
    fn wants(&self, _stimulus: &Stimulus<Self::Percept>) -> bool {
        false
    }

    /// Whether a percept still holds, given what has been looked at since.
    fn keeps(&self, _percept: &Stimulus<Self::Percept>, _survey: &Survey) -> bool {
        true
    }
}

impl<B: Body, D: DecisionModule<B> + ?Sized> DecisionModule<B> for Box<D> {
    type Percept = D::Percept;
    type Knowledge = D::Knowledge;

    fn decide(
        &mut self,
        knowledge: &D::Knowledge,
        situation: &mut Situation<'_, D::Percept, B>,
        intent: &mut B::Intent,
    ) {
        (**self).decide(knowledge, situation, intent);
    }

    fn individuate(&mut self, individuality: Individuality) {
        (**self).individuate(individuality);
    }

    fn has_attended(&mut self, object: ObjectId) {
        (**self).has_attended(object);
    }

    fn adopt(&mut self, knowledge: &D::Knowledge, dynamic: &Profile) {
        (**self).adopt(knowledge, dynamic);
    }

    fn faculties(&self, usual: &Faculties) -> Faculties {
        (**self).faculties(usual)
    }

    fn own_attention(&mut self) -> Option<&mut dyn AttentionPolicy<D::Percept>> {
        (**self).own_attention()
    }

    fn wants(&self, stimulus: &Stimulus<D::Percept>) -> bool {
        (**self).wants(stimulus)
    }

    fn keeps(&self, percept: &Stimulus<D::Percept>, survey: &Survey) -> bool {
        (**self).keeps(percept, survey)
    }
}

/// All that a mind has to go on in one step, and its means to feel and to look.
pub struct Situation<'a, P, B> {
    memory: &'a ShortTermMemory<P>,
    body: &'a B,
    character: &'a mut Character,
    emotion: Option<&'a EmotionModel>,
    occ: Option<&'a OccModel>,
    clock: Clock,
    rng: &'a mut dyn Rng,
    look: Look,
}

/// What a mind does with the eyes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Look {
    /// Attention chooses.
    Freely,
    /// They turn this many radians to the left.
    Toward(f64),
    /// They are off the world, and sense nothing.
    Away,
}

impl<'a, P, B> Situation<'a, P, B> {
    /// The situation of an agent without emotions. A host makes one for each decision, and so does a test of a mind.
    #[inline]
    pub fn new(
        memory: &'a ShortTermMemory<P>,
        body: &'a B,
        character: &'a mut Character,
        clock: Clock,
        rng: &'a mut dyn Rng,
    ) -> Self {
        Self { memory, body, character, emotion: None, occ: None, clock, rng, look: Look::Freely }
    }

    /// The same situation, in which the agent feels by this model, or with `None` feels nothing.
    #[inline]
    #[must_use]
    pub fn with_emotion(self, emotion: Option<&'a EmotionModel>) -> Self {
        Self { emotion, ..self }
    }

    /// The same situation, in which an agent without a dimensional model feels by the OCC model.
    #[inline]
    #[must_use]
    pub fn with_occ(self, occ: Option<&'a OccModel>) -> Self {
        Self { occ, ..self }
    }

    /// What the mind has asked of the eyes for the next step.
    #[inline]
    pub fn next_look(&self) -> Look {
        self.look
    }

    /// What the agent is aware of.
    #[inline]
    pub fn memory(&self) -> &'a ShortTermMemory<P> {
        self.memory
    }

    /// The agent's own body.
    #[inline]
    pub fn body(&self) -> &'a B {
        self.body
    }

    /// The agent's personality and emotions.
    #[inline]
    pub fn character(&self) -> &Character {
        self.character
    }

    /// The time.
    #[inline]
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// The agent's own random numbers.
    #[inline]
    pub fn rng(&mut self) -> &mut dyn Rng {
        self.rng
    }

    /// Whether emotion is switched on.
    #[inline]
    pub fn has_emotions(&self) -> bool {
        self.emotion.is_some() || self.occ.is_some()
    }

    /// Lets the agent experience `incident`. It does nothing where emotion is switched off.
    pub fn feel(&mut self, incident: &Incident) {
        if let Some(model) = self.emotion {
            self.character.feel(model, incident, self.clock.now());
        } else if let Some(model) = self.occ {
            let now = self.clock.now();
            self.character
                .change_occ(model, now, |state, profile| model.experience(state, profile, incident));
        }
    }

    /// Stirs one emotion, with the `strength` of an [`Incident`]. In a dimensional model that is the dimension of the
    /// same name, or else the negative or the positive one.
    pub fn stir(&mut self, emotion: Emotion, strength: f64) {
        self.character.stir((self.emotion, self.occ), emotion, strength, self.clock.now());
    }

    /// Raises one emotion to an `intensity` of up to 1, as [`Species::arouse`](crate::Species::arouse) does.
    pub fn arouse(&mut self, emotion: Emotion, intensity: f64) {
        self.character.arouse((self.emotion, self.occ), emotion, intensity.min(1.0), self.clock.now());
    }

    /// The intensity from 0 to 1 of what [`stir`](Self::stir) raises.
    #[inline]
    pub fn intensity(&self, emotion: Emotion) -> f64 {
        self.character.intensity_of(emotion, self.emotion)
    }

    /// Turns the gaze `yaw` radians to the left during the next step, in place of free attention.
    #[inline]
    pub fn look(&mut self, yaw: f64) {
        self.look = Look::Toward(yaw);
    }

    /// Takes the eyes off the world for the next step, as for a phone. Nothing is sensed.
    #[inline]
    pub fn look_away(&mut self) {
        self.look = Look::Away;
    }
}
