//! Writes an explanation with no more fields than its version has.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::Explanation;

macro_rules! write {
    ($($all:ident),+) => {
        impl Serialize for Explanation {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                // Without names a field is known by its place, so the causes come before a standstill even if there are none.
                let has_causes = !self.causes.is_empty() || self.standstill.is_some();
                let count = [$(stringify!($all)),+].len() + usize::from(has_causes) + self.standstill.iter().len();
                let mut fields = serializer.serialize_struct("Explanation", count)?;
                $(fields.serialize_field(stringify!($all), &self.$all)?;)+
                if has_causes {
                    fields.serialize_field("causes", &self.causes)?;
                }
                if self.standstill.is_some() {
                    fields.serialize_field("standstill", &self.standstill)?;
                }
                fields.end()
            }
        }
    };
}

write! { version, agent, time, gaze, percepts, traits, dynamic_traits, emotions, politeness, branch, goals, waits_for }
