//! Keeps bodies apart in steps of any length. Each pair shares out the gap between them, which gives
//! each a half-plane of safe velocities. Standing still is in all of them.

use super::surroundings::Seen;
use crate::geometry::{Vector, dot, left, length};

/// The least part of a gap that either of a pair may use.
pub(super) const LEAST_SHARE: f64 = 0.25;
/// Is never used up, so that rounding cannot make an overlap. In metres.
pub(super) const SKIN: f64 = 0.001;
/// The gap that is kept to walls, in metres.
pub(super) const WALL_MARGIN: f64 = 0.02;
/// The gap to a wall is closed in no less than this time, which rounds the turn along it.
const WALL_TIME: f64 = 0.2;

/// The most speed that is allowed along a unit normal.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    normal: Vector,
    pub speed: f64,
}

impl Limit {
    pub fn wall(normal: Vector, gap: f64, dt: f64) -> Self {
        Self { normal, speed: (gap - WALL_MARGIN).max(0.0) / dt.max(WALL_TIME) }
    }

    /// The one who closes faster gets more of the gap. Both work out the same split.
    pub fn neighbour(own_velocity: Vector, other: &Seen, dt: f64) -> Self {
        let normal = other.offset / other.distance;
        let lead = dot(own_velocity, normal).max(0.0) - dot(other.velocity, -normal).max(0.0);
        let share = (0.5 + lead).clamp(LEAST_SHARE, 1.0 - LEAST_SHARE);
        Self { normal, speed: share * (other.gap() - SKIN).max(0.0) / dt }
    }
}

/// The velocity nearest to `wanted` that keeps all limits. It is never faster than `wanted`.
pub(super) fn nearest_safe(wanted: Vector, limits: &[Limit]) -> Vector {
    let mut velocity = wanted;
    for (index, limit) in limits.iter().enumerate() {
        if dot(velocity, limit.normal) <= limit.speed {
            continue;
        }
        // The answer now lies on this limit's line, within the earlier limits.
        let (foot, along) = (limit.normal * limit.speed, left(limit.normal));
        let (mut least, mut most) = (-length(wanted), length(wanted));
        for earlier in &limits[..index] {
            let (slope, room) = (dot(along, earlier.normal), earlier.speed - dot(foot, earlier.normal));
            if slope > 1e-9 {
                most = most.min(room / slope);
            } else if slope < -1e-9 {
                least = least.max(room / slope);
            }
        }
        velocity = foot + along * dot(wanted, along).max(least).min(most);
    }
    let safe = limits.iter().all(|limit| dot(velocity, limit.normal) <= limit.speed + 1e-8);
    if safe { velocity } else { Vector::zeros() }
}
