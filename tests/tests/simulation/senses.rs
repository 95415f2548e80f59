//! Drivers act on what they perceive, and on nothing else.

use ca2rve::driver::Errand;
use ca2rve::personality::Profile;
use ca2rve::road::Prop;
use ca2rve::road_network::{Building, Network, NetworkBuilder, Point3, SegmentSpec, Side};
use ca2rve_scenes::Streets;
use ca2rve_simulation::{AgentId, Drivers, Event, Simulation, Trip, Walk};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{car, finish, lane, road, straight_roads, wreck};

fn building(x: f64, y: f64, side: f64) -> Prop {
    Prop::new(Point3::new(x, y, 0.0), 0.0, [side, side, 10.0]).unwrap()
}

fn knows(simulation: &Simulation, who: AgentId, what: AgentId) -> bool {
    simulation.member(who).is_some_and(|it| it.agent().perceiver().memory().recall(what.object()).is_some())
}

/// 150 m east, a quarter circle of 40 m to the left round a building, and 150 m north, on which a
/// car may have stopped. Returns the driver's speed at each step, and whether it knew of the car.
fn round_a_blind_bend(stopped_at: Option<f64>) -> Vec<(f64, bool)> {
    let arc = (0..=30)
        .map(|step| (f64::from(step) * 3.0).to_radians())
        .map(|angle| [40.0 * angle.sin(), 40.0 - 40.0 * angle.cos()]);
    let points: Vec<_> = [[-150.0, 0.0]].into_iter().chain(arc).chain([[40.0, 190.0]]).collect();
    let mut builder = NetworkBuilder::new(Side::Right);
    let bend = builder.road("bend");
    builder.lane(bend, SegmentSpec::through("bend", &points, 3.5));
    let mut simulation = Simulation::builder(builder.build().unwrap()).threads(1).build().unwrap();
    let driver = simulation.add(car(&simulation, "bend", 10.0), Errand::Wander).unwrap();
    simulation.place_props([building(-14.0, 54.0, 80.0)]);
    let stopped = stopped_at.map(|s| simulation.place(wreck(&simulation, "bend", s)).unwrap());
    let mut step = || {
        simulation.step();
        Some((
            simulation.member(driver)?.body().speed(),
            stopped.is_some_and(|it| knows(&simulation, driver, it)),
        ))
    };
    let record = (0..400).map_while(|_| step()).collect();
    assert_eq!(simulation.statistics().collisions, 0);
    record
}

#[test]
fn braking_for_a_car_behind_a_blind_bend_starts_once_it_is_seen() {
    let (free, blocked) = (round_a_blind_bend(None), round_a_blind_bend(Some(215.0)));
    let seen = blocked.iter().position(|&(_, knows)| knows).unwrap();
    assert_eq!(free[..seen], blocked[..seen]);
    // In the open it would be seen from 100 m, before the bend begins at 150 m.
    let driven: f64 = blocked[..seen].iter().map(|(speed, _)| speed * 0.1).sum();
    assert!(10.0 + driven > 150.0, "seen after {driven} m");
    assert!(blocked[seen + 20].0 < free[seen + 20].0 && blocked[399].0 < 0.01);
}

#[test]
fn moving_what_the_driver_cannot_sense_changes_no_decision() {
    let [near, far] = [215.0, 330.0].map(|s| round_a_blind_bend(Some(s)));
    let unseen = near.iter().position(|&(_, knows)| knows).unwrap();
    assert!(unseen > 100);
    assert_eq!(near[..unseen], far[..unseen]);
}

fn walled_crossroads(seed: u64, walled: bool) -> Simulation {
    let places = [[0.0, 0.0], [150.0, 0.0], [0.0, 150.0], [-150.0, 0.0], [0.0, -150.0]];
    let map = Streets::new(&places, &[(0, 1), (0, 2), (0, 3), (0, 4)]).build(Side::Right).unwrap();
    let mut town = Simulation::builder(map).seed(seed).threads(1).build().unwrap();
    let corners = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].into_iter().filter(|_| walled);
    town.place_props(corners.map(|[x, y]| building(56.0 * x, 56.0 * y, 100.0)));
    town
}

#[test]
fn a_driver_with_right_of_way_slows_down_where_buildings_hide_the_side_road() {
    let slowest = [false, true].map(|walled| {
        let mut town = walled_crossroads(0, walled);
        let driver = town
            .schedule(Trip::new(0.0, vec![road(&town, "3-0_0"), road(&town, "0-1_0")]).entering_at(12.0))
            .unwrap();
        let speeds = std::iter::from_fn(|| {
            town.step();
            Some(town.member(driver)?.body().speed())
        });
        speeds.fold(f64::INFINITY, f64::min)
    });
    assert!(slowest[0] > 8.0 && slowest[1] < 6.0, "{slowest:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(4), max_shrink_iters: 0, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn between_buildings_nobody_sees_through_them_and_nobody_crashes(seed: u64, departures in prop::collection::vec((0.0..60.0, 1..=4, 1..=3), 24)) {
        let mut town = walled_crossroads(seed, true);
        for &(depart, from, turn) in &departures {
            let names = [format!("{from}-0_0"), format!("0-{}_0", (from + turn - 1) % 4 + 1)];
            town.schedule(Trip::new(depart, names.map(|name| road(&town, &name)).to_vec()).entering_at(12.0)).unwrap();
        }
        while town.members().len() + town.trips_to_come() > 0 && town.clock().now() < 600.0 {
            let now = town.clock().now();
            town.step();
            for member in town.members() {
                let percepts = member.agent().perceiver().memory().percepts().iter();
                for percept in percepts.filter(|it| it.time() == now && it.data().role() == "crossing") {
                    // Deep in two different streets, the straight line between them runs through a building.
                    let (own, other) = (member.body().centre(), percept.position());
                    prop_assert!(own.x.abs().min(other.y.abs()) < 25.0 && own.y.abs().min(other.x.abs()) < 25.0);
                }
            }
        }
        prop_assert_eq!((town.statistics().arrived, town.statistics().collisions), (24, 0));
    }

    #[test]
    fn in_fog_nothing_is_seen_beyond_it_and_memory_keeps_its_bounds(seed: u64, fog in 10.0..60.0) {
        let mut town = Simulation::builder(Network::town().unwrap()).vehicles(80).sight(fog).seed(seed).threads(1).build().unwrap();
        for _ in 0..300 {
            let now = town.clock().now();
            town.step();
            for member in town.members() {
                let percepts = member.agent().perceiver().memory().percepts();
                prop_assert!(percepts.len() <= member.agent().faculties().capacity());
                for percept in percepts.iter().filter(|it| it.time() == now && it.data().speed().is_some()) {
                    // Sight runs from bumper to bumper, and these two points lie up to a car farther apart.
                    prop_assert!((percept.position() - member.body().centre()).norm() < fog + 10.0, "{percept:?}");
                }
            }
        }
        prop_assert_eq!(town.statistics().collisions, 0);
    }
}

#[test]
fn the_car_in_front_is_not_seen_through_a_house_in_the_bend() {
    let (mut hidden_steps, mut seen_steps) = (0, 0);
    for (radius, setback) in [(20.0, 3.0), (20.0, 8.0), (40.0, 4.0), (40.0, 14.0), (90.0, 3.0)] {
        let arc = |radius: f64| {
            (0..=30)
                .map(move |step| (f64::from(step) * 3.0).to_radians())
                .map(move |it| [radius * it.sin(), -radius * it.cos()])
        };
        let line =
            Vec::from_iter([[-150.0, -radius]].into_iter().chain(arc(radius)).chain([[radius, 300.0]]));
        let mut builder = NetworkBuilder::new(Side::Right);
        let bend = builder.road("bend");
        builder.lane(bend, SegmentSpec::through("bend", &line, 3.5));
        let mut map = builder.build().unwrap();
        map.set_buildings(vec![Building::new("house", arc(radius - setback).chain([[0.0, 0.0]])).unwrap()]);
        let mut street = Simulation::builder(map).threads(1).build().unwrap();
        let [driver, leader] =
            [10.0, 110.0].map(|s| street.add(car(&street, "bend", s), Errand::Wander).unwrap());
        for _ in 0..350 {
            let now = street.clock().now();
            let [own, other] = [driver, leader].map(|id| street.member(id).unwrap().body().centre());
            street.step();
            let memory = street.member(driver).unwrap().agent().perceiver().memory();
            let is_seen = memory.recall(leader.object()).is_some_and(|it| it.time() == now);
            // The eyes, and all of the other car, lie within 3 m of the centres.
            let around = |centre: Point3<f64>| {
                [[3.0, 3.0], [3.0, -3.0], [-3.0, 3.0], [-3.0, -3.0]]
                    .map(|[x, y]| Point3::new(centre.x + x, centre.y + y, 0.0))
            };
            let is_hidden = around(own)
                .iter()
                .all(|&eye| around(other).iter().all(|&it| street.map().walls().hide(eye, it)));
            assert!(!(is_seen && is_hidden), "radius {radius} m, setback {setback} m, at {now} s");
            hidden_steps += u32::from(is_hidden);
            seen_steps += u32::from(is_seen);
        }
    }
    assert!(hidden_steps > 20 && seen_steps > 20, "hidden {hidden_steps} times, seen {seen_steps} times");
}

#[test]
fn a_parked_car_hides_a_child_but_not_an_adult() {
    let seen = [1.2, 1.8].map(|height| {
        let mut street = Simulation::builder(straight_roads(1, 300.0, 10.0)).threads(1).build().unwrap();
        let driver = street.add(car(&street, "0", 20.0), Errand::Wander).unwrap();
        street.place_props([Prop::new(Point3::new(60.0, -3.0, 0.0), 0.0, [5.0, 1.8, 1.5]).unwrap()]);
        let path = [-3.0, 5.0].map(|y| Point3::new(63.5, y, 0.0));
        let person = street.add_walker(Walk::new(&path, 0.0).unwrap().with_height(height).unwrap());
        street.run(1.0);
        knows(&street, driver, person)
    });
    assert_eq!(seen, [false, true]);
}

#[test]
fn personality_sets_how_much_a_driver_keeps_in_mind_and_for_how_long() {
    let mut street = Simulation::builder(straight_roads(2, 300.0, 10.0))
        .drivers(Drivers::Personality)
        .ideal(true)
        .threads(1)
        .build()
        .unwrap();
    let drivers = [("0", -1.0), ("1", 1.0)].map(|(lane, conscientiousness)| {
        let driver = street.add(car(&street, lane, 20.0), Errand::Wander).unwrap();
        street
            .set_profile(driver, Profile::five_factor([0.0, conscientiousness, 0.0, 0.0, 0.0]).unwrap())
            .unwrap();
        driver
    });
    street.step();
    let [careless, careful] = drivers.map(|id| *street.member(id).unwrap().agent().faculties());
    // 32 percepts times 2^(2p - 1), for parameters p of 0.4 and 0.6.
    assert_eq!((careless.capacity(), careful.capacity()), (28, 37));
    assert!(careless.memory_lifetime() < careful.memory_lifetime() && careless.dwell().0 < careful.dwell().0);
}

#[test]
fn a_distracted_driver_crashes_says_why_and_is_towed_after_the_set_time() {
    let outcomes = [0.0, 30.0].map(|lapse| {
        let mut street =
            Simulation::builder(straight_roads(1, 600.0, 14.0)).towing(20.0).threads(1).build().unwrap();
        let barrier = street.place(wreck(&street, "0", 300.0)).unwrap();
        let [first, second] = [60.0, 20.0].map(|s| street.add(car(&street, "0", s), Errand::Wander).unwrap());
        street.run(15.0);
        street.distract(second, lapse).unwrap();
        let mut events = Vec::new();
        while street.clock().now() < 70.0 {
            street.step();
            events.extend(street.events().iter().map(|event| (street.clock().now(), event.clone())));
        }
        street.remove(barrier).unwrap();
        finish(&mut street, 200.0);
        (events, [first, second], street.statistics().arrived)
    });
    let [(attentive, _, 2), (events, [first, second], 0)] = &outcomes else { panic!("{outcomes:?}") };
    assert!(attentive.is_empty());
    let (crashed_at, Event::Collision { accounts, .. }) = &events[0] else { panic!("{events:?}") };
    assert_eq!((accounts[0].agent, accounts[0].sighting), (*first, None));
    assert_eq!((accounts[1].agent, accounts[1].gaze), (*second, None));
    assert!((crashed_at - accounts[1].sighting.unwrap().age - 15.0).abs() < 0.15);
    assert!(accounts[1].to_string().contains("eyes off the road"));
    let towed: Vec<_> = events.iter().filter(|(_, event)| matches!(event, Event::Towed(_))).collect();
    assert!(
        towed.len() == 2 && towed.iter().all(|(time, _)| (time - crashed_at - 20.0).abs() < 0.15),
        "{events:?}"
    );
}

#[test]
fn on_a_bend_the_mirror_shows_the_next_lane_though_it_curves_behind_the_car() {
    use ca2rve::road_network::{NetworkBuilder, SegmentSpec, Side};
    use ca2rve_simulation::{Command, Playback, Spawn};
    // A left-hand bend of 300 m, so that 50 m back the right lane lies to the left of the car's axis.
    let point = |radius: f64, angle: f64| [radius * angle.cos(), radius * angle.sin()];
    let mut map = NetworkBuilder::new(Side::Right);
    let road = map.road("bend");
    for (name, radius) in [("right", 303.5), ("left", 300.0)] {
        let points = Vec::from_iter((0..=300).map(|step| point(radius, f64::from(step) / 100.0)));
        map.lane(road, SegmentSpec::through(name, &points, 3.5).speed_limit(30.0));
    }
    let mut bend = Simulation::builder(map.build().unwrap()).threads(1).build().unwrap();
    let orders = [
        Spawn::new("slow", "left", 120.0).with_speed(3.0).into(),
        Command::speed("slow", Some(3.0)),
        Command::lane("slow", Side::Right),
    ];
    orders.iter().for_each(|it| bend.command(it).unwrap());
    let pose = |tick: u32| {
        let (time, angle) = (f64::from(tick) / 10.0, 2.8 * f64::from(tick) / 303.5);
        let [x, y] = point(303.5, angle);
        [time, x, y, angle + std::f64::consts::FRAC_PI_2, 28.0]
    };
    bend.command(&Playback::new("fast", (0..200).map(pose)).into()).unwrap();
    bend.run(15.0);
    assert_eq!((bend.statistics().collisions, bend.members()[0].body().place().0), (0, lane(&bend, "right")));
}
