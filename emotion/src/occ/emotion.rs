use crate::error::{Error, Result};

pub(super) const COUNT: usize = 22;

/// One of the OCC model's emotions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Emotion {
    /// Something desirable happened.
    Joy,
    /// Something undesirable happened.
    Distress,
    /// Something desirable may happen.
    Hope,
    /// Something undesirable may happen.
    Fear,
    /// A hope came true.
    Satisfaction,
    /// A fear came true.
    FearsConfirmed,
    /// A fear did not come true.
    Relief,
    /// A hope did not come true.
    Disappointment,
    /// Something good happened to someone liked.
    HappyFor,
    /// Something bad happened to someone liked.
    Pity,
    /// Something bad happened to someone disliked.
    Gloating,
    /// Something good happened to someone disliked.
    Resentment,
    /// The agent acted well.
    Pride,
    /// The agent acted badly.
    Shame,
    /// Another acted well.
    Admiration,
    /// Another acted badly.
    Reproach,
    /// An object appeals.
    Love,
    /// An object repels.
    Hate,
    /// Pride with joy.
    Gratification,
    /// Shame with distress.
    Remorse,
    /// Admiration with joy.
    Gratitude,
    /// Reproach with distress.
    Anger,
}

impl Emotion {
    /// All 22, each pleasant emotion followed by its unpleasant counterpart.
    pub const ALL: [Self; COUNT] = [
        Self::Joy,
        Self::Distress,
        Self::Hope,
        Self::Fear,
        Self::Satisfaction,
        Self::FearsConfirmed,
        Self::Relief,
        Self::Disappointment,
        Self::HappyFor,
        Self::Pity,
        Self::Gloating,
        Self::Resentment,
        Self::Pride,
        Self::Shame,
        Self::Admiration,
        Self::Reproach,
        Self::Love,
        Self::Hate,
        Self::Gratification,
        Self::Remorse,
        Self::Gratitude,
        Self::Anger,
    ];

    /// Whether the emotion is pleasant to the one who feels it.
    pub const fn is_positive(self) -> bool {
        (self as usize).is_multiple_of(2)
    }

    /// The name in lower case, with hyphens between words.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Joy => "joy",
            Self::Distress => "distress",
            Self::Hope => "hope",
            Self::Fear => "fear",
            Self::Satisfaction => "satisfaction",
            Self::FearsConfirmed => "fears-confirmed",
            Self::Relief => "relief",
            Self::Disappointment => "disappointment",
            Self::HappyFor => "happy-for",
            Self::Pity => "pity",
            Self::Gloating => "gloating",
            Self::Resentment => "resentment",
            Self::Pride => "pride",
            Self::Shame => "shame",
            Self::Admiration => "admiration",
            Self::Reproach => "reproach",
            Self::Love => "love",
            Self::Hate => "hate",
            Self::Gratification => "gratification",
            Self::Remorse => "remorse",
            Self::Gratitude => "gratitude",
            Self::Anger => "anger",
        }
    }

    /// [`NEGATIVE`](crate::NEGATIVE) or [`POSITIVE`](crate::POSITIVE).
    pub(super) const fn valence(self) -> usize {
        if self.is_positive() { crate::POSITIVE } else { crate::NEGATIVE }
    }
}

impl std::fmt::Display for Emotion {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

impl std::str::FromStr for Emotion {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let named = |emotion: &Self| emotion.name().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(named).ok_or_else(|| {
            Error::Invalid(format!(
                "{name:?} is none of the emotions {}",
                Self::ALL.map(Self::name).join(", ")
            ))
        })
    }
}
