//! The whole simulation, through its public API. It is one binary, so that it links once.
#![allow(clippy::unwrap_used)]

mod animation;
mod any_road;
mod blockages;
mod commands;
mod dynamics;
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
mod physics;
mod pinned;
mod players;
mod plugins;
mod random_towns;
mod rays;
mod refusals;
mod sample;
mod saving;
mod scenarios;
mod seeds;
mod senses;
mod sharing;
mod simplified;
mod splines;
mod streets;
mod support;
mod threads;
mod unseen;
