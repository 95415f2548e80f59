//! Whoever drives straight on along a main street is not held up by what others might have done.

use ca2rve::road::VehicleKind;
use ca2rve::road_network::{
    Aspect, Building, Dimensions, Network, NetworkBuilder, SegmentSpec, Side, Sign, SizeClass,
};
use ca2rve_scenes::Streets;
use ca2rve_simulation::{Simulation, Trip};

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
        builder.lane(road, SegmentSpec::through(name, &ends, 3.2))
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
