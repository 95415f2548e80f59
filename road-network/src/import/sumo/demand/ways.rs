//! Routes, trips and stops, resolved against the network.

use std::collections::HashMap;

use super::{Itinerary, Stop};
use crate::import::ImportError;
use crate::import::sumo::ignored::Ignored;
use crate::import::sumo::values::time;
use crate::import::xml::Element;
use crate::{Access, Network, RoadId, SegmentId};

const MAX_REPEATED_ROADS: usize = 10_000;
const STOP: &[&str] =
    &["lane", "edge", "busStop", "trainStop", "startPos", "endPos", "friendlyPos", "duration", "until"];

pub(super) struct Ways<'a> {
    pub network: &'a Network,
    roads: HashMap<&'a str, RoadId>,
    lanes: HashMap<&'a str, SegmentId>,
    bus_stops: HashMap<String, (SegmentId, f64)>,
}

impl<'a> Ways<'a> {
    pub fn new(network: &'a Network) -> Self {
        let roads = || network.roads().filter(|(_, road)| !road.lanes().is_empty());
        Self {
            network,
            roads: roads().map(|(id, road)| (road.name(), id)).collect(),
            lanes: roads().flat_map(|(_, road)| road.lanes()).map(|&id| (network.name(id), id)).collect(),
            bus_stops: HashMap::new(),
        }
    }

    pub fn add_bus_stop(&mut self, element: Element<'_>) -> Result<(), ImportError> {
        let place = self.place(element)?;
        self.bus_stops.insert(element.text("id")?.to_owned(), place);
        Ok(())
    }

    /// A `<route>`, with its stops.
    pub fn route(&self, element: Element<'_>, ignored: &mut Ignored) -> Result<Itinerary, ImportError> {
        ignored.all_but(element, &[&["id", "edges", "repeat", "probability", "color", "cost", "stop"]]);
        let roads = self.roads(element, element.text("edges")?)?;
        if roads.is_empty() {
            return Err(element.fault("the route has no edges"));
        }
        let repeats: usize = element.get("repeat").map_or(Ok(0), |_| element.integer("repeat"))?;
        let (rounds, stops) = (repeats.saturating_add(1), self.stops(element, ignored)?);
        if repeats > 0 && rounds.saturating_mul(roads.len().max(stops.len())) > MAX_REPEATED_ROADS {
            return Err(element.fault("repeating makes the route longer than the limit of 10,000 edges"));
        }
        let roads = roads.repeat(rounds);
        if let Some(pair) = roads.windows(2).find(|pair| !self.leads_to(pair[0], pair[1])) {
            let [from, to] = [pair[0], pair[1]].map(|road| self.network[road].name());
            return Err(element.fault(format!("edge {from} does not lead to edge {to}")));
        }
        Ok(Itinerary { roads, complete: true, stops: vec![stops; rounds].concat() })
    }

    /// The `from`, `via` and `to` of a trip or a flow. Without `via` it goes by way of its stops.
    pub fn trip(&self, element: Element<'_>, ignored: &mut Ignored) -> Result<Itinerary, ImportError> {
        let stops = self.stops(element, ignored)?;
        let listed = |key| self.roads(element, element.get(key).unwrap_or_default());
        let mut via = listed("via")?;
        if via.is_empty() {
            via.extend(stops.iter().filter_map(|stop| self.network[stop.lane].road()));
        }
        let mut roads = [listed("from")?, via, listed("to")?].concat();
        roads.dedup();
        if stops.is_empty() && (element.get("from").is_none() || element.get("to").is_none())
            || roads.is_empty()
        {
            return Err(element.fault("it needs a route, or the edges from and to"));
        }
        Ok(Itinerary { complete: roads.len() == 1, roads, stops })
    }

    pub fn stops(&self, parent: Element<'_>, ignored: &mut Ignored) -> Result<Vec<Stop>, ImportError> {
        let mut stops = Vec::new();
        for element in parent.all("stop") {
            ignored.all_but(element, &[STOP]);
            let (lane, position) = match element.get("busStop").or(element.get("trainStop")) {
                Some(id) => *self
                    .bus_stops
                    .get(id)
                    .ok_or_else(|| element.fault(format!("there is no bus stop {id}")))?,
                // A stop at another kind of place has been noted as not modelled.
                None if element.get("lane").or(element.get("edge")).is_none() => continue,
                None => self.place(element)?,
            };
            let duration = time(element, "duration")?.unwrap_or(0.0).max(0.0);
            stops.push(Stop { lane, position, duration, until: time(element, "until")? });
        }
        Ok(stops)
    }

    fn place(&self, element: Element<'_>) -> Result<(SegmentId, f64), ImportError> {
        let lane = match element.get("lane") {
            Some(id) => {
                *self.lanes.get(id).ok_or_else(|| element.fault(format!("the network has no lane {id}")))?
            }
            None => {
                let lanes = self.network[self.road(element, element.text("edge")?)?].lanes();
                *lanes
                    .iter()
                    .find(|&&lane| self.network[lane].access().admits(Access::MOTOR))
                    .unwrap_or(&lanes[0])
            }
        };
        let length = self.network[lane].length();
        let end = element.number_or("endPos", length)?;
        Ok((lane, if end < 0.0 { length + end } else { end }.clamp(0.0, length)))
    }

    fn road(&self, element: Element<'_>, id: &str) -> Result<RoadId, ImportError> {
        self.roads.get(id).copied().ok_or_else(|| element.fault(format!("the network has no edge {id}")))
    }

    fn roads(&self, element: Element<'_>, list: &str) -> Result<Vec<RoadId>, ImportError> {
        list.split_ascii_whitespace().map(|id| self.road(element, id)).collect()
    }

    fn leads_to(&self, from: RoadId, to: RoadId) -> bool {
        let network = self.network;
        let mut onward = network[from].lanes().iter().flat_map(|&lane| network[lane].successors());
        let on_target = |id: &SegmentId| network[*id].road() == Some(to);
        onward.any(|via| {
            on_target(via)
                || (network[*via].junction().is_some() && network[*via].successors().iter().any(on_target))
        })
    }
}
