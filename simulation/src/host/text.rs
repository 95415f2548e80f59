//! Options, commands and events as text, for hosts in other languages.

use std::collections::BTreeMap;

use ca2rve::perception::{Category, Faculties, Hearing, Interests, Sight};
use ca2rve::personality::{Mapping, Profile};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::individual::refusal;
use super::{Individual, Space, Timed};
use crate::SimulationError;
use crate::scenario::with_suggestion;

/// Reads [`Options`](super::Options) or a [`Command`](crate::Command) from JSON, which begins with
/// a brace, or else from TOML.
///
/// # Errors
/// If the text is malformed, or has an unknown key or a value of the wrong type.
pub fn from_text<T: DeserializeOwned>(text: &str) -> Result<T, SimulationError> {
    let table: Map<String, Value> = if text.trim_start().starts_with('{') {
        serde_json::from_str(text).map_err(refusal)?
    } else {
        // JSON has no value for these, and would take them as left out.
        let table = toml::from_str::<Map<_, _>>(text).map_err(refusal)?;
        if let Some((key, _)) = table.iter().find(|(_, value)| holds_null(value)) {
            return Err(refusal(format_args!("{key}: a number is not finite")));
        }
        table
    };
    T::deserialize(&table).map_err(|error| {
        let alone = |(key, value): (&String, &Value)| {
            let error = T::deserialize(Map::from_iter([(key.clone(), value.clone())])).err()?.to_string();
            let is_the_key = error.starts_with("unknown") && error.split('`').nth(1) == Some(key);
            Some(if is_the_key {
                with_suggestion(&error)
            } else {
                format!("{key}: {}", with_suggestion(&error))
            })
        };
        refusal(table.iter().find_map(alone).unwrap_or_else(|| error.to_string()))
    })
}

fn holds_null(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(holds_null),
        Value::Object(table) => table.values().any(holds_null),
        _ => value.is_null(),
    }
}

impl Timed {
    /// One flat object: `time`, `kind`, and the event's own fields. Those who take part are `agent`
    /// and `other`, and a trigger's name is `trigger`.
    pub fn to_json(&self) -> Value {
        let mut record = Map::from_iter([("time".into(), ((self.time * 1e6).round() / 1e6).into())]);
        let (kind, fields) = match serde_json::to_value(&self.event).unwrap_or_default() {
            Value::Object(tagged) => tagged.into_iter().next().unwrap_or_default(),
            name => (name.as_str().unwrap_or_default().into(), Value::Null),
        };
        record.insert("kind".into(), kind.into());
        match fields {
            Value::Object(fields) => record.extend(fields),
            Value::String(_) => record.extend([("trigger".into(), fields)]),
            Value::Number(_) => record.extend([("agent".into(), fields)]),
            _ => {}
        }
        if let Some(Value::Array(agents)) = record.remove("agents") {
            record.extend(["agent".into(), "other".into()].into_iter().zip(agents));
        }
        if record.get("to").is_some_and(Value::is_number) {
            let other = record.remove("to");
            record.extend(other.map(|other| ("other".into(), other)));
        }
        record.into()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Nature {
    profile: [f64; 5],
    seed: u64,
    body: Option<u64>,
    range: Option<f64>,
    field_of_view: Option<f64>,
    capacity: Option<u16>,
    interests: BTreeMap<u16, f64>,
    mapping: Option<String>,
}

impl Individual {
    /// An individual from JSON or TOML, all of whose keys are optional.
    ///
    /// | key | meaning |
    /// |---|---|
    /// | `profile` | O, C, E, A and N, from -1 to 1 |
    /// | `seed`, `body` | its own randomness; the id of the thing that is its body |
    /// | `range`, `field_of_view` | of its sight, in the host's units and in radians |
    /// | `capacity` | the percepts that it can hold |
    /// | `interests` | a table from categories to biases of attention |
    /// | `mapping` | further task parameters, as the text of a mapping file |
    ///
    /// # Errors
    /// If a key is unknown, or a value out of range.
    pub fn from_text(text: &str, space: Space) -> Result<Self, SimulationError> {
        let nature: Nature = from_text(text)?;
        let (mut sight, mut interests) = (Sight::default(), Interests::new());
        sight = nature.range.map_or(Ok(sight), |it| sight.with_range(it / space.scale())).map_err(refusal)?;
        sight = nature.field_of_view.map_or(Ok(sight), |it| sight.with_field_of_view(it)).map_err(refusal)?;
        nature
            .interests
            .iter()
            .try_for_each(|(&kind, &bias)| interests.set(Category(kind), bias))
            .map_err(refusal)?;
        let mapping = nature.mapping.map_or(Ok(Mapping::new()), |text| Mapping::from_toml(&text));
        let capacity = nature.capacity.map(usize::from);
        let individual =
            Self::new(Profile::five_factor(nature.profile).map_err(refusal)?, nature.seed, space)
                .with_senses(sight, Hearing::default())
                .with_faculties(capacity.into_iter().fold(Faculties::default(), Faculties::with_capacity))
                .with_interests(interests)
                .with_mapping(&mapping.map_err(|cause| refusal(format_args!("mapping: {cause}")))?);
        Ok(nature.body.into_iter().fold(individual, Self::with_body))
    }
}
