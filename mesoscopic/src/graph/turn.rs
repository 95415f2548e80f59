//! A way from one edge into the next.

use crate::{Classes, EdgeId};

/// A way from the end of one edge into another. It has an exit queue of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Turn {
    pub(crate) to: EdgeId,
    probability: f32,
    pub(crate) headway: f32,
    delay: f32,
    length: f32,
    classes: Classes,
}

impl Turn {
    /// A turn into `to` for everybody, of weight 1, with no length, delay or capacity of its own.
    pub fn new(to: EdgeId) -> Self {
        Self { to, probability: 1.0, headway: 0.0, delay: 0.0, length: 0.0, classes: Classes::ALL }
    }

    /// Its weight among the turns of its edge, which need not add up to 1. A turn of weight 0 is
    /// drawn only by a vehicle that has no other.
    pub fn with_probability(self, weight: f64) -> Self {
        Self { probability: weight as f32, ..self }
    }

    /// The vehicles per second that can take it: at least 10⁻⁶, and possibly infinite.
    pub fn with_capacity(self, capacity: f64) -> Self {
        Self { headway: (1.0 / capacity) as f32, ..self }
    }

    /// The seconds that it adds to a trip on empty roads.
    pub fn with_delay(self, seconds: f64) -> Self {
        Self { delay: seconds as f32, ..self }
    }

    /// The metres that it adds to a trip. They take no longer than the delay, unless a vehicle's
    /// top speed is too low for that.
    pub fn with_length(self, metres: f64) -> Self {
        Self { length: metres as f32, ..self }
    }

    /// Who may draw it.
    pub fn with_classes(self, classes: Classes) -> Self {
        Self { classes, ..self }
    }

    /// The edge that it enters.
    #[inline]
    pub fn to(&self) -> EdgeId {
        self.to
    }

    /// Its weight among the turns of its edge.
    #[inline]
    pub fn probability(&self) -> f64 {
        self.probability.into()
    }

    /// In vehicles per second.
    pub fn capacity(&self) -> f64 {
        1.0 / f64::from(self.headway)
    }

    /// In seconds.
    #[inline]
    pub fn delay(&self) -> f64 {
        self.delay.into()
    }

    /// In metres.
    #[inline]
    pub fn length(&self) -> f64 {
        self.length.into()
    }

    /// Who may draw it.
    #[inline]
    pub fn classes(&self) -> Classes {
        self.classes
    }

    pub(super) fn check(&self) -> Result<(), &'static str> {
        if !(0.0..=f32::MAX).contains(&self.probability) {
            Err("its probability must be finite and not negative")
        } else if !(0.0..=1e6).contains(&self.headway) || self.headway.is_sign_negative() {
            Err("its capacity must be at least 0.000001 vehicles a second")
        } else if !(0.0..=1e6).contains(&self.delay) {
            Err("its delay must be from 0 to 1,000,000 s")
        } else if !(0.0..=1e6).contains(&self.length) {
            Err("its length must be from 0 to 1,000 km")
        } else {
            Ok(())
        }
    }
}
