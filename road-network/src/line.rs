//! Centre lines: polygonal chains of nodes, measured along their plan view.

use nalgebra::{Point3, Vector2};
use prefetch_index::prefetch_index;

/// A point of a centre line, with the width of the lane there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Node {
    position: Point3<f64>,
    width: f64,
}

impl Node {
    /// A node at `position`, where the lane is `width` metres wide.
    pub fn new(position: Point3<f64>, width: f64) -> Self {
        Self { position, width }
    }

    /// Where the node is.
    pub fn position(&self) -> Point3<f64> {
        self.position
    }

    /// The lane's width at the node.
    pub fn width(&self) -> f64 {
        self.width
    }
}

/// A node with what is needed to move on from it.
#[derive(Clone, Copy, Debug)]
struct Station {
    s: f64,
    node: Node,
    direction: Vector2<f64>,
    slope: f64,
}

/// A centre line in driving order. `s` counts metres from its start.
#[derive(Clone, Debug)]
pub struct Line {
    stations: Box<[Station]>,
    length: f64,
    /// The width, if it is the same throughout.
    width: Option<f64>,
}

/// Nodes closer than this give no usable direction.
const SAME_POINT: f64 = 1e-3;

/// A straight piece of a [`Line`]. The default one covers nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Piece {
    index: usize,
    start: f64,
    end: f64,
    origin: Point3<f64>,
    direction: Vector2<f64>,
    slope: f64,
}

impl Piece {
    /// Whether `s` lies on it.
    #[inline]
    pub fn covers(&self, s: f64) -> bool {
        self.start <= s && s < self.end
    }

    /// As [`Line::at`].
    #[inline]
    pub fn at(&self, s: f64) -> (Point3<f64>, Vector2<f64>) {
        (self.origin + self.direction.push(self.slope) * (s - self.start), self.direction)
    }
}

impl Line {
    /// A line too short to have a direction of its own runs along `fallback`.
    pub(crate) fn new(nodes: &[Node], fallback: Vector2<f64>) -> Self {
        let origin = Node::new(Point3::origin(), 0.0);
        let first = nodes.first().copied().unwrap_or(origin);
        let mut stations = Vec::with_capacity(nodes.len());
        let mut last = Station { s: 0.0, node: first, direction: fallback, slope: 0.0 };
        for &node in nodes {
            let step = node.position - last.node.position;
            let distance = step.xy().norm();
            if distance >= SAME_POINT {
                last.direction = step.xy() / distance;
                last.slope = step.z / distance;
                stations.push(last);
                last = Station { s: last.s + distance, node, ..last };
            }
        }
        stations.push(last);
        let width = Some(last.node.width).filter(|&width| stations.iter().all(|it| it.node.width == width));
        Self { stations: stations.into(), length: last.s, width }
    }

    /// The length in plan view.
    #[inline]
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The nodes, each with its `s`.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (f64, Node)> + DoubleEndedIterator + '_ {
        self.stations.iter().map(|station| (station.s, station.node))
    }

    #[inline]
    fn piece(&self, s: f64) -> usize {
        self.stations.partition_point(|station| station.s <= s).saturating_sub(1)
    }

    /// The point at `s` and the unit direction there. The line runs on straight past its ends.
    #[inline]
    pub fn at(&self, s: f64) -> (Point3<f64>, Vector2<f64>) {
        self.on_piece(self.piece(s), s)
    }

    /// As [`at`](Self::at), for a line that is not in the cache. There each probe of a binary search would wait for the last,
    /// so this walks from a guess.
    #[doc(hidden)]
    pub fn uncached_at(&self, s: f64) -> Point3<f64> {
        let guess = ((s / self.length * self.stations.len() as f64) as usize).min(self.stations.len() - 1);
        let before = self.stations[..=guess].iter().rposition(|it| it.s <= s).unwrap_or(0);
        let further = self.stations[before + 1..].iter().take_while(|it| it.s <= s).count();
        self.on_piece(before + further, s).0
    }

    /// The straight piece that holds `s`. Whoever moves along the line can keep it, and ask it instead.
    pub fn piece_at(&self, s: f64) -> Piece {
        self.numbered_piece(self.piece(s))
    }

    /// As [`piece_at`](Self::piece_at), and quicker if `s` lies on the piece after `last`.
    #[inline]
    pub fn piece_after(&self, last: &Piece, s: f64) -> Piece {
        // Whoever moves along the line needs these some steps later.
        prefetch_index(&self.stations, last.index + 3);
        prefetch_index(&self.stations, last.index + 4);
        let next = self.numbered_piece((last.index + 1).min(self.stations.len() - 1));
        if next.covers(s) { next } else { self.piece_at(s) }
    }

    #[inline]
    fn numbered_piece(&self, index: usize) -> Piece {
        let Station { s: start, node, direction, slope } = self.stations[index];
        let end = self.stations.get(index + 1).map_or(f64::INFINITY, |next| next.s);
        Piece { index, start, end, origin: node.position, direction, slope }
    }

    #[inline]
    fn on_piece(&self, piece: usize, s: f64) -> (Point3<f64>, Vector2<f64>) {
        let station = &self.stations[piece];
        let step = station.direction.push(station.slope) * (s - station.s);
        (station.node.position + step, station.direction)
    }

    /// The first point and the direction there.
    pub fn start(&self) -> (Point3<f64>, Vector2<f64>) {
        self.on_piece(0, 0.0)
    }

    /// The last point and the direction there.
    pub fn end(&self) -> (Point3<f64>, Vector2<f64>) {
        self.on_piece(self.stations.len() - 1, self.length)
    }

    /// The lane's width at `s`.
    #[inline]
    pub fn width_at(&self, s: f64) -> f64 {
        self.width.unwrap_or_else(|| self.changing_width_at(s))
    }

    fn changing_width_at(&self, s: f64) -> f64 {
        let index = self.piece(s);
        let here = &self.stations[index];
        self.stations.get(index + 1).map_or(here.node.width, |next| {
            let share = ((s - here.s) / (next.s - here.s)).clamp(0.0, 1.0);
            here.node.width + share * (next.node.width - here.node.width)
        })
    }

    /// The `s` of the nearest point in plan view, and how far to its left `point` lies.
    pub fn project(&self, point: Point3<f64>) -> (f64, f64) {
        self.project_between(point, 0.0, self.length)
    }

    /// As [`project`](Self::project), searching only the pieces from `from` to `to`.
    pub fn project_between(&self, point: Point3<f64>, from: f64, to: f64) -> (f64, f64) {
        let mut best = (f64::INFINITY, 0.0, 0.0);
        for index in self.piece(from)..=self.piece(to) {
            let station = &self.stations[index];
            let end = self.stations.get(index + 1).map_or(station.s, |next| next.s);
            let offset = (point - station.node.position).xy();
            let along = offset.dot(&station.direction).max(0.0).min(end - station.s);
            let squared = (offset - station.direction * along).norm_squared();
            if squared < best.0 {
                best = (squared, station.s + along, station.direction.perp(&offset));
            }
        }
        (best.1, best.2)
    }

    /// Of these pieces, the square of the least distance from `point` in space, and where that piece starts.
    pub(crate) fn nearest_piece(&self, point: Point3<f64>, pieces: std::ops::Range<usize>) -> (f64, f64) {
        let distances = self.stations[pieces.start..=pieces.end].windows(2).map(|ends| {
            let (offset, span) =
                (point - ends[0].node.position, ends[1].node.position - ends[0].node.position);
            let share = (offset.dot(&span) / span.norm_squared()).clamp(0.0, 1.0);
            ((offset - span * share).norm_squared(), ends[0].s)
        });
        distances.fold((f64::INFINITY, 0.0), |best, it| if it.0 < best.0 { it } else { best })
    }

    /// How far the line runs straight on from `s`, up to its end.
    pub(crate) fn straight_from(&self, s: f64) -> f64 {
        self.stations.get(self.piece(s) + 1).map_or(0.0, |next| next.s - s)
    }
}

/// The angle from direction `from` to direction `to`, anticlockwise, in (-π, π].
pub(crate) fn turn(from: Vector2<f64>, to: Vector2<f64>) -> f64 {
    libm::atan2(from.perp(&to), from.dot(&to))
}

/// The direction a quarter turn to the left.
pub(crate) fn left_of(direction: Vector2<f64>) -> Vector2<f64> {
    Vector2::new(-direction.y, direction.x)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_from_a_guess_finds_the_same_point_as_a_search() {
        for corners in [&[0.0][..], &[0.0, 0.1, 0.2, 0.3, 50.0], &[0.0, 49.0, 49.5, 50.0]] {
            let nodes =
                corners.iter().zip(0..).map(|(&x, y)| Node::new(Point3::new(x, f64::from(y % 2), 0.0), 3.0));
            let line = Line::new(&Vec::from_iter(nodes), Vector2::x());
            for s in (-20..600).map(|it| f64::from(it) / 10.0) {
                assert_eq!(line.uncached_at(s), line.at(s).0, "{corners:?} at {s}");
            }
        }
    }
}
