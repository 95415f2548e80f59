//! Signs and traffic lights.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::lane::speed_unit;
use super::regulations::Regulations;
use super::road::Road;
use crate::Sign;
use crate::import::ImportError;
use crate::import::xml::{Element, finite};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Sign(Sign),
    Light,
    /// A speed limit begins, or with `None` ends.
    Limit(Option<f64>),
}

pub(super) struct Signal {
    pub id: String,
    pub s: f64,
    pub meaning: Option<Meaning>,
    is_reference: bool,
    /// The direction of the traffic that it addresses, unless it addresses both.
    forward: Option<bool>,
    lanes: Vec<RangeInclusive<i32>>,
}

impl Signal {
    pub fn read(element: Element<'_>, regulations: &Regulations) -> Result<Self, ImportError> {
        let mut lanes = Vec::new();
        for validity in element.all("validity") {
            let (from, to): (i32, i32) = (validity.integer("fromLane")?, validity.integer("toLane")?);
            // Some editors write the centre lane alone to mean no restriction.
            if (from, to) != (0, 0) {
                lanes.push(from.min(to)..=from.max(to));
            }
        }
        Ok(Self {
            id: element.get("id").unwrap_or_default().to_owned(),
            s: element.number_or("s", 0.0)?,
            meaning: semantics(element)
                .or_else(|| regulations.meaning_of(element))
                .or_else(|| by_catalogue(element)),
            is_reference: element.name() == "signalReference",
            forward: element.get("orientation").filter(|way| matches!(*way, "+" | "-")).map(|way| way == "+"),
            lanes,
        })
    }

    pub fn addresses(&self, lane: i32, forward: bool) -> bool {
        self.forward.is_none_or(|own| own == forward)
            && (self.lanes.is_empty() || self.lanes.iter().any(|lanes| lanes.contains(&lane)))
    }
}

/// What the `<semantics>` of OpenDRIVE 1.8 say. One with a time, a distance or a kind of vehicle holds for all.
pub(super) fn semantics(signal: Element<'_>) -> Option<Meaning> {
    signal.all("semantics").flat_map(Element::children).find_map(|it| match (it.name(), it.get("type")?) {
        ("speed", "maximum" | "zone") => {
            let value = finite(it.get("value")?).filter(|&value| value > 0.0)?;
            Some(Meaning::Limit(Some(value * speed_unit(it.get("unit").unwrap_or_default())?)))
        }
        ("speed", "maximumEnd" | "zoneEnd") => Some(Meaning::Limit(None)),
        ("priority", "stop" | "4way") => Some(Meaning::Sign(Sign::Stop)),
        ("priority", "yield") => Some(Meaning::Sign(Sign::GiveWay)),
        ("priority", "priorityRoad" | "rightOfWay") => Some(Meaning::Sign(Sign::Priority)),
        ("priority", "trafficLight") => Some(Meaning::Light),
        _ => None,
    })
}

/// The km/h of a German sign 274. Until 2017 its subtypes 51 to 63 stood for 10 to 130.
fn limit_of_subtype(subtype: &str) -> Option<Meaning> {
    let limit = match subtype.parse::<u8>().ok()? {
        old @ (51..=59 | 61..=63) => 10 * (old - 50),
        new @ 5..=130 => new,
        _ => return None,
    };
    Some(Meaning::Limit(Some(f64::from(limit) / 3.6)))
}

/// Reads the German catalogue, which OpenDRIVE's own follows, the American and the Swedish.
fn by_catalogue(signal: Element<'_>) -> Option<Meaning> {
    let text = |key| signal.get(key).unwrap_or_default().trim();
    let limit = |usual_unit: &str, scale: f64| {
        let unit = if text("unit").is_empty() { usual_unit } else { text("unit") };
        let value = finite(text("value")).filter(|&value| value > 0.0)?;
        Some(Meaning::Limit(Some(value * scale * speed_unit(unit)?)))
    };
    match (text("type"), text("subtype")) {
        ("206" | "R1-1", _) | ("b", "2") => Some(Meaning::Sign(Sign::Stop)),
        ("205" | "R1-2", _) | ("b", "1") => Some(Meaning::Sign(Sign::GiveWay)),
        ("301" | "306", _) | ("b", "4") => Some(Meaning::Sign(Sign::Priority)),
        ("274", subtype) => limit("km/h", 1.0).or_else(|| limit_of_subtype(subtype)),
        ("274.1", subtype) => {
            limit("km/h", 1.0).or_else(|| limit_of_subtype(subtype)).or_else(|| limit_of_subtype("30"))
        }
        ("R2-1", _) => limit("mph", 1.0),
        // Swedish signs are numbered by tens of km/h.
        ("c", "31") => limit("km/h", if finite(text("value"))? < 15.0 { 10.0 } else { 1.0 }),
        ("278" | "274.2" | "282", _) => Some(Meaning::Limit(None)),
        // Lights for pedestrians and cyclists.
        ("1000002" | "1000007" | "1000013", _) => None,
        // Any other sign of the German catalogue, or one with semantics, may change but is no light.
        (kind, _)
            if finite(kind).is_some_and(|it| (100.0..1100.0).contains(&it))
                || signal.all("semantics").next().is_some() =>
        {
            None
        }
        _ => (text("dynamic") == "yes").then_some(Meaning::Light),
    }
}

/// Gives each reference the meaning of the first signal with its id.
pub(super) fn resolve_references(roads: &mut [Road]) {
    let mut meanings = HashMap::new();
    for signal in roads.iter().flat_map(|road| &road.signals).filter(|signal| !signal.is_reference) {
        meanings.entry(signal.id.clone()).or_insert(signal.meaning);
    }
    for signal in roads.iter_mut().flat_map(|road| &mut road.signals).filter(|signal| signal.is_reference) {
        signal.meaning = meanings.get(&signal.id).copied().flatten();
    }
}
