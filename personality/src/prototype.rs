use crate::error::{Error, Result};
use crate::profile::squared_distance;
use crate::{Profile, Scale, random};
use rand::Rng;

/// The five personality types of Eq. 4.9, which Seele derives from Herzberg and Roth (2006).
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Prototype {
    /// Stable, sociable and considerate.
    Resilient,
    /// Anxious and withdrawn.
    Overcontrolled,
    /// Careless and disagreeable.
    Undercontrolled,
    /// Open and outgoing.
    Confident,
    /// Conventional and quiet.
    Reserved,
}

impl Prototype {
    /// All five, in the order of Eq. 4.9.
    pub const ALL: [Self; 5] =
        [Self::Resilient, Self::Overcontrolled, Self::Undercontrolled, Self::Confident, Self::Reserved];

    /// The three that drive in the thesis's experiments (section 7.2).
    pub const DRIVERS: [Self; 3] = [Self::Resilient, Self::Overcontrolled, Self::Undercontrolled];

    /// The published five-factor profile.
    pub fn profile(self) -> Profile {
        let values = match self {
            Self::Resilient => [0.15, 0.66, 0.6, 0.48, -0.84],
            Self::Overcontrolled => [-0.09, -0.24, -0.75, -0.06, 0.9],
            Self::Undercontrolled => [-0.06, -0.6, -0.12, -0.54, 0.3],
            Self::Confident => [0.48, 0.18, 0.36, 0.12, -0.03],
            Self::Reserved => [-0.39, 0.15, -0.18, 0.15, -0.21],
        };
        Profile(values.into())
    }

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Resilient => "resilient",
            Self::Overcontrolled => "overcontrolled",
            Self::Undercontrolled => "undercontrolled",
            Self::Confident => "confident",
            Self::Reserved => "reserved",
        }
    }

    /// An individual of this type: each trait gets normal noise with the standard deviation
    /// `spread`, and is clamped to [-1, 1]. A `spread` that is negative or NaN counts as 0;
    /// [`Population::from_prototypes`](crate::Population::from_prototypes) refuses it.
    pub fn sample<R: Rng + ?Sized>(self, spread: f64, rng: &mut R) -> Profile {
        self.profile().shifted(Scale::SIGNED, |_| spread.max(0.0) * random::normal(rng))
    }

    /// The type closest to a five-factor profile on the scale from -1 to 1.
    pub fn nearest(profile: &Profile) -> Self {
        let distance = |of: Self| squared_distance(of.profile().values(), profile.values());
        let closer = |best, next| {
            if distance(next) < distance(best) { next } else { best }
        };
        Self::ALL.into_iter().fold(Self::Resilient, closer)
    }
}

impl std::fmt::Display for Prototype {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

impl std::str::FromStr for Prototype {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            Error::Invalid(format!("unknown prototype {name:?}; the prototypes are {known}"))
        })
    }
}
