//! One step of one walker: whether to give way, which direction, how fast, and what is safe.

mod contact;
mod direction;
mod giving_way;
mod surroundings;

use std::borrow::Borrow;

use crate::error::check;
use crate::geometry::{Vector, cross, dot, length, unit};
use crate::walker::MAX_RADIUS;
use crate::{CrowdError, Walker, Wall};
use surroundings::Surroundings;

/// The time in which a walker turns to a new direction, in seconds.
const TURNING_TIME: f64 = 0.25;
/// How quickly a walker gathers speed, in m/s².
const ACCELERATION: f64 = 3.0;

/// A side of the way, as seen by the walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// To the left.
    Left,
    /// To the right.
    Right,
}

impl Side {
    /// 1 for left and -1 for right, as angles count.
    pub(crate) fn sign(self) -> f64 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }
}

/// How walkers get past each other. It needs no [`Crowd`](crate::Crowd) and no mesh.
///
/// The direction is chosen by the visual heuristic of Moussaïd, Helbing and Theraulaz (2011), and the
/// speed by the collision-free speed model of Tordeux, Chraibi and Seyfried (2016).
///
/// ```
/// use ca2rve_crowd::{Avoidance, NeighbourGrid, Walker, Wall};
///
/// let kerbs = [Wall::new([-9.0, 0.75], [9.0, 0.75]), Wall::new([-9.0, -0.75], [9.0, -0.75])];
/// let mut walkers = vec![
///     Walker::new([-4.0, 0.0]).with_desired_velocity([1.3, 0.0]),
///     Walker::new([4.0, 0.0]).with_desired_velocity([-1.3, 0.0]),
/// ];
/// let (avoidance, mut grid, dt) = (Avoidance::new(), NeighbourGrid::default(), 0.1);
/// for _ in 0..70 {
///     let frozen = walkers.clone();
///     grid.rebuild(frozen.iter().map(|walker| walker.position));
///     for walker in &mut walkers {
///         let near = grid.near(walker.position, avoidance.range(walker, dt));
///         *walker = avoidance.step(walker, near.map(|index| &frozen[index]), &kerbs, dt)?;
///     }
/// }
/// // They have passed, each on their right.
/// assert!(walkers[0].position.x > 4.0 && walkers[0].position.y < walkers[1].position.y);
/// # Ok::<(), ca2rve_crowd::CrowdError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Avoidance {
    horizon: f64,
    side: Option<Side>,
    giving_way: bool,
}

impl Default for Avoidance {
    fn default() -> Self {
        Self::new()
    }
}

impl Avoidance {
    /// People look 4 m ahead, keep right and give way.
    pub const fn new() -> Self {
        Self { horizon: 4.0, side: Some(Side::Right), giving_way: true }
    }

    /// Sets how far people look ahead.
    ///
    /// # Errors
    /// Unless it is from 1 to 20 m.
    pub fn with_horizon(self, horizon: f64) -> Result<Self, CrowdError> {
        check("the horizon", horizon, 1.0..=20.0)?;
        Ok(Self { horizon, ..self })
    }

    /// Sets the side to which people keep when others come towards them. This is an extension of the
    /// published models, and `None` switches it off.
    #[must_use]
    pub const fn with_side(self, side: Option<Side>) -> Self {
        Self { side, ..self }
    }

    /// Sets whether people step aside for those whom they hold up. This is an extension of the published
    /// models. Without it, two who meet in a narrow door stay there.
    #[must_use]
    pub const fn with_giving_way(self, giving_way: bool) -> Self {
        Self { giving_way, ..self }
    }

    /// The distance within which [`step`](Self::step) needs the neighbours and walls of `walker`.
    pub fn range(&self, walker: &Walker, dt: f64) -> f64 {
        let speed = length(walker.desired_velocity).max(giving_way::SPEED);
        let time = walker.time_gap.max(dt / contact::LEAST_SHARE);
        self.horizon.max(walker.radius + MAX_RADIUS + speed * time)
    }

    /// The walker after `dt` seconds, with the new `position` and the `velocity` that led there. Keep it
    /// for the next step, since it remembers its heading and how long it has been held up.
    ///
    /// Nobody comes to overlap a wall or a neighbour, whatever the step, if all step from the same frozen
    /// positions and velocities and are given everything within [`range`](Self::range). An overlap that
    /// exists already gets no deeper. A neighbour at the walker's very position is taken to be the
    /// walker, and is skipped.
    ///
    /// # Errors
    /// If `dt` is not from 0.0001 to 2 s, a field of the walker is out of range, or a neighbour or a wall
    /// is not finite.
    pub fn step(
        &self,
        walker: &Walker,
        neighbours: impl IntoIterator<Item = impl Borrow<Walker>>,
        walls: &[Wall],
        dt: f64,
    ) -> Result<Walker, CrowdError> {
        check("the step", dt, 1e-4..=2.0)?;
        walker.check()?;
        let mut around = Surroundings::new(walker, dt);
        around.add_walls(walls, self.range(walker, dt))?;
        neighbours.into_iter().for_each(|neighbour| around.add_neighbour(neighbour.borrow()));
        around.check()?;
        Ok(self.advance(&around, f64::INFINITY))
    }

    /// Nothing beyond `goal_distance` needs avoiding, since the walker turns or stops there.
    fn advance(&self, around: &Surroundings, goal_distance: f64) -> Walker {
        let (walker, dt) = (around.walker, around.dt);
        let aside = if self.giving_way { giving_way::step_aside(around) } else { None };
        let desired = aside.map_or(walker.desired_velocity, |aside| aside.velocity);
        let mut next = Walker { velocity: Vector::zeros(), ..*walker };
        if let Some(wish) = unit(desired) {
            let free_speed = length(desired);
            let (direction, time_gap) = if aside.is_some() {
                (wish, giving_way::TIME_GAP)
            } else {
                let horizon = self.horizon.min(goal_distance);
                let chosen = direction::choose(around, wish, free_speed, horizon, self.side);
                next.heading = turned(walker.heading, chosen, wish, dt);
                (next.heading, walker.kept_time_gap())
            };
            let speed = (spacing(around, direction) / time_gap)
                .min(free_speed)
                .min(length(walker.velocity) + ACCELERATION * dt);
            next.velocity = contact::nearest_safe(direction * speed, &around.limits);
            next.position += next.velocity * dt;
        }
        next.bearing = giving_way::bearing(around, aside, next.velocity);
        next
    }

    /// As [`step`](Self::step), for input that is known to be sound.
    pub(crate) fn step_towards<'a>(
        &self,
        (walker, goal_distance): (&Walker, f64),
        neighbours: impl Iterator<Item = &'a Walker>,
        (walls, sight): (impl Iterator<Item = &'a Wall>, f64),
        dt: f64,
    ) -> Walker {
        let mut around = Surroundings::new(walker, dt);
        walls.for_each(|wall| around.add_wall(wall, sight));
        neighbours.for_each(|neighbour| around.add_neighbour(neighbour));
        self.advance(&around, goal_distance)
    }

    #[cfg(feature = "serde")]
    pub(crate) fn check(&self) -> Result<(), CrowdError> {
        self.with_horizon(self.horizon).map(drop)
    }
}

/// The heading relaxes to the chosen direction, but somebody who faces away turns on the spot.
fn turned(heading: Vector, chosen: Vector, wish: Vector, dt: f64) -> Vector {
    if dot(heading, wish) <= 0.0 {
        return chosen;
    }
    unit(heading + (chosen - heading) * (dt / TURNING_TIME).min(1.0)).unwrap_or(chosen)
}

/// The gap to the nearest body in the strip that the walker would sweep (Tordeux et al. 2016).
fn spacing(around: &Surroundings, direction: Vector) -> f64 {
    let in_strip = around.seen.iter().filter(|other| {
        dot(other.offset, direction) > 0.0 && cross(direction, other.offset).abs() < other.touching
    });
    in_strip.fold(f64::INFINITY, |least, other| least.min(other.gap())).max(0.0)
}
