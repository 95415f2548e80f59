//! Taking the body from a vehicle that has come onto a road with a queue.

use std::collections::{BTreeMap, BTreeSet};

use ca2rve::driver::Journey;
use ca2rve::road_network::{Dimensions, RoadId};

use super::Luggage;
use super::queueing::OVERLAP;
use crate::simulation::Purpose;
use crate::{AgentId, Event, Level, Member, Simulation};

/// The least seconds without a body, so that a short road makes nobody flicker.
const REST: f64 = 1.0;

impl Simulation {
    /// Each joins its queue, front first. Where that is full the vehicle stops, and so the queue
    /// spills back.
    pub(crate) fn queue_up(&mut self) {
        if self.state.levels.queues.is_none() {
            return;
        }
        let (now, resting) = (self.clock().now(), &mut self.state.levels.resting);
        resting.drain(..resting.partition_point(|&(until, _)| until <= now));
        let mut left_over = BTreeMap::<_, Vec<_>>::new();
        for (road, s, id) in self.hold_or_list() {
            let Some(&index) = self.index.get(&id) else { continue };
            let has_room = self.ask_for_room(road);
            let is_next = has_room && !left_over.contains_key(&road);
            if let Some(journey) = self.members()[index].agent.journey(self.map()).filter(|_| is_next) {
                let luggage = self.disembody(index, journey, road);
                self.enqueue(id, luggage, self.behind_the_queue(road, s));
                self.state.levels.resting.push_back((now + REST, id));
                continue;
            }
            left_over.entry(road).or_default().push(id);
            if !has_room {
                self.state.members[index].agent.hold(&self.shared.map);
            }
        }
        let levels = &mut self.state.levels;
        levels.draining.retain(|&road, last| {
            let bodies = left_over.get(&road).map_or(&[][..], Vec::as_slice);
            *last = last.or(bodies.last().copied());
            let is_done = !last.is_some_and(|id| bodies.contains(&id));
            if let Some(queues) = levels.queues.as_mut().filter(|_| is_done) {
                queues.set_hosted(road.into(), false).ok();
            }
            !is_done
        });
    }

    /// Lists who is due to join a queue, front first, and holds those who wait for a sweep.
    fn hold_or_list(&mut self) -> Vec<(RoadId, f64, AgentId)> {
        let sweeping = self.state.levels.sweeping.keys();
        let latecomers: BTreeSet<_> =
            sweeping.flat_map(|&road| self.latecomers(road)).map(Member::id).collect();
        let (map, levels, mut due) = (&self.shared.map, &self.state.levels, Vec::new());
        for member in self.state.members.iter_mut().filter(|member| !member.agent.mind().needs_body()) {
            let (lane, s) = member.body().place();
            let Some(road) = map[lane].road() else { continue };
            if levels.pins.get(&member.id).map_or(levels.queues_on(road), |&it| it == Level::Mesoscopic) {
                due.push((road, s, member.id));
            } else if latecomers.contains(&member.id) {
                member.agent.hold(map);
            } else {
                member.agent.release();
            }
        }
        due.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)).then(a.2.cmp(&b.2)));
        due
    }

    /// Bodies stand closer than queued vehicles, so the end of a queue can lie behind a later body.
    fn behind_the_queue(&self, road: RoadId, s: f64) -> f64 {
        let last = self.state.levels.queues.as_ref().and_then(|queues| queues.last_on(road.into()));
        let end = last.map(|last| last.position - Dimensions::OVERHANG - 0.01);
        end.filter(|end| s - end < OVERLAP).map_or(s, |end| s.min(end))
    }

    fn disembody(&mut self, index: usize, mut journey: Journey, road: RoadId) -> Luggage {
        let member = self.dismiss(index);
        let (id, body, character) = (member.id, member.agent.body(), member.agent.character());
        let delay = |road| self.state.levels.jams.delay(road);
        journey.enter_with(
            &self.shared.driving,
            road,
            body.kind(),
            delay,
            &mut self.rng_now(id, Purpose::Destination),
        );
        let is_own = character.emotions().is_some() || *character.profile() != self.shared.profile_of(id);
        self.state.statistics.transfers += 1;
        self.events.push(Event::Transferred { agent: id, from: member.level, to: Level::Mesoscopic });
        Luggage {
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
        }
    }
}
