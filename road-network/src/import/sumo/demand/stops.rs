//! Stops, and the places that they name.

use std::collections::HashMap;

use super::Stop;
use super::places::Places;
use crate::import::ImportError;
use crate::import::sumo::values::{is_set, time};
use crate::import::xml::Element;
use crate::{Access, SegmentId};

/// The elements that are places to stop at, and the attributes that name them.
pub(super) const PLACES: [&str; 5] =
    ["busStop", "trainStop", "containerStop", "chargingStation", "parkingArea"];

/// A lane, the end of the place along it, and its length.
type Place = (SegmentId, f64, f64);

#[derive(Default)]
pub(super) struct Stops {
    /// By element and id. A faulty one is an error only for a vehicle that stops there.
    named: HashMap<(String, String), Result<Place, ImportError>>,
}

fn key(element: &str, id: &str) -> (String, String) {
    (if element == "trainStop" { "busStop" } else { element }.to_owned(), id.to_owned())
}

impl Stops {
    pub fn add_place(&mut self, element: Element<'_>, places: &Places<'_>) -> Result<(), ImportError> {
        self.named.insert(key(element.name(), element.text("id")?), place(element, Some(0.0), places));
        Ok(())
    }

    /// Those of a route or a vehicle.
    pub fn of(&self, parent: Element<'_>, places: &Places<'_>) -> Result<Vec<Stop>, ImportError> {
        parent.all("stop").map(|element| self.stop(element, places)).collect()
    }

    pub fn stop(&self, element: Element<'_>, places: &Places<'_>) -> Result<Stop, ImportError> {
        let (lane, position, length) = match PLACES.iter().find_map(|&kind| Some((kind, element.get(kind)?)))
        {
            Some((kind, id)) => {
                let words = if kind == "busStop" { "bus stop" } else { kind };
                self.named
                    .get(&key(kind, id))
                    .ok_or_else(|| element.fault(format!("there is no {words} {id}")))?
                    .clone()?
            }
            None => place(element, None, places)?,
        };
        Ok(Stop {
            lane,
            position,
            length,
            duration: time(element, "duration")?.unwrap_or(0.0).max(0.0),
            until: time(element, "until")?.filter(|&it| it >= 0.0),
            is_relative: false,
            is_parking: is_set(element, "parking")
                || element.get("parking").is_none() && element.get("parkingArea").is_some(),
            speed: element.optional_number("speed")?.filter(|&it| it > 0.0),
        })
    }
}

fn place(element: Element<'_>, usual_start: Option<f64>, places: &Places<'_>) -> Result<Place, ImportError> {
    let network = places.network;
    let lane = match element.get("lane") {
        Some(id) => places.lane(element, id)?,
        None => {
            let lanes = network[places.road(element, element.text("edge")?)?].lanes();
            *lanes
                .iter()
                .find(|&&lane| network[lane].permissions().admits(Access::MOTOR))
                .unwrap_or(&lanes[0])
        }
    };
    let end = network.place_of_position(lane, element.number_or("endPos", f64::MAX)?);
    let start = element
        .optional_number("startPos")?
        .or(usual_start)
        .map_or(end, |it| network.place_of_position(lane, it));
    Ok((lane, end, (end - start).max(0.0)))
}
