//! Trips that wait for their time, and then for room.

use std::collections::{BTreeMap, VecDeque};

use ca2rve::driver::{Errand, Journey};
use ca2rve::road_network::RoadId;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::start::{FULL, vehicle_for};
use crate::levels::{Levels, Traveller};
use crate::setup::Assignment;
use crate::world::World;
use crate::{AgentId, Event, Trip};

/// So many trips that wait for one road are looked through in a step.
const LOOKED_THROUGH: usize = 256;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Timetable {
    /// By the bits of their departure time, which sort as the times do.
    future: BTreeMap<(u64, AgentId), Trip>,
    /// Those that are due, in a line for each first road.
    due: BTreeMap<RoadId, VecDeque<(AgentId, Trip)>>,
}

impl Timetable {
    /// How many trips are due, but have found no room yet.
    pub fn waiting(&self) -> usize {
        self.due.values().map(VecDeque::len).sum()
    }

    /// How many have not departed yet.
    pub fn to_come(&self) -> usize {
        self.future.len() + self.waiting()
    }

    /// Those that have not departed yet.
    pub fn trips(&self) -> impl Iterator<Item = &Trip> {
        self.future.values().chain(self.due.values().flatten().map(|(_, trip)| trip))
    }

    pub fn cancel(&mut self, id: AgentId) {
        self.future.retain(|&(_, other), _| other != id);
        self.due.values_mut().for_each(|line| line.retain(|(other, _)| *other != id));
    }

    /// The trip has to be [complete](super::complete).
    pub fn add(&mut self, id: AgentId, trip: Trip) {
        self.future.insert((trip.depart.abs().to_bits(), id), trip);
    }

    pub fn depart_due_trips(&mut self, world: &mut World, levels: &mut Levels) {
        let now = world.now();
        while let Some(next) = self.future.first_entry().filter(|next| next.get().depart <= now + 1e-6) {
            let ((_, id), trip) = next.remove_entry();
            self.due.entry(trip.roads[0]).or_default().push_back((id, trip));
        }
        self.due.retain(|&road, line| {
            if levels.queues_on(road) {
                depart_into_queue(road, line, world, levels);
            } else {
                depart_with_bodies(line, world);
            }
            !line.is_empty()
        });
    }
}

fn depart_with_bodies(line: &mut VecDeque<(AgentId, Trip)>, world: &mut World) {
    // Trips keep their order for each lane that is asked for, and one that waits holds up no other lane.
    let (mut place, mut waiting) = (0, SmallVec::<[Option<usize>; 8]>::new());
    while let Some((id, trip)) = line.get(place).filter(|_| place < LOOKED_THROUGH) {
        let is_its_turn = !waiting.contains(&trip.lane);
        let Some(vehicle) = is_its_turn.then(|| vehicle_for(*id, trip, &waiting, world)).flatten() else {
            waiting.extend(is_its_turn.then_some(trip.lane));
            place += 1;
            continue;
        };
        let Some((id, trip)) = line.remove(place) else { break };
        let delay = (world.now() - trip.depart).max(0.0) as f32;
        let (errand, has_own_top_speed) = (Errand::Trip(trip.roads), trip.top_speed.is_some());
        let assignment =
            Assignment { errand, halts: trip.halts, particulars: trip.particulars, has_own_top_speed };
        let member = world.depart(id, vehicle, assignment);
        (member.name, member.delay) = (trip.name, delay);
    }
}

fn depart_into_queue(
    road: RoadId,
    line: &mut VecDeque<(AgentId, Trip)>,
    world: &mut World,
    levels: &mut Levels,
) {
    let share = |trip: &Trip| if trip.place.is_some() { 1.0 } else { FULL };
    while line.front().is_some_and(|(_, trip)| levels.can_queue(road, share(trip))) {
        let Some((id, trip)) = line.pop_front() else { break };
        let (now, journey) = (world.now(), Journey::new(Errand::Trip(trip.roads), trip.halts));
        let usual = Traveller::new(world.map(), journey, road, trip.kind, now);
        let traveller = Traveller {
            size: trip.size.unwrap_or(usual.size),
            top_speed: trip
                .top_speed
                .unwrap_or_else(|| world.setup.top_speed_of(id, trip.kind, usual.top_speed)),
            delay: (now - trip.depart).max(0.0) as f32,
            kept: false,
            character: world.itinerants.character_of(id).map(|it| it.clone().into()),
            name: trip.name,
            particulars: trip.particulars,
            ..usual
        };
        world.journal.record(Event::Departed(id));
        levels.queues.enqueue(id, traveller, trip.place.unwrap_or(0.0), world);
    }
}
