//! Each lesson produces its situation on 20 of 20 seeds, in live traffic.

use ca2rve::road::Vehicle;
use ca2rve_simulation::{Event, Scenario, Simulation};

/// The seeds on which the cyclist and `other` are never in `situation`, or on which anybody collides.
fn failures(
    lesson: &str,
    other: &str,
    situation: impl Fn(&Simulation, &Vehicle, &Vehicle) -> bool,
) -> Vec<u64> {
    let fails = |&seed: &u64| {
        let scenario = Scenario::open(format!("{}/../scenarios/{lesson}.toml", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
            .with_seed(seed);
        let mut town = scenario.build_with(|builder| builder.threads(1)).unwrap();
        let mut arose_at = None;
        while town.clock().now() < arose_at.map_or(scenario.duration().unwrap(), |time| time + 10.0) {
            town.step();
            assert!(!town.events().iter().any(|event| matches!(event, Event::CommandFailed { .. })));
            let body = |name: &str| Some(town.member(town.find(&name.into())?)?.body());
            if body("cyclist")
                .zip(body(other))
                .is_some_and(|(cyclist, other)| situation(&town, cyclist, other))
            {
                arose_at = arose_at.or(Some(town.clock().now()));
            }
        }
        assert!(town.members().len() >= 8, "the traffic is not live");
        arose_at.is_none() || town.statistics().collisions > 0
    };
    (0..20).filter(fails).collect()
}

/// The car is crossing a junction just in front of the cyclist, who has to brake hard.
fn is_cut_up(town: &Simulation, cyclist: &Vehicle, car: &Vehicle) -> bool {
    let offset = (car.centre() - cyclist.centre()).xy();
    let crosses = town.map()[car.place().0].junction().is_some() && car.speed() > 1.0;
    crosses && offset.norm() < 14.0 && offset.dot(&cyclist.axis()) > 0.0 && cyclist.acceleration() < -3.0
}

#[test]
fn a_car_turns_across_the_cycle_lane() {
    assert_eq!(failures("right-hook", "car", is_cut_up), [0; 0]);
}

#[test]
fn a_driver_overlooks_the_cyclists_priority() {
    assert_eq!(failures("overlooked-priority", "car", is_cut_up), [0; 0]);
}

#[test]
fn a_double_parked_van_puts_the_cyclist_on_the_opposing_lane() {
    // The middle of that street is at y = -130.
    let passes = |_: &Simulation, cyclist: &Vehicle, van: &Vehicle| {
        van.speed() == 0.0 && (cyclist.centre().x - van.centre().x).abs() < 1.0 && cyclist.centre().y > -130.0
    };
    assert_eq!(failures("double-parked-van", "van", passes), [0; 0]);
}
