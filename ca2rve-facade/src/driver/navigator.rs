//! From an errand to a route of roads, and from that to a course of lanes and connectors.

mod detour;
mod journey;
mod roaming;

use std::collections::VecDeque;

pub use journey::Journey;

use super::Deed;
use super::lane_choice::{self, HOPELESS, Slacks};
use super::thought::Thought;
use crate::road::{End, Stage};
use crate::road_network::{Access, Dimensions, RoadId, SegmentId, Side};
use crate::traffic_models::stopping_distance;

/// The course reaches this far, or farther if a stop needs it.
const HORIZON: f64 = 115.0;
const MOST_STAGES: usize = 60;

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

    /// Moves the course to `lane`, whose start lies at `start` on the odometer.
    pub fn move_to_lane(&mut self, lane: SegmentId, start: f64) {
        self.controls.course.restart(self.map, lane, start, self.odometer);
        (self.wits.navigator.planned, self.wits.navigator.rated) = (0, None);
        self.plan();
    }
}
