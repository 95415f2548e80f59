//! Finds the triangle under a point, and the nearest place to stand.

use nalgebra::Point2;

use super::{NavMesh, edges};
use crate::error::check_point;
use crate::geometry::{Point, left, length, turn, unit};
use crate::walker::check_radius;
use crate::{CrowdError, Wall};

/// The gap to walls at which a body is put down, in metres.
const CLEARANCE: f64 = 0.025;

/// A point, and the triangle that holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Spot {
    pub point: Point,
    pub triangle: u32,
}

impl NavMesh {
    /// A place where a body of `radius` can stand, at `point` or by the nearest wall that has room. Use
    /// it to walk up to something that is itself an obstacle.
    ///
    /// # Errors
    /// If a number is out of range, or the body fits nowhere.
    pub fn nearest_place(
        &self,
        point: impl Into<Point2<f64>>,
        radius: f64,
    ) -> Result<Point2<f64>, CrowdError> {
        let point = point.into();
        check_radius(radius)?;
        check_point("a coordinate", point)?;
        if let Ok(spot) = self.standing_spot(point, radius) {
            return Ok(spot.point);
        }
        let beside = |(wall, _): &(Wall, u32)| {
            Some(wall.nearest(point) + left(unit(wall.to - wall.from)?) * (radius + CLEARANCE))
        };
        let mut places: Vec<Point> = self.pieces.iter().filter_map(beside).collect();
        places.sort_by(|a, b| length(a - point).total_cmp(&length(b - point)));
        let spot = places.into_iter().find_map(|place| self.standing_spot(place, radius).ok());
        spot.map(|spot| spot.point).ok_or(CrowdError::OffFloor(point))
    }

    pub(crate) fn locate(&self, point: Point) -> Option<Spot> {
        let by_wall = self.piece_grid.near(point, 4.0).take(4).map(|index| self.pieces[index].1);
        by_wall.chain([0]).find_map(|triangle| self.walk(triangle, point)).or_else(|| {
            let triangle = (0..self.edge_count() / 3).find(|&triangle| self.holds(triangle, point))?;
            Some(Spot { point, triangle })
        })
    }

    /// As `locate`, but quick if the point is in or near `triangle`.
    pub(crate) fn locate_from(&self, triangle: u32, point: Point) -> Option<Spot> {
        self.walk(triangle, point).or_else(|| self.locate(point))
    }

    /// Walks from `triangle` to the point, and fails at a wall.
    pub(crate) fn walk(&self, mut triangle: u32, point: Point) -> Option<Spot> {
        for _ in 0..64 {
            if self.holds(triangle, point) {
                return Some(Spot { point, triangle });
            }
            let mut beyond = edges(triangle).filter(|&edge| self.side(edge, point) < 0.0);
            triangle = beyond.find_map(|edge| self.twin(edge))? / 3;
        }
        None
    }

    fn holds(&self, triangle: u32, point: Point) -> bool {
        // A sliver has no inside, and rounding could put any point on its line within it.
        let [a, b, c] = self.triangles[triangle as usize].map(|vertex| self.vertices[vertex as usize]);
        turn(point, a, b) >= 0.0
            && turn(point, b, c) >= 0.0
            && turn(point, c, a) >= 0.0
            && turn(a, b, c) > 1e-9
    }

    /// Positive on the triangle's side. Twins give exactly opposite values, so no point falls between.
    fn side(&self, edge: u32, point: Point) -> f64 {
        let Wall { from, to } = self.segment(edge);
        turn(point, from, to)
    }

    /// The nearest point of a wall, if it is within `radius`.
    pub(super) fn intruding_wall(&self, point: Point, radius: f64) -> Option<Point> {
        let nearest = self.walls_near(point, radius).map(|wall| wall.nearest(point));
        let within = nearest.filter(|foot| length(foot - point) < radius);
        within.min_by(|a, b| length(a - point).total_cmp(&length(b - point)))
    }

    /// Moves a spot away from the walls until a body fits, which fails in a gap that is too narrow.
    pub(crate) fn clear_of_walls(&self, mut spot: Spot, radius: f64) -> Option<Spot> {
        for _ in 0..16 {
            let Some(foot) = self.intruding_wall(spot.point, radius) else { return Some(spot) };
            let inwards = || {
                let [a, b, c] = self.triangles[spot.triangle as usize].map(|at| self.vertices[at as usize]);
                unit((a - foot) + (b - foot) + (c - foot))
            };
            let away = unit(spot.point - foot).or_else(inwards)?;
            spot = self.walk(spot.triangle, foot + away * (radius + CLEARANCE))?;
        }
        None
    }
}
