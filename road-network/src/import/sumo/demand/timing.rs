//! When and how vehicles enter.

use super::{DepartLane, DepartPosition, DepartSpeed, Flow, Spacing};
use crate::import::ImportError;
use crate::import::sumo::values::{positive, time};
use crate::import::xml::{Element, finite};

/// A flow without an end or a count lasts a day.
const DAY: f64 = 86_400.0;
/// No flow sends more vehicles a second, unless it has a count.
const MAX_RATE: f64 = 1000.0;

pub(super) const ATTRIBUTES: &[&str] = &[
    "depart",
    "departLane",
    "departPos",
    "departSpeed",
    "begin",
    "end",
    "number",
    "period",
    "vehsPerHour",
    "perHour",
    "probability",
];

/// The begin of a flow, and how it goes on. `interval` is the element around it, if there is one.
pub(super) fn flow(element: Element<'_>, interval: Option<Element<'_>>) -> Result<(f64, Flow), ImportError> {
    let bound = |key| time(interval.filter(|_| element.get(key).is_none()).unwrap_or(element), key);
    let (begin, end) = (bound("begin")?.unwrap_or(0.0), bound("end")?);
    if end.is_some_and(|end| end < begin) {
        return Err(element.fault("it ends before it begins"));
    }
    let count: Option<u64> = element.get("number").map(|_| element.integer("number")).transpose()?;
    let rates = ["period", "vehsPerHour", "perHour", "probability"];
    let rates: Vec<_> = rates.into_iter().filter(|key| element.get(key).is_some()).collect();
    let (spacing, end) = match (&rates[..], count) {
        (&[key], Some(_)) => (spacing(element, key)?, end),
        (&[key], None) => (spacing(element, key)?, end.or(Some(begin + DAY))),
        // The count ends this flow, even where all of it departs at one time.
        ([], Some(count)) => {
            (Spacing::Period(end.map_or(DAY, |end| end - begin) / count.max(1) as f64), None)
        }
        _ => {
            return Err(
                element.fault("it needs a number, or just one of period, vehsPerHour and probability")
            );
        }
    };
    Ok((begin, Flow { end, count, spacing }))
}

fn spacing(element: Element<'_>, key: &str) -> Result<Spacing, ImportError> {
    let poisson = element.text(key)?.strip_prefix("exp(").and_then(|rest| finite(rest.strip_suffix(')')?));
    let spacing = match (key, poisson) {
        ("period", Some(rate)) => Spacing::Poisson(rate),
        ("period", None) => Spacing::Period(time(element, key)?.unwrap_or(0.0)),
        ("probability", _) => Spacing::Probability(element.number(key)?),
        _ => Spacing::Period(3600.0 / positive(element, key)?.unwrap_or(1.0)),
    };
    let (sound, expected) = match spacing {
        Spacing::Probability(chance) => (chance > 0.0 && chance <= 1.0, "above 0 and at most 1"),
        Spacing::Period(seconds) => {
            (seconds >= 1.0 / MAX_RATE && seconds.is_finite(), "a rate above 0 and up to 1,000 a second")
        }
        Spacing::Poisson(rate) => (rate > 0.0 && rate <= MAX_RATE, "a rate above 0 and up to 1,000 a second"),
    };
    if sound { Ok(spacing) } else { Err(element.invalid(key, expected)) }
}

pub(super) fn lane(element: Element<'_>) -> Result<DepartLane, ImportError> {
    Ok(match element.get("departLane") {
        None | Some("first") => DepartLane::First,
        Some("random") => DepartLane::Random,
        Some("free" | "allowed") => DepartLane::Free,
        Some("best" | "best_prob") => DepartLane::Best,
        Some(_) => DepartLane::Index(element.integer("departLane")?),
    })
}

pub(super) fn position(element: Element<'_>) -> Result<DepartPosition, ImportError> {
    Ok(match element.get("departPos") {
        None | Some("base" | "stop") => DepartPosition::Base,
        Some("random" | "random_free" | "random_location") => DepartPosition::Random,
        Some("free" | "last") => DepartPosition::Free,
        Some(_) => DepartPosition::At(element.number("departPos")?),
    })
}

pub(super) fn speed(element: Element<'_>) -> Result<DepartSpeed, ImportError> {
    Ok(match element.get("departSpeed") {
        Some("max" | "desired" | "speedLimit" | "last" | "avg") => DepartSpeed::Max,
        Some("random") => DepartSpeed::Random,
        _ => match element.number_or("departSpeed", 0.0)? {
            speed if speed < 0.0 => return Err(element.invalid("departSpeed", "0 or more")),
            speed => DepartSpeed::At(speed),
        },
    })
}
