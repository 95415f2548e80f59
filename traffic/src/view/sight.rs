//! The one test of sight. Whoever fails it is passed over, exactly as if it were not there.

use ca2rve_perception::Point3;
use ca2rve_road_network::{Vector2, Wall};

use super::View;
use crate::appearance::Appearance;
use crate::occupancy::Entry;
use crate::{Prop, Stage, VehicleKind};

/// The way ahead is tested at points this far apart.
const SIGHT_STEP: f64 = 4.0;
/// Among buildings, far points are this share of their distance apart.
const FAR_STEP: f64 = 0.1;
/// How far inside its own side a driver can put its eyes, and how far outside a mirror is, in metres.
const WINDOW: f64 = 0.2;
const MIRROR: f64 = 0.2;
/// Neither an eye nor a front corner is farther than this from the line that its vehicle follows, in metres.
const OFF_CENTRE: f32 = 2.5;

impl View<'_> {
    /// Whether any part of `other` is in range and not hidden, wherever the driver is looking just now.
    #[inline]
    pub(super) fn sees(&self, other: &Appearance) -> bool {
        self.is_in_range(other) && (self.is_unobstructed || !self.is_hidden(&other.to_prop()))
    }

    #[inline]
    pub(super) fn is_in_range(&self, other: &Appearance) -> bool {
        let range = self.range + f64::from(other.length);
        (other.position - self.me.position).xy().norm_squared() <= range * range
    }

    /// Whether `entry` is of somebody else, who can be seen.
    #[inline]
    pub(super) fn sees_entry(&self, entry: &Entry) -> bool {
        entry.who != self.index && self.sees(self.scene.who(entry))
    }

    /// The same for an entry on a `stage` of the driver's own course.
    #[inline]
    pub(super) fn sees_entry_on(&self, stage: &Stage, entry: &Entry) -> bool {
        entry.who != self.index && self.sees_on_course(self.scene.who(entry), stage.start + entry.s)
    }

    /// Whether it sees somebody whose guide point is at the reading `at` of its own course.
    #[inline]
    pub(super) fn sees_on_course(&self, other: &Appearance, at: f64) -> bool {
        if self.is_unobstructed || !self.is_clear_of_walls(other, at) {
            return self.sees(other);
        }
        Self { walls: None, is_unobstructed: !self.scene.has_occluders_but_walls(), ..*self }.sees(other)
    }

    #[inline]
    fn is_clear_of_walls(&self, other: &Appearance, at: f64) -> bool {
        self.is_in_open_view(other.position, at) && !other.is_off_line()
    }

    /// A way lies within the ellipse that has its ends as foci. If that is narrower than the room beside the way, no wall
    /// hides any of it, and no ray is needed. `point` is at the reading `at` of the driver's course.
    #[inline]
    fn is_in_open_view(&self, point: Point3<f64>, at: f64) -> bool {
        let (me, Some(vistas)) = (self.me, &self.scene.vistas) else { return false };
        let stages = self.scene.stages_ahead(me).iter().take_while(|stage| stage.start <= at);
        let room =
            stages.map(|stage| vistas.room_beside(stage.segment)).fold(f32::MAX, f32::min) - OFF_CENTRE;
        let minor_axis_squared = (at - me.odometer).powi(2) - (point - me.position).xy().norm_squared();
        minor_axis_squared.abs() < f64::from(4.0 * room * room.abs()) && !me.is_off_line()
    }

    /// A point of `body` that `is_in_view`, and that nothing hides.
    pub(super) fn unhidden_part(
        &self,
        body: &Prop,
        is_in_view: impl Fn(Point3<f64>) -> bool,
    ) -> Option<Point3<f64>> {
        let mut wall = None;
        body.points_from(self.me.position)
            .find(|&point| is_in_view(point) && !self.cannot_see_again(point, body.size[2], &mut wall))
    }

    #[inline]
    pub(super) fn is_hidden(&self, body: &Prop) -> bool {
        self.unhidden_part(body, |_| true).is_none()
    }

    /// Whether a thing of this height at `point` is hidden from the driver.
    #[inline]
    pub(super) fn cannot_see(&self, point: Point3<f64>, height: f64) -> bool {
        self.cannot_see_again(point, height, &mut None)
    }

    /// The same, where the `wall` that hid the last point is likely to hide this one.
    #[inline]
    fn cannot_see_again(&self, point: Point3<f64>, height: f64, wall: &mut Option<Wall>) -> bool {
        !self.is_unobstructed && {
            let (scene, eye) = (self.scene, self.eye_for(point));
            scene.bodies.hide(eye, point, height)
                || self.walls.is_some_and(|walls| walls.hide_again(eye, point, wall))
                || scene.props_hide(self.me.id, eye, point, height)
        }
    }

    /// Backward a driver looks through the mirror on that side, and forward it leans to its own window.
    #[inline]
    pub(super) fn eye_for(&self, point: Point3<f64>) -> Point3<f64> {
        let (me, axis) = (self.me, self.me.axis.cast::<f64>());
        let (offset, half) = ((point - me.position).xy(), f64::from(me.width) / 2.0);
        let side = axis.perp(&offset).signum();
        let aside = if axis.dot(&offset) < 0.0 {
            // From outside, a tall vehicle's own body would hide the inside of every bend.
            if me.kind.is_tall() { 0.99 * half } else { half + MIRROR }
        } else if side != self.scene.map.driving_side().sign() {
            (half - WINDOW).max(0.0)
        } else {
            0.0
        };
        me.position + Vector2::new(-axis.y, axis.x).push(0.0) * side * aside
    }

    /// Whether anything within `range` could hide a car.
    #[inline]
    pub(super) fn has_occluders_within(&self, range: f64) -> bool {
        let (scene, here) = (self.scene, self.me.position);
        let hides = |(_, body): (_, &Prop)| {
            body.size[2] > VehicleKind::Car.height() && (body.centre - here).xy().norm() < range
        };
        scene.walls.is_some()
            || scene.has_props_within(here, range)
            || !scene.bodies.is_empty() && scene.bodies.around(here, range).any(hides)
    }

    /// How far the driver can follow its way with its eyes. Vehicles on it count as leaders instead, and one in
    /// another lane hides no more than what lies about 3 s ahead, at any speed that the bend allows.
    #[cold]
    pub(super) fn sight_distance(&self, range: f64) -> f64 {
        let (scene, me, height) = (self.scene, self.me, VehicleKind::Car.height());
        let known = scene.stages_ahead(me).last().map_or(0.0, |last| last.end - me.odometer);
        let steps = 2..=(range.min(known) / SIGHT_STEP) as u32;
        let mut points =
            steps.filter_map(|step| Some((step, self.point_ahead(f64::from(step) * SIGHT_STEP)?)));
        match points.find(|&(_, point)| scene.scenery_hides(me.id, me.position, point, height)) {
            // A driver whose host casts no rays for it would not even see the bumper in front.
            Some((2, point)) if scene.sightlines.is_unanswered(me.id, me.position, point, height) => 0.0,
            Some((step, _)) => f64::from(step - 1) * SIGHT_STEP,
            None => range,
        }
    }

    fn point_ahead(&self, metres: f64) -> Option<Point3<f64>> {
        let place = self.me.odometer + metres;
        let stage = self.scene.stages_ahead(self.me).iter().rfind(|stage| stage.start <= place)?;
        Some(self.scene.map[stage.segment].line().uncached_at(place - stage.start))
    }

    /// The same where there are only buildings. It goes on from the farthest point seen before, if that is still in view.
    #[inline]
    pub(super) fn sight_past_walls(&self, range: f64) -> f64 {
        let (me, reach) = (self.me, f64::from(self.me.outlook.reach));
        let left = reach - (me.odometer - me.outlook.from);
        if !me.outlook.is_due(me.odometer) {
            return if reach + 1e-3 >= range { range } else { left };
        }
        let end = range.min(self.scene.stages_ahead(me).last().map_or(0.0, |last| last.end - me.odometer));
        let is_open = |metres| {
            self.point_ahead(metres).is_some_and(|it| self.is_in_open_view(it, me.odometer + metres))
        };
        let is_hidden = |metres| {
            self.point_ahead(metres).is_some_and(|point| {
                !self.is_in_open_view(point, me.odometer + metres)
                    && self.scene.walls_hide(me.position, point)
            })
        };
        let resumed = Some(left.min(end)).filter(|&it| it > SIGHT_STEP && left <= reach && !is_hidden(it));
        let mut clear = resumed.unwrap_or(SIGHT_STEP);
        let shares = [1.0, 0.5, 0.25, 0.125].into_iter().map(|share| share * end);
        let open = shares.take_while(|&it| it > 2.0 * clear).find(|&it| is_open(it)).unwrap_or(0.0);
        while clear < end {
            let next = (clear + SIGHT_STEP.max(FAR_STEP * clear)).min(end);
            if next > open && is_hidden(next) {
                return clear;
            }
            clear = next;
        }
        range
    }
}
