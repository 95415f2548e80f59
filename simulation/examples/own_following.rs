//! A following law of one's own: an adaptive cruise control that keeps a time gap of 0.6 s.
//!
//! `cargo run -p ca2rve-simulation --example own_following`

use ca2rve::driver::{Errand, Plugin, Plugins, TaskParameters};
use ca2rve::personality::{Mapping, TaskParameter};
use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve::road_network::{Dimensions, NetworkBuilder, SegmentSpec, Side};
use ca2rve::traffic_models::{Follower, FollowingLaw, Leader};
use ca2rve_simulation::{Command, Simulation};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
struct CruiseControl {
    time_gap: f64,
}

impl FollowingLaw for CruiseControl {
    fn acceleration(&self, me: Follower, leader: Option<Leader>) -> f64 {
        let free = (0.4 * (me.desired_speed() - me.speed())).min(2.0);
        let Some(leader) = leader else { return free };
        let spare = leader.gap() - (self.time_gap * me.speed()).max(2.0);
        free.min(0.3 * spare + 1.2 * (leader.speed() - me.speed()))
    }
}

impl Plugin for CruiseControl {
    const NAME: &'static str = "cruise control";

    fn take_parameters(&mut self, parameters: &TaskParameters<'_>) {
        self.time_gap = parameters.get("time_gap").unwrap_or(self.time_gap);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut map = NetworkBuilder::new(Side::Right);
    let road = map.road("road");
    let lane =
        map.lane(road, SegmentSpec::through("lane", &[[0.0, 0.0], [5000.0, 0.0]], 3.5).speed_limit(30.0));

    // A task parameter of our own. With other coefficients it would follow each driver's traits.
    let mut mapping = Mapping::new();
    mapping.insert("time_gap", TaskParameter::linear(0.6, &[0.0; 5], 0.3..=3.0)?);
    let plugins = Plugins::new().with_following(CruiseControl { time_gap: 1.5 });
    let mut simulation =
        Simulation::builder(map.build()?).mapping(mapping).plugins(plugins.clone()).build()?;
    assert!(simulation.warnings().is_empty());

    let mut cars = Vec::new();
    for place in [200.0, 150.0, 100.0, 50.0] {
        cars.push(
            simulation.add(Vehicle::new(VehicleKind::Car, simulation.map(), lane, place)?, Errand::Wander)?,
        );
    }
    simulation.command(&Command::speed(cars[0], Some(20.0)))?;
    simulation.run(60.0);

    // A snapshot holds each driver's clone of the law, and needs its type back.
    let saved = simulation.snapshot()?;
    assert!(Simulation::restore(&saved, 1).is_err_and(|error| error.to_string().contains("cruise control")));
    let mut simulation = Simulation::restorer().plugins(plugins).restore(&saved)?;
    simulation.run(60.0);

    let bodies: Vec<_> =
        cars.iter().filter_map(|&car| simulation.member(car)).map(|car| car.body()).collect();
    assert_eq!(bodies.len(), 4);
    for pair in bodies.windows(2) {
        let seconds = (pair[0].centre().x - pair[1].centre().x - Dimensions::CAR.length()) / pair[1].speed();
        println!("{seconds:.3} s behind its leader, at {:.1} m/s", pair[1].speed());
        assert!((seconds - 0.6).abs() < 0.01);
    }
    Ok(())
}
