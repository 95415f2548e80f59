//! Samples at an even pace, which slows down to keep their size bounded.

/// Seconds between samples until the recording has to thin out.
const INTERVAL: f64 = 0.2;

/// Tables that are filled together.
pub trait Samples {
    /// How many numbers they hold.
    fn size(&self) -> usize;

    /// Drops every other tick.
    fn thin(&mut self);
}

pub struct Reel<S> {
    pub samples: S,
    /// The most numbers that it holds.
    budget: usize,
    dt: f64,
    /// Steps from one sample to the next.
    stride: u64,
    ticks: i32,
    pub is_thinned: bool,
}

impl<S: Samples> Reel<S> {
    pub fn new(samples: S, budget: usize, dt: f64) -> Self {
        let stride = (INTERVAL / dt).round().max(1.0) as u64;
        Self { samples, budget, dt, stride, ticks: 0, is_thinned: false }
    }

    /// Lets `take` add a sample under its tick, if one is due `step` steps after the first.
    pub fn record(&mut self, step: u64, take: impl FnOnce(&mut S, i32)) {
        if step.is_multiple_of(self.stride) {
            take(&mut self.samples, self.ticks);
            self.ticks += 1;
            if self.samples.size() > self.budget || self.ticks == i32::MAX {
                self.thin();
            }
        }
    }

    /// Halves the pace, unless hardly a sample is left.
    pub fn thin(&mut self) -> bool {
        let can_thin = self.ticks > 2;
        if can_thin {
            self.samples.thin();
            (self.ticks, self.stride, self.is_thinned) = (self.ticks - self.ticks / 2, self.stride * 2, true);
        }
        can_thin
    }

    /// Seconds from one sample to the next.
    pub fn interval(&self) -> f64 {
        (self.stride as f64 * self.dt * 1e6).round() / 1e6
    }
}
