//! From where an encounter counts as a conflict.

use serde::{Deserialize, Serialize};

use crate::SimulationError;

/// An encounter is a conflict if it passes any of three thresholds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
#[must_use]
pub struct Thresholds {
    pub(super) ttc: f64,
    pub(super) pet: f64,
    pub(super) drac: f64,
    pub(super) hard_braking: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    ttc: Option<f64>,
    pet: Option<f64>,
    drac: Option<f64>,
    hard_braking: Option<f64>,
}

impl TryFrom<Unchecked> for Thresholds {
    type Error = SimulationError;

    fn try_from(it: Unchecked) -> Result<Self, SimulationError> {
        let mut thresholds = Self::default();
        thresholds = it.ttc.into_iter().try_fold(thresholds, Self::with_time_to_collision)?;
        thresholds = it.pet.into_iter().try_fold(thresholds, Self::with_post_encroachment)?;
        thresholds = it.drac.into_iter().try_fold(thresholds, Self::with_deceleration_to_avoid)?;
        it.hard_braking.into_iter().try_fold(thresholds, Self::with_hard_braking)
    }
}

impl Default for Thresholds {
    /// A second of either time (Hayward 1972), since ordinary braking up to a queue gives 1.25. The DRAC is that of
    /// Archer (2005), and braking is hard from 0.4 g.
    fn default() -> Self {
        Self { ttc: 1.0, pet: 1.0, drac: 3.35, hard_braking: 3.9 }
    }
}

fn within(name: &str, value: f64, least: f64, most: f64) -> Result<f64, SimulationError> {
    let fault = || {
        SimulationError::Setting(format!(
            "the {name} threshold is {value}, but must be from {least} to {most}"
        ))
    };
    (least..=most).contains(&value).then_some(value).ok_or_else(fault)
}

impl Thresholds {
    /// Sets the time to collision (TTC) below which there is a conflict.
    ///
    /// # Errors
    /// Outside 0 to 10 s.
    pub fn with_time_to_collision(self, seconds: f64) -> Result<Self, SimulationError> {
        Ok(Self { ttc: within("ttc", seconds, 0.0, 10.0)?, ..self })
    }

    /// Sets the post-encroachment time (PET) below which there is one.
    ///
    /// # Errors
    /// Outside 0 to 10 s.
    pub fn with_post_encroachment(self, seconds: f64) -> Result<Self, SimulationError> {
        Ok(Self { pet: within("pet", seconds, 0.0, 10.0)?, ..self })
    }

    /// Sets the deceleration rate to avoid a crash (DRAC) above which there is one.
    ///
    /// # Errors
    /// Outside 0.5 to 1,000 m/s².
    pub fn with_deceleration_to_avoid(self, braking: f64) -> Result<Self, SimulationError> {
        Ok(Self { drac: within("drac", braking, 0.5, 1e3)?, ..self })
    }

    /// Sets the deceleration from which braking counts as hard.
    ///
    /// # Errors
    /// Outside 0.5 to 10 m/s².
    pub fn with_hard_braking(self, braking: f64) -> Result<Self, SimulationError> {
        Ok(Self { hard_braking: within("hard_braking", braking, 0.5, 10.0)?, ..self })
    }

    /// The default times, and no DRAC.
    pub(crate) fn of_near_misses() -> Self {
        Self { drac: f64::INFINITY, ..Self::default() }
    }

    /// For how many seconds an encounter with this TTC and DRAC will hardly pass a threshold.
    pub(super) fn respite(&self, ttc: f64, drac: f64) -> f64 {
        // At constant speeds the one falls by a second each second, and the other rises as its inverse.
        0.5 * (ttc - self.ttc).min(ttc * (1.0 - drac / self.drac)).max(0.0)
    }
}
