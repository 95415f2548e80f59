//! Streets between junctions, for the generated maps.

use std::f64::consts::PI;

use crate::line::{left_of, turn};
use crate::right_of_way::ALIGNED;
use crate::{Access, JunctionId, NetworkBuilder, Node, Point3, SegmentId, SegmentSpec, Sign, Vector2};

pub(crate) const LANE_WIDTH: f64 = 3.5;
const SIDEWALK_WIDTH: f64 = 2.5;

/// One end of a street: the lanes that reach a junction and those that leave it, kerb lane first.
#[derive(Clone)]
pub(crate) struct Arm {
    pub arriving: Vec<SegmentId>,
    pub leaving: Vec<SegmentId>,
    /// The direction of arriving traffic.
    pub inward: Vector2<f64>,
    pub sign: Option<Sign>,
}

/// How a street is made.
#[derive(Clone, Copy)]
pub(crate) struct Street {
    /// Onward and back.
    pub lanes: [usize; 2],
    pub lane_width: f64,
    pub speed_limit: f64,
    pub sign: Option<Sign>,
    pub sidewalks: bool,
}

impl Street {
    /// Lays the street with the middle of its carriageway along `axis`. Returns its arms at the start and end.
    pub fn lay(
        self,
        builder: &mut NetworkBuilder,
        names: [String; 2],
        axis: &[(Point3<f64>, Vector2<f64>)],
    ) -> [Arm; 2] {
        let back: Vec<_> = axis.iter().rev().map(|&(point, direction)| (point, -direction)).collect();
        let [there, home] = names;
        let (onward, returning) = (
            self.one_way(builder, there, axis, self.lanes[0]),
            self.one_way(builder, home, &back, self.lanes[1]),
        );
        let arm = |arriving: &[SegmentId], leaving: &[SegmentId], axis: &[(Point3<f64>, Vector2<f64>)]| Arm {
            arriving: arriving.to_vec(),
            leaving: leaving.to_vec(),
            inward: axis.last().map_or(Vector2::x(), |&(_, direction)| direction),
            sign: self.sign,
        };
        [arm(&returning, &onward, &back), arm(&onward, &returning, axis)]
    }

    fn one_way(
        self,
        builder: &mut NetworkBuilder,
        name: String,
        axis: &[(Point3<f64>, Vector2<f64>)],
        lanes: usize,
    ) -> Vec<SegmentId> {
        if lanes == 0 {
            return Vec::new();
        }
        let side = builder.layout.side.sign();
        let strip = |name: String, kerbward: f64, width: f64| {
            let node = |&(point, direction): &(Point3<f64>, Vector2<f64>)| {
                Node::new(point + left_of(direction).push(0.0) * (side * kerbward), width)
            };
            SegmentSpec::new(name, axis.iter().map(node).collect()).speed_limit(self.speed_limit)
        };
        let road = builder.road(name.clone());
        let kerb = (self.lanes[0] + self.lanes[1]) as f64 * self.lane_width / 2.0;
        if self.sidewalks {
            let sidewalk = strip(format!("{name}_walk"), kerb + SIDEWALK_WIDTH / 2.0, SIDEWALK_WIDTH);
            builder.lane(road, sidewalk.access(Access::PEDESTRIAN));
        }
        let lane = |index: usize| {
            strip(format!("{name}_{index}"), kerb - (index as f64 + 0.5) * self.lane_width, self.lane_width)
        };
        (0..lanes).map(|index| builder.lane(road, lane(index))).collect()
    }
}

/// Joins every arm to every other: turns to the kerb side from the kerb lane, turns across from the inner lane, and
/// straight on from each. Where there is only one way on, all lanes take it. Otherwise no turn doubles back.
pub(crate) fn join(builder: &mut NetworkBuilder, name: String, arms: &[Arm]) -> JunctionId {
    let junction = builder.junction(name);
    for (index, from) in arms.iter().enumerate() {
        let across = -builder.layout.side.sign();
        let exits = arms.iter().enumerate().filter(|(other, to)| *other != index && !to.leaving.is_empty());
        let mut exits: Vec<_> = exits.map(|(_, to)| (to, across * turn(from.inward, -to.inward))).collect();
        if exits.iter().any(|(_, angle)| angle.abs() < PI - ALIGNED) {
            exits.retain(|(_, angle)| angle.abs() < PI - ALIGNED);
        }
        for &(to, angle) in &exits {
            let lanes = from.arriving.iter().zip(&to.leaving);
            let pairs: Vec<_> = if exits.len() == 1 || angle.abs() < ALIGNED {
                lanes.collect()
            } else if (0.0..PI).contains(&angle) {
                from.arriving.last().zip(to.leaving.last()).into_iter().collect()
            } else {
                lanes.take(1).collect()
            };
            for (&lane, &exit) in pairs {
                let spec = builder.curve(lane, exit);
                builder.connector(junction, lane, exit, SegmentSpec { sign: from.sign, ..spec });
            }
        }
    }
    junction
}
