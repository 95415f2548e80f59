//! The program, run as a user runs it. It is one binary, so that it links once.
#![allow(clippy::unwrap_used)]

mod bad_input;
mod laboratory;
mod levels;
mod network;
mod overwriting;
mod recordings;
mod replay;
mod run;
mod scenario;
mod study;
mod sumo;
mod support;
mod tree;
