//! Snapshots that were written once, and that later versions must still read.
//!
//! `cargo test --workspace -- --ignored write_missing_samples` writes those whose files are missing. A change of format
//! needs a new version number, and samples of its own.

use std::path::{Path, PathBuf};

use ca2rve::driver::{Errand, Motorist};
use ca2rve::road::Player;
use ca2rve::road_network::{Network, Point3};
use ca2rve_simulation::{Condition, Detail, Event, Observer, QueuedGrid, Simulation, Trigger, Trip};

use crate::support::{car, refusal, road, wreck};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(name)
}

#[test]
fn the_frozen_sample_restores_and_drives_on() {
    let bytes = std::fs::read(sample("v1.snapshot")).unwrap();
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
fn the_frozen_town_keeps_its_levels_people_player_and_trigger() {
    let mut town = Simulation::restore(&std::fs::read(sample("v1-town.snapshot")).unwrap(), 1).unwrap();
    let census = town.census();
    assert!(census.cognitive > 0 && census.simplified > 0 && census.mesoscopic > 0, "{census:?}");
    assert_eq!((town.running(), town.pedestrians().count()), (44, 6));
    assert_eq!(town.players().map(|(_, name, _)| name).collect::<Vec<_>>(), [Some("trainee")]);
    let fired = (0..200).position(|_| {
        town.step();
        town.events().iter().any(|event| matches!(event, Event::Triggered(name) if &**name == "later"))
    });
    assert_eq!(fired.map(|_| town.clock().now().round()), Some(40.0));
}

#[test]
fn the_frozen_grid_keeps_its_queues() {
    let mut grid = QueuedGrid::restore(&std::fs::read(sample("v1-grid.snapshot")).unwrap()).unwrap();
    assert_eq!((grid.clock().steps(), grid.census().mesoscopic), (100, 40));
    (0..3000).for_each(|_| grid.step());
    assert_eq!(grid.census().mesoscopic, 40);
    assert!(grid.statistics().longest_standstill < 60.0);
}

#[test]
fn the_frozen_agent_opens_and_a_later_version_is_refused() {
    let mut bytes = std::fs::read(sample("v1-agent.snapshot")).unwrap();
    let agent: Motorist = postcard::from_bytes(&bytes).unwrap();
    assert!(agent.body().speed() > 1.0 && agent.intent().course().count() > 0);
    assert!(agent.perceiver().memory().percepts().iter().any(|it| it.data().role() == "leader"));
    bytes[0] = 2;
    assert!(postcard::from_bytes::<Motorist>(&bytes).is_err());
    assert!(refusal(serde_json::from_str::<Motorist>(r#"{"version": 2}"#)).contains("version is 2"));
}

#[test]
#[ignore = "it writes samples"]
fn write_missing_samples() {
    let mut grid = QueuedGrid::builder(3, 100.0).vehicles(40).build().unwrap();
    (0..100).for_each(|_| grid.step());
    let samples = [
        ("v1.snapshot", few_cars().snapshot()),
        ("v1-town.snapshot", busy_town().snapshot()),
        ("v1-grid.snapshot", grid.snapshot()),
        ("v1-agent.snapshot", Ok(postcard::to_extend(few_cars().members()[1].agent(), Vec::new()).unwrap())),
    ];
    for (name, bytes) in samples.into_iter().filter(|(name, _)| !sample(name).exists()) {
        std::fs::write(sample(name), bytes.unwrap()).unwrap();
    }
}

fn busy_town() -> Simulation {
    let eye = Point3::new(0.0, -140.0, 0.0);
    let builder = Simulation::builder(Network::town().unwrap()).vehicles(40).cyclists(4).pedestrians(6);
    let detail = Detail::default().with_near(120.0).with_visible(130.0).with_margin(50.0);
    let mut town = builder.observer(Observer::At(eye)).detail(detail).threads(1).build().unwrap();
    town.add_player("trainee", Player::new(None).at(eye, 0.0, 0.0).unwrap()).unwrap();
    town.add_trigger(Trigger::new("later", Condition::Time(40.0), Vec::new())).unwrap();
    town.run(30.0);
    town
}

fn few_cars() -> Simulation {
    let mut simulation = Simulation::builder(Network::grid(2, 200.0).unwrap()).threads(1).build().unwrap();
    simulation.place(wreck(&simulation, "0.0-1.0_0", 92.0)).unwrap();
    for (lane, s) in [("0.0-1.0_0", 15.0), ("1.0-1.1_0", 20.0), ("1.0-1.1_0", 40.0)] {
        simulation.add(car(&simulation, lane, s), Errand::Wander).unwrap();
    }
    simulation.schedule(Trip::new(20.0, vec![road(&simulation, "0.0-0.1_0")]).named("late")).unwrap();
    simulation.run(5.0);
    simulation
}
