//! The stored forms of trees, states and blackboards, each behind a version number.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::compile::compile;
use crate::state::Words;
use crate::{Blackboard, State, Tree};

const VERSION: u8 = 1;

/// Refuses an unknown version before the data after it is read.
struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        VERSION.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u8::deserialize(deserializer)? {
            VERSION => Ok(Self),
            other => Err(D::Error::custom(format!(
                "behaviour-tree data has version {other}; this build reads version {VERSION}"
            ))),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: Version,
    data: T,
}

impl<L: Serialize> Serialize for Tree<L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let data: Vec<_> = self.slots.iter().map(|slot| &slot.spec).collect();
        Stored { version: Version, data }.serialize(serializer)
    }
}

impl<'de, L: Deserialize<'de>> Deserialize<'de> for Tree<L> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        compile(Stored::deserialize(deserializer)?.data).map_err(D::Error::custom)
    }
}

impl Serialize for Blackboard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { version: Version, data: &self.entries }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Blackboard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { entries: Stored::deserialize(deserializer)?.data })
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { version: Version, data: self.words.as_slice() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let words: Vec<u64> = Stored::deserialize(deserializer)?.data;
        Ok(Self { words: Words::from_slice(&words) })
    }
}
