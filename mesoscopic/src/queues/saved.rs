//! The queues as plain lists. Loading rebuilds every link and event, so it can check them all.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Ledger, Link, Queues, Record};
use crate::calendar::Calendar;
use crate::ids::NONE;
use crate::settings::END_OF_TIME;
use crate::vehicle::Ability;
use crate::{Classes, EdgeId, Graph, Settings, Statistics};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedQueues {
    settings: Settings,
    statistics: Statistics,
    now: f64,
    generations: Vec<u32>,
    vacant: Vec<u32>,
    /// Only those that differ from an empty edge.
    edges: Vec<SavedEdge>,
    turns_free_at: Vec<(u32, f64)>,
}

#[derive(Serialize, Deserialize)]
struct SavedEdge {
    id: EdgeId,
    free_at: f64,
    hosted: bool,
    host_waits: bool,
    host_was_served: bool,
    vehicles: Vec<SavedVehicle>,
    waiters: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
struct SavedVehicle {
    slot: u32,
    speed_factor: f32,
    top_speed: Option<f32>,
    class: Classes,
    next: Option<EdgeId>,
    due: f64,
    wake: Option<f64>,
    set_off: f64,
    reach: f64,
    origin: f32,
    overtaking: bool,
    entered_at: f32,
    delay_owed: f32,
}

fn is_time(time: f64) -> bool {
    time.is_finite() && time.is_sign_positive()
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Queues {
    pub fn save(&self) -> SavedQueues {
        let edges = self.links.iter().zip(0..).filter(|(link, _)| {
            let concerns_host = link.hosted || link.host_waits || link.host_was_served;
            link.count > 0 || link.first_waiter != NONE || link.free_at > self.now || concerns_host
        });
        let mut saved = Vec::with_capacity(edges.clone().count());
        saved.extend(edges.map(|(link, id)| SavedEdge {
            id: EdgeId(id),
            free_at: link.free_at.max(self.now),
            hosted: link.hosted,
            host_waits: link.host_waits,
            host_was_served: link.host_was_served,
            vehicles: self.save_vehicles(link),
            waiters: self.waiters(EdgeId(id)).collect(),
        }));
        let turns_free_at = (0..).zip(self.turns_free_at.iter().copied());
        SavedQueues {
            settings: self.settings,
            statistics: self.statistics,
            now: self.now,
            generations: self.ledgers.iter().map(|ledger| ledger.generation).collect(),
            vacant: self.vacant.clone(),
            edges: saved,
            turns_free_at: turns_free_at.filter(|&(_, time)| time > self.now).collect(),
        }
    }

    fn save_vehicles(&self, link: &Link) -> Vec<SavedVehicle> {
        // Collecting would make room for four, on each of millions of edges that hold one.
        let mut vehicles = Vec::with_capacity(link.count as usize);
        vehicles.extend(self.onward_from(link.front).map(|slot| self.save_vehicle(slot)));
        vehicles
    }

    fn save_vehicle(&self, slot: u32) -> SavedVehicle {
        let (record, ledger) = (&self.records[slot as usize], &self.ledgers[slot as usize]);
        // Text formats have no infinity.
        SavedVehicle {
            slot,
            speed_factor: record.speed_factor,
            top_speed: record.top_speed.is_finite().then_some(record.top_speed),
            class: record.class,
            next: self.next_edge(slot),
            due: record.due,
            wake: record.wake.is_finite().then_some(record.wake),
            set_off: record.set_off,
            reach: record.reach,
            origin: record.origin,
            overtaking: record.overtaking,
            entered_at: ledger.entered_at,
            delay_owed: ledger.delay_owed,
        }
    }

    pub fn load(graph: Graph, saved: SavedQueues) -> Result<Self, &'static str> {
        require(saved.settings.check().is_ok(), "a setting is out of range")?;
        require(is_time(saved.now) && saved.now <= END_OF_TIME, "the time is out of range")?;
        let mut queues = Self::new(Arc::new(graph), saved.settings);
        (queues.now, queues.statistics) = (saved.now, saved.statistics);
        queues.calendar = Calendar::new(saved.now);
        queues.calendar.reserve(saved.generations.len());
        queues.ledgers = saved.generations.into_iter().map(Ledger::new).collect();
        let nobody = Ability { speed_factor: 1.0, top_speed: 1.0, class: Classes::NONE };
        queues.records = vec![Record::new(nobody); queues.ledgers.len()];
        for edge in &saved.edges {
            let link = queues.links.get_mut(edge.id.index()).ok_or("an edge is unknown")?;
            require(is_time(edge.free_at), "a time is out of range")?;
            (link.free_at, link.hosted) = (edge.free_at, edge.hosted);
            (link.host_waits, link.host_was_served) = (edge.host_waits, edge.host_was_served);
            edge.vehicles.iter().try_for_each(|vehicle| queues.load_vehicle(edge.id, vehicle))?;
        }
        for edge in &saved.edges {
            for &slot in &edge.waiters {
                let is_bound_here =
                    (slot as usize) < queues.records.len() && queues.next_edge(slot) == Some(edge.id);
                require(
                    is_bound_here && queues.start_waiting(slot, edge.id),
                    "a vehicle waits for the wrong edge",
                )?;
            }
        }
        for (turn, time) in saved.turns_free_at {
            require(is_time(time), "a time is out of range")?;
            *queues.turns_free_at.get_mut(turn as usize).ok_or("a turn is unknown")? = time;
        }
        let mut vacant = saved.vacant.clone();
        vacant.sort_unstable();
        let unused = (0..).zip(&queues.records).filter(|(_, record)| record.edge == NONE);
        require(unused.map(|(slot, _)| slot).eq(vacant), "a vehicle is on no edge")?;
        queues.vacant = saved.vacant;
        queues.vacant.reserve(queues.records.len());
        Ok(queues)
    }

    fn load_vehicle(&mut self, edge: EdgeId, saved: &SavedVehicle) -> Result<(), &'static str> {
        let &SavedVehicle { slot, due, set_off, reach, origin, overtaking, entered_at, delay_owed, .. } =
            saved;
        let link = &self.links[edge.index()];
        let is_vacant = self.records.get(slot as usize).is_some_and(|record| record.edge == NONE);
        require(is_vacant, "a vehicle is unknown or listed twice")?;
        require(link.room() > 0, "an edge holds too many vehicles")?;
        let top_speed = saved.top_speed.unwrap_or(f32::INFINITY);
        let ability = Ability { speed_factor: saved.speed_factor, top_speed, class: saved.class };
        require(ability.check().is_ok(), "a speed is out of range")?;
        let times = [due, set_off, reach, delay_owed.into(), self.now - set_off];
        let is_ahead = saved.wake.is_none_or(|wake| is_time(wake) && wake >= self.now);
        require(times.into_iter().all(is_time) && is_ahead, "a time is out of range")?;
        let is_on_edge = |place: f32| (0.0..=link.edge.length).contains(&place);
        require(is_on_edge(origin) && is_on_edge(entered_at), "a vehicle is off its edge")?;
        let turn =
            saved.next.map_or(Some(NONE), |to| self.turn_between(edge, to)).ok_or("a turn is unknown")?;
        self.records[slot as usize] =
            Record { due, set_off, reach, origin, overtaking, turn, edge: edge.0, ..Record::new(ability) };
        let ledger = &mut self.ledgers[slot as usize];
        (ledger.entered_at, ledger.delay_owed) = (entered_at, delay_owed);
        self.join(edge.0, link.back, slot);
        self.join(edge.0, slot, NONE);
        self.links[edge.index()].count += 1;
        if let Some(wake) = saved.wake {
            self.schedule(slot, wake);
        }
        Ok(())
    }
}
