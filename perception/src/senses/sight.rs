//! Geometric sight: an elliptic field and a line of sight (Seele 2021, section 7.3.1.1).

use std::f64::consts::TAU;
use std::ops::Range;

use nalgebra::{Point3, Vector3};

use super::{both_ends, is_candidate, stimulus};
use crate::checked::deserialize_checked;
use crate::error::{sense_range, within};
use crate::{
    Clarity, Modality, Object, ObjectId, ObjectWorld, PerceptionError, RayWorld, Sensor, SensoryStore,
    Viewpoint, Vision,
};

/// Which points of an object are tested in one round of sensing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum MassPoints {
    /// The centre. What is partly hidden may never be seen.
    Centre,
    /// One of the nine, at random. The sensory store bridges the rounds that miss.
    OneAtRandom,
    /// All nine, until one is seen. It is steady, and costs up to nine rays.
    All,
}

/// Sees what has a mass point in the field of view, with nothing in between.
///
/// The field is the part of an ellipsoid that lies within the angle of view. The eye is at the
/// ellipsoid's rear focus, and the reach falls from the whole range straight ahead to half of it at
/// the edge. The source gives no formula; this one is this project's choice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Sight {
    range: f64,
    keep: f64,
    cos_half_angle: f64,
    mass_points: MassPoints,
    vision: Option<Vision>,
    seed: u64,
}

deserialize_checked!(
    Sight as "Sight" {
        range: f64,
        keep: f64,
        cos_half_angle: f64,
        mass_points: MassPoints,
        vision: Option<Vision>,
        seed: u64,
    },
    |it| {
        within("the cosine of half the field of view", it.cos_half_angle, -1.0..=1.0)?;
        it.with_range(it.range)?.with_longer_range_once_seen(it.keep)
    }
);

impl Default for Sight {
    /// 100 m, 120° and one mass point at random, as in the source. All that is seen is wholly clear.
    fn default() -> Self {
        let mass_points = MassPoints::OneAtRandom;
        Self { range: 100.0, keep: 1.0, cos_half_angle: 0.5, mass_points, vision: None, seed: 0 }
    }
}

impl Sight {
    /// Sets the range straight ahead, in metres.
    ///
    /// # Errors
    /// Outside 0 to 1,000,000.
    pub fn with_range(self, metres: f64) -> Result<Self, PerceptionError> {
        Ok(Self { range: sense_range(metres)?, ..self })
    }

    /// Lets an object that is in the sensory store stay in sight up to `factor` times the range.
    ///
    /// # Errors
    /// Outside 1 to 100.
    pub fn with_longer_range_once_seen(self, factor: f64) -> Result<Self, PerceptionError> {
        Ok(Self { keep: within("the factor on the range once seen", factor, 1.0..=100.0)?, ..self })
    }

    /// Sets the whole angle of the field of view, in radians.
    ///
    /// # Errors
    /// Outside 0.01 to 2π.
    pub fn with_field_of_view(self, angle: f64) -> Result<Self, PerceptionError> {
        Ok(Self { cos_half_angle: libm::cos(within("the field of view", angle, 0.01..=TAU)? / 2.0), ..self })
    }

    /// Sets which points of an object are tested.
    #[must_use]
    pub fn with_mass_points(self, mass_points: MassPoints) -> Self {
        Self { mass_points, ..self }
    }

    /// Grades what is in the field by size, distance and angle. It widens nothing.
    #[must_use]
    pub fn with_vision(self, vision: Vision) -> Self {
        Self { vision: Some(vision), ..self }
    }

    /// Seeds the choice of mass points, which also depends on the round, the object and the body.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How plainly `object` shows from `viewpoint`, from 0 to 1, for a meter of suspicion to sum up over time. It casts up
    /// to nine rays, and is this project's own.
    ///
    /// Each mass point in view counts a ninth, times the light on it, times its clarity, times the share of the reach of
    /// sight that is left beyond it. Fog, darkness and the edge of the field all shorten that reach.
    pub fn exposure<W: RayWorld>(&self, world: &W, object: &Object, viewpoint: &Viewpoint) -> f64 {
        let (eye, look) = (viewpoint.position(), Look::new(self, world, viewpoint, 0));
        let there = world.conditions(object.position());
        let light = if object.luminous { 1.0 } else { there.light() };
        let share = |index| {
            let point = world.mass_point(object, index);
            let clarity = look.clarity(world, object, (point - eye, eye), || false)?.value();
            let reach = (look.reach(point - eye) * light).min(look.visibility).min(there.visibility());
            let left = (1.0 - (point - eye).norm() / reach).max(0.0);
            (!world.is_blocked(eye, point, &both_ends(object, viewpoint))).then_some(light * clarity * left)
        };
        let points = (0..Object::MASS_POINTS).filter(|_| is_candidate(object, Modality::Sight, viewpoint));
        points.filter_map(share).fold(0.0, |sum, it| sum + it) / Object::MASS_POINTS as f64
    }
}

/// One agent's sight in one round.
pub(super) struct Look<'a> {
    sight: &'a Sight,
    viewpoint: &'a Viewpoint,
    eccentricity: f64,
    visibility: f64,
    key: u64,
}

impl<'a> Look<'a> {
    pub(super) fn new(
        sight: &'a Sight,
        world: &impl ObjectWorld,
        viewpoint: &'a Viewpoint,
        round: u32,
    ) -> Self {
        let key = mix(mix(mix(sight.seed) ^ u64::from(round)) ^ viewpoint.body().map_or(0, |body| body.0));
        let visibility = world.conditions(viewpoint.position()).visibility();
        Self { sight, viewpoint, eccentricity: 1.0 / (2.0 - sight.cos_half_angle), visibility, key }
    }

    /// Nothing farther than this is seen.
    pub(super) fn farthest(&self) -> f64 {
        (self.sight.range * self.sight.keep).min(self.visibility)
    }

    /// A sphere around all that can be seen: that of the ellipsoid, or of the fog if it is smaller.
    pub(super) fn bounds(&self) -> (Point3<f64>, f64) {
        let (eye, half_axis) =
            (self.viewpoint.position(), self.sight.range * self.sight.keep / (1.0 + self.eccentricity));
        if self.visibility < half_axis {
            (eye, self.visibility)
        } else {
            (eye + self.viewpoint.gaze() * (half_axis * self.eccentricity), half_axis)
        }
    }

    #[inline]
    pub(super) fn samples(&self, object: ObjectId) -> Range<usize> {
        match self.sight.mass_points {
            MassPoints::Centre => 0..1,
            MassPoints::All => 0..Object::MASS_POINTS,
            MassPoints::OneAtRandom => {
                let index = (mix(self.key ^ object.0) % Object::MASS_POINTS as u64) as usize;
                index..index + 1
            }
        }
    }

    #[inline]
    fn cos_of(&self, offset: Vector3<f64>) -> f64 {
        let (distance, ahead) = (offset.norm(), offset.dot(&self.viewpoint.gaze()));
        if distance > 0.0 { (ahead / distance).clamp(-1.0, 1.0) } else { 1.0 }
    }

    /// How far the field reaches toward `offset` on a clear day.
    #[inline]
    fn reach(&self, offset: Vector3<f64>) -> f64 {
        self.sight.range * (1.0 - self.eccentricity) / (1.0 - self.eccentricity * self.cos_of(offset))
    }

    /// How clear a point of `object` is, if nothing hides it. It appears at `offset` from the eye,
    /// and its light leaves it toward `viewer`, which is the eye or a mirror.
    #[inline]
    pub(super) fn clarity(
        &self,
        world: &impl ObjectWorld,
        object: &Object,
        (offset, viewer): (Vector3<f64>, Point3<f64>),
        is_known: impl FnOnce() -> bool,
    ) -> Option<Clarity> {
        let (distance, ahead) = (offset.norm(), offset.dot(&self.viewpoint.gaze()));
        if !(distance <= self.visibility && ahead >= distance * self.sight.cos_half_angle - 1e-9) {
            return None;
        }
        let (cos, reach) = (self.cos_of(offset), self.reach(offset));
        let there = world.conditions(object.position());
        let shows = |reach| there.shows(object, distance, reach);
        if !(shows(reach) || shows(reach * self.sight.keep) && is_known()) {
            return None;
        }
        self.sight.vision.map_or(Some(Clarity::FULL), |vision| {
            vision.perceive(Vision::nimbus(object, viewer), distance, libm::acos(cos))
        })
    }
}

/// The finalizer of SplitMix64. Sensors are shared and immutable, so they hash where others draw.
#[inline]
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

impl<W: RayWorld> Sensor<W> for Sight {
    type Data = W::Data;

    fn sense(&self, world: &W, viewpoint: &Viewpoint, store: &mut SensoryStore<W::Data>) {
        let (eye, look) = (viewpoint.position(), Look::new(self, world, viewpoint, store.round()));
        let mut channel = store.channel(Modality::Sight, 0);
        let (centre, radius) = look.bounds();
        world.near(centre, radius, |object| {
            if !is_candidate(object, Modality::Sight, viewpoint) {
                return;
            }
            let seen = look.samples(object.id()).find_map(|index| {
                let point = world.mass_point(object, index);
                let clarity = look.clarity(world, object, (point - eye, eye), || channel.holds(object.id()));
                clarity.filter(|_| !world.is_blocked(eye, point, &both_ends(object, viewpoint)))
            });
            if let Some(stimulus) = seen.and_then(|clarity| stimulus(world, object, Modality::Sight, clarity))
            {
                channel.add(stimulus);
            }
        });
    }
}
