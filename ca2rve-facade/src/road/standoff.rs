//! Finds drivers who all wait for each other, and the most polite among them (Seele 2021, 7.2.1).

use super::appearance::Appearance;
use crate::ObjectId;

/// Scratch space for the search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Standoffs {
    /// Each waiting driver's id and index, and the search that came by it.
    waiting: Vec<(ObjectId, usize, Option<usize>)>,
}

impl Standoffs {
    /// Each edge is something that a driver has perceived and shows, so this stands for the looks
    /// and gestures by which people settle who lets whom go.
    pub fn settle(&mut self, vehicles: &mut [Appearance]) {
        let waiting = &mut self.waiting;
        waiting.clear();
        let standing = vehicles.iter().enumerate().filter(|(_, it)| it.waits_for.is_some());
        waiting.extend(standing.map(|(index, it)| (it.id, index, None)));
        waiting.sort_unstable();
        for search in 0..waiting.len() {
            let next = |waiting: &[(ObjectId, usize, Option<usize>)], at: usize| {
                let awaited = vehicles[waiting[at].1].waits_for?;
                let found = waiting.binary_search_by_key(&awaited, |&(id, ..)| id).ok()?;
                (vehicles[waiting[found].1].waves_on != Some(waiting[at].0)).then_some(found)
            };
            let mut at = Some(search);
            while let Some(here) = at.filter(|&here| waiting[here].2.is_none()) {
                waiting[here].2 = Some(search);
                at = next(waiting, here);
            }
            let Some(first) = at.filter(|&here| waiting[here].2 == Some(search)) else { continue };
            let cycle = std::iter::successors(Some(first), |&here| {
                next(waiting, here).filter(|&after| after != first)
            });
            let pairs = cycle.filter_map(|here| Some((waiting[here].0, waiting[next(waiting, here)?].1)));
            let free = pairs.filter(|&(_, awaited)| vehicles[awaited].waves_on.is_none());
            let chosen = free.max_by(|a, b| {
                vehicles[a.1].politeness.total_cmp(&vehicles[b.1].politeness).then(a.0.cmp(&b.0))
            });
            if let Some((waiter, awaited)) = chosen {
                vehicles[awaited].should_wave = Some(waiter);
            }
        }
    }
}
