//! Conflict zones by the sizes of those who meet, and connectors that miss their lanes.

use ca2rve_road_network::{Dimensions, Network, NetworkBuilder, SegmentSpec, Side, SizeClass};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn a_bus_sweeps_ground_that_a_car_does_not() {
    let map = Network::crossroads().unwrap();
    let covered = |other: SizeClass| -> f64 {
        let zones = map.segments().flat_map(|(id, _)| map.conflicts_between(id, SizeClass::DESIGN, other));
        zones.map(|zone| zone.exit - zone.entry).sum()
    };
    let with_cars = covered(SizeClass::DESIGN);
    assert!(covered(map.size_class(Dimensions::BUS)) > with_cars);
    assert_eq!(covered(SizeClass::DESIGN), with_cars);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

    #[test]
    fn a_connector_meets_its_lanes_wherever_it_was_drawn(miss in 0.2..3.5, length in 4.0..30.0) {
        let mut builder = NetworkBuilder::new(Side::Right);
        let [from, to] = [("a", -50.0), ("b", length)].map(|(name, x)| {
            let road = builder.road(name);
            builder.lane(road, SegmentSpec::through(name, &[[x, 0.0], [x + 50.0, 0.0]], 3.5))
        });
        let junction = builder.junction("j");
        let way = builder.connector(junction, from, to, SegmentSpec::through("c", &[[0.0, miss], [length, -miss]], 3.5));
        let map = builder.build().unwrap();
        prop_assert!((map[way].line().start().0 - map[from].line().end().0).norm() < 1e-3);
        prop_assert!((map[way].line().end().0 - map[to].line().start().0).norm() < 1e-3);
        prop_assert_eq!(map.warnings().len(), 2);
    }

    #[test]
    fn every_vehicle_fits_its_class(length in 1.0..25.0, width in 0.3..3.5) {
        let map = Network::grid(2, 60.0).unwrap();
        let largest = map.largest_of(map.size_class(Dimensions::new(length, width).unwrap()));
        prop_assert!(length <= largest.length() && width <= largest.width() + 0.1);
    }
}

#[test]
fn two_tracks_that_come_too_near_for_trams_are_no_bridge() {
    let mut builder = NetworkBuilder::new(Side::Right);
    let there = [[0.0, 0.0], [600.0, 0.0]];
    let back = [[500.0, 4.0], [300.0, 2.3], [100.0, 4.0]];
    let [there, back] = [("there", &there[..]), ("back", &back[..])].map(|(name, points)| {
        let road = builder.road(name);
        builder.lane(road, SegmentSpec::through(name, points, 3.2))
    });
    builder.flat();
    let map = builder.build().unwrap();
    let tram = map.size_class(Dimensions::new(22.0, 2.4).unwrap());
    let zones = map.conflicts_between(there, tram, tram);
    assert!(map[there].conflicts().is_empty());
    assert!(zones.iter().any(|it| it.other == back && it.entry < 300.0 && 300.0 < it.exit), "{zones:?}");
}
