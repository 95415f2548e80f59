//! Those who are in the run but have no body: vehicles in the queues or off the road, and people out of view.

use std::collections::BTreeMap;

use ca2rve_road_network::Network;
use ca2rve_simulation::{AgentId, Level, QueuedVehicle, Simulation};
use serde::Serialize;

use super::reel::Samples;
use super::table::Table;
use super::{NOBODY, key};

/// A road's line gets a corner once it has turned so far, in radians.
const BEND: f64 = 0.05;

/// A road that has had a queue.
#[derive(Serialize)]
pub struct Road {
    /// One of its lanes, from the drawing's origin.
    line: Vec<[f64; 2]>,
    /// The metres of all its lanes together.
    room: f64,
}

impl Road {
    fn of(vehicle: &QueuedVehicle<'_>, map: &Network, origin: [f64; 2]) -> Option<Self> {
        let lane = &map[vehicle.place(map)?.0];
        let (line, mut last) = (lane.line(), None);
        let corners = line.nodes().map(|(s, _)| line.at(s)).filter(|(_, along)| {
            let has_turned = last.is_none_or(|last| along.angle(&last) > BEND);
            last = if has_turned { Some(*along) } else { last };
            has_turned
        });
        let points = corners.chain([line.end()]).map(|(at, _)| [at.x - origin[0], at.y - origin[1]]);
        let lanes = map.road(vehicle.road())?.lanes().iter();
        let lanes = lanes.filter(|&&it| map[it].permissions() == lane.permissions()).count();
        let line = points.map(|point| point.map(|metres| (metres * 10.0).round() / 10.0)).collect();
        Some(Self { line, room: (lane.length() * lanes as f64).ceil() })
    }
}

pub struct Bodiless {
    origin: [f64; 2],
    /// The road in whose queue each is, as an index into the places, or -1.
    pub whereabouts: Table<1>,
    pub roads: BTreeMap<i32, Option<Road>>,
    /// Of those who have more than a number.
    pub names: BTreeMap<i32, String>,
}

impl Bodiless {
    pub fn new(origin: [f64; 2]) -> Self {
        Self { origin, whereabouts: Table::new(["road"]), roads: BTreeMap::new(), names: BTreeMap::new() }
    }

    pub fn take(&mut self, tick: i32, simulation: &Simulation) {
        for vehicle in simulation.queued_vehicles() {
            let road = vehicle.road().index() as i32;
            self.roads.entry(road).or_insert_with(|| Road::of(&vehicle, simulation.map(), self.origin));
            self.note(tick, vehicle.id(), vehicle.name(), road);
        }
        for vehicle in simulation.parked() {
            self.note(tick, vehicle.id(), vehicle.name(), NOBODY);
        }
        let is_noted =
            |id| simulation.level_of(id).is_some() || simulation.parked().iter().any(|it| it.id() == id);
        for person in simulation.people().filter(|it| it.level == Level::Mesoscopic && !is_noted(it.id)) {
            self.note(tick, person.id, person.name, NOBODY);
        }
    }

    fn note(&mut self, tick: i32, id: AgentId, name: Option<&str>, road: i32) {
        let id = key(id.object());
        self.whereabouts.push(id, tick, [road]);
        if let Some(name) = name {
            self.names.entry(id).or_insert_with(|| name.into());
        }
    }
}

impl Samples for Bodiless {
    fn size(&self) -> usize {
        self.whereabouts.size()
    }

    fn thin(&mut self) {
        self.whereabouts.thin();
        let seen: std::collections::BTreeSet<_> = self.whereabouts.keys().collect();
        self.names.retain(|key, _| seen.contains(key));
    }
}
