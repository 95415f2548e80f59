//! Small trees with known results.

mod agent;
mod blackboard;
mod clocks;
mod errors;
#[cfg(feature = "xml")]
mod files;
mod semantics;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "xml")]
mod xml;
