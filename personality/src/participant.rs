//! Respondents who keep their ids.

use std::collections::BTreeMap;

use crate::error::{Error, Result, require, within};
use crate::{Individuality, Profile, Scale, Scores};

/// A person of a study: an id, and a profile on the agents' scale from -1 to 1.
///
/// ```
/// use ca2rve_personality::{Participant, Profile};
///
/// let seventeen = Participant::new("17", Profile::five_factor([0.0, 0.5, 0.0, -0.5, 0.2])?)?;
/// assert_eq!(seventeen.id(), "17");
/// # Ok::<(), ca2rve_personality::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Unchecked"))]
pub struct Participant {
    id: Box<str>,
    profile: Profile,
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Unchecked {
    id: String,
    profile: Profile,
}

#[cfg(feature = "serde")]
impl TryFrom<Unchecked> for Participant {
    type Error = Error;

    fn try_from(it: Unchecked) -> Result<Self> {
        Self::new(&it.id, it.profile)
    }
}

impl Participant {
    /// The person with this id.
    ///
    /// # Errors
    /// If the id is empty, or a trait is not from -1 to 1.
    pub fn new(id: &str, profile: Profile) -> Result<Self> {
        require(!id.is_empty(), "a participant needs an id")?;
        for &value in profile.values() {
            within("a trait", value, Scale::SIGNED.into())?;
        }
        Ok(Self { id: id.into(), profile })
    }

    /// Its id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its traits.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// What its traits do not explain. It follows from the id and `seed` alone, so that it is the same in every
    /// condition and in any company.
    pub fn individuality(&self, seed: u64) -> Individuality {
        // Tables often turn the id 17 into 17.0.
        let whole = self.id.strip_suffix(".0").filter(|it| it.parse::<i64>().is_ok());
        Individuality::new(seed).of_name(whole.unwrap_or(&self.id))
    }

    /// Checks that `participants` can be told apart.
    ///
    /// # Errors
    /// With the first id that comes twice.
    #[doc(hidden)]
    pub fn check_ids(participants: &[Self]) -> Result<()> {
        let mut places = BTreeMap::new();
        participants.iter().enumerate().try_for_each(|(place, it)| match places.insert(it.id(), place) {
            Some(first) => {
                Err(Error::Invalid(format!("participants {first} and {place} have the id {:?}", it.id)))
            }
            None => Ok(()),
        })
    }
}

impl Scores {
    /// Those who have a score for every trait, with their [ids](Self::ids). The scale is mapped onto -1 to 1 end to
    /// end, or [standardized](crate::Study::standardized) with its ends so many `deviations` from the mean.
    ///
    /// # Errors
    /// As [`to_study`](Self::to_study), and if a trait to be standardized does not vary.
    pub fn participants(&self, deviations: Option<f64>) -> Result<Vec<Participant>> {
        let study = self.to_study()?;
        let study = deviations.map_or_else(|| study.convert(Scale::SIGNED), |it| study.standardized(it))?;
        let is_complete = self.respondents().map(|mut scores| scores.all(|score| score.is_some()));
        let ids = self.ids().zip(is_complete).filter_map(|(id, is_complete)| is_complete.then_some(id));
        ids.zip(study.respondents())
            .map(|(id, values)| Participant::new(&id, Profile::new(values)?))
            .collect()
    }
}
