//! The belief-desire-intention loop of Sinclair, Suwanwiwat and Lee (2023, Algorithm 1).
//!
//! In each round the caller [begins](Bdi::begin), lets each sensed [`Datum`] through with its
//! [chance](Bdi::chance_to_notice), and has the agent [notice](Bdi::notice) it. Four fuzzy layers
//! [`assess`] it as one of seven [`Behaviour`]s, a [`PriorityMemory`] ranks those, and the agent
//! [selects](Bdi::select) one of six [`Action`]s by its [`Experience`]. The caller carries that out
//! and [reports back](Bdi::finish). The source publishes no fuzzy rules and few constants, so those
//! here are this project's choice.
//!
//! ```
//! use ca2rve_deliberation::Tag;
//! use ca2rve_deliberation::bdi::{Action, Bdi, Datum, Kind, Respondent};
//! use ca2rve_deliberation::emotion::occ::OccModel;
//! use rand::SeedableRng;
//!
//! const PHYSICS: Tag = Tag(7);
//! let (model, mut rng) = (OccModel::builder().build()?, rand_pcg::Pcg32::seed_from_u64(1));
//! let answers = [5.0, 2.0, 6.0, 3.0, 6.0, 3.0, 5.0, 2.0, 5.0, 2.0];
//! let mut visitor = Bdi::new(&Respondent::from_tipi(answers, [1.0; 22], 0.3)?);
//! visitor.set_goal(Some(PHYSICS));
//!
//! visitor.begin(&model, 0.0, 1.0)?;
//! assert_eq!(visitor.select(&model, &mut rng).action, Action::Wander);
//!
//! visitor.begin(&model, 0.5, 1.0)?;
//! visitor.notice(&model, Datum::new(12, Kind::Booth, PHYSICS, [4.0, 2.0])?);
//! assert_eq!(visitor.select(&model, &mut rng).action, Action::GoToTarget);
//! # Ok::<(), ca2rve_deliberation::Error>(())
//! ```

mod assessment;
mod cycle;
mod datum;
mod experience;
mod feelings;
mod fuzzy;
mod memory;
mod respondent;

pub use assessment::{Behaviour, assess};
pub use cycle::{Bdi, Report, Strategy};
pub use datum::{Datum, Kind, Sound};
pub use experience::{Action, Experience};
pub use memory::{Entry, PriorityMemory};
pub use respondent::Respondent;

use ca2rve_personality::{Factor, Profile};

/// A trait from 0 to 1.
fn unit(profile: &Profile, factor: Factor) -> f64 {
    (profile.factor(factor).clamp(-1.0, 1.0) + 1.0) / 2.0
}
