//! Levels of detail.

use ca2rve::road_network::{Point3, RoadId};

use super::Simulation;
use crate::{AgentId, Census, Level, Observer, QueuedVehicle, SimulationError, Visibility};

impl Simulation {
    /// How many agents are at each level.
    pub fn census(&self) -> Census {
        self.levels.census(&self.world)
    }

    /// The level of the agent, while it is on the road.
    pub fn level_of(&self, id: AgentId) -> Option<Level> {
        self.levels.level_of(id, &self.world)
    }

    /// Whether vehicles have bodies on `road`. Elsewhere they are in its queue.
    pub fn is_hosted(&self, road: RoadId) -> bool {
        self.map().road(road).is_some() && !self.levels.queues_on(road)
    }

    /// The agent, while it is in a queue.
    pub fn queued_vehicle(&self, id: AgentId) -> Option<QueuedVehicle<'_>> {
        self.levels.queues.get(id, &self.world.setup)
    }

    /// Everybody in the queues, road by road.
    pub fn queued_vehicles(&self) -> impl Iterator<Item = QueuedVehicle<'_>> {
        self.levels.queues.iter(&self.world.setup)
    }

    /// Where the observers were when the levels were last chosen, which is at most 0.5 s ago.
    pub fn observers(&self) -> impl Iterator<Item = Point3<f64>> + '_ {
        self.levels.focus.observers().positions()
    }

    /// The vehicles and people that observers follow.
    pub fn followed(&self) -> impl Iterator<Item = AgentId> + '_ {
        self.levels.focus.observers().followed()
    }

    /// Whether there are observers, though they may have nobody to follow yet.
    pub fn is_observed(&self) -> bool {
        !self.levels.focus.observers().is_empty()
    }

    /// Replaces the observers. A host whose camera moves or jumps calls it before each step.
    ///
    /// # Errors
    /// If everybody is cognitive anyway, a point is not within 10⁸ m of the origin, or there is no
    /// such agent to follow.
    pub fn set_observers(&mut self, observers: &[Observer]) -> Result<(), SimulationError> {
        self.levels.focus.set_observers(observers, &self.world, &self.levels.queues)
    }

    /// Keeps an agent at `level` wherever it is, or with `None` lets the observers decide again.
    /// It changes level as soon as there is room. Roads are hosted around an agent that keeps its body.
    ///
    /// # Errors
    /// If there is no such agent, the simulation has no queues to pin it to, or the budget of
    /// cognitive agents is used up by pins.
    pub fn pin(&mut self, id: AgentId, level: Option<Level>) -> Result<(), SimulationError> {
        self.level_of(id).or(self.person(id).map(|it| it.level)).ok_or(SimulationError::UnknownAgent(id))?;
        self.levels.focus.pin(id, level, &self.world.setup.settings, &self.levels.queues)
    }

    /// Lets observers see by visibility sets, or with `None` by distance alone.
    ///
    /// # Errors
    /// If the sets were baked for another map, or the simulation has no queues.
    pub fn set_visibility(&mut self, visibility: Option<Visibility>) -> Result<(), SimulationError> {
        self.levels.focus.set_visibility(visibility, self.world.map(), &self.levels.queues)
    }
}
