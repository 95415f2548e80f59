//! Object semantics: what decides how a thing is sensed (Seele 2021, section 5.7).

use nalgebra::{Point3, Quaternion, UnitQuaternion, Vector3};

use crate::checked::deserialize_checked;
use crate::error::{placed, within};
use crate::{Category, Modality, ObjectId, PerceptionError, Sound};

/// What the stock sensors need to know of a thing. It faces along its own x axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Object {
    id: ObjectId,
    position: Point3<f64>,
    rotation: UnitQuaternion<f64>,
    pub(crate) half_size: Vector3<f64>,
    saliency: f64,
    pub(crate) reflectivity: f64,
    sound: Option<Sound>,
    category: Category,
    senses: u8,
    pub(crate) luminous: bool,
    pub(crate) one_sided: bool,
    moving: bool,
}

deserialize_checked!(
    Object as "Object" {
        id: ObjectId,
        position: Point3<f64>,
        rotation: UnitQuaternion<f64>,
        half_size: Vector3<f64>,
        saliency: f64,
        reflectivity: f64,
        sound: Option<Sound>,
        category: Category,
        senses: u8,
        luminous: bool,
        one_sided: bool,
        moving: bool,
    },
    |it| {
        // A prop takes its size from its shape, which can be twice what `with_size` allows.
        it.with_position(it.position)?.with_rotation(it.rotation)?.with_size(it.half_size)?;
        it.with_saliency(it.saliency)?.with_reflectivity(it.reflectivity)
    }
);

fn mask(senses: &[Modality]) -> u8 {
    senses.iter().fold(0, |mask, &sense| mask | 1 << sense as u8)
}

impl Object {
    /// How many mass points an object has.
    pub const MASS_POINTS: usize = 9;

    /// A silent point of saliency 1, open to sight, hearing and touch.
    ///
    /// # Errors
    /// If a coordinate is not a number, or is beyond 10⁹ m.
    pub fn new(id: ObjectId, centre: Point3<f64>) -> Result<Self, PerceptionError> {
        Ok(Self {
            id,
            position: placed(centre)?,
            rotation: UnitQuaternion::identity(),
            half_size: Vector3::zeros(),
            saliency: 1.0,
            reflectivity: 0.0,
            sound: None,
            category: Category(0),
            senses: mask(&[Modality::Sight, Modality::Hearing, Modality::Touch]),
            luminous: false,
            one_sided: false,
            moving: false,
        })
    }

    /// Moves its centre.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn with_position(self, centre: Point3<f64>) -> Result<Self, PerceptionError> {
        Ok(Self { position: placed(centre)?, ..self })
    }

    /// Stands it upright, facing `radians` anticlockwise from x.
    ///
    /// # Errors
    /// If the angle is not finite.
    pub fn with_heading(self, radians: f64) -> Result<Self, PerceptionError> {
        let (sin, cos) = libm::sincos(radians / 2.0);
        self.with_rotation(UnitQuaternion::new_unchecked(Quaternion::new(cos, 0.0, 0.0, sin)))
    }

    /// Turns it any way.
    ///
    /// # Errors
    /// If the quaternion is not of unit length.
    pub fn with_rotation(self, rotation: UnitQuaternion<f64>) -> Result<Self, PerceptionError> {
        let is_unit = (rotation.coords.norm_squared() - 1.0).abs() < 1e-4;
        if is_unit { Ok(Self { rotation, ..self }) } else { Err(PerceptionError::InvalidPose) }
    }

    /// Sets the length, width and height of the box around it, in metres.
    ///
    /// # Errors
    /// Outside 0 to 1,000,000.
    pub fn with_size(self, size: Vector3<f64>) -> Result<Self, PerceptionError> {
        size.iter().try_for_each(|&side| within("an object's size", side, 0.0..=1e6).map(drop))?;
        Ok(Self { half_size: size / 2.0, ..self })
    }

    /// Sets how much it stands out.
    ///
    /// # Errors
    /// Outside 0 to 1,000,000.
    pub fn with_saliency(self, saliency: f64) -> Result<Self, PerceptionError> {
        Ok(Self { saliency: within("an object's saliency", saliency, 0.0..=1e6)?, ..self })
    }

    /// Makes its front face a mirror, in which things keep this share of their saliency.
    ///
    /// # Errors
    /// Outside 0 to 1.
    pub fn with_reflectivity(self, share: f64) -> Result<Self, PerceptionError> {
        Ok(Self { reflectivity: within("reflectivity", share, 0.0..=1.0)?, ..self })
    }

    /// Sets its kind.
    #[must_use]
    pub fn with_category(self, category: Category) -> Self {
        Self { category, ..self }
    }

    /// Sets the sound that it is making. One shorter than the sensing interval can be missed.
    #[must_use]
    pub fn with_sound(self, sound: Option<Sound>) -> Self {
        Self { sound, ..self }
    }

    /// Sets the senses that report it. With none it is scenery, which only gets in the way.
    #[must_use]
    pub fn with_senses(self, senses: &[Modality]) -> Self {
        Self { senses: mask(senses), ..self }
    }

    /// Whether it gives its own light, and so is seen in the dark.
    #[must_use]
    pub fn with_luminous(self, luminous: bool) -> Self {
        Self { luminous, ..self }
    }

    /// Whether the semantic sensor reads it only from the front, like a sign or a signal.
    #[must_use]
    pub fn with_one_sided(self, one_sided: bool) -> Self {
        Self { one_sided, ..self }
    }

    /// Whether it moves, and so is left out of saliency probes.
    #[must_use]
    pub fn with_moving(self, moving: bool) -> Self {
        Self { moving, ..self }
    }

    /// The host's name for it.
    #[inline]
    pub fn id(&self) -> ObjectId {
        self.id
    }

    /// Its centre.
    #[inline]
    pub fn position(&self) -> Point3<f64> {
        self.position
    }

    /// How it is turned.
    #[inline]
    pub fn rotation(&self) -> UnitQuaternion<f64> {
        self.rotation
    }

    /// The length, width and height of the box around it.
    #[inline]
    pub fn size(&self) -> Vector3<f64> {
        self.half_size * 2.0
    }

    /// How much it stands out.
    #[inline]
    pub fn saliency(&self) -> f64 {
        self.saliency
    }

    /// Its kind.
    #[inline]
    pub fn category(&self) -> Category {
        self.category
    }

    /// The sound that it is making.
    #[inline]
    pub fn sound(&self) -> Option<Sound> {
        self.sound
    }

    /// Whether it moves.
    #[inline]
    pub fn is_moving(&self) -> bool {
        self.moving
    }

    /// Whether `sense` reports it.
    #[inline]
    pub fn is_open_to(&self, sense: Modality) -> bool {
        self.senses & mask(&[sense]) != 0
    }

    #[inline]
    pub(crate) fn in_world(&self, local: Vector3<f64>) -> Point3<f64> {
        self.position + self.rotation * local
    }

    #[inline]
    pub(crate) fn in_own_frame(&self, point: Point3<f64>) -> Vector3<f64> {
        self.rotation.inverse_transform_vector(&(point - self.position))
    }

    /// The point of its box that is nearest to `point`.
    pub(crate) fn nearest(&self, point: Point3<f64>) -> Point3<f64> {
        self.in_world(self.in_own_frame(point).zip_map(&self.half_size, |at, half| at.min(half).max(-half)))
    }
}

/// The centre of the box from -1 to 1 for index 0, and then its corners, drawn in by 2% so that
/// none lies on the floor that the object stands on.
#[inline]
pub(crate) fn unit_mass_point(index: usize) -> Vector3<f64> {
    let side = |axis: usize, _| if index >> axis & 1 == 0 { -0.98 } else { 0.98 };
    if index == 0 { Vector3::zeros() } else { Vector3::from_fn(side) }
}
