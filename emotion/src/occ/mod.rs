//! The 22 emotions of Ortony, Clore and Collins (OCC), as Sinclair, Suwanwiwat and Lee (2023,
//! section 3.9) give them to a crowd: appraised, decaying, and catching.
//!
//! ```
//! use ca2rve_emotion::occ::{Appraisal, Emotion, OccModel};
//! use ca2rve_emotion::personality::Prototype;
//!
//! let model = OccModel::builder().build()?;
//! let (victim, mut feelings) = (Prototype::Overcontrolled.profile(), model.neutral());
//! let robbed = Appraisal::new().event(-0.8).action_of_other(-0.9);
//! model.appraise(&mut feelings, &victim, &robbed)?;
//! assert!(feelings.intensity(Emotion::Anger) > model.threshold(&victim));
//!
//! // A bystander two metres away watches for ten seconds.
//! let (bystander, mut sympathy) = (Prototype::Resilient.profile(), model.neutral());
//! model.catch(&mut sympathy, &bystander, &model.expression(&feelings, &victim), 2.0, 10.0)?;
//! assert!(sympathy.intensity(Emotion::Anger) > 0.5);
//! # Ok::<(), ca2rve_emotion::Error>(())
//! ```

mod appraisal;
mod contagion;
mod emotion;
mod model;
mod state;

pub use appraisal::Appraisal;
pub use contagion::Expression;
pub use emotion::Emotion;
pub use model::{OccModel, OccModelBuilder};
pub use state::OccState;
