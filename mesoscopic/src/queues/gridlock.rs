//! Finding a ring of full edges whose front vehicles wait for each other.

use super::Queues;

impl Queues {
    /// Fills `ring` with the front vehicles of the gridlock that `slot` is part of, if there is one.
    /// Each can then take the place of the next, so that no edge overflows.
    pub fn find_gridlock(&self, slot: u32, ring: &mut Vec<u32>) {
        ring.clear();
        // Brent's check ends a walk into a ring that `slot` only waits for.
        let (mut current, mut mark) = (slot, slot);
        while let Some(next) = self.blocker(current) {
            ring.push(current);
            if next == slot {
                return;
            }
            if next == mark {
                break;
            }
            if ring.len().is_power_of_two() {
                mark = next;
            }
            current = next;
        }
        ring.clear();
    }

    /// The front vehicle of the full edge that is all that keeps `slot` from moving.
    fn blocker(&self, slot: u32) -> Option<u32> {
        let next = &self.links[self.next_edge(slot)?.index()];
        let is_blocked = self.records[slot as usize].waiting && next.room() == 0;
        (is_blocked && self.ready_at(slot) <= self.now).then_some(next.front)
    }
}
