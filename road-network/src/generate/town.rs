//! The built-in town: an avenue with lights, side streets with crossroads, and a roundabout.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::streets::{self, Arm, LANE_WIDTH, Street};
use crate::builder::TOWN_SPEED;
use crate::line::left_of;
use crate::{Line, Network, NetworkBuilder, NetworkError, Node, Point3, SegmentSpec, Side, Sign, Vector2};

const EAST: Vector2<f64> = Vector2::new(1.0, 0.0);
const NORTH: Vector2<f64> = Vector2::new(0.0, 1.0);
const WEST: Vector2<f64> = Vector2::new(-1.0, 0.0);
const SOUTH: Vector2<f64> = Vector2::new(0.0, -1.0);

const AVENUE: Street = Street {
    lanes: [2; 2],
    lane_width: LANE_WIDTH,
    speed_limit: TOWN_SPEED,
    sign: Some(Sign::Priority),
    sidewalks: true,
};
const STREET: Street =
    Street { lanes: [1; 2], lane_width: LANE_WIDTH, speed_limit: TOWN_SPEED, sign: None, sidewalks: true };
const QUIET: Street = Street { speed_limit: 30.0 / 3.6, ..STREET };

const ROUNDABOUT: &str = "circus";
const LIGHTS: &str = "market";
const RING_RADIUS: f64 = 19.0;
/// The angle from an arm's axis to where its entry and exit meet the ring.
const MOUTH: f64 = 0.45;

/// The middles of the crosswalks, by the school and by the station.
const CROSSWALKS: [[f64; 2]; 2] = [[-70.0, 130.0], [40.0, -130.0]];

/// Name, position, and how far its lanes end from its middle.
const PLACES: [(&str, [f64; 2], f64); 10] = [
    ("westgate", [-300.0, 0.0], 12.0),
    (LIGHTS, [-110.0, 0.0], 12.0),
    ("bridge", [90.0, 0.0], 12.0),
    ("eastgate", [290.0, 0.0], 12.0),
    ("school", [-110.0, 130.0], 8.5),
    (ROUNDABOUT, [90.0, 130.0], 30.0),
    ("church", [-110.0, 240.0], 8.5),
    ("park", [90.0, 240.0], 8.5),
    ("mill", [-110.0, -130.0], 8.5),
    ("station", [90.0, -130.0], 8.5),
];

/// From, the direction of leaving it, to, the direction of arriving there, and the kind of street.
type Link = (usize, Vector2<f64>, usize, Vector2<f64>, Street);
const STREETS: [Link; 18] = [
    (0, EAST, 1, EAST, AVENUE),
    (1, EAST, 2, EAST, AVENUE),
    (2, EAST, 3, EAST, AVENUE),
    (1, NORTH, 4, NORTH, STREET),
    (2, NORTH, 5, NORTH, STREET),
    (4, EAST, 5, EAST, QUIET),
    (4, NORTH, 6, NORTH, QUIET),
    (5, NORTH, 7, NORTH, QUIET),
    (6, EAST, 7, EAST, QUIET),
    (0, NORTH, 4, EAST, STREET),
    (3, NORTH, 5, WEST, STREET),
    (1, SOUTH, 8, SOUTH, STREET),
    (2, SOUTH, 9, SOUTH, STREET),
    (8, EAST, 9, EAST, STREET),
    (0, SOUTH, 8, EAST, STREET),
    (3, SOUTH, 9, WEST, STREET),
    (0, WEST, 6, EAST, STREET),
    (3, EAST, 7, WEST, STREET),
];

impl Network {
    /// A small closed town with crossroads, a four-lane avenue, traffic lights, crosswalks and a
    /// roundabout.
    ///
    /// # Errors
    /// None in practice: the result is that of [`NetworkBuilder::build`].
    pub fn town() -> Result<Self, NetworkError> {
        let mut builder = NetworkBuilder::new(Side::Right);
        let mut arms = BTreeMap::<usize, Vec<Arm>>::new();
        let centre = |place: usize| Point3::new(PLACES[place].1[0], PLACES[place].1[1], 0.0);
        for (from, leaving, to, arriving, street) in STREETS {
            let start = centre(from) + leaving.push(0.0) * PLACES[from].2;
            let end = centre(to) - arriving.push(0.0) * PLACES[to].2;
            let names = [(from, to), (to, from)].map(|(a, b)| format!("{}-{}", PLACES[a].0, PLACES[b].0));
            let [first, last] = street.lay(&mut builder, names, &axis((start, leaving), (end, arriving)));
            arms.entry(from).or_default().push(first);
            arms.entry(to).or_default().push(last);
        }
        for (place, arms) in arms {
            let name = PLACES[place].0;
            if name == ROUNDABOUT {
                roundabout(&mut builder, centre(place), arms);
                continue;
            }
            let junction = streets::join(&mut builder, name.into(), &arms);
            if name == LIGHTS {
                builder.signalize(junction);
            }
        }
        for [x, y] in CROSSWALKS {
            builder.crosswalk(Point3::new(x, y - LANE_WIDTH, 0.0), Point3::new(x, y + LANE_WIDTH, 0.0), 4.0);
        }
        let mut town = builder.build()?;
        town.set_buildings(town.houses());
        Ok(town)
    }
}

/// The middle of a street, with its direction at each point.
fn axis(
    start: (Point3<f64>, Vector2<f64>),
    end: (Point3<f64>, Vector2<f64>),
) -> Vec<(Point3<f64>, Vector2<f64>)> {
    let nodes: Vec<_> =
        super::curve::between(start, end).into_iter().map(|point| Node::new(point, 0.0)).collect();
    let line = Line::new(&nodes, start.1);
    let inner = line
        .nodes()
        .skip(1)
        .take(nodes.len() - 2)
        .map(|(s, node)| (node.position(), (line.at(s - 0.01).1 + line.at(s + 0.01).1).normalize()));
    [start].into_iter().chain(inner).chain([end]).collect()
}

/// A one-way ring, with a junction at each arm where entering traffic gives way.
fn roundabout(builder: &mut NetworkBuilder, centre: Point3<f64>, mut arms: Vec<Arm>) {
    let bearing = |arm: &Arm| libm::atan2(-arm.inward.y, -arm.inward.x).rem_euclid(TAU);
    arms.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
    let mut ring = Vec::new();
    for (index, arm) in arms.iter().enumerate() {
        let sweep = (bearing(&arms[(index + 1) % arms.len()]) - bearing(arm)).rem_euclid(TAU) - 2.0 * MOUTH;
        let node = |step: u32| {
            let (sin, cos) = libm::sincos(MOUTH + sweep * f64::from(step) / 16.0);
            let outward = -arm.inward * cos - left_of(arm.inward) * sin;
            Node::new(centre + outward.push(0.0) * RING_RADIUS, LANE_WIDTH + 1.0)
        };
        let name = format!("{ROUNDABOUT}-{index}");
        let road = builder.road(name.clone());
        let spec = SegmentSpec::new(format!("{name}_0"), (0..=16).map(node).collect());
        ring.push(builder.lane(road, spec.speed_limit(QUIET.speed_limit)));
    }
    for (index, arm) in arms.iter().enumerate() {
        let junction = builder.junction(format!("{ROUNDABOUT}.{index}"));
        let (before, after) = (ring[(index + ring.len() - 1) % ring.len()], ring[index]);
        let ways = [
            (before, after, Sign::Priority),
            (before, arm.leaving[0], Sign::Priority),
            (arm.arriving[0], after, Sign::GiveWay),
        ];
        for (from, to, sign) in ways {
            builder.connector(junction, from, to, builder.curve(from, to).sign(sign));
        }
    }
}
