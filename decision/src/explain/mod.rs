//! Why an agent does what it does, as plain data. Nothing is kept for it: it is put together when asked for.
//!
//! The stock minds explain themselves. Any other
//! builds an [`Explanation`] from its parts:
//!
//! ```
//! use ca2rve_decision::explain::{Explanation, Goal};
//! use ca2rve_decision::personality::Prototype;
//! use ca2rve_decision::{Character, ObjectId};
//!
//! let why = Explanation::new(ObjectId(7), 12.0)
//!     .with_character(&Character::new(Prototype::Resilient.profile()), None)
//!     .with_goals([Goal::new("eat", 0.8, true), Goal::new("rest", 0.3, false)]);
//! assert_eq!(why.traits, why.dynamic_traits);
//! ```

mod parts;
#[cfg(feature = "serde")]
mod reading;
#[cfg(feature = "serde")]
mod writing;

use std::borrow::Cow;

use ca2rve_emotion::occ::OccState;
use ca2rve_emotion::{EmotionModel, POSITIVE};
use ca2rve_perception::ObjectId;
use ca2rve_personality::Profile;
pub use parts::{Belief, Cause, Feeling, Gaze, Goal, Node, Waiting};

use crate::Character;

const VERSION: u32 = 1;
const WITH_CAUSES: u32 = 2;
const WITH_STANDSTILL: u32 = 3;

/// What one agent sees, believes, feels and is about at one moment. A part that it lacks is empty.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Explanation {
    /// Of the serialized form: 3 if it has a [standstill](Self::standstill), 2 if it has only [causes](Self::causes), and
    /// otherwise 1. Reading refuses any other.
    pub version: u32,
    /// Who.
    pub agent: ObjectId,
    /// When.
    pub time: f64,
    /// Where it looks.
    pub gaze: Option<Gaze>,
    /// What is in its short-term memory.
    pub percepts: Vec<Belief>,
    /// Its personality at rest. The five factors come as O, C, E, A, N, from -1 to 1.
    pub traits: Vec<f64>,
    /// Its personality as emotion has shifted it.
    pub dynamic_traits: Vec<f64>,
    /// What it feels. An emotion that is not listed is not felt.
    pub emotions: Vec<Feeling>,
    /// How much others' loss weighs against its own gain, from 0 to 1.
    pub politeness: Option<f64>,
    /// The active part of its behaviour tree, depth first: each leaf that does not fail, with its ancestors.
    pub branch: Vec<Node>,
    /// What it wants.
    pub goals: Vec<Goal>,
    /// Whom it waits for.
    pub waits_for: Option<Waiting>,
    causes: Vec<Cause>,
    standstill: Option<parts::Text>,
}

impl Explanation {
    /// That of an agent with nothing in mind.
    pub fn new(agent: ObjectId, time: f64) -> Self {
        Self {
            version: VERSION,
            agent,
            time,
            gaze: None,
            percepts: Vec::new(),
            traits: Vec::new(),
            dynamic_traits: Vec::new(),
            emotions: Vec::new(),
            politeness: None,
            branch: Vec::new(),
            goals: Vec::new(),
            waits_for: None,
            causes: Vec::new(),
            standstill: None,
        }
    }

    /// Sets where it looks.
    pub fn with_gaze(self, gaze: Gaze) -> Self {
        Self { gaze: Some(gaze), ..self }
    }

    /// Sets what it believes.
    pub fn with_percepts(self, percepts: impl IntoIterator<Item = Belief>) -> Self {
        Self { percepts: percepts.into_iter().collect(), ..self }
    }

    /// Sets the personality at rest, and with emotion.
    pub fn with_traits(self, at_rest: &Profile, dynamic: &Profile) -> Self {
        Self { traits: at_rest.values().into(), dynamic_traits: dynamic.values().into(), ..self }
    }

    /// Sets the traits, and the emotions under the names that `model` gives them.
    pub fn with_character(self, character: &Character, model: Option<&EmotionModel>) -> Self {
        let felt = character.emotions().zip(model).into_iter().flat_map(|(state, model)| {
            model.dimensions().iter().enumerate().map(|(index, dimension)| {
                Feeling::new(dimension.name().to_owned(), state.intensity(index), index == POSITIVE)
            })
        });
        let explanation =
            self.with_traits(character.profile(), character.dynamic_profile()).with_emotions(felt);
        character.occ().into_iter().fold(explanation, Self::with_occ)
    }

    /// Sets the emotions to those of the OCC model.
    pub fn with_occ(self, state: &OccState) -> Self {
        self.with_emotions(
            state.felt().map(|(it, intensity)| Feeling::new(it.name(), intensity, it.is_positive())),
        )
    }

    /// Sets the emotions, and leaves out those that are not felt.
    pub fn with_emotions(self, emotions: impl IntoIterator<Item = Feeling>) -> Self {
        Self { emotions: emotions.into_iter().filter(|it| it.intensity > 0.0).collect(), ..self }
    }

    /// Sets what has stirred its emotions.
    pub fn with_causes(self, causes: impl IntoIterator<Item = Cause>) -> Self {
        Self { causes: causes.into_iter().collect(), ..self }.with_least_version()
    }

    /// Sets why it stands still, or with `None` that it does not. See [`standstill`](Self::standstill).
    pub fn with_standstill(self, reason: Option<Cow<'static, str>>) -> Self {
        Self { standstill: reason, ..self }.with_least_version()
    }

    /// Why it stands still, as the rest of a sentence about it, such as "waits at a red light". The words are for people to
    /// read, and may change. Where they speak of somebody, [`waits_for`](Self::waits_for) says who that is.
    pub fn standstill(&self) -> Option<&str> {
        self.standstill.as_deref()
    }

    fn with_least_version(self) -> Self {
        let without_standstill = if self.causes.is_empty() { VERSION } else { WITH_CAUSES };
        Self { version: if self.standstill.is_some() { WITH_STANDSTILL } else { without_standstill }, ..self }
    }

    /// What has stirred its emotions.
    pub fn causes(&self) -> &[Cause] {
        &self.causes
    }

    /// Sets the politeness.
    pub fn with_politeness(self, politeness: f64) -> Self {
        Self { politeness: Some(politeness), ..self }
    }

    /// Sets the active part of the behaviour tree.
    pub fn with_branch(self, branch: impl IntoIterator<Item = Node>) -> Self {
        Self { branch: branch.into_iter().collect(), ..self }
    }

    /// Sets what it wants.
    pub fn with_goals(self, goals: impl IntoIterator<Item = Goal>) -> Self {
        Self { goals: goals.into_iter().collect(), ..self }
    }

    /// Sets whom it waits for, and why in a word or two.
    pub fn waiting_for(self, whom: ObjectId, why: impl Into<parts::Text>) -> Self {
        Self { waits_for: Some(Waiting { whom, why: why.into() }), ..self }
    }
}
