//! People's plans.

use super::catalogue::Catalogue;
use super::places::TripEnd;
use super::{Flow, stops};
use crate::import::ImportError;
use crate::import::sumo::ignored::Ignored;
use crate::import::sumo::values::{positive, time};
use crate::import::xml::Element;
use crate::{Access, Network, RoadId, SegmentId};

/// A place beside a lane.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Kerbside {
    /// The lane.
    pub lane: SegmentId,
    /// The metres along it.
    pub s: f64,
    /// The metres before that which belong to it too, as at a bus stop.
    pub length: f64,
}

/// One part of a [`PersonPlan`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum PersonStage {
    /// A walk.
    #[non_exhaustive]
    Walk {
        /// The roads to pass.
        via: Vec<RoadId>,
        /// Where it ends.
        to: Kerbside,
        /// In m/s, in place of the person's own.
        speed: Option<f64>,
    },
    /// A stay where they are.
    #[non_exhaustive]
    Stop {
        /// It lasts at least this many seconds.
        duration: f64,
        /// It lasts at least until this time.
        until: f64,
    },
    /// A ride in somebody else's vehicle.
    #[non_exhaustive]
    Ride {
        /// Lines or names of vehicles. Where there is none, any will do.
        lines: Vec<String>,
        /// Where they get off.
        to: Kerbside,
    },
    /// A trip in their own vehicle.
    #[non_exhaustive]
    Drive {
        /// [`Access::CAR`] or [`Access::BICYCLE`].
        class: Access,
        /// Where it ends.
        to: Kerbside,
    },
}

/// What one person does, or with a [`Flow`] each of many.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PersonPlan {
    /// The file's own name for the person or the flow.
    pub name: String,
    /// When the person sets out or the flow begins, in seconds.
    pub time: f64,
    /// How further people follow.
    pub flow: Option<Flow>,
    /// Where.
    pub start: Kerbside,
    /// There is at least one.
    pub stages: Vec<PersonStage>,
    /// The speed of walking in m/s, if the person's type states one.
    pub speed: Option<f64>,
}

/// The place that the attribute `key` gives on `road`. It is `usual` of the way along if that is not a number.
fn beside(
    map: &Network,
    road: RoadId,
    element: Element<'_>,
    key: &str,
    usual: f64,
) -> Result<Kerbside, ImportError> {
    let lanes = map[road].lanes();
    let lane =
        *lanes.iter().find(|&&it| map[it].permissions().admits(Access::PEDESTRIAN)).unwrap_or(&lanes[0]);
    let s = match element.get(key) {
        None => usual * map[lane].length(),
        Some("max") => map[lane].length(),
        Some("random" | "center") => map[lane].length() / 2.0,
        Some(_) => map.place_of_position(lane, element.number(key)?),
    };
    Ok(Kerbside { lane, s, length: 0.0 })
}

impl Catalogue<'_> {
    /// The start and the stages of a `<person>` or a `<personFlow>`.
    pub(super) fn plan(
        &mut self,
        person: Element<'_>,
        ignored: &mut Ignored,
    ) -> Result<(Kerbside, Vec<PersonStage>), ImportError> {
        let (map, mut start, mut stages) = (self.ways.places.network, None, Vec::new());
        let is_stage = |it: &Element<'_>| matches!(it.name(), "walk" | "stop" | "ride" | "personTrip");
        for element in person.children().filter(is_stage) {
            if element.name() == "stop" {
                start = start.map_or_else(|| self.stop_of(element), Ok).map(Some)?;
                let seconds = |key| time(element, key).map(|it| it.unwrap_or(0.0).clamp(0.0, 1e8));
                stages.push(PersonStage::Stop { duration: seconds("duration")?, until: seconds("until")? });
                continue;
            }
            let mut via = self.ways.places.roads(element, "edges")?;
            if let Some(name) = element.get("route") {
                let itinerary = self.route_named(element, name)?.0.first().map(|it| it.0);
                via = itinerary.map_or(via, |index| self.itineraries[index].roads.clone());
            }
            let end = |end, listed: Option<&RoadId>| {
                let stated =
                    self.ways.places.candidates(element, end, Access::PEDESTRIAN)?.unwrap_or_default();
                let roads = stated.iter().chain(listed).filter(|&&road| !map[road].lanes().is_empty());
                Ok::<_, ImportError>(roads.copied().next())
            };
            if start.is_none() {
                let road = end(TripEnd::From, via.first())?.ok_or_else(|| element.missing("from"))?;
                start = Some(beside(map, road, person, "departPos", 0.0)?);
            }
            let to = if stops::PLACES.iter().any(|kind| element.get(kind).is_some()) {
                self.stop_of(element)?
            } else {
                let road = end(TripEnd::To, via.last())?.ok_or_else(|| element.missing("to"))?;
                // As in SUMO, a ride goes to the end of its last edge, and anything else to the middle.
                beside(map, road, element, "arrivalPos", if element.name() == "ride" { 1.0 } else { 0.5 })?
            };
            self.spend(element, 20 + via.len())?;
            stages.push(stage(element, via, to, ignored)?);
        }
        Ok((start.ok_or_else(|| person.fault("it has no walk, ride, trip or stop"))?, stages))
    }

    fn stop_of(&self, element: Element<'_>) -> Result<Kerbside, ImportError> {
        let stop = self.ways.stops.stop(element, &self.ways.places)?;
        Ok(Kerbside { lane: stop.lane, s: stop.position, length: stop.length })
    }
}

fn stage(
    element: Element<'_>,
    via: Vec<RoadId>,
    to: Kerbside,
    ignored: &mut Ignored,
) -> Result<PersonStage, ImportError> {
    let words = |key| element.get(key).unwrap_or_default().split_ascii_whitespace();
    let has = |mode| words("modes").any(|it| it == mode);
    Ok(if element.name() == "ride" {
        let lines = words("lines").filter(|_| !words("lines").any(|it| it == "ANY"));
        PersonStage::Ride { lines: lines.map(str::to_owned).collect(), to }
    } else if has("car") || has("bicycle") {
        PersonStage::Drive { class: if has("car") { Access::CAR } else { Access::BICYCLE }, to }
    } else {
        if words("modes").next().is_some() {
            ignored.thing("a <personTrip> by public transport or taxi, for which people walk");
        }
        PersonStage::Walk { via, to, speed: positive(element, "speed")? }
    })
}
