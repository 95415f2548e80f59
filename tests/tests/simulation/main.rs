//! The whole simulation, through its public API. It is one binary, so that it links once.
#![allow(clippy::unwrap_used)]

mod following;
mod refusals;
mod sample;
mod saving;
mod seeds;
mod support;
mod threads;
