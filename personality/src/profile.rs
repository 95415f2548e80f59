use crate::error::{Error, Result, finite, require, within};
use crate::{Factor, Scale, Traits};
use smallvec::SmallVec;

/// One number per trait, inline for the five factors.
pub(crate) type PerTrait = SmallVec<[f64; 5]>;

/// A personality: one finite number per trait (Eq. 4.1). Up to five traits need no allocation.
#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Vec<f64>"))]
pub struct Profile(pub(crate) PerTrait);

impl Profile {
    /// A profile of one or more traits on any scale.
    ///
    /// # Errors
    /// On NaN and on magnitudes over 10¹⁵.
    pub fn new(values: &[f64]) -> Result<Self> {
        require(!values.is_empty(), "a profile needs at least one trait")?;
        finite("a trait", values)?;
        Ok(Self(PerTrait::from_slice(values)))
    }

    /// An agent's five-factor profile in the order O, C, E, A, N.
    ///
    /// # Errors
    /// Unless each is from -1 to 1.
    pub fn five_factor(values: [f64; 5]) -> Result<Self> {
        for (factor, value) in Factor::ALL.into_iter().zip(values) {
            within(factor.name(), value, Scale::SIGNED.into())?;
        }
        Ok(Self(values.into()))
    }

    /// A profile from named values; traits left out are 0.
    ///
    /// # Errors
    /// On an unknown or repeated trait.
    pub fn from_named<'a>(traits: &Traits, values: impl IntoIterator<Item = (&'a str, f64)>) -> Result<Self> {
        let mut given = vec![None; traits.count()];
        for (name, value) in values {
            finite(name, &[value])?;
            if given[traits.index_of(name)?].replace(value).is_some() {
                return Err(Error::Invalid(format!("trait {name:?} is given twice")));
            }
        }
        Ok(Self(given.into_iter().map(Option::unwrap_or_default).collect()))
    }

    /// The traits' values, in order.
    #[inline]
    pub fn values(&self) -> &[f64] {
        &self.0
    }

    /// One of the five factors, or 0 if the profile is too short to have it.
    #[inline]
    pub fn factor(&self, factor: Factor) -> f64 {
        self.0.get(factor.index()).copied().unwrap_or(0.0)
    }

    /// The dot product of Eq. 4.8. A trait or coefficient with no partner adds nothing.
    #[inline]
    pub fn dot(&self, coefficients: &[f64]) -> f64 {
        self.0.iter().zip(coefficients).map(|(p, c)| p * c).sum()
    }

    /// The same personality on another scale; see [`Scale::convert`].
    pub fn convert(&self, from: Scale, to: Scale) -> Self {
        Self(self.0.iter().map(|&value| from.convert(value, to)).collect())
    }

    /// Adds `offset(index)` to each trait, stopping at the ends of `scale`.
    ///
    /// A trait that is already off the scale moves no further out. An offset of NaN counts as 0.
    #[inline]
    pub fn shifted(&self, scale: Scale, mut offset: impl FnMut(usize) -> f64) -> Self {
        let mut shifted = self.clone();
        for (index, value) in shifted.0.iter_mut().enumerate() {
            let moved = *value + offset(index);
            if !moved.is_nan() {
                *value = moved.max(scale.low().min(*value)).min(scale.high().max(*value));
            }
        }
        shifted
    }
}

impl Clone for Profile {
    // A derived clone would push the values one by one.
    #[inline]
    fn clone(&self) -> Self {
        Self(PerTrait::from_slice(&self.0))
    }
}

impl Default for Profile {
    /// The average person: five factors at 0.
    fn default() -> Self {
        Self([0.0; 5].into())
    }
}

impl AsRef<[f64]> for Profile {
    fn as_ref(&self) -> &[f64] {
        &self.0
    }
}

impl TryFrom<Vec<f64>> for Profile {
    type Error = Error;

    fn try_from(values: Vec<f64>) -> Result<Self> {
        Self::new(&values)
    }
}

pub(crate) fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}
