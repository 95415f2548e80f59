//! What one walker has around them, relative to their own position.

use smallvec::SmallVec;

use super::contact::{LEAST_SHARE, Limit, WALL_MARGIN};
use super::giving_way::{self, Claim};
use crate::error::{check, check_point};
use crate::geometry::{Vector, cross, dot, length, unit};
use crate::{CrowdError, Manner, Walker, Wall};

/// The disc in which a walker heeds others. It reaches further ahead than behind.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    /// From the walker to its centre.
    pub shift: Vector,
    pub radius: f64,
}

impl Sight {
    pub(super) fn new(walker: &Walker, horizon: f64) -> Self {
        let close = 2.0 * (walker.radius + giving_way::REACH) + 0.3;
        let Some(wish) = unit(walker.desired_velocity) else {
            return Self { shift: Vector::zeros(), radius: close };
        };
        let ahead = horizon.max(close + length(walker.desired_velocity) * walker.time_gap);
        Self { shift: wish * (0.5 * (ahead - close)), radius: 0.5 * (ahead + close) }
    }
}

/// A neighbour in sight.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub offset: Vector,
    pub distance: f64,
    /// The distance at which the two bodies touch.
    pub touching: f64,
    pub velocity: Vector,
    pub wish: Vector,
    pub firm: bool,

    pub wary: f64,
}

impl Seen {
    pub fn stands(&self) -> bool {
        self.wish == Vector::zeros() && self.velocity == Vector::zeros()
    }

    /// Whether a walker who went in `direction` would brush against them.
    pub fn is_in_strip(&self, direction: Vector) -> bool {
        (cross(direction, self.offset).abs() < self.touching) & (dot(self.offset, direction) > 0.0)
    }

    pub fn gap(&self) -> f64 {
        self.distance - self.touching
    }
}

pub(super) struct Surroundings<'a> {
    pub walker: &'a Walker,
    pub dt: f64,
    sight: Sight,
    pub seen: SmallVec<[Seen; 96]>,
    /// The foremost claim of those whom the walker holds up.
    pub claim: Option<Claim>,
    pub walls: SmallVec<[Wall; 32]>,
    pub limits: SmallVec<[Limit; 32]>,
    /// The furthest that the walker can get in this step.
    stride: f64,
    /// Stays zero while every neighbour is finite.
    fault: f64,
}

impl<'a> Surroundings<'a> {
    pub fn new(walker: &'a Walker, sight: Sight, dt: f64) -> Self {
        Self {
            sight,
            walker,
            dt,
            seen: SmallVec::new(),
            claim: None,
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
    #[inline(always)]
    pub fn add_neighbour(&mut self, other: &Walker) {
        let walker = self.walker;
        let (offset, touching) = (other.position - walker.position, walker.radius + other.radius);
        let square = dot(offset, offset);
        self.fault += 0.0 * (square + touching + other.velocity.x + other.velocity.y);
        if square == 0.0 {
            return;
        }
        let seen = Seen {
            offset,
            distance: square.sqrt(),
            touching,
            velocity: other.velocity,
            wish: other.apparent_wish(),
            wary: other.bearing.wary,
            firm: other.manner == Manner::Firm,
        };
        if seen.gap() * LEAST_SHARE < self.stride {
            self.limits.push(Limit::neighbour(walker.velocity, &seen, self.dt));
        }
        let from_centre = offset - self.sight.shift;
        if (dot(from_centre, from_centre) > self.sight.radius * self.sight.radius
            && seen.gap() > giving_way::REACH)
            || self.walls.iter().any(|wall| wall.separates(walker.position, other.position))
        {
            return;
        }
        if seen.gap() < giving_way::REACH
            && let Some(claim) = Claim::of(other, &seen, walker)
            && self.claim.is_none_or(|foremost| claim.weight(self.dt) > foremost.weight(self.dt))
        {
            self.claim = Some(claim);
        }
        self.seen.push(seen);
    }

    /// How far the walker gets in a unit direction before a wall.
    pub fn free_of_walls(&self, direction: Vector) -> f64 {
        let (centre, radius) = (self.walker.position, self.walker.radius + WALL_MARGIN);
        self.walls
            .iter()
            .map(|wall| wall.free_distance(centre, radius, direction))
            .fold(f64::INFINITY, f64::min)
    }

    pub fn check(&self) -> Result<(), CrowdError> {
        check("a neighbour's position, velocity or radius", self.fault, -1e9..=1e9)
    }
}
