//! One small scene for each kind of road that has trapped drivers.

use std::collections::BTreeMap;

use ca2rve::road::VehicleKind;
use ca2rve_scenes::{Auxiliary, Departure, Layout, Motorway, Parked, Roundabout, Scene, Streets};
use ca2rve_simulation::{Event, Level};

const LIMIT: f64 = 120.0 / 3.6;

fn motorway(lanes: usize, length: f64, [on_ramp, off_ramp]: [bool; 2]) -> Scene {
    let auxiliaries = vec![Auxiliary { length, on_ramp, off_ramp }];
    Scene::on(Layout::Motorway(Motorway { lanes, speed_limit: LIMIT, auxiliaries }))
}

fn crossroads() -> Scene {
    let places = [[0.0, 0.0], [110.0, 0.0], [0.0, 110.0], [-110.0, 0.0], [0.0, -110.0]];
    Scene::on(Layout::Streets(Streets::new(&places, &[(0, 1), (0, 2), (0, 3), (0, 4)])))
}

fn stream(count: u32, every: f64, from: &str, to: &str) -> Vec<Departure> {
    (0..count).map(|number| Departure::new(f64::from(number) * every, from, to)).collect()
}

fn truck(length: f64, departure: Departure) -> Departure {
    Departure { kind: VehicleKind::Truck, length: Some(length), ..departure }
}

/// When each trip ended, in the order of `departures`. All must arrive, untouched.
fn arrivals(scene: &Scene) -> Vec<f64> {
    let mut times = BTreeMap::new();
    let outcome = scene.watch(|simulation| {
        for event in simulation.events() {
            if let Event::Arrived { agent, .. } = event {
                times.insert(*agent, simulation.clock().now());
            }
        }
    });
    let outcome = outcome.unwrap();
    assert_eq!((outcome.fault, times.len()), (None, scene.departures.len()), "{outcome:?}");
    times.into_values().collect()
}

/// The latest arrival, at either detailed level and on three seeds.
fn last_arrival(scene: &Scene) -> f64 {
    let variants = [Level::Cognitive, Level::Simplified]
        .into_iter()
        .flat_map(|level| [0, 1, 2].map(|seed| (level, seed)));
    variants.flat_map(|(level, seed)| arrivals(&Scene { level, seed, ..scene.clone() })).fold(0.0, f64::max)
}

#[test]
fn drivers_who_want_each_others_lanes_swap_them() {
    for length in [5.0, 7.1, 25.0] {
        let mut weave = motorway(1, 120.0, [true, true]);
        // They come to the weave abreast.
        weave.departures =
            vec![Departure::new(0.0, "main0", "off0"), truck(length, Departure::new(2.0, "on0", "main1"))];
        assert!(last_arrival(&weave) < 70.0, "{length} m");
    }
}

#[test]
fn a_weave_flows() {
    let mut weave = motorway(2, 250.0, [true, true]);
    weave.departures = [
        stream(40, 3.0, "main0", "main1"),
        stream(9, 13.0, "main0", "off0"),
        stream(11, 11.0, "on0", "main1"),
    ]
    .concat();
    // The last sets out at 117 s, and has 870 m to go.
    assert!(last_arrival(&weave) < 117.0 + 870.0 / (LIMIT / 2.0));
}

#[test]
fn a_ramp_gets_into_dense_traffic() {
    let mut merge = motorway(1, 150.0, [true, false]);
    merge.departures = [stream(5, 10.0, "on0", "main1"), stream(50, 2.4, "main0", "main1")].concat();
    assert!(arrivals(&merge)[..5].iter().all(|&time| time < 100.0));
}

#[test]
fn a_breakdown_closes_one_lane_only() {
    let mut scene = motorway(2, 100.0, [false, false]);
    scene.departures = stream(30, 3.0, "main0", "main1");
    scene.departures[0].breakdown = Some(600.0);
    let times = arrivals(&scene);
    assert!(times[0] > 600.0 && times[1..].iter().all(|&time| time < 200.0), "{times:?}");
}

#[test]
fn a_stop_beyond_a_parked_car_keeps_nobody_behind_it() {
    let mut scene = motorway(2, 100.0, [false, false]);
    scene.parked.push(Parked { lane: "main0_0".into(), at: 150.0, kerbward: 0.5 });
    scene.departures = vec![Departure { breakdown: Some(20.0), ..Departure::new(0.0, "main0", "main1") }];
    assert!(last_arrival(&scene) < 100.0);
}

#[test]
fn a_small_roundabout_never_fills_up() {
    let mut scene = Scene::on(Layout::Roundabout(Roundabout { radius: 10.0, arms: 4 }));
    // Everybody takes the third exit, so the ring is as full as it can get.
    let arm = |arm: usize| stream(12, 2.0, &format!("in{arm}"), &format!("out{}", (arm + 3) % 4));
    scene.departures = (0..4).flat_map(arm).collect();
    scene.departures[5].kind = VehicleKind::Truck;
    assert!(last_arrival(&scene) < 400.0);
}

#[test]
fn a_bus_that_is_yet_to_come_changes_nobodys_trip() {
    let mut scene = crossroads();
    scene.departures = [stream(8, 4.0, "1-0", "0-3"), stream(8, 4.0, "2-0", "0-1")].concat();
    let without = arrivals(&scene);
    scene.departures.push(Departure { kind: VehicleKind::Bus, ..Departure::new(500.0, "4-0", "0-3") });
    assert_eq!(arrivals(&scene)[..without.len()], without);
}

#[test]
fn the_longest_truck_turns_among_cars() {
    let mut scene = crossroads();
    scene.departures = [stream(6, 5.0, "2-0", "0-4"), stream(6, 5.0, "3-0", "0-1")].concat();
    scene.departures.push(truck(25.0, Departure::new(3.0, "1-0", "0-2")));
    assert!(last_arrival(&scene) < 200.0);
}

#[test]
fn a_bus_minds_the_junction_while_it_heads_for_a_parked_car() {
    let mut scene = crossroads();
    scene.parked.push(Parked { lane: "0-2_0".into(), at: 34.0, kerbward: 0.2 });
    scene.departures = stream(8, 3.0, "1-0", "0-3");
    scene.departures.push(Departure { kind: VehicleKind::Bus, ..Departure::new(2.0, "4-0", "0-2") });
    assert!(last_arrival(&scene) < 120.0);
}

#[test]
fn in_clear_weather_drivers_reach_a_motorways_limit() {
    let mut scene = motorway(2, 300.0, [false, false]);
    scene.departures = stream(20, 30.0, "main0", "main1");
    let mut top_speeds = BTreeMap::new();
    let note = |simulation: &ca2rve_simulation::Simulation| {
        for member in simulation.members().iter().filter(|member| member.body().centre().x > 700.0) {
            top_speeds.insert(member.id(), member.body().speed());
        }
    };
    scene.watch(note).unwrap();
    let mean = top_speeds.values().sum::<f64>() / 20.0;
    assert!((mean / LIMIT - 1.0).abs() < 0.06, "{mean} m/s");
}

#[test]
fn a_queue_creeps_through_a_hairpin_inside_one_lane() {
    use ca2rve::road_network::{NetworkBuilder, SegmentSpec, Side};
    use ca2rve_simulation::{Command, Simulation, Spawn};
    for (seed, head) in [(0, 103.0), (1, 105.0), (2, 107.0), (3, 109.0), (4, 111.0), (5, 113.0)] {
        let mut map = NetworkBuilder::new(Side::Right);
        let road = map.road("road");
        // It turns by 110° at 100 m.
        map.lane(road, SegmentSpec::through("lane", &[[0.0, 0.0], [100.0, 0.0], [66.0, -94.0]], 3.2));
        let mut queue = Simulation::builder(map.build().unwrap()).seed(seed).threads(1).build().unwrap();
        for car in 0..5 {
            let spawn = Spawn::new(&car.to_string(), "lane", 70.0 - 15.0 * f64::from(car));
            queue.command(&spawn.into()).unwrap();
        }
        queue.command(&Command::stop_at("0", "lane", head)).unwrap();
        queue.run(40.0);
        queue.command(&Command::Go("0".into())).unwrap();
        queue.run(60.0);
        assert_eq!((queue.statistics().arrived, queue.statistics().collisions), (5, 0), "{head}");
    }
}

/// At 152 s a car pulls out to pass a cyclist, who just then begins to change lanes.
#[test]
fn a_cyclist_who_changes_lanes_is_not_lost_from_sight_by_its_overtaker() {
    let town = ca2rve_simulation::Simulation::builder(ca2rve::road_network::Network::town().unwrap());
    let mut town = town.vehicles(100).cyclists(10).pedestrians(200).seed(26).threads(1).build().unwrap();
    town.run(160.0);
    assert_eq!(town.statistics().collisions, 0);
}
