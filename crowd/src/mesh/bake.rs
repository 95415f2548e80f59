//! Turns a floor into triangles.

use std::collections::BTreeSet;

use super::NavMesh;
use super::delaunay::{GRAIN, rounded, triangulate};
use super::floor::{Floor, encloses, sides};
use crate::geometry::{Point, Vector, length, turn};
use crate::walker::MAX_RADIUS;
use crate::{CrowdError, Wall};

/// A triangle lower than this is an artefact of rounding. In metres.
const SLIVER: f64 = 3.0 / GRAIN;
/// A point nearer than this to the end of a wall does not split it. In metres.
const SHORTEST_WALL: f64 = 0.01;

pub(super) fn bake(floor: &Floor) -> Result<NavMesh, CrowdError> {
    floor.check()?;
    let Some(origin) = floor.areas.iter().flatten().next().map(|&corner| rounded(corner).coords) else {
        return Err(CrowdError::Floor("it has no area to walk on".to_owned()));
    };
    let local = |polygon: &Vec<Point>| polygon.iter().map(|&corner| rounded(corner) - origin).collect();
    let [areas, obstacles]: [Vec<Vec<Point>>; 2] =
        [&floor.areas, &floor.obstacles].map(|polygons| polygons.iter().map(local).collect());
    let covers = |polygons: &[Vec<Point>], point| polygons.iter().any(|polygon| encloses(polygon, point));
    // A sliver between two areas is a crack that rounding has opened.
    let on_floor = |corners| {
        (covers(&areas, centroid(corners)) || is_sliver(corners)) && !covers(&obstacles, centroid(corners))
    };
    let outlines = areas.iter().chain(&obstacles).flat_map(|polygon| sides(polygon));
    let rough = mesh(outlines, on_floor, Vector::zeros())?;
    let on_rough = |corners| rough.locate(centroid(corners)).is_some();
    mesh(split_at_narrows(&rough).into_iter(), on_rough, origin)
}

fn centroid([a, b, c]: [Point; 3]) -> Point {
    a + ((b - a) + (c - a)) / 3.0
}

fn is_sliver([a, b, c]: [Point; 3]) -> bool {
    turn(a, b, c) < SLIVER * length(b - a).max(length(c - b)).max(length(a - c))
}

/// Drops the slivers that lie along walls. Their long edges would lead past narrow places.
fn peel(vertices: &[Point], triangles: &mut Vec<[u32; 3]>) {
    let edges_of = |&[a, b, c]: &[u32; 3]| [(a, b), (b, c), (c, a)];
    let span = |&(from, to): &(u32, u32)| length(vertices[to as usize] - vertices[from as usize]);
    let mut edges: BTreeSet<_> = triangles.iter().flat_map(edges_of).collect();
    loop {
        let before = triangles.len();
        triangles.retain(|triangle| {
            let longest = edges_of(triangle).into_iter().max_by(|a, b| span(a).total_cmp(&span(b)));
            let loose = is_sliver(triangle.map(|vertex| vertices[vertex as usize]))
                && longest.is_some_and(|(from, to)| !edges.contains(&(to, from)));
            for edge in edges_of(triangle).iter().filter(|_| loose) {
                edges.remove(edge);
            }
            !loose
        });
        if triangles.len() == before {
            return;
        }
    }
}

fn mesh(
    segments: impl Iterator<Item = (Point, Point)>,
    walkable: impl Fn([Point; 3]) -> bool,
    shift: Vector,
) -> Result<NavMesh, CrowdError> {
    let (vertices, mut triangles) = triangulate(segments)?;
    triangles.retain(|triangle| walkable(triangle.map(|vertex| vertices[vertex as usize])));
    peel(&vertices, &mut triangles);
    if triangles.is_empty() {
        return Err(CrowdError::Floor("obstacles cover all of it".to_owned()));
    }
    NavMesh::from_triangles(vertices.iter().map(|vertex| vertex + shift).collect(), triangles)
}

/// The walls, split where a corner comes close to them. Each narrow place is then an edge of the
/// triangulation, so the lengths of edges tell who fits through.
fn split_at_narrows(mesh: &NavMesh) -> Vec<(Point, Point)> {
    let walls: Vec<Wall> = mesh.walls().collect();
    let mut corners = crate::NeighbourGrid::default();
    corners.rebuild(walls.iter().map(|wall| wall.from));
    let mut pieces = Vec::new();
    for wall in &walls {
        let reach = 0.5 * length(wall.to - wall.from) + 2.0 * MAX_RADIUS;
        let mut feet: Vec<Point> = corners
            .near(nalgebra::center(&wall.from, &wall.to), reach)
            .map(|index| walls[index].from)
            .filter(|&corner| turn(wall.from, wall.to, corner) > 0.0)
            .filter(|&corner| (1e-6..2.0 * MAX_RADIUS).contains(&length(wall.nearest(corner) - corner)))
            .map(|corner| wall.nearest(corner))
            .collect();
        feet.sort_by(|a, b| length(a - wall.from).total_cmp(&length(b - wall.from)));
        let mut from = wall.from;
        for foot in feet {
            if length(foot - from) > SHORTEST_WALL && length(foot - wall.to) > SHORTEST_WALL {
                pieces.push((std::mem::replace(&mut from, foot), foot));
            }
        }
        pieces.push((from, wall.to));
    }
    pieces
}
