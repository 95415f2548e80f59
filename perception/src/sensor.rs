//! The one way in for everything that an agent knows of its world.

use nalgebra::{Point3, Vector3};

use crate::{ObjectId, PerceptionError, SensoryStore};

/// Reads a frozen world `W` of the host's choosing.
///
/// A pair of sensors is a sensor, so `(sight, (hearing, touch))` senses with all three. So is an
/// `Option`, for a sense that an agent may lack.
pub trait Sensor<W: ?Sized> {
    /// What the sensor reads from an object.
    type Data;

    /// Adds a stimulus to `store` for everything that can be sensed from `viewpoint`.
    fn sense(&self, world: &W, viewpoint: &Viewpoint, store: &mut SensoryStore<Self::Data>);
}

impl<W: ?Sized, A: Sensor<W>, B: Sensor<W, Data = A::Data>> Sensor<W> for (A, B) {
    type Data = A::Data;

    fn sense(&self, world: &W, viewpoint: &Viewpoint, store: &mut SensoryStore<A::Data>) {
        self.0.sense(world, viewpoint, store);
        self.1.sense(world, viewpoint, store);
    }
}

impl<W: ?Sized, S: Sensor<W> + ?Sized> Sensor<W> for Box<S> {
    type Data = S::Data;

    fn sense(&self, world: &W, viewpoint: &Viewpoint, store: &mut SensoryStore<S::Data>) {
        (**self).sense(world, viewpoint, store);
    }
}

impl<W: ?Sized, S: Sensor<W> + ?Sized> Sensor<W> for &S {
    type Data = S::Data;

    fn sense(&self, world: &W, viewpoint: &Viewpoint, store: &mut SensoryStore<S::Data>) {
        (**self).sense(world, viewpoint, store);
    }
}

impl<W: ?Sized, S: Sensor<W>> Sensor<W> for Option<S> {
    type Data = S::Data;

    fn sense(&self, world: &W, viewpoint: &Viewpoint, store: &mut SensoryStore<S::Data>) {
        if let Some(sensor) = self {
            sensor.sense(world, viewpoint, store);
        }
    }
}

/// Where an agent's head is, which way its body faces and which way it looks. z is up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    position: Point3<f64>,
    facing: Vector3<f64>,
    gaze: Vector3<f64>,
    body: Option<ObjectId>,
}

impl Default for Viewpoint {
    /// At the origin, facing along x.
    fn default() -> Self {
        Self { position: Point3::origin(), facing: Vector3::x(), gaze: Vector3::x(), body: None }
    }
}

impl Viewpoint {
    /// A head at `position` that looks the way its body faces.
    ///
    /// # Errors
    /// If the position is not finite or the direction has no length.
    #[inline]
    pub fn new(position: Point3<f64>, facing: Vector3<f64>) -> Result<Self, PerceptionError> {
        let length = facing.norm();
        if !(length > 1e-12 && (length + position.coords.sum()).is_finite()) {
            return Err(PerceptionError::InvalidPose);
        }
        let facing = facing / length;
        Ok(Self { position, facing, gaze: facing, body: None })
    }

    /// Names the agent's own body, which it neither senses nor finds in its way.
    #[inline]
    #[must_use]
    pub fn with_body(self, body: ObjectId) -> Self {
        Self { body: Some(body), ..self }
    }

    /// The agent's own body, if it is an object of the world.
    #[inline]
    pub fn body(&self) -> Option<ObjectId> {
        self.body
    }

    /// The unit direction of the left ear. It is level, and y for one who looks straight up or down.
    pub(crate) fn left(&self) -> Vector3<f64> {
        Vector3::z().cross(&self.gaze).try_normalize(1e-9).unwrap_or_else(Vector3::y)
    }

    /// The same head, turned to the left by the angle with this cosine and sine.
    #[inline]
    pub(crate) fn turned(&self, cos: f64, sin: f64) -> Self {
        let facing = self.facing;
        let gaze = Vector3::new(facing.x * cos - facing.y * sin, facing.x * sin + facing.y * cos, facing.z);
        Self { gaze, ..*self }
    }

    /// The same head, with the eyes turned further from where they look now.
    pub(crate) fn with_gaze_turned(&self, cos: f64, sin: f64) -> Self {
        Self { gaze: Self { facing: self.gaze, ..*self }.turned(cos, sin).gaze, ..*self }
    }

    /// Where the head is.
    #[inline]
    pub fn position(&self) -> Point3<f64> {
        self.position
    }

    /// The unit direction of the body.
    #[inline]
    pub fn facing(&self) -> Vector3<f64> {
        self.facing
    }

    /// The unit direction of the eyes.
    #[inline]
    pub fn gaze(&self) -> Vector3<f64> {
        self.gaze
    }

    /// The angle from the body's direction to `point`, anticlockwise from above.
    pub fn bearing(&self, point: Point3<f64>) -> f64 {
        let (facing, offset) = (self.facing.xy(), (point - self.position).xy());
        libm::atan2(facing.perp(&offset), facing.dot(&offset))
    }
}
