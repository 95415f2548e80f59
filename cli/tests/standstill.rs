//! Whoever stands still says why, and what they say is so.
#![allow(clippy::unwrap_used)]

use std::collections::BTreeMap;

use ca2rve::driver::{Errand, Habits};
use ca2rve::explain::Explanation;
use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve_road_network::{Aspect, Network};
use ca2rve_simulation::{AgentId, Command, Level, Member, Simulation};

/// Everybody with a body, what they are, and their speed.
fn speeds(simulation: &Simulation) -> Vec<(AgentId, &'static str, f64)> {
    let driving = simulation.members().iter().map(|it| (it.id(), it.body().kind().name(), it.body().speed()));
    driving.chain(simulation.walkers().map(|(id, it)| (id, "pedestrian", it.velocity().norm()))).collect()
}

fn faces_red(member: &Member, simulation: &Simulation) -> bool {
    let light =
        member.agent().intent().course.reservations.iter().find(|it| !it.confirmed).and_then(|it| it.light);
    light.and_then(|it| simulation.lights().aspect(simulation.map(), it)) == Some(Aspect::Red)
}

#[test]
fn nobody_in_a_busy_town_stands_without_a_reason() {
    for level in [Level::Cognitive, Level::Simplified] {
        let builder = Simulation::builder(Network::town().unwrap()).level(level).threads(1);
        let mut town = builder.vehicles(150).cyclists(30).pedestrians(150).build().unwrap();
        let mut reasons = BTreeMap::<(&str, String), usize>::new();
        let (mut moving_off, mut stayed, mut at_red, mut not_red) = (Vec::new(), 0, 0, 0);
        for _ in 0..520 {
            // Out of step with the lights, so that every moment of their cycle comes up.
            town.run(2.3);
            let place = |id| town.member(id).map(|it| it.body().odometer());
            stayed += moving_off.drain(..).filter(|&(id, before)| place(id) == before).count();
            for (id, kind, speed) in speeds(&town) {
                let mind = town.explain(id).unwrap();
                assert!(
                    speed < 0.5 || mind.standstill().is_none(),
                    "{id} moves, and {:?}",
                    mind.standstill()
                );
                if speed >= 0.2 {
                    continue;
                }
                let reason = mind.standstill().unwrap_or_default();
                *reasons.entry((kind, reason.into())).or_default() += 1;
                moving_off.extend((reason == "is moving off").then(|| (id, place(id))));
                if reason == "waits at a red light" {
                    at_red += 1;
                    not_red += usize::from(!faces_red(town.member(id).unwrap(), &town));
                    assert_eq!(mind.waits_for, None);
                }
            }
        }
        let count = |wanted: &str| reasons.iter().filter(|it| it.0.1 == wanted).map(|it| it.1).sum::<usize>();
        assert_eq!(count(""), 0, "{reasons:#?}");
        for (kind, reason) in [
            ("car", "waits at a red light"),
            ("car", "queues at a red light"),
            ("car", "gives way"),
            ("car", "waits for somebody on foot"),
            ("bicycle", "queues behind the vehicle in front"),
            ("pedestrian", "waits to cross at a red light"),
            ("pedestrian", "waits at the kerb for a vehicle to pass"),
        ] {
            assert!(reasons.contains_key(&(kind, reason.into())), "no {kind} {reason}: {reasons:#?}");
        }
        // A reason is what the driver believes, and a light may have changed since its last look.
        assert!(not_red * 20 < at_red, "{not_red} of {at_red}");
        assert!(stayed * 10 < count("is moving off"), "{stayed} stayed: {reasons:#?}");
    }
}

#[test]
fn a_wreck_has_crashed_and_waits_for_nobody() {
    let builder = Simulation::builder(Network::grid(2, 500.0).unwrap()).habits(Habits::NONE);
    let mut road = builder.threads(1).build().unwrap();
    let [front, behind] = [200.0, 20.0].map(|s| {
        let car =
            Vehicle::new(VehicleKind::Car, road.map(), road.map().segment_named("0.0-1.0_0").unwrap(), s);
        road.add(car.unwrap(), Errand::Wander).unwrap()
    });
    road.command(&Command::Stop(front.into())).unwrap();
    road.command(&Command::overlook(behind, Some(front.into()))).unwrap();
    road.run(6.0);
    assert_eq!(road.explain(front).unwrap().standstill(), Some("has been told to stop"));
    road.run(30.0);
    for id in [front, behind] {
        let mind = road.explain(id).unwrap();
        assert_eq!((mind.standstill(), &mind.waits_for), (Some("has crashed"), &None));
    }
}

#[test]
fn version_3_is_read_and_written_as_it_was() {
    let sample = serde_json::json!({
        "version": 3, "agent": 7, "time": 1.5, "gaze": null, "percepts": [], "traits": [], "dynamic_traits": [],
        "emotions": [], "politeness": null, "branch": [], "goals": [], "waits_for": null, "causes": [],
        "standstill": "waits at a red light",
    });
    let mind: Explanation = serde_json::from_value(sample.clone()).unwrap();
    assert_eq!(mind.standstill(), Some("waits at a red light"));
    assert_eq!(serde_json::to_value(&mind).unwrap(), sample);
    assert_eq!(mind.with_standstill(None).version, 1);
}
