//! The parts of thinking, and what lets an agent change its level of detail.

use super::Agent;
use crate::perception::SensoryStore;
use crate::{Body, Character, Clock, DecisionModule, Situation, Species};

impl<D: DecisionModule<B, Percept: Clone>, B: Body> Agent<D, B> {
    /// The same agent with the personality and emotions of an earlier one. The emotions fade by
    /// the time in between when it first thinks.
    #[must_use]
    pub fn with_character(mut self, character: Character) -> Self {
        self.set_character(character);
        self
    }

    /// As [`with_character`](Self::with_character), in place.
    pub fn set_character(&mut self, character: Character) {
        self.character = character.into_changed();
    }

    /// Lets the emotions fade, and the mind follow the dynamic profile.
    #[inline]
    pub(crate) fn keep_in_character<S, A>(
        &mut self,
        species: &Species<S, A>,
        knowledge: &D::Knowledge,
        clock: Clock,
    ) {
        species.fade(&mut self.character, clock);
        if self.character.take_change() {
            self.mind.adopt(knowledge, self.character.dynamic_profile());
            self.faculties = self.mind.faculties(species.faculties());
        }
    }

    /// In place of sensing and attending: it is aware of all that `list` adds, and of nothing else.
    #[inline]
    pub(crate) fn know(&mut self, clock: Clock, list: impl FnOnce(&D, &mut SensoryStore<D::Percept>)) {
        self.perceiver.know(clock.now(), |store| list(&self.mind, store));
    }

    /// As [`decide`](Self::decide), with the caller's way to decide.
    #[inline]
    pub(crate) fn decide_with<S, A, T>(
        &mut self,
        species: &Species<S, A>,
        clock: Clock,
        decide: impl FnOnce(&mut D, &mut Situation<'_, D::Percept, B>, &mut B::Intent) -> T,
    ) -> T {
        let (memory, rng) = (self.perceiver.memory(), &mut self.decision_rng);
        let mut situation = Situation::new(memory, &self.body, &mut self.character, clock, rng)
            .with_emotion(species.emotion())
            .with_occ(species.occ());
        let result = decide(&mut self.mind, &mut situation, &mut self.intent);
        self.look = situation.next_look();
        result
    }

    /// Lends `decide` the present situation, with copies of whatever a decision can change.
    pub(crate) fn rehearse<S, A, T>(
        &self,
        species: &Species<S, A>,
        clock: Clock,
        decide: impl FnOnce(&mut Situation<'_, D::Percept, B>) -> T,
    ) -> T {
        let (mut character, mut rng) = (self.character.clone(), self.decision_rng.clone());
        let situation = Situation::new(self.perceiver.memory(), &self.body, &mut character, clock, &mut rng);
        decide(&mut situation.with_emotion(species.emotion()).with_occ(species.occ()))
    }

    #[inline]
    pub(crate) fn parts_mut(&mut self) -> (&mut D, &mut B, &mut B::Intent) {
        (&mut self.mind, &mut self.body, &mut self.intent)
    }
}
