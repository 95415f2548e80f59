//! How a rider moves a bicycle. The numbers are this project's choice.

use ca2rve::road::Player;
use ca2rve::road_network::{Access, Network, Point3, Vector2};
use ca2rve::traffic_models::advance;
use ca2rve_simulation::SimulationError;

/// In m/s. Pedalling weakens toward it.
const TOP_SPEED: f64 = 6.0;
/// In m/s²: pedalling from rest, braking, and rolling.
const PEDALLING: f64 = 1.5;
const BRAKING: f64 = 4.5;
const ROLLING: f64 = 0.1;
/// The fastest turn in rad/s, at which a standing rider also lifts the bicycle round.
const TURNING: f64 = 0.9;
/// The greatest sideways acceleration in m/s², a lean of 22°.
const CORNERING: f64 = 4.0;
/// With hands off, a bicycle within this angle of the road straightens up, at this rate per second.
/// Keys are too coarse to hold a line without that.
const STRAIGHTENS_WITHIN: f64 = 0.2;
const STRAIGHTENING: f64 = 2.0;

/// What the rider does. The default is to roll on and look ahead. A value out of range counts as the nearest within
/// it, and one that is no number as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Controls {
    pedal: f64,
    pub(crate) brake: f64,
    steer: f64,
    pub(crate) look: f64,
}

fn within(value: f64, least: f64, most: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(least, most) }
}

impl Controls {
    /// Sets how hard the rider pedals, from 0 to 1.
    pub fn with_pedal(self, share: f64) -> Self {
        Self { pedal: within(share, 0.0, 1.0), ..self }
    }

    /// Sets how hard the rider brakes, from 0 to 1. Whoever brakes does not pedal.
    pub fn with_brake(self, share: f64) -> Self {
        Self { brake: within(share, 0.0, 1.0), ..self }
    }

    /// Sets how sharply the rider steers, from -1 (right) to 1 (left).
    pub fn with_steer(self, share: f64) -> Self {
        Self { steer: within(share, -1.0, 1.0), ..self }
    }

    /// Sets where the rider looks, in radians to the left of ahead. From a right angle on, it is over the shoulder.
    pub fn with_look(self, yaw: f64) -> Self {
        Self { look: within(yaw, -std::f64::consts::PI, std::f64::consts::PI), ..self }
    }
}

pub(crate) fn heading(bicycle: &Player) -> f64 {
    libm::atan2(bicycle.axis().y, bicycle.axis().x)
}

pub(crate) fn placed(
    bicycle: Player,
    centre: Point3<f64>,
    heading: f64,
    speed: f64,
) -> Result<Player, SimulationError> {
    Ok(bicycle.at(centre, heading, speed)?)
}

/// Where `bicycle` is `dt` seconds on.
pub(crate) fn ride(
    bicycle: Player,
    controls: Controls,
    map: &Network,
    dt: f64,
) -> Result<Player, SimulationError> {
    let Controls { pedal, brake, steer, .. } = controls;
    let pedalling =
        pedal * PEDALLING * (1.0 - (bicycle.speed() / TOP_SPEED).powi(2)) - (1.0 - pedal) * ROLLING;
    let acceleration = if brake > 0.0 { -(brake * BRAKING).max(ROLLING) } else { pedalling };
    let (distance, speed) = advance(bicycle.speed(), acceleration, dt);
    let turning = if steer == 0.0 {
        STRAIGHTENING * angle_to_road(&bicycle, map) * speed.min(1.0)
    } else {
        TURNING.min(CORNERING / speed) * steer
    };
    let heading = heading(&bicycle) + turning * dt;
    let (sin, cos) = libm::sincos(heading);
    let mut centre = bicycle.centre() + Vector2::new(cos, sin).push(0.0) * distance;
    if let Some(ground) = map.nearest_lane(centre, Access::ANY_VEHICLE | Access::PEDESTRIAN) {
        centre.z = map[ground.segment].line().at(ground.s).0.z;
    }
    placed(bicycle, centre, heading, speed)
}

/// To the lane beneath, with it or against it. 0 inside a junction, off the road, and where the rider has clearly turned away.
fn angle_to_road(bicycle: &Player, map: &Network) -> f64 {
    let lane = crate::ground::lane_beneath(map, bicycle.centre());
    let along = lane.map(|it| map[it.segment].line().at(it.s).1);
    let angle = along.map(|it| libm::asin(bicycle.axis().perp(&it)) * it.dot(&bicycle.axis()).signum());
    angle.filter(|angle| angle.abs() < STRAIGHTENS_WITHIN).unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use ca2rve::road::VehicleKind;

    use super::*;

    fn after(steps: usize, controls: Controls, heading: f64, speed: f64) -> Player {
        // A lane runs east along y = -1.75.
        let map = Network::grid(2, 200.0).unwrap();
        let start = Player::new(Some(VehicleKind::Bicycle)).at(Point3::new(50.0, -1.75, 0.0), heading, speed);
        (0..steps).fold(start.unwrap(), |bicycle, _| ride(bicycle, controls, &map, 0.05).unwrap())
    }

    #[test]
    fn it_brakes_to_a_stop_and_never_reverses() {
        let stopped = after(100, Controls::default().with_brake(1.0).with_pedal(1.0), 0.0, 6.0);
        assert_eq!(stopped.speed(), 0.0);
        assert!((stopped.centre().x - 50.0 - 6.0 * 6.0 / (2.0 * 4.5)).abs() < 1e-6);
    }

    #[test]
    fn it_turns_the_way_that_it_is_steered_and_straightens_up_with_hands_off() {
        let steered = |share| Controls::default().with_steer(share);
        assert!(after(10, steered(1.0), 0.0, 4.0).axis().y > 0.4);
        assert!(after(10, steered(-9.0), 0.0, 4.0).axis().y < -0.4);
        assert!(after(60, steered(f64::NAN), 0.15, 4.0).axis().y.abs() < 0.001);
        assert!(after(60, steered(0.0), std::f64::consts::PI + 0.15, 4.0).axis().y.abs() < 0.001);
    }
}
