//! From the proposals of any number of modules to one action (Reynaud et al. 2012, sections 3 and 5).
//!
//! A [`Repertoire`] says how behaviours break down into actions. An [`Arbiter`] hears each module's
//! [`Proposal`]s, lets their priorities flow freely down to the actions, and only then chooses. So
//! an action that serves two desires can beat the favourite of either.

mod arbiter;
mod repertoire;

pub use arbiter::{Arbiter, Circumstances};
pub use repertoire::{Behaviour, Repertoire, RepertoireBuilder};

use crate::checked::deserialize_checked;
use crate::error::{Result, within};

/// A behaviour that a module wants, and how much: 1 is vital, and 0 indifferent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Proposal {
    pub(crate) behaviour: Behaviour,
    pub(crate) priority: f64,
}

deserialize_checked!(
    Proposal as "Proposal" { behaviour: Behaviour, priority: f64 },
    |it| Self::new(it.behaviour, it.priority)
);

impl Proposal {
    /// A wish for `behaviour`.
    ///
    /// # Errors
    /// On a priority outside 0 to 1.
    pub fn new(behaviour: Behaviour, priority: f64) -> Result<Self> {
        Ok(Self { behaviour, priority: within("a priority", priority, 0.0..=1.0)? })
    }

    /// What is wanted.
    pub fn behaviour(&self) -> Behaviour {
        self.behaviour
    }

    /// How much.
    pub fn priority(&self) -> f64 {
        self.priority
    }
}

/// The mean priority of an agent's desires, and 0 if it has none.
///
/// A weak desire more lowers a mean, so to compare two states list the same desires for both.
pub fn dissatisfaction(desires: impl IntoIterator<Item = Proposal>) -> f64 {
    let (sum, count) =
        desires.into_iter().fold((0.0, 0.0), |(sum, count), it| (sum + it.priority, count + 1.0));
    sum / f64::max(count, 1.0)
}
