//! The number of threads changes no result.

use ca2rve::road_network::Network;
use ca2rve_simulation::Simulation;

/// Enough for a step to be shared out among threads.
const VEHICLES: usize = 500;

fn runs_alike_on_one_and_two_threads(map: Network) {
    let builder = Simulation::builder(map).vehicles(VEHICLES).seed(11);
    let [mut one, mut two] = [1, 2].map(|threads| builder.clone().threads(threads).build().unwrap());
    let start = one.state_hash();
    for step in 0..400 {
        one.step();
        two.step();
        assert_eq!(one.events(), two.events(), "at step {step}");
    }
    assert_eq!(one.members().len(), VEHICLES);
    assert_ne!(one.state_hash(), start);
    assert_eq!(one.state_hash(), two.state_hash());
}

#[test]
fn a_grid_runs_alike_on_one_and_two_threads() {
    runs_alike_on_one_and_two_threads(Network::grid(6, 150.0).unwrap());
}

#[test]
fn the_town_runs_alike_on_one_and_two_threads() {
    runs_alike_on_one_and_two_threads(Network::town().unwrap());
}

#[test]
fn a_host_may_freeze_on_one_thread_between_parallel_steps() {
    let builder = Simulation::builder(Network::grid(6, 150.0).unwrap()).vehicles(VEHICLES);
    let [one, two] = [1, 2].map(|threads| {
        let mut simulation = builder.clone().threads(threads).build().unwrap();
        for _ in 0..10 {
            simulation.run(1.0);
            simulation.remove(simulation.members()[7].id()).unwrap();
        }
        simulation.state_hash()
    });
    assert_eq!(one, two);
}
