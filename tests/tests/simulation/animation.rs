//! What poses carry for an animator.

use ca2rve::driver::Errand;
use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve::road_network::{Network, Point3, Side, Spline, Splines};
use ca2rve_simulation::host::{Activity, Axes, Host, Kind, Pose};
use ca2rve_simulation::{Command, Simulation, Walk};

use crate::support::lane;

fn alone_on(spline: Spline, kind: VehicleKind, axes: Axes) -> Host {
    let map = Splines::new(Side::Right).road(spline).build().unwrap();
    let mut simulation = Simulation::builder(map).threads(1).ideal(true).build().unwrap();
    let vehicle = Vehicle::new(kind, simulation.map(), lane(&simulation, "road.0_0"), 20.0).unwrap();
    simulation.add(vehicle, Errand::Wander).unwrap();
    Host::new(simulation, axes)
}

#[test]
fn a_bus_stands_on_a_slope_with_its_nose_up() {
    let mut host = alone_on(Spline::new("road", [[0.0; 3], [400.0, 0.0, 40.0]]), VehicleKind::Bus, Axes::Map);
    for _ in 0..100 {
        let bus = host.poses()[0];
        assert!(
            (bus.position[2] - 0.1 * bus.position[0]).abs() < 0.01
                && (bus.pitch - 0.1_f64.atan()).abs() < 1e-3
        );
        host.advance(0.13).unwrap();
    }
}

#[test]
fn on_a_circle_the_wheels_and_the_lean_are_those_of_the_textbook() {
    // To the left, with the lane 1.75 m farther out.
    let arc = (0..=20)
        .map(|step| (f64::from(step) / 4.0).sin_cos())
        .map(|(sin, cos)| [40.0 * cos, 40.0 * sin, 0.0]);
    let settled = |kind, axes| {
        let mut host = alone_on(Spline::new("road", arc.clone()), kind, axes);
        host.advance(12.0).unwrap();
        host.poses()[0]
    };
    let (car, bicycle) = (settled(VehicleKind::Car, Axes::Map), settled(VehicleKind::Bicycle, Axes::Map));
    assert!((car.steering / (2.8_f64 / 41.75).asin() - 1.0).abs() < 0.1 && car.roll > 0.0, "{car:?}");
    assert!((bicycle.roll / -(bicycle.speed.powi(2) / 42.3 / 9.81).atan() - 1.0).abs() < 0.15, "{bicycle:?}");
    assert_eq!(settled(VehicleKind::Car, Axes::Unity).steering, -car.steering);
}

#[test]
fn wheels_and_people_turn_smoothly_and_people_show_what_they_do() {
    let builder =
        Simulation::builder(Network::town().unwrap()).vehicles(20).cyclists(5).pedestrians(60).threads(1);
    let mut host = Host::new(builder.build().unwrap(), Axes::Map);
    let there_and_back = [0.0, 5.0, 0.0, 5.0].map(|x| Point3::new(x, 60.0, 0.0));
    host.simulation_mut().add_walker(Walk::new(&there_and_back, 1.4).unwrap());
    let (mut before, mut seen): (Vec<Pose>, Vec<Pose>) = (host.poses().to_vec(), Vec::new());
    for _ in 0..1200 {
        host.step();
        for now in host.poses() {
            let Some(then) = before.iter().find(|it| it.id == now.id) else { continue };
            assert!((now.yaw - then.yaw).cos() > 24.0_f64.to_radians().cos(), "{then:?} {now:?}");
            assert!((now.steering - then.steering).abs() < 0.121);
        }
        before = host.poses().to_vec();
        seen.extend(before.iter().filter(|it| it.kind == Kind::Pedestrian));
    }
    for activity in [Activity::Moving, Activity::WaitingToCross, Activity::Crossing] {
        assert!(seen.iter().any(|it| it.activity == activity), "{activity:?}");
    }
    assert!(seen.iter().any(|it| it.gaze.abs() > 0.5) && seen.iter().any(|it| it.emotion[0] > 0.0));
}

#[test]
fn lights_show_reversing_parking_and_an_emergency() {
    let street = || Spline::new("road", [[0.0; 3], [400.0, 0.0, 0.0]]);
    let mut host = alone_on(street(), VehicleKind::Car, Axes::Map);
    let id = host.poses()[0].id;
    host.simulation_mut().command(&Command::park_at(id, "road.0_0", 21.5)).unwrap();
    let poses: Vec<_> = (0..600).map(|_| host.advance(0.1).map(|_| host.poses()[0]).unwrap()).collect();
    assert!(
        poses.iter().any(|it| it.speed < 0.0) && poses.iter().all(|it| it.is_reversing || it.speed >= 0.0)
    );
    assert!(poses[599].activity == Activity::Parked && !poses[599].has_siren && !poses[599].is_reversing);
    assert!(alone_on(street(), VehicleKind::Emergency, Axes::Map).poses()[0].has_siren);
}
