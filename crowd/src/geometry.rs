//! Segments, discs and rays in the plane.

use nalgebra::{Point2, Vector2};

pub(crate) type Point = Point2<f64>;
pub(crate) type Vector = Vector2<f64>;

/// A segment that nobody crosses, from either side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wall {
    pub(crate) from: Point,
    pub(crate) to: Point,
}

impl Wall {
    /// The wall between two points.
    pub fn new(from: impl Into<Point2<f64>>, to: impl Into<Point2<f64>>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    /// Its two ends.
    pub fn ends(&self) -> [Point2<f64>; 2] {
        [self.from, self.to]
    }

    /// Its point that is nearest to `point`.
    pub fn nearest(&self, point: Point2<f64>) -> Point2<f64> {
        let along = self.to - self.from;
        let share = dot(point - self.from, along) / dot(along, along);
        if share > 0.0 { self.from + along * share.min(1.0) } else { self.from }
    }

    /// Whether it stands between two points.
    pub(crate) fn separates(&self, a: Point, b: Point) -> bool {
        turn(self.from, self.to, a) * turn(self.from, self.to, b) < 0.0
            && turn(a, b, self.from) * turn(a, b, self.to) <= 0.0
    }

    /// How far a disc can go in a unit direction before it touches.
    pub(crate) fn free_distance(&self, centre: Point, radius: f64, direction: Vector) -> f64 {
        let (from, to) = (self.from - centre, self.to - centre);
        let ends = time_to_touch(from, direction, radius).min(time_to_touch(to, direction, radius));
        let Some(along) = unit(to - from) else { return ends };
        let normal = left(along) * cross(along, from).signum();
        let closing = dot(direction, normal);
        if closing <= 0.0 {
            return ends;
        }
        let distance = (dot(from, normal) - radius).max(0.0) / closing;
        let beside = (dot(from, along)..=dot(to, along)).contains(&(distance * dot(direction, along)));
        if beside { distance.min(ends) } else { ends }
    }
}

// Spelled out, because nalgebra's general forms are slow in builds without optimisation.
pub(crate) fn dot(a: Vector, b: Vector) -> f64 {
    a.x * b.x + a.y * b.y
}

/// Positive if `b` points to the left of `a`.
pub(crate) fn cross(a: Vector, b: Vector) -> f64 {
    a.x * b.y - a.y * b.x
}

/// Positive if `point` is to the left of the line from `a` to `b`.
pub(crate) fn turn(a: Point, b: Point, point: Point) -> f64 {
    cross(b - a, point - a)
}

pub(crate) fn length(vector: Vector) -> f64 {
    dot(vector, vector).sqrt()
}

pub(crate) fn left(vector: Vector) -> Vector {
    Vector::new(-vector.y, vector.x)
}

pub(crate) fn unit(vector: Vector) -> Option<Vector> {
    let length = length(vector);
    (length > 1e-9).then(|| vector * (1.0 / length))
}

/// When a point that leaves the origin at `velocity` enters a disc. It is infinite for a miss.
pub(crate) fn time_to_touch(centre: Vector, velocity: Vector, radius: f64) -> f64 {
    let closing = dot(centre, velocity);
    let outside = dot(centre, centre) - radius * radius;
    let discriminant = closing * closing - dot(velocity, velocity) * outside;
    if discriminant.min(closing) <= 0.0 {
        f64::INFINITY
    } else {
        outside.max(0.0) / (closing + discriminant.sqrt())
    }
}
