//! Looking at vehicles. Looking changes nothing.

use crate::ids::NONE;
use crate::queues::Motion;
use crate::{EdgeId, Handle, Traffic, View};

impl<P> Traffic<P> {
    /// One vehicle. The cost grows with the number ahead of it on its edge.
    pub fn get(&self, handle: Handle) -> Option<View<'_, P>> {
        self.queues.holds(handle).then(|| self.view((handle.slot, self.queues.motion(handle.slot))))?
    }

    /// A vehicle's payload.
    pub fn payload(&self, handle: Handle) -> Option<&P> {
        self.queues.holds(handle).then(|| self.payloads[handle.slot as usize].as_ref())?
    }

    /// A vehicle's payload, to change.
    pub fn payload_mut(&mut self, handle: Handle) -> Option<&mut P> {
        self.queues.holds(handle).then(|| self.payloads[handle.slot as usize].as_mut())?
    }

    /// The vehicles on an edge, front first. In a queue, fronts are 7.5 m over the number of lanes
    /// apart: dealt to the lanes in turn, they stand 7.5 m apart in each.
    pub fn vehicles_on(&self, edge: EdgeId) -> Vec<View<'_, P>> {
        if self.count_on(edge) == 0 {
            return Vec::new();
        }
        let mut views: Vec<_> = self.queues.motions(edge.0).filter_map(|found| self.view(found)).collect();
        views.sort_by(|a, b| b.position.total_cmp(&a.position));
        views
    }

    /// The last vehicle on an edge: what a driver who comes onto it has to stay behind.
    pub fn last_on(&self, edge: EdgeId) -> Option<View<'_, P>> {
        self.graph().edge(edge)?;
        let rearmost = |a: (u32, Motion), b: (u32, Motion)| if a.1.position < b.1.position { a } else { b };
        self.view(self.queues.motions(edge.0).reduce(rearmost)?)
    }

    /// The number of vehicles on an edge.
    pub fn count_on(&self, edge: EdgeId) -> usize {
        self.queues.links.get(edge.index()).map_or(0, |link| link.count as usize)
    }

    /// How many more vehicles an edge holds.
    pub fn room_on(&self, edge: EdgeId) -> usize {
        self.queues.links.get(edge.index()).map_or(0, |link| link.room() as usize)
    }

    /// Every vehicle, an edge at a time. Empty edges cost nothing.
    pub fn iter(&self) -> impl Iterator<Item = View<'_, P>> {
        let fronts = self.queues.records.iter().filter(|record| record.edge != NONE && record.ahead == NONE);
        fronts.flat_map(|front| self.queues.motions(front.edge)).filter_map(|found| self.view(found))
    }

    /// Every payload, which is quicker than [`iter`](Self::iter).
    pub fn payloads(&self) -> impl Iterator<Item = (Handle, &P)> {
        let slots = self.payloads.iter().zip(0..);
        slots.filter_map(|(payload, slot)| Some((self.queues.handle(slot), payload.as_ref()?)))
    }

    /// The metres driven in the queues up to now. It visits every vehicle, which
    /// [`Statistics::metres`](crate::Statistics::metres) does not.
    pub fn metres_driven(&self) -> f64 {
        let entered_at = |handle: Handle| f64::from(self.queues.ledgers[handle.slot as usize].entered_at);
        self.statistics().metres
            + self.iter().map(|view| view.position - entered_at(view.handle)).sum::<f64>()
    }

    fn view(&self, (slot, Motion { position, speed }): (u32, Motion)) -> Option<View<'_, P>> {
        Some(View {
            handle: self.queues.handle(slot),
            payload: self.payloads[slot as usize].as_ref()?,
            edge: EdgeId(self.queues.records[slot as usize].edge),
            next: self.queues.next_edge(slot),
            position,
            speed,
        })
    }
}
