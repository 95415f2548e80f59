//! SUMO's demand, as plain data.

mod catalogue;
mod options;
mod persons;
mod places;
mod reader;
mod stops;
mod timing;
mod types;
mod ways;

use std::path::{Path, PathBuf};

pub use options::DemandOptions;
pub use persons::{Kerbside, PersonPlan, PersonStage};
use reader::Reader;
pub(super) use timing::{read_default, scale};

use super::program::Program;
use crate::import::xml::Document;
use crate::import::{Files, ImportError};
use crate::{Access, Building, Dimensions, Network, RoadId, SegmentId, SignalPlan, Warning};

/// Who drives where and when, on one network.
///
/// ```
/// use ca2rve_road_network::{Demand, Network};
///
/// let map = Network::grid(3, 200.0)?;
/// let road = map.roads().next().unwrap().1.name();
/// let text = format!(r#"<routes><trip id="a" depart="0:01:00" from="{road}" to="{road}"/></routes>"#);
/// assert_eq!(Demand::from_sumo(&text, &map)?.departures[0].time, 60.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Demand {
    /// The types that departures refer to.
    pub types: Vec<VehicleType>,
    /// The itineraries that departures refer to.
    pub itineraries: Vec<Itinerary>,
    /// Vehicles, trips and flows in order of time, and then of the files.
    pub departures: Vec<Departure>,
    /// Names what the files hold that is not modelled.
    pub warnings: Vec<Warning>,
    /// How many vehicles and flows were left out for a fault in their routes. A warning names each.
    #[cfg_attr(feature = "serde", serde(default))]
    pub skipped: u64,
    /// The files that were read, with those that they include.
    #[cfg_attr(feature = "serde", serde(default))]
    pub files: Vec<PathBuf>,
    /// Those that it was read with.
    #[cfg_attr(feature = "serde", serde(default))]
    pub options: DemandOptions,
    #[cfg_attr(feature = "serde", serde(default))]
    programs: Vec<Program>,
    /// People and flows of people, in the order of the files.
    #[cfg_attr(feature = "serde", serde(default))]
    pub persons: Vec<PersonPlan>,
    /// Those among its polygons, for [`Network::set_buildings`].
    #[cfg_attr(feature = "serde", serde(default))]
    pub buildings: Vec<Building>,
}

/// A kind of vehicle.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct VehicleType {
    /// The file's own name for it.
    pub name: String,
    /// One of [`Access::CAR`], [`Access::TRUCK`], [`Access::BUS`] and [`Access::BICYCLE`].
    pub class: Access,
    /// Its length and width.
    pub size: Dimensions,
    /// In m/s.
    pub max_speed: f64,
    /// What it counts as in place of `class`, if [the map tells its class apart](Network::access_of).
    #[cfg_attr(feature = "serde", serde(default))]
    pub users: Option<Access>,
    /// It is a tram.
    #[cfg_attr(feature = "serde", serde(default))]
    pub keeps_track: bool,
    /// It has blue lights.
    #[cfg_attr(feature = "serde", serde(default))]
    pub has_siren: bool,
    /// The speed that it wants at most, before its factor, in m/s.
    #[cfg_attr(feature = "serde", serde(default))]
    pub desired_speed: Option<f64>,
    /// Whether that is the one of its class, and not the type's own.
    #[cfg_attr(feature = "serde", serde(default))]
    pub has_usual_desired_speed: bool,
    /// Its speed over the limit. This and the next four are there only if the file states them.
    #[cfg_attr(feature = "serde", serde(default))]
    pub speed_factor: Option<SpeedFactor>,
    /// In m/s².
    #[cfg_attr(feature = "serde", serde(default))]
    pub acceleration: Option<f64>,
    /// Its ordinary braking, in m/s².
    #[cfg_attr(feature = "serde", serde(default))]
    pub braking: Option<f64>,
    /// The seconds that it keeps behind its leader.
    #[cfg_attr(feature = "serde", serde(default))]
    pub headway: Option<f64>,
    /// The metres that it keeps when standing.
    #[cfg_attr(feature = "serde", serde(default))]
    pub minimum_gap: Option<f64>,
}

/// A normal distribution of speed over the limit, which is cut off at both ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SpeedFactor {
    /// Its mean.
    pub mean: f64,
    /// Its standard deviation.
    pub deviation: f64,
    /// The least that is drawn.
    pub least: f64,
    /// The most, which is no less.
    pub most: f64,
}

/// How a vehicle leaves its last road. By default it does so at the end, in any lane and at any speed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Arrival {
    /// [`DepartLane::First`], [`DepartLane::Index`] or [`DepartLane::Random`].
    pub lane: Option<DepartLane>,
    /// [`DepartPosition::At`], [`DepartPosition::Centre`] or [`DepartPosition::Random`].
    pub position: Option<DepartPosition>,
    /// In m/s.
    pub speed: Option<f64>,
}

/// Where a vehicle goes.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Itinerary {
    /// The roads to pass, from the first to the last. There is at least one. Where `complete` is false, one
    /// that comes twice in a row is left and come back to.
    pub roads: Vec<RoadId>,
    /// Whether each road leads straight to the next. If not, the way between is still to be found.
    pub complete: bool,
    /// The stops on the way, in order.
    pub stops: Vec<Stop>,
}

/// A planned halt.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stop {
    /// The lane to halt on.
    pub lane: SegmentId,
    /// Where the vehicle's front halts, in metres from the start of the lane.
    pub position: f64,
    /// It stays at least this many seconds.
    pub duration: f64,
    /// It stays at least until this time.
    pub until: Option<f64>,
    /// `until` counts from the vehicle's departure. Otherwise it is of the first vehicle of a flow.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_relative: bool,
    /// The metres before `position` that belong to the stop too.
    #[cfg_attr(feature = "serde", serde(default))]
    pub length: f64,
    /// It stands off the road.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_parking: bool,
    /// It does not halt, but passes at no more than this many m/s.
    #[cfg_attr(feature = "serde", serde(default))]
    pub speed: Option<f64>,
}

/// One vehicle, or with a [`Flow`] many.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Departure {
    /// The file's own name for it. SUMO names the vehicles of a flow `name.0`, `name.1` and so on.
    pub name: String,
    /// When the vehicle departs or the flow begins, in seconds.
    pub time: f64,
    /// How further vehicles follow.
    pub flow: Option<Flow>,
    /// Indices into [`Demand::types`], each with its probability. There is at least one.
    pub types: Vec<(usize, f64)>,
    /// Indices into [`Demand::itineraries`], each with its probability. There is at least one.
    pub itineraries: Vec<(usize, f64)>,
    /// The lane of the first road.
    pub lane: DepartLane,
    /// The place on that lane.
    pub position: DepartPosition,
    /// The speed at the start.
    pub speed: DepartSpeed,
    /// How it ends.
    #[cfg_attr(feature = "serde", serde(default))]
    pub arrival: Arrival,
    /// Its speed over the limit, in place of its type's.
    #[cfg_attr(feature = "serde", serde(default))]
    pub speed_factor: Option<f64>,
    /// An index into [`Demand::files`].
    #[cfg_attr(feature = "serde", serde(default))]
    pub file: Option<usize>,
    /// The line by which passengers know it.
    #[cfg_attr(feature = "serde", serde(default))]
    pub line: Option<String>,
}

/// A stream of like vehicles. It ends by time or by count, whichever comes first; one is always given.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Flow {
    /// Vehicles depart before this time.
    pub end: Option<f64>,
    /// The most vehicles that depart.
    pub count: Option<u64>,
    /// The time between them.
    pub spacing: Spacing,
}

/// The time between the vehicles of a [`Flow`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Spacing {
    /// This many seconds. It is 0 only in a flow with a count.
    Period(f64),
    /// In each second a vehicle departs with this probability.
    Probability(f64),
    /// A Poisson process of this many vehicles a second.
    Poisson(f64),
}

/// The lane on which a vehicle enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum DepartLane {
    /// The lane nearest the kerb that it may use.
    First,
    /// This position in [`Road::lanes`](crate::Road::lanes) of the first road, which has it.
    Index(usize),
    /// Any that it may use.
    Random,
    /// The one with most room.
    Free,
    /// The one with most room among those that suit its route.
    Best,
}

/// The place on its lane at which a vehicle enters.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum DepartPosition {
    /// With its tail at the start of the lane.
    Base,
    /// With its front at this [position](Network::place_of_position).
    /// It can lie beyond the lane.
    At(f64),
    /// Anywhere.
    Random,
    /// The first place with room.
    Free,
    /// Behind the last vehicle on the lane, or at its end.
    Last,
    /// At its first stop.
    Stop,
    /// Anywhere, or failing that the first place with room.
    RandomFree,
    /// In the middle of the lane.
    Centre,
}

/// The speed at which a vehicle enters.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum DepartSpeed {
    /// This many m/s.
    At(f64),
    /// As fast as is safe and allowed.
    Max,
    /// Anything up to that.
    Random,
}

impl Demand {
    /// Reads SUMO route and additional files in order, gzipped or not. Edges are `network`'s roads.
    ///
    /// # Errors
    /// If a file cannot be read, a value makes no sense, or a vehicle names an edge, lane, route or
    /// type that is absent.
    pub fn open<P: AsRef<Path>>(
        paths: impl IntoIterator<Item = P>,
        network: &Network,
    ) -> Result<Self, ImportError> {
        Self::open_with(paths, network, &DemandOptions::default())
    }

    /// As [`open`](Self::open), with the [options of a configuration](crate::SumoConfig::options).
    ///
    /// # Errors
    /// As for that function.
    pub fn open_with<P: AsRef<Path>>(
        paths: impl IntoIterator<Item = P>,
        network: &Network,
        options: &DemandOptions,
    ) -> Result<Self, ImportError> {
        Self::open_in(&Files::disk(), paths, network, options)
    }

    /// As [`open_with`](Self::open_with), from among `files`.
    ///
    /// # Errors
    /// As for that function.
    pub fn open_in<P: AsRef<Path>>(
        files: &Files,
        paths: impl IntoIterator<Item = P>,
        network: &Network,
        options: &DemandOptions,
    ) -> Result<Self, ImportError> {
        let mut reader = Reader::new(files.clone(), network, *options);
        paths.into_iter().try_for_each(|path| reader.open(path.as_ref()))?;
        Ok(reader.finish())
    }

    /// Gives `network`, for which it was read, the signal programs of its additional files, and starts with the run
    /// those programs that ask for that.
    pub fn install_programs(&self, network: &mut Network) {
        for (index, (plan, logic)) in
            network.plans.iter_mut().zip(&mut network.layout.details.logics).enumerate()
        {
            let mut offset = plan.offset();
            let name = plan.name().to_owned();
            for program in self.programs.iter().filter(|it| it.plan.name() == name) {
                if !program.plan.phases().is_empty() {
                    (*plan, *logic) = (program.plan.clone(), program.logic.clone());
                }
                (offset, logic.starts_with_run) = (program.plan.offset(), program.logic.starts_with_run);
            }
            *plan = SignalPlan::new(
                name,
                if logic.starts_with_run { self.options.begin } else { offset },
                plan.phases().to_vec(),
            );
            network.layout.plans[index] = plan.clone();
        }
    }

    /// Reads the text of one SUMO route file.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn from_sumo(text: &str, network: &Network) -> Result<Self, ImportError> {
        let mut reader = Reader::new(Files::disk(), network, DemandOptions::default());
        reader.read(Document::parse(text)?)?;
        Ok(reader.finish())
    }
}
