//! Who gets the next place on a full edge: the exit queues that wait for it take turns.

use super::Queues;
use crate::EdgeId;
use crate::ids::NONE;

/// The seconds for which a place is left to the host when its turn has come.
const HELD_FOR_HOST: f64 = 2.0;

impl Queues {
    /// The vehicles that wait for room on the edge, the longest waiting first.
    pub(super) fn waiters(&self, edge: EdgeId) -> impl Iterator<Item = u32> {
        let some = |slot: u32| (slot != NONE).then_some(slot);
        let first = some(self.links[edge.index()].first_waiter);
        std::iter::successors(first, move |&slot| some(self.ledgers[slot as usize].next_waiter))
    }

    /// Makes the vehicle the last waiter, unless it is one already.
    pub(super) fn start_waiting(&mut self, slot: u32, edge: EdgeId) -> bool {
        if std::mem::replace(&mut self.records[slot as usize].waiting, true) {
            return false;
        }
        match self.waiters(edge).last() {
            Some(last) => self.ledgers[last as usize].next_waiter = slot,
            None => self.links[edge.index()].first_waiter = slot,
        }
        true
    }

    pub(super) fn stop_waiting(&mut self, slot: u32) {
        if !std::mem::take(&mut self.records[slot as usize].waiting) {
            return;
        }
        let Some(edge) = self.next_edge(slot) else { return };
        let before = self.waiters(edge).take_while(|&other| other != slot).last();
        let after = std::mem::replace(&mut self.ledgers[slot as usize].next_waiter, NONE);
        match before {
            Some(before) => self.ledgers[before as usize].next_waiter = after,
            None => {
                self.links[edge.index()].first_waiter = after;
                if after != NONE && self.links[edge.index()].room() > 0 {
                    self.schedule(after, self.now);
                }
            }
        }
    }

    /// Calls the first waiter to a place that has come free. While the host waits too, it has
    /// every other place: it acts only between steps, so it would never be first.
    pub(super) fn give_place_away(&mut self, edge: u32) {
        let link = &mut self.links[edge as usize];
        link.host_was_served = link.host_waits && !link.host_was_served;
        link.host_waits &= !link.host_was_served;
        let (waiter, pause) = (link.first_waiter, if link.host_was_served { HELD_FOR_HOST } else { 0.0 });
        if waiter != NONE {
            self.schedule(waiter, self.now + pause);
        }
    }

    pub fn set_hosted(&mut self, edge: EdgeId, hosted: bool) {
        self.links[edge.index()].hosted = hosted;
        while hosted && self.links[edge.index()].first_waiter != NONE {
            let waiter = self.links[edge.index()].first_waiter;
            self.stop_waiting(waiter);
            self.schedule(waiter, self.now);
        }
    }
}
