//! SUMO's networks, demand and configurations.

mod assemble;
mod classes;
mod config;
mod demand;
mod fates;
mod geometry;
mod ignored;
mod net;
pub(super) mod polygons;
mod program;
mod room;
mod spacing;
mod values;

pub use config::SumoConfig;
pub use demand::{
    Arrival, Demand, DemandOptions, DepartLane, DepartPosition, DepartSpeed, Departure, Flow, Itinerary,
    Kerbside, PersonPlan, PersonStage, Spacing, SpeedFactor, Stop, VehicleType,
};

use super::ImportError;
use super::xml::Document;
use crate::NetworkBuilder;

pub(super) fn read(document: Document<'_>) -> Result<NetworkBuilder, ImportError> {
    assemble::assemble(net::Net::read(document)?)
}
