//! The cognitive module of Reynaud et al. (2012, section 4).
//!
//! A [`Planner`] projects an agent's future through a [`Model`], and advises what is worth doing
//! early. [`Habits`] learns such a model from what happens. A [`Mission`] is a complex behaviour
//! with conditions. Planner and mission only propose: an [`Arbiter`](crate::choice::Arbiter) keeps
//! the last word. [`life`](crate::life) puts all of them together.

mod growth;
mod habits;
mod mission;
mod planner;
mod projection;
mod search;

pub use growth::Growth;
pub use habits::{Fact, Habits, Pattern, Rule};
pub use mission::{Condition, Mission, Outcome, Progress, Stage};
pub use planner::{Advice, Planner, Planning};
pub use projection::{Model, Phase};
