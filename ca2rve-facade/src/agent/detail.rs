//! What lets an agent change its level of detail.

use super::{Agent, Species};
use crate::decision::Look;
use crate::emotion::Incident;
use crate::perception::SensoryStore;
use crate::{Body, Character, Clock, DecisionModule, Situation};

impl<S, A> Species<S, A> {
    /// The emotion model, unless emotion is switched off.
    pub fn emotion(&self) -> Option<&crate::emotion::EmotionModel> {
        self.emotion.as_ref()
    }

    /// Lets a character that is in no agent just now experience `incident`.
    pub fn stir(&self, character: &mut Character, incident: &Incident, clock: Clock) {
        if let Some(model) = &self.emotion {
            character.fade(model, clock.now());
            character.feel(model, incident, clock.now());
        }
    }
}

impl<D: DecisionModule<B, Percept: Clone>, B: Body> Agent<D, B> {
    /// The same agent with the personality and emotions of an earlier one. The emotions fade by
    /// the time in between when it first thinks.
    #[must_use]
    pub fn with_character(mut self, character: Character) -> Self {
        self.character = character.into_changed();
        self
    }

    /// As [`think`](Self::think), knowing all that the caller lists, and with its way to decide.
    #[inline]
    pub(crate) fn think_with<S, A, T>(
        &mut self,
        (species, knowledge, clock): (&Species<S, A>, &D::Knowledge, Clock),
        list: impl FnOnce(&mut SensoryStore<D::Percept>),
        decide: impl FnOnce(&mut D, &mut Situation<'_, D::Percept, B>, &mut B::Intent) -> T,
    ) -> T {
        if let Some(model) = &species.emotion {
            self.character.fade(model, clock.now());
        }
        if self.character.take_change() {
            self.mind.adopt(knowledge, self.character.dynamic_profile());
            self.faculties = self.mind.faculties(&species.faculties);
        }
        self.perceiver.know(clock.now(), list);
        let mut situation = Situation {
            memory: self.perceiver.memory(),
            body: &self.body,
            character: &mut self.character,
            emotion: species.emotion.as_ref(),
            clock,
            rng: &mut self.decision_rng,
            look: Look::Freely,
        };
        let result = decide(&mut self.mind, &mut situation, &mut self.intent);
        self.look = situation.look;
        result
    }

    /// Lends `decide` the present situation, with copies of whatever a decision can change.
    pub(crate) fn rehearse<S, A, T>(
        &self,
        species: &Species<S, A>,
        clock: Clock,
        decide: impl FnOnce(&mut Situation<'_, D::Percept, B>) -> T,
    ) -> T {
        decide(&mut Situation {
            memory: self.perceiver.memory(),
            body: &self.body,
            character: &mut self.character.clone(),
            emotion: species.emotion.as_ref(),
            clock,
            rng: &mut self.decision_rng.clone(),
            look: Look::Freely,
        })
    }

    pub(crate) fn intent_mut(&mut self) -> &mut B::Intent {
        &mut self.intent
    }
}
