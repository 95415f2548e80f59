//! Carrying timers over to another clock, and noticing one that has run back.

use crate::run::{LONG_AGO, TOLERANCE};
use crate::state::WORD;
use crate::tree::Slot;
use crate::value::Bound;
use crate::{Leaves, State, TickError, Tree};

/// The word of the state that holds each timer's deadline, and its seconds unless a parameter sets those.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Timers(Vec<(usize, Option<f64>)>);

impl Timers {
    pub fn of<L>(slots: &[Slot<L>]) -> Self {
        let timer = |slot: &Slot<L>| match slot.spec.kind.period()?.bound {
            Bound::Number(milliseconds) => Some((slot.number / WORD, Some(milliseconds / 1000.0))),
            _ => Some((slot.number / WORD, None)),
        };
        Self(slots.iter().filter_map(timer).collect())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A deadline that a parameter has set does not say when that was, so one more word holds the time of the last tick.
    /// States of the first release lack it.
    #[inline]
    pub fn extra_words(&self) -> usize {
        self.0.iter().any(|(_, seconds)| seconds.is_none()).into()
    }
}

fn time_in(word: u64) -> f64 {
    f64::from_bits(word ^ LONG_AGO)
}

impl<L> Tree<L> {
    /// Adds `seconds` to the deadlines of all timers. After loading into a game whose clock starts again at 0, pass minus
    /// the time of saving.
    ///
    /// # Errors
    /// The state is foreign, or `seconds` is not finite.
    pub fn shift_clock(&self, state: &mut State, seconds: f64) -> Result<(), TickError> {
        if !self.accepts(state) {
            return Err(TickError::ForeignState);
        } else if !seconds.is_finite() {
            return Err(TickError::Time);
        }
        for index in self.timers.0.iter().map(|&(index, _)| index).chain(self.words..state.words.len()) {
            state.words[index] = (time_in(state.words[index]) + seconds).to_bits() ^ LONG_AGO;
        }
        Ok(())
    }

    pub(crate) fn keep_time(&self, state: &mut State, now: f64, leaves: &mut (impl Leaves<L> + ?Sized)) {
        state.words.resize(self.words + self.timers.extra_words(), 0);
        let starts = self.timers.0.iter().map(|&(index, seconds)| match seconds {
            Some(seconds) => time_in(state.words[index]) - seconds,
            None => time_in(state.words[self.words]),
        });
        let back = starts.filter(|start| start.is_finite()).fold(now, f64::max) - now;
        if back > TOLERANCE && self.shift_clock(state, -back).is_ok() {
            leaves.clock_ran_back(back);
        }
        state.words[self.words..].fill(now.to_bits() ^ LONG_AGO);
    }
}
