//! Leaving a route that is blocked, or that cannot be followed from this lane.

use rand::RngExt;

use super::Purpose;
use crate::driver::thought::Thought;
use crate::driver::{Deed, lane_choice};
use crate::road::End;

/// The seconds that a driver reckons for a road that it has found blocked, and the seconds at the
/// front after which it goes round the block even so.
const SHUNNED: f64 = 120.0;
const STARVED: f64 = 120.0;
/// The seconds of detour that a driver on a trip accepts for each second that it has waited.
const DETOUR_PER_WAIT: f64 = 1.0;

impl Thought<'_, '_> {
    /// Leaves the current lane by another exit than the planned one. See `leave_by_another_exit`.
    pub fn take_another_way(&mut self, forced: bool) -> bool {
        let course = &self.controls.course;
        let here = course.index_at(self.odometer);
        let is_lane = |index: &usize| self.map[course.stages[*index].segment].road().is_some();
        let has_choice = |&index: &usize| {
            index + 1 == course.stages.len() || self.map[course.stages[index].segment].successors().len() > 1
        };
        let blocked_to = course.stretches.first().map_or(f64::INFINITY, |stretch| stretch.exit);
        let forks = (here..course.stages.len()).filter(is_lane).filter(has_choice);
        let forks: smallvec::SmallVec<[usize; 4]> =
            forks.take_while(|&index| index == here || course.stages[index].end < blocked_to).collect();
        let found = forks.into_iter().rev().any(|index| self.leave_by_another_exit(index, forced));
        if found {
            self.plan();
        }
        found
    }

    /// Routes anew from the end of the lane at `index` of the course. If `forced`, it does so even
    /// where that means giving the destination up.
    pub(super) fn leave_by_another_exit(&mut self, index: usize, forced: bool) -> bool {
        let (map, users, course) = (self.map, self.users(), &self.controls.course);
        let navigator = &mut self.wits.navigator;
        let leg = navigator.planned
            - course.stages[index + 1..].iter().filter(|stage| map[stage.segment].road().is_some()).count();
        let planned = course.stages.get(index + 1).map(|stage| stage.segment);
        let blocked = navigator.roads.get(leg + 1).copied().filter(|_| planned.is_some());
        let exits = || {
            map.lanes_after(course.stages[index].segment, users)
                .filter(|&(next, _)| map[next].road() != blocked)
        };
        let goal = navigator.destination.filter(|&at| at > leg).map(|at| navigator.roads[at]);
        // Going round the block to the same place helps only where everybody waits for each other.
        let patience = &self.wits.patience;
        let may_return = forced || patience.gridlocked > 0.0 || patience.at_front > STARVED;
        let penalty = |road| {
            if Some(road) != blocked {
                0.0
            } else if may_return {
                SHUNNED
            } else {
                f64::INFINITY
            }
        };
        let is_trip = navigator.purpose == Purpose::Trip;
        let detour = if forced || patience.gridlocked > 0.0 || !is_trip {
            f64::INFINITY
        } else {
            DETOUR_PER_WAIT * patience.stalled
        };
        let rng = self.situation.rng();
        let routed = self.driving.route(|router| {
            let mut rate = |next| {
                Some((
                    router.fastest_with(map, next, goal?, users, penalty)?.seconds
                        * rng.random_range(0.8..1.2),
                    next,
                ))
            };
            let (_, next) = exits().filter_map(|(next, _)| rate(next)).min_by(|a, b| a.0.total_cmp(&b.0))?;
            let direct = router
                .fastest(map, course.stages[index].segment, goal?, users)
                .map_or(0.0, |route| route.seconds);
            let route = router
                .fastest_with(map, next, goal?, users, penalty)
                .filter(|route| route.seconds < direct + detour)?;
            navigator.roads.truncate(leg + 1);
            navigator.roads.extend(route.roads);
            (navigator.destination, navigator.last_lane) =
                (Some(navigator.roads.len() - 1), Some(route.last_lane));
            Some(())
        });
        if routed.is_none() {
            let count = exits().count() as u32;
            let allowed = forced || navigator.purpose != Purpose::Trip;
            let Some((next, _)) = exits().nth(rng.random_range(0..count.max(1)) as usize).filter(|_| allowed)
            else {
                return false;
            };
            navigator.roads.truncate(leg + 1);
            navigator.roads.extend(map[next].road());
            if navigator.purpose == Purpose::Trip {
                navigator.purpose = Purpose::GivenUp;
                self.wits.deeds.push(Deed::GaveUp);
            }
            (navigator.destination, navigator.last_lane) =
                (navigator.destination.filter(|&at| at <= leg), Some(next));
        }
        (navigator.planned, navigator.rated) = (leg, None);
        if planned.is_some() {
            self.controls.course.cut_after(map, index, self.odometer);
        }
        self.controls.course.end = End::Open;
        self.follow_route_from_here();
        true
    }

    /// Pushes the next lane without asking whether another lane would serve better.
    fn follow_route_from_here(&mut self) {
        let (map, leg, course) = (self.map, self.wits.navigator.planned, &self.controls.course);
        let (Some(last), Some(&road)) = (course.stages.last(), self.wits.navigator.roads.get(leg + 1)) else {
            return;
        };
        if let Some((next, via, _)) =
            lane_choice::best_exit(map, last.segment, road, &self.slacks_from(leg + 1), self.users())
        {
            self.controls.course.push(map, via);
            if via != next {
                self.controls.course.push(map, next);
            }
            self.wits.navigator.planned += 1;
        }
    }
}
