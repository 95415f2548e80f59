//! What the stock sensors ask of a host's world.

use nalgebra::Point3;

use crate::checked::deserialize_checked;
use crate::error::within;
use crate::object::unit_mass_point;
use crate::{Camera, Clarity, IdBuffer, Modality, Object, ObjectId, PerceptionError};

/// A world of objects.
pub trait ObjectWorld {
    /// What can be read from an object.
    type Data;

    /// Reports every object that reaches into a sphere. Reporting more only costs time.
    fn near(&self, centre: Point3<f64>, radius: f64, report: impl FnMut(&Object));

    /// The object with this id, if there is one.
    fn object(&self, id: ObjectId) -> Option<Object>;

    /// What `object` reveals through `modality` at this `clarity`. With `None` it goes unnoticed.
    fn read(&self, object: &Object, modality: Modality, clarity: Clarity) -> Option<Self::Data>;

    /// The fog, light and noise at a place.
    fn conditions(&self, _at: Point3<f64>) -> Conditions {
        Conditions::default()
    }
}

/// A world in which things hide each other.
pub trait RayWorld: ObjectWorld {
    /// Whether anything opaque lies between two points, other than the objects in `ignored`.
    fn is_blocked(&self, from: Point3<f64>, to: Point3<f64>, ignored: &[ObjectId]) -> bool;

    /// One of the [`Object::MASS_POINTS`] points that stand for `object`, which should lie on or in
    /// it. By default they are the centre of its box, at index 0, and the corners.
    fn mass_point(&self, object: &Object, index: usize) -> Point3<f64> {
        object.in_world(unit_mass_point(index).component_mul(&object.half_size))
    }
}

/// A world that can be drawn with one id for each object.
pub trait ImageWorld: ObjectWorld {
    /// What `camera` sees, without the objects that it does not [show](Camera::shows).
    fn render(&self, camera: &Camera) -> IdBuffer;
}

/// A world that sound travels through.
pub trait SoundWorld: ObjectWorld {
    /// The decibels lost to whatever lies between two points, other than the objects in `ignored`.
    fn muffling(&self, _from: Point3<f64>, _to: Point3<f64>, _ignored: &[ObjectId]) -> f64 {
        0.0
    }
}

/// A world that can be bumped into.
pub trait TouchWorld: ObjectWorld {
    /// Reports each object within `radius` of the line from `head` to `feet`, with a point of contact.
    fn contacts(
        &self,
        head: Point3<f64>,
        feet: Point3<f64>,
        radius: f64,
        report: impl FnMut(&Object, Point3<f64>),
    );
}

/// World semantics: the fog, light and noise at one place (Seele 2021, section 5.7).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Conditions {
    visibility: f64,
    light: f64,
    noise: f64,
}

deserialize_checked!(
    Conditions as "Conditions" { visibility: f64, light: f64, noise: f64 },
    |it| it.with_fog(it.visibility)?.with_light(it.light)?.with_noise(it.noise)
);

impl Default for Conditions {
    /// Clear, bright and quiet.
    fn default() -> Self {
        Self { visibility: 1e6, light: 1.0, noise: 0.0 }
    }
}

impl Conditions {
    /// Sets the metres beyond which nothing is seen from here, and nothing here is seen.
    ///
    /// # Errors
    /// Outside 0 to 1,000,000.
    pub fn with_fog(self, visibility: f64) -> Result<Self, PerceptionError> {
        Ok(Self { visibility: within("the visibility in fog", visibility, 0.0..=1e6)?, ..self })
    }

    /// Sets the share of the range of sight at which an object here is seen, unless it is luminous.
    ///
    /// # Errors
    /// Outside 0 to 1.
    pub fn with_light(self, share: f64) -> Result<Self, PerceptionError> {
        Ok(Self { light: within("the light", share, 0.0..=1.0)?, ..self })
    }

    /// Sets the background noise, in decibels. A listener here hears nothing quieter.
    ///
    /// # Errors
    /// Outside 0 to 200.
    pub fn with_noise(self, decibels: f64) -> Result<Self, PerceptionError> {
        Ok(Self { noise: within("the background noise", decibels, 0.0..=200.0)?, ..self })
    }

    /// The visibility in metres.
    #[inline]
    pub fn visibility(&self) -> f64 {
        self.visibility
    }

    /// From 0 in the dark to 1 by day.
    #[inline]
    pub fn light(&self) -> f64 {
        self.light
    }

    /// The background noise in decibels.
    #[inline]
    pub fn noise(&self) -> f64 {
        self.noise
    }

    /// Whether an `object` here shows at `distance` to eyes that reach `range` on a clear day.
    #[inline]
    pub(crate) fn shows(&self, object: &Object, distance: f64, range: f64) -> bool {
        let lit = if object.luminous { range } else { range * self.light };
        distance <= lit.min(self.visibility)
    }
}
