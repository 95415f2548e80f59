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

mod batches;
mod builder;
mod collision;
mod control;
mod demand;
mod enrolment;
mod envelope;
mod error;
mod event;
mod explain;
pub mod host;
mod insertion;
mod lesson;
mod levels;
mod limits;
pub mod measures;
mod member;
mod particulars;
mod people;
mod prefetch;
#[cfg(feature = "scenario")]
mod scenario;
mod setup;
mod simulation;
mod statistics;
mod trip;
mod waits;
mod walk;
mod world;

pub use builder::{Drivers, Inattention, SimulationBuilder};
pub use ca2rve_mesoscopic as mesoscopic;
pub use collision::{Account, Sighting};
pub use control::{Command, Condition, Group, Happening, Playback, Spawn, Trigger, Who};
pub use error::SimulationError;
pub use event::Event;
pub use lesson::Lesson;
pub use levels::{
    Census, Detail, Level, Observer, Occluders, QueuedGrid, QueuedGridBuilder, QueuedVehicle, Skyline,
    Visibility,
};
pub use member::{AgentId, Member};
pub use people::{Doing, FloorPlan, Minds, Newcomers, Place, Presence};
#[cfg(feature = "scenario")]
pub use scenario::{Scenario, ScenarioError};
pub use simulation::{Restorer, Simulation};
pub use statistics::Statistics;
pub use trip::Trip;
pub use walk::Walk;
