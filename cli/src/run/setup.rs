//! From arguments to a simulation that is ready to step.

use std::path::Path;

use anyhow::{Context, Result};
use ca2rve::personality::Mapping;
use ca2rve_road_network::{Demand, Network};
use ca2rve_simulation::{Drivers, QueuedGrid, Simulation, Trip};

use super::args::{DriverKind, RunArgs};
use super::{grid, levels, scenario};
use crate::input::{Input, is_scenario, warn};

/// Without `--vehicles`, one place in this many is taken, up to a number that stays easy to watch.
const LIGHT_TRAFFIC: usize = 14;
const MOST_BY_DEFAULT: usize = 300;
pub const DEFAULT_STEP: f64 = 0.1;

pub enum Setup {
    /// With the duration that its input asks for.
    Roads(Box<Simulation>, Option<f64>),
    Grid(Box<QueuedGrid>),
}

impl Setup {
    pub fn new(args: &RunArgs) -> Result<Self> {
        let threads = args.threads.map_or(0, usize::from);
        if let Some(path) = &args.resume {
            let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            let restored = if QueuedGrid::is_snapshot(&bytes) {
                QueuedGrid::restore(&bytes).map(|grid| Self::Grid(grid.into()))
            } else {
                Simulation::restore(&bytes, threads).map(|simulation| Self::Roads(simulation.into(), None))
            };
            return restored.with_context(|| path.display().to_string());
        }
        levels::warn_of_idle_flags(args);
        match grid::build(args)? {
            Some(grid) => Ok(Self::Grid(grid.into())),
            None => {
                simulation(args, threads).map(|(simulation, asked)| Self::Roads(simulation.into(), asked))
            }
        }
    }
}

/// The vehicles that suit a map with this many places.
pub fn light_traffic(places: usize) -> usize {
    places.div_ceil(LIGHT_TRAFFIC).min(MOST_BY_DEFAULT)
}

pub fn drivers(args: &RunArgs) -> Drivers {
    match args.drivers {
        Some(DriverKind::Rule) => Drivers::Rule,
        Some(DriverKind::Personality) => Drivers::Personality,
        Some(DriverKind::Emotion) | None => Drivers::Emotion,
    }
}

fn simulation(args: &RunArgs, threads: usize) -> Result<(Simulation, Option<f64>)> {
    if let Some(path) = args.input.as_deref().filter(|path| is_scenario(path)) {
        return scenario::build(path, args, threads);
    }
    let Input { mut map, is_grid, config } = Input::open(args.input.as_deref())?;
    warn(map.warnings());
    warn(config.as_ref().map_or(&[][..], |config| &config.warnings));
    let seed = args.seed.or(config.as_ref().and_then(|config| config.seed)).unwrap_or(0);
    let step = args.step.or(config.as_ref().and_then(|config| config.step)).unwrap_or(DEFAULT_STEP);
    let (begin, end) = config.as_ref().map_or((0.0, None), |config| (config.begin, config.end));
    let files: Vec<_> = config.iter().flat_map(|config| &config.demand).chain(&args.routes).collect();
    let until = args.duration.filter(|_| args.save.is_none()).map(|seconds| begin + seconds);
    let mut trips = trips(&files, &map, seed, until, levels::has_queues(args))?;
    trips.retain(|trip| trip.depart() >= begin);
    if Trip::design_vehicle(&trips) != map.design_vehicle() {
        let mut builder = map.to_builder();
        builder.design_vehicle(Trip::design_vehicle(&trips));
        map = builder.build()?;
    }
    let suited = || {
        if files.is_empty() { light_traffic(Simulation::capacity(&map)) } else { 0 }
    };
    let vehicles = args.vehicles.unwrap_or_else(suited);
    let mut builder =
        Simulation::builder(map).vehicles(vehicles).seed(seed).step(step).start(begin).threads(threads);
    builder = levels::apply(builder.drivers(drivers(args)), args)?;
    if is_grid {
        builder = builder.wandering();
    }
    builder = builder.cyclists(args.cyclists.unwrap_or(0)).distraction(args.distraction.unwrap_or(0.0));
    if let Some(seconds) = args.towing {
        builder = builder.towing(seconds);
    }
    if let Some(metres) = args.fog {
        builder = builder.sight(metres);
    }
    if let Some(mapping) = mapping(args)? {
        builder = builder.mapping(mapping);
    }
    let mut simulation = builder.build().with_context(|| format!("cannot run {}", super::title(args)))?;
    for trip in trips {
        simulation.schedule(trip).with_context(|| {
            files.iter().map(|file| file.display().to_string()).collect::<Vec<_>>().join(", ")
        })?;
    }
    Ok((simulation, end.map(|end| end - begin)))
}

fn trips(
    files: &[&std::path::PathBuf],
    map: &Network,
    seed: u64,
    until: Option<f64>,
    has_queues: bool,
) -> Result<Vec<Trip>> {
    if files.is_empty() {
        return Ok(Vec::new());
    }
    let demand = Demand::open(files, map)?;
    warn(&demand.warnings);
    if has_queues && demand.itineraries.iter().any(|itinerary| !itinerary.stops.is_empty()) {
        eprintln!("warning: a vehicle leaves out the stops that it passes while it is mesoscopic");
    }
    // All trips are taken where they fit, so that ids and hashes do not depend on the duration.
    let all = Trip::from_demand(&demand, map, seed, f64::INFINITY);
    Ok(all.or_else(|error| until.map_or(Err(error), |until| Trip::from_demand(&demand, map, seed, until)))?)
}

pub fn mapping(args: &RunArgs) -> Result<Option<Mapping>> {
    let read = |path: &Path| -> Result<Mapping> {
        let mapping = Mapping::from_toml(&std::fs::read_to_string(path)?)?;
        ca2rve::driver::Driving::check_mapping(&mapping)?;
        Ok(mapping)
    };
    args.mapping.as_deref().map(|path| read(path).with_context(|| path.display().to_string())).transpose()
}
