//! Gap acceptance where paths cross or merge.

/// The seconds needed for `distance`, from `speed`, accelerating up to `top_speed`.
/// Infinite for a vehicle that never gets there.
#[inline]
pub fn time_to_cover(distance: f64, speed: f64, acceleration: f64, top_speed: f64) -> f64 {
    if distance <= 0.0 {
        return 0.0;
    }
    if acceleration <= 0.0 || speed >= top_speed {
        return if speed > 0.0 { distance / speed } else { f64::INFINITY };
    }
    let run_up = (top_speed * top_speed - speed * speed) / (2.0 * acceleration);
    if distance <= run_up {
        ((speed * speed + 2.0 * acceleration * distance).sqrt() - speed) / acceleration
    } else {
        (top_speed - speed) / acceleration + (distance - run_up) / top_speed
    }
}

/// Whether a driver who needs `clearing` seconds to get out of the way goes ahead of a vehicle
/// that arrives in `arrival` seconds, when it wants `margin` seconds to spare.
#[inline]
pub fn accepts_gap(clearing: f64, arrival: f64, margin: f64) -> bool {
    clearing + margin <= arrival
}
