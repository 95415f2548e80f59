//! A driver's way, road by road, for the time in which it has no vehicle.

use std::collections::VecDeque;

use ca2rve_road_network::{Access, Network, RoadId, SegmentId};
use ca2rve_traffic::{Controls, Vehicle, VehicleKind};
use ca2rve_traffic_models::stopping_distance;
use rand::{Rng, RngExt};

use crate::control::PLANNED;
use crate::driver::Driver;
use crate::halt::Halt;
use crate::knowledge::Driving;
use crate::plugin::Parts;
use crate::route::{Errand, Purpose, Route};

/// Destinations drawn before a roaming driver leaves the choice to the next road.
const DRAWS: usize = 16;
/// So many seconds of delay on so many roads ahead are a jam.
const JAM: f64 = 60.0;
const LOOKAHEAD: usize = 4;

/// What is left of an [`Errand`], which a host can follow from road to road without a vehicle.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
pub struct Journey {
    purpose: Purpose,
    /// From the current road to a destination, or none without one.
    roads: VecDeque<RoadId>,
    /// The current road is a roaming driver's destination, and the others lead to its next.
    is_arriving: bool,
    halts: Vec<Halt>,
    /// The driver's plug-ins, which rest until it has a vehicle again.
    #[cfg_attr(feature = "serde", serde(default))]
    plugins: Option<Box<Parts>>,
}

impl Journey {
    /// All of `errand`. Each road of a trip must lead to the next.
    pub fn new(errand: Errand, halts: Vec<Halt>) -> Self {
        let Route { purpose, roads, .. } = Route::new(errand);
        Self { purpose, roads, is_arriving: false, halts, plugins: None }
    }

    /// The roads from the current one on. There are none without a destination.
    pub fn roads(&self) -> impl Iterator<Item = RoadId> + '_ {
        self.roads.iter().copied()
    }

    /// The road that is planned after `road`.
    pub fn road_after(&self, road: RoadId) -> Option<RoadId> {
        self.roads().skip_while(|&other| other != road).nth(1)
    }

    /// Whether the driver leaves the map at the end of the current road.
    pub fn ends_here(&self) -> bool {
        matches!(self.purpose, Purpose::Trip | Purpose::GivenUp) && self.roads.len() <= 1
    }

    /// Moves on to `road`, and returns whether that completes a roaming driver's trip. Halts on the
    /// roads behind are dropped, and a roaming driver chooses its next destination in time.
    pub fn enter(&mut self, driving: &Driving, road: RoadId, kind: VehicleKind, rng: &mut impl Rng) -> bool {
        self.enter_with(driving, road, kind, |_| 0.0, rng)
    }

    /// As [`enter`](Self::enter), for a driver who knows the `delay` in seconds on each road. One who
    /// roams chooses its routes by that, and looks for another way when it comes up to a jam.
    pub fn enter_with(
        &mut self,
        driving: &Driving,
        road: RoadId,
        kind: VehicleKind,
        delay: impl Fn(RoadId) -> f64,
        rng: &mut impl Rng,
    ) -> bool {
        let (map, has_arrived) = (driving.map(), std::mem::take(&mut self.is_arriving));
        self.roads.drain(..self.roads.iter().position(|&it| it == road).unwrap_or(self.roads.len()));
        let road_of = |halt: &Halt| map.segment(halt.lane())?.road();
        self.halts.retain(|halt| road_of(halt).is_some_and(|road| self.roads.contains(&road)));
        if self.purpose == Purpose::Roam && self.roads.len() <= 1 {
            self.is_arriving = self.roads.pop_front().is_some();
            let route = |goal| route(driving, [road, goal], kind.access(), &delay);
            self.roads = destination(driving, road, kind.access(), rng).and_then(route).unwrap_or_default();
        } else if self.purpose == Purpose::Roam {
            self.go_round_jams(driving, kind, &delay);
        }
        self.go_round_closures(driving, kind, delay);
        has_arrived
    }

    /// Looks for a quicker way to the last road, if the `delay` on the next few makes a jam.
    #[doc(hidden)]
    pub fn go_round_jams(&mut self, driving: &Driving, kind: VehicleKind, delay: impl Fn(RoadId) -> f64) {
        if let Some((&road, &goal)) = self.roads.front().zip(self.roads.back())
            && self.roads().skip(1).take(LOOKAHEAD).map(&delay).sum::<f64>() > JAM
            && let Some(roads) = route(driving, [road, goal], kind.access(), &delay)
        {
            self.roads = roads;
        }
    }

    /// Takes another way if one of the next roads is closed, which an infinite `delay` says. Where there is none, a
    /// trip keeps its route, and any other driver forgets its destination.
    #[doc(hidden)]
    pub fn go_round_closures(&mut self, driving: &Driving, kind: VehicleKind, delay: impl Fn(RoadId) -> f64) {
        let Some((&road, &goal)) = self.roads.front().zip(self.roads.back()) else { return };
        if self.roads().skip(1).take(LOOKAHEAD).any(|road| delay(road).is_infinite()) {
            match route(driving, [road, goal], kind.access(), delay) {
                Some(roads) => self.roads = roads,
                None if self.purpose != Purpose::Trip => self.roads.clear(),
                None => {}
            }
        }
    }
}

fn lanes_for(map: &Network, road: RoadId, users: Access) -> impl Iterator<Item = SegmentId> + '_ {
    let lanes = map.road(road).map_or(&[][..], |road| road.lanes());
    lanes.iter().copied().filter(move |&lane| map[lane].permissions().admits(users))
}

/// The lane from which most of the map can be reached.
fn best_lane(map: &Network, road: RoadId, users: Access) -> Option<SegmentId> {
    lanes_for(map, road, users).min_by_key(|&lane| map[lane].circuit().is_none())
}

fn destination(driving: &Driving, road: RoadId, users: Access, rng: &mut impl Rng) -> Option<RoadId> {
    let (map, destinations) = (driving.map(), &driving.routing.destinations);
    let from = best_lane(map, road, users)?;
    let draw = || destinations.get(rng.random_range(0..destinations.len().max(1) as u32) as usize);
    let goal = std::iter::from_fn(draw).take(DRAWS).map(|&lane| &map[lane]).find(|lane| {
        let round_trip = map[from].circuit().is_none_or(|circuit| lane.circuit() == Some(circuit));
        round_trip && lane.permissions().admits(users) && lane.road() != Some(road)
    })?;
    goal.road()
}

fn route(
    driving: &Driving,
    [from, to]: [RoadId; 2],
    users: Access,
    delay: impl Fn(RoadId) -> f64,
) -> Option<VecDeque<RoadId>> {
    let (map, from) = (driving.map(), best_lane(driving.map(), from, users)?);
    driving.routing.search(0.0, |router| {
        Some(router.fastest_with(map, from, to, users, delay)?.roads.iter().copied().collect())
    })
}

impl Driver {
    /// What is left of its errand. There is no answer in a junction, or until the driver has
    /// thought once on its current road.
    pub fn journey(&self, map: &Network, vehicle: &Vehicle) -> Option<Journey> {
        let road = map.segment(vehicle.place().0)?.road()?;
        let Route { purpose, ref roads, destination, .. } = self.state.navigator.route;
        let count = match purpose {
            Purpose::Wander | Purpose::Roam => destination.map_or(0, |index| index + 1),
            Purpose::Trip | Purpose::GivenUp => roads.len(),
        };
        (roads.front() == Some(&road)).then(|| Journey {
            purpose,
            roads: roads.iter().copied().take(count).collect(),
            is_arriving: false,
            halts: self.state.halts.to_come.clone(),
            plugins: self.plugins.clone(),
        })
    }

    /// Goes on with `journey`, which has [entered](Journey::enter) the road that `vehicle` is on.
    /// Otherwise a roaming driver chooses a new destination.
    pub fn take_up(&mut self, map: &Network, journey: Journey, vehicle: &Vehicle, controls: &mut Controls) {
        let Journey { purpose, mut roads, is_arriving, halts, plugins } = journey;
        self.plugins = plugins.or(self.plugins.take());
        let ((lane, s), odometer) = (vehicle.place(), vehicle.odometer());
        let Some(road) = map.segment(lane).and_then(|lane| lane.road()) else { return };
        let mut route = Route { purpose, ..Route::new(Errand::Wander) };
        controls.course = Default::default();
        controls.course.class = map.size_class(vehicle.size());
        if is_arriving {
            roads = [road].into();
        }
        if purpose == Purpose::Trip {
            route.roads = roads;
        } else if roads.front() == Some(&road) && roads.iter().all(|&road| map.road(road).is_some()) {
            let onward = roads.back().filter(|_| roads.len() > 1);
            route.last_lane = onward.map_or(Some(lane), |&last| best_lane(map, last, vehicle.access()));
            route.destination = (purpose == Purpose::Roam).then(|| roads.len() - 1);
            route.roads = roads;
            controls.course.restart(map, lane, odometer - s, odometer);
        }
        self.state.navigator.restart(route);
        self.state.halts.to_come = halts;
        controls.shown_to = odometer;
        self.wake(controls);
    }

    /// Makes the driver stop at the first place on its lane that is clear of junctions, until it is
    /// [released](Self::release). It drives on if it cannot stop there, or has halts to make or orders.
    pub fn hold(&mut self, map: &Network, vehicle: &Vehicle, controls: &mut Controls) {
        let (lane, s) = vehicle.place();
        let Some(clear) = map.segment(lane).map(|_| map.clear_part(lane, controls.course.class)) else {
            return;
        };
        let stop = clear.start.max(s + stopping_distance(vehicle.speed(), PLANNED)) + 1.0;
        if stop <= clear.end && self.can_be_held() && controls.course.halt.is_none() {
            controls.course.halt = Some(vehicle.odometer() - s + stop);
            self.wake(controls);
        }
    }

    /// Ends a [`hold`](Self::hold).
    pub fn release(&mut self, controls: &mut Controls) {
        if self.can_be_held() && controls.course.halt.take().is_some() {
            self.wake(controls);
        }
    }

    fn can_be_held(&self) -> bool {
        self.state.halts.to_come.is_empty() && !self.needs_body()
    }

    /// Makes a simplified driver think in the next step, since something has been changed for it.
    #[doc(hidden)]
    pub fn wake(&mut self, controls: &mut Controls) {
        (self.state.cruise.left, controls.settled) = (0, 0);
    }
}
