//! Vehicles that a host's physics moves. The built-in town's southern street runs along y = -130.

use ca2rve::driver::Errand;
use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve::road_network::{Access, Network, Side, Spline, Splines, Vector2};
use ca2rve_simulation::host::{Axes, BodyState, Chassis, Host};
use ca2rve_simulation::{AgentId, Command, Event, Level, Observer, Simulation};
use rand::{RngExt, SeedableRng};

use crate::dynamics::Rig;
use crate::support::{car, lane, refusal, road, straight_roads, wreck};

fn town(vehicles: usize, seed: u64) -> Simulation {
    Simulation::builder(Network::town().unwrap()).vehicles(vehicles).seed(seed).threads(1).build().unwrap()
}

fn alone(lag: f64) -> (Rig, AgentId) {
    let mut town = town(0, 0);
    let id = town
        .add(car(&town, "mill-station_0", 20.0), Errand::Trip(vec![road(&town, "bridge-circus_0")]))
        .unwrap();
    let mut rig = Rig::new(town, lag);
    rig.attach_all();
    (rig, id)
}

fn has_arrived(rig: &Rig) -> bool {
    let statistics = rig.simulation().statistics();
    (statistics.arrived, statistics.collisions) == (1, 0)
}

#[test]
fn a_town_flows_with_lag_that_nobody_is_told_of_and_on_snow() {
    for (lag, grip, share) in [(0.0, 8.0, 0.9), (0.3, 8.0, 0.9), (0.2, 2.5, 0.6), (0.5, 8.0, 0.85)] {
        let mut kinematic = town(30, 1);
        kinematic.run(120.0);
        let mut rig = Rig::new(town(30, 1), lag);
        rig.chassis.grip = grip;
        rig.attach_all();
        rig.run(120.0);
        let (ratio, on_path) =
            (rig.simulation().metres_driven() / kinematic.metres_driven(), rig.share_on_path());
        assert!(
            ratio > share && on_path > if lag > 0.3 { 0.98 } else { 0.99 },
            "{lag} s, {grip} m/s²: {ratio}, {on_path}"
        );
        assert_eq!(rig.simulation().statistics().collisions, 0, "{lag} s, {grip} m/s²");
    }
}

#[test]
fn every_kind_keeps_to_its_path() {
    for kind in [VehicleKind::Bus, VehicleKind::Truck, VehicleKind::Bicycle] {
        let mut town = town(0, 0);
        let vehicle = Vehicle::new(kind, town.map(), lane(&town, "mill-station_0"), 100.0).unwrap();
        town.add(vehicle, Errand::Trip(vec![road(&town, "circus-park_0")])).unwrap();
        let mut rig = Rig::new(town, 0.2);
        // A bus needs its full lock for this town's corners.
        rig.chassis.steering_lock = 0.9;
        rig.attach_all();
        rig.run(150.0);
        assert!(has_arrived(&rig) && rig.share_on_path() > 0.99, "{kind:?}: {}", rig.share_on_path());
    }
}

#[test]
fn it_is_steady_at_motorway_speed() {
    let mut simulation = Simulation::builder(straight_roads(1, 3000.0, 38.0)).threads(1).build().unwrap();
    let id = simulation.add(car(&simulation, "0", 10.0), Errand::Wander).unwrap();
    let mut rig = Rig::new(simulation, 0.3);
    rig.attach_all();
    rig.run(35.0);
    rig.body(id).velocity.y += 0.7;
    rig.run(25.0);
    assert!(rig.body(id).velocity.x > 30.0 && rig.deviations.iter().all(|&it| it < 0.7));
    assert!(rig.deviations.last().unwrap() < &0.3);
}

#[test]
fn it_stops_and_starts_on_a_hill() {
    let hill = Spline::new("hill", [[0.0, 0.0, 0.0], [300.0, 0.0, 45.0]]);
    for name in ["hill.0_0", "-hill.0_0"] {
        let map = Splines::new(Side::Right).road(hill.clone()).build().unwrap();
        let mut simulation = Simulation::builder(map).threads(1).build().unwrap();
        let id = simulation.add(car(&simulation, name, 10.0), Errand::Wander).unwrap();
        let mut rig = Rig::new(simulation, 0.2);
        rig.attach_all();
        rig.run(10.0);
        rig.host.simulation_mut().command(&Command::Stop(id.into())).unwrap();
        rig.run(12.0);
        let stop = rig.body(id).centre;
        rig.run(5.0);
        assert!((rig.body(id).centre - stop).norm() < 0.01, "{name}");
        rig.host.simulation_mut().command(&Command::Go(id.into())).unwrap();
        rig.run(40.0);
        assert_eq!(rig.simulation().statistics().arrived, 1, "{name}");
    }
}

#[test]
fn one_that_is_held_goes_on_without_a_leap() {
    let (mut rig, id) = alone(0.3);
    rig.run(4.0);
    rig.body(id).is_held = true;
    rig.run(30.0);
    let seen = rig.simulation().member(id).unwrap().body().clone();
    assert!(seen.speed() == 0.0 && (seen.centre().coords.xy() - rig.body(id).centre).norm() < 0.01);
    rig.body(id).is_held = false;
    rig.run(3.0);
    assert!(rig.body(id).velocity.norm() < 8.0);
    rig.run(90.0);
    assert!(has_arrived(&rig));
}

#[test]
fn it_finds_its_way_back_from_anywhere_near() {
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    for case in 0..30 {
        let (mut rig, id) = alone(0.3);
        rig.run(rng.random_range(2.0..25.0));
        let body = rig.body(id);
        body.velocity += Vector2::new(rng.random_range(-12.0..12.0), rng.random_range(-12.0..12.0));
        body.spin += rng.random_range(-4.0..4.0);
        rig.run(240.0);
        assert!(has_arrived(&rig), "case {case}: {:?}", rig.host.poses());
    }
}

#[test]
fn it_backs_away_from_a_wall_that_it_cannot_see() {
    let (mut rig, id) = alone(0.2);
    rig.run(1.0);
    rig.wall = -135.0;
    let body = rig.body(id);
    (body.centre.y, body.yaw, body.velocity) = (-134.9, -1.3, Vector2::zeros());
    rig.run(200.0);
    assert!(has_arrived(&rig), "{:?}", rig.host.poses());
}

#[test]
fn traffic_waits_for_those_who_are_shoved_and_then_flows_again() {
    let mut rig = Rig::new(town(40, 2), 0.2);
    rig.chassis.reports_contact = true;
    rig.attach_all();
    let mut rng = rand_pcg::Pcg32::seed_from_u64(2);
    for number in 0..8 {
        rig.run(15.0);
        let body = rig.body(AgentId::from(number));
        (body.velocity.y, body.spin) =
            (body.velocity.y + rng.random_range(-6.0..6.0), rng.random_range(-3.0..3.0));
    }
    rig.run(180.0);
    let is_stuck = |it: &&ca2rve_simulation::Member| it.body().is_lost() || it.standstill() > 90.0;
    let stuck: Vec<_> = rig.simulation().members().iter().filter(is_stuck).map(|it| it.id()).collect();
    assert!(stuck.is_empty(), "{stuck:?}");
}

#[test]
fn it_reverses_to_park_and_to_get_round_an_obstacle() {
    let (mut rig, id) = alone(0.2);
    rig.host.simulation_mut().command(&Command::park_at(id, "mill-station_0", 21.5)).unwrap();
    let mut gears = Vec::new();
    for _ in 0..90 {
        rig.run(1.0);
        gears.extend(rig.host.actuations().map(|(_, it)| it.gear));
    }
    assert!(gears.contains(&-1) && rig.body(id).centre.y < -132.2, "{}", rig.body(id).centre);
    let van = wreck(rig.simulation(), "mill-station_0", 60.0);
    rig.host.simulation_mut().place(van).unwrap();
    rig.host.simulation_mut().command(&Command::Go(id.into())).unwrap();
    rig.run(150.0);
    assert!(has_arrived(&rig));
}

#[test]
fn physics_is_switched_on_and_off_at_any_moment_without_a_jump() {
    let mut rig = Rig::new(town(30, 3), 0.1);
    for _ in 0..20 {
        rig.attach_all();
        rig.run(3.0);
        let before = rig.host.poses().to_vec();
        before.iter().for_each(|pose| rig.host.detach_chassis(pose.id).unwrap());
        rig.run(0.1);
        for (before, after) in before.iter().zip(rig.host.poses()) {
            let way = (after.position[0] - before.position[0]).hypot(after.position[1] - before.position[1]);
            assert!(way < 0.1 * before.speed + 0.15, "{way} m at {} m/s", before.speed);
        }
        rig.run(2.0);
    }
    assert_eq!(rig.simulation().statistics().collisions, 0);
}

#[test]
fn one_that_is_let_go_off_the_road_drives_back_by_itself() {
    let (mut rig, id) = alone(0.0);
    rig.run(1.0);
    (rig.body(id).centre.y, rig.body(id).yaw) = (-139.0, 2.5);
    rig.run(0.5);
    rig.host.detach_chassis(id).unwrap();
    assert!(rig.host.poses()[0].has_hazard_lights);
    rig.run(150.0);
    assert!(has_arrived(&rig));
}

#[test]
fn bad_reports_are_refused_and_change_nothing() {
    let mut host = Host::new(town(3, 0), Axes::Unreal);
    let [first, second, third] = [0, 1, 2].map(|number| host.poses()[number]);
    let state =
        |pose: ca2rve_simulation::host::Pose| BodyState::new(pose.id, pose.position, pose.yaw, [0.0; 3]);
    let mut weak = Chassis::default();
    weak.grip = 0.0;
    assert!(refusal(host.attach_chassis(first.id, weak)).contains("the grip"));
    [first, second].iter().for_each(|it| host.attach_chassis(it.id, Chassis::default()).unwrap());
    host.step();
    let hash = host.simulation().state_hash();
    type Spoil = fn(&mut BodyState);
    let faults: [(Spoil, &str); 5] = [
        (|it| it.position[2] = f64::NAN, "coordinate"),
        (|it| it.yaw = f64::INFINITY, "heading"),
        (|it| it.velocity[2] = f64::NAN, "speed"),
        (|it| it.velocity[0] = 2e4, "speed"),
        (|it| it.position[0] += 5e3, "distance from the last pose"),
    ];
    for (spoil, cause) in faults {
        let mut wild = state(second);
        spoil(&mut wild);
        let message = refusal(host.report_bodies(&[state(first), wild]));
        assert!(message.contains("vehicle 1") && message.contains(cause), "{message}");
    }
    assert!(refusal(host.report_bodies(&[state(third)])).contains("does not move"));
    assert!(host.report_contact(first.id, Some(AgentId::from(99))).is_err());
    assert_eq!(host.simulation().state_hash(), hash);
}

#[test]
fn a_contact_from_the_host_makes_one_collision_and_a_wreck() {
    let (mut rig, id) = alone(0.0);
    rig.run(5.0);
    (0..3).for_each(|_| rig.host.report_contact(id, None).unwrap());
    rig.run(5.0);
    let is_own = |it: &&Event| matches!(it, Event::Collision { agents, accounts, .. } if *agents == [id; 2] && accounts.len() == 1);
    assert_eq!(rig.events.iter().filter(is_own).count(), 1);
    assert!(rig.body(id).velocity.norm() < 0.01 && rig.host.poses()[0].has_hazard_lights);
}

#[test]
fn a_snapshot_goes_on_alike() {
    let mut rig = Rig::new(town(10, 0), 0.2);
    rig.attach_all();
    rig.run(8.0);
    let mut copy = Rig::new(Simulation::restore(&rig.simulation().snapshot().unwrap(), 1).unwrap(), 0.2);
    copy.bodies = rig.bodies.clone();
    rig.host.step();
    copy.host.step();
    [&mut rig, &mut copy].into_iter().for_each(|it| it.run(8.0));
    assert_eq!(copy.simulation().state_hash(), rig.simulation().state_hash());
}

#[test]
fn it_stays_cognitive_far_from_every_observer() {
    let builder = Simulation::builder(Network::grid(8, 200.0).unwrap()).vehicles(200).threads(1);
    let mut rig = Rig::new(builder.observer(Observer::At([0.0; 3].into())).build().unwrap(), 0.1);
    rig.run(1.0);
    rig.attach_all();
    let ids: Vec<_> = rig.bodies.keys().copied().collect();
    rig.host.set_observers(&[[1400.0, 1400.0, 0.0]]).unwrap();
    rig.run(90.0);
    assert!(!ids.is_empty() && ids.iter().all(|&id| rig.simulation().level_of(id) == Some(Level::Cognitive)));
    assert_eq!(rig.simulation().statistics().collisions, 0);
    let map = rig.simulation().map();
    assert!(
        rig.bodies
            .values()
            .all(|it| !map.lanes_near(it.centre.push(0.0).into(), 1.5, Access::CAR).is_empty())
    );
}

#[test]
fn every_hand_back_at_an_unchanged_pose_is_taken() {
    let mut town = town(30, 4);
    for _ in 0..60 {
        town.run(2.0);
        for id in town.members().iter().map(|it| it.id()).collect::<Vec<_>>() {
            town.take_over(id).unwrap();
            town.hand_back(id).unwrap();
        }
    }
    assert!(town.statistics().collisions == 0 && town.metres_driven() > 30.0 * 120.0 * 4.0);
}

#[test]
fn one_that_has_coasted_into_a_junction_is_handed_back_there() {
    let mut town = town(0, 0);
    let id = town
        .add(car(&town, "mill-station_0", 20.0), Errand::Trip(vec![road(&town, "bridge-circus_0")]))
        .unwrap();
    while town.map()[town.member(id).unwrap().body().place().0].road().is_some() {
        town.step();
    }
    town.take_over(id).unwrap();
    town.run(0.3);
    town.hand_back(id).unwrap();
    town.run(90.0);
    assert_eq!(town.statistics().arrived, 1);
}
