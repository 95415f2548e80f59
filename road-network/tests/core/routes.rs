use ca2rve_road_network::{
    Access, Network, NetworkBuilder, RoadId, Route, Router, SegmentId, SegmentSpec, Side,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{seeded, street};

/// The least cost over every path that visits no road twice. A path pays for each road but its last.
fn cheapest(
    next: &[Vec<usize>],
    cost: &dyn Fn(usize, usize) -> f64,
    path: &mut Vec<usize>,
    goal: usize,
) -> f64 {
    let here = path[path.len() - 1];
    let mut best = if here == goal { return 0.0 } else { f64::INFINITY };
    for &road in &next[here] {
        if !path.contains(&road) {
            path.push(road);
            best = best.min(cost(here, road) + cheapest(next, cost, path, goal));
            path.pop();
        }
    }
    best
}

/// The roads that each road leads to, straight from the segments.
fn following(map: &Network) -> Vec<Vec<usize>> {
    let after = |lane: SegmentId| {
        map[lane]
            .successors()
            .iter()
            .map(|&via| map[via].road().or_else(|| map[map[via].successors()[0]].road()))
    };
    let lanes = map.roads().map(|(_, road)| road.lanes()[0]);
    lanes.map(|lane| after(lane).flatten().map(RoadId::index).collect()).collect()
}

fn check(map: &Network, route: Option<Route<'_>>, ends: [usize; 2], cost: &dyn Fn(usize, usize) -> f64) {
    let next = following(map);
    let least = cheapest(&next, cost, &mut vec![ends[0]], ends[1]);
    let Some(route) = route else { return assert_eq!(least, f64::INFINITY) };
    let route: Vec<usize> = route.roads.iter().map(|road| road.index()).collect();
    assert_eq!([route[0], route[route.len() - 1]], ends);
    assert!(route.windows(2).all(|pair| next[pair[0]].contains(&pair[1])));
    let paid: f64 = route.windows(2).map(|pair| cost(pair[0], pair[1])).sum();
    assert!((paid - least).abs() < 1e-6, "{paid} against {least}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_route_is_the_fastest_of_all(
        places in vec((0.0..400.0_f64, 0.0..400.0_f64), 6),
        roads in vec((0..6_usize, 1..6_usize, 3.0..30.0_f64), 12),
    ) {
        let mut builder = NetworkBuilder::new(Side::Right);
        let ends: Vec<_> = roads.iter().map(|&(from, step, _)| [from, (from + step) % 6]).collect();
        let (mut lanes, mut seconds) = (Vec::new(), Vec::new());
        for (ends, &(_, _, speed)) in ends.iter().zip(&roads) {
            let [a, b] = ends.map(|place| [places[place].0, places[place].1]);
            let road = builder.road("road");
            lanes.push((road, builder.lane(road, SegmentSpec::through("lane", &[a, b], 3.0).speed_limit(speed))));
            seconds.push((b[0] - a[0]).hypot(b[1] - a[1]) / speed);
        }
        let pairs = || (0..12).flat_map(|from| (0..12).map(move |to| (from, to)));
        pairs().filter(|&(a, b)| ends[a][1] == ends[b][0]).for_each(|(a, b)| builder.link(lanes[a].1, lanes[b].1));
        let (map, mut router) = (builder.build().unwrap(), Router::new());
        for (from, to) in pairs() {
            let route = router.fastest(&map, lanes[from].1, lanes[to].0, Access::CAR);
            check(&map, route, [from, to], &|left, _| seconds[left]);
        }
    }

    /// Delays in whole days outweigh any driving time.
    #[test]
    fn the_route_avoids_delays_and_closures(days in vec(0..6_u8, 64), from in 0..64_usize, to in 0..64_usize) {
        let map = Network::grid(3, 100.0).unwrap();
        let roads: Vec<_> = map.roads().collect();
        let (from, to) = (from % roads.len(), to % roads.len());
        let delay = |road: usize| if days[road] == 5 { f64::INFINITY } else { f64::from(days[road]) * 86_400.0 };
        let mut router = Router::new();
        let route = router.fastest_with(&map, roads[from].1.lanes()[0], roads[to].0, Access::CAR, |road| delay(road.index()));
        check(&map, route, [from, to], &|_, entered| delay(entered));
    }
}

#[test]
fn a_route_changes_lanes_only_with_room_and_permission() {
    for (length, inner_users, users, found) in [
        (100.0, Access::VEHICLES, Access::CAR, true),
        (10.0, Access::VEHICLES, Access::CAR, false),
        (100.0, Access::BUS, Access::CAR, false),
        (100.0, Access::BUS, Access::BUS, true),
    ] {
        let mut builder = NetworkBuilder::new(Side::Right);
        let road = builder.road("wide");
        let lane = |name, y| SegmentSpec::through(name, &[[0.0, y], [length, y]], 3.5);
        let kerb = builder.lane(road, lane("kerb", 0.0));
        let inner = builder.lane(road, lane("inner", 3.5).access(inner_users));
        let exit = street(&mut builder, "exit", &[[length, 3.5], [200.0, 3.5]]);
        builder.link(inner, exit);
        let map = builder.build().unwrap();
        let goal = map[exit].road().unwrap();
        assert_eq!(
            Router::new().fastest(&map, kerb, goal, users).map(|route| route.roads),
            found.then_some(&[road, goal][..])
        );
    }
}
