//! When and how vehicles enter.

use super::{Arrival, DemandOptions, DepartLane, DepartPosition, DepartSpeed, Flow, Spacing};
use crate::import::ImportError;
use crate::import::sumo::values::{positive, time};
use crate::import::xml::{Element, finite};

/// A flow without an end or a count lasts a day.
const DAY: f64 = 86_400.0;
/// No flow sends more vehicles a second, unless it has a count.
const MAX_RATE: f64 = 1000.0;

const MAX_SCALE: f64 = 1000.0;

/// The begin of a flow, and how it goes on. `interval` is the element around it, if there is one.
pub(super) fn flow(
    element: Element<'_>,
    interval: Option<Element<'_>>,
    options: &DemandOptions,
) -> Result<(f64, Flow), ImportError> {
    let bound = |key| match element.get(key) {
        Some("begin") => Ok(None),
        None => time(interval.unwrap_or(element), key),
        Some(_) => time(element, key),
    };
    let (stated, end) = (bound("begin")?, bound("end")?);
    let begin = stated.unwrap_or(options.begin.min(end.unwrap_or(f64::MAX)));
    if end.is_some_and(|end| end < begin) {
        return Err(element.fault("it ends before it begins"));
    }
    let last = end.or(options.end.map(|end| end.max(begin)));
    let count: Option<u64> = element.get("number").map(|_| element.integer("number")).transpose()?;
    let rates = ["period", "vehsPerHour", "personsPerHour", "perHour", "probability"];
    let rates: Vec<_> = rates.into_iter().filter(|key| element.get(key).is_some()).collect();
    let (spacing, end) = match (&rates[..], count) {
        (&[key], Some(_)) => (spacing(element, key)?, end),
        (&[key], None) => (spacing(element, key)?, end.or(Some(last.unwrap_or(0.0).max(begin + DAY)))),
        // The count ends this flow, even where all of it departs at one time.
        ([], Some(count)) => {
            (Spacing::Period(last.map_or(DAY, |end| end - begin) / count.max(1) as f64), None)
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

impl Flow {
    /// The same time, with `scale` times the vehicles.
    pub(super) fn scaled(self, scale: f64) -> Self {
        let spacing = match self.spacing {
            Spacing::Period(seconds) => Spacing::Period(seconds / scale),
            Spacing::Probability(chance) if chance * scale <= 1.0 => Spacing::Probability(chance * scale),
            Spacing::Probability(rate) | Spacing::Poisson(rate) => Spacing::Poisson(rate * scale),
        };
        Self {
            spacing,
            count: self
                .count
                .map(|count| if scale == 1.0 { count } else { (count as f64 * scale).round() as u64 }),
            ..self
        }
    }
}

pub(in crate::import::sumo) fn scale(element: Element<'_>, key: &str) -> Result<f64, ImportError> {
    let scale = Some(element.number_or(key, 1.0)?).filter(|it| (0.0..=MAX_SCALE).contains(it));
    scale.ok_or_else(|| element.invalid(key, "from 0 to 1,000"))
}

/// Reads `option` if it is one of the defaults for vehicles, and returns whether it is.
pub(in crate::import::sumo) fn read_default(
    option: Element<'_>,
    key: &str,
    options: &mut DemandOptions,
) -> Result<bool, ImportError> {
    match option.name() {
        "default.departlane" => options.lane = lane(option, key)?.unwrap_or(options.lane),
        "default.departspeed" => options.speed = speed(option, key)?.unwrap_or(options.speed),
        "default.speeddev" => options.speed_deviation = option.optional_number(key)?.filter(|&it| it >= 0.0),
        _ => return Ok(false),
    }
    Ok(true)
}

pub(super) fn lane(element: Element<'_>, key: &str) -> Result<Option<DepartLane>, ImportError> {
    Ok(Some(match element.get(key) {
        None | Some("current") => return Ok(None),
        Some("first") => DepartLane::First,
        Some("random") => DepartLane::Random,
        Some("free") => DepartLane::Free,
        Some("best" | "best_prob" | "allowed") => DepartLane::Best,
        Some(_) => DepartLane::Index(element.integer(key)?),
    }))
}

pub(super) fn position(element: Element<'_>, key: &str) -> Result<Option<DepartPosition>, ImportError> {
    Ok(Some(match element.get(key) {
        None | Some("base" | "max" | "splitFront") => return Ok(None),
        Some("stop") => DepartPosition::Stop,
        Some("random" | "random_location") => DepartPosition::Random,
        Some("random_free") => DepartPosition::RandomFree,
        Some("free") => DepartPosition::Free,
        Some("last") => DepartPosition::Last,
        Some("center") => DepartPosition::Centre,
        Some(_) => DepartPosition::At(element.number(key)?),
    }))
}

pub(super) fn speed(element: Element<'_>, key: &str) -> Result<Option<DepartSpeed>, ImportError> {
    Ok(Some(match element.get(key) {
        None | Some("current") => return Ok(None),
        Some("max" | "desired" | "speedLimit" | "last" | "avg") => DepartSpeed::Max,
        Some("random") => DepartSpeed::Random,
        Some(_) => match element.number(key)? {
            speed if speed < 0.0 => return Err(element.invalid(key, "0 or more")),
            speed => DepartSpeed::At(speed),
        },
    }))
}

pub(super) fn arrival(element: Element<'_>) -> Result<Arrival, ImportError> {
    let speed = match speed(element, "arrivalSpeed")? {
        Some(DepartSpeed::At(speed)) => Some(speed),
        _ => None,
    };
    Ok(Arrival { lane: lane(element, "arrivalLane")?, position: position(element, "arrivalPos")?, speed })
}
