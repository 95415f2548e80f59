//! The one test of sight. Whoever fails it is passed over, exactly as if it were not there.

use ca2rve_perception::Point3;
use ca2rve_road_network::Vector2;

use super::View;
use crate::appearance::Appearance;
use crate::occupancy::Entry;
use crate::{Prop, VehicleKind};

/// The way ahead is tested at points this far apart.
const SIGHT_STEP: f64 = 4.0;
/// How far inside its own side a driver can put its eyes, and how far outside a mirror is, in metres.
const WINDOW: f64 = 0.2;
const MIRROR: f64 = 0.2;

impl View<'_> {
    /// Whether any part of `other` is in range and not hidden, wherever the driver is looking just now.
    #[inline]
    pub(super) fn sees(&self, other: &Appearance) -> bool {
        let range = self.range + f64::from(other.length);
        (other.position - self.me.position).xy().norm_squared() <= range * range
            && (self.is_unobstructed || self.unhidden_part(&other.to_prop(), |_| true).is_some())
    }

    /// Whether `entry` is of somebody else, who can be seen.
    #[inline]
    pub(super) fn sees_entry(&self, entry: &Entry) -> bool {
        entry.who != self.index && self.sees(self.scene.who(entry))
    }

    /// A point of `body` that `is_in_view`, and that nothing hides.
    pub(super) fn unhidden_part(
        &self,
        body: &Prop,
        is_in_view: impl Fn(Point3<f64>) -> bool,
    ) -> Option<Point3<f64>> {
        body.points_from(self.me.position)
            .find(|&point| is_in_view(point) && !self.cannot_see(point, body.size[2]))
    }

    #[inline]
    pub(super) fn is_hidden(&self, body: &Prop) -> bool {
        self.unhidden_part(body, |_| true).is_none()
    }

    /// Whether a thing of this height at `point` is hidden from the driver.
    #[inline]
    pub(super) fn cannot_see(&self, point: Point3<f64>, height: f64) -> bool {
        !self.is_unobstructed && self.scene.hides(self.me.id, self.eye_for(point), point, height)
    }

    /// Backward a driver looks through the mirror on that side, and forward it leans to its own window.
    #[inline]
    fn eye_for(&self, point: Point3<f64>) -> Point3<f64> {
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
        scene.has_scenery_within(here, range)
            || !scene.bodies.is_empty() && scene.bodies.around(here, range).any(hides)
    }

    /// How far the driver can follow its way with its eyes. Vehicles on it count as leaders instead, and one in
    /// another lane hides no more than what lies about 3 s ahead, at any speed that the bend allows.
    #[cold]
    pub(super) fn sight_distance(&self, range: f64) -> f64 {
        let (scene, me, height) = (self.scene, self.me, VehicleKind::Car.height());
        let known = scene.stages_ahead(me).last().map_or(0.0, |last| last.end - me.odometer);
        let mut points = (2..=(range.min(known) / SIGHT_STEP) as u32).filter_map(|step| {
            let place = me.odometer + f64::from(step) * SIGHT_STEP;
            let stage = scene.stages_ahead(me).iter().rfind(|stage| stage.start <= place)?;
            Some((step, scene.map[stage.segment].line().at(place - stage.start).0))
        });
        match points.find(|&(_, point)| scene.scenery_hides(me.id, me.position, point, height)) {
            // A driver whose host casts no rays for it would not even see the bumper in front.
            Some((2, point)) if scene.sightlines.is_unanswered(me.id, me.position, point, height) => 0.0,
            Some((step, _)) => f64::from(step - 1) * SIGHT_STEP,
            None => range,
        }
    }
}
