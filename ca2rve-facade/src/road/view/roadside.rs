//! People and signs along a driver's way.

use super::View;
use crate::perception::{Field, Modality, Stimulus};
use crate::road::{Observation, OnFoot, Seen, Walker};
use crate::road_network::Dimensions;

/// Somebody this near to a crosswalk is waited for at its edge.
const NEAR_CROSSWALK: f64 = 10.0;
/// What a driver leaves between its bumper and a crosswalk or a person.
const BERTH: f64 = 1.0;
const SIGN_HEIGHT: f64 = 2.5;

impl View<'_> {
    pub(super) fn report_walkers(&self, field: &Field, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (scene, odometer) = (self.scene, self.me.odometer);
        for (number, stage) in scene.stages_ahead(self.me).iter().enumerate() {
            let segment = &scene.map[stage.segment];
            for it in scene.bystanders_of(stage.segment) {
                let (position, velocity, at) =
                    (it.walker.position(), it.walker.velocity(), stage.start + it.place.s);
                let (point, along) = segment.line().at(it.place.s);
                // Somebody beyond the end of a segment is abreast of the next one, if of any.
                let abreast =
                    (position - point).xy().dot(&along).abs() < Walker::WIDTH + 0.3 * it.place.lateral.abs();
                if at < odometer
                    || !abreast
                    || !field.contains(position)
                    || self.cannot_see(position, it.walker.height)
                {
                    continue;
                }
                let crosswalks = segment.crosswalks().iter().map(|(s, markings)| {
                    (markings.distance_to(position), stage.start + s - markings.width() / 2.0)
                });
                let crosswalk = crosswalks
                    .filter(|&(distance, _)| distance < NEAR_CROSSWALK)
                    .min_by(|a, b| a.0.total_cmp(&b.0));
                let (from_crosswalk, edge) = crosswalk.unwrap_or((f64::INFINITY, f64::INFINITY));
                let seen = OnFoot {
                    at,
                    line: edge.min(at - Walker::WIDTH) - BERTH - Dimensions::OVERHANG,
                    aside: it.place.lateral.abs() as f32,
                    closing: (-along.perp(&velocity) * it.place.lateral.signum()) as f32,
                    speed: velocity.norm() as f32,
                    from_crosswalk: from_crosswalk as f32,
                };
                let stimulus =
                    Stimulus::new(it.id, Modality::Sight, position, Observation(Seen::Walker(seen)));
                report(
                    stimulus
                        .with_aspect(number as u8)
                        .with_saliency(1.0 / (1.0 + at - odometer + it.place.lateral.abs())),
                );
            }
        }
    }

    pub(super) fn report_signs(&self, report: &mut impl FnMut(Stimulus<Observation>)) {
        let map = &self.scene.map;
        for stage in self.scene.stages_ahead(self.me) {
            for (id, sign) in
                self.scene.signs.iter().filter(|(_, sign)| map[sign.lane].road() == map[stage.segment].road())
            {
                let from = stage.start + sign.s;
                if from > self.me.odometer && !self.cannot_see(sign.position(), SIGN_HEIGHT) {
                    let seen = Observation(Seen::Sign(sign.limit() as f32, [from, stage.end]));
                    report(Stimulus::new(*id, Modality::Semantic, sign.position(), seen));
                }
            }
        }
    }
}
