//! The places from which somebody could come out unseen.

use ca2rve_perception::{Point3, Stimulus};
use ca2rve_road_network::{Aspect, Conflict, Precedence};

use super::{Part, View, road_part};
use crate::vistas::{CLOSE, approach, edge, span};
use crate::{BlindSpot, Observation, Seen, VehicleKind};

/// Crosswalks farther away than this do not matter yet.
const CROSSWALK_RANGE: f64 = 80.0;

impl View<'_> {
    /// Reports the nearest conflict zone, and crosswalk, that somebody could reach unseen. It does
    /// so whether anybody is there or not. Only what may hide them besides the buildings `casts_rays`.
    pub(super) fn report_blind_spots(
        &self,
        casts_rays: bool,
        report: &mut impl FnMut(Stimulus<Observation>),
    ) {
        let (scene, me) = (self.scene, self.me);
        let (mut junction, mut crosswalk) = (f64::INFINITY, f64::INFINITY);
        let horizon = me.watch_to.max(me.odometer + CROSSWALK_RANGE + 10.0);
        let vistas = scene.vistas.as_deref().filter(|_| scene.walls.is_some());
        for stage in scene.stages_ahead(me).iter().take_while(|stage| stage.start < horizon) {
            let open = vistas.map_or(&[][..], |it| it.of(stage.segment, stage.end - me.odometer));
            if open.is_empty() && !casts_rays {
                continue;
            }
            let segment = &scene.map[stage.segment];
            let is_walled = |index: usize, which: usize, at: f64| {
                open.get(index).is_some_and(|it| at - me.odometer > f64::from(it[which]))
            };
            let zones = if stage.start < me.watch_to.min(junction) { segment.conflicts() } else { &[] };
            for (index, zone) in
                zones.iter().enumerate().filter(|(_, zone)| zone.precedence != Precedence::Parting)
            {
                let entry = stage.start + zone.entry;
                if me.odometer < entry
                    && entry < me.watch_to.min(junction)
                    && (is_walled(index, 0, entry)
                        || is_walled(index, 1, entry) && self.may_go_first(zone)
                        || casts_rays && self.is_blind(zone))
                {
                    junction = entry;
                }
            }
            for (index, (s, markings)) in (segment.conflicts().len()..).zip(segment.crosswalks()) {
                let edge = stage.start + edge(*s, markings);
                let near = (-markings.width() / 2.0..CROSSWALK_RANGE).contains(&(edge - me.odometer));
                let is_in_shadow = |point| self.is_in_shadow(point, VehicleKind::Bicycle.height());
                if near
                    && edge < crosswalk
                    && (is_walled(index, 0, edge) || casts_rays && span(markings).any(is_in_shadow))
                {
                    crosswalk = edge;
                }
            }
        }
        if junction.is_finite() {
            report(road_part(
                Part::BlindJunction,
                me.position,
                Seen::Blind(BlindSpot { at: junction, is_crosswalk: false }),
            ));
        }
        if crosswalk.is_finite() {
            report(road_part(
                Part::BlindCrosswalk,
                me.position,
                Seen::Blind(BlindSpot { at: crosswalk, is_crosswalk: true }),
            ));
        }
    }

    /// Of anything but a building. A vehicle that is itself out of range casts no shadow that the driver could know of.
    fn is_in_shadow(&self, point: Point3<f64>, height: f64) -> bool {
        let is_in_range = (point - self.me.position).xy().norm() <= self.range;
        let eye = if is_in_range { self.eye_for(point) } else { self.me.position };
        is_in_range && self.scene.bodies.hide(eye, point, height)
            || self.scene.props_hide(self.me.id, eye, point, height)
    }

    /// Whether the other way may.
    fn may_go_first(&self, zone: &Conflict) -> bool {
        zone.precedence != Precedence::Mine
            && self.lights.aspect(&self.scene.map, zone.other) != Some(Aspect::Red)
    }

    #[cold]
    fn is_blind(&self, zone: &Conflict) -> bool {
        let mut points =
            approach(&self.scene.map, zone).take(if self.may_go_first(zone) { usize::MAX } else { CLOSE });
        points.any(|point| self.is_in_shadow(point, VehicleKind::Car.height()))
    }
}
