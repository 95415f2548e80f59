//! Short-term memory: what an agent is aware of (Seele 2021, section 5.4).

use crate::{ObjectId, Stimulus, Survey};

/// The percepts that decisions are made from. Each is a copy, and goes stale.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ShortTermMemory<T> {
    percepts: Vec<Stimulus<T>>,
    pub(crate) survey: Survey,
}

impl<T> Default for ShortTermMemory<T> {
    fn default() -> Self {
        Self { percepts: Vec::new(), survey: Survey::default() }
    }
}

impl<T> ShortTermMemory<T> {
    /// Everything that the agent is aware of.
    #[inline]
    pub fn percepts(&self) -> &[Stimulus<T>] {
        &self.percepts
    }

    /// The latest percept of `object`.
    pub fn recall(&self, object: ObjectId) -> Option<&Stimulus<T>> {
        self.percepts
            .iter()
            .filter(|percept| percept.object() == object)
            .max_by(|a, b| a.time.total_cmp(&b.time))
    }

    /// What the agent has looked at, and when.
    #[inline]
    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    /// Takes in a percept. When `capacity` is reached the least salient one goes, which may be this.
    #[inline]
    pub fn remember(&mut self, percept: Stimulus<T>, capacity: usize) {
        if let Some(older) = self.percepts.iter_mut().find(|older| percept.replaces(older)) {
            *older = percept;
        } else if self.percepts.len() < capacity {
            self.percepts.push(percept);
        } else if let Some(weakest) =
            self.percepts.iter_mut().min_by(|a, b| a.saliency().total_cmp(&b.saliency()))
            && weakest.saliency() <= percept.saliency()
        {
            *weakest = percept;
        }
    }

    /// Keeps only the percepts for which `keep` holds.
    #[inline]
    pub fn retain(&mut self, keep: impl FnMut(&Stimulus<T>) -> bool) {
        self.percepts.retain(keep);
    }
}
