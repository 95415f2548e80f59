//! The stochastic safe-speed model of Krauß (1998), on which SUMO's default is built.

use crate::ModelError;
use crate::checked::deserialize_checked;
use crate::error::within;
use crate::following::{Follower, FollowingLaw, Leader};

/// A driver who wants the greatest safe speed, and falls short of it by chance. Without dawdling its steady gap
/// is the minimum gap plus one reaction time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Krauss {
    reaction_time: f64,
    minimum_gap: f64,
    acceleration: f64,
    deceleration: f64,
    imperfection: f64,
    /// The lot that was drawn for this step, from 0 to 1.
    chance: f64,
}

deserialize_checked!(
    Krauss as "Krauss" {
        reaction_time: f64, minimum_gap: f64, acceleration: f64, deceleration: f64, imperfection: f64, chance: f64
    },
    |it| {
        within("the lot", it.chance, 0.0..=1.0)?;
        Self::new(it.reaction_time, it.minimum_gap, it.acceleration, it.deceleration)?
            .with_imperfection(it.imperfection)
    }
);

impl Default for Krauss {
    /// SUMO's passenger car: τ = 1 s, a minimum gap of 2.5 m, a = 2.6 m/s², b = 4.5 m/s², ε = 0.5.
    fn default() -> Self {
        Self {
            reaction_time: 1.0,
            minimum_gap: 2.5,
            acceleration: 2.6,
            deceleration: 4.5,
            imperfection: 0.5,
            chance: 0.0,
        }
    }
}

impl Krauss {
    /// The model with reaction time τ, a minimum gap, acceleration a and deceleration b, and ε = 0.5.
    ///
    /// # Errors
    /// Unless each is from 0.1 to 20.
    pub fn new(
        reaction_time: f64,
        minimum_gap: f64,
        acceleration: f64,
        deceleration: f64,
    ) -> Result<Self, ModelError> {
        Ok(Self {
            reaction_time: within("the reaction time", reaction_time, 0.1..=20.0)?,
            minimum_gap: within("the minimum gap", minimum_gap, 0.1..=20.0)?,
            acceleration: within("the acceleration", acceleration, 0.1..=20.0)?,
            deceleration: within("the deceleration", deceleration, 0.1..=20.0)?,
            ..Self::default()
        })
    }

    /// The same driver with ε, the most of its acceleration that it loses by dawdling.
    ///
    /// # Errors
    /// Outside 0 to 1.
    pub fn with_imperfection(self, imperfection: f64) -> Result<Self, ModelError> {
        Ok(Self { imperfection: within("the imperfection", imperfection, 0.0..=1.0)?, ..self })
    }

    /// The same driver, dawdling in this step by the lot that `earlier` drew. Use it to change parameters on the way.
    #[must_use]
    #[doc(hidden)]
    pub fn with_chance_of(self, earlier: &Self) -> Self {
        Self { chance: earlier.chance, ..self }
    }

    /// v_safe = v_l + (g − v_l τ) / (v̄ / b + τ), where v̄ is the mean of the two speeds.
    #[inline]
    pub fn safe_speed(&self, speed: f64, leader: Leader) -> f64 {
        let braking_time = 0.5 * (speed + leader.speed) / self.deceleration;
        let spare = leader.gap - self.minimum_gap - leader.speed * self.reaction_time;
        leader.speed + spare / (braking_time + self.reaction_time)
    }
}

impl FollowingLaw for Krauss {
    /// It does not dawdle until it has [observed](Self::observe) a step.
    #[inline]
    fn acceleration(&self, follower: Follower, leader: Option<Leader>) -> f64 {
        let (speed, step) = (follower.speed(), follower.step());
        // The paper's desired speed never changes. One that drops is reached by braking at b.
        let free = follower
            .desired_speed()
            .min(speed + self.acceleration * step)
            .max(speed - self.deceleration * step);
        let wanted = leader.map_or(free, |leader| free.min(self.safe_speed(speed, leader)));
        let dawdling = self.imperfection * self.acceleration * step * self.chance;
        ((wanted - dawdling).max(0.0) - speed) / step
    }

    #[inline]
    fn observe(&mut self, _: Follower, _: Option<Leader>, chance: f64) {
        self.chance = if (0.0..=1.0).contains(&chance) { chance } else { 0.0 };
    }
}
