//! The fourth stage: from an errand to a route of roads, and from that to a course of lanes and connectors.

mod closed;
mod detour;
mod lane_choice;
mod navigator;
mod roads;
mod roaming;
mod routing;

pub(crate) use detour::Detour;
pub(crate) use lane_choice::room_to_follow;
pub(crate) use navigator::{Lanes, Navigator};
pub use roads::Errand;
pub(crate) use roads::{Purpose, Route};
pub(crate) use routing::{Planning, Routing, unwieldy_turn};
