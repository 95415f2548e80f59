//! Giving a queued vehicle a body, in a safe gap.

use std::ops::Range;

use ca2rve::driver::Errand;
use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve::road_network::{Dimensions, Network, RoadId, SegmentId};
use ca2rve_mesoscopic::Graph;
use rand::Rng;

use super::queued::Queued;
use super::queues::length_of;
use super::{Hosting, Traveller};
use crate::particulars::Particulars;
use crate::setup::{Assignment, Purpose};
use crate::world::World;
use crate::{Event, Level, Member};

/// The metres that a vehicle is left to get into a lane that leads on.
const ROOM_TO_CHANGE: f64 = 40.0;

/// Where on `lane` a vehicle can get a body.
pub(super) fn clear_part(map: &Network, lane: SegmentId, queued: &Queued) -> Range<f64> {
    map.clear_part(lane, map.size_class(queued.traveller.as_ref().map_or(Dimensions::CAR, |it| it.size)))
}

/// The lanes of `road` for a vehicle, best first, each with the last place at which it may appear.
pub(super) fn lanes_for(map: &Network, road: RoadId, queued: &Queued) -> Vec<(SegmentId, f64)> {
    let traveller = queued.traveller.as_deref();
    let users = traveller.map_or(VehicleKind::Car.access(), Traveller::access);
    let next = traveller.and_then(|traveller| traveller.journey.road_after(road));
    let lanes = map[road].lanes().iter().copied();
    let usable = lanes
        .filter(|&lane| map[lane].permissions().admits(users) && !clear_part(map, lane, queued).is_empty());
    let leads_on = |&lane: &SegmentId| {
        map.lanes_after(lane, users).any(|(after, _)| next.is_none() || map[after].road() == next)
    };
    let (direct, others): (Vec<_>, Vec<_>) = usable.partition(leads_on);
    let last_place = |lane: SegmentId| {
        let zones = direct.iter().filter_map(|&to| map.change_zone(lane, to));
        let latest = zones.map(|zone| zone.end - ROOM_TO_CHANGE).reduce(f64::max);
        if direct.is_empty() { Some(clear_part(map, lane, queued).end) } else { latest }
    };
    let others = others.into_iter().filter_map(|lane| Some((lane, last_place(lane)?)));
    direct.iter().map(|&lane| (lane, clear_part(map, lane, queued).end)).chain(others).collect()
}

/// A body `s` metres along `lane` at up to `speed`, if there is room for it.
pub(super) fn body_at(
    queued: &Queued,
    lane: SegmentId,
    s: f64,
    speed: f64,
    hosting: &Hosting,
    world: &World,
) -> Option<Vehicle> {
    if hosting.is_resting(queued.id) || s < clear_part(world.map(), lane, queued).start {
        return None;
    }
    let vehicle = match &queued.traveller {
        Some(traveller) => {
            let vehicle =
                Particulars::vehicle(traveller.particulars.as_deref(), traveller.kind, world.map(), lane, s)
                    .ok()?;
            vehicle.with_size(traveller.size).with_top_speed(traveller.top_speed).ok()?
        }
        None => Vehicle::new(VehicleKind::Car, world.map(), lane, s).ok()?,
    };
    world.fastest_entry(vehicle, speed)
}

/// The newcomer is simplified at first, which warms its perception up.
pub(super) fn embody(
    Queued { id, traveller }: Queued,
    road: RoadId,
    body: Vehicle,
    graph: &Graph,
    world: &mut World,
) {
    let traveller = traveller.map_or_else(|| Traveller::plain(world.map(), road, world.now()), |it| *it);
    let still_to_go = length_of(graph, road) - body.place().1 - Dimensions::OVERHANG;
    let mind_seed = world.rng_now(id, Purpose::Mind).next_u64();
    let assignment = Assignment { particulars: traveller.particulars.clone(), ..Errand::Wander.into() };
    let mut agent = world.setup.motorist(id, body, assignment, mind_seed);
    if let Some(character) = traveller.character {
        agent = agent.with_character(*character);
    }
    agent.take_up(world.map(), traveller.journey);
    world.journal.record(Event::Transferred { agent: id, from: Level::Mesoscopic, to: Level::Simplified });
    world.vehicles.insert(Member {
        set_out: (traveller.set_out, still_to_go - traveller.metres),
        delay: traveller.delay,
        kept: traveller.kept,
        gave_up: traveller.gave_up,
        name: traveller.name,
        particulars: traveller.particulars,
        ..Member::new(id, agent, Level::Simplified, traveller.set_out, &world.setup.driving)
    });
}
