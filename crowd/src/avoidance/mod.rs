//! One step of one walker: whether to give way, which direction, how fast, and what is safe.

mod contact;
mod direction;
mod giving_way;
mod keeping_side;
mod speed;
mod surroundings;

use std::borrow::Borrow;

use crate::error::check;
use crate::geometry::{Point, Vector, dot, length, unit};
use crate::walker::MAX_RADIUS;
use crate::{CrowdError, Walker, Wall};
use keeping_side::Custom;
use speed::Headway;
use surroundings::{Sight, Surroundings};

/// The time in which a walker turns to a new direction, in seconds.
const TURNING_TIME: f64 = 0.25;

/// How far a desired velocity holds, in metres.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outlook {
    /// Up to the next turn.
    pub straight: f64,
    /// Up to where nothing needs avoiding any more.
    pub horizon: f64,
}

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
    #[cfg_attr(feature = "serde", serde(deserialize_with = "checked_horizon"))]
    horizon: f64,
    side: Option<Side>,
    giving_way: bool,
    anticipation: bool,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) cuts_corners: bool,
}

impl Default for Avoidance {
    fn default() -> Self {
        Self::new()
    }
}

impl Avoidance {
    /// People look 3 m ahead, keep right, give way, anticipate and swing wide.
    pub const fn new() -> Self {
        Self {
            horizon: 3.0,
            side: Some(Side::Right),
            giving_way: true,
            anticipation: true,
            cuts_corners: false,
        }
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

    /// Sets whether a follower counts on a part of the leader's speed. This is an extension of the published
    /// models. Without it, people follow at the whole time gap and are slower to leave a jam.
    #[must_use]
    pub const fn with_anticipation(self, anticipation: bool) -> Self {
        Self { anticipation, ..self }
    }

    /// Sets whether the people of a [`Crowd`](crate::Crowd) swing wide round a crowded corner. This is an extension of the
    /// published models. Without it, all take the shortest way, and jam at the corner however wide the passage is.
    #[must_use]
    pub const fn with_swinging_wide(self, swinging_wide: bool) -> Self {
        Self { cuts_corners: !swinging_wide, ..self }
    }

    /// The distance within which [`step`](Self::step) needs the neighbours and walls of `walker`.
    pub fn range(&self, walker: &Walker, dt: f64) -> f64 {
        let sight = Sight::new(walker, self.horizon);
        (length(sight.shift) + sight.radius).max(contact_range(walker, MAX_RADIUS, dt))
    }

    /// The walker after `dt` seconds, with the new `position` and the `velocity` that led there. Keep it
    /// for the next step, since it remembers its velocity, its heading and how long it has been held up.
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
        let mut around = Surroundings::new(walker, Sight::new(walker, self.horizon), dt);
        around.add_walls(walls, self.range(walker, dt))?;
        let mut sum = 0.0;
        neighbours.into_iter().for_each(|neighbour| {
            let other: &Walker = neighbour.borrow();
            sum += 0.0
                * (other.position.x + other.position.y + other.velocity.x + other.velocity.y + other.radius);
            around.add_neighbour(other)
        });
        // The sum is zero unless a term is not finite.
        check("a neighbour's position, velocity or radius", sum, -1e9..=1e9)?;
        Ok(self.advance(&around, Outlook { straight: self.horizon, horizon: self.horizon }))
    }

    fn advance(&self, around: &Surroundings, outlook: Outlook) -> Walker {
        let (walker, dt) = (around.walker, around.dt);
        let claim = around.claim.filter(|_| self.giving_way);
        let (wish, aside) = (unit(walker.desired_velocity), claim.and_then(|it| it.aside(around, self.side)));
        let aside = aside.or_else(|| self.giving_way.then(|| giving_way::step_back(around))?);
        let mut next = Walker { velocity: Vector::zeros(), ..*walker };
        next.bearing.wish = wish.unwrap_or_default();
        (next.bearing.aside, next.bearing.borrowed_rank) = (aside, claim.map(|claim| claim.rank));
        let custom = Custom::new(self.side, around, next.bearing.wish, outlook.straight);
        next.bearing.wary = custom.wary;

        let wanted = if let Some(aside) = aside {
            aside * Headway::YIELDING.speed(around, aside, self.anticipation).min(giving_way::SPEED)
        } else if let Some(wish) = wish {
            let (free_speed, horizon) = (length(walker.desired_velocity), self.horizon.min(outlook.horizon));
            let chosen =
                direction::choose(around, &custom, self.side.unwrap_or(Side::Right), free_speed, horizon);
            next.heading = turned(walker.heading, chosen, wish, dt);
            next.heading * Headway::of(walker).speed(around, next.heading, self.anticipation).min(free_speed)
        } else {
            Vector::zeros()
        };
        next.velocity = contact::nearest_safe(wanted, &around.limits);
        next.position += next.velocity * dt;
        next.bearing.urge = giving_way::urge(around, &next);
        next
    }

    /// The centre and radius of a disc that holds all neighbours who matter, if none is over `widest`.
    pub(crate) fn neighbourhood(&self, walker: &Walker, widest: f64, dt: f64) -> (Point, f64) {
        let Sight { shift, radius } = Sight::new(walker, self.horizon);
        (walker.position + shift, radius.max(length(shift) + contact_range(walker, widest, dt)))
    }

    /// As [`step`](Self::step), for input that is known to be sound.
    pub(crate) fn step_towards<'a>(
        &self,
        (walker, outlook): (&Walker, Outlook),
        neighbours: impl Iterator<Item = &'a Walker>,
        (walls, wall_range): (Option<impl Iterator<Item = &'a Wall>>, f64),
        dt: f64,
    ) -> Walker {
        let mut around = Surroundings::new(walker, Sight::new(walker, self.horizon), dt);
        if let Some(walls) = walls {
            walls.for_each(|wall| around.add_wall(wall, wall_range));
        }
        for neighbour in neighbours {
            around.add_neighbour(neighbour);
        }
        self.advance(&around, outlook)
    }
}

#[cfg(feature = "serde")]
fn checked_horizon<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let checked = Avoidance::new().with_horizon(serde::Deserialize::deserialize(deserializer)?);
    checked.map(|it| it.horizon).map_err(serde::de::Error::custom)
}

/// The distance within which a body of radius `other` could be touched in this step, or be in the way.
fn contact_range(walker: &Walker, other: f64, dt: f64) -> f64 {
    walker.radius + other + surroundings::close_gap(walker, dt)
}

/// The heading relaxes to the chosen direction, but somebody who faces away turns on the spot.
fn turned(heading: Vector, chosen: Vector, wish: Vector, dt: f64) -> Vector {
    if dot(heading, wish) <= 0.0 {
        return chosen;
    }
    unit(heading + (chosen - heading) * (dt / TURNING_TIME).min(1.0)).unwrap_or(chosen)
}
