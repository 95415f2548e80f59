//! A handful of the scenes that `search sweep` runs by the thousand.

use ca2rve::road::VehicleKind;
use ca2rve_scenes::{Departure, Fault, Layout, Parked, Scene, Streets};

#[test]
fn everybody_arrives_untouched() {
    for seed in 1..=24 {
        let scene = Scene::draw(seed).unwrap();
        let outcome = scene.run().unwrap();
        assert_eq!(
            (outcome.fault, outcome.arrived),
            (None, scene.departures.len() as u64),
            "{seed}: {outcome:?}"
        );
    }
}

/// In each, a bus or a long truck has to cross two lanes, and halts after the first with its tail sticking out.
#[test]
fn a_second_lane_change_waits_for_the_tail() {
    for seed in [1692, 1732] {
        assert_eq!(Scene::draw(seed).unwrap().run().unwrap().fault, None, "{seed}");
    }
}

/// In each, a bus or a long truck stands askew with its tail in the opposing lane.
#[test]
fn nobody_drives_into_a_tail_that_sticks_out() {
    for seed in [10689, 12004] {
        assert_eq!(Scene::draw(seed).unwrap().run().unwrap().fault, None, "{seed}");
    }
}

#[test]
fn a_scene_comes_back_from_its_text() {
    let scene = Scene::draw(3).unwrap();
    assert_eq!(serde_json::from_str::<Scene>(&serde_json::to_string(&scene).unwrap()).unwrap(), scene);
}

#[test]
fn a_lock_is_found_and_shrinks_to_its_cause() {
    let mut scene = Scene::on(Layout::Streets(Streets::new(&[[0.0, 0.0], [200.0, 0.0]], &[(0, 1)])));
    scene.fog = Some(60.0);
    scene.parked.push(Parked { lane: "1-0_0".into(), at: 150.0, kerbward: 1.0 });
    scene.departures = (0..6).map(|n| Departure::new(f64::from(n), "0-1", "0-1")).collect();
    scene.departures[4] =
        Departure { kind: VehicleKind::Bus, breakdown: Some(5000.0), ..scene.departures[4].clone() };
    let is_locked = |scene: &Scene| scene.run().unwrap().fault == Some(Fault::Lock);
    assert!(is_locked(&scene));

    let small = scene.clone().shrink(is_locked);
    assert_eq!(
        (small.departures.as_slice(), small.fog, small.parked.len()),
        (&scene.departures[4..5], None, 0)
    );
}
