//! The limits that drivers have as people.

use ca2rve::driver::{HumanFactors, Plugin, Plugins};
use ca2rve::perception::{Gaze, Interests, SensoryStore};
use ca2rve::personality::{Mapping, TaskParameter};
use ca2rve::rand::Rng;
use ca2rve::road::{Observation, VehicleKind};
use ca2rve::road_network::Network;
use ca2rve::{AttentionPolicy, ObjectId};
use ca2rve_simulation::{
    Command, Drivers, Inattention, Level, Playback, Simulation, SimulationBuilder, Spawn,
};

use crate::support::{lane, straight_roads, two_lanes};

const DRIVERS: usize = 30;

fn builder() -> SimulationBuilder {
    Simulation::builder(straight_roads(DRIVERS, 3000.0, 20.0)).threads(1)
}

fn fixed(name: &str, value: f64) -> Mapping {
    let mut mapping = Mapping::new();
    mapping.insert(name, TaskParameter::linear(value, &[], value..=value).unwrap());
    mapping
}

/// Each road gets a driver at 12 m/s, and `ahead` metres farther a leader whose `speed` is given.
fn behind_leaders(builder: SimulationBuilder, ahead: f64, speed: impl Fn(f64) -> f64) -> Simulation {
    let mut simulation = builder.build().unwrap();
    for road in 0..DRIVERS {
        simulation
            .command(&Spawn::new(&format!("car{road}"), &road.to_string(), 10.0).with_speed(12.0).into())
            .unwrap();
        let id = simulation.find(&format!("car{road}").as_str().into()).unwrap();
        simulation.pin(id, None).unwrap();
    }
    for road in 0..DRIVERS {
        let mut x = ahead;
        let poses = (0..1000).map(|tick| 0.1 * f64::from(tick)).map(|time| {
            x += 0.1 * speed(time - 0.05);
            [time, x, 50.0 * road as f64, 0.0, speed(time)]
        });
        simulation.command(&Playback::new(&format!("lead{road}"), poses).into()).unwrap();
    }
    simulation
}

/// The mean seconds from a leader's braking at 2 m/s² to its follower's at 1, and the mean gap before that.
fn reaction_and_gap(builder: SimulationBuilder) -> [f64; 2] {
    let mut simulation = behind_leaders(builder, 40.0, |time| (12.0 - 2.0 * (time - 60.0)).clamp(1.0, 12.0));
    simulation.run(60.0);
    let places = simulation.members().iter().map(|it| it.body().centre().x).sum::<f64>();
    let gap = (simulation.players().map(|it| it.2.centre().x).sum::<f64>() - places) / DRIVERS as f64;
    let (mut has_braked, mut waited) = ([false; DRIVERS], 0.0);
    while simulation.clock().now() < 70.0 {
        simulation.step();
        simulation
            .members()
            .iter()
            .for_each(|it| has_braked[it.id().number() as usize] |= it.body().acceleration() < -1.0);
        waited += has_braked.iter().filter(|it| !**it).count() as f64 * simulation.clock().dt();
    }
    assert_eq!(simulation.statistics().collisions, 0);
    [waited / DRIVERS as f64, gap]
}

#[test]
fn a_braking_leader_is_answered_as_late_at_any_step_and_at_both_levels() {
    let [reaction, gap] = reaction_and_gap(builder());
    // Green (2000) gives 1.25 s.
    assert!((0.9..1.7).contains(&reaction), "{reaction}");
    for other in [builder().step(0.02), builder().step(0.2), builder().level(Level::Simplified)] {
        let found = reaction_and_gap(other);
        assert!(
            (found[0] - reaction).abs() < 0.2 && (found[1] / gap - 1.0).abs() < 0.05,
            "{found:?}, {reaction}, {gap}"
        );
    }
    assert!(reaction_and_gap(builder().ideal(true))[0] < reaction - 0.3);
    assert!(reaction_and_gap(builder().mapping(fixed("reaction", 1.4)))[0] > reaction + 0.2);
}

/// The spread of wanted speeds among people with the same traits, the farthest from the line, and the share of steps in
/// which the pedal moves behind a steady leader.
fn foibles(builder: SimulationBuilder) -> [f64; 3] {
    let population =
        ca2rve::personality::Population::from_weighted([(Default::default(), 1.0)], 0.0).unwrap();
    let mut simulation = behind_leaders(builder.population(population), 40.0, |_| 12.0);
    simulation.run(5.0);
    let factors = || simulation.members().iter().map(|it| it.agent().mind().style().speed_factor());
    let spread = factors().fold(0.0, f64::max) - factors().fold(9.0, f64::min);
    let (mut astray, mut moves, mut pedals) = (0.0_f64, 0.0, [0.0; DRIVERS]);
    for _ in 0..200 {
        simulation.step();
        for (member, road) in simulation.members().iter().map(|it| (it, it.id().number() as usize)) {
            astray = astray.max((member.body().centre().y - 50.0 * road as f64).abs());
            let pedal = member.agent().intent().acceleration();
            moves += f64::from((std::mem::replace(&mut pedals[road], pedal) - pedal).abs() > 1e-6);
        }
    }
    [spread, astray, moves / 200.0 / DRIVERS as f64]
}

#[test]
fn people_differ_wander_and_hold_their_pedals_and_ideal_drivers_do_not() {
    for level in [Level::Cognitive, Level::Simplified] {
        let [spread, astray, moves] = foibles(builder().level(level).drivers(Drivers::Personality));
        assert!(spread > 0.15 && (0.2..0.45).contains(&astray) && moves < 0.2, "{spread} {astray} {moves}");
    }
    for ideal in [builder().drivers(Drivers::Personality).ideal(true), builder().drivers(Drivers::Rule)] {
        let [spread, astray, moves] = foibles(ideal);
        assert!(spread == 0.0 && astray < 1e-9 && moves > 0.5, "{spread} {astray} {moves}");
    }
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Nothing;

impl AttentionPolicy<Observation> for Nothing {
    fn select(
        &self,
        _: &SensoryStore<Observation>,
        _: &Interests,
        _: &Gaze,
        _: &mut dyn Rng,
    ) -> Option<ObjectId> {
        None
    }
}

impl Plugin for Nothing {
    const NAME: &'static str = "nothing";
}

/// Drivers come upon a leader at 3 m/s. Returns the mean distance at which they know of it, and their mean hardest braking.
fn approach(builder: SimulationBuilder) -> [f64; 2] {
    let mut simulation = behind_leaders(builder, 400.0, |_| 3.0);
    let mut found = [[0.0_f64; 2]; DRIVERS];
    while simulation.clock().now() < 50.0 {
        simulation.step();
        let leaders_x = simulation.players().next().unwrap().2.centre().x;
        for (member, [distance, braking]) in simulation.members().iter().zip(&mut found) {
            if !member.agent().perceiver().memory().percepts().is_empty() {
                *distance = distance.max(leaders_x - member.body().centre().x);
            }
            *braking = braking.max(-member.body().acceleration());
        }
    }
    [0, 1].map(|figure| found.iter().map(|it| it[figure]).sum::<f64>() / DRIVERS as f64)
}

#[test]
fn a_driver_who_attends_to_nothing_or_has_no_capacity_sees_later_reacts_later_and_brakes_harder() {
    // The mean of one seed's drivers is off by about 0.1 s.
    let reaction_of = |builder: SimulationBuilder| {
        (0..5).map(|seed| reaction_and_gap(builder.clone().seed(seed))[0]).sum::<f64>() / 5.0
    };
    let (reaction, [distance, braking]) = (reaction_of(builder()), approach(builder()));
    let slow_eyes = approach(builder().mapping(fixed("dwell", 1.0)))[0];
    assert!(distance > 270.0 && slow_eyes < distance, "{distance} {slow_eyes}");
    for worse in
        [builder().plugins(Plugins::new().with_attention(Nothing)), builder().mapping(fixed("capacity", 0.0))]
    {
        let (late, [near, hard]) = (reaction_of(worse.clone()), approach(worse));
        assert!(late > reaction + 0.05 && near < 130.0 && hard > braking + 0.2, "{late} {near} {hard}");
    }
}

/// The length of each glance away.
fn glances(builder: SimulationBuilder, leaders_speed: f64) -> Vec<f64> {
    let mut simulation = behind_leaders(builder.inattention(Inattention::Natural), 40.0, |_| leaders_speed);
    let (mut away, mut glances) = ([0.0; DRIVERS], Vec::new());
    while simulation.clock().now() < 95.0 {
        simulation.step();
        for (member, away) in simulation.members().iter().zip(&mut away) {
            if member.agent().is_looking_away() {
                *away += simulation.clock().dt();
            } else if *away > 0.0 {
                glances.push(std::mem::take(away));
            }
        }
    }
    glances
}

#[test]
fn natural_glances_last_as_measured_and_are_rarer_close_behind_somebody() {
    let free: Vec<_> = (0..4).flat_map(|seed| glances(builder().seed(seed), 30.0)).collect();
    let long = free.iter().filter(|&&seconds| seconds > 2.0).count() as f64 / free.len() as f64;
    // Tivesten and Dozza (2014) found 3.4%.
    assert!(free.len() > 800 && (0.02..0.055).contains(&long), "{} {long}", free.len());
    assert!(4 * glances(builder(), 12.0).len() < free.len() / 2);
    assert!(glances(builder().mapping(fixed("distraction", 0.0)), 30.0).is_empty());
}

#[test]
fn cyclists_differ_unless_they_are_ideal() {
    let speeds = |factors| {
        let town = Simulation::builder(Network::town().unwrap())
            .cyclists(20)
            .human_factors(factors)
            .build()
            .unwrap();
        let speeds = || town.members().iter().map(|it| it.body().top_speed());
        speeds().fold(0.0, f64::max) - speeds().fold(99.0, f64::min)
    };
    assert!(speeds(HumanFactors::default()) > 1.0 && speeds(HumanFactors::NONE) == 0.0);
}

#[test]
fn a_rider_of_amber_lights_passes_them_later() {
    let late_entries = |braking| {
        let builder = Simulation::builder(Network::town().unwrap())
            .vehicles(80)
            .mapping(fixed("amber_braking", braking));
        let (mut town, mut lanes, mut count) =
            (builder.build().unwrap(), std::collections::BTreeMap::new(), 0);
        while town.clock().now() < 900.0 {
            town.step();
            for member in town.members() {
                let segment = member.body().place().0;
                let is_late = town
                    .lights()
                    .aspect(town.map(), segment)
                    .is_some_and(|it| it != ca2rve::road_network::Aspect::Green);
                count += u32::from(
                    lanes.insert(member.id(), segment) != Some(segment)
                        && is_late
                        && member.body().speed() > 5.0,
                );
            }
        }
        assert_eq!(town.statistics().collisions, 0);
        count
    };
    let [bold, timid] = [1.0, 4.5].map(late_entries);
    assert!(bold > timid, "{bold} {timid}");
}

#[test]
fn yielding_is_the_share_of_waiting_people_for_whom_a_driver_stops() {
    use ca2rve::road_network::Point3;
    let stops = |yielding| {
        let mut map = straight_roads(DRIVERS, 400.0, 12.0).to_builder();
        let kerb = |road: usize, y: f64| Point3::new(150.0, 50.0 * road as f64 + y, 0.0);
        (0..DRIVERS).for_each(|road| map.crosswalk(kerb(road, -1.75), kerb(road, 1.75), 4.0));
        let mut simulation =
            Simulation::builder(map.build().unwrap()).mapping(fixed("yielding", yielding)).build().unwrap();
        for road in 0..DRIVERS {
            simulation
                .command(&Spawn::new(&format!("car{road}"), &road.to_string(), 10.0).with_speed(10.0).into())
                .unwrap();
            simulation
                .add_walker(ca2rve_simulation::Walk::new(&[kerb(road, -2.6), kerb(road, 3.0)], 0.0).unwrap());
        }
        simulation.run(18.0);
        simulation.members().iter().filter(|it| it.body().centre().x < 150.0).count()
    };
    let [never, half, always] = [0.0, 0.5, 1.0].map(stops);
    assert!(never == 0 && (8..=22).contains(&half) && always == DRIVERS, "{never} {half} {always}");
}

#[test]
fn a_fast_driver_who_has_halted_keeps_its_lane_while_slower_ones_pull_in_ahead() {
    let mut simulation = Simulation::builder(two_lanes(30.0)).threads(1).build().unwrap();
    let hasty = Spawn::new("halted", "right", 600.0).with_profile([-1.0, -1.0, 1.0, -1.0, 1.0]);
    [hasty.into(), Command::Stop("halted".into())].iter().for_each(|it| simulation.command(it).unwrap());
    for number in 0..15 {
        simulation
            .command(&Spawn::new(&format!("car{number}"), "right", 10.0).with_speed(25.0).into())
            .unwrap();
        simulation.run(20.0);
        assert_eq!(simulation.members()[0].body().place().0, lane(&simulation, "right"));
    }
    simulation.run(60.0);
    assert!(simulation.members()[1..].iter().all(|it| it.body().centre().x > 700.0));
}

#[test]
fn nobody_forgets_the_cyclist_whom_it_has_just_failed_to_overtake() {
    let builder = Simulation::builder(Network::grid(2, 800.0).unwrap()).vehicles(50).cyclists(25).wandering();
    let mut simulation = builder.inattention(Inattention::Natural).step(0.2).threads(1).build().unwrap();
    let mut followed = 0;
    for _ in 0..10_000 {
        simulation.step();
        let of = |kind| simulation.members().iter().filter(move |it| it.body().kind() == kind);
        for (car, bicycle) in
            of(VehicleKind::Car).flat_map(|car| of(VehicleKind::Bicycle).map(move |it| (car, it.body())))
        {
            let (body, way) = (car.body(), (bicycle.centre() - car.body().centre()).xy());
            if (0.0..7.0).contains(&body.axis().dot(&way))
                && body.axis().perp(&way).abs() < 0.8
                && bicycle.speed() > 4.0
            {
                followed += 1;
                assert!(
                    !car.agent().is_looking_away()
                        || body.speed() < bicycle.speed() + 3.0
                        || body.acceleration() < 1.0
                );
            }
        }
    }
    assert!(followed > 100, "{followed}");
}

#[test]
fn drivers_hold_their_line_round_a_corner_at_which_nobody_gives_way() {
    let map = ca2rve::road_network::Network::grid(2, 400.0).unwrap();
    let mut square = Simulation::builder(map).vehicles(24).wandering().threads(1).build().unwrap();
    let [mut on_the_straight, mut in_a_corner] = [0.0_f64; 2];
    for _ in 0..3000 {
        square.step();
        for body in square.members().iter().map(|it| it.body()) {
            let (segment, s) = (&square.map()[body.place().0], body.place().1);
            let aside = (body.guide() - segment.line().at(s).0).norm();
            let widest = if segment.junction().is_some() { &mut in_a_corner } else { &mut on_the_straight };
            *widest = widest.max(aside);
        }
    }
    // Conflict zones leave each vehicle 0.1 m.
    assert!(on_the_straight > 0.25 && in_a_corner < 0.1, "{on_the_straight} m and {in_a_corner} m");
}
