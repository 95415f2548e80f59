//! What engines need: any frame rate, poses in bulk, their own axes.

#[cfg(feature = "scenario")]
mod options;
mod totals;

#[cfg(feature = "scenario")]
pub use options::{Input, Launched, Options, OptionsError};
pub use totals::Totals;
