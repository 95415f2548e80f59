use super::OccState;
use super::emotion::{COUNT, Emotion};
use crate::error::{Error, Result, coefficients, elapsed, within};
use crate::{Dimension, Mood, NEGLIGIBLE};
use ca2rve_personality::{Profile, Scale, TaskParameter};

/// The seconds to which the decay of Sinclair's Eq. 6 refers.
const DECAY_PERIOD: f64 = 20.0;
/// How each valence bends the five factors.
const INFLUENCE: [[f64; 5]; 2] = [Dimension::NEGATIVE_INFLUENCE, Dimension::POSITIVE_INFLUENCE];

/// The OCC model for five-factor profiles from -1 to 1. It is immutable and shared; each agent
/// owns an [`OccState`].
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Settings"))]
pub struct OccModel(pub(super) Box<Settings>);

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Settings {
    decay: TaskParameter,
    pub threshold: TaskParameter,
    pub empathy: TaskParameter,
    pub contagion: f64,
    pub reach: f64,
    influence: [[f64; 5]; COUNT],
    pub mood: Option<Mood>,
}

impl TryFrom<Settings> for OccModel {
    type Error = Error;

    fn try_from(settings: Settings) -> Result<Self> {
        for (what, parameter, low) in [
            ("each end of the decay's range", &settings.decay, 1e-6),
            ("each end of the threshold's range", &settings.threshold, 0.0),
            ("each end of the empathy's range", &settings.empathy, 0.0),
        ] {
            within(what, *parameter.range().start(), low..=1.0)?;
            within(what, *parameter.range().end(), low..=1.0)?;
        }
        within("the rate of contagion", settings.contagion, 0.0..=1e6)?;
        within("the reach of contagion", settings.reach, 0.0..=1e9)?;
        coefficients("an influence", settings.influence.as_flattened())?;
        settings.mood.map_or(Ok(()), Mood::check)?;
        Ok(Self(settings.into()))
    }
}

/// The settings of an [`OccModel`]. Sinclair et al. publish the empathy and the form of the
/// decay; every other default is this project's choice.
#[derive(Debug, Clone, Default, PartialEq)]
#[must_use]
pub struct OccModelBuilder {
    decay: Option<TaskParameter>,
    threshold: Option<TaskParameter>,
    empathy: Option<TaskParameter>,
    contagion: Option<(f64, f64)>,
    influence: [Option<[f64; 5]>; COUNT],
    mood: Option<Mood>,
}

impl OccModelBuilder {
    /// Sets β of Eq. 6, the share of an emotion lost in 20 s, with a range above 0 and up to 1.
    ///
    /// The default is proportional to neuroticism, as the paper says: 0.05 per point of the scale
    /// from 1 to 7. For neurotic agents who brood instead, give N a negative coefficient.
    pub fn decay(mut self, decay: TaskParameter) -> Self {
        self.decay = Some(decay);
        self
    }

    /// Sets the intensity past which emotions take hold and show. The default is 0.5 - 0.25 N.
    pub fn threshold(mut self, threshold: TaskParameter) -> Self {
        self.threshold = Some(threshold);
        self
    }

    /// Sets how readily emotions are caught. The default is [`TaskParameter::empathy`].
    pub fn empathy(mut self, empathy: TaskParameter) -> Self {
        self.empathy = Some(empathy);
        self
    }

    /// Sets the `rate` per second at which an agent of empathy 1 catches emotions, and the `reach`
    /// in metres. The defaults are 0.2 and 4.
    pub fn contagion(mut self, rate: f64, reach: f64) -> Self {
        self.contagion = Some((rate, reach));
        self
    }

    /// Sets how far one emotion moves O, C, E, A and N at full intensity. By default it acts like
    /// [`Dimension::negative`] or [`Dimension::positive`].
    pub fn influence(mut self, emotion: Emotion, per_factor: [f64; 5]) -> Self {
        self.influence[emotion as usize] = Some(per_factor);
        self
    }

    /// Puts a negative and a positive mood beneath the emotions.
    pub fn mood(mut self, mood: Mood) -> Self {
        self.mood = Some(mood);
        self
    }

    /// The model.
    ///
    /// # Errors
    /// On a setting out of range.
    pub fn build(self) -> Result<OccModel> {
        let by_neuroticism = |base, n, range| TaskParameter::linear(base, &[0.0, 0.0, 0.0, 0.0, n], range);
        let (contagion, reach) = self.contagion.unwrap_or((0.2, 4.0));
        OccModel::try_from(Settings {
            decay: self.decay.map_or_else(|| by_neuroticism(0.2, 0.15, 0.05..=0.35), Ok)?,
            threshold: self.threshold.map_or_else(|| by_neuroticism(0.5, -0.25, 0.25..=0.75), Ok)?,
            empathy: self.empathy.unwrap_or_else(TaskParameter::empathy),
            contagion,
            reach,
            influence: Emotion::ALL.map(|of| self.influence[of as usize].unwrap_or(INFLUENCE[of.valence()])),
            mood: self.mood,
        })
    }
}

impl OccModel {
    /// Starts a model with the default settings.
    pub fn builder() -> OccModelBuilder {
        OccModelBuilder::default()
    }

    /// The state of an agent who feels nothing.
    pub fn neutral(&self) -> OccState {
        OccState::default()
    }

    /// Lets time pass for an agent with the static `profile`: Eq. 6 in closed form, so the length
    /// of the steps does not matter.
    ///
    /// A time that is negative or not finite changes nothing; [`try_advance`](Self::try_advance)
    /// reports it.
    pub fn advance(&self, state: &mut OccState, profile: &Profile, seconds: f64) {
        if state.is_neutral() || elapsed(seconds).is_err() {
            return;
        }
        let kept = libm::pow(1.0 - self.0.decay.value(profile), seconds / DECAY_PERIOD);
        for intensity in &mut state.0.emotions {
            *intensity = if *intensity * kept < NEGLIGIBLE { 0.0 } else { *intensity * kept };
        }
        state.0.moods = state.0.moods.map(|level| Mood::faded(self.0.mood, level, seconds));
    }

    /// Like [`advance`](Self::advance), but reports a bad time.
    ///
    /// # Errors
    /// On a time that is negative or not finite.
    pub fn try_advance(&self, state: &mut OccState, profile: &Profile, seconds: f64) -> Result<()> {
        elapsed(seconds).map(|seconds| self.advance(state, profile, seconds))
    }

    /// The static `profile` as the present emotions bend it.
    ///
    /// This is Seele's Eq. 4.21 with a dimension per valence. Each has the intensity of its
    /// strongest emotion and the intensity-weighted mean of its emotions' influences, so many
    /// emotions at once bend the profile no further than one at full strength.
    pub fn dynamic_profile(&self, state: &OccState, profile: &Profile) -> Profile {
        if state.is_neutral() {
            return profile.clone();
        }
        let (mut strongest, mut total) = ([0.0; 2], [0.0; 2]);
        for (emotion, intensity) in state.felt() {
            strongest[emotion.valence()] = intensity.max(strongest[emotion.valence()]);
            total[emotion.valence()] += intensity;
        }
        let mut shift = [0.0; 5];
        let mut add = |weight: f64, influence: [f64; 5]| {
            shift.iter_mut().zip(influence).for_each(|(sum, t)| *sum += weight * t);
        };
        for (emotion, intensity) in state.felt() {
            let valence = emotion.valence();
            add(strongest[valence] * (intensity / total[valence]), self.0.influence[emotion as usize]);
        }
        for (valence, influence) in INFLUENCE.into_iter().enumerate() {
            add(state.mood(valence).min(1.0 - strongest[valence]), influence);
        }
        profile.shifted(Scale::SIGNED, |index| shift.get(index).copied().unwrap_or(0.0))
    }
}
