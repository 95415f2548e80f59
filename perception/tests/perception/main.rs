//! The crate as its users see it.
#![allow(clippy::unwrap_used)]

mod attention;
mod awareness;
mod events;
mod gaze;
mod hearing;
mod images;
mod lane;
mod long_term;
mod memory;
mod refusals;
mod scene;
mod seev;
mod sight;
mod support;
