//! Measures of behaviour and of conflicts, taken from the true world as a field observer would.
//!
//! ```
//! use ca2rve::road_network::Network;
//! use ca2rve_simulation::Simulation;
//! use ca2rve_simulation::measures::Thresholds;
//!
//! let mut town = Simulation::builder(Network::town()?).vehicles(40).build()?;
//! town.measure(Thresholds::default().with_time_to_collision(1.5)?);
//! town.run(60.0);
//! assert!(town.behaviour().iter().all(|driver| driver.km > 0.0));
//! assert!(town.conflicts().iter().all(|conflict| !conflict.is_crash));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod behaviour;
mod broad_phase;
mod conflict;
mod contact;
mod detector;
mod mover;
mod observer;
mod recorder;
mod table;
mod thresholds;
mod trails;

pub use behaviour::Behaviour;
pub use conflict::{Conflict, ConflictType, Party};
pub(crate) use detector::ConflictDetector;
pub(crate) use mover::{Meeting, Mover};
pub(crate) use recorder::Recorder;
pub use table::{Column, Table};
pub use thresholds::Thresholds;
