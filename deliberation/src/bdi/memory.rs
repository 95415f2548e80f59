use smallvec::SmallVec;

use super::{Behaviour, Datum};
use crate::Tag;
use crate::checked::deserialize_checked;
#[cfg(feature = "serde")]
use crate::error::within;

/// Seconds for which an entry lasts unless it is repeated.
const LIFETIME: f64 = 30.0;

/// A datum, and how the agent took it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Entry {
    /// What was noticed.
    pub datum: Datum,
    /// How it was assessed.
    pub behaviour: Behaviour,
    /// When it was last noticed.
    pub time: f64,
    count: f64,
}

deserialize_checked!(
    Entry as "Entry" { datum: Datum, behaviour: Behaviour, time: f64, count: f64 },
    |it| {
        within("the time of an entry", it.time, f64::MIN..=f64::MAX)?;
        within("the count of an entry", it.count, 1.0..=1e30)
    }
);

impl Entry {
    /// 1, and 1 more for each repeat, or 0.5 for one with another behaviour. It doubles for the `goal`.
    pub fn priority(&self, goal: Option<Tag>) -> f64 {
        if self.datum.relatedness(goal) == 1.0 { 2.0 * self.count } else { self.count }
    }
}

/// The short-term memory of section 3.4: a short list, ranked by repetition and by the goal.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PriorityMemory(SmallVec<[Entry; 7]>);

impl PriorityMemory {
    /// Adds an entry, or repeats one. Beyond `capacity`, which Eq. 5 gives, the first entries go.
    ///
    /// A time that is not finite changes nothing.
    pub fn add(&mut self, datum: Datum, behaviour: Behaviour, now: f64, capacity: usize) {
        if !now.is_finite() {
            return;
        }
        match self.0.iter_mut().find(|entry| entry.datum.id == datum.id) {
            Some(entry) => {
                let count = entry.count + if entry.behaviour == behaviour { 1.0 } else { 0.5 };
                *entry = Entry { datum, behaviour, time: now, count };
            }
            None => {
                self.0.drain(..(self.0.len() + 1).saturating_sub(capacity.max(1)));
                self.0.push(Entry { datum, behaviour, time: now, count: 1.0 });
            }
        }
    }

    /// Forgets what has not been repeated in the 30 s before `now`.
    ///
    /// A time that is not finite changes nothing. An entry that is later than `now` counts as of now.
    pub fn fade(&mut self, now: f64) {
        if now.is_finite() {
            self.times().for_each(|time| *time = time.min(now));
            self.retain(|entry| now - entry.time <= LIFETIME);
        }
    }

    /// Adds `seconds` to every time. After loading into a game whose clock starts again at 0, pass minus the time of
    /// saving.
    ///
    /// # Errors
    /// If that takes a time beyond ±10¹². Nothing changes then.
    pub fn shift_clock(&mut self, seconds: f64) -> crate::Result<()> {
        crate::error::shift(self.times(), seconds)
    }

    pub(super) fn times(&mut self) -> impl Iterator<Item = &mut f64> {
        self.0.iter_mut().map(|entry| &mut entry.time)
    }

    pub(super) fn retain(&mut self, mut keep: impl FnMut(&Entry) -> bool) {
        self.0.retain(|entry| keep(entry));
    }

    /// The entries, the first added first.
    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// The entry of the highest priority, and among equals the last added.
    pub fn top(&self, goal: Option<Tag>) -> Option<&Entry> {
        self.0.iter().max_by(|a, b| a.priority(goal).total_cmp(&b.priority(goal)))
    }
}
