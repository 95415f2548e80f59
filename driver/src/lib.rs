//! The stock mind for vehicles (Seele 2021, section 6.1).
//!
//! A [`Driver`] decides from its percepts and from the [`Driving`] knowledge that all drivers
//! share. Its [`Style`] follows its dynamic profile, and a behaviour tree orders its [`Strategy`]s.
//!
//! ```
//! use ca2rve_decision::{Body, Character, Clock, DecisionModule, ObjectId, Situation, keyed_rng};
//! use ca2rve_driver::{Driver, Driving, Errand, HumanFactors};
//! use ca2rve_perception::Perceiver;
//! use ca2rve_road_network::Network;
//! use ca2rve_traffic::{Controls, Traffic, Vehicle, VehicleKind};
//!
//! let map = std::sync::Arc::new(Network::grid(3, 200.0)?);
//! let (driving, species) = (Driving::new(map.clone()).with_human_factors(HumanFactors::NONE), Driver::species());
//! let mut driver = Driver::new(&driving, Errand::Wander);
//! let car = Vehicle::new(VehicleKind::Car, &map, map.segment_named("0.0-1.0_0").unwrap(), 20.0)?;
//!
//! let (mut traffic, mut controls, mut eyes) = (Traffic::new(map), Controls::default(), Perceiver::new());
//! traffic.freeze(0.0, |scene| scene.add(ObjectId(1), &car, &controls));
//! eyes.sense(species.sensor(), &traffic.view(0).unwrap(), &car.viewpoint(), species.faculties(), 0.0);
//! eyes.request(species.faculties(), |stimulus| driver.wants(stimulus));
//!
//! let (mut character, mut rng) = (Character::new(Default::default()), keyed_rng(7, 0, 0));
//! let mut situation = Situation::new(eyes.memory(), &car, &mut character, Clock::new(0.1)?, &mut rng);
//! driver.decide(&driving, &mut situation, &mut controls);
//! assert_eq!(controls.acceleration(), driver.style().acceleration());
//! # Ok::<(), ca2rve_decision::Error>(())
//! ```
//!
//! The `Agent` of the crate `ca2rve` does this wiring. [`Plugins`] puts parts of your own in the place of stock ones.

mod action_points;
mod appraise;
mod baseline;
mod control;
mod cruise;
mod deed;
mod driver;
mod explain;
mod eyes;
mod fluctuations;
mod habits;
mod halt;
mod human_factors;
mod journey;
mod knowledge;
mod manoeuvre;
mod order;
mod pass;
mod picture;
mod plugin;
mod repertoire;
mod route;
mod see;
mod simplified;
mod state;
mod strategy;
mod style;
#[cfg(test)]
mod tests;
mod ticking;

pub use appraise::{Appraisals, Occasion, Stirring};
pub use baseline::Baseline;
#[doc(hidden)]
pub use control::FollowingBatch;
#[doc(hidden)]
pub use cruise::LaneAhead;
pub use deed::Deed;
pub use driver::Driver;
pub use habits::Habits;
pub use halt::Halt;
pub use human_factors::HumanFactors;
pub use journey::Journey;
pub use knowledge::Driving;
pub use manoeuvre::Manoeuvre;
pub use order::{Order, Rule};
pub use picture::{Crossing, Junction, Neighbour, NextLane, Person, Picture, Wait, Way};
#[doc(hidden)]
pub use plugin::Part;
pub use plugin::{Leaf, Plugin, Plugins, Task, TaskParameters};
pub use route::Errand;
pub use see::Scanning;
pub use strategy::Strategy;
pub use style::Style;
