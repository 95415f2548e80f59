//! From an errand to a route of roads, and from that to a course of lanes and connectors.

mod journey;

use std::collections::VecDeque;

pub use journey::Journey;
use rand::RngExt;

use super::Deed;
use super::lane_choice::{self, FORESIGHT, HOPELESS, Slacks};
use super::thought::Thought;
use crate::road::{End, Stage};
use crate::road_network::{Access, Dimensions, RoadId, SegmentId, Side};
use crate::traffic_models::stopping_distance;

/// The course reaches this far, or farther if a stop needs it.
const HORIZON: f64 = 115.0;
const MOST_STAGES: usize = 60;
/// A connector that turns more than this, in radians, leads back, and is the last resort.
const TURNAROUND: f64 = 2.7;

/// The seconds that a driver reckons for a road that it has found blocked, and the seconds at the
/// front after which it goes round the block even so.
const SHUNNED: f64 = 120.0;
const STARVED: f64 = 120.0;
/// The seconds of detour that a driver on a trip accepts for each second that it has waited.
const DETOUR_PER_WAIT: f64 = 1.0;

/// Where a driver is going.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Errand {
    /// Nowhere: it takes each turn with equal probability, until it leaves the map.
    Wander,
    /// To one random destination after another, by the fastest route.
    Roam,
    /// Along these roads, leaving the map at the end of the last. Where two do not meet, the
    /// fastest route joins them.
    Trip(Vec<RoadId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Purpose {
    Wander,
    Roam,
    Trip,
    /// A trip whose destination is out of reach. It ends at the end of its last road.
    GivenUp,
}

/// The odometer readings by which the route demands a change out of this lane and its neighbours.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Lanes {
    pub own: f64,
    pub left: f64,
    pub right: f64,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Navigator {
    /// The odometer reading at which there is next something to do.
    due: f64,
    /// Nothing where there is no other lane.
    pub lanes: Option<Lanes>,
    /// The start of the stage, and the number of roads, for which `lanes` holds.
    rated: Option<(f64, usize)>,
    purpose: Purpose,
    /// From the road that the vehicle is on, or has just left.
    roads: VecDeque<RoadId>,
    /// The indices in `roads` of the course's last lane, and of the destination.
    planned: usize,
    destination: Option<usize>,
    /// A lane on which the last road can be reached.
    last_lane: Option<SegmentId>,
}

impl Navigator {
    pub fn new(errand: Errand) -> Self {
        let (purpose, roads) = match errand {
            Errand::Wander => (Purpose::Wander, Vec::new()),
            Errand::Roam => (Purpose::Roam, Vec::new()),
            Errand::Trip(roads) => (Purpose::Trip, roads),
        };
        Self {
            due: 0.0,
            lanes: None,
            rated: None,
            purpose,
            roads: roads.into(),
            planned: 0,
            destination: None,
            last_lane: None,
        }
    }

    pub fn rest_of_errand(&self) -> Errand {
        match self.purpose {
            Purpose::Wander => Errand::Wander,
            Purpose::Roam => Errand::Roam,
            Purpose::Trip | Purpose::GivenUp => {
                Errand::Trip(self.roads.back().copied().into_iter().collect())
            }
        }
    }
}

impl Thought<'_, '_> {
    fn users(&self) -> Access {
        self.body.kind().access()
    }

    #[inline]
    pub fn navigate(&mut self) {
        if self.controls.course.stages.is_empty() {
            self.set_out();
        }
        self.controls.course.drop_passed(self.odometer, self.map.design_vehicle().length() + 4.0);
        if self.odometer >= self.wits.navigator.due {
            self.tick_off_roads();
            self.plan();
        }
    }

    #[cold]
    fn set_out(&mut self) {
        let (lane, s) = self.body.place();
        self.controls.course.restart(self.map, lane, self.odometer - s, self.odometer);
        let (map, users, navigator) = (self.map, self.users(), &mut self.wits.navigator);
        navigator.rated = None;
        let mut stops = std::mem::take(&mut navigator.roads);
        stops.retain(|&road| navigator.purpose == Purpose::Trip && map.road(road).is_some());
        stops.drain(
            ..stops.iter().position(|&road| Some(road) == map[lane].road()).map_or(0, |here| here + 1),
        );
        navigator.roads.reserve(stops.len() + 1);
        navigator.roads.extend(map[lane].road());
        for stop in stops {
            let lanes = navigator.roads.back().map_or(&[][..], |&road| map[road].lanes());
            if lanes
                .iter()
                .any(|&lane| map.lanes_after(lane, users).any(|(next, _)| map[next].road() == Some(stop)))
            {
                navigator.roads.push_back(stop);
            } else if let Some(&from) = lanes.iter().find(|&&lane| map[lane].access().admits(users)) {
                let roads = &mut navigator.roads;
                self.driving.route(|router| {
                    router.fastest(map, from, stop, users).map(|route| roads.extend(&route.roads[1..]))
                });
            }
        }
        navigator.destination =
            navigator.roads.len().checked_sub(1).filter(|_| navigator.purpose == Purpose::Trip);
        (navigator.last_lane, navigator.planned, navigator.due) = (Some(lane), 0, self.odometer);
    }

    #[cold]
    fn tick_off_roads(&mut self) {
        let (course, navigator) = (&self.controls.course, &mut self.wits.navigator);
        let to_come = course.stages[course.index_at(self.odometer) + 1..].iter();
        let lanes_to_come = to_come.filter(|stage| self.map[stage.segment].road().is_some()).count();
        while navigator.planned > lanes_to_come {
            navigator.roads.pop_front();
            navigator.planned -= 1;
            if navigator.destination == Some(0) {
                self.wits.deeds.push(Deed::Arrived);
            }
            navigator.destination = navigator.destination.and_then(|index| index.checked_sub(1));
        }
    }

    /// Lays the course out to the horizon, and rates the lanes of the current road.
    #[cold]
    fn plan(&mut self) {
        let horizon = HORIZON.max(stopping_distance(self.speed, 1.5) + 3.0 * self.speed);
        if self.wits.navigator.purpose == Purpose::Roam && self.wits.navigator.destination.is_none() {
            self.choose_destination();
        }
        loop {
            self.wander_on();
            let course = &self.controls.course;
            // A stretch is complete only once what follows it is known.
            let open = course.stretches.last().is_some_and(|last| last.exit + 10.0 > course.length());
            let enough = course.length() > self.odometer + horizon && !open;
            if enough || course.end != End::Open || course.stages.len() > MOST_STAGES {
                break;
            }
            self.extend_course();
        }
        let course = &self.controls.course;
        let stage = course.stages[course.index_at(self.odometer)];
        let running_out = if course.end == End::Open { course.length() - horizon } else { f64::INFINITY };
        self.wits.navigator.due =
            stage.end.min(running_out.max(self.odometer + 1.0)).min(self.odometer + 50.0);
        let navigator = &mut self.wits.navigator;
        if navigator.rated.replace((stage.start, navigator.roads.len())) != navigator.rated {
            self.rate_lanes(stage);
        }
    }

    fn rate_lanes(&mut self, stage: Stage) {
        let users = self.users();
        let beside = |side| {
            self.map[stage.segment].neighbour(side).filter(|&lane| self.map[lane].access().admits(users))
        };
        self.wits.navigator.lanes = beside(Side::Left).or(beside(Side::Right)).map(|_| {
            let slacks = self.slacks_from(0);
            let deadline = |lane: Option<SegmentId>| {
                lane.map_or(HOPELESS, |lane| stage.start + lane_choice::slack_of(self.map, lane, &slacks))
            };
            Lanes {
                own: deadline(Some(stage.segment)),
                left: deadline(beside(Side::Left)),
                right: deadline(beside(Side::Right)),
            }
        });
    }

    fn slacks_from(&self, leg: usize) -> Slacks {
        lane_choice::slacks(self.map, self.wits.navigator.roads.iter().skip(leg).copied(), self.users())
    }

    fn extend_course(&mut self) {
        let (map, leg, users) = (self.map, self.wits.navigator.planned, self.users());
        let index = self.controls.course.stages.len() - 1;
        let last = self.controls.course.stages[index];
        let lane = &map[last.segment];
        let next_road = self.wits.navigator.roads.get(leg + 1).copied();
        let single = |road: RoadId| {
            map[road].lanes().iter().filter(|&&lane| map[lane].access().admits(users)).count() <= 1
        };
        let exit = next_road.and_then(|road| {
            let slacks = if single(road) {
                Slacks::from_elem(0.0, map[road].lanes().len())
            } else {
                self.slacks_from(leg + 1)
            };
            lane_choice::best_exit(map, last.segment, road, &slacks, users)
        });
        let leads_on = exit.is_some_and(|(.., slack)| slack > HOPELESS);
        let deadline = if leads_on {
            HOPELESS
        } else {
            last.start + lane_choice::slack_of(map, last.segment, &self.slacks_from(leg))
        };
        if deadline.is_finite() && deadline > self.odometer + stopping_distance(self.speed, 4.0) - 0.5 {
            self.controls.course.end = End::Stops(deadline);
        } else if let Some((next, via, _)) = exit {
            self.controls.course.push(map, via);
            if via != next {
                self.controls.course.push(map, next);
            }
            self.wits.navigator.planned += 1;
        } else if next_road.is_none() || !self.leave_by_another_exit(index, true) {
            self.controls.course.end = End::Leaves(last.start + lane.usable().end - Dimensions::OVERHANG);
        }
    }

    fn choose_destination(&mut self) {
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
    fn wander_on(&mut self) {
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
    fn leave_by_another_exit(&mut self, index: usize, forced: bool) -> bool {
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

    /// Moves the course to `lane`, whose start lies at `start` on the odometer.
    pub fn move_to_lane(&mut self, lane: SegmentId, start: f64) {
        self.controls.course.restart(self.map, lane, start, self.odometer);
        (self.wits.navigator.planned, self.wits.navigator.rated) = (0, None);
        self.plan();
    }
}
