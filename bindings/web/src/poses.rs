//! Poses as typed arrays, one for each field.

use ca2rve::road_network::Side;
use ca2rve_simulation::Level as HostLevel;
use ca2rve_simulation::host::{Pose, Space};
use js_sys::{Float32Array, Float64Array, Int8Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::border::{Result, object};

/// What a body is.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Kind {
    Car,
    Truck,
    Bus,
    Bicycle,
    Pedestrian,
    /// Something that blocks a lane, such as a vehicle whose driver has left it.
    Obstacle,
    Emergency,
}

/// What a body is doing, to choose an animation by.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Activity {
    Standing,
    Moving,
    WaitingToCross,
    Crossing,
    Parked,
    Crashed,
}

/// The level of detail of somebody who has a body.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Level {
    Cognitive,
    Simplified,
}

/// The arrays are copies, which stay valid when the module's memory grows.
pub fn columns(poses: &[Pose], space: &Space) -> Result<JsValue> {
    fn doubles<const N: usize>(poses: &[Pose], of: fn(&Pose) -> [f64; N]) -> JsValue {
        Float64Array::from(&Vec::from_iter(poses.iter().flat_map(of))[..]).into()
    }
    fn singles<const N: usize>(poses: &[Pose], of: &dyn Fn(&Pose) -> [f64; N]) -> JsValue {
        Float32Array::from(&Vec::from_iter(poses.iter().flat_map(of).map(|it| it as f32))[..]).into()
    }
    let bytes = |of: fn(&Pose) -> u8| Uint8Array::from(&Vec::from_iter(poses.iter().map(of))[..]).into();
    let level =
        |it: &Pose| if it.level == HostLevel::Cognitive { Level::Cognitive } else { Level::Simplified } as u8;
    let indicator = |it: &Pose| it.indicator.map_or(0, |side| if side == Side::Left { 1 } else { -1 });
    object([
        ("count", poses.len().into()),
        ("id", doubles(poses, |it| [it.id.number() as f64])),
        ("kind", bytes(|it| it.kind as u8)),
        ("position", doubles(poses, |it| it.position)),
        ("yaw", doubles(poses, |it| [it.yaw])),
        ("speed", doubles(poses, |it| [it.speed])),
        ("size", singles(poses, &|it| it.size)),
        ("pitch", singles(poses, &|it| [it.pitch])),
        ("roll", singles(poses, &|it| [it.roll])),
        ("rotation", singles(poses, &|it| space.rotation(it.yaw, it.pitch, it.roll))),
        ("steering", singles(poses, &|it| [it.steering])),
        ("gaze", singles(poses, &|it| [it.gaze])),
        ("emotion", singles(poses, &|it| it.emotion)),
        ("level", bytes(level)),
        ("activity", bytes(|it| it.activity as u8)),
        ("indicator", Int8Array::from(&Vec::from_iter(poses.iter().map(indicator))[..]).into()),
        ("isPlayer", bytes(|it| it.is_player.into())),
        ("isBraking", bytes(|it| it.is_braking.into())),
        ("isLookingAway", bytes(|it| it.is_looking_away.into())),
        ("isHonking", bytes(|it| it.is_honking.into())),
        ("isReversing", bytes(|it| it.is_reversing.into())),
        ("hasSiren", bytes(|it| it.has_siren.into())),
        ("hasHazardLights", bytes(|it| it.has_hazard_lights.into())),
    ])
}
