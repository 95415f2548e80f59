//! How long a lone driver takes. The constants are those of the project's detailed drivers.

use ca2rve_road_network::Segment;

/// In m/s².
pub(super) const ACCELERATION: f64 = 1.7;
/// In m/s², the middle of 1.5 to 2.5.
const BRAKING: f64 = 2.0;
/// Keeps the time finite under a speed limit of next to nothing.
const SLOWEST: f64 = 0.1;
/// The metres between samples of a segment's speed.
const STRIDE: f64 = 2.0;
const MOST_SAMPLES: f64 = 10_000.0;

/// A drive along one segment, at the limit wherever bends allow it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drive {
    pub seconds: f64,
    pub first_speed: f64,
    pub last_speed: f64,
    pub least_speed: f64,
}

impl Drive {
    pub fn along(segment: &Segment) -> Self {
        let allowed = |s| segment.speed_limit(s).min(segment.bend_speed_squared(s).sqrt()).max(SLOWEST);
        let is_even = segment.speed_limits().len() < 2 && segment.bend_speed_squared(0.0).is_infinite();
        let samples = if is_even { 1.0 } else { (segment.length() / STRIDE).ceil().clamp(1.0, MOST_SAMPLES) };
        let stride = segment.length() / samples;
        let first = allowed(0.0);
        let mut drive = Self { seconds: 0.0, first_speed: first, last_speed: first, least_speed: first };
        for sample in 1..=samples as u32 {
            let before = drive.last_speed;
            let speed = allowed(f64::from(sample) * stride).min(speed_after(before, stride));
            drive.seconds += 2.0 * stride / (before + speed);
            (drive.last_speed, drive.least_speed) = (speed, drive.least_speed.min(speed));
        }
        drive
    }
}

/// The speed after accelerating from `speed` over `metres`.
pub(super) fn speed_after(speed: f64, metres: f64) -> f64 {
    (speed * speed + 2.0 * ACCELERATION * metres).sqrt()
}

/// The seconds lost by braking from `cruise` to `low`, against keeping `cruise` over that way.
pub(super) fn braking_loss(cruise: f64, low: f64) -> f64 {
    loss(cruise, low, BRAKING)
}

/// The seconds lost by accelerating from `low` to `cruise`.
pub(super) fn starting_loss(cruise: f64, low: f64) -> f64 {
    loss(cruise, low, ACCELERATION)
}

fn loss(cruise: f64, low: f64, rate: f64) -> f64 {
    let change = (cruise - low).max(0.0);
    change * change / (2.0 * rate * cruise)
}
