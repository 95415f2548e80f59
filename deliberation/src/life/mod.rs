//! A daily life on the architecture of Reynaud et al. (2012).
//!
//! The source leaves its reactive module open, and this one has [`Drive`]s. Beside it stand the
//! cognitive module, which anticipates, learns and runs a mission, and any [`Module`]s of your own.
//! A [`Lifestyle`] is shared; each agent has a [`Life`]. Times are seconds from a midnight.
//!
//! ```
//! use ca2rve_deliberation::choice::Repertoire;
//! use ca2rve_deliberation::life::{Drive, Life, Lifestyle, Moment, Task};
//! use ca2rve_deliberation::{Tag, personality::Profile};
//!
//! const INN: Tag = Tag(1);
//! let repertoire = Repertoire::builder().action("dine").any_of("eat", ["dine"]).build()?;
//! let (eat, dine) = (repertoire.find("eat")?, repertoire.find("dine")?);
//! let lifestyle = Lifestyle::new(repertoire, 3600.0)?
//!     .with_drive(Drive::growing(eat, 0.1)?)?
//!     .with_task(dine, Task::new(0.5)?.at(INN).open(12.0, 14.0)?.eases(eat, 1.0)?)?;
//!
//! let (mut life, profile) = (Life::new(1.3)?, Profile::default());
//! life.learn_address(INN, [40.0, 0.0])?;
//! assert_eq!(life.step(&lifestyle, &profile, Moment::new(9.0 * 3600.0, [0.0, 0.0]))?, None);
//! assert_eq!(life.step(&lifestyle, &profile, Moment::new(12.0 * 3600.0, [0.0, 0.0]))?, Some([40.0, 0.0]));
//! # Ok::<(), ca2rve_deliberation::Error>(())
//! ```

mod beliefs;
mod drive;
mod hours;
mod imagination;
mod lifestyle;
mod living;
mod moment;
mod state;
mod task;

pub use beliefs::Topic;
pub use drive::Drive;
pub use lifestyle::{Lifestyle, Module};
pub use living::Life;
pub use moment::{Journey, Moment};
pub use state::State;
pub use task::Task;

fn place(point: [f64; 2]) -> crate::Result<[f64; 2]> {
    point.into_iter().try_for_each(|it| crate::error::within("a coordinate", it, -1e9..=1e9).map(drop))?;
    Ok(point)
}
