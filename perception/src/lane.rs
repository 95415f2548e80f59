//! A fast sensor for road users, which searches along lanes instead of casting rays.

use nalgebra::{Point3, Vector2};

use crate::checked::deserialize_checked;
use crate::error::within;
use crate::{PerceptionError, Region, Sensor, SensoryStore, Stimulus, Viewpoint};

/// A glance this far to one side (its sine: 50°) also takes in the mirror on that side.
const MIRROR_GLANCE: f64 = 0.766;
/// It takes in the inside mirror too, which reaches this far to either side of straight back (its cosine: 25°). On a
/// bend, or from a vehicle that stands askew, the next lane runs out of one wing mirror and into the other.
const INSIDE_MIRROR: f64 = 0.906;

/// One agent's surroundings on a road, as its host lists them. The sensor decides what is seen.
pub trait LaneWorld {
    /// What can be read from an object.
    type Data;

    /// Reports what lies on the agent's own way, up to `reach` metres along it.
    fn along(&self, reach: f64, report: impl FnMut(Stimulus<Self::Data>));

    /// Reports whatever else may matter: other lanes, and traffic at a junction ahead.
    /// Anything outside `field` is dropped, so it may be skipped.
    fn around(&self, field: &Field, report: impl FnMut(Stimulus<Self::Data>));

    /// How far along its way the agent can see past whatever blocks the view, up to `range`.
    fn clear_ahead(&self, _eye: Point3<f64>, range: f64) -> f64 {
        range
    }

    /// Whether something stands between the eye and a stimulus reported by [`around`](Self::around).
    fn is_hidden(&self, _eye: Point3<f64>, _stimulus: &Stimulus<Self::Data>) -> bool {
        false
    }
}

/// What is in view at one moment, in plan view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    eye: Point3<f64>,
    facing: Vector2<f64>,
    gaze: Vector2<f64>,
    range: f64,
    cos_half_angle: f64,
    is_all_round: bool,
}

impl Field {
    /// Everything within `range` metres of `eye`, to all sides at once.
    #[inline]
    pub fn all_round(eye: Point3<f64>, range: f64) -> Self {
        let (facing, gaze) = (Vector2::x(), Vector2::x());
        Self { eye, facing, gaze, range, cos_half_angle: -1.0, is_all_round: true }
    }

    /// The range of sight in metres.
    #[inline]
    pub fn range(&self) -> f64 {
        self.range
    }

    /// Whether all of `region` is in view.
    #[inline]
    pub fn covers(&self, region: Region) -> bool {
        self.is_all_round
            || match region {
                Region::Ahead => self.facing.dot(&self.gaze) >= self.cos_half_angle,
                Region::Left => self.facing.perp(&self.gaze) >= MIRROR_GLANCE,
                Region::Right => self.facing.perp(&self.gaze) <= -MIRROR_GLANCE,
            }
    }

    /// Whether `point` is within range, and in front of the eyes on the side that they check, or behind while they check one.
    #[inline]
    pub fn contains(&self, point: Point3<f64>) -> bool {
        let offset = (point - self.eye).xy();
        let (squared, ahead) = (offset.norm_squared(), offset.dot(&self.gaze));
        if self.is_all_round {
            return squared <= self.range * self.range;
        }
        let in_front = ahead * ahead.abs() >= squared * self.cos_half_angle * self.cos_half_angle.abs();
        let side = if self.facing.perp(&offset) >= 0.0 { Region::Left } else { Region::Right };
        let is_in_mirror = || {
            -offset.dot(&self.facing) > INSIDE_MIRROR * squared.sqrt()
                && (self.covers(Region::Left) || self.covers(Region::Right))
        };
        squared <= self.range * self.range && (in_front || self.covers(side) || is_in_mirror())
    }
}

/// Sight limited by range and gaze. The agent's own way counts as straight ahead, since eyes
/// follow the road; everything else is seen by its true bearing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct LaneSensor {
    range: f64,
    cos_half_angle: f64,
}

deserialize_checked!(
    LaneSensor as "LaneSensor" { range: f64, cos_half_angle: f64 },
    |it| {
        within("the cosine of half the field of view", it.cos_half_angle, -1.0..=1.0)?;
        it.with_range(it.range)
    }
);

impl Default for LaneSensor {
    /// 100 m and 120°, as in Seele (2021, section 7.3.2).
    fn default() -> Self {
        Self { range: 100.0, cos_half_angle: 0.5 }
    }
}

impl LaneSensor {
    /// The gaze, in radians to one side, that takes in that whole side and keeps the way ahead in
    /// the default field of view: 55°.
    pub const GLANCE: f64 = 0.96;

    /// Sets the range of sight in metres.
    ///
    /// # Errors
    /// Outside 1 to 1,000.
    pub fn with_range(self, metres: f64) -> Result<Self, PerceptionError> {
        Ok(Self { range: within("the range of sight", metres, 1.0..=1000.0)?, ..self })
    }

    /// Sets the whole angle of the field of view, in radians.
    ///
    /// # Errors
    /// Outside 0 to 2π.
    pub fn with_field_of_view(self, angle: f64) -> Result<Self, PerceptionError> {
        let angle = within("the field of view", angle, 0.0..=std::f64::consts::TAU)?;
        Ok(Self { cos_half_angle: libm::cos(angle / 2.0), ..self })
    }

    /// The range of sight in metres.
    pub fn range(&self) -> f64 {
        self.range
    }

    /// What it has in view from `eye` with its gaze `yaw` radians to the left of the unit vector `facing`.
    pub fn field(&self, eye: Point3<f64>, facing: Vector2<f64>, yaw: f64) -> Field {
        let (sin, cos) = libm::sincos(yaw);
        self.field_along(eye, facing, facing * cos + Vector2::new(-facing.y, facing.x) * sin)
    }

    #[inline]
    fn field_along(&self, eye: Point3<f64>, facing: Vector2<f64>, gaze: Vector2<f64>) -> Field {
        Field {
            eye,
            facing,
            gaze,
            range: self.range,
            cos_half_angle: self.cos_half_angle,
            is_all_round: false,
        }
    }

    /// The whole angle of the field of view, in radians.
    pub fn field_of_view(&self) -> f64 {
        2.0 * libm::acos(self.cos_half_angle)
    }
}

impl<W: LaneWorld> Sensor<W> for LaneSensor {
    type Data = W::Data;

    #[inline]
    fn sense(&self, world: &W, viewpoint: &Viewpoint, store: &mut SensoryStore<W::Data>) {
        let eye = viewpoint.position();
        let field = self.field_along(eye, viewpoint.facing().xy(), viewpoint.gaze().xy());
        if field.covers(Region::Ahead) {
            let reach = world.clear_ahead(eye, self.range).min(self.range);
            store.cover(Region::Ahead, reach);
            world.along(reach, |stimulus| store.add(stimulus));
        }
        for side in [Region::Left, Region::Right].into_iter().filter(|&side| field.covers(side)) {
            store.cover(side, self.range);
        }
        world.around(&field, |stimulus| {
            if field.contains(stimulus.position()) && !world.is_hidden(eye, &stimulus) {
                store.add(stimulus);
            }
        });
    }
}
