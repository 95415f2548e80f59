use crate::error::{Error, Result, within};
use smallvec::SmallVec;

/// Something that stirs emotions: one strength per dimension of the model (Eq. 4.13).
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Vec<f64>"))]
pub struct Incident(SmallVec<[f64; 4]>);

impl Incident {
    /// An incident from its strengths, which are `[negative, positive]` in the stock model.
    ///
    /// Strengths may exceed 1 because a model can scale them down: in
    /// [`EmotionModel::crossroads`](crate::EmotionModel::crossroads) it takes 10 to overwhelm a
    /// calm agent at once. A model ignores strengths beyond its own dimensions.
    ///
    /// # Errors
    /// Unless each is from 0 to 1000.
    pub fn new(strengths: &[f64]) -> Result<Self> {
        for &strength in strengths {
            within("an incident's strength", strength, 0.0..=1e3)?;
        }
        Ok(Self(SmallVec::from_slice(strengths)))
    }

    /// The strength in each dimension.
    pub fn strengths(&self) -> &[f64] {
        &self.0
    }
}

impl TryFrom<Vec<f64>> for Incident {
    type Error = Error;

    fn try_from(strengths: Vec<f64>) -> Result<Self> {
        Self::new(&strengths)
    }
}
