use crate::error::{Error, LARGEST, Result, require, same_length, within};
use crate::{Profile, Prototype, Scale, random};
use rand::Rng;

/// A source of agents' profiles, on the scale from -1 to 1.
///
/// A population is immutable: what it draws depends only on the generator passed in.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Source"))]
pub struct Population(Source);

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Source {
    Mixture {
        centres: Vec<Profile>,
        weights: Vec<f64>,
        spread: f64,
    },
}

impl TryFrom<Source> for Population {
    type Error = Error;

    fn try_from(source: Source) -> Result<Self> {
        match &source {
            Source::Mixture {
                centres,
                weights,
                spread,
            } => {
                within("the spread", *spread, 0.0..=2.0)?;
                same_length("weights", centres.len(), weights.len())?;
                for (centre, &weight) in centres.iter().zip(weights) {
                    within("a weight", weight, 0.0..=LARGEST)?;
                    same_length("traits", centres[0].values().len(), centre.values().len())?;
                    for &value in centre.values() {
                        within("a trait", value, Scale::SIGNED.into())?;
                    }
                }
                let anyone = weights.iter().any(|&weight| weight > 0.0);
                require(
                    anyone,
                    "a population needs a prototype with a weight above 0",
                )?;
            }
        }
        Ok(Self(source))
    }
}

impl Population {
    /// Equal shares of the given types, varied as by [`Prototype::sample`].
    /// Fails if there are none, or unless `spread` is from 0 to 2.
    pub fn from_prototypes(prototypes: &[Prototype], spread: f64) -> Result<Self> {
        Self::from_weighted(
            prototypes
                .iter()
                .map(|prototype| (prototype.profile(), 1.0)),
            spread,
        )
    }

    /// Prototypes of your own, each drawn in proportion to its weight and varied by `spread`.
    /// Fails unless they have the same number of traits, all from -1 to 1, and some weight.
    pub fn from_weighted(
        prototypes: impl IntoIterator<Item = (Profile, f64)>,
        spread: f64,
    ) -> Result<Self> {
        let (centres, weights) = prototypes.into_iter().unzip();
        Self::try_from(Source::Mixture {
            centres,
            weights,
            spread,
        })
    }

    /// One individual.
    pub fn draw<R: Rng + ?Sized>(&self, rng: &mut R) -> Profile {
        self.draw_with_origin(rng).0
    }

    /// One individual, and the position of the prototype or respondent behind it, if there is one.
    pub fn draw_with_origin<R: Rng + ?Sized>(&self, rng: &mut R) -> (Profile, Option<usize>) {
        match &self.0 {
            Source::Mixture {
                centres,
                weights,
                spread,
            } => {
                let origin = random::weighted(weights, rng).unwrap_or(0);
                (
                    centres[origin].shifted(Scale::SIGNED, |_| spread * random::normal(rng)),
                    Some(origin),
                )
            }
        }
    }
}

impl Default for Population {
    /// Equal shares of [`Prototype::DRIVERS`] with a spread of 0.1. The thesis gives no spread;
    /// this one keeps nearly everyone closest to their own prototype.
    fn default() -> Self {
        let centres = Prototype::DRIVERS.map(Prototype::profile).into();
        Self(Source::Mixture {
            centres,
            weights: vec![1.0; 3],
            spread: 0.1,
        })
    }
}
