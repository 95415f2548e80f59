//! Leaving a route that is blocked, or that cannot be followed from this lane.

use ca2rve_road_network::{RoadId, Router, SegmentId};
use ca2rve_traffic::protocol::End;
use rand::RngExt;

use super::lane_choice;
use super::roads::{Purpose, Route};
use super::routing::{Planning, TURNING_ROUND, turnaround_delay};
use crate::deed::Deed;

/// The seconds that a driver reckons for a road that it has found blocked.
const SHUNNED: f64 = 120.0;
/// In lengths of the vehicle.
const SHORTEST_LOOP: f64 = 4.0;
/// In metres, for one who could as well wait. Two queues that turn round into each other lock a shorter loop.
const WORTHWHILE_LOOP: f64 = 100.0;
/// A driver who has turned round for so many detours in a row is going in circles, and takes another exit.
const CIRCLING: u8 = 3;

/// What a driver accepts to get away from a blocked way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Detour {
    /// The most seconds that it may add to a trip.
    pub seconds: f64,
    /// It may lead round the block, and back to the blocked road.
    pub may_return: bool,
    /// Any exit will do, even one from which the destination cannot be reached.
    pub may_give_up: bool,
}

impl Detour {
    pub const FORCED: Self = Self { seconds: f64::INFINITY, may_return: true, may_give_up: true };
}

impl Route {
    /// Routes anew from the end of the lane at `index` of the course. Returns whether there was a way.
    pub(super) fn leave_by_another_exit(
        &mut self,
        index: usize,
        detour: Detour,
        planning: &mut Planning<'_>,
    ) -> bool {
        let (map, users, course) = (planning.map(), planning.users(), &*planning.course);
        let leg = self.planned
            - course.stages[index + 1..].iter().filter(|stage| map[stage.segment].road().is_some()).count();
        let planned = course.stages.get(index + 1).map(|stage| stage.segment);
        let blocked = self.roads.get(leg + 1).copied().filter(|_| planned.is_some() || !detour.may_return);
        let allowed = planning.allowed(&self.closed);
        let turning = turnaround_delay(planning.vehicle.size().length());
        let (here, length) = (map[course.stages[index].segment].road(), planning.vehicle.size().length());
        // Still askew from one U-turn, the body would go through the next one tail first.
        let is_askew = course.stages[..index]
            .iter()
            .any(|it| map.is_turnaround(it.segment) && course.stages[index].end - it.end < length);
        let is_circling = self.turns_round >= CIRCLING || is_askew;
        // On a lane that only turns round, one who is going in circles waits to get into another.
        let has_to_turn =
            map.lanes_after(course.stages[index].segment, users).all(|(_, via)| map.is_turnaround(via))
                && (!is_circling || detour.may_give_up);
        let may_turn =
            (turning == 0.0 || planned.is_none() && !detour.may_return) && !is_circling || has_to_turn;
        let exits = || {
            map.lanes_after(course.stages[index].segment, users).filter(|&(next, via)| {
                map[next].road() != blocked
                    && allowed.admits(map, next)
                    && (may_turn || !map.is_turnaround(via))
            })
        };
        let shunned = if detour.may_return { SHUNNED } else { f64::INFINITY };
        let penalty = |road| if Some(road) == blocked { shunned } else { allowed.delay(map, road) };
        let is_trip = self.purpose == Purpose::Trip;
        let extra = if is_trip { detour.seconds } else { f64::INFINITY };
        let extra = if may_turn { extra } else { extra.min(TURNING_ROUND) };
        // Back to the same road within a few lengths, the vehicle would only circle in its own way.
        let may_wait = planned.is_some() && !detour.may_give_up;
        let shortest = (SHORTEST_LOOP * length).max(if may_wait { WORTHWHILE_LOOP } else { 0.0 });
        // So would a way that comes back to a road before the fork, where it could as well turn off at once.
        let up_to_fork = &course.stages[course.index_at(planning.vehicle.odometer()).min(index)..=index];
        let spins = |roads: &[RoadId]| {
            let is_before_fork =
                |&road: &RoadId| up_to_fork.iter().any(|it| map[it.segment].road() == Some(road));
            let before = roads.iter().position(is_before_fork).map(|count| &roads[..=count]);
            let metres =
                |roads: &[RoadId]| roads.iter().map(|&it| lane_choice::length_of(map, it)).sum::<f64>();
            before.is_some_and(|roads| metres(roads) < shortest)
        };
        let rng = &mut *planning.rng;
        let mut way_to = |router: &mut Router, at: usize| {
            let goal = self.roads[at];
            let mut rate = |(next, via)| {
                let route =
                    router.fastest_with(map, next, goal, users, penalty).filter(|it| !spins(it.roads))?;
                // One who has missed its lane, and turns round to try again, may well miss it again.
                let retries = planned.is_none() && here.is_some_and(|it| route.roads.contains(&it));
                let retrying = if retries { SHUNNED * (1.0 + f64::from(self.turns_round)) } else { 0.0 };
                let seconds = route.seconds + if map.is_turnaround(via) { turning + retrying } else { 0.0 };
                Some((seconds * rng.random_range(0.8..1.2), next, via))
            };
            let (_, next, via) = exits().filter_map(&mut rate).min_by(|a, b| a.0.total_cmp(&b.0))?;
            let direct = router
                .fastest(map, course.stages[index].segment, goal, users)
                .map_or(0.0, |route| route.seconds);
            let route = router
                .fastest_with(map, next, goal, users, penalty)
                .filter(|route| route.seconds < direct + extra)?;
            Some((self.rejoined(route.roads, route.last_lane, at), via))
        };
        let goals = self.goals_beyond(leg).filter(|&at| at > leg);
        let routed = planning.routing.search(length, |router| { goals }.find_map(|at| way_to(router, at)));
        let routed = routed.map(|((roads, last_lane), via)| {
            self.roads.truncate(leg + 1);
            self.roads.extend(roads);
            (self.destination, self.last_lane) = (Some(self.roads.len() - 1), Some(last_lane));
            self.turns_round = if map.is_turnaround(via) { self.turns_round.saturating_add(1) } else { 0 };
        });
        if routed.is_none() {
            let count = exits().count() as u32;
            let is_there = self.destination.is_some_and(|at| at <= leg);
            let may_stray = detour.may_give_up && !is_there || !is_trip;
            let Some((next, _)) =
                exits().nth(rng.random_range(0..count.max(1)) as usize).filter(|_| may_stray)
            else {
                return false;
            };
            self.roads.truncate(leg + 1);
            self.roads.extend(map[next].road());
            if is_trip {
                self.purpose = Purpose::GivenUp;
                planning.deeds.push(Deed::GaveUp);
            }
            (self.destination, self.last_lane) = (self.destination.filter(|&at| at <= leg), Some(next));
        }
        self.planned = leg;
        if planned.is_some() {
            planning.course.cut_after(map, index, planning.vehicle.odometer());
        }
        planning.course.end = End::Open;
        self.follow_from_here(planning);
        true
    }

    /// The indices in `roads` that a detour from the one at `leg` may lead to: the next halts, or else the destination.
    fn goals_beyond(&self, leg: usize) -> impl Iterator<Item = usize> + '_ {
        let between = leg + 1..self.destination.unwrap_or(0);
        let calls = self.calls_at.iter().flatten();
        calls
            .filter_map(move |&road| between.clone().find(|&at| self.roads[at] == road))
            .chain(self.destination)
    }

    /// A `detour` that ends on `lane` of the road at the index `goal`, with the rest of the route and the lane on which that ends.
    fn rejoined(&self, detour: &[RoadId], lane: SegmentId, goal: usize) -> (Vec<RoadId>, SegmentId) {
        let rest = self.roads.iter().take(self.destination.map_or(0, |it| it + 1)).skip(goal + 1);
        let last_lane = self.last_lane.filter(|_| rest.len() > 0).unwrap_or(lane);
        (detour.iter().chain(rest).copied().collect(), last_lane)
    }

    /// The roads from `lane`, in place of those from the index `leg` on and round any that are closed, and the lane on which
    /// they end.
    pub(super) fn way_from(
        &self,
        lane: SegmentId,
        leg: usize,
        planning: &Planning<'_>,
    ) -> Option<(Vec<RoadId>, SegmentId)> {
        let (map, allowed) = (planning.map(), self.allowed(planning));
        planning.routing.search(planning.vehicle.size().length(), |router| {
            self.goals_beyond(leg).find_map(|at| {
                let delay = |road| allowed.delay(map, road);
                let route = router.fastest_with(map, lane, *self.roads.get(at)?, allowed.users, delay)?;
                Some(self.rejoined(route.roads, route.last_lane, at))
            })
        })
    }

    /// Routes anew from `lane`, on which the vehicle stands after turning round.
    pub(super) fn turn_to(&mut self, lane: SegmentId, planning: &mut Planning<'_>) {
        let way = self.way_from(lane, 0, planning);
        self.destination = way.as_ref().map(|(roads, _)| roads.len() - 1);
        let (roads, last_lane) =
            way.unwrap_or_else(|| (planning.map()[lane].road().into_iter().collect(), lane));
        (self.roads, self.last_lane) = (roads.into(), Some(last_lane));
        planning.deeds.push(Deed::Rerouted);
        if self.destination.is_none() && self.purpose == Purpose::Trip {
            self.purpose = Purpose::GivenUp;
            planning.deeds.push(Deed::GaveUp);
        }
    }

    /// Takes the course back to its stage at `index`, a lane, and routes round the closed roads from there.
    pub(super) fn go_round_closures(&mut self, index: usize, planning: &mut Planning<'_>) {
        let (map, course) = (planning.map(), &mut *planning.course);
        let lane = course.stages[index].segment;
        self.planned -=
            course.stages[index + 1..].iter().filter(|stage| map[stage.segment].road().is_some()).count();
        course.cut_after(map, index, planning.vehicle.odometer());
        let (leg, allowed) = (self.planned, planning.allowed(&self.closed));
        if self.roads.iter().skip(leg + 1).all(|&road| allowed.delay(map, road) == 0.0) {
            return;
        }
        let routed = self.way_from(lane, leg, planning).filter(|_| self.destination > Some(leg)).map(
            |(roads, last_lane)| {
                self.roads.truncate(leg);
                self.roads.extend(roads);
                (self.destination, self.last_lane) = (Some(self.roads.len() - 1), Some(last_lane));
            },
        );
        // A trip with no way round goes up to the closure, and waits for it to open.
        if routed.is_none() && self.purpose != Purpose::Trip {
            self.roads.truncate(leg + 1);
            (self.destination, self.last_lane) = (self.destination.filter(|&at| at <= leg), Some(lane));
        }
        if routed.is_some() || self.purpose != Purpose::Trip {
            planning.deeds.push(Deed::Rerouted);
        }
    }

    /// Lays the next lane without asking whether another lane would serve better.
    fn follow_from_here(&mut self, planning: &mut Planning<'_>) {
        let leg = self.planned + 1;
        let (Some(last), Some(&road)) = (planning.course.stages.last(), self.roads.get(leg)) else { return };
        let slacks = self.slacks_from(leg, planning);
        if let Some((next, via, _)) =
            lane_choice::best_exit(planning.map(), last.segment, road, &slacks, self.allowed(planning))
        {
            self.lay(next, via, planning);
        }
    }
}
