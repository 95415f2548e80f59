//! A constrained Delaunay triangulation of segments that may cross.

use spade::{ConstrainedDelaunayTriangulation, Triangulation};

use crate::CrowdError;
use crate::geometry::{Point, turn};

type Delaunay = ConstrainedDelaunayTriangulation<spade::Point2<f64>>;

/// Corners are rounded to 1/8,192 m, so that those which are meant to meet do so.
pub(super) const GRAIN: f64 = 8192.0;
/// The most crossings that one segment may lead to.
const MOST_CROSSINGS: usize = 100_000;

pub(super) fn rounded(point: Point) -> Point {
    point.map(|at| (at * GRAIN).round() / GRAIN)
}

/// The vertices, and the anticlockwise triangles of their convex hull.
pub(super) fn triangulate(
    mut segments: impl Iterator<Item = (Point, Point)>,
) -> Result<(Vec<Point>, Vec<[u32; 3]>), CrowdError> {
    let mut delaunay = Delaunay::new();
    segments.try_for_each(|segment| constrain(&mut delaunay, segment))?;
    let vertices = delaunay.vertices().map(|vertex| ours(vertex.position())).collect();
    let triangles = delaunay.inner_faces().map(|face| face.vertices().map(|vertex| vertex.index() as u32));
    Ok((vertices, triangles.collect()))
}

/// Splits at crossings itself, because spade's `add_constraint_and_split` panics where three segments
/// nearly meet.
fn constrain(delaunay: &mut Delaunay, segment: (Point, Point)) -> Result<(), CrowdError> {
    let (mut pending, mut crossings) = (vec![segment], 0);
    while let Some((a, b)) = pending.pop() {
        let [from, to] = [a, b].map(|end| {
            let end = spade::mitigate_underflow(spade::Point2::new(end.x, end.y));
            delaunay.insert(end).map_err(|error| CrowdError::Floor(error.to_string()))
        });
        let (from, to) = (from?, to?);
        if from == to || !delaunay.try_add_constraint(from, to).is_empty() {
            continue;
        }
        let crossed = delaunay.get_conflicting_edges_between_vertices(from, to).next();
        let Some(crossed) = crossed.filter(|_| crossings < MOST_CROSSINGS) else {
            return Err(CrowdError::Floor("too many outlines cross in one place".to_owned()));
        };
        let ([c, d], edge) = (crossed.positions().map(ours), crossed.as_undirected().fix());
        let (near, far) = (turn(c, d, a).abs(), turn(c, d, b).abs());
        let meeting = rounded(a + (b - a) * (near / (near + far).max(f64::MIN_POSITIVE)));
        delaunay.remove_constraint_edge(edge);
        pending.extend([(a, meeting), (meeting, b), (c, meeting), (meeting, d)]);
        crossings += 1;
    }
    Ok(())
}

fn ours(point: spade::Point2<f64>) -> Point {
    Point::new(point.x, point.y)
}
