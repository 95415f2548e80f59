//! The axes and units of engines.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use ca2rve::perception::{UnitQuaternion, Vector3};
use ca2rve::road_network::Point3;
use serde::{Deserialize, Serialize};

use crate::SimulationError;

/// A convention for coordinates. A yaw is the engine's own rotation about its up axis, in radians,
/// that turns its forward axis the way that a body faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Axes {
    /// x east and forward, y north, z up. The yaw is the heading.
    #[default]
    Map,
    /// x east, y up, -z north and forward.
    Bevy,
    /// The same as Bevy's.
    Godot,
    /// x east, y up, z north and forward.
    Unity,
    /// x east and forward, y south, z up, in centimetres.
    Unreal,
}

/// Where a host's world lies on the map. Points, lengths and speeds that cross it are in the host's units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Space {
    axes: Axes,
    origin: Point3<f64>,
}

impl From<Axes> for Space {
    fn from(axes: Axes) -> Self {
        Self { axes, origin: Point3::origin() }
    }
}

impl Space {
    /// The same axes, with the host's origin at this point of the map. Real maps have coordinates
    /// in the millions, which an engine's f32 cannot hold to the centimetre.
    ///
    /// # Errors
    /// If a coordinate is not within 10⁸ m of 0.
    pub fn with_origin(self, origin: [f64; 3]) -> Result<Self, SimulationError> {
        if !origin.iter().all(|coordinate| coordinate.abs() <= 1e8) {
            return Err(SimulationError::Setting("the origin must be within 1e8 m of the map's".into()));
        }
        Ok(Self { origin: origin.into(), ..self })
    }

    /// The host's units in a metre.
    pub fn scale(&self) -> f64 {
        if self.axes == Axes::Unreal { 100.0 } else { 1.0 }
    }

    /// A point of the map, for the host.
    #[inline]
    pub fn to_host(&self, point: Point3<f64>) -> [f64; 3] {
        let [east, north, up] = ((point - self.origin) * self.scale()).into();
        match self.axes {
            Axes::Map => [east, north, up],
            Axes::Bevy | Axes::Godot => [east, up, -north],
            Axes::Unity => [east, up, north],
            Axes::Unreal => [east, -north, up],
        }
    }

    /// A point of the host, on the map.
    #[inline]
    pub fn to_map(&self, [x, y, z]: [f64; 3]) -> Point3<f64> {
        let point = match self.axes {
            Axes::Map => Point3::new(x, y, z),
            Axes::Bevy | Axes::Godot => Point3::new(x, -z, y),
            Axes::Unity => Point3::new(x, z, y),
            Axes::Unreal => Point3::new(x, -y, z),
        };
        self.origin + point.coords / self.scale()
    }

    /// The host's yaw, from -π to π, for a heading in radians anticlockwise from east.
    #[inline]
    pub fn yaw(&self, heading: f64) -> f64 {
        wrapped(match self.axes {
            Axes::Map => heading,
            Axes::Bevy | Axes::Godot => heading - FRAC_PI_2,
            Axes::Unity => FRAC_PI_2 - heading,
            Axes::Unreal => -heading,
        })
    }

    /// A turn by `angle` to the left, in the host's sense of rotation.
    #[inline]
    pub fn turn(&self, angle: f64) -> f64 {
        if matches!(self.axes, Axes::Unity | Axes::Unreal) { 0.0 - angle } else { angle }
    }

    /// The host's quaternion, as x, y, z and w, for a model that faces the host's forward axis. `pitch` raises the nose,
    /// and `roll` lowers the right side.
    pub fn rotation(&self, yaw: f64, pitch: f64, roll: f64) -> [f64; 4] {
        let about = |axis, angle| UnitQuaternion::from_axis_angle(&axis, angle);
        let on_map = UnitQuaternion::from_euler_angles(roll, -pitch, self.heading(yaw));
        let turn = on_map * about(Vector3::z_axis(), -self.heading(0.0));
        // An axis of rotation changes its sign in a mirror.
        let [x, y, z] = Self::from(self.axes).to_host((turn.imag() * self.turn(1.0) / self.scale()).into());
        [x, y, z, turn.w]
    }

    /// The heading, from -π to π, for a yaw of the host.
    pub fn heading(&self, yaw: f64) -> f64 {
        match self.axes {
            Axes::Bevy | Axes::Godot => wrapped(yaw + FRAC_PI_2),
            // The others are their own inverses.
            _ => self.yaw(yaw),
        }
    }
}

#[inline]
pub(super) fn wrapped(angle: f64) -> f64 {
    if angle.abs() <= PI { angle } else { (angle + PI).rem_euclid(TAU) - PI }
}
