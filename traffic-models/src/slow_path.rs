//! Slow manoeuvres, forward and in reverse, by hybrid A* (Dolgov, Thrun, Montemerlo and Diebel 2008).

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use crate::Bicycle;

/// The length of one move, and the side of a cell in which one pose is kept, in wheelbases.
const MOVE: f64 = 0.2;
const CELL: f64 = 0.1;
/// Headings that are told apart, in radians.
const HEADING: f64 = 0.08;
/// What reversing costs for each metre, and what a change of gear and a turn of the wheel cost, in metres.
const REVERSING: f64 = 1.3;
const GEAR_CHANGE: f64 = 2.5;
const WHEEL_TURN: f64 = 0.8;
/// The estimate counts this many times, which finds a good path soon and not the best one.
const GREED: f64 = 2.5;
/// The search gives up after so many poses.
const MOST_POSES: usize = 8000;

/// A part of a slow path, for [`Bicycle::drive`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Arc {
    /// In radians to the left.
    pub steering: f64,
    /// The metres that the front axle rolls, negative in reverse.
    pub distance: f64,
}

impl Arc {
    /// With the wheel at `steering`, for `distance` metres.
    pub fn new(steering: f64, distance: f64) -> Self {
        Self { steering, distance }
    }
}

struct Node {
    pose: Bicycle,
    cost: f64,
    /// The node before, and the move from there.
    came_by: Option<(usize, Arc)>,
}

/// A path from `start` on which every pose `is_free`, to one for which nothing is `left_to_go`. The wheel is straight
/// or at full `lock`, in radians. `left_to_go` estimates the metres to the goal, and is 0 there.
///
/// ```
/// use ca2rve_traffic_models::{Bicycle, Point2, Vector2, slow_path};
///
/// // Turning round between two walls that are 7 m apart takes more than one go.
/// let car = Bicycle::new(Point2::new(0.0, -2.0), Vector2::x(), 2.8)?;
/// let is_free = |it: &Bicycle| it.front().y.abs() < 3.5 && it.rear().y.abs() < 3.5;
/// let left_to_go = |it: &Bicycle| 4.0 * (it.axis().x + 0.98).max(0.0);
/// let path = slow_path(car, 0.6, is_free, left_to_go).unwrap();
/// assert!(path.iter().any(|arc| arc.distance < 0.0));
/// # Ok::<(), ca2rve_traffic_models::ModelError>(())
/// ```
pub fn slow_path(
    start: Bicycle,
    lock: f64,
    mut is_free: impl FnMut(&Bicycle) -> bool,
    mut left_to_go: impl FnMut(&Bicycle) -> f64,
) -> Option<Vec<Arc>> {
    let wheelbase = start.wheelbase();
    let cell = |pose: &Bicycle, arc: Arc| {
        let place = (pose.rear() - start.rear()) / (CELL * wheelbase);
        let heading = libm::atan2(start.axis().perp(&pose.axis()), start.axis().dot(&pose.axis())) / HEADING;
        ([place.x, place.y, heading].map(|it| libm::round(it) as i32), arc.distance < 0.0)
    };
    let mut nodes = vec![Node { pose: start, cost: 0.0, came_by: None }];
    // Floats that are not negative sort as their bits do.
    let (mut open, mut visited) = (BinaryHeap::from([Reverse((0, 0))]), BTreeSet::new());
    while let Some(Reverse((_, index))) = open.pop() {
        let Node { pose: from, cost, came_by } = nodes[index];
        if came_by.is_some_and(|(_, arc)| !visited.insert(cell(&from, arc))) {
            continue;
        } else if left_to_go(&from) <= 0.0 {
            return Some(arcs_to(index, &nodes));
        } else if visited.len() > MOST_POSES {
            return None;
        }
        for (steering, way) in
            [0.0, lock, -lock].into_iter().flat_map(|steering| [(steering, MOVE), (steering, -MOVE)])
        {
            let (arc, mut pose) = (Arc { steering, distance: way * wheelbase }, from);
            pose.drive(arc.steering, arc.distance);
            if visited.contains(&cell(&pose, arc)) || !is_free(&pose) {
                continue;
            }
            let changes = came_by.map_or(0.0, |(_, last)| {
                GEAR_CHANGE * f64::from(last.distance * way < 0.0)
                    + WHEEL_TURN * f64::from(last.steering != steering)
            });
            let cost = cost + changes + arc.distance.abs() * if way < 0.0 { REVERSING } else { 1.0 };
            open.push(Reverse(((cost + GREED * left_to_go(&pose).max(0.0)).to_bits(), nodes.len())));
            nodes.push(Node { pose, cost, came_by: Some((index, arc)) });
        }
    }
    None
}

/// Moves that are alike are joined.
fn arcs_to(last: usize, nodes: &[Node]) -> Vec<Arc> {
    let mut arcs = Vec::<Arc>::new();
    for (_, arc) in std::iter::successors(nodes[last].came_by, |&(before, _)| nodes[before].came_by) {
        match arcs.last_mut().filter(|it| it.steering == arc.steering && it.distance * arc.distance > 0.0) {
            Some(alike) => alike.distance += arc.distance,
            None => arcs.push(arc),
        }
    }
    arcs.reverse();
    arcs
}
