use approx::assert_abs_diff_eq;
use ca2rve_mesoscopic::{Classes, Edge, EdgeId, Graph, Host, Next, Settings, Traffic, TrafficError, Vehicle};

use crate::{Log, edge, graph, rng};

/// 100 m that lead to an edge of the host's.
fn approach(lanes: u16) -> Traffic<u32> {
    let road = Edge::new(100.0, 10.0).with_lanes(lanes).with_lane_capacity(0.5);
    let mut traffic = Traffic::new(graph(&[(0, 1, road), (1, 2, road)]), Settings::new()).unwrap();
    traffic.set_hosted(edge(1), true).unwrap();
    traffic
}

fn places(traffic: &Traffic<u32>) -> Vec<(u32, f64)> {
    traffic.vehicles_on(edge(0)).iter().map(|view| (*view.payload, view.position)).collect()
}

#[test]
fn a_refused_vehicle_blocks_its_queue_and_is_offered_again() {
    let (mut traffic, mut log) = (approach(1), Log::default());
    for (number, position) in [(1, 30.0), (2, 10.0), (0, 50.0)] {
        traffic.insert(edge(0), position, Vehicle::new(number), &mut rng()).unwrap();
    }
    assert_eq!(places(&traffic), [(0, 50.0), (1, 30.0), (2, 10.0)]);
    traffic.advance(20.0, &mut log, &mut rng()).unwrap();
    assert_eq!(log.offers[..3], [5.0, 5.25, 5.5]);
    assert_eq!(places(&traffic), [(0, 100.0), (1, 92.5), (2, 85.0)]);
    assert!(traffic.iter().all(|view| view.speed == 0.0 && view.next == Some(edge(1))));
    assert_eq!(traffic.last_on(edge(0)).unwrap().position, 85.0);
    assert_eq!(traffic.statistics().longest_standstill, 15.0);
    log.accepts = true;
    traffic.advance(21.25, &mut log, &mut rng()).unwrap();
    // Half a headway after the first has left, the rest have moved up by half a place.
    assert_eq!(places(&traffic), [(1, 96.25), (2, 88.75)]);
    traffic.advance(30.0, &mut log, &mut rng()).unwrap();
    assert_eq!(log.left, [(0, 20.25), (1, 22.25), (2, 24.25)]);
}

#[test]
fn a_queue_on_two_lanes_is_half_as_long() {
    let mut traffic = approach(2);
    for number in 0..3 {
        traffic.insert(edge(0), 0.0, Vehicle::new(number), &mut rng()).unwrap();
    }
    traffic.advance(20.0, &mut (), &mut rng()).unwrap();
    assert_eq!(places(&traffic), [(0, 100.0), (1, 96.25), (2, 92.5)]);
}

#[test]
fn an_edge_that_is_given_back_takes_the_waiting_vehicle() {
    let mut traffic = approach(1);
    let car = traffic.insert(edge(0), 100.0, Vehicle::new(0), &mut rng()).unwrap();
    traffic.advance(10.0, &mut (), &mut rng()).unwrap();
    traffic.set_hosted(edge(1), false).unwrap();
    traffic.advance(11.0, &mut (), &mut rng()).unwrap();
    assert_eq!(traffic.get(car).unwrap().edge, edge(1));
}

#[test]
fn a_refusal_gives_the_payload_back() {
    let mut traffic = approach(1);
    traffic.populate(13, Classes::CAR, &mut rng(), |_| Vehicle::new(0)).unwrap();
    let mut refuse = |index, position, car: Vehicle<u32>| {
        let refused = traffic.insert(edge(index), position, car, &mut rng()).unwrap_err();
        assert_eq!(refused.payload, 9);
        refused.cause
    };
    let car = || Vehicle::new(9);
    assert_eq!(refuse(0, 0.0, car()), TrafficError::Full(edge(0)));
    assert_eq!(refuse(2, 0.0, car()), TrafficError::UnknownEdge(edge(2)));
    assert_eq!(refuse(1, 0.0, car().with_next(Next::Edge(edge(0)))), TrafficError::NoTurn(edge(1), edge(0)));
    for (position, car) in
        [(f64::NAN, car()), (0.0, car().with_top_speed(0.0)), (0.0, car().with_speed_factor(f64::NAN))]
    {
        assert!(matches!(refuse(1, position, car), TrafficError::OutOfRange { .. }));
    }
}

#[test]
fn an_old_handle_finds_nothing() {
    let mut traffic = approach(1);
    let old = traffic.insert(edge(0), 10.0, Vehicle::new(1), &mut rng()).unwrap();
    traffic.advance(2.0, &mut (), &mut rng()).unwrap();
    assert_eq!(traffic.take(old), Some(1));
    assert_abs_diff_eq!(traffic.statistics().metres, 20.0, epsilon = 1e-9);
    let new = traffic.insert(edge(0), 0.0, Vehicle::new(2), &mut rng()).unwrap();
    assert_eq!((traffic.take(old), traffic.payload(old)), (None, None));
    *traffic.payload_mut(new).unwrap() += 1;
    assert_eq!(traffic.payloads().collect::<Vec<_>>(), [(new, &3)]);
}

#[test]
fn the_host_gets_every_other_place_on_a_full_edge() {
    let neck = Edge::new(7.5, 10.0).with_lane_capacity(0.1);
    let mut traffic =
        Traffic::new(graph(&[(0, 1, Edge::new(300.0, 10.0)), (1, 2, neck)]), Settings::new()).unwrap();
    let mut log = Log::default();
    traffic.populate_where(40, |id| id == edge(0), &mut rng(), |_| Vehicle::new(0)).unwrap();
    // The queue at the neck has formed before the host first asks.
    for step in 50..=2000 {
        traffic.advance(f64::from(step) * 0.1, &mut log, &mut rng()).unwrap();
        let _ = traffic.insert(edge(1), 0.0, Vehicle::new(1), &mut rng());
    }
    assert_eq!(log.order()[1..], [0, 1].repeat(10)[..19]);
}

#[test]
fn a_route_that_jumps_is_counted_and_not_followed() {
    struct Lost;
    impl Host<()> for Lost {
        fn next(&mut self, (): &mut (), _: EdgeId) -> Next {
            Next::Edge(edge(999))
        }
    }
    let mut traffic = Traffic::new(Graph::grid(2, 500.0).unwrap(), Settings::new()).unwrap();
    traffic.insert(edge(0), 0.0, Vehicle::new(()), &mut rng()).unwrap();
    traffic.advance(100.0, &mut Lost, &mut rng()).unwrap();
    assert_eq!((traffic.statistics().misrouted, traffic.len()), (2, 1));
}
