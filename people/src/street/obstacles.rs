//! The shortest way on foot round everything that is seen to stand, by a visibility graph of their corners.

use ca2rve_decision::Situation;
use ca2rve_traffic::protocol::Noticed;
use ca2rve_traffic::{Glimpse, Prop, Walker};
use nalgebra::Point3;
use petgraph::algo::astar;
use petgraph::graph::{NodeIndex, UnGraph};
use smallvec::SmallVec;

use super::crossing::STANDING;
use super::footing::TOUCHING;
use super::way::right_of;

/// What a person's centre keeps from a thing, in metres: at a corner, on a straight stretch, and at the very least.
const ROUNDING: f64 = 0.55;
const CLEARANCE: f64 = TOUCHING + 0.03;
const SQUEEZED: f64 = 0.2;
/// A corner this near has been reached.
const REACHED: f64 = 0.25;

/// The vehicles and props that somebody sees standing.
pub(super) struct Obstacles(SmallVec<[Prop; 8]>);

/// The points of a walk, from its start to its end.
pub(super) struct Path(SmallVec<[Point3<f64>; 4]>);

impl Path {
    pub fn length(&self) -> f64 {
        self.0.windows(2).map(|ends| (ends[1] - ends[0]).xy().norm()).sum()
    }

    pub fn corners(&self) -> &[Point3<f64>] {
        &self.0[1..self.0.len() - 1]
    }

    /// The point to make for.
    pub fn next(&self) -> Point3<f64> {
        let mut ahead = self.corners().iter().filter(|&it| (it - self.0[0]).xy().norm() > REACHED);
        *ahead.next().unwrap_or(&self.0[self.0.len() - 1])
    }
}

/// The coordinates of `point` along `body` and across it.
fn local(body: &Prop, point: Point3<f64>) -> [f64; 2] {
    let offset = (point - body.centre()).xy();
    [body.axis().dot(&offset), body.axis().perp(&offset)]
}

/// By how much `body` would have to grow on every side to reach `point`.
fn margin(body: &Prop, point: Point3<f64>) -> f64 {
    let ([along, across], size) = (local(body, point), body.size());
    (along.abs() - size[0] / 2.0).max(across.abs() - size[1] / 2.0)
}

/// The slab test. Somebody who is close to `body` already may go on as long as they get no closer.
fn blocks(body: &Prop, a: Point3<f64>, b: Point3<f64>) -> bool {
    let berth = CLEARANCE.min(margin(body, a) - 0.01).max(SQUEEZED);
    let (from, to, mut within) = (local(body, a), local(body, b), 0.0..1.0_f64);
    for side in 0..2 {
        let half = body.size()[side] / 2.0 + berth;
        let shares = [-half, half].map(|face| (face - from[side]) / (to[side] - from[side]));
        within = shares[0].min(shares[1]).max(within.start)..shares[0].max(shares[1]).min(within.end);
    }
    !within.is_empty()
}

impl Obstacles {
    pub fn seen(situation: &Situation<'_, Glimpse, Walker>) -> Self {
        let standing = situation.memory().percepts().iter().filter_map(|percept| match percept.data().0 {
            Noticed::Thing(body, speed) if speed <= STANDING => Some(body),
            _ => None,
        });
        Self(standing.collect())
    }

    pub fn leave_room_at(&self, point: Point3<f64>) -> bool {
        self.0.iter().all(|body| margin(body, point) > CLEARANCE)
    }

    pub fn block(&self, from: Point3<f64>, to: Point3<f64>) -> bool {
        self.0.iter().any(|body| blocks(body, from, to))
    }

    /// The shortest way. There is none through a gap that is too narrow for a body.
    pub fn path(&self, from: Point3<f64>, to: Point3<f64>) -> Option<Path> {
        if !self.block(from, to) {
            return Some(Path([from, to].into_iter().collect()));
        }
        let corners = self.0.iter().flat_map(|body| {
            let [along, across] = [0, 1].map(|side| body.size()[side] / 2.0 + ROUNDING);
            [(along, across), (along, -across), (-along, across), (-along, -across)]
                .map(|(x, y)| body.centre() + (body.axis() * x + right_of(body.axis()) * y).push(0.0))
        });
        let mut graph = UnGraph::<Point3<f64>, f64>::default();
        for point in [from, to].into_iter().chain(corners.filter(|&corner| self.leave_room_at(corner))) {
            let (earlier, node) = (graph.node_indices(), graph.add_node(point));
            for other in earlier {
                if !self.block(graph[other], point) {
                    graph.add_edge(other, node, (graph[other] - point).xy().norm());
                }
            }
        }
        let beeline = |node: NodeIndex| (graph[node] - to).xy().norm();
        let (_, nodes) = astar(&graph, 0.into(), |node| node.index() == 1, |edge| *edge.weight(), beeline)?;
        Some(Path(nodes.into_iter().map(|node| graph[node]).collect()))
    }
}

#[cfg(test)]
mod tests {
    use nalgebra::Vector2;

    use super::*;

    /// Cars of 5 m by 2 m along the x axis, `gap` metres apart.
    fn queue(cars: i32, gap: f64) -> Obstacles {
        let car = |x: f64| Prop::flat(Point3::new(x, 0.0, 0.0), Vector2::x(), [5.0, 2.0]);
        Obstacles((0..cars).map(|number| car(f64::from(number) * (5.0 + gap))).collect())
    }

    #[test]
    fn a_path_leads_through_a_gap_only_if_a_body_fits() {
        let over = |gap: f64| {
            let [from, to] = [-4.0, 4.0].map(|y| Point3::new(2.5 + gap / 2.0, y, 0.0));
            queue(3, gap).path(from, to).expect("the queue has an end").length()
        };
        assert!((over(1.2) - 8.0).abs() < 1e-9);
        // Round the first car: to its corner, along its end, and back.
        let slant = f64::hypot(2.7 + 2.5 + ROUNDING, 4.0 - 1.0 - ROUNDING);
        assert!((over(0.4) - (2.0 * slant + 2.0 + 2.0 * ROUNDING)).abs() < 1e-9);
    }

    #[test]
    fn no_path_leads_out_of_a_pen_or_into_a_thing() {
        let side = |x, y, axis| Prop::flat(Point3::new(x, y, 0.0), axis, [5.0, 2.0]);
        let pen =
            [-1.0, 1.0].map(|it| [side(0.0, 3.0 * it, Vector2::x()), side(4.0 * it, 0.0, Vector2::y())]);
        let (pen, outside) = (Obstacles(pen.concat().into()), Point3::new(20.0, 0.0, 0.0));
        assert!(pen.path(Point3::origin(), outside).is_none());
        assert!(pen.path(outside, Point3::new(4.0, 0.0, 0.0)).is_none());
        assert!(pen.path(outside, Point3::new(-20.0, 0.0, 0.0)).is_some());
    }

    #[test]
    fn somebody_who_is_pressed_against_a_car_finds_a_way_along_it() {
        let path = queue(1, 0.0).path(Point3::new(1.0, -1.3, 0.0), Point3::new(1.0, 4.0, 0.0));
        assert_eq!(path.map(|it| it.next()), Some(Point3::new(2.5 + ROUNDING, -1.0 - ROUNDING, 0.0)));
    }
}
