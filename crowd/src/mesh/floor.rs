//! The plan from which a mesh is made.

use nalgebra::Point2;

use crate::CrowdError;
use crate::error::{check, check_point};
use crate::geometry::{Point, Vector, left, turn, unit};

/// Where people can walk: all areas, less all obstacles. Polygons may touch and overlap, and may run
/// either way round. [`NavMesh::new`](crate::NavMesh::new) checks them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Floor {
    pub(super) areas: Vec<Vec<Point>>,
    pub(super) obstacles: Vec<Vec<Point>>,
    /// The first fault that the polygons do not show.
    fault: Option<CrowdError>,
}

impl Floor {
    /// A floor with nowhere to walk.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a polygon to walk on.
    #[must_use]
    pub fn area(mut self, corners: impl IntoIterator<Item = impl Into<Point2<f64>>>) -> Self {
        self.areas.push(corners.into_iter().map(Into::into).collect());
        self
    }

    /// Adds a rectangle to walk on, by two opposite corners.
    #[must_use]
    pub fn rectangle(self, a: impl Into<Point2<f64>>, b: impl Into<Point2<f64>>) -> Self {
        self.area(rectangle(a.into(), b.into()))
    }

    /// Adds a polygon to walk round.
    #[must_use]
    pub fn obstacle(mut self, corners: impl IntoIterator<Item = impl Into<Point2<f64>>>) -> Self {
        self.obstacles.push(corners.into_iter().map(Into::into).collect());
        self
    }

    /// Adds a rectangle to walk round, by two opposite corners.
    #[must_use]
    pub fn block(self, a: impl Into<Point2<f64>>, b: impl Into<Point2<f64>>) -> Self {
        self.obstacle(rectangle(a.into(), b.into()))
    }

    /// Adds a straight wall to walk round, which is at least 1 cm thick.
    #[must_use]
    pub fn wall(mut self, from: impl Into<Point2<f64>>, to: impl Into<Point2<f64>>, thickness: f64) -> Self {
        self.fault = self.fault.or(check("the thickness of a wall", thickness, 0.01..=1e3).err());
        let (from, to): (Point, Point) = (from.into(), to.into());
        let half = left(unit(to - from).unwrap_or_else(Vector::x)) * (0.5 * thickness);
        self.obstacle([from - half, to - half, to + half, from + half])
    }

    pub(super) fn check(&self) -> Result<(), CrowdError> {
        self.fault.clone().map_or(Ok(()), Err)?;
        for (kind, polygons) in [("area", &self.areas), ("obstacle", &self.obstacles)] {
            for (index, polygon) in polygons.iter().enumerate() {
                let fault = |cause: String| CrowdError::Floor(format!("{kind} {index}: {cause}"));
                for &corner in polygon {
                    check_point("a coordinate", corner).map_err(|error| fault(error.to_string()))?;
                }
                if sides(polygon).all(|(a, b)| turn(polygon[0], a, b) == 0.0) {
                    return Err(fault("it needs three corners that are not in line".to_owned()));
                }
            }
        }
        Ok(())
    }
}

fn rectangle(a: Point, b: Point) -> [Point; 4] {
    [a, Point::new(b.x, a.y), b, Point::new(a.x, b.y)]
}

pub(super) fn sides(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// By the even-odd rule.
pub(super) fn encloses(polygon: &[Point], point: Point) -> bool {
    let crossed = |&(a, b): &(Point, Point)| {
        (a.y > point.y) != (b.y > point.y) && (turn(a, b, point) > 0.0) == (b.y > a.y)
    };
    sides(polygon).filter(crossed).count() % 2 == 1
}
