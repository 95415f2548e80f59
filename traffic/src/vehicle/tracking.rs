//! Steering that keeps a host's vehicle on the path of a kinematic one.

use ca2rve_traffic_models::Bicycle;

/// An error is taken back over the way of so many seconds, or of so many wheelbases.
const SECONDS: f64 = 0.8;
const WHEELBASES: f64 = 1.2;
/// The steepest angle at which it heads back to the path, in radians.
const STEEPEST: f64 = 0.5;

/// The angle by which `actual` points to the left of `planned`.
pub(super) fn heading_error(actual: &Bicycle, planned: &Bicycle) -> f64 {
    libm::atan2(planned.axis().perp(&actual.axis()), planned.axis().dot(&actual.axis()))
}

/// The steering, to the left, that takes the `planned` vehicle to `next`, `distance` metres on or back.
pub(super) fn planned_steering(planned: &Bicycle, next: &Bicycle, distance: f64) -> f64 {
    libm::asin((heading_error(next, planned) * planned.wheelbase() / distance).clamp(-0.95, 0.95))
}

/// Adds feedback to the `planned` steering. When slow it is the Stanley law (Hoffmann et al. 2007), and when
/// fast the gains fall so that errors fade without overshoot in a fixed time. `speed` is negative in reverse,
/// and the rear axle goes `slip` radians to the left of where it points.
pub(super) fn steering(
    actual: &Bicycle,
    planned: &Bicycle,
    planned_steering: f64,
    speed: f64,
    slip: f64,
) -> f64 {
    let (wheelbase, askew) = (planned.wheelbase(), heading_error(actual, planned) + slip);
    let way = (SECONDS * speed.abs()).max(WHEELBASES * wheelbase);
    let gain = (2.0 * wheelbase / way).min(1.0);
    let back = |aside: f64| (aside * wheelbase / (way * way) / gain).clamp(-STEEPEST, STEEPEST);
    if speed.is_sign_negative() {
        planned_steering + gain * (askew - back(planned.axis().perp(&(actual.rear() - planned.rear()))))
    } else {
        planned_steering - gain * (askew + back(planned.axis().perp(&(actual.front() - planned.front()))))
    }
}
