//! Drawing a scene from a seed.

use std::f64::consts::TAU;

use ca2rve::keyed_rng;
use ca2rve::road::VehicleKind;
use ca2rve::road_network::{Access, Network, RoadId, Router, SegmentId, Side, Sign, Vector2};
use ca2rve_simulation::Level;
use rand::{Rng, RngExt};

use crate::{Auxiliary, Departure, Error, Layout, Motorway, Parked, Roundabout, Scene, Streets};

/// Vehicles set out over so many seconds.
const RUSH: f64 = 120.0;
/// The length of a street that leads into the map.
const APPROACH: f64 = 100.0;
/// The least length of the lanes of a street, and the least angle between two streets, in radians.
const SHORTEST_LANE: f64 = 8.0;
const SHARPEST: f64 = 0.75;
/// The spots of pavement for each pedestrian.
const SPOTS_EACH: usize = 15;
/// The length of a road on which a car may be parked.
const PARKABLE: f64 = 60.0;

impl Scene {
    /// The scene of this `seed`.
    ///
    /// # Errors
    /// Only if the generator is at fault.
    pub fn draw(seed: u64) -> Result<Self, Error> {
        let rng = &mut keyed_rng(seed, 0, 0);
        let layout = match rng.random_range(0..10) {
            0..3 => Layout::Motorway(motorway(rng)),
            3..5 => Layout::Roundabout(roundabout(rng)),
            5..7 => Layout::Streets(furnish(grid(rng), rng)),
            7 => Layout::Streets(furnish(spider(rng), rng)),
            _ => Layout::Streets(furnish(scattered(rng), rng)),
        };
        let is_urban = !matches!(layout, Layout::Motorway(_));
        let mut scene = Self {
            seed,
            side: if rng.random_bool(0.3) { Side::Left } else { Side::Right },
            step: [0.02, 0.05, 0.1, 0.1, 0.1, 0.1, 0.2, 0.2, 0.25, 0.5][rng.random_range(0..10)],
            level: if rng.random_bool(0.3) { Level::Simplified } else { Level::Cognitive },
            fog: rng.random_bool(0.2).then(|| rng.random_range(20.0..80.0)),
            pedestrians: if is_urban && rng.random_bool(0.25) { rng.random_range(3..20) } else { 0 },
            ..Self::on(layout)
        };
        let map = scene.layout.build(scene.side)?;
        scene.departures = departures(&map, is_urban, rng);
        scene.pedestrians = scene.pedestrians.min(map.footways().spots().len() / SPOTS_EACH);
        if rng.random_bool(0.25) {
            scene.parked = parked(&map, is_urban, rng);
        }
        let has_ambulances = rng.random_bool(0.15);
        for it in &mut scene.departures {
            it.parks = it.breakdown.is_some() && rng.random();
            if has_ambulances
                && it.kind == VehicleKind::Car
                && it.breakdown.is_none()
                && rng.random_bool(0.04)
            {
                it.kind = VehicleKind::Emergency;
            }
        }
        Ok(scene)
    }
}

fn motorway(rng: &mut impl Rng) -> Motorway {
    let (lanes, speed_limit, count) =
        (rng.random_range(1..=3), rng.random_range(20.0..36.0), rng.random_range(1..=2));
    let auxiliary = |_| Auxiliary {
        length: rng.random_range(60.0..300.0),
        on_ramp: rng.random_bool(0.7),
        off_ramp: rng.random(),
    };
    Motorway { lanes, speed_limit, auxiliaries: (0..count).map(auxiliary).collect() }
}

fn roundabout(rng: &mut impl Rng) -> Roundabout {
    let arms = rng.random_range(3..=5);
    Roundabout { radius: rng.random_range(2.4 * arms as f64..30.0), arms }
}

fn grid(rng: &mut impl Rng) -> Streets {
    let [columns, rows] = [0, 1].map(|_| {
        let blocks = (0..rng.random_range(1..=3)).map(|_| rng.random_range(32.0..110.0));
        blocks.scan(0.0, |at, block: f64| Some(std::mem::replace(at, *at + block))).collect::<Vec<_>>()
    });
    let (mut town, across) = (Streets::default(), columns.len());
    for (at, (x, y)) in rows.iter().flat_map(|y| columns.iter().map(move |x| (x, y))).enumerate() {
        town.places.push([x, y].map(|it| it + rng.random_range(-1.5..1.5)));
        let before = [(at % across > 0).then(|| at - 1), at.checked_sub(across)];
        town.streets.extend(
            before.into_iter().flatten().map(|other| (other, at, 1 + usize::from(rng.random_bool(0.2)))),
        );
    }
    for (at, quarter) in (0..town.places.len()).flat_map(|at| (0..4).map(move |quarter| (at, quarter))) {
        add_approach(&mut town, at, TAU * f64::from(quarter) / 4.0);
    }
    town
}

fn spider(rng: &mut impl Rng) -> Streets {
    let (arms, radius) = (rng.random_range(4..=6), rng.random_range(50.0..100.0));
    let angle = |arm: usize| TAU * arm as f64 / arms as f64;
    let mut town = Streets::new(&[[0.0; 2]], &[]);
    for arm in 1..=arms {
        town.places.push([radius * libm::cos(angle(arm)), radius * libm::sin(angle(arm))]);
        town.streets.extend([(0, arm, 1), (arm, arm % arms + 1, 1)]);
    }
    (1..=arms).for_each(|arm| add_approach(&mut town, arm, angle(arm)));
    town
}

/// Grows from one place, street by street, wherever there is room.
fn scattered(rng: &mut impl Rng) -> Streets {
    let mut town = Streets::new(&[[0.0; 2]], &[]);
    for _ in 0..rng.random_range(4..12) {
        let (from, angle, length) = (
            rng.random_range(0..town.places.len()),
            rng.random_range(0.0..TAU),
            rng.random_range(35.0..110.0),
        );
        add_street(&mut town, from, angle, length, 1 + usize::from(rng.random_bool(0.2)));
    }
    for _ in 0..town.places.len() * 2 {
        let [from, to] = [0, 1].map(|_| rng.random_range(0..town.places.len()));
        add_if_sound(&mut town, |town| town.streets.push((from, to, 1)));
    }
    for at in 0..town.places.len() {
        add_approach(&mut town, at, rng.random_range(0.0..TAU));
    }
    town
}

fn add_approach(town: &mut Streets, from: usize, angle: f64) {
    add_street(town, from, angle, APPROACH, 1);
}

fn add_street(town: &mut Streets, from: usize, angle: f64, length: f64, lanes: usize) {
    add_if_sound(town, |town| {
        let [x, y] = town.places[from];
        town.streets.push((from, town.places.len(), lanes));
        town.places.push([x + length * libm::cos(angle), y + length * libm::sin(angle)]);
    });
}

/// Keeps the street that `add` adds if it is clear of the others, and every street still has some length.
fn add_if_sound(town: &mut Streets, add: impl FnOnce(&mut Streets)) {
    let mut grown = town.clone();
    add(&mut grown);
    let (Some(&(from, to, _)), at) =
        (grown.streets.last(), |place: usize| Vector2::from(grown.places[place]))
    else {
        return;
    };
    let is_clear =
        |&(a, b, _): &(usize, usize, usize)| match [from, to].into_iter().find(|end| [a, b].contains(end)) {
            Some(end) => {
                (at(a + b - end) - at(end)).normalize().dot(&(at(from + to - end) - at(end)).normalize())
                    < libm::cos(SHARPEST)
            }
            None => (0..=20)
                .all(|step| distance(at(from).lerp(&at(to), f64::from(step) / 20.0), [at(a), at(b)]) > 25.0),
        };
    let has_length = |&(a, b, _): &(usize, usize, usize)| {
        (at(a) - at(b)).norm() > grown.setback(a) + grown.setback(b) + SHORTEST_LANE
    };
    if from != to && town.streets.iter().all(is_clear) && grown.streets.iter().all(has_length) {
        *town = grown;
    }
}

fn distance(point: Vector2<f64>, [a, b]: [Vector2<f64>; 2]) -> f64 {
    (a.lerp(&b, ((point - a).dot(&(b - a)) / (b - a).norm_squared()).clamp(0.0, 1.0)) - point).norm()
}

fn furnish(mut town: Streets, rng: &mut impl Rng) -> Streets {
    let has_turnarounds = rng.random_bool(0.4);
    for place in 0..town.places.len() {
        let arms = town.arms(place).count();
        match rng.random_range(0..5) {
            0 if arms > 2 => town.lights.push(place),
            1 if arms > 2 => town.signs.push((place, Sign::GiveWay)),
            2 if arms > 2 => town.signs.push((place, Sign::Stop)),
            _ => {}
        }
        if has_turnarounds && arms > 1 {
            town.turnarounds.push(place);
        }
    }
    town
}

/// From the roads that lead into the map to those that lead out, at 150 to 450 an hour for each in town, and at 500 to
/// 1,400 an hour a lane on a motorway.
fn departures(map: &Network, is_urban: bool, rng: &mut impl Rng) -> Vec<Departure> {
    let lanes = |road: RoadId| map[road].lanes().iter().map(|&lane| &map[lane]);
    let roads = || map.roads().map(|(road, _)| road);
    let entries = roads().filter(|&road| lanes(road).all(|lane| lane.predecessors().is_empty()));
    let exits: Vec<_> =
        roads().filter(|&road| lanes(road).all(|lane| lane.successors().is_empty())).collect();
    let hourly: f64 = if is_urban { rng.random_range(150.0..450.0) } else { rng.random_range(500.0..1400.0) };
    let (variety, mut router, mut all) = (rng.random_range(0..=4), Router::new(), Vec::new());
    for from in entries {
        let start = map[from].lanes()[0];
        let goals: Vec<_> = exits
            .iter()
            .copied()
            .filter(|&to| router.fastest(map, start, to, Access::CAR).is_some())
            .collect();
        for _ in
            0..(hourly * lanes(from).count() as f64 * RUSH / 3600.0) as usize * usize::from(!goals.is_empty())
        {
            let (time, to) = (
                (rng.random_range(0.0..RUSH) * 10.0).round() / 10.0,
                goals[rng.random_range(0..goals.len())],
            );
            let (kind, length) = match if rng.random_bool(0.25) { rng.random_range(0..=variety) } else { 0 } {
                1 if is_urban => (VehicleKind::Bicycle, None),
                2 => (VehicleKind::Truck, None),
                3 => (VehicleKind::Bus, None),
                4 => (VehicleKind::Truck, Some(if is_urban { 16.5 } else { 25.0 })),
                _ => (VehicleKind::Car, None),
            };
            let breakdown = (rng.random_bool(0.005) && map[start].length() > PARKABLE)
                .then(|| rng.random_range(30.0..300.0));
            all.push(Departure {
                kind,
                length,
                breakdown,
                ..Departure::new(time, map[from].name(), map[to].name())
            });
        }
    }
    all.retain(|it| it.has_room_to_start(map));
    all.sort_by(|a, b| a.time.total_cmp(&b.time));
    all
}

/// Up to three, each where there is a way round it: by the next lane, or in town by the opposing one.
fn parked(map: &Network, is_urban: bool, rng: &mut impl Rng) -> Vec<Parked> {
    let has_way_round =
        |name: &str, lanes: usize| name.contains('-') || !is_urban && name.starts_with("main") && lanes > 1;
    let roads = map.roads().filter(|(_, road)| has_way_round(road.name(), road.lanes().len()));
    // Each street has two roads in a row, of which only the first is used.
    let lanes = roads
        .step_by(if is_urban { 2 } else { 1 })
        .map(|(_, road)| road.lanes()[0])
        .filter(|&lane| map[lane].length() > PARKABLE);
    let car = |lane: SegmentId| {
        let (at, kerbward) = (map[lane].length() * rng.random_range(0.4..0.6), rng.random_range(0.0..1.2));
        rng.random_bool(0.4).then(|| Parked { lane: map.name(lane).to_string(), at, kerbward })
    };
    lanes.filter_map(car).take(3).collect()
}
