use crate::error::{Error, Result, require};

const MOST_TRAITS: usize = 256;

/// A trait of the five-factor model (Eq. 4.7).
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Factor {
    /// Openness to experience.
    Openness,
    /// Conscientiousness.
    Conscientiousness,
    /// Extraversion.
    Extraversion,
    /// Agreeableness.
    Agreeableness,
    /// Neuroticism, the reverse of emotional stability.
    Neuroticism,
}

impl Factor {
    /// The five in the order of a profile: O, C, E, A, N.
    pub const ALL: [Self; 5] =
        [Self::Openness, Self::Conscientiousness, Self::Extraversion, Self::Agreeableness, Self::Neuroticism];

    /// The position in a five-factor profile.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The capital initial.
    pub const fn letter(self) -> &'static str {
        ["O", "C", "E", "A", "N"][self.index()]
    }

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"][self.index()]
    }
}

/// The names of a profile's traits, in order: the set *D* of Eq. 4.1.
///
/// Names are kept apart from [`Profile`](crate::Profile), so that an agent stores only numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Vec<String>"))]
pub struct Traits(Vec<String>);

impl Traits {
    /// From 1 to 256 names.
    ///
    /// # Errors
    /// If one is blank, or if two differ only in letter case.
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        let mut traits = Self(Vec::new());
        for name in names {
            let name = name.into().trim().to_owned();
            require(!name.is_empty(), "a trait needs a name")?;
            require(traits.0.len() < MOST_TRAITS, "there can be at most 256 traits")?;
            if traits.position(&name).is_some() {
                return Err(Error::Invalid(format!("trait {name:?} is named twice")));
            }
            traits.0.push(name);
        }
        require(!traits.0.is_empty(), "there must be at least one trait")?;
        Ok(traits)
    }

    /// O, C, E, A and N.
    pub fn five_factor() -> Self {
        Self(Factor::ALL.map(|factor| factor.letter().to_owned()).into())
    }

    /// The names, in the order of a profile.
    pub fn names(&self) -> &[String] {
        &self.0
    }

    /// The number of traits, at least 1.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The position of a trait, whatever the letter case. The five factors also answer to their
    /// full names.
    ///
    /// # Errors
    /// If no trait has this name.
    pub fn index_of(&self, name: &str) -> Result<usize> {
        let name = name.trim();
        let by_full_name = || {
            let factor = Factor::ALL.into_iter().find(|f| f.name().eq_ignore_ascii_case(name))?;
            self.position(factor.letter())
        };
        self.position(name)
            .or_else(by_full_name)
            .ok_or_else(|| Error::UnknownTrait { name: name.to_owned(), known: self.0.join(", ") })
    }

    fn position(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.0.iter().position(|known| known.to_lowercase() == name)
    }
}

impl Default for Traits {
    fn default() -> Self {
        Self::five_factor()
    }
}

impl TryFrom<Vec<String>> for Traits {
    type Error = Error;

    fn try_from(names: Vec<String>) -> Result<Self> {
        Self::new(names)
    }
}

impl std::fmt::Display for Factor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
