//! A constant number of cars and cyclists: where they start, and where their replacements come in.

use std::collections::BTreeSet;

use ca2rve::driver::Driver;
use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve::road_network::{Access, Network, SegmentId};
use rand::RngExt;

use crate::simulation::Purpose;
use crate::{Simulation, SimulationError};

/// The length of a place for one standing car.
const PLACE: f64 = 7.5;
/// Replacements tried in one step.
const ATTEMPTS: u64 = 8;

const KINDS: [VehicleKind; 2] = [VehicleKind::Car, VehicleKind::Bicycle];
/// Cyclists do not set out on roads with a higher limit, in m/s.
const RIDEABLE: f64 = 20.0;

fn is_rideable(map: &Network, lane: SegmentId) -> bool {
    map[lane].access().admits(Access::BICYCLE) && map[lane].speed_limit(0.0) <= RIDEABLE
}

/// For each segment, whether a car gets from it to streets that it can go round and round.
fn lanes_leading_to_circuits(map: &Network) -> Vec<bool> {
    let mut leads: Vec<_> = map.segments().map(|(_, segment)| segment.circuit().is_some()).collect();
    let mut open: Vec<_> = map.segments().filter(|(id, _)| leads[id.index()]).map(|(id, _)| id).collect();
    while let Some(id) = open.pop() {
        let beside = map.lanes_within_reach(id, Access::CAR).map(|(lane, _)| lane);
        for before in map[id].predecessors().iter().copied().chain(beside) {
            if map[before].access().admits(Access::CAR)
                && !std::mem::replace(&mut leads[before.index()], true)
            {
                open.push(before);
            }
        }
    }
    leads
}

/// The places at which a car can stand clear of junctions, numbered along the lanes.
pub(crate) struct Places {
    /// Each lane, with the number of places up to its end.
    lanes: Vec<(SegmentId, u64)>,
    /// Lanes at which roads come in from outside the map.
    entries: Vec<SegmentId>,
}

impl Places {
    pub fn new(map: &Network) -> Self {
        let (mut lanes, mut entries, mut total) = (Vec::new(), Vec::new(), 0);
        for (id, lane) in map.segments().filter(|(_, lane)| lane.access().admits(Access::CAR)) {
            let Some(beside) = lane.road().map(|road| map[road].lanes()) else { continue };
            // A car in a lane that closes needs room to get out of it.
            let closes = lane.successors().is_empty()
                && beside.iter().any(|&other| !map[other].successors().is_empty());
            let kept_free = if closes { 3.0 * Network::SHORTEST_LANE_CHANGE } else { 0.5 };
            let room = lane.changeable().end - lane.changeable().start - kept_free;
            if room >= 0.0 {
                total += 1 + (room / PLACE) as u64;
                lanes.push((id, total));
                let driven = beside.iter().filter(|&&other| map[other].access().admits(Access::CAR));
                if lane.usable().start == 0.0
                    && driven.into_iter().all(|&other| map[other].predecessors().is_empty())
                {
                    entries.push(id);
                }
            }
        }
        // A stub that only leads out of the map again would use up one replacement after another.
        let on_circuits = lanes.iter().filter(|&&(lane, _)| map[lane].circuit().is_some()).count();
        if !entries.is_empty() && 2 * on_circuits > lanes.len() {
            let feeders = lanes_leading_to_circuits(map);
            entries.retain(|lane| feeders[lane.index()]);
        }
        Self { lanes, entries }
    }

    fn count(&self) -> u64 {
        self.lanes.last().map_or(0, |&(_, total)| total)
    }

    fn place(&self, map: &Network, number: u64) -> (SegmentId, f64) {
        let (lane, total) = self.lanes[self.lanes.partition_point(|&(_, total)| total <= number)];
        (lane, map[lane].changeable().start + (total - 1 - number) as f64 * PLACE)
    }
}

impl Simulation {
    /// How many cars [`vehicles`](crate::SimulationBuilder::vehicles) can place on `map`.
    pub fn capacity(map: &Network) -> usize {
        Places::new(map).count() as usize
    }

    pub(crate) fn place_fleet(&mut self, cars: usize, cyclists: usize) -> Result<(), SimulationError> {
        let (asked, room) = (cars.saturating_add(cyclists), self.places.count());
        let first = room
            .checked_sub(asked as u64)
            .ok_or(SimulationError::TooManyVehicles { asked, room: room as usize })?;
        // Floyd's sampling without replacement. In map order, neighbours are neighbours in memory.
        let mut rng = self.shared.rng(0, Purpose::Placement);
        let mut taken = BTreeSet::new();
        for last in first..room {
            if !taken.insert(rng.random_range(0..=last)) {
                taken.insert(last);
            }
        }
        let places: Vec<_> = taken.into_iter().map(|number| self.places.place(self.map(), number)).collect();
        let mut rideable = places.iter().filter(|&&(lane, _)| is_rideable(self.map(), lane)).count() as u64;
        if cyclists > 0 && !self.places.lanes.iter().any(|&(lane, _)| is_rideable(self.map(), lane)) {
            return Err(SimulationError::Setting("this map has no street for cyclists".into()));
        }
        self.state.members.reserve_exact(asked);
        self.state.missing = [cars as u64, cyclists as u64];
        for (lane, s) in places {
            let suits = is_rideable(self.map(), lane);
            let rides = suits && rng.random_range(0..rideable) < self.state.missing[1];
            rideable -= u64::from(suits);
            // A place that is left over suits no cyclist, who then comes in elsewhere.
            if self.state.missing[usize::from(rides)] > 0 {
                self.admit_to_fleet(Vehicle::new(KINDS[usize::from(rides)], self.map(), lane, s)?);
            }
        }
        Ok(())
    }

    /// As [`place_fleet`](Self::place_fleet), into the queues.
    pub(crate) fn queue_fleet(&mut self, cars: usize, cyclists: usize) -> Result<(), SimulationError> {
        for (kind, count) in [(VehicleKind::Bicycle, cyclists), (VehicleKind::Car, cars)] {
            let (map, mut suits) = (self.map(), vec![false; self.map().roads().len()]);
            let lanes = self
                .places
                .lanes
                .iter()
                .filter(|&&(lane, _)| kind == VehicleKind::Car || is_rideable(map, lane));
            lanes.filter_map(|&(lane, _)| map[lane].road()).for_each(|road| suits[road.index()] = true);
            self.populate_queues(kind, count, &suits)?;
        }
        Ok(())
    }

    fn admit_to_fleet(&mut self, vehicle: Vehicle) {
        self.state.missing[usize::from(vehicle.kind() == VehicleKind::Bicycle)] -= 1;
        let (id, driver) =
            (self.state.new_id(), Driver::new(&self.shared.driving, self.shared.settings.errand.clone()));
        self.admit(id, vehicle, driver).kept = true;
    }

    /// Brings vehicles in at the edge of the map, or where it has no way in, at any free place.
    pub(crate) fn replace_missing(&mut self) {
        if self.state.missing == [0, 0] || self.places.count() == 0 {
            return;
        }
        let mut rng = self.shared.rng(self.clock().steps(), Purpose::Replacement);
        for (kind, missing) in KINDS.into_iter().zip(self.state.missing) {
            for _ in 0..missing.min(ATTEMPTS) {
                let (map, entries) = (self.map(), &self.places.entries);
                let suits = |lane: SegmentId| kind == VehicleKind::Car || is_rideable(map, lane);
                let entry = entries.get(rng.random_range(0..entries.len().max(1) as u32) as usize);
                let at_edge =
                    entry.filter(|&&lane| suits(lane)).map(|&lane| (lane, map[lane].changeable().start));
                let (lane, s) = at_edge
                    .unwrap_or_else(|| self.places.place(map, rng.random_range(0..self.places.count())));
                if suits(lane) {
                    self.bring_in(kind, lane, s, at_edge.is_some());
                }
            }
        }
    }

    fn bring_in(&mut self, kind: VehicleKind, lane: SegmentId, s: f64, is_at_edge: bool) {
        let (map, levels) = (self.map(), &self.state.levels);
        let is_unseen = |&entry: &SegmentId| {
            map[entry].road().is_some_and(|road| levels.queues_on(road))
                && (kind == VehicleKind::Car || is_rideable(map, entry))
        };
        // Where it can come in unseen, it waits for a later draw.
        let can_hide = levels.queues.is_some()
            && if is_at_edge {
                self.places.entries.iter().any(is_unseen)
            } else {
                2 * levels.hosted_roads() < map.roads().len()
            };
        if let Some(road) = map[lane].road().filter(|&road| levels.queues_on(road)) {
            if self.can_queue(road, 1.0) {
                self.state.missing[usize::from(kind == VehicleKind::Bicycle)] -= 1;
                let (id, luggage) = self.recruit(kind, road);
                self.note_departure(id);
                self.enqueue(id, luggage, s);
            }
        } else if !can_hide {
            let vehicle = Vehicle::new(kind, map, lane, s).ok();
            if let Some(vehicle) = vehicle.and_then(|vehicle| self.fastest_entry(vehicle, f64::INFINITY)) {
                self.admit_to_fleet(vehicle);
            }
        }
    }

    /// The vehicle at the highest of a few speeds, up to `wanted`, at which there is room for it.
    pub(crate) fn fastest_entry(&self, vehicle: Vehicle, wanted: f64) -> Option<Vehicle> {
        let (lane, s) = vehicle.place();
        let lane = &self.map()[lane];
        let sight = self.shared.species.sensor().range();
        let allowed =
            (0.85 * lane.speed_limit(s)).min(lane.bend_speed_squared(s).sqrt()).min(2.0 * sight.sqrt());
        let top = wanted.min(allowed).min(vehicle.top_speed());
        let shares: &[f64] = if top > 0.0 { &[1.0, 0.5, 0.0] } else { &[0.0] };
        shares
            .iter()
            .filter_map(|share| vehicle.clone().with_speed(top * share).ok())
            .find(|vehicle| self.has_room_for(vehicle))
    }
}
