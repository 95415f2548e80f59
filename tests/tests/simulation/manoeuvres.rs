//! Parking, backing off, and waiting inside a junction.

use ca2rve::driver::{Errand, Habits};
use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve::road_network::{NetworkBuilder, Point3, SegmentSpec, Side};
use ca2rve_scenes::Streets;
use ca2rve_simulation::{AgentId, Command, Event, Simulation, Trip, Walk};

use crate::support::{car, events_of, finish, lane, road, wreck};

/// It runs east along y = 0, and is 7 m wide.
fn street() -> Simulation {
    let map = Streets::new(&[[0.0, 0.0], [500.0, 0.0]], &[(0, 1)]).build(Side::Right).unwrap();
    Simulation::builder(map).threads(1).build().unwrap()
}

fn is_at_kerb(street: &Simulation, id: AgentId) -> bool {
    let body = street.member(id).unwrap().body();
    body.speed() == 0.0 && (body.centre().y - 0.9 + 3.5).abs() < 0.3 && body.heading().abs() < 0.08
}

#[test]
fn cars_park_at_the_kerb_in_a_row_are_passed_and_leave_again() {
    let mut street = street();
    let parked = [60.0, 20.0].map(|s| street.add(car(&street, "0-1_0", s), Errand::Wander).unwrap());
    for id in parked {
        street.command(&Command::park_at(id, "0-1_0", 200.0)).unwrap();
    }
    street.run(60.0);
    assert!(parked.iter().all(|&id| is_at_kerb(&street, id)));
    let front = |id| street.member(id).unwrap().body().place().1 + 0.9;
    assert!((front(parked[0]) - 200.0).abs() < 1.5 && (6.0..14.0).contains(&(200.0 - front(parked[1]))));

    street.add(car(&street, "0-1_0", 20.0), Errand::Wander).unwrap();
    street.run(70.0);
    assert_eq!(street.statistics().arrived, 1);
    // The one behind goes first, so it has to get round the other.
    for (id, arrived) in [(parked[1], 2), (parked[0], 3)] {
        street.command(&Command::Go(id.into())).unwrap();
        street.run(70.0);
        assert_eq!((street.statistics().arrived, street.statistics().collisions), (arrived, 0));
    }
}

#[test]
fn with_no_room_to_pull_over_a_driver_shuffles_to_the_kerb() {
    let mut street = street();
    let driver = street.add(car(&street, "0-1_0", 100.0), Errand::Wander).unwrap();
    street.command(&Command::park_at(driver, "0-1_0", 101.5)).unwrap();
    let mut has_reversed = false;
    for _ in 0..600 {
        street.step();
        has_reversed |= street.member(driver).unwrap().body().signed_speed() < -0.3;
    }
    assert!(has_reversed && is_at_kerb(&street, driver));
    street.command(&Command::Go(driver.into())).unwrap();
    finish(&mut street, 120.0);
    assert_eq!(street.statistics().arrived, 1);
}

#[test]
fn of_two_who_meet_in_a_narrows_one_backs_off_with_the_queue_behind_it() {
    for seed in 0..3 {
        let map = Streets::new(&[[0.0, 0.0], [500.0, 0.0]], &[(0, 1)]).build(Side::Right).unwrap();
        let mut street = Simulation::builder(map).seed(seed).threads(1).build().unwrap();
        street.place(wreck(&street, "0-1_0", 240.0)).unwrap();
        let mut add = |name, s| street.add(car(&street, name, s), Errand::Wander).unwrap();
        let (east, west) = ([215.0, 207.0].map(|s| add("0-1_0", s)), [212.0, 204.0].map(|s| add("1-0_0", s)));
        // They overlook each other until both sides are in.
        let overlook = |street: &mut Simulation, is_blind: bool| {
            for (own, other) in east.into_iter().map(|id| (id, west[0])).chain(west.map(|id| (id, east[0]))) {
                street.command(&Command::overlook(own, is_blind.then(|| other.into()))).unwrap();
                street.command(&Command::ignore(own, ca2rve::driver::Rule::RightOfWay)).unwrap();
                street.command(&Command::speed(own, is_blind.then_some(3.0))).unwrap();
            }
        };
        overlook(&mut street, true);
        let x = |street: &Simulation, id| street.member(id).unwrap().body().centre().x;
        while x(&street, west[0]) - x(&street, east[0]) > 14.0 {
            assert!(street.clock().now() < 60.0);
            street.step();
        }
        overlook(&mut street, false);
        let mut reversed = std::collections::BTreeSet::new();
        while !street.members().is_empty() && street.clock().now() < 400.0 {
            street.step();
            reversed.extend(
                street.members().iter().filter(|it| it.body().signed_speed() < -0.3).map(|it| it.id()),
            );
        }
        assert!(reversed.len() >= 2, "seed {seed}: {reversed:?}");
        assert_eq!((street.statistics().arrived, street.statistics().collisions), (4, 0), "seed {seed}");
    }
}

#[test]
fn an_overtaker_who_finds_a_car_in_front_of_the_bus_passes_both() {
    let mut street = street();
    let bus = Vehicle::new(VehicleKind::Bus, street.map(), lane(&street, "0-1_0"), 200.0).unwrap();
    for vehicle in [bus, car(&street, "0-1_0", 209.0)] {
        let id = street.add(vehicle, Errand::Wander).unwrap();
        street.command(&Command::Stop(id.into())).unwrap();
    }
    street.add(car(&street, "0-1_0", 20.0), Errand::Wander).unwrap();
    street.run(90.0);
    assert_eq!((street.statistics().arrived, street.statistics().collisions), (1, 0));
}

#[test]
fn an_overtaker_stops_for_somebody_who_comes_out_in_front_of_the_bus() {
    for start in 0..8 {
        let mut street = street();
        let bus = Vehicle::new(VehicleKind::Bus, street.map(), lane(&street, "0-1_0"), 200.0).unwrap();
        let bus = street.add(bus, Errand::Wander).unwrap();
        street.command(&Command::Stop(bus.into())).unwrap();
        let driver = street.add(car(&street, "0-1_0", 20.0), Errand::Wander).unwrap();
        street.command(&Command::speed(driver, Some(5.0))).unwrap();
        while street.member(driver).unwrap().body().centre().x < 191.0 + f64::from(start) {
            assert!(street.clock().now() < 90.0);
            street.step();
        }
        // From the middle of the lane, so they only ever get farther from that.
        let path = [-1.7, 6.0].map(|y| Point3::new(210.0, y, 0.0));
        street.add_walker(Walk::new(&path, 1.3).unwrap());
        street.run(90.0);
        assert_eq!((street.statistics().arrived, street.statistics().collisions), (1, 0), "start {start}");
    }
}

#[test]
fn a_single_track_is_taken_in_turn() {
    let mut builder = NetworkBuilder::new(Side::Right);
    let roads = [("east", 1.0), ("west", -1.0)].map(|(name, way): (&str, f64)| {
        let points =
            [[-200.0, -1.75], [-60.0, -1.75], [-40.0, 0.0], [40.0, 0.0], [60.0, -1.75], [200.0, -1.75]];
        let road = builder.road(name);
        builder.lane(road, SegmentSpec::through(name, &points.map(|point| point.map(|it| it * way)), 3.5));
        road
    });
    let mut track = Simulation::builder(builder.build().unwrap()).threads(1).build().unwrap();
    for number in 0..20_u8 {
        track.schedule(Trip::new(f64::from(number / 2) * 6.0, vec![roads[usize::from(number % 2)]])).unwrap();
    }
    finish(&mut track, 400.0);
    assert_eq!((track.statistics().arrived, track.statistics().collisions), (20, 0));
}

fn crossroads(has_lights: bool, habits: Habits) -> Simulation {
    let places = [[0.0, 0.0], [150.0, 0.0], [0.0, 150.0], [-150.0, 0.0], [0.0, -150.0]];
    let mut streets = Streets {
        streets: (1..=4).map(|arm| (0, arm, 1 + usize::from(has_lights))).collect(),
        ..Streets::new(&places, &[])
    };
    streets.lights.extend(has_lights.then_some(0));
    Simulation::builder(streets.build(Side::Right).unwrap()).habits(habits).threads(1).build().unwrap()
}

#[test]
fn a_left_turner_waits_inside_the_junction_and_clears_it() {
    for wait_inside in [true, false] {
        let mut habits = Habits::default();
        habits.wait_inside = wait_inside;
        let mut town = crossroads(true, habits);
        for (number, [from, to]) in
            (0..90).zip([["3-0_0", "0-1_0"], ["3-0_0", "0-1_0"], ["2-0_0", "0-4_0"]].into_iter().cycle())
        {
            town.schedule(Trip::new(f64::from(number), vec![road(&town, from), road(&town, to)])).unwrap();
        }
        let turner = town.schedule(Trip::new(4.0, vec![road(&town, "1-0_0"), road(&town, "0-4_0")])).unwrap();
        let mut inside = 0.0;
        while town.members().len() + town.trips_to_come() > 0 && town.clock().now() < 400.0 {
            town.step();
            let stands_inside =
                |body: &Vehicle| body.speed() == 0.0 && town.map()[body.place().0].junction().is_some();
            inside += 0.1 * f64::from(town.member(turner).is_some_and(|it| stands_inside(it.body())));
        }
        assert!(if wait_inside { (2.0..60.0).contains(&inside) } else { inside == 0.0 }, "{inside} s");
        assert_eq!((town.statistics().arrived, town.statistics().collisions), (91, 0));
    }
}

#[test]
fn with_no_referee_the_politest_in_a_standoff_is_the_first_to_waive() {
    let mut town = crossroads(false, Habits::default());
    let drivers = [(1, 3), (2, 4), (3, 1), (4, 2)].map(|(from, to)| {
        let errand = Errand::Trip(vec![road(&town, &format!("0-{to}_0"))]);
        town.add(car(&town, &format!("{from}-0_0"), 120.0), errand).unwrap()
    });
    for (id, agreeableness) in drivers.into_iter().zip([-0.8, 0.9, -0.3, -0.6]) {
        town.set_profile(
            id,
            ca2rve::personality::Profile::five_factor([0.0, 0.0, 0.0, agreeableness, 0.0]).unwrap(),
        )
        .unwrap();
    }
    let waiver = |event| if let Event::Waived { agent, .. } = event { Some(agent) } else { None };
    let waivers: Vec<_> = events_of(&mut town, 60.0).into_iter().filter_map(waiver).collect();
    assert_eq!((waivers.as_slice(), town.statistics().arrived), (&drivers[1..2], 4));
}

#[test]
fn a_car_that_is_hit_in_the_side_is_shoved_off_its_line() {
    let mut town = crossroads(false, Habits::default());
    let mut add = |from, s, to, speed| {
        let errand = Errand::Trip(vec![road(&town, to)]);
        town.add(car(&town, from, s).with_speed(speed).unwrap(), errand).unwrap()
    };
    let (struck, striker) = (add("4-0_0", 127.0, "0-2_0", 2.0), add("3-0_0", 35.0, "0-1_0", 13.0));
    for (own, other, speed) in [(struck, striker, 2.0), (striker, struck, 13.0)] {
        town.command(&Command::overlook(own, Some(other.into()))).unwrap();
        town.command(&Command::speed(own, Some(speed))).unwrap();
        town.set_profile(own, Default::default()).unwrap();
    }
    town.run(20.0);
    let x = |id| town.member(id).unwrap().body().centre().x;
    assert_eq!(town.statistics().collisions, 1);
    // Equal masses go on at half of 13 m/s, which takes 2.6 m to lose at 8 m/s².
    assert!((x(struck) - 1.75 - 2.6).abs() < 0.8, "{}", x(struck));
    assert!(x(struck) - x(striker) > 0.9 + 2.5 - 1.4);
}
