//! What engines need: any frame rate, poses in bulk, their own axes.
//!
//! A [`Host`] drives a whole simulation. An [`Individual`] is one agent in the host's own world,
//! which sees through the host's own ray casts. The bindings for C, Bevy and Python wrap these two.
//!
//! ```
//! use ca2rve::road_network::Network;
//! use ca2rve_simulation::Simulation;
//! use ca2rve_simulation::host::{Axes, Host};
//!
//! let mut town = Host::new(Simulation::builder(Network::town()?).vehicles(20).build()?, Axes::Unity);
//! for _ in 0..144 {
//!     town.advance(1.0 / 144.0)?;
//!     assert_eq!(town.poses().len(), 20);
//! }
//! assert_eq!(town.simulation().clock().steps(), 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod capture;
mod frames;
mod individual;
#[cfg(feature = "scenario")]
mod options;
mod physics;
mod players;
mod pose;
mod roads;
mod scene;
mod sight;
mod space;
mod surroundings;
#[cfg(feature = "scenario")]
mod text;
mod totals;

pub use ca2rve::road::{Actuation, Chassis};
pub use ca2rve::road_network::Spline;
#[cfg(feature = "scenario")]
pub use ca2rve_files::Files;
pub use frames::{Host, Timed};
pub use individual::{Individual, Percept};
#[cfg(feature = "scenario")]
pub use options::{Input, Launched, Options, OptionsError};
pub use physics::BodyState;
pub use pose::{Activity, Kind, Pose, PoseDetail};
pub use roads::Roads;
pub use scene::{Lane, Light};
pub use space::{Axes, Space};
pub use surroundings::{Ray, Thing};
#[cfg(feature = "scenario")]
pub use text::from_text;
pub use totals::Totals;

use crate::AgentId;

/// The id with this [number](AgentId::number). One that was never given out names nobody.
impl From<u64> for AgentId {
    fn from(number: u64) -> Self {
        Self(number)
    }
}
