//! The built-in host: it owns the world, steps all agents in parallel, and gives the same bits on
//! any number of threads.
//!
//! ```
//! use ca2rve::road_network::Network;
//! use ca2rve_simulation::Simulation;
//!
//! let mut town = Simulation::builder(Network::town()?).vehicles(40).seed(7).build()?;
//! town.run(20.0);
//! assert_eq!(town.statistics().collisions, 0);
//!
//! let mut copy = Simulation::restore(&town.snapshot()?, 1)?;
//! town.run(5.0);
//! copy.run(5.0);
//! assert_eq!(town.state_hash(), copy.state_hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod contact;
mod control;
mod crash;
mod demand;
mod enrolment;
mod envelope;
mod error;
mod event;
mod explain;
mod fleet;
mod freezing;
pub mod host;
mod levels;
mod limits;
mod locality;
mod member;
mod pedestrians;
#[cfg(feature = "scenario")]
mod scenario;
mod scenery;
mod simulation;
mod snapshot;
mod statistics;
mod step;
mod timetable;
mod trip;
mod waits;
mod walk;

pub use builder::{Drivers, SimulationBuilder};
pub use ca2rve_mesoscopic as mesoscopic;
pub use control::{Command, Condition, Group, Happening, Spawn, Trigger, Who};
pub use crash::{Account, Sighting};
pub use error::SimulationError;
pub use event::Event;
pub use levels::{
    Census, Detail, Level, Observer, Occluders, QueuedGrid, QueuedGridBuilder, QueuedVehicle, Skyline,
    Visibility,
};
pub use member::{AgentId, Member};
#[cfg(feature = "scenario")]
pub use scenario::{Scenario, ScenarioError};
pub use simulation::Simulation;
pub use statistics::Statistics;
pub use trip::Trip;
pub use walk::Walk;
