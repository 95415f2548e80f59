//! When two rectangles that each move in a straight line come to touch.

use ca2rve::road_network::{Network, Point3, SegmentId, Vector2};
use smallvec::{SmallVec, smallvec};

use crate::collision::Footprint;

/// Paths cross from 30°, as in SSAM (Gettman et al. 2008): the cosine.
pub(super) const PARALLEL: f64 = 0.866;

/// A short part of a body's way, along which it does not turn.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub start: Footprint,
    pub shift: Vector2<f64>,
}

impl Leg {
    #[inline]
    pub fn between(from: &Footprint, to: &Footprint) -> Self {
        let mut start = *from;
        start.axis = (from.axis + to.axis).try_normalize(1e-6).unwrap_or(to.axis);
        Self { start, shift: (to.centre - from.centre).xy() }
    }

    pub fn at(&self, share: f64) -> Footprint {
        self.start.shifted(self.shift * share)
    }

    /// The separating axes, each with the distance along it within which the two overlap.
    #[inline]
    fn axes(&self, other: &Self) -> impl Iterator<Item = (Vector2<f64>, f64)> {
        let (a, b) = (&self.start, &other.start);
        [a.left(), b.left(), a.axis, b.axis].into_iter().map(|axis| (axis, a.reach(axis) + b.reach(axis)))
    }

    /// The share of both legs after which the two first touch.
    #[inline]
    pub fn contact(&self, other: &Self) -> Option<f64> {
        let (offset, shift) = ((other.start.centre - self.start.centre).xy(), other.shift - self.shift);
        let (mut first, mut last) = (0.0_f64, 1.0_f64);
        for (axis, reach) in self.axes(other) {
            let (from, by) = (offset.dot(&axis), shift.dot(&axis));
            if from.min(from + by) >= reach || from.max(from + by) <= -reach {
                return None;
            } else if by != 0.0 {
                let ends = [(-reach - from) / by, (reach - from) / by];
                (first, last) = (first.max(ends[0].min(ends[1])), last.min(ends[0].max(ends[1])));
            }
        }
        (first < last && self.start.is_level_with(&other.start)).then_some(first)
    }

    /// The shares of this leg and of an `earlier` one at which the two cover common ground the soonest after each other.
    /// That leg began so many legs `before`.
    pub fn encroachment(&self, earlier: &Self, before: f64) -> Option<[f64; 2]> {
        let offset = (earlier.start.centre - self.start.centre).xy();
        let mut shares: SmallVec<[Vector2<f64>; 16]> =
            smallvec![Vector2::zeros(), Vector2::x(), Vector2::repeat(1.0), Vector2::y()];
        for (axis, reach) in self.axes(earlier) {
            let (from, by) =
                (offset.dot(&axis), Vector2::new(-self.shift.dot(&axis), earlier.shift.dot(&axis)));
            clip(&mut shares, |it| reach - from - by.dot(it));
            clip(&mut shares, |it| reach + from + by.dot(it));
        }
        clip(&mut shares, |it| before + it.x - it.y);
        let soonest = shares.into_iter().min_by(|a, b| (a.x - a.y).total_cmp(&(b.x - b.y)));
        soonest.filter(|_| self.start.is_level_with(&earlier.start)).map(Into::into)
    }
}

/// Keeps the part of a convex polygon in which the linear `slack` is not negative (Sutherland and Hodgman 1974).
fn clip(polygon: &mut SmallVec<[Vector2<f64>; 16]>, slack: impl Fn(&Vector2<f64>) -> f64) {
    let corners = std::mem::take(polygon);
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (a, b) = (slack(from), slack(to));
        polygon.extend((a >= 0.0).then_some(*from));
        polygon.extend(((a >= 0.0) != (b >= 0.0)).then(|| from + (to - from) * (a / (a - b))));
    }
}

/// Whether one segment leads to the other, or both branch off one lane.
pub(super) fn are_one_way(map: &Network, segments: [Option<SegmentId>; 2]) -> bool {
    let [Some(a), Some(b)] = segments else { return false };
    a == b
        || map[a].successors().contains(&b)
        || map[b].successors().contains(&a)
        || map[a].predecessors().iter().any(|it| map[b].predecessors().contains(it))
}

/// The point of `body` that is nearest to the middle of `striker`'s front, and how far that is.
pub(super) fn struck_at(striker: &Footprint, body: &Footprint) -> (Point3<f64>, f64) {
    let front = striker.centre + striker.axis.push(0.0) * striker.reach(striker.axis);
    let part = |axis: Vector2<f64>| {
        axis * axis.dot(&(front - body.centre).xy()).clamp(-body.reach(axis), body.reach(axis))
    };
    let point = body.centre + (part(body.axis) + part(body.left())).push(0.0);
    (point, (point - front).xy().norm())
}
