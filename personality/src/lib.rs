//! Personality profiles, studies and task parameters for virtual agents.
//!
//! A [`Profile`] says who an agent is. A [`TaskParameter`] turns it into one number that steers
//! behaviour (Seele 2021, section 4.1).
//!
//! ```
//! use ca2rve_personality::{Prototype, TaskParameter};
//!
//! // Coefficients are in the order O, C, E, A, N.
//! let courage = TaskParameter::linear(0.5, &[0.1, 0.0, 0.2, 0.0, -0.3], 0.0..=1.0)?;
//! let hero = Prototype::Resilient.profile();
//! let clerk = Prototype::Overcontrolled.profile();
//! assert!(courage.value(&hero) > 0.8 && courage.value(&clerk) < 0.1);
//! # Ok::<(), ca2rve_personality::Error>(())
//! ```
//!
//! Real people's profiles come from an [`Inventory`], whose [`Scores`] make a [`Study`]. A
//! [`Population`] draws agents from a study or from [`Prototype`]s. Equation numbers are Seele's
//! unless another source is named.
//!
//! | feature | adds |
//! |---|---|
//! | `serde` | serialization, checked on the way in |
//! | `toml` | [`Mapping`]s as files |
//! | `csv` | keys and answers from CSV files |

mod class;
mod clustering;
mod error;
mod fit;
mod individuality;
mod inventory;
mod mapping;
#[cfg(feature = "toml")]
mod mapping_file;
mod parameter;
mod participant;
mod population;
mod profile;
mod prototype;
mod random;
mod scale;
mod scores;
mod shape;
#[cfg(feature = "csv")]
mod sheet;
mod statistics;
mod student;
mod study;
mod traits;

pub use class::Class;
pub use error::{Error, Result};
pub use fit::{Fit, Regression};
pub use individuality::Individuality;
pub use inventory::{Inventory, Item};
pub use mapping::Mapping;
pub use parameter::{Explanation, TaskParameter};
pub use participant::Participant;
pub use population::Population;
pub use profile::Profile;
pub use prototype::Prototype;
pub use scale::Scale;
pub use scores::{Scores, TraitSummary};
pub use shape::Shape;
#[cfg(feature = "csv")]
#[doc(hidden)]
pub use sheet::Record;
pub use study::Study;
pub use traits::{Factor, Traits};
