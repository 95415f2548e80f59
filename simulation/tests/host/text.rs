//! Options, commands and events as text.

use ca2rve::road_network::Network;
use ca2rve_simulation::host::{Axes, Host, Individual, Kind, Options, from_text};
use ca2rve_simulation::{Drivers, Level, Observer, Simulation};
use serde_json::json;

fn launch(text: &str) -> Result<Simulation, String> {
    let options: Options = from_text(text).map_err(|error| error.to_string())?;
    options.simulation(&mut |_| {}).map(|made| made.0).map_err(|error| error.to_string())
}

#[test]
fn options_in_either_text_give_what_the_builder_gives() {
    let builder = Simulation::builder(Network::crossroads().unwrap()).wandering().vehicles(9).seed(4);
    let built = builder.drivers(Drivers::Personality).observer(Observer::FollowingAny).build().unwrap();
    let toml = "input = 'crossroads'\nvehicles = 9\nseed = 4\ndrivers = 'personality'\nobserver = 'follow'";
    let json = r#"{"input": "crossroads", "vehicles": 9, "seed": 4, "drivers": "personality", "observer": ["follow"]}"#;
    let hashes = [built, launch(toml).unwrap(), launch(json).unwrap()].map(|mut simulation| {
        simulation.run(20.0);
        simulation.state_hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn pedestrians_are_cognitive_bodies_among_the_poses() {
    let mut host = Host::new(launch("vehicles = 3\npedestrians = 5").unwrap(), Axes::Map);
    host.step();
    let on_foot = host.poses().iter().filter(|pose| pose.kind == Kind::Pedestrian);
    assert_eq!(on_foot.map(|pose| pose.level).collect::<Vec<_>>(), [Level::Cognitive; 5]);
}

#[test]
fn a_refusal_names_the_option_and_the_cause() {
    for (text, words) in [
        ("map = 'grid:3'", "`map`; the valid ones are input, "),
        ("vehicels = 3", "`vehicels`; the nearest valid one is `vehicles`"),
        (r#"{"seed": 1, "vehicles": -3}"#, "vehicles: invalid value"),
        ("drivers = 'rules'", "drivers: unknown key or value `rules`; the nearest valid one is `rule`"),
        ("fog = nan", "fog: a number is not finite"),
        ("observer = [1]", "observer: an observer is [x, y]"),
        ("near = 50", "near needs an observer"),
        ("resume = 'a'\nseed = 1", "seed cannot be used with resume"),
        ("input = 'missing.xodr'", "missing.xodr"),
        ("{", "line 1"),
    ] {
        let refusal = launch(text).err().unwrap();
        assert!(refusal.contains(words), "{refusal}");
    }
    let refusal = Individual::from_text("profile = [0, 0, 0, 2, 0]", Axes::Map.into()).unwrap_err();
    assert!(refusal.to_string().contains("agreeableness"), "{refusal}");
    assert!(Individual::from_text("interests = { 3 = 0.5 }", Axes::Map.into()).is_ok());
}

#[test]
fn events_are_flat_records() {
    let mut host = Host::new(launch("input = 'grid:2:300'\nvehicles = 0").unwrap(), Axes::Map);
    let spawn = from_text("spawn = { name = 'a', lane = '0.0-1.0_0', at = 10 }").unwrap();
    host.simulation_mut().command(&spawn).unwrap();
    let car = host.poses()[0].position;
    host.add_player("me", Kind::Car, car, 1.5).unwrap();
    host.step();
    let records: Vec<_> = host.events().iter().map(|timed| timed.to_json()).collect();
    assert_eq!(records[0], json!({"time": 0.0, "kind": "departed", "agent": 0}));
    let hit = &records[1];
    assert_eq!([&hit["kind"], &hit["agent"], &hit["other"]], [&json!("collision"), &json!(0), &json!(1)]);
    assert_eq!(hit["accounts"][0]["agent"], 0);
}
