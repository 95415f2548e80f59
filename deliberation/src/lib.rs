//! Needs, goals, anticipation and fuzzy assessment for virtual people.
//!
//! | module | gives | after |
//! |---|---|---|
//! | [`needs`] | tiredness, happiness, anxiety, and goals that follow from them | Luengo and Iglesias |
//! | [`choice`] | one action from the proposals of any number of modules | Reynaud et al. 2012 |
//! | [`foresight`] | anticipatory planning, learned habits and missions | Reynaud et al. 2012 |
//! | [`life`] | a daily life made of those two | |
//! | [`bdi`] | the loop from noticed data to actions and emotions | Sinclair et al. 2023 |
//! | [`comparison`] | tests of agents against people | Sinclair et al. 2023 |
//!
//! Nothing here senses or moves: the caller says what the agent knows, and carries out what it
//! chose. Definitions are immutable and shared. The feature `serde` serializes each agent's state,
//! and refuses to load a value that is out of range.
//!
//! ```
//! use ca2rve_deliberation::choice::{Arbiter, Proposal, Repertoire};
//! use ca2rve_deliberation::personality::Profile;
//!
//! let mut builder = Repertoire::builder();
//! builder.action("tap").action("café").action("phone");
//! builder.any_of("drink", ["tap", "café"]).any_of("chat", ["phone", "café"]);
//! let repertoire = builder.build()?;
//! let desires =
//!     [Proposal::new(repertoire.find("drink")?, 0.5)?, Proposal::new(repertoire.find("chat")?, 0.3)?];
//!
//! // The café serves both desires, so it beats what serves only one.
//! let profile = Profile::default();
//! let mut arbiter = Arbiter::new(&repertoire, &profile, &());
//! arbiter.hear(1.0, desires);
//! assert_eq!(arbiter.preferred().map(|(action, _)| repertoire.name(action)), Some("café"));
//! # Ok::<(), ca2rve_deliberation::Error>(())
//! ```

pub mod bdi;
mod checked;
pub mod choice;
pub mod comparison;
mod error;
pub mod foresight;
pub mod life;
pub mod needs;

pub use ca2rve_emotion as emotion;
pub use ca2rve_personality as personality;
pub use error::{Error, Result};

/// The host's name for a kind of thing or a circumstance: a bench, the physics booth, rain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tag(pub u16);
