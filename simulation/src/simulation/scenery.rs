//! Lights, obstacles, props and signs.

use ca2rve::road::{Lights, Obstacle, Prop, SpeedSign};
use ca2rve::road_network::{PlanId, SegmentId};

use super::Simulation;
use crate::{AgentId, SimulationError};

impl Simulation {
    /// The traffic lights.
    pub fn lights(&self) -> &Lights {
        self.world.scene.lights()
    }

    /// Holds a signal plan in one of its phases, or with `None` lets it run on.
    ///
    /// # Errors
    /// If the map has no such plan, or the plan no such phase.
    pub fn hold_lights(&mut self, plan: PlanId, phase: Option<usize>) -> Result<(), SimulationError> {
        Ok(self.world.scene.lights_mut().hold(&self.world.setup.map, plan, phase)?)
    }

    /// The obstacles on the road.
    pub fn obstacles(&self) -> impl Iterator<Item = (AgentId, &Obstacle)> {
        self.world.scenery.obstacles()
    }

    /// The lanes that [`Command::Close`](crate::Command::Close) has closed.
    pub fn closed_lanes(&self) -> &[SegmentId] {
        self.world.scenery.closed()
    }

    /// The things that block the view.
    pub fn props(&self) -> impl Iterator<Item = (AgentId, &Prop)> {
        self.world.scenery.props()
    }

    /// The speed signs that the host has put up.
    pub fn signs(&self) -> impl Iterator<Item = (AgentId, &SpeedSign)> {
        self.world.scenery.signs()
    }

    /// Puts an obstacle on the road. [`remove`](Self::remove) takes it away again.
    ///
    /// # Errors
    /// If a vehicle is beside the place, or could not stop before it.
    pub fn place(&mut self, obstacle: Obstacle) -> Result<AgentId, SimulationError> {
        self.world.freeze();
        if !self.world.scene.traffic().has_room_to_place(&obstacle) {
            return Err(self.world.no_room_at(obstacle.place()));
        }
        Ok(self.world.change_scenery(|scenery, ids| scenery.add_obstacle(obstacle, ids)))
    }

    /// As [`place`](Self::place), before the first step: whoever of the fleet stands in the way
    /// comes in elsewhere instead.
    #[cfg(feature = "scenario")]
    pub(crate) fn place_at_the_start(&mut self, obstacle: Obstacle) -> Result<AgentId, SimulationError> {
        /// More than the narrows beside an obstacle reaches beyond its ends.
        const CLEARED: f64 = 30.0;
        let reach = obstacle.size().length() / 2.0 + CLEARED;
        let near = self
            .members()
            .iter()
            .filter(|member| (member.body().centre() - obstacle.centre()).norm() < reach);
        for id in near.map(|member| member.id).collect::<Vec<_>>() {
            self.levels.retire(id, &mut self.world);
            self.world.setup.settings.enrolment.unseat(id);
            self.world.journal.withdraw_departure();
        }
        self.place(obstacle)
    }

    /// Puts up things that block the view, and returns their ids.
    pub fn place_props(&mut self, props: impl IntoIterator<Item = Prop>) -> Vec<AgentId> {
        self.world.change_scenery(|scenery, ids| {
            props.into_iter().map(|prop| scenery.add_prop(prop, ids)).collect()
        })
    }

    /// Puts up a speed sign.
    pub fn place_sign(&mut self, sign: SpeedSign) -> AgentId {
        self.world.change_scenery(|scenery, ids| scenery.add_sign(sign, ids))
    }
}
