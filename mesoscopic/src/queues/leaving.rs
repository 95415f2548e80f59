//! Whether a vehicle may leave its edge, and taking it off.

use rand::{Rng, RngExt};

use super::{Queues, Record};
use crate::ids::NONE;
use crate::{Classes, EdgeId};

/// The share of a car's headway that a bicycle takes.
const BICYCLE_SHARE: f64 = 0.3;

/// What becomes of a vehicle whose event has come.
pub(crate) enum Verdict {
    /// It waits for its exit queue or for capacity.
    Stay,
    /// It waits for room.
    Blocked,
    /// It still waits for room, perhaps in a gridlock.
    StillBlocked,
    Move(EdgeId),
    Offer(EdgeId),
    Arrive,
}

impl Queues {
    pub fn judge(&mut self, slot: u32) -> Verdict {
        let record = &self.records[slot as usize];
        let ahead = |record: &Record| self.records.get(record.ahead as usize);
        if std::iter::successors(ahead(record), |other| ahead(other)).any(|other| other.turn == record.turn) {
            return Verdict::Stay;
        }
        self.note_standstill(slot);
        let ready = self.ready_at(slot);
        if ready > self.now {
            self.schedule(slot, ready);
            return Verdict::Stay;
        }
        let Some(to) = self.next_edge(slot) else { return Verdict::Arrive };
        let next = &self.links[to.index()];
        if next.hosted {
            return Verdict::Offer(to);
        }
        if next.room() > 0 && (next.first_waiter == NONE || next.first_waiter == slot) {
            return Verdict::Move(to);
        }
        self.schedule(slot, self.now + self.settings.patience);
        if self.start_waiting(slot, to) { Verdict::Blocked } else { Verdict::StillBlocked }
    }

    pub(super) fn note_standstill(&mut self, slot: u32) {
        let record = &self.records[slot as usize];
        if record.ahead == NONE {
            let longest = &mut self.statistics.longest_standstill;
            *longest = longest.max(self.now - record.reach);
        }
    }

    /// When the capacities of its edge and turn let the first of an exit queue go.
    pub(super) fn ready_at(&self, slot: u32) -> f64 {
        let record = &self.records[slot as usize];
        let mut ready = self.links[record.edge as usize].free_at;
        if record.ahead == NONE {
            ready = ready.max(record.reach);
        }
        if self.turn_of(slot).is_some_and(|turn| turn.headway > 0.0) {
            ready = ready.max(self.turns_free_at[record.turn as usize]);
        }
        ready
    }

    /// Lets the vehicle out at the end of its edge, which uses up capacity.
    pub fn release<R: Rng + ?Sized>(&mut self, slot: u32, rng: &mut R) {
        let jitter = self.settings.jitter;
        let stretch = if jitter > 0.0 { 1.0 + jitter * (2.0 * rng.random::<f64>() - 1.0) } else { 1.0 };
        let record = &self.records[slot as usize];
        let stretch = if record.class == Classes::BICYCLE { BICYCLE_SHARE * stretch } else { stretch };
        let link = &mut self.links[record.edge as usize];
        link.free_at = self.now + stretch * link.edge.headway();
        let mut reached = link.edge.length();
        if let Some(turn) = self.graph.turns.get(record.turn as usize) {
            reached += turn.length();
            if turn.headway > 0.0 {
                self.turns_free_at[record.turn as usize] = self.now + stretch * f64::from(turn.headway);
            }
        }
        self.remove(slot, reached);
    }

    /// Takes the vehicle off its edge, having `reached` so many metres from the start.
    pub fn remove(&mut self, slot: u32, reached: f64) {
        self.statistics.metres += reached - f64::from(self.ledgers[slot as usize].entered_at);
        self.note_standstill(slot);
        self.stop_waiting(slot);
        self.close_up_behind(slot);
        let Record { edge, turn, ahead, behind, .. } = self.records[slot as usize];
        self.records[slot as usize].wake = Record::ASLEEP;
        self.join(edge, ahead, behind);
        self.links[edge as usize].count -= 1;
        let record = |slot: u32| &self.records[slot as usize];
        let next_in_queue = self
            .onward_from(behind)
            .take_while(|&other| record(other).due <= self.now)
            .find(|&other| record(other).turn == turn);
        if let Some(next) = next_in_queue.filter(|&next| record(next).wake == Record::ASLEEP) {
            self.schedule(next, self.ready_at(next).max(self.now));
        }
        self.give_place_away(edge);
    }
}
