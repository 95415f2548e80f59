use super::emotion::{COUNT, Emotion};
use crate::Mood;
use crate::error::{Error, Result, within};

/// The intensity of each OCC emotion in one agent. It never allocates; the default is neutral.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Levels"))]
pub struct OccState(pub(super) Levels);

#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Levels {
    pub emotions: [f64; COUNT],
    /// By valence.
    pub moods: [f64; 2],
}

impl TryFrom<Levels> for OccState {
    type Error = Error;

    fn try_from(levels: Levels) -> Result<Self> {
        for &level in levels.emotions.iter().chain(&levels.moods) {
            within("an intensity", level, 0.0..=1.0)?;
        }
        Ok(Self(levels))
    }
}

impl OccState {
    /// An emotion's intensity, from 0 to 1.
    pub fn intensity(&self, emotion: Emotion) -> f64 {
        self.0.emotions[emotion as usize]
    }

    /// Sets an emotion's intensity, as from a questionnaire.
    ///
    /// # Errors
    /// Outside 0 to 1.
    pub fn set(&mut self, emotion: Emotion, intensity: f64) -> Result<()> {
        self.0.emotions[emotion as usize] = within("an intensity", intensity, 0.0..=1.0)?;
        Ok(())
    }

    /// The emotions that are felt at all, with their intensities.
    pub fn felt(&self) -> impl Iterator<Item = (Emotion, f64)> + use<> {
        felt(self.0.emotions)
    }

    /// The strongest emotion, if there is any.
    pub fn strongest(&self) -> Option<(Emotion, f64)> {
        self.felt().max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The intensity of the strongest [`NEGATIVE`](crate::NEGATIVE) or
    /// [`POSITIVE`](crate::POSITIVE) emotion.
    pub fn valence(&self, valence: usize) -> f64 {
        let of_valence = self.felt().filter(|(emotion, _)| emotion.valence() == valence);
        of_valence.fold(0.0, |most, (_, intensity)| intensity.max(most))
    }

    /// The [`NEGATIVE`](crate::NEGATIVE) or [`POSITIVE`](crate::POSITIVE) [`Mood`], from 0 to 1.
    pub fn mood(&self, valence: usize) -> f64 {
        self.0.moods.get(valence).copied().unwrap_or(0.0)
    }

    /// Whether there is neither emotion nor mood, so that the dynamic profile is the static one.
    pub fn is_neutral(&self) -> bool {
        *self == Self::default()
    }

    /// Raises each emotion. The largest rise of each valence feeds the mood, so that a compound
    /// and its parts count once.
    pub(super) fn stir(&mut self, rises: [f64; COUNT], mood: Option<Mood>) {
        let mut largest = [0.0; 2];
        for (emotion, rise) in felt(rises) {
            let intensity = &mut self.0.emotions[emotion as usize];
            *intensity = (*intensity + rise).min(1.0);
            largest[emotion.valence()] = rise.max(largest[emotion.valence()]);
        }
        if let Some(mood) = mood {
            self.0.moods = [0, 1].map(|valence| mood.stirred(self.0.moods[valence], largest[valence]));
        }
    }
}

pub(super) fn felt(intensities: [f64; COUNT]) -> impl Iterator<Item = (Emotion, f64)> {
    Emotion::ALL.into_iter().zip(intensities).filter(|&(_, intensity)| intensity > 0.0)
}
