//! Plane geometry for floor plans.

use crate::Point;

pub(super) fn sides(polygon: &[Point]) -> impl Iterator<Item = [Point; 2]> + '_ {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

fn turn([a, b]: [Point; 2], point: Point) -> f64 {
    (b - a).perp(&(point - a))
}

/// Whether `point` is in `polygon`, by the even-odd rule.
pub fn encloses(polygon: &[nalgebra::Point2<f64>], point: nalgebra::Point2<f64>) -> bool {
    let is_crossed = |&[a, b]: &[Point; 2]| {
        (a.y > point.y) != (b.y > point.y) && (turn([a, b], point) > 0.0) == (b.y > a.y)
    };
    sides(polygon).filter(is_crossed).count() % 2 == 1
}

/// Whether `one` passes from one side of `other` to the other, between its ends or at one.
fn crosses(one: [Point; 2], other: [Point; 2]) -> bool {
    turn(other, one[0]) * turn(other, one[1]) < 0.0 && turn(one, other[0]) * turn(one, other[1]) <= 0.0
}

/// Whether a `leg` of a path comes to `line` between its ends, or passes it.
pub(crate) fn reaches(leg: [Point; 2], line: [Point; 2]) -> bool {
    crosses(leg, line)
        || turn(line, leg[1]).abs() < 1e-9 && (leg[1] - line[0]).dot(&(leg[1] - line[1])) <= 0.0
}

/// A point at which the outline crosses itself, or passes twice.
pub(super) fn self_crossing(polygon: &[Point]) -> Option<Point> {
    let mut sides: Vec<_> = sides(polygon).collect();
    let west = |[a, b]: &[Point; 2]| a.x.min(b.x);
    sides.sort_by(|a, b| west(a).total_cmp(&west(b)));
    sides.iter().enumerate().find_map(|(index, &one)| {
        let mut abreast = sides[index + 1..].iter().take_while(|other| west(other) <= one[0].x.max(one[1].x));
        abreast.find_map(|&other| {
            let [one, other] = if crosses(one, other) { [one, other] } else { [other, one] };
            let (before, after) = (turn(other, one[0]), turn(other, one[1]));
            let crossing = crosses(one, other).then(|| one[0].lerp(&one[1], before / (before - after)));
            crossing.or((one[0] == other[0]).then_some(one[0]))
        })
    })
}
