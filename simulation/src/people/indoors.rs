//! What changes on the floor: its crowd, its doors and its alarm.

use ca2rve::crowd::Crowd;
use ca2rve::people::{ALARM, Doors, Storey};
use serde::{Deserialize, Serialize};

use super::People;
use super::floor_plan::door_named;
use super::mind::Pastime;
use super::person::Person;
use super::venue::Venue;
use crate::world::Journal;
use crate::{Event, SimulationError};

#[derive(Serialize, Deserialize)]
pub(super) struct Indoors {
    pub crowd: Crowd,
    pub closed: Doors,
    /// Doors that close as soon as nobody stands in them.
    closing: Doors,
    /// When the alarm sounds, or began to.
    alarm: Option<f64>,
    is_sounding: bool,
    /// Somebody may have lost or gained a way out.
    pub needs_checking: bool,
}

impl Indoors {
    pub fn new(storey: &Storey, closed: Doors, alarm: Option<f64>) -> Result<Self, SimulationError> {
        let crowd = Crowd::new(storey.grounds(&closed)?.shared_mesh());
        Ok(Self { crowd, closed, closing: Doors::new(), alarm, is_sounding: false, needs_checking: false })
    }

    /// Lets the doors and the alarm be sensed.
    pub fn show(&self, venue: &mut Venue) -> Result<(), SimulationError> {
        venue.premises.set_condition(ALARM, self.is_sounding);
        Ok(venue.lore.storey.iter().try_for_each(|storey| venue.premises.show(storey, &self.closed))?)
    }

    /// Returns whether nobody was in the way.
    fn try_doors(&mut self, closed: Doors, venue: &mut Venue) -> bool {
        let grounds = venue.lore.storey.as_ref().and_then(|it| it.grounds(&closed).ok());
        let is_done = grounds.is_some_and(|it| self.crowd.set_mesh(it.shared_mesh()).is_ok());
        if is_done {
            (self.closed, self.needs_checking) = (closed, true);
            self.show(venue).ok();
        }
        is_done
    }
}

/// The exit through which somebody has just left.
fn way_out(person: &Person, storey: &Storey) -> Option<usize> {
    let (mind, position) = (person.mind()?, person.position().xy());
    let fled = mind.evacuee.as_ref()?.exit().filter(|&exit| storey.is_through(exit, position));
    let distance = |exit| storey.way_into(exit, position).map_or(f64::MAX, |it| (it - position).norm());
    let nearest = || (0..storey.exits().len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    fled.or_else(|| matches!(&mind.pastime, Pastime::Visitor(it) if it.has_left()).then(nearest)?)
}

impl People {
    pub fn storey(&self) -> Option<&Storey> {
        self.floor.as_ref()?.lore.storey.as_ref()
    }

    pub fn closed_doors(&self) -> impl Iterator<Item = usize> {
        self.indoors.iter().flat_map(|it| it.closed.iter().copied())
    }

    pub fn is_alarm_sounding(&self) -> bool {
        self.indoors.as_ref().is_some_and(|it| it.is_sounding)
    }

    /// When the alarm is due, or began to sound.
    pub fn alarm(&self) -> Option<f64> {
        self.indoors.as_ref()?.alarm
    }

    fn floor_mut(&mut self) -> Result<(&mut Indoors, &mut Venue), SimulationError> {
        let both = self.indoors.as_deref_mut().zip(self.floor.as_deref_mut());
        both.ok_or_else(|| SimulationError::Command("there is no floor".into()))
    }

    pub fn door_named(&self, name: &str) -> Result<usize, SimulationError> {
        door_named(self.storey().ok_or_else(|| SimulationError::Command("there is no floor".into()))?, name)
    }

    pub fn set_door(&mut self, name: &str, is_closed: bool) -> Result<(), SimulationError> {
        let door = self.door_named(name)?;
        let (indoors, venue) = self.floor_mut()?;
        indoors.closing.remove(&door);
        if is_closed != indoors.closed.contains(&door)
            && !indoors.try_doors(&indoors.closed ^ &Doors::from([door]), venue)
        {
            indoors.closing.extend(is_closed.then_some(door));
        }
        Ok(())
    }

    /// Those who have heard the alarm leave even if it falls silent.
    pub fn set_alarm(&mut self, time: Option<f64>) -> Result<(), SimulationError> {
        self.floor_mut().map(|(indoors, _)| indoors.alarm = time)
    }

    /// Closes doors, sounds the alarm, and tells of those who have no way out.
    pub(super) fn keep_house(&mut self, now: f64, journal: &mut Journal) {
        let Some((indoors, venue)) = self.indoors.as_deref_mut().zip(self.floor.as_deref_mut()) else {
            return;
        };
        for door in std::mem::take(&mut indoors.closing) {
            if !indoors.try_doors(&indoors.closed | &Doors::from([door]), venue) {
                indoors.closing.insert(door);
            }
        }
        if indoors.is_sounding != indoors.alarm.is_some_and(|time| now + 1e-6 >= time) {
            (indoors.is_sounding, indoors.needs_checking) = (!indoors.is_sounding, true);
            venue.premises.set_condition(ALARM, indoors.is_sounding);
        }
        let Some(storey) = venue.lore.storey.as_ref().filter(|_| std::mem::take(&mut indoors.needs_checking))
        else {
            return;
        };
        for person in self.pedestrians.iter_mut().filter(|it| it.is_indoors) {
            person.thinker.iter_mut().for_each(|it| it.body_mut().reconsider());
            let (position, must_leave) = (
                person.position().xy(),
                indoors.is_sounding || person.mind().is_some_and(|it| it.is_fleeing()),
            );
            let is_stranded = must_leave && !storey.has_way_out(position, &indoors.closed);
            if is_stranded && !person.is_stranded {
                let cause = format!("no exit can be reached from ({:.1}, {:.1})", position.x, position.y);
                journal.record(Event::stranded(person.id, person.name.as_deref(), cause));
            }
            person.is_stranded = is_stranded;
        }
    }

    /// The crowd walks, and those who are through an exit leave.
    pub(super) fn step_crowd(&mut self, dt: f64, now: f64, journal: &mut Journal) {
        let Some((indoors, venue)) = self.indoors.as_deref_mut().zip(self.floor.as_deref()) else { return };
        indoors.crowd.step(dt).ok();
        let mut escaped = Vec::new();
        for person in self.pedestrians.iter_mut().filter(|it| it.is_indoors) {
            let Some(body) = person.thinker.as_mut().map(|it| it.body_mut()) else { continue };
            body.follow(&indoors.crowd);
            indoors
                .crowd
                .get(body.person())
                .into_iter()
                .for_each(|it| person.agent.body_mut().follow(it.walker(), dt));
            let exit = venue.lore.storey.as_ref().and_then(|it| it.exits().nth(way_out(person, it)?));
            escaped.extend(exit.map(|(name, _)| (person.id, name.to_owned())));
        }
        for (agent, exit) in escaped {
            let Some(person) = self.take(agent) else { continue };
            let seconds = now - self.alarm().map_or(person.since, |time| time.min(now).max(person.since));
            journal.record(Event::Escaped {
                agent,
                name: person.name.as_deref().map(Into::into),
                exit,
                seconds,
            });
            journal.note_leaver(agent, person.name);
        }
    }
}
