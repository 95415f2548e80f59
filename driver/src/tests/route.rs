use ca2rve_road_network::{Network, NetworkBuilder, SegmentSpec, Side};
use ca2rve_traffic::protocol::End;

use super::bench::Bench;
use crate::route::Detour;
use crate::state::DriverState;

fn roads(bench: &Bench) -> Vec<&str> {
    let map = bench.driving.map();
    bench.state.navigator.route.roads.iter().map(|&road| map.name(map[road].lanes()[0])).collect()
}

#[test]
fn a_trip_is_joined_by_the_fastest_way_and_laid_out_to_the_horizon() {
    let mut bench = Bench::new(Network::grid(4, 200.0).unwrap(), "0.1-1.1_0", 100.0, 0.0);
    bench.state = DriverState::new(bench.trip_to("2.1-3.1_0"));
    bench.plan(|state, planning| state.navigator.navigate(planning));
    assert_eq!(roads(&bench), ["0.1-1.1_0", "1.1-2.1_0", "2.1-3.1_0"]);
    let course = &bench.controls.course;
    assert!(course.stages.windows(2).all(|pair| pair[0].end == pair[1].start) && course.length() > 115.0);
    // The lane is 184 m long, and the junction 16 m across.
    assert!((80.0..100.0).contains(&course.reservations[0].entry));
}

#[test]
fn another_way_leaves_out_the_blocked_road_and_keeps_the_destination() {
    let mut bench = Bench::new(Network::grid(4, 200.0).unwrap(), "0.1-1.1_0", 150.0, 0.0);
    bench.state = DriverState::new(bench.trip_to("2.1-3.1_0"));
    let detour = Detour { seconds: f64::INFINITY, may_return: false, may_give_up: false };
    let mut takes = |detour| {
        bench.plan(|state, planning| {
            state.navigator.navigate(planning);
            state.navigator.take_another_way(detour, planning)
        })
    };
    // Round the block is 400 m more, which takes 29 s at 50 km/h.
    assert!(!takes(Detour { seconds: 10.0, ..detour }) && takes(detour));
    assert!(!roads(&bench).contains(&"1.1-2.1_0") && roads(&bench).ends_with(&["2.1-3.1_0"]));
}

#[test]
fn nobody_gives_up_a_trip_on_its_last_road() {
    let mut bench = Bench::new(Network::grid(4, 200.0).unwrap(), "0.1-1.1_0", 150.0, 0.0);
    bench.state = DriverState::new(bench.trip_to("0.1-1.1_0"));
    assert!(!bench.plan(|state, planning| {
        state.navigator.navigate(planning);
        state.navigator.take_another_way(Detour::FORCED, planning)
    }));
}

#[test]
fn a_lane_that_does_not_lead_on_has_a_deadline() {
    let mut builder = NetworkBuilder::new(Side::Right);
    let (wide, narrow) = (builder.road("wide"), builder.road("narrow"));
    builder.lane(wide, SegmentSpec::through("right", &[[0.0, 0.0], [100.0, 0.0]], 3.5));
    let left = builder.lane(wide, SegmentSpec::through("left", &[[0.0, 3.5], [100.0, 3.5]], 3.5));
    let next = builder.lane(narrow, SegmentSpec::through("next", &[[100.0, 3.5], [300.0, 3.5]], 3.5));
    builder.link(left, next);
    let mut bench = Bench::new(builder.build().unwrap(), "right", 10.0, 0.0);
    bench.state = DriverState::new(bench.trip_to("next"));
    bench.plan(|state, planning| state.navigator.navigate(planning));
    assert_eq!(bench.state.navigator.lanes.unwrap().better(), Some(Side::Left));
    assert!(matches!(bench.controls.course.end, End::Stops(deadline) if (60.0..90.0).contains(&deadline)));
}

#[test]
fn no_detour_turns_round_again_within_the_length_of_the_car() {
    let mut builder = NetworkBuilder::new(Side::Right);
    let mut lane = |name: &str, [from, to]: [f64; 2]| {
        let (road, y) = (builder.road(name), if from < to { -2.0 } else { 2.0 });
        builder.lane(road, SegmentSpec::through(name, &[[from, y], [to, y]], 3.2))
    };
    let eastward = [lane("a", [-100.0, -9.0]), lane("b", [-0.5, 0.5]), lane("c", [9.0, 100.0])];
    let westward = [lane("d", [100.0, 9.0]), lane("e", [0.5, -0.5]), lane("f", [-9.0, -100.0])];
    for (name, one, other) in [("east", eastward, westward), ("west", westward, eastward)] {
        let junction = builder.junction(name);
        for (from, to) in [(one[1], one[2]), (one[1], other[1]), (other[0], other[1])] {
            let curve = builder.curve(from, to);
            builder.connector(junction, from, to, curve);
        }
    }
    let mut bench = Bench::new(builder.build().unwrap(), "a", 85.0, 0.0);
    let detour = Detour { seconds: f64::INFINITY, may_return: false, may_give_up: false };
    let turns = (0..4).map(|_| {
        bench.plan(|state, planning| {
            state.navigator.navigate(planning);
            state.navigator.take_another_way(detour, planning)
        });
        let stages = bench.controls.course.stages.iter();
        stages.filter(|it| bench.driving.map().is_turnaround(it.segment)).count()
    });
    assert_eq!(turns.max(), Some(1));
}
