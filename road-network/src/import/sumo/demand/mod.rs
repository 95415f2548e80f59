//! SUMO's demand, as plain data.

mod reader;
mod timing;
mod types;
mod ways;

use std::path::Path;

use reader::Reader;

use crate::import::ImportError;
use crate::import::xml::Document;
use crate::{Access, Dimensions, Network, RoadId, SegmentId, Warning};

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
}

/// Where a vehicle goes.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Itinerary {
    /// The roads to pass, from the first to the last. There is at least one.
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
    /// With its front this far from the start of the lane, or if negative from the end.
    /// It can lie beyond the lane.
    At(f64),
    /// Anywhere.
    Random,
    /// Wherever there is room.
    Free,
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
        let mut reader = Reader::new(network);
        for path in paths {
            let path = path.as_ref();
            Document::open(path)
                .and_then(|document| reader.read(document))
                .map_err(|error| error.in_file(path))?;
        }
        Ok(reader.finish())
    }

    /// Reads the text of one SUMO route file.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn from_sumo(text: &str, network: &Network) -> Result<Self, ImportError> {
        let mut reader = Reader::new(network);
        reader.read(Document::parse(text)?)?;
        Ok(reader.finish())
    }
}
