//! One step: admit, think and move in parallel, then freeze the world and look for contact.

use ca2rve::Clock;
use ca2rve::driver::{Deed, Motorist};
use ca2rve::road::{Traffic, View};
use rayon::prelude::*;

use crate::locality::{fetch_for_cruising, fetch_surroundings, fetch_whole, fetch_zones};
use crate::simulation::Shared;
use crate::{AgentId, Event, Level, Member, Simulation};

/// Agents per piece of parallel work. It is fixed, so that results never depend on the threads.
const BATCH: usize = 128;
/// Agents that go through each phase together, while its code is in the cache.
const GROUP: usize = 16;
/// How many members before its turn the surroundings of one are prefetched.
const LEAD: usize = 3;
/// With fewer agents, handing work to other threads costs more than it saves.
const PARALLEL_FROM: usize = 3 * BATCH;
/// A vehicle slower than this is standing, in m/s.
const STANDING: f64 = 0.1;

/// What one batch of agents has to tell after a step.
#[derive(Default)]
pub(crate) struct Batch {
    events: Vec<Event>,
    longest_standstill: f64,
}

/// Lets the cognitive members of `group` think, and fetches the group that comes `later`.
#[inline]
fn think<'a>(
    (group, later): (&mut [Member], &[Member]),
    views: impl Iterator<Item = View<'a>>,
    shared: &Shared,
    clock: Clock,
) {
    (0..LEAD).for_each(|place| fetch_surroundings(group.get(place), &shared.map));
    for (place, view) in (0..group.len()).zip(views) {
        fetch_surroundings(group.get(place + LEAD), &shared.map);
        fetch_zones(group.get(place + 1), &shared.map);
        let member = &mut group[place];
        if member.level == Level::Cognitive {
            member.agent.perceive(&shared.species, &shared.driving, &view, clock);
        }
    }
    for (place, member) in group.iter_mut().enumerate() {
        fetch_whole(later.get(place));
        if member.level == Level::Cognitive {
            member.agent.decide(&shared.species, &shared.driving, clock);
        }
    }
}

/// The same for the simplified members, of whom only those about to think are fetched whole.
#[inline]
fn think_simply<'a>(
    (group, later): (&mut [Member], &[Member]),
    views: impl Iterator<Item = View<'a>>,
    shared: &Shared,
    clock: Clock,
) {
    let thinks = |member: &&Member| !member.agent.is_cruising();
    group.iter().filter(thinks).for_each(|member| fetch_surroundings(Some(member), &shared.map));
    group.iter().filter(thinks).for_each(|member| fetch_zones(Some(member), &shared.map));
    let drivers = group.iter_mut().zip(views).enumerate().filter_map(|(place, (member, view))| {
        fetch_for_cruising(later.get(GROUP + place));
        fetch_whole(later.get(place).filter(thinks));
        (member.level != Level::Cognitive).then_some((&mut member.agent, view))
    });
    Motorist::think_simply_together(drivers, &shared.species, &shared.driving, clock);
}

impl Batch {
    fn step(
        &mut self,
        first: usize,
        members: &mut [Member],
        (shared, traffic, clock): (&Shared, &Traffic, Clock),
    ) {
        let count = members.len();
        for from in (0..count).step_by(GROUP) {
            let (group, later) = members[from..].split_at_mut(GROUP.min(count - from));
            let views = || (first + from..).map_while(|index| traffic.view(index));
            if group.iter().any(|member| member.level == Level::Cognitive) {
                think((group, later), views(), shared, clock);
            }
            if group.iter().any(|member| member.level != Level::Cognitive) {
                think_simply((group, later), views(), shared, clock);
            }
            self.act(group, shared, clock);
        }
    }

    fn act(&mut self, members: &mut [Member], shared: &Shared, clock: Clock) {
        for member in members {
            member.agent.act(&shared.map, clock);
            member.standing =
                if member.body().speed() < STANDING { member.standing + clock.dt() } else { 0.0 };
            self.longest_standstill = self.longest_standstill.max(member.standing);
            let has_left = member.agent.intent().has_left(member.body());
            if has_left || !member.agent.is_cruising() && !member.agent.mind().deeds().is_empty() {
                self.report(member, has_left, clock.now() + clock.dt());
            }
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
                Deed::Rerouted => Event::Rerouted(agent),
                Deed::GaveUp => Event::GaveUp(agent),
                _ => continue,
            });
        }
        self.events.extend(has_left.then_some(Event::Left(agent)));
    }
}

impl Simulation {
    /// Advances by one step.
    pub fn step(&mut self) {
        self.events.clear();
        if self.frozen != self.state.members.len() {
            self.freeze();
        }
        let pool = self.shared.pool.take();
        match &pool {
            Some(pool) if self.frozen + self.state.pedestrians.len() >= PARALLEL_FROM => {
                pool.install(|| self.advance(true))
            }
            _ => self.advance(false),
        }
        self.shared.pool = pool;
    }

    /// Advances by the whole number of steps nearest to `seconds`. Only the last step's events stay.
    /// Unless `seconds` is from 0 to 10⁹ it takes no step.
    pub fn run(&mut self, seconds: f64) {
        let steps =
            if (0.0..=1e9).contains(&seconds) { (seconds / self.clock().dt()).round() as u64 } else { 0 };
        for _ in 0..steps {
            self.step();
        }
    }

    fn advance(&mut self, parallel: bool) {
        // Newcomers are checked against the frozen world, and first move in the next step.
        self.review_levels();
        self.replace_missing();
        self.admit_due_trips();
        self.advance_queues();
        let members = &mut self.state.members[..self.frozen];
        self.batches.resize_with(self.batches.len().max(members.len().div_ceil(BATCH)), Batch::default);
        let world = (&self.shared, &self.traffic, self.state.clock);
        let work = |(number, (members, batch)): (usize, (&mut [Member], &mut Batch))| {
            batch.step(number * BATCH, members, world)
        };
        if parallel {
            members.par_chunks_mut(BATCH).zip(&mut self.batches).enumerate().for_each(work);
        } else {
            members.chunks_mut(BATCH).zip(&mut self.batches).enumerate().for_each(work);
        }
        self.state.statistics.agent_updates += self.frozen as u64;
        self.move_pedestrians(parallel);
        self.state.clock.tick();
        self.collect_events();
        self.move_walkers();
        self.move_players();
        self.tow_wrecks();
        self.queue_up();
        self.sort_members();
        self.freeze_and_touch(parallel);
        self.direct();
    }

    fn collect_events(&mut self) {
        let statistics = &mut self.state.statistics;
        for batch in &mut self.batches {
            statistics.longest_standstill = statistics.longest_standstill.max(batch.longest_standstill);
            self.events.append(&mut batch.events);
        }
        for number in 0..self.events.len() {
            let statistics = &mut self.state.statistics;
            match self.events[number] {
                Event::Arrived { seconds, .. } => {
                    statistics.arrived += 1;
                    statistics.trip_seconds += seconds;
                }
                Event::Waived { .. } => statistics.waivers += 1,
                Event::Rerouted(_) => statistics.reroutes += 1,
                Event::GaveUp(_) => statistics.given_up += 1,
                Event::Left(id) => self.retire(id),
                _ => {}
            }
        }
    }
}
