//! Keeps the course laid out ahead of the vehicle, and knows how badly the route needs each lane.

use ca2rve_road_network::{Dimensions, RoadId, SegmentId, Side};
use ca2rve_traffic::protocol::{Closure, End, Stage};
use ca2rve_traffic_models::stopping_distance;
use smallvec::SmallVec;

use super::detour::Detour;
use super::lane_choice::{self, HOPELESS, Slacks};
use super::roads::{Purpose, Route};
use super::routing::{Planning, unwieldy_turn};
use crate::deed::Deed;

/// The course reaches this many metres, or farther if a stop needs it.
const HORIZON: f64 = 115.0;
/// The zones of a junction begin up to so many of a vehicle's lengths before it.
const LENGTHS: f64 = 2.0;
/// They end up to so many metres after it has straightened up.
const ZONE_MARGIN: f64 = 1.0;
const MOST_STAGES: usize = 60;
/// Lanes whose deadlines differ by less are as good as each other, in metres.
const ALIKE: f64 = 5.0;
/// The hardest braking for a change of plan, in m/s².
const REPLANNING: f64 = 4.0;

/// The odometer readings by which the route demands a change out of this lane and its neighbours.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Lanes {
    pub own: f64,
    pub left: f64,
    pub right: f64,
    /// How many lanes away the best one of the road is.
    #[cfg_attr(feature = "serde", serde(default))]
    pub changes: u8,
    /// How many the route takes in all, if this lane has to be left.
    #[cfg_attr(feature = "serde", serde(default))]
    pub changes_to_come: u8,
}

impl Lanes {
    #[inline]
    pub fn on(&self, side: Side) -> f64 {
        if side == Side::Left { self.left } else { self.right }
    }

    /// The side whose lane leads farther along the route than this one.
    #[inline]
    pub fn better(&self) -> Option<Side> {
        let side = if self.left > self.right { Side::Left } else { Side::Right };
        (self.on(side) > self.own + ALIKE).then_some(side)
    }

    pub fn is_worse(&self, side: Side) -> bool {
        self.on(side) < self.own - ALIKE
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Navigator {
    /// The odometer reading at which there is next something to do.
    due: f64,
    /// Nothing where there is no other lane.
    pub lanes: Option<Lanes>,
    /// The start of the stage, and the number of roads, for which `lanes` holds.
    rated: Option<(f64, usize)>,
    pub route: Route,
    /// The course ends before a closed lane.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_barred: bool,
    /// The metres along its last road at which a trip ends, if not at the end.
    #[cfg_attr(feature = "serde", serde(default))]
    pub ends_at: Option<f64>,
}

impl Navigator {
    pub fn new(route: Route) -> Self {
        Self { due: 0.0, lanes: None, rated: None, route, is_barred: false, ends_at: None }
    }

    /// Begins anew with another `route` to the same end.
    pub fn restart(&mut self, route: Route) {
        *self = Self { ends_at: self.ends_at, ..Self::new(route) };
    }

    #[inline]
    pub fn navigate(&mut self, planning: &mut Planning<'_>) {
        let odometer = planning.vehicle.odometer();
        if planning.course.stages.is_empty() {
            self.set_out(planning);
        }
        let tail = planning.map().straightening_distance(planning.course.class) + ZONE_MARGIN;
        planning.course.drop_passed(odometer, tail);
        if odometer >= self.due {
            self.tick_off_roads(planning);
            self.plan(planning);
        }
    }

    /// Moves the course to `lane`, whose start lies at `start` on the odometer.
    pub fn move_to_lane(&mut self, lane: SegmentId, start: f64, planning: &mut Planning<'_>) {
        planning.course.change_lane(planning.map(), lane, start, planning.vehicle.odometer());
        (self.route.planned, self.rated) = (0, None);
        self.plan(planning);
    }

    /// Puts the course on `lane` after a slow manoeuvre, which may have turned the vehicle round.
    pub fn go_on_from(&mut self, lane: SegmentId, start: f64, planning: &mut Planning<'_>) {
        planning.course.restart(planning.map(), lane, start, planning.vehicle.odometer());
        if planning.map()[lane].road() != self.route.roads.front().copied() {
            self.route.turn_to(lane, planning);
        }
        (self.route.planned, self.rated) = (0, None);
        self.plan(planning);
    }

    /// The vehicle has reversed along its course, perhaps onto roads that it had left.
    pub fn take_back_roads(&mut self, planning: &mut Planning<'_>) {
        let (map, course, route) = (planning.map(), &*planning.course, &mut self.route);
        let here = course.index_at(planning.vehicle.odometer());
        let lanes_to_come =
            course.stages.iter().skip(here + 1).filter(|it| map[it.segment].road().is_some()).count();
        let roads = course.stages.iter().rev().filter_map(|stage| map[stage.segment].road());
        for road in roads.take(lanes_to_come + 1).skip(route.planned + 1) {
            route.roads.push_front(road);
            (route.planned, route.destination) =
                (route.planned + 1, route.destination.map(|index| index + 1));
        }
        (self.rated, self.due) = (None, f64::MIN);
    }

    /// Whether the errand can be finished from `lane`, for all that the driver knows.
    pub fn has_way_from(&self, lane: SegmentId, planning: &Planning<'_>) -> bool {
        self.route.purpose != Purpose::Trip || self.route.way_from(lane, 0, planning).is_some()
    }

    /// Leaves the route at the last fork before the end of the next junction. Returns whether there was a way.
    pub fn take_another_way(&mut self, detour: Detour, planning: &mut Planning<'_>) -> bool {
        let (map, course) = (planning.map(), &*planning.course);
        let here = course.index_at(planning.vehicle.odometer());
        let is_lane = |index: &usize| map[course.stages[*index].segment].road().is_some();
        let has_choice = |&index: &usize| {
            index + 1 == course.stages.len() || map[course.stages[index].segment].successors().len() > 1
        };
        let blocked_to = course.reservations.first().map_or(f64::INFINITY, |first| first.exit);
        // It is the U-turn itself that a long vehicle has no room for.
        let blocked_to =
            unwieldy_turn(planning.vehicle, course, map).map_or(blocked_to, |it| blocked_to.min(it.end));
        let forks = (here..course.stages.len()).filter(is_lane).filter(has_choice);
        let forks: SmallVec<[usize; 4]> =
            forks.take_while(|&index| index == here || course.stages[index].end < blocked_to).collect();
        let found = forks.into_iter().rev().any(|index| self.leave(index, detour, planning));
        if found {
            self.plan(planning);
        }
        found
    }

    #[inline]
    pub fn knows_of_closures(&self) -> bool {
        !self.route.closed.is_empty()
    }

    pub fn learn_of(&mut self, closure: Closure, planning: &mut Planning<'_>) {
        let road = planning.map().segment(closure.lane).and_then(|lane| lane.road());
        if self.route.closed.add(closure, planning.vehicle.odometer())
            && road.is_some_and(|road| self.route.roads.contains(&road))
        {
            self.plan_anew(planning);
        }
    }

    pub fn forget_closures(&mut self, planning: &mut Planning<'_>, is_gone: impl Fn(&Closure) -> bool) {
        if self.route.closed.forget(planning.vehicle.odometer(), is_gone) && self.is_barred {
            self.plan_anew(planning);
        }
    }

    /// From the first lane whose end the vehicle can still stop before.
    fn plan_anew(&mut self, planning: &mut Planning<'_>) {
        let (map, course, vehicle) = (planning.map(), &*planning.course, planning.vehicle);
        let earliest =
            vehicle.odometer() + stopping_distance(vehicle.speed(), REPLANNING) + Dimensions::OVERHANG;
        let is_in_time = |stage: &Stage| map[stage.segment].road().is_some() && stage.end > earliest;
        if let Some(index) = course.stages.iter().position(is_in_time) {
            self.route.go_round_closures(index, planning);
            self.rated = None;
            self.plan(planning);
        }
    }

    fn leave(&mut self, index: usize, detour: Detour, planning: &mut Planning<'_>) -> bool {
        let found = self.route.leave_by_another_exit(index, detour, planning);
        self.rated = self.rated.filter(|_| !found);
        found
    }

    #[cold]
    fn set_out(&mut self, planning: &mut Planning<'_>) {
        let ((lane, s), odometer) = (planning.vehicle.place(), planning.vehicle.odometer());
        planning.course.class = planning.map().size_class(planning.vehicle.size());
        planning.course.restart(planning.map(), lane, odometer - s, odometer);
        self.route.begin_on(lane, planning);
        (self.rated, self.due) = (None, odometer);
    }

    #[cold]
    fn tick_off_roads(&mut self, planning: &mut Planning<'_>) {
        let (map, course, route) = (planning.map(), &*planning.course, &mut self.route);
        let to_come = course.stages.iter().skip(course.index_at(planning.vehicle.odometer()) + 1);
        let lanes_to_come = to_come.filter(|stage| map[stage.segment].road().is_some()).count();
        route.planned = route.planned.min(lanes_to_come + route.roads.len());
        while route.planned > lanes_to_come {
            route.roads.pop_front();
            route.planned -= 1;
            if route.destination == Some(0) {
                planning.deeds.push(Deed::Arrived);
            }
            route.destination = route.destination.and_then(|index| index.checked_sub(1));
        }
    }

    /// Lays the course out to the horizon, and rates the lanes of the current road.
    #[cold]
    fn plan(&mut self, planning: &mut Planning<'_>) {
        let (speed, odometer) = (planning.vehicle.speed(), planning.vehicle.odometer());
        let horizon = HORIZON.max(stopping_distance(speed, 1.5) + 3.0 * speed);
        if self.route.purpose == Purpose::Roam && self.route.destination.is_none() {
            self.route.choose_destination(planning);
        }
        loop {
            self.route.wander_on(planning);
            let course = &*planning.course;
            // A reservation is complete only once what follows it is known.
            let open = course.reservations.last().is_some_and(|last| {
                last.exit + LENGTHS * planning.vehicle.size().length().max(Dimensions::CAR.length())
                    > course.length()
            });
            let ends_early = self.ends_at.is_some() && self.route.planned + 1 >= self.route.roads.len();
            let enough = course.length() > odometer + horizon && !open && !ends_early;
            if enough || course.end != End::Open || course.stages.len() > MOST_STAGES {
                break;
            }
            self.extend_course(planning);
        }
        let course = &*planning.course;
        let stage = course.stages[course.index_at(odometer)];
        let running_out = if course.end == End::Open { course.length() - horizon } else { f64::INFINITY };
        self.due = stage.end.min(running_out.max(odometer + 1.0)).min(odometer + 50.0);
        if self.rated.replace((stage.start, self.route.roads.len())) != self.rated {
            self.rate_lanes(stage, planning);
        }
    }

    fn rate_lanes(&mut self, stage: Stage, planning: &Planning<'_>) {
        let (map, users) = (planning.map(), planning.users());
        let beside =
            |side| map[stage.segment].neighbour(side).filter(|&lane| map[lane].permissions().admits(users));
        self.lanes = beside(Side::Left).or(beside(Side::Right)).map(|_| {
            let slacks = self.route.slacks_from(0, planning);
            let deadline = |lane: Option<SegmentId>| {
                lane.map_or(HOPELESS, |lane| stage.start + lane_choice::slack_of(map, lane, &slacks))
            };
            let lanes = map[stage.segment].road().map_or(&[][..], |road| map[road].lanes());
            let (own, best) = (
                lanes.iter().position(|&lane| lane == stage.segment),
                slacks.iter().copied().fold(HOPELESS, f64::max),
            );
            let good = (0..slacks.len()).filter(|&place| slacks[place] >= best - ALIKE);
            let (roads, has_to_leave) =
                (self.route.roads.iter().copied(), deadline(Some(stage.segment)).is_finite());
            let changes_to_come = if has_to_leave {
                lane_choice::changes_to_come(map, stage.segment, roads, self.route.allowed(planning))
            } else {
                0
            };
            Lanes {
                changes_to_come: changes_to_come as u8,
                changes: good.map(|place| place.abs_diff(own.unwrap_or(place))).min().unwrap_or(0) as u8,
                own: deadline(Some(stage.segment)),
                left: deadline(beside(Side::Left)),
                right: deadline(beside(Side::Right)),
            }
        });
    }

    fn extend_course(&mut self, planning: &mut Planning<'_>) {
        let (map, leg, users) = (planning.map(), self.route.planned, planning.users());
        let index = planning.course.stages.len() - 1;
        let last = planning.course.stages[index];
        let next_road = self.route.roads.get(leg + 1).copied();
        let single = |road: RoadId| {
            map[road].lanes().iter().filter(|&&lane| map[lane].permissions().admits(users)).count() <= 1
        };
        let exit = next_road.and_then(|road| {
            let slacks = if single(road) {
                Slacks::from_elem(0.0, map[road].lanes().len())
            } else {
                self.route.slacks_from(leg + 1, planning)
            };
            lane_choice::best_exit(map, last.segment, road, &slacks, self.route.allowed(planning))
        });
        let leads_on = exit.is_some_and(|(.., slack)| slack > HOPELESS);
        let deadline = if leads_on {
            HOPELESS
        } else {
            last.start + lane_choice::slack_of(map, last.segment, &self.route.slacks_from(leg, planning))
        };
        let earliest =
            planning.vehicle.odometer() + stopping_distance(planning.vehicle.speed(), REPLANNING) - 0.5;
        let is_closed =
            |road| map.ways_onto(last.segment, road, users).any(|(next, ..)| self.route.is_closed(next));
        let is_closed = next_road
            .is_some_and(|road| is_closed(road) || self.route.allowed(planning).delay(map, road) > 0.0);
        self.is_barred = false;
        if earliest < deadline && deadline <= last.end {
            planning.course.end = End::Stops(deadline);
        } else if let Some((next, via, _)) = exit {
            self.route.lay(next, via, planning);
        } else if is_closed {
            self.is_barred = !self.leave(
                index,
                Detour { may_return: false, may_give_up: false, ..Detour::FORCED },
                planning,
            );
            if self.is_barred {
                planning.course.end = End::Stops(last.end - Dimensions::OVERHANG - 0.5);
            }
        } else if next_road.is_none() || !self.leave(index, Detour::FORCED, planning) {
            let end = map[last.segment].usable().end;
            let stated = self.ends_at.filter(|_| next_road.is_none() && self.route.purpose == Purpose::Trip);
            let end = stated.map_or(end, |it| it.max(2.0 * Dimensions::OVERHANG).min(end));
            planning.course.end = End::Leaves(last.start + end - Dimensions::OVERHANG);
        }
    }
}
