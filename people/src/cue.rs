//! What people can tell from a thing or from each other.

use ca2rve_deliberation::Tag;
use ca2rve_emotion::occ::{Emotion, Expression};

/// What sort of thing was sensed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Sort {
    /// Another person.
    Person,
    /// A bench, a booth, a sign: any [`Fixture`](crate::Fixture) but the next.
    Fixture,
    /// A map or an information desk.
    Information,
    /// What holds everywhere, such as rain.
    Condition,
    /// A way out of a [`Storey`](crate::Storey), and the [queue](Cue::queue) before it.
    Exit,
    /// A door that is open.
    OpenDoor,
    /// A door that is closed.
    ClosedDoor,
}

/// An activity that a fixture or a person offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Offer {
    /// Which.
    pub activity: Tag,
    /// How many places are free.
    pub free: u8,
    /// How many are taken.
    pub taken: u8,
}

/// What comes out of a mouth or a loudspeaker.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Voice {
    /// Small talk, at 60 dB.
    Chat,
    /// "Where is this?", at 65 dB.
    Question(Tag),
    /// "It is there", at 65 dB.
    Answer(Tag, [f64; 2]),
    /// A scream, at 100 dB.
    Scream,
    /// A bang or a jingle, at 75 dB.
    Noise,
}

impl Voice {
    pub(crate) fn decibels(self) -> f64 {
        match self {
            Self::Chat => 60.0,
            Self::Question(_) | Self::Answer(..) => 65.0,
            Self::Noise => 75.0,
            Self::Scream => 100.0,
        }
    }
}

/// The emotions that show, a byte each, so that a percept stays small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Face([u8; Emotion::ALL.len()]);

impl Face {
    /// The face that goes with `expression`. It never shows more than is felt.
    pub fn new(expression: &Expression) -> Self {
        let mut face = Self::default();
        expression
            .shown()
            .for_each(|(emotion, intensity)| face.0[emotion as usize] = (intensity * 255.0) as u8);
        face
    }

    /// What an onlooker reads from it, unless it is blank.
    pub fn expression(&self) -> Option<Expression> {
        let shown = Emotion::ALL.into_iter().zip(self.0.map(|level| f64::from(level) / 255.0));
        (*self != Self::default()).then(|| Expression::new(shown).ok())?
    }
}

/// The data of a person's percept. A voice is only heard, and a face only seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Cue {
    /// What sort of thing it is.
    pub sort: Sort,
    /// Which fixture or condition. It means nothing for a person, an exit or a door.
    pub tag: Tag,
    /// What can be done there.
    pub offer: Option<Offer>,
    /// What is heard from it.
    pub voice: Option<Voice>,
    /// What it shows.
    pub face: Face,
    /// Whether it pushes.
    pub is_pushing: bool,
}

impl Cue {
    /// That of a silent thing that offers nothing.
    pub fn new(sort: Sort, tag: Tag) -> Self {
        Self { sort, tag, offer: None, voice: None, face: Face::default(), is_pushing: false }
    }

    /// Sets what it offers, and how many of its places are free and taken.
    #[must_use]
    pub fn offering(self, activity: Tag, free: u8, taken: u8) -> Self {
        Self { offer: Some(Offer { activity, free, taken }), ..self }
    }

    /// How many people are between the onlooker and an exit.
    pub fn queue(&self) -> Option<u16> {
        (self.sort == Sort::Exit).then_some(self.tag.0)
    }

    pub(crate) fn is_fixed(&self) -> bool {
        matches!(self.sort, Sort::Fixture | Sort::Information)
    }
}
