//! Everything that has a body, the scene in which it is perceived, and the record of what it does.

mod conduct;
mod frozen_scene;
mod journal;
mod players;
mod recording;
mod scenery;
mod vacancies;
mod vehicles;

use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve::road_network::{Network, Point3, SegmentId};
use ca2rve::{Clock, keyed_rng};
pub(crate) use conduct::Referee;
use frozen_scene::Bodies;
pub(crate) use frozen_scene::FrozenScene;
pub(crate) use journal::{Journal, Leaver};
pub(crate) use players::{PlayerState, Players};
use rand::Rng;
pub(crate) use recording::Recording;
pub(crate) use scenery::Scenery;
use serde::{Deserialize, Serialize};
pub(crate) use vacancies::Vacancies;
pub(crate) use vehicles::Vehicles;

use crate::people::{Itinerants, People};
use crate::setup::{Assignment, Purpose, Setup};
use crate::{AgentId, Event, Member, SimulationError};

/// A vehicle enters at most this much slower than the one in front of it goes, in m/s.
const SLOWER: f64 = 4.0;

/// Hands out each identity once.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Ids {
    next: u64,
}

impl Ids {
    /// The one that will be issued next.
    pub fn peek(&self) -> AgentId {
        AgentId(self.next)
    }

    pub fn issue(&mut self) -> AgentId {
        self.next += 1;
        AgentId(self.next - 1)
    }
}

/// The parts that every stage of a step works on. Each keeps its own invariants, and the methods here
/// are those that take several of them.
pub(crate) struct World {
    pub setup: Setup,
    pub clock: Clock,
    pub ids: Ids,
    pub vehicles: Vehicles,
    pub vacancies: Vacancies,
    pub people: People,
    pub itinerants: Itinerants,
    pub players: Players,
    pub scenery: Scenery,
    pub scene: FrozenScene,
    pub journal: Journal,
}

impl World {
    pub fn new(setup: Setup, clock: Clock) -> Self {
        let scenery = Scenery::default();
        Self {
            scene: FrozenScene::new(&setup, &scenery),
            setup,
            clock,
            ids: Ids::default(),
            vehicles: Vehicles::default(),
            vacancies: Vacancies::default(),
            people: People::default(),
            itinerants: Itinerants::default(),
            players: Players::default(),
            scenery,
            journal: Journal::default(),
        }
    }

    pub fn map(&self) -> &Network {
        &self.setup.map
    }

    pub fn now(&self) -> f64 {
        self.clock.now()
    }

    /// The id of a new vehicle of the fleet or of a trip. A car goes to the first participant who waits.
    pub fn issue_for(&mut self, kind: VehicleKind) -> AgentId {
        let id = self.ids.issue();
        if kind == VehicleKind::Car {
            self.setup.settings.enrolment.seat_next(id);
        }
        id
    }

    /// Random numbers for one agent in this step.
    pub fn rng_now(&self, id: AgentId, purpose: Purpose) -> impl Rng + use<> {
        keyed_rng(self.setup.settings.seed, id.0, purpose as u64 | (self.clock.steps() + 1) << 8)
    }

    /// Brings the scene up to date with the bodies.
    pub fn freeze(&mut self) {
        self.freeze_on(1);
    }

    pub fn freeze_on(&mut self, threads: usize) {
        let Self { vehicles, people, players, scenery, .. } = self;
        let bodies = Bodies { members: vehicles.all(), people, players, scenery };
        self.scene.freeze(bodies, self.clock.now(), threads);
    }

    /// The vehicles that came after the last freeze. They first move in the next step.
    pub fn newcomers(&self) -> &[Member] {
        &self.vehicles.all()[self.scene.vehicle_count()..]
    }

    /// Lets `change` alter the scenery, and shows the result in the scene.
    pub fn change_scenery<T>(&mut self, change: impl FnOnce(&mut Scenery, &mut Ids) -> T) -> T {
        let result = change(&mut self.scenery, &mut self.ids);
        self.scene.show(&self.scenery);
        self.freeze();
        result
    }

    pub fn has_room_for(&self, vehicle: &Vehicle) -> bool {
        let mut newcomers = self.newcomers().iter();
        self.scene.traffic().has_room_for(vehicle) && newcomers.all(|other| !vehicle.crowds(other.body()))
    }

    pub fn no_room_at(&self, (lane, s): (SegmentId, f64)) -> SimulationError {
        SimulationError::NoRoom { lane: self.map().name(lane).into(), s }
    }

    /// The vehicle at the highest of a few speeds, up to `wanted`, at which there is room for it.
    pub fn fastest_entry(&self, vehicle: Vehicle, wanted: f64) -> Option<Vehicle> {
        let (lane, s) = vehicle.place();
        let lane = &self.map()[lane];
        let sight = self.setup.species.sensor().range();
        let allowed = lane.speed_limit(s).min(lane.bend_speed_squared(s).sqrt()).min(2.0 * sight.sqrt());
        let top = wanted.min(allowed).min(vehicle.top_speed());
        // Behind somebody fast it waits a moment for room, since a slow start would hold up all who come after.
        let ahead = self.scene.traffic().speed_beyond(vehicle.place().0, s).map(|speed| speed.min(top));
        let speeds = [top, ahead.unwrap_or(top), 0.5 * top, 0.0].into_iter();
        speeds
            .filter(|&speed| speed >= ahead.unwrap_or(0.0) - SLOWER)
            .filter_map(|speed| vehicle.clone().with_speed(speed).ok())
            .find(|vehicle| self.has_room_for(vehicle))
    }

    /// Puts a vehicle on the road, with the driver that the seed gives for `id`.
    pub fn depart(&mut self, id: AgentId, body: Vehicle, assignment: Assignment) -> &mut Member {
        let (setup, particulars) = (&self.setup, assignment.particulars.clone());
        let top_speed = setup.top_speed_of(id, body.kind(), body.top_speed());
        let body = if assignment.has_own_top_speed {
            body
        } else {
            body.clone().with_top_speed(top_speed).unwrap_or(body)
        };
        let mut agent =
            setup.motorist(id, body, assignment, setup.rng(setup.person_of(id), Purpose::Mind).next_u64());
        self.itinerants.character_of(id).into_iter().for_each(|it| agent.set_character(it.clone()));
        self.journal.record(Event::Departed(id));
        self.vehicles.insert(Member {
            particulars,
            ..Member::new(id, agent, setup.settings.embodied_level(), self.clock.now(), &setup.driving)
        })
    }

    /// Takes a vehicle off the road, and orders a replacement for one of the fleet.
    pub fn retire(&mut self, id: AgentId) {
        let Some(gone) = self.vehicles.remove(id) else { return };
        if gone.kept {
            self.vacancies.open(gone.body().kind());
        }
        self.itinerants.note_end_of_drive(id, Some(gone.agent.character()), Some(gone.body().place()));
        self.journal.note_leaver(id, gone.name);
    }

    /// Where a driver or a player is.
    pub fn centre_of(&self, id: AgentId) -> Option<Point3<f64>> {
        let player = || self.players.get(id).map(|player| player.body().centre());
        self.vehicles.get(id).map(|member| member.body().centre()).or_else(player)
    }
}
