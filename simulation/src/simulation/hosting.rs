//! What a host's own physics and geometry have a say in. The calls are public on [`Host`](crate::host::Host).

use ca2rve::road::{Chassis, HostSight, Motion, Sightline};

use super::Simulation;
use crate::{AgentId, Event, Level, SimulationError};

impl Simulation {
    pub(crate) fn attach(&mut self, id: AgentId, chassis: Chassis) -> Result<(), SimulationError> {
        let now = self.clock().now();
        let member = self.member_mut(id)?;
        member.agent.body_mut().attach(chassis, now)?;
        let from = std::mem::replace(&mut member.level, Level::Cognitive);
        member.agent.wake();
        if from != Level::Cognitive {
            self.world.journal.record(Event::Transferred { agent: id, from, to: Level::Cognitive });
        }
        self.levels.focus.review_soon();
        Ok(())
    }

    pub(crate) fn detach(&mut self, id: AgentId) -> Result<(), SimulationError> {
        self.member_mut(id)?.agent.body_mut().detach();
        self.levels.focus.review_soon();
        Ok(())
    }

    /// All of them, or none.
    pub(crate) fn report_motions(&mut self, motions: &[(AgentId, Motion)]) -> Result<(), SimulationError> {
        for &(id, motion) in motions {
            let body = self.member(id).ok_or(SimulationError::UnknownAgent(id))?.body();
            body.check_report(&motion).map_err(|cause| SimulationError::of_vehicle(id, cause))?;
        }
        for &(id, motion) in motions {
            // Only a second report of one vehicle can fail now.
            self.member_mut(id)?.agent.body_mut().report(motion).ok();
        }
        Ok(())
    }

    pub(crate) fn report_contact(&mut self, id: AgentId, other: AgentId) -> Result<(), SimulationError> {
        let has_crashed =
            self.member(id).ok_or(SimulationError::UnknownAgent(id))?.agent().mind().has_crashed();
        let prints = self.world.scene.footprints();
        if self.member(other).is_none() && prints.iter().all(|print| print.id != other) {
            return Err(SimulationError::UnknownAgent(other));
        }
        // Both parties' colliders tell of it, and in every frame.
        let is_known = has_crashed && self.member(other).is_none_or(|it| it.agent().mind().has_crashed());
        if !is_known || self.world.people.contains(other) && !self.wrecks.lists(other) {
            self.wrecks.collide([id.min(other), id.max(other)], &mut self.world);
        }
        Ok(())
    }

    /// Returns whether that is a change.
    pub(crate) fn set_host_sight(&mut self, is_on: bool) -> bool {
        let traffic = self.world.scene.traffic_mut();
        let changes = is_on != traffic.host_sight().is_some();
        if changes {
            traffic.set_host_sight(is_on.then(HostSight::default));
        }
        changes
    }

    /// Those of the next step's looks.
    pub(crate) fn sightlines(&mut self) -> Vec<Sightline> {
        if self.world.scene.vehicle_count() != self.members().len() {
            self.world.freeze();
        }
        let (setup, members, people) = (&self.world.setup, self.world.vehicles.all(), &self.world.people);
        self.world.scene.traffic_mut().sightlines(|traffic| {
            let cognitive = (0..members.len()).filter(|&index| members[index].level == Level::Cognitive);
            cognitive
                .filter_map(|index| traffic.view(index))
                .for_each(|it| it.rehearse(setup.species.sensor().range()));
            for (id, person) in people.in_the_street() {
                traffic
                    .street(id.object(), person.body(), person.intent())
                    .rehearse(setup.people.sensor().range());
            }
        })
    }

    pub(crate) fn host_sight_mut(&mut self) -> Option<&mut HostSight> {
        self.world.scene.traffic_mut().host_sight_mut()
    }
}
