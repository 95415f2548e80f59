//! Collects demand from one file after another.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::catalogue::{Catalogue, Choice};
use super::{
    Demand, DemandOptions, DepartLane, DepartPosition, Departure, Flow, Itinerary, PersonPlan, stops, timing,
    types,
};
use crate::import::sumo::ignored::Ignored;
use crate::import::sumo::polygons::Polygons;
use crate::import::sumo::program::Program;
use crate::import::sumo::values::{positive, time};
use crate::import::xml::{Document, Element};
use crate::import::{Files, ImportError};
use crate::{Access, Network, SegmentId, Warning};

/// Bounds how deep includes nest, and how many there are.
const MAX_DEPTH: usize = 16;
const MAX_FILES: usize = 10_000;
/// SUMO takes any root. These are surely files of another kind.
const OTHER_ROOTS: [&str; 6] = ["net", "OpenDRIVE", "osm", "configuration", "sumoConfiguration", "tripinfos"];

pub(super) struct Reader<'a> {
    files: Files,
    network: &'a Network,
    catalogue: Catalogue<'a>,
    demand: Demand,
    /// Each with whether it is that of a flow.
    names: HashSet<(String, bool)>,
    ignored: Ignored,
    /// The indices of the files that are being read, outermost first.
    open: Vec<usize>,
    /// The share of a vehicle that scaling has left over.
    owed: f64,
    polygons: Polygons,
    /// The speed that each type states for walking.
    paces: HashMap<String, Option<f64>>,
}

impl<'a> Reader<'a> {
    pub fn new(files: Files, network: &'a Network, options: DemandOptions) -> Self {
        Self {
            files,
            network,
            catalogue: Catalogue::new(network, options),
            demand: Demand { options, ..Demand::default() },
            names: HashSet::new(),
            ignored: Ignored::default(),
            open: Vec::new(),
            owed: 0.5,
            polygons: Polygons::default(),
            paces: HashMap::new(),
        }
    }

    pub fn finish(self) -> Demand {
        let (mut demand, Catalogue { types, itineraries, remarks, .. }) = (self.demand, self.catalogue);
        demand.departures.sort_by(|a, b| a.time.total_cmp(&b.time));
        let used: HashSet<_> =
            demand.departures.iter().flat_map(|it| &it.types).map(|&(index, _)| index).collect();
        demand
            .warnings
            .extend(remarks.into_iter().filter(|(index, _)| used.contains(index)).map(|(_, it)| it));
        demand.warnings.splice(..0, self.ignored.warnings());
        Demand { types, itineraries, buildings: self.polygons.finish(), ..demand }
    }

    pub fn open(&mut self, path: &Path) -> Result<(), ImportError> {
        self.open.push(self.demand.files.len());
        self.demand.files.push(path.to_owned());
        Document::open(&self.files, path)
            .and_then(|document| self.read(document))
            .map_err(|error| error.in_file(path))?;
        self.open.pop();
        Ok(())
    }

    pub fn read(&mut self, mut document: Document<'_>) -> Result<(), ImportError> {
        if OTHER_ROOTS.contains(&document.root().name()) {
            return Err(document.root().fault("this is not a SUMO route or additional file"));
        }
        // An included file may be a single element.
        if !self.open.is_empty() && document.is_root_empty() && document.root().get("id").is_some() {
            return self.element(document.root());
        }
        while let Some(element) = document.next()? {
            self.element(element)?;
        }
        Ok(())
    }

    fn element(&mut self, element: Element<'_>) -> Result<(), ImportError> {
        self.ignored.survey(element);
        let ways = &mut self.catalogue.ways;
        match element.name() {
            "vType" | "vTypeDistribution" => {
                self.catalogue.declare_type(element)?;
                let stated = ["desiredMaxSpeed", "maxSpeed"].map(|key| positive(element, key).ok().flatten());
                self.paces.insert(
                    element.get("id").unwrap_or_default().to_owned(),
                    stated.into_iter().flatten().reduce(f64::min),
                );
                Ok(())
            }
            "person" | "personFlow" => self.person(element),
            "poly" | "poi" => self.polygons.add(element, &mut self.ignored),
            "route" | "routeDistribution" => {
                element.text("id").map(|_| drop(self.catalogue.declare_route(element)))
            }
            "vehicle" | "trip" | "flow" => self.departure(element, None),
            "interval" => element.all("flow").try_for_each(|flow| self.departure(flow, Some(element))),
            "taz" => ways.places.add_district(element),
            "tlLogic" => self.program(element),
            "include" => self.include(element),
            name if stops::PLACES.contains(&name) => ways.stops.add_place(element, &ways.places),
            _ => Ok(()),
        }
    }

    fn file(&self) -> Option<&Path> {
        self.open.last().map(|&index| self.demand.files[index].as_path())
    }

    fn include(&mut self, element: Element<'_>) -> Result<(), ImportError> {
        let file = self.file().ok_or_else(|| element.fault("only a file can include another"))?;
        if self.open.len() > MAX_DEPTH || self.demand.files.len() >= MAX_FILES {
            return Err(
                element.fault("the includes form a cycle, nest more than 16 deep, or are more than 10,000")
            );
        }
        self.open(&file.parent().unwrap_or(file).join(element.text("href")?))
    }

    fn program(&mut self, element: Element<'_>) -> Result<(), ImportError> {
        let (network, program) = (self.network, Program::read(element, &mut self.ignored)?);
        let mut stated = network.signal_plans().take(network.layout.details.logics.len());
        let Some((plan, _)) = stated.find(|(_, plan)| plan.name() == program.plan.name()) else {
            return Err(element.fault("the network has no traffic light of this id"));
        };
        let mut lights = network.layout.lights.iter().filter(|it| it.1 == plan);
        if let Some((_, _, light)) = lights.find(|it| it.2 as usize >= program.lights) {
            return Err(element.fault(format!("its junction needs light {light}, which a phase lacks")));
        } else if !program.plan.phases().is_empty() {
            program.plan.check().map_err(|error| element.fault(error))?;
        }
        self.demand.programs.push(program);
        Ok(())
    }

    fn departure(&mut self, element: Element<'_>, interval: Option<Element<'_>>) -> Result<(), ImportError> {
        let (name, options) = (element.text("id")?.to_owned(), self.demand.options);
        if !self.names.insert((name.clone(), element.name() == "flow")) {
            return Err(element.fault("another vehicle or flow has the same id"));
        }
        let (mut types, _) =
            self.catalogue.type_named(element, element.get("type").unwrap_or(types::BUILT_IN[0].0))?;
        let Some(&(first, _)) = types.first() else {
            self.ignored.thing("trains, ships and other vehicles that are not road vehicles");
            return Ok(());
        };
        if types::has_siren(element) {
            types.iter_mut().for_each(|(index, _)| *index = self.catalogue.with_siren(*index));
        }
        let (time, flow) = match element.get("depart").or(element.get("begin")) {
            Some("triggered" | "containerTriggered" | "split") => {
                self.skip(&element.fault("its departure is triggered, which is not modelled"));
                return Ok(());
            }
            _ if ["fromLonLat", "toLonLat"].iter().any(|key| element.get(key).is_some()) => {
                self.skip(&element.fault("longitudes and latitudes are not read"));
                return Ok(());
            }
            _ if element.name() == "flow" => {
                timing::flow(element, interval, &options).map(|(time, flow)| (time, Some(flow)))?
            }
            Some("begin" | "now") => (options.begin, None),
            _ => (time(element, "depart")?.ok_or_else(|| element.missing("depart"))?, None),
        };
        if time < 0.0 {
            return Err(element.fault("it departs at a negative time"));
        }
        let lane = timing::lane(element, "departLane")?.unwrap_or(options.lane);
        let users = self.catalogue.types[first].users.unwrap_or(self.catalogue.types[first].class);
        // A fault in a child is reported as one of the vehicle.
        let itineraries =
            match self.itineraries(element, lane, users).map_err(|error| element.fault(error.cause())) {
                Err(error) if options.ignores_route_errors && !self.catalogue.is_full() => {
                    self.skip(&error);
                    return Ok(());
                }
                other => other?,
            };
        let departure = Departure {
            name,
            time: time.abs(),
            flow,
            types,
            itineraries,
            lane,
            position: timing::position(element, "departPos")?.unwrap_or(DepartPosition::Base),
            speed: timing::speed(element, "departSpeed")?.unwrap_or(options.speed),
            arrival: timing::arrival(element)?,
            speed_factor: positive(element, "speedFactor")?,
            file: self.open.last().copied(),
            line: element.get("line").map(str::to_owned),
        };
        self.add_scaled(element, departure, options.scale * self.catalogue.scales[first])
    }

    fn person(&mut self, element: Element<'_>) -> Result<(), ImportError> {
        let (name, options) = (element.text("id")?.to_owned(), self.demand.options);
        let (time, flow) = match element.get("depart").or(element.get("begin")) {
            Some("triggered") => {
                self.skip(&element.fault("its departure is triggered, which is not modelled"));
                return Ok(());
            }
            _ if element.name() == "personFlow" => timing::flow(element, None, &options)
                .map(|(time, flow)| (time, Some(flow.scaled(options.scale))))?,
            Some("begin" | "now") => (options.begin, None),
            _ => (time(element, "depart")?.ok_or_else(|| element.missing("depart"))?, None),
        };
        if time < 0.0 {
            return Err(element.fault("it departs at a negative time"));
        }
        let speed = element.get("type").and_then(|it| *self.paces.get(it)?);
        // Earlier releases ran such files without their people, so a faulty plan stops no run.
        match self.catalogue.plan(element, &mut self.ignored) {
            Ok((start, stages)) => {
                self.demand.persons.push(PersonPlan { name, time, flow, start, stages, speed })
            }
            Err(error) if self.catalogue.is_full() => return Err(error),
            Err(error) => self.skip(&element.fault(error.cause())),
        }
        Ok(())
    }

    fn skip(&mut self, error: &ImportError) {
        let place = self
            .file()
            .map(|file| file.display().to_string())
            .into_iter()
            .chain(error.place().map(str::to_owned));
        let place = place.collect::<Vec<_>>().join(": ");
        self.demand.warnings.push(Warning::new(place, format!("left out: {}", error.cause())));
        self.demand.skipped += 1;
    }

    /// A flow gets denser, and single vehicles are repeated or thinned out.
    fn add_scaled(
        &mut self,
        element: Element<'_>,
        mut departure: Departure,
        scale: f64,
    ) -> Result<(), ImportError> {
        let copies = if departure.flow.is_some() {
            departure.flow = departure.flow.map(|flow| Flow::scaled(flow, scale));
            usize::from(scale > 0.0)
        } else {
            let due = self.owed + scale;
            self.owed = due.fract();
            due as usize
        };
        self.catalogue
            .spend(element, copies * (50 + 4 * (departure.types.len() + departure.itineraries.len())))?;
        let further: Vec<_> = (1..copies)
            .map(|copy| Departure { name: format!("{}.{copy}", departure.name), ..departure.clone() })
            .collect();
        self.demand.departures.extend((copies > 0).then_some(departure).into_iter().chain(further));
        Ok(())
    }

    fn itineraries(
        &mut self,
        element: Element<'_>,
        lane: DepartLane,
        users: Access,
    ) -> Result<Choice, ImportError> {
        let (network, catalogue) = (self.network, &mut self.catalogue);
        let own = element.all("route").chain(element.all("routeDistribution")).next();
        let (mut choice, stops) = match (element.get("route"), own) {
            (None, None) => {
                let trip = catalogue.ways.trip(element, users)?;
                (vec![(catalogue.add_itinerary(element, trip)?, 1.0)], Vec::new())
            }
            (name, own) => {
                let route = match own.filter(|_| name.is_none()) {
                    Some(route) => catalogue.route(route, false)?,
                    None => catalogue.route_named(element, name.unwrap_or_default())?,
                };
                (route.0, catalogue.ways.stops.of(element, &catalogue.ways.places)?)
            }
        };
        let is_cut = element.get("departEdge").or(element.get("arrivalEdge")).is_some();
        for (index, _) in &mut choice {
            if is_cut || !stops.is_empty() {
                let mut itinerary = catalogue.itineraries[*index].clone();
                itinerary.stops.extend_from_slice(&stops);
                if is_cut && itinerary.complete {
                    cut(&mut itinerary, element, network, &mut self.ignored)?;
                }
                *index = catalogue.add_itinerary(element, itinerary)?;
            }
            let itinerary = &catalogue.itineraries[*index];
            let first = &network
                [*itinerary.roads.first().ok_or_else(|| element.fault("it has no edge to start on"))?];
            let is_astray = |lane| itinerary.complete && !is_on(itinerary, lane, network);
            if let Some(stop) = itinerary.stops.iter().find(|stop| is_astray(stop.lane)) {
                return Err(element
                    .fault(format!("its stop on lane {} is not on its route", network.name(stop.lane))));
            } else if matches!(lane, DepartLane::Index(number) if number >= first.lanes().len()) {
                return Err(element.invalid("departLane", &format!("a lane of edge {}", first.name())));
            }
        }
        Ok(choice)
    }
}

fn is_on(itinerary: &Itinerary, lane: SegmentId, network: &Network) -> bool {
    network[lane].road().is_some_and(|road| itinerary.roads.contains(&road))
}

/// Keeps the part of a route from `departEdge` to `arrivalEdge`, with its stops.
fn cut(
    itinerary: &mut Itinerary,
    vehicle: Element<'_>,
    network: &Network,
    ignored: &mut Ignored,
) -> Result<(), ImportError> {
    let mut index = |key| match vehicle.get(key) {
        Some("random") => {
            ignored.thing(format!("{key}=\"random\""));
            Ok(None)
        }
        stated => stated.map(|_| vehicle.integer::<usize>(key)).transpose(),
    };
    let (first, last) =
        (index("departEdge")?.unwrap_or(0), index("arrivalEdge")?.unwrap_or(itinerary.roads.len() - 1));
    let roads = itinerary.roads.get(first..=last).filter(|it| !it.is_empty());
    itinerary.roads = roads
        .ok_or_else(|| vehicle.fault("its departEdge and arrivalEdge are no part of its route"))?
        .to_vec();
    let stops = std::mem::take(&mut itinerary.stops);
    itinerary.stops = stops.into_iter().filter(|stop| is_on(itinerary, stop.lane, network)).collect();
    Ok(())
}
