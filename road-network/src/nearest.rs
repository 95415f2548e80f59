//! From a point in space to a place on a lane.

use std::cmp::Ordering;
use std::ops::Range;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::{Access, Network, Point3, SegmentId};

/// A place beside or on a lane or connector.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LanePosition {
    /// The lane or connector.
    pub segment: SegmentId,
    /// Metres from its start.
    pub s: f64,
    /// Metres to the left of its centre line.
    pub lateral: f64,
}

/// A junction's curves have thousands of short pieces, so the tree holds runs of up to so many, and so many metres.
const RUN: (usize, f64) = (24, 12.0);

/// Pieces of one segment that follow each other.
#[derive(Clone, Debug)]
struct Run {
    segment: SegmentId,
    users: Access,
    pieces: Range<usize>,
}

/// The square of the distance to a piece, its segment, and the metres along that at which it starts.
type Found = (f64, SegmentId, f64);

impl Run {
    fn nearest(&self, network: &Network, point: Point3<f64>) -> Found {
        let (squared, from) = network[self.segment].line.nearest_piece(point, self.pieces.clone());
        (squared, self.segment, from)
    }
}

fn nearer(a: &Found, b: &Found) -> Ordering {
    a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)).then(a.2.total_cmp(&b.2))
}

fn position(network: &Network, point: Point3<f64>, (_, segment, from): Found) -> LanePosition {
    let (s, lateral) = network[segment].line.project_between(point, from, from);
    LanePosition { segment, s, lateral }
}

/// The tree is in plan view, which gives a lower bound of each true distance.
#[derive(Clone, Debug)]
pub(crate) struct LaneIndex(RTree<GeomWithData<Rectangle<[f64; 2]>, Run>>);

impl LaneIndex {
    pub fn new(network: &Network) -> Self {
        let mut runs = Vec::new();
        for (segment, it) in network.segments() {
            let nodes: Vec<(f64, [f64; 2])> =
                it.line.nodes().map(|(s, node)| (s, node.position().xy().into())).collect();
            let mut first = 0;
            while first + 1 < nodes.len() {
                let more =
                    nodes[first + 2..].iter().take(RUN.0 - 1).take_while(|(s, _)| s - nodes[first].0 < RUN.1);
                let last = first + 1 + more.count();
                let bounds = AABB::from_points(nodes[first..=last].iter().map(|(_, point)| point));
                runs.push(GeomWithData::new(
                    bounds.into(),
                    Run { segment, users: it.access, pieces: first..last },
                ));
                first = last;
            }
        }
        Self(RTree::bulk_load(runs))
    }

    pub fn within(
        &self,
        network: &Network,
        point: Point3<f64>,
        radius: f64,
        users: Access,
    ) -> Vec<LanePosition> {
        let squared = radius * radius.abs();
        let runs = self
            .0
            .locate_within_distance(point.xy().into(), squared)
            .filter(|it| it.data.users.admits(users));
        let mut found: Vec<_> =
            runs.map(|it| it.data.nearest(network, point)).filter(|it| it.0 <= squared).collect();
        found.sort_unstable_by(|a, b| a.1.cmp(&b.1).then_with(|| nearer(a, b)));
        found.dedup_by_key(|it| it.1);
        found.into_iter().map(|it| position(network, point, it)).collect()
    }

    pub fn nearest(&self, network: &Network, point: Point3<f64>, users: Access) -> Option<LanePosition> {
        // The tree cannot order distances that are not finite.
        if !point.iter().all(|coordinate| coordinate.abs() < 1e100) {
            return None;
        }
        let mut best: Option<Found> = None;
        for (run, least) in self.0.nearest_neighbor_iter_with_distance_2(&point.xy().into()) {
            if best.is_some_and(|it| it.0 < least) {
                break;
            }
            let found = run.data.users.admits(users).then(|| run.data.nearest(network, point));
            best = best.into_iter().chain(found).min_by(nearer);
        }
        Some(position(network, point, best?))
    }
}
