//! The mesh and its paths.
#![allow(clippy::unwrap_used)]

mod common;

use approx::assert_abs_diff_eq;
use ca2rve_crowd::{CrowdError, Floor, NavMesh};
use common::{Polygon, cluttered_room, rng, sides};
use nalgebra::Point2;
use rand::RngExt;

fn area(floor: &Floor) -> f64 {
    NavMesh::new(floor).unwrap().triangles().map(|[a, b, c]| 0.5 * (b - a).perp(&(c - a))).sum()
}

fn length(path: &[Point2<f64>]) -> f64 {
    path.windows(2).map(|leg| (leg[1] - leg[0]).norm()).sum()
}

#[test]
fn areas_unite_and_obstacles_cut_them() {
    let rooms = Floor::new().rectangle([0.0, 0.0], [4.0, 4.0]).rectangle([7.0, 3.0], [3.0, 1.0]);
    assert_abs_diff_eq!(area(&rooms), 16.0 + 8.0 - 2.0, epsilon = 1e-9);
    let furnished = rooms.block([-1.0, -1.0], [1.0, 1.0]).block([0.5, 0.5], [2.0, 2.0]);
    assert_abs_diff_eq!(area(&furnished), 22.0 - (1.0 + 2.25 - 0.25), epsilon = 1e-9);
    let bow_tie = Floor::new().area([[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]]);
    assert_abs_diff_eq!(area(&bow_tie), 2.0, epsilon = 1e-9);
}

#[test]
fn a_path_turns_at_the_corners_of_the_shorter_side() {
    let floor = Floor::new().rectangle([-5.0, -9.0], [9.0, 9.0]).block([0.0, -4.0], [2.0, 5.0]);
    let path = NavMesh::new(&floor).unwrap().path([-3.0, 0.0], [5.0, 0.0], 0.2).unwrap();
    assert_eq!(path, [[-3.0, 0.0], [0.0, -4.0], [2.0, -4.0], [5.0, 0.0]].map(Point2::from));
}

#[test]
fn a_wide_body_goes_round_a_gap_between_a_corner_and_a_long_wall() {
    let wedge = [[10.0, 0.7], [12.0, 6.0], [8.0, 6.0]];
    let mesh = NavMesh::new(&Floor::new().rectangle([0.0, 0.0], [20.0, 9.0]).obstacle(wedge)).unwrap();
    let [slim, wide] = [0.3, 0.4].map(|radius| mesh.path([2.0, 0.5], [18.0, 0.5], radius).unwrap());
    assert_abs_diff_eq!(length(&slim), 16.0, epsilon = 1e-9);
    assert_abs_diff_eq!(length(&wide), 4.0 + 2.0 * 6.0_f64.hypot(5.5), epsilon = 1e-9);
}

/// Dijkstra's algorithm on the graph of all corners that see each other.
fn shortest_by_sight(obstacles: &[Polygon], from: Point2<f64>, to: Point2<f64>) -> f64 {
    let side = |a: Point2<f64>, b: Point2<f64>, c: Point2<f64>| {
        (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
    };
    let blocked = |a: Point2<f64>, b: Point2<f64>| {
        obstacles.iter().any(|polygon| {
            let crosses =
                |[c, d]: [_; 2]| side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0;
            sides(polygon).any(crosses)
                || sides(polygon).all(|[c, d]| side(c, d, nalgebra::center(&a, &b)) > 1e-9)
        })
    };
    let inside = |corner: &Point2<f64>| corner.iter().all(|at| (0.0..20.0).contains(at));
    let corners = obstacles.iter().flatten().copied().filter(inside).chain([to]);
    let mut open: Vec<_> = corners.map(|corner| (f64::INFINITY, corner)).chain([(0.0, from)]).collect();
    while let Some((walked, here)) = open.pop().filter(|&(_, here)| here != to) {
        for (best, corner) in open.iter_mut().filter(|(_, corner)| !blocked(here, *corner)) {
            *best = best.min(walked + (*corner - here).norm());
        }
        open.sort_by(|a, b| b.0.total_cmp(&a.0));
        if let Some(&(walked, _)) = open.last().filter(|last| last.1 == to) {
            return walked;
        }
    }
    f64::INFINITY
}

#[test]
fn paths_are_as_short_as_those_of_a_visibility_graph() {
    let (mut compared, mut equal) = (0, 0);
    for seed in 0..30 {
        let (floor, obstacles) = cluttered_room(seed, 10, 0.0);
        let (mesh, mut rng) = (NavMesh::new(&floor).unwrap(), rng(seed + 100));
        for _ in 0..4 {
            let [from, to] = [(); 2].map(|()| {
                mesh.nearest_place([rng.random_range(0.0..20.0), rng.random_range(0.0..20.0)], 0.05).unwrap()
            });
            let Ok(path) = mesh.path(from, to, 0.05) else { continue };
            let excess = length(&path) - shortest_by_sight(&obstacles, from, to);
            assert!(excess > -1e-3, "seed {seed}: the path cuts through a wall");
            compared += 1;
            equal += usize::from(excess < 1e-3);
        }
    }
    // The graph also uses the few gaps that are too narrow for the body.
    assert!(compared > 110 && equal + 3 >= compared, "{equal} of {compared}");
}

#[test]
fn walls_that_coincide_touch_and_cross_give_a_mesh() {
    for seed in 0..60 {
        let mut rng = rng(seed);
        let mut floor = Floor::new().rectangle([0.0, 0.0], [3.0, 3.0]).rectangle([3.0, 0.0], [9.0, 3.0]);
        for _ in 0..12 {
            let [from, to] = [(); 2].map(|()| [(); 2].map(|()| 0.3 * f64::from(rng.random_range(0..=10))));
            floor = if from == to { floor } else { floor.wall(from, to, 0.1) };
        }
        assert!((17.8..27.0).contains(&area(&floor)), "seed {seed}");
    }
}

#[test]
fn polygons_whose_sides_nearly_meet_in_threes_give_a_mesh() {
    for seed in 0..300 {
        let (mut rng, grain) = (rng(seed), [0.3, 1.0 / 3.0, 0.0002][seed as usize % 3]);
        let mut floor = Floor::new().rectangle([-1.0, -1.0], [5.0, 5.0]);
        for _ in 0..8 {
            floor = floor
                .obstacle([(); 8].map(|()| [(); 2].map(|()| grain * f64::from(rng.random_range(0..=10)))));
        }
        let path = NavMesh::new(&floor).unwrap().path([-0.5, -0.5], [4.5, 4.5], 0.2).unwrap();
        assert!((7.0..10.0).contains(&length(&path)), "seed {seed}");
    }
}

#[test]
fn no_path_slips_between_a_slanted_wall_and_a_corner_that_is_too_close() {
    for seed in 0..100 {
        let slope = rng(seed).random_range(-1.0..1.0);
        let at = |x: f64, y: f64| [x, y + slope * x];
        let hall = Floor::new().area([at(0.0, 0.0), at(20.0, 0.0), at(20.0, 5.0), at(0.0, 5.0)]);
        let mesh = NavMesh::new(&hall.obstacle([at(10.0, 0.5), at(11.0, 6.0), at(9.0, 6.0)])).unwrap();
        let fits = [0.1, 0.3].map(|radius| mesh.path(at(2.0, 2.0), at(18.0, 2.0), radius).is_ok());
        assert_eq!(fits, [true, false], "slope {slope}");
    }
}

#[test]
fn a_room_that_abuts_a_slanted_wall_is_open_to_it() {
    for seed in 0..100 {
        let slope = rng(seed).random_range(-1.0..1.0);
        let at = |x: f64, y: f64| [x, y + slope * x];
        let room =
            |x: f64, y: f64, size: f64| [at(x, y), at(x + size, y), at(x + size, y + size), at(x, y + size)];
        let mesh = NavMesh::new(&Floor::new().area(room(0.0, 0.0, 9.0)).area(room(3.3, 9.0, 3.0))).unwrap();
        assert_eq!(
            mesh.path(at(5.0, 2.0), at(5.0, 11.0), 0.3).map(|path| path.len()),
            Ok(2),
            "slope {slope}"
        );
    }
}

#[test]
fn goals_out_of_reach_and_bad_floors_are_errors() {
    let room = || Floor::new().rectangle([0.0, 0.0], [8.0, 4.0]);
    let mesh = NavMesh::new(&room().block([3.0, 0.0], [5.0, 4.0])).unwrap();
    assert!(matches!(mesh.path([1.0, 1.0], [7.0, 1.0], 0.2), Err(CrowdError::Unreachable { .. })));
    assert_eq!(mesh.path([1.0, 1.0], [4.0, 1.0], 0.2), Err(CrowdError::OffFloor([4.0, 1.0].into())));
    assert!(mesh.path([1.0, f64::NAN], [2.0, 1.0], 0.2).is_err());
    assert!(mesh.path([1.0, 1.0], [2.0, 1.0], f64::INFINITY).is_err());
    assert!(!mesh.fits([f64::NAN, 1.0], 0.2) && !mesh.in_sight([1.0, 1.0], [f64::INFINITY, 1.0]));
    assert_abs_diff_eq!(mesh.nearest_place([3.5, 2.0], 0.2).unwrap().x, 2.8, epsilon = 0.03);

    for (floor, cause) in [
        (Floor::new(), "no area"),
        (room().obstacle([[1.0, 1.0], [2.0, 2.0]]), "obstacle 0: it needs three corners"),
        (room().rectangle([0.0, 0.0], [f64::NAN, 1.0]), "area 1: a coordinate"),
        (room().block([-1.0, -1.0], [9.0, 9.0]), "cover all"),
        (room().wall([1.0, 1.0], [2.0, 2.0], -1.0), "thickness"),
        (Floor::new().rectangle([0.0, 0.0], [1e9, 1e9]), "3,000 km"),
    ] {
        let message = NavMesh::new(&floor).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
