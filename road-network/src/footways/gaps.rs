//! Ways on from where a pavement ends, and the way round is long or there is none.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use petgraph::graph::NodeIndex;
use petgraph::visit::{EdgeRef, VisitMap, Visitable};

use super::crossings::Surveyor;
use super::pavements::{self, LEAST_ROOM};
use super::{Graph, distance, footbridges};
use crate::Point3;
use crate::line::left_of;

/// How far a gap may be, and how far round it before it is closed, in metres.
const WIDEST_GAP: f64 = 35.0;
const DETOUR: f64 = 150.0;
/// So many spots are tried from one end, each this far from those before.
const TRIES: usize = 8;
const APART: f64 = 5.0;
/// How far to the left a way round may bulge, as shares of the gap.
const BULGES: [f64; 4] = [0.15, -0.15, 0.35, -0.35];

/// The spots that are within a short walk.
fn neighbourhood(graph: &Graph, from: NodeIndex) -> impl VisitMap<NodeIndex> + use<> {
    let (mut reached, mut open) = (graph.visit_map(), BinaryHeap::from([Reverse((0, from))]));
    while let Some(Reverse((centimetres, spot))) = open.pop() {
        if centimetres < (100.0 * DETOUR) as u32 && reached.visit(spot) {
            let onward = graph.edges(spot).map(|link| link.target()).filter(|next| !reached.is_visited(next));
            open.extend(onward.map(|next| {
                Reverse((centimetres + (100.0 * distance(graph[spot], graph[next])) as u32, next))
            }));
        }
    }
    reached
}

impl Surveyor<'_> {
    /// A point by which two spots can be joined, where a bus sweeps over the pavement between them.
    fn way_round(&self, here: Point3<f64>, there: Point3<f64>) -> Option<Point3<f64>> {
        let (middle, way) = (nalgebra::center(&here, &there), (there - here).xy());
        let is_clear = |from, to| self.carriageway.room_between(from, to, LEAST_ROOM).is_some();
        let mut bends = BULGES.into_iter().map(|share| middle + left_of(way).push(0.0) * share);
        bends.find(|&bend| is_clear(bend, here) && is_clear(bend, there))
    }

    pub(super) fn close_gaps(&mut self, ends: &[NodeIndex]) {
        for &end in ends {
            let (here, mut near) = (self.graph[end], neighbourhood(self.graph, end));
            let around = self.spots.within(here, WIDEST_GAP);
            let mut apart: Vec<_> = around.filter(|spot| !near.is_visited(spot)).collect();
            apart.sort_by(|&a, &b| {
                distance(here, self.graph[a]).total_cmp(&distance(here, self.graph[b])).then(a.cmp(&b))
            });
            let mut tried = Vec::new();
            for spot in apart {
                let there = self.graph[spot];
                if tried.len() == TRIES
                    || near.is_visited(&spot)
                    || tried.iter().any(|&it| distance(it, there) < APART)
                {
                    continue;
                }
                tried.push(there);
                let links = self.graph.edge_count();
                if (there.z - here.z).abs() > 0.5 + 0.15 * distance(here, there) {
                    continue;
                } else if self.carriageway.room_between(here, there, LEAST_ROOM).is_some() {
                    pavements::pave(self.graph, self.carriageway, end, spot);
                } else if let Some(bend) = self.way_round(here, there) {
                    let bend = self.graph.add_node(bend);
                    pavements::pave(self.graph, self.carriageway, end, bend);
                    pavements::pave(self.graph, self.carriageway, bend, spot);
                } else {
                    self.cross_between(here, there);
                    if self.graph.edge_count() == links {
                        footbridges::over_motorway(self.graph, self.map, [end, spot]);
                    }
                }
                if self.graph.edge_count() > links {
                    near = neighbourhood(self.graph, end);
                }
            }
        }
    }
}
