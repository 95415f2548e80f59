//! Seeing round a corner in a mirror or a window (Seele 2021, section 7.3.2.1).

use nalgebra::Point3;

use super::sight::Look;
use super::{both_ends, is_candidate, stimulus};
use crate::{Modality, Object, RayWorld, Sensor, SensoryStore, Sight, Viewpoint};

/// Sees by one bounce off the front face of any object [with reflectivity](Object::with_reflectivity).
///
/// The mirror image must be in the field of view, and both legs of the way free. The stimulus gives
/// the object's true position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Reflections {
    sight: Sight,
}

impl Reflections {
    /// The [aspect](crate::Stimulus::aspect) of a reflected stimulus. Direct sight has aspect 0.
    pub const ASPECT: u8 = u8::MAX;

    /// Reflections as seen by these eyes.
    pub fn new(sight: Sight) -> Self {
        Self { sight }
    }
}

/// Where light from `point` to `eye` meets the mirror, and where its image appears.
fn bounce(mirror: &Object, eye: Point3<f64>, point: Point3<f64>) -> Option<(Point3<f64>, Point3<f64>)> {
    let (half, eye, mut image) = (mirror.half_size, mirror.in_own_frame(eye), mirror.in_own_frame(point));
    let (eye_depth, depth) = (eye.x - half.x, image.x - half.x);
    image.x = half.x - depth;
    let spot = eye.lerp(&image, eye_depth / (eye_depth + depth));
    let meets = eye_depth > 0.0 && depth > 0.0 && spot.y.abs() <= half.y && spot.z.abs() <= half.z;
    meets.then(|| (mirror.in_world(spot), mirror.in_world(image)))
}

impl<W: RayWorld> Sensor<W> for Reflections {
    type Data = W::Data;

    fn sense(&self, world: &W, viewpoint: &Viewpoint, store: &mut SensoryStore<W::Data>) {
        let (eye, look) = (viewpoint.position(), Look::new(&self.sight, world, viewpoint, store.round()));
        let mut channel = store.channel(Modality::Sight, Self::ASPECT);
        let mut reflect = |mirror: &Object, object: &Object| {
            let [glass, body] = both_ends(mirror, viewpoint);
            let clarity = look.samples(object.id()).find_map(|index| {
                let point = world.mass_point(object, index);
                let (spot, image) = bounce(mirror, eye, point)?;
                let clarity =
                    look.clarity(world, object, (image - eye, spot), || channel.holds(object.id()))?;
                let is_hidden = world.is_blocked(eye, spot, &[glass, body])
                    || world.is_blocked(spot, point, &[glass, body, object.id()]);
                (!is_hidden).then_some(clarity)
            });
            if let Some(seen) = clarity.and_then(|clarity| stimulus(world, object, Modality::Sight, clarity))
            {
                let saliency = seen.saliency() * mirror.reflectivity;
                channel.add(seen.with_saliency(saliency));
            }
        };
        // The whole way is no longer than the range, so neither is the direct one.
        world.near(eye, look.farthest(), |mirror| {
            if mirror.reflectivity > 0.0 && mirror.in_own_frame(eye).x > mirror.half_size.x {
                world.near(eye, look.farthest(), |object| {
                    if object.id() != mirror.id() && is_candidate(object, Modality::Sight, viewpoint) {
                        reflect(mirror, object);
                    }
                });
            }
        });
    }
}
