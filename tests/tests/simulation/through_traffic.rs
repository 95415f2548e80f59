//! Whoever drives straight on along a main street is not held up by what others might have done.

use std::f64::consts::FRAC_PI_2;

use ca2rve::driver::Halt;
use ca2rve::road::{Prop, VehicleKind, Walker};
use ca2rve::road_network::{
    Access, Aspect, Building, Dimensions, Network, NetworkBuilder, Point3, SegmentSpec, Side, Sign,
    SizeClass, Vector2,
};
use ca2rve_scenes::{Auxiliary, Motorway, Streets};
use ca2rve_simulation::{Command, Newcomers, Simulation, Trip, Walk};

use crate::support::{finish, road};

/// A main street from place 0 to place 3, with U-turns and a side street at each of the places between.
fn main_street(apart: f64) -> Network {
    let places =
        [[-200.0, 0.0], [0.0, 0.0], [apart, 0.0], [apart + 200.0, 0.0], [0.0, -100.0], [apart, 100.0]];
    let mut plan = Streets::new(&places, &[(0, 1), (1, 2), (2, 3), (1, 4), (2, 5)]);
    (plan.signs, plan.turnarounds) = (vec![(1, Sign::GiveWay), (2, Sign::GiveWay)], vec![1, 2]);
    plan.build(Side::Right).unwrap()
}

fn on(map: Network) -> Simulation {
    Simulation::builder(map).threads(1).build().unwrap()
}

fn trip(street: &Simulation, time: f64, lanes: &[&str]) -> Trip {
    Trip::new(time, lanes.iter().map(|name| road(street, name)).collect())
}

/// A side street joins a main street from the south, with lanes of 3.2 m and U-turns, as `netconvert` makes it.
fn narrow_junction() -> Network {
    let mut builder = NetworkBuilder::new(Side::Right);
    let mut lane = |name: &str, ends: [[f64; 2]; 2]| {
        let road = builder.road(name);
        builder
            .lane(road, SegmentSpec::through(name, &ends, 3.2).access(Access::VEHICLES | Access::PEDESTRIAN))
    };
    let from_west = lane("from west", [[-200.0, -1.6], [-7.0, -1.6]]);
    let to_west = lane("to west", [[-7.0, 1.6], [-200.0, 1.6]]);
    let from_east = lane("from east", [[200.0, 1.6], [7.0, 1.6]]);
    let to_east = lane("to east", [[7.0, -1.6], [200.0, -1.6]]);
    let from_south = lane("from south", [[1.6, -100.0], [1.6, -7.0]]);
    let junction = builder.junction("junction");
    for (from, to) in
        [(from_south, to_west), (from_west, to_west), (from_west, to_east), (from_east, to_west)]
    {
        let sign = if from == from_south { Sign::GiveWay } else { Sign::Priority };
        let curve = builder.curve(from, to).sign(sign);
        builder.connector(junction, from, to, curve);
    }
    builder.build().unwrap()
}

#[test]
fn the_two_directions_of_a_street_do_not_conflict_where_u_turns_are_allowed() {
    let map = narrow_junction();
    let named = |name| map.segment_named(name).unwrap();
    let conflict = |a, b| map[named(a)].conflicts().iter().any(|zone| zone.other == named(b));
    assert!(!conflict("from west", "to west") && !conflict("from west>to east", "to west"));
    assert!(
        conflict("from west", "from west>to west"),
        "the tail of one who turns round does sweep its lane"
    );
}

#[test]
fn a_house_that_hides_only_the_depth_of_a_side_street_slows_nobody_on_the_main_street() {
    let mut map = narrow_junction();
    let corners = [[-4.0, -20.0], [-60.0, -20.0], [-60.0, -60.0], [-4.0, -60.0]];
    map.set_buildings(vec![Building::new("house", corners).unwrap()]);
    let mut street = on(map);
    let driver = street.schedule(trip(&street, 0.0, &["from west", "to east"]).entering_at(12.0)).unwrap();
    let speeds = std::iter::from_fn(|| {
        street.step();
        Some(street.member(driver)?.body().speed())
    });
    let slowest = speeds.fold(f64::INFINITY, f64::min);
    assert!(slowest > 10.0, "it came down to {slowest} m/s");
}

#[test]
fn a_bus_that_has_turned_round_lies_askew_in_the_next_junction_too() {
    for (apart, delay) in [30.0, 34.0, 38.0].into_iter().flat_map(|apart| (0..8).map(move |it| (apart, it))) {
        let mut street = on(main_street(apart));
        let round = ["3-2_0", "2-1_0", "1-2_0", "2-3_0"];
        street.schedule(trip(&street, 0.0, &round).by(VehicleKind::Bus)).unwrap();
        street.schedule(trip(&street, 6.0 + 2.0 * f64::from(delay), &["3-2_0", "1-0_0"])).unwrap();
        finish(&mut street, 200.0);
        let counts = street.statistics();
        assert_eq!((counts.arrived, counts.collisions), (2, 0), "{apart} m apart, delay {delay}");
    }
}

#[test]
fn side_streets_before_a_u_turn_do_not_shorten_the_zone_of_a_bus_that_comes_straight_on() {
    let zone = |has_side_streets: bool| {
        let mut builder = NetworkBuilder::new(Side::Right);
        let mut lane = |name: &str, ends: [[f64; 2]; 2]| {
            let road = builder.road(name);
            builder.lane(road, SegmentSpec::through(name, &ends, 3.2))
        };
        let coming = lane("coming", [[100.0, 1.6], [5.0, 1.6]]);
        let going = lane("going", [[5.0, -1.6], [100.0, -1.6]]);
        let there = lane("there", [[-5.0, 1.6], [-13.0, 1.6]]);
        let back = lane("back", [[-13.0, -1.6], [-5.0, -1.6]]);
        let north = lane("north", [[-1.6, 100.0], [-1.6, 5.0]]);
        let south = lane("south", [[1.6, -100.0], [1.6, -5.0]]);
        let [crossroads, end] = ["crossroads", "end"].map(|name| builder.junction(name));
        let mut ways = vec![(end, there, back), (crossroads, coming, there), (crossroads, back, going)];
        if has_side_streets {
            ways.extend([north, south, back].map(|from| (crossroads, from, there)));
        }
        for (junction, from, to) in ways {
            let curve = builder.curve(from, to);
            builder.connector(junction, from, to, curve);
        }
        let map = builder.build().unwrap();
        let [turn, oncoming] = ["there>back", "coming>there"].map(|name| map.segment_named(name).unwrap());
        let zones = map.conflicts_between(turn, map.size_class(Dimensions::BUS), SizeClass::DESIGN);
        zones.iter().filter(|it| it.other == oncoming).map(|it| it.exit).reduce(f64::max).unwrap()
    };
    assert!(zone(true) >= zone(false), "{} m with side streets, {} m without", zone(true), zone(false));
}

#[test]
fn people_make_room_for_a_bus_whose_tail_swings_over_the_pavement() {
    for seed in 0..3 {
        let town = Simulation::builder(narrow_junction()).threads(1).seed(seed);
        let mut street = town.pedestrians(300).build().unwrap();
        let round = trip(&street, 0.0, &["from west", "to west"]).by(VehicleKind::Bus);
        let bus = street.schedule(round.sized(Dimensions::new(18.0, 2.5).unwrap())).unwrap();
        let is_across = |it: &Simulation| it.member(bus).is_some_and(|it| it.body().axis().x < 0.2);
        while !is_across(&street) && street.clock().now() < 120.0 {
            street.step();
        }
        // It is held up halfway round, and people gather at its tail.
        street.command(&Command::speed(bus, Some(0.1))).unwrap();
        let behind = street
            .walkers()
            .filter(|(_, it)| (-60.0..-10.0).contains(&it.position().x) && it.position().y < 0.0);
        for id in Vec::from_iter(behind.map(|(id, _)| id)) {
            street.command(&Command::send(id, [-4.5, -50.0])).unwrap();
        }
        street.run(30.0);
        street.command(&Command::speed(bus, None)).unwrap();
        street.run(150.0);
        let counts = street.statistics();
        assert_eq!((counts.arrived, counts.collisions), (1, 0), "seed {seed}");
    }
}

#[test]
fn people_who_stand_where_a_bus_will_swing_do_not_keep_it_out_of_the_junction() {
    let mut street = Simulation::builder(narrow_junction()).threads(1).build().unwrap();
    for (x, y) in [(-8.0, 4.5), (-10.0, 4.5), (-12.0, -4.5), (-14.0, -4.5), (-16.0, -4.5)] {
        let id = street.enter(&Newcomers::new("street", 1).at([x - 3.0, y])).unwrap()[0];
        street.command(&Command::send(id, [x, y])).unwrap();
    }
    let round = trip(&street, 0.0, &["from west", "to west"]).by(VehicleKind::Bus);
    street.schedule(round.sized(Dimensions::new(18.0, 2.5).unwrap())).unwrap();
    street.run(150.0);
    assert_eq!((street.statistics().arrived, street.statistics().collisions), (1, 0));
}

#[test]
fn nobody_in_a_crush_walks_into_the_end_of_something_long() {
    let mut street = Simulation::builder(narrow_junction()).threads(1).pedestrians(300).build().unwrap();
    // As long as two trams, and across the pavement with its end.
    let bar = Prop::new(Point3::new(-30.0, -33.0, 0.0), FRAC_PI_2, [60.0, 2.4, 3.0]).unwrap();
    let is_clear = |it: &Walker| bar.outward(it.position()).1 > 0.0;
    let clear = Vec::from_iter(street.walkers().filter(|(_, it)| is_clear(it)));
    street.place_props([bar]);
    for (id, it) in clear.iter().filter(|(_, it)| it.position().y < 0.0 && it.position().x < -7.0) {
        let beyond = if it.position().x < -30.0 { -20.0 } else { -40.0 };
        street.command(&Command::send(*id, [beyond, -4.5])).unwrap();
    }
    for _ in 0..900 {
        street.step();
        let mut people = street.walkers().filter(|(id, _)| clear.iter().any(|it| it.0 == *id));
        assert!(people.all(|(_, it)| is_clear(&it)), "at {:.1} s", street.clock().now());
    }
}

#[test]
fn a_bus_serves_a_stop_where_it_is_although_it_cannot_stand_clear_there() {
    let mut builder = NetworkBuilder::new(Side::Right);
    for (name, line) in [("street", [[0.0, 0.0], [400.0, 0.0]]), ("track", [[420.0, -1.0], [200.0, 4.0]])] {
        let road = builder.road(name);
        builder.lane(road, SegmentSpec::through(name, &line, 3.2));
    }
    let mut street = on(builder.build().unwrap());
    let (map, lane) = (street.map(), crate::support::lane(&street, "street"));
    assert!(map[lane].changeable().end < 300.0);
    let stop = Halt::new(map, lane, 350.0, 20.0).unwrap().with_length(25.0).unwrap();
    let bus = street.schedule(trip(&street, 0.0, &["street"]).by(VehicleKind::Bus).halting(stop)).unwrap();
    while street.member(bus).and_then(|it| it.agent().mind().halted_until()).is_none() {
        street.step();
        assert!(street.clock().now() < 120.0);
    }
    let body = street.member(bus).unwrap().body();
    let front = body.centre().x + body.size().length() / 2.0;
    assert!((front - 350.0).abs() < 2.0, "{front}");
    finish(&mut street, 60.0);
}

#[test]
fn a_crowd_by_the_road_keeps_nobody_from_going_on() {
    let mut street = on(narrow_junction());
    for number in 0..100 {
        let place = Point3::new(-8.0 - 0.5 * f64::from(number / 4), 6.0 + 0.5 * f64::from(number % 4), 0.0);
        street.add_walker(Walk::new(&[place, place + Vector2::y().push(0.0)], 0.0).unwrap());
    }
    street.schedule(trip(&street, 0.0, &["from south", "to west"])).unwrap();
    street.run(120.0);
    assert_eq!(street.statistics().arrived, 1);
}

#[test]
fn whoever_joins_from_a_ramp_does_not_brake_for_those_who_pass() {
    let auxiliaries = vec![Auxiliary { length: 300.0, on_ramp: true, off_ramp: false }];
    let map = Motorway { lanes: 1, speed_limit: 33.0, auxiliaries }.build(Side::Right).unwrap();
    let mut motorway = on(map);
    for number in 0..20 {
        let passing = trip(&motorway, 1.5 * f64::from(number), &["main0_0", "wide0_0", "main1_0"]);
        motorway.schedule(passing.entering_at(30.0)).unwrap();
    }
    motorway.run(12.0);
    let joining = trip(&motorway, 12.0, &["wide0_0", "main1_0"]).from_lane(0).entering_at(8.0);
    let joining = motorway.schedule(joining).unwrap();
    let speeds = std::iter::repeat_with(|| {
        motorway.step();
        motorway.member(joining).map(|it| it.body().speed())
    });
    let speeds: Vec<f64> = speeds.take(70).flatten().collect();
    assert!(speeds.len() > 50 && speeds.is_sorted(), "{speeds:.1?}");
}

#[test]
fn a_car_follows_a_truck_that_pulls_away_from_a_light() {
    let places = [[0.0, 0.0], [200.0, 0.0], [0.0, 200.0], [-200.0, 0.0], [0.0, -200.0]];
    let streets = vec![(0, 1, 1), (0, 2, 4), (0, 3, 1), (0, 4, 4)];
    let plan = Streets { places: places.into(), streets, lights: vec![0], ..Streets::default() };
    let mut street = on(plan.build(Side::Right).unwrap());
    let way = street.map().segment_named("3-0_0>0-1_0").unwrap();
    let (plan, light) = street.map()[way].light().unwrap();
    let phase = |aspect| street.map()[plan].phases().iter().position(|it| it.aspect(light) == aspect);
    let [red, green] = [Aspect::Red, Aspect::Green].map(phase);
    street.hold_lights(plan, red).unwrap();
    street.schedule(trip(&street, 0.0, &["3-0_0", "0-1_0"]).by(VehicleKind::Truck)).unwrap();
    let car = street.schedule(trip(&street, 4.0, &["3-0_0", "0-1_0"])).unwrap();
    street.run(60.0);
    street.hold_lights(plan, green).unwrap();
    let speeds = std::iter::from_fn(|| {
        street.step();
        Some(street.member(car)?.body().speed())
    });
    let slowest = speeds.skip_while(|&speed| speed < 2.5).fold(f64::INFINITY, f64::min);
    assert!((1.5..5.0).contains(&slowest), "once under way it came down to {slowest} m/s");
}

#[test]
fn a_trip_does_not_start_in_a_lane_from_which_it_cannot_follow_its_route() {
    let mut builder = NetworkBuilder::new(Side::Right);
    let [first, off, on_route] = ["first", "off", "on route"].map(|name| builder.road(name));
    let mut lane =
        |road, name, points: &[[f64; 2]]| builder.lane(road, SegmentSpec::through(name, points, 3.2));
    // The lane that leads on is too short to stand in, or to change into.
    let kerb = lane(first, "kerb", &[[-40.0, 0.0], [0.0, 0.0]]);
    let short = lane(first, "short", &[[-4.0, 3.2], [0.0, 3.2]]);
    let exit = lane(off, "exit", &[[0.0, 0.0], [100.0, -10.0]]);
    let goal = lane(on_route, "goal", &[[0.0, 3.2], [100.0, 3.2]]);
    builder.link(kerb, exit);
    builder.link(short, goal);
    let mut street = on(builder.build().unwrap());
    street.schedule(Trip::new(0.0, vec![first, on_route])).unwrap();
    street.run(60.0);
    assert_eq!(street.statistics().arrived, 1);
}
