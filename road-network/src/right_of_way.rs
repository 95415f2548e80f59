//! Who goes first in each conflict zone.

use std::cmp::Ordering;
use std::f64::consts::{PI, TAU};

use crate::line::turn;
use crate::{Conflict, Network, Precedence, SegmentId, Sign};

/// Arms within this angle of each other face each other, or run side by side.
pub(crate) const ALIGNED: f64 = PI / 6.0;
/// A connector that turns more than this leads back the way it came.
const TURNAROUND: f64 = 0.85 * PI;

/// A zone of the segment `id`, with its precedence.
pub(crate) fn ruled(network: &Network, id: SegmentId, zone: Conflict) -> Conflict {
    if zone.precedence == Precedence::Parting {
        return zone;
    }
    let gives_way = |minor, major| network.give_way.contains(&(minor, major));
    let order = gives_way(zone.other, id).cmp(&gives_way(id, zone.other));
    let precedence = match order.then_with(|| by_the_rules(network, id, zone.other)) {
        Ordering::Greater => Precedence::Mine,
        Ordering::Less => Precedence::Theirs,
        Ordering::Equal => Precedence::FirstCome,
    };
    Conflict { precedence, ..zone }
}

/// How far `connector` turns. Its middle tells a turnaround to the left from one to the right.
pub(crate) fn turn_of(network: &Network, from: SegmentId, connector: SegmentId, to: SegmentId) -> f64 {
    let line = &network[connector].line;
    let middle = line.at(line.length() / 2.0).1;
    (turn(network[from].line.end().1, middle) + turn(middle, network[to].line.start().1)).clamp(-TAU, TAU)
}

/// `Greater` if `mine` goes before `theirs`.
fn by_the_rules(network: &Network, mine: SegmentId, theirs: SegmentId) -> Ordering {
    let (a, b) = (&network[mine], &network[theirs]);
    let (Some(&from_a), Some(&from_b)) = (a.predecessors.first(), b.predecessors.first()) else {
        return Ordering::Equal;
    };
    if a.junction().is_none()
        || a.junction() != b.junction()
        || network[from_a].road() == network[from_b].road()
    {
        return Ordering::Equal;
    }
    let rank = |sign| match sign {
        Some(Sign::Priority) => 2,
        None => 1,
        Some(Sign::GiveWay | Sign::Stop) => 0,
    };
    // Angles are mirrored for left-hand traffic, so that positive means across oncoming traffic.
    let across = -network.driving_side().sign();
    let (turn_a, turn_b) = (across * a.turn, across * b.turn);
    let between = across * turn(network[from_a].line.end().1, network[from_b].line.end().1);
    let by_angle = if between.abs() < ALIGNED {
        Ordering::Equal
    } else if between.abs() > PI - ALIGNED {
        if (turn_a - turn_b).abs() < ALIGNED { Ordering::Equal } else { turn_b.total_cmp(&turn_a) }
    } else {
        // Someone who comes from the kerb side is heading across.
        0.0_f64.total_cmp(&between)
    };
    let circulates = |from: SegmentId| {
        network[from]
            .road()
            .is_some_and(|road| network[road].lanes().iter().any(|&lane| network.ring_of(lane).is_some()))
    };
    let by_signs = rank(a.sign).cmp(&rank(b.sign)).then(circulates(from_a).cmp(&circulates(from_b)));
    (turn_b > TURNAROUND).cmp(&(turn_a > TURNAROUND)).then(by_signs).then(by_angle)
}
