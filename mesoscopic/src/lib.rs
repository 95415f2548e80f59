//! Mesoscopic traffic: the FastLane queues of Seele (2021, section 6.3.2) on any directed graph,
//! with any payload. A step touches only the vehicles that are due.
//!
//! ```
//! use ca2rve_mesoscopic::{Classes, EdgeId, Graph, Settings, Traffic, Vehicle};
//! use rand::SeedableRng;
//!
//! let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
//! let mut traffic = Traffic::new(Graph::grid(10, 500.0)?, Settings::new())?;
//! let taxi = traffic.insert(EdgeId::new(0), 0.0, Vehicle::new("taxi"), &mut rng)?;
//! traffic.populate(1_000, Classes::CAR, &mut rng, |_edge| Vehicle::new("car"))?;
//!
//! // The host `()` moves everybody by turn probabilities.
//! traffic.advance(60.0, &mut (), &mut rng)?;
//!
//! let seen = traffic.get(taxi).unwrap();
//! assert_ne!(seen.edge, EdgeId::new(0));
//! assert_eq!((*seen.payload, traffic.len()), ("taxi", 1_001));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Host`] gives routes, receives those who arrive, and can drive some edges itself.
//! Units are metres, seconds and vehicles per second.
//!
//! The feature `road-network` adds `Graph::from_network`, and `serde` saves a [`Graph`] or a whole
//! [`Traffic`].

mod calendar;
mod error;
mod graph;
mod host;
mod ids;
mod queues;
mod settings;
mod statistics;
mod traffic;
mod vehicle;
#[cfg(feature = "serde")]
mod version;

pub use error::{GraphError, Refused, TrafficError};
pub use graph::{Edge, Graph, GraphBuilder, Turn};
pub use host::{Crossing, Host, Next};
pub use ids::{Classes, EdgeId, Handle};
pub use settings::{Overtaking, Settings};
pub use statistics::Statistics;
pub use traffic::Traffic;
pub use vehicle::{Vehicle, View};

/// The length of lane that a standing vehicle takes up, in metres (Seele 2021, section 7.4.1).
pub const VEHICLE_SPACING: f64 = 7.5;

/// The vehicles per second that leave one lane of a discharging queue: 1,700 an hour.
pub const SATURATION_FLOW: f64 = 1700.0 / 3600.0;
