//! The limits of people that drivers share.

/// The limits of people that drivers share. Each is a switch.
///
/// ```
/// use ca2rve_driver::{Driving, HumanFactors};
/// use ca2rve_road_network::Network;
///
/// let mut only_slow = HumanFactors::NONE;
/// only_slow.reaction = true;
/// let driving = Driving::new(Network::grid(3, 200.0)?.into()).with_human_factors(only_slow);
/// assert!(!driving.human_factors().wander);
/// # Ok::<(), ca2rve_decision::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct HumanFactors {
    /// Pedals move in steps, and a surprise takes time to sink in (Markkula et al. 2018).
    pub reaction: bool,
    /// In plain traffic a driver looks about and decides a few times a second, and only follows in between.
    pub action_points: bool,
    /// Gaps and closing speeds are misjudged (Treiber, Kesting and Helbing 2006).
    pub misjudgement: bool,
    /// The time gap that a driver wants drifts (Jiang et al. 2014).
    pub drift: bool,
    /// The vehicle wanders in its lane.
    pub wander: bool,
    /// Each person has a lasting part of every task parameter that traits do not explain.
    pub spread: bool,
    /// What is neither near nor looked for is known only once attention has picked it.
    pub attention: bool,
    /// Everybody glances away from the road as in ordinary driving, and so may crash.
    pub inattention: bool,
}

impl HumanFactors {
    /// Those of people who keep their eyes on the road. This is the default.
    pub const ATTENTIVE: Self = Self {
        reaction: true,
        action_points: true,
        misjudgement: true,
        drift: true,
        wander: true,
        spread: true,
        attention: true,
        inattention: false,
    };
    /// Ideal drivers.
    pub const NONE: Self = Self {
        reaction: false,
        action_points: false,
        misjudgement: false,
        drift: false,
        wander: false,
        spread: false,
        attention: false,
        inattention: false,
    };

    /// The same, with or without [inattention](Self::inattention).
    #[must_use]
    pub fn with_inattention(self, inattention: bool) -> Self {
        Self { inattention, ..self }
    }
}

impl Default for HumanFactors {
    fn default() -> Self {
        Self::ATTENTIVE
    }
}
