//! Worked values and properties of each model.

use approx::assert_abs_diff_eq;
use ca2rve_traffic_models::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn idm_gives_its_worked_values() {
    let idm = Idm::default();
    assert_abs_diff_eq!(idm.plain(20.0, 30.0, Leader::new(35.7220, 20.0, 0.0)), 0.0, epsilon = 1e-5);
    assert_abs_diff_eq!(idm.plain(20.0, 30.0, Leader::new(30.0, 15.0, 0.0)), -5.0902, epsilon = 1e-4);
}

#[test]
fn braking_through_zero_stops_and_never_reverses() {
    let (distance, speed) = advance(2.0, -9.0, 1.0);
    assert_abs_diff_eq!(distance, 0.22, epsilon = 0.005);
    assert_eq!(speed, 0.0);
}

#[test]
fn the_acc_heuristic_stays_calm_after_a_cut_in() {
    let (idm, cut_in) = (Idm::default(), Leader::new(10.0, 30.0, 0.0));
    assert!(idm.plain(30.0, 30.0, cut_in) < -20.0);
    // The IIDM gives 1 - 4.7² = -21.09, and the heuristic 0.
    assert_abs_diff_eq!(idm.adaptive(30.0, 30.0, cut_in), 0.01 * -21.09 - 0.99 * 1.5, epsilon = 1e-6);
}

#[test]
fn politeness_decides_a_change_that_costs_others() {
    let (own, follower) = (Change::new(0.0, 1.0), Change::new(0.0, -1.5));
    let driver = |politeness| Mobil::new(politeness, 0.1, 4.0).unwrap();
    assert!(driver(0.2).changes(own, follower, Change::default(), 0.0));
    assert!(!driver(0.8).changes(own, follower, Change::default(), 0.0));
    assert!(driver(0.2).passes(own, follower));
    assert!(!driver(0.5).passes(own, follower));
    assert!(!driver(0.0).changes(own, Change::new(0.0, -4.1), Change::default(), 9.0));
}

#[test]
fn a_gap_is_taken_only_with_time_to_spare() {
    // 5 s and 25 m to reach 10 m/s, then 20 m in 2 s.
    let clearing = time_to_cover(45.0, 0.0, 2.0, 10.0);
    assert_abs_diff_eq!(clearing, 7.0);
    assert!(accepts_gap(clearing, 8.5, 1.0) && !accepts_gap(clearing, 7.5, 1.0));
    assert_abs_diff_eq!(curve_speed(-0.1, 2.5), 5.0);
}

#[test]
fn parameters_out_of_range_are_named() {
    let error = Idm::new(f64::NAN, 2.0, 1.0, 1.5).unwrap_err();
    assert_eq!(error.to_string(), "the headway is NaN, but must be from 0.1 to 20");
    assert!(Mobil::new(1.1, 0.1, 4.0).is_err());
    assert!(Bicycle::new(Point2::origin(), Vector2::zeros(), 2.7).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 128, ..Default::default() })]

    #[test]
    fn the_improved_idm_is_steady_at_its_desired_gap(speed in 0.0..29.0) {
        let acceleration = Idm::default().improved(speed, 30.0, Leader::new(2.0 + 1.5 * speed, speed, 0.0));
        prop_assert!(acceleration.abs() < 1e-9);
    }

    #[test]
    fn a_free_driver_brakes_no_harder_than_is_comfortable(speed in 0.0..80.0, desired in 0.0..40.0) {
        prop_assert!((-1.5..=1.0).contains(&Idm::default().adaptive(speed, desired, Leader::standing(f64::INFINITY))));
    }

    #[test]
    fn an_array_of_drivers_follows_as_each_does_alone(
        (headway, pull, braking) in (0.3..4.0, 0.2..5.0, 0.5..4.0),
        speed in prop_oneof![Just(0.0), Just(14.0), 0.0..60.0],
        desired in prop_oneof![Just(14.0), 0.1..60.0],
        gap in prop_oneof![0.0..10.0, 10.0..300.0, Just(f64::INFINITY)],
        (ahead, its_pull) in (prop_oneof![Just(0.0), 0.0..60.0], prop_oneof![Just(0.0), -8.0..3.0]),
        place in 0..IdmArray::LEN,
    ) {
        let (idm, leader) = (Idm::new(headway, 2.0, pull, braking).unwrap(), Leader::new(gap, ahead, its_pull));
        let mut array = IdmArray::default();
        array.set(place, &idm, speed, desired, leader);
        let (found, expected) = (f64::from(array.adaptive()[place]), idm.adaptive(speed, desired, leader));
        prop_assert!((found - expected).abs() < 1e-4 * expected.abs().max(1.0), "{found} for {expected}");
    }

    #[test]
    fn safe_acceleration_stops_in_time(mut speed in 0.0..40.0, spare in 0.0..50.0, dt in 0.01..1.0) {
        let mut left = stopping_distance(speed, 4.0) + spare;
        for _ in 0..(40.0 / dt) as usize {
            let acceleration = safe_acceleration(speed, left, 4.0, dt).min(2.0);
            prop_assert!(acceleration >= -4.001 || speed < 1e-3);
            let (distance, next) = advance(speed, acceleration, dt);
            (left, speed) = (left - distance, next);
        }
        prop_assert!(left.abs() < 1e-6 && speed < 1e-3);
    }

    #[test]
    fn on_a_circle_the_rear_axle_runs_inside_the_front(radius in 6.0..40.0_f64, step in 0.05..1.0_f64) {
        let mut car = Bicycle::new(Point2::new(radius, 0.0), Vector2::y(), 2.8).unwrap();
        for index in 0..(80.0 / step) as usize {
            let angle = index as f64 * step / radius;
            car.track(Point2::new(angle.cos(), angle.sin()) * radius);
        }
        prop_assert!((car.rear().coords.norm() - (radius * radius - 2.8 * 2.8).sqrt()).abs() < 0.05);
    }

    #[test]
    fn pure_pursuit_leads_the_rear_axle_to_its_target(x in 8.0..30.0_f64, y in 1.0..8.0_f64) {
        let mut car = Bicycle::new(Point2::new(2.8, 0.0), Vector2::x(), 2.8).unwrap();
        let steering = car.pursue(Point2::new(x, y));
        let rear_arc = (x * x + y * y) / (2.0 * y) * 2.0 * y.atan2(x);
        car.drive(steering, rear_arc / steering.cos());
        prop_assert!((car.rear() - Point2::new(x, y)).norm() < 1e-6);
    }
}

#[test]
fn a_bicycle_stays_put_when_sent_out_of_the_world() -> Result<(), ModelError> {
    let start = Bicycle::new(Point2::origin(), Vector2::x(), 2.7)?;
    let mut bicycle = start;
    for far in [f64::NAN, f64::INFINITY, 1e200, -1e200] {
        bicycle.track(Point2::new(0.0, far));
        bicycle.drive(0.0, far);
    }
    assert_eq!(bicycle, start);
    Ok(())
}

#[cfg(feature = "serde")]
#[test]
fn models_are_checked_as_they_are_read() {
    use serde::de::{DeserializeOwned, value};

    fn read<T: DeserializeOwned>(numbers: &[f64]) -> Option<T> {
        T::deserialize(value::SeqDeserializer::<_, value::Error>::new(numbers.iter().copied())).ok()
    }

    assert_eq!(read(&[1.5, 2.0, 1.0, 1.5]), Some(Idm::default()));
    assert_eq!(read(&[0.5, 0.1, 4.0]), Some(Mobil::default()));
    for bad in [f64::NAN, f64::INFINITY, -1.0] {
        assert_eq!(read::<Idm>(&[1.5, 2.0, 1.0, bad]), None);
        assert_eq!(read::<Mobil>(&[bad, 0.1, 4.0]), None);
    }
}
