//! Carrying what holds a time over to another clock.

use crate::error::within;
use crate::{PerceptionError, SensoryStore, ShortTermMemory, Stimulus, Survey};

/// Slack for a clock that sums its steps.
pub(crate) const TIME_SLACK: f64 = 1e-6;

pub(crate) fn checked_shift(seconds: f64) -> Result<f64, PerceptionError> {
    within("the shift of the clock", seconds, -1e15..=1e15)
}

macro_rules! shift_clock {
    ($(impl$(<$data:ident>)? for $type:ty, |$it:ident, $seconds:ident| $body:block)*) => {$(
        impl$(<$data>)? $type {
            /// Adds `seconds` to every time, as [`Perceiver::shift_clock`](crate::Perceiver::shift_clock) does.
            ///
            /// # Errors
            /// Outside ±10¹⁵.
            pub fn shift_clock(&mut self, seconds: f64) -> Result<(), PerceptionError> {
                let ($it, $seconds) = (self, checked_shift(seconds)?);
                $body
            }
        }
    )*};
}

shift_clock! {
    impl<T> for Stimulus<T>, |it, seconds| {
        it.time += seconds;
        Ok(())
    }
    impl for Survey, |it, seconds| {
        it.looked.iter_mut().for_each(|time| *time += seconds);
        Ok(())
    }
    impl<T> for SensoryStore<T>, |it, seconds| {
        it.now += seconds;
        it.stimuli.iter_mut().try_for_each(|stimulus| stimulus.shift_clock(seconds))?;
        it.survey.shift_clock(seconds)
    }
    impl<T> for ShortTermMemory<T>, |it, seconds| {
        it.percepts.iter_mut().try_for_each(|percept| percept.shift_clock(seconds))?;
        it.survey.shift_clock(seconds)
    }
    impl<T> for crate::Subscription<T>, |it, seconds| {
        it.known.iter_mut().try_for_each(|percept| percept.shift_clock(seconds))
    }
}
