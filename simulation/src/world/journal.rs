//! The events of the current step, and the totals of all steps.

use serde::{Deserialize, Serialize};

use crate::host::Kind;
use crate::{AgentId, Event, Statistics};

/// Somebody with a name who has left in this step, by which its events can still be matched.
#[derive(Serialize, Deserialize)]
pub(crate) struct Leaver {
    id: AgentId,
    name: Box<str>,
}

/// Every event goes through [`record`](Self::record), so the totals agree with the events.
#[derive(Default)]
pub(crate) struct Journal {
    events: Vec<Event>,
    statistics: Statistics,
    leavers: Vec<Leaver>,
}

impl Journal {
    pub fn from_stored(statistics: Statistics, leavers: Vec<Leaver>) -> Self {
        Self { events: Vec::new(), statistics, leavers }
    }

    pub fn stored(&self) -> (&Statistics, &Vec<Leaver>) {
        (&self.statistics, &self.leavers)
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn statistics(&self) -> &Statistics {
        &self.statistics
    }

    pub fn begin_step(&mut self) {
        self.events.clear();
    }

    pub fn end_step(&mut self) {
        self.leavers.clear();
    }

    pub fn record(&mut self, event: Event) {
        let statistics = &mut self.statistics;
        match event {
            Event::Departed(_) => statistics.departed += 1,
            Event::Arrived { seconds, .. } => {
                statistics.arrived += 1;
                statistics.trip_seconds += seconds;
            }
            Event::Waived { .. } => statistics.waivers += 1,
            Event::Rerouted(_) => statistics.reroutes += 1,
            Event::GaveUp(_) => statistics.given_up += 1,
            Event::Collision { .. } => statistics.collisions += 1,
            Event::NearCrash(_) => statistics.near_crashes += 1,
            Event::Towed(_) => statistics.towed += 1,
            Event::Transferred { .. } => statistics.transfers += 1,
            Event::Reached { .. } => statistics.people_arrived += 1,
            Event::Escaped { .. } => statistics.escaped += 1,
            Event::Stranded { .. } => statistics.stranded += 1,
            _ => {}
        }
        self.events.push(event);
    }

    /// A vehicle was taken away before the first step, and will depart again.
    #[cfg(feature = "scenario")]
    pub fn withdraw_departure(&mut self) {
        self.statistics.departed -= 1;
    }

    pub fn count_trip(&mut self, now: f64, by: Kind) {
        let hours = &mut self.statistics.trips_by_hour;
        hours.resize(24, [0; 3]);
        hours[(now / 3600.0) as usize % 24]
            [[Kind::Pedestrian, Kind::Bicycle].iter().position(|&it| it == by).unwrap_or(2)] += 1;
    }

    pub fn count_skipped(&mut self, count: u64) {
        self.statistics.skipped += count;
    }

    pub fn count_driver_updates(&mut self, count: usize) {
        self.statistics.agent_updates += count as u64;
    }

    pub fn count_pedestrian_updates(&mut self, count: usize) {
        self.statistics.agent_updates += count as u64;
        self.statistics.pedestrian_updates += count as u64;
    }

    pub fn count_queued_updates(&mut self, count: usize) {
        self.statistics.queued_updates += count as u64;
    }

    pub fn note_standstill(&mut self, seconds: f64) {
        self.statistics.longest_standstill = self.statistics.longest_standstill.max(seconds);
    }

    pub fn note_leaver(&mut self, id: AgentId, name: Option<Box<str>>) {
        self.leavers.extend(name.map(|name| Leaver { id, name }));
    }

    /// Whether `id` has left in this step, and had this name.
    pub fn has_left_as(&self, id: AgentId, name: &str) -> bool {
        self.leavers.iter().any(|leaver| leaver.id == id && *leaver.name == *name)
    }
}
