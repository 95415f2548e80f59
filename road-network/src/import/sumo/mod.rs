//! SUMO's networks, demand and configurations.

mod assemble;
mod config;
mod demand;
mod geometry;
mod ignored;
mod net;
mod room;
mod values;

pub use config::SumoConfig;
pub use demand::{
    Demand, DepartLane, DepartPosition, DepartSpeed, Departure, Flow, Itinerary, Spacing, Stop, VehicleType,
};

use super::ImportError;
use super::xml::Document;
use crate::NetworkBuilder;

pub(super) fn read(document: Document<'_>) -> Result<NetworkBuilder, ImportError> {
    assemble::assemble(net::Net::read(document)?)
}
