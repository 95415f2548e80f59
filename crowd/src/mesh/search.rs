//! Shortest paths at any angle, by A* over cones of sight as in Polyanya (Cui, Harabor and Grastien
//! 2017). Edges that are too short for the body count as walls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{NavMesh, Spot, edges, next, previous};
use crate::geometry::{Point, dot, left, length, turn};
use crate::{CrowdError, Wall};

/// No search keeps more nodes than this.
const BUDGET: usize = 2_000_000;

#[derive(Clone, Copy, Debug)]
enum Reach {
    /// The root lies in this triangle, so all of it is in sight.
    Start(u32),
    /// The root is the corner at which this edge starts.
    Corner(u32),
    /// The root sees into a triangle through a part of this edge.
    Cone {
        edge: u32,
        left: Point,
        right: Point,
    },
    Goal,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    reach: Reach,
    /// The last point at which the path turned, and the length of the path up to it.
    root: Point,
    walked: f64,
    parent: Option<u32>,
    /// The edge by which the parent's triangle was left.
    crossed: Option<u32>,
}

/// The memory of a search, which can be used again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    nodes: Vec<Node>,
    /// By the bits of the estimate, which sort as it does. Among equals the newest comes first.
    open: BinaryHeap<(Reverse<u64>, u32)>,
    /// The shortest walk so far to each corner of each triangle.
    best: Vec<f64>,
}

impl Search {
    /// The edges to cross, last first.
    pub fn channel(
        &mut self,
        mesh: &NavMesh,
        (from, to): (Spot, Spot),
        radius: f64,
        channel: &mut Vec<u32>,
    ) -> Result<(), CrowdError> {
        let goal = self.run(mesh, from, to, radius)?;
        channel.clear();
        for edge in self.back_from(goal).filter_map(|node| node.crossed) {
            if channel.last().copied() == mesh.twin(edge) {
                channel.pop();
            } else {
                channel.push(edge);
            }
        }
        Ok(())
    }

    pub(super) fn corners(
        &mut self,
        mesh: &NavMesh,
        from: Spot,
        to: Spot,
        radius: f64,
    ) -> Result<Vec<Point>, CrowdError> {
        let goal = self.run(mesh, from, to, radius)?;
        let mut corners = vec![to.point];
        for root in self.back_from(goal).map(|node| node.root) {
            while let [.., a, b] = corners[..]
                && length(Wall::new(a, root).nearest(b) - b) < 1e-6
            {
                corners.pop();
            }
            corners.push(root);
        }
        corners.reverse();
        Ok(corners)
    }

    fn back_from(&self, node: u32) -> impl Iterator<Item = &Node> {
        let node = &self.nodes[node as usize];
        std::iter::successors(Some(node), |node| Some(&self.nodes[node.parent? as usize]))
    }

    fn run(&mut self, mesh: &NavMesh, from: Spot, to: Spot, radius: f64) -> Result<u32, CrowdError> {
        mesh.check_reachable(from, to, radius)?;
        self.best.resize(mesh.edge_count() as usize, f64::INFINITY);
        for node in self.nodes.drain(..) {
            if let Reach::Corner(edge) = node.reach {
                self.best[edge as usize] = f64::INFINITY;
            }
        }
        self.open.clear();
        let reach = Reach::Start(from.triangle);
        self.push(Node { reach, root: from.point, walked: 0.0, parent: None, crossed: None }, to.point);
        while let Some((_, index)) = self.open.pop().filter(|_| self.nodes.len() < BUDGET) {
            let node = Node { parent: Some(index), crossed: None, ..self.nodes[index as usize] };
            let mut expansion = Expansion { search: self, mesh, radius, goal: to, node };
            match node.reach {
                Reach::Goal => return Ok(index),
                Reach::Start(triangle) => expansion.inside(triangle, edges(triangle)),
                Reach::Corner(edge) => expansion.corner(edge),
                Reach::Cone { edge, left, right } => expansion.cone(edge, left, right),
            }
        }
        Err(CrowdError::Unreachable { from: from.point, to: to.point })
    }

    fn push(&mut self, node: Node, goal: Point) {
        let ahead = match node.reach {
            Reach::Cone { left, right, .. } => through(node.root, left, right, goal),
            Reach::Corner(edge) if node.walked >= self.best[edge as usize] - 1e-9 => return,
            Reach::Corner(edge) => {
                self.best[edge as usize] = node.walked;
                length(goal - node.root)
            }
            Reach::Start(_) | Reach::Goal => length(goal - node.root),
        };
        self.open.push((Reverse((node.walked + ahead).to_bits()), self.nodes.len() as u32));
        self.nodes.push(node);
    }
}

/// Makes the successors of one node.
struct Expansion<'a> {
    search: &'a mut Search,
    mesh: &'a NavMesh,
    radius: f64,
    goal: Spot,
    /// What successors inherit.
    node: Node,
}

impl Expansion<'_> {
    fn inside(&mut self, triangle: u32, far_edges: impl IntoIterator<Item = u32>) {
        if triangle == self.goal.triangle {
            return self.push(Node { reach: Reach::Goal, ..self.node });
        }
        edges(triangle).for_each(|edge| self.turn_at(edge));
        for edge in far_edges {
            let Wall { from, to } = self.mesh.segment(edge);
            self.look_through(edge, to, from);
        }
    }

    fn corner(&mut self, edge: u32) {
        if self.node.walked > self.search.best[edge as usize] {
            return;
        }
        self.inside(edge / 3, [next(edge)]);
        let round = [(edge, next as fn(u32) -> u32), (previous(edge), std::convert::identity)];
        for (crossed, same_corner) in round {
            if let Some(twin) = self.mesh.crossing(crossed, self.radius) {
                self.push(Node {
                    reach: Reach::Corner(same_corner(twin)),
                    crossed: Some(crossed),
                    ..self.node
                });
            }
        }
    }

    fn cone(&mut self, edge: u32, left: Point, right: Point) {
        let root = self.node.root;
        let sees = |point| turn(root, left, point) <= 0.0 && turn(root, right, point) >= 0.0;
        if edge / 3 == self.goal.triangle && sees(self.goal.point) {
            return self.push(Node { reach: Reach::Goal, ..self.node });
        }
        if sees(self.mesh.start(previous(edge))) {
            self.turn_at(previous(edge));
        }
        for far in [next(edge), previous(edge)] {
            let Wall { from, to } = self.mesh.segment(far);
            // Keeps the part of the far edge that is inside both sides of the cone.
            let (mut first, mut last) = (0.0_f64, 1.0_f64);
            for (through, sign) in [(left, -1.0), (right, 1.0)] {
                let (a, b) = (sign * turn(root, through, from), sign * turn(root, through, to));
                match (a < 0.0, b < 0.0) {
                    (true, true) => last = -1.0,
                    (true, false) => first = first.max(a / (a - b)),
                    (false, true) => last = last.min(a / (a - b)),
                    (false, false) => {}
                }
            }
            if first < last {
                let at = |share| if share == 1.0 { to } else { from + (to - from) * share };
                self.look_through(far, at(last), at(first));
            }
        }
    }

    fn turn_at(&mut self, edge: u32) {
        let root = self.mesh.start(edge);
        let walked = self.node.walked + length(root - self.node.root);
        self.push(Node { reach: Reach::Corner(edge), root, walked, ..self.node });
    }

    fn look_through(&mut self, edge: u32, left: Point, right: Point) {
        if let Some(twin) = self.mesh.crossing(edge, self.radius)
            && turn(self.node.root, right, left) > 0.0
        {
            self.push(Node {
                reach: Reach::Cone { edge: twin, left, right },
                crossed: Some(edge),
                ..self.node
            });
        }
    }

    fn push(&mut self, node: Node) {
        self.search.push(node, self.goal.point);
    }
}

/// The shortest distance from `root` to `goal` by way of the segment from `a` on the left to `b`.
fn through(root: Point, a: Point, b: Point, mut goal: Point) -> f64 {
    let beyond = left(b - a);
    let depth = dot(goal - a, beyond);
    if depth < 0.0 {
        goal -= beyond * (2.0 * depth / dot(beyond, beyond));
    }
    let by = match (turn(root, a, goal) > 0.0, turn(root, b, goal) < 0.0) {
        (false, false) => goal,
        (true, false) => a,
        (false, true) => b,
        (true, true) => root,
    };
    length(by - root) + length(goal - by)
}
