//! Undoes standoffs as people do. Whoever has been held up for longer goes first, and the other steps
//! aside or back. One who steps back borrows that rank, so that those behind make room in turn.

use super::surroundings::Surroundings;
use crate::geometry::{Vector, cross, dot, left, length, unit};
use crate::walker::Bearing;
use crate::{Manner, Walker};

/// The speed of stepping aside, in m/s.
pub(super) const SPEED: f64 = 0.7;
/// The time gap while stepping aside, in seconds.
pub(super) const TIME_GAP: f64 = 0.3;
/// The gap within which somebody can be in the way, in metres.
pub(super) const REACH: f64 = 0.4;
/// The rank from which others take notice, in seconds of being held up.
const NOTICED: f64 = 0.5;
/// The rank that pushing adds.
const PUSH: f64 = 1e6;
/// Slower than this, in m/s, is being held up.
const CRAWL: f64 = 0.15;

#[derive(Clone, Copy)]
pub(super) struct Aside {
    pub velocity: Vector,
    rank: f64,
}

fn own_rank(walker: &Walker) -> f64 {
    match walker.manner {
        _ if walker.desired_velocity == Vector::zeros() => 0.0,
        Manner::Polite => walker.bearing.urge,
        Manner::Pushing => walker.bearing.urge + PUSH,
        // Nobody can wait for them to give way.
        Manner::Firm => walker.bearing.urge * PUSH,
    }
}

fn rank(walker: &Walker) -> f64 {
    walker.bearing.borrowed_rank.unwrap_or_else(|| own_rank(walker))
}

fn in_strip(direction: Vector, offset: Vector, half_width: f64) -> bool {
    dot(direction, offset) > 0.0 && cross(direction, offset).abs() < half_width
}

/// Whether `walker` is in the way of `other`, who is close by, and owes them room.
pub(super) fn holds_up(walker: &Walker, other: &Walker) -> bool {
    let (offset, width) = (walker.position - other.position, walker.radius + other.radius + 0.05);
    let place = |walker: &Walker| (walker.position.x, walker.position.y);
    if walker.manner == Manner::Firm
        || rank(other) < NOTICED
        || (rank(other), place(other)) <= (own_rank(walker), place(walker))
        || !in_strip(other.bearing.intent, offset, width)
    {
        return false;
    }
    // Somebody who is merely next in line has no claim.
    let in_line = unit(walker.desired_velocity)
        .is_some_and(|wish| dot(wish, offset) > 0.0 && dot(wish, other.bearing.intent) > 0.0);
    !in_line || other.is_giving_way() || (other.manner == Manner::Pushing && walker.manner != Manner::Pushing)
}

/// How to make room for the foremost of those who are held up.
pub(super) fn step_aside(around: &Surroundings) -> Option<Aside> {
    let other = around.held_up.iter().max_by(|a, b| rank(a).total_cmp(&rank(b)))?;
    let away = unit(around.walker.position - other.position)?;
    let sideways = left(other.bearing.intent) * cross(other.bearing.intent, away).signum();
    Some(Aside { velocity: unit(away + sideways)? * SPEED, rank: rank(other) - 1e-3 })
}

/// The walker's bearing after a step at `velocity`.
pub(super) fn bearing(around: &Surroundings, aside: Option<Aside>, velocity: Vector) -> Bearing {
    let (walker, dt) = (around.walker, around.dt);
    let wish = unit(walker.desired_velocity);
    let crawl = CRAWL.min(0.5 * length(walker.desired_velocity));
    let opposed = |wish: Vector| {
        around.seen.iter().any(|other| {
            other.gap() < 2.0 * REACH
                && dot(other.offset, wish) > 0.0
                && dot(other.velocity, wish) < 0.9
                && (dot(other.intent, wish) < 0.0 || other.gap() < REACH)
        })
    };
    let urge = walker.bearing.urge;
    let urge = match (wish, aside) {
        (None, _) => 0.0,
        // One who has no room to give way comes to outrank the other.
        (_, Some(_)) if length(velocity) < 0.1 * CRAWL => urge + 2.0 * dt,
        (_, Some(_)) => urge,
        (Some(wish), None) if dot(velocity, wish) < crawl => urge + dt,
        (Some(wish), None) if urge == 0.0 || opposed(wish) => urge,
        (Some(_), None) => (urge * (1.0 - dt) - dt).max(0.0),
    };
    let intent = aside.map_or(wish, |aside| unit(aside.velocity)).unwrap_or_default();
    Bearing { intent, urge, borrowed_rank: aside.map(|aside| aside.rank) }
}
