//! Reading the world's own annotations (Seele 2021, sections 5.7 and 6.1).

use super::{both_ends, is_candidate, stimulus};
use crate::checked::deserialize_checked;
use crate::error::sense_range;
use crate::{Clarity, Modality, Object, PerceptionError, RayWorld, Sensor, SensoryStore, Viewpoint};

/// Reads signs, signals, lanes and any other object that is [open to](Object::with_senses)
/// [`Modality::Semantic`], wherever the agent looks.
///
/// Range and line of sight count to the nearest point of the object's box, since a lane is long. A
/// [one-sided](Object::with_one_sided) object is read only from its front.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct SemanticSensor {
    range: f64,
    by_sight: bool,
}

deserialize_checked!(
    SemanticSensor as "SemanticSensor" { range: f64, by_sight: bool },
    |it| it.with_range(it.range)
);

impl Default for SemanticSensor {
    /// 100 m, by sight.
    fn default() -> Self {
        Self { range: 100.0, by_sight: true }
    }
}

impl SemanticSensor {
    /// Sets the range in metres.
    ///
    /// # Errors
    /// Outside 0 to 1,000,000.
    pub fn with_range(self, metres: f64) -> Result<Self, PerceptionError> {
        Ok(Self { range: sense_range(metres)?, ..self })
    }

    /// Whether obstacles, fog and darkness count. Without, the agent knows the place as from a map.
    #[must_use]
    pub fn with_line_of_sight(self, by_sight: bool) -> Self {
        Self { by_sight, ..self }
    }
}

impl<W: RayWorld> Sensor<W> for SemanticSensor {
    type Data = W::Data;

    fn sense(&self, world: &W, viewpoint: &Viewpoint, store: &mut SensoryStore<W::Data>) {
        let (eye, mut channel) = (viewpoint.position(), store.channel(Modality::Semantic, 0));
        let visibility = world.conditions(eye).visibility();
        let is_legible = |object: &Object| {
            let point = object.nearest(eye);
            let distance = (point - eye).norm();
            let is_visible = || {
                distance <= visibility
                    && world.conditions(point).shows(object, distance, self.range)
                    && !world.is_blocked(eye, point, &both_ends(object, viewpoint))
            };
            let faces_us = !object.one_sided || object.in_own_frame(eye).x > 0.0;
            distance <= self.range && faces_us && (!self.by_sight || is_visible())
        };
        world.near(eye, self.range, |object| {
            if is_candidate(object, Modality::Semantic, viewpoint)
                && is_legible(object)
                && let Some(read) = stimulus(world, object, Modality::Semantic, Clarity::FULL)
            {
                channel.add(read);
            }
        });
    }
}
