//! A designer's and a player's hold on the simulation.

mod command;
mod conduct;
mod execute;
mod groups;
mod near_miss;
mod players;
mod spawn;
mod triggers;

pub use command::{Command, Who};
#[cfg(feature = "scenario")]
pub(crate) use execute::lane_named;
pub use groups::Group;
pub(crate) use groups::{add_trees, draw_group};
use near_miss::Watch;
pub(crate) use players::Playing;
use serde::{Deserialize, Serialize};
pub use spawn::Spawn;
use triggers::Armed;
pub use triggers::{Condition, Happening, Trigger};

use crate::{AgentId, Simulation, Walk};

/// The part of the state that belongs to this module.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Control {
    pub players: Vec<Playing>,
    watch: Watch,
    triggers: Vec<Armed>,
    /// Drivers who get out and walk once they stand.
    parking: Vec<(AgentId, Walk)>,
    /// The names of those who have left in this step, by which its events can still be matched.
    pub left: Vec<(AgentId, Box<str>)>,
}

impl Simulation {
    /// The end of a step: all of this reads its events, and adds to them.
    pub(crate) fn direct(&mut self) {
        self.let_drivers_out();
        self.judge_players();
        self.look_for_near_misses();
        self.pull_triggers();
        self.state.control.left.clear();
    }
}
