use smallvec::SmallVec;

use crate::error::{Result, within};

/// Stretches of the day. With none, it is the whole day.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Hours(SmallVec<[(f64, f64); 2]>);

impl Hours {
    /// A stretch may run past midnight, as from 23 to 7.
    pub fn add(&mut self, from: f64, to: f64) -> Result<()> {
        let (from, to) = (within("an hour", from, 0.0..=24.0)?, within("an hour", to, 0.0..=24.0)?);
        self.0.push((from, if to < from { to + 24.0 - from } else { to - from }));
        Ok(())
    }

    /// The hours that remain of the stretch that `hour` lies in. 0 outside them all.
    pub fn left(&self, hour: f64) -> f64 {
        let left = |&(from, length): &(f64, f64)| length - (hour - from).rem_euclid(24.0);
        if self.0.is_empty() { f64::INFINITY } else { self.0.iter().map(left).fold(0.0, f64::max) }
    }

    /// The share of the `span` hours from `hour` that lies within them.
    pub fn share(&self, hour: f64, span: f64) -> f64 {
        if self.0.is_empty() {
            return 1.0;
        }
        self.0.iter().map(|&stretch| daily_share(stretch, (hour, span), 24.0)).sum::<f64>().min(1.0)
    }
}

/// The share of a `span` that a stretch covers. Each is a start and a length.
pub(super) fn overlap((from, length): (f64, f64), (start, span): (f64, f64)) -> f64 {
    if span > 0.0 {
        ((from + length).min(start + span) - from.max(start)).max(0.0) / span
    } else {
        f64::from(u8::from((from..from + length).contains(&start)))
    }
}

/// The same for a stretch that comes every `day`.
pub(super) fn daily_share((from, length): (f64, f64), (start, span): (f64, f64), day: f64) -> f64 {
    let span = ((start - from).rem_euclid(day), span.min(day));
    overlap((0.0, length), span) + overlap((day, length), span)
}
