//! Plain data. Enumerations cross as integers, so that a wrong one is refused.

use std::ffi::c_void;

use ca2rve::road_network::Side;
use ca2rve_simulation::Level;
use ca2rve_simulation::host::{Axes, Pose, Ray, Space};

use crate::boundary::{Failure, Result};

/// A whole simulation. No handle is 0.
pub type Ca2rveSimulation = u64;

/// One agent in the host's own world. No handle is 0.
pub type Ca2rveIndividual = u64;

/// A convention for coordinates. A yaw is that engine's rotation about its up axis, in radians.
#[repr(C)]
pub enum Ca2rveAxes {
    /// x east and forward, y north, z up.
    Map = 0,
    /// x east, y up, -z north and forward.
    Bevy = 1,
    /// The same as Bevy's.
    Godot = 2,
    /// x east, y up, z north and forward.
    Unity = 3,
    /// x east and forward, y south, z up, in centimetres.
    Unreal = 4,
}

/// What a body is.
#[repr(C)]
pub enum Ca2rveKind {
    /// A passenger car.
    Car = 0,
    /// A rigid truck.
    Truck = 1,
    /// A city bus.
    Bus = 2,
    /// A bicycle.
    Bicycle = 3,
    /// A person on foot.
    Pedestrian = 4,
    /// Something that blocks a lane.
    Obstacle = 5,
}

/// How much of an agent is simulated.
#[repr(C)]
pub enum Ca2rveLevel {
    /// Perception, attention and a behaviour tree.
    Cognitive = 0,
    /// The same rules of driving, on exact neighbours.
    Simplified = 1,
}

/// A point or a size, in the host's axes and units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Ca2rveVector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl From<[f64; 3]> for Ca2rveVector {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Ca2rveVector> for [f64; 3] {
    fn from(Ca2rveVector { x, y, z }: Ca2rveVector) -> Self {
        [x, y, z]
    }
}

/// Where the host's world lies on the map. A null pointer stands for the map's own axes and origin.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Ca2rveSpace {
    /// A `Ca2rveAxes`.
    pub axes: u32,
    /// The point of the map, in metres east, north and up, that is the host's origin.
    pub origin: Ca2rveVector,
}

pub(crate) unsafe fn space(space: *const Ca2rveSpace) -> Result<Space> {
    let Some(space) = (unsafe { space.as_ref() }) else { return Ok(Space::default()) };
    let all = [Axes::Map, Axes::Bevy, Axes::Godot, Axes::Unity, Axes::Unreal];
    Ok(Space::from(chosen(&all, space.axes, "Ca2rveAxes")?).with_origin(space.origin.into())?)
}

pub(crate) fn chosen<T: Copy>(all: &[T], number: u32, name: &str) -> Result<T> {
    all.get(number as usize).copied().ok_or_else(|| Failure::input(format!("{number} is no {name}")))
}

/// One body at the host's time.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Ca2rvePose {
    /// Who. An id is never used again.
    pub id: u64,
    /// The centre of its footprint, on the ground.
    pub position: Ca2rveVector,
    /// The way that it faces.
    pub yaw: f64,
    /// Negative in reverse.
    pub speed: f64,
    /// Along the way that it faces.
    pub length: f64,
    /// Across that.
    pub width: f64,
    /// A `Ca2rveKind`.
    pub kind: u8,
    /// A `Ca2rveLevel`.
    pub level: u8,
    /// The host moves it.
    pub is_player: bool,
    /// Its brake lights are on.
    pub is_braking: bool,
    /// 1 for the left indicator, -1 for the right one, or 0.
    pub indicator: i8,
}

impl From<&Pose> for Ca2rvePose {
    fn from(pose: &Pose) -> Self {
        let level =
            if pose.level == Level::Cognitive { Ca2rveLevel::Cognitive } else { Ca2rveLevel::Simplified };
        Self {
            id: pose.id.number(),
            position: pose.position.into(),
            yaw: pose.yaw,
            speed: pose.speed,
            length: pose.size[0],
            width: pose.size[1],
            // Hosts index their models by kind, so the list cannot grow.
            kind: if pose.kind == ca2rve_simulation::host::Kind::Emergency {
                Ca2rveKind::Car as u8
            } else {
                pose.kind as u8
            },
            level: level as u8,
            is_player: pose.is_player,
            is_braking: pose.is_braking,
            indicator: pose.indicator.map_or(0, |side| if side == Side::Left { 1 } else { -1 }),
        }
    }
}

/// A line of sight that the host is asked about.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Ca2rveRay {
    /// The eye.
    pub from: Ca2rveVector,
    /// A point on or in the target.
    pub to: Ca2rveVector,
    /// The thing that is looked at, or `UINT64_MAX` for a point on a road. Neither it nor the
    /// looker's own body should count as in the way.
    pub target: u64,
}

impl From<&Ray> for Ca2rveRay {
    fn from(ray: &Ray) -> Self {
        Self { from: ray.from.into(), to: ray.to.into(), target: ray.target }
    }
}

/// The host's ray cast: whether anything lies on the ray. It is called on the caller's thread.
pub type Ca2rveRayCast = Option<unsafe extern "C" fn(context: *mut c_void, ray: *const Ca2rveRay) -> bool>;
