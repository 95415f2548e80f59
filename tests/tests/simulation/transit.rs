//! Trams on single tracks, and buses at their stops.

use ca2rve::driver::Halt;
use ca2rve::road::VehicleKind;
use ca2rve::road_network::{
    Access, Aspect, NetworkBuilder, Phase, RoadId, SegmentSpec, Side, Sign, SignalPlan,
};
use ca2rve_scenes::Streets;
use ca2rve_simulation::{Simulation, SimulationBuilder, Trip};

use crate::support::{finish, lane, road};

/// Two tracks that share their `length` in the middle, in pieces of 50 m. The lights at its ends take turns, with no
/// time for it to clear.
fn single_track(length: f64, has_lights: bool) -> (SimulationBuilder, [Vec<RoadId>; 2]) {
    let mut builder = NetworkBuilder::new(Side::Right);
    let turns = [[Aspect::Green, Aspect::Red], [Aspect::Red, Aspect::Green]];
    let phases = turns.map(|aspects| Phase::fixed(20.0, aspects.to_vec())).to_vec();
    let plan = builder.signal_plan(SignalPlan::new("ends", 0.0, phases));
    let (pieces, half) = ((length / 50.0) as usize, length / 2.0);
    let junctions: Vec<_> = (0..=pieces).map(|number| builder.junction(number.to_string())).collect();
    let routes = [(0, 1.0), (1, -1.0)].map(|(light, way): (u32, f64)| {
        let shared = (0..pieces).map(|it| 50.0 * it as f64 - half).map(|x| [[x + 3.0, 0.0], [x + 47.0, 0.0]]);
        let lines = [[[-half - 150.0, -2.0], [-half - 25.0, -2.0]]].into_iter().chain(shared);
        let lines = lines.chain([[[half + 25.0, -2.0], [half + 150.0, -2.0]]]);
        let (mut roads, mut last) = (Vec::new(), None);
        for (number, line) in lines.enumerate() {
            let (name, line) = (format!("{light}.{number}"), line.map(|point| point.map(|it| it * way)));
            roads.push(builder.road(&name));
            let lane = builder.lane(roads[number], SegmentSpec::through(name, &line, 3.2));
            if let Some(from) = last.replace(lane) {
                let junction = junctions[if light == 0 { number - 1 } else { pieces + 1 - number }];
                let connector = builder.connector(junction, from, lane, builder.curve(from, lane));
                if has_lights && number == 1 {
                    builder.light(connector, plan, light);
                }
            }
        }
        roads
    });
    (Simulation::builder(builder.build().unwrap()).threads(1), routes)
}

fn all_get_through(builder: SimulationBuilder, routes: &[Vec<RoadId>; 2]) {
    let mut track = builder.build().unwrap();
    for (number, time) in [0.0, 12.0, 90.0, 104.0, 200.0, 215.0].into_iter().enumerate() {
        track.schedule(Trip::new(time, routes[number % 2].clone()).by(VehicleKind::Bus)).unwrap();
    }
    finish(&mut track, 600.0);
    let statistics = track.statistics();
    assert_eq!((statistics.arrived, statistics.collisions), (6, 0));
}

#[test]
fn a_light_keeps_a_single_track_shut_while_somebody_comes_along_it_out_of_sight() {
    let (builder, routes) = single_track(500.0, true);
    all_get_through(builder.sight(100.0), &routes);
}

#[test]
fn nobody_enters_a_long_single_track_on_which_they_see_somebody_coming() {
    let (builder, routes) = single_track(200.0, false);
    all_get_through(builder, &routes);
}

#[test]
fn buses_serve_a_stop_in_a_bay_that_is_too_short_to_steer_into_and_out_of() {
    let mut builder = NetworkBuilder::new(Side::Right);
    let roads = ["in", "stop", "out"].map(|name| builder.road(name));
    let line =
        |name: &str, from: f64, to: f64, y: f64| SegmentSpec::through(name, &[[from, y], [to, y]], 3.2);
    let before = builder.lane(roads[0], line("in", 0.0, 150.0, 0.0));
    builder.lane(roads[1], line("bay", 150.0, 179.0, -3.2).access(Access::BUS));
    let beside = builder.lane(roads[1], line("beside", 150.0, 179.0, 0.0));
    let beyond = builder.lane(roads[2], line("out", 179.0, 300.0, 0.0));
    builder.link(before, beside);
    builder.link(beside, beyond);
    let mut street = Simulation::builder(builder.build().unwrap()).threads(1).build().unwrap();
    let halt = Halt::new(street.map(), lane(&street, "bay"), 29.0, 20.0).unwrap();
    let route = ["in", "beside", "out"].map(|name| road(&street, name)).to_vec();
    for time in [0.0, 4.0, 8.0, 12.0] {
        street.schedule(Trip::new(time, route.clone()).by(VehicleKind::Bus).halting(halt)).unwrap();
    }
    finish(&mut street, 300.0);
    assert_eq!((street.statistics().arrived, street.statistics().collisions), (4, 0));
    assert!(street.clock().now() > 4.0 * 20.0, "one has left out its stop");
}

/// A main street, from place 0 to place 5, with a side street at each of the places between.
fn close_junctions(apart: f64) -> Simulation {
    let along = [-200.0, 0.0, apart, 2.0 * apart, 3.0 * apart, 3.0 * apart + 200.0];
    let mut places = Vec::from(along.map(|x| [x, 0.0]));
    places.extend((1..5).map(|it| [along[it], if it % 2 == 0 { 100.0 } else { -100.0 }]));
    let streets = Vec::from_iter((0..5).map(|it| (it, it + 1)).chain((1..5).map(|it| (it, it + 5))));
    let mut plan = Streets::new(&places, &streets);
    (plan.signs, plan.turnarounds) = ((1..5).map(|it| (it, Sign::GiveWay)).collect(), (1..5).collect());
    Simulation::builder(plan.build(Side::Right).unwrap()).threads(1).build().unwrap()
}

fn trip(street: &Simulation, time: f64, ends: [&str; 2]) -> Trip {
    Trip::new(time, ends.map(|name| road(street, name)).to_vec())
}

#[test]
fn a_bus_and_oncoming_cars_pass_each_other_between_close_junctions() {
    let mut street = close_junctions(20.0);
    street.schedule(trip(&street, 4.0, ["0-1_0", "4-5_0"]).by(VehicleKind::Bus)).unwrap();
    for time in [0.0, 4.0, 8.0, 12.0] {
        street.schedule(trip(&street, time, ["5-4_0", "1-0_0"])).unwrap();
    }
    let mut slowest = f64::INFINITY;
    for _ in 0..120 {
        street.run(1.0);
        let near =
            street.members().iter().map(|it| it.body()).filter(|it| (-40.0..100.0).contains(&it.centre().x));
        slowest = near.map(|it| it.speed()).fold(slowest, f64::min);
    }
    assert_eq!((street.statistics().arrived, street.statistics().collisions), (5, 0));
    assert!(slowest > 1.0, "somebody came down to {slowest} m/s");
}

#[test]
fn a_bus_at_a_stop_between_close_junctions_does_not_hold_up_the_next() {
    let mut street = close_junctions(30.0);
    let stop = Halt::new(street.map(), lane(&street, "1-2_0"), 13.0, 200.0).unwrap();
    street.schedule(trip(&street, 0.0, ["0-1_0", "4-5_0"]).by(VehicleKind::Bus).halting(stop)).unwrap();
    street.schedule(trip(&street, 40.0, ["8-3_0", "4-5_0"])).unwrap();
    street.run(150.0);
    assert_eq!((street.statistics().arrived, street.members().len()), (1, 1));
    finish(&mut street, 400.0);
    assert_eq!((street.statistics().arrived, street.statistics().collisions), (2, 0));
}

#[test]
fn nobody_is_put_on_the_road_where_a_bus_stands_at_its_stop() {
    let mut street = close_junctions(30.0);
    let stop = Halt::new(street.map(), lane(&street, "1-2_0"), 8.0, 60.0).unwrap();
    street.schedule(trip(&street, 0.0, ["0-1_0", "4-5_0"]).by(VehicleKind::Bus).halting(stop)).unwrap();
    street.schedule(trip(&street, 50.0, ["1-2_0", "4-5_0"]).from_place(9.0).entering_at(0.0)).unwrap();
    finish(&mut street, 300.0);
    assert_eq!((street.statistics().arrived, street.statistics().collisions), (2, 0));
}

#[test]
fn a_bus_with_no_room_to_turn_round_goes_round_the_block_and_serves_its_stop() {
    let places = [[200.0, 0.0], [0.0, 0.0], [-100.0, 0.0], [-100.0, 100.0], [0.0, 100.0], [200.0, 200.0]];
    let mut plan = Streets::new(&places, &[(0, 1), (1, 2), (2, 3), (3, 4), (4, 1), (4, 5), (5, 0)]);
    plan.turnarounds = vec![1];
    let mut street = Simulation::builder(plan.build(Side::Right).unwrap()).threads(1).build().unwrap();
    let halt = |s, seconds| Halt::new(street.map(), lane(&street, "1-0_0"), s, seconds).unwrap();
    let (in_the_way, stop) = (halt(12.0, 180.0), halt(100.0, 20.0));
    street.schedule(trip(&street, 0.0, ["2-1_0", "1-0_0"]).halting(in_the_way)).unwrap();
    // From the far side of the block there is a shorter way to the end of its line, which leaves out the stop.
    let line = ["0-1_0", "1-0_0", "0-5_0", "5-4_0", "4-3_0"].map(|name| road(&street, name));
    let bus = street.schedule(Trip::new(10.0, line.into()).by(VehicleKind::Bus).halting(stop)).unwrap();
    let (mut farthest, mut has_served) = (0.0_f64, false);
    for _ in 0..600 {
        street.run(1.0);
        let Some(bus) = street.member(bus) else { continue };
        has_served |= bus.agent().mind().halted_until().is_some();
        farthest = farthest.max(if has_served { 0.0 } else { bus.body().centre().y });
    }
    let counts = street.statistics();
    assert_eq!((farthest > 90.0, has_served, counts.arrived, counts.collisions), (true, true, 2, 0));
}

#[test]
fn a_bus_that_turns_round_twice_does_not_wait_for_the_bus_behind_it() {
    let places = [[0.0, 0.0], [80.0, 0.0], [0.0, 150.0], [230.0, 0.0], [-150.0, 0.0]];
    let mut plan = Streets::new(&places, &[(0, 1), (2, 0), (1, 3), (4, 0)]);
    plan.turnarounds = vec![0, 1];
    let mut street = Simulation::builder(plan.build(Side::Right).unwrap()).threads(1).build().unwrap();
    let line = ["2-0_0", "0-1_0", "1-0_0", "0-1_0", "1-3_0"].map(|name| road(&street, name));
    let stop = Halt::new(street.map(), lane(&street, "0-1_0"), 45.0, 40.0).unwrap();
    for time in [0.0, 15.0] {
        street.schedule(Trip::new(time, line.into()).by(VehicleKind::Bus).halting(stop)).unwrap();
    }
    finish(&mut street, 600.0);
    let counts = street.statistics();
    assert_eq!((counts.arrived, counts.given_up, counts.collisions), (2, 0, 0));
}

#[test]
fn two_who_pass_from_opposite_directions_do_not_take_a_shared_centre_lane_at_once() {
    let mut builder = NetworkBuilder::new(Side::Right);
    for (name, way) in [("east", 1.0), ("west", -1.0)] {
        let road = builder.road(name);
        let line = |y: f64| [[-200.0 * way, y * way], [200.0 * way, y * way]];
        builder.lane(road, SegmentSpec::through(name, &line(-3.2), 3.2));
        builder
            .lane(road, SegmentSpec::through(format!("{name} centre"), &line(0.0), 3.2).access(Access::BUS));
    }
    let mut street = Simulation::builder(builder.build().unwrap()).threads(1).build().unwrap();
    for (name, later) in [("east", 0.0), ("west", 3.0)] {
        let along = |time| Trip::new(time, vec![road(&street, name)]).from_lane(0);
        let halt = Halt::new(street.map(), lane(&street, name), 200.0, 900.0).unwrap();
        let cars = (0..10).map(|number| along(30.0 + later + 20.0 * f64::from(number)));
        for trip in Vec::from_iter(cars.chain([along(0.0).halting(halt)])) {
            street.schedule(trip).unwrap();
        }
    }
    street.run(800.0);
    assert_eq!((street.statistics().arrived, street.statistics().collisions), (20, 0));
}
