//! Ways on from where a pavement ends, and the way round is long or there is none.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::crossings::Surveyor;
use super::pavements::{self, LEAST_ROOM};
use super::{Graph, distance, footbridges};

/// How far a gap may be, and how far round it before it is closed, in metres.
const WIDEST_GAP: f64 = 35.0;
const DETOUR: f64 = 150.0;
/// So many spots are tried from one end, each this far from those before.
const TRIES: usize = 8;
const APART: f64 = 5.0;

/// The spots that are within a short walk.
fn neighbourhood(graph: &Graph, from: NodeIndex) -> BTreeSet<NodeIndex> {
    let (mut reached, mut open) = (BTreeSet::new(), BinaryHeap::from([Reverse((0, from))]));
    while let Some(Reverse((centimetres, spot))) = open.pop() {
        if centimetres < (100.0 * DETOUR) as u32 && reached.insert(spot) {
            let onward = graph.edges(spot).map(|link| link.target()).filter(|next| !reached.contains(next));
            open.extend(onward.map(|next| {
                Reverse((centimetres + (100.0 * distance(graph[spot], graph[next])) as u32, next))
            }));
        }
    }
    reached
}

impl Surveyor<'_> {
    pub(super) fn close_gaps(&mut self, ends: &[NodeIndex]) {
        for &end in ends {
            let (here, mut near) = (self.graph[end], neighbourhood(self.graph, end));
            let around =
                self.spots.locate_within_distance(here.into(), WIDEST_GAP * WIDEST_GAP).map(|it| it.data);
            let mut apart: Vec<_> = around.filter(|spot| !near.contains(spot)).collect();
            apart.sort_by(|&a, &b| {
                distance(here, self.graph[a]).total_cmp(&distance(here, self.graph[b])).then(a.cmp(&b))
            });
            let mut tried = Vec::new();
            for spot in apart {
                let there = self.graph[spot];
                if tried.len() == TRIES
                    || near.contains(&spot)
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
