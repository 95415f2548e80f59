//! A car that a learner controls, among the simulation's drivers.

use std::collections::VecDeque;

use ca2rve::KeyedRng;
use ca2rve::driver::{Errand, Rule};
use ca2rve::perception::LaneSensor;
use ca2rve::rand::{RngExt, seq::IndexedRandom};
use ca2rve::road::{Player, Prop, Vehicle, VehicleKind};
use ca2rve::road_network::{Access, Aspect, Dimensions, Point3, SegmentId, Vector2};
use ca2rve::traffic_models::{Bicycle, advance};
use ca2rve_simulation::{AgentId, Event, Simulation};

use crate::error::{Result, invalid};

/// The greatest angle of the front wheels in radians, and how fast they turn in radians a second.
const STEERING: (f64, f64) = (0.6, 1.2);
/// What the tyres give, forward and sideways together, in m/s².
const GRIP: f64 = Vehicle::HARDEST_BRAKING;
/// The seconds in which the car follows the pedal.
const PEDAL_LAG: f64 = 0.2;
/// A start has so many metres of lane ahead of it, and is sought in so many places.
const RUN_UP: f64 = 20.0;
const ATTEMPTS: u32 = 1000;
/// The metres ahead at which the route is shown. It is planned this far beyond the last.
const WAYPOINTS: [f64; 6] = [3.0, 6.0, 10.0, 16.0, 25.0, 40.0];
const PLANNED: f64 = 100.0;
/// The length, width and height of a traffic light, in metres.
const LIGHT: [f64; 3] = [0.5, 0.5, 3.0];
/// The car is off its route with its front axle farther than this from the line, in metres.
const LOST: f64 = 15.0;

/// Why an [`Episode`] is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The car has touched something.
    Collision,
    /// Its centre has left the lanes and junctions.
    OffRoad,
    /// It has taken another road than that of its route.
    OffRoute,
    /// Its route has come to the edge of the map.
    Arrived,
}

impl Ending {
    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Collision => "collision",
            Self::OffRoad => "off_road",
            Self::OffRoute => "off_route",
            Self::Arrived => "arrived",
        }
    }
}

/// Somebody in sight. Vectors are forward and to the left, and places are from the middle of the front axle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// Who.
    pub id: AgentId,
    /// Its centre.
    pub place: [f64; 2],
    /// Its velocity over the ground.
    pub velocity: [f64; 2],
    /// Its length and width.
    pub size: [f64; 2],
}

/// What the controlled car's driver can know.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Observation {
    /// Its speed.
    pub speed: f64,
    /// The angle of its front wheels, to the left.
    pub steering: f64,
    /// The metres by which its front axle is to the left of the route's line.
    pub offset: f64,
    /// The radians by which it points to the left of that line.
    pub heading: f64,
    /// The limit where it is.
    pub speed_limit: f64,
    /// The next light on its route, if that is in sight: the metres to its line, and what it shows.
    pub light: Option<(f64, Aspect)>,
    /// The route's line 3, 6, 10, 16, 25 and 40 m ahead, as places like those of neighbours.
    pub waypoints: Vec<[f64; 2]>,
    /// The nearest comes first.
    pub neighbours: Vec<Neighbour>,
}

/// A car with pedals and a wheel, on a route of random turns. Drivers treat it as a player.
///
/// It is a kinematic bicycle whose pedals lag, whose wheel turns at a limited rate, and whose tyres have limited grip.
///
/// ```
/// use ca2rve::road_network::Network;
/// use ca2rve_laboratory::{Ending, Episode};
/// use ca2rve_simulation::Simulation;
///
/// let mut town = Simulation::builder(Network::grid(3, 200.0)?).build()?;
/// let mut episode = Episode::begin(&mut town, 7)?;
/// while episode.ending().is_none() {
///     episode.step(&mut town, 1.0, -0.3)?;
/// }
/// assert_eq!(episode.ending(), Some(Ending::OffRoad));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Episode {
    id: AgentId,
    car: Vehicle,
    frame: Bicycle,
    z: f64,
    speed: f64,
    acceleration: f64,
    steering: f64,
    /// From the segment that it is on, and the metres along that.
    route: VecDeque<SegmentId>,
    s: f64,
    progress: f64,
    rng: KeyedRng,
    violations: Vec<Rule>,
    ending: Option<Ending>,
}

impl Episode {
    /// Adds the car to `simulation`, standing where it is clear of junctions and nobody has to brake hard for it.
    ///
    /// # Errors
    /// If there is no such place.
    pub fn begin(simulation: &mut Simulation, seed: u64) -> Result<Self> {
        let (map, mut rng) = (simulation.map(), KeyedRng::new(seed, 0, 0));
        let lanes =
            map.segments().filter(|(_, it)| it.road().is_some() && it.permissions().admits(Access::CAR));
        let starts = lanes.map(|(id, _)| (id, map.clear_part(id, map.size_class(Dimensions::CAR))));
        let starts: Vec<_> = starts.filter(|(_, clear)| clear.end - clear.start > RUN_UP).collect();
        for _ in 0..ATTEMPTS {
            let Some((lane, clear)) = starts.choose(&mut rng) else { break };
            let s = rng.random_range(clear.start..clear.end - RUN_UP);
            let car = Vehicle::new(VehicleKind::Car, simulation.map(), *lane, s)?;
            let is_hosted = simulation.map()[*lane].road().is_some_and(|road| simulation.is_hosted(road));
            let Some(id) = is_hosted.then(|| simulation.add(car.clone(), Errand::Wander).ok()).flatten()
            else {
                continue;
            };
            simulation.take_over(id)?;
            let mut episode = Self {
                id,
                frame: car.frame(),
                z: car.centre().z,
                car,
                speed: 0.0,
                acceleration: 0.0,
                steering: 0.0,
                route: [*lane].into(),
                s,
                progress: 0.0,
                rng,
                violations: Vec::new(),
                ending: None,
            };
            episode.plan(simulation);
            return Ok(episode);
        }
        Err(invalid("the map has no room for the controlled car; try fewer vehicles"))
    }

    /// The car's id in the simulation.
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// Why it is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The metres that the car has come along its route.
    pub fn progress(&self) -> f64 {
        self.progress
    }

    /// The rules that it has broken, in order.
    pub fn violations(&self) -> &[Rule] {
        &self.violations
    }

    /// It turns round only at a dead end.
    fn plan(&mut self, simulation: &Simulation) {
        let map = simulation.map();
        while self.route.iter().map(|&it| map[it].length()).sum::<f64>() < self.s + PLANNED
            && self.route.len() < 100
        {
            let onward = self.route.back().map_or(&[][..], |&last| map[last].successors()).iter().copied();
            let ways: Vec<_> = onward.filter(|&it| map[it].permissions().admits(Access::CAR)).collect();
            let turns: Vec<_> = ways.iter().copied().filter(|&it| map[it].turn().abs() < 2.5).collect();
            let Some(&next) = turns.choose(&mut self.rng).or(ways.first()) else { break };
            self.route.push_back(next);
        }
    }

    /// Each segment of the route, with the metres from the car to its start.
    fn ahead<'a>(&'a self, simulation: &'a Simulation) -> impl Iterator<Item = (SegmentId, f64)> + 'a {
        let next = |start: &mut f64, &it: &SegmentId| {
            Some((it, std::mem::replace(start, *start + simulation.map()[it].length())))
        };
        self.route.iter().scan(-self.s, next)
    }

    fn eye(&self) -> Point3<f64> {
        self.frame.front().coords.push(self.z).into()
    }

    fn check(&self, simulation: &Simulation) -> Result<()> {
        let is_own = simulation.players().any(|it| it.0 == self.id)
            && self.route.iter().all(|&it| simulation.map().segment(it).is_some());
        is_own.then_some(()).ok_or_else(|| invalid("the controlled car is not in this simulation"))
    }

    /// Takes one step of `simulation`. The `pedal` is from -1 for the hardest braking to 1 for full throttle, and the
    /// `wheel` from -1 for full right to 1 for full left. After the ending it does nothing.
    ///
    /// # Errors
    /// If either is not a number, or the car is not in `simulation`. Nothing has changed then.
    pub fn step(&mut self, simulation: &mut Simulation, pedal: f64, wheel: f64) -> Result<()> {
        if pedal.is_nan() || wheel.is_nan() {
            return Err(invalid("the pedal and the wheel must be numbers"));
        }
        self.check(simulation)?;
        if self.ending.is_some() {
            return Ok(());
        }
        self.drive(pedal.clamp(-1.0, 1.0), wheel.clamp(-1.0, 1.0), simulation.clock().dt());
        let axis = self.frame.axis();
        let centre = self.eye() - axis.push(0.0) * (self.car.size().length() / 2.0 - Dimensions::OVERHANG);
        let body = Player::new(Some(VehicleKind::Car)).at(centre, libm::atan2(axis.y, axis.x), self.speed)?;
        simulation.move_player(self.id, body)?;
        simulation.step();
        for event in simulation.events() {
            match *event {
                Event::Collision { agents, .. } if agents.contains(&self.id) => {
                    self.ending = Some(Ending::Collision)
                }
                Event::Violation { agent, rule, .. } if agent == self.id => self.violations.push(rule),
                _ => {}
            }
        }
        let astray = self.follow_route(simulation, centre);
        self.ending = self.ending.or(astray);
        Ok(())
    }

    fn drive(&mut self, pedal: f64, wheel: f64, dt: f64) {
        let pull = self.car.greatest_acceleration() * (1.0 - self.speed / self.car.top_speed());
        let asked = pedal * if pedal < 0.0 { GRIP } else { pull };
        self.acceleration += (asked - self.acceleration) * (1.0 - libm::exp(-dt / PEDAL_LAG));
        self.steering += (wheel * STEERING.0 - self.steering).clamp(-STEERING.1 * dt, STEERING.1 * dt);
        // Beyond the grip that braking leaves, it understeers.
        let sideways = (GRIP * GRIP - self.acceleration.powi(2)).max(1.0).sqrt();
        let sharpest = libm::asin((sideways * self.frame.wheelbase() / self.speed.powi(2)).min(1.0));
        let (distance, speed) = advance(self.speed, self.acceleration, dt);
        self.frame.drive(self.steering.clamp(-sharpest, sharpest), distance);
        self.speed = speed;
    }

    fn follow_route(&mut self, simulation: &Simulation, centre: Point3<f64>) -> Option<Ending> {
        let (map, reach) = (simulation.map(), 3.0 + 2.0 * self.speed * simulation.clock().dt());
        let near = self.ahead(simulation).enumerate().take_while(|(_, (_, start))| *start < reach);
        let places = near.map(|(index, (segment, start))| {
            let line = map[segment].line();
            let s =
                line.project_between(self.eye(), -start - reach, reach - start).0.clamp(0.0, line.length());
            ((line.at(s).0 - self.eye()).xy().norm(), index, s, start + s)
        });
        let (distance, passed, s, moved) = places.min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.route.drain(..passed);
        (self.s, self.progress, self.z) = (s, self.progress + moved, map[self.route[0]].line().at(s).0.z);
        self.plan(simulation);
        let is_under = |it: &ca2rve::road_network::LanePosition| {
            let (lane, line) = (&map[it.segment], map[it.segment].line());
            // A junction is paved between its connectors, and where a car cuts their corners.
            let margin = if lane.road().is_some() { 0.0 } else { 1.0 };
            (line.at(it.s).0 - centre).xy().norm() < line.width_at(it.s) / 2.0 + margin
        };
        if self.route.len() == 1 && s > map[self.route[0]].length() - 0.5 {
            Some(Ending::Arrived)
        } else if !map.lanes_near(centre, 10.0, Access::ANY_VEHICLE).iter().any(is_under) {
            Some(Ending::OffRoad)
        } else {
            (distance > LOST).then_some(Ending::OffRoute)
        }
    }

    /// What can be seen with the eyes so far to the left, where -1 and 1 are full glances that take in that side and the
    /// mirrors. Range, field of view and what hides things are those of the simulation's drivers.
    ///
    /// # Errors
    /// If `gaze` is not a number, or the car is not in `simulation`.
    pub fn observe(&self, simulation: &Simulation, gaze: f64) -> Result<Observation> {
        self.check(simulation)?;
        if gaze.is_nan() {
            return Err(invalid("the gaze must be a number"));
        }
        let (map, eye, axis) = (simulation.map(), self.eye(), self.frame.axis());
        let own = |vector: Vector2<f64>| [axis.dot(&vector), axis.perp(&vector)];
        let field = simulation.sensor().field(eye, axis, gaze.clamp(-1.0, 1.0) * LaneSensor::GLANCE);
        let seen = simulation.visible_from(eye, |point| field.contains(point)).filter(|it| it.0 != self.id);
        let mut neighbours = Vec::from_iter(seen.map(|(id, body, velocity)| Neighbour {
            id,
            place: own((body.centre() - eye).xy()),
            velocity: own(velocity.into()),
            size: [body.size()[0], body.size()[1]],
        }));
        neighbours.sort_by(|a, b| Vector2::from(a.place).norm().total_cmp(&Vector2::from(b.place).norm()));
        let waypoint = |metres: f64| {
            let (segment, start) = self.ahead(simulation).take_while(|it| it.1 <= metres).last()?;
            Some(own((map[segment].line().at(metres - start).0 - eye).xy()))
        };
        let mut lights = self
            .ahead(simulation)
            .skip(1)
            .filter_map(|(it, start)| Some((it, start, simulation.lights().aspect(map, it)?)));
        let is_seen = |&(connector, start, _): &(SegmentId, f64, Aspect)| {
            let light = Prop::new(map[connector].line().start().0, 0.0, LIGHT);
            start < PLANNED
                && light.is_ok_and(|it| simulation.is_visible(eye, &it, |point| field.contains(point)))
        };
        let (lane, (point, along)) = (&map[self.route[0]], map[self.route[0]].line().at(self.s));
        Ok(Observation {
            speed: self.speed,
            steering: self.steering,
            offset: along.perp(&(eye - point).xy()),
            heading: libm::atan2(along.perp(&axis), along.dot(&axis)),
            speed_limit: lane.speed_limit(self.s),
            light: lights.next().filter(is_seen).map(|(_, start, aspect)| (start, aspect)),
            waypoints: WAYPOINTS.into_iter().filter_map(waypoint).collect(),
            neighbours,
        })
    }
}
