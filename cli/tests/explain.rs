//! `Simulation::explain`, which feeds the pages.
#![allow(clippy::unwrap_used)]

use ca2rve::driver::{Errand, Habits};
use ca2rve::explain::{Explanation, Node};
use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve_road_network::Network;
use ca2rve_simulation::{AgentId, Command, Level, Simulation};

fn decisive(mind: &Explanation) -> Vec<&str> {
    mind.branch.iter().filter(|node| node.is_decisive).map(|node| &*node.name).collect()
}

/// A car that stays, and one that comes up behind it from out of sight.
fn pair() -> (Simulation, [AgentId; 2]) {
    let mut simulation = Simulation::builder(Network::grid(2, 900.0).unwrap())
        .habits(Habits::NONE)
        .threads(1)
        .build()
        .unwrap();
    let ids = [360.0, 20.0].map(|s| {
        let map = simulation.map();
        let car = Vehicle::new(VehicleKind::Car, map, map.segment_named("0.0-1.0_0").unwrap(), s).unwrap();
        simulation.add(car, Errand::Wander).unwrap()
    });
    simulation.command(&Command::Stop(ids[0].into())).unwrap();
    (simulation, ids)
}

#[test]
fn a_driver_flows_freely_until_it_has_to_follow() {
    let (mut simulation, [front, behind]) = pair();
    simulation.run(3.0);
    let alone = simulation.explain(behind).unwrap();
    assert_eq!(alone.branch, [Node::new(0, "Sequence", false), Node::new(1, "FreeFlow", true)]);
    assert_eq!(alone.waits_for, None);

    simulation.run(50.0);
    let queuing = simulation.explain(behind).unwrap();
    assert!(queuing.branch.iter().any(|node| node.name == "Follow" && node.depth == 3));
    assert!(matches!(decisive(&queuing)[..], [action] if action != "FreeFlow"));
    let leader = queuing.percepts.iter().find(|percept| percept.role == "leader").unwrap();
    assert_eq!((leader.object, leader.speed), (Some(front.object()), Some(0.0)));
    assert!((leader.position[0] - simulation.member(front).unwrap().body().centre().x).abs() < 2.5);
    assert_eq!(queuing.waits_for.map(|it| (it.whom, it.why)), Some((front.object(), "queue".into())));
}

#[test]
fn a_distracted_driver_looks_away_and_its_percepts_age() {
    let (mut simulation, [_, behind]) = pair();
    simulation.run(22.0);
    simulation.distract(behind, 2.0).unwrap();
    simulation.run(1.0);
    let mind = simulation.explain(behind).unwrap();
    assert!(mind.gaze.unwrap().is_averted);
    assert!(!mind.percepts.is_empty() && mind.percepts.iter().all(|percept| percept.age > 0.85));
}

#[test]
fn explaining_changes_nothing() {
    let town = || {
        Simulation::builder(Network::town().unwrap()).vehicles(60).pedestrians(20).threads(1).build().unwrap()
    };
    let (mut asked, mut left_alone) = (town(), town());
    for _ in 0..200 {
        asked.step();
        let drivers = asked.members().iter().map(|member| member.id());
        for id in drivers.chain(asked.pedestrians().map(|it| it.0)) {
            assert!(asked.explain(id).unwrap().gaze.is_some());
        }
    }
    left_alone.run(20.0);
    assert_eq!(asked.state_hash(), left_alone.state_hash());
}

#[test]
fn every_level_explains_what_it_has() {
    let map = std::sync::Arc::new(Network::town().unwrap());
    let at = |level| {
        let mut simulation = Simulation::builder(map.clone()).vehicles(1).level(level).build().unwrap();
        simulation.run(1.0);
        let id = simulation
            .members()
            .iter()
            .map(|it| it.id())
            .chain(simulation.queued_vehicles().map(|it| it.id()))
            .next()
            .unwrap();
        let mind = simulation.explain(id).unwrap();
        simulation.remove(id).unwrap();
        assert!(simulation.explain(id).is_err());
        mind
    };
    let [cognitive, simplified, queued] = [Level::Cognitive, Level::Simplified, Level::Mesoscopic].map(at);
    assert!(
        cognitive.traits.len() == 5
            && cognitive.traits == simplified.traits
            && cognitive.traits == queued.traits
    );
    assert!(simplified.gaze.is_some() && simplified.branch.is_empty());
    assert!(queued.gaze.is_none());
}

#[test]
fn version_1_is_read_and_written_as_it_was() {
    let sample = serde_json::json!({
        "version": 1, "agent": 7, "time": 1.5,
        "gaze": { "yaw": 0.0, "field": [-1.0, 1.0], "range": 100.0, "is_averted": false },
        "percepts": [{ "object": 3, "role": "leader", "position": [1.0, 2.0, 0.0], "age": 0.1, "speed": null }],
        "traits": [0.5], "dynamic_traits": [0.25],
        "emotions": [{ "name": "negative", "intensity": 0.5, "is_positive": false }],
        "politeness": 0.75,
        "branch": [{ "depth": 0, "name": "FreeFlow", "is_decisive": true }],
        "goals": [{ "name": "eat", "urgency": 1.0, "is_pursued": true }],
        "waits_for": { "whom": 3, "why": "queue" },
    });
    let mind: Explanation = serde_json::from_value(sample.clone()).unwrap();
    assert_eq!(serde_json::to_value(mind).unwrap(), sample);

    let mut newer = sample;
    newer["version"] = 4.into();
    let message = serde_json::from_value::<Explanation>(newer).unwrap_err().to_string();
    assert!(message.contains("of version 4, and this library reads versions 1 to 3"), "{message}");
}
