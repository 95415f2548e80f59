use crate::error::{Error, LARGEST, Result, finite, require, same_length, within};
use crate::profile::PerTrait;
use crate::statistics::{Matrix, cholesky, dot, mean_and_covariance};
use crate::{Participant, Profile, Prototype, Scale, Study, random};
use rand::{Rng, RngExt};

/// A source of agents' profiles, on the scale from -1 to 1.
///
/// A population is immutable: what it draws depends only on the generator passed in.
/// A study's scale is mapped onto the agents' end to end; to put its mean at 0 instead, pass
/// [`Study::standardized`].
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
    /// `lower` is the Cholesky factor of the covariance.
    Normal {
        mean: Profile,
        lower: Matrix,
    },
    Respondents(Box<Study>),
    /// A mixture whose centres are people.
    Participants {
        people: Vec<Participant>,
        /// Nothing if all count alike.
        weights: Option<Vec<f64>>,
        spread: f64,
    },
}

impl TryFrom<Source> for Population {
    type Error = Error;

    fn try_from(source: Source) -> Result<Self> {
        match &source {
            Source::Mixture { centres, weights, spread } => {
                check_mixture(&Vec::from_iter(centres), weights, *spread)?;
            }
            Source::Normal { mean, lower } => {
                on_agent_scale(mean.values())?;
                same_length("rows of covariance", mean.values().len(), lower.len())?;
                lower.iter().try_for_each(|row| finite("a covariance", row))?;
            }
            Source::Respondents(study) => study.respondents().try_for_each(on_agent_scale)?,
            Source::Participants { people, weights, spread } => {
                let weights = weights.clone().unwrap_or_else(|| vec![1.0; people.len()]);
                check_mixture(&Vec::from_iter(people.iter().map(Participant::profile)), &weights, *spread)?;
            }
        }
        Ok(Self(source))
    }
}

fn check_mixture(centres: &[&Profile], weights: &[f64], spread: f64) -> Result<()> {
    within("the spread", spread, 0.0..=2.0)?;
    same_length("weights", centres.len(), weights.len())?;
    for (centre, &weight) in centres.iter().zip(weights) {
        within("a weight", weight, 0.0..=LARGEST)?;
        same_length("traits", centres[0].values().len(), centre.values().len())?;
        on_agent_scale(centre.values())?;
    }
    require(
        weights.iter().any(|&weight| weight > 0.0),
        "a population needs a prototype with a weight above 0",
    )
}

fn on_agent_scale(values: &[f64]) -> Result<()> {
    values.iter().try_for_each(|&value| within("a trait", value, Scale::SIGNED.into()).map(drop))
}

impl Population {
    /// Equal shares of the given types, varied as by [`Prototype::sample`].
    ///
    /// # Errors
    /// If there are none, or unless `spread` is from 0 to 2.
    pub fn from_prototypes(prototypes: &[Prototype], spread: f64) -> Result<Self> {
        Self::from_weighted(prototypes.iter().map(|prototype| (prototype.profile(), 1.0)), spread)
    }

    /// Prototypes of your own, each drawn in proportion to its weight and varied by `spread`.
    ///
    /// # Errors
    /// Unless they have the same number of traits, all from -1 to 1, and some weight.
    pub fn from_weighted(prototypes: impl IntoIterator<Item = (Profile, f64)>, spread: f64) -> Result<Self> {
        let (centres, weights) = prototypes.into_iter().unzip();
        Self::try_from(Source::Mixture { centres, weights, spread })
    }

    /// The prototypes of a study's classes, in proportion to their members and varied by `spread`.
    ///
    /// # Errors
    /// If no class has members.
    pub fn from_classes(study: &Study, spread: f64) -> Result<Self> {
        let weighted = study.classes().iter().map(|class| {
            (class.prototype().convert(study.scale(), Scale::SIGNED), class.members().len() as f64)
        });
        Self::from_weighted(weighted, spread)
    }

    /// A normal distribution with the mean and covariance of a study's respondents, so that traits
    /// go together as they do in people. Draws are clamped to the scale.
    ///
    /// # Errors
    /// As [`Study::convert`].
    pub fn from_covariance(study: &Study) -> Result<Self> {
        let study = study.convert(Scale::SIGNED)?;
        let (mean, covariance) = mean_and_covariance(&study.0.values, study.traits().count());
        Self::try_from(Source::Normal { mean: Profile::new(&mean)?, lower: cholesky(&covariance) })
    }

    /// A study's own respondents, drawn with replacement.
    ///
    /// # Errors
    /// As [`Study::convert`].
    pub fn from_respondents(study: &Study) -> Result<Self> {
        Self::try_from(Source::Respondents(study.convert(Scale::SIGNED)?.into()))
    }

    /// Participants, drawn with replacement, who keep their ids. It draws as
    /// [`from_respondents`](Self::from_respondents) does.
    ///
    /// # Errors
    /// If there are none, or they differ in their number of traits.
    pub fn from_participants(people: Vec<Participant>) -> Result<Self> {
        Self::try_from(Source::Participants { people, weights: None, spread: 0.0 })
    }

    /// As [`from_weighted`](Self::from_weighted), for participants who keep their ids.
    ///
    /// # Errors
    /// As for that function.
    pub fn from_weighted_participants(
        people: impl IntoIterator<Item = (Participant, f64)>,
        spread: f64,
    ) -> Result<Self> {
        let (people, weights) = people.into_iter().unzip();
        Self::try_from(Source::Participants { people, weights: Some(weights), spread })
    }

    /// Its participants, if it is made of any. An [origin](Self::draw_with_origin) is a position among them.
    pub fn participants(&self) -> &[Participant] {
        if let Source::Participants { people, .. } = &self.0 { people } else { &[] }
    }

    /// One individual.
    pub fn draw<R: Rng + ?Sized>(&self, rng: &mut R) -> Profile {
        self.draw_with_origin(rng).0
    }

    /// One individual, and the position of the prototype or respondent behind it, if there is one.
    pub fn draw_with_origin<R: Rng + ?Sized>(&self, rng: &mut R) -> (Profile, Option<usize>) {
        match &self.0 {
            Source::Mixture { centres, weights, spread } => {
                let origin = random::weighted(weights, rng).unwrap_or(0);
                (centres[origin].shifted(Scale::SIGNED, |_| spread * random::normal(rng)), Some(origin))
            }
            Source::Normal { mean, lower } => {
                let noise: PerTrait = lower.iter().map(|_| random::normal(rng)).collect();
                (mean.shifted(Scale::SIGNED, |index| dot(&lower[index], &noise)), None)
            }
            Source::Respondents(study) => {
                let origin = rng.random_range(0..study.respondents().len());
                (Profile(study.respondent(origin).unwrap_or_default().into()), Some(origin))
            }
            Source::Participants { people, weights: None, .. } => {
                let origin = rng.random_range(0..people.len());
                (people[origin].profile().clone(), Some(origin))
            }
            Source::Participants { people, weights: Some(weights), spread } => {
                let origin = random::weighted(weights, rng).unwrap_or(0);
                (
                    people[origin].profile().shifted(Scale::SIGNED, |_| spread * random::normal(rng)),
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
        Self(Source::Mixture { centres, weights: vec![1.0; 3], spread: 0.1 })
    }
}
