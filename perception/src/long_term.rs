//! Memory that loses detail in stages (Luengo and Iglesias, section 3.3).

use std::collections::BTreeMap;

use nalgebra::Point3;
use rand::{Rng, RngExt};

use crate::checked::deserialize_checked;
use crate::clock::{TIME_SLACK, checked_shift};
use crate::error::within;
use crate::version::Version;
use crate::{Category, ObjectId, PerceptionError, ShortTermMemory, Stimulus};

/// How long each stage of a memory lasts, and how readily it comes to mind.
///
/// The probability of recall is that of Sinclair et al. (2023, section 3.7.3). The rest is this
/// project's choice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Retention {
    stages: [f64; 3],
    area: f64,
    recall: f64,
    capacity: usize,
}

deserialize_checked!(
    Retention as "Retention" { stages: [f64; 3], area: f64, recall: f64, capacity: usize },
    |it| {
        it.with_stages(it.stages[0], it.stages[1], it.stages[2])?;
        it.with_area(it.area)?.with_recall(it.recall)
    }
);

impl Default for Retention {
    /// Exact for a minute, placed within a square of 20 m for two days, and known for 30 days. It
    /// holds 256 objects, and recalls 60% of the time.
    fn default() -> Self {
        const DAY: f64 = 86_400.0;
        Self { stages: [60.0, 2.0 * DAY, 30.0 * DAY], area: 20.0, recall: 0.6, capacity: 256 }
    }
}

impl Retention {
    /// Sets the ages, in seconds, up to which a memory is exact, has an area, and exists.
    ///
    /// # Errors
    /// Unless 0 ≤ `exact` ≤ `nearby` ≤ `somewhere`, all finite.
    pub fn with_stages(self, exact: f64, nearby: f64, somewhere: f64) -> Result<Self, PerceptionError> {
        let exact = within("the age of an exact memory", exact, 0.0..=1e15)?;
        let nearby = within("the age of a memory with an area", nearby, exact..=1e15)?;
        Ok(Self { stages: [exact, nearby, within("the age of a memory", somewhere, nearby..=1e15)?], ..self })
    }

    /// Sets the side, in metres, of the squares that a faded position is rounded to.
    ///
    /// # Errors
    /// Outside 0.01 to 1,000,000.
    pub fn with_area(self, side: f64) -> Result<Self, PerceptionError> {
        Ok(Self { area: within("the side of a remembered area", side, 0.01..=1e6)?, ..self })
    }

    /// Sets the probability that one attempt at recall succeeds.
    ///
    /// # Errors
    /// Outside 0 to 1.
    pub fn with_recall(self, probability: f64) -> Result<Self, PerceptionError> {
        Ok(Self { recall: within("the probability of recall", probability, 0.0..=1.0)?, ..self })
    }

    /// Sets how many objects are kept. The one sensed longest ago makes room.
    #[must_use]
    pub fn with_capacity(self, capacity: usize) -> Self {
        Self { capacity, ..self }
    }
}

/// What is left of a percept.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Detail<T> {
    /// All of it: the agent can walk straight there.
    Exact(Stimulus<T>),
    /// The area to search.
    Nearby {
        /// The middle of a square in plan view, at the height at which the object was sensed.
        centre: Point3<f64>,
        /// The side of that square, in metres.
        side: f64,
    },
    /// Only that there was such a thing.
    Somewhere,
}

/// One object in long-term memory.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Recollection<T> {
    /// The object.
    pub object: ObjectId,
    /// Its kind.
    pub category: Category,
    /// When it was last sensed.
    pub time: f64,
    /// What else is left.
    pub detail: Detail<T>,
}

impl<T> Recollection<T> {
    /// Drops the detail that has faded by `now`. Returns whether anything is left.
    fn fade(&mut self, retention: &Retention, now: f64) -> bool {
        let [past_exact, past_nearby, gone] = retention.stages.map(|stage| now - self.time > stage);
        if past_nearby {
            self.detail = Detail::Somewhere;
        } else if past_exact && let Detail::Exact(percept) = &self.detail {
            let (at, side) = (percept.position(), retention.area);
            let middle = |value: f64| (libm::floor(value / side) + 0.5) * side;
            self.detail = Detail::Nearby { centre: Point3::new(middle(at.x), middle(at.y), at.z), side };
        }
        !gone
    }
}

/// What an agent once perceived. It stands beside a [`Perceiver`](crate::Perceiver), so an agent
/// without one pays nothing. With the feature `serde` it can be saved, in a versioned format.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LongTermMemory<T> {
    version: Version<1>,
    retention: Retention,
    traces: BTreeMap<ObjectId, Recollection<T>>,
    #[cfg_attr(feature = "serde", serde(skip))]
    ran_back: f64,
}

impl<T> Default for LongTermMemory<T> {
    fn default() -> Self {
        Self::new(Retention::default())
    }
}

impl<T> LongTermMemory<T> {
    /// An empty memory.
    pub fn new(retention: Retention) -> Self {
        Self { version: Version, retention, traces: BTreeMap::new(), ran_back: 0.0 }
    }

    /// How many objects are kept.
    pub fn len(&self) -> usize {
        self.traces.len()
    }

    /// Whether nothing is kept.
    pub fn is_empty(&self) -> bool {
        self.traces.is_empty()
    }

    /// Drops `object`.
    pub fn forget(&mut self, object: ObjectId) {
        self.traces.remove(&object);
    }

    /// Lets go of the detail and the objects that have faded by `now`. At a time before its latest memory it takes
    /// that one to be of just now, and [says so](Self::clock_ran_back).
    pub fn fade(&mut self, now: f64) {
        if now.is_finite() {
            let back = self.traces.values().map(|trace| trace.time - now).fold(0.0, f64::max);
            if back > TIME_SLACK && self.shift_clock(-back).is_ok() {
                self.ran_back += back;
            }
            self.traces.retain(|_, trace| trace.fade(&self.retention, now));
        }
    }

    /// As [`Perceiver::clock_ran_back`](crate::Perceiver::clock_ran_back).
    pub fn clock_ran_back(&self) -> f64 {
        self.ran_back
    }

    /// Adds `seconds` to every time. After loading into a game whose clock starts again at 0, pass
    /// minus the time of saving.
    ///
    /// # Errors
    /// Outside ±10¹⁵.
    pub fn shift_clock(&mut self, seconds: f64) -> Result<(), PerceptionError> {
        checked_shift(seconds)?;
        for trace in self.traces.values_mut() {
            trace.time += seconds;
            if let Detail::Exact(percept) = &mut trace.detail {
                percept.time = trace.time;
            }
        }
        Ok(())
    }
}

impl<T: Clone> LongTermMemory<T> {
    /// Keeps `percept`, unless a later one of its object is kept, or one as late and as clear.
    ///
    /// One whose time or position is not finite is dropped.
    pub fn store(&mut self, percept: &Stimulus<T>) {
        let (object, time) = (percept.object(), percept.time());
        let is_better = |kept: &Recollection<T>| match &kept.detail {
            Detail::Exact(kept) => (time, percept.clarity()) > (kept.time(), kept.clarity()),
            _ => time > kept.time,
        };
        if percept.is_finite() && self.traces.get(&object).is_none_or(is_better) {
            let detail = Detail::Exact(percept.clone());
            self.traces.insert(object, Recollection { object, category: percept.category(), time, detail });
        }
        while self.traces.len() > self.retention.capacity
            && let Some((&oldest, _)) = self.traces.iter().min_by(|a, b| a.1.time.total_cmp(&b.1.time))
        {
            self.forget(oldest);
        }
    }

    /// [Stores](Self::store) all that `memory` holds, then [fades](Self::fade). Once a second is enough.
    pub fn consolidate(&mut self, memory: &ShortTermMemory<T>, now: f64) {
        self.fade(now);
        memory.percepts().iter().for_each(|percept| self.store(percept));
        self.fade(now);
    }

    /// One attempt to recall `object` as it has faded by `now`. It fails if `now` is not finite.
    pub fn recall(&self, object: ObjectId, now: f64, rng: &mut dyn Rng) -> Option<Recollection<T>> {
        self.attempt(self.traces.get(&object), now, rng)
    }

    /// One attempt to recall the object of `category` that was sensed last.
    pub fn recall_kind(&self, category: Category, now: f64, rng: &mut dyn Rng) -> Option<Recollection<T>> {
        let kind = self.traces.values().filter(|trace| trace.category == category);
        self.attempt(kind.max_by(|a, b| a.time.total_cmp(&b.time)), now, rng)
    }

    fn attempt(
        &self,
        trace: Option<&Recollection<T>>,
        now: f64,
        rng: &mut dyn Rng,
    ) -> Option<Recollection<T>> {
        let succeeds = rng.random::<f64>() < self.retention.recall;
        let mut trace = trace.filter(|_| succeeds && now.is_finite())?.clone();
        trace.fade(&self.retention, now).then_some(trace)
    }
}
