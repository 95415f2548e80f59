//! The second stage: percepts, sorted into what each thing is to the driver.

mod others;
mod sorting;
mod waiting;
mod way;

pub use others::{Crossing, Neighbour, NextLane, Person};
pub(crate) use sorting::Belief;
pub use sorting::Picture;
pub(crate) use waiting::WAITING;
pub use waiting::Wait;
pub use way::{Junction, Way};
