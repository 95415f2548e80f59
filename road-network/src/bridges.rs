//! Which of the ways that cross on a map without heights pass over each other.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use crate::overlap::Overlap;
use crate::{Network, SegmentId};

/// Segments that need more driving than this to meet are on a bridge.
const SAME_LEVEL_WITHIN: f64 = 40.0;

pub(crate) fn is_bridge(network: &Network, pair @ [a, b]: [SegmentId; 2], overlaps: &[Overlap]) -> bool {
    network.layout().flat && !meet_nearby(network, a, b, overlaps) && !adjoins_a_zone(network, pair, overlaps)
}

/// Whether the way of one of the two has a conflict zone with the other at that place already. A crossing that spans
/// several segments is on one level throughout, or a driver would wait for the other road in the middle of it.
pub(crate) fn adjoins_a_zone(network: &Network, [a, b]: [SegmentId; 2], overlaps: &[Overlap]) -> bool {
    let has_zone = |own: SegmentId, other: SegmentId, place: &Range<f64>| {
        let way = network[own].predecessors.iter().chain([&own]).chain(&network[own].successors);
        way.flat_map(|&id| &network[id].conflicts)
            .any(|zone| zone.other == other && zone.other_entry < place.end && place.start < zone.other_exit)
    };
    overlaps.iter().any(|it| has_zone(a, b, &it.second) || has_zone(b, a, &it.first))
}

/// Whether the two are joined, whichever way one drives, close to where they overlap.
fn meet_nearby(network: &Network, a: SegmentId, b: SegmentId, overlaps: &[Overlap]) -> bool {
    let ends =
        |id: SegmentId, zone: &Range<f64>| (zone.start.max(0.0), (network[id].length() - zone.end).max(0.0));
    a == b
        || network[a].junction().is_some() && network[a].junction() == network[b].junction()
        || runs_alongside(network, a, b, overlaps)
        || overlaps.iter().any(|overlap| {
            let (behind, ahead) = ends(a, &overlap.first);
            let (other_behind, other_ahead) = ends(b, &overlap.second);
            let budget = SAME_LEVEL_WITHIN - other_behind.min(other_ahead).min(SAME_LEVEL_WITHIN);
            let mut nearest = BTreeMap::from([(a, 0.0)]);
            let mut open: VecDeque<_> = network[a].predecessors.iter().map(|&id| (id, behind)).collect();
            open.extend(network[a].successors.iter().map(|&id| (id, ahead)));
            while let Some((id, distance)) = open.pop_front() {
                if distance > budget || nearest.get(&id).is_some_and(|&known| known <= distance) {
                    continue;
                } else if id == b {
                    return true;
                }
                nearest.insert(id, distance);
                open.extend(adjoining(network, id).map(|(next, cost)| (next, distance + cost)));
            }
            false
        })
}

/// The segments next to `id`, with the lane length to get there. A junction counts as one point.
fn adjoining(network: &Network, id: SegmentId) -> impl Iterator<Item = (SegmentId, f64)> + '_ {
    let segment = &network[id];
    let cost = if segment.road().is_some() { segment.length() } else { 0.0 };
    let siblings = segment.junction().map_or(&[][..], |junction| network[junction].connectors());
    segment.predecessors.iter().chain(&segment.successors).chain(siblings).map(move |&next| (next, cost))
}

/// The two directions of one street touch in tight bends, however far that is from a junction.
fn runs_alongside(network: &Network, a: SegmentId, b: SegmentId, overlaps: &[Overlap]) -> bool {
    let (first, second) = (&network[a].line, &network[b].line);
    let near = |p: crate::Point3<f64>, q: crate::Point3<f64>| (p - q).norm() < SAME_LEVEL_WITHIN;
    let facing = near(first.start().0, second.end().0) && near(first.end().0, second.start().0);
    let abreast = near(first.start().0, second.start().0) || near(first.end().0, second.end().0);
    !overlaps.is_empty() && (facing || abreast)
}
