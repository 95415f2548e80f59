//! What an animator needs beyond a pose.

use ca2rve_simulation::host::{Activity, Pose, Space};

use crate::boundary::{Ca2rveStatus, fill};
use crate::simulation::with_host;
use crate::types::Ca2rveSimulation;

/// What a body is doing.
#[repr(C)]
pub enum Ca2rveActivity {
    /// It is at rest.
    Standing = 0,
    /// It drives, rides or walks.
    Moving = 1,
    /// A person waits at the kerb.
    WaitingToCross = 2,
    /// A person crosses the road.
    Crossing = 3,
    /// A vehicle stays of its own accord.
    Parked = 4,
    /// A vehicle has crashed, or a person lies hurt.
    Crashed = 5,
}

/// The rest of a `Ca2rvePose`. Angles are in radians.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Ca2rveAnimation {
    /// Who.
    pub id: u64,
    /// Yaw, pitch and roll as the engine's quaternion: x, y, z and w.
    pub rotation: [f64; 4],
    /// The angle by which its nose is up.
    pub pitch: f64,
    /// The angle by which its right side is down. A bicycle leans into a bend.
    pub roll: f64,
    /// The front wheels' yaw against the body.
    pub steering: f64,
    /// The head's yaw against the body.
    pub gaze: f64,
    /// Its negative emotion, from 0 to 1.
    pub negative: f64,
    /// Its positive emotion, from 0 to 1.
    pub positive: f64,
    /// A `Ca2rveActivity`.
    pub activity: u8,
    /// The eyes are off the road.
    pub is_looking_away: bool,
    /// The horn sounds.
    pub is_honking: bool,
    /// The siren and its lights are on.
    pub has_siren: bool,
    /// The reversing lights are on.
    pub is_reversing: bool,
    /// The hazard lights are on.
    pub has_hazard_lights: bool,
}

fn animation(pose: &Pose, space: Space) -> Ca2rveAnimation {
    let activity = match pose.activity {
        Activity::WaitingToCross => Ca2rveActivity::WaitingToCross,
        Activity::Crossing => Ca2rveActivity::Crossing,
        Activity::Parked => Ca2rveActivity::Parked,
        Activity::Crashed => Ca2rveActivity::Crashed,
        Activity::Moving => Ca2rveActivity::Moving,
        _ => Ca2rveActivity::Standing,
    };
    Ca2rveAnimation {
        id: pose.id.number(),
        rotation: space.rotation(pose.yaw, pose.pitch, pose.roll),
        pitch: pose.pitch,
        roll: pose.roll,
        steering: pose.steering,
        gaze: pose.gaze,
        negative: pose.emotion[0],
        positive: pose.emotion[1],
        activity: activity as u8,
        is_looking_away: pose.is_looking_away,
        is_honking: pose.is_honking,
        has_siren: pose.has_siren,
        is_reversing: pose.is_reversing,
        has_hazard_lights: pose.has_hazard_lights,
    }
}

/// Fills `animations` with one for each of `ca2rve_poses`, in the same order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ca2rve_animations(
    simulation: Ca2rveSimulation,
    animations: *mut Ca2rveAnimation,
    capacity: usize,
    count: *mut usize,
) -> Ca2rveStatus {
    with_host(simulation, |host| {
        let space = host.space();
        unsafe { fill(host.poses().iter().map(|pose| animation(pose, space)), (animations, capacity), count) }
    })
}
