//! The stock world, for a host that has no ray casts of its own.

mod prop;
mod queries;
mod render;
mod shape;

use std::collections::HashMap;

use nalgebra::Point3;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

pub use prop::Prop;
pub use shape::Shape;

use crate::error::placed;
use crate::{Conditions, Object, ObjectId, PerceptionError};

/// Props in a bounding volume hierarchy. It answers every stock sensor but the lane sensor.
///
/// ```
/// use ca2rve_perception::*;
///
/// let mut scene = Scene::new();
/// for (id, x, name) in [(1, 5.0, "crate"), (2, 9.0, "thief")] {
///     let object = Object::new(ObjectId(id), Point3::new(x, 0.0, 0.0))?;
///     scene.insert(Prop::new(object, Shape::cuboid(1.0, 1.0, 2.0)?, name))?;
/// }
/// let mut guard = Perceiver::new();
/// guard.sense(&Sight::default(), &scene, &Viewpoint::default(), &Faculties::default(), 0.0);
/// let seen: Vec<_> = guard.store().stimuli().iter().map(|stimulus| *stimulus.data()).collect();
/// assert_eq!(seen, ["crate"]);
/// # Ok::<(), PerceptionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene<T> {
    /// A prop's place here is its leaf in the tree.
    props: Vec<Prop<T>>,
    places: HashMap<ObjectId, usize, foldhash::fast::FixedState>,
    tree: Bvh,
    /// Changes to the tree since it was last built.
    changes: usize,
    conditions: Conditions,
    zones: Vec<([Point3<f64>; 2], Conditions)>,
}

impl<T> Default for Scene<T> {
    fn default() -> Self {
        let (tree, conditions) = (Bvh::new(), Conditions::default());
        Self {
            props: Vec::new(),
            places: HashMap::default(),
            tree,
            changes: 0,
            conditions,
            zones: Vec::new(),
        }
    }
}

impl<T> Scene<T> {
    /// An empty scene: clear, bright and quiet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a prop.
    ///
    /// # Errors
    /// If its id is taken.
    pub fn insert(&mut self, prop: Prop<T>) -> Result<(), PerceptionError> {
        let (id, place) = (prop.object.id(), self.props.len());
        if self.places.contains_key(&id) {
            return Err(PerceptionError::DuplicateObject(id));
        }
        self.places.insert(id, place);
        self.props.push(prop);
        self.file(place);
        Ok(())
    }

    /// Takes a prop out, if it is there.
    pub fn remove(&mut self, id: ObjectId) -> Option<Prop<T>> {
        let place = self.places.remove(&id)?;
        let prop = self.props.swap_remove(place);
        self.tree.remove(self.props.len() as u32);
        if let Some(moved) = self.props.get(place) {
            self.places.insert(moved.object.id(), place);
            self.file(place);
        }
        Some(prop)
    }

    /// Moves a prop or changes its semantics. It keeps its shape, and so its size.
    ///
    /// # Errors
    /// If there is no such prop, or `change` fails or gives another id. The scene is then unchanged.
    pub fn update(
        &mut self,
        id: ObjectId,
        change: impl FnOnce(Object) -> Result<Object, PerceptionError>,
    ) -> Result<(), PerceptionError> {
        let place = *self.places.get(&id).ok_or(PerceptionError::UnknownObject(id))?;
        let prop = &mut self.props[place];
        let (object, before) = (change(prop.object)?, prop.pose);
        if object.id() != id {
            return Err(PerceptionError::ChangedId(id));
        }
        prop.set_object(object);
        if prop.pose != before {
            self.file(place);
        }
        Ok(())
    }

    /// The data that a prop reveals however faintly it is sensed, to change it.
    pub fn data_mut(&mut self, id: ObjectId) -> Option<&mut T> {
        Some(&mut self.props[*self.places.get(&id)?].data)
    }

    /// Every object, in an order that depends only on the calls made.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = &Object> {
        self.props.iter().map(|prop| &prop.object)
    }

    /// Sets the fog, light and noise outside all zones.
    pub fn set_conditions(&mut self, conditions: Conditions) {
        self.conditions = conditions;
    }

    /// Gives the box between two corners conditions of its own, such as a shadow. The latest zone wins.
    /// Zones are searched one by one, so keep them few.
    ///
    /// # Errors
    /// If a corner is not finite.
    pub fn add_zone(
        &mut self,
        corners: [Point3<f64>; 2],
        conditions: Conditions,
    ) -> Result<(), PerceptionError> {
        let (a, b) = (placed(corners[0])?, placed(corners[1])?);
        self.zones.push(([a.inf(&b), a.sup(&b)], conditions));
        Ok(())
    }

    /// Removes all zones.
    pub fn clear_zones(&mut self) {
        self.zones.clear();
    }

    #[inline]
    fn prop(&self, id: ObjectId) -> Option<&Prop<T>> {
        Some(&self.props[*self.places.get(&id)?])
    }

    /// Puts a prop where it belongs in the tree. Single changes wear the tree down, so it is built
    /// afresh after as many as half the scene, which spreads the cost thin.
    fn file(&mut self, place: usize) {
        self.changes += 1;
        if self.changes > 16 + self.props.len() / 2 {
            self.tree =
                Bvh::from_iter(BvhBuildStrategy::Binned, self.props.iter().map(Prop::bounds).enumerate());
            self.changes = 0;
        } else {
            self.tree.remove(place as u32);
            self.tree.insert(self.props[place].bounds(), place as u32);
        }
    }
}
