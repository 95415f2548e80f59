//! Graphs of road networks. The SUMO maps come from the folder that `CA2RVE_DATA` names.

use std::path::PathBuf;

use approx::assert_relative_eq;
use ca2rve_mesoscopic::{Crossing, EdgeId, Graph, Host, Next, Settings, Traffic, Vehicle};
use ca2rve_road_network::{Demand, Network, RoadId};

use crate::rng;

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
