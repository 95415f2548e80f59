//! People on foot.

use ca2rve::pedestrian::Passerby;
use ca2rve::road::Walker;

use super::Simulation;
use crate::{AgentId, Walk};

impl Simulation {
    /// Whether `id` has crashed or been knocked down, and waits to be taken away.
    pub(crate) fn is_wrecked(&self, id: AgentId) -> bool {
        self.wrecks.lists(id)
    }

    /// Everybody on foot.
    pub fn walkers(&self) -> impl Iterator<Item = (AgentId, Walker)> {
        self.world.people.walkers()
    }

    /// Everybody on foot who has a mind. [`walkers`](Self::walkers) lists their bodies too.
    pub fn pedestrians(&self) -> impl Iterator<Item = (AgentId, &Passerby)> {
        self.world.people.pedestrians()
    }

    /// One of the [`pedestrians`](Self::pedestrians).
    pub fn pedestrian(&self, id: AgentId) -> Option<&Passerby> {
        self.world.people.pedestrian(id)
    }

    /// Sets a person off on `walk`.
    pub fn add_walker(&mut self, walk: Walk) -> AgentId {
        let id = self.world.ids.issue();
        self.world.people.add_scripted(id, walk);
        self.world.freeze();
        id
    }
}
