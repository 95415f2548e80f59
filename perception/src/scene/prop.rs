//! One thing in a scene.

use parry3d::bounding_volume::Aabb;
use parry3d::math::{Pose, Rotation};
use parry3d::query::Ray;

use super::shape::to_parry;
use crate::error::within;
use crate::{Clarity, Modality, Object, PerceptionError, Shape};

/// An [`Object`] with a shape, and the data `T` that sensing it reveals.
#[derive(Clone, Debug)]
pub struct Prop<T> {
    pub(super) object: Object,
    pub(super) pose: Pose,
    pub(super) shape: Shape,
    pub(super) opaque: bool,
    pub(super) muffling: f64,
    pub(super) data: T,
    details: Vec<(Modality, Clarity, T)>,
}

impl<T> Prop<T> {
    /// An opaque prop that muffles sound by 20 dB, and reveals `data` however faintly it is sensed.
    /// The object takes its size from the shape.
    pub fn new(object: Object, shape: Shape, data: T) -> Self {
        let mut prop = Self {
            object,
            pose: Pose::identity(),
            shape,
            opaque: true,
            muffling: 20.0,
            data,
            details: Vec::new(),
        };
        prop.set_object(object);
        prop
    }

    /// Whether it hides what is behind it. What is not opaque is not drawn for false colour either.
    #[must_use]
    pub fn with_opaque(self, opaque: bool) -> Self {
        Self { opaque, ..self }
    }

    /// Sets the decibels that a sound loses in passing through it.
    ///
    /// # Errors
    /// Outside 0 to 1,000.
    pub fn with_muffling(self, decibels: f64) -> Result<Self, PerceptionError> {
        Ok(Self { muffling: within("a prop's muffling", decibels, 0.0..=1000.0)?, ..self })
    }

    /// Reveals `data` to one who senses it through `modality` with at least this `clarity`. The most
    /// demanding detail that is reached wins.
    #[must_use]
    pub fn revealing(mut self, modality: Modality, clarity: Clarity, data: T) -> Self {
        self.details.push((modality, clarity, data));
        self
    }

    pub(super) fn reveal(&self, modality: Modality, clarity: Clarity) -> &T {
        let reached = self.details.iter().filter(|detail| detail.0 == modality && detail.1 <= clarity);
        reached.max_by_key(|detail| detail.1).map_or(&self.data, |detail| &detail.2)
    }

    pub(super) fn set_object(&mut self, object: Object) {
        let turn = object.rotation().coords;
        let rotation = Rotation::from_xyzw(turn.x, turn.y, turn.z, turn.w);
        self.pose = Pose::from_parts(to_parry(object.position().coords), rotation);
        self.object = object;
        self.object.half_size = self.shape.half_size;
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.shape.solid.compute_aabb(&self.pose)
    }

    /// How many times its direction's length `ray` travels to the prop, if no more than `limit`.
    #[inline]
    pub(super) fn cast(&self, ray: &Ray, limit: f64) -> Option<f64> {
        self.shape.solid.cast_ray(&self.pose, ray, limit, true)
    }
}
