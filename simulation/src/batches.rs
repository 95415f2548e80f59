//! Drivers sense, decide and move, in batches that can run in parallel.

use ca2rve::Clock;
use ca2rve::driver::{Deed, Motorist};
use ca2rve::road::{Traffic, View};
use rayon::prelude::*;

use crate::setup::Setup;
use crate::world::World;
use crate::{AgentId, Event, Level, Member, prefetch};

/// Agents per piece of parallel work. It is fixed, so that results never depend on the threads.
pub(crate) const BATCH: usize = 128;
/// Agents that go through each phase together, while its code is in the cache.
const GROUP: usize = 16;
/// A vehicle slower than this is standing, in m/s.
const STANDING: f64 = 0.1;
/// Braking above the first in m/s², while faster than the second in m/s, is a near-crash (Dingus et al. 2006: 0.5 g).
const EVASIVE: f64 = 5.0;
const WALKING: f64 = 1.0;
/// Within so many seconds it is the same one.
const SAME_MANOEUVRE: f64 = 3.0;

/// What all drivers read in a step.
#[derive(Clone, Copy)]
struct Context<'a> {
    setup: &'a Setup,
    traffic: &'a Traffic,
    clock: Clock,
}

impl<'a> Context<'a> {
    /// The surroundings of each member, from the one at `first` on.
    #[inline]
    fn views(self, first: usize) -> impl Iterator<Item = View<'a>> {
        (first..).map_while(move |index| self.traffic.view(index))
    }
}

/// The members that go through each phase together.
struct Group<'a> {
    members: &'a mut [Member],
    /// Where they begin among all members.
    first: usize,
    /// The rest of the batch, for prefetching.
    later: &'a [Member],
}

impl Group<'_> {
    /// Those of them at `level` sense and decide.
    #[inline]
    fn think(&mut self, level: Level, context: Context<'_>) {
        let (Context { setup, clock, .. }, later) = (context, self.later);
        if self.members.iter().all(|member| member.level != level) {
            return;
        }
        prefetch::before_thinking(self.members, &setup.map);
        let members = self.members.iter_mut().zip(context.views(self.first));
        let drivers = members.enumerate().filter_map(|(place, (member, view))| {
            prefetch::while_thinking(later, place, GROUP);
            (member.level == level).then_some((&mut member.agent, view))
        });
        if level == Level::Cognitive {
            Motorist::think_together(drivers, &setup.species, &setup.driving, clock);
        } else {
            Motorist::think_simply_together(drivers, &setup.species, &setup.driving, clock);
        }
    }
}

/// What one batch of agents has to tell after a step.
#[derive(Default)]
struct Batch {
    events: Vec<Event>,
    longest_standstill: f64,
}

impl Batch {
    fn step(&mut self, first: usize, members: &mut [Member], context: Context<'_>) {
        let count = members.len();
        for from in (0..count).step_by(GROUP) {
            let (members, later) = members[from..].split_at_mut(GROUP.min(count - from));
            let mut group = Group { members, first: first + from, later };
            group.think(Level::Cognitive, context);
            group.think(Level::Simplified, context);
            self.act(group.members, context);
        }
    }

    fn act(&mut self, members: &mut [Member], Context { setup, clock, .. }: Context<'_>) {
        for member in members {
            member.agent.act(&setup.map, clock);
            member.standing =
                if member.body().speed() < STANDING { member.standing + clock.dt() } else { 0.0 };
            self.longest_standstill = self.longest_standstill.max(member.standing);
            if member.body().acceleration() < -EVASIVE {
                self.note_hard_braking(member, clock.now());
            }
            let has_left = member.agent.intent().has_left(member.body());
            if has_left || !member.agent.mind().deeds().is_empty() {
                self.report(member, has_left, clock.now() + clock.dt());
            }
        }
    }

    #[cold]
    fn note_hard_braking(&mut self, member: &mut Member, now: f64) {
        if member.body().speed() > WALKING && !member.agent.mind().has_crashed() {
            let is_new = member.braked_hard_at.replace(now).is_none_or(|last| now - last > SAME_MANOEUVRE);
            self.events.extend(is_new.then_some(Event::NearCrash(member.id)));
        }
    }

    fn report(&mut self, member: &mut Member, has_left: bool, now: f64) {
        let (agent, here) = (member.id, (now, member.body().odometer()));
        member.gave_up |= member.agent.mind().deeds().contains(&Deed::GaveUp);
        let leaving = (has_left && !member.gave_up).then_some(&Deed::Arrived);
        for deed in member.agent.mind().deeds().iter().chain(leaving) {
            self.events.push(match *deed {
                Deed::Arrived => {
                    let (time, odometer) = std::mem::replace(&mut member.set_out, here);
                    Event::Arrived { agent, seconds: here.0 - time, metres: here.1 - odometer }
                }
                Deed::Waived(to) => Event::Waived { agent, to: AgentId(to.0) },
                Deed::Honked(to) => Event::Horn { agent, to: AgentId(to.0) },
                Deed::Rerouted => Event::Rerouted(agent),
                Deed::Parked => Event::Parked(agent),
                Deed::GaveUp => Event::GaveUp(agent),
                _ => continue,
            });
        }
        self.events.extend(has_left.then_some(Event::Left(agent)));
    }
}

/// The buffers of all batches, which are kept from step to step.
#[derive(Default)]
pub(crate) struct Batches {
    batches: Vec<Batch>,
}

impl Batches {
    /// Steps the drivers of the frozen scene, and records their events in the order of the members.
    pub fn step_drivers(&mut self, world: &mut World, parallel: bool) {
        let members = &mut world.vehicles.all_mut()[..world.scene.vehicle_count()];
        self.batches.resize_with(self.batches.len().max(members.len().div_ceil(BATCH)), Batch::default);
        let context = Context { setup: &world.setup, traffic: world.scene.traffic(), clock: world.clock };
        let work = |(number, (members, batch)): (usize, (&mut [Member], &mut Batch))| {
            batch.step(number * BATCH, members, context)
        };
        if parallel {
            members.par_chunks_mut(BATCH).zip(&mut self.batches).enumerate().for_each(work);
        } else {
            members.chunks_mut(BATCH).zip(&mut self.batches).enumerate().for_each(work);
        }
        world.journal.count_driver_updates(members.len());
        for batch in &mut self.batches {
            world.journal.note_standstill(batch.longest_standstill);
            batch.events.drain(..).for_each(|event| world.journal.record(event));
        }
    }
}
