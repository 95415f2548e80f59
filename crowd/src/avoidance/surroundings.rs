//! What one walker has around them, relative to their own position.

use smallvec::SmallVec;

use super::contact::{LEAST_SHARE, Limit, SKIN, WALL_MARGIN};
use super::giving_way::{self, Claim};
use crate::error::check_point;
use crate::geometry::{Vector, cross, dot, length, unit};
use crate::{CrowdError, Manner, Walker, Wall};

/// The gap at which people like to pass each other, in metres.
const BERTH: f64 = 0.08;

fn stride(walker: &Walker, dt: f64) -> f64 {
    length(walker.desired_velocity).max(giving_way::SPEED) * dt
}

pub(super) fn close_gap(walker: &Walker, dt: f64) -> f64 {
    (stride(walker, dt) / LEAST_SHARE + SKIN).max(giving_way::REACH)
}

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
    /// The distance at which the walker would like to pass.
    pub passing: f64,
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
        (self.touching - cross(direction, self.offset).abs()).min(dot(self.offset, direction)) > 0.0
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
    /// The gap within which a neighbour can be touched in this step, or be in the way.
    close: f64,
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
            stride: stride(walker, dt),
            close: close_gap(walker, dt),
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

        if square == 0.0 {
            return;
        }
        let distance = square.sqrt();
        let seen = Seen {
            offset,
            distance,
            passing: touching + BERTH.min(0.5 * (distance - touching)),
            touching,
            velocity: other.velocity,
            wish: other.apparent_wish(),
            wary: other.bearing.wary,
            firm: other.manner == Manner::Firm,
        };
        let from_centre = offset - self.sight.shift;
        let in_sight = dot(from_centre, from_centre) <= self.sight.radius * self.sight.radius;
        let hidden = !self.walls.is_empty() && self.is_hidden(other);
        if seen.gap() < self.close {
            self.add_close(other, seen, hidden);
        }
        if in_sight && !hidden {
            self.seen.push(seen);
        }
    }

    #[inline(never)]
    fn is_hidden(&self, other: &Walker) -> bool {
        self.walls.iter().any(|wall| wall.separates(self.walker.position, other.position))
    }

    #[inline(never)]
    fn add_close(&mut self, other: &Walker, seen: Seen, hidden: bool) {
        let limit = Limit::neighbour(self.walker.velocity, &seen, self.dt);
        if limit.speed * self.dt < self.stride {
            self.limits.push(limit);
        }
        if !hidden
            && let Some(claim) = Claim::of(other, &seen, self.walker)
            && self.claim.is_none_or(|foremost| claim.weight(self.dt) > foremost.weight(self.dt))
        {
            self.claim = Some(claim);
        }
    }

    /// How far the walker gets in a unit direction before a wall.
    pub fn free_of_walls(&self, direction: Vector) -> f64 {
        let (centre, radius) = (self.walker.position, self.walker.radius + WALL_MARGIN);
        self.walls
            .iter()
            .map(|wall| wall.free_distance(centre, radius, direction))
            .fold(f64::INFINITY, f64::min)
    }
}
