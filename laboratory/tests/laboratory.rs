//! The tasks and the calibration, against drivers whose parameters are known.
#![allow(clippy::unwrap_used)]

use ca2rve::driver::Errand;
use ca2rve::personality::{Mapping, Participant, Profile, TaskParameter};
use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve::road_network::{NetworkBuilder, SegmentSpec, Side};
use ca2rve_laboratory::{Calibration, Drive, Laboratory, LaboratoryError, Results, Task};
use ca2rve_simulation::{Drivers, Playback, Simulation};

const TOWN: f64 = 50.0 / 3.6;

fn fixed(values: &[(&str, f64)]) -> Mapping {
    let mut mapping = Mapping::new();
    for &(name, value) in values {
        mapping.insert(name, TaskParameter::linear(value, &[], value..=value).unwrap());
    }
    mapping
}

fn average(count: usize) -> Vec<Participant> {
    (0..count).map(|id| Participant::new(&id.to_string(), Profile::default()).unwrap()).collect()
}

fn ideal(task: Task, values: &[(&str, f64)]) -> Vec<f64> {
    let laboratory = Laboratory::new(|it| it.ideal(true).mapping(fixed(values))).unwrap();
    let results = laboratory.with_tasks(&[task]).run(&average(1)).unwrap();
    task.measures().iter().map(|name| results.get(0, name).unwrap()).collect()
}

fn mean(results: &Results, measure: &str) -> f64 {
    let values: Vec<_> = (0..results.table().rows()).map(|row| results.get(row, measure).unwrap()).collect();
    values.iter().sum::<f64>() / values.len() as f64
}

#[test]
fn each_task_measures_the_parameter_that_it_is_about() {
    let is = |value: f64, expected: f64, tolerance| {
        assert!((value - expected).abs() < tolerance, "{value} for {expected}")
    };
    let free = ideal(Task::FreeRoad, &[("speed_factor", 1.2), ("acceleration", 1.5)]);
    is(free[0], 1.2 * TOWN, 0.05);
    is(free[1], 1.5, 0.03);
    is(ideal(Task::Following, &[("headway", 1.8)])[0], 1.8 + 2.0 / TOWN, 0.05);
    // It stops from v²/2b before the line.
    [2.0, 3.5]
        .into_iter()
        .for_each(|it| is(ideal(Task::Amber, &[("amber_braking", it)])[0], TOWN / (2.0 * it), 0.35));
    is(ideal(Task::Gap, &[("gap_margin", 5.0)])[0] - ideal(Task::Gap, &[("gap_margin", 3.0)])[0], 2.0, 0.6);
    [1.0, 2.0].into_iter().for_each(|it| is(ideal(Task::Cyclist, &[("passing_distance", it)])[0], it, 0.1));
    assert_eq!([0.0, 1.0].map(|it| ideal(Task::Crosswalk, &[("yielding", it)])[0]), [0.0, 1.0]);
    let [rude, polite] = [0.0, 1.0].map(|it| ideal(Task::BlockedLane, &[("politeness", it)]));
    assert!(rude[0] + 5.0 < polite[0] && rude[1] < polite[1], "{rude:?} {polite:?}");
    let [near, far] = [0.7, 2.2].map(|it| ideal(Task::CutIn, &[("headway", it)]));
    assert!(near[0] < far[0] && near[1] + 0.3 < far[1], "{near:?} {far:?}");

    let reaction = |seconds| {
        let laboratory = Laboratory::new(|it| it.mapping(fixed(&[("reaction", seconds)]))).unwrap();
        mean(&laboratory.with_tasks(&[Task::BrakingLeader]).run(&average(10)).unwrap(), "reaction_time")
    };
    assert!(reaction(1.4) > reaction(0.4) + 0.2);
}

#[test]
fn conditions_share_their_chance_and_nobody_crashes() {
    let (people, calm) = (average(12), Laboratory::new(|it| it.seed(5)).unwrap());
    let results = calm.run(&people).unwrap();
    let (_, crashes) =
        results.table().columns().last().map(|(name, it)| (name.to_owned(), it.clone())).unwrap();
    assert_eq!(crashes, ca2rve_simulation::measures::Column::Counts(vec![0; 12]));
    let calm = calm.with_tasks(&[Task::FreeRoad]);
    let speed = |laboratory: &Laboratory, row: usize| {
        laboratory.run(&people[row..=row]).unwrap().get(0, "free_speed")
    };
    let [angry, afraid] = ["anger", "fear"].map(|it| calm.clone().with_emotion(it, 0.5).unwrap());
    for row in 0..12 {
        assert_eq!(speed(&calm, row), results.get(row, "free_speed"));
        assert!(speed(&afraid, row) < speed(&calm, row) && speed(&calm, row) < speed(&angry, row));
    }
    assert_ne!(speed(&calm, 0), speed(&calm, 1));
    assert_ne!(
        speed(&calm, 0),
        speed(&Laboratory::new(|it| it.seed(6)).unwrap().with_tasks(&[Task::FreeRoad]), 0)
    );
    let numb =
        Laboratory::new(|it| it.drivers(Drivers::Personality)).unwrap().with_emotion("anger", 0.5).unwrap();
    assert!(numb.run(&people).unwrap_err().to_string().contains("no emotions"));
    assert!(calm.clone().with_emotion("joy", 0.5).is_err() && calm.with_emotion("fear", f64::NAN).is_err());
}

#[test]
fn an_array_law_drives_as_the_same_law_does_in_rust() {
    let idm = ca2rve::traffic_models::Idm::new(1.9, 3.0, 1.2, 1.5).unwrap();
    let own =
        Laboratory::new(|it| it.ideal(true).plugins(ca2rve::driver::Plugins::new().with_following(idm)))
            .unwrap();
    let (tasks, people) = ([Task::FreeRoad, Task::Following, Task::BrakingLeader], average(2));
    let expected = own.with_tasks(&tasks).run(&people).unwrap();
    let law = |cases: &[ca2rve_laboratory::Case]| {
        let leader = |it: &ca2rve_laboratory::Case| {
            ca2rve::traffic_models::Leader::new(it.gap, it.leader_speed, it.leader_acceleration)
        };
        Ok::<_, LaboratoryError>(
            cases.iter().map(|it| idm.adaptive(it.speed, it.desired_speed, leader(it))).collect(),
        )
    };
    let found =
        Laboratory::new(|it| it.ideal(true)).unwrap().with_tasks(&tasks).run_with_law(&people, law).unwrap();
    for measure in ["free_speed", "acceleration", "time_gap", "least_ttc"] {
        assert!(
            (mean(&found, measure) / mean(&expected, measure) - 1.0).abs() < 0.05,
            "{found:?} {expected:?}"
        );
    }
}

/// A driver behind a leader who goes between a standstill and 16 m/s, and once leaves it far behind.
fn record(values: &[(&str, f64)], is_ideal: bool, seconds: u32, seed: u64) -> Drive {
    let mut map = NetworkBuilder::new(Side::Right);
    let road = map.road("road");
    let lane =
        map.lane(road, SegmentSpec::through("lane", &[[0.0, 0.0], [20_000.0, 0.0]], 3.5).speed_limit(20.0));
    let builder = Simulation::builder(map.build().unwrap()).drivers(Drivers::Personality).ideal(is_ideal);
    let mut street = builder.mapping(fixed(values)).seed(seed).threads(1).build().unwrap();
    street.add(Vehicle::new(VehicleKind::Car, street.map(), lane, 10.0).unwrap(), Errand::Wander).unwrap();
    let speed =
        |time: f64| (7.0 - 9.0 * (time / 5.0).cos()).max(0.0) + (15.0 - (time - 80.0).abs()).clamp(0.0, 12.0);
    let mut x = 20.0;
    let poses = (0..=10 * seconds + 10).map(|tick| f64::from(tick) / 10.0).map(|time| {
        x += speed(time - 0.05) / 10.0;
        [time, x, 0.0, 0.0, speed(time)]
    });
    street.command(&Playback::new("leader", poses).into()).unwrap();
    let row = |_| {
        street.run(0.5);
        let (leader, own) = (street.players().next().unwrap().2, street.members()[0].body());
        [
            street.clock().now(),
            leader.centre().x + 2.5,
            leader.speed(),
            own.centre().x + 2.5,
            own.speed(),
            5.0,
        ]
    };
    Drive::new((0..2 * seconds).map(row)).unwrap()
}

#[test]
fn calibration_recovers_a_simulated_drivers_parameters() {
    let truth = [("headway", 1.7), ("acceleration", 1.6), ("speed_factor", 0.9)];
    let found = Calibration::of(&record(&truth, true, 150, 0), 0.2).unwrap();
    for (name, value) in [("headway", 1.7), ("acceleration", 1.6), ("desired_speed", 18.0)] {
        let it = found.get(name).unwrap();
        assert!(
            it.is_identified && it.interval.contains(&value) && (it.value / value - 1.0).abs() < 0.06,
            "{found:?}"
        );
    }
    assert!(found.is_ideal && !found.get("reaction").unwrap().is_identified);
    assert!(found.gap_error < 0.02 && found.stock_gap_error > 0.2, "{found:?}");
    // Slow, far back and gentle is what C and A make a driver. No drive tells the two apart.
    let [_, c, _, a, _] = found.nearest_profile(&Mapping::new(), Some(20.0)).unwrap();
    assert!(c.value > 0.3 && a.value > 0.3 && !c.is_identified && !a.is_identified, "{c:?} {a:?}");
    let mut by_n_alone = fixed(&[("acceleration", 2.0), ("reaction", 1.0)]);
    by_n_alone.insert("headway", TaskParameter::linear(1.0, &[0.0, 0.0, 0.0, 0.0, 2.0], 0.3..=4.0).unwrap());
    let n = &found.nearest_profile(&by_n_alone, None).unwrap()[4];
    assert!(n.is_identified && (n.value - 0.35).abs() < 0.08, "{n:?}");
}

#[test]
fn the_intervals_hold_a_human_drivers_parameters() {
    let values = [("headway", 1.7), ("acceleration", 1.6)];
    for seed in 0..3 {
        let found = Calibration::of(&record(&values, false, 150, seed), 0.0).unwrap();
        for (name, value) in values {
            assert!(found.get(name).unwrap().interval.contains(&value), "{found:?}");
        }
    }
}

#[test]
fn recorded_people_are_predicted_better_than_by_the_stock_driver() {
    let Some(folder) = std::env::var_os("CA2RVE_DATA") else {
        return eprintln!("skipped: CA2RVE_DATA is not set");
    };
    let file = std::fs::File::open(std::path::Path::new(&folder).join("following/ngsim.csv")).unwrap();
    let drives = Drive::from_csv(file).unwrap();
    let fits: Vec<_> = drives.iter().step_by(3).map(|(_, it)| Calibration::of(it, 0.5).unwrap()).collect();
    let median = |error: fn(&Calibration) -> f64| {
        let mut errors: Vec<_> = fits.iter().map(error).collect();
        errors.sort_by(f64::total_cmp);
        errors[errors.len() / 2]
    };
    let [fitted, stock] = [median(|it| it.gap_error), median(|it| it.stock_gap_error)];
    assert!(fitted < stock.min(0.36), "{fitted} {stock}");
}

#[test]
fn a_wall_hides_a_traffic_light_from_the_controlled_car() {
    let mut tried = 0;
    for seed in 0..300 {
        let mut town =
            Simulation::builder(ca2rve::road_network::Network::town().unwrap()).threads(1).build().unwrap();
        let episode = ca2rve_laboratory::Episode::begin(&mut town, seed).unwrap();
        if episode.observe(&town, 0.0).unwrap().light.is_some() {
            let car = *town.players().next().unwrap().2;
            let (centre, heading) =
                (car.centre() + car.axis().push(0.0) * 8.0, car.axis().y.atan2(car.axis().x));
            town.place_props([ca2rve::road::Prop::new(centre, heading, [1.0, 40.0, 6.0]).unwrap()]);
            assert_eq!(episode.observe(&town, 0.0).unwrap().light, None);
            tried += 1;
        }
    }
    assert!(tried > 0);
}
