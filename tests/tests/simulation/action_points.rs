//! Drivers who decide a few times a second, and what makes them do so at once.

use ca2rve::driver::{Baseline, Halt, HumanFactors};
use ca2rve::perception::Region;
use ca2rve::road_network::Vector2;
use ca2rve_simulation::{AgentId, Event, Simulation, Trip, Walk};

use crate::support::{events_of, lane, road, straight_roads, wreck};

fn street(factors: HumanFactors, step: f64) -> (Simulation, AgentId) {
    let builder = Simulation::builder(straight_roads(1, 3000.0, 14.0)).threads(1);
    let mut street = builder.step(step).human_factors(factors).build().unwrap();
    let driver = street.schedule(Trip::new(0.0, vec![road(&street, "0")]).entering_at(14.0)).unwrap();
    street.run(6.0);
    (street, driver)
}

/// Whether the driver has looked about in the step that this takes.
fn looks_about(street: &mut Simulation, driver: AgentId) -> bool {
    let now = street.clock().now();
    street.step();
    street.member(driver).unwrap().agent().perceiver().memory().survey().looked_at(Region::Ahead) == now
}

#[test]
fn on_a_free_road_a_person_decides_as_often_at_any_step_and_an_ideal_driver_at_every_look() {
    for (step, steps) in [(0.1, 120), (0.02, 600)] {
        let looks = |factors| {
            let (mut street, driver) = street(factors, step);
            (0..steps).filter(|_| looks_about(&mut street, driver)).count()
        };
        // 12 s at 0.6 s, and one more at most where it passes into another district.
        assert!((20..=21).contains(&looks(HumanFactors::default())), "{}", looks(HumanFactors::default()));
        // The senses run ten times a second.
        assert_eq!(looks(HumanFactors::NONE), 120);
    }
}

#[test]
fn something_that_appears_in_the_way_is_noticed_in_the_next_step() {
    for wait in 0..6 {
        let (mut street, driver) = street(HumanFactors::default(), 0.1);
        street.run(0.1 * f64::from(wait));
        let s = street.member(driver).unwrap().body().place().1;
        street.place(wreck(&street, "0", s + 150.0)).unwrap();
        assert!(looks_about(&mut street, driver), "after {wait} steps");
    }
}

#[test]
fn a_surprise_sinks_in_as_soon_with_action_points_as_without() {
    let steps_until_braking = |action_points: bool, wait: u32| {
        let mut factors = HumanFactors::default();
        factors.action_points = action_points;
        let (mut street, driver) = street(factors, 0.1);
        street.run(10.0 + 0.1 * f64::from(wait));
        let car = street.member(driver).unwrap().body().centre();
        let path = [-1.0, 6.0].map(|across| car + Vector2::new(42.5, across).push(0.0));
        street.add_walker(Walk::new(&path, 0.5).unwrap());
        let brakes = |_: &u32| {
            street.step();
            street.member(driver).unwrap().body().acceleration() < -1.0
        };
        (0..80).find(brakes).unwrap()
    };
    let onsets: Vec<_> = (0..6).map(|wait| [true, false].map(|it| steps_until_braking(it, wait))).collect();
    // The person wakes the driver, who looks about in the step after.
    assert!(onsets.iter().all(|&[with, without]| (without..=without + 1).contains(&with)), "{onsets:?}");
}

#[test]
fn drivers_who_keep_a_very_short_gap_join_a_queue_without_emergency_braking() {
    let mut street = Simulation::builder(straight_roads(1, 600.0, 14.0)).threads(1).build().unwrap();
    let halt = Halt::new(street.map(), lane(&street, "0"), 400.0, 300.0).unwrap();
    let baseline = Baseline::default().with_minimum_gap(0.5).with_braking(4.5);
    for number in 0..10 {
        let trip = Trip::new(5.0 * f64::from(number), vec![road(&street, "0")]).with_baseline(baseline);
        street.schedule(if number == 0 { trip.halting(halt) } else { trip }).unwrap();
    }
    let events = events_of(&mut street, 120.0);
    assert!(street.members().len() == 10 && street.members().iter().all(|it| it.body().speed() < 0.1));
    assert!(!events.iter().any(|it| matches!(it, Event::NearCrash(_))));
}
