//! Vehicles and edges changing hands between the host and the queues.

use rand::Rng;

use crate::error::in_range;
use crate::{EdgeId, Handle, Next, Refused, Traffic, TrafficError, Vehicle};

impl<P> Traffic<P> {
    /// Puts a vehicle on `edge` with its front `position` metres from the start, behind all who are
    /// that far or further. A position off the edge counts as its nearer end. Nobody else moves.
    ///
    /// # Errors
    /// Gives the payload back if the edge is full, which counts as [asking for
    /// room](Self::ask_for_room). Likewise for an unknown edge, a next edge to which no turn leads,
    /// a position that is not within ±10⁹ and a speed out of range.
    pub fn insert<R: Rng + ?Sized>(
        &mut self,
        edge: EdgeId,
        position: f64,
        vehicle: Vehicle<P>,
        rng: &mut R,
    ) -> Result<Handle, Refused<P>> {
        if let Err(cause) = self.admit(edge, position, &vehicle) {
            return Err(Refused { payload: vehicle.payload, cause });
        }
        let position = position.clamp(0.0, self.queues.links[edge.index()].edge.length());
        let turn = self.queues.choose(edge, vehicle.next, vehicle.ability.class, rng);
        let slot = self.queues.allocate(vehicle.ability);
        self.queues.insert(slot, edge, turn, position as f32);
        self.payloads.resize_with(self.queues.records.len(), || None);
        self.payloads[slot as usize] = Some(vehicle.payload);
        Ok(self.queues.handle(slot))
    }

    fn admit(&mut self, edge: EdgeId, position: f64, vehicle: &Vehicle<P>) -> Result<(), TrafficError> {
        self.graph().edge(edge).ok_or(TrafficError::UnknownEdge(edge))?;
        in_range("the position", position, -1e9, 1e9)?;
        vehicle.ability.check()?;
        if let Next::Edge(to) = vehicle.next {
            self.queues.turn_between(edge, to).ok_or(TrafficError::NoTurn(edge, to))?;
        }
        if self.ask_for_room(edge) { Ok(()) } else { Err(TrafficError::Full(edge)) }
    }

    /// Whether a vehicle can be inserted on the edge. If not, the host joins those who wait for it:
    /// while it keeps asking, every other place that comes free is left to it for 2 s.
    pub fn ask_for_room(&mut self, edge: EdgeId) -> bool {
        self.queues.links.get_mut(edge.index()).is_some_and(|link| {
            link.host_waits |= link.room() == 0;
            link.room() > 0
        })
    }

    /// Takes a vehicle out, wherever it is. [`get`](Self::get) tells beforehand where that is.
    pub fn take(&mut self, handle: Handle) -> Option<P> {
        if !self.queues.holds(handle) {
            return None;
        }
        self.queues.remove(handle.slot, self.queues.motion(handle.slot).position);
        self.queues.free(handle.slot);
        self.payloads[handle.slot as usize].take()
    }

    /// Declares that the host drives this edge itself, or no longer does. Vehicles that are due to
    /// enter a hosted edge are [offered](crate::Host::offer) to the host. Those already on it go on
    /// until they leave it or are [taken](Self::take).
    ///
    /// # Errors
    /// For an unknown edge.
    pub fn set_hosted(&mut self, edge: EdgeId, hosted: bool) -> Result<(), TrafficError> {
        self.graph().edge(edge).ok_or(TrafficError::UnknownEdge(edge))?;
        self.queues.set_hosted(edge, hosted);
        Ok(())
    }

    /// Whether the host drives this edge itself.
    pub fn is_hosted(&self, edge: EdgeId) -> bool {
        self.queues.links.get(edge.index()).is_some_and(|link| link.hosted)
    }
}
