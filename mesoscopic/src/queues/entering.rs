//! Putting a vehicle onto an edge.

use super::{Queues, Record};
use crate::ids::NONE;
use crate::{Classes, EdgeId, Overtaking};

/// The least time on an edge, and between two vehicles' due times where their order is fixed.
const MOMENT: f64 = 1e-3;
/// The most turn delay that an edge serves for each place in a lane, in seconds. With more, a short
/// edge would be full of vehicles sitting out their delay, and carry less than its capacity.
const DELAY_PER_PLACE: f64 = 1.3;

impl Queues {
    /// Puts the vehicle at the start of `edge`, which has room.
    pub fn enter(&mut self, slot: u32, edge: EdgeId, turn: u32) {
        self.start_trip(slot, edge, turn, 0.0);
        self.append(slot);
    }

    /// Puts the vehicle at `position`, behind all who are that far or further. The edge has room.
    pub fn insert(&mut self, slot: u32, edge: EdgeId, turn: u32, position: f32) {
        self.start_trip(slot, edge, turn, position);
        let behind = self.motions(edge.0).find(|(_, motion)| motion.position < position.into());
        let Some((behind, _)) = behind else { return self.append(slot) };
        let ahead = self.records[behind as usize].ahead;
        self.fall_in_behind(slot, ahead);
        self.pin_from(behind);
        self.list(slot, ahead, behind);
        let (mut leader, mut follower) = (slot, behind);
        while follower != NONE && self.fall_in_behind(follower, leader) {
            self.stop_waiting(follower);
            self.schedule(follower, self.records[follower as usize].due);
            (leader, follower) = (follower, self.records[follower as usize].behind);
        }
    }

    fn start_trip(&mut self, slot: u32, edge: EdgeId, turn: u32, position: f32) {
        let link = &self.links[edge.index()];
        let (record, ledger) = (&mut self.records[slot as usize], &mut self.ledgers[slot as usize]);
        let mut owed = f64::from(ledger.delay_owed);
        let mut delay = owed;
        if let Some(turn) = self.graph.turns.get(turn as usize) {
            owed += turn.delay().max(turn.length() / f64::from(record.top_speed));
            delay = owed.min(DELAY_PER_PLACE * f64::from(link.storage) / f64::from(link.edge.lanes()));
        }
        // Eq. 6.8.
        let travel = (link.edge.length() - f64::from(position)) / record.desired_speed(&link.edge);
        record.due = self.now + (travel + delay).max(MOMENT);
        (record.set_off, record.reach, record.origin) = (self.now, record.due, position);
        (record.edge, record.turn, record.overtaking) = (edge.0, turn, false);
        (ledger.entered_at, ledger.delay_owed) = (position, (owed - delay) as f32);
    }

    fn append(&mut self, slot: u32) {
        let (edge, due) = (self.records[slot as usize].edge, self.records[slot as usize].due);
        let link = &self.links[edge as usize];
        let may_overtake = match self.settings.overtaking {
            Overtaking::Never => false,
            Overtaking::MultiLane => link.edge.lanes() > 1,
            Overtaking::Everywhere => true,
        };
        let (mut ahead, mut behind) = (link.back, NONE);
        let leaves_room =
            |other: &Record| other.class == Classes::BICYCLE && self.settings.overtaking != Overtaking::Never;
        let is_passed = |other: &Record| (may_overtake || leaves_room(other)) && other.due > due + MOMENT;
        while self.records.get(ahead as usize).is_some_and(is_passed) {
            (ahead, behind) = (self.records[ahead as usize].ahead, ahead);
        }
        if behind != NONE {
            self.records[slot as usize].overtaking = true;
            self.pin_from(behind);
        }
        self.fall_in_behind(slot, ahead);
        if let Some(limit) = self.records.get(behind as usize).map(|passed| passed.due) {
            let record = &mut self.records[slot as usize];
            record.due = record.due.min(limit);
        }
        self.list(slot, ahead, behind);
    }

    /// Makes the vehicle due after `leader`, and says whether that changed anything.
    fn fall_in_behind(&mut self, slot: u32, leader: u32) -> bool {
        let earliest = self.records.get(leader as usize).map_or(0.0, |leader| leader.due + MOMENT);
        let record = &mut self.records[slot as usize];
        let is_early = record.due < earliest;
        record.due = record.due.max(earliest);
        is_early
    }

    fn list(&mut self, slot: u32, ahead: u32, behind: u32) {
        let (edge, due) = (self.records[slot as usize].edge, self.records[slot as usize].due);
        self.join(edge, ahead, slot);
        self.join(edge, slot, behind);
        self.links[edge as usize].count += 1;
        self.schedule(slot, due);
    }
}
