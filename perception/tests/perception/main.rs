//! The crate as its users see it.
#![allow(clippy::unwrap_used)]

mod attention;
mod gaze;
mod lane;
mod memory;
mod support;
