//! The levels, and how far each reaches.

use serde::{Deserialize, Serialize};

use crate::SimulationError;

/// How much of an agent is simulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Perception, attention and a behaviour tree.
    Cognitive,
    /// The same rules of driving, on exact neighbours.
    Simplified,
    /// An entry in a queue, with no body.
    Mesoscopic,
}

impl Level {
    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cognitive => "cognitive",
            Self::Simplified => "simplified",
            Self::Mesoscopic => "mesoscopic",
        }
    }
}

/// How many agents are at each level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// At [`Level::Cognitive`].
    pub cognitive: usize,
    /// At [`Level::Simplified`].
    pub simplified: usize,
    /// At [`Level::Mesoscopic`].
    pub mesoscopic: usize,
}

impl Census {
    /// All of them.
    pub fn total(self) -> usize {
        self.cognitive + self.simplified + self.mesoscopic
    }
}

/// How far the levels reach around each observer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Detail {
    pub(crate) near: f64,
    pub(crate) visible: f64,
    pub(crate) margin: f64,
    pub(crate) budget: usize,
}

impl Default for Detail {
    /// Up to 100 cognitive agents within 120 m, a view of 300 m, and a margin of 100 m.
    fn default() -> Self {
        Self { near: 120.0, visible: 300.0, margin: 100.0, budget: 100 }
    }
}

impl Detail {
    /// Agents within this distance are cognitive. It is from 0 to the range of view.
    pub fn with_near(self, metres: f64) -> Self {
        Self { near: metres, ..self }
    }

    /// The range of an observer's view, up to 10,000 m. [`Visibility`](crate::Visibility) sets
    /// replace it beyond the near distance.
    pub fn with_visible(self, metres: f64) -> Self {
        Self { visible: metres, ..self }
    }

    /// How far beyond the view vehicles get and lose their bodies, from 50 to 10,000 m.
    pub fn with_margin(self, metres: f64) -> Self {
        Self { margin: metres, ..self }
    }

    /// The most cognitive agents. Pinned ones come first, and then the nearest.
    pub fn with_budget(self, agents: usize) -> Self {
        Self { budget: agents, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), SimulationError> {
        within("the range of view", self.visible, 0.0, 1e4)?;
        within("the near distance", self.near, 0.0, self.visible)?;
        within("the margin", self.margin, 50.0, 1e4)
    }
}

pub(super) fn within(name: &str, value: f64, least: f64, most: f64) -> Result<(), SimulationError> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(SimulationError::Setting(format!("{name} is {value}, but must be from {least} to {most}")))
}
