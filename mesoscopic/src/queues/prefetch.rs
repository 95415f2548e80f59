//! Reading ahead what the next events will need.
//!
//! One move follows a chain of four dependent loads, each a cache miss on a large graph. Taking
//! each step of that chain for a whole batch lets the processor wait for many misses at once.

use super::Queues;

/// An index past the end reads the last item, which spares a branch that cannot be predicted.
fn near<T>(items: &[T], index: u32) -> &T {
    &items[(index as usize).min(items.len() - 1)]
}

impl Queues {
    pub(super) fn prefetch(&mut self) {
        let range = self.calendar.next_batch();
        if range.is_empty() || self.graph.turns.is_empty() {
            return;
        }
        let (batch, turns) = (self.calendar.batch(range), &self.graph.turns[..]);
        let records = || batch.iter().map(|event| near(&self.records, event.slot));
        let next_links = || records().map(|record| near(&self.links, near(turns, record.turn).to.0));
        let mut seen = 0;
        for event in batch {
            seen ^= near(&self.records, event.slot).edge ^ near(&self.ledgers, event.slot).generation;
        }
        for record in records() {
            let turn = near(turns, record.turn);
            seen ^= near(&self.links, record.edge).count ^ near(&self.records, record.behind).edge;
            seen ^= turn.to.0 ^ turn.length().to_bits() as u32;
        }
        for link in next_links() {
            seen ^= link.count;
        }
        for link in next_links() {
            seen ^= near(&self.records, link.back).edge ^ near(turns, link.first_turn).to.0;
            seen ^=
                u32::from(near(turns, link.end_turn.wrapping_sub(1)).classes().admits(crate::Classes::ALL));
        }
        std::hint::black_box(seen);
    }
}
