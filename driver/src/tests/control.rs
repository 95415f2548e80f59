use ca2rve_road_network::{NetworkBuilder, SegmentSpec, Side};
use ca2rve_traffic::protocol::Nearby;
use ca2rve_traffic_models::{Follower, FollowingLaw, Leader};

use super::bench::{Bench, STEP, vehicle_at};
use crate::Style;
use crate::control::{SpeedControl, SpeedWish, wander};

struct Constant(f64);

impl FollowingLaw for Constant {
    fn acceleration(&self, _: Follower, _: Option<Leader>) -> f64 {
        self.0
    }
}

fn acceleration(
    speed: f64,
    law: Option<&dyn FollowingLaw>,
    demand: impl FnOnce(&mut SpeedControl<'_>),
) -> f64 {
    Bench::on_open_road(speed).sees(&[]).picture(|picture, controls| {
        let style = Style::default();
        let mut control = SpeedControl::new(picture, style.following, STEP, 1);
        control.law = law;
        let wish = SpeedWish { factor: 1.0, most: f64::INFINITY, posted: None, next_posted: None };
        control.flow_freely(picture, controls, &wish);
        demand(&mut control);
        control.wanted()
    })
}

fn behind(speed: f64, law: Option<&dyn FollowingLaw>, leader: Nearby) -> f64 {
    acceleration(speed, law, |control| control.keep_behind(leader, 0.0))
}

#[test]
fn on_a_free_road_it_accelerates_by_the_idm() {
    // a (1 − (v / v0)⁴), with a = 2.4 m/s² and a limit of 20 m/s.
    for (speed, expected) in [(0.0, 2.4), (10.0, 2.25), (20.0, 0.0)] {
        assert!((acceleration(speed, None, |_| ()) - expected).abs() < 1e-9);
    }
}

#[test]
fn the_steady_gap_is_the_minimum_gap_and_the_headway() {
    let at = |gap| behind(10.0, None, vehicle_at(gap, 10.0));
    assert!(at(12.0) < -0.1 && at(2.0 + 1.17 * 10.0).abs() < 1e-9 && at(15.0) > 0.1);
}

#[test]
fn a_near_line_gets_the_steady_braking_that_reaches_it() {
    // v² / 2s, to a place 0.25 m short of the line.
    assert!((acceleration(10.0, None, |control| control.stop_before(12.75, 2.5)) + 4.0).abs() < 1e-9);
    assert_eq!(acceleration(10.0, None, |control| control.stop_before(80.0, 2.5)), 2.25);
}

#[test]
fn a_law_of_ones_own_is_overruled_only_to_avoid_a_crash() {
    assert_eq!(behind(15.0, Some(&Constant(1.0)), vehicle_at(4.0, 15.0)), 1.0);
    assert!(behind(15.0, Some(&Constant(1.0)), vehicle_at(15.5, 0.0)) < -6.0);
    assert_eq!(behind(15.0, Some(&Constant(f64::NAN)), vehicle_at(50.0, 15.0)), -8.0);
}

#[test]
fn nobody_wanders_where_a_lane_forks() {
    let straying = |branches: &[f64]| {
        let mut builder = NetworkBuilder::new(Side::Right);
        let (before, beyond, fork) =
            (builder.road("before"), builder.road("beyond"), builder.junction("fork"));
        let from = builder.lane(before, SegmentSpec::through("before", &[[0.0, 0.0], [100.0, 0.0]], 3.2));
        for &y in branches {
            let to =
                builder.lane(beyond, SegmentSpec::through(format!("{y}"), &[[125.0, y], [300.0, y]], 3.2));
            builder.connector(fork, from, to, builder.curve(from, to));
        }
        let mut bench = Bench::new(builder.build().unwrap(), "before", 95.0, 10.0);
        bench.plan(|state, planning| state.navigator.navigate(planning));
        bench.sees(&[]).picture(|picture, controls| wander(0.25, picture, controls))
    };
    assert_eq!([straying(&[0.0]), straying(&[0.0, 3.2])], [0.25, 0.0]);
}
