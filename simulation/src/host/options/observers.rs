//! Observers as people write them.

use ca2rve::road_network::Point3;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::Observer;

#[derive(Deserialize)]
#[serde(untagged)]
enum Written {
    Point([f64; 2]),
    Word(String),
    Several(Vec<Written>),
}

impl Written {
    fn observers(self) -> Option<Vec<Observer>> {
        match self {
            Self::Point([x, y]) => Some(vec![Observer::At(Point3::new(x, y, 0.0))]),
            Self::Word(word) => (word == "follow").then(|| vec![Observer::FollowingAny]),
            Self::Several(all) => {
                Some(all.into_iter().map(Self::observers).collect::<Option<Vec<_>>>()?.concat())
            }
        }
    }
}

pub(super) fn read<'de, D: Deserializer<'de>>(text: D) -> Result<Vec<Observer>, D::Error> {
    let read = Option::<Written>::deserialize(text).ok();
    read.and_then(|written| written.map_or(Some(Vec::new()), Written::observers))
        .ok_or_else(|| D::Error::custom("an observer is [x, y] in the coordinates of the map, or \"follow\""))
}
