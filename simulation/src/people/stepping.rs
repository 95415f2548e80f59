//! One step of everybody on foot, and their levels of detail.

use ca2rve::Clock;
use ca2rve::road::Traffic;
use ca2rve::road_network::Point3;
use rayon::prelude::*;

use super::mind::{Order, Pastime};
use super::person::{Person, Role};
use super::{People, Persons, ScriptedWalker};
use crate::Event;
use crate::setup::Setup;
use crate::world::Journal;

/// People per piece of parallel work.
const BATCH: usize = 64;
/// Seconds between two thoughts of where to go, and between two moves of those whom nobody sees.
const THOUGHT: f64 = 0.5;
const GLIDE: f64 = 1.0;
/// Somebody keeps their body for so many metres beyond where they would get one.
const HYSTERESIS: f64 = 10.0;

/// The seconds until it is due again, if something that is done about every `seconds` is due now.
fn due(clock: Clock, seconds: f64) -> Option<f64> {
    let stride = (seconds / clock.dt()).round().max(1.0);
    clock.steps().is_multiple_of(stride as u64).then_some(stride * clock.dt())
}

fn for_each(persons: &mut Persons, parallel: bool, work: impl Fn(&mut Person) + Sync) {
    if parallel && persons.len() > BATCH {
        persons.par_iter_mut().with_min_len(BATCH).for_each(|it| work(it));
    } else {
        persons.iter_mut().for_each(|it| work(it));
    }
}

impl People {
    /// Those with minds sense the frozen scene, decide and move. Those on set paths move, and leave at their ends.
    pub fn step(
        &mut self,
        setup: &Setup,
        traffic: &Traffic,
        clock: Clock,
        parallel: bool,
        journal: &mut Journal,
    ) {
        self.keep_house(clock.now(), journal);
        if (self.floor.is_some() || self.street.is_some()) && due(clock, THOUGHT).is_some() {
            [true, false].into_iter().for_each(|is_indoors| self.think(is_indoors, setup, clock, parallel));
            self.end_scripts(clock.now(), journal);
        }
        journal.count_pedestrian_updates(self.pedestrians.len());
        self.step_crowd(clock.dt(), clock.now() + clock.dt(), journal);
        for_each(&mut self.pedestrians, parallel, |Person { id, agent, is_indoors, .. }| {
            if !*is_indoors {
                let street = traffic.street(id.object(), agent.body(), agent.intent());
                agent.think(&setup.people, &setup.driving, &street, clock);
                agent.act(&(), clock);
            }
        });
        let gliding = due(clock, GLIDE);
        if let Some(seconds) = gliding {
            for_each(&mut self.distant, parallel, |it| {
                it.agent.glide(&setup.people, &setup.driving, clock, seconds)
            });
        }
        let moved =
            self.pedestrians.iter_mut().chain(gliding.map(|_| &mut self.distant).into_iter().flatten());
        self.outcomes.extend(moved.filter_map(|it| Some((it.id, it.take_outcome()?))));
        self.scripted.retain_mut(|ScriptedWalker { walk, .. }| {
            walk.advance(clock.dt());
            !walk.is_over()
        });
    }

    /// All in one venue think at once, and then their claims are settled in order.
    fn think(&mut self, is_indoors: bool, setup: &Setup, clock: Clock, parallel: bool) {
        let Self { pedestrians, distant, floor, street, indoors, seating, .. } = self;
        let Some(venue) = (if is_indoors { floor } else { street }) else { return };
        let here = pedestrians.iter().chain(&*distant).filter(|it| it.is_indoors == is_indoors);
        let mut thinkers: Vec<_> = here.flat_map(|it| &it.thinker).collect();
        thinkers.sort_by_key(|it| it.body().id());
        venue.premises.freeze(thinkers.into_iter().map(|it| (it.body(), it.intent())));
        for persons in [&mut *pedestrians, &mut *distant] {
            for_each(persons, parallel, |it| {
                if it.is_indoors == is_indoors {
                    it.think(venue, clock);
                }
            });
        }
        for person in pedestrians.iter_mut().chain(distant).filter(|it| it.is_indoors == is_indoors) {
            let Some(thinker) = &mut person.thinker else { continue };
            let conduct = *thinker.intent();
            match indoors.as_mut().filter(|_| is_indoors) {
                Some(indoors) => thinker.body_mut().steer(&mut indoors.crowd),
                None => thinker.body_mut().guide(person.agent.mind_mut().wayfarer_mut(), &setup.map),
            }
            venue.premises.settle(thinker.body_mut(), &conduct);
        }
        seating[usize::from(!is_indoors)].clone_from(venue.premises.seating());
    }

    /// Tells of those who have come to the end of an order or a script, or cannot.
    fn end_scripts(&mut self, now: f64, journal: &mut Journal) {
        let mut leaving = Vec::new();
        for person in self.pedestrians.iter_mut().chain(&mut self.distant) {
            let (script, is_order) = match person.mind().map(|it| (&it.order, &it.pastime, it.is_fleeing())) {
                Some((Some(Order::Walk(script)), ..)) => (script, true),
                Some((None, Pastime::Script(script), false)) => (script, false),
                _ => continue,
            };
            let (is_over, is_barred) = (script.is_over(), script.is_barred());
            if is_barred && !person.is_stranded {
                journal.record(Event::stranded(
                    person.id,
                    person.name.as_deref(),
                    "no way leads to their next point".into(),
                ));
            }
            // A script tries again at every other thought, so only headway counts as a way.
            person.is_stranded =
                is_barred || person.is_stranded && !is_over && person.agent.body().velocity().norm() < 0.3;
            if is_over && is_order {
                person.release();
            } else if is_over {
                leaving.push(person.id);
            }
        }
        for person in leaving.into_iter().filter_map(|id| self.take(id)) {
            journal.record(Event::Reached { agent: person.id, seconds: now - person.since });
            journal.note_leaver(person.id, person.name);
        }
    }

    /// Gives bodies to those in the street who are in one of the `circles`, and takes them from the others.
    pub fn review(&mut self, circles: &[(Point3<f64>, f64)]) {
        let is_near = |person: &Person, slack: f64| {
            circles.iter().any(|(centre, radius)| (person.position() - centre).xy().norm() < radius + slack)
        };
        let is_done_with = |it: &mut Box<Person>| {
            !it.is_indoors
                && it.role != Role::Fleet
                && !is_near(it, HYSTERESIS)
                && it.agent.mind().activity() != "lie hurt"
        };
        let leaving: Vec<_> = self.pedestrians.extract_if(.., is_done_with).collect();
        // Nobody appears on the road, where no driver could have seen them coming.
        let coming: Vec<_> = self
            .distant
            .extract_if(.., |it| is_near(it, 0.0) && it.agent.mind().activity() != "cross")
            .collect();
        leaving.into_iter().for_each(|it| self.insert(it, false));
        coming.into_iter().for_each(|it| self.insert(it, true));
    }
}
