//! From a point in space to a place on a lane.

use rstar::primitives::{GeomWithData, Line};
use rstar::{PointDistance, RTree};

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

type Piece = GeomWithData<Line<[f64; 3]>, (SegmentId, f64)>;

#[derive(Clone, Debug)]
pub(crate) struct LaneIndex(RTree<Piece>);

impl LaneIndex {
    pub fn new(network: &Network) -> Self {
        let pieces = network.segments().flat_map(|(id, segment)| {
            let ends = segment.line.nodes().zip(segment.line.nodes().skip(1));
            ends.map(move |((s, from), (_, to))| {
                Piece::new(Line::new(from.position().into(), to.position().into()), (id, s))
            })
        });
        Self(RTree::bulk_load(pieces.collect()))
    }

    pub fn within(
        &self,
        network: &Network,
        point: Point3<f64>,
        radius: f64,
        users: Access,
    ) -> Vec<LanePosition> {
        let pieces = self.0.locate_within_distance(point.into(), radius * radius.abs());
        let usable = pieces.filter(|piece| network[piece.data.0].access.admits(users));
        let mut found: Vec<_> = usable.map(|piece| (piece.data, piece.distance_2(&point.into()))).collect();
        found
            .sort_by(|(a, near), (b, far)| a.0.cmp(&b.0).then(near.total_cmp(far)).then(a.1.total_cmp(&b.1)));
        found.dedup_by_key(|((segment, _), _)| *segment);
        let position = |((segment, from), _): ((SegmentId, f64), f64)| {
            let (s, lateral) = network[segment].line.project_between(point, from, from);
            LanePosition { segment, s, lateral }
        };
        found.into_iter().map(position).collect()
    }

    pub fn nearest(&self, network: &Network, point: Point3<f64>, users: Access) -> Option<LanePosition> {
        // The tree cannot order distances that are not finite.
        if !point.iter().all(|coordinate| coordinate.abs() < 1e100) {
            return None;
        }
        let mut pieces = self.0.nearest_neighbor_iter(&point.into()).map(|piece| piece.data);
        let (segment, from) = pieces.find(|&(id, _)| network[id].access.admits(users))?;
        let (s, lateral) = network[segment].line.project_between(point, from, from);
        Some(LanePosition { segment, s, lateral })
    }
}
