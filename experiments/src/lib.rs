//! The published experiments, measured again. Each gives a [`Report`] of what was published beside
//! what was measured.
//!
//! ```
//! use ca2rve_experiments::{Options, run};
//!
//! let report = run("senses", &Options::default())?;
//! println!("{report}");
//! assert!(report.holds());
//! # Ok::<(), ca2rve_experiments::ExperimentError>(())
//! ```

mod anticipation;
mod attention;
mod corridor;
mod crashes;
mod crossroads;
mod crosswalk;
mod drivers;
mod error;
mod exhibit;
mod expo;
mod narrowed_road;
mod people;
mod playground;
mod plot;
pub mod replay;
mod report;
mod rimea;
mod roads;
mod scale;
mod senses;
mod sensors;
mod statistics;

pub use error::ExperimentError;
pub use report::{Finding, Report};

type Experiment = fn(&Options) -> Result<Report, ExperimentError>;

const EXPERIMENTS: &[(&str, Experiment)] = &[
    ("crossroads", crossroads::run),
    ("narrowed-road", narrowed_road::run),
    ("sensors", sensors::run),
    ("attention", attention::run),
    ("crosswalk", crosswalk::run),
    ("senses", senses::run),
    ("scale", scale::run),
    ("playground", playground::run),
    ("anticipation", anticipation::run),
    ("expo", expo::run),
    ("corridor", corridor::run),
    ("people", people::run),
    ("crashes", crashes::run),
    ("rimea", rimea::run),
];

/// How an experiment is run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Decides every random draw.
    pub seed: u64,
    /// Fewer and shorter runs, for tests.
    pub quick: bool,
}

impl Options {
    /// Sets the seed, which is 0 by default.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Asks for fewer and shorter runs.
    #[must_use]
    pub fn with_quick(self, quick: bool) -> Self {
        Self { quick, ..self }
    }
}

/// The names that [`run`] accepts.
pub fn names() -> impl Iterator<Item = &'static str> {
    EXPERIMENTS.iter().map(|(name, _)| *name)
}

/// Runs one experiment. A claim that does not hold is a finding, not an error.
///
/// # Errors
/// If there is no such experiment, or it cannot be set up or drawn.
pub fn run(name: &str, options: &Options) -> Result<Report, ExperimentError> {
    let found = EXPERIMENTS.iter().find(|(known, _)| *known == name);
    let (_, experiment) = found.ok_or_else(|| ExperimentError::Unknown(name.to_owned()))?;
    experiment(options)
}
