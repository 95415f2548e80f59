//! What happens to a queued vehicle at the end of a road: it goes on, gets a body, or arrives.

use std::sync::Arc;

use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve::road_network::RoadId;
use ca2rve_mesoscopic::{Crossing, EdgeId, Graph, Next};

use super::closures::avoid_closed;
use super::embodying::{body_at, clear_part, embody, lanes_for};
use super::queued::Queued;
use super::queues::length_of;
use super::{Focus, Hosting, Jams, Passing, Traveller};
use crate::setup::Purpose;
use crate::world::World;
use crate::{AgentId, Event};

/// The rest of the simulation, as the queues see it while they advance.
pub(super) struct Gates<'a> {
    pub world: &'a mut World,
    pub hosting: &'a mut Hosting,
    pub focus: &'a Focus,
    pub jams: &'a Jams,
    pub graph: Arc<Graph>,
}

impl Gates<'_> {
    /// A vehicle enters the queue of `edge`, and says where it goes from there.
    #[inline]
    pub fn next(&mut self, queued: &mut Queued, edge: EdgeId) -> Next {
        let next = queued.traveller.as_mut().map_or(Next::ByProbability, |traveller| {
            self.move_on(queued.id, traveller, self.world.setup.road_of(edge));
            traveller.next()
        });
        avoid_closed(next, queued, edge, &self.graph, self.world)
    }

    /// A vehicle comes to a hosted road. It gets a body, passes on without one, or is refused.
    pub fn offer(
        &mut self,
        mut queued: Queued,
        to: EdgeId,
        crossing: Crossing,
    ) -> Result<Option<Passing>, Queued> {
        let [from, road] = [crossing.from, to].map(|edge| self.world.setup.road_of(edge));
        if self.world.is_closed(road) {
            return Err(queued);
        }
        self.hosting.keep_out_of_view(queued.id, from, road, self.focus, &self.world.setup);
        let body = if self.hosting.stays_queued(queued.id, self.focus) {
            None
        } else {
            match self.body_at_gate(&queued, from, road) {
                None => return Err(queued),
                body => body,
            }
        };
        if let Some(traveller) = &mut queued.traveller {
            self.move_on(queued.id, traveller, road);
        }
        let Some(body) = body else { return Ok(Some(Passing { road, queued })) };
        embody(queued, road, body, &self.graph, self.world);
        Ok(None)
    }

    /// A vehicle leaves the map.
    pub fn arrive(&mut self, Queued { id, traveller }: Queued, crossing: Crossing) {
        let World { journal, vacancies, itinerants, setup, .. } = self.world;
        if let Some(traveller) = traveller {
            if !traveller.gave_up {
                let (seconds, metres) = (crossing.time - traveller.set_out, traveller.metres);
                journal.record(Event::Arrived { agent: id, seconds, metres });
            }
            if traveller.kept {
                vacancies.open(traveller.kind);
            }
            let end = setup.map[traveller.road].lanes().first();
            let astray = end.filter(|_| traveller.gave_up).map(|&lane| (lane, setup.map[lane].length()));
            itinerants.note_end_of_drive(id, traveller.character.as_deref(), astray);
            journal.note_leaver(id, traveller.name);
        }
        journal.record(Event::Left(id));
    }

    /// A body at the start of `road` for a vehicle that comes from the queue of `from`, unless it
    /// would get ahead of somebody who was in front of it.
    fn body_at_gate(&self, queued: &Queued, from: RoadId, road: RoadId) -> Option<Vehicle> {
        let (hosting, world) = (&*self.hosting, &*self.world);
        if hosting.is_changing(road) || hosting.swept_on(from, world).next().is_some() {
            return None;
        }
        let lanes = lanes_for(world.map(), road, queued).into_iter();
        let bodies =
            lanes.filter(|(lane, _)| !world.scenery.closed().contains(lane)).filter_map(|(lane, last)| {
                let s = Some(clear_part(world.map(), lane, queued).start).filter(|&s| s <= last)?;
                body_at(queued, lane, s, f64::INFINITY, hosting, world)
            });
        bodies.reduce(|best, body| if body.speed() > best.speed() { body } else { best })
    }

    fn move_on(&mut self, id: AgentId, traveller: &mut Traveller, road: RoadId) {
        let (world, graph) = (&mut *self.world, &self.graph);
        let from = std::mem::replace(&mut traveller.road, road);
        traveller.metres += graph.turn(from.into(), road.into()).map_or(0.0, |turn| turn.length());
        let mut rng = world.rng_now(id, Purpose::Destination);
        let delay = |road| self.jams.delay_or_closure(road, world);
        let has_arrived =
            traveller.journey.enter_with(&world.setup.driving, road, traveller.kind, delay, &mut rng);
        if traveller.kind == VehicleKind::Car && world.itinerants.contains(id) {
            traveller.journey.go_round_jams(&world.setup.driving, traveller.kind, delay);
        }
        if has_arrived {
            let now = world.clock.now() + world.clock.dt();
            let seconds = now - std::mem::replace(&mut traveller.set_out, now);
            world.journal.record(Event::Arrived {
                agent: id,
                seconds,
                metres: std::mem::take(&mut traveller.metres),
            });
        }
        traveller.metres += length_of(graph, road);
    }
}
