//! Touch, which senses only on contact (Sinclair et al. 2023, section 3.1).

use nalgebra::Vector3;

use super::{is_candidate, stimulus};
use crate::checked::deserialize_checked;
use crate::error::within;
use crate::{Clarity, Modality, PerceptionError, Sensor, SensoryStore, TouchWorld, Viewpoint};

/// Feels what meets an upright capsule that hangs from the head. The stimulus is at the contact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Touch {
    radius: f64,
    drop: f64,
}

deserialize_checked!(
    Touch as "Touch" { radius: f64, drop: f64 },
    |it| Self::new(it.radius, it.drop)
);

impl Default for Touch {
    /// A radius of 0.3 m, down to 1.2 m below the head, so that an adult does not feel the floor.
    fn default() -> Self {
        Self { radius: 0.3, drop: 1.2 }
    }
}

impl Touch {
    /// Feels within `radius` metres of the line from the head to `drop` metres below it.
    ///
    /// # Errors
    /// Unless the radius is 0.001 to 1,000 and the drop 0 to 1,000.
    pub fn new(radius: f64, drop: f64) -> Result<Self, PerceptionError> {
        let radius = within("the radius of touch", radius, 0.001..=1000.0)?;
        Ok(Self { radius, drop: within("the drop of touch", drop, 0.0..=1000.0)? })
    }
}

impl<W: TouchWorld> Sensor<W> for Touch {
    type Data = W::Data;

    fn sense(&self, world: &W, viewpoint: &Viewpoint, store: &mut SensoryStore<W::Data>) {
        let head = viewpoint.position();
        world.contacts(head, head - Vector3::z() * self.drop, self.radius, |object, contact| {
            if is_candidate(object, Modality::Touch, viewpoint)
                && let Some(mut felt) = stimulus(world, object, Modality::Touch, Clarity::FULL)
            {
                felt.position = contact;
                store.add(felt);
            }
        });
    }
}
