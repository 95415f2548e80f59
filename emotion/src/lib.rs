//! Emotions that rise, fade and bend a personality.
//!
//! An agent's emotions turn its static profile into a dynamic one, from which the same task
//! parameters then give other behaviour. [`EmotionModel`] is the model of Seele (2021), [`occ`]
//! has 22 named emotions that spread through a crowd, and [`Affect`] stands for either or none.
//! The feature `serde` serializes models and states, and checks them on the way in.
//!
//! ```
//! use ca2rve_emotion::personality::{Prototype, TaskParameter};
//! use ca2rve_emotion::{EmotionModel, Incident};
//!
//! let model = EmotionModel::crossroads(); // shared by all agents
//! let (driver, mut feelings) = (Prototype::Resilient.profile(), model.neutral());
//! let politeness = TaskParameter::politeness();
//!
//! let kept_waiting = Incident::new(&[0.2, 0.0])?; // negative, positive
//! for _second in 0..60 {
//!     model.advance(&mut feelings, 1.0);
//!     model.experience(&mut feelings, &driver, &kept_waiting);
//! }
//! assert!(politeness.value(&model.dynamic_profile(&feelings, &driver)) < 0.5);
//!
//! model.advance(&mut feelings, 3600.0);
//! assert_eq!(model.dynamic_profile(&feelings, &driver), driver);
//! # Ok::<(), ca2rve_emotion::Error>(())
//! ```

mod affect;
mod dimension;
mod error;
mod fading;
mod incident;
mod model;
mod mood;
pub mod occ;
mod state;

pub use affect::{Affect, AffectState};
pub use ca2rve_personality as personality;
pub use dimension::Dimension;
pub use error::{Error, Result};
pub use incident::Incident;
pub use model::{EmotionModel, EmotionModelBuilder};
pub use mood::Mood;
pub use state::EmotionalState;

/// The position of negative emotion in the stock models, their incidents and their states.
pub const NEGATIVE: usize = 0;
/// The position of positive emotion in the stock models, their incidents and their states.
pub const POSITIVE: usize = 1;

/// Fading only nears 0, so an intensity or a mood that fades below this becomes 0.
pub const NEGLIGIBLE: f64 = 1e-6;
