//! What a host puts on and beside the road.

use ca2rve::ObjectId;
use ca2rve::road::{Obstacle, Prop, SpeedSign, Traffic};
use serde::{Deserialize, Serialize};

use crate::walk::Walking;
use crate::{AgentId, Simulation, SimulationError, Walk};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Scenery {
    pub obstacles: Vec<(ObjectId, Obstacle)>,
    pub props: Vec<(ObjectId, Prop)>,
    signs: Vec<(ObjectId, SpeedSign)>,
}

impl Scenery {
    pub fn show(&self, traffic: &mut Traffic) {
        traffic.set_obstacles(self.obstacles.clone());
        traffic.set_props(self.props.iter().map(|&(_, prop)| prop));
        traffic.set_signs(self.signs.clone());
    }

    /// Whether there was such a thing.
    pub fn remove(&mut self, id: AgentId) -> bool {
        fn take<T>(things: &mut Vec<(ObjectId, T)>, id: ObjectId) -> bool {
            things.iter().position(|(other, _)| *other == id).map(|index| things.remove(index)).is_some()
        }
        take(&mut self.obstacles, id.object())
            || take(&mut self.props, id.object())
            || take(&mut self.signs, id.object())
    }
}

fn listed<T>(things: &[(ObjectId, T)]) -> impl Iterator<Item = (AgentId, &T)> {
    things.iter().map(|(id, thing)| (AgentId(id.0), thing))
}

impl Simulation {
    /// Puts an obstacle on the road. [`remove`](Self::remove) takes it away again.
    ///
    /// # Errors
    /// If a vehicle is beside the place, or could not stop before it.
    pub fn place(&mut self, obstacle: Obstacle) -> Result<AgentId, SimulationError> {
        self.freeze();
        if !self.traffic.has_room_to_place(&obstacle) {
            let (lane, s) = obstacle.place();
            return Err(SimulationError::NoRoom { lane: self.map().name(lane).into(), s });
        }
        let id = self.state.new_id();
        self.state.scenery.obstacles.push((id.object(), obstacle));
        self.show_scenery();
        Ok(id)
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
            self.retire(id);
            self.state.statistics.departed -= 1;
        }
        self.place(obstacle)
    }

    /// Puts up things that block the view, and returns their ids.
    pub fn place_props(&mut self, props: impl IntoIterator<Item = Prop>) -> Vec<AgentId> {
        let place = |prop| {
            let id = self.state.new_id();
            self.state.scenery.props.push((id.object(), prop));
            id
        };
        let ids = props.into_iter().map(place).collect();
        self.show_scenery();
        ids
    }

    /// Puts up a speed sign.
    pub fn place_sign(&mut self, sign: SpeedSign) -> AgentId {
        let id = self.state.new_id();
        self.state.scenery.signs.push((id.object(), sign));
        self.show_scenery();
        id
    }

    /// The obstacles on the road.
    pub fn obstacles(&self) -> impl Iterator<Item = (AgentId, &Obstacle)> {
        listed(&self.state.scenery.obstacles)
    }

    /// The things that block the view.
    pub fn props(&self) -> impl Iterator<Item = (AgentId, &Prop)> {
        listed(&self.state.scenery.props)
    }

    /// The speed signs that the host has put up.
    pub fn signs(&self) -> impl Iterator<Item = (AgentId, &SpeedSign)> {
        listed(&self.state.scenery.signs)
    }

    /// A driver's vehicle becomes an obstacle, and the driver walks on.
    pub(crate) fn leave_vehicle(&mut self, parked: Obstacle, driver: AgentId, walk: Walk) {
        let id = self.state.new_id();
        self.state.scenery.obstacles.push((id.object(), parked));
        self.state.walks.push(Walking { id: driver, walk });
        self.show_scenery();
    }

    fn show_scenery(&mut self) {
        self.state.scenery.show(&mut self.traffic);
        self.freeze();
    }
}
