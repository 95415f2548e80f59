//! The places from which somebody could come out unseen.

use ca2rve_perception::{Point3, Stimulus};
use ca2rve_road_network::{Aspect, Conflict, Dimensions, Precedence};

use super::{Part, View, road_part};
use crate::{BlindSpot, Observation, Seen, VehicleKind};

/// The metres before a conflict zone at which a driver wants to see the other way: the first two
/// always, and all where the other way may go first.
const APPROACH: [f64; 5] = [0.0, 8.0, 16.0, 28.0, 44.0];
/// How far beyond its ends a crosswalk has to be in view, and at points how far apart.
const PAVEMENT: f64 = 3.0;
const CROSSWALK_STEP: f64 = 1.0;
/// Crosswalks farther away than this do not matter yet.
const CROSSWALK_RANGE: f64 = 80.0;

impl View<'_> {
    /// Reports the nearest conflict zone, and crosswalk, that somebody could reach unseen. It does
    /// so whether anybody is there or not.
    #[cold]
    pub(super) fn report_blind_spots(&self, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (scene, me) = (self.scene, self.me);
        let (mut junction, mut crosswalk) = (f64::INFINITY, f64::INFINITY);
        for stage in scene.stages_ahead(me) {
            let segment = &scene.map[stage.segment];
            for zone in segment.conflicts().iter().filter(|zone| zone.precedence != Precedence::Parting) {
                let entry = stage.start + zone.entry;
                if me.odometer < entry && entry < me.watch_to.min(junction) && self.is_blind(zone) {
                    junction = entry;
                }
            }
            for (s, markings) in segment.crosswalks() {
                let edge = stage.start + s - markings.width() / 2.0 - Dimensions::OVERHANG;
                let steps = ((markings.length() + 2.0 * PAVEMENT) / CROSSWALK_STEP) as u32;
                let mut points =
                    (0..=steps).map(|step| markings.at(f64::from(step) * CROSSWALK_STEP - PAVEMENT));
                let near = (-markings.width() / 2.0..CROSSWALK_RANGE).contains(&(edge - me.odometer));
                if near
                    && edge < crosswalk
                    && points.any(|point| self.is_in_shadow(point, VehicleKind::Bicycle.height()))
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

    /// A vehicle that is itself out of range casts no shadow that the driver could know of.
    fn is_in_shadow(&self, point: Point3<f64>, height: f64) -> bool {
        if (point - self.me.position).xy().norm() <= self.range {
            self.cannot_see(point, height)
        } else {
            self.scene.scenery_hides(self.me.id, self.me.position, point, height)
        }
    }

    fn is_blind(&self, zone: &Conflict) -> bool {
        let map = &self.scene.map;
        let stopped = self.lights.aspect(map, zone.other) == Some(Aspect::Red);
        let distances =
            if stopped || zone.precedence == Precedence::Mine { &APPROACH[..2] } else { &APPROACH };
        distances.iter().any(|distance| {
            let (mut segment, mut s) = (zone.other, zone.other_entry - distance);
            while let Some(&before) = map[segment].predecessors().first().filter(|_| s < 0.0) {
                (segment, s) = (before, s + map[before].length().max(0.1));
            }
            self.is_in_shadow(map[segment].line().at(s).0, VehicleKind::Car.height())
        })
    }
}
