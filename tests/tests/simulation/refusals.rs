//! A call that fails says why, and changes nothing.

use ca2rve::driver::Errand;
use ca2rve::emotion::Incident;
use ca2rve::personality::Profile;
use ca2rve::road_network::Network;
use ca2rve_simulation::{AgentId, Simulation, SimulationError, Trip};

use crate::support::{car, refusal, road, straight_roads, wreck};

/// Two roads that never meet, with a car 100 m along the first, and the id of one that has gone.
fn scene() -> (Simulation, AgentId) {
    let mut simulation = Simulation::builder(straight_roads(2, 500.0, 13.9)).threads(1).build().unwrap();
    let [_, gone] =
        ["0", "1"].map(|lane| simulation.add(car(&simulation, lane, 100.0), Errand::Wander).unwrap());
    simulation.remove(gone).unwrap();
    simulation.step();
    (simulation, gone)
}

fn is_refused<T>(words: &str, call: impl FnOnce(&mut Simulation, AgentId) -> Result<T, SimulationError>) {
    let ((mut simulation, gone), (mut untouched, _)) = (scene(), scene());
    let message = refusal(call(&mut simulation, gone));
    assert!(message.contains(words), "{message}");
    assert_eq!(simulation.state_hash(), untouched.state_hash(), "{message}");
    assert_eq!(simulation.events(), untouched.events(), "{message}");
    simulation.run(2.0);
    untouched.run(2.0);
    assert_eq!(simulation.state_hash(), untouched.state_hash(), "{message}");
}

#[test]
fn nothing_is_added_where_a_car_stands() {
    is_refused("no room at 101.0 m on lane 0", |it, _| it.add(car(it, "0", 101.0), Errand::Wander));
    is_refused("no room at 99.0 m on lane 0", |it, _| it.place(wreck(it, "0", 99.0)));
}

#[test]
fn an_agent_that_has_gone_is_unknown() {
    is_refused("no agent 1", Simulation::remove);
    is_refused("no agent 1", |it, gone| it.set_profile(gone, Profile::default()));
    is_refused("no agent 1", |it, gone| it.inject(gone, &Incident::new(&[1.0, 0.0]).unwrap()));
}

#[test]
fn a_trip_that_cannot_be_driven_is_named() {
    let (roads, _) = scene();
    let (first, second) = (road(&roads, "0"), road(&roads, "1"));
    let foreign = Network::grid(2, 100.0).unwrap().roads().last().unwrap().0;
    for (trip, cause) in [
        (Trip::new(0.0, vec![first, second]), "a car cannot get from 0 to 1"),
        (Trip::new(0.0, vec![]), "it needs one or more roads"),
        (Trip::new(0.0, vec![foreign]), "it needs one or more roads, all of this map"),
        (Trip::new(f64::NAN, vec![first]), "its time"),
        (Trip::new(0.0, vec![first]).with_top_speed(-1.0), "the top speed"),
    ] {
        is_refused(&format!("vehicle lost: {cause}"), |it, _| it.schedule(trip.named("lost")));
    }
}

#[test]
fn too_many_vehicles_are_refused_with_the_number_that_fits() {
    let builder = Simulation::builder(straight_roads(1, 100.0, 13.9)).threads(1);
    let message = refusal(builder.clone().vehicles(1000).build());
    let room = message.strip_prefix("1000 vehicles do not fit: this map has room for ").expect(&message);
    let room: usize = room.parse().unwrap();
    // 100 m hold at most 14 cars of 5 m with gaps of 2 m.
    assert!((8..=14).contains(&room), "{message}");
    assert!(builder.clone().vehicles(room + 1).build().is_err());
    let mut full = builder.vehicles(room).build().unwrap();
    assert_eq!(full.members().len(), room);
    full.run(10.0);
    assert_eq!(full.statistics().collisions, 0);
}
