//! Everybody on foot: on a set path, in the street, or on the floor of a building.

mod floor_plan;
mod indoors;
mod itinerants;
mod mind;
mod newcomers;
mod own_minds;
mod person;
mod place;
mod scattering;
mod shapes;
mod stepping;
mod strollers;
mod venue;

use ca2rve::deliberation::life::Journey;
use ca2rve::explain::Explanation;
use ca2rve::pedestrian::Passerby;
use ca2rve::people::{Conduct, Grounds, Seating};
use ca2rve::road::Walker;
use ca2rve::road_network::Point3;
pub use floor_plan::FloorPlan;
use indoors::Indoors;
pub(crate) use itinerants::Itinerants;
pub use itinerants::{Doing, Presence};
use mind::Pastime;
pub use newcomers::Newcomers;
pub use own_minds::Minds;
use person::{Person, Role};
pub use place::Place;
use serde::{Deserialize, Serialize};
use venue::Venue;

use crate::setup::Setup;
use crate::{AgentId, Level, SimulationError, Walk};

#[derive(Debug, Serialize, Deserialize)]
struct ScriptedWalker {
    id: AgentId,
    walk: Walk,
}

/// In the order of their ids. They are boxed since they are large, and often come and go.
type Persons = Vec<Box<Person>>;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct People {
    scripted: Vec<ScriptedWalker>,
    /// Those with a mind and a body.
    pedestrians: Persons,
    /// Those in the street whom nobody sees. They get on along their way, and meet no one.
    #[serde(default)]
    distant: Persons,
    #[serde(default)]
    indoors: Option<Box<Indoors>>,
    /// Who holds which place on the floor, and in the street.
    #[serde(default)]
    seating: [Seating; 2],
    /// The itinerants whose walks have ended in this step.
    #[serde(skip)]
    outcomes: Vec<(AgentId, Journey)>,
    #[serde(skip)]
    floor: Option<Box<Venue>>,
    /// It is made once somebody needs it.
    #[serde(skip)]
    street: Option<Box<Venue>>,
}

fn index_in(persons: &Persons, id: AgentId) -> Result<usize, usize> {
    persons.binary_search_by_key(&id, |it| it.id)
}

impl People {
    /// Builds what follows from the settings, at the start and after a snapshot has been read.
    pub fn prepare(&mut self, setup: &Setup, now: f64) -> Result<(), SimulationError> {
        if let Some(plan) = &setup.settings.floor {
            let (storey, closed) = plan.build()?;
            let indoors = match &mut self.indoors {
                Some(indoors) => indoors,
                empty => empty
                    .insert(Indoors::new(&storey, closed, plan.alarm.map(|seconds| now + seconds))?.into()),
            };
            let grounds = storey.open_grounds().clone();
            let fixtures = fixtures(setup, |point| grounds.mesh().fits(point, 0.0))?;
            let mut venue = Venue::new(grounds, Some(storey), fixtures, setup)?;
            indoors.show(&mut venue)?;
            self.floor = Some(venue.into());
        }
        let outside = setup.settings.places.iter().find(|it| !self.is_on_the_floor(it.at));
        if let Some(place) = outside.filter(|_| setup.map.footways().spots().len() == 0) {
            return Err(SimulationError::Setting(format!(
                "place {:?}: it is on no floor, and the map has no sidewalks",
                place.name
            )));
        } else if outside.is_some() || self.all().any(|it| !it.is_indoors && it.thinker.is_some()) {
            self.open_street(setup)?;
        }
        for (venue, seating) in [&mut self.floor, &mut self.street].into_iter().zip(&self.seating) {
            venue
                .iter_mut()
                .filter(|_| !seating.is_empty())
                .for_each(|it| it.premises.set_seating(seating.clone()));
        }
        self.revive_own_minds(&setup.minds)
    }

    fn open_street(&mut self, setup: &Setup) -> Result<(), SimulationError> {
        if self.street.is_none() {
            let fixtures = fixtures(setup, |point| !self.is_on_the_floor(point))?;
            self.street =
                Some(Venue::new(Grounds::of_streets(setup.map.clone())?, None, fixtures, setup)?.into());
        }
        Ok(())
    }

    fn revive_own_minds(&mut self, known: &Minds) -> Result<(), SimulationError> {
        for thinker in self.pedestrians.iter_mut().chain(&mut self.distant).flat_map(|it| &mut it.thinker) {
            let Pastime::Own(part) = &mut thinker.mind_mut().pastime else { continue };
            part.revive(known.iter())?;
            if part.role().is_none() {
                return Err(SimulationError::Setting(format!(
                    "the mind `{}` has to be supplied",
                    part.name()
                )));
            }
        }
        Ok(())
    }

    pub fn is_on_the_floor(&self, point: [f64; 2]) -> bool {
        self.storey().is_some_and(|it| it.open_grounds().mesh().fits(point, 0.0))
    }

    /// The bodies of all who have one.
    pub fn walkers(&self) -> impl Iterator<Item = (AgentId, Walker)> + Clone {
        let scripted = self.scripted.iter().map(|it| (it.id, it.walk.walker()));
        scripted.chain(self.pedestrians.iter().map(|it| (it.id, *it.agent.body())))
    }

    pub fn contains(&self, id: AgentId) -> bool {
        self.position_of(id).is_some()
    }

    pub fn position_of(&self, id: AgentId) -> Option<Point3<f64>> {
        let scripted = || self.scripted.iter().find(|it| it.id == id).map(|it| it.walk.walker().position());
        self.get(id).map(Person::position).or_else(scripted)
    }

    /// Those with a mind and a body.
    pub fn pedestrians(&self) -> impl ExactSizeIterator<Item = (AgentId, &Passerby)> {
        self.pedestrians.iter().map(|it| (it.id, &it.agent))
    }

    /// Those of them who look out for traffic.
    pub fn in_the_street(&self) -> impl Iterator<Item = (AgentId, &Passerby)> {
        self.pedestrians.iter().filter(|it| !it.is_indoors).map(|it| (it.id, &it.agent))
    }

    /// At any level.
    pub fn pedestrian(&self, id: AgentId) -> Option<&Passerby> {
        self.get(id).map(|it| &it.agent)
    }

    pub fn pedestrian_mut(&mut self, id: AgentId) -> Option<&mut Passerby> {
        self.get_mut(id).map(|it| &mut it.agent)
    }

    pub fn name_of(&self, id: AgentId) -> Option<&str> {
        self.get(id)?.name.as_deref()
    }

    pub fn named(&self, name: &str) -> Option<AgentId> {
        self.all().find(|it| it.name.as_deref() == Some(name)).map(|it| it.id)
    }

    fn level_of(&self, id: AgentId) -> Option<Level> {
        let among = |persons, level| index_in(persons, id).ok().map(|_| level);
        among(&self.pedestrians, Level::Cognitive).or(among(&self.distant, Level::Mesoscopic))
    }

    fn all(&self) -> impl Iterator<Item = &Person> {
        self.pedestrians.iter().chain(&self.distant).map(|it| &**it)
    }

    fn get(&self, id: AgentId) -> Option<&Person> {
        [&self.pedestrians, &self.distant]
            .into_iter()
            .find_map(|persons| Some(&*persons[index_in(persons, id).ok()?]))
    }

    fn get_mut(&mut self, id: AgentId) -> Option<&mut Person> {
        let find = |persons| index_in(persons, id).ok();
        match (find(&self.pedestrians), find(&self.distant)) {
            (Some(index), _) => Some(&mut self.pedestrians[index]),
            (_, index) => Some(&mut self.distant[index?]),
        }
    }

    fn insert(&mut self, person: impl Into<Box<Person>>, has_body: bool) {
        let (person, persons) =
            (person.into(), if has_body { &mut self.pedestrians } else { &mut self.distant });
        persons.insert(persons.partition_point(|it| it.id < person.id), person);
    }

    /// Takes somebody out of the crowd and off any seat.
    fn take(&mut self, id: AgentId) -> Option<Box<Person>> {
        let mut lists = [&mut self.pedestrians, &mut self.distant].into_iter();
        let mut person = lists.find_map(|persons| Some(persons.remove(index_in(persons, id).ok()?)))?;
        let (venue, side) = if person.is_indoors { (&mut self.floor, 0) } else { (&mut self.street, 1) };
        if let Some((thinker, venue)) = person.thinker.as_mut().zip(venue.as_mut()) {
            venue.premises.settle(thinker.body_mut(), &Conduct::default());
            self.seating[side].clone_from(venue.premises.seating());
            if let Some(indoors) = self.indoors.as_mut().filter(|_| person.is_indoors) {
                indoors.crowd.remove(thinker.body().person()).ok();
            }
        }
        Some(person)
    }

    pub fn add_scripted(&mut self, id: AgentId, walk: Walk) {
        self.scripted.push(ScriptedWalker { id, walk });
    }

    /// Whether there was such a person.
    pub fn remove(&mut self, id: AgentId) -> bool {
        let scripted = self.scripted.iter().position(|it| it.id == id);
        scripted.map(|index| self.scripted.remove(index)).is_some() || self.take(id).is_some()
    }

    /// Lets a person who was hit fall, and returns whether there is such a person.
    pub fn knock_down(&mut self, id: AgentId) -> bool {
        let scripted = self.scripted.iter_mut().find(|it| it.id == id);
        let fall = |person: &mut Person| {
            person.agent.mind_mut().fall();
            person.thinker.iter_mut().for_each(|it| it.mind_mut().order = Some(mind::Order::Stand));
        };
        scripted.map(|it| it.walk.fall()).is_some() || self.get_mut(id).map(fall).is_some()
    }

    fn with_mind(&mut self, id: AgentId) -> Result<&mut Person, SimulationError> {
        self.get_mut(id)
            .ok_or_else(|| SimulationError::Command(format!("agent {id} is not on foot, or has no mind")))
    }

    /// With `to` they go there and then carry on. Without, they stand until they are released.
    pub fn order(&mut self, id: AgentId, to: Option<[f64; 2]>, setup: &Setup) -> Result<(), SimulationError> {
        if !self.with_mind(id)?.is_indoors {
            self.open_street(setup)?;
        } else if let Some([x, y]) = to.filter(|&point| !self.is_on_the_floor(point)) {
            return Err(SimulationError::Command(format!("({x}, {y}) is not on the floor")));
        }
        self.with_mind(id)?.order(to)
    }

    pub fn release(&mut self, id: AgentId) -> Result<(), SimulationError> {
        self.with_mind(id).map(Person::release)
    }

    pub fn set_speed(&mut self, id: AgentId, speed: Option<f64>) -> Result<(), SimulationError> {
        speed.iter().try_for_each(|&it| newcomers::check_speed(it))?;
        self.with_mind(id).map(|it| it.set_speed(speed))
    }

    /// How many will leave of their own accord: at the end of a script, or through an exit.
    pub fn leavers_to_come(&self) -> usize {
        let will_leave = |it: &&Person| {
            let is_done_in_time = |mind: &mind::Mind| match &mind.pastime {
                _ if mind.evacuee.is_some() && (self.alarm().is_some() || mind.is_fleeing()) => true,
                pastime => {
                    matches!(pastime, Pastime::Script(_))
                        || it.is_indoors && matches!(pastime, Pastime::Visitor(_))
                }
            };
            !it.is_stranded && it.role == Role::Newcomer && it.mind().is_some_and(is_done_in_time)
        };
        self.all().filter(will_leave).count()
    }

    /// Whether they stand in the street with no way to go, so that the street cannot tell why.
    pub fn is_idle(&self, id: AgentId) -> bool {
        self.get(id).is_some_and(|it| !it.is_indoors && it.agent.mind().activity() == "stand")
    }

    pub fn explain(&self, id: AgentId, setup: &Setup, clock: ca2rve::Clock) -> Option<Explanation> {
        let person = self.get(id)?;
        let in_traffic = || person.agent.explain(id.object(), &setup.species, clock);
        let venue = if person.is_indoors { &self.floor } else { &self.street };
        let Some((thinker, venue)) = person.thinker.as_ref().zip(venue.as_ref()) else {
            return Some(in_traffic());
        };
        let own = venue.explain(thinker, clock.now());
        if person.is_indoors {
            return Some(own);
        }
        let mut both = in_traffic();
        if let Some(reason) = own.standstill().filter(|_| both.standstill().is_some() && self.is_idle(id)) {
            both = both.with_standstill(Some(reason.to_owned().into()));
        }
        both.branch = own.branch;
        both.goals.extend(own.goals);
        both.percepts.extend(own.percepts);
        Some(both)
    }
}

fn fixtures(
    setup: &Setup,
    is_here: impl Fn([f64; 2]) -> bool,
) -> Result<Vec<ca2rve::people::Fixture>, SimulationError> {
    let here = setup.settings.places.iter().enumerate().filter(|(_, it)| is_here(it.at));
    here.map(|(number, place)| place.fixture(number)).collect()
}
