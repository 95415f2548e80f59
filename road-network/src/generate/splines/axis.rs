//! The curve through a spline's points, checked.

use super::Spline;
use crate::line::turn;
use crate::{Line, NetworkError, Node, Point3, Vector2};

/// Points this near are one, in metres.
const SAME: f64 = 0.05;
/// The curve is followed in steps of so many metres, of which those are kept that turn or tilt it by more than this.
const STEP: f64 = 1.0;
const BEND: f64 = 0.002;
/// The most metres of one road, and the steepest rise for each.
const LONGEST: f64 = 1e5;
const STEEPEST: f64 = 0.5;
/// The least radius of the inner kerb, and the metres over which a radius is measured.
const TIGHTEST: f64 = 2.0;
const GAUGE: f64 = 3.0;

pub(super) struct Axis<'a> {
    pub spline: &'a Spline,
    pub line: Line,
    pub is_closed: bool,
}

impl<'a> Axis<'a> {
    pub fn new(spline: &'a Spline) -> Result<Self, NetworkError> {
        check_figures(spline)?;
        let mut points: Vec<_> = spline.points.iter().map(|&point| Point3::from(point)).collect();
        points.dedup_by(|a, b| (*a - *b).norm() < SAME);
        let returns = points.len() > 3 && (points[0] - points[points.len() - 1]).norm() < SAME;
        points.truncate(points.len() - usize::from(returns));
        let is_closed = spline.closed || returns;
        if points.len() < if is_closed { 3 } else { 2 } {
            return Err(spline.fault("it needs two points that differ, and three to be closed"));
        } else if points.windows(2).map(|pair| (pair[1] - pair[0]).norm()).sum::<f64>()
            + f64::from(is_closed) * (points[0] - points[points.len() - 1]).norm()
            > LONGEST
        {
            return Err(spline.fault("it is longer than 100 km"));
        }
        let samples = sample(&points, is_closed);
        let axis = Self { spline, line: Line::new(&thinned(&samples), Vector2::x()), is_closed };
        let is_steep = |pair: &&[Point3<f64>]| {
            (pair[1].z - pair[0].z).abs() > STEEPEST * (pair[1] - pair[0]).xy().norm() + 0.01
        };
        if let Some(pair) = samples.windows(2).find(is_steep) {
            return Err(axis.fault_near(pair[0], "it is steeper than 50%; are its axes the right ones?"));
        }
        axis.check_bends().map(|()| axis)
    }

    pub fn length(&self) -> f64 {
        self.line.length()
    }

    /// The point, and a direction that changes smoothly. A closed one goes round and round.
    pub fn at(&self, s: f64) -> (Point3<f64>, Vector2<f64>) {
        let on_line = |s: f64| self.line.at(if self.is_closed { s.rem_euclid(self.length()) } else { s });
        let chord = (on_line(s + STEP).0 - on_line(s - STEP).0).xy();
        (on_line(s).0, chord.try_normalize(1e-9).unwrap_or(on_line(s).1))
    }

    pub fn fault_near(&self, place: Point3<f64>, cause: &str) -> NetworkError {
        let distances = (1..)
            .zip(&self.spline.points)
            .map(|(number, &point)| (number, (Point3::from(point) - place).norm()));
        let number = distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(1, |it| it.0);
        self.spline.fault(format!("near point number {number} {cause}"))
    }

    fn check_bends(&self) -> Result<(), NetworkError> {
        let least = self.spline.half_width() + TIGHTEST;
        let radius = |s: f64| GAUGE / turn(self.at(s - GAUGE / 2.0).1, self.at(s + GAUGE / 2.0).1).abs();
        let Some((s, node)) = self.line.nodes().find(|&(s, _)| radius(s) < least) else { return Ok(()) };
        let cause = format!("it bends with a radius of {:.1} m, and its width needs {least:.1} m", radius(s));
        Err(self.fault_near(node.position(), &cause))
    }
}

fn check_figures(spline: &Spline) -> Result<(), NetworkError> {
    let astray = spline.points.iter().position(|point| !point.iter().all(|it| it.abs() < 1e8));
    Err(spline.fault(match (astray, spline.lanes) {
        (Some(index), _) => format!("point number {} is not within 100,000 km of the origin", index + 1),
        (_, [0, 0] | [(9..), _] | [_, (9..)]) => "it needs a lane, and has at most 8 in a direction".into(),
        _ if !(2.0..=6.0).contains(&spline.lane_width) => {
            format!("its lanes are {} m wide, but must be from 2 to 6", spline.lane_width)
        }
        _ if !(1.0..=100.0).contains(&spline.speed_limit) => {
            format!("its speed limit is {} m/s, but must be from 1 to 100", spline.speed_limit)
        }
        _ => return Ok(()),
    }))
}

/// The centripetal Catmull-Rom curve, by the pyramid of Barry and Goldman (1988). Open ends run on straight.
fn sample(points: &[Point3<f64>], is_closed: bool) -> Vec<Point3<f64>> {
    let count = points.len() as isize;
    let point = |index: isize| {
        let inside = |index: isize| points[index.rem_euclid(count) as usize];
        match index {
            -1 if !is_closed => inside(0) + (inside(0) - inside(1)),
            _ if index == count && !is_closed => inside(-1) + (inside(-1) - inside(-2)),
            _ => inside(index),
        }
    };
    let spans = if is_closed { count } else { count - 1 };
    let curve = (0..spans).flat_map(|span| {
        let p = [-1, 0, 1, 2].map(|offset| point(span + offset));
        let [a, b, c] = [0, 1, 2].map(|index| (p[index + 1] - p[index]).norm().sqrt().max(1e-3));
        let (knots, steps) = ([-a, 0.0, b, b + c], (b * b / STEP).ceil().max(1.0) as u32);
        (0..steps).map(move |step| {
            let t = b * f64::from(step) / f64::from(steps);
            let blend = |from: Point3<f64>, to, [i, j]: [usize; 2]| {
                from.lerp(&to, (t - knots[i]) / (knots[j] - knots[i]))
            };
            let q = [0, 1, 2].map(|index| blend(p[index], p[index + 1], [index, index + 1]));
            blend(blend(q[0], q[1], [0, 2]), blend(q[1], q[2], [1, 3]), [1, 2])
        })
    });
    curve.chain([point(spans)]).collect()
}

fn thinned(samples: &[Point3<f64>]) -> Vec<Node> {
    let (mut nodes, mut direction) = (Vec::new(), None);
    for pair in samples.windows(2) {
        let Some(step) = (pair[1] - pair[0]).try_normalize(1e-9) else { continue };
        if direction.is_none_or(|kept| step.metric_distance(&kept) > BEND) {
            nodes.push(Node::new(pair[0], 0.0));
            direction = Some(step);
        }
    }
    nodes.extend(samples.last().map(|&last| Node::new(last, 0.0)));
    nodes
}
