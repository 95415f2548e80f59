use smallvec::SmallVec;

/// Who holds each place of a bench, a seesaw or a conversation. `T` is the host's name for an agent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Places<T>(SmallVec<[Option<T>; 4]>);

#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de> + PartialEq> serde::Deserialize<'de> for Places<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "Places")]
        struct Unchecked<T>(SmallVec<[Option<T>; 4]>);

        let Unchecked(places) = Unchecked::deserialize(deserializer)?;
        if places.len() > usize::from(u8::MAX) {
            Err(serde::de::Error::custom("there are more than 255 places"))
        } else if (0..places.len()).any(|at| places[at].is_some() && places[..at].contains(&places[at])) {
            Err(serde::de::Error::custom("somebody holds two places"))
        } else {
            Ok(Self(places))
        }
    }
}

impl<T: Copy + PartialEq> Places<T> {
    /// So many free places.
    pub fn new(count: u8) -> Self {
        Self(SmallVec::from_elem(None, usize::from(count)))
    }

    /// The place that `agent` holds, or else the first free one, which it then holds. Call it in a
    /// fixed order of agents to settle claims made in the same step.
    pub fn claim(&mut self, agent: T) -> Option<usize> {
        let place = self.place_of(agent).or_else(|| self.0.iter().position(Option::is_none))?;
        self.0[place] = Some(agent);
        Some(place)
    }

    /// Frees the place of `agent`, if it holds one.
    pub fn release(&mut self, agent: T) {
        if let Some(place) = self.place_of(agent) {
            self.0[place] = None;
        }
    }

    /// The place that `agent` holds.
    pub fn place_of(&self, agent: T) -> Option<usize> {
        self.0.iter().position(|holder| *holder == Some(agent))
    }

    /// Those who hold a place.
    pub fn holders(&self) -> impl Iterator<Item = T> {
        self.0.iter().flatten().copied()
    }

    /// How many places are free.
    pub fn free(&self) -> usize {
        self.0.len() - self.holders().count()
    }
}
