//! The state of all queues, without the payloads.
//!
//! Each edge keeps its vehicles in one linked list, in the order in which they are due at its end.
//! A turn's exit queue is those of them that are due and have chosen that turn. Only the first of
//! an exit queue has an event; the others sleep until it leaves.

mod choice;
mod entering;
mod gridlock;
mod leaving;
mod merging;
mod motion;
mod prefetch;
mod records;
#[cfg(feature = "serde")]
pub(crate) mod saved;

use std::sync::Arc;

pub(crate) use leaving::Verdict;
pub(crate) use motion::Motion;
pub(crate) use records::{Ledger, Link, Record};

use crate::calendar::{Calendar, Event};
use crate::ids::NONE;
use crate::vehicle::Ability;
use crate::{EdgeId, Graph, Handle, Settings, Statistics, Turn};

#[derive(Clone, Debug)]
pub(crate) struct Queues {
    pub graph: Arc<Graph>,
    pub settings: Settings,
    pub statistics: Statistics,
    pub now: f64,
    pub links: Vec<Link>,
    /// When each turn lets its next vehicle through. Turns without a capacity never touch it.
    turns_free_at: Vec<f64>,
    pub records: Vec<Record>,
    pub ledgers: Vec<Ledger>,
    pub vacant: Vec<u32>,
    pub calendar: Calendar,
}

impl Queues {
    pub fn new(graph: Arc<Graph>, settings: Settings) -> Self {
        // The calendar sorts times by their bits, which -0 would upset.
        let now = settings.start.abs();
        Self {
            links: graph.edges.iter().zip(graph.first_turns.windows(2)).map(Link::new).collect(),
            turns_free_at: vec![0.0; graph.turns.len()],
            graph,
            settings,
            statistics: Statistics::default(),
            now,
            records: Vec::new(),
            ledgers: Vec::new(),
            vacant: Vec::new(),
            calendar: Calendar::new(now),
        }
    }

    /// Makes room for `count` more vehicles at once, which takes far less memory than growing to it.
    pub fn reserve(&mut self, count: usize) {
        let more = count.saturating_sub(self.vacant.len());
        self.records.reserve(more);
        self.ledgers.reserve(more);
        self.vacant.reserve(self.records.len() + more);
        self.calendar.reserve(self.records.len() + more);
    }

    /// A slot for a vehicle that is on no edge yet.
    pub fn allocate(&mut self, ability: Ability) -> u32 {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.records.push(Record::new(ability));
            self.ledgers.push(Ledger::new(0));
            self.vacant.reserve(self.records.len());
            self.calendar.reserve(self.records.len());
            self.records.len() as u32 - 1
        });
        self.records[slot as usize] = Record::new(ability);
        slot
    }

    /// Ends the handle of a vehicle that is on no edge any more.
    pub fn free(&mut self, slot: u32) {
        let ledger = &mut self.ledgers[slot as usize];
        *ledger = Ledger::new(ledger.generation.wrapping_add(1));
        self.records[slot as usize].edge = NONE;
        self.vacant.push(slot);
    }

    pub fn handle(&self, slot: u32) -> Handle {
        Handle { slot, generation: self.ledgers[slot as usize].generation }
    }

    pub fn holds(&self, handle: Handle) -> bool {
        let record = self.records.get(handle.slot as usize);
        record.is_some_and(|record| record.edge != NONE) && self.handle(handle.slot) == handle
    }

    pub fn turn_of(&self, slot: u32) -> Option<&Turn> {
        self.graph.turns.get(self.records[slot as usize].turn as usize)
    }

    pub fn next_edge(&self, slot: u32) -> Option<EdgeId> {
        self.turn_of(slot).map(Turn::to)
    }

    /// Replaces the vehicle's event. The old one stays in the calendar, and is skipped in its time.
    pub fn schedule(&mut self, slot: u32, time: f64) {
        let record = &mut self.records[slot as usize];
        record.wake = time;
        self.calendar.push(Event::new(time, record.due, slot));
    }

    /// Moves the clock to the next event up to `until`, and gives its vehicle.
    pub fn next_due(&mut self, until: f64) -> Option<u32> {
        loop {
            let event = self.calendar.pop(until)?;
            self.prefetch();
            let record = &mut self.records[event.slot() as usize];
            if event == Event::new(record.wake, record.due, event.slot()) {
                record.wake = Record::ASLEEP;
                self.now = event.time();
                return Some(event.slot());
            }
        }
    }

    /// The slots from `first` to the back of its edge.
    pub fn onward_from(&self, first: u32) -> impl Iterator<Item = u32> {
        let some = |slot: u32| (slot != NONE).then_some(slot);
        std::iter::successors(some(first), move |&slot| some(self.records[slot as usize].behind))
    }

    /// Makes `behind` follow `ahead` on the edge. Either can be none, for an end of the list.
    fn join(&mut self, edge: u32, ahead: u32, behind: u32) {
        let link = &mut self.links[edge as usize];
        *self.records.get_mut(ahead as usize).map_or(&mut link.front, |record| &mut record.behind) = behind;
        *self.records.get_mut(behind as usize).map_or(&mut link.back, |record| &mut record.ahead) = ahead;
    }
}
