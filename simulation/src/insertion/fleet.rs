//! A constant number of cars and cyclists: where they start, and where their replacements come in.

use std::collections::BTreeSet;

use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve::road_network::{Access, Network, SegmentId};
use rand::RngExt;

use super::places::Places;
use crate::levels::{Levels, Queues, Traveller};
use crate::setup::Purpose;
use crate::world::World;
use crate::{Event, SimulationError};

/// Replacements tried in one step.
const ATTEMPTS: u64 = 8;
/// Cyclists do not set out on roads with a higher limit, in m/s.
const RIDEABLE: f64 = 20.0;

fn is_rideable(map: &Network, lane: SegmentId) -> bool {
    map[lane].permissions().admits(Access::BICYCLE) && map[lane].speed_limit(0.0) <= RIDEABLE
}

fn suits(map: &Network, lane: SegmentId, kind: VehicleKind) -> bool {
    kind == VehicleKind::Car || is_rideable(map, lane)
}

#[derive(Clone, Copy)]
pub(crate) struct FleetSize {
    pub cars: usize,
    pub bicycles: usize,
}

/// Where a replacement is to come in.
struct Entry {
    lane: SegmentId,
    s: f64,
    is_at_edge: bool,
}

/// Fills the world's [`Vacancies`](crate::world::Vacancies).
pub(crate) struct Fleet {
    places: Places,
    /// Cycle lanes too.
    for_cyclists: Places,
}

impl Fleet {
    pub fn new(map: &Network) -> Self {
        Self {
            places: Places::new(map, |_| Access::CAR),
            for_cyclists: Places::new(map, |lane| {
                if is_rideable(map, lane) { Access::BICYCLE } else { Access::NONE }
            }),
        }
    }

    fn places_for(&self, kind: VehicleKind) -> &Places {
        if kind == VehicleKind::Bicycle { &self.for_cyclists } else { &self.places }
    }

    /// How many cars it can place.
    pub fn capacity(&self) -> usize {
        self.places.count() as usize
    }

    /// Spreads the whole fleet over the map.
    pub fn place(
        &self,
        FleetSize { cars, bicycles }: FleetSize,
        world: &mut World,
    ) -> Result<(), SimulationError> {
        let (asked, room) = (cars.saturating_add(bicycles), self.places.count());
        let first = room
            .checked_sub(asked as u64)
            .ok_or(SimulationError::TooManyVehicles { asked, room: room as usize })?;
        // Floyd's sampling without replacement. In map order, neighbours are neighbours in memory.
        let mut rng = world.setup.rng(0, Purpose::Placement);
        let mut taken = BTreeSet::new();
        for last in first..room {
            if !taken.insert(rng.random_range(0..=last)) {
                taken.insert(last);
            }
        }
        let places: Vec<_> = taken.into_iter().map(|number| self.places.place(world.map(), number)).collect();
        let mut rideable = places.iter().filter(|&&(lane, _)| is_rideable(world.map(), lane)).count() as u64;
        if bicycles > 0 && self.for_cyclists.count() == 0 {
            return Err(SimulationError::Setting("this map has no street for cyclists".into()));
        }
        world.vehicles.reserve(asked);
        world.vacancies.open_many(VehicleKind::Car, cars as u64);
        world.vacancies.open_many(VehicleKind::Bicycle, bicycles as u64);
        for (lane, s) in places {
            let suits = is_rideable(world.map(), lane);
            let rides = suits && rng.random_range(0..rideable) < world.vacancies.count(VehicleKind::Bicycle);
            rideable -= u64::from(suits);
            let kind = if rides { VehicleKind::Bicycle } else { VehicleKind::Car };
            // A place that is left over suits no cyclist, who then comes in elsewhere.
            if world.vacancies.count(kind) > 0 {
                fill_vacancy(Vehicle::new(kind, world.map(), lane, s)?, world);
            }
        }
        Ok(())
    }

    /// As [`place`](Self::place), into the queues.
    pub fn place_in_queues(
        &self,
        size: FleetSize,
        world: &mut World,
        queues: &mut Queues,
    ) -> Result<(), SimulationError> {
        for (kind, count) in [(VehicleKind::Bicycle, size.bicycles), (VehicleKind::Car, size.cars)] {
            let (map, mut roads) = (world.map(), vec![false; world.map().roads().len()]);
            let lanes = self.places_for(kind).lanes();
            lanes.filter_map(|lane| map[lane].road()).for_each(|road| roads[road.index()] = true);
            queues.populate(kind, count, &roads, world)?;
        }
        Ok(())
    }

    /// Brings vehicles in at the edge of the map, or where it has no way in, at any free place.
    pub fn replace_missing(&self, world: &mut World, levels: &mut Levels) {
        if world.vacancies.total() == 0 {
            return;
        }
        let mut rng = world.setup.rng(world.clock.steps(), Purpose::Replacement);
        for kind in [VehicleKind::Car, VehicleKind::Bicycle] {
            let places = self.places_for(kind);
            for _ in 0..world.vacancies.count(kind).min(ATTEMPTS).min(places.count() * ATTEMPTS) {
                let (map, entries) = (world.map(), places.entries());
                let entry = entries.get(rng.random_range(0..entries.len().max(1) as u32) as usize);
                let at_edge = entry
                    .filter(|&&lane| suits(map, lane, kind))
                    .map(|&lane| (lane, map[lane].changeable().start));
                let (lane, s) =
                    at_edge.unwrap_or_else(|| places.place(map, rng.random_range(0..places.count())));
                if suits(map, lane, kind) {
                    self.bring_in(kind, Entry { lane, s, is_at_edge: at_edge.is_some() }, world, levels);
                }
            }
        }
    }

    fn bring_in(&self, kind: VehicleKind, entry: Entry, world: &mut World, levels: &mut Levels) {
        let (map, Entry { lane, s, is_at_edge }) = (world.map(), entry);
        let is_unseen = |&entry: &SegmentId| {
            map[entry].road().is_some_and(|road| levels.queues_on(road)) && suits(map, entry, kind)
        };
        // Where it can come in unseen, it waits for a later draw.
        let can_hide = levels.queues.are_open()
            && if is_at_edge {
                self.places_for(kind).entries().iter().any(is_unseen)
            } else {
                2 * levels.hosting.road_count() < map.roads().len()
            };
        if let Some(road) = map[lane].road().filter(|&road| levels.queues_on(road)) {
            if levels.can_queue(road, 1.0) {
                world.vacancies.fill(kind);
                let id = world.issue_for(kind);
                world.journal.record(Event::Departed(id));
                levels.queues.enqueue(id, Traveller::of_fleet(id, kind, road, world), s, world);
            }
        } else if !can_hide {
            let vehicle = Vehicle::new(kind, map, lane, s).ok();
            if let Some(vehicle) = vehicle.and_then(|vehicle| world.fastest_entry(vehicle, f64::INFINITY)) {
                fill_vacancy(vehicle, world);
            }
        }
    }
}

fn fill_vacancy(vehicle: Vehicle, world: &mut World) {
    world.vacancies.fill(vehicle.kind());
    let (id, errand) = (world.issue_for(vehicle.kind()), world.setup.settings.errand.clone());
    world.depart(id, vehicle, errand.into()).kept = true;
}
