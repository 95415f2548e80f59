//! A snapshot that was written once, and that later versions must still read.
//!
//! `cargo test --workspace -- --ignored rewrite_the_frozen_sample` writes it anew. Once its format is released,
//! a change of format needs a new version number and a sample of its own instead.

use ca2rve::driver::Errand;
use ca2rve::road_network::Network;
use ca2rve_simulation::{Simulation, Trip};

use crate::support::{car, road, wreck};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/v1.snapshot");

#[test]
fn the_frozen_sample_restores_and_drives_on() {
    let bytes = std::fs::read(SAMPLE).unwrap();
    assert!(bytes.len() < 30_000);
    let mut simulation = Simulation::restore(&bytes, 1).unwrap();
    assert_eq!((simulation.clock().steps(), simulation.members().len()), (50, 3));
    assert_eq!((simulation.map().junctions().len(), simulation.trips_to_come()), (4, 1));
    // The lane begins 8 m east of the junction at the origin, and 1.75 m to the south.
    let wrecks: Vec<_> = simulation.obstacles().map(|(_, it)| [it.centre().x, it.centre().y]).collect();
    assert_eq!(wrecks, [[100.0, -1.75]]);

    let before = simulation.metres_driven();
    simulation.run(60.0);
    assert!(simulation.metres_driven() > before + 600.0);
    assert_eq!((simulation.statistics().departed, simulation.statistics().collisions), (4, 0));
}

#[test]
#[ignore = "it rewrites the sample"]
fn rewrite_the_frozen_sample() {
    let mut simulation = Simulation::builder(Network::grid(2, 200.0).unwrap()).threads(1).build().unwrap();
    simulation.place(wreck(&simulation, "0.0-1.0_0", 92.0)).unwrap();
    for (lane, s) in [("0.0-1.0_0", 15.0), ("1.0-1.1_0", 20.0), ("1.0-1.1_0", 40.0)] {
        simulation.add(car(&simulation, lane, s), Errand::Wander).unwrap();
    }
    simulation.schedule(Trip::new(20.0, vec![road(&simulation, "0.0-0.1_0")]).named("late")).unwrap();
    simulation.run(5.0);
    std::fs::write(SAMPLE, simulation.snapshot().unwrap()).unwrap();
    assert_eq!(Simulation::restore(&std::fs::read(SAMPLE).unwrap(), 1).unwrap().members().len(), 3);
}
