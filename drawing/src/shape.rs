//! Outlines that follow a centre line.

use std::ops::Range;

use ca2rve_road_network::{Line, Side};

use super::Point;

/// In metres.
const TOLERANCE: f64 = 0.02;

/// A point of a centre line, with the direction and the lane's width there.
#[derive(Clone, Copy)]
pub struct Rib {
    pub s: f64,
    pub centre: Point,
    pub along: Point,
    pub width: f64,
}

impl Rib {
    /// At a node, the direction is halfway between those of the pieces that meet there.
    pub fn at(line: &Line, s: f64) -> Self {
        let ((centre, onward), (_, before)) = (line.at(s + 1e-6), line.at(s - 1e-4));
        let along = (onward + before).try_normalize(1e-6).unwrap_or(onward);
        Self { s, centre: centre.coords.xy(), along, width: line.width_at(s) }
    }

    pub fn point(&self, ahead: f64, left: f64) -> Point {
        self.centre + self.along * ahead + Point::new(-self.along.y, self.along.x) * left
    }

    pub fn rectangle(&self, ahead: Range<f64>, left: Range<f64>) -> Vec<Point> {
        [(ahead.start, left.start), (ahead.end, left.start), (ahead.end, left.end), (ahead.start, left.end)]
            .map(|(ahead, left)| self.point(ahead, left))
            .into()
    }
}

/// A stretch of a lane.
pub struct Ribbon(Vec<Rib>);

impl Ribbon {
    pub fn new(line: &Line, span: Range<f64>) -> Self {
        let inner = line.nodes().map(|(s, _)| s).filter(|&s| span.start + 0.01 < s && s < span.end - 0.01);
        Self([span.start].into_iter().chain(inner).chain([span.end]).map(|s| Rib::at(line, s)).collect())
    }

    /// The line `beyond` metres outside the lane's edge.
    pub fn edge(&self, side: Side, beyond: f64) -> Vec<Point> {
        self.slanted_edge(side, [beyond; 2])
    }

    /// The same, from one distance to another. The loops inside a tight bend are left out.
    pub fn slanted_edge(&self, side: Side, [from, to]: [f64; 2]) -> Vec<Point> {
        let [first, .., last] = self.0[..] else { return Vec::new() };
        let mut points: Vec<Point> = Vec::with_capacity(self.0.len());
        for rib in &self.0 {
            let beyond = from + (to - from) * (rib.s - first.s) / (last.s - first.s).max(1e-6);
            let point = rib.point(0.0, side.sign() * (rib.width / 2.0 + beyond));
            if points.last().is_none_or(|last| (point - last).dot(&rib.along) > 0.0) {
                points.push(point);
            }
        }
        points
    }

    pub fn outline(&self) -> Vec<Point> {
        between(self.edge(Side::Right, 0.0), self.edge(Side::Left, 0.0))
    }
}

/// The area between two lines that run the same way.
pub fn between(mut one: Vec<Point>, other: Vec<Point>) -> Vec<Point> {
    one.extend(other.into_iter().rev());
    one
}

/// `points` without those that lie within [`TOLERANCE`] of a straight line (Douglas and Peucker 1973).
pub fn simplified(points: &[Point]) -> Vec<Point> {
    let (mut kept, mut spans) = (Vec::new(), vec![points]);
    while let Some(span) = spans.pop() {
        let [first, inner @ .., last] = span else { continue };
        let (chord, length) = (last - first, (last - first).norm_squared().max(1e-12));
        let distance = |point: &Point| {
            (point - first - chord * ((point - first).dot(&chord) / length).clamp(0.0, 1.0)).norm()
        };
        let farthest = (1..).zip(inner.iter().map(distance)).max_by(|a, b| a.1.total_cmp(&b.1));
        match farthest.filter(|&(_, distance)| distance > TOLERANCE) {
            Some((index, _)) => spans.extend([&span[index..], &span[..=index]]),
            None => kept.push(*first),
        }
    }
    kept.extend(points.last());
    kept
}
