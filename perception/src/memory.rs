//! Short-term memory: what an agent is aware of (Seele 2021, section 5.4).

use crate::store::push_sparingly;
use crate::{Faculties, Interests, ObjectId, Query, Stimulus, Survey};

/// Which percept makes room when short-term memory is full. It may be the new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Displacement {
    /// The one that stands out least.
    LeastSalient,
    /// The one that has gone unused longest, as in Sinclair et al. (2023).
    Oldest,
    /// The one of the lowest [priority](Stimulus::priority), and among equals the oldest.
    LowestPriority,
}

impl Displacement {
    #[inline]
    fn rank<T>(self, percept: &Stimulus<T>) -> (u32, f64) {
        match self {
            Self::LeastSalient => (0, percept.saliency()),
            Self::Oldest => (0, percept.last_used()),
            Self::LowestPriority => (percept.priority(), percept.last_used()),
        }
    }
}

/// The percepts that decisions are made from. Each is a copy, and goes stale.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ShortTermMemory<T> {
    pub(crate) percepts: Vec<Stimulus<T>>,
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

    /// The percepts that answer `query`. Asking is a use, so their lifetime starts again at `now`.
    pub fn query<'a>(
        &'a mut self,
        query: &Query,
        now: f64,
    ) -> impl Iterator<Item = &'a Stimulus<T>> + use<'a, T> {
        let answers = {
            let query = *query;
            move |percept: &Stimulus<T>| query.matches(percept, now)
        };
        self.percepts.iter_mut().filter(|percept| answers(percept)).for_each(|percept| percept.use_at(now));
        self.percepts.iter().filter(move |percept| answers(percept))
    }

    /// Keeps `object` in mind: the lifetime of its percepts starts again at `now`.
    pub fn rehearse(&mut self, object: ObjectId, now: f64) {
        let own = self.percepts.iter_mut().filter(|percept| percept.object() == object);
        own.for_each(|percept| percept.use_at(now));
    }

    /// The percept of the highest [priority](Stimulus::priority), which an interest in its category
    /// doubles (Sinclair et al. 2023, section 3.4).
    pub fn foremost(&self, interests: &Interests) -> Option<&Stimulus<T>> {
        let weight = |percept: &Stimulus<T>| if interests.bias(percept.category()) > 0.0 { 2 } else { 1 };
        self.percepts.iter().max_by_key(|percept| percept.priority() * weight(percept))
    }

    /// Takes in a percept. When `capacity` is reached the least salient one goes, which may be this.
    ///
    /// One whose time or position is not finite is dropped.
    #[inline]
    pub fn remember(&mut self, percept: Stimulus<T>, capacity: usize) {
        if !percept.is_finite() {
            return;
        }
        match self.percepts.iter_mut().find(|older| percept.replaces(older)) {
            Some(older) => older.renew(|| percept),
            None => self.admit(percept, capacity, Displacement::LeastSalient),
        }
    }

    /// As `remember`, but copies straight into place: this is the hot path of every agent.
    #[inline]
    pub(crate) fn take_in(&mut self, stimulus: &Stimulus<T>, faculties: &Faculties)
    where
        T: Clone,
    {
        match self.percepts.iter_mut().find(|older| stimulus.replaces(older)) {
            Some(older) => older.renew(|| stimulus.clone()),
            None => self.admit(stimulus.clone(), faculties.capacity, faculties.displacement),
        }
    }

    #[inline(never)]
    fn admit(&mut self, percept: Stimulus<T>, capacity: usize, rule: Displacement) {
        if self.percepts.len() < capacity {
            push_sparingly(&mut self.percepts, percept);
        } else if let Some(weakest) = self.weakest(rule)
            && rule.rank(&self.percepts[weakest]) <= rule.rank(&percept)
        {
            self.percepts[weakest] = percept;
        }
    }

    /// Drops what has gone unused for too long, and what no longer fits.
    #[inline]
    pub(crate) fn decay(&mut self, faculties: &Faculties, now: f64) {
        self.percepts.retain(|percept| now - percept.last_used() <= faculties.memory_lifetime);
        while self.percepts.len() > faculties.capacity
            && let Some(weakest) = self.weakest(faculties.displacement)
        {
            self.percepts.remove(weakest);
        }
    }

    #[inline(never)]
    fn weakest(&self, rule: Displacement) -> Option<usize> {
        let ranks = self.percepts.iter().map(|percept| rule.rank(percept)).enumerate();
        ranks.reduce(|weakest, next| if next.1 < weakest.1 { next } else { weakest }).map(|(place, _)| place)
    }

    /// Keeps only the percepts for which `keep` holds.
    #[inline]
    pub fn retain(&mut self, keep: impl FnMut(&Stimulus<T>) -> bool) {
        self.percepts.retain(keep);
    }
}
