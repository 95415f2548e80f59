//! A host whose physics is a single-track model with tyres that slide.

use std::collections::{BTreeMap, VecDeque};

use ca2rve::road_network::{Access, Point3, Vector2};
use ca2rve_simulation::host::{Actuation, Axes, BodyState, Chassis, Host, Pose};
use ca2rve_simulation::{AgentId, Event, Simulation};

const FRAME: f64 = 0.02;
const SUBSTEPS: u32 = 4;

#[derive(Clone)]
pub struct Body {
    pub centre: Vector2<f64>,
    pub yaw: f64,
    pub velocity: Vector2<f64>,
    pub spin: f64,
    pub is_held: bool,
    length: f64,
    on_the_way: VecDeque<Actuation>,
}

fn direction(angle: f64) -> Vector2<f64> {
    Vector2::new(angle.cos(), angle.sin())
}

impl Body {
    fn new(pose: &Pose, lag: f64) -> Self {
        Self {
            centre: Vector2::new(pose.position[0], pose.position[1]),
            yaw: pose.yaw,
            velocity: direction(pose.yaw) * pose.speed,
            spin: 0.0,
            is_held: false,
            length: pose.size[0],
            on_the_way: vec![Actuation::default(); (lag / FRAME).round() as usize].into(),
        }
    }

    /// The axles are 0.6 of the length apart, and the engine and the brakes are not quite those of the default chassis.
    fn roll(&mut self, driver: Actuation, grip: f64, slope: Vector2<f64>, dt: f64) {
        let (axis, arm) = (direction(self.yaw), 0.3 * self.length);
        let speed = self.velocity.dot(&axis);
        let pull = (3.3 * driver.throttle).min(grip) * f64::from(driver.gear) - 9.81 * slope.dot(&axis);
        let stopping = ((9.0 * driver.brake).min(grip) + 0.15) * dt;
        self.velocity += axis * (pull * dt - (speed + pull * dt).clamp(-stopping, stopping));
        for (arm, steering) in [(arm, driver.steering), (-arm, 0.0)] {
            let left = direction(self.yaw + steering + std::f64::consts::FRAC_PI_2);
            let slip = (self.velocity + Vector2::new(-axis.y, axis.x) * self.spin * arm).dot(&left);
            let stiffness = if arm > 0.0 { 60.0 } else { 80.0 } / speed.abs().max(1.0);
            let push = (-stiffness * slip).clamp(-grip / 2.0, grip / 2.0) * dt;
            self.velocity += left * push;
            self.spin += push * axis.perp(&left) / arm;
        }
        if self.is_held {
            (self.velocity, self.spin) = (Vector2::zeros(), 0.0);
        }
        (self.centre, self.yaw) = (self.centre + self.velocity * dt, self.yaw + self.spin * dt);
    }
}

pub struct Rig {
    pub host: Host,
    pub bodies: BTreeMap<AgentId, Body>,
    pub chassis: Chassis,
    pub lag: f64,
    /// No centre gets past this y toward the south.
    pub wall: f64,
    pub events: Vec<Event>,
    /// Of every frame and body.
    pub deviations: Vec<f64>,
}

impl Rig {
    pub fn new(simulation: Simulation, lag: f64) -> Self {
        let (bodies, chassis, events, deviations) = Default::default();
        Self {
            host: Host::new(simulation, Axes::Map),
            bodies,
            chassis,
            lag,
            wall: f64::MIN,
            events,
            deviations,
        }
    }

    pub fn simulation(&self) -> &Simulation {
        self.host.simulation()
    }

    pub fn body(&mut self, id: AgentId) -> &mut Body {
        self.bodies.get_mut(&id).unwrap()
    }

    pub fn attach_all(&mut self) {
        for pose in self.host.poses().to_vec() {
            if !self.bodies.contains_key(&pose.id) && self.host.attach_chassis(pose.id, self.chassis).is_ok()
            {
                self.bodies.insert(pose.id, Body::new(&pose, self.lag));
            }
        }
    }

    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / FRAME).round() as u32 {
            let simulation = self.host.simulation();
            self.bodies
                .retain(|&id, _| simulation.member(id).is_some_and(|it| it.body().chassis().is_some()));
            let ground = |(&id, body): (&AgentId, &Body)| {
                let point = Point3::from(body.centre.push(simulation.member(id).unwrap().body().centre().z));
                let place = simulation.map().nearest_lane(point, Access::ANY_VEHICLE).unwrap();
                let [(here, along), (on, _)] =
                    [0.0, 0.1].map(|way| simulation.map()[place.segment].line().at(place.s + way));
                let state = BodyState::new(
                    id,
                    body.centre.push(here.z).into(),
                    body.yaw,
                    body.velocity.push(0.0).into(),
                );
                (state, along * (on.z - here.z) / 0.1)
            };
            let (states, slopes): (Vec<_>, Vec<_>) = self.bodies.iter().map(ground).unzip();
            self.host.report_bodies(&states).unwrap();
            self.host.advance(FRAME).unwrap();
            self.events.extend(self.host.events().iter().map(|it| it.event.clone()));
            for (id, driver) in self.host.actuations() {
                let slope = slopes[states.binary_search_by_key(&id, |it| it.id).unwrap()];
                let body = self.bodies.get_mut(&id).unwrap();
                body.on_the_way.push_back(driver);
                let due = body.on_the_way.pop_front().unwrap();
                let before = body.clone();
                (0..SUBSTEPS)
                    .for_each(|_| body.roll(due, self.chassis.grip, slope, FRAME / f64::from(SUBSTEPS)));
                if body.centre.y < self.wall {
                    *body = Body { velocity: Vector2::zeros(), spin: 0.0, ..before };
                }
                self.deviations.push(driver.deviation);
            }
        }
    }

    pub fn share_on_path(&self) -> f64 {
        self.deviations.iter().filter(|&&it| it < 0.5).count() as f64 / self.deviations.len() as f64
    }
}
