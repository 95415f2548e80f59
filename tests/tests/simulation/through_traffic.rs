//! Whoever drives straight on along a main street is not held up by what others might have done.

use ca2rve::road::VehicleKind;
use ca2rve::road_network::{Aspect, Building, Network, Side, Sign};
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

#[test]
fn the_two_directions_of_a_street_do_not_conflict_where_u_turns_are_allowed() {
    let map = main_street(100.0);
    let named = |name| map.segment_named(name).unwrap();
    let conflict = |a, b| map[named(a)].conflicts().iter().any(|zone| zone.other == named(b));
    assert!(!conflict("0-1_0", "1-0_0") && !conflict("0-1_0>1-2_0", "1-0_0"));
    assert!(conflict("0-1_0", "0-1_0>1-0_0"), "the tail of one who turns round does sweep its lane");
}

#[test]
fn a_house_that_hides_only_the_depth_of_a_side_street_slows_nobody_on_the_main_street() {
    let mut map = main_street(100.0);
    // From each of the two it is 20 m to the middle of the main street, and 6 m to that of the side street.
    let house = |x: f64| {
        Building::new("house", [[x, -20.0], [5.0 * x, -20.0], [5.0 * x, -60.0], [x, -60.0]]).unwrap()
    };
    map.set_buildings(vec![house(-6.0), house(6.0)]);
    let mut street = on(map);
    let driver = street.schedule(trip(&street, 0.0, &["0-1_0", "1-2_0"]).entering_at(12.0)).unwrap();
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
