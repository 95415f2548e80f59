//! Where vehicles are, worked out on demand.
//!
//! A vehicle is at the lesser of its own even progress and a place behind the vehicle ahead, but
//! never before its origin. All three are continuous and never fall. So positions stay continuous
//! if the origin is moved up to the vehicle whenever the list ahead of it changes.

use super::{Queues, Record};
use crate::ids::NONE;
use crate::{Edge, SATURATION_FLOW, VEHICLE_SPACING};

/// The speed at which a gap inside a standing queue closes: one place per saturation headway.
const CREEP: f64 = VEHICLE_SPACING * SATURATION_FLOW;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    pub position: f64,
    pub speed: f64,
}

impl Record {
    pub fn own_speed(&self, edge: &Edge) -> f64 {
        let time = self.reach - self.set_off;
        if time > 0.0 { (edge.length() - f64::from(self.origin)) / time } else { 0.0 }
    }

    fn unhindered(&self, edge: &Edge, now: f64) -> Motion {
        if now >= self.reach {
            return Motion { position: edge.length(), speed: 0.0 };
        }
        let speed = self.own_speed(edge);
        Motion { position: f64::from(self.origin) + speed * (now - self.set_off), speed }
    }

    /// Its motion at or behind `limit`, which becomes the limit for the next in the list.
    fn follow(&self, limit: &mut Motion, edge: &Edge, now: f64) -> Motion {
        let mut motion = self.unhindered(edge, now);
        if limit.position < self.origin.into() {
            motion = Motion { position: self.origin.into(), speed: 0.0 };
        } else if limit.position < motion.position {
            motion = *limit;
        } else if limit.position == motion.position {
            motion.speed = motion.speed.min(limit.speed);
        }
        // One who overtakes can still be behind the next in the list, and only keeps a place free.
        // Nobody raises the limit, or those behind would fall back when it is taken out.
        if !self.overtaking && motion.position <= limit.position {
            *limit = motion;
        }
        limit.position -= edge.spacing();
        motion
    }

    fn restart(&mut self, position: f64, now: f64, reach: f64) {
        let rounded = position as f32;
        self.origin = if f64::from(rounded) < position { rounded.next_up() } else { rounded };
        (self.set_off, self.reach) = (now, reach);
    }
}

fn end_of(edge: &Edge) -> Motion {
    Motion { position: edge.length(), speed: 0.0 }
}

impl Queues {
    /// The vehicles of an edge in the order of its list.
    pub fn motions(&self, edge: u32) -> impl Iterator<Item = (u32, Motion)> {
        let link = &self.links[edge as usize];
        let mut limit = end_of(&link.edge);
        self.onward_from(link.front)
            .map(move |slot| (slot, self.records[slot as usize].follow(&mut limit, &link.edge, self.now)))
    }

    pub fn motion(&self, slot: u32) -> Motion {
        let edge = &self.links[self.records[slot as usize].edge as usize].edge;
        self.records[slot as usize].follow(&mut self.limit_for(slot), edge, self.now)
    }

    fn limit_for(&self, slot: u32) -> Motion {
        let link = &self.links[self.records[slot as usize].edge as usize];
        let mut limit = end_of(&link.edge);
        for ahead in self.onward_from(link.front).take_while(|&other| other != slot) {
            self.records[ahead as usize].follow(&mut limit, &link.edge, self.now);
        }
        limit
    }

    /// Keeps `first` and all behind it from being pushed back by a vehicle listed ahead of them.
    pub(super) fn pin_from(&mut self, first: u32) {
        let edge = &self.links[self.records[first as usize].edge as usize].edge;
        let (mut limit, mut slot) = (self.limit_for(first), first);
        while let Some(record) = self.records.get_mut(slot as usize) {
            let position = record.follow(&mut limit, edge, self.now).position;
            if position < edge.length() {
                let soonest = self.now + (edge.length() - position) / record.desired_speed(edge);
                record.restart(position, self.now, record.reach.max(soonest));
            } else {
                record.origin = edge.length;
            }
            slot = record.behind;
        }
    }

    /// Keeps those whom `leaving` has held back from jumping forward once it is gone.
    pub(super) fn close_up_behind(&mut self, leaving: u32) {
        let leader = &self.records[leaving as usize];
        if leader.behind == NONE {
            return;
        }
        let (link, now) = (&self.links[leader.edge as usize], self.now);
        let mut limit = self.limit_for(leaving);
        leader.follow(&mut limit, &link.edge, now);
        let (mut slot, mut becomes_front) = (leader.behind, leader.ahead == NONE);
        while let Some(record) = self.records.get_mut(slot as usize) {
            let shields_the_rest = !record.overtaking && f64::from(record.origin) <= limit.position;
            let position = record.follow(&mut limit, &link.edge, now).position;
            let is_late = position < record.unhindered(&link.edge, now).position || record.reach > record.due;
            if is_late && position < link.edge.length() {
                let cap = if becomes_front || record.due > now { f64::INFINITY } else { CREEP };
                let soonest =
                    now + (link.edge.length() - position) / record.desired_speed(&link.edge).min(cap);
                record.restart(position, now, soonest.max(record.due).max(link.free_at));
            }
            if shields_the_rest {
                break;
            }
            (slot, becomes_front) = (record.behind, false);
        }
    }
}
