//! From options to something that is ready to step.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use ca2rve::driver::Driving;
use ca2rve::personality::Participant;
use ca2rve::road_network::Network;

use super::error::{Blame, OptionsError, Result};
use super::input::{Input, grid_of, is_scenario};
use super::{Launched, Options, Warn};
use crate::limits::check_fleet;
use crate::scenario::Reader;
use crate::{
    Detail, FloorPlan, Level, Observer, QueuedGrid, QueuedGridBuilder, Scenario, Simulation,
    SimulationBuilder,
};

/// By default one place in this many is taken, up to a number that stays easy to watch.
const LIGHT_TRAFFIC: usize = 14;
const MOST_BY_DEFAULT: usize = 300;
/// The length of lane that a standing car takes up.
const CAR_PLACE: f64 = 7.5;
const DAY: f64 = 86_400.0;

impl Launched {
    /// Goes on from either kind of snapshot, on this many threads (0 is one per core).
    ///
    /// # Errors
    /// As for [`Simulation::restore`].
    pub fn restore(bytes: &[u8], threads: usize) -> Result<Self> {
        Options { threads: Some(threads), ..Options::default() }.restore(bytes)
    }
}

impl Options {
    /// Goes on from either kind of snapshot, as [`resume`](Self::resume) does from a file.
    ///
    /// # Errors
    /// As for [`Restorer::restore`](crate::Restorer::restore).
    pub fn restore(&self, bytes: &[u8]) -> Result<Launched> {
        self.restore_from(bytes, Vec::new())
    }

    fn restore_from(&self, bytes: &[u8], files: Vec<PathBuf>) -> Result<Launched> {
        if !QueuedGrid::is_snapshot(bytes) {
            Ok(Launched::Roads { simulation: self.restore_roads(bytes)?.into(), duration: None, files })
        } else if self.measure.is_some() {
            Err(OptionsError("a mesoscopic grid has no bodies to measure".into()))
        } else {
            QueuedGrid::restore(bytes).map(|grid| Launched::Grid { grid: grid.into(), files }).plainly()
        }
    }

    fn restore_roads(&self, bytes: &[u8]) -> Result<Simulation> {
        let restored = Simulation::restorer()
            .threads(self.threads.unwrap_or(0))
            .plugins(self.plugins.clone())
            .restore(bytes);
        Ok(self.measured(restored.plainly()?))
    }

    /// Sets the run up as the command line does. `warn` gets the warnings, one source's at a time.
    ///
    /// # Errors
    /// If an option is out of range or at odds with another, or a file is missing or faulty.
    pub fn launch(&self, warn: Warn<'_>) -> Result<Launched> {
        self.check(warn)?;
        let mut reader = Reader::new(&self.files);
        if let Some(path) = &self.resume {
            let bytes = snapshot(path, &mut reader)?;
            return self.restore_from(&bytes, reader.into_files()).at(path.display());
        }
        Ok(match self.queued_grid(&mut reader, warn)? {
            Some(grid) => Launched::Grid { grid: grid.into(), files: reader.into_files() },
            None => {
                let (simulation, duration) = self.on_roads(&mut reader, warn)?;
                Launched::Roads { simulation: simulation.into(), duration, files: reader.into_files() }
            }
        })
    }

    /// As [`launch`](Self::launch), but a mesoscopic grid has lanes too, so that observers and players
    /// can come later. It also gives the seconds for which the input asks to be run.
    ///
    /// # Errors
    /// As for that method.
    pub fn simulation(&self, warn: Warn<'_>) -> Result<(Simulation, Option<f64>)> {
        self.check(warn)?;
        let reader = &mut Reader::new(&self.files);
        let Some(path) = &self.resume else { return self.on_roads(reader, warn) };
        Ok((self.restore_roads(&snapshot(path, reader)?).at(path.display())?, None))
    }

    /// What the run is called in messages.
    pub fn title(&self) -> String {
        self.input.as_ref().or(self.resume.as_ref()).map_or_else(
            || match (&self.splines, &self.floor) {
                (Some(_), _) => "the splines".into(),
                (_, Some(_)) => "the floor".into(),
                _ => "the built-in town".into(),
            },
            |path| path.file_name().unwrap_or(path.as_os_str()).display().to_string(),
        )
    }

    /// The grid, if nothing is asked for that needs lanes.
    fn queued_grid(&self, reader: &mut Reader, warn: Warn<'_>) -> Result<Option<QueuedGrid>> {
        let is_plain = !self.is_observed()
            && self.residents.unwrap_or(0) == 0
            && (self.floor.is_none() && self.people.is_empty() && self.start.is_none())
            && self.routes.is_empty()
            && self.cyclists.unwrap_or(0) == 0
            && self.pedestrians.unwrap_or(0) == 0
            && !self.needs_individuals();
        let input = self.input.as_deref().filter(|_| self.level == Some(Level::Mesoscopic) && is_plain);
        let Some((size, length)) = input.map(grid_of).transpose()?.flatten() else { return Ok(None) };
        let places = 4.0 * size as f64 * (size as f64 - 1.0) * (length / CAR_PLACE).floor();
        let vehicles = self.vehicles.unwrap_or(light_traffic(places as usize));

        let mut builder = QueuedGrid::builder(size, length).vehicles(vehicles);
        builder = self.seed.into_iter().fold(builder, QueuedGridBuilder::seed);
        builder = self.step.into_iter().fold(builder, QueuedGridBuilder::step);
        builder = self.drivers.into_iter().fold(builder, QueuedGridBuilder::drivers);
        builder = self.ideal.into_iter().fold(builder, QueuedGridBuilder::ideal);
        if let Some(mapping) = self.task_parameters(reader)? {
            // Drivers are the same on any map, so the smallest lends them.
            let driving = Driving::new(Network::grid(2, 100.0).plainly()?.into());
            warn(&driving.with_mapping(&mapping).plainly()?.warnings());
            builder = builder.mapping(mapping);
        }
        builder.build().map(Some).at(format_args!("cannot run {}", self.title()))
    }

    fn on_roads(&self, reader: &mut Reader, warn: Warn<'_>) -> Result<(Simulation, Option<f64>)> {
        if let Some(path) = self.input.as_deref().filter(|path| is_scenario(path)) {
            return self.scenario(path, reader, warn);
        }
        // A large map takes seconds to make, so this comes first.
        check_fleet(self.vehicles.unwrap_or(0), self.has_queues()).plainly()?;
        let Input { mut map, wanders, config, .. } = match &self.splines {
            Some(roads) => Input::plain(roads.build().plainly()?),
            None if self.input.is_none() && self.floor.is_some() => {
                Input::plain(Network::without_roads().plainly()?)
            }
            None => Input::read(self.input.as_deref(), reader)?,
        };
        let config = config.as_ref();
        warn(&texts(map.warnings()));
        warn(&texts(config.map_or(&[][..], |config| &config.warnings)));
        let seed = self.seed.or(config.and_then(|config| config.seed)).unwrap_or(0);
        let (begin, end) = config.map_or((0.0, None), |config| (config.begin, config.end));
        let begin = self.start.unwrap_or(begin);
        let files = config.iter().flat_map(|config| &config.demand).chain(&self.routes);
        let files: Vec<_> = files.map(PathBuf::as_path).collect();
        let demand =
            reader.demand(&files, &mut map, &config.map(|it| it.options).unwrap_or_default()).plainly()?;
        warn(&texts(&demand.warnings));
        if self.has_queues() && demand.itineraries.iter().any(|itinerary| !itinerary.stops.is_empty()) {
            warn(&["a vehicle leaves out the stops that it passes while it is mesoscopic".into()]);
        }
        let suits = files.is_empty() && self.vehicles.is_none() && self.residents.unwrap_or(0) == 0;
        let (drivers, participants) = (self.drivers_from(reader)?, self.participants_from(reader)?);
        let vehicles = match participants.len() {
            _ if !suits => 0,
            0 => light_traffic(Simulation::capacity(&map)),
            everybody => everybody,
        };
        let mut builder = Simulation::builder(map).vehicles(vehicles).seed(seed).start(begin);
        builder = config.and_then(|config| config.step).into_iter().fold(builder, SimulationBuilder::step);
        if wanders {
            builder = builder.wandering();
        }
        let built = self.adjust(drivers(builder), participants, self.floor_from(reader)?).build();
        let mut simulation = built.at(format_args!("cannot run {}", self.title()))?;
        warn(&simulation.warnings());
        // All trips are taken where they fit, so that ids and hashes do not depend on the duration.
        let mut left_out = simulation.schedule_demand(&demand, f64::INFINITY);
        if let Some(seconds) = self.duration.or(end.map(|end| end - begin)).filter(|_| left_out.is_err()) {
            left_out = simulation.schedule_demand(&demand, begin + seconds);
        }
        warn(&left_out.plainly()?);
        self.peopled(simulation, end.map(|end| (end - begin).max(0.0)))
    }

    fn scenario(
        &self,
        path: &Path,
        reader: &mut Reader,
        warn: Warn<'_>,
    ) -> Result<(Simulation, Option<f64>)> {
        let (dash, name) = (self.prefix, path.display());
        if !self.routes.is_empty() {
            return Err(OptionsError(format!(
                "{dash}routes cannot be added to {name}: list the files under [demand] there"
            )));
        }
        let scenario =
            self.seed.into_iter().fold(Scenario::read(path, reader).plainly()?, Scenario::with_seed);
        if self.population.is_some() && scenario.has_populations() {
            return Err(OptionsError(format!(
                "{dash}population cannot be added to {name}, which has its own"
            )));
        }
        let (drivers, participants) = (self.drivers_from(reader)?, self.participants_from(reader)?);
        let floor = self.floor_from(reader)?;
        let simulation = scenario
            .set_up(reader, |builder| self.adjust(drivers(builder), participants, floor))
            .plainly()?;
        warn(&texts(simulation.map().warnings()));
        warn(&simulation.warnings());
        self.peopled(simulation, scenario.duration())
    }

    fn floor_from(&self, reader: &mut Reader) -> Result<Option<FloorPlan>> {
        self.floor.as_ref().map(|plan| reader.floor(plan, Path::new(""))).transpose().map_err(OptionsError)
    }

    /// With the people who enter and the one who is followed. Residents ask for a day.
    fn peopled(
        &self,
        mut simulation: Simulation,
        duration: Option<f64>,
    ) -> Result<(Simulation, Option<f64>)> {
        self.people.iter().try_for_each(|it| simulation.enter(it).map(drop)).plainly()?;
        if let Some(name) = &self.follow {
            let id = simulation.find(&name.as_str().into());
            let id =
                id.ok_or_else(|| OptionsError(format!("{}follow: nobody is called {name:?}", self.prefix)))?;
            simulation.set_observers(&[&[Observer::Following(id)], &self.observer[..]].concat()).plainly()?;
        }
        let duration = duration.or(simulation.has_residents().then_some(DAY));
        Ok((self.measured(simulation), duration))
    }

    /// Overrides what the input has set of the traffic.
    fn adjust(
        &self,
        mut builder: SimulationBuilder,
        participants: Vec<Participant>,
        floor: Option<FloorPlan>,
    ) -> SimulationBuilder {
        builder = floor.into_iter().fold(builder, SimulationBuilder::floor);
        builder = self.places.iter().cloned().fold(builder, SimulationBuilder::place);
        builder = self.residents.into_iter().fold(builder, SimulationBuilder::residents);
        builder = self.buildings.into_iter().fold(builder, SimulationBuilder::buildings);
        builder = self.start.into_iter().fold(builder, SimulationBuilder::start);
        builder = self.follow.iter().fold(builder, |builder, _| builder.level(Level::Mesoscopic));
        builder = self.threads.into_iter().fold(builder, SimulationBuilder::threads);
        builder = self.vehicles.into_iter().fold(builder, SimulationBuilder::vehicles);
        builder = self.cyclists.into_iter().fold(builder, SimulationBuilder::cyclists);
        builder = self.pedestrians.into_iter().fold(builder, SimulationBuilder::pedestrians);
        builder = self.towing.into_iter().fold(builder, SimulationBuilder::towing);
        builder = self.level.into_iter().fold(builder, SimulationBuilder::level);
        let mut detail = Detail::default();
        detail = self.near.into_iter().fold(detail, Detail::with_near);
        detail = self.visible.into_iter().fold(detail, Detail::with_visible);
        detail = self.budget.into_iter().fold(detail, Detail::with_budget);
        builder = builder.detail(detail).participants(participants);
        self.observer.iter().copied().fold(builder, SimulationBuilder::observer)
    }

    fn measured(&self, mut simulation: Simulation) -> Simulation {
        self.measure.into_iter().for_each(|thresholds| simulation.measure(thresholds));
        simulation
    }
}

/// The vehicles that suit a map with this many places.
fn light_traffic(places: usize) -> usize {
    places.div_ceil(LIGHT_TRAFFIC).min(MOST_BY_DEFAULT)
}

fn snapshot(path: &Path, reader: &mut Reader) -> Result<Vec<u8>> {
    reader.snapshot(path).at(format_args!("cannot read {}", path.display()))
}

fn texts(warnings: &[impl Display]) -> Vec<String> {
    warnings.iter().map(ToString::to_string).collect()
}
