//! The first heuristic of Moussaïd, Helbing and Theraulaz (2011): take the direction that leads nearest
//! to the destination before the first collision.

use super::Side;
use super::contact::WALL_MARGIN;
use super::surroundings::Surroundings;
use crate::geometry::{Vector, cross, dot, left, time_to_touch, unit};

/// The cosine and sine of 6°, the angle between the directions that are tried.
const TURN: (f64, f64) = (0.994_521_895_368_273_3, 0.104_528_463_267_653_47);
/// Directions on each side, which span a field of view of 90°.
const TURNS: usize = 15;
/// The gap at which people like to pass each other, in metres.
const BERTH: f64 = 0.08;
/// The tangent of the angle by which people veer to their side for somebody who comes towards them.
const VEER: f64 = 0.25;

pub(super) fn choose(
    around: &Surroundings,
    wish: Vector,
    speed: f64,
    horizon: f64,
    side: Option<Side>,
) -> Vector {
    let ahead = side.map_or(wish, |side| keep_to(side, around, wish, horizon));
    // The square of d(α), the distance that is left to the point on the horizon.
    let shortfall = |free: f64, cos: f64| {
        let walked = free.min(horizon * cos);
        horizon * horizon + walked * walked - 2.0 * horizon * walked * cos
    };
    // Walls straight ahead are left to whoever chose the wish: the walker slides along them.
    let mut best = (shortfall(free_of_people(around, ahead, speed), 1.0), ahead);
    let across = left(ahead) * side.unwrap_or(Side::Right).sign();
    let (mut cos, mut sin) = (1.0, 0.0);
    for _ in 0..TURNS {
        (cos, sin) = (cos * TURN.0 - sin * TURN.1, sin * TURN.0 + cos * TURN.1);
        if shortfall(horizon, cos) >= best.0 {
            break;
        }
        for direction in [ahead * cos + across * sin, ahead * cos - across * sin] {
            let free = free_of_people(around, direction, speed);
            if shortfall(free, cos) < best.0 {
                let left_over = shortfall(free.min(free_of_walls(around, direction)), cos);
                if left_over < best.0 - 1e-9 {
                    best = (left_over, direction);
                }
            }
        }
    }
    best.1
}

/// f(α): how far the walker gets before a collision, if the others keep their velocities.
fn free_of_people(around: &Surroundings, direction: Vector, speed: f64) -> f64 {
    let mut soonest = f64::INFINITY;
    for other in &around.seen {
        if dot(other.offset, direction) > 0.0 {
            let radius = other.touching + BERTH.min(0.5 * other.gap());
            soonest = soonest.min(time_to_touch(other.offset, direction * speed - other.velocity, radius));
        }
    }
    soonest * speed
}

fn free_of_walls(around: &Surroundings, direction: Vector) -> f64 {
    let (centre, radius) = (around.walker.position, around.walker.radius + WALL_MARGIN);
    around
        .walls
        .iter()
        .fold(f64::INFINITY, |free, wall| free.min(wall.free_distance(centre, radius, direction)))
}

/// Veers to one side for those who come the other way, unless they pass well clear on either side.
fn keep_to(side: Side, around: &Surroundings, wish: Vector, horizon: f64) -> Vector {
    let oncoming = around.seen.iter().any(|other| {
        let (ahead, aside) = (dot(other.offset, wish), cross(wish, other.offset) * side.sign());
        (dot(other.intent, wish) < -0.7 || dot(other.velocity, wish) < -0.7)
            && (0.0..horizon).contains(&ahead)
            && (-other.touching - 0.3..0.4 * ahead).contains(&aside)
    });
    if oncoming { unit(wish + left(wish) * (VEER * side.sign())).unwrap_or(wish) } else { wish }
}
