//! The short-term sensory storage (Seele 2021, section 5.4).

use crate::Stimulus;

/// A part of an agent's surroundings, relative to its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    looked: [f64; 3],
    reach: [f32; 3],
}

impl Default for Survey {
    fn default() -> Self {
        Self { looked: [f64::MIN; 3], reach: [0.0; 3] }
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
    stimuli: Vec<Stimulus<T>>,
    survey: Survey,
    now: f64,
}

impl<T> Default for SensoryStore<T> {
    fn default() -> Self {
        Self { stimuli: Vec::new(), survey: Survey::default(), now: f64::MIN }
    }
}

impl<T> SensoryStore<T> {
    /// Begins a round of sensing at `now`, and drops what is older than `lifetime` seconds.
    #[inline]
    pub fn begin(&mut self, now: f64, lifetime: f64) {
        self.now = now;
        self.stimuli.retain(|stimulus| now - stimulus.time <= lifetime);
    }

    /// The time of the latest round of sensing.
    #[inline]
    pub fn now(&self) -> f64 {
        self.now
    }

    /// Adds a stimulus in place of any earlier one of the same object, modality and aspect.
    #[inline]
    pub fn add(&mut self, mut stimulus: Stimulus<T>) {
        stimulus.time = self.now;
        match self.stimuli.iter_mut().find(|older| stimulus.replaces(older)) {
            Some(older) => *older = stimulus,
            None => self.stimuli.push(stimulus),
        }
    }

    /// Notes that `region` is in view up to `reach` metres.
    #[inline]
    pub fn cover(&mut self, region: Region, reach: f64) {
        self.survey.looked[region as usize] = self.now;
        self.survey.reach[region as usize] = reach as f32;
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
}
