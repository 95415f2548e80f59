//! Vehicles that spend a stop off the road.

use serde::{Deserialize, Serialize};

use crate::world::World;
use crate::{AgentId, Member};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bays {
    parked: Vec<Member>,
}

impl Bays {
    pub fn all(&self) -> &[Member] {
        &self.parked
    }

    pub fn take_in(&mut self, id: AgentId, world: &mut World) {
        if let Some(mut member) = world.vehicles.remove(id) {
            // It is no longer among the poses, so a host takes it for gone.
            member.agent.body_mut().detach();
            self.parked.push(member);
        }
    }

    /// Returns whether it was there.
    pub fn remove(&mut self, id: AgentId) -> bool {
        self.parked.extract_if(.., |member| member.id == id).count() > 0
    }

    /// Each whose stop is over pulls out where it pulled in, once there is room.
    pub fn let_out(&mut self, world: &mut World) {
        let mut place = 0;
        while let Some(member) = self.parked.get(place) {
            let is_over = member.agent.mind().halted_until().is_none_or(|until| until <= world.now());
            if is_over && world.has_room_for(member.body()) {
                world.vehicles.reinsert(Member { standing: 0.0, ..self.parked.remove(place) });
            } else {
                place += 1;
            }
        }
    }
}
