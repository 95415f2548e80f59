//! The first stage: where a driver's eyes go, and how long it trusts what they saw. What there is to see
//! comes from the sensor.

mod distraction;
mod glance;
mod scanning;
mod senses;
mod tracking;

pub(crate) use distraction::Distraction;
pub(crate) use glance::Glance;
pub use scanning::Scanning;
pub(crate) use senses::{occ_builder, species, still_holds};
pub(crate) use tracking::Tracking;
