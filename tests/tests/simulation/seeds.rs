//! What is drawn for one agent does not depend on any other.

use std::collections::BTreeMap;

use ca2rve::personality::Profile;
use ca2rve::road_network::Network;
use ca2rve_simulation::{AgentId, Event, Simulation, Trip};

use crate::support::{road, straight_roads};

/// The step at which each agent came onto the road, and its traits at that moment.
type Departures = BTreeMap<AgentId, (u64, Profile)>;

fn departures(simulation: &mut Simulation, steps: u32) -> Departures {
    let mut found = Departures::new();
    for _ in 0..steps {
        simulation.step();
        for event in simulation.events() {
            if let Event::Departed(id) = *event {
                let profile = simulation.member(id).unwrap().agent().character().profile().clone();
                found.insert(id, (simulation.clock().steps(), profile));
            }
        }
    }
    found
}

fn traits(simulation: &Simulation) -> BTreeMap<AgentId, Profile> {
    simulation.members().iter().map(|it| (it.id(), it.agent().character().profile().clone())).collect()
}

/// Takes the agent's agreeableness to the farther end of the scale.
fn change_one_trait(simulation: &mut Simulation, id: AgentId) {
    let mut values = traits(simulation)[&id].values().to_vec();
    values[3] = -values[3].signum();
    simulation.set_profile(id, Profile::new(&values).unwrap()).unwrap();
}

#[test]
fn changing_one_trait_changes_no_departure_and_no_later_personality() {
    let run = |change: bool| {
        let mut simulation = Simulation::builder(straight_roads(1, 3000.0, 13.9)).threads(1).build().unwrap();
        let way = vec![road(&simulation, "0")];
        let mut schedule = |number| simulation.schedule(Trip::new(10.0 * f64::from(number), way.clone()));
        let ids: Vec<_> = (0..12).map(|number| schedule(number).unwrap()).collect();
        simulation.step();
        if change {
            change_one_trait(&mut simulation, ids[0]);
        }
        (departures(&mut simulation, 1200), simulation.member(ids[0]).unwrap().body().odometer())
    };
    let ((plain, metres), (changed, other_metres)) = (run(false), run(true));
    assert!((metres - other_metres).abs() > 10.0, "the change had no effect");
    assert_eq!(plain.len(), 11);
    assert_eq!(plain, changed);
}

fn town(seed: u64) -> Simulation {
    Simulation::builder(Network::town().unwrap()).vehicles(60).seed(seed).threads(1).build().unwrap()
}

#[test]
fn changing_one_trait_leaves_all_other_drivers_of_a_town_as_they_were() {
    let (mut plain, mut changed) = (town(3), town(3));
    let odd_one = plain.members()[7].id();
    change_one_trait(&mut changed, odd_one);
    plain.run(60.0);
    changed.run(60.0);
    let (before, after) = (traits(&plain), traits(&changed));
    let differing: Vec<_> = before.keys().filter(|id| before.get(id) != after.get(id)).collect();
    assert_eq!(differing, [&odd_one]);
}

#[test]
fn another_seed_gives_other_personalities() {
    let (one, other) = (traits(&town(3)), traits(&town(4)));
    assert_eq!(one.values().zip(other.values()).filter(|(a, b)| a != b).count(), 60);
}

/// A group's tree is run as a flowchart, and the default one as plain code.
#[test]
fn the_stock_tree_drives_alike_however_it_is_run() {
    use ca2rve::personality::Population;

    let builder = || {
        let town = Simulation::builder(ca2rve::road_network::Network::town().unwrap());
        town.vehicles(80).cyclists(8).pedestrians(20).drivers(ca2rve_simulation::Drivers::Rule).threads(1)
    };
    let group = ca2rve_simulation::Group::new(Population::default(), 1.0);
    let [plain, charted] = [builder(), builder().group(group)].map(|builder| {
        let mut town = builder.build().unwrap();
        town.run(120.0);
        town.members().iter().map(|it| (it.id(), it.body().centre())).collect::<Vec<_>>()
    });
    assert_eq!(plain, charted);
}
