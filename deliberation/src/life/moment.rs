use crate::Tag;
use crate::error::share;

/// How the walk to the last destination stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Journey {
    /// It is under way, or there is none.
    #[default]
    Underway,
    /// The agent is there.
    Arrived,
    /// There is no way.
    Barred,
}

/// What an agent knows of the present.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Moment<'a> {
    pub(super) now: f64,
    pub(super) position: [f64; 2],
    pub(super) journey: Journey,
    pub(super) perceived: &'a [(Tag, f64)],
}

impl<'a> Moment<'a> {
    /// The time and the agent's position, with nothing perceived.
    pub fn new(now: f64, position: [f64; 2]) -> Self {
        Self { now, position, journey: Journey::Underway, perceived: &[] }
    }

    /// Says how the walk stands.
    pub fn with_journey(self, journey: Journey) -> Self {
        Self { journey, ..self }
    }

    /// Says what the agent perceives, each with a strength from 0 to 1.
    pub fn perceiving(self, perceived: &'a [(Tag, f64)]) -> Self {
        Self { perceived, ..self }
    }

    pub(super) fn strength(&self, tag: Tag) -> f64 {
        self.perceived.iter().filter(|it| it.0 == tag).map(|it| share(it.1)).fold(0.0, f64::max)
    }
}
