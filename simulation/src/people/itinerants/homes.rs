//! Where residents live, work, shop and go out, and where they park.

use std::collections::BTreeMap;

use ca2rve::road::VehicleKind;
use ca2rve::road_network::{Dimensions, Network, Purpose, SegmentId};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::driving::{beside, stand_near};
use super::{Kerb, Stand};

/// For work, shopping and leisure: the metres over which the pull of a place falls to 1/e.
const PULL: [f64; 3] = [3000.0, 700.0, 1500.0];
/// So many places are drawn by their size, of which one is chosen by its distance.
const CANDIDATES: usize = 24;
/// A larger house, in m², holds no more people.
const LARGEST_HOME: f64 = 600.0;
/// How far from a door people look for a place to park, in metres, and the highest limit of a road by which they do, in m/s.
const PARKING: [f64; 3] = [40.0, 150.0, 400.0];
const TOWN_SPEED: f64 = 17.0;

/// A door, and the nearest place to leave a car or a bicycle.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Address {
    pub door: Stand,
    pub kerb: Option<Kerb>,
}

/// Buildings, each with the sum of the weights up to it.
#[derive(Default)]
struct Urn(Vec<(usize, f64)>);

impl Urn {
    fn add(&mut self, building: usize, weight: f64) {
        self.0.push((building, self.0.last().map_or(0.0, |it| it.1) + weight));
    }

    fn draw(&self, rng: &mut impl Rng) -> Option<usize> {
        let drawn = rng.random::<f64>() * self.0.last()?.1;
        self.0.get(self.0.partition_point(|it| it.1 < drawn)).map(|it| it.0)
    }
}

/// The buildings on the largest network of pavements, and the largest network of roads that lead to each other.
pub(super) struct Directory<'a> {
    map: &'a Network,
    /// Homes, and places of work, shopping and leisure.
    urns: [Urn; 4],
    circuit: Option<u32>,
    addresses: BTreeMap<usize, Address>,
}

fn commonest<T: Ord + Copy>(all: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    all.for_each(|it| *counts.entry(it).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(it, _)| it)
}

impl<'a> Directory<'a> {
    pub fn new(map: &'a Network) -> Self {
        let (footways, mut urns) = (map.footways(), <[Urn; 4]>::default());
        let patch = |building| footways.within_reach(footways.doorstep(building)?.spot).next();
        let largest = commonest((0..map.buildings().len()).filter_map(patch));
        let reached = map
            .buildings()
            .iter()
            .enumerate()
            .filter(|&(number, _)| largest.is_some() && patch(number) == largest);
        for (number, building) in reached.clone() {
            let (area, purpose) = (building.area(), building.purpose());
            let serves = [
                (purpose == Purpose::Home).then_some(area.min(LARGEST_HOME)),
                matches!(purpose, Purpose::Work | Purpose::Shop | Purpose::Leisure).then_some(area),
                (purpose == Purpose::Shop).then_some(area.sqrt()),
                (purpose == Purpose::Leisure).then_some(area.sqrt()),
            ];
            urns.iter_mut()
                .zip(serves)
                .for_each(|(urn, weight)| weight.into_iter().for_each(|it| urn.add(number, it)));
        }
        // Where the map does not say what buildings are for, any may serve.
        for urn in urns.iter_mut().filter(|it| it.0.is_empty()) {
            reached.clone().for_each(|(number, building)| urn.add(number, building.area()));
        }
        let circuit = commonest(map.segments().filter_map(|(_, it)| it.circuit()));
        Self { map, urns, circuit, addresses: BTreeMap::new() }
    }

    /// Somebody's home, and their places of work, shopping and leisure. There are none without a door by a pavement.
    pub fn draw(&mut self, rng: &mut impl Rng) -> Option<[Address; 4]> {
        let (home, buildings) = (self.urns[0].draw(rng)?, self.map.buildings());
        let mut chosen = [home; 4];
        for ((choice, urn), pull) in chosen[1..].iter_mut().zip(&self.urns[1..]).zip(PULL) {
            let mut near = Urn::default();
            for building in (0..CANDIDATES).filter_map(|_| urn.draw(rng)).filter(|&it| it != home) {
                near.add(
                    building,
                    libm::exp(-(buildings[building].centre() - buildings[home].centre()).norm() / pull),
                );
            }
            *choice = near.draw(rng).unwrap_or(home);
        }
        let [home, work, shop, leisure] = chosen.map(|building| self.address(building));
        Some([home?, work?, shop?, leisure?])
    }

    fn address(&mut self, building: usize) -> Option<Address> {
        if let Some(known) = self.addresses.get(&building) {
            return Some(*known);
        }
        let door = self.map.footways().doorstep(building).map(|it| (it.spot, it.point))?;
        let kerb = PARKING.into_iter().find_map(|radius| self.kerb_within(radius, door));
        Some(*self.addresses.entry(building).or_insert(Address { door, kerb }))
    }

    fn kerb_within(&self, radius: f64, (spot, door): Stand) -> Option<Kerb> {
        let (map, car) = (self.map, VehicleKind::Car.access());
        let is_outermost = |lane: SegmentId| {
            let lanes = map[lane].road().map_or(&[][..], |road| map[road].lanes());
            lanes.iter().find(|&&it| map[it].permissions().admits(car)) == Some(&lane)
        };
        let near = map.lanes_near(door, radius, car).into_iter().filter(|it| {
            let lane = &map[it.segment];
            is_outermost(it.segment) && lane.circuit() == self.circuit && lane.speed_limit(it.s) <= TOWN_SPEED
        });
        let kerbs = near.filter_map(|it| {
            let clear = map.clear_part(it.segment, map.size_class(Dimensions::CAR));
            let room = clear.start + Dimensions::CAR.length()..clear.end - Dimensions::CAR.length();
            (!room.is_empty()).then(|| (it.segment, it.s.clamp(room.start, room.end)))
        });
        let mut kerbs: Vec<_> = kerbs.map(|kerb| ((beside(map, kerb) - door).norm(), kerb)).collect();
        kerbs.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.0.cmp(&b.1.0)));
        let is_reached = |&kerb: &Kerb| {
            stand_near(map, beside(map, kerb), None).is_some_and(|it| map.footways().connect(it.0, spot))
        };
        kerbs.into_iter().map(|(_, kerb)| kerb).find(is_reached)
    }
}
