//! Cyclists and halted vehicles, the opposing lane beside them, and those who overtake on it.

use ca2rve_perception::Stimulus;
use ca2rve_road_network::{Dimensions, SegmentId};
use ca2rve_traffic_models::stopping_distance;

use super::aspects::About;
use super::{Part, View, road_part};
use crate::appearance::Appearance;
use crate::obstacle::lane_facing;
use crate::occupancy::{Entry, Presence};
use crate::{Halting, Nearby, Observation, Opposing, Seen, Slow, Vehicle, VehicleKind};

/// A driver this near to somebody slow looks down the opposing lane.
const TEMPTING: f64 = 25.0;
/// The opposing lane is tested for sight at points this far apart, and up to this far, in metres.
const SIGHT_STEP: f64 = 8.0;
const SIGHT_NEEDED: f64 = 240.0;
/// Halted vehicles that leave less than this between them, beside the driver's own length, are passed in one go.
const PULLING_IN: f64 = 22.0;
/// The seconds for which an overtaker is expected to go on braking.
const MOMENT: f32 = 1.5;

impl Appearance {
    #[inline]
    pub(super) fn is_slow(&self) -> bool {
        self.kind == VehicleKind::Bicycle || self.halting != Halting::No
    }

    #[inline]
    pub(super) fn is_halted(&self) -> bool {
        self.halting != Halting::No && self.speed == 0.0
    }
}

impl View<'_> {
    /// Reports `other`, whose rear the driver would touch at `touch`, with the prospects of passing it.
    #[cold]
    pub(super) fn report_slow(
        &self,
        other: &Appearance,
        touch: f64,
        reach: f64,
        report: &mut impl FnMut(Stimulus<Observation>),
    ) {
        let (scene, odometer) = (self.scene, self.me.odometer);
        let Some(stage) = scene.stages_ahead(self.me).first() else { return };
        let beyond = scene
            .occupancy
            .split(stage.segment, touch + f64::from(other.length) - stage.start + 1e-3)
            .0
            .iter();
        let (&Appearance { length, top_speed, halting, .. }, edge) = (other, self.edge_of(other));
        let (rear, room_to, is_tall) = (other.nearby(touch), odometer + reach, other.kind.is_tall());
        let mut slow = Slow { rear, length, edge, top_speed, halting, room_to, is_tall };
        for entry in beyond.filter(|entry| stage.start + entry.s < odometer + reach && self.sees_entry(entry))
        {
            let (next, at) = (scene.who(entry), stage.start + entry.s);
            let gap = at - f64::from(next.length) - touch - f64::from(slow.length);
            if other.is_halted()
                && next.is_halted()
                && next.halting == Halting::Parked
                && gap < f64::from(self.me.length) + PULLING_IN
            {
                (slow.length, slow.edge) = ((at - touch) as f32, slow.edge.max(self.edge_of(next)));
                continue;
            }
            slow.room_to =
                at - f64::from(next.length) + stopping_distance(next.speed.into(), Vehicle::HARDEST_BRAKING);
            break;
        }
        report(other.stimulus(touch - odometer, Seen::Slow(slow)));
        if let Some(opposing) = (touch - odometer < TEMPTING).then(|| self.opposing(reach)).flatten() {
            report(road_part(Part::Opposing, self.me.position, Seen::Opposing(opposing)));
        }
    }

    fn opposing(&self, reach: f64) -> Option<Opposing> {
        let (scene, odometer) = (self.scene, self.me.odometer);
        let stage = scene.stages_ahead(self.me).first()?;
        let (own, s) = (&scene.map[stage.segment], odometer - stage.start);
        let centre_lane = own.neighbour(scene.map.driving_side().opposite());
        let shared = centre_lane.and_then(|lane| Some((lane, scene.map.oncoming_twin(lane)?)));
        let (lane, abreast, clear) = match shared {
            Some((_, twin)) => {
                let line = scene.map[twin].line();
                (twin, line.project(self.me.position).0, 0.0..line.length())
            }
            None => {
                let facing = lane_facing(&scene.map, stage.segment, s)?;
                (facing.segment, facing.s, scene.map[facing.segment].changeable())
            }
        };
        let start = own.changeable().contains(&s).then_some(odometer + abreast)?;
        let crosswalks = own
            .crosswalks()
            .iter()
            .filter(|(at, _)| *at > s)
            .map(|(at, markings)| stage.start + at - markings.width());
        let obstacles = scene
            .constrictions_on(stage.segment)
            .iter()
            .filter(|it| it.span.end > s)
            .map(|it| stage.start + it.span.start);
        let ends = [stage.start + own.changeable().end, start - clear.start].into_iter();
        let usable_to = ends.chain(crosswalks).chain(obstacles).fold(f64::INFINITY, f64::min);
        let passed = |entry: &&Entry| entry.s - f64::from(scene.who(entry).length) > abreast;
        let nearest = scene.occupancy.on(lane).iter().rfind(|entry| !passed(entry) && self.sees_entry(entry));
        let oncoming = nearest.map(|entry| start - entry.s).filter(|&place| place < odometer + reach);
        // A lane that both directions share has to be free behind the driver too, and of those who overtake toward it.
        let is_taken = |(own_way, _): (SegmentId, _)| {
            let has_left = |it: &Entry| it.s - f64::from(scene.who(it).length) > scene.map[own_way].length();
            let overtakers = scene.overtakers_on(own_way).iter().map(|it| &scene.vehicles[it.1 as usize]);
            let mut oncoming = overtakers.filter(|it| {
                it.axis.dot(&self.me.axis) < 0.0
                    && (it.position - self.me.position).xy().dot(&self.me.axis.cast()) > 0.0
            });
            scene.occupancy.on(own_way).iter().any(|entry| !has_left(entry) && self.sees_entry(entry))
                || oncoming.any(|it| self.sees(it))
        };
        let oncoming = if shared.is_some_and(is_taken) { Some(odometer) } else { oncoming };
        let (line, farthest) = (scene.map[lane].line(), reach.min(abreast).min(SIGHT_NEEDED));
        let is_hidden = |way: &f64| self.cannot_see(line.at(abreast - way).0, VehicleKind::Car.height());
        let hidden =
            (1..=(farthest / SIGHT_STEP) as u32).map(|step| f64::from(step) * SIGHT_STEP).find(is_hidden);
        (abreast < clear.end).then_some(Opposing {
            hidden_from: hidden.map(|way| odometer + way - SIGHT_STEP),
            lane,
            start,
            usable_to,
            oncoming: oncoming.unwrap_or(f64::INFINITY),
        })
    }

    /// An oncoming vehicle in the driver's lane counts as standing where it is going to pull in.
    #[cold]
    pub(super) fn report_overtakers(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (scene, me) = (self.scene, self.me);
        let stages = scene.stages_ahead(me);
        for stage in stages {
            for &(_, who, s) in scene.overtakers_on(stage.segment) {
                let (other, touch) =
                    (&scene.vehicles[who as usize], stage.start + s - 2.0 * Dimensions::OVERHANG);
                // One who has overrun its plan is still coming.
                let is_coming = touch > me.odometer - 2.0
                    || other.axis.dot(&me.axis) < 0.0
                        && (other.position - me.position).xy().dot(&me.axis.cast()) > 0.0;
                if is_coming && who != self.index && self.sees(other) {
                    let touch = touch.max(me.odometer - 2.0);
                    // The same vehicle can be its leader too, on a course that turns round.
                    let seen = Seen::Leader(Nearby::standing(touch).into());
                    report(other.stimulus(touch - me.odometer, seen).with_aspect(About::Oncoming as u8));
                }
            }
        }
        let Some(stage) = stages.first().filter(|_| me.is_slow() || me.passes().is_some()) else { return };
        // Whoever is being passed still counts while it changes to another lane.
        for entry in
            scene.occupancy.on(stage.segment).iter().filter(|entry| entry.presence != Presence::Signalling)
        {
            let other = scene.who(entry);
            let (own, way) = (me.odometer - stage.start - entry.s, other.passes_to() - other.odometer);
            let is_in_its_row =
                other.passes().is_some() && me.is_halted() && (-f64::from(other.length)..way).contains(&own);
            if (other.passes() == Some(me.id) || is_in_its_row) && self.sees(other) {
                let is_ahead = stage.start + entry.s > me.odometer + 0.5;
                let soon = other.speed + MOMENT * other.acceleration.min(0.0);
                report(other.stimulus(0.0, Seen::Overtaker(is_ahead.then_some(soon))));
            } else if me.passes() == Some(other.id) {
                self.report_slow(other, stage.start + entry.s - f64::from(other.length), reach, report);
            }
        }
    }
}
