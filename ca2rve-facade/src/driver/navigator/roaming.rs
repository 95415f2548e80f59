//! Where a driver without a trip goes next.

use rand::RngExt;

use super::Purpose;
use crate::driver::lane_choice::{self, FORESIGHT};
use crate::driver::thought::Thought;
use crate::road_network::SegmentId;

/// A connector that turns more than this, in radians, leads back, and is the last resort.
const TURNAROUND: f64 = 2.7;

impl Thought<'_, '_> {
    pub(super) fn choose_destination(&mut self) {
        let (map, users, destinations) = (self.map, self.users(), &self.driving.destinations);
        let navigator = &mut self.wits.navigator;
        let Some(from) = navigator.last_lane.filter(|_| !destinations.is_empty()) else { return };
        let rng = self.situation.rng();
        let mut drawn =
            std::iter::repeat_with(|| destinations[rng.random_range(0..destinations.len() as u32) as usize])
                .take(16);
        let suits = |&lane: &SegmentId| {
            let round_trip = map[from].circuit().is_none_or(|circuit| map[lane].circuit() == Some(circuit));
            round_trip && map[lane].access().admits(users) && map[lane].road() != map[from].road()
        };
        let Some(goal) = drawn.find(suits).and_then(|lane| map[lane].road()) else { return };
        self.driving.route(|router| {
            if let Some(route) = router.fastest(map, from, goal, users) {
                navigator.roads.extend(&route.roads[1..]);
                (navigator.destination, navigator.last_lane) =
                    (Some(navigator.roads.len() - 1), Some(route.last_lane));
            }
        });
    }

    /// Adds random turns until the route reaches far enough to choose lanes by.
    pub(super) fn wander_on(&mut self) {
        let (map, users, navigator) = (self.map, self.users(), &mut self.wits.navigator);
        let mut ahead = 0.0;
        for leg in navigator.planned + 1..navigator.planned + 12 {
            if matches!(navigator.purpose, Purpose::Trip | Purpose::GivenUp) || ahead > FORESIGHT / 2.0 {
                return;
            }
            if leg >= navigator.roads.len() {
                let Some(from) = navigator.last_lane else { return };
                let lanes =
                    [from].into_iter().chain(map.lanes_within_reach(from, users).map(|(lane, _)| lane));
                let mut choices = smallvec::SmallVec::<[(u8, SegmentId); 8]>::new();
                for (next, via) in lanes.flat_map(|lane| map.lanes_after(lane, users)) {
                    let strays = navigator.purpose == Purpose::Roam && map[next].circuit().is_none();
                    if choices.iter().all(|&(_, known)| map[known].road() != map[next].road()) {
                        choices.push((
                            2 * u8::from(strays) + u8::from(map[via].turn().abs() > TURNAROUND),
                            next,
                        ));
                    }
                }
                let Some(least_bad) = choices.iter().map(|&(rank, _)| rank).min() else { return };
                choices.retain(|&mut (rank, _)| rank == least_bad);
                let (_, next) = choices[self.situation.rng().random_range(0..choices.len() as u32) as usize];
                navigator.roads.extend(map[next].road());
                navigator.last_lane = Some(next);
            }
            ahead += navigator.roads.get(leg).map_or(FORESIGHT, |&road| lane_choice::length_of(map, road));
        }
    }
}
