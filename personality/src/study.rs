use crate::error::{Error, LARGEST, Result, require, same_length, within};
use crate::statistics::{column_moments, mean_and_covariance};
use crate::{Class, Profile, Prototype, Scale, Traits};

/// The profiles of a study's respondents, their scale, and the classes among them (Eq. 4.2).
///
/// ```
/// # use ca2rve_personality::{Profile, Scale, Study, Traits};
/// let study = Study::new(Traits::new(["boldness"])?, Scale::SEVEN_POINT, [[2.0], [6.0]])?;
/// assert_eq!(study.z_scores(&Profile::new(&[7.0])?)?.values(), [1.5]);
/// # Ok::<(), ca2rve_personality::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Data"))]
pub struct Study(pub(crate) Data);

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Data {
    traits: Traits,
    scale: Scale,
    /// One respondent after another.
    pub values: Vec<f64>,
    mean: Profile,
    deviation: Profile,
    pub classes: Vec<Class>,
}

impl TryFrom<Data> for Study {
    type Error = Error;

    fn try_from(mut data: Data) -> Result<Self> {
        let classes = std::mem::take(&mut data.classes);
        let mut study = Self::new(data.traits.clone(), data.scale, data.values.chunks(data.traits.count()))?
            .with_norms(data.mean, data.deviation)?;
        for class in classes {
            study.add_class_with_prototype(class.name(), class.members(), class.prototype().clone())?;
        }
        Ok(study)
    }
}

impl Study {
    /// A study with no classes yet.
    ///
    /// # Errors
    /// Fails if there is no respondent, or names the first whose profile has the wrong length or leaves the
    /// scale.
    pub fn new(
        traits: Traits,
        scale: Scale,
        profiles: impl IntoIterator<Item = impl AsRef<[f64]>>,
    ) -> Result<Self> {
        let mut values = Vec::new();
        for (index, profile) in profiles.into_iter().enumerate() {
            check_profile(&traits, scale, profile.as_ref())
                .map_err(|cause| Error::Invalid(format!("respondent {index}: {cause}")))?;
            values.extend_from_slice(profile.as_ref());
        }
        require(!values.is_empty(), "a study needs at least one respondent")?;
        let moments = column_moments(&values, traits.count());
        let mean = Profile(moments.iter().map(|column| scale.clamp(column.mean)).collect());
        let deviation = Profile(moments.iter().map(|column| column.variance().sqrt()).collect());
        Ok(Self(Data { traits, scale, values, mean, deviation, classes: Vec::new() }))
    }

    /// The theoretical study of Eq. 4.9: each [`Prototype`] is a class of its own, and the norms
    /// are a mean of 0 and a deviation of 1.
    pub fn five_prototypes() -> Self {
        let class =
            |(index, of): (usize, Prototype)| Class::new(of.name(), vec![index], of.profile(), of.profile());
        Self(Data {
            traits: Traits::five_factor(),
            scale: Scale::SIGNED,
            values: Prototype::ALL.iter().flat_map(|of| of.profile().0).collect(),
            mean: Profile::default(),
            deviation: Profile([1.0; 5].into()),
            classes: Prototype::ALL.into_iter().enumerate().map(class).collect(),
        })
    }

    /// Takes z-scores against published norms, in place of the respondents' own mean and deviation.
    ///
    /// # Errors
    /// If there are classes already, as their z-scores would be stale.
    pub fn with_norms(self, mean: Profile, deviation: Profile) -> Result<Self> {
        require(self.0.classes.is_empty(), "set the norms before adding classes")?;
        check_profile(self.traits(), self.scale(), mean.values())?;
        same_length("deviations", self.traits().count(), deviation.values().len())?;
        for &value in deviation.values() {
            within("a standard deviation", value, 0.0..=LARGEST)?;
        }
        Ok(Self(Data { mean, deviation, ..self.0 }))
    }

    /// The names of the traits.
    pub fn traits(&self) -> &Traits {
        &self.0.traits
    }

    /// The scale of every trait.
    pub fn scale(&self) -> Scale {
        self.0.scale
    }

    /// Each respondent's traits, in the order given.
    pub fn respondents(&self) -> impl ExactSizeIterator<Item = &[f64]> + Clone {
        self.0.values.chunks_exact(self.traits().count())
    }

    /// One respondent's traits.
    pub fn respondent(&self, index: usize) -> Option<&[f64]> {
        self.respondents().nth(index)
    }

    /// The mean of each trait (Eq. 4.4), or the norm that replaces it.
    pub fn mean(&self) -> &Profile {
        &self.0.mean
    }

    /// The population standard deviation of each trait (Eq. 4.4), or the norm that replaces it.
    pub fn deviation(&self) -> &Profile {
        &self.0.deviation
    }

    /// The population covariance of each pair of traits among the respondents.
    pub fn covariance(&self) -> Vec<Vec<f64>> {
        mean_and_covariance(&self.0.values, self.traits().count()).1
    }

    /// How many deviations each trait lies from the mean (Eq. 4.3).
    ///
    /// # Errors
    /// Fails on a profile that does not fit the study, and names a trait that has no variance.
    pub fn z_scores(&self, profile: &Profile) -> Result<Profile> {
        check_profile(self.traits(), self.scale(), profile.values())?;
        self.standard_scores(profile.values())
    }

    /// The profile that has these z-scores, kept on the study's scale.
    ///
    /// # Errors
    /// Unless there is one z-score per trait.
    pub fn profile_at(&self, z_scores: &Profile) -> Result<Profile> {
        same_length("traits", self.traits().count(), z_scores.values().len())?;
        Ok(self.mean().shifted(self.scale(), |i| z_scores.values()[i] * self.deviation().values()[i]))
    }

    /// The respondents on another scale, end to end. Classes and norms are left behind.
    ///
    /// # Errors
    /// None at present: every value has a place on every scale.
    pub fn convert(&self, scale: Scale) -> Result<Self> {
        let converted = self.respondents().map(|row| Profile(row.into()).convert(self.scale(), scale));
        Self::new(self.traits().clone(), scale, converted)
    }

    /// The respondents on the agents' scale from -1 to 1, with the mean at 0 and the ends
    /// `deviations` standard deviations away. Classes are left behind.
    ///
    /// With 1 the traits are z-scores like those of the [`Prototype`]s, but a third of normally
    /// distributed values are cut off at the ends; with 3, hardly any are.
    ///
    /// # Errors
    /// Unless `deviations` is from 0.001 to 1,000, and if a trait has no variance.
    pub fn standardized(&self, deviations: f64) -> Result<Self> {
        within("the number of deviations", deviations, 1e-3..=1e3)?;
        let span = Scale::new(-deviations, deviations)?;
        let mut values = Vec::with_capacity(self.0.values.len());
        for row in self.respondents() {
            values.extend(self.standard_scores(row)?.convert(span, Scale::SIGNED).0);
        }
        Self::new(self.traits().clone(), Scale::SIGNED, values.chunks(self.traits().count()))
    }

    pub(crate) fn standard_scores(&self, values: &[f64]) -> Result<Profile> {
        let (mean, deviation) = (self.mean().values(), self.deviation().values());
        if let Some(index) = deviation.iter().position(|&value| value == 0.0) {
            return Err(Error::NoVariance { name: self.traits().names()[index].clone() });
        }
        let scores = Profile((0..mean.len()).map(|i| (values[i] - mean[i]) / deviation[i]).collect());
        crate::error::finite("a z-score", scores.values())?;
        Ok(scores)
    }
}

fn check_profile(traits: &Traits, scale: Scale, values: &[f64]) -> Result<()> {
    same_length("traits", traits.count(), values.len())?;
    let mut named = traits.names().iter().zip(values);
    named.try_for_each(|(name, &value)| within(name, value, scale.into()).map(drop))
}
