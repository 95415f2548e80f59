//! The plain numbers that make one agent sharper than another.

use crate::checked::deserialize_checked;
use crate::error::within;
use crate::gaze::MOST_INHIBITED;
use crate::{Displacement, PerceptionError};

/// How fast an agent senses and looks around, and how much it keeps in mind.
///
/// The default times are those of Seele (2021, section 7.3.2). The capacity, the turning speed,
/// the reach of the head and the number of inhibited objects are this project's choice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Faculties {
    pub(crate) interval: f64,
    pub(crate) store_lifetime: f64,
    pub(crate) memory_lifetime: f64,
    pub(crate) capacity: usize,
    pub(crate) dwell: (f64, f64),
    pub(crate) turn_rate: f64,
    pub(crate) head_reach: f64,
    pub(crate) inhibited: u8,
    pub(crate) release_on_rise: bool,
    pub(crate) displacement: Displacement,
}

deserialize_checked!(
    Faculties as "Faculties" {
        interval: f64,
        store_lifetime: f64,
        memory_lifetime: f64,
        capacity: usize,
        dwell: (f64, f64),
        turn_rate: f64,
        head_reach: f64,
        inhibited: u8,
        release_on_rise: bool,
        displacement: Displacement,
    },
    |it| {
        // `tuned` can take these three past what their setters allow.
        within("the lifetime of percepts", it.memory_lifetime, 0.0..=f64::MAX)?;
        within("the shortest dwell", it.dwell.0, 0.0..=f64::MAX)?;
        within("the longest dwell", it.dwell.1, it.dwell.0..=f64::MAX)?;
        it.with_interval(it.interval)?.with_lifetimes(it.store_lifetime, 0.0)?;
        it.with_head(it.turn_rate, it.head_reach)?.with_inhibited(it.inhibited)
    }
);

impl Default for Faculties {
    /// Sensing every 0.1 s, stimuli kept 0.5 s, 32 percepts kept 5 s, a dwell of 0.2 to 0.5 s, a
    /// head that turns up to 90° at 7 rad/s, and two objects inhibited.
    fn default() -> Self {
        Self {
            interval: 0.1,
            store_lifetime: 0.5,
            memory_lifetime: 5.0,
            capacity: 32,
            dwell: (0.2, 0.5),
            turn_rate: 7.0,
            head_reach: std::f64::consts::FRAC_PI_2,
            inhibited: 2,
            release_on_rise: false,
            displacement: Displacement::LeastSalient,
        }
    }
}

impl Faculties {
    /// Sets the seconds between two rounds of sensing.
    ///
    /// # Errors
    /// Outside 0 to 60.
    pub fn with_interval(self, seconds: f64) -> Result<Self, PerceptionError> {
        Ok(Self { interval: within("the sensing interval", seconds, 0.0..=60.0)?, ..self })
    }

    /// Sets the seconds for which stimuli and percepts last.
    ///
    /// # Errors
    /// Outside 0 to 3,600.
    pub fn with_lifetimes(self, stimuli: f64, percepts: f64) -> Result<Self, PerceptionError> {
        let store_lifetime = within("the lifetime of stimuli", stimuli, 0.0..=3600.0)?;
        let memory_lifetime = within("the lifetime of percepts", percepts, 0.0..=3600.0)?;
        Ok(Self { store_lifetime, memory_lifetime, ..self })
    }

    /// Sets how many percepts fit in short-term memory.
    #[must_use]
    pub fn with_capacity(self, capacity: usize) -> Self {
        Self { capacity, ..self }
    }

    /// Sets the capacity to 1 to 7 percepts, by Eq. 5 of Sinclair et al. (2023), rounded down.
    ///
    /// # Errors
    /// Unless both traits are 1 to 7.
    pub fn with_span(self, openness: f64, conscientiousness: f64) -> Result<Self, PerceptionError> {
        let sum = within("openness", openness, 1.0..=7.0)?
            + within("conscientiousness", conscientiousness, 1.0..=7.0)?;
        Ok(self.with_capacity((sum / 2.0) as usize))
    }

    /// Sets which percept makes room when short-term memory is full.
    #[must_use]
    pub fn with_displacement(self, displacement: Displacement) -> Self {
        Self { displacement, ..self }
    }

    /// Sets how many of the objects last attended to are inhibited.
    ///
    /// # Errors
    /// Above 5.
    pub fn with_inhibited(self, count: u8) -> Result<Self, PerceptionError> {
        within("the number of inhibited objects", f64::from(count), 0.0..=MOST_INHIBITED as f64)?;
        Ok(Self { inhibited: count, ..self })
    }

    /// Whether an object escapes inhibition when its saliency rises from one round to the next
    /// (Seele 2021, section 7.3.2.1). Off by default, since whatever approaches can then hold the gaze.
    #[must_use]
    pub fn with_release_on_rise(self, release_on_rise: bool) -> Self {
        Self { release_on_rise, ..self }
    }

    /// These faculties as personality and emotion bend them (Seele 2021, section 5.6).
    ///
    /// Each argument is a task parameter from 0 to 1, which scales from half to double and changes
    /// nothing at 0.5. `focus` scales the lifetime of percepts and the number of inhibited objects.
    /// The scale is this project's choice.
    ///
    /// # Errors
    /// Outside 0 to 1.
    pub fn tuned(self, focus: f64, dwell: f64, capacity: f64) -> Result<Self, PerceptionError> {
        let factor = |name, value| within(name, value, 0.0..=1.0).map(|value| libm::exp2(2.0 * value - 1.0));
        let (focus, dwell) = (factor("the focus parameter", focus)?, factor("the dwell parameter", dwell)?);
        let capacity = factor("the capacity parameter", capacity)?;
        Ok(Self {
            memory_lifetime: self.memory_lifetime * focus,
            inhibited: libm::round(f64::from(self.inhibited) * focus).min(MOST_INHIBITED as f64) as u8,
            dwell: (self.dwell.0 * dwell, self.dwell.1 * dwell),
            capacity: libm::round(self.capacity as f64 * capacity) as usize,
            ..self
        })
    }

    /// How many percepts fit in short-term memory.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// The seconds for which a percept lasts after its last use.
    #[inline]
    pub fn memory_lifetime(&self) -> f64 {
        self.memory_lifetime
    }

    /// The shortest and the longest dwell, in seconds.
    #[inline]
    pub fn dwell(&self) -> (f64, f64) {
        self.dwell
    }

    /// Sets the seconds for which the gaze rests on an object before it is perceived.
    ///
    /// # Errors
    /// Unless 0 ≤ `shortest` ≤ `longest` ≤ 60.
    pub fn with_dwell(self, shortest: f64, longest: f64) -> Result<Self, PerceptionError> {
        let shortest = within("the shortest dwell", shortest, 0.0..=60.0)?;
        Ok(Self { dwell: (shortest, within("the longest dwell", longest, shortest..=60.0)?), ..self })
    }

    /// Sets how fast the gaze turns, in rad/s, and how far to either side attention draws it.
    ///
    /// # Errors
    /// Unless the rate is 0.01 to 1,000 and the reach 0 to π.
    pub fn with_head(self, turn_rate: f64, reach: f64) -> Result<Self, PerceptionError> {
        let turn_rate = within("the turning rate", turn_rate, 0.01..=1000.0)?;
        let head_reach = within("the reach of the head", reach, 0.0..=std::f64::consts::PI)?;
        Ok(Self { turn_rate, head_reach, ..self })
    }

    /// The seconds between two rounds of sensing.
    #[inline]
    pub fn interval(&self) -> f64 {
        self.interval
    }
}
