//! The delay and capacity of one way from a lane into the next road.

use ca2rve_road_network::{Network, Precedence, Segment, SegmentId, Sign};

use super::driving::{ACCELERATION, Drive, braking_loss, speed_after, starting_loss};
use super::lights::Light;
use crate::{Classes, EdgeId, SATURATION_FLOW};

/// Drivers keep this many seconds, plus `FRONT_TO_FRONT` metres, between fronts.
const TIME_GAP: f64 = 1.3;
const FRONT_TO_FRONT: f64 = 7.0;
/// The near stop at which a driver looks before giving way, in m/s.
const GIVE_WAY_SPEED: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Passage {
    pub lane: SegmentId,
    pub to: EdgeId,
    pub classes: Classes,
    pub angle: f64,
    pub length: f64,
    pub delay: f64,
    pub green_share: f64,
    pub capacity: f64,
}

impl Passage {
    /// `via` is a connector, or `next` itself where the lanes join directly.
    pub fn new(network: &Network, drives: &[Drive], [lane, via, next]: [SegmentId; 3]) -> Option<Self> {
        let classes = Classes::from(
            network[lane].permissions() & network[via].permissions() & network[next].permissions(),
        );
        let (before, after) = (drives[lane.index()].last_speed, drives[next.index()].first_speed);
        let connector = (via != next).then(|| &network[via]);
        let length = connector.map_or(0.0, Segment::length);
        let joint = before.min(after);
        let direct = Drive { seconds: 0.0, first_speed: joint, last_speed: joint, least_speed: joint };
        let drive = if via == next { direct } else { drives[via.index()] };
        // The delay of a driver who crosses the line at no more than `speed`.
        let delay_from = |speed: f64| {
            let entry = speed.min(before).min(drive.first_speed);
            let free_exit = speed_after(entry, length);
            let crossing = if free_exit < drive.least_speed {
                (free_exit - entry) / ACCELERATION
            } else {
                drive.seconds + starting_loss(drive.least_speed, entry)
            };
            let exit = free_exit.min(drive.last_speed);
            braking_loss(before, entry) + crossing + starting_loss(after, exit)
        };
        let light =
            connector.and_then(Segment::light).map(|(plan, light)| Light::new(&network.cycle(plan), light));
        let line_speed = connector.filter(|_| light.is_none()).map_or(f64::INFINITY, speed_at_line);
        let light = light.unwrap_or(Light::ABSENT);
        let rolling = (1.0 - light.stop_share) * delay_from(line_speed);
        let clearing_speed =
            drive.least_speed.min((line_speed + speed_after(line_speed, FRONT_TO_FRONT)) / 2.0);
        let flow = SATURATION_FLOW.min(1.0 / (TIME_GAP + FRONT_TO_FRONT / clearing_speed));
        (classes != Classes::NONE).then_some(Self {
            lane,
            to: network[next].road()?.into(),
            classes,
            angle: connector.map_or(0.0, Segment::turn),
            length,
            delay: rolling + light.stop_share * delay_from(0.0) + light.wait,
            green_share: light.green_share,
            capacity: flow * light.green_share,
        })
    }
}

/// The speed to which the rules of an unsignalled junction bring a driver down.
fn speed_at_line(connector: &Segment) -> f64 {
    let gives_way = connector.conflicts().iter().any(|conflict| conflict.precedence == Precedence::Theirs);
    match connector.sign() {
        Some(Sign::Stop) => 0.0,
        _ if gives_way => GIVE_WAY_SPEED,
        _ => f64::INFINITY,
    }
}
