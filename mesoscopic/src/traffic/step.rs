//! Advancing time.

use rand::Rng;

use crate::error::in_range;
use crate::queues::Verdict;
use crate::settings::END_OF_TIME;
use crate::{Crossing, EdgeId, Host, Traffic, TrafficError};

impl<P> Traffic<P> {
    /// Handles every event up to `time`, each at its own instant, so the result does not depend on
    /// the length of the steps.
    ///
    /// # Errors
    /// If `time` is before [`time`](Self::time), after 10¹⁰ s or not a number.
    pub fn advance<H, R>(&mut self, time: f64, host: &mut H, rng: &mut R) -> Result<(), TrafficError>
    where
        H: Host<P> + ?Sized,
        R: Rng + ?Sized,
    {
        in_range("the time", time, self.queues.now, END_OF_TIME)?;
        while let Some(slot) = self.queues.next_due(time) {
            match self.queues.judge(slot) {
                Verdict::Stay | Verdict::Blocked => {}
                Verdict::StillBlocked => self.ease_gridlock(slot, host, rng),
                Verdict::Move(to) => {
                    self.queues.release(slot, rng);
                    self.enter(slot, to, host, rng);
                }
                Verdict::Offer(to) => self.offer(slot, to, host, rng),
                Verdict::Arrive => self.arrive(slot, host, rng),
            }
        }
        self.queues.now = time.abs();
        Ok(())
    }

    fn enter<H: Host<P> + ?Sized, R: Rng + ?Sized>(
        &mut self,
        slot: u32,
        edge: EdgeId,
        host: &mut H,
        rng: &mut R,
    ) {
        let payload = self.payloads[slot as usize].as_mut();
        let next = payload.map(|payload| host.next(payload, edge)).unwrap_or_default();
        let turn = self.queues.choose(edge, next, self.queues.records[slot as usize].class, rng);
        self.queues.enter(slot, edge, turn);
        count(&mut self.queues.statistics.moves);
    }

    fn offer<H: Host<P> + ?Sized, R: Rng + ?Sized>(
        &mut self,
        slot: u32,
        to: EdgeId,
        host: &mut H,
        rng: &mut R,
    ) {
        let Some(payload) = self.payloads[slot as usize].take() else { return };
        if let Err(payload) = host.offer(payload, to, self.crossing(slot)) {
            self.payloads[slot as usize] = Some(payload);
            return self.queues.schedule(slot, self.queues.now + self.queues.settings.retry);
        }
        self.queues.release(slot, rng);
        self.queues.free(slot);
        count(&mut self.queues.statistics.handed_over);
    }

    fn arrive<H: Host<P> + ?Sized, R: Rng + ?Sized>(&mut self, slot: u32, host: &mut H, rng: &mut R) {
        let crossing = self.crossing(slot);
        self.queues.release(slot, rng);
        self.queues.free(slot);
        count(&mut self.queues.statistics.arrived);
        if let Some(payload) = self.payloads[slot as usize].take() {
            host.arrive(payload, crossing);
        }
    }

    fn crossing(&self, slot: u32) -> Crossing {
        let (record, time) = (&self.queues.records[slot as usize], self.queues.now);
        let edge = &self.queues.links[record.edge as usize].edge;
        let speed = if time > record.reach { 0.0 } else { record.own_speed(edge) };
        Crossing { handle: self.queues.handle(slot), from: EdgeId(record.edge), time, speed }
    }

    /// Moves every front vehicle of a ring of full edges on at once.
    fn ease_gridlock<H: Host<P> + ?Sized, R: Rng + ?Sized>(&mut self, slot: u32, host: &mut H, rng: &mut R) {
        let mut ring = std::mem::take(&mut self.ring);
        self.queues.find_gridlock(slot, &mut ring);
        for &slot in &ring {
            self.queues.release(slot, rng);
        }
        for &slot in &ring {
            if let Some(to) = self.queues.next_edge(slot) {
                self.enter(slot, to, host, rng);
            }
        }
        if !ring.is_empty() {
            count(&mut self.queues.statistics.gridlocks_eased);
        }
        self.ring = ring;
    }
}

fn count(total: &mut u64) {
    *total = total.wrapping_add(1);
}
