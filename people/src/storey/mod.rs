//! One floor of a building, with its exits and doors.

mod builder;
mod polygon;
mod signs;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

pub use builder::StoreyBuilder;
use ca2rve_crowd::{Floor, NavMesh, Walker};
use nalgebra::Point2;
pub use polygon::encloses;
pub(crate) use polygon::reaches;
pub(crate) use signs::Signs;

use crate::{Grounds, PeopleError, Point};

/// The thickness of a closed door, in metres.
const LEAF: f64 = 0.1;
/// So many meshes with different doors closed are kept.
const MESHES: usize = 64;

/// Some of the doors of a [`Storey`], by their numbers.
pub type Doors = BTreeSet<usize>;

#[derive(Clone, Debug)]
pub(crate) struct Exit {
    pub name: String,
    /// Whoever is in this polygon is out.
    outside: Vec<Point>,
    /// What a doorway adds to the floor.
    threshold: Vec<Point>,
    /// The points in it that people make for.
    targets: Vec<Point>,
    /// Where it is seen, and its queue begins.
    pub mouth: Point,
    pub width: f64,
}

impl Exit {
    pub fn target_for(&self, position: Point) -> Point {
        let distance = |it: &Point| (it - position).norm_squared();
        self.targets.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(self.mouth)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Door {
    pub name: String,
    pub ends: [Point; 2],
}

impl Door {
    /// The point so many `metres` before its middle, for somebody at `position`.
    pub fn before(&self, position: Point, metres: f64) -> Point {
        let [a, b] = self.ends;
        let across = nalgebra::Vector2::new(a.y - b.y, b.x - a.x).normalize();
        nalgebra::center(&a, &b) + across * metres.copysign(across.dot(&(position - a)))
    }
}

/// A floor plan, as everybody on it knows it. Which doors are closed they have to see for themselves.
///
/// ```
/// use ca2rve_people::{Doors, Storey};
///
/// let room = Storey::builder().area("room", [[0.0, 0.0], [8.0, 0.0], [8.0, 5.0], [0.0, 5.0]]);
/// let room = room.doorway("east", [8.0, 2.0], [8.0, 3.0]).build()?;
/// assert!(room.has_way_out([1.0, 1.0].into(), &Doors::new()));
/// assert!(!room.has_way_out([1.0, 1.0].into(), &room.door("east").into_iter().collect()));
/// # Ok::<(), ca2rve_people::PeopleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Storey {
    floor: Floor,
    pub(crate) exits: Vec<Exit>,
    pub(crate) doors: Vec<Door>,
    open: Grounds,
    meshes: Arc<Mutex<BTreeMap<Doors, Grounds>>>,
}

impl Storey {
    /// A plan with nothing on it.
    pub fn builder() -> StoreyBuilder {
        StoreyBuilder::default()
    }

    /// Where one can walk while all doors are open.
    pub fn open_grounds(&self) -> &Grounds {
        &self.open
    }

    /// Where one can walk while these doors are `closed`.
    ///
    /// # Errors
    /// If they leave no floor.
    pub fn grounds(&self, closed: &Doors) -> Result<Grounds, PeopleError> {
        if closed.is_empty() {
            return Ok(self.open.clone());
        }
        let mut meshes = self.meshes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = meshes.get(closed) {
            return Ok(known.clone());
        }
        let leaves = closed.iter().filter_map(|&number| self.doors.get(number)).map(|door| door.ends);
        let grounds = Grounds::new(NavMesh::new(
            &leaves.fold(self.floor.clone(), |floor, [a, b]| floor.wall(a, b, LEAF)),
        )?);
        if meshes.len() == MESHES {
            meshes.clear();
        }
        meshes.insert(closed.clone(), grounds.clone());
        Ok(grounds)
    }

    /// The name of each exit, and the polygon in which people are out. Exits are numbered in this order.
    pub fn exits(&self) -> impl ExactSizeIterator<Item = (&str, &[Point2<f64>])> {
        self.exits.iter().map(|it| (it.name.as_str(), it.outside.as_slice()))
    }

    /// The name and the two ends of each door. Doors are numbered in this order.
    pub fn doors(&self) -> impl ExactSizeIterator<Item = (&str, [Point2<f64>; 2])> {
        self.doors.iter().map(|it| (it.name.as_str(), it.ends))
    }

    /// The number of the exit of this name.
    pub fn exit(&self, name: &str) -> Option<usize> {
        self.exits.iter().position(|it| it.name == name)
    }

    /// The number of the door of this name.
    pub fn door(&self, name: &str) -> Option<usize> {
        self.doors.iter().position(|it| it.name == name)
    }

    /// The point in an exit that somebody at `position` makes for.
    #[doc(hidden)]
    pub fn way_into(&self, exit: usize, position: Point2<f64>) -> Option<Point2<f64>> {
        self.exits.get(exit).map(|it| it.target_for(position))
    }

    /// Whether `position` is on this side of every exit.
    pub fn is_inside(&self, position: Point2<f64>) -> bool {
        self.exits.iter().all(|it| {
            !polygon::encloses(&it.outside, position) && !polygon::encloses(&it.threshold, position)
        })
    }

    /// Checks that a polygon is one, as the builder does.
    ///
    /// # Errors
    /// With its `name`, if it reaches itself or is flat.
    #[doc(hidden)]
    pub fn check_polygon(
        name: &str,
        corners: impl IntoIterator<Item = impl Into<Point2<f64>>>,
    ) -> Result<(), PeopleError> {
        builder::check_ring(name, &builder::ring(corners))
    }

    /// Whether somebody at `position` has passed this exit.
    pub fn is_through(&self, exit: usize, position: Point2<f64>) -> bool {
        self.exits.get(exit).is_some_and(|it| polygon::encloses(&it.outside, position))
    }

    /// Whether any exit can be reached from `position` while these doors are `closed`.
    pub fn has_way_out(&self, position: Point2<f64>, closed: &Doors) -> bool {
        let leads = |grounds: &Grounds, exit: &Exit| {
            grounds.mesh().path(position, exit.target_for(position), Walker::RADIUS).is_ok()
        };
        self.grounds(closed).is_ok_and(|grounds| self.exits.iter().any(|exit| leads(&grounds, exit)))
    }
}
