//! The stored form of a network: a version, and the layout from which it is built again.

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Network;
use crate::details::Details;
use crate::layout::Layout;

/// Version 2 adds the details. A network without any is written as version 1.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Stored<L, D> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    layout: L,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<D>,
}

/// Refuses an unknown version before the data after it is read.
fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    known(u32::deserialize(deserializer)?)
}

fn known<E: Error>(version: u32) -> Result<u32, E> {
    match version {
        1..=VERSION => Ok(version),
        _ => Err(E::custom(format_args!(
            "the network is of version {version}, and this library reads up to version {VERSION}"
        ))),
    }
}

impl Serialize for Network {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let details = Some(&self.layout.details).filter(|&it| *it != Details::default());
        Stored { version: if details.is_some() { VERSION } else { 1 }, layout: self.description(), details }
            .serialize(serializer)
    }
}

/// In a format without names, only the version tells whether details follow.
struct ByVersion;

impl<'de> Visitor<'de> for ByVersion {
    type Value = Stored<Layout, Details>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a network")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let version = known(fields.next_element()?.ok_or_else(|| Error::missing_field("version"))?)?;
        let layout = fields.next_element()?.ok_or_else(|| Error::missing_field("layout"))?;
        let details = if version > 1 { fields.next_element()?.flatten() } else { None };
        Ok(Stored { version, layout, details })
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        Stored::deserialize(MapAccessDeserializer::new(fields))
    }
}

impl<'de> Deserialize<'de> for Network {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { layout, details, .. } =
            deserializer.deserialize_struct("Stored", &["version", "layout", "details"], ByVersion)?;
        Self::from_layout(Layout { details: details.unwrap_or_default(), ..layout }).map_err(D::Error::custom)
    }
}
