//! Towns of two-way streets, planned or drawn at random.

use ca2rve::keyed_rng;
use ca2rve::road::VehicleKind;
use ca2rve::road_network::{
    Dimensions, Network, NetworkBuilder, SegmentId, SegmentSpec, Side, Sign, Vector2,
};
use ca2rve_simulation::{Drivers, Level, Simulation, Trip};
use rand::RngExt;

const WIDTH: f64 = 3.5;

/// Places, and streets between them as (from, to, lanes each way). Lane `a-b_0` is the kerb lane.
pub struct Plan {
    pub side: Side,
    pub places: Vec<[f64; 2]>,
    pub streets: Vec<(usize, usize, usize)>,
    pub lights: Vec<usize>,
    /// The places at which traffic from the first street has priority, and the others this sign.
    pub signs: Vec<(usize, Sign)>,
    pub largest: Dimensions,
}

impl Plan {
    pub fn new(places: &[[f64; 2]], streets: &[(usize, usize)]) -> Self {
        let streets = streets.iter().map(|&(from, to)| (from, to, 1)).collect();
        Self {
            side: Side::Right,
            places: places.to_vec(),
            streets,
            lights: vec![],
            signs: vec![],
            largest: Dimensions::CAR,
        }
    }

    pub fn build(&self) -> Network {
        let mut builder = NetworkBuilder::new(self.side);
        builder.design_vehicle(self.largest);
        let setback = |place: usize| {
            let own = self.streets.iter().filter(|street| street.0 == place || street.1 == place);
            4.5 + WIDTH * own.map(|street| street.2).max().unwrap() as f64
        };
        let mut roads: Vec<(usize, usize, Vector2<f64>, Vec<SegmentId>)> = Vec::new();
        for (from, to, lanes) in self.streets.iter().flat_map(|&(a, b, lanes)| [(a, b, lanes), (b, a, lanes)])
        {
            let (start, end) = (Vector2::from(self.places[from]), Vector2::from(self.places[to]));
            let (road, along) = (builder.road(format!("{from}-{to}")), (end - start).normalize());
            let lane = |number: usize| {
                let aside = Vector2::new(-along.y, along.x)
                    * self.side.sign()
                    * WIDTH
                    * ((lanes - number) as f64 - 0.5);
                let ends = [start + along * setback(from), end - along * setback(to)]
                    .map(|end| (end + aside).into());
                builder.lane(road, SegmentSpec::through(format!("{from}-{to}_{number}"), &ends, WIDTH))
            };
            roads.push((from, to, along, (0..lanes).map(lane).collect()));
        }
        for place in 0..self.places.len() {
            let junction = builder.junction(place.to_string());
            for (number, (origin, _, inward, arriving)) in
                roads.iter().filter(|road| road.1 == place).enumerate()
            {
                let sign = self
                    .signs
                    .iter()
                    .find(|sign| sign.0 == place)
                    .map(|sign| if number == 0 { Sign::Priority } else { sign.1 });
                for (_, _, outward, leaving) in
                    roads.iter().filter(|road| road.0 == place && road.1 != *origin)
                {
                    let kerbward = inward.perp(outward) * self.side.sign();
                    let pairs: Vec<_> = match kerbward {
                        0.5.. => vec![(arriving[0], leaving[0])],
                        ..-0.5 => vec![(arriving[arriving.len() - 1], leaving[leaving.len() - 1])],
                        _ => arriving.iter().copied().zip(leaving.iter().copied()).collect(),
                    };
                    for (from, to) in pairs {
                        let curve = sign.into_iter().fold(builder.curve(from, to), SegmentSpec::sign);
                        builder.connector(junction, from, to, curve);
                    }
                }
            }
            if self.lights.contains(&place) {
                builder.signalize(junction);
            }
        }
        builder.build().unwrap()
    }
}

/// A skewed grid with blocks from shorter than a bus to 100 m, a way in at each edge, and two
/// minutes of heavy, mixed demand.
pub fn random_town(seed: u64, drivers: Drivers, level: Level) -> Simulation {
    let mut rng = keyed_rng(seed, 0, 0);
    let lines = [0, 1].map(|_| {
        let mut places = vec![0.0];
        for _ in 1..rng.random_range(1..=3) {
            let block = if rng.random_bool(0.4) {
                rng.random_range(29.0..40.0)
            } else {
                rng.random_range(40.0..110.0)
            };
            places.push(places[places.len() - 1] + block);
        }
        places
    });
    let mut plan = Plan::new(&[], &[]);
    let (columns, rows) = (lines[0].len(), lines[1].len());
    let mut gates = Vec::new();
    plan.places = (0..columns * rows)
        .map(|at| [lines[0][at % columns], lines[1][at / columns]].map(|it| it + rng.random_range(-1.5..1.5)))
        .collect();
    for at in 0..columns * rows {
        let (column, row, [x, y]) = (at % columns, at / columns, plan.places[at]);
        let edges = [
            (column == 0, [x - 90.0, y]),
            (column + 1 == columns, [x + 90.0, y]),
            (row == 0, [x, y - 90.0]),
            (row + 1 == rows, [x, y + 90.0]),
        ];
        let mut others: Vec<_> = [(column + 1 < columns, at + 1), (row + 1 < rows, at + columns)]
            .into_iter()
            .filter(|it| it.0)
            .map(|it| it.1)
            .collect();
        for (_, place) in edges.into_iter().filter(|edge| edge.0) {
            others.push(plan.places.len());
            gates.push((plan.places.len(), at));
            plan.places.push(place);
        }
        plan.streets
            .extend(others.into_iter().map(|other| (at, other, 1 + usize::from(rng.random_bool(0.2)))));
        match rng.random_range(0..5) {
            0 => plan.lights.push(at),
            1 => plan.signs.push((at, Sign::GiveWay)),
            2 => plan.signs.push((at, Sign::Stop)),
            _ => {}
        }
    }
    let kinds = [VehicleKind::Car, VehicleKind::Bicycle, VehicleKind::Truck, VehicleKind::Bus];
    let kinds = &kinds[..rng.random_range(1..=kinds.len())];
    plan.side = if rng.random_bool(0.3) { Side::Left } else { Side::Right };
    plan.largest = if kinds.len() > 2 { kinds[kinds.len() - 1].dimensions() } else { Dimensions::CAR };
    let mut simulation = Simulation::builder(plan.build())
        .seed(seed)
        .drivers(drivers)
        .level(level)
        .threads(1)
        .build()
        .unwrap();
    for _ in 0..rng.random_range(5..=14) * gates.len() {
        let [(gate, first), (exit, last)] = [0, 1].map(|_| gates[rng.random_range(0..gates.len())]);
        let map = simulation.map();
        let roads = [(gate, first), (last, exit)]
            .map(|(from, to)| map[map.segment_named(&format!("{from}-{to}_0")).unwrap()].road().unwrap());
        let kind =
            if rng.random_bool(0.7) { VehicleKind::Car } else { kinds[rng.random_range(0..kinds.len())] };
        // Some gates cannot be reached from others, and those trips are refused.
        simulation.schedule(Trip::new(rng.random_range(0.0..120.0), roads.to_vec()).by(kind)).ok();
    }
    simulation
}
