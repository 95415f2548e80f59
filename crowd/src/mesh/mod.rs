//! The navigation mesh.
//!
//! Edge `3t + k` runs from corner `k` of triangle `t` to the next corner, with the triangle on its left.

mod bake;
mod delaunay;
mod floor;
mod funnel;
mod locate;
mod regions;
#[cfg(feature = "serde")]
mod saved;
mod search;

use std::collections::BTreeMap;

use nalgebra::Point2;

use crate::error::check_point;
use crate::geometry::{Point, length};
use crate::walker::check_radius;
use crate::{CrowdError, NeighbourGrid, Wall};
pub use floor::Floor;
pub(crate) use funnel::Aim;
pub(crate) use locate::Spot;
use regions::Regions;
pub(crate) use search::Search;

/// Walls are indexed in pieces no longer than this, in metres.
const PIECE: f64 = 3.0;
/// The most wall that a mesh may have, in metres.
const MOST_WALL: f64 = 3e6;

/// The walkable part of a [`Floor`] as triangles. One mesh serves bodies of every radius.
///
/// ```
/// use ca2rve_crowd::{Floor, NavMesh};
///
/// // A wall across a room leaves a gap of 0.6 m.
/// let floor = Floor::new().rectangle([0.0, 0.0], [8.0, 4.0]).wall([4.0, 0.0], [4.0, 3.4], 0.2);
/// let mesh = NavMesh::new(&floor)?;
/// assert_eq!(mesh.path([1.0, 1.0], [7.0, 1.0], 0.2)?.len(), 4);
/// assert!(mesh.path([1.0, 1.0], [7.0, 1.0], 0.4).is_err());
/// # Ok::<(), ca2rve_crowd::CrowdError>(())
/// ```
#[derive(Clone, Debug)]
pub struct NavMesh {
    vertices: Vec<Point>,
    triangles: Vec<[u32; 3]>,
    /// For each edge, the same edge in the next triangle. A wall has none.
    twins: Vec<Option<u32>>,
    regions: Regions,
    /// Pieces of wall, each with its triangle, and the grid of their middles.
    pieces: Vec<(Wall, u32)>,
    piece_grid: NeighbourGrid,
}

impl NavMesh {
    /// Meshes a floor.
    ///
    /// # Errors
    /// If a polygon is flat or not finite, nothing is left to walk on, or there are over 3,000 km of wall.
    pub fn new(floor: &Floor) -> Result<Self, CrowdError> {
        bake::bake(floor)
    }

    fn from_triangles(vertices: Vec<Point>, triangles: Vec<[u32; 3]>) -> Result<Self, CrowdError> {
        let ends = || triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        let edges: BTreeMap<_, _> = ends().zip(0..).collect();
        if edges.len() != 3 * triangles.len() {
            return Err(CrowdError::Floor("triangles overlap".to_owned()));
        }
        let twins = ends().map(|(from, to)| edges.get(&(to, from)).copied()).collect();
        let (regions, pieces, piece_grid) = Default::default();
        let mut mesh = Self { vertices, triangles, twins, regions, pieces, piece_grid };
        if mesh.walls().map(|wall| length(wall.to - wall.from)).sum::<f64>() > MOST_WALL {
            return Err(CrowdError::Floor("it has over 3,000 km of wall".to_owned()));
        }
        mesh.regions = Regions::new(&mesh);
        mesh.pieces = mesh.wall_edges().flat_map(|edge| mesh.cut(edge)).collect();
        mesh.piece_grid.rebuild(mesh.pieces.iter().map(|(wall, _)| nalgebra::center(&wall.from, &wall.to)));
        Ok(mesh)
    }

    /// The edges of the walkable floor, which lies on their left.
    pub fn walls(&self) -> impl Iterator<Item = Wall> {
        self.wall_edges().map(|edge| self.segment(edge))
    }

    /// The triangles, each anticlockwise.
    pub fn triangles(&self) -> impl Iterator<Item = [Point2<f64>; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|vertex| self.vertices[vertex as usize]))
    }

    /// Whether a body of `radius` can stand at `point`.
    pub fn fits(&self, point: impl Into<Point2<f64>>, radius: f64) -> bool {
        let point = point.into();
        radius >= 0.0 && self.locate(point).is_some() && self.intruding_wall(point, radius).is_none()
    }

    /// Whether no wall stands between two points.
    pub fn in_sight(&self, a: impl Into<Point2<f64>>, b: impl Into<Point2<f64>>) -> bool {
        let (a, b): (Point, Point) = (a.into(), b.into());
        let reach = 0.5 * length(b - a);
        reach.is_finite()
            && !self.walls_near(nalgebra::center(&a, &b), reach).any(|wall| wall.separates(a, b))
    }

    /// The shortest way for a point that uses no gap too narrow for a body of `radius`: the start, the
    /// corners of walls at which it turns, and the goal.
    ///
    /// # Errors
    /// If the radius is out of range, an end is off the floor, or there is no such way.
    pub fn path(
        &self,
        from: impl Into<Point2<f64>>,
        to: impl Into<Point2<f64>>,
        radius: f64,
    ) -> Result<Vec<Point2<f64>>, CrowdError> {
        check_radius(radius)?;
        let (from, to) = (self.standing_spot(from.into(), radius)?, self.standing_spot(to.into(), radius)?);
        Search::default().corners(self, from, to, radius)
    }

    /// The place for a body at `point`, or as near to it as the walls allow.
    pub(crate) fn standing_spot(&self, point: Point, radius: f64) -> Result<Spot, CrowdError> {
        check_point("a coordinate", point)?;
        let spot = self.locate(point).and_then(|spot| self.clear_of_walls(spot, radius));
        spot.ok_or(CrowdError::OffFloor(point))
    }

    pub(crate) fn check_reachable(&self, from: Spot, to: Spot, radius: f64) -> Result<(), CrowdError> {
        let region = |spot: Spot| self.regions.of(spot.triangle, least_width(radius));
        if region(from) == region(to) {
            Ok(())
        } else {
            Err(CrowdError::Unreachable { from: from.point, to: to.point })
        }
    }

    /// All pieces of wall within `range`, and some more.
    pub(crate) fn walls_near(&self, point: Point, range: f64) -> impl Iterator<Item = &Wall> {
        self.piece_grid.near(point, range + 0.5 * PIECE).map(|index| &self.pieces[index].0)
    }

    pub(crate) fn edge_count(&self) -> u32 {
        self.twins.len() as u32
    }

    pub(crate) fn twin(&self, edge: u32) -> Option<u32> {
        self.twins[edge as usize]
    }

    /// The twin of an edge that a body of `radius` can cross.
    fn crossing(&self, edge: u32, radius: f64) -> Option<u32> {
        self.twin(edge).filter(|_| self.width(edge) >= least_width(radius))
    }

    fn wall_edges(&self) -> impl Iterator<Item = u32> {
        (0..self.edge_count()).filter(|&edge| self.twin(edge).is_none())
    }

    fn start(&self, edge: u32) -> Point {
        self.vertices[self.triangles[edge as usize / 3][edge as usize % 3] as usize]
    }

    fn segment(&self, edge: u32) -> Wall {
        Wall { from: self.start(edge), to: self.start(next(edge)) }
    }

    fn width(&self, edge: u32) -> f64 {
        length(self.start(next(edge)) - self.start(edge))
    }

    fn cut(&self, edge: u32) -> impl Iterator<Item = (Wall, u32)> {
        let Wall { from, to } = self.segment(edge);
        let count = (self.width(edge) / PIECE) as u32 + 1;
        let at = move |index: u32| from + (to - from) * (f64::from(index) / f64::from(count));
        (0..count).map(move |index| (Wall::new(at(index), at(index + 1)), edge / 3))
    }
}

/// A body needs a little room on each side.
fn least_width(radius: f64) -> f64 {
    2.0 * radius + 0.05
}

fn next(edge: u32) -> u32 {
    edge - edge % 3 + (edge + 1) % 3
}

fn previous(edge: u32) -> u32 {
    next(next(edge))
}

fn edges(triangle: u32) -> std::ops::Range<u32> {
    3 * triangle..3 * triangle + 3
}
