//! The whole simulation, through its public API. It is one binary, so that it links once.
#![allow(clippy::unwrap_used)]

mod any_road;
mod blockages;
mod commands;
mod emergencies;
mod feelings;
mod following;
mod human;
mod jams;
mod lessons;
mod levels;
mod manoeuvres;
mod measures;
mod pedestrians;
mod pinned;
mod players;
mod plugins;
mod random_towns;
mod refusals;
mod sample;
mod saving;
mod scenarios;
mod seeds;
mod senses;
mod sharing;
mod simplified;
mod streets;
mod support;
mod threads;
mod unseen;
