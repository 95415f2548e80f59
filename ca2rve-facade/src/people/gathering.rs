//! A host for people on foot.

use std::collections::BTreeMap;
use std::sync::Arc;

use nalgebra::Point2;
use rand::Rng;

use super::seating::Seating;
use super::{Conduct, Cue, Fixture, Grounds, OnFoot, PeopleError, Senses, Surroundings, Voice, check_point};
use crate::crowd::{Crowd, Walker};
use crate::deliberation::Tag;
use crate::perception::Conditions;
use crate::personality::Profile;
use crate::{Agent, Clock, DecisionModule, ObjectId, Species, keyed_rng};

/// Seconds between two thoughts of one person.
const THOUGHT: f64 = 0.5;
/// Fixtures have ids from here on, and people below.
const FIRST_FIXTURE: u64 = 1 << 30;

/// People with minds of the kind `D`, among fixtures, on one mesh.
///
/// In a step the world is frozen, those whose turn it is think, their claims are settled in order of
/// id, and the crowd walks. Each thinks twice a second. The same seed and calls give the same bits.
pub struct Gathering<D: DecisionModule<OnFoot, Percept = Cue>> {
    pub(super) knowledge: Arc<D::Knowledge>,
    pub(super) species: Species<Senses>,
    /// In order of id.
    people: Vec<Agent<D, OnFoot>>,
    fixtures: BTreeMap<ObjectId, (Fixture, Option<Voice>)>,
    placed: u64,
    crowd: Crowd,
    seating: Seating,
    world: Surroundings,
    clock: Clock,
    seed: u64,
}

impl<D: DecisionModule<OnFoot, Percept = Cue>> std::fmt::Debug for Gathering<D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Gathering")
            .field("people", &self.people.len())
            .field("fixtures", &self.fixtures.len())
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
        let (crowd, world) = (Crowd::new(grounds.mesh.clone()), Surroundings::new(grounds.mesh.clone()));
        let (people, fixtures, seating) = Default::default();
        Self {
            knowledge: knowledge.into(),
            species,
            people,
            fixtures,
            placed: 0,
            crowd,
            seating,
            world,
            clock,
            seed,
        }
    }

    /// Puts up a fixture.
    ///
    /// # Errors
    /// If it or one of its places is off the floor, or it has more than 255 places.
    pub fn place(&mut self, fixture: Fixture) -> Result<ObjectId, PeopleError> {
        let mut points = fixture.places().iter().copied().chain([fixture.position()]);
        let cause = match points.find(|&point| !self.crowd.mesh().fits(point, Walker::RADIUS)) {
            Some(point) => format!("there is no room to stand at ({}, {})", point.x, point.y),
            None if fixture.places().len() > 255 => "it has more than 255 places".to_owned(),
            None => {
                let id = ObjectId(FIRST_FIXTURE + self.placed);
                self.placed += 1;
                self.seating.open(id, &fixture);
                self.fixtures.insert(id, (fixture, None));
                return Ok(id);
            }
        };
        Err(PeopleError::Misplaced { name: fixture.name().to_owned(), cause })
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
        if self.fixtures.remove(&id).is_none() {
            let index = self.index(id).ok_or(PeopleError::Unknown(id))?;
            self.crowd.remove(self.people[index].body().person())?;
            self.seating.settle(self.people.remove(index).body_mut(), &Conduct::default());
        }
        self.seating.close(id);
        Ok(())
    }

    /// Makes a fixture sound, or fall silent.
    ///
    /// # Errors
    /// If there is no such fixture, or the voice answers with a point that is not finite.
    pub fn set_voice(&mut self, fixture: ObjectId, voice: Option<Voice>) -> Result<(), PeopleError> {
        if let Some(Voice::Answer(_, point)) = voice {
            check_point(point.into())?;
        }
        self.fixtures.get_mut(&fixture).map(|it| it.1 = voice).ok_or(PeopleError::Unknown(fixture))
    }

    /// Makes a condition such as rain hold everywhere, or end.
    pub fn set_condition(&mut self, condition: Tag, holds: bool) {
        self.world.conditions.retain(|&other| other != condition);
        self.world.conditions.extend(holds.then_some(condition));
    }

    /// Sets the fog, the light and the background noise.
    pub fn set_ambience(&mut self, ambience: Conditions) {
        self.world.ambience = ambience;
    }

    /// Moves on by one tick of the clock.
    ///
    /// # Errors
    /// If the crowd refuses the step, which it does for no [`Clock`].
    pub fn step(&mut self) -> Result<(), PeopleError> {
        let (clock, stride) = (self.clock, libm::round(THOUGHT / self.clock.dt()).max(1.0) as u64);
        let is_due = |agent: &Agent<D, OnFoot>| (clock.steps() + agent.body().id().0).is_multiple_of(stride);
        if self.people.iter().any(is_due) {
            self.freeze();
        }
        for agent in self.people.iter_mut().filter(|agent| is_due(agent)) {
            agent.think(&self.species, &self.knowledge, &self.world, clock);
            agent.act(&(), clock);
            let conduct = *agent.intent();
            agent.body_mut().steer(&mut self.crowd);
            self.seating.settle(agent.body_mut(), &conduct);
        }
        self.crowd.step(clock.dt())?;
        self.people.iter_mut().for_each(|agent| agent.body_mut().follow(&self.crowd));
        self.clock.tick();
        Ok(())
    }

    fn freeze(&mut self) {
        self.world.clear();
        for agent in &self.people {
            self.world.add_person(agent.body(), agent.intent(), &self.seating);
        }
        self.world.freeze(&self.fixtures, &self.seating);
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
        self.fixtures.iter().map(|(&id, (fixture, _))| (id, fixture))
    }

    /// One fixture.
    pub fn fixture(&self, id: ObjectId) -> Option<&Fixture> {
        self.fixtures.get(&id).map(|(fixture, _)| fixture)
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
