//! Motion along a path, and the speeds from which a stop is certain.

/// The distance covered and the speed reached in `dt` at constant `acceleration` (the ballistic
/// update). A vehicle that comes to rest within the step stays there and never rolls back.
#[inline]
pub fn advance(speed: f64, acceleration: f64, dt: f64) -> (f64, f64) {
    let next = speed + acceleration * dt;
    if next >= 0.0 {
        (0.5 * (speed + next) * dt, next)
    } else if acceleration < 0.0 {
        (stopping_distance(speed, -acceleration), 0.0)
    } else {
        (0.0, 0.0)
    }
}

/// The distance needed to stop from `speed` at a positive `deceleration`.
#[inline]
pub fn stopping_distance(speed: f64, deceleration: f64) -> f64 {
    speed * speed / (2.0 * deceleration)
}

/// The greatest acceleration for the next `dt` after which a stop within `distance` of here is
/// still possible at `deceleration`. Negative infinity if a moving vehicle has no distance left.
#[inline]
pub fn safe_acceleration(speed: f64, distance: f64, deceleration: f64, dt: f64) -> f64 {
    let spare = distance - 0.5 * speed * dt;
    if spare > 0.0 {
        // The positive root of v dt / 2 + v² / 2b = spare.
        let half = 0.5 * deceleration * dt;
        ((half * half + 2.0 * deceleration * spare).sqrt() - half - speed) / dt
    } else if speed <= 0.0 {
        0.0
    } else if distance > 0.0 {
        -speed * speed / (2.0 * distance)
    } else {
        f64::NEG_INFINITY
    }
}

/// The speed at which a bend of `curvature` (1/m) gives the acceleration `sideways`.
#[inline]
pub fn curve_speed(curvature: f64, sideways: f64) -> f64 {
    (sideways / curvature.abs()).sqrt()
}
