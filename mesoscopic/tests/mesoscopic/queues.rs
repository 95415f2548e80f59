use approx::assert_abs_diff_eq;
use ca2rve_mesoscopic::{
    Classes, Edge, Graph, GraphBuilder, Next, Overtaking, Settings, Traffic, TrafficError, Turn, Vehicle,
};

use crate::{Log, edge, graph, rng};

fn road() -> Edge {
    Edge::new(150.0, 10.0).with_lane_capacity(0.5)
}

#[test]
fn an_edge_takes_the_time_of_equation_6_8() {
    let car = Vehicle::new(0).with_next(Next::Leave);
    // 500 m at 50 km/h, at 60 km/h and at 18 km/h.
    for (car, seconds) in
        [(car.clone(), 36.0), (car.clone().with_speed_factor(1.2), 30.0), (car.with_top_speed(5.0), 100.0)]
    {
        let mut traffic = Traffic::new(Graph::grid(2, 500.0).unwrap(), Settings::new()).unwrap();
        let mut log = Log::default();
        traffic.insert(edge(0), 0.0, car, &mut rng()).unwrap();
        traffic.advance(seconds / 2.0, &mut log, &mut rng()).unwrap();
        assert_abs_diff_eq!(traffic.metres_driven(), 250.0, epsilon = 1e-3);
        traffic.advance(1e9, &mut log, &mut rng()).unwrap();
        assert_abs_diff_eq!(log.left[0].1, seconds, epsilon = 1e-4);
        assert_eq!(traffic.statistics().metres, 500.0);
    }
}

#[test]
fn the_smallest_grid_holds_528_and_still_moves() {
    let mut traffic = Traffic::new(Graph::grid(2, 500.0).unwrap(), Settings::new()).unwrap();
    let refused = traffic.populate(529, Classes::CAR, &mut rng(), |_| Vehicle::new(0));
    assert!(matches!(refused, Err(TrafficError::DoNotFit { wanted: 529, room: 528, .. })), "{refused:?}");
    traffic.populate(528, Classes::CAR, &mut rng(), |_| Vehicle::new(0)).unwrap();
    traffic.advance(600.0, &mut (), &mut rng()).unwrap();
    assert!((0..8).all(|index| traffic.count_on(edge(index)) == 66));
    // Each of the 8 edges lets one go at least every 4 s of patience plus 2.1 s of headway.
    assert!(traffic.statistics().moves > 8 * 600 / 7, "{:?}", traffic.statistics());
    assert!(traffic.statistics().longest_standstill <= 8.0);
}

#[test]
fn a_population_leaves_its_first_edges_evenly() {
    let mut traffic = Traffic::new(Graph::grid(20, 500.0).unwrap(), Settings::new()).unwrap();
    traffic.populate(3600, Classes::CAR, &mut rng(), |_| Vehicle::new(())).unwrap();
    for second in 1..36 {
        let before = traffic.statistics().moves;
        traffic.advance(second.into(), &mut (), &mut rng()).unwrap();
        // 3,600 vehicles over 36 s, give or take four standard deviations.
        assert!((60..140).contains(&(traffic.statistics().moves - before)));
    }
}

#[test]
fn jitter_varies_headways_and_keeps_their_mean() {
    let long = Edge::new(7500.0, 100.0).with_lane_capacity(0.5);
    let mut traffic = Traffic::new(graph(&[(0, 1, long)]), Settings::new().with_jitter(0.5)).unwrap();
    let mut log = Log::default();
    traffic.populate(1000, Classes::CAR, &mut rng(), |_| Vehicle::new(0)).unwrap();
    traffic.advance(1e4, &mut log, &mut rng()).unwrap();
    let headways: Vec<f64> = log.left.windows(2).map(|pair| pair[1].1 - pair[0].1).collect();
    assert!(headways.iter().all(|headway| (1.0..=3.0).contains(headway)));
    assert!(headways.iter().any(|&headway| headway < 1.1));
    assert_abs_diff_eq!(headways.iter().sum::<f64>() / 999.0, 2.0, epsilon = 0.06);
}

#[test]
fn overtaking_follows_the_setting_and_the_lanes() {
    use Overtaking::{Everywhere, MultiLane, Never};
    for (overtaking, lanes, order) in
        [(Never, 2, [0, 1]), (MultiLane, 1, [0, 1]), (MultiLane, 2, [1, 0]), (Everywhere, 1, [1, 0])]
    {
        let settings = Settings::new().with_overtaking(overtaking);
        let mut traffic = Traffic::new(graph(&[(0, 1, road().with_lanes(lanes))]), settings).unwrap();
        let mut log = Log::default();
        traffic.insert(edge(0), 20.0, Vehicle::new(0).with_top_speed(4.0), &mut rng()).unwrap();
        traffic.insert(edge(0), 0.0, Vehicle::new(1), &mut rng()).unwrap();
        traffic.advance(100.0, &mut log, &mut rng()).unwrap();
        assert_eq!(log.order(), order);
    }
}

#[test]
fn a_blocked_turn_leaves_the_other_open() {
    let mut traffic =
        Traffic::new(graph(&[(0, 1, road()), (1, 2, road()), (1, 3, road())]), Settings::new()).unwrap();
    let mut log = Log::default();
    traffic.set_hosted(edge(1), true).unwrap();
    for number in 0..6 {
        let car = Vehicle::new(number).with_next(Next::Edge(edge(1 + number as usize % 2)));
        traffic.insert(edge(0), 100.0 - 10.0 * f64::from(number), car, &mut rng()).unwrap();
    }
    traffic.advance(100.0, &mut log, &mut rng()).unwrap();
    assert_eq!(log.order(), [1, 3, 5]);
}

#[test]
fn full_edges_merge_in_turn_and_spill_back() {
    let neck = Edge::new(7.5, 10.0).with_lane_capacity(0.1);
    let roads = graph(&[(0, 3, road()), (1, 3, road()), (2, 3, road()), (3, 4, neck)]);
    let mut traffic = Traffic::new(roads, Settings::new()).unwrap();
    let mut log = Log::default();
    traffic.populate_where(60, |id| id != edge(3), &mut rng(), |id| Vehicle::new(id.index() as u32)).unwrap();
    traffic.advance(295.0, &mut log, &mut rng()).unwrap();
    assert_eq!((log.left.len(), traffic.count_on(edge(3))), (30, 1));
    let order = log.order();
    assert!(order.windows(3).all(|three| three.iter().map(|from| 1 << from).sum::<u32>() == 7), "{order:?}");
}

#[test]
fn a_short_edge_passes_its_delay_on_and_keeps_its_capacity() {
    let mut builder = GraphBuilder::new(4);
    builder.edge(0, 1, Edge::new(1500.0, 10.0).with_lane_capacity(0.5));
    let short = builder.edge(1, 2, Edge::new(2.0, 10.0).with_lane_capacity(0.5));
    let last = builder.edge(2, 3, Edge::new(500.0, 10.0));
    builder.turn(short, Turn::new(last).with_delay(20.0).with_capacity(0.25));
    let mut traffic = Traffic::new(builder.build().unwrap(), Settings::new()).unwrap();
    let mut log = Log::default();
    for number in 0..10 {
        traffic.insert(edge(0), 100.0 - 10.0 * f64::from(number), Vehicle::new(number), &mut rng()).unwrap();
    }
    traffic.advance(1000.0, &mut log, &mut rng()).unwrap();
    let first = 140.0 + 0.2 + 20.0 + 50.0;
    assert_abs_diff_eq!(log.left[0].1, first, epsilon = 1e-3);
    assert_abs_diff_eq!(log.left[9].1, first + 9.0 * 4.0, epsilon = 1e-3);
}

/// How many of 4,000 cars choose each of: a road, a road that is 3/4 full, a cycle path, a U-turn.
fn choices(settings: Settings) -> [u32; 4] {
    let path = road().with_classes(Classes::BICYCLE);
    let roads = graph(&[(1, 2, road()), (1, 3, road()), (1, 4, path), (1, 0, road()), (0, 1, road())]);
    let (mut traffic, mut rng, mut counts) = (Traffic::new(roads, settings).unwrap(), rng(), [0; 4]);
    traffic.populate_where(15, |id| id == edge(1), &mut rng, |_| Vehicle::new(())).unwrap();
    for _ in 0..4000 {
        let car = traffic.insert(edge(4), 0.0, Vehicle::new(()), &mut rng).unwrap();
        counts[traffic.get(car).unwrap().next.unwrap().index()] += 1;
        traffic.take(car);
    }
    counts
}

#[test]
fn probabilities_heed_classes_and_jams() {
    for (avoidance, expected) in [(0.0, 2000), (1.0, 800)] {
        let [_, jammed, path, back] = choices(Settings::new().with_jam_avoidance(avoidance));
        assert!(jammed.abs_diff(expected) < 120, "{jammed}");
        assert_eq!((path, back), (0, 0));
    }
}

#[test]
fn a_dead_end_is_left_by_a_u_turn() {
    let mut traffic = Traffic::new(graph(&[(0, 1, road()), (1, 0, road())]), Settings::new()).unwrap();
    let car = traffic.insert(edge(0), 0.0, Vehicle::new(()), &mut rng()).unwrap();
    assert_eq!(traffic.get(car).unwrap().next, Some(edge(1)));
}

#[test]
fn bad_settings_and_times_are_errors() {
    let new = Settings::new();
    for value in [-1.0, f64::NAN, f64::INFINITY] {
        let setters = [Settings::with_start, Settings::with_jitter, Settings::with_jam_avoidance];
        for set in setters.into_iter().chain([Settings::with_retry, Settings::with_patience]) {
            assert!(Traffic::<()>::new(graph(&[]), set(new, value)).is_err());
        }
        assert!(Traffic::<()>::new(graph(&[]), new).unwrap().advance(value, &mut (), &mut rng()).is_err());
    }
}

#[test]
fn a_steady_step_allocates_nothing() {
    let (mut traffic, mut rng) =
        (Traffic::new(Graph::grid(10, 200.0).unwrap(), Settings::new()).unwrap(), rng());
    traffic.populate(5000, Classes::CAR, &mut rng, |_| Vehicle::new(())).unwrap();
    let allocations = allocation_counter::measure(|| {
        (1..=6000).for_each(|step| traffic.advance(f64::from(step) * 0.1, &mut (), &mut rng).unwrap());
    });
    assert_eq!(allocations.count_total, 0);
    assert!(traffic.statistics().moves > 10_000);
}
