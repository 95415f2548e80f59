//! The `<defaultRegulations>` of OpenDRIVE 1.8.

use std::collections::HashMap;

use super::signal::{Meaning, semantics};
use crate::import::xml::Element;

#[derive(Default)]
pub(super) struct Regulations {
    /// By the type of road.
    limits: HashMap<String, f64>,
    /// By the type and subtype of signal.
    meanings: HashMap<[String; 2], Meaning>,
}

fn kind(signal: Element<'_>) -> [String; 2] {
    let subtype = signal.get("subtype").or(signal.get("subType")).filter(|it| !matches!(*it, "-1" | "none"));
    [signal.get("type"), subtype].map(|it| it.unwrap_or_default().to_owned())
}

impl Regulations {
    pub fn read(header: Element<'_>) -> Self {
        let mut regulations = Self::default();
        for rule in header.all("defaultRegulations").flat_map(Element::children) {
            match (rule.name(), semantics(rule)) {
                ("roadRegulations", Some(Meaning::Limit(Some(limit)))) => {
                    regulations.limits.insert(rule.get("type").unwrap_or_default().to_owned(), limit);
                }
                ("signalRegulations", Some(meaning)) => {
                    regulations.meanings.insert(kind(rule), meaning);
                }
                _ => {}
            }
        }
        regulations
    }

    pub fn limit_on(&self, road_type: &str) -> Option<f64> {
        self.limits.get(road_type).copied()
    }

    pub fn meaning_of(&self, signal: Element<'_>) -> Option<Meaning> {
        self.meanings.get(&kind(signal)).copied()
    }
}
