//! The short-term sensory storage (Seele 2021, section 5.4).

use smallvec::SmallVec;

use crate::{Modality, ObjectId, Stimulus};

/// A part of an agent's surroundings, relative to its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Region {
    /// The way ahead.
    Ahead,
    /// Everything to the left, from ahead to behind.
    Left,
    /// Everything to the right, from ahead to behind.
    Right,
}

/// When each region was last looked at. This is what tells "seen empty" from "not seen".
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Survey {
    pub(crate) looked: [f64; 3],
    reach: [f32; 3],
    rounds: u32,
}

impl Default for Survey {
    fn default() -> Self {
        Self { looked: [f64::MIN; 3], reach: [0.0; 3], rounds: 0 }
    }
}

impl Survey {
    /// When `region` was last in view. `f64::MIN` if never.
    #[inline]
    pub fn looked_at(&self, region: Region) -> f64 {
        self.looked[region as usize]
    }

    /// How far that look reached, in metres.
    #[inline]
    pub fn reach(&self, region: Region) -> f64 {
        f64::from(self.reach[region as usize])
    }
}

/// Everything that an agent could become aware of just now.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SensoryStore<T> {
    pub(crate) stimuli: Vec<Stimulus<T>>,
    pub(crate) survey: Survey,
    pub(crate) now: f64,
}

impl<T> Default for SensoryStore<T> {
    fn default() -> Self {
        Self { stimuli: Vec::new(), survey: Survey::default(), now: f64::MIN }
    }
}

impl<T> SensoryStore<T> {
    /// Begins a round of sensing at `now`, and drops what is older than `lifetime` seconds.
    ///
    /// A time that is not finite, or a lifetime that is negative or NaN, changes nothing.
    #[inline]
    pub fn begin(&mut self, now: f64, lifetime: f64) {
        if !(now.is_finite() && lifetime >= 0.0) {
            return;
        }
        self.now = now;
        self.survey.rounds = self.survey.rounds.wrapping_add(1);
        self.stimuli.retain(|stimulus| now - stimulus.time <= lifetime);
    }

    /// The time of the latest round of sensing.
    #[inline]
    pub fn now(&self) -> f64 {
        self.now
    }

    /// How many rounds of sensing have begun. A sensor varies its samples by it.
    #[inline]
    pub fn round(&self) -> u32 {
        self.survey.rounds
    }

    /// Adds a stimulus in place of any earlier one of the same object, modality and aspect.
    ///
    /// One whose position is not finite is dropped.
    #[inline]
    pub fn add(&mut self, mut stimulus: Stimulus<T>) {
        stimulus.time = self.now;
        if !stimulus.is_finite() {
            return;
        }
        match self.stimuli.iter_mut().find(|older| stimulus.replaces(older)) {
            Some(older) => *older = stimulus,
            None => push_sparingly(&mut self.stimuli, stimulus),
        }
    }

    /// Notes that `region` is in view up to `reach` metres. A reach that is NaN changes nothing.
    #[inline]
    pub fn cover(&mut self, region: Region, reach: f64) {
        if reach.is_nan() {
            return;
        }
        self.survey.looked[region as usize] = self.now;
        self.survey.reach[region as usize] = (reach as f32).clamp(f32::MIN, f32::MAX);
    }

    /// The stimuli, oldest object first.
    #[inline]
    pub fn stimuli(&self) -> &[Stimulus<T>] {
        &self.stimuli
    }

    /// What has been in view, and when.
    #[inline]
    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    pub(crate) fn forget(&mut self, object: ObjectId) {
        self.stimuli.retain(|stimulus| stimulus.object() != object);
    }

    pub(crate) fn channel(&mut self, modality: Modality, aspect: u8) -> Channel<'_, T> {
        let places = self.stimuli.iter().enumerate();
        let own =
            places.filter(|(_, stimulus)| stimulus.modality() == modality && stimulus.aspect() == aspect);
        let mut index: SmallVec<_> = own.map(|(place, stimulus)| (stimulus.object(), place)).collect();
        index.sort_unstable_by_key(|&(object, _)| object);
        Channel { store: self, index, aspect }
    }
}

/// Most agents hold two or three stimuli, and `Vec` would double its room from four.
#[inline]
pub(crate) fn push_sparingly<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(1 + list.len() / 4);
    }
    list.push(item);
}

/// The stimuli of one modality and aspect, indexed, so that a crowded view costs no search per object.
pub(crate) struct Channel<'a, T> {
    store: &'a mut SensoryStore<T>,
    index: SmallVec<[(ObjectId, usize); 64]>,
    aspect: u8,
}

impl<T> Channel<'_, T> {
    fn find(&self, object: ObjectId) -> Result<usize, usize> {
        self.index.binary_search_by_key(&object, |&(object, _)| object)
    }

    pub(crate) fn holds(&self, object: ObjectId) -> bool {
        self.find(object).is_ok()
    }

    pub(crate) fn add(&mut self, stimulus: Stimulus<T>) {
        let stimulus = stimulus.with_aspect(self.aspect).with_time(self.store.now);
        match self.find(stimulus.object()) {
            Ok(entry) => self.store.stimuli[self.index[entry].1] = stimulus,
            Err(entry) => {
                self.index.insert(entry, (stimulus.object(), self.store.stimuli.len()));
                self.store.stimuli.push(stimulus);
            }
        }
    }
}
