//! The ways on and back that turn least.

use crate::{Access, Network, SegmentId};

/// A way straight on is followed no farther, since it may be a loop.
const MOST_SEGMENTS: usize = 24;

impl Network {
    /// `from` and the segments straight on from it, each with the metres from the start of `from`.
    #[doc(hidden)]
    pub fn straight_on(&self, from: SegmentId) -> impl Iterator<Item = (SegmentId, f64)> + '_ {
        let next =
            |&(id, start): &(SegmentId, f64)| Some((self.straightest_after(id)?, start + self[id].length()));
        std::iter::successors(Some((from, 0.0)), next).take(MOST_SEGMENTS)
    }

    /// The way by which `users` come straightest onto `segment`. It is never a U-turn.
    #[doc(hidden)]
    pub fn straightest_before(&self, segment: SegmentId, users: Access) -> Option<SegmentId> {
        let ways = self[segment].predecessors.iter().copied();
        self.straightest_of(ways.filter(|&it| self[it].permissions().admits(users)))
    }

    pub(crate) fn straightest_after(&self, segment: SegmentId) -> Option<SegmentId> {
        self.straightest_of(self[segment].successors.iter().copied())
    }

    fn straightest_of(&self, ways: impl Iterator<Item = SegmentId>) -> Option<SegmentId> {
        let turn = |it: &SegmentId| self[*it].turn.abs();
        ways.filter(|&it| !self.is_turnaround(it)).min_by(|a, b| turn(a).total_cmp(&turn(b)))
    }
}
