//! The plain numbers that make one agent sharper than another.

use crate::PerceptionError;
use crate::error::within;

/// How fast an agent senses and looks around, and how much it keeps in mind.
///
/// The default times are those of Seele (2021, section 7.3.2). The capacity, the turning speed
/// and the reach of the head are this project's choice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Faculties {
    pub(crate) interval: f64,
    pub(crate) store_lifetime: f64,
    pub(crate) memory_lifetime: f64,
    pub(crate) capacity: usize,
    pub(crate) dwell: (f64, f64),
    pub(crate) turn_rate: f64,
    pub(crate) head_reach: f64,
}

impl Default for Faculties {
    /// Sensing every 0.1 s, stimuli kept 0.5 s, 32 percepts kept 5 s, a dwell of 0.2 to 0.5 s, and a
    /// head that turns up to 90° at 7 rad/s.
    fn default() -> Self {
        Self {
            interval: 0.1,
            store_lifetime: 0.5,
            memory_lifetime: 5.0,
            capacity: 32,
            dwell: (0.2, 0.5),
            turn_rate: 7.0,
            head_reach: std::f64::consts::FRAC_PI_2,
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
