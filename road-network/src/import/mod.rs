//! Networks from files.

mod error;
#[cfg(feature = "opendrive")]
mod opendrive;
#[cfg(feature = "osm")]
mod osm;
mod shape;
mod source;
#[cfg(feature = "sumo")]
mod sumo;
mod xml;

use std::path::Path;

pub use ca2rve_files::Files;
pub use error::ImportError;
#[cfg(feature = "sumo")]
pub use sumo::{
    Arrival, Demand, DemandOptions, DepartLane, DepartPosition, DepartSpeed, Departure, Flow, Itinerary,
    Kerbside, PersonPlan, PersonStage, Spacing, SpeedFactor, Stop, SumoConfig, VehicleType,
};
use xml::Document;

use crate::Network;

impl Network {
    /// Reads a map, gzipped or not. Its content tells the format: OpenDRIVE (feature `opendrive`),
    /// a SUMO network (feature `sumo`) or OpenStreetMap (feature `osm`).
    ///
    /// Faults that drivers can cope with become [`warnings`](Self::warnings).
    ///
    /// # Errors
    /// If the file cannot be read, is not such a map, holds a value that makes no sense, or is over
    /// a limit: 1 GiB packed or unpacked, 64 MiB for one child of the root, 64 levels of nesting.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ImportError> {
        Self::open_in(&Files::disk(), path)
    }

    /// As [`open`](Self::open), from among `files`.
    ///
    /// # Errors
    /// As for that function.
    pub fn open_in(files: &Files, path: impl AsRef<Path>) -> Result<Self, ImportError> {
        let path = path.as_ref();
        read(files, path).map_err(|error| error.in_file(path))
    }

    /// Reads the text of an OpenDRIVE 1.4 to 1.8 map.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    #[cfg(feature = "opendrive")]
    pub fn from_opendrive(text: &str) -> Result<Self, ImportError> {
        opendrive::read(Document::parse(text)?)
    }

    /// Reads the text of a SUMO network.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    #[cfg(feature = "sumo")]
    pub fn from_sumo(text: &str) -> Result<Self, ImportError> {
        Ok(sumo::read(Document::parse(text)?)?.build()?)
    }
}

fn read(files: &Files, path: &Path) -> Result<Network, ImportError> {
    let document = Document::open(files, path)?;
    let root = document.root();
    match root.name() {
        #[cfg(feature = "opendrive")]
        "OpenDRIVE" => opendrive::read(document),
        #[cfg(feature = "sumo")]
        "net" => Ok(sumo::read(document)?.build()?),
        #[cfg(feature = "osm")]
        "osm" => osm::read(files, path, document),
        #[cfg(not(feature = "opendrive"))]
        "OpenDRIVE" => Err(root.fault("this build lacks the feature `opendrive`")),
        #[cfg(not(feature = "sumo"))]
        "net" => Err(root.fault("this build lacks the feature `sumo`")),
        #[cfg(not(feature = "osm"))]
        "osm" => Err(root.fault("this build lacks the feature `osm`")),
        _ => Err(root.fault("this is not an OpenDRIVE map, a SUMO network or OpenStreetMap data")),
    }
}
