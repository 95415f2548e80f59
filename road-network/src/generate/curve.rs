//! Smooth curves between two directed points.

use crate::line::turn;
use crate::{Line, Node, Point3, SegmentSpec, Vector2};

/// Points of a cubic Bézier curve, which is close to a circular arc where the ends allow one.
pub(crate) fn between(
    (from, leaving): (Point3<f64>, Vector2<f64>),
    (to, arriving): (Point3<f64>, Vector2<f64>),
) -> Vec<Point3<f64>> {
    let chord = (to - from).xy();
    let angle = turn(leaving, arriving).abs();
    if angle < 1e-6 && leaving.perp(&chord).abs() < 1e-6 {
        return vec![from, to];
    }
    let quarter = libm::cos(angle / 4.0);
    let handle = chord.norm() / (3.0 * quarter * quarter);
    let (first, second) = (from + leaving.push(0.0) * handle, to - arriving.push(0.0) * handle);
    let pieces = (chord.norm() * (1.0 + angle / 4.0)).clamp(8.0, 400.0) as usize;
    let point = |index: usize| {
        let t = index as f64 / pieces as f64;
        let middle = first.lerp(&second, t);
        from.lerp(&first, t).lerp(&middle, t).lerp(&middle.lerp(&second.lerp(&to, t), t), t)
    };
    (0..=pieces).map(point).collect()
}

/// A connector from the end of `from` to the start of `to`, at the lower of their limits.
pub(crate) fn curve(from: &SegmentSpec, to: &SegmentSpec) -> SegmentSpec {
    let (before, after) = (Line::new(&from.nodes, Vector2::x()), Line::new(&to.nodes, Vector2::x()));
    let width = before.width_at(before.length()).min(after.width_at(0.0));
    let nodes = between(before.end(), after.start()).into_iter().map(|point| Node::new(point, width));
    let limits = from.limits.last().into_iter().chain(to.limits.first());
    let limit = limits.fold(f64::MAX, |lowest, &(_, limit)| limit.min(lowest));
    SegmentSpec::new(format!("{}>{}", from.name, to.name), nodes.collect())
        .speed_limit(limit)
        .access(from.access)
}
