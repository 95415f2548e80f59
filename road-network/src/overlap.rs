//! Finds where the sweeps of two segments overlap.

use std::collections::BTreeMap;
use std::ops::Range;

use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};
use smallvec::SmallVec;

use crate::sweep::{self, Run};
use crate::{Network, SegmentId, Vector2};

/// Overlaps closer than this on both segments are one zone.
const ONE_ZONE: f64 = 3.0;
/// The least gap that a following driver keeps. Contact within it is ruled out by following.
const FOLLOWING_GAP: f64 = 1.2;

/// The guide positions on two segments at which bodies touch.
#[derive(Clone, Debug)]
pub(crate) struct Overlap {
    pub first: Range<f64>,
    pub second: Range<f64>,
    /// The least and the greatest difference, first minus second, among touching positions.
    pub lead: Range<f64>,
}

impl Overlap {
    fn absorb(&mut self, other: &Self) {
        for (own, new) in [
            (&mut self.first, &other.first),
            (&mut self.second, &other.second),
            (&mut self.lead, &other.lead),
        ] {
            *own = own.start.min(new.start)..own.end.max(new.end);
        }
    }

    fn adjoins(&self, other: &Self) -> bool {
        let near = |a: &Range<f64>, b: &Range<f64>| a.start < b.end + ONE_ZONE && b.start < a.end + ONE_ZONE;
        near(&self.first, &other.first) && near(&self.second, &other.second)
    }
}

/// The overlaps of each pair of segments, the lower id first.
pub(crate) fn find(network: &Network) -> BTreeMap<(SegmentId, SegmentId), Vec<Overlap>> {
    let mut runs = Vec::new();
    for (id, _) in network.segments() {
        sweep::sweep(network, id, &mut runs);
    }
    let boxes = runs.iter().enumerate().map(|(index, run)| {
        let reach = Vector2::new(run.bounds.reach(Vector2::x()), run.bounds.reach(Vector2::y()));
        let corners: [[f64; 2]; 2] = [(run.bounds.centre - reach).into(), (run.bounds.centre + reach).into()];
        GeomWithData::new(Rectangle::from_corners(corners[0], corners[1]), index)
    });
    let tree = RTree::bulk_load(boxes.collect());
    let downstream: Vec<_> = network.segments().map(|(id, _)| downstream_of(network, id)).collect();
    let mut found = BTreeMap::<_, Vec<Overlap>>::new();
    for (first, second) in tree.intersection_candidates_with_other_tree(&tree) {
        let (a, b) = (&runs[first.data], &runs[second.data]);
        let own_lane = a.segment == b.segment && network[a.segment].road().is_some();
        if a.segment > b.segment || own_lane || !a.bounds.touches(&b.bounds) {
            continue;
        }
        let starts = |from: &Run, to: &Run| {
            let to = to.segment;
            downstream[from.segment.index()].iter().filter(move |(id, _)| *id == to).map(|&(_, start)| start)
        };
        let in_line: SmallVec<[f64; 4]> = starts(a, b).chain(starts(b, a).map(|start| -start)).collect();
        if let Some(overlap) = compare(network, a, b, &in_line) {
            add(found.entry((a.segment, b.segment)).or_default(), overlap);
        }
    }
    found
}

fn add(zones: &mut Vec<Overlap>, mut overlap: Overlap) {
    while let Some(index) = zones.iter().position(|zone| zone.adjoins(&overlap)) {
        overlap.absorb(&zones.swap_remove(index));
    }
    zones.push(overlap);
}

/// The segments that begin within a few lengths after `id`, with where they begin on its scale.
fn downstream_of(network: &Network, id: SegmentId) -> Vec<(SegmentId, f64)> {
    let horizon = network[id].length() + 2.0 * network.design_vehicle().length() + ONE_ZONE;
    let mut reached = vec![(id, 0.0)];
    let mut next = 0;
    while let Some(&(segment, start)) = reached.get(next).filter(|_| next < 200) {
        let end = start + network[segment].length();
        if end <= horizon {
            reached.extend(network[segment].successors.iter().map(|&after| (after, end)));
        }
        next += 1;
    }
    reached
}

/// `in_line` holds where `b` begins on the scale of `a`, for each way that one leads to the other.
fn compare(network: &Network, a: &Run, b: &Run, in_line: &[f64]) -> Option<Overlap> {
    let followed = network.design_vehicle().length() + FOLLOWING_GAP;
    let near: SmallVec<[_; 32]> = b.samples().filter(|(_, print)| print.touches(&a.bounds)).collect();
    let mut overlap: Option<Overlap> = None;
    for (on_a, print_a) in a.samples().filter(|(_, print)| print.touches(&b.bounds)) {
        let mut touching = near.iter().filter(|(on_b, print_b)| {
            !in_line.iter().any(|start| (on_a - on_b - start).abs() < followed) && print_a.touches(print_b)
        });
        let Some(&(low, _)) = touching.next() else { continue };
        let high = touching.next_back().map_or(low, |&(on_b, _)| on_b);
        let row = Overlap { first: on_a..on_a, second: low..high, lead: on_a - high..on_a - low };
        overlap.get_or_insert_with(|| row.clone()).absorb(&row);
    }
    overlap
}
