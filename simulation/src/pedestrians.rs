//! A constant number of people who stroll through the town.

use std::collections::BTreeSet;

use ca2rve::pedestrian::{Passerby, Pedestrian};
use ca2rve::road_network::Footways;
use rand::{Rng, RngExt};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::simulation::Purpose;
use crate::{AgentId, Simulation, SimulationError};

/// Nobody starts on a patch of pavement with fewer spots.
const SMALLEST_PATCH: usize = 15;
/// Nobody starts nearer than this to anybody else.
const ELBOW_ROOM: f64 = 0.7;
/// People per piece of parallel work.
const BATCH: usize = 64;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Stroller {
    pub id: AgentId,
    pub agent: Passerby,
}

/// The spots at which people can start all at once.
fn places(footways: &Footways) -> Vec<usize> {
    let (mut taken, mut places) = (BTreeSet::new(), Vec::new());
    for (spot, point) in footways.spots().enumerate() {
        let [x, y] = [point.x, point.y].map(|coordinate| (coordinate / ELBOW_ROOM).floor() as i64);
        let is_free = (x - 1..=x + 1).all(|x| taken.range((x, y - 1)..=(x, y + 1)).next().is_none());
        if is_free && footways.within_reach(spot).len() >= SMALLEST_PATCH {
            taken.insert((x, y));
            places.push(spot);
        }
    }
    places
}

impl Simulation {
    /// Everybody on foot who has a mind. [`walkers`](Self::walkers) lists their bodies too.
    pub fn pedestrians(&self) -> impl Iterator<Item = (AgentId, &Passerby)> {
        self.state.pedestrians.iter().map(|it| (it.id, &it.agent))
    }

    /// One of the [`pedestrians`](Self::pedestrians).
    pub fn pedestrian(&self, id: AgentId) -> Option<&Passerby> {
        self.state.pedestrian(id).map(|index| &self.state.pedestrians[index].agent)
    }

    pub(crate) fn explain_pedestrian(&self, id: AgentId) -> Option<ca2rve::explain::Explanation> {
        Some(self.pedestrian(id)?.explain(id.object(), &self.shared.species, self.clock()))
    }

    pub(crate) fn place_pedestrians(&mut self, count: usize) -> Result<(), SimulationError> {
        if count == 0 {
            return Ok(());
        }
        let mut places = places(self.map().footways());
        if places.len() < count {
            return Err(SimulationError::Setting(match places.len() {
                0 => "this map has no sidewalks for pedestrians".into(),
                room => format!("{count} pedestrians do not fit: the sidewalks have room for {room}"),
            }));
        }
        let mut rng = self.shared.rng(1, Purpose::Placement);
        for _ in 0..count {
            let spot = places.swap_remove(rng.random_range(0..places.len() as u64) as usize);
            self.add_pedestrian(spot)?;
        }
        Ok(())
    }

    fn add_pedestrian(&mut self, spot: usize) -> Result<(), SimulationError> {
        let (id, shared) = (self.state.new_id(), &self.shared);
        let agent = Pedestrian::at(
            &shared.map,
            spot,
            shared.profile_of(id),
            shared.rng(id.0, Purpose::Mind).next_u64(),
        )?;
        self.state.pedestrians.push(Stroller { id, agent });
        Ok(())
    }

    /// Somebody else sets out in place of one who was hit and taken away.
    pub(crate) fn replace_pedestrian(&mut self, gone: AgentId) {
        let Some(index) = self.state.pedestrian(gone) else { return };
        self.state.pedestrians.remove(index);
        let (footways, mut rng) = (self.map().footways(), self.rng_now(gone, Purpose::Replacement));
        let places = places(footways);
        let is_free = |&spot: &usize| {
            footways.spot(spot).is_some_and(|point| {
                self.walkers().all(|(_, it)| (it.position() - point).norm() > ELBOW_ROOM)
            })
        };
        let first = rng.random_range(0..places.len().max(1) as u64) as usize;
        if let Some(spot) = places.iter().copied().cycle().skip(first).take(places.len()).find(is_free) {
            self.add_pedestrian(spot).ok();
        }
    }

    pub(crate) fn move_pedestrians(&mut self, parallel: bool) {
        let (shared, traffic, clock) = (&self.shared, &self.traffic, self.state.clock);
        let step = |Stroller { id, agent }: &mut Stroller| {
            let street = traffic.street(id.object(), agent.body(), agent.intent());
            agent.think(&shared.species, &shared.driving, &street, clock);
            agent.act(&(), clock);
        };
        if parallel && self.state.pedestrians.len() > BATCH {
            self.state.pedestrians.par_iter_mut().with_min_len(BATCH).for_each(step);
        } else {
            self.state.pedestrians.iter_mut().for_each(step);
        }
        self.state.statistics.agent_updates += self.state.pedestrians.len() as u64;
        self.state.statistics.pedestrian_updates += self.state.pedestrians.len() as u64;
    }
}
