use crate::checked::deserialize_checked;
#[cfg(feature = "serde")]
use crate::checked::{require, total};
use crate::error::{Result, elapsed, within};

/// A numeric rule, learned by watching a desire: "it grows by 0.1 an hour" (section 4.2).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Growth {
    rise: f64,
    seconds: f64,
    observations: u32,
    consistent: u32,
}

deserialize_checked!(
    Growth as "Growth" { rise: f64, seconds: f64, observations: u32, consistent: u32 },
    |it| {
        total("the rise of a desire", it.rise)?;
        total("the time of a rise", it.seconds)?;
        require(it.consistent <= it.observations, "more rises were foreseen than observed")
    }
);

impl Growth {
    /// Notes that a priority went from `before` to `after` in `seconds`. A fall is the work of an action,
    /// and 1 hides the rest of a rise, so neither counts.
    ///
    /// # Errors
    /// On a value out of range.
    pub fn observe(&mut self, before: f64, after: f64, seconds: f64) -> Result<()> {
        let rise = within("a priority", after, 0.0..=1.0)? - within("a priority", before, 0.0..=1.0)?;
        if elapsed(seconds)? > 0.0 && rise >= 0.0 && after < 1.0 {
            let foreseen = self.rate() * seconds;
            self.consistent =
                self.consistent.saturating_add(u32::from((rise - foreseen).abs() <= 0.2 * foreseen));
            self.observations = self.observations.saturating_add(1);
            (self.rise, self.seconds) = (self.rise + rise, self.seconds + seconds);
        }
        Ok(())
    }

    /// The mean rise in a second.
    pub fn rate(&self) -> f64 {
        if self.seconds > 0.0 { self.rise / self.seconds } else { 0.0 }
    }

    /// The share of rises that it foresaw to within a fifth, counting one miss more than it has seen.
    pub fn confidence(&self) -> f64 {
        f64::from(self.consistent) / (f64::from(self.observations) + 1.0)
    }
}
