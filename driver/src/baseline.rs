//! What a type of vehicle says about how it is driven.

/// The values of an average driver of one vehicle, round which personality and emotion vary. What is not set stays as
/// the mapping has it. Each value is kept within the range in which driving works.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Baseline {
    pub(crate) speed_factor: Option<f64>,
    pub(crate) headway: Option<f64>,
    pub(crate) acceleration: Option<f64>,
    pub(crate) braking: Option<f64>,
    pub(crate) minimum_gap: Option<f64>,
}

fn within(value: f64, least: f64, most: f64) -> Option<f64> {
    (!value.is_nan()).then(|| value.clamp(least, most))
}

impl Baseline {
    /// Sets the desired speed over the limit, from 0.1 to 3.
    pub fn with_speed_factor(self, speed_factor: f64) -> Self {
        Self { speed_factor: within(speed_factor, 0.1, 3.0), ..self }
    }

    /// Sets the seconds behind the leader, from 0.3 to 10.
    pub fn with_headway(self, headway: f64) -> Self {
        Self { headway: within(headway, 0.3, 10.0), ..self }
    }

    /// Sets the m/s² of pulling away, from 0.2 to 5.
    pub fn with_acceleration(self, acceleration: f64) -> Self {
        Self { acceleration: within(acceleration, 0.2, 5.0), ..self }
    }

    /// Sets the m/s² of comfortable braking, from 0.5 to 5.
    pub fn with_braking(self, braking: f64) -> Self {
        Self { braking: within(braking, 0.5, 5.0), ..self }
    }

    /// Sets the metres behind a standing leader, from 0.5 to 10. No driver comes nearer than 1.2 of its own accord.
    pub fn with_minimum_gap(self, minimum_gap: f64) -> Self {
        Self { minimum_gap: within(minimum_gap, 0.5, 10.0), ..self }
    }
}
