//! Scripted riders take the lessons.
#![allow(clippy::unwrap_used)]

mod conduct;
mod lessons;
mod pupil;
