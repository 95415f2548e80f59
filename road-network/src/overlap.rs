//! Finds where the sweeps of two segments overlap.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::ops::Range;

use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};
use smallvec::SmallVec;

use crate::congruence::{Sweeps, rounded};
use crate::sweep::{Run, STRAIGHTENING};
use crate::{Network, NetworkError, SegmentId, SizeClass};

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

    fn holds(&self, first: f64, second: f64) -> bool {
        let is_in = |range: &Range<f64>, value: f64| range.start <= value && value <= range.end;
        is_in(&self.first, first) && is_in(&self.second, second) && is_in(&self.lead, first - second)
    }

    fn adjoins(&self, other: &Self) -> bool {
        let near = |a: &Range<f64>, b: &Range<f64>| a.start < b.end + ONE_ZONE && b.start < a.end + ONE_ZONE;
        near(&self.first, &other.first) && near(&self.second, &other.second)
    }
}

/// Bounds the search, which is quadratic where many lanes lie on top of each other.
struct Effort {
    pieces: usize,
    pairs: usize,
    comparisons: usize,
}

impl Effort {
    /// What any map may take, and what each piece of a sweep adds to that.
    const PAIRS: (usize, usize) = (1_000_000, 150);
    const COMPARISONS: (usize, usize) = (2_000_000, 1000);

    fn allowed_for(pieces: usize) -> Self {
        Self { pieces, pairs: 0, comparisons: 0 }
    }

    fn spend(&mut self, network: &Network, lanes: [SegmentId; 2]) -> Result<(), NetworkError> {
        self.pairs += 1;
        let is_over = |spent, (base, each): (usize, usize)| spent > base + each * self.pieces;
        if is_over(self.pairs, Self::PAIRS) || is_over(self.comparisons, Self::COMPARISONS) {
            let [a, b] = lanes.map(|lane| network.name(lane));
            return Err(NetworkError::invalid(
                format!("near lanes {a} and {b}"),
                "far more lanes lie on top of each other than on any real map",
            ));
        }
        Ok(())
    }
}

/// The overlaps of design vehicles on any two segments, in order, with the lower id first. Two sweeps that lie to each
/// other as two earlier ones did are not compared again.
pub(crate) fn find(
    network: &Network,
) -> Result<impl Iterator<Item = ((SegmentId, SegmentId), Vec<Overlap>)> + use<>, NetworkError> {
    let sweeps = Sweeps::new(network, SizeClass::DESIGN);
    let boxes = network.segments().flat_map(|(id, _)| {
        sweeps.pieces(id).map(move |(piece, [low, high])| {
            GeomWithData::new(Rectangle::from_corners(low, high), (id, piece))
        })
    });
    let tree = RTree::bulk_load(boxes.collect());
    let longest = network.design_vehicle().length();
    let downstream: Vec<_> = network.segments().map(|(id, _)| downstream_of(network, id, longest)).collect();
    let in_line =
        |a: SegmentId, b: SegmentId| in_line([a, b], [&downstream[a.index()], &downstream[b.index()]]);
    let (mut listed, mut meetings, mut found) = (HashMap::new(), Vec::new(), Vec::new());
    let mut effort = Effort::allowed_for(tree.size());
    // Comparing is the slow part, so all of it is counted first, and a refusal comes before any.
    for (first, second) in tree.intersection_candidates_with_other_tree(&tree) {
        let ((a, piece_a), (b, piece_b)) = (first.data, second.data);
        effort.spend(network, [a, b])?;
        if a > b || a == b && network[a].road().is_some() {
            continue;
        }
        let offset = network[b].line.start().0 - network[a].line.start().0;
        let layout: SmallVec<[i64; 4]> = offset.iter().chain(&in_line(a, b)).copied().map(rounded).collect();
        let merge = network.merge([a, b]);
        let meeting = *listed.entry((piece_a, piece_b, layout, merge)).or_insert_with(|| {
            let comparisons = near_runs(&sweeps.runs(a, piece_a), &sweeps.runs(b, piece_b), merge).count();
            effort.comparisons += comparisons;
            (comparisons > 0).then(|| {
                meetings.push((first.data, second.data));
                meetings.len() - 1
            })
        });
        found.extend(meeting.map(|meeting| ((a, b), meeting)));
    }
    let zones_of = |((a, piece_a), (b, piece_b))| {
        let (in_line, mut zones) = (in_line(a, b), Vec::new());
        for (run, other) in
            near_runs(&sweeps.runs(a, piece_a), &sweeps.runs(b, piece_b), network.merge([a, b]))
        {
            compare(run, other, &in_line, [longest; 2], &zones)
                .into_iter()
                .for_each(|overlap| add(&mut zones, overlap));
        }
        zones
    };
    let results: Vec<_> = meetings.into_iter().map(zones_of).collect();
    found.retain(|&(_, result)| !results[result].is_empty());
    found.sort_unstable();
    let mut found = found.into_iter().peekable();
    Ok(std::iter::from_fn(move || {
        let (pair, result) = found.next()?;
        let mut zones = results[result].clone();
        while let Some((_, result)) = found.next_if(|&(other, _)| other == pair) {
            results[result].iter().for_each(|overlap| add(&mut zones, overlap.clone()));
        }
        Some((pair, zones))
    }))
}

/// The overlaps of two vehicles of these classes, each with its runs on its segment.
pub(crate) fn between(
    network: &Network,
    pair: [SegmentId; 2],
    runs: [&[Run]; 2],
    classes: [SizeClass; 2],
) -> Vec<Overlap> {
    let (lengths, mut zones) = (classes.map(|class| network.largest_of(class).length()), Vec::new());
    let starts = LazyCell::new(|| {
        let [first, second] = pair.map(|id| downstream_of(network, id, lengths[0].max(lengths[1])));
        in_line(pair, [&first, &second])
    });
    for (run, other) in near_runs(runs[0], runs[1], network.merge(pair)) {
        compare(run, other, &starts, lengths, &zones)
            .into_iter()
            .for_each(|overlap| add(&mut zones, overlap));
    }
    zones
}

/// Where the second segment begins on the scale of the first, for each way that one leads to the other.
fn in_line([a, b]: [SegmentId; 2], downstream: [&[(SegmentId, f64)]; 2]) -> SmallVec<[f64; 4]> {
    let starts = |side: usize, to: SegmentId| {
        downstream[side].iter().filter(move |(id, _)| *id == to).map(|&(_, start)| start)
    };
    starts(0, b).chain(starts(1, a).map(|start| -start)).collect()
}

/// The pairs of runs whose bounds touch. Where the two ways `merge`, those of straightening up do not count.
fn near_runs<'a>(own: &'a [Run], others: &'a [Run], merge: bool) -> impl Iterator<Item = (&'a Run, &'a Run)> {
    let [own, others] =
        [own, others].map(|all| &all[..all.partition_point(|run| !(merge && run.is_straightening))]);
    own.iter().flat_map(move |run| {
        others.iter().filter(|other| run.bounds.touches(&other.bounds)).map(move |other| (run, other))
    })
}

fn add(zones: &mut Vec<Overlap>, mut overlap: Overlap) {
    while let Some(index) = zones.iter().position(|zone| zone.adjoins(&overlap)) {
        overlap.absorb(&zones.swap_remove(index));
    }
    zones.push(overlap);
}

/// The segments that begin within a few lengths after `id`, with where they begin on its scale.
fn downstream_of(network: &Network, id: SegmentId, longest: f64) -> Vec<(SegmentId, f64)> {
    let horizon = network[id].length() + (STRAIGHTENING + 1.0) * longest + ONE_ZONE;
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
/// Runs that can add nothing to a `known` zone are passed over.
fn compare(
    a: &Run,
    b: &Run,
    in_line: &[f64],
    [length_a, length_b]: [f64; 2],
    known: &[Overlap],
) -> Option<Overlap> {
    let covers = |zone: &Overlap| {
        a.ends().into_iter().all(|on_a| b.ends().into_iter().all(|on_b| zone.holds(on_a, on_b)))
    };
    if known.iter().any(covers) {
        return None;
    }
    let is_followed = |lead: f64| -length_b - FOLLOWING_GAP < lead && lead < length_a + FOLLOWING_GAP;
    let near: SmallVec<[_; 32]> = b.samples().filter(|(_, print)| print.touches(&a.bounds)).collect();
    let mut overlap: Option<Overlap> = None;
    for (on_a, print_a) in a.samples().filter(|(_, print)| print.touches(&b.bounds)) {
        let mut touching = near.iter().filter(|(on_b, print_b)| {
            !in_line.iter().any(|start| is_followed(on_a - on_b - start)) && print_a.touches(print_b)
        });
        let Some(&(low, _)) = touching.next() else { continue };
        let high = touching.next_back().map_or(low, |&(on_b, _)| on_b);
        let row = Overlap { first: on_a..on_a, second: low..high, lead: on_a - high..on_a - low };
        overlap.get_or_insert_with(|| row.clone()).absorb(&row);
    }
    overlap
}
