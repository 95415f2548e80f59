//! Giving a queued vehicle a body, in a safe gap.

use ca2rve::Agent;
use ca2rve::driver::{Driver, Errand};
use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve::road_network::{Dimensions, Network, RoadId, SegmentId};
use ca2rve_mesoscopic::Graph;
use rand::Rng;

use super::queueing::length_of;
use super::{Luggage, Queued};
use crate::control::draw_group;
use crate::simulation::Purpose;
use crate::{AgentId, Event, Level, Member, Simulation};

/// The metres that a vehicle is left to get into a lane that leads on.
const ROOM_TO_CHANGE: f64 = 40.0;

/// The lanes of `road` for a vehicle, best first, each with the last place at which it may appear.
pub(super) fn lanes_for(map: &Network, road: RoadId, queued: &Queued) -> Vec<(SegmentId, f64)> {
    let luggage = queued.luggage.as_deref();
    let users = luggage.map_or(VehicleKind::Car, |luggage| luggage.kind).access();
    let next = luggage.and_then(|luggage| luggage.journey.road_after(road));
    let lanes = map[road].lanes().iter().copied();
    let usable = lanes.filter(|&lane| map[lane].access().admits(users) && !map[lane].changeable().is_empty());
    let leads_on = |&lane: &SegmentId| {
        map.lanes_after(lane, users).any(|(after, _)| next.is_none() || map[after].road() == next)
    };
    let (direct, others): (Vec<_>, Vec<_>) = usable.partition(leads_on);
    let last_place = |lane: SegmentId| {
        let zones = direct.iter().filter_map(|&to| map.change_zone(lane, to));
        let latest = zones.map(|zone| zone.end - ROOM_TO_CHANGE).reduce(f64::max);
        if direct.is_empty() { Some(map[lane].changeable().end) } else { latest }
    };
    let others = others.into_iter().filter_map(|lane| Some((lane, last_place(lane)?)));
    direct.iter().map(|&lane| (lane, map[lane].changeable().end)).chain(others).collect()
}

impl Simulation {
    pub(super) fn body_at(&self, queued: &Queued, lane: SegmentId, s: f64, speed: f64) -> Option<Vehicle> {
        let is_resting = self.state.levels.resting.iter().any(|&(_, id)| id == queued.id);
        if is_resting || s < self.map()[lane].changeable().start {
            return None;
        }
        let vehicle = match &queued.luggage {
            Some(luggage) => {
                let vehicle = Vehicle::new(luggage.kind, self.map(), lane, s).ok()?;
                vehicle.with_size(luggage.size).with_top_speed(luggage.top_speed).ok()?
            }
            None => Vehicle::new(VehicleKind::Car, self.map(), lane, s).ok()?,
        };
        self.fastest_entry(vehicle, speed)
    }

    /// A body at the start of `road` for a vehicle that comes from the queue of `from`, unless it
    /// would get ahead of somebody who was in front of it.
    pub(super) fn body_at_gate(&self, queued: &Queued, from: RoadId, road: RoadId) -> Option<Vehicle> {
        let levels = &self.state.levels;
        let is_changing = levels.sweeping.contains_key(&road) || levels.draining.contains_key(&road);
        if is_changing || self.swept_on(from).next().is_some() {
            return None;
        }
        let bodies = lanes_for(self.map(), road, queued).into_iter().filter_map(|(lane, last)| {
            let s = Some(self.map()[lane].changeable().start).filter(|&s| s <= last)?;
            self.body_at(queued, lane, s, f64::INFINITY)
        });
        bodies.reduce(|best, body| if body.speed() > best.speed() { body } else { best })
    }

    /// The newcomer is simplified at first, which warms its perception up.
    pub(super) fn embody(
        &mut self,
        Queued { id, luggage }: Queued,
        road: RoadId,
        body: Vehicle,
        graph: &Graph,
    ) {
        let luggage = luggage.map_or_else(|| Luggage::plain(self.map(), road, self.clock().now()), |it| *it);
        let still_to_go = length_of(graph, road) - body.place().1 - Dimensions::OVERHANG;
        let mut agent = self.motorist(id, body);
        if let Some(character) = luggage.character {
            agent = agent.with_character(*character);
        }
        agent.take_up(self.map(), luggage.journey);
        self.state.statistics.transfers += 1;
        self.events.push(Event::Transferred { agent: id, from: Level::Mesoscopic, to: Level::Simplified });
        self.enlist(Member {
            start: [],

            id,
            agent,
            level: Level::Simplified,
            set_out: (luggage.set_out, still_to_go - luggage.metres),
            standing: 0.0,
            delay: luggage.delay,
            kept: luggage.kept,
            gave_up: luggage.gave_up,
            name: luggage.name,
        });
    }

    fn motorist(&self, id: AgentId, body: Vehicle) -> ca2rve::driver::Motorist {
        let (driving, (tree, _)) = (&self.shared.driving, draw_group(&self.shared, id));
        let mut driver = Driver::new(driving, Errand::Wander).with_tree(driving, tree);
        driver.set_distractible(self.shared.is_distractible(id));
        Agent::new(self.shared.profile_of(id), driver, body, self.rng_now(id, Purpose::Mind).next_u64())
    }
}
