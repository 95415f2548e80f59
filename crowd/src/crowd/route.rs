//! A goal, and the way to it.

use nalgebra::Point2;

use crate::error::{check, check_point};
use crate::geometry::{Point, length};
use crate::mesh::{Aim, Search, Spot};
use crate::{CrowdError, NavMesh, Wall};

/// The distance walked between two looks at the way ahead, in metres.
const LOOK_EVERY: f64 = 0.3;

/// Where somebody wants to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Goal {
    place: Wall,
    tolerance: f64,
}

impl Goal {
    /// A point on the floor. If it is too close to a wall, people go as near as they fit.
    pub fn point(point: impl Into<Point2<f64>>) -> Self {
        let point = point.into();
        Self::line(point, point)
    }

    /// The nearest point of a line on the floor, such as an exit.
    pub fn line(from: impl Into<Point2<f64>>, to: impl Into<Point2<f64>>) -> Self {
        Self { place: Wall::new(from, to), tolerance: 0.2 }
    }

    /// Sets how near counts as there, with no wall between. It is at least 0.01 m, and 0.2 m by default.
    #[must_use]
    pub fn within(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    pub(super) fn check(&self) -> Result<(), CrowdError> {
        self.place.ends().into_iter().try_for_each(|end| check_point("a coordinate of a goal", end))?;
        check("the tolerance of a goal", self.tolerance, 0.01..=1e6)
    }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Route {
    pub goal: Goal,
    /// The point of the goal to which the channel leads.
    pub target: Spot,
    /// The edges to cross, last first.
    pub channel: Vec<u32>,
    pub aim: Aim,
    /// Where the aim was taken.
    pub looked_from: Spot,
}

impl Route {
    pub fn plan(
        mesh: &NavMesh,
        search: &mut Search,
        from: Spot,
        radius: f64,
        goal: Goal,
    ) -> Result<Self, CrowdError> {
        goal.check()?;
        let mut channel = Vec::new();
        let mut reach = |point| {
            let target = mesh.standing_spot(point, radius)?;
            search.channel(mesh, (from, target), radius, &mut channel).map(|()| target)
        };
        let Wall { from: a, to: b } = goal.place;
        // The nearest point of a line may be in a wall, though the line is not.
        let target = reach(goal.place.nearest(from.point)).or_else(|error| {
            let others = [0.5, 0.25, 0.75, 0.0, 1.0].into_iter().filter(|_| a != b);
            others.map(|share| a + (b - a) * share).find_map(|point| reach(point).ok()).ok_or(error)
        })?;
        let aim = mesh.aim(from.point, radius, &channel, target.point);
        Ok(Self { goal, target, channel, aim, looked_from: from })
    }

    /// Takes a new aim from `position` if it is time to, and plans anew if the channel was left.
    pub fn follow(&mut self, mesh: &NavMesh, search: &mut Search, position: Point, radius: f64) {
        let rounding_corner = self.aim.berth != 0.0 && length(self.aim.point - position) < radius + 1.0;
        if !rounding_corner && length(position - self.looked_from.point) < LOOK_EVERY {
            return;
        }
        let Some(here) = mesh.locate_from(self.looked_from.triangle, position) else { return };
        let target = self.nearer_target(mesh, position, radius).unwrap_or(self.target);
        let ahead = self.channel.iter().rposition(|edge| edge / 3 == here.triangle);
        match ahead {
            _ if here.triangle == target.triangle => self.channel.clear(),
            Some(index) if target.triangle == self.target.triangle => self.channel.truncate(index + 1),
            _ if search.channel(mesh, (here, target), radius, &mut self.channel).is_ok() => {}
            // The nearest point of the line is out of reach, so the old target stands.
            _ if search.channel(mesh, (here, self.target), radius, &mut self.channel).is_ok() => {
                self.goal.place = Wall::new(self.target.point, self.target.point);
                return;
            }
            _ => return,
        }
        (self.target, self.looked_from) = (target, here);
        self.aim = mesh.aim(position, radius, &self.channel, target.point);
    }

    /// The point of a line that is nearest now, if one can walk along the line to it.
    fn nearer_target(&self, mesh: &NavMesh, position: Point, radius: f64) -> Option<Spot> {
        let nearest = self.goal.place.nearest(position);
        if self.goal.place.from == self.goal.place.to || length(nearest - self.target.point) < 0.05 {
            return None;
        }
        mesh.clear_of_walls(mesh.walk(self.target.triangle, nearest)?, radius)
    }

    pub fn is_done(&self, mesh: &NavMesh, position: Point) -> bool {
        let is_at =
            |point: Point| length(point - position) <= self.goal.tolerance && mesh.in_sight(position, point);
        is_at(self.target.point) || is_at(self.goal.place.nearest(position))
    }
}
