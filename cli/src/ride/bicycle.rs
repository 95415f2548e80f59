//! How keys move a bicycle. The numbers are this project's choice, for a keyboard.

use anyhow::Result;
use ca2rve::road::Player;
use ca2rve::traffic_models::advance;
use ca2rve_road_network::{Access, Network, Vector2};
use serde::Deserialize;

/// In m/s: the stock cyclist's, for which the lessons are timed. Pedalling weakens toward it.
const TOP_SPEED: f64 = 5.5;
/// In m/s²: pedalling from rest, braking, and rolling.
const PEDALLING: f64 = 1.5;
const BRAKING: f64 = 4.5;
const ROLLING: f64 = 0.1;
/// The fastest turn in rad/s, at which a standing rider also lifts the bicycle round.
const TURNING: f64 = 0.9;
/// The greatest sideways acceleration in m/s², a lean of 22°.
const CORNERING: f64 = 4.0;
/// With hands off, a bicycle within this angle of its lane straightens up, at this rate per second.
/// Keys are too coarse to hold a line without that.
const STRAIGHTENS_WITHIN: f64 = 0.2;
const STRAIGHTENING: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    pub pedal: bool,
    pub brake: bool,
    pub left: bool,
    pub right: bool,
}

impl Keys {
    pub fn is_any_down(self) -> bool {
        self != Self::default()
    }
}

/// Where `bicycle` is `dt` seconds on.
pub fn ride(bicycle: Player, keys: Keys, map: &Network, dt: f64) -> Result<Player> {
    let pedalling =
        if keys.pedal { PEDALLING * (1.0 - (bicycle.speed() / TOP_SPEED).powi(2)) } else { -ROLLING };
    let (distance, speed) = advance(bicycle.speed(), if keys.brake { -BRAKING } else { pedalling }, dt);
    let turning = if keys.left == keys.right {
        STRAIGHTENING * angle_to_lane(&bicycle, map) * speed.min(1.0)
    } else {
        TURNING.min(CORNERING / speed) * if keys.left { 1.0 } else { -1.0 }
    };
    let heading = bicycle.axis().y.atan2(bicycle.axis().x) + turning * dt;
    let mut centre = bicycle.centre() + Vector2::new(heading.cos(), heading.sin()).push(0.0) * distance;
    if let Some(ground) = map.nearest_lane(centre, Access::ANY_VEHICLE | Access::PEDESTRIAN) {
        centre.z = map[ground.segment].line().at(ground.s).0.z;
    }
    Ok(bicycle.at(centre, heading, speed)?)
}

/// 0 inside a junction, off the road, and where the rider has clearly turned away.
fn angle_to_lane(bicycle: &Player, map: &Network) -> f64 {
    let lane = bicycle.place(map).filter(|it| map[it.segment].road().is_some());
    let angle = lane.map(|it| bicycle.axis().perp(&map[it.segment].line().at(it.s).1).asin());
    angle.filter(|angle| angle.abs() < STRAIGHTENS_WITHIN).unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use ca2rve::road::VehicleKind;
    use ca2rve_road_network::Point3;

    use super::*;

    fn after(steps: usize, keys: Keys, heading: f64, speed: f64) -> Player {
        // A lane runs east along y = -1.75.
        let map = Network::grid(2, 200.0).unwrap();
        let start = Player::new(Some(VehicleKind::Bicycle)).at(Point3::new(50.0, -1.75, 0.0), heading, speed);
        (0..steps).fold(start.unwrap(), |bicycle, _| ride(bicycle, keys, &map, 0.05).unwrap())
    }

    #[test]
    fn it_brakes_to_a_stop_and_never_reverses() {
        let stopped = after(100, Keys { brake: true, pedal: true, ..Keys::default() }, 0.0, 6.0);
        assert_eq!(stopped.speed(), 0.0);
        assert!((stopped.centre().x - 50.0 - 6.0 * 6.0 / (2.0 * 4.5)).abs() < 1e-6);
    }

    #[test]
    fn it_turns_the_way_of_the_key_and_straightens_up_without_one() {
        assert!(after(10, Keys { left: true, ..Keys::default() }, 0.0, 4.0).axis().y > 0.4);
        assert!(after(10, Keys { right: true, ..Keys::default() }, 0.0, 4.0).axis().y < -0.4);
        assert!(after(60, Keys::default(), 0.15, 4.0).axis().y.abs() < 0.001);
    }
}
