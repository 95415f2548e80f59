//! Fetching into the cache what the next events will need.
//!
//! One move follows a chain of four dependent loads, each a cache miss on a large graph. With each
//! event, four later events each get one step further along that chain.

use prefetch_index::prefetch_index;

use super::Queues;
use crate::calendar::Event;

/// The events between two steps of the chain: long enough for a load from memory.
const LEAD: usize = 3;

/// An index past the end reads the last item, which spares a branch that cannot be predicted.
fn near<T>(items: &[T], index: u32) -> &T {
    &items[(index as usize).min(items.len() - 1)]
}

impl Queues {
    #[inline]
    pub(super) fn prefetch(&self) {
        let (events, turns) = (self.calendar.upcoming(), &self.graph.turns[..]);
        if turns.is_empty() {
            return;
        }
        let record = |event: &Event| near(&self.records, event.slot());
        if let Some(event) = events.get(4 * LEAD) {
            prefetch_index(&self.records, event.slot() as usize);
            prefetch_index(&self.ledgers, event.slot() as usize);
        }
        if let Some(record) = events.get(3 * LEAD).map(record) {
            prefetch_index(&self.links, record.edge as usize);
            prefetch_index(&self.records, (record.behind as usize).min(self.records.len() - 1));
            prefetch_index(turns, record.turn as usize);
            // A turn can span two cache lines.
            prefetch_index(turns, (record.turn as usize).wrapping_add(1));
        }
        if let Some(record) = events.get(2 * LEAD).map(record) {
            prefetch_index(&self.links, near(turns, record.turn).to.index());
        }
        if let Some(record) = events.get(LEAD).map(record) {
            let next = near(&self.links, near(turns, record.turn).to.0);
            prefetch_index(&self.records, (next.back as usize).min(self.records.len() - 1));
            prefetch_index(turns, next.first_turn as usize);
            prefetch_index(turns, next.end_turn as usize);
        }
    }
}
