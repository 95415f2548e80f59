//! Reads any version of an explanation, also from an encoding without names.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Explanation, VERSION, WITH_CAUSES, WITH_STANDSTILL};

fn known<E: Error>(version: u32) -> Result<u32, E> {
    if (VERSION..=WITH_STANDSTILL).contains(&version) {
        return Ok(version);
    }
    Err(E::custom(format_args!(
        "the explanation is of version {version}, and this library reads versions {VERSION} to {WITH_STANDSTILL}"
    )))
}

struct Fields;

macro_rules! read {
    ($($all:ident $(or $default:expr)?),+) => {
        impl<'de> Deserialize<'de> for Explanation {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_struct("Explanation", &["version", $(stringify!($all),)+ "causes", "standstill"], Fields)
            }
        }

        impl<'de> Visitor<'de> for Fields {
            type Value = Explanation;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("an explanation")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut all: A) -> Result<Explanation, A::Error> {
                let version = known(all.next_element()?.ok_or_else(|| Error::missing_field("version"))?)?;
                $(let $all = all.next_element()?.ok_or_else(|| Error::missing_field(stringify!($all)))?;)+
                let causes = if version >= WITH_CAUSES { all.next_element()? } else { None };
                let standstill = if version >= WITH_STANDSTILL { all.next_element()?.flatten() } else { None };
                Ok(Explanation { version, $($all,)+ causes: causes.unwrap_or_default(), standstill })
            }

            fn visit_map<A: MapAccess<'de>>(self, mut all: A) -> Result<Explanation, A::Error> {
                let (mut version, mut causes, mut standstill) = (None, Vec::new(), None);
                $(let mut $all = None;)+
                while let Some(name) = all.next_key::<String>()? {
                    match name.as_str() {
                        "version" => version = Some(known(all.next_value()?)?),
                        $(stringify!($all) => $all = Some(all.next_value()?),)+
                        "causes" => causes = all.next_value()?,
                        "standstill" => standstill = all.next_value()?,
                        _ => drop(all.next_value::<IgnoredAny>()?),
                    }
                }
                Ok(Explanation {
                    version: version.ok_or_else(|| Error::missing_field("version"))?,
                    $($all: $all$(.or(Some($default)))?.ok_or_else(|| Error::missing_field(stringify!($all)))?,)+
                    causes,
                    standstill,
                })
            }
        }
    };
}

read!(agent, time, gaze or None, percepts, traits, dynamic_traits, emotions, politeness or None, branch, goals, waits_for or None);
