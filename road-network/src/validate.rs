//! Faults of a map that drivers can cope with.

use std::fmt;

use crate::{Access, Network, SegmentId, Side};

/// A gap up to this size is rounding.
pub(crate) const SEAMLESS: f64 = 0.1;
/// A driver steers across a gap up to this size. Past it the link is dropped.
const BRIDGEABLE: f64 = 4.0;

/// A fault in a map that was worked around.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Warning {
    place: String,
    cause: String,
}

impl Warning {
    pub(crate) fn new(place: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { place: place.into(), cause: cause.into() }
    }

    /// The element at fault, by the map's own name.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// What is wrong with it.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.place, self.cause)
    }
}

/// Whether a vehicle can get from the end of `from` to the start of `to`. Warns of any gap.
pub(crate) fn can_join(network: &mut Network, from: SegmentId, to: SegmentId) -> bool {
    let gap = (network[to].line.start().0 - network[from].line.end().0).norm();
    if gap > SEAMLESS && network[from].access.admits(Access::ANY_VEHICLE) {
        let outcome = if gap > BRIDGEABLE { ", so the link is dropped" } else { "" };
        let place = format!("lane {}", network.name_at(from, f64::INFINITY));
        let cause = format!("a gap of {gap:.2} m to lane {}{outcome}", network.name(to));
        network.warnings.push(Warning::new(place, cause));
    }
    gap <= BRIDGEABLE
}

/// Warns of lanes that no vehicle can get to, though it can get to the rest of their road.
/// A road with no way in at all is where traffic enters the map, unless it has no way out either.
pub(crate) fn check_reach(network: &mut Network) {
    let mut found = Vec::new();
    for road in &network.roads {
        let driven = || road.lanes.iter().copied().filter(|&id| network[id].access.admits(Access::ANY_MOTOR));
        let entered = driven().any(|id| !network[id].predecessors.is_empty());
        let left = driven().any(|id| !network[id].successors.is_empty());
        for id in driven() {
            let from_beside = [Side::Left, Side::Right].into_iter().any(|side| {
                network[id].neighbour(side).is_some_and(|from| network.change_zone(from, id).is_some())
            });
            let cut_off = entered && network[id].predecessors.is_empty() && !from_beside;
            let alone = !entered && !left && !network.junctions.is_empty();
            if cut_off || alone {
                let place = format!("lane {}", network.name(id));
                found.push(Warning::new(place, "unreachable: no lane leads to it"));
            }
        }
    }
    network.warnings.append(&mut found);
}
