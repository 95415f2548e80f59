//! A host's own world, as the stock senses read it.

use std::cell::RefCell;

use ca2rve::perception::{
    Category, Clarity, Conditions, Modality, Object, ObjectId, ObjectWorld, PerceptionError, Point3,
    RayWorld, Sound, SoundWorld, Vector3,
};

use super::Space;
use crate::SimulationError;

/// Something in the host's world that can be seen or heard, in the host's [`Space`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thing {
    /// The host's own number for it.
    pub id: u64,
    /// The centre of its box.
    pub position: [f64; 3],
    /// The way that it faces.
    pub yaw: f64,
    /// The length, width and height of its box. It is seen if its centre or a corner is.
    pub size: [f64; 3],
    /// How much it draws the eye.
    pub saliency: f64,
    /// The decibels that it gives off, or 0 for silence.
    pub loudness: f64,
    /// The host's own number for its kind.
    pub category: u16,
}

impl Thing {
    /// A silent point with a saliency of 1.
    pub fn new(id: u64, position: [f64; 3]) -> Self {
        Self { id, position, yaw: 0.0, size: [0.0; 3], saliency: 1.0, loudness: 0.0, category: 0 }
    }

    pub(super) fn object(&self, space: &Space) -> Result<Object, SimulationError> {
        self.checked(space).map_err(|cause| SimulationError::Setting(format!("thing {}: {cause}", self.id)))
    }

    fn checked(&self, space: &Space) -> Result<Object, PerceptionError> {
        let sound = (self.loudness != 0.0).then(|| Sound::new(self.loudness)).transpose()?;
        Ok(Object::new(ObjectId(self.id), space.to_map(self.position))?
            .with_heading(space.heading(self.yaw))?
            .with_size(Vector3::from(self.size) / space.scale())?
            .with_saliency(self.saliency)?
            .with_category(Category(self.category))
            .with_sound(sound))
    }
}

/// A line of sight that the host is asked about, in its own [`Space`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// The eye.
    pub from: [f64; 3],
    /// A point on or in the target.
    pub to: [f64; 3],
    /// The thing that is looked at. Neither it nor the looker's own body should count as in the way.
    pub target: u64,
}

pub(super) struct Surroundings<F> {
    pub objects: Vec<Object>,
    pub conditions: Conditions,
    space: Space,
    is_blocked: RefCell<F>,
}

impl<F> Surroundings<F> {
    pub fn new(things: &[Thing], space: Space, is_blocked: F) -> Result<Self, SimulationError> {
        let objects = things.iter().map(|it| it.object(&space)).collect::<Result<_, _>>()?;
        Ok(Self { objects, conditions: Conditions::default(), space, is_blocked: RefCell::new(is_blocked) })
    }
}

impl<F> ObjectWorld for Surroundings<F> {
    type Data = ();

    fn near(&self, centre: Point3<f64>, radius: f64, report: impl FnMut(&Object)) {
        let reaches = |it: &&Object| (it.position() - centre).norm() <= radius + it.size().norm() / 2.0;
        self.objects.iter().filter(reaches).for_each(report);
    }

    fn object(&self, id: ObjectId) -> Option<Object> {
        self.objects.iter().find(|object| object.id() == id).copied()
    }

    fn read(&self, _: &Object, _: Modality, _: Clarity) -> Option<()> {
        Some(())
    }

    fn conditions(&self, _: Point3<f64>) -> Conditions {
        self.conditions
    }
}

impl<F: FnMut(&Ray) -> bool> RayWorld for Surroundings<F> {
    fn is_blocked(&self, from: Point3<f64>, to: Point3<f64>, ignored: &[ObjectId]) -> bool {
        // Sight lists the object first, and then the looker.
        let target = ignored.first().map_or(0, |id| id.0);
        self.is_blocked.borrow_mut()(&Ray {
            from: self.space.to_host(from),
            to: self.space.to_host(to),
            target,
        })
    }
}

impl<F> SoundWorld for Surroundings<F> {}
