//! Networks and parts of networks that are made by code.

mod crossroads;
mod curve;
mod grid;
mod lights;
mod splines;
mod streets;
mod town;

pub(crate) use curve::{between, curve};
pub(crate) use lights::add_signal_plans;
#[cfg(feature = "opendrive")]
pub(crate) use lights::stage;
pub use splines::{Spline, Splines};
