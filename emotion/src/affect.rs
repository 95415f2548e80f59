use crate::error::{Result, elapsed};
use crate::occ::{OccModel, OccState};
use crate::{EmotionModel, EmotionalState, Incident};
use ca2rve_personality::Profile;

/// Either emotion model or none, behind one set of calls, for hosts that let their users choose.
///
/// A state that belongs to another kind of model counts as neutral, so the choice can change
/// while agents live.
///
/// ```
/// use ca2rve_emotion::{Affect, EmotionModel, Incident, occ::OccModel, personality::Profile};
///
/// let (profile, insult) = (Profile::default(), Incident::new(&[3.0, 0.0])?);
/// for affect in [Affect::Off, EmotionModel::crossroads().into(), OccModel::builder().build()?.into()] {
///     let mut state = affect.neutral();
///     affect.experience(&mut state, &profile, &insult);
///     affect.advance(&mut state, &profile, 0.1);
///     let unmoved = affect.dynamic_profile(&state, &profile) == profile;
///     assert_eq!(unmoved, affect == Affect::Off);
/// }
/// # Ok::<(), ca2rve_emotion::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Affect {
    /// No emotion: the dynamic profile is the static one.
    #[default]
    Off,
    /// The thesis's model.
    Dimensional(EmotionModel),
    /// The 22 OCC emotions.
    Occ(OccModel),
}

/// One agent's state under an [`Affect`]. Match on both to reach what only one model offers.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum AffectState {
    /// Nothing is felt.
    #[default]
    Off,
    /// The state in the thesis's model.
    Dimensional(EmotionalState),
    /// The state in the OCC model, boxed so that agents of the other kinds stay small.
    Occ(Box<OccState>),
}

impl AffectState {
    /// The intensity from 0 to 1 of [`NEGATIVE`](crate::NEGATIVE) or
    /// [`POSITIVE`](crate::POSITIVE) emotion, or of another dimension of the model.
    pub fn intensity(&self, dimension: usize) -> f64 {
        match self {
            Self::Off => 0.0,
            Self::Dimensional(state) => state.intensity(dimension),
            Self::Occ(state) => state.valence(dimension),
        }
    }

    /// Whether there is neither emotion nor mood, so that the dynamic profile is the static one.
    #[inline]
    pub fn is_neutral(&self) -> bool {
        match self {
            Self::Off => true,
            Self::Dimensional(state) => state.is_neutral(),
            Self::Occ(state) => state.is_neutral(),
        }
    }
}

impl Affect {
    /// The state of an agent who feels nothing.
    pub fn neutral(&self) -> AffectState {
        match self {
            Self::Off => AffectState::Off,
            Self::Dimensional(model) => AffectState::Dimensional(model.neutral()),
            Self::Occ(model) => AffectState::Occ(model.neutral().into()),
        }
    }

    /// Lets an agent with the static `profile` feel an incident; see [`EmotionModel::experience`]
    /// and [`OccModel::experience`].
    pub fn experience(&self, state: &mut AffectState, profile: &Profile, incident: &Incident) {
        match (self, state) {
            (Self::Off, state) => *state = AffectState::Off,
            (Self::Dimensional(model), AffectState::Dimensional(state)) => {
                model.experience(state, profile, incident)
            }
            (Self::Occ(model), AffectState::Occ(state)) => model.experience(state, profile, incident),
            (_, state) => {
                *state = self.neutral();
                self.experience(state, profile, incident);
            }
        }
    }

    /// Lets time pass. A time that is negative or not finite fades nothing;
    /// [`try_advance`](Self::try_advance) reports it.
    #[inline]
    pub fn advance(&self, state: &mut AffectState, profile: &Profile, seconds: f64) {
        match (self, state) {
            (Self::Dimensional(model), AffectState::Dimensional(state)) => model.advance(state, seconds),
            (Self::Occ(model), AffectState::Occ(state)) => model.advance(state, profile, seconds),
            (_, state) => *state = self.neutral(),
        }
    }

    /// Like [`advance`](Self::advance), but reports a bad time.
    ///
    /// # Errors
    /// On a time that is negative or not finite.
    pub fn try_advance(&self, state: &mut AffectState, profile: &Profile, seconds: f64) -> Result<()> {
        elapsed(seconds).map(|seconds| self.advance(state, profile, seconds))
    }

    /// The static `profile` as the present emotions bend it.
    pub fn dynamic_profile(&self, state: &AffectState, profile: &Profile) -> Profile {
        match (self, state) {
            (Self::Dimensional(model), AffectState::Dimensional(state)) => {
                model.dynamic_profile(state, profile)
            }
            (Self::Occ(model), AffectState::Occ(state)) => model.dynamic_profile(state, profile),
            _ => profile.clone(),
        }
    }
}

impl From<EmotionModel> for Affect {
    fn from(model: EmotionModel) -> Self {
        Self::Dimensional(model)
    }
}

impl From<OccModel> for Affect {
    fn from(model: OccModel) -> Self {
        Self::Occ(model)
    }
}
