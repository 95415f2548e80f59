//! Clarity of perception (Herrero and de Antonio, section 3).

/// How clearly something was sensed, from 0 to 1 in 65,535 steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clarity(u16);

/// Clarity in words. The bounds are this project's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Grade {
    /// Under 0.2: something is there, and may be mistaken for something else.
    VeryLow,
    /// From 0.2.
    Low,
    /// From 0.4: a few details, or some of the words.
    Medium,
    /// From 0.7: most details.
    High,
}

impl Clarity {
    /// Nothing is lost.
    pub const FULL: Self = Self(u16::MAX);

    /// Clamps `value` to 0 to 1. What is not a number counts as 0.
    #[inline]
    pub fn new(value: f64) -> Self {
        Self((value * f64::from(u16::MAX) + 0.5) as u16)
    }

    /// From 0 to 1.
    #[inline]
    pub fn value(self) -> f64 {
        f64::from(self.0) / f64::from(u16::MAX)
    }

    /// The grade that this falls in.
    pub fn grade(self) -> Grade {
        let floors = [(0.7, Grade::High), (0.4, Grade::Medium), (0.2, Grade::Low)];
        floors
            .into_iter()
            .find(|&(floor, _)| self >= Self::new(floor))
            .map_or(Grade::VeryLow, |(_, grade)| grade)
    }
}
