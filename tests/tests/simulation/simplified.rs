//! The simplified level thinks less often than it follows, and drives as the cognitive one does.

use ca2rve::driver::Errand;
use ca2rve::road_network::Network;
use ca2rve_simulation::{Command, Drivers, Level, Simulation};

use crate::support::{car, straight_roads};

#[test]
fn it_follows_a_braking_leader_step_by_step_as_a_cognitive_driver_does() {
    // The leader begins to brake in each of the five steps between two thoughts.
    for delay in 0..5 {
        let [cognitive, simplified] = [Level::Cognitive, Level::Simplified].map(|level| {
            let builder = Simulation::builder(straight_roads(1, 2000.0, 14.0)).drivers(Drivers::Rule);
            let mut road = builder.level(level).threads(1).build().unwrap();
            let [leader, follower] =
                [40.0, 15.0].map(|s| road.add(car(&road, "0", s), Errand::Wander).unwrap());
            road.command(&Command::speed(leader, Some(10.0))).unwrap();
            road.run(60.0 + 0.1 * f64::from(delay));
            road.command(&Command::speed(leader, Some(0.1))).unwrap();
            let step = |_| {
                road.step();
                road.member(follower).unwrap().body().acceleration()
            };
            (0..80).map(step).collect::<Vec<_>>()
        });
        assert!(cognitive.iter().any(|&acceleration| acceleration < -1.0));
        for (step, (one, other)) in cognitive.iter().zip(simplified).enumerate() {
            assert!((one - other).abs() < 0.01, "{one} and {other} at step {step}");
        }
    }
}

#[test]
fn a_town_gets_as_far_as_with_cognitive_drivers() {
    let [cognitive, simplified] = [Level::Cognitive, Level::Simplified].map(|level| {
        let builder = Simulation::builder(Network::town().unwrap()).vehicles(100).cyclists(10).level(level);
        let mut town = builder.threads(1).build().unwrap();
        town.run(600.0);
        assert_eq!(town.statistics().collisions, 0);
        town.metres_driven()
    });
    assert!((simplified / cognitive - 1.0).abs() < 0.1, "{simplified} m against {cognitive} m");
}

/// A restored world is frozen from nothing, and a running one from the step before.
#[test]
fn the_frozen_world_does_not_depend_on_its_past() {
    for level in [Level::Cognitive, Level::Simplified] {
        let builder = Simulation::builder(Network::town().unwrap()).vehicles(400).cyclists(20).level(level);
        let mut town = builder.threads(2).build().unwrap();
        for _ in 0..6 {
            town.run(9.3);
            let mut restored = Simulation::restore(&town.snapshot().unwrap(), 1).unwrap();
            town.run(3.0);
            restored.run(3.0);
            assert_eq!(town.state_hash(), restored.state_hash(), "{level:?}");
        }
    }
}
