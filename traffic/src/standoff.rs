//! Finds drivers who all wait for each other (Seele 2021, sections 3.2.4 and 7.2.1).
//!
//! This is only an index: a driver knows of a ring if it sees all who are in it. The exception is the thesis's
//! referee, who picks the politest of those who show their politeness.

use ca2rve_perception::ObjectId;

use crate::appearance::Appearance;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Waiter {
    id: ObjectId,
    index: usize,
    /// The search that came by it.
    search: Option<usize>,
}

/// A vehicle's place in the rings of one step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rings {
    /// The next among drivers who give way to each other, and among those who are stuck on each other in any way.
    pub standoff: Option<u32>,
    pub gridlock: Option<u32>,
    /// The driver who waits for it, if the referee has picked it.
    pub told_to_wave: Option<ObjectId>,
}

/// Scratch space for the search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Standoffs {
    waiting: Vec<Waiter>,
    ring: Vec<usize>,
}

impl Standoffs {
    pub fn settle(
        &mut self,
        (vehicles, candidates): (&mut [Appearance], impl Iterator<Item = usize> + Clone),
    ) {
        self.each_ring(
            vehicles,
            candidates.clone(),
            |it| it.waits_for,
            |vehicles, ring| {
                links(ring).for_each(|(who, next)| vehicles[who].rings.standoff = Some(next as u32));
                referee(vehicles, ring);
            },
        );
        self.each_ring(
            vehicles,
            candidates,
            |it| it.stuck_on,
            |vehicles, ring| {
                links(ring).for_each(|(who, next)| vehicles[who].rings.gridlock = Some(next as u32))
            },
        );
    }

    /// Visits each ring, as indices of vehicles of which each has `awaited` the next.
    fn each_ring(
        &mut self,
        vehicles: &mut [Appearance],
        candidates: impl Iterator<Item = usize>,
        awaited: impl Fn(&Appearance) -> Option<ObjectId>,
        mut visit: impl FnMut(&mut [Appearance], &[usize]),
    ) {
        let Self { waiting, ring } = self;
        waiting.clear();
        // Room for everybody, so that a long jam does not make a step allocate.
        waiting.reserve(vehicles.len());
        let standing =
            candidates.map(|index| (index, &vehicles[index])).filter(|(_, it)| awaited(it).is_some());
        waiting.extend(standing.map(|(index, it)| Waiter { id: it.id, index, search: None }));
        waiting.sort_unstable();
        ring.clear();
        ring.reserve(waiting.capacity());
        for search in 0..waiting.len() {
            let mut at = Some(search);
            ring.clear();
            while let Some(here) = at.filter(|&here| waiting[here].search.is_none()) {
                waiting[here].search = Some(search);
                ring.push(waiting[here].index);
                at = awaited(&vehicles[waiting[here].index])
                    .and_then(|id| waiting.binary_search_by_key(&id, |it| it.id).ok());
            }
            if let Some(start) =
                at.and_then(|here| ring.iter().position(|&index| index == waiting[here].index))
            {
                visit(vehicles, &ring[start..]);
            }
        }
    }
}

/// Each who waits, with the one whom it waits for.
fn links(ring: &[usize]) -> impl Iterator<Item = (usize, usize)> + Clone {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn referee(vehicles: &mut [Appearance], ring: &[usize]) {
    let pairs = links(ring).map(|(waiter, awaited)| (vehicles[waiter].id, awaited));
    if pairs.clone().any(|(waiter, awaited)| vehicles[awaited].waves_on == Some(waiter)) {
        return;
    }
    let free = pairs.filter(|&(_, awaited)| vehicles[awaited].waves_on.is_none());
    let rated = free.filter_map(|(waiter, awaited)| Some((vehicles[awaited].politeness?, waiter, awaited)));
    if let Some((_, waiter, awaited)) = rated.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))) {
        vehicles[awaited].rings.told_to_wave = Some(waiter);
    }
}
