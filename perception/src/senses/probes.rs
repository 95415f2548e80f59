//! Visibility and saliency baked ahead of time (Seele 2021, section 7.3.2.1).

use std::collections::BTreeMap;

use nalgebra::{Point3, Vector3};

use super::image::side;
use super::sight::Look;
use super::{is_candidate, stimulus};
use crate::checked::deserialize_checked;
use crate::error::{placed, sense_range, within};
use crate::version::Version;
use crate::{
    Camera, ImageWorld, Modality, Object, ObjectId, ObjectWorld, PerceptionError, Sensor, SensoryStore,
    Sight, Viewpoint,
};

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Probe {
    position: Point3<f64>,
    /// Most salient first.
    visible: Vec<(ObjectId, f64)>,
}

/// For a set of places, the static objects that are visible from there, most salient first. All
/// agents share it. With the feature `serde` it can be saved, in a versioned format.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct SaliencyProbes {
    version: Version<1>,
    radius: f64,
    /// In order of cell.
    probes: Vec<Probe>,
}

deserialize_checked!(
    SaliencyProbes as "SaliencyProbes" { version: Version<1>, radius: f64, probes: Vec<Probe> },
    |it| {
        Self::new(it.radius)?;
        for Probe { position, visible } in &it.probes {
            placed(*position)?;
            let mut most = f64::MAX;
            for &(_, saliency) in visible {
                most = within("a saliency, in falling order,", saliency, 0.0..=most)?;
            }
        }
        let misplaced = it.probes.windows(2).filter(|pair| it.cell(pair[0].position) > it.cell(pair[1].position));
        within("the number of probes out of order", misplaced.count() as f64, 0.0..=0.0)
    }
);

impl SaliencyProbes {
    /// No probes yet. Each will answer for the agents within `radius` metres of it.
    ///
    /// # Errors
    /// Outside 0.01 to 1,000,000.
    pub fn new(radius: f64) -> Result<Self, PerceptionError> {
        Ok(Self {
            version: Version,
            radius: within("a probe's radius", radius, 0.01..=1e6)?,
            probes: Vec::new(),
        })
    }

    /// Adds a probe at `position`, from six images of `resolution` pixels a side that reach `range`
    /// metres. `saliency` rates each object from its share of the whole sphere, and may rate anything
    /// else, such as its worth as cover. What it does not rate above 0 is left out.
    ///
    /// # Errors
    /// If the position, the resolution or the range is out of bounds.
    pub fn bake(
        &mut self,
        world: &impl ImageWorld,
        position: Point3<f64>,
        resolution: usize,
        range: f64,
        mut saliency: impl FnMut(&Object, f64) -> f64,
    ) -> Result<(), PerceptionError> {
        let (position, resolution, range) = (placed(position)?, side(resolution)?, sense_range(range)?);
        let (mut coverage, mut sphere) = (BTreeMap::new(), 0.0);
        for facing in [Vector3::x(), Vector3::y(), Vector3::z()].into_iter().flat_map(|axis| [axis, -axis]) {
            let mut camera = Camera::new(Viewpoint::new(position, facing)?, 1.0, range, resolution);
            camera.shows_moving = false;
            for (place, pixel) in world.render(&camera).pixels().iter().enumerate() {
                // A pixel off the axis spans less of the sphere, by the cube of its cosine.
                let cos = camera.ray(place % resolution, place / resolution).dot(&facing);
                sphere += cos * cos * cos;
                if let Some(id) = pixel {
                    *coverage.entry(*id).or_insert(0.0) += cos * cos * cos;
                }
            }
        }
        let rate = |(id, covered): (ObjectId, f64)| {
            let object = world.object(id).filter(|object| object.is_open_to(Modality::Sight))?;
            Some((id, saliency(&object, covered / sphere)))
                .filter(|rated| rated.1 > 0.0 && rated.1.is_finite())
        };
        let mut visible: Vec<_> = coverage.into_iter().filter_map(rate).collect();
        visible.sort_by(|a, b| b.1.total_cmp(&a.1));
        let place = self.probes.partition_point(|probe| self.cell(probe.position) <= self.cell(position));
        self.probes.insert(place, Probe { position, visible });
        Ok(())
    }

    /// What the nearest probe holds, most salient first. Empty if none is within its radius.
    pub fn visible_from(&self, position: Point3<f64>) -> &[(ObjectId, f64)] {
        let (x, y) = self.cell(position);
        let column = |step: i64| {
            let [first, last] = [-1, 1].map(|row| (x.saturating_add(step), y.saturating_add(row)));
            let start = self.probes.partition_point(|probe| self.cell(probe.position) < first);
            self.probes[start..].iter().take_while(move |probe| self.cell(probe.position) <= last)
        };
        let near = (-1..=1).flat_map(column).map(|probe| ((probe.position - position).norm(), probe));
        let nearest =
            near.filter(|(distance, _)| *distance <= self.radius).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map_or(&[], |(_, probe)| &probe.visible)
    }

    /// A sensor that reports up to `most` objects, from those in the field of `sight`.
    pub fn sensor(&self, sight: Sight, most: usize) -> ProbeSensor<'_> {
        ProbeSensor { probes: self, sight, most }
    }

    fn cell(&self, point: Point3<f64>) -> (i64, i64) {
        let index = |value: f64| libm::floor(value / self.radius) as i64;
        (index(point.x), index(point.y))
    }
}

/// Sees static objects without casting a ray, by asking the nearest of some [`SaliencyProbes`].
///
/// It knows what hid an object from the probe when that was baked, and not what hides it from the
/// agent now. Pair it with another sensor for what moves.
#[derive(Clone, Copy, Debug)]
pub struct ProbeSensor<'a> {
    probes: &'a SaliencyProbes,
    sight: Sight,
    most: usize,
}

impl<W: ObjectWorld> Sensor<W> for ProbeSensor<'_> {
    type Data = W::Data;

    fn sense(&self, world: &W, viewpoint: &Viewpoint, store: &mut SensoryStore<W::Data>) {
        let (eye, look) = (viewpoint.position(), Look::new(&self.sight, world, viewpoint, store.round()));
        let mut channel = store.channel(Modality::Sight, 0);
        let mut room = self.most;
        for &(id, saliency) in self.probes.visible_from(eye) {
            if room == 0 {
                break;
            }
            if let Some(object) =
                world.object(id).filter(|object| is_candidate(object, Modality::Sight, viewpoint))
                && let Some(clarity) =
                    look.clarity(world, &object, (object.position() - eye, eye), || channel.holds(id))
                && let Some(seen) = stimulus(world, &object, Modality::Sight, clarity)
            {
                channel.add(seen.with_saliency(saliency * clarity.value()));
                room -= 1;
            }
        }
    }
}
