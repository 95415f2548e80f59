//! Scenes, and a referee with geometry of its own.
#![allow(dead_code)]

use ca2rve_crowd::{Crowd, Floor, Goal, NavMesh, PersonId, Walker};
use nalgebra::Point2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

pub type Polygon = Vec<Point2<f64>>;

pub fn rng(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

pub fn crowd(floor: &Floor) -> Crowd {
    Crowd::new(NavMesh::new(floor).unwrap())
}

pub fn send(crowd: &mut Crowd, from: [f64; 2], to: [f64; 2]) -> PersonId {
    let id = crowd.add(Walker::new(from)).unwrap();
    crowd.set_goal(id, Goal::point(to)).unwrap();
    id
}

/// A room of 20 m by 20 m with boxes at any angle, which may overlap each other and the outer wall.
pub fn cluttered_room(seed: u64, boxes: usize, origin: f64) -> (Floor, Vec<Polygon>) {
    let mut rng = rng(seed);
    let mut draw = |low: f64, high: f64| rng.random_range(low..high);
    let obstacles: Vec<Polygon> = (0..boxes)
        .map(|_| {
            let (x, y, long, wide) = (draw(0.0, 20.0), draw(0.0, 20.0), draw(0.2, 3.0), draw(0.02, 1.0));
            let slope = draw(-1.0, 1.0);
            let (cos, sin) =
                ((1.0 - slope * slope) / (1.0 + slope * slope), 2.0 * slope / (1.0 + slope * slope));
            let corner = |(u, v)| Point2::new(origin + x + u * cos - v * sin, origin + y + u * sin + v * cos);
            [(-long, -wide), (long, -wide), (long, wide), (-long, wide)].map(corner).to_vec()
        })
        .collect();
    let room = Floor::new().rectangle([origin; 2], [origin + 20.0; 2]);
    (obstacles.iter().cloned().fold(room, Floor::obstacle), obstacles)
}

pub fn sides(polygon: &Polygon) -> impl Iterator<Item = [Point2<f64>; 2]> {
    (0..polygon.len()).map(|index| [polygon[index], polygon[(index + 1) % polygon.len()]])
}

pub fn distance_to_segment(point: Point2<f64>, [a, b]: [Point2<f64>; 2]) -> f64 {
    let (x, y, dx, dy) = (point.x - a.x, point.y - a.y, b.x - a.x, b.y - a.y);
    let share = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1e-30)).clamp(0.0, 1.0);
    (x - share * dx).hypot(y - share * dy)
}

/// Panics if two bodies overlapped at any moment of a step, which each took in a straight line.
pub fn assert_apart(before: &[Walker], after: &[Walker]) {
    let plain = |(was, is): (&Walker, &Walker)| {
        ([was.position.x, was.position.y], [is.position.x, is.position.y], is.radius)
    };
    let moves: Vec<_> = before.iter().zip(after).map(plain).collect();
    for (index, (a_was, a_is, a_radius)) in moves.iter().enumerate() {
        for (b_was, b_is, b_radius) in &moves[..index] {
            if (a_was[0] - b_was[0]).abs() < 6.0 && (a_was[1] - b_was[1]).abs() < 6.0 {
                let (x, y) = (a_was[0] - b_was[0], a_was[1] - b_was[1]);
                let (dx, dy) = (a_is[0] - b_is[0] - x, a_is[1] - b_is[1] - y);
                let share = (-(x * dx + y * dy) / (dx * dx + dy * dy).max(1e-30)).clamp(0.0, 1.0);
                let nearest = (x + share * dx).hypot(y + share * dy);
                assert!(nearest >= a_radius + b_radius, "bodies overlap at {a_is:?} and {b_is:?}");
            }
        }
    }
}

pub fn walkers(crowd: &Crowd) -> Vec<Walker> {
    crowd.people().iter().map(|person| *person.walker()).collect()
}

/// One step of 0.1 s, in which nobody may overlap another.
pub fn step(crowd: &mut Crowd) {
    let before = walkers(crowd);
    crowd.step(0.1).unwrap();
    assert_apart(&before, &walkers(crowd));
}

/// The seconds until `done`. Panics after `limit` seconds.
pub fn run_until(crowd: &mut Crowd, limit: f64, mut done: impl FnMut(&mut Crowd) -> bool) -> f64 {
    let mut time = 0.0;
    while !done(crowd) {
        let late = || {
            crowd.people().iter().filter(|it| !it.has_arrived()).map(|it| it.position()).collect::<Vec<_>>()
        };
        assert!(time < limit, "not done after {limit} s; on their way: {:.2?}", late());
        step(crowd);
        time += 0.1;
    }
    time
}

pub fn all_arrived(crowd: &mut Crowd) -> bool {
    crowd.people().iter().all(|person| person.has_arrived())
}

/// Takes out those who have arrived, and says whether that was everybody.
pub fn all_left(crowd: &mut Crowd) -> bool {
    let gone: Vec<_> = crowd.people().iter().filter(|it| it.has_arrived()).map(|it| it.id()).collect();
    for id in gone {
        crowd.remove(id).unwrap();
    }
    crowd.people().is_empty()
}
