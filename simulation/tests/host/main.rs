//! The layer that engines and bindings stand on.
#![allow(clippy::unwrap_used)]

mod frames;
mod individual;
mod space;
#[cfg(feature = "scenario")]
mod text;
