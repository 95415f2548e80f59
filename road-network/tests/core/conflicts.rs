use ca2rve_road_network::{Dimensions, NetworkBuilder, Node, Point3, SegmentSpec, Side};
use proptest::prelude::*;

use crate::{seeded, street};

proptest! {
    #![proptest_config(seeded(48))]

    /// A body of width w is in the other's strip while its axis is within
    /// (w/2) (1 + |cos θ|) / sin θ of the point where the axes cross.
    #[test]
    fn the_zone_of_two_straight_lanes_is_that_of_two_strips(degrees in 30.0..150.0_f64, bus: bool) {
        let vehicle = if bus { Dimensions::BUS } else { Dimensions::CAR };
        let (sin, cos) = degrees.to_radians().sin_cos();
        let mut builder = NetworkBuilder::new(Side::Right);
        builder.design_vehicle(vehicle);
        let first = street(&mut builder, "first", &[[-50.0, 0.0], [50.0, 0.0]]);
        let second = street(&mut builder, "second", &[[-70.0 * cos, -70.0 * sin], [40.0 * cos, 40.0 * sin]]);
        let map = builder.build().unwrap();

        let reach = vehicle.width() / 2.0 * (1.0 + cos.abs()) / sin;
        for (lane, other, crossing) in [(first, second, 50.0), (second, first, 70.0)] {
            let [zone] = map[lane].conflicts() else { panic!("not one zone") };
            let entry = crossing - reach - Dimensions::OVERHANG;
            let exit = crossing + reach + vehicle.length() - Dimensions::OVERHANG;
            prop_assert_eq!(zone.other, other);
            prop_assert!((entry - 1.2..=entry).contains(&zone.entry), "{} for {entry}", zone.entry);
            prop_assert!((exit..=exit + 1.2).contains(&zone.exit), "{} for {exit}", zone.exit);
            prop_assert_eq!(zone.other_entry, map[other].conflicts()[0].entry);
        }
    }
}

#[test]
fn oncoming_lanes_conflict_only_if_the_vehicles_are_too_wide_for_them() {
    for (vehicle, conflict) in [(Dimensions::CAR, false), (Dimensions::TRUCK, true)] {
        let mut builder = NetworkBuilder::new(Side::Right);
        builder.design_vehicle(vehicle);
        let east = street(&mut builder, "east", &[[0.0, 0.0], [80.0, 0.0]]);
        street(&mut builder, "west", &[[80.0, 2.3], [0.0, 2.3]]);
        assert_eq!(!builder.build().unwrap()[east].conflicts().is_empty(), conflict);
    }
}

#[test]
fn a_crossing_is_on_one_level_where_a_lane_ends_in_the_middle_of_it() {
    let mut builder = NetworkBuilder::new(Side::Right);
    // The second lane ends near to where the road does, so those two count as level.
    let road = street(&mut builder, "road", &[[0.0, -300.0], [0.0, 50.0]]);
    let first = street(&mut builder, "first", &[[-100.0, -200.0], [0.0, 0.0]]);
    let second = street(&mut builder, "second", &[[0.0, 0.0], [25.0, 50.0]]);
    builder.link(first, second);
    builder.flat();
    let map = builder.build().unwrap();
    for lane in [first, second] {
        assert!(!map.is_bridged(lane, road) && map[lane].conflicts().iter().any(|zone| zone.other == road));
    }
}

#[test]
fn a_bridge_is_no_conflict() {
    for (height, flat, conflict) in [(0.0, false, true), (6.0, false, false), (0.0, true, false)] {
        let mut builder = NetworkBuilder::new(Side::Right);
        let below = street(&mut builder, "below", &[[-90.0, 0.0], [90.0, 0.0]]);
        let nodes = [-90.0, 90.0].map(|y| Node::new(Point3::new(0.0, y, height), 3.5));
        let road = builder.road("above");
        let above = builder.lane(road, SegmentSpec::new("above", nodes.to_vec()));
        if flat {
            builder.flat();
        }
        let map = builder.build().unwrap();
        assert_eq!(!map[below].conflicts().is_empty(), conflict);
        assert_eq!(map.is_bridged(above, below), flat);
    }
}
