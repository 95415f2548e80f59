//! How vehicles come onto the road: as a constant fleet, or by a timetable.

mod bays;
mod fleet;
mod places;
mod routes;
mod start;
mod timetable;

pub(crate) use bays::Bays;
pub(crate) use fleet::{Fleet, FleetSize};
pub(crate) use routes::{Hitch, complete, complete_for};
pub(crate) use timetable::Timetable;
