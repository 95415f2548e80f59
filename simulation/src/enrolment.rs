//! How members come onto the road, and leave it.

use ca2rve::Agent;
use ca2rve::driver::Driver;
use ca2rve::keyed_rng;
use ca2rve::road::{Vehicle, VehicleKind};
use rand::Rng;

use crate::control::draw_group;
use crate::simulation::Purpose;
use crate::{AgentId, Event, Member, Simulation};

impl Simulation {
    pub(crate) fn admit(&mut self, id: AgentId, vehicle: Vehicle, mut driver: Driver) -> &mut Member {
        let shared = &self.shared;
        driver.set_distractible(shared.is_distractible(id));
        let driver = driver.with_tree(&shared.driving, draw_group(shared, id).0);
        let agent =
            Agent::new(shared.profile_of(id), driver, vehicle, shared.rng(id.0, Purpose::Mind).next_u64());
        let (level, set_out) = (shared.settings.embodied_level(), (self.state.clock.now(), 0.0));
        self.note_departure(id);
        self.enlist(Member {
            start: [],

            id,
            agent,
            level,
            set_out,
            standing: 0.0,
            delay: 0.0,
            kept: false,
            gave_up: false,
            name: None,
        })
    }

    pub(crate) fn note_departure(&mut self, id: AgentId) {
        self.state.statistics.departed += 1;
        self.events.push(Event::Departed(id));
    }

    pub(crate) fn enlist(&mut self, member: Member) -> &mut Member {
        let index = self.state.members.len();
        self.index.insert(member.id, index);
        self.state.members.push(member);
        &mut self.state.members[index]
    }

    /// Random numbers for one agent in this step.
    pub(crate) fn rng_now(&self, id: AgentId, purpose: Purpose) -> impl Rng + use<> {
        keyed_rng(self.shared.settings.seed, id.0, purpose as u64 | (self.clock().steps() + 1) << 8)
    }

    /// Takes a member off the road, and orders a replacement for one of the fleet.
    pub(crate) fn retire(&mut self, id: AgentId) {
        self.state.levels.forget(id);
        if let Some(gone) = self.index.get(&id).copied().map(|index| self.dismiss(index)) {
            self.state.missing[usize::from(gone.body().kind() == VehicleKind::Bicycle)] +=
                u64::from(gone.kept);
            self.state.control.left.extend(gone.name.map(|name| (id, name)));
        }
    }

    pub(crate) fn dismiss(&mut self, index: usize) -> Member {
        let gone = self.state.members.swap_remove(index);
        self.index.remove(&gone.id);
        if let Some(moved) = self.state.members.get(index) {
            self.index.insert(moved.id, index);
        }
        self.state.metres_left += gone.body().odometer();
        gone
    }
}
