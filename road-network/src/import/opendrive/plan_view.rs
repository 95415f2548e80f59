//! The reference line of a road.

use super::profile::Cubic;
use crate::Vector2;
use crate::import::ImportError;
use crate::import::xml::Element;

/// Tables along a curve have an entry about this often, and at most `MAX_KNOTS`.
const KNOT_SPACING: f64 = 1.0;
const MAX_KNOTS: f64 = 512.0;

/// One stretch of a reference line.
pub(super) struct Geometry {
    origin: Vector2<f64>,
    axis: Vector2<f64>,
    length: f64,
    curve: Curve,
}

/// A curve that starts at the origin along the x axis.
enum Curve {
    Arc {
        curvature: f64,
    },
    /// `knots` are evenly spaced points, from which the rest is integrated.
    Spiral {
        turning: Cubic,
        knots: Vec<Vector2<f64>>,
    },
    /// `lengths` are the distances along the curve at even steps of the parameter, up to `range`.
    Cubics {
        u: Cubic,
        v: Cubic,
        range: f64,
        lengths: Vec<f64>,
    },
}

impl Geometry {
    pub fn read(element: Element<'_>) -> Result<Self, ImportError> {
        let length = element.number("length")?.max(1e-9);
        let curve = element.children().find_map(|shape| Curve::read(shape, length).transpose());
        Ok(Self {
            origin: Vector2::new(element.number("x")?, element.number("y")?),
            axis: direction(element.number("hdg")?),
            length,
            curve: curve
                .ok_or_else(|| element.fault("it holds no line, arc, spiral, poly3 or paramPoly3"))??,
        })
    }

    /// The point and the unit direction, `s` metres from the start.
    pub fn at(&self, s: f64) -> (Vector2<f64>, Vector2<f64>) {
        let within = s.clamp(0.0, self.length);
        let (point, tangent) = self.curve.at(within, self.length);
        let placed = |local: Vector2<f64>| self.axis * local.x + crate::line::left_of(self.axis) * local.y;
        (self.origin + placed(point + tangent * (s - within)), placed(tangent))
    }
}

impl Curve {
    fn read(shape: Element<'_>, length: f64) -> Result<Option<Self>, ImportError> {
        let steps = (length / KNOT_SPACING).clamp(8.0, MAX_KNOTS) as usize;
        Ok(Some(match shape.name() {
            "line" => Self::Arc { curvature: 0.0 },
            "arc" => Self::Arc { curvature: shape.number("curvature")? },
            "spiral" => {
                let (first, last) = (shape.number("curvStart")?, shape.number("curvEnd")?);
                let turning = Cubic([0.0, first, (last - first) / length / 2.0, 0.0]);
                let knots = running_sums(length, steps, Vector2::zeros(), |s| direction(turning.at(s)));
                Self::Spiral { turning, knots }
            }
            "poly3" => {
                let (u, v) = (Cubic([0.0, 1.0, 0.0, 0.0]), Cubic::read(shape, ["a", "b", "c", "d"])?);
                let reach = share_at(&lengths(u, v, length, steps), length) * length;
                Self::Cubics { u, v, range: reach, lengths: lengths(u, v, reach, steps) }
            }
            "paramPoly3" => {
                let u = Cubic::read(shape, ["aU", "bU", "cU", "dU"])?;
                let v = Cubic::read(shape, ["aV", "bV", "cV", "dV"])?;
                let misfit = |range| (lengths(u, v, range, 8)[8] - length).abs();
                let range = match shape.get("pRange") {
                    Some("arcLength") => length,
                    // Writers that leave the range out disagree on its default.
                    None if misfit(length) < misfit(1.0) => length,
                    None | Some("normalized") => 1.0,
                    Some(_) => return Err(shape.invalid("pRange", "arcLength or normalized")),
                };
                Self::Cubics { u, v, range, lengths: lengths(u, v, range, steps) }
            }
            _ => return Ok(None),
        }))
    }

    fn at(&self, s: f64, length: f64) -> (Vector2<f64>, Vector2<f64>) {
        match self {
            Self::Arc { curvature } if curvature.abs() < 1e-12 => (Vector2::new(s, 0.0), Vector2::x()),
            Self::Arc { curvature } => {
                let half = direction(curvature * s / 2.0);
                (half * (2.0 * half.y / curvature), direction(curvature * s))
            }
            Self::Spiral { turning, knots } => {
                let spacing = length / (knots.len() - 1) as f64;
                let index = ((s / spacing) as usize).min(knots.len() - 1);
                let tangent = |s| direction(turning.at(s));
                (knots[index] + integral(index as f64 * spacing, s, tangent), tangent(s))
            }
            Self::Cubics { u, v, range, lengths } => {
                let p = range * share_at(lengths, s / length * lengths[lengths.len() - 1]);
                let tangent = |p| Vector2::new(u.slope(p), v.slope(p)).try_normalize(1e-9);
                // A curve can stand still at an end.
                let tangent = tangent(p).or_else(|| tangent(p + (range / 2.0 - p) * 1e-3));
                (Vector2::new(u.at(p), v.at(p)), tangent.unwrap_or(Vector2::x()))
            }
        }
    }
}

fn direction(angle: f64) -> Vector2<f64> {
    let (sin, cos) = libm::sincos(angle);
    Vector2::new(cos, sin)
}

trait Summable: Copy + std::ops::Add<Output = Self> + std::ops::Mul<f64, Output = Self> {}
impl Summable for f64 {}
impl Summable for Vector2<f64> {}

/// Three-point Gauss-Legendre quadrature.
fn integral<T: Summable>(from: f64, to: f64, function: impl Fn(f64) -> T) -> T {
    let (middle, half) = ((from + to) / 2.0, (to - from) / 2.0);
    let aside = half * 0.6_f64.sqrt();
    (function(middle) * 8.0 + (function(middle - aside) + function(middle + aside)) * 5.0) * (half / 9.0)
}

fn running_sums<T: Summable>(range: f64, steps: usize, zero: T, function: impl Fn(f64) -> T) -> Vec<T> {
    let at = |index: usize| range * index as f64 / steps as f64;
    let mut sums = vec![zero];
    for index in 0..steps {
        sums.push(sums[index] + integral(at(index), at(index + 1), &function));
    }
    sums
}

fn lengths(u: Cubic, v: Cubic, range: f64, steps: usize) -> Vec<f64> {
    running_sums(range, steps, 0.0, |p| Vector2::new(u.slope(p), v.slope(p)).norm())
}

/// The share of the parameter's range at which the curve is `distance` long.
fn share_at(lengths: &[f64], distance: f64) -> f64 {
    let after = lengths.partition_point(|&length| length < distance).clamp(1, lengths.len() - 1);
    let within = (distance - lengths[after - 1]) / (lengths[after] - lengths[after - 1]).max(1e-300);
    ((after - 1) as f64 + within.clamp(0.0, 1.0)) / (lengths.len() - 1) as f64
}
