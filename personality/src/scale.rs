use crate::error::{Error, Result, finite};
use std::ops::RangeInclusive;

/// The least and greatest value of a trait or an answer: *l* and *h* of Eq. 4.2.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "RangeInclusive<f64>", into = "RangeInclusive<f64>"))]
pub struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    /// From -1 to 1 with the average person at 0: the scale of agents' profiles (Eq. 4.9).
    pub const SIGNED: Self = Self { low: -1.0, high: 1.0 };
    /// From 0 to 1.
    pub const UNIT: Self = Self { low: 0.0, high: 1.0 };
    /// From 1 to 7, as in the Ten-Item Personality Inventory.
    pub const SEVEN_POINT: Self = Self { low: 1.0, high: 7.0 };

    /// A scale from `low` to `high`.
    ///
    /// # Errors
    /// Unless both are finite and `low < high`.
    pub fn new(low: f64, high: f64) -> Result<Self> {
        finite("an end of the scale", &[low, high])?;
        if low >= high {
            return Err(Error::Invalid(format!("a scale must rise, but {low}..{high} does not")));
        }
        Ok(Self { low, high })
    }

    /// The least value.
    pub fn low(self) -> f64 {
        self.low
    }

    /// The greatest value.
    pub fn high(self) -> f64 {
        self.high
    }

    /// Whether `value` lies on the scale, ends included.
    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The nearest value on the scale.
    #[inline]
    pub fn clamp(self, value: f64) -> f64 {
        value.max(self.low).min(self.high)
    }

    /// The value of a reverse-keyed answer: 8 - x on a scale from 1 to 7.
    pub fn reverse(self, value: f64) -> f64 {
        self.clamp(self.low + self.high - value)
    }

    /// The value that lies as far along `target` as `value` lies along this scale.
    /// A value off this scale counts as its nearest end.
    pub fn convert(self, value: f64, target: Self) -> f64 {
        let share = (value - self.low) / (self.high - self.low);
        target.clamp(target.low + share * (target.high - target.low))
    }
}

impl TryFrom<RangeInclusive<f64>> for Scale {
    type Error = Error;

    fn try_from(range: RangeInclusive<f64>) -> Result<Self> {
        Self::new(*range.start(), *range.end())
    }
}

impl From<Scale> for RangeInclusive<f64> {
    fn from(scale: Scale) -> Self {
        scale.low..=scale.high
    }
}

impl std::fmt::Display for Scale {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}..{}", self.low, self.high)
    }
}

impl std::str::FromStr for Scale {
    type Err = Error;

    /// Reads `MIN..MAX`, such as `1..7`.
    fn from_str(text: &str) -> Result<Self> {
        let ends =
            text.split_once("..").filter(|(_, high)| !high.starts_with('.')).and_then(|(low, high)| {
                let high = high.strip_prefix('=').unwrap_or(high);
                Some((low.trim().parse().ok()?, high.trim().parse().ok()?))
            });
        let (low, high) = ends.ok_or_else(|| {
            Error::Invalid(format!("{text:?} is not a scale; write MIN..MAX, such as 1..7"))
        })?;
        Self::new(low, high)
    }
}
