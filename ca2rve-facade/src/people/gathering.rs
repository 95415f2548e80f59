//! A host for people on foot.

use std::sync::Arc;

use nalgebra::Point2;
use rand::Rng;

use super::{Conduct, Cue, Explain, Fixture, Grounds, OnFoot, PeopleError, Premises, Senses, Voice};
use crate::crowd::{Crowd, Walker};
use crate::deliberation::Tag;
use crate::explain::Explanation;
use crate::perception::Conditions;
use crate::personality::Profile;
use crate::{Agent, Clock, DecisionModule, ObjectId, Species, keyed_rng};

/// Seconds between two thoughts of one person.
const THOUGHT: f64 = 0.5;

/// People with minds of the kind `D`, among fixtures, on one mesh.
///
/// In a step the world is frozen, those whose turn it is think, their claims are settled in order of
/// id, and the crowd walks. Each thinks twice a second. The same seed and calls give the same bits.
pub struct Gathering<D: DecisionModule<OnFoot, Percept = Cue>> {
    knowledge: Arc<D::Knowledge>,
    species: Species<Senses>,
    /// In order of id.
    people: Vec<Agent<D, OnFoot>>,
    crowd: Crowd,
    premises: Premises,
    clock: Clock,
    seed: u64,
}

impl<D: DecisionModule<OnFoot, Percept = Cue>> std::fmt::Debug for Gathering<D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Gathering")
            .field("people", &self.people.len())
            .field("fixtures", &self.fixtures().count())
            .field("clock", &self.clock)
            .finish_non_exhaustive()
    }
}

impl<D: DecisionModule<OnFoot, Percept = Cue>> Gathering<D> {
    /// Empty grounds, for people who share `knowledge` and `species`.
    pub fn new(
        grounds: &Grounds,
        knowledge: impl Into<Arc<D::Knowledge>>,
        species: Species<Senses>,
        clock: Clock,
        seed: u64,
    ) -> Self {
        let (crowd, premises) = (Crowd::new(grounds.shared_mesh()), Premises::new(grounds));
        Self { knowledge: knowledge.into(), species, people: Vec::new(), crowd, premises, clock, seed }
    }

    /// Puts up a fixture.
    ///
    /// # Errors
    /// If it or one of its places is off the floor, or it has more than 255 places.
    pub fn place(&mut self, fixture: Fixture) -> Result<ObjectId, PeopleError> {
        self.premises.place(fixture)
    }

    /// Adds a person, who faces east.
    ///
    /// # Errors
    /// If there is a wall or somebody else at `position`.
    pub fn add(
        &mut self,
        profile: Profile,
        mind: D,
        position: impl Into<Point2<f64>>,
    ) -> Result<ObjectId, PeopleError> {
        let person = self.crowd.add(Walker::new(position))?;
        let body = OnFoot::new(&self.crowd, person)?;
        let id = body.id();
        self.people.push(Agent::new(profile, mind, body, keyed_rng(self.seed, id.0, 0).next_u64()));
        Ok(id)
    }

    /// Takes a person or a fixture away.
    ///
    /// # Errors
    /// If there is none with this id.
    pub fn remove(&mut self, id: ObjectId) -> Result<(), PeopleError> {
        if self.fixture(id).is_none() {
            let index = self.index(id).ok_or(PeopleError::Unknown(id))?;
            self.crowd.remove(self.people[index].body().person())?;
            self.premises.settle(self.people.remove(index).body_mut(), &Conduct::default());
        }
        self.premises.remove(id);
        Ok(())
    }

    /// Makes a fixture sound, or fall silent.
    ///
    /// # Errors
    /// If there is no such fixture, or the voice answers with a point that is not finite.
    pub fn set_voice(&mut self, fixture: ObjectId, voice: Option<Voice>) -> Result<(), PeopleError> {
        self.premises.set_voice(fixture, voice)
    }

    /// Makes a condition such as rain hold everywhere, or end.
    pub fn set_condition(&mut self, condition: Tag, holds: bool) {
        self.premises.set_condition(condition, holds);
    }

    /// Sets the fog, the light and the background noise.
    pub fn set_ambience(&mut self, ambience: Conditions) {
        self.premises.set_ambience(ambience);
    }

    /// Moves on by one tick of the clock.
    ///
    /// # Errors
    /// If the crowd refuses the step, which it does for no [`Clock`].
    pub fn step(&mut self) -> Result<(), PeopleError> {
        let (clock, stride) = (self.clock, libm::round(THOUGHT / self.clock.dt()).max(1.0) as u64);
        let is_due = |agent: &Agent<D, OnFoot>| (clock.steps() + agent.body().id().0).is_multiple_of(stride);
        if self.people.iter().any(is_due) {
            self.premises.freeze(self.people.iter().map(|agent| (agent.body(), agent.intent())));
        }
        for agent in self.people.iter_mut().filter(|agent| is_due(agent)) {
            agent.think(&self.species, &self.knowledge, self.premises.surroundings(), clock);
            agent.act(&(), clock);
            let conduct = *agent.intent();
            agent.body_mut().steer(&mut self.crowd);
            self.premises.settle(agent.body_mut(), &conduct);
        }
        self.crowd.step(clock.dt())?;
        self.people.iter_mut().for_each(|agent| agent.body_mut().follow(&self.crowd));
        self.clock.tick();
        Ok(())
    }

    fn index(&self, id: ObjectId) -> Option<usize> {
        self.people.binary_search_by_key(&id, |agent| agent.body().id()).ok()
    }

    /// Everybody, in order of id.
    pub fn people(&self) -> &[Agent<D, OnFoot>] {
        &self.people
    }

    /// One person.
    pub fn get(&self, id: ObjectId) -> Option<&Agent<D, OnFoot>> {
        self.index(id).map(|index| &self.people[index])
    }

    /// One person's mind, to tell it something.
    pub fn mind_mut(&mut self, id: ObjectId) -> Option<&mut D> {
        self.index(id).map(|index| self.people[index].mind_mut())
    }

    /// Every fixture, in order of id.
    pub fn fixtures(&self) -> impl Iterator<Item = (ObjectId, &Fixture)> {
        self.premises.fixtures()
    }

    /// One fixture.
    pub fn fixture(&self, id: ObjectId) -> Option<&Fixture> {
        self.premises.fixture(id)
    }

    /// What the minds share.
    pub fn knowledge(&self) -> &D::Knowledge {
        &self.knowledge
    }

    /// The bodies, and the mesh that they walk on.
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// The time of the next step.
    pub fn clock(&self) -> Clock {
        self.clock
    }
}

impl<D: Explain> Gathering<D> {
    /// What a person sees, believes, feels and wants.
    pub fn explain(&self, id: ObjectId) -> Option<Explanation> {
        let (agent, now) = (self.get(id)?, self.clock().now());
        let explanation = Explanation::new(id, now)
            .with_gaze(self.species.sensor().gaze(agent.perceiver().gaze().yaw()))
            .with_percepts(
                agent.perceiver().memory().percepts().iter().map(|it| self.premises.belief(it, now)),
            )
            .with_traits(agent.character().profile(), agent.character().dynamic_profile());
        Some(agent.body().explain(agent.intent(), agent.mind().explain(&self.knowledge, explanation)))
    }
}
