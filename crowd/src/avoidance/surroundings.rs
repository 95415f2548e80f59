//! What one walker has around them, relative to their own position.

use smallvec::SmallVec;

use super::contact::{LEAST_SHARE, Limit};
use super::giving_way;
use crate::error::{check, check_point};
use crate::geometry::{Vector, dot, length, unit};
use crate::{CrowdError, Walker, Wall};

/// A neighbour in sight.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub offset: Vector,
    pub distance: f64,
    /// The distance at which the two bodies touch.
    pub touching: f64,
    pub velocity: Vector,
    pub intent: Vector,
}

impl Seen {
    pub fn gap(&self) -> f64 {
        self.distance - self.touching
    }
}

pub(super) struct Surroundings<'a> {
    pub walker: &'a Walker,
    pub dt: f64,
    /// Those in front, and those close by on any side.
    pub seen: SmallVec<[Seen; 96]>,
    /// Those whom the walker holds up.
    pub held_up: SmallVec<[Walker; 8]>,
    pub walls: SmallVec<[Wall; 32]>,
    pub limits: SmallVec<[Limit; 32]>,
    /// The furthest that the walker can get in this step.
    stride: f64,
    /// Stays zero while every neighbour is finite.
    fault: f64,
}

impl<'a> Surroundings<'a> {
    pub fn new(walker: &'a Walker, dt: f64) -> Self {
        Self {
            walker,
            dt,
            seen: SmallVec::new(),
            held_up: SmallVec::new(),
            walls: SmallVec::new(),
            limits: SmallVec::new(),
            stride: length(walker.desired_velocity).max(giving_way::SPEED) * dt,
            fault: 0.0,
        }
    }

    pub fn add_walls(&mut self, walls: &[Wall], range: f64) -> Result<(), CrowdError> {
        for wall in walls {
            wall.ends().into_iter().try_for_each(|end| check_point("a coordinate of a wall", end))?;
            self.add_wall(wall, range);
        }
        Ok(())
    }

    pub fn add_wall(&mut self, wall: &Wall, sight: f64) {
        let offset = wall.nearest(self.walker.position) - self.walker.position;
        let distance = length(offset);
        if distance < sight {
            self.walls.push(*wall);
        }
        let limit = unit(offset).map(|normal| Limit::wall(normal, distance - self.walker.radius, self.dt));
        self.limits.extend(limit.filter(|limit| limit.speed * self.dt < self.stride));
    }

    /// Walls come first, since they hide neighbours.
    #[inline]
    pub fn add_neighbour(&mut self, other: &Walker) {
        let walker = self.walker;
        let (offset, touching) = (other.position - walker.position, walker.radius + other.radius);
        let square = dot(offset, offset);
        self.fault += 0.0 * (square + touching + other.velocity.x + other.velocity.y);
        let close = touching + (self.stride / LEAST_SHARE).max(giving_way::REACH);
        let behind = dot(offset, walker.desired_velocity) <= 0.0 && dot(offset, walker.heading) <= 0.0;
        if square == 0.0 || (behind && square > close * close) {
            return;
        }
        let distance = square.sqrt();
        let seen =
            Seen { offset, distance, touching, velocity: other.velocity, intent: other.bearing.intent };
        if seen.gap() * LEAST_SHARE < self.stride {
            self.limits.push(Limit::neighbour(walker.velocity, &seen, self.dt));
        }
        if self.walls.iter().any(|wall| wall.separates(walker.position, other.position)) {
            return;
        }
        if seen.gap() < giving_way::REACH && giving_way::holds_up(walker, other) {
            self.held_up.push(*other);
        }
        self.seen.push(seen);
    }

    pub fn check(&self) -> Result<(), CrowdError> {
        check("a neighbour's position, velocity or radius", self.fault, -1e9..=1e9)
    }
}
