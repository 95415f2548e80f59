//! A small form of the bicycle simulator of Seele (2021, section 6.1), without any picture: a trainee rides through
//! the traffic, an examiner watches, and a debrief says what happened. `ca2rve ride` and the web package show it.
//!
//! ```
//! use ca2rve_ride::{Controls, Ride};
//! use ca2rve_simulation::host::Options;
//!
//! // Without a lesson as its input, it is a free ride in the built-in town.
//! let mut options = Options::default();
//! options.duration = Some(5.0);
//! let mut ride = Ride::launch(&options, &mut |_| ())?;
//! let ending = loop {
//!     if let Some(ending) = ride.step(Controls::default().with_pedal(1.0))? {
//!         break ending;
//!     }
//! };
//! let debrief = ride.debrief(ending);
//! assert!(debrief.metres > 10.0);
//! println!("{debrief}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bicycle;
mod conduct;
mod course;
mod dangers;
mod debrief;
mod error;
mod ground;
mod record;
mod ride;
mod start;
mod witness;

pub use bicycle::Controls;
pub use debrief::{Critical, Debrief, Ending};
pub use error::RideError;
pub use record::{Fault, Moment};
pub use ride::Ride;
pub use witness::Encounter;
