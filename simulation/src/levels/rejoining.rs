//! Taking the body from a vehicle that has come onto a road with a queue.

use std::collections::{BTreeMap, BTreeSet};

use ca2rve::driver::Journey;
use ca2rve::road_network::{Dimensions, RoadId};

use super::queues::OVERLAP;
use super::{Jams, Levels, Queues, Traveller};
use crate::setup::Purpose;
use crate::world::World;
use crate::{AgentId, Event, Level, Member};

/// A vehicle that is due to join the queue of `road`, and is `s` metres along it.
struct Due {
    road: RoadId,
    s: f64,
    id: AgentId,
}

/// Each joins its queue, front first. Where that is full the vehicle stops, and so the queue spills back.
pub(super) fn rejoin_queues(levels: &mut Levels, world: &mut World) {
    levels.hosting.end_rests(world.now());
    let mut left_over = BTreeMap::<_, Vec<_>>::new();
    for Due { road, s, id } in hold_or_list(levels, world) {
        let Some(member) = world.vehicles.get_mut(id) else { continue };
        let has_room = levels.queues.ask_for_room(road);
        let is_next = has_room && !left_over.contains_key(&road);
        let Some(journey) = member.agent.journey(&world.setup.map).filter(|_| is_next) else {
            left_over.entry(road).or_default().push(id);
            if !has_room {
                member.agent.hold(&world.setup.map);
            }
            continue;
        };
        let Some(member) = world.vehicles.remove(id) else { continue };
        let traveller = disembody(member, journey, road, &levels.jams, world);
        levels.queues.enqueue(id, traveller, behind_the_queue(&levels.queues, road, s), world);
        levels.hosting.begin_rest(id, world.now());
    }
    levels.hosting.finish_draining(&left_over, &mut levels.queues, world);
}

/// Lists who is due to join a queue, front first, and holds those who wait for a sweep.
fn hold_or_list(levels: &Levels, world: &mut World) -> Vec<Due> {
    let sweeping = levels.hosting.roads_to_sweep();
    let latecomers: BTreeSet<_> =
        sweeping.flat_map(|road| levels.hosting.latecomers(road, world)).map(Member::id).collect();
    let (map, mut due) = (&world.setup.map, Vec::new());
    for member in world.vehicles.all_mut().iter_mut().filter(|member| !member.needs_body()) {
        let (lane, s) = member.body().place();
        let Some(road) = map[lane].road() else { continue };
        if levels.focus.pin_of(member.id).map_or(levels.queues_on(road), |it| it == Level::Mesoscopic) {
            due.push(Due { road, s, id: member.id });
        } else if latecomers.contains(&member.id) {
            member.agent.hold(map);
        } else {
            member.agent.release();
        }
    }
    due.sort_unstable_by(|a, b| a.road.cmp(&b.road).then(b.s.total_cmp(&a.s)).then(a.id.cmp(&b.id)));
    due
}

/// Bodies stand closer than queued vehicles, so the end of a queue can lie behind a later body.
fn behind_the_queue(queues: &Queues, road: RoadId, s: f64) -> f64 {
    let end = queues.last_position(road).map(|last| last - Dimensions::OVERHANG - 0.01);
    end.filter(|end| s - end < OVERLAP).map_or(s, |end| s.min(end))
}

fn disembody(
    member: Member,
    mut journey: Journey,
    road: RoadId,
    jams: &Jams,
    world: &mut World,
) -> Traveller {
    let (id, body, character) = (member.id, member.agent.body(), member.agent.character());
    let mut rng = world.rng_now(id, Purpose::Destination);
    journey.enter_with(&world.setup.driving, road, body.kind(), |road| jams.delay(road), &mut rng);
    let is_own = !character.is_calm() || *character.profile() != world.setup.profile_of(id);
    world.journal.record(Event::Transferred { agent: id, from: member.level, to: Level::Mesoscopic });
    Traveller {
        character: is_own.then(|| Box::new(character.clone())),
        journey,
        road,
        kind: body.kind(),
        size: body.size(),
        top_speed: body.top_speed(),
        set_out: member.set_out.0,
        metres: body.odometer() - member.set_out.1,
        delay: member.delay,
        kept: member.kept,
        gave_up: member.gave_up,
        name: member.name,
        particulars: member.particulars,
    }
}
