use crate::error::{Error, Result, duration, elapsed, within};
use crate::state::Feeling;
use crate::{Dimension, EmotionalState, Incident, Mood};
use ca2rve_personality::{Profile, Scale};

/// The emotion model of Seele 2021, section 4.2, with any number of dimensions.
///
/// It is immutable and shared; each agent owns an [`EmotionalState`].
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "EmotionModelBuilder"))]
pub struct EmotionModel(EmotionModelBuilder);

/// The settings of an [`EmotionModel`]. Those not given are as in [`EmotionModel::crossroads`].
///
/// ```
/// use ca2rve_emotion::{Dimension, EmotionModel, Mood};
///
/// let fear = Dimension::new("fear")
///     .sensitivity(&[0.0, 0.0, 0.0, 0.0, 1.0])
///     .influence(&[-0.5, 0.0, -0.8, 0.0, 0.6])
///     .fading(0.05, 3.0);
/// let model = EmotionModel::builder().dimension(fear).mood(Mood::default()).build()?;
/// let scream = model.incident(&[("fear", 2.0)])?;
/// # Ok::<(), ca2rve_emotion::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct EmotionModelBuilder {
    dimensions: Vec<Dimension>,
    minimum_effect: f64,
    calibration: f64,
    tick: f64,
    scale: Scale,
    mood: Option<Mood>,
}

impl EmotionModelBuilder {
    /// Adds a dimension after those already there.
    pub fn dimension(mut self, dimension: Dimension) -> Self {
        self.dimensions.push(dimension);
        self
    }

    /// Sets the share of an incident that everyone feels: *l* of Eq. 4.16, above 0 and at most 1.
    pub fn minimum_effect(self, minimum_effect: f64) -> Self {
        Self { minimum_effect, ..self }
    }

    /// Sets the gain on the part that depends on personality: *c* of Eq. 4.16, above 0.
    pub fn calibration(self, calibration: f64) -> Self {
        Self { calibration, ..self }
    }

    /// Sets the seconds from one step of fading to the next, from 0.001 to 10⁹.
    pub fn tick(self, tick: f64) -> Self {
        Self { tick, ..self }
    }

    /// Sets the scale at whose ends dynamic traits stop.
    pub fn scale(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    /// Puts a slow mood beneath every dimension.
    pub fn mood(self, mood: Mood) -> Self {
        Self { mood: Some(mood), ..self }
    }

    /// The model.
    ///
    /// # Errors
    /// On a setting out of range, on no dimension, and on dimensions that share a name or disagree about
    /// the number of traits.
    pub fn build(self) -> Result<EmotionModel> {
        within("the minimum effect", self.minimum_effect, f64::MIN_POSITIVE..=1.0)?;
        within("the calibration", self.calibration, f64::MIN_POSITIVE..=1e6)?;
        duration("the tick", self.tick)?;
        self.mood.map_or(Ok(()), Mood::check)?;
        if self.dimensions.is_empty() {
            return Err(Error::Invalid("an emotion model needs a dimension".to_owned()));
        }
        let mut names = std::collections::BTreeSet::new();
        let mut traits = None;
        for dimension in &self.dimensions {
            dimension.check()?;
            let name = dimension.name();
            if !names.insert(name) {
                return Err(Error::Invalid(format!("two dimensions are named {name:?}")));
            }
            for found in [dimension.sensitivity.len(), dimension.influence.len()] {
                if found > 0 && *traits.get_or_insert(found) != found {
                    let expected = traits.unwrap_or(found);
                    return Err(Error::Invalid(format!(
                        "dimension {name:?} has coefficients for {found} traits, but earlier ones are for {expected}"
                    )));
                }
            }
        }
        Ok(EmotionModel(self))
    }
}

impl TryFrom<EmotionModelBuilder> for EmotionModel {
    type Error = Error;

    fn try_from(builder: EmotionModelBuilder) -> Result<Self> {
        builder.build()
    }
}

impl Default for EmotionModel {
    fn default() -> Self {
        Self::crossroads()
    }
}

impl EmotionModel {
    /// The model of the thesis's traffic experiments (section 7.2.1): [`Dimension::negative`] and
    /// [`Dimension::positive`], *l* = 0.1, *c* = 0.5, a tick of 1 s, traits from -1 to 1, no mood.
    pub fn crossroads() -> Self {
        Self(Self::builder().dimension(Dimension::negative()).dimension(Dimension::positive()))
    }

    /// Starts a model that has no dimension yet.
    pub fn builder() -> EmotionModelBuilder {
        EmotionModelBuilder {
            dimensions: Vec::new(),
            minimum_effect: 0.1,
            calibration: 0.5,
            tick: 1.0,
            scale: Scale::SIGNED,
            mood: None,
        }
    }

    /// Starts a variant of this model.
    pub fn to_builder(&self) -> EmotionModelBuilder {
        self.0.clone()
    }

    /// The dimensions, in the order of incidents and states.
    pub fn dimensions(&self) -> &[Dimension] {
        &self.0.dimensions
    }

    /// The position of the dimension of that name.
    ///
    /// # Errors
    /// If no dimension has this name.
    pub fn index_of(&self, name: &str) -> Result<usize> {
        let names = || self.dimensions().iter().map(Dimension::name);
        names().position(|known| known == name).ok_or_else(|| {
            let known = names().collect::<Vec<_>>().join(", ");
            Error::Invalid(format!("unknown dimension {name:?}; the dimensions are {known}"))
        })
    }

    /// An incident from named strengths.
    ///
    /// # Errors
    /// On an unknown name, and as [`Incident::new`] does.
    pub fn incident(&self, named: &[(&str, f64)]) -> Result<Incident> {
        let mut strengths = vec![0.0; self.dimensions().len()];
        for &(name, strength) in named {
            Incident::new(&[strength])?;
            strengths[self.index_of(name)?] += strength;
        }
        Incident::new(&strengths)
    }

    /// The state of an agent who feels nothing.
    pub fn neutral(&self) -> EmotionalState {
        let mut state = EmotionalState::default();
        state.0.dimensions.resize(self.dimensions().len(), Feeling::default());
        state
    }

    /// Lets an agent with the static `profile` feel an incident (Eq. 4.15 and 4.16).
    ///
    /// The effect depends on the dynamic profile, so an upset agent is easier to upset. A
    /// dimension for which the incident has no strength goes on fading undisturbed, and a strength
    /// for which the model has no dimension does nothing.
    pub fn experience(&self, state: &mut EmotionalState, profile: &Profile, incident: &Incident) {
        let dynamic = self.dynamic_profile(state, profile);
        let feelings = &mut state.0.dimensions;
        feelings.resize(self.dimensions().len(), Feeling::default());
        for ((feeling, dimension), &strength) in
            feelings.iter_mut().zip(self.dimensions()).zip(incident.strengths())
        {
            if strength > 0.0 {
                let personal = self.0.calibration * dynamic.dot(&dimension.sensitivity);
                let effect = strength * personal.max(self.0.minimum_effect);
                feeling.intensity = (feeling.intensity + effect).min(1.0);
                feeling.base = feeling.intensity;
                if let Some(mood) = self.0.mood {
                    feeling.mood = mood.stirred(feeling.mood, effect);
                }
            }
        }
    }

    /// Lets time pass (Eq. 4.18 and 4.19). Emotions fade once per tick, however the time is cut
    /// into calls, and a call of any length takes bounded time.
    ///
    /// A time that is negative or not finite changes nothing; [`try_advance`](Self::try_advance)
    /// reports it.
    #[inline]
    pub fn advance(&self, state: &mut EmotionalState, seconds: f64) {
        if !state.is_neutral() && seconds > 0.0 && seconds.is_finite() {
            let ticks = state.count_ticks(seconds / self.0.tick);
            if ticks > 0 {
                self.fade(state, ticks);
            }
        }
    }

    /// Like [`advance`](Self::advance), but reports a bad time.
    ///
    /// # Errors
    /// On a time that is negative or not finite.
    pub fn try_advance(&self, state: &mut EmotionalState, seconds: f64) -> Result<()> {
        elapsed(seconds).map(|seconds| self.advance(state, seconds))
    }

    /// The static `profile` as the present emotions bend it (Eq. 4.21), kept on the scale.
    pub fn dynamic_profile(&self, state: &EmotionalState, profile: &Profile) -> Profile {
        if state.is_neutral() {
            return profile.clone();
        }
        let felt = state.0.dimensions.iter().zip(self.dimensions());
        profile.shifted(self.0.scale, |index| {
            let shift = |(feeling, dimension): (&Feeling, &Dimension)| {
                let influence = dimension.influence.get(index).unwrap_or(&0.0);
                (feeling.intensity + feeling.mood).min(1.0) * influence
            };
            felt.clone().map(shift).sum()
        })
    }

    fn fade(&self, state: &mut EmotionalState, ticks: u64) {
        state.0.dimensions.resize(self.dimensions().len(), Feeling::default());
        for (feeling, dimension) in state.0.dimensions.iter_mut().zip(self.dimensions()) {
            feeling.intensity = dimension.fading.after(ticks, feeling.intensity, feeling.base);
            feeling.mood = Mood::faded(self.0.mood, feeling.mood, ticks as f64 * self.0.tick);
            if feeling.intensity == 0.0 {
                feeling.base = 0.0;
            }
        }
        // A calm agent's clock stands still, so that it costs nothing.
        if state.is_neutral() {
            state.0.phase = 0.0;
        }
    }
}
