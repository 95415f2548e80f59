//! Collects demand from one file after another.

use std::collections::{HashMap, HashSet};

use super::ways::Ways;
use super::{Demand, DepartLane, Departure, Itinerary, VehicleType, timing, types};
use crate::import::ImportError;
use crate::import::sumo::ignored::Ignored;
use crate::import::sumo::values::time;
use crate::import::xml::{Document, Element, finite};
use crate::{Network, SegmentId};

/// Bounds the memory that shared routes and distributions can be multiplied into.
const MAX_ENTRIES: usize = 200_000_000;
const VEHICLE: &[&str] = &["id", "type", "route", "routeDistribution", "from", "to", "via", "stop", "color"];

/// Indices, each with its probability.
type Choice = Vec<(usize, f64)>;

pub(super) struct Reader<'a> {
    ways: Ways<'a>,
    demand: Demand,
    /// A type that is no road vehicle has an empty choice.
    types: HashMap<String, Choice>,
    /// A faulty route is an error only for a vehicle that takes it.
    routes: HashMap<String, Result<Choice, ImportError>>,
    names: HashSet<String>,
    ignored: Ignored,
    entries: usize,
}

impl<'a> Reader<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self {
            ways: Ways::new(network),
            demand: Demand::default(),
            types: HashMap::new(),
            routes: HashMap::new(),
            names: HashSet::new(),
            ignored: Ignored::default(),
            entries: 0,
        }
    }

    pub fn finish(mut self) -> Demand {
        self.demand.departures.sort_by(|a, b| a.time.total_cmp(&b.time));
        self.demand.warnings.extend(self.ignored.warnings());
        self.demand
    }

    pub fn read(&mut self, mut document: Document<'_>) -> Result<(), ImportError> {
        document.expect_root(
            &["routes", "additional", "add", "flows", "trips"],
            "a SUMO route or additional file",
        )?;
        while let Some(element) = document.next()? {
            match element.name() {
                "vType" => drop(self.declare_type(element)?),
                "vTypeDistribution" => {
                    let choice = self.distribution(element, "vType", Self::declare_type, Self::type_named)?;
                    self.types.insert(element.text("id")?.to_owned(), choice);
                }
                "route" | "routeDistribution" => {
                    let choice = self.route(element);
                    self.routes.insert(element.text("id")?.to_owned(), choice);
                }
                "vehicle" | "trip" | "flow" => self.departure(element, None)?,
                "interval" => element.all("flow").try_for_each(|flow| self.departure(flow, Some(element)))?,
                "busStop" | "trainStop" => self.ways.add_bus_stop(element)?,
                _ => self.ignored.element(element),
            }
        }
        Ok(())
    }

    fn add_type(&mut self, name: &str, kind: Option<VehicleType>) -> Choice {
        let choice: Choice = kind.iter().map(|_| (self.demand.types.len(), 1.0)).collect();
        self.demand.types.extend(kind);
        self.types.insert(name.to_owned(), choice.clone());
        choice
    }

    fn declare_type(&mut self, element: Element<'_>) -> Result<Choice, ImportError> {
        if let Some(id) = element.get("refId") {
            return self.type_named(element, id);
        }
        self.ignored.all_but(element, &[types::ATTRIBUTES]);
        Ok(self.add_type(element.text("id")?, types::read(element)?))
    }

    fn type_named(&mut self, user: Element<'_>, name: &str) -> Result<Choice, ImportError> {
        if let Some(choice) = self.types.get(name) {
            return Ok(choice.clone());
        }
        let built_in = types::BUILT_IN.iter().find(|(id, _)| *id == name);
        let (_, class) = built_in.ok_or_else(|| user.fault(format!("no type {name} has been declared")))?;
        Ok(self.add_type(name, types::usual(name, class)))
    }

    fn add_itinerary(&mut self, element: Element<'_>, itinerary: Itinerary) -> Result<usize, ImportError> {
        self.spend(element, itinerary.roads.len() + 10 * itinerary.stops.len())?;
        self.demand.itineraries.push(itinerary);
        Ok(self.demand.itineraries.len() - 1)
    }

    /// Counts entries of four bytes against the limit.
    fn spend(&mut self, element: Element<'_>, entries: usize) -> Result<(), ImportError> {
        self.entries += entries;
        if self.entries > MAX_ENTRIES {
            Err(element.fault("the routes take more than the limit of 800 MB"))
        } else {
            Ok(())
        }
    }

    fn route(&mut self, element: Element<'_>) -> Result<Choice, ImportError> {
        if element.name() == "routeDistribution" {
            return self.distribution(element, "route", Self::route, Self::route_named);
        }
        if let Some(id) = element.get("refId") {
            return self.route_named(element, id);
        }
        let itinerary = self.ways.route(element, &mut self.ignored)?;
        Ok(vec![(self.add_itinerary(element, itinerary)?, 1.0)])
    }

    fn route_named(&mut self, user: Element<'_>, name: &str) -> Result<Choice, ImportError> {
        match self.routes.get(name) {
            Some(Ok(choice)) => Ok(choice.clone()),
            Some(Err(error)) => Err(user.fault(format!("in its route {name}, {}", error.cause()))),
            None => Err(user.fault(format!("no route {name} has been declared"))),
        }
    }

    /// The members of a distribution, which are its children and those that it lists by name.
    fn distribution(
        &mut self,
        element: Element<'_>,
        member: &'static str,
        declare: fn(&mut Self, Element<'_>) -> Result<Choice, ImportError>,
        named: fn(&mut Self, Element<'_>, &str) -> Result<Choice, ImportError>,
    ) -> Result<Choice, ImportError> {
        let mut choice = Choice::new();
        let mut add = |reader: &mut Self, members: Choice, weight: Option<f64>| {
            let weight = weight.filter(|&weight| weight >= 0.0);
            let weight = weight.ok_or_else(|| element.fault("a probability is not a number of 0 or more"))?;
            reader.spend(element, 4 * members.len())?;
            choice.extend(members.into_iter().map(|(index, share)| (index, share * weight)));
            Ok::<_, ImportError>(())
        };
        let list = |key: &str| element.get(key).unwrap_or_default().split_ascii_whitespace();
        let mut weights = list("probabilities");
        for name in list(&format!("{member}s")) {
            let members = named(self, element, name)?;
            add(self, members, weights.next().map_or(Some(1.0), finite))?;
        }
        for child in element.all(member) {
            let members = declare(self, child)?;
            add(self, members, child.get("probability").map_or(Some(1.0), finite))?;
        }
        let total: f64 = choice.iter().map(|&(_, weight)| weight).sum();
        if !total.is_normal() && (member == "route" || !choice.is_empty()) {
            return Err(element.fault("its probabilities do not add up to a positive number"));
        }
        Ok(choice.into_iter().map(|(index, weight)| (index, weight / total)).collect())
    }

    fn departure(&mut self, element: Element<'_>, interval: Option<Element<'_>>) -> Result<(), ImportError> {
        self.ignored.all_but(element, &[VEHICLE, timing::ATTRIBUTES]);
        let name = element.text("id")?.to_owned();
        if !self.names.insert(name.clone()) {
            return Err(element.fault("another vehicle or flow has the same id"));
        }
        let types = self.type_named(element, element.get("type").unwrap_or(types::BUILT_IN[0].0))?;
        if types.is_empty() {
            self.ignored.thing("vehicles that are not road vehicles");
            return Ok(());
        }
        let (time, flow) = match element.get("depart").or(element.get("begin")) {
            Some("triggered" | "containerTriggered" | "split") => {
                self.ignored.thing("vehicles whose departure is triggered");
                return Ok(());
            }
            _ if element.name() == "flow" => {
                timing::flow(element, interval).map(|(time, flow)| (time, Some(flow)))?
            }
            Some("begin") => (0.0, None),
            _ => (time(element, "depart")?.ok_or_else(|| element.missing("depart"))?, None),
        };
        if time < 0.0 {
            return Err(element.fault("it departs at a negative time"));
        }
        // A fault in a child is reported as one of the vehicle.
        let itineraries = self.itineraries(element).map_err(|error| element.fault(error.cause()))?;
        self.spend(element, 4 * (types.len() + itineraries.len()))?;
        let lane = timing::lane(element)?;
        for &(index, _) in &itineraries {
            let first = &self.ways.network[self.demand.itineraries[index].roads[0]];
            if matches!(lane, DepartLane::Index(number) if number >= first.lanes().len()) {
                return Err(element.invalid("departLane", &format!("a lane of edge {}", first.name())));
            }
        }
        let (position, speed) = (timing::position(element)?, timing::speed(element)?);
        self.demand.departures.push(Departure {
            name,
            time,
            flow,
            types,
            itineraries,
            lane,
            position,
            speed,
        });
        Ok(())
    }

    fn itineraries(&mut self, element: Element<'_>) -> Result<Choice, ImportError> {
        let own = element.all("route").chain(element.all("routeDistribution")).next();
        let mut choice = match (element.get("route"), own) {
            (Some(name), _) => self.route_named(element, name)?,
            (None, Some(route)) => self.route(route)?,
            (None, None) => {
                let trip = self.ways.trip(element, &mut self.ignored)?;
                return Ok(vec![(self.add_itinerary(element, trip)?, 1.0)]);
            }
        };
        let stops = self.ways.stops(element, &mut self.ignored)?;
        for (index, _) in &mut choice {
            if !stops.is_empty() {
                let mut itinerary = self.demand.itineraries[*index].clone();
                itinerary.stops.extend_from_slice(&stops);
                *index = self.add_itinerary(element, itinerary)?;
            }
            let (network, itinerary) = (self.ways.network, &self.demand.itineraries[*index]);
            let on_route =
                |lane: SegmentId| network[lane].road().is_some_and(|road| itinerary.roads.contains(&road));
            if let Some(stop) = itinerary.stops.iter().find(|stop| !on_route(stop.lane)) {
                return Err(element
                    .fault(format!("its stop on lane {} is not on its route", network.name(stop.lane))));
            }
        }
        Ok(choice)
    }
}
