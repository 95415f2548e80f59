//! Graphs of road networks. The SUMO maps come from the folder that `CA2RVE_DATA` names.

use std::path::PathBuf;

use approx::assert_relative_eq;
use ca2rve_mesoscopic::{Classes, Crossing, EdgeId, Graph, Host, Next, Settings, Traffic, Vehicle};
use ca2rve_road_network::{
    Access, Aspect, Demand, Network, NetworkBuilder, Phase, RoadId, SegmentId, SegmentSpec, Side, Sign,
    SignalPlan,
};

use crate::{edge, rng};

#[test]
fn the_grid_is_numbered_as_the_road_network_numbers_it() {
    let (direct, map) = (Graph::grid(5, 500.0).unwrap(), Network::grid(5, 500.0).unwrap());
    let derived = Graph::from_network(&map).unwrap();
    assert_eq!(direct.edges().len(), derived.edges().len());
    for (id, edge) in derived.edges() {
        let targets = |graph: &Graph| {
            let drawn = graph.turns(id).iter().filter(|turn| turn.probability() > 0.0);
            drawn.map(|turn| turn.to()).collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!(targets(&direct), targets(&derived));
        assert_relative_eq!(edge.speed(), 50.0 / 3.6, max_relative = 1e-3);
        assert_relative_eq!(edge.capacity() * 3600.0, 1700.0, max_relative = 1e-3);
    }
}

fn straight(name: &str, from: [f64; 2], to: [f64; 2]) -> SegmentSpec {
    SegmentSpec::through(name, &[from, to], 3.2).speed_limit(10.0)
}

/// Roads 0 and 1 in line at 10 m/s, 20 m apart. `finish` gets their lanes and the connector.
fn junction(sign: Sign, finish: impl FnOnce(&mut NetworkBuilder, [SegmentId; 3])) -> Graph {
    let mut builder = NetworkBuilder::new(Side::Right);
    let (first, second, junction) = (builder.road("in"), builder.road("out"), builder.junction("middle"));
    let from = builder.lane(first, straight("in", [0.0, 0.0], [200.0, 0.0]));
    let to = builder.lane(second, straight("out", [220.0, 0.0], [420.0, 0.0]));
    let via = builder.connector(junction, from, to, straight("via", [200.0, 0.0], [220.0, 0.0]).sign(sign));
    finish(&mut builder, [from, via, to]);
    Graph::from_network(&builder.build().unwrap()).unwrap()
}

/// A full stop from speed v loses v / 2b in braking and v / 2a in starting.
const STOP_LOSS: f64 = 10.0 / (2.0 * 2.0) + 10.0 / (2.0 * 1.7);

#[test]
fn a_stop_sign_costs_the_braking_and_the_start() {
    let turn = |sign| junction(sign, |_, _| {}).turns(edge(0))[0];
    assert_relative_eq!(turn(Sign::Priority).delay(), 2.0, epsilon = 1e-3);
    assert_relative_eq!(turn(Sign::Priority).length(), 20.0, epsilon = 1e-3);
    assert_relative_eq!(turn(Sign::Stop).delay(), 2.0 + STOP_LOSS, epsilon = 1e-3);
    // From rest, 7 m take the root of 2 * 7 / 1.7 seconds.
    assert_relative_eq!(1.0 / turn(Sign::Stop).capacity(), 1.3 + 2.870, epsilon = 1e-3);
}

#[test]
fn a_light_that_is_red_half_the_time_halves_the_capacity() {
    let graph = junction(Sign::Priority, |builder, [_, via, _]| {
        let phases = [(10.0, Aspect::Red), (30.0, Aspect::Green), (3.0, Aspect::Yellow), (17.0, Aspect::Red)];
        let phases = phases.map(|(seconds, aspect)| Phase::fixed(seconds, vec![aspect]));
        let plan = builder.signal_plan(SignalPlan::new("plan", 0.0, phases.into()));
        builder.light(via, plan, 0);
    });
    let turn = graph.turns(edge(0))[0];
    assert_relative_eq!(turn.capacity() * 3600.0, 850.0, epsilon = 0.01);
    assert_relative_eq!(graph.edge(edge(0)).unwrap().capacity() * 3600.0, 850.0, epsilon = 0.01);
    // Half of all drivers stop, and wait 15 s on average.
    assert_relative_eq!(turn.delay(), 2.0 + (15.0 + STOP_LOSS) / 2.0, epsilon = 1e-3);
}

#[test]
fn only_bicycles_draw_the_cycle_path_and_nobody_the_footpath() {
    let graph = junction(Sign::Priority, |builder, [from, _, to]| {
        let junction = builder.junction("paths");
        for (access, y) in [(Access::BICYCLE, -10.0), (Access::PEDESTRIAN, 10.0)] {
            let road = builder.road("path");
            let path = builder.lane(road, straight("path", [220.0, y], [320.0, y]).access(access));
            builder.connector(junction, from, path, builder.curve(from, path));
            builder.connector(junction, to, path, builder.curve(to, path).access(Access::NONE));
        }
    });
    assert!((1..4).all(|index| graph.turns(edge(index)).is_empty()));
    let (mut traffic, mut rng) = (Traffic::new(graph, Settings::new()).unwrap(), rng());
    for (class, expected) in [(Classes::CAR, vec![1]), (Classes::BICYCLE, vec![1, 2])] {
        let mut drawn = std::collections::BTreeSet::new();
        for _ in 0..100 {
            let vehicle = traffic.insert(edge(0), 0.0, Vehicle::new(()).with_class(class), &mut rng).unwrap();
            drawn.extend(traffic.get(vehicle).unwrap().next.map(EdgeId::index));
            traffic.take(vehicle);
        }
        assert_eq!(Vec::from_iter(drawn), expected);
    }
}

struct Trip<'a> {
    departed: f64,
    ahead: &'a [RoadId],
}

impl Trip<'_> {
    fn next(&self) -> Next {
        self.ahead.first().map_or(Next::Leave, |&road| Next::Edge(road.into()))
    }
}

#[derive(Default)]
struct Trips(Vec<f64>);

impl<'a> Host<Trip<'a>> for Trips {
    fn next(&mut self, trip: &mut Trip<'a>, _: EdgeId) -> Next {
        trip.ahead = &trip.ahead[1..];
        trip.next()
    }

    fn arrive(&mut self, trip: Trip<'a>, crossing: Crossing) {
        self.0.push(crossing.time - trip.departed);
    }
}

fn sumo(file: &str) -> Option<PathBuf> {
    let root = std::env::var_os("CA2RVE_DATA");
    if root.is_none() {
        eprintln!("skipped: CA2RVE_DATA is not set");
    }
    // A relative path counts from the root of the workspace.
    Some(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..").join(root?).join("sumo").join(file))
}

/// The number who arrive within four hours, and their mean trip time.
fn drive(map: &Network, routes: &str) -> (usize, f64) {
    let demand = Demand::open(sumo(routes), map).unwrap();
    let mut traffic = Traffic::new(Graph::from_network(map).unwrap(), Settings::new()).unwrap();
    let (mut trips, mut rng, mut waiting) = (Trips::default(), rng(), Vec::new());
    let mut departures = demand.departures.iter().peekable();
    for now in (0..4 * 3600).map(f64::from) {
        traffic.advance(now, &mut trips, &mut rng).unwrap();
        waiting.extend(std::iter::from_fn(|| departures.next_if(|departure| departure.time <= now)));
        waiting.retain(|departure| {
            let roads = &demand.itineraries[departure.itineraries[0].0].roads;
            let trip = Trip { departed: now, ahead: &roads[1..] };
            let next = trip.next();
            traffic.insert(roads[0].into(), 0.0, Vehicle::new(trip).with_next(next), &mut rng).is_err()
        });
    }
    let mean = trips.0.iter().sum::<f64>() / trips.0.len() as f64;
    eprintln!("{routes}: mean trip {mean:.0} s, {:?}", traffic.statistics());
    assert_eq!(traffic.statistics().misrouted, 0);
    (trips.0.len(), mean)
}

#[test]
fn the_town_takes_as_long_as_it_takes_the_detailed_drivers() {
    let Some(file) = sumo("town.net.xml.gz") else { return };
    let map = Network::open(file).unwrap();
    let (arrived, mean) = drive(&map, "town-regular.rou.xml.gz");
    assert_eq!(drive(&map, "town-rush.rou.xml.gz").0, 4500);
    assert_eq!(arrived, 1800);
    assert_relative_eq!(mean, 490.0, epsilon = 49.0);
}

#[test]
fn everybody_gets_through_the_dense_grid() {
    let Some(file) = sumo("dense.net.xml.gz") else { return };
    assert_eq!(drive(&Network::open(file).unwrap(), "dense.rou.xml.gz").0, 3600);
}
