//! A designer's hold on the simulation: commands, triggers and groups of drivers.

pub(crate) mod check;
mod command;
mod groups;
mod parking;
mod playback;
mod spawn;
mod triggers;

pub(crate) use check::lane_named;
pub use command::{Command, Who};
pub use groups::Group;
pub(crate) use groups::{add_groups, draw_group};
pub(crate) use parking::Parking;
pub use playback::Playback;
pub use spawn::Spawn;
pub(crate) use triggers::{CommandTarget, Triggers};
pub use triggers::{Condition, Happening, Trigger};
