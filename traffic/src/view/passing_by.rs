//! Whether two who meet from opposite directions get by each other. The zones of a connector allow for the turns by which
//! a vehicle may have come, so between close junctions they cover the opposing lane even when it drives straight on.

use std::ops::Range;

use ca2rve_road_network::{Conflict, Dimensions, SegmentId, Vector2};
use ca2rve_traffic_models::Bicycle;
use smallvec::SmallVec;

use super::View;
use crate::appearance::Appearance;
use crate::{Prop, Stage};

/// The metres between two outlines of one vehicle, and the least that is left between those of two.
const SPACING: f64 = 1.0;
const BERTH: f64 = 0.35;
/// However it lies now, a vehicle lies alike after so many of its lengths.
const SETTLED: f64 = 3.0;
/// Two ways run in opposite directions from this cosine down.
const OPPOSITE: f64 = -0.7;

type Outlines = SmallVec<[Prop; 64]>;

impl View<'_> {
    /// Whether the driver and `other` cannot touch in `zone` on the ways that they take. The zone lies on `stage`, and
    /// on a segment that begins at the reading `start` of the other.
    #[inline(never)]
    pub(super) fn passes_by(&self, other: &Appearance, zone: &Conflict, stage: &Stage, start: f64) -> bool {
        let (scene, me) = (self.scene, self.me);
        let along = |segment: SegmentId, s: f64| {
            scene.map[segment].line().at(s.clamp(0.0, scene.map[segment].length())).1
        };
        let own = along(stage.segment, zone.entry.midpoint(zone.exit));
        if own.dot(&along(zone.other, zone.other_entry.midpoint(zone.other_exit))) > OPPOSITE {
            return false;
        }
        let mine = self.outlines(me, scene.stages(me), stage.start + zone.entry..stage.start + zone.exit);
        let theirs = || {
            self.outlines(other, scene.shown_stages(other), start + zone.other_entry..start + zone.other_exit)
        };
        let is_clear = |(mine, theirs): (Outlines, Outlines)| {
            mine.iter().all(|own| theirs.iter().all(|its| !own.touches(its, BERTH)))
        };
        mine.and_then(|mine| Some((mine, theirs()?))).is_some_and(is_clear)
    }

    /// Whether the two are back to back within `zone`, and only get farther apart in the rest of it. The other is at `s`.
    #[inline(never)]
    pub(super) fn has_met(&self, other: &Appearance, zone: &Conflict, stage: &Stage, s: f64) -> bool {
        let (own, its) = (self.me.to_prop(), other.to_prop());
        let keeps_heading = |body: &Prop, segment: SegmentId, [from, to]: [f64; 2]| {
            let line = self.scene.map[segment].line();
            [from.midpoint(to), to].iter().all(|&s| line.at(s).1.dot(&body.axis) > -OPPOSITE)
        };
        let is_behind = |one: &Prop, other: &Prop| {
            (one.centre - other.centre).xy().dot(&other.axis) < -(one.size[0] + other.size[0]) / 2.0
        };
        is_behind(&own, &its)
            && is_behind(&its, &own)
            && other.backs == 0.0
            && keeps_heading(&own, stage.segment, [self.me.odometer - stage.start, zone.exit])
            && keeps_heading(&its, zone.other, [s, zone.other_exit])
    }

    /// Whether `vehicle` is out of its lane for an obstacle, or the driver knows of one on `stages` that it has yet to pass.
    fn steps_aside(&self, vehicle: &Appearance, stages: &[Stage]) -> bool {
        let is_in_its_way = |stage: &Stage| {
            self.scene.constrictions_on(stage.segment).iter().any(|it| {
                it.clear_side_of().is_none()
                    && stage.start + it.span.end > vehicle.odometer
                    && (it.body.centre - self.me.position).xy().norm() <= self.range + it.body.size[0] / 2.0
                    && !self.is_hidden(&it.body)
            })
        };
        vehicle
            .manoeuvre()
            .sidestep
            .as_ref()
            .is_some_and(|step| vehicle.id == self.me.id || step.at(vehicle.odometer) != 0.0)
            || stages.iter().any(is_in_its_way)
    }

    /// Where the body will be at these readings, if it keeps to the line of `stages`, and those reach so far.
    fn outlines(&self, vehicle: &Appearance, stages: &[Stage], readings: Range<f64>) -> Option<Outlines> {
        let (mut body, length) = (vehicle.to_prop(), f64::from(vehicle.length));
        // One who has moved over toward the kerb may stay there, or come back.
        let kerbward = f64::from(vehicle.width / 2.0 - vehicle.edge);
        body.size[1] += kerbward;
        let aside = self.scene.map.driving_side().sign() * kerbward / 2.0;
        let strays = vehicle.is_off_line()
            || self.steps_aside(vehicle, stages)
            || vehicle.edge > vehicle.width / 2.0
            || vehicle.backs > 0.0;
        if strays || stages.last()?.end < readings.end || readings.end - readings.start > 62.0 * SPACING {
            return None;
        }
        let at = |reading: f64| {
            let stage = stages.iter().rfind(|stage| stage.start <= reading)?;
            Some(self.scene.map[stage.segment].line().at(reading - stage.start))
        };
        let from = vehicle.odometer.max(readings.start - SETTLED * length);
        let (front, axis) = if from > vehicle.odometer { at(from)? } else { (at(from)?.0, body.axis) };
        let wheelbase = Dimensions::new(length, vehicle.width.into()).ok()?.wheelbase();
        let (mut frame, mut outlines) = (Bicycle::new(front.xy(), axis, wheelbase).ok()?, Outlines::new());
        for step in 0..=((readings.end - from) / SPACING).ceil().max(0.0) as u32 {
            let reading = (from + f64::from(step) * SPACING).min(readings.end.max(from));
            let point = if step == 0 { front } else { at(reading)?.0 };
            frame.track(point.xy());
            let (along, left) = (frame.axis(), Vector2::new(-frame.axis().y, frame.axis().x));
            let centre = point + (left * aside - along * (length / 2.0 - Dimensions::OVERHANG)).push(0.0);
            outlines.extend((reading > readings.start - SPACING).then_some(Prop {
                centre,
                axis: frame.axis(),
                ..body
            }));
        }
        Some(outlines)
    }
}
