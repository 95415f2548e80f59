//! Frames decide when steps are taken, and never what happens in them.

use ca2rve::road_network::{Network, Point3};
use ca2rve_simulation::host::{Axes, Host, Kind, Pose};
use ca2rve_simulation::{Command, Event, Observer, Simulation, SimulationError, Spawn, Walk};

fn town() -> Simulation {
    Simulation::builder(Network::town().unwrap()).vehicles(40).cyclists(4).seed(3).threads(1).build().unwrap()
}

fn empty_grid(axes: Axes) -> Host {
    Host::new(Simulation::builder(Network::grid(2, 300.0).unwrap()).threads(1).build().unwrap(), axes)
}

fn distance(a: &Pose, b: &Pose) -> f64 {
    (Point3::from(a.position) - Point3::from(b.position)).norm()
}

#[test]
fn every_frame_rate_gives_the_hash_and_the_events_of_plain_steps() {
    let mut plain = town();
    let mut expected = plain.events().to_vec();
    for _ in 0..600 {
        plain.step();
        expected.extend_from_slice(plain.events());
    }
    for rate in [3_u16, 30, 60, 144] {
        let (mut host, mut events) = (Host::new(town(), Axes::Unity), Vec::new());
        for _ in 0..60 * rate {
            // Engines keep frame times in an f32.
            host.advance(f64::from(1.0 / f32::from(rate))).unwrap();
            host.poses();
            events.extend(host.events().iter().map(|timed| timed.event.clone()));
        }
        assert_eq!(host.simulation().state_hash(), plain.state_hash(), "at {rate} Hz");
        assert_eq!(events, expected, "at {rate} Hz");
    }
}

#[test]
fn bodies_move_and_turn_a_little_in_every_frame() {
    let (mut host, frame) = (Host::new(town(), Axes::Bevy), 1.0 / 144.0);
    let mut before = host.poses().to_vec();
    for _ in 0..144 * 40 {
        host.advance(frame).unwrap();
        for pose in host.poses() {
            let Some(earlier) = before.iter().find(|it| it.id == pose.id) else { continue };
            assert!(distance(pose, earlier) <= (1.5 * pose.speed + 1.0) * frame, "{earlier:?} {pose:?}");
            assert!((pose.yaw - earlier.yaw).cos() > 0.999, "{earlier:?} {pose:?}");
        }
        before = host.poses().to_vec();
    }
    assert!(before.is_sorted_by_key(|pose| pose.id) && before.iter().any(|pose| pose.speed > 5.0));
}

#[test]
fn a_walker_is_shown_where_it_is_at_the_time_of_the_host() {
    let mut host = empty_grid(Axes::Unreal);
    let path = [Point3::new(50.0, 50.0, 0.0), Point3::new(50.0, 90.0, 0.0)];
    host.simulation_mut().add_walker(Walk::new(&path, 2.0).unwrap());
    for frame in 1..50 {
        host.advance(0.037).unwrap();
        let (time, pose) = (0.037 * f64::from(frame), host.poses()[0]);
        assert!((host.time() - time).abs() < 1e-9);
        assert!((pose.position[1] + 100.0 * (50.0 + 2.0 * time)).abs() < 1e-6, "{pose:?}");
        assert_eq!((pose.kind, pose.speed, pose.yaw.to_degrees()), (Kind::Pedestrian, 200.0, -90.0));
    }
}

#[test]
fn a_player_is_where_the_host_has_it_at_any_frame_rate_and_coasts_once_left_alone() {
    for rate in [7, 60] {
        let (mut host, east) = (empty_grid(Axes::Unity), 90_f64.to_radians());
        let id = host.add_player("me", Kind::Car, [20.0, 0.0, -1.75], east).unwrap();
        for _ in 0..3 * rate {
            host.move_player(id, [20.0 + 10.0 * host.time(), 0.0, -1.75], east, 10.0).unwrap();
            host.advance(1.0 / f64::from(rate)).unwrap();
            let pose = host.poses()[0];
            assert!(
                pose.is_player && (pose.position[0] - 20.0 - 10.0 * host.time()).abs() < 1e-6,
                "{pose:?}"
            );
        }
        host.advance(10.0).unwrap();
        assert_eq!(host.poses()[0].speed, 0.0);
    }
}

#[test]
fn a_command_between_frames_is_reported_once_and_an_obstacle_stops_its_driver() {
    let mut host = empty_grid(Axes::Godot);
    let spawn = Command::from(Spawn::new("a", "0.0-1.0_0", 10.0));
    host.simulation_mut().command(&spawn).unwrap();
    let barrier = host.add_obstacle([100.0, 0.0, 1.75], [1.0, 3.0]).unwrap();
    host.add_obstacle([100.0, 0.0, -1.75], [1.0, 3.0]).unwrap();
    let mut departures = 0;
    for _ in 0..2000 {
        host.advance(0.01).unwrap();
        departures += host.events().iter().filter(|it| matches!(it.event, Event::Departed(_))).count();
    }
    let poses = host.poses();
    assert_eq!((departures, poses[1].id, poses[1].kind), (1, barrier, Kind::Obstacle));
    assert!((60.0..98.0).contains(&poses[0].position[0]), "{:?}", poses[0]);
}

#[test]
fn the_ray_casts_of_the_host_leave_fewer_bodies() {
    let bodies = [false, true].map(|is_walled_in| {
        let builder = Simulation::builder(Network::grid(6, 150.0).unwrap()).vehicles(200).threads(1);
        let detail = ca2rve_simulation::Detail::default().with_near(20.0).with_margin(50.0);
        let simulation = builder.detail(detail).observer(Observer::At(Point3::origin())).build().unwrap();
        let mut host = Host::new(simulation, Axes::Bevy);
        host.set_observers(&[[300.0, 0.0, -300.0]]).unwrap();
        host.bake_visibility(
            |from, to| is_walled_in && (from[0] - to[0]).hypot(from[2] - to[2]) > 20.0,
            100.0,
            300.0,
        )
        .unwrap();
        host.advance(10.0).unwrap();
        host.poses().len()
    });
    assert!(0 < bodies[1] && bodies[1] < bodies[0], "{bodies:?}");
}

#[test]
fn bad_numbers_are_refused_and_change_nothing() {
    let mut host = Host::new(town(), Axes::Map);
    let id = host.add_player("me", Kind::Pedestrian, [0.0; 3], 0.0).unwrap();
    let hash = host.simulation().state_hash();
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        assert!(host.advance(bad).is_err());
        assert!(host.move_player(id, [0.0, bad, 0.0], 0.0, 0.0).is_err());
        assert!(host.add_player("you", Kind::Car, [bad; 3], 0.0).is_err());
        assert!(host.add_prop([0.0; 3], 0.0, [bad; 3]).is_err());
        assert!(host.add_obstacle([bad; 3], [1.0; 2]).is_err());
    }
    assert!(matches!(
        host.move_player(999.into(), [0.0; 3], 0.0, 0.0),
        Err(SimulationError::UnknownAgent(_))
    ));
    assert_eq!((host.simulation().state_hash(), host.time()), (hash, 0.0));
}

#[test]
fn a_player_who_is_put_elsewhere_is_never_drawn_on_the_way() {
    let mut host = empty_grid(Axes::Unreal);
    let (here, there) = ([2000.0, 0.0, 0.0], [18_000.0, 0.0, 0.0]);
    let id = host.add_player("you", Kind::Car, here, 0.0).unwrap();
    for frame in 0..30 {
        host.move_player(id, if frame < 12 { here } else { there }, 0.0, 0.0).unwrap();
        host.advance(1.0 / 60.0).unwrap();
        assert_eq!(host.poses()[0].position, if frame < 12 { here } else { there }, "in frame {frame}");
    }
}
