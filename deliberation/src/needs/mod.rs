//! Inner states, and the goals that follow from them (Luengo and Iglesias, sections 3.4 and 3.5).
//!
//! [`Needs`] holds one agent's tiredness, happiness, anxiety and sociability. Its goal engine ranks
//! the shared [`Activities`], and the goal controller strikes what is not feasible. An object that
//! offers an activity has [`Places`]. States run from 0 to 100, as in the source.
//!
//! ```
//! use ca2rve_deliberation::needs::{Activities, Availability, Needs, Tiredness};
//! use ca2rve_deliberation::personality::Profile;
//!
//! let (park, profile) = (Activities::playground()?, Profile::default());
//! let needs = Needs::new(&park, Tiredness::new(600.0, 1.0)?.with_level(80.0)?, 0.5)?;
//! let goals = needs.goals(&park, &profile);
//! assert_eq!(goals.best(), Activities::SIT);
//!
//! // With every bench taken, there is nothing for it but to stand.
//! assert_eq!(goals.feasible(|_| Availability::Taken).best(), Activities::NOTHING);
//! # Ok::<(), ca2rve_deliberation::Error>(())
//! ```

mod activity;
mod goals;
mod places;
mod states;
mod tiredness;

pub use activity::{Activities, Activity, Setting};
pub use goals::{Availability, Goals};
pub use places::Places;
pub use states::{Needs, Occupation, Urge};
pub use tiredness::Tiredness;
