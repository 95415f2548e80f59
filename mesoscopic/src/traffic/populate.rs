//! Spreading vehicles over the graph.

use rand::{Rng, RngExt};

use crate::ids::NONE;
use crate::{Classes, EdgeId, Handle, Traffic, TrafficError, Vehicle};

impl<P> Traffic<P> {
    /// Places `count` vehicles on the edges that admit `class` and are not hosted, in proportion to
    /// their room and evenly along each. `make` gives the vehicle for an edge, class included.
    ///
    /// # Errors
    /// If they do not fit, or `make` gives a vehicle that [`insert`](Self::insert) refuses. None
    /// are placed then.
    pub fn populate<R: Rng + ?Sized>(
        &mut self,
        count: usize,
        class: Classes,
        rng: &mut R,
        make: impl FnMut(EdgeId) -> Vehicle<P>,
    ) -> Result<Vec<Handle>, TrafficError> {
        let graph = self.graph().clone();
        let admits = |edge| graph.edge(edge).is_some_and(|edge| edge.classes().admits(class));
        self.populate_where(count, admits, rng, make)
    }

    /// As [`populate`](Self::populate), on the edges that are `eligible` and not hosted.
    ///
    /// # Errors
    /// As for [`populate`](Self::populate).
    pub fn populate_where<R: Rng + ?Sized>(
        &mut self,
        count: usize,
        mut eligible: impl FnMut(EdgeId) -> bool,
        rng: &mut R,
        mut make: impl FnMut(EdgeId) -> Vehicle<P>,
    ) -> Result<Vec<Handle>, TrafficError> {
        let links = self.queues.links.iter().zip((0..).map(EdgeId));
        let rooms: Vec<u32> =
            links.map(|(link, edge)| if !link.hosted && eligible(edge) { link.room() } else { 0 }).collect();
        let total: u64 = rooms.iter().copied().map(u64::from).sum();
        let room = total.min(u64::from(NONE) - self.len() as u64);
        if count as u64 > room {
            return Err(TrafficError::DoNotFit { wanted: count, room });
        }
        self.payloads.reserve(count.saturating_sub(self.queues.vacant.len()));
        self.queues.reserve(count);
        let mut handles = Vec::with_capacity(count);
        // Systematic sampling: the shares add up exactly, and none exceeds its edge's room.
        let mut carried = rng.random_range(0..total.max(1));
        for (edge, room) in (0..).map(EdgeId).zip(rooms).filter(|&(_, room)| room > 0) {
            let owed = u128::from(carried) + u128::from(room) * count as u128;
            let share = (owed / u128::from(total)) as u32;
            carried = (owed % u128::from(total)) as u64;
            let (length, offset) = (self.queues.links[edge.index()].edge.length(), rng.random::<f64>());
            for rank in 0..share {
                let position = length * (1.0 - (f64::from(rank) + offset) / f64::from(share));
                match self.insert(edge, position, make(edge), rng) {
                    Ok(handle) => handles.push(handle),
                    Err(refused) => {
                        handles.into_iter().for_each(|handle| drop(self.take(handle)));
                        return Err(refused.cause);
                    }
                }
            }
        }
        Ok(handles)
    }
}
