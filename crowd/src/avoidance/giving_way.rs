//! Undoes standoffs as people do. Whoever has been held up for longer goes first, and the other steps
//! aside or back. Anybody in the way borrows that rank, so that those in their own way make room in turn.

use std::ops::Range;

use super::Side;
use super::surroundings::{Seen, Surroundings};
use crate::geometry::{Vector, cross, dot, left, length, time_to_touch, unit};
use crate::{Manner, Walker};

/// The speed of stepping aside, in m/s.
pub(super) const SPEED: f64 = 0.7;
/// The gap within which somebody is in the way, in metres.
pub(super) const REACH: f64 = 0.35;
/// The same for somebody behind one who steps back.
const REACH_OF_YIELDER: f64 = 0.2;
/// The same within one stream, where more would make a waiting crowd restless.
const REACH_IN_STREAM: f64 = 0.12;
/// The rank from which others take notice, in seconds of being held up.
const NOTICED: f64 = 0.5;
/// The rank that pushing adds.
const PUSH: f64 = 1e6;
/// Slower than this, in m/s, is being held up.
const CRAWL: f64 = 0.15;
/// How much a second counts that is spent behind somebody who goes the same way.
const PATIENCE_IN_STREAM: f64 = 0.02;
/// The part of every five seconds of being held up that is spent stepping back.
const RETRY: Range<f64> = 4.3..5.0;
/// Cosines and sines of the directions that are tried for stepping aside, up to 106° from the best.
const FAN: [(f64, f64); 6] = [(-0.28, 0.96), (0.28, 0.96), (0.6, 0.8), (0.8, 0.6), (0.96, 0.28), (1.0, 0.0)];

/// The claim of somebody whom the walker holds up.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub rank: f64,
    /// From the other to the walker.
    offset: Vector,
    /// The unit direction in which the other tries to go.
    intent: Vector,
    /// The walker is merely next in line, and helps most by going on.
    in_line: bool,
}

fn own_rank(walker: &Walker) -> f64 {
    match walker.manner {
        _ if walker.desired_velocity == Vector::zeros() => 0.0,
        Manner::Polite => walker.bearing.urge,
        Manner::Pushing => walker.bearing.urge + PUSH,
        // It is no use to wait until they give way.
        Manner::Firm => walker.bearing.urge * PUSH,
    }
}

impl Claim {
    /// The claim of `other`on `walker`.
    pub fn of(other: &Walker, seen: &Seen, walker: &Walker) -> Option<Self> {
        let rank = other.bearing.borrowed_rank.unwrap_or_else(|| own_rank(other));
        let place = |walker: &Walker| (walker.position.x, walker.position.y);
        let outranks = rank >= NOTICED && (rank, place(other)) > (own_rank(walker), place(walker));
        if !outranks || walker.manner == Manner::Firm {
            return None;
        }
        let (offset, wish) = (-seen.offset, walker.bearing.wish);
        let intent = other.bearing.aside.unwrap_or(other.bearing.wish);
        let jostled = other.manner == Manner::Pushing && walker.manner != Manner::Pushing;
        let reach = match other.bearing.aside {
            _ if !jostled && dot(wish, other.bearing.wish) > 0.0 => REACH_IN_STREAM,
            Some(_) => REACH_OF_YIELDER,
            None => REACH,
        };
        let in_strip = dot(intent, offset) > 0.0 && cross(intent, offset).abs() < seen.touching + 0.05;
        let in_line =
            dot(wish, offset) > 0.0 && dot(wish, intent) > 0.0 && !jostled && !other.is_giving_way();
        // Rank fades as it is handed on, so a ring cannot keep it alive.
        (in_strip && seen.gap() < reach).then_some(Self { rank: rank - 1e-3, offset, intent, in_line })
    }

    /// Decides between claims. A borrowed rank is a step old when the next person sees it, so without
    /// this handicap the heads of two lines could each find their own line the more urgent.
    pub fn weight(&self, dt: f64) -> f64 {
        if self.in_line { self.rank - 1.5 * dt } else { self.rank }
    }

    /// The unit direction that makes room, unless the walker is to go on.
    pub fn aside(&self, around: &Surroundings, side: Option<Side>) -> Option<Vector> {
        let away = unit(self.offset).filter(|_| !self.in_line)?;
        let oncoming = dot(around.walker.desired_velocity, self.intent) < 0.0;
        let lean = side.filter(|_| oncoming).map_or(0.0, |side| -0.5 * side.sign());
        freest(around, unit(away + left(self.intent) * (cross(self.intent, away) + lean).signum())?)
    }
}

/// Somebody whose claim has been of no use for a while steps back, which loosens an arch of bodies.
pub(super) fn step_back(around: &Surroundings) -> Option<Vector> {
    is_retrying(around.walker).then(|| freest(around, -around.walker.bearing.wish))?
}

fn is_retrying(walker: &Walker) -> bool {
    let urge = walker.bearing.urge;
    urge > RETRY.start && RETRY.contains(&(urge % RETRY.end)) && walker.manner != Manner::Firm
}

/// A unit direction with room, not far from `best`.
fn freest(around: &Surroundings, best: Vector) -> Option<Vector> {
    // Walls count for more than people, who can be asked to make room.
    let worth = |direction: Vector| {
        let touch = |other: &Seen| time_to_touch(other.offset, direction, other.touching);
        let people = around.seen.iter().map(touch).fold(REACH, f64::min);
        (dot(direction, best) + 0.6) * (people + 0.05).min(around.free_of_walls(direction))
    };
    let fan = FAN.iter().flat_map(|&(cos, sin)| [sin, -sin].map(|sin| best * cos + left(best) * sin));
    let chosen = fan.map(|direction| (worth(direction), direction)).max_by(|a, b| a.0.total_cmp(&b.0));
    chosen.map(|(_, direction)| direction)
}

/// The walker's urge after a step that led to `next`.
pub(super) fn urge(around: &Surroundings, next: &Walker) -> f64 {
    let (urge, wish, dt) = (around.walker.bearing.urge, next.bearing.wish, around.dt);
    if wish == Vector::zeros() {
        return 0.0;
    }
    if next.is_giving_way() && is_retrying(around.walker) {
        return urge + dt;
    }
    if next.is_giving_way() {
        // One who has no room to give way comes to outrank the other.
        return if length(next.velocity) < 0.1 * CRAWL { urge + 2.0 * dt } else { urge };
    }
    let slow = dot(next.velocity, wish) < CRAWL.min(0.5 * length(next.desired_velocity));
    let opposes = |other: &Seen| {
        other.gap() < 2.0 * REACH && dot(other.offset, wish) > 0.0 && dot(other.wish, wish) <= 0.0
    };
    match (slow, (slow || urge > 0.0) && around.seen.iter().any(opposes)) {
        (true, true) => urge + dt,
        (true, false) => urge + PATIENCE_IN_STREAM * dt,
        (false, true) => urge,
        (false, false) => {
            // On the way down, the times for stepping back are skipped.
            let calmer = (urge * (1.0 - dt) - dt).max(0.0);
            if calmer > RETRY.start {
                calmer - (calmer % RETRY.end - (RETRY.start - 0.1)).max(0.0)
            } else {
                calmer
            }
        }
    }
}
