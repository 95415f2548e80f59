use crate::Tag;
use crate::checked::deserialize_checked;
use crate::error::{Result, within};

/// What kind of thing was sensed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Kind {
    /// Another person.
    Agent,
    /// A booth, a door or any other place to go to.
    Booth,
    /// A map or an information desk.
    Information,
    /// Something that was only heard.
    Audio,
}

/// What was heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Sound {
    /// A voice.
    Talking,
    /// A scream.
    Scream,
    /// Any other noise.
    Other,
}

/// One thing that was sensed or recalled.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Datum {
    pub(super) id: u64,
    pub(super) kind: Kind,
    pub(super) tag: Tag,
    position: [f64; 2],
    pub(super) sound: Option<Sound>,
    pub(super) familiar: bool,
}

deserialize_checked!(
    Datum as "Datum" {
        id: u64,
        kind: Kind,
        tag: Tag,
        position: [f64; 2],
        sound: Option<Sound>,
        familiar: bool,
    },
    |it| Self::new(it.id, it.kind, it.tag, it.position)
);

impl Datum {
    /// The silent, unfamiliar thing that the host calls `id`. A booth is the goal if its `tag` is.
    ///
    /// # Errors
    /// On a coordinate that is not finite.
    pub fn new(id: u64, kind: Kind, tag: Tag, position: [f64; 2]) -> Result<Self> {
        position.into_iter().try_for_each(|it| within("a coordinate", it, -1e9..=1e9).map(drop))?;
        Ok(Self { id, kind, tag, position, sound: None, familiar: false })
    }

    /// Sets what was heard from it.
    #[must_use]
    pub fn with_sound(self, sound: Option<Sound>) -> Self {
        Self { sound, ..self }
    }

    /// Sets whether the agent remembers having dealt with it. A familiar booth stirs no curiosity.
    #[must_use]
    pub fn with_familiar(self, familiar: bool) -> Self {
        Self { familiar, ..self }
    }

    /// The host's name for it.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Its kind.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Which booth it is.
    pub fn tag(&self) -> Tag {
        self.tag
    }

    /// Where it was.
    pub fn position(&self) -> [f64; 2] {
        self.position
    }

    /// How much it has to do with `goal`: 1 for the goal itself, 0.5 for where to ask for it, and with
    /// no goal 0.5 for any new booth.
    pub fn relatedness(&self, goal: Option<Tag>) -> f64 {
        match (self.kind, goal) {
            (Kind::Booth, Some(goal)) if goal == self.tag => 1.0,
            (Kind::Information, Some(_)) => 0.5,
            (Kind::Booth, None) if !self.familiar => 0.5,
            _ => 0.0,
        }
    }
}
