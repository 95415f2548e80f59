//! Conflict zones, and the stretches of road that they make guarded.

use std::ops::Range;

use crate::overlap::{self, Overlap};
use crate::sweep::SPACING;
use crate::{Access, Dimensions, Network, Segment, SegmentId, SizeClass, bridges, right_of_way};

/// A lane narrower than this at an open end is a taper, which no car fits in.
const NARROWEST_LANE: f64 = 2.6;
/// The ends of two lanes that share their ground are no farther apart than this, in metres.
const SAME_GROUND: f64 = 0.5;

/// Who goes first in a conflict zone, by the rules of the road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Precedence {
    /// Traffic on this segment goes first.
    Mine,
    /// Traffic on this segment gives way.
    Theirs,
    /// Whoever comes first goes first.
    FirstCome,
    /// Both come from one lane, so the one behind follows until their paths have parted.
    Parting,
}

/// Where a vehicle on one segment could touch a vehicle on another.
///
/// Places are those of the guide points (see [`Dimensions`]), so a vehicle before `entry` or past
/// `exit` is clear, tail and all. On a connector `exit` can lie beyond its end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Conflict {
    /// The other segment.
    pub other: SegmentId,
    /// Who goes first.
    pub precedence: Precedence,
    /// Where the zone begins on this segment.
    pub entry: f64,
    /// Where it ends.
    pub exit: f64,
    /// Where the zone begins on the other segment.
    pub other_entry: f64,
    /// Where it ends there.
    pub other_exit: f64,
    /// Going second, this vehicle is clear while its `s` is less than the other's plus this.
    pub trail: f64,
    /// The same for the other vehicle going second.
    pub other_trail: f64,
}

impl Conflict {
    /// A zone that two vehicles drive through in opposite directions, as past an obstacle.
    #[doc(hidden)]
    pub fn head_on(other: SegmentId, precedence: Precedence, own: Range<f64>, theirs: Range<f64>) -> Self {
        let (trail, other_trail) = (own.start - theirs.end, theirs.start - own.end);
        Self {
            other,
            precedence,
            entry: own.start,
            exit: own.end,
            other_entry: theirs.start,
            other_exit: theirs.end,
            trail,
            other_trail,
        }
    }

    /// How far a vehicle may go on this segment while one that goes first is at `other_s`.
    #[inline]
    pub fn limit_behind(&self, other_s: f64) -> f64 {
        if other_s > self.other_exit { f64::INFINITY } else { self.entry.max(other_s + self.trail) }
    }

    pub(crate) fn mirrored(&self, other: SegmentId) -> Self {
        Self {
            other,
            precedence: self.precedence,
            entry: self.other_entry,
            exit: self.other_exit,
            other_entry: self.entry,
            other_exit: self.exit,
            trail: self.other_trail,
            other_trail: self.trail,
        }
    }
}

impl Network {
    /// The lane of the other direction that lies on the same ground as `lane`, as on a single track.
    #[doc(hidden)]
    #[inline]
    pub fn oncoming_twin(&self, lane: SegmentId) -> Option<SegmentId> {
        let own = self.segment(lane).filter(|it| it.changeable.is_empty() && it.road().is_some())?;
        let meets =
            |from: &Segment, to: &Segment| (from.line.end().0 - to.line.start().0).norm() < SAME_GROUND;
        let mut others = own.conflicts.iter().map(|zone| zone.other);
        others.find(|&it| self[it].road().is_some() && meets(own, &self[it]) && meets(&self[it], own))
    }
}

pub(crate) fn derive(network: &mut Network) -> Result<(), crate::NetworkError> {
    for segment in &mut network.segments {
        segment.usable = usable_part(segment);
    }
    let mut bridged = Vec::new();
    for ((a, b), overlaps) in overlap::find(network)? {
        if bridges::is_bridge(network, [a, b], &overlaps) {
            bridged.push(([a, b], overlaps));
        } else {
            add_zones(network, [a, b], &overlaps);
        }
    }
    loop {
        let level =
            bridged.extract_if(.., |(pair, overlaps)| bridges::adjoins_a_zone(network, *pair, overlaps));
        let level: Vec<_> = level.collect();
        if level.is_empty() {
            break;
        }
        level.iter().for_each(|(pair, overlaps)| add_zones(network, *pair, overlaps));
    }
    network.bridges = bridged.into_iter().map(|(pair, _)| pair.into()).collect();
    let vehicle = network.design_vehicle();
    for segment in &mut network.segments {
        sort(&mut segment.conflicts);
        segment.conflicts.shrink_to_fit();
        segment.partings =
            segment.conflicts.iter().take_while(|it| it.precedence == Precedence::Parting).count();
        segment.guarded = guarded_parts(segment, &segment.conflicts);
        segment.changeable = clear_part(segment, &segment.conflicts, vehicle);
    }
    Ok(())
}

fn add_zones(network: &mut Network, [a, b]: [SegmentId; 2], overlaps: &[Overlap]) {
    for overlap in overlaps {
        let conflict = conflict_of(network, [a, b], overlap, [SizeClass::DESIGN; 2]);
        let ruled = [(a, conflict), (b, conflict.mirrored(a))]
            .map(|(id, zone)| right_of_way::ruled(network, id, zone));
        network.segments[a.index()].conflicts.push(ruled[0]);
        if a != b {
            network.segments[b.index()].conflicts.push(ruled[1]);
        }
    }
}

pub(crate) fn sort(zones: &mut [Conflict]) {
    zones.sort_by(|a, b| a.entry.total_cmp(&b.entry).then(a.other.cmp(&b.other)));
}

pub(crate) fn conflict_of(
    network: &Network,
    [a, b]: [SegmentId; 2],
    overlap: &Overlap,
    classes: [SizeClass; 2],
) -> Conflict {
    let (before_a, before_b) = (&network[a].predecessors, &network[b].predecessors);
    let one_origin = a != b && before_a.len() == 1 && before_a == before_b;
    let parting = one_origin && overlap.first.start < SPACING && overlap.second.start < SPACING;
    // Contact may begin anywhere between two samples.
    let [length, other_length] = classes.map(|class| network.largest_of(class).length());
    let margin = if parting { 2.0 * length.max(other_length) } else { SPACING };
    Conflict {
        other: b,
        precedence: if parting { Precedence::Parting } else { Precedence::FirstCome },
        entry: overlap.first.start - margin,
        exit: overlap.first.end + SPACING,
        other_entry: overlap.second.start - margin,
        other_exit: overlap.second.end + SPACING,
        trail: overlap.lead.start - SPACING,
        other_trail: -overlap.lead.end - SPACING,
    }
}

fn usable_part(segment: &Segment) -> Range<f64> {
    let whole = 0.0..segment.length();
    let wide = |s: &f64| segment.line.width_at(*s) >= NARROWEST_LANE;
    let tapers = segment.line.nodes().any(|(_, node)| node.width() < NARROWEST_LANE);
    if !tapers || segment.road().is_none() || !segment.access.admits(Access::ANY_MOTOR) {
        return whole;
    }
    let samples = || (0..=whole.end as usize).map(|metre| metre as f64);
    let open = (segment.predecessors.is_empty(), segment.successors.is_empty());
    let widest = segment.line.nodes().fold(0.0, |widest, (_, node)| node.width().max(widest));
    let (first, last) = match (samples().find(wide), samples().rfind(wide)) {
        (Some(first), Some(last)) => (first, last),
        // Narrow throughout, as opposed to a taper that never opens in full.
        _ if segment.line.nodes().all(|(_, node)| node.width() > 0.8 * widest) => {
            return whole;
        }
        _ => (whole.end, 0.0),
    };
    let start = if open.0 { first } else { 0.0 };
    let end = if open.1 && !wide(&whole.end) { last } else { whole.end };
    start..end.max(start)
}

pub(crate) fn guarded_parts(segment: &Segment, zones: &[Conflict]) -> Vec<Range<f64>> {
    let contested = zones.iter().filter(|conflict| conflict.precedence != Precedence::Parting);
    let mut parts: Vec<Range<f64>> = Vec::new();
    let must_halt = segment.light.is_some() || segment.sign == Some(crate::Sign::Stop);
    if segment.junction().is_some() && (must_halt || contested.clone().next().is_some()) {
        // Drivers wait with the bumper at the junction's edge, and do not come to rest inside it.
        let exit = contested.fold(segment.length(), |exit, conflict| conflict.exit.max(exit));
        parts.push(-Dimensions::OVERHANG - 0.1..exit);
        return parts;
    }
    for conflict in contested {
        match parts.last_mut() {
            Some(last) if conflict.entry <= last.end => last.end = last.end.max(conflict.exit),
            _ => parts.push(conflict.entry..conflict.exit),
        }
    }
    parts
}

pub(crate) fn clear_part(segment: &Segment, zones: &[Conflict], vehicle: Dimensions) -> Range<f64> {
    let mut longest = 0.0..0.0;
    if segment.road().is_none() {
        return longest;
    }
    let mut from = segment.usable.start + vehicle.length() + SPACING;
    let end = segment.usable.end - Dimensions::OVERHANG - SPACING;
    for (entry, exit) in zones.iter().map(|zone| (zone.entry, zone.exit)).chain([(end, end)]) {
        if entry.min(end) - from > longest.end - longest.start {
            longest = from..entry.min(end);
        }
        from = from.max(exit);
    }
    longest
}
