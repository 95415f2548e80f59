//! Minds on foot that a user supplies.

use ca2rve::driver::{Part, Plugin};
use ca2rve::people::{Explain, Grounds};

pub(super) type OwnMind = Part<dyn Explain<Knowledge = Grounds>>;

/// Minds for people on foot, which [`Newcomers`](crate::Newcomers) then ask for by their [names](Plugin::NAME). Each
/// person gets a clone. It knows the [`Grounds`], and walks on a floor or in the street like any other.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Minds(Vec<OwnMind>);

impl Minds {
    /// None.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one, in place of any of the same name.
    pub fn with<M: Explain<Knowledge = Grounds> + Plugin>(mut self, mind: M) -> Self {
        self.0.retain(|other| other.name() != M::NAME);
        self.0.push(OwnMind::new(mind, |it| it, |it| it));
        self
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &OwnMind> {
        self.0.iter()
    }
}
