//! Finds where the sweeps of two segments overlap.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::ops::Range;

use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};
use smallvec::SmallVec;

use crate::congruence::{Sweeps, rounded};
use crate::sweep::{Run, SPACING, STRAIGHTENING};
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
        let starts = in_line(a, b).into_iter().map(|way| way.start);
        let layout: SmallVec<[i64; 4]> = offset.iter().copied().chain(starts).map(rounded).collect();
        let merge = Merge::of(network, [a, b]);
        let meeting =
            *listed.entry((piece_a, piece_b, layout, merge.map(|it| it.turns_round))).or_insert_with(|| {
                let comparisons =
                    near_runs(&sweeps.runs(a, piece_a), &sweeps.runs(b, piece_b), merge).count();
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
        let merge = Merge::of(network, [a, b]);
        for (run, other) in near_runs(&sweeps.runs(a, piece_a), &sweeps.runs(b, piece_b), merge) {
            compare(run, other, (&in_line, merge), [longest; 2], &zones)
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
    let ways = LazyCell::new(|| {
        let [first, second] = pair.map(|id| downstream_of(network, id, lengths[0].max(lengths[1])));
        in_line(pair, [&first, &second])
    });
    let merge = Merge::of(network, pair);
    for (run, other) in near_runs(runs[0], runs[1], merge) {
        compare(run, other, (&ways, merge), lengths, &zones)
            .into_iter()
            .for_each(|overlap| add(&mut zones, overlap));
    }
    zones
}

/// A way from one segment to another, along which vehicles follow each other.
#[derive(Clone, Copy)]
struct InLine {
    /// Where the second begins on the scale of the first.
    start: f64,
    /// Up to where a vehicle that is swept on each is still on this way. Beyond its segment a sweep goes straight on.
    until: [f64; 2],
}

/// Each way that one of the two leads to the other.
fn in_line([a, b]: [SegmentId; 2], downstream: [&[(SegmentId, InLine)]; 2]) -> SmallVec<[InLine; 4]> {
    let ways = |side: usize, to: SegmentId| {
        downstream[side].iter().filter(move |(id, _)| *id == to).map(|&(_, way)| way)
    };
    let reversed =
        |InLine { start, until: [first, second] }| InLine { start: -start, until: [second, first] };
    ways(0, b).chain(ways(1, a).map(reversed)).collect()
}

/// Two connectors that lead into one lane. A vehicle that straightens up there is simply followed, however it lies, except
/// by one in a U-turn, whose way leads back past its tail.
#[derive(Clone, Copy)]
struct Merge {
    way: InLine,
    turns_round: [bool; 2],
}

impl Merge {
    fn of(network: &Network, pair @ [a, b]: [SegmentId; 2]) -> Option<Self> {
        (network[a].junction().is_some() && network[a].successors == network[b].successors).then(|| Self {
            way: InLine { start: network[a].length() - network[b].length(), until: [f64::INFINITY; 2] },
            turns_round: pair.map(|id| network.is_turnaround(id)),
        })
    }
}

/// The pairs of runs whose bounds touch, and that may hold a conflict.
fn near_runs<'a>(
    own: &'a [Run],
    others: &'a [Run],
    merge: Option<Merge>,
) -> impl Iterator<Item = (&'a Run, &'a Run)> {
    let counts = move |run: &Run, other: &Run, side: usize| {
        !run.is_straightening || merge.is_none_or(|it| it.turns_round[1 - side] && !other.is_straightening)
    };
    own.iter().flat_map(move |run| others.iter().map(move |other| (run, other))).filter(
        move |(run, other)| {
            counts(run, other, 0) && counts(other, run, 1) && run.bounds.touches(&other.bounds)
        },
    )
}

fn add(zones: &mut Vec<Overlap>, mut overlap: Overlap) {
    while let Some(index) = zones.iter().position(|zone| zone.adjoins(&overlap)) {
        overlap.absorb(&zones.swap_remove(index));
    }
    zones.push(overlap);
}

/// The segments that begin within a few lengths after `id`, with the way to each.
fn downstream_of(network: &Network, id: SegmentId, longest: f64) -> Vec<(SegmentId, InLine)> {
    let horizon = network[id].length() + (STRAIGHTENING + 1.0) * longest + ONE_ZONE;
    let mut reached = vec![(id, InLine { start: 0.0, until: [f64::INFINITY; 2] })];
    let mut next = 0;
    while let Some(&(segment, InLine { start, until })) = reached.get(next).filter(|_| next < 200) {
        let end = start + network[segment].length();
        if end <= horizon {
            let straight_on = network.straightest_after(segment);
            reached.extend(network[segment].successors.iter().map(|&after| {
                let turns_off = if Some(after) == straight_on { f64::INFINITY } else { end + SPACING };
                (after, InLine { start: end, until: [until[0].min(turns_off), until[1]] })
            }));
        }
        next += 1;
    }
    reached
}

/// Runs that can add nothing to a `known` zone are passed over.
fn compare(
    a: &Run,
    b: &Run,
    (in_line, merge): (&[InLine], Option<Merge>),
    [length_a, length_b]: [f64; 2],
    known: &[Overlap],
) -> Option<Overlap> {
    let covers = |zone: &Overlap| {
        a.ends().into_iter().all(|on_a| b.ends().into_iter().all(|on_b| zone.holds(on_a, on_b)))
    };
    if known.iter().any(covers) {
        return None;
    }
    let is_followed = |way: &InLine, on_a: f64, on_b: f64| {
        let lead = on_a - on_b - way.start;
        let is_on_it = on_a <= way.until[0] && on_b <= way.until[1];
        is_on_it && -length_b - FOLLOWING_GAP < lead && lead < length_a + FOLLOWING_GAP
    };
    let merged = merge.filter(|_| a.is_straightening || b.is_straightening).map(|it| it.way);
    let near: SmallVec<[_; 32]> = b.samples().filter(|(_, print)| print.touches(&a.bounds)).collect();
    let mut overlap: Option<Overlap> = None;
    for (on_a, print_a) in a.samples().filter(|(_, print)| print.touches(&b.bounds)) {
        let mut touching = near.iter().filter(|(on_b, print_b)| {
            !in_line.iter().chain(&merged).any(|way| is_followed(way, on_a, *on_b))
                && print_a.touches(print_b)
        });
        let Some(&(low, _)) = touching.next() else { continue };
        let high = touching.next_back().map_or(low, |&(on_b, _)| on_b);
        let row = Overlap { first: on_a..on_a, second: low..high, lead: on_a - high..on_a - low };
        overlap.get_or_insert_with(|| row.clone()).absorb(&row);
    }
    overlap
}
