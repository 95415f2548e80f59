use ca2rve_road_network::{Network, NetworkBuilder, SegmentSpec, Side};
use ca2rve_traffic::protocol::End;

use super::bench::Bench;
use crate::route::{Detour, Errand};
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

#[test]
fn a_detour_comes_back_to_the_route_at_the_next_halt() {
    let mut bench = Bench::new(Network::grid(4, 200.0).unwrap(), "0.1-1.1_0", 150.0, 0.0);
    // The line ends round the corner from where it begins.
    let line = ["1.1-2.1_0", "2.1-3.1_0", "3.1-3.2_0", "3.2-2.2_0", "2.2-1.2_0", "1.2-0.2_0"];
    let map = bench.driving.map();
    let ids = line.map(|name| map[map.segment_named(name).unwrap()].road().unwrap());
    bench.state = DriverState::new(Errand::Trip(ids.into()));
    bench.state.navigator.route.calls_at = [Some(ids[0]), Some(ids[1])];
    assert!(bench.plan(|state, planning| {
        state.navigator.navigate(planning);
        let detour = Detour { seconds: f64::INFINITY, may_return: false, may_give_up: false };
        state.navigator.take_another_way(detour, planning)
    }));
    assert!(!roads(&bench).contains(&line[0]) && roads(&bench).ends_with(&line[1..]), "{:?}", roads(&bench));
}

#[test]
fn one_who_has_missed_its_lane_would_rather_go_round_the_block_than_in_circles() {
    let mut builder = NetworkBuilder::new(Side::Right);
    let [wide, goal, back, block] = ["wide", "goal", "back", "block"].map(|name| builder.road(name));
    let mut lane =
        |road, name: &str, line: &[[f64; 2]]| builder.lane(road, SegmentSpec::through(name, line, 3.2));
    let right = lane(wide, "right", &[[0.0, -4.8], [60.0, -4.8]]);
    let left = lane(wide, "left", &[[0.0, -1.6], [60.0, -1.6]]);
    let goal = lane(goal, "goal", &[[90.0, -4.8], [200.0, -4.8]]);
    let back = lane(back, "back", &[[60.0, 1.6], [0.0, 1.6]]);
    let block = lane(block, "block", &[[70.0, 10.0], [70.0, 300.0], [80.0, 300.0], [80.0, 10.0]]);
    let [east, west] = ["east", "west"].map(|name| builder.junction(name));
    for (junction, from, to) in [
        (east, right, goal),
        (east, left, back),
        (east, left, block),
        (east, block, goal),
        (west, back, left),
    ] {
        builder.connector(junction, from, to, builder.curve(from, to));
    }
    let mut bench = Bench::new(builder.build().unwrap(), "left", 57.0, 5.0);
    bench.state = DriverState::new(bench.trip_to("goal"));
    bench.plan(|state, planning| state.navigator.navigate(planning));
    assert_eq!(roads(&bench), ["right", "block", "goal"]);
}

#[test]
fn nobody_turns_round_twice_only_to_queue_again_a_few_metres_back() {
    let turns_round = |length: f64| {
        let mut builder = NetworkBuilder::new(Side::Right);
        let [there, back, on] = [("there", 0.0, length), ("back", length, 0.0), ("on", length + 10.0, 300.0)]
            .map(|(name, from, to)| {
                let (road, y) = (builder.road(name), if from < to { -1.6 } else { 1.6 });
                builder.lane(road, SegmentSpec::through(name, &[[from, y], [to, y]], 3.2))
            });
        let [east, west] = ["east", "west"].map(|name| builder.junction(name));
        for (junction, from, to) in [(east, there, on), (east, there, back), (west, back, there)] {
            builder.connector(junction, from, to, builder.curve(from, to));
        }
        let mut bench = Bench::new(builder.build().unwrap(), "there", length - 5.0, 0.0);
        bench.state = DriverState::new(bench.trip_to("on"));
        bench.plan(|state, planning| {
            state.navigator.navigate(planning);
            state.navigator.take_another_way(Detour { may_give_up: false, ..Detour::FORCED }, planning)
        })
    };
    assert_eq!([30.0, 120.0].map(turns_round), [false, true]);
}
