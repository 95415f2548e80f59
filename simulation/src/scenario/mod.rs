//! Scenarios: a map, who is on it, and what happens, in one TOML file.

mod error;
mod file;
mod populations;
mod reader;
mod recording;

use std::ops::Range;
use std::path::{Path, PathBuf};

use ca2rve::driver::{Appraisals, Driver, Driving, Plugins};
use ca2rve::road::{Obstacle, Prop, SpeedSign};
use ca2rve::road_network::{Demand, DemandOptions};
use ca2rve::road_network::{Dimensions, Network, Point3};
use ca2rve_files::Files;
use ca2rve_personality::Mapping;
pub use error::ScenarioError;
pub(crate) use error::with_suggestion;
pub(crate) use reader::Reader;
use toml::Spanned;

use crate::control::lane_named;
use crate::{Command, Observer, Simulation, SimulationBuilder};

const VERSION: i64 = 1;
/// The length of the thesis's grid roads.
const GRID_SPACING: f64 = 500.0;

type Fault = Box<dyn std::error::Error>;

/// A scenario file that has been read. Paths in it are relative to the file.
#[derive(Debug)]
#[must_use]
pub struct Scenario {
    files: Files,
    path: PathBuf,
    text: String,
    file: file::File,
    plugins: Plugins,
}

impl Scenario {
    /// Reads a scenario.
    ///
    /// # Errors
    /// If the file cannot be read, is not TOML, has another version than 1, or has an unknown key.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ScenarioError> {
        Self::open_in(&Files::disk(), path)
    }

    /// As [`open`](Self::open), from among `files`, where it also finds all that it names.
    ///
    /// # Errors
    /// As for that function.
    pub fn open_in(files: &Files, path: impl AsRef<Path>) -> Result<Self, ScenarioError> {
        Self::read(path.as_ref(), &mut Reader::new(files))
    }

    pub(crate) fn read(path: &Path, reader: &mut Reader) -> Result<Self, ScenarioError> {
        let fault = |line, cause: String| ScenarioError { file: path.into(), line, cause };
        let text = reader.toml(path).map_err(|error| fault(None, error.to_string()))?;
        let misread = |error: toml::de::Error| {
            fault(error.span().map(|span| line_of(&text, &span)), error::with_suggestion(error.message()))
        };
        let version = text.parse::<toml::Table>().map_err(misread)?.remove("version");
        if version.as_ref().and_then(toml::Value::as_integer) != Some(VERSION) {
            let found = version.map_or_else(|| "no version".into(), |version| format!("version {version}"));
            return Err(fault(None, format!("it has {found}, and this program reads `version = {VERSION}`")));
        }
        let scenario = Self {
            file: toml::from_str(&text).map_err(misread)?,
            files: reader.source().clone(),
            path: path.into(),
            text,
            plugins: Plugins::new(),
        };
        let in_range = |seconds: &f64| {
            if (0.0..=1e9).contains(seconds) {
                Ok(())
            } else {
                Err("the duration must be from 0 to 1e9".into())
            }
        };
        scenario.file.duration.iter().try_for_each(|duration| scenario.at(duration, in_range))?;
        Ok(scenario)
    }

    /// The same scenario with another seed.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.file.seed = Some(seed);
        self
    }

    /// The same scenario with `plugins` for all drivers. Its trees can call their leaves, and a following law that
    /// it names comes before theirs.
    pub fn with_plugins(self, plugins: Plugins) -> Self {
        Self { plugins, ..self }
    }

    /// The seconds for which it asks to be run.
    pub fn duration(&self) -> Option<f64> {
        self.file.duration.as_ref().map(|duration| *duration.get_ref())
    }

    pub(crate) fn has_populations(&self) -> bool {
        !self.file.populations.is_empty()
    }

    /// Sets the scenario up.
    ///
    /// # Errors
    /// If a file that it names is missing or faulty, or a value does not suit the map.
    pub fn build(&self) -> Result<Simulation, ScenarioError> {
        self.build_with(|builder| builder)
    }

    /// As [`build`](Self::build), but `adjust` has the last word on the settings.
    ///
    /// # Errors
    /// As for that method.
    pub fn build_with(
        &self,
        adjust: impl FnOnce(SimulationBuilder) -> SimulationBuilder,
    ) -> Result<Simulation, ScenarioError> {
        self.set_up(&mut Reader::new(&self.files), adjust)
    }

    pub(crate) fn set_up(
        &self,
        reader: &mut Reader,
        adjust: impl FnOnce(SimulationBuilder) -> SimulationBuilder,
    ) -> Result<Simulation, ScenarioError> {
        let (file, fault) = (&self.file, |cause: &dyn std::fmt::Display| self.fault(None, cause));
        let mut map = match &file.map {
            Some(name) => self.at(name, |name| self.map(name, reader))?,
            None if file.floor.is_some() => Network::without_roads().map_err(|error| fault(&error))?,
            None => Network::town().map_err(|error| fault(&error))?,
        };
        let demand = self.demand_on(&mut map, reader).map_err(|error| fault(&error))?;
        let mut simulation = adjust(self.builder(map, reader)?).build().map_err(|error| fault(&error))?;
        self.furnish(&mut simulation)?;
        if let Some(lesson) = &file.lesson {
            self.at(lesson, |it| Ok(it.course(simulation.map())?))?;
            simulation.lesson = Some(lesson.get_ref().clone());
        }
        file.people
            .iter()
            .try_for_each(|people| self.at(people, |it| Ok(simulation.enter(it).map(drop)?)))?;

        let left_out = simulation.schedule_demand(&demand, f64::INFINITY).map_err(|error| fault(&error))?;
        simulation.add_warnings(left_out);
        file.triggers.iter().try_for_each(|trigger| {
            self.at(trigger, |trigger| {
                let mut trigger = trigger.clone();
                for command in &mut trigger.commands {
                    if let Command::Playback(playback) = command {
                        playback.load(self.folder(), reader)?;
                    }
                }
                Ok(simulation.add_trigger(trigger)?)
            })
        })?;
        Ok(simulation)
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    fn fault(&self, span: Option<Range<usize>>, cause: &dyn std::fmt::Display) -> ScenarioError {
        ScenarioError {
            file: self.path.clone(),
            line: span.map(|span| line_of(&self.text, &span)),
            cause: cause.to_string(),
        }
    }

    /// Works on one item of the file, and puts any fault down to its line.
    fn at<T, U>(
        &self,
        item: &Spanned<T>,
        work: impl FnOnce(&T) -> Result<U, Fault>,
    ) -> Result<U, ScenarioError> {
        work(item.get_ref()).map_err(|cause| self.fault(Some(item.span()), &cause))
    }

    fn map(&self, name: &str, reader: &mut Reader) -> Result<Network, Fault> {
        if name == "crossroads" {
            return Ok(Network::crossroads()?);
        } else if name == "town" {
            return Ok(Network::town()?);
        }
        let Some(grid) = name.strip_prefix("grid:") else {
            return Ok(reader.map(&self.folder().join(name))?);
        };
        let (size, spacing) =
            grid.split_once(':').map_or((grid, None), |(size, spacing)| (size, Some(spacing)));
        Ok(Network::grid(size.parse()?, spacing.map_or(Ok(GRID_SPACING), str::parse)?)?)
    }

    fn demand_on(&self, map: &mut Network, reader: &mut Reader) -> Result<Demand, Fault> {
        let files: Vec<_> = self.file.demand.routes.iter().map(|path| self.folder().join(path)).collect();
        let demand = reader.demand(&files, map, &DemandOptions::default())?;
        if !demand.warnings.is_empty() {
            let mut builder = map.to_builder();
            demand.warnings.iter().for_each(|warning| builder.warn("the demand", warning.to_string()));
            *map = builder.build()?;
        }
        Ok(demand)
    }

    fn builder(&self, map: Network, reader: &mut Reader) -> Result<SimulationBuilder, ScenarioError> {
        let (file, demand) = (&self.file, &self.file.demand);
        let mut builder = Simulation::builder(map)
            .vehicles(demand.vehicles)
            .cyclists(demand.cyclists)
            .pedestrians(demand.pedestrians)
            .residents(demand.residents)
            .buildings(file.buildings.unwrap_or(true))
            .start(file.start.unwrap_or(0.0))
            .distraction(demand.distraction)
            .ideal(file.ideal)
            .inattention(file.inattention)
            .appraisals(
                file.appraisals
                    .iter()
                    .fold(Appraisals::default(), |all, (&occasion, &it)| all.with(occasion, it)),
            )
            .seed(file.seed.unwrap_or(0));
        if file.emotions == Some(file::Emotions::Occ) {
            builder = builder.affect(Driver::occ_model());
        }
        builder = file.step.into_iter().fold(builder, SimulationBuilder::step);
        builder = file.weather.fog.into_iter().fold(builder, SimulationBuilder::sight);
        builder = builder.drivers(file.drivers.unwrap_or_default()).plugins(self.plugins.clone());
        builder = file.places.iter().cloned().fold(builder, SimulationBuilder::place);
        if let Some(floor) = &file.floor {
            builder = builder.floor(self.at(floor, |it| Ok(reader.floor(it, self.folder())?))?);
        }
        if let Some(law) = &file.following {
            builder = builder.plugins(self.at(law, |law| Ok(Plugins::new().with_following_named(law)?))?);
        }
        if let Some(path) = &file.mapping {
            let mut read = |path: &Path| {
                let mapping = Mapping::from_toml(&reader.toml(&self.folder().join(path))?)?;
                Driving::check_mapping(&mapping)?;
                Ok::<_, Fault>(mapping)
            };
            builder = builder.mapping(self.at(path, |path| {
                read(path).map_err(|cause| format!("{}: {cause}", path.display()).into())
            })?);
        }
        let observer = |it: &file::Observer| match (it.at, it.follow) {
            (Some([x, y]), false) => Ok(Observer::At(Point3::new(x, y, 0.0))),
            (None, true) => Ok(Observer::FollowingAny),
            _ => Err("an observer has either `at` or `follow = true`".into()),
        };
        builder = file
            .observers
            .iter()
            .try_fold(builder, |builder, it| Ok(builder.observer(self.at(it, observer)?)))?;
        file.populations.iter().try_fold(builder, |builder, it| {
            Ok(builder.group(self.at(it, |it| populations::group(it, &self.plugins, self.folder(), reader))?))
        })
    }

    fn furnish(&self, simulation: &mut Simulation) -> Result<(), ScenarioError> {
        let occluder = |it: &file::Occluder| {
            Ok(Prop::new(Point3::new(it.centre[0], it.centre[1], it.z), it.heading, it.size)?)
        };
        simulation.place_props(
            self.file.occluders.iter().map(|it| self.at(it, occluder)).collect::<Result<Vec<_>, _>>()?,
        );
        for prop in &self.file.props {
            self.at(prop, |it| {
                let (map, size) = (simulation.map(), Dimensions::new(it.size[0], it.size[1])?);
                Ok(simulation.place_at_the_start(Obstacle::new(
                    map,
                    lane_named(map, &it.lane)?,
                    it.at,
                    it.lateral,
                    size,
                )?)?)
            })?;
        }
        for sign in &self.file.signs {
            let map = simulation.map();
            simulation.place_sign(
                self.at(sign, |it| Ok(SpeedSign::new(map, lane_named(map, &it.lane)?, it.at, it.limit)?))?,
            );
        }
        Ok(())
    }
}

fn line_of(text: &str, span: &Range<usize>) -> usize {
    1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
}
