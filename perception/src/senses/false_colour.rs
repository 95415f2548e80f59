//! Sight by rendering each object in a colour of its own (Seele 2021, section 7.3.1.1).

use super::image::side;
use super::{is_candidate, stimulus};
use crate::checked::deserialize_checked;
use crate::error::{sense_range, within};
use crate::{
    Camera, Clarity, IdBuffer, ImageWorld, Modality, ObjectWorld, PerceptionError, Sensor, SensoryStore,
    Viewpoint,
};

/// Sees whatever covers enough pixels of an image. A tremor turns the camera a little from round to
/// round, which finds what falls between the pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct FalseColour {
    range: f64,
    tan_half_angle: f64,
    resolution: usize,
    tremor: f64,
    threshold: usize,
}

deserialize_checked!(
    FalseColour as "FalseColour" {
        range: f64,
        tan_half_angle: f64,
        resolution: usize,
        tremor: f64,
        threshold: usize,
    },
    |it| {
        within("the tangent of half the field of view", it.tan_half_angle, 0.005..=14.2)?;
        it.with_range(it.range)?.with_resolution(it.resolution)?.with_tremor(it.tremor)
    }
);

impl Default for FalseColour {
    /// Configuration H of the source: 100 m, 120°, 64 by 64 pixels, a tremor of 0.3°, and one pixel
    /// is enough.
    fn default() -> Self {
        Self {
            range: 100.0,
            tan_half_angle: 3f64.sqrt(),
            resolution: 64,
            tremor: 0.3f64.to_radians(),
            threshold: 1,
        }
    }
}

impl FalseColour {
    /// Sets the range in metres.
    ///
    /// # Errors
    /// Outside 0 to 1,000,000.
    pub fn with_range(self, metres: f64) -> Result<Self, PerceptionError> {
        Ok(Self { range: sense_range(metres)?, ..self })
    }

    /// Sets the whole angle from side to side, and from top to bottom, in radians.
    ///
    /// # Errors
    /// Outside 0.01 to 3.
    pub fn with_field_of_view(self, angle: f64) -> Result<Self, PerceptionError> {
        Ok(Self {
            tan_half_angle: libm::tan(within("a camera's field of view", angle, 0.01..=3.0)? / 2.0),
            ..self
        })
    }

    /// Sets the pixels along each side of the image.
    ///
    /// # Errors
    /// Outside 1 to 8,192.
    pub fn with_resolution(self, pixels: usize) -> Result<Self, PerceptionError> {
        Ok(Self { resolution: side(pixels)?, ..self })
    }

    /// Sets the radians by which the camera turns right, then left, then not at all.
    ///
    /// # Errors
    /// Outside 0 to 0.5.
    pub fn with_tremor(self, angle: f64) -> Result<Self, PerceptionError> {
        Ok(Self { tremor: within("the tremor", angle, 0.0..=0.5)?, ..self })
    }

    /// Sets how many pixels an object must cover to be seen.
    #[must_use]
    pub fn with_threshold(self, pixels: usize) -> Self {
        Self { threshold: pixels, ..self }
    }

    /// The camera of one [round](SensoryStore::round), tremor included. The first has none.
    pub fn camera(&self, viewpoint: &Viewpoint, round: u32) -> Camera {
        let (sin, cos) = libm::sincos([self.tremor, 0.0, -self.tremor][round as usize % 3]);
        Camera::new(viewpoint.with_gaze_turned(cos, sin), self.tan_half_angle, self.range, self.resolution)
    }

    /// A sensor that reads an `image` that the host has rendered already, on a graphics card, say.
    /// The range, the threshold and the world's conditions apply; unknown ids are passed over.
    pub fn reading<'a, W: ObjectWorld>(
        &'a self,
        image: &'a IdBuffer,
    ) -> impl Sensor<W, Data = W::Data> + use<'a, W> {
        Reading { sensor: self, image }
    }
}

struct Reading<'a> {
    sensor: &'a FalseColour,
    image: &'a IdBuffer,
}

impl<W: ObjectWorld> Sensor<W> for Reading<'_> {
    type Data = W::Data;

    fn sense(&self, world: &W, viewpoint: &Viewpoint, store: &mut SensoryStore<W::Data>) {
        let (eye, mut channel) = (viewpoint.position(), store.channel(Modality::Sight, 0));
        let visibility = world.conditions(eye).visibility();
        let covering =
            self.image.coverage().into_iter().filter(|&(_, pixels)| pixels >= self.sensor.threshold);
        for object in covering.filter_map(|(id, _)| world.object(id)) {
            let distance = (object.nearest(eye) - eye).norm();
            if is_candidate(&object, Modality::Sight, viewpoint)
                && distance <= visibility
                && world.conditions(object.position()).shows(&object, distance, self.sensor.range)
                && let Some(stimulus) = stimulus(world, &object, Modality::Sight, Clarity::FULL)
            {
                channel.add(stimulus);
            }
        }
    }
}

impl<W: ImageWorld> Sensor<W> for FalseColour {
    type Data = W::Data;

    fn sense(&self, world: &W, viewpoint: &Viewpoint, store: &mut SensoryStore<W::Data>) {
        let range = self.range.min(world.conditions(viewpoint.position()).visibility());
        let image = world.render(&Self { range, ..*self }.camera(viewpoint, store.round()));
        Reading { sensor: self, image: &image }.sense(world, viewpoint, store);
    }
}
