//! People on a mesh.

mod clearing;
mod corners;
mod person;
mod queue;
mod route;
#[cfg(feature = "serde")]
mod saved;

use std::sync::Arc;

use nalgebra::Point2;

use crate::avoidance::Outlook;
use crate::error::check;
use crate::mesh::{Aim, Search, Spot};
use crate::walker::MAX_SPEED;
use crate::{Avoidance, CrowdError, Manner, NavMesh, NeighbourGrid, Walker};
pub use person::{Person, PersonId, Status};
use queue::Queue;
pub use queue::QueueId;
pub use route::Goal;
use route::Route;

/// Longer steps are divided, in seconds.
const LONGEST_STEP: f64 = 0.1;
/// How far people heed walls, in metres.
const WALL_SIGHT: f64 = 1.5;

/// People who walk to their goals on one mesh. The crate's documentation opens with an example.
#[derive(Clone, Debug)]
pub struct Crowd {
    mesh: Arc<NavMesh>,
    state: State,
    search: Search,
    grid: NeighbourGrid,
    near: Vec<usize>,
    positions: Vec<Point2<f64>>,
    corners: corners::Corners,
    /// Everybody as the step began, and how far their desired velocity holds.
    frozen: Vec<(Walker, Outlook)>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct State {
    avoidance: Avoidance,
    /// In order of id.
    people: Vec<Person>,
    queues: Vec<Queue>,
    next_id: u64,
}

impl Crowd {
    /// Nobody yet, on a mesh that crowds may share.
    pub fn new(mesh: impl Into<Arc<NavMesh>>) -> Self {
        let (state, search, grid, near, positions, corners, frozen) = Default::default();
        Self { mesh: mesh.into(), state, search, grid, near, positions, corners, frozen }
    }

    /// Sets how people get past each other.
    #[must_use]
    pub fn with_avoidance(mut self, avoidance: Avoidance) -> Self {
        self.state.avoidance = avoidance;
        self
    }

    /// The mesh.
    pub fn mesh(&self) -> &NavMesh {
        &self.mesh
    }

    /// Puts everybody on another mesh, as when a door closes. They plan anew, and stop if no way is left to their goal.
    ///
    /// # Errors
    /// If somebody would overlap a wall.
    pub fn set_mesh(&mut self, mesh: impl Into<Arc<NavMesh>>) -> Result<(), CrowdError> {
        let mesh = mesh.into();
        // Those who touch a wall are inside it by a rounding error.
        let misfit = self.people().iter().find(|it| !mesh.fits(it.position(), 0.99 * it.walker.radius));
        misfit.map_or(Ok(()), |it| Err(CrowdError::OffFloor(it.position())))?;
        for person in &mut self.state.people {
            let (from, radius) = (mesh.locate(person.position()), person.walker.radius);
            let plan = |(old, from): (Route, Spot)| {
                Route::plan(&mesh, &mut self.search, from, radius, old.goal).ok()
            };
            (person.route, person.clearing) =
                (person.route.take().zip(from).and_then(plan), Default::default());
        }
        self.mesh = mesh;
        Ok(())
    }

    /// Everybody, in order of id.
    pub fn people(&self) -> &[Person] {
        &self.state.people
    }

    /// Somebody, unless they were removed.
    pub fn get(&self, id: PersonId) -> Option<&Person> {
        self.index(id).ok().map(|index| &self.state.people[index])
    }

    /// Adds somebody with no goal and a desired speed of [`Walker::SPEED`]. From now on the crowd sets
    /// the walker's desired velocity.
    ///
    /// # Errors
    /// If a field is out of range, or the body would overlap a wall or a person.
    pub fn add(&mut self, walker: Walker) -> Result<PersonId, CrowdError> {
        self.check_room(&walker, None)?;
        let id = PersonId(self.state.next_id);
        self.state.next_id += 1;
        self.state.people.push(Person::new(id, walker));
        Ok(id)
    }

    /// Takes somebody out of the crowd, and out of any queue.
    ///
    /// # Errors
    /// If the person is unknown.
    pub fn remove(&mut self, id: PersonId) -> Result<Person, CrowdError> {
        let index = self.index(id)?;
        self.leave_queue(index);
        Ok(self.state.people.remove(index))
    }

    /// Puts somebody down elsewhere, with no goal: for a body that the host moves, such as the player's.
    ///
    /// # Errors
    /// If the person is unknown, or the body would overlap a wall or a person.
    pub fn place(&mut self, id: PersonId, position: impl Into<Point2<f64>>) -> Result<(), CrowdError> {
        let index = self.index(id)?;
        let walker = Walker { position: position.into(), ..self.state.people[index].walker };
        self.check_room(&walker, Some(id))?;
        self.state.people[index].walker = walker;
        self.stop(id)
    }

    /// Plans the way to a goal, and ends any waiting or queueing.
    ///
    /// # Errors
    /// If the person is unknown, or the goal is off the floor or out of their reach.
    pub fn set_goal(&mut self, id: PersonId, goal: Goal) -> Result<(), CrowdError> {
        let index = self.index(id)?;
        let (from, radius) = (self.spot(index)?, self.state.people[index].walker.radius);
        let route = Route::plan(&self.mesh, &mut self.search, from, radius, goal)?;
        self.stop(id)?;
        self.state.people[index].start(Some(route));
        Ok(())
    }

    /// Drops somebody's goal, and ends any waiting or queueing.
    ///
    /// # Errors
    /// If the person is unknown.
    pub fn stop(&mut self, id: PersonId) -> Result<(), CrowdError> {
        let index = self.index(id)?;
        self.leave_queue(index);
        self.state.people[index].start(None);
        self.wait(id, 0.0)
    }

    /// Makes somebody stand for `seconds` from now, and then go on to their goal.
    ///
    /// # Errors
    /// If the person is unknown, or the time is negative or not finite.
    pub fn wait(&mut self, id: PersonId, seconds: f64) -> Result<(), CrowdError> {
        check("the time to wait", seconds, 0.0..=1e9)?;
        self.person(id).map(|person| person.pause = seconds)
    }

    /// Sets somebody's speed with nobody in the way.
    ///
    /// # Errors
    /// If the person is unknown, or the speed is not from 0 to 15 m/s.
    pub fn set_desired_speed(&mut self, id: PersonId, speed: f64) -> Result<(), CrowdError> {
        check("a desired speed", speed, 0.0..=MAX_SPEED)?;
        self.person(id).map(|person| person.speed = speed)
    }

    /// Sets somebody's [time gap](Walker::time_gap).
    ///
    /// # Errors
    /// If the person is unknown, or the time is not from 0.1 to 10 s.
    pub fn set_time_gap(&mut self, id: PersonId, time_gap: f64) -> Result<(), CrowdError> {
        let walker = &mut self.person(id)?.walker;
        walker.with_time_gap(time_gap).check().map(|()| walker.time_gap = time_gap)
    }

    /// Makes somebody polite, pushing or firm.
    ///
    /// # Errors
    /// If the person is unknown.
    pub fn set_manner(&mut self, id: PersonId, manner: Manner) -> Result<(), CrowdError> {
        self.person(id).map(|person| person.walker.manner = manner)
    }

    /// Moves everybody on by `dt` seconds, in equal parts of at most 0.1 s.
    ///
    /// # Errors
    /// Unless `dt` is from 0 to 60 s.
    pub fn step(&mut self, dt: f64) -> Result<(), CrowdError> {
        check("the step", dt, 0.0..=60.0)?;
        let parts = (dt / LONGEST_STEP - 1e-6).ceil();
        (0..parts as u32).for_each(|_| self.advance(dt / parts));
        Ok(())
    }

    fn advance(&mut self, dt: f64) {
        self.frozen.clear();
        self.corners.clear();
        self.positions.clear();
        self.positions.extend(self.state.people.iter().map(Person::position));
        self.grid.rebuild(self.positions.iter().copied());
        for index in 0..self.state.people.len() {
            if self.state.people[index].queueing.is_some() {
                self.keep_in_line(index);
            }
            let person = &mut self.state.people[index];
            let (position, swings_wide) = (person.position(), !self.state.avoidance.cuts_corners);
            let widen = |swing: &mut _, way: (Aim, _)| {
                if swings_wide {
                    self.corners.widen(swing, way, position, (&self.grid, &self.positions))
                } else {
                    way.0
                }
            };
            let outlook = person.steer(&self.mesh, &mut self.search, widen);
            self.frozen.push((person.walker, outlook));
        }
        let avoidance = self.state.avoidance;
        let widest = self.frozen.iter().map(|(walker, _)| walker.radius).fold(0.0, f64::max);
        self.near.resize(self.frozen.len() + 1, 0);
        for (person, (walker, outlook)) in self.state.people.iter_mut().zip(&self.frozen) {
            let (centre, range) = avoidance.neighbourhood(walker, widest, dt);
            let neighbours =
                self.grid.list_near(centre, range, &mut self.near).iter().map(|&index| &self.frozen[index].0);
            let sight = walker.radius + WALL_SIGHT.max(person.speed * 2.0 * LONGEST_STEP);
            let in_the_open = person.clearing.holds(&self.mesh, walker.position, sight);
            let walls = (!in_the_open).then(|| self.mesh.walls_near(walker.position, sight));
            let next = avoidance.step_towards((walker, *outlook), neighbours, (walls, sight), dt);
            person.finish_step(&self.mesh, next, dt);
        }
    }

    fn check_room(&self, walker: &Walker, own_id: Option<PersonId>) -> Result<(), CrowdError> {
        walker.check()?;
        if !self.mesh.fits(walker.position, walker.radius) {
            return Err(CrowdError::OffFloor(walker.position));
        }
        let mut others = self.state.people.iter().filter(|other| Some(other.id) != own_id);
        let occupant = others.find(|other| walker.overlaps(&other.walker));
        occupant.map_or(Ok(()), |other| Err(CrowdError::Occupied(other.id)))
    }

    fn index(&self, id: PersonId) -> Result<usize, CrowdError> {
        let people = &self.state.people;
        // Until somebody is removed, an id is its own index.
        let direct =
            usize::try_from(id.0).ok().filter(|&at| people.get(at).is_some_and(|found| found.id == id));
        let found = direct.or_else(|| people.binary_search_by_key(&id, |person| person.id).ok());
        found.ok_or(CrowdError::UnknownPerson(id))
    }

    fn person(&mut self, id: PersonId) -> Result<&mut Person, CrowdError> {
        let index = self.index(id)?;
        Ok(&mut self.state.people[index])
    }

    fn spot(&self, index: usize) -> Result<Spot, CrowdError> {
        let person = &self.state.people[index];
        let near = person.route.as_ref().map_or(0, |route| route.looked_from.triangle);
        self.mesh.locate_from(near, person.position()).ok_or(CrowdError::OffFloor(person.position()))
    }
}
