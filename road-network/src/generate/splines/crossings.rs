//! Where splines meet, and where they must not.

use rstar::RTree;
use rstar::primitives::{GeomWithData, Line};

use super::axis::Axis;
use super::junctions::Piece;
use crate::{NetworkError, Point3, Vector2};

/// Roads whose heights differ by more pass over each other, in metres.
const HEADROOM: f64 = 2.5;
/// An end meets a road from whose edge it is no farther than this, and the widest road reaches so far, in metres.
const SNAP: f64 = 2.0;
const WIDEST: f64 = 48.0;
/// The metres between the points at which roads are tested for overlap.
const STEP: f64 = 2.0;

/// The number of an axis, and the metres along it.
pub(super) type Place = (usize, f64);

/// The pairs of places that meet.
pub(super) fn find(axes: &[Axis<'_>]) -> Vec<[Place; 2]> {
    let edges = axes.iter().enumerate().flat_map(|(road, axis)| {
        let pairs = axis.line.nodes().zip(axis.line.nodes().skip(1));
        pairs.map(move |((s, from), (_, to))| {
            GeomWithData::new(
                Line::<[f64; 2]>::new(from.position().xy().into(), to.position().xy().into()),
                (road, s),
            )
        })
    });
    let tree = RTree::bulk_load(edges.collect());
    let point = |(road, s): Place| axes[road].at(s).0;
    let can_meet =
        |[a, b]: &[Place; 2]| are_apart(&axes[a.0], a.0 == b.0, a.1 - b.1) && is_level(point(*a), point(*b));

    let pairs = tree.intersection_candidates_with_other_tree(&tree).filter(|(a, b)| a.data < b.data);
    let crossings = pairs.filter_map(|(a, b)| {
        let [along, other] = crossing(a.geom(), b.geom())?;
        Some([(a.data.0, a.data.1 + along), (b.data.0, b.data.1 + other)])
    });
    let mut found: Vec<_> = crossings.filter(can_meet).collect();

    let open = axes.iter().enumerate().filter(|(_, axis)| !axis.is_closed);
    for end in open.flat_map(|(road, axis)| [(road, 0.0), (road, axis.length())]) {
        let near = tree.locate_within_distance(point(end).xy().into(), (WIDEST + SNAP).powi(2));
        let abreast = near
            .map(|it| (it.data.0, axes[it.data.0].line.project_between(point(end), it.data.1, it.data.1).0));
        let distance = |place: &Place| (point(*place) - point(end)).xy().norm();
        let mut met: Vec<_> = abreast
            .filter(|it| distance(it) < axes[it.0].spline.half_width() + SNAP && can_meet(&[end, *it]))
            .collect();
        met.sort_by(|a, b| a.0.cmp(&b.0).then(distance(a).total_cmp(&distance(b))).then(a.1.total_cmp(&b.1)));
        met.dedup_by_key(|place| place.0);
        found.extend(met.into_iter().map(|place| [end, place]));
    }
    found
}

fn is_level(a: Point3<f64>, b: Point3<f64>) -> bool {
    (a.z - b.z).abs() < HEADROOM
}

/// Two places on one road meet only if it has gone round between them.
fn are_apart(axis: &Axis<'_>, is_same_road: bool, way: f64) -> bool {
    let way = if axis.is_closed { way.abs().min((axis.length() - way.abs()).abs()) } else { way.abs() };
    !is_same_road || way > 4.0 * (axis.spline.half_width() + SNAP)
}

/// The metres along each at which they cross.
fn crossing(a: &Line<[f64; 2]>, b: &Line<[f64; 2]>) -> Option<[f64; 2]> {
    let [u, v] = [a, b].map(|it| Vector2::from(it.to) - Vector2::from(it.from));
    let offset = Vector2::from(b.from) - Vector2::from(a.from);
    let shares = [offset.perp(&v), offset.perp(&u)].map(|it| it / u.perp(&v));
    shares
        .iter()
        .all(|it| (-1e-9..=1.0 + 1e-9).contains(it))
        .then(|| [shares[0] * u.norm(), shares[1] * v.norm()])
}

/// Refuses carriageways that overlap outside junctions.
pub(super) fn check_clearance(pieces: &[Piece<'_>]) -> Result<(), NetworkError> {
    let points = pieces.iter().enumerate().flat_map(|(number, piece)| {
        let span = piece.paved();
        let places = (0..=((span.end - span.start) / STEP) as u32)
            .map(move |step| span.start + f64::from(step) * STEP);
        places.map(move |s| GeomWithData::<[f64; 2], _>::new(piece.axis.at(s).0.xy().into(), (number, s)))
    });
    let points: Vec<_> = points.collect();
    let tree = RTree::bulk_load(points.clone());
    for here in points {
        let (own, point) = (&pieces[here.data.0], pieces[here.data.0].axis.at(here.data.1).0);
        let half = own.spline().half_width();
        // The wider of two finds the other.
        for &(number, s) in tree.locate_within_distance(*here.geom(), 4.0 * half * half).map(|it| &it.data) {
            let (other, there) = (&pieces[number], pieces[number].axis.at(s).0);
            let overlaps = (there - point).xy().norm() < half + other.spline().half_width() - 0.1;
            if overlaps
                && is_level(point, there)
                && are_apart(own.axis, std::ptr::eq(own.axis, other.axis), s - here.data.1)
            {
                let cause = format!("it overlaps road {:?} without crossing it", other.spline().name);
                return Err(own.axis.fault_near(point, &cause));
            }
        }
    }
    Ok(())
}
