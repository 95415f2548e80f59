//! Avoidance and the grid, with no crowd and no mesh.
#![allow(clippy::unwrap_used)]

mod common;

use approx::assert_abs_diff_eq;
use ca2rve_crowd::{Avoidance, Manner, NeighbourGrid, Side, Walker, Wall};
use common::{assert_apart, distance_to_segment, rng};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;

fn step(avoidance: &Avoidance, walkers: &mut [Walker], walls: &[Wall], dt: f64) {
    let (frozen, mut grid) = (walkers.to_vec(), NeighbourGrid::default());
    grid.rebuild(frozen.iter().map(|walker| walker.position));
    for walker in walkers.iter_mut() {
        let near = grid.near(walker.position, avoidance.range(walker, dt));
        *walker = avoidance.step(walker, near.map(|index| &frozen[index]), walls, dt).unwrap();
        assert!(walls.iter().all(|wall| distance_to_segment(walker.position, wall.ends()) >= walker.radius));
    }
    assert_apart(&frozen, walkers);
}

fn add_if_free(walkers: &mut Vec<Walker>, new: Walker) {
    if walkers.iter().all(|other| (other.position - new.position).norm() > other.radius + new.radius) {
        walkers.push(new);
    }
}

#[test]
fn speed_is_the_gap_over_the_time_gap() {
    // V(s) = min(v0, (s - l) / T), in a passage that leaves no way round. l is 0.4 m and 6 cm of space.
    let walls = [-0.25, 0.25].map(|y| Wall::new([-9.0, y], [9.0, y]));
    for (spacing, expected) in [(0.46, 0.0), (1.06, 0.4), (1.96, 1.0), (3.0, 1.2)] {
        let walker = Walker::new([0.0, 0.0]).with_radius(0.2).with_time_gap(1.5);
        let walker = walker.with_desired_velocity([1.2, 0.0]).with_velocity([1.2, 0.0]);
        let leader = Walker::new([spacing, 0.0]).with_radius(0.2).with_velocity([1.2, 0.0]);
        let next = Avoidance::new().with_anticipation(false).step(&walker, [leader], &walls, 0.1).unwrap();
        assert_abs_diff_eq!(next.velocity.x, expected, epsilon = 1e-9);
    }
}

#[test]
fn two_who_meet_pass_on_the_side_that_is_set_and_hardly_slow_down() {
    for (side, sign) in [(Side::Left, 1.0), (Side::Right, -1.0)] {
        let mut walkers =
            [1.0, -1.0].map(|x| Walker::new([-5.0 * x, 0.0]).with_desired_velocity([1.3 * x, 0.0]));
        (0..80).for_each(|_| step(&Avoidance::new().with_side(Some(side)), &mut walkers, &[], 0.1));
        assert!(walkers[0].position.x > 4.7, "{}", walkers[0].position);
        assert!((0.18..0.5).contains(&(sign * walkers[0].position.y)), "{}", walkers[0].position);
    }
}

#[test]
fn counterflow_on_a_narrow_walkway_clears_at_any_step() {
    for (seed, dt) in (0..).zip([0.02, 0.1, 0.1, 0.1, 0.25, 0.5, 1.0]) {
        for (half_width, radius) in [(0.75, 0.18), (0.75, 0.25), (1.0, 0.25)] {
            let walls = [-half_width, half_width].map(|y| Wall::new([-999.0, y], [999.0, y]));
            let (mut rng, mut walkers) = (rng(seed), Vec::new());
            while walkers.len() < 30 {
                let sense = if walkers.len() % 2 == 0 { 1.0 } else { -1.0 };
                let at = [
                    -sense * rng.random_range(0.0..10.0),
                    rng.random_range(-1.0..1.0) * (half_width - radius),
                ];
                let velocity = [sense * rng.random_range(1.0..1.7), 0.0];
                add_if_free(
                    &mut walkers,
                    Walker::new(at).with_radius(radius).with_desired_velocity(velocity),
                );
            }
            let mut time = 0.0;
            while walkers.iter().any(|walker| walker.position.x * walker.desired_velocity.x.signum() < 10.0) {
                assert!(time < 120.0, "stuck with steps of {dt} s, half width {half_width}, radius {radius}");
                step(&Avoidance::new(), &mut walkers, &walls, dt);
                time += dt;
            }
        }
    }
}

#[test]
fn bad_numbers_are_refused() {
    let (avoidance, good, nobody) = (Avoidance::new(), Walker::new([0.0, 0.0]), [] as [Walker; 0]);
    for bad in [f64::NAN, f64::INFINITY] {
        assert!(avoidance.step(&good, nobody, &[], bad).is_err());
        assert!(avoidance.step(&good.with_desired_velocity([bad, 0.0]), nobody, &[], 0.1).is_err());
        assert!(avoidance.step(&good, [Walker::new([bad, 0.0])], &[], 0.1).is_err());
        assert!(avoidance.step(&good, nobody, &[Wall::new([bad, 0.0], [1.0, 1.0])], 0.1).is_err());
        assert!(avoidance.with_horizon(bad).is_err() && NeighbourGrid::new(bad).is_err());
    }
}

#[test]
fn those_who_start_in_each_other_come_apart() {
    let mut walkers = [1.0, -1.0].map(|x| Walker::new([-0.05 * x, 0.0]).with_desired_velocity([x, 0.0]));
    for _ in 0..100 {
        walkers = walkers.map(|walker| Avoidance::new().step(&walker, walkers, &[], 0.1).unwrap());
    }
    assert!(walkers[0].position.x > 3.0 && walkers[1].position.x < -3.0);
}

#[test]
fn the_grid_is_rebuilt_and_asked_without_allocation() {
    let points = |shift: f64| (0..500).map(move |index| [5e6 + f64::from(index) * shift, 3e6 - shift]);
    let mut grid = NeighbourGrid::default();
    grid.rebuild(points(1.0));
    let counted = allocation_counter::measure(|| {
        grid.rebuild(points(40.0));
        assert_eq!(grid.near([5e6 + 400.0, 3e6 - 40.0], 41.0).count(), 3);
    });
    assert_eq!(counted.count_total, 0);
    assert_eq!(grid.near([0.0, 0.0], f64::INFINITY).count(), 500);
    assert_eq!(grid.near([f64::NAN, 0.0], 1.0).chain(grid.near([5e6, 3e6], -99.0)).count(), 0);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_scramble_in_a_pen_makes_no_overlap(seed: u64, dt in 0.02..1.0, origin in -6e6..6e6_f64) {
        let corners = [[-3.0, -3.0], [3.0, -3.0], [3.0, 3.0], [-3.0, 3.0]].map(|at| at.map(|it| it + origin));
        let walls = [0, 1, 2, 3].map(|index| Wall::new(corners[index], corners[(index + 1) % 4]));
        let (mut rng, mut walkers) = (rng(seed), Vec::new());
        for manner in [Manner::Polite, Manner::Pushing, Manner::Firm].repeat(15) {
            let new = Walker::new([(); 2].map(|()| origin + rng.random_range(-2.5..2.5))).with_manner(manner);
            let new = new.with_radius(rng.random_range(0.1..0.45)).with_time_gap(rng.random_range(0.1..2.0));
            add_if_free(&mut walkers, new);
        }
        for _ in 0..40 {
            let changed = rng.random_range(0..walkers.len());
            for walker in walkers.iter_mut().skip(changed).step_by(3) {
                walker.desired_velocity = [(); 2].map(|()| rng.random_range(-4.0..4.0)).into();
            }
            step(&Avoidance::new(), &mut walkers, &walls, dt);
            prop_assert!(walkers.iter().all(|walker| walker.position.iter().all(|at| (at - origin).abs() < 3.0)));
        }
    }

    #[test]
    fn the_grid_finds_what_a_full_scan_finds(
        seed: u64,
        count in 0..300_usize,
        spread in prop::sample::select(vec![5.0, 80.0, 9_000.0]),
        origin in prop::sample::select(vec![0.0, -5.8e6]),
        share in 0.0..0.6,
    ) {
        let mut rng = rng(seed);
        let mut draw = || [(); 2].map(|()| origin + spread * rng.random_range(-1.0..1.0_f64));
        let (points, mut grid): (Vec<_>, _) = ((0..count).map(|_| draw()).collect(), NeighbourGrid::default());
        grid.rebuild(points.iter().copied());
        for [x, y] in [(); 10].map(|()| draw()) {
            let mut found: Vec<_> = grid.near([x, y], share * spread).collect();
            found.sort_unstable();
            let near = |&index: &usize| (points[index][0] - x).hypot(points[index][1] - y) <= share * spread;
            prop_assert_eq!(found, (0..count).filter(near).collect::<Vec<_>>());
        }
    }
}
