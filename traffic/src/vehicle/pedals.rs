//! From the acceleration that a driver wants to the throttle and the brake of a host's vehicle.

use ca2rve_traffic_models::advance;

use super::Chassis;
use super::response::Response;

/// Below this speed a vehicle stands, and below the second its acceleration says little, in m/s.
pub(super) const STANDING: f64 = 0.03;
const CREEPING: f64 = 0.3;
/// A standing driver who wants less than this acceleration stays on the brake, in m/s².
const MOVING_OFF: f64 = 0.05;
/// The share of the brake that holds a vehicle.
const HOLDING: f64 = 0.5;
/// The share of an error that the trim takes up in a second, and its limit in m/s², which is a slope of 25%.
const TRIMMING: f64 = 1.0;
const MOST_TRIM: f64 = 2.5;
/// What a driver adds for each second in which the vehicle does not budge, in m/s².
const INSISTING: f64 = 1.0;

/// All speeds and accelerations are in the direction of the gear.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Pedals {
    response: Response,
    /// What slope, drag and a wrong idea of the engine take away.
    trim: f64,
    /// The seconds of throttle since it last moved.
    pub held: f64,
}

impl Pedals {
    /// Takes in the mean `acceleration` of the last step, which ended at `speed`.
    pub fn observe(&mut self, speed: f64, acceleration: f64, dt: f64) {
        let error = self.response.due() - acceleration;
        // A larger one is a bump.
        if speed.abs() > CREEPING && error.abs() < 2.0 * MOST_TRIM {
            self.trim = (self.trim + error * (TRIMMING * dt).min(0.3)).clamp(-MOST_TRIM, MOST_TRIM);
            self.response.observe(acceleration, 1.0, dt);
        }
    }

    /// The slope now works the other way.
    pub fn change_gear(&mut self) {
        (self.trim, self.held) = (-self.trim, 0.0);
    }

    /// The throttle and the brake.
    pub fn press(&mut self, wanted: f64, speed: f64, chassis: &Chassis, dt: f64) -> (f64, f64) {
        let wanted =
            wanted.max(-chassis.grip.min(chassis.braking)).min(chassis.grip.min(chassis.acceleration));
        let stays = wanted < MOVING_OFF && self.foreseen(speed, dt).1 < STANDING;
        let rolls_away = speed < -3.0 * CREEPING;
        if speed > STANDING {
            self.held = 0.0;
        }
        if stays || rolls_away {
            let pedal = if speed.abs() < CREEPING || rolls_away { HOLDING } else { 1.0 / chassis.braking };
            self.response.command(if speed > STANDING { -pedal * chassis.braking } else { 0.0 }, dt);
            return (0.0, pedal.min(1.0));
        }
        if speed <= STANDING {
            // Whatever pushed it before does so no longer.
            (self.held, self.trim) = (self.held + dt, self.trim.max((self.trim + INSISTING * dt).min(0.0)));
        }
        self.response.command(wanted, dt);
        let pedal = wanted + self.trim + INSISTING * (self.held - 1.0).max(0.0);
        ((pedal / chassis.acceleration).clamp(0.0, 1.0), (-pedal / chassis.braking).clamp(0.0, 1.0))
    }

    /// The metres that go by until a new command takes effect, and the speed by then (Smith 1957).
    pub fn foreseen(&self, speed: f64, dt: f64) -> (f64, f64) {
        self.response.pending().fold((0.0, speed.max(0.0)), |(metres, speed), acceleration| {
            let (more, speed) = advance(speed, acceleration, dt);
            (metres + more, speed)
        })
    }
}
