//! Behaviour and conflicts, against motion whose figures can be worked out by hand.

use std::f64::consts::{FRAC_PI_2, PI};

use ca2rve::driver::Rule;
use ca2rve::personality::{Participant, Profile};
use ca2rve::road::VehicleKind;
use ca2rve::road_network::{Network, NetworkBuilder, Point3, SegmentSpec, Side, Sign};
use ca2rve_simulation::measures::{Conflict, ConflictType, Thresholds};
use ca2rve_simulation::{Command, Event, Level, Playback, Simulation, Spawn, Trip, Walk};
use proptest::prelude::*;

use crate::support::{events_of, refusal, road, straight_roads, two_lanes};

fn measured(map: Network, thresholds: Thresholds) -> Simulation {
    let mut simulation = Simulation::builder(map).ideal(true).threads(1).build().unwrap();
    simulation.measure(thresholds);
    simulation
}

fn lenient() -> Thresholds {
    Thresholds::default().with_time_to_collision(3.0).unwrap().with_post_encroachment(3.0).unwrap()
}

/// A car of 5 by 1.8 m, with this x, y, heading and speed at each time.
fn play(simulation: &mut Simulation, name: &str, pose: impl Fn(f64) -> [f64; 4]) {
    let poses = (0..=200).map(|tick| f64::from(tick) / 10.0).map(|time| {
        let [x, y, heading, speed] = pose(time);
        [time, x, y, heading, speed]
    });
    simulation.command(&Playback::new(name, poses).into()).unwrap();
}

/// The metres and the speed of one who brakes from `speed` at `braking`, from 4 s on.
fn braked(time: f64, speed: f64, braking: f64) -> [f64; 2] {
    let since = (time - 4.0).clamp(0.0, speed / braking);
    [speed * (time.min(4.0) + since) - braking * since * since / 2.0, speed - braking * since]
}

fn only_conflict(mut simulation: Simulation) -> Conflict {
    simulation.run(19.0);
    let mut conflicts = simulation.conflicts();
    assert_eq!(conflicts.len(), 1, "{conflicts:?}");
    conflicts.remove(0)
}

fn is(value: Option<f64>, expected: f64, tolerance: f64) -> bool {
    value.is_some_and(|value| (value - expected).abs() < tolerance)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn braking_up_to_a_standing_car_has_the_ttc_and_drac_of_the_formulas(
        speed in 10.0..25.0, braking in 3.0..7.0_f64, spare in 0.5..3.0_f64,
    ) {
        let mut street = measured(straight_roads(1, 900.0, 30.0), lenient());
        let stops_at = 10.0 + braked(99.0, speed, braking)[0];
        play(&mut street, "leader", |_| [stops_at + 5.0 + spare, 0.0, 0.0, 0.0]);
        play(&mut street, "follower", |time| {
            let [metres, speed] = braked(time, speed, braking);
            [10.0 + metres, 0.0, 0.0, speed]
        });
        let it = only_conflict(street);
        prop_assert_eq!((it.conflict_type, it.parties[0].name.as_deref()), (ConflictType::RearEnd, Some("follower")));
        // The gap is spare + v²/2b, and over v that is least at v² = 2b·spare.
        prop_assert!(is(it.time_to_collision, (2.0 * spare / braking).sqrt(), 0.01), "{it:?}");
        prop_assert!(is(it.deceleration_to_avoid, speed * speed / (speed * speed / braking + 2.0 * spare), 0.05), "{it:?}");
        prop_assert!(it.post_encroachment.is_none() && !it.is_crash && (it.position.x - stops_at - 2.5 - spare).abs() < 0.1);
    }

    #[test]
    fn crossing_behind_somebody_has_the_pet_of_the_formula(first in 4.0..20.0, second in 4.0..20.0, pet in 0.1..2.8) {
        let mut field = measured(straight_roads(1, 10.0, 30.0), lenient());
        // Each is on the other's ground while its centre is within 2.5 + 0.9 m of the crossing.
        let late = pet + 3.4 / first + 3.4 / second;
        play(&mut field, "first", |time| [500.0 + first * (time - 5.0), 500.0, 0.0, first]);
        play(&mut field, "second", |time| [500.0, 500.0 + second * (time - 5.0 - late), FRAC_PI_2, second]);
        let it = only_conflict(field);
        prop_assert_eq!((it.conflict_type, it.parties[0].name.as_deref()), (ConflictType::Crossing, Some("second")));
        prop_assert!(is(it.post_encroachment, pet, 1e-6) && it.time_to_collision.is_none(), "{it:?}");
    }
}

/// Two opposing lanes round a ring of this radius.
fn ring(radius: f64) -> Network {
    let mut map = NetworkBuilder::new(Side::Right);
    for (name, sign) in [("outer", 1.0), ("inner", -1.0)] {
        let halves = [0.0, PI].map(|from| {
            let (name, radius) = (format!("{name}{from:.0}"), radius + sign * 1.6);
            let angles = (0..=60).map(|step| sign * (from + PI * f64::from(step) / 60.0));
            let points: Vec<_> = angles.map(|angle| [radius * angle.cos(), radius * angle.sin()]).collect();
            let road = map.road(&name);
            map.lane(road, SegmentSpec::through(name, &points, 3.2))
        });
        map.link(halves[0], halves[1]);
        map.link(halves[1], halves[0]);
    }
    map.build().unwrap()
}

#[test]
fn cars_that_pass_or_follow_on_a_bend_are_no_conflict_and_no_near_miss() {
    for radius in [15.0, 40.0] {
        let mut bend = Simulation::builder(ring(radius)).wandering().vehicles(6).threads(1).build().unwrap();
        bend.measure(Thresholds::default().with_post_encroachment(3.0).unwrap());
        let everybody: Vec<_> = bend.members().iter().map(|it| Command::Watch(it.id().into())).collect();
        everybody.iter().for_each(|it| bend.command(it).unwrap());
        assert!(events_of(&mut bend, 120.0).iter().all(|it| !matches!(it, Event::NearMiss { .. })));
        assert!(bend.metres_driven() > 3000.0 && bend.conflicts().is_empty(), "{:?}", bend.conflicts());

        let mut bend = measured(ring(radius), lenient());
        for (name, sign) in [("outer", 1.0), ("inner", -1.0)] {
            play(&mut bend, name, |time| {
                let (radius, angle) = (radius + sign * 1.6, sign * 8.0 * time / (radius + sign * 1.6));
                [radius * angle.cos(), radius * angle.sin(), angle + sign * FRAC_PI_2, 8.0]
            });
        }
        bend.run(19.0);
        assert_eq!(bend.conflicts(), []);
    }
}

#[test]
fn a_crash_has_its_type() {
    type Pose = fn(f64) -> [f64; 4];
    let others: [(Pose, _); 4] = [
        (|time| [60.0 + 2.0 * time, 0.0, 0.0, 2.0], ConflictType::RearEnd),
        (|time| [160.0 - 10.0 * time, 0.5, PI, 10.0], ConflictType::HeadOn),
        (|time| [62.0, 10.0 * (time - 5.0), FRAC_PI_2, 10.0], ConflictType::Crossing),
        (|time| [9.4 + 10.0 * time, 4.0 - time, -0.1, 10.05], ConflictType::Sideswipe),
    ];
    let blind = || {
        let mut street = measured(straight_roads(1, 900.0, 10.0), Thresholds::default());
        street
            .command(&Spawn::new("blind", "0", 10.0).with_speed(10.0).with_profile([0.0; 5]).into())
            .unwrap();
        street.command(&Command::distract("blind", 30.0)).unwrap();
        street.step();
        street
    };
    let crash = |mut street: Simulation, expected| {
        let types = |it| if let Event::Collision { crash_type, .. } = it { Some(crash_type) } else { None };
        assert_eq!(events_of(&mut street, 12.0).into_iter().find_map(types), Some(expected));
        let first = &street.conflicts()[0];
        assert_eq!(
            (first.conflict_type, first.is_crash, first.time_to_collision),
            (expected, true, Some(0.0))
        );
        assert_eq!((street.behaviour()[0].crashes, street.behaviour()[0].conflicts), (1, 0));
    };
    for (pose, expected) in others {
        let mut street = blind();
        play(&mut street, "other", pose);
        crash(street, expected);
    }
    let mut street = blind();
    street.add_walker(Walk::new(&[0.0, 5.0].map(|y| Point3::new(60.0, y, 0.0)), 0.0).unwrap());
    crash(street, ConflictType::Pedestrian);
}

#[test]
fn a_drivers_row_has_what_it_did() {
    let mut street = measured(two_lanes(20.0), Thresholds::default());
    for (name, at) in [("fast", 10.0), ("slow", 200.0)] {
        street
            .command(
                &Spawn::new(name, "right", at)
                    .with_speed(10.0)
                    .with_profile([0.0, 0.0, 0.5, 0.0, 0.0])
                    .into(),
            )
            .unwrap();
    }
    let orders = [
        Command::speed("slow", Some(10.0)),
        Command::speed("fast", Some(25.0)),
        Command::ignore("fast", Rule::SpeedLimit),
    ];
    orders.iter().for_each(|it| street.command(it).unwrap());
    street.measure(Thresholds::default());
    street.run(100.0);
    let [fast, slow] = &street.behaviour()[..] else { panic!("there are two") };
    assert_eq!((fast.lane_changes, fast.violations(), fast.traits[2]), (2, &[Rule::SpeedLimit][..], 0.5));
    assert!(is(fast.free_speed, 25.0, 0.1) && is(fast.free_speed_ratio, 1.25, 0.01), "{fast:?}");
    // It wants 1.01 times the limit.
    assert!(
        (slow.km - 1.0).abs() < 1e-3 && (slow.time_loss - 100.0 * (1.0 - 10.0 / 20.2)).abs() < 2.0,
        "{slow:?}"
    );
    assert_eq!(
        (slow.lane_changes, slow.hard_brakes, slow.violations().len(), slow.seconds.round()),
        (0, 0, 0, 100.0)
    );

    let mut street = measured(straight_roads(1, 9000.0, 20.0), Thresholds::default());
    street.command(&Spawn::new("car", "0", 10.0).with_speed(15.0).with_profile([0.0; 5]).into()).unwrap();
    street
        .command(
            &Playback::new("leader", [[0.0, 33.0, 0.0, 0.0, 15.0], [99.0, 1518.0, 0.0, 0.0, 15.0]]).into(),
        )
        .unwrap();
    street.run(90.0);
    // The IDM's steady gap is s0 + vT.
    assert!(
        is(street.behaviour()[0].time_gap, 1.17 + 2.0 / 15.0, 0.03)
            && street.behaviour()[0].free_speed.is_none()
    );
}

#[test]
fn entering_a_junction_gives_the_accepted_gap_and_the_rules_that_were_broken() {
    let cross = |ignored: &[Rule]| {
        let mut map = NetworkBuilder::new(Side::Right);
        let junction = map.junction("cross");
        let ways = [
            ("minor", [[-60.0, 0.0], [-5.0, 0.0], [5.0, 0.0], [90.0, 0.0]]),
            ("major", [[0.0, -400.0], [0.0, -5.0], [0.0, 5.0], [0.0, 90.0]]),
        ];
        let [minor, major] = ways.map(|(name, points)| {
            let [from, to] = [0, 2].map(|part| {
                let road = map.road(format!("{name}{part}"));
                map.lane(road, SegmentSpec::through(format!("{name}{part}"), &points[part..part + 2], 3.5))
            });
            let spec = map.curve(from, to);
            map.connector(junction, from, to, if name == "minor" { spec.sign(Sign::Stop) } else { spec })
        });
        map.give_way(minor, major);
        let mut cross = measured(map.build().unwrap(), Thresholds::default());
        cross
            .command(&Spawn::new("car", "minor0", 10.0).with_speed(8.0).with_profile([0.0; 5]).into())
            .unwrap();
        ignored.iter().for_each(|&rule| cross.command(&Command::ignore("car", rule)).unwrap());
        play(&mut cross, "major", |time| [0.0, 10.0 * (time - 14.0), FRAC_PI_2, 10.0]);
        // The front of the one reaches the side of the other's way.
        while cross.members()[0].body().centre().x + 2.5 < -0.9 {
            cross.step();
        }
        let lag = 14.0 - 0.34 - cross.clock().now();
        cross.run(3.0);
        (cross.behaviour().remove(0), lag)
    };
    let ((lawful, short), (hasty, long)) = (cross(&[]), cross(&[Rule::StopSigns]));
    assert_eq!((lawful.violations(), hasty.violations()), (&[][..], &[Rule::StopSigns][..]));
    assert!(
        is(lawful.accepted_gap, short, 0.5) && is(hasty.accepted_gap, long, 0.5),
        "{lawful:?} {short} {hasty:?} {long}"
    );

    let reds = |ignores: bool| {
        let mut town =
            Simulation::builder(Network::town().unwrap()).vehicles(10).ideal(true).build().unwrap();
        for id in Vec::from_iter(town.members().iter().map(|it| it.id()).filter(|_| ignores)) {
            town.command(&Command::ignore(id, Rule::Lights)).unwrap();
        }
        town.measure(Thresholds::default());
        town.run(300.0);
        town.behaviour().iter().flat_map(|it| it.violations()).filter(|&&it| it == Rule::Lights).count()
    };
    assert!(reds(false) == 0 && reds(true) > 2);
}

#[test]
fn measuring_changes_nothing_and_goes_on_from_a_snapshot() {
    let town = || {
        Simulation::builder(Network::town().unwrap())
            .vehicles(100)
            .cyclists(10)
            .pedestrians(40)
            .build()
            .unwrap()
    };
    let (mut plain, mut whole) = (town(), town());
    whole.measure(lenient());
    whole.run(30.3);
    let mut resumed = Simulation::restore(&whole.snapshot().unwrap(), 1).unwrap();
    plain.run(30.3);
    [&mut plain, &mut whole, &mut resumed].into_iter().for_each(|it| it.run(29.7));
    assert_eq!((plain.state_hash(), plain.conflicts().len()), (whole.state_hash(), 0));
    assert!(
        whole.conflicts().len() > 20
            && whole.conflicts() == resumed.conflicts()
            && whole.behaviour() == resumed.behaviour()
    );
    let km: f64 = whole.behaviour().iter().map(|it| it.km).sum();
    assert!((1e3 * km / whole.metres_driven() - 1.0).abs() < 0.005);
}

#[test]
fn each_participant_drives_once_at_any_level() {
    let person = |number: u32| {
        Participant::new(&format!("p{number}"), Profile::five_factor([f64::from(number) / 10.0; 5]).unwrap())
            .unwrap()
    };
    for level in [Level::Cognitive, Level::Mesoscopic] {
        let builder =
            Simulation::builder(straight_roads(4, 300.0, 14.0)).level(level).vehicles(3).cyclists(2);
        let mut street = builder.participants((0..8).map(person).collect()).build().unwrap();
        let by_bus = street.schedule(Trip::new(0.0, vec![road(&street, "0")]).by(VehicleKind::Bus)).unwrap();
        let by_car = street.schedule(Trip::new(0.0, vec![road(&street, "1")])).unwrap();
        assert_eq!((street.participant(by_bus), street.participant(by_car)), (None, Some(&person(3))));
        let mut seen = std::collections::BTreeMap::new();
        for _ in 0..100 {
            for id in (0..8).filter_map(|number| street.find(&format!("p{number}").as_str().into())) {
                let participant = street.participant(id).unwrap();
                assert_eq!(street.explain(id).unwrap().traits, participant.profile().values());
                seen.insert(id, participant.id().to_owned());
            }
            street.run(1.0);
        }
        assert_eq!(
            Vec::from_iter(seen.into_values()),
            Vec::from_iter((0..8).map(|number| format!("p{number}")))
        );
        assert_eq!(street.participants_waiting().len(), 0);
    }
    let builder = Simulation::builder(straight_roads(1, 300.0, 14.0));
    assert!(refusal(builder.clone().participants(vec![person(1), person(1)]).build()).contains("\"p1\""));
    let mut street = builder.participants(vec![person(1), person(2)]).build().unwrap();
    let spawn = |id: &str, at| Spawn::new(&format!("{id} at {at}"), "0", at).with_participant(id).into();
    street.command(&spawn("p2", 10.0)).unwrap();
    assert!(refusal(street.command(&spawn("p1", 11.0))).contains("no room"));
    assert!(refusal(street.command(&spawn("p2", 99.0))).contains("already"));
    assert!(refusal(street.command(&spawn("p3", 99.0))).contains("no participant"));
    assert_eq!(Vec::from_iter(street.participants_waiting()), [&person(1)]);
}
