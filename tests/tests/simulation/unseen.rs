//! Whom a driver cannot see has no part in its decisions.

use std::sync::Arc;

use ca2rve::driver::{Driver, Driving, Errand, Motorist};
use ca2rve::perception::{LaneSensor, LaneWorld};
use ca2rve::road::{Controls, Prop, Stride, Traffic, Vehicle, VehicleKind, Walker};
use ca2rve::road_network::{Dimensions, Network, Point3, Side, Vector2};
use ca2rve::{ObjectId, keyed_rng};
use ca2rve_scenes::{Scene, Streets};
use ca2rve_simulation::{Command, Level, Simulation};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use rand::{Rng, RngExt};

use crate::support::{car, lane};

/// A horn and a siren are heard through anything, within so many metres.
const HORN: f64 = 15.0;
const SIREN: f64 = 75.0;

type Body = (ObjectId, Vehicle, Controls);

/// A rectangle that blocks the view.
#[derive(Clone, Copy)]
struct Wall {
    centre: Vector2<f64>,
    axis: Vector2<f64>,
    size: [f64; 2],
}

impl Wall {
    fn of(vehicle: &Vehicle) -> Self {
        let size = [vehicle.size().length(), vehicle.size().width()];
        Self { centre: vehicle.centre().coords.xy(), axis: vehicle.axis(), size }
    }

    fn at(&self, along: f64, aside: f64) -> Vector2<f64> {
        self.centre
            + self.axis * along * self.size[0]
            + Vector2::new(-self.axis.y, self.axis.x) * aside * self.size[1]
    }

    /// A line passes through a rectangle's heart if it crosses a diagonal.
    fn blocks(&self, from: Vector2<f64>, to: Vector2<f64>) -> bool {
        let parts = |a: Vector2<f64>, b: Vector2<f64>, p: Vector2<f64>, q: Vector2<f64>| {
            (b - a).perp(&(p - a)) * (b - a).perp(&(q - a)) < 0.0
        };
        let holds = |point: Vector2<f64>| {
            let offset = point - self.centre;
            self.axis.dot(&offset).abs() < self.size[0] / 2.0 + 0.1
                && self.axis.perp(&offset).abs() < self.size[1] / 2.0 + 0.1
        };
        let diagonals = [0.47, -0.47].map(|aside| (self.at(0.47, aside), self.at(-0.47, -aside)));
        !holds(from)
            && !holds(to)
            && diagonals.iter().any(|&(a, b)| parts(from, to, a, b) && parts(a, b, from, to))
    }
}

/// Whether `other` is out of range, or behind `walls` from anywhere between the driver's two mirrors.
fn is_unseen(other: &Vehicle, own: &Vehicle, range: f64, walls: &[Wall]) -> bool {
    let (body, own_body, distance) = (Wall::of(other), Wall::of(own), (other.centre() - own.centre()).norm());
    let front = 0.5 - Dimensions::OVERHANG / own.size().length();
    let mirrors = 0.5 + 0.25 / own.size().width();
    let eyes = (-4..=4).map(|step| own_body.at(front, mirrors * f64::from(step) / 4.0));
    let outline =
        (-3..=3).flat_map(|along| [-0.5, 0.0, 0.5].map(|aside| body.at(f64::from(along) / 6.0, aside)));
    let is_low = matches!(other.kind(), VehicleKind::Car | VehicleKind::Bicycle);
    let is_hidden = || {
        walls.iter().any(|wall| eyes.clone().all(|eye| outline.clone().all(|point| wall.blocks(eye, point))))
    };
    let earshot = if other.kind() == VehicleKind::Emergency { SIREN } else { HORN } + own.size().length();
    distance > earshot
        && (distance > range + 2.0 * other.size().length() + own.size().length() || is_low && is_hidden())
}

/// Boxes of a house's size, wherever they are clear of the road.
fn houses(map: &Network, rng: &mut impl Rng) -> Vec<Prop> {
    let lanes: Vec<_> = map.segments().map(|(_, lane)| lane).collect();
    let house = |_| {
        let line = lanes[rng.random_range(0..lanes.len())].line();
        let centre = line.at(rng.random_range(0.0..line.length())).0
            + Vector2::new(rng.random_range(-25.0..25.0), rng.random_range(-25.0..25.0)).push(0.0);
        let is_clear = map.lanes_near(centre, 13.0, ca2rve::road_network::Access::VEHICLES).is_empty();
        is_clear.then(|| Prop::new(centre, rng.random_range(0.0..3.0), [14.0, 10.0, 8.0]).unwrap())
    };
    (0..40).filter_map(house).collect()
}

/// What a saved `driver` decides in the next few steps, among `bodies` that stay as they are. Its own is the first.
fn decisions(
    simulation: &Simulation,
    (driving, map): (&Driving, &Arc<Network>),
    range: f64,
    driver: &[u8],
    bodies: &[Body],
) -> Vec<Controls> {
    let mut traffic = Traffic::new(map.clone());
    *traffic.lights_mut() = simulation.lights().clone();
    traffic.set_props(simulation.props().map(|(_, prop)| *prop));
    traffic.set_obstacles(simulation.obstacles().map(|(id, it)| (id.object(), *it)).collect());
    let species = Driver::species().with_sensor(LaneSensor::default().with_range(range).unwrap());
    let (mut driver, mut clock) = (postcard::from_bytes::<Motorist>(driver).unwrap(), simulation.clock());
    let decide = |_| {
        traffic.freeze(f64::NAN, |scene| {
            scene.add(bodies[0].0, driver.body(), driver.intent());
            bodies[1..].iter().for_each(|(id, vehicle, controls)| scene.add(*id, vehicle, controls));
        });
        Motorist::think_together([(&mut driver, traffic.view(0).unwrap())], &species, driving, clock);
        clock.tick();
        driver.intent().clone()
    };
    (0..14).map(decide).collect()
}

/// Returns how many hidden vehicles within range were tried.
fn try_scene(seed: u64, seconds: f64) -> Result<usize, TestCaseError> {
    let (mut scene, rng) = (Scene::draw(seed).unwrap(), &mut keyed_rng(seed, 1, 1));
    (scene.level, scene.step) = (Level::Cognitive, 0.1);
    let (mut simulation, map) =
        (scene.simulation().unwrap(), Arc::new(scene.layout.build(scene.side).unwrap()));
    simulation.place_props(houses(&map, rng));
    simulation.run(seconds);
    let (driving, range, mut hidden) = (Driving::new(map.clone()), scene.fog.unwrap_or(300.0), 0);
    let all = simulation
        .members()
        .iter()
        .map(|it| (it.id().object(), it.body().clone(), it.agent().intent().clone()));
    for member in simulation.members() {
        let (own, mut bodies) = (member.body(), all.clone().collect::<Vec<Body>>());
        bodies.sort_by_key(|(id, ..)| *id != member.id().object());
        let tall = bodies[1..]
            .iter()
            .filter(|(_, it, _)| matches!(it.kind(), VehicleKind::Bus | VehicleKind::Truck));
        let props = simulation.props().map(|(_, it)| Wall {
            centre: it.centre().coords.xy(),
            axis: it.axis(),
            size: [it.size()[0], it.size()[1]],
        });
        let walls: Vec<_> = tall
            .filter(|(_, it, _)| (it.centre() - own.centre()).norm() < range)
            .map(|(_, it, _)| Wall::of(it))
            .chain(props)
            .collect();
        let (unseen, seen): (Vec<Body>, Vec<Body>) =
            bodies.iter().cloned().partition(|(_, it, _)| is_unseen(it, own, range, &walls));
        hidden += unseen.iter().filter(|(_, it, _)| (it.centre() - own.centre()).norm() < range).count();

        // The same bodies with other minds, which have no route and show nothing; and cars in other hidden places.
        let blank = unseen.iter().map(|(id, it, _)| (*id, it.clone(), Controls::default()));
        let moved = unseen.iter().filter_map(|(id, it, _)| {
            let (lane, s) = it.place();
            let it = Vehicle::new(VehicleKind::Car, &map, lane, s + rng.random_range(-20.0..20.0)).ok()?;
            is_unseen(&it, own, range, &walls)
                .then(|| (*id, it.with_speed(9.0).unwrap(), Controls::default()))
        });
        let saved = postcard::to_stdvec(member.agent()).unwrap();
        let decide = |bodies: &[Body]| decisions(&simulation, (&driving, &map), range, &saved, bodies);
        let expected = decide(&bodies);
        for (change, others) in
            [("removed", Vec::new()), ("with other minds", blank.collect()), ("moved", moved.collect())]
        {
            prop_assert_eq!(
                &decide(&[seen.clone(), others].concat()),
                &expected,
                "{} with the unseen {}",
                member.id(),
                change
            );
        }
    }
    Ok(hidden)
}

#[test]
fn nobody_who_is_unseen_changes_a_decision() {
    let config = ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(7),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Default::default()
    };
    let hidden = std::cell::Cell::new(0);
    let property = |(seed, seconds)| try_scene(seed, seconds).map(|count| hidden.set(hidden.get() + count));
    TestRunner::new(config).run(&(0..100_000_u64, 30.0..150.0), property).unwrap();
    assert!(hidden.get() > 1000, "only {} were hidden", hidden.get());
}

#[test]
fn an_overtaker_sees_past_a_bus_only_from_the_edge_of_its_lane() {
    let map = Streets::new(&[[0.0, 0.0], [600.0, 0.0]], &[(0, 1)]).build(Side::Right).unwrap();
    let mut street = Simulation::builder(map).threads(1).build().unwrap();
    let bus = Vehicle::new(VehicleKind::Bus, street.map(), lane(&street, "0-1_0"), 100.0).unwrap();
    let bus = street.add(bus, Errand::Wander).unwrap();
    street.command(&Command::Stop(bus.into())).unwrap();
    street.run(2.0);
    // It stands close behind the bus, and so has to reverse first.
    let driver = street.add(car(&street, "0-1_0", 85.0), Errand::Wander).unwrap();
    let (mut has_reversed, mut has_peeked) = (false, false);
    while street.member(driver).unwrap().body().centre().x < 150.0 {
        let body = street.member(driver).unwrap().body();
        has_reversed |= body.is_reversing();
        has_peeked |= body.centre().x < 88.0 && (-1.4..-0.85).contains(&body.centre().y);
        assert!(has_peeked || body.centre().y < -0.85, "it pulled out blind");
        assert!(street.clock().now() < 90.0);
        street.step();
    }
    assert_eq!((has_reversed, street.statistics().collisions), (true, 0));
}

#[test]
fn a_person_sees_nobody_and_nothing_through_a_wall() {
    let mut traffic = Traffic::new(Arc::new(Network::grid(2, 100.0).unwrap()));
    let walker = |x: f64| Walker::new(Point3::new(x, 30.0, 0.0), Vector2::zeros()).unwrap();
    let [wall, hut] = [(31.0, 12.0), (38.0, 2.0)]
        .map(|(x, width)| Prop::new(Point3::new(x, 30.0, 0.0), 0.0, [0.4, width, width]).unwrap());
    let mut count = |props: &[Prop]| {
        traffic.set_props(props.iter().copied());
        traffic.freeze(0.0, |scene| {
            [30.0, 32.5].into_iter().zip(0..).for_each(|(x, id)| scene.add_walker(ObjectId(id), walker(x)))
        });
        let mut roles = Vec::new();
        traffic
            .street(ObjectId(0), &walker(30.0), &Stride::default())
            .along(50.0, |it| roles.push(it.data().role()));
        roles
    };
    assert_eq!(count(&[hut]), ["on foot", "obstacle"]);
    assert_eq!(count(&[wall, hut]), ["obstacle"]);
}
