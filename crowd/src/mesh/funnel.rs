//! Which way to walk in a channel of triangles: the funnel algorithm, with a circle round each corner.

use super::NavMesh;
use crate::geometry::{Point, Vector, cross, dot, left, length};
use crate::{Side, Wall};

/// The gap at which people like to pass a corner, in metres.
const BERTH: f64 = 0.04;

/// The narrowest place within so many metres of a corner is the width of its passage.
const BESIDE: f64 = 4.0;

/// A point to walk to, or to pass at a distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Aim {
    pub point: Point,
    /// How far to the left of the point to pass. It is negative for the right, and zero for the goal.
    pub berth: f64,
    /// The width of the passage beside a corner.
    #[cfg_attr(feature = "serde", serde(default))]
    pub width: f64,
}

impl Aim {
    /// The unit direction of the tangent from `position`, and its length.
    pub fn tangent(&self, position: Point) -> (Vector, f64) {
        let offset = self.point - position;
        let distance = length(offset).max(1e-9);
        let sin = (self.berth / distance).clamp(-1.0, 1.0);
        let cos = (1.0 - sin * sin).sqrt();
        ((offset * cos + left(offset) * sin) / distance, distance * cos)
    }
}

#[derive(Clone, Copy)]
struct Bound {
    aim: Aim,
    direction: Vector,
    distance: f64,
}

impl NavMesh {
    /// What to head for from `position`. The channel lists the edges to cross, last first.
    pub(crate) fn aim(&self, position: Point, radius: f64, channel: &[u32], goal: Point) -> Aim {
        let aim = self.funnel(position, radius, channel, goal);
        let is_beside =
            |&&edge: &&u32| self.segment(edge).ends().iter().any(|&end| length(end - aim.point) < BESIDE);
        let widths =
            channel.iter().filter(|_| aim.berth != 0.0).filter(is_beside).map(|&edge| self.width(edge));
        Aim { width: widths.reduce(f64::min).unwrap_or(0.0), ..aim }
    }

    fn funnel(&self, position: Point, radius: f64, channel: &[u32], goal: Point) -> Aim {
        let bound = |point, berth| {
            let aim = Aim { point, berth, width: 0.0 };
            let (direction, distance) = aim.tangent(position);
            Bound { aim, direction, distance }
        };
        let corner = |point: Point, side: Side, width: f64| {
            let berth = (radius + BERTH).min(0.5 * width).min(length(goal - point));
            bound(point, -side.sign() * berth)
        };
        let target = bound(goal, 0.0);
        let mut funnel: Option<(Bound, Bound)> = None;
        for &edge in channel.iter().rev() {
            let (Wall { from, to }, width) = (self.segment(edge), self.width(edge));
            let (new_left, new_right) = (corner(to, Side::Left, width), corner(from, Side::Right, width));
            let (left, right) = funnel.get_or_insert((new_left, new_right));
            if cross(left.direction, new_left.direction) < 0.0 {
                *left = new_left;
            }
            if cross(right.direction, new_right.direction) > 0.0 {
                *right = new_right;
            }
            // Seen from on the edge itself, the funnel is wide open and not closed.
            let open = cross(right.direction, left.direction) > 0.0
                || (dot(right.direction, left.direction) < 0.0
                    && cross(right.aim.point - position, left.aim.point - position) >= 0.0);
            if !open {
                return if left.distance < right.distance { left.aim } else { right.aim };
            }
        }
        let Some((left, right)) = funnel else { return target.aim };
        let hides = |bound: &Bound, side: Side| {
            side.sign() * cross(bound.direction, target.direction) > 0.0 && bound.distance < target.distance
        };
        match (hides(&left, Side::Left), hides(&right, Side::Right)) {
            (true, true) if right.distance < left.distance => right.aim,
            (true, _) => left.aim,
            (false, true) => right.aim,
            (false, false) => target.aim,
        }
    }
}
