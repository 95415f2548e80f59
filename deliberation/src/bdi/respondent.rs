use ca2rve_emotion::occ::{Emotion, OccState};
use ca2rve_personality::{Inventory, Profile, Scale, Scores};
use rand::{Rng, RngExt};

use crate::error::{Result, within};

/// One row of a questionnaire, from which an agent is set (section 4.2).
#[derive(Clone, Debug, PartialEq)]
pub struct Respondent {
    profile: Profile,
    emotions: OccState,
    speed: f64,
}

impl Respondent {
    /// From the `traits` O, C, E, A and N on 1 to 7, the `emotions` in the order of [`Emotion::ALL`] on 1
    /// to 5, and a walking `speed` of 0.05 to 5 m/s.
    ///
    /// # Errors
    /// On a value out of range.
    pub fn new(traits: [f64; 5], emotions: [f64; 22], speed: f64) -> Result<Self> {
        traits.into_iter().try_for_each(|score| within("a trait's score", score, 1.0..=7.0).map(drop))?;
        let mut state = OccState::default();
        for (emotion, rating) in Emotion::ALL.into_iter().zip(emotions) {
            state.set(emotion, (within("an emotion's rating", rating, 1.0..=5.0)? - 1.0) / 4.0)?;
        }
        let profile = Profile::new(&traits)?.convert(Scale::SEVEN_POINT, Scale::SIGNED);
        Ok(Self { profile, emotions: state, speed: within("the walking speed", speed, 0.05..=5.0)? })
    }

    /// The same from the ten `answers` of the TIPI, each from 1 to 7.
    ///
    /// # Errors
    /// On a value out of range.
    pub fn from_tipi(answers: [f64; 10], emotions: [f64; 22], speed: f64) -> Result<Self> {
        answers.into_iter().try_for_each(|answer| within("a TIPI answer", answer, 1.0..=7.0).map(drop))?;
        let (mut scores, mut traits) = (Scores::new(Inventory::tipi()), [0.0; 5]);
        scores.add(&answers.map(Some))?;
        traits.iter_mut().zip(scores.respondents().flatten().flatten()).for_each(|(it, score)| *it = score);
        Self::new(traits, emotions, speed)
    }

    /// One drawn evenly from the ranges of Table 4, which has the slow speeds of virtual reality.
    ///
    /// # Errors
    /// None at present: all that it draws is in range.
    pub fn random(rng: &mut dyn Rng) -> Result<Self> {
        let traits = std::array::from_fn(|_| rng.random_range(1.0..=7.0));
        let emotions = std::array::from_fn(|_| rng.random_range(1.0..=5.0));
        Self::new(traits, emotions, rng.random_range(0.15..=0.49))
    }

    /// The personality of the first, the emotions of the second and the speed of the third.
    pub fn mixed(personality: &Self, emotions: &Self, speed: &Self) -> Self {
        Self { profile: personality.profile.clone(), emotions: emotions.emotions.clone(), speed: speed.speed }
    }

    /// The personality, from -1 to 1.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The emotions, from 0 to 1.
    pub fn emotions(&self) -> &OccState {
        &self.emotions
    }

    /// The walking speed in m/s.
    pub fn speed(&self) -> f64 {
        self.speed
    }
}
