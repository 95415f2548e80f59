//! A laboratory for those who test how traits become behaviour.
//!
//! ```
//! use ca2rve::personality::{Participant, Prototype};
//! use ca2rve_laboratory::{Laboratory, Task};
//!
//! let people = [Prototype::Resilient, Prototype::Undercontrolled]
//!     .map(|it| Participant::new(it.name(), it.profile()).expect("a prototype is on the scale"));
//! let ideal = Laboratory::new(|drivers| drivers.ideal(true))?.with_tasks(&[Task::Following]);
//! let results = ideal.run(&people)?;
//! assert!(results.get(0, "time_gap") > results.get(1, "time_gap"));
//! # Ok::<(), ca2rve_laboratory::LaboratoryError>(())
//! ```
//!
//! | item | for |
//! |---|---|
//! | [`Laboratory`] | puts people, each alone, through standard tasks |
//! | [`Drive`], [`Calibration`] | fits a driver to a recorded one |
//! | [`ArrayLaw`] | a following law that a host computes for all drivers at once |
//! | [`Episode`] | a car that a learner controls |
//!
//! The feature `csv` reads recorded drives from files.

mod array_law;
mod calibration;
mod episode;
mod error;
mod laboratory;
mod rig;
mod roads;
mod tasks;

pub use array_law::{ArrayLaw, Case};
pub use calibration::{Calibration, Drive, Estimate};
pub use episode::{Ending, Episode, Neighbour, Observation};
pub use error::LaboratoryError;
pub use laboratory::{Laboratory, Results};
pub use tasks::Task;
