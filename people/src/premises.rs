//! What stands on the grounds, who holds a place there, and what people can sense of it.

use std::collections::BTreeMap;

use ca2rve_crowd::Walker;
use ca2rve_decision::explain::Belief;
use ca2rve_deliberation::Tag;
use ca2rve_perception::{Conditions, ObjectId, Stimulus};

use crate::seating::Seating;
use crate::storey::Signs;
use crate::{
    Conduct, Cue, Doors, Fixture, Grounds, OnFoot, PeopleError, Sort, Storey, Surroundings, Voice,
    check_point,
};

/// Fixtures have ids from here on, and people below.
const FIRST_FIXTURE: u64 = 1 << 30;

/// The fixtures on some [`Grounds`], and the places at them. A host adds the people.
#[derive(Clone, Debug)]
pub struct Premises {
    fixtures: BTreeMap<ObjectId, (Fixture, Option<Voice>)>,
    placed: u64,
    seating: Seating,
    world: Surroundings,
}

impl Premises {
    /// Empty grounds.
    pub fn new(grounds: &Grounds) -> Self {
        let world = Surroundings::new(grounds.clone());
        Self { fixtures: BTreeMap::new(), placed: 0, seating: Seating::default(), world }
    }

    /// Puts up a fixture.
    ///
    /// # Errors
    /// If it or one of its places is off the floor, or it has more than 255 places.
    pub fn place(&mut self, fixture: Fixture) -> Result<ObjectId, PeopleError> {
        let mut points = fixture.places().iter().copied().chain([fixture.position()]);
        let cause = match points.find(|&point| !self.world.grounds.mesh.fits(point, Walker::RADIUS)) {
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

    /// Lets people see the exits and doors of `storey`, of which these are `closed`.
    ///
    /// # Errors
    /// If those doors leave no floor.
    pub fn show(&mut self, storey: &Storey, closed: &Doors) -> Result<(), PeopleError> {
        self.world.grounds = storey.grounds(closed)?;
        self.world.signs = Signs::new(storey, closed);
        Ok(())
    }

    /// Who holds which place, to save.
    pub fn seating(&self) -> &Seating {
        &self.seating
    }

    /// Puts a saved [`seating`](Self::seating) back, once the same fixtures are up again.
    pub fn set_seating(&mut self, seating: Seating) {
        self.seating = seating;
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

    /// Every fixture, in order of id.
    pub fn fixtures(&self) -> impl Iterator<Item = (ObjectId, &Fixture)> {
        self.fixtures.iter().map(|(&id, (fixture, _))| (id, fixture))
    }

    /// One fixture.
    pub fn fixture(&self, id: ObjectId) -> Option<&Fixture> {
        self.fixtures.get(&id).map(|(fixture, _)| fixture)
    }

    /// Takes a fixture away, or ends what a person has offered. Returns whether it was a fixture.
    pub fn remove(&mut self, id: ObjectId) -> bool {
        self.seating.close(id);
        self.fixtures.remove(&id).is_some()
    }

    /// Gives up, opens and takes places for `body`, as `conduct` says. The first to ask is served first.
    pub fn settle(&mut self, body: &mut OnFoot, conduct: &Conduct) {
        self.seating.settle(body, conduct);
    }

    /// Brings the [`surroundings`](Self::surroundings) up to date with `people`, who come in order of id.
    pub fn freeze<'a>(&mut self, people: impl IntoIterator<Item = (&'a OnFoot, &'a Conduct)>) {
        self.world.clear();
        for (body, conduct) in people {
            self.world.add_person(body, conduct, &self.seating);
        }
        self.world.freeze(&self.fixtures, &self.seating);
    }

    /// The world as it was last frozen.
    pub fn surroundings(&self) -> &Surroundings {
        &self.world
    }

    /// What `percept` says at the time `now`, with a fixture under its name.
    pub fn belief(&self, percept: &Stimulus<Cue>, now: f64) -> Belief {
        match (percept.data().voice, percept.data().sort) {
            (Some(Voice::Scream), _) => Belief::of(percept, "scream", now),
            (Some(_), _) => Belief::of(percept, "sound", now),
            (None, Sort::Person) => Belief::of(percept, "person", now),
            (None, Sort::Condition) if percept.data().tag == crate::ALARM => {
                Belief::of(percept, "alarm", now)
            }
            (None, Sort::Condition) => Belief::of(percept, "weather", now),
            (None, Sort::Exit) => Belief::of(percept, "exit", now),
            (None, Sort::OpenDoor) => Belief::of(percept, "open door", now),
            (None, Sort::ClosedDoor) => Belief::of(percept, "closed door", now),
            _ => {
                Belief::of(percept, self.fixture(percept.object()).map_or("", |it| it.name()).to_owned(), now)
            }
        }
    }
}
