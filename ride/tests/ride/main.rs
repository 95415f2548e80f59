//! Scripted riders take the lessons.
#![allow(clippy::unwrap_used)]

mod lessons;
mod pupil;
