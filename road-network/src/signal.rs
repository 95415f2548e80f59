//! Traffic-light programs. The map holds the program; whoever owns the clock runs it.

use crate::NetworkError;

/// What a traffic light shows to one connector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Aspect {
    /// Stop.
    Red,
    /// Stop, if that is still possible in comfort.
    Yellow,
    /// Go, giving way where the junction's rules say so.
    Green,
    /// The light is dark or flashing: the junction's rules apply.
    Off,
}

/// One step of a [`SignalPlan`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Phase {
    shortest: f64,
    longest: f64,
    aspects: Vec<Aspect>,
}

impl Phase {
    /// A phase of `seconds`, with one aspect per light of the plan.
    pub fn fixed(seconds: f64, aspects: Vec<Aspect>) -> Self {
        Self::actuated(seconds, seconds, aspects)
    }

    /// A phase that lasts `shortest` seconds, and up to `longest` while traffic keeps coming.
    pub fn actuated(shortest: f64, longest: f64, aspects: Vec<Aspect>) -> Self {
        Self { shortest, longest, aspects }
    }

    /// The least duration in seconds.
    pub fn shortest(&self) -> f64 {
        self.shortest
    }

    /// The greatest duration in seconds.
    pub fn longest(&self) -> f64 {
        self.longest
    }

    /// What the light with this number shows.
    #[inline]
    pub fn aspect(&self, light: usize) -> Aspect {
        self.aspects.get(light).copied().unwrap_or(Aspect::Off)
    }
}

/// A cycle of phases for a set of lights.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SignalPlan {
    name: String,
    offset: f64,
    phases: Vec<Phase>,
}

impl SignalPlan {
    /// A plan whose first phase begins at time `offset`.
    pub fn new(name: impl Into<String>, offset: f64, phases: Vec<Phase>) -> Self {
        Self { name: name.into(), offset, phases }
    }

    /// The map's own name for the plan.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time at which the first phase begins.
    pub fn offset(&self) -> f64 {
        self.offset
    }

    /// The phases in order. There is at least one.
    pub fn phases(&self) -> &[Phase] {
        &self.phases
    }

    pub(crate) fn check(&self) -> Result<(), NetworkError> {
        let timed = |p: &Phase| p.shortest > 0.0 && p.shortest <= p.longest && p.longest.is_finite();
        let cause = if self.phases.is_empty() {
            "it has no phases"
        } else if !self.phases.iter().all(timed) {
            "each phase needs a positive, finite duration"
        } else if !self.offset.is_finite() {
            "its offset is not a finite number"
        } else {
            return Ok(());
        };
        Err(NetworkError::invalid(format!("signal plan {}", self.name), cause))
    }
}
