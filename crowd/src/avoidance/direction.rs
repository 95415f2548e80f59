//! The first heuristic of Moussaïd, Helbing and Theraulaz (2011): take the direction that leads nearest
//! to the destination before the first collision.

use super::Side;
use super::keeping_side::Custom;
use super::surroundings::{Seen, Surroundings};
use crate::geometry::{Vector, dot, left, time_to_touch};

/// The cosine and sine of 6°, the angle between the directions that are tried.
const TURN: (f64, f64) = (0.994_521_895_368_273_3, 0.104_528_463_267_653_47);
/// Directions on each side, which reach to 90°.
const TURNS: usize = 15;

/// What a way is worth if it ends at somebody who stands, since they will not be gone by then.
const STANDING_WORTH: f64 = 0.25;

/// The best unit direction at `speed`. Of two that are equal, it is the one to `side`.
pub(super) fn choose(around: &Surroundings, custom: &Custom, side: Side, speed: f64, horizon: f64) -> Vector {
    // The square of d(α), the distance that is left to the point on the horizon.
    let shortfall = |free: f64, cos: f64| {
        let walked = free.min(horizon * cos);
        horizon * horizon + walked * walked - 2.0 * horizon * walked * cos
    };
    let ahead = detour(around, side, horizon).unwrap_or(custom.ahead);
    // Walls straight ahead are left to whoever chose the wish: the walker slides along them.
    let (free, first_met) = first_collision(around, ahead * speed, speed, horizon);
    let mut best = (shortfall(free, 1.0), ahead);
    let across = left(ahead) * side.sign();
    let (mut cos, mut sin) = (1.0, 0.0);
    let mut last_met = [first_met; 2];
    for _ in 0..TURNS {
        (cos, sin) = (cos * TURN.0 - sin * TURN.1, sin * TURN.0 + cos * TURN.1);
        if shortfall(horizon, cos) >= best.0 {
            break;
        }
        for (met, (sin, worth)) in last_met.iter_mut().zip([(sin, 1.0), (-sin, custom.wrong_side_worth)]) {
            let direction = ahead * cos + across * sin;
            // Whoever barred the last direction on this side usually bars this one too.
            let at_most = met.map_or(horizon, |other| free_of(other, direction * speed, speed, horizon));
            if shortfall(at_most * worth, cos) >= best.0 {
                continue;
            }
            let free;
            (free, *met) = first_collision(around, direction * speed, speed, horizon);
            if shortfall(free * worth, cos) < best.0 {
                let left_over = shortfall((free * worth).min(around.free_of_walls(direction)), cos);
                if left_over < best.0 - 1e-9 {
                    best = (left_over, direction);
                }
            }
        }
    }
    best.1
}

/// f(α): how far the walker gets before a collision if the others keep their velocities, and with whom.
fn first_collision<'a>(
    around: &'a Surroundings,
    velocity: Vector,
    speed: f64,
    horizon: f64,
) -> (f64, Option<&'a Seen>) {
    let mut first = (horizon, None);
    for other in &around.seen {
        let free = free_of(other, velocity, speed, horizon);
        if free < first.0 {
            first = (free, Some(other));
        }
    }
    first
}

fn free_of(other: &Seen, velocity: Vector, speed: f64, horizon: f64) -> f64 {
    let free = speed * time_to_touch(other.offset, velocity - other.velocity, other.passing);
    if free >= horizon || dot(other.offset, velocity) <= 0.0 {
        horizon
    } else if other.stands() {
        STANDING_WORTH * free
    } else {
        free
    }
}

/// Somebody who is held up by firm people feels along them, to each side in turn and ever further.
fn detour(around: &Surroundings, side: Side, horizon: f64) -> Option<Vector> {
    let (attempt, wish) = (around.walker.bearing.urge.sqrt() as u64, around.walker.bearing.wish);
    let bars = |other: &Seen| {
        other.firm
            && other.stands()
            && other.is_in_strip(wish)
            && other.gap() < 0.6
            && other.distance < horizon
    };
    let sign = if attempt % 2 == 1 { side.sign() } else { -side.sign() };
    (attempt > 0 && around.seen.iter().any(bars)).then(|| left(wish) * sign)
}
