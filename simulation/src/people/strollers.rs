//! The constant number of people who stroll through the town.

use std::collections::BTreeSet;

use ca2rve::pedestrian::Pedestrian;
use ca2rve::road_network::Footways;
use rand::{Rng, RngExt};

use super::People;
use super::person::{Person, Role};
use crate::setup::{Purpose, Setup};
use crate::world::Ids;
use crate::{AgentId, SimulationError};

/// Nobody starts on a patch of pavement with fewer spots.
const SMALLEST_PATCH: usize = 15;
/// Nobody starts nearer than this to anybody else.
const ELBOW_ROOM: f64 = 0.7;

/// The spots at which people can start all at once.
pub(super) fn places(footways: &Footways) -> Vec<usize> {
    let (mut taken, mut places) = (BTreeSet::new(), Vec::new());
    for (spot, point) in footways.spots().enumerate() {
        let [x, y] = [point.x, point.y].map(|coordinate| (coordinate / ELBOW_ROOM).floor() as i64);
        let is_free = (x - 1..=x + 1).all(|x| taken.range((x, y - 1)..=(x, y + 1)).next().is_none());
        if is_free && !footways.is_remote(spot) && footways.within_reach(spot).len() >= SMALLEST_PATCH {
            taken.insert((x, y));
            places.push(spot);
        }
    }
    places
}

impl People {
    pub fn place_pedestrians(
        &mut self,
        count: usize,
        setup: &Setup,
        ids: &mut Ids,
    ) -> Result<(), SimulationError> {
        if count == 0 {
            return Ok(());
        }
        let mut places = places(setup.map.footways());
        if places.len() < count {
            return Err(SimulationError::Setting(match places.len() {
                0 => "this map has no sidewalks for pedestrians".into(),
                room => format!("{count} pedestrians do not fit: the sidewalks have room for {room}"),
            }));
        }
        let mut rng = setup.rng(1, Purpose::Placement);
        for _ in 0..count {
            let spot = places.swap_remove(rng.random_range(0..places.len() as u64) as usize);
            self.add_pedestrian(spot, setup, ids)?;
        }
        Ok(())
    }

    fn add_pedestrian(&mut self, spot: usize, setup: &Setup, ids: &mut Ids) -> Result<(), SimulationError> {
        let id = ids.issue();
        let mind_seed = setup.rng(id.0, Purpose::Mind).next_u64();
        let agent = Pedestrian::at(&setup.map, spot, setup.profile_of(id), mind_seed)?;
        self.insert(Person::new(id, agent, Role::Fleet, 0.0), true);
        Ok(())
    }

    /// Takes away a person who was hit. Somebody else sets out in place of one of the strollers.
    pub fn take_away(&mut self, id: AgentId, setup: &Setup, ids: &mut Ids, rng: &mut impl Rng) {
        let is_of_fleet = self.get(id).is_some_and(|it| it.role == Role::Fleet);
        if !(self.remove(id) && is_of_fleet) {
            return;
        }
        let footways = setup.map.footways();
        let places = places(footways);
        let is_free = |&spot: &usize| {
            footways.spot(spot).is_some_and(|point| {
                self.walkers().all(|(_, it)| (it.position() - point).norm() > ELBOW_ROOM)
            })
        };
        let first = rng.random_range(0..places.len().max(1) as u64) as usize;
        if let Some(spot) = places.iter().copied().cycle().skip(first).take(places.len()).find(is_free) {
            self.add_pedestrian(spot, setup, ids).ok();
        }
    }
}
