use ca2rve_road_network::{
    Aspect, Network, NetworkBuilder, NetworkError, Phase, SegmentSpec, Side, SignalPlan,
};

use crate::street;

const EAST: [[f64; 2]; 2] = [[0.0, 0.0], [100.0, 0.0]];

#[test]
fn a_network_needs_a_lane() {
    assert_eq!(NetworkBuilder::new(Side::Right).build().unwrap_err(), NetworkError::Empty);
}

#[test]
fn a_senseless_lane_is_named_with_the_cause() {
    let lane = |points: &[[f64; 2]], width| SegmentSpec::through("odd", points, width);
    for (spec, cause) in [
        (lane(&[], 3.0), "no nodes"),
        (lane(&[[0.0, 0.0], [f64::NAN, 0.0]], 3.0), "coordinate"),
        (lane(&[[0.0, 0.0], [1e300, 0.0]], 3.0), "coordinate"),
        (lane(&[[0.0, 0.0], [3e5, 0.0]], 3.0), "200 km"),
        (lane(&EAST, -1.0), "width"),
        (lane(&EAST, 3.0).speed_limit(0.0), "speed limit"),
        (lane(&EAST, 3.0).speed_limit_from(f64::NAN, 5.0), "speed limit"),
    ] {
        let mut builder = NetworkBuilder::new(Side::Right);
        let road = builder.road("road");
        builder.lane(road, spec);
        let message = builder.build().unwrap_err().to_string();
        assert!(message.starts_with("lane odd: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn an_id_of_another_network_is_an_error() {
    let foreign = Network::grid(3, 100.0).unwrap().segments().last().unwrap().0;
    let mut builder = NetworkBuilder::new(Side::Right);
    let own = street(&mut builder, "own", &EAST);
    let mut linked = builder.clone();
    linked.link(own, foreign);
    let junction = builder.junction("junction");
    builder.connector(junction, own, foreign, builder.curve(own, foreign));
    for faulty in [linked, builder] {
        assert!(faulty.build().unwrap_err().to_string().contains("not of this network"));
    }
}

#[test]
fn a_signal_plan_needs_phases_that_take_time() {
    for phases in
        [vec![], vec![Phase::fixed(0.0, vec![Aspect::Red])], vec![Phase::actuated(9.0, 3.0, vec![])]]
    {
        let mut builder = NetworkBuilder::new(Side::Right);
        street(&mut builder, "lane", &EAST);
        builder.signal_plan(SignalPlan::new("lights", 0.0, phases));
        assert!(builder.build().unwrap_err().to_string().starts_with("signal plan lights: "));
    }
}

#[test]
fn a_gap_is_a_warning_and_a_wide_one_drops_the_link() {
    for (gap, warned, linked) in [(0.05, false, true), (1.5, true, true), (20.0, true, false)] {
        let mut builder = NetworkBuilder::new(Side::Right);
        let first = street(&mut builder, "first", &EAST);
        let second = street(&mut builder, "second", &[[100.0 + gap, 0.0], [200.0, 0.0]]);
        builder.link(first, second);
        let map = builder.build().unwrap();
        assert_eq!(map[first].successors() == [second], linked);
        assert_eq!(map.warnings().len(), usize::from(warned));
        for warning in map.warnings() {
            assert_eq!(warning.place(), "lane first");
            assert!(warning.cause().contains(&format!("{gap:.2} m to lane second")));
        }
    }
}

#[test]
fn a_lane_with_no_way_in_and_no_room_to_change_to_is_unreachable() {
    for (length, unreachable) in [(8.0, true), (80.0, false)] {
        let mut builder = NetworkBuilder::new(Side::Right);
        let feeder = street(&mut builder, "feeder", &[[-50.0, 0.0], [0.0, 0.0]]);
        let road = builder.road("wide");
        let [kerb, inner] = [("kerb", 0.0), ("inner", 3.5)]
            .map(|(name, y)| builder.lane(road, SegmentSpec::through(name, &[[0.0, y], [length, y]], 3.5)));
        builder.link(feeder, kerb);
        let map = builder.build().unwrap();
        assert_eq!(map[kerb].neighbour(Side::Left), Some(inner));
        let named =
            |place| map.warnings().iter().any(|it| it.place() == place && it.cause().contains("unreachable"));
        assert_eq!((named("lane inner"), named("lane kerb")), (unreachable, false));
    }
}
