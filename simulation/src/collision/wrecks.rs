//! What becomes of those who collide, until they are towed away.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Account, impact};
use crate::levels::Levels;
use crate::measures::{ConflictType, Meeting, Mover};
use crate::setup::Purpose;
use crate::world::World;
use crate::{AgentId, Event};

const PRESSING_ROUNDS: usize = 3;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Wreck {
    towed_at: f64,
    id: AgentId,
}

/// Each who has crashed is listed once, in the order of crashing.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Wrecks {
    wrecks: VecDeque<Wreck>,
}

impl Wrecks {
    /// The response to a new contact.
    pub fn collide(&mut self, agents: [AgentId; 2], world: &mut World) {
        let (now, [a, b]) = (world.now(), agents);
        let account = |own, other| world.vehicles.get(own).map(|member| Account::of(member, other, now));
        let accounts = [account(a, b), account(b, a).filter(|_| a != b)].into_iter().flatten().collect();
        let parties = agents.map(|id| Mover::find(world, id).map(|it| (it.print, it.kind)));
        let crash_type = parties[0]
            .zip(parties[1])
            .filter(|_| a != b)
            .map(|(a, b)| Meeting::of([a, b], world.map()).conflict_type);
        // A walker takes no momentum, and an obstacle takes all. Two vehicles share theirs as they press on.
        let is_stopped =
            agents.iter().any(|&id| world.vehicles.get(id).is_none() && !world.people.contains(id));
        let towed_at = now + world.setup.settings.towing;
        for id in agents {
            if let Some(member) = world.vehicles.get_mut(id) {
                member.agent.crash(if is_stopped { 0.0 } else { member.body().speed() });
            } else if !world.people.knock_down(id) {
                continue;
            }
            if !self.lists(id) {
                self.wrecks.push_back(Wreck { towed_at, id });
            }
        }
        world.journal.record(Event::Collision {
            agents,
            accounts,
            crash_type: crash_type.unwrap_or(ConflictType::Obstacle),
        });
    }

    /// Keeps the vehicles that touch from going farther into each other. A few rounds pass a push along a line.
    pub fn press(touching: &[[AgentId; 2]], world: &mut World) {
        for &pair in touching.iter().cycle().take(PRESSING_ROUNDS * touching.len()) {
            let [Some(a), Some(b)] = pair.map(|id| world.vehicles.get(id)) else { continue };
            for (id, velocity) in pair.into_iter().zip(impact::velocities_after(a.body(), b.body())) {
                world
                    .vehicles
                    .get_mut(id)
                    .into_iter()
                    .for_each(|member| member.agent.body_mut().push_to(velocity));
            }
        }
    }

    pub fn lists(&self, id: AgentId) -> bool {
        self.wrecks.iter().any(|wreck| wreck.id == id)
    }

    pub fn cancel_towing(&mut self, id: AgentId) {
        self.wrecks.retain(|wreck| wreck.id != id);
    }

    /// Takes away those whose time has come.
    pub fn tow(&mut self, world: &mut World, levels: &mut Levels) {
        while let Some(&Wreck { id, .. }) = self.wrecks.front().filter(|wreck| wreck.towed_at <= world.now())
        {
            self.wrecks.pop_front();
            if world.vehicles.get(id).is_some() || world.people.contains(id) {
                let mut rng = world.rng_now(id, Purpose::Replacement);
                if world.people.contains(id) {
                    world.itinerants.remove(id);
                }
                world.people.take_away(id, &world.setup, &mut world.ids, &mut rng);
                levels.retire(id, world);
                world.journal.record(Event::Towed(id));
            }
        }
    }
}
