//! One identity at three levels of detail (Seele 2021, section 6.3).

mod closures;
mod detail;
mod embodying;
mod focus;
mod gates;
mod grid;
mod hosting;
mod jams;
mod observer;
mod occluders;
mod queued;
mod queues;
mod rejoining;
mod road_index;
mod sweeping;
mod visibility;

use ca2rve::road_network::{Point3, RoadId};
pub use detail::{Census, Detail, Level};
pub(crate) use focus::Focus;
use gates::Gates;
pub use grid::{QueuedGrid, QueuedGridBuilder};
pub(crate) use hosting::Hosting;
pub(crate) use jams::Jams;
pub use observer::Observer;
pub use occluders::{Occluders, Skyline};
pub use queued::QueuedVehicle;
pub(crate) use queued::Traveller;
pub(crate) use queues::{Passing, QueueTraffic, Queues};
pub(crate) use road_index::RoadIndex;
pub use visibility::Visibility;

use crate::AgentId;
use crate::world::World;

/// The parts that decide each vehicle's level, and hold those that have no body.
#[derive(Default)]
pub(crate) struct Levels {
    pub queues: Queues,
    pub hosting: Hosting,
    pub focus: Focus,
    pub jams: Jams,
}

impl Levels {
    pub fn census(&self, world: &World) -> Census {
        let members = world.vehicles.all();
        let cognitive = members.iter().filter(|member| member.level == Level::Cognitive).count();
        Census { cognitive, simplified: members.len() - cognitive, mesoscopic: self.queues.len() }
    }

    pub fn level_of(&self, id: AgentId, world: &World) -> Option<Level> {
        let queued = || self.queues.get(id, &world.setup).map(|_| Level::Mesoscopic);
        world.vehicles.get(id).map(|member| member.level).or_else(queued)
    }

    /// Whether the traffic on `road` is in a queue.
    pub fn queues_on(&self, road: RoadId) -> bool {
        self.queues.are_open() && !self.hosting.is_hosted(road)
    }

    /// Whether a vehicle can set out in the queue of `road`, which may be up to `share` full.
    pub fn can_queue(&mut self, road: RoadId, share: f64) -> bool {
        self.queues.is_at_most_full(road, share)
            && !self.hosting.is_draining(road)
            && self.queues.ask_for_room(road)
    }

    /// As [`World::retire`], and frees its pin unless the driver walks on.
    pub fn retire(&mut self, id: AgentId, world: &mut World) {
        if !world.itinerants.contains(id) {
            self.focus.forget(id);
        }
        world.retire(id);
    }

    /// Chooses the levels if that is due, and gives bodies to those on hosted roads.
    pub fn review(&mut self, world: &mut World) {
        let Self { queues, hosting, focus, .. } = self;
        if focus.begin_review(world, queues) {
            hosting.review(focus, world, queues);
            focus.share_out_cognition(world);
            if queues.are_open() {
                world.people.review(&focus.circles(world, queues));
            }
        }
        sweeping::sweep_queues(self, world);
    }

    /// Runs the queues to the end of this step. Those who come to a hosted road get a body.
    pub fn advance_queues(&mut self, world: &mut World) {
        let Self { queues, hosting, focus, jams } = self;
        let Some(graph) = queues.graph().cloned() else { return };
        jams.update(world, queues);
        world.journal.count_queued_updates(queues.len());
        queues.advance(Gates { world, hosting, focus, jams, graph });
    }

    /// Takes the body from each who has come onto a road with a queue.
    pub fn rejoin_queues(&mut self, world: &mut World) {
        if self.queues.are_open() {
            rejoining::rejoin_queues(self, world);
        }
    }
}

/// Where a player, or a vehicle or a person at any level, is.
pub(crate) fn whereabouts(id: AgentId, world: &World, queues: &Queues) -> Option<Point3<f64>> {
    let queued = || {
        let (lane, s) = queues.get(id, &world.setup)?.place(world.map())?;
        Some(world.map()[lane].line().at(s).0)
    };
    let person = || world.people.position_of(id).or_else(|| world.itinerants.last_seen(id));
    world.centre_of(id).or_else(queued).or_else(person)
}
