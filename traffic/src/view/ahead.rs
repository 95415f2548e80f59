//! Vehicles and lights on a driver's own way.

use ca2rve_perception::{Modality, ObjectId, Stimulus};
use ca2rve_road_network::{SegmentId, Side, Sign, SizeClass};
use ca2rve_traffic_models::stopping_distance;
use smallvec::SmallVec;

use super::{AT_SPEED, Part, View, road_part};
use crate::appearance::Appearance;
use crate::course::Stage;
use crate::occupancy::{Entry, Presence};
use crate::{Closure, Course, Halting, Lead, Nearby, Observation, Seen, Signal, Slow};

/// An overtaker is beside a driver, not in front of it, until there is this gap.
const ABREAST: f64 = 3.0;
/// A corner of a vehicle that is changing lanes reaches so many metres beyond the middle of its front.
const CORNER: f64 = 0.25;
/// Fronts that are nearer than this are level, in metres.
const LEVEL: f64 = 0.3;
/// The braking with which a driver opens a gap, m/s².
const YIELDING: f64 = 3.0;
/// No way that comes back to a place is shorter than this, in metres.
const LOOP: f64 = 10.0;
/// In a hairpin a leader's tail lags behind its place on the lane. Within so many metres, and from this cosine of the angle
/// between the two, the gap counts as no more than the true one and so many metres, which any driver keeps to spare.
const HAIRPIN: (f64, f32, f64) = (8.0, 0.9, 0.6);
const BARRIER_HEIGHT: f64 = 2.0;
/// Somebody far ahead stands out who is this much slower, in m/s.
const MUCH_SLOWER: f32 = 5.0;

impl View<'_> {
    #[inline]
    pub(super) fn report_leaders(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (scene, odometer) = (self.scene, self.me.odometer);
        // A course that turns round comes to the same vehicle again.
        let mut reported = SmallVec::<[ObjectId; 4]>::new();
        let lane_of = |it| scene.stages_ahead(it).first().map(|stage| stage.segment);
        let is_on_my_lane = |other: &Appearance| {
            let lane = scene.stages_ahead(other).first().map(|stage| stage.segment);
            lane == lane_of(self.me) && lane.is_some_and(|lane| scene.map[lane].road().is_some())
        };
        let mut lead = |other: &Appearance, touch: f64| {
            // On a course round the block, the vehicle right behind is a leader too, but a far one.
            let touch = if self.me.moves_up && touch - odometer < LOOP + f64::from(other.length) {
                touch.min(odometer + self.me.clearance_to(other))
            } else if touch - odometer < HAIRPIN.0
                && self.me.axis.dot(&other.axis) < HAIRPIN.1
                && is_on_my_lane(other)
            {
                touch.min(odometer + self.me.clearance_to(other) + HAIRPIN.2)
            } else {
                touch
            };
            if touch - odometer <= reach && !reported.contains(&other.id) {
                reported.push(other.id);
                report(other.stimulus(
                    touch - odometer,
                    Seen::Leader(Lead {
                        rear: other.nearby(touch),
                        stops_at: self.where_leader_stops(other, touch),
                        convoy: other.convoy,
                        backs: other.backs,
                        is_stuck_on_me: other.is_waiting && other.stuck_on == Some(self.me.id),
                    }),
                ));
            }
        };
        let mut merging = None;
        let mut found: Option<(u32, f64)> = None;
        let stages = scene.stages_ahead(self.me);
        for (index, stage) in
            stages.iter().enumerate().take_while(|(_, stage)| stage.start < odometer + reach)
        {
            let mut ahead =
                scene.occupancy.split(stage.segment, (odometer - stage.start).max(-1e-9)).0.iter();
            for entry in ahead.by_ref() {
                let touch = stage.start + entry.s - f64::from(scene.who(entry).length);
                if entry.presence == Presence::Signalling {
                    let asks = touch - odometer <= reach && self.is_asked_by(entry, stage);
                    merging = merging.or(asks.then_some((entry, touch)));
                } else if touch <= stage.end && self.sees_entry_on(stage, entry) {
                    let other = scene.who(entry);
                    if self.drives_past(other, stage.start + entry.s)
                        || other.passes() == Some(self.me.id) && touch < odometer + ABREAST
                    {
                        continue;
                    } else if other.passes().is_some()
                        || entry.presence == Presence::Leaving
                        || other.is_in_corridor()
                    {
                        // It has pulled out, which shows whom it is passing.
                        lead(other, touch);
                        continue;
                    }
                    found = Some((entry.who, touch));
                    break;
                }
            }
            // One who is beside the leader may have its tail behind that.
            for entry in ahead.take(2).filter(|entry| entry.presence != Presence::Signalling) {
                let touch = stage.start + entry.s - f64::from(scene.who(entry).length);
                if found.is_some_and(|(_, nearest)| touch < nearest)
                    && !self.drives_past(scene.who(entry), stage.start + entry.s)
                    && self.sees_entry(entry)
                {
                    lead(scene.who(entry), touch);
                }
            }
            // A leader near the end of its lane may be about to swing out into a branch.
            let next =
                stages.get(index + 1).filter(|_| found.is_some_and(|(_, touch)| touch > stage.end - 20.0));
            for stage in [stage].into_iter().chain(next) {
                self.each_parting(stage, |entry, touch| match &mut found {
                    Some((who, nearest)) if *who == entry.who => *nearest = touch.min(*nearest),
                    _ => lead(scene.who(entry), touch),
                });
            }
            if found.is_some() {
                break;
            }
        }
        if let Some((who, touch)) = found {
            lead(&scene.vehicles[who as usize], touch);
        }
        // At speed, a driver sees a jam beyond its leader.
        if let Some((_, nearest)) = found.filter(|_| self.me.speed > AT_SPEED)
            && let Some((other, gap)) =
                self.slowest_along(stages.iter().map(|it| (it.segment, odometer - it.start)), reach)
            && odometer + gap > nearest
        {
            lead(other, odometer + gap);
        }
        // Once its front is out of the old lane, a long vehicle that draws level there is not in front of it.
        if let Some(leaving) = self.me.manoeuvre().leaving.filter(|it| odometer < it.front_clear + ABREAST) {
            // The nearest may be leaving that lane too, so each counts who is in the way.
            let ahead = scene.occupancy.split(leaving.lane, odometer - leaving.start).0.iter();
            let seen = ahead.filter(|it| it.presence != Presence::Signalling && self.sees_entry(it));
            let rears = seen.map(|it| (it, leaving.start + it.s - f64::from(scene.who(it).length)));
            for (entry, touch) in rears.take_while(|&(_, touch)| touch < leaving.front_clear) {
                if found.is_none_or(|(who, _)| who != entry.who) {
                    lead(scene.who(entry), touch - CORNER);
                }
            }
        }
        let slow = found
            .map(|(who, touch)| (&scene.vehicles[who as usize], touch))
            .filter(|(other, _)| other.is_slow());
        if let Some((other, touch)) =
            slow.filter(|&(_, touch)| touch - odometer <= reach && self.me.passes().is_none())
        {
            self.report_slow(other, touch, reach, report);
        }
        if let Some(stage) = stages.first().filter(|_| self.me.manoeuvre().signal.is_some()) {
            let mut behind = scene.occupancy.split(stage.segment, odometer - stage.start).1.iter().rev();
            let level = behind.find(|it| it.presence == Presence::Signalling && self.is_asked_by(it, stage));
            merging = level.map(|it| (it, stage.start + it.s - f64::from(scene.who(it).length))).or(merging);
        }
        if let Some((entry, touch)) = merging {
            let other = scene.who(entry);
            report(other.stimulus(touch - odometer, Seen::Merging(other.nearby(touch))));
        }
    }

    /// The reading at which a leader is going to stop, if it shows that. Its rear is at `touch`.
    #[inline]
    fn where_leader_stops(&self, other: &Appearance, touch: f64) -> f64 {
        // A course that turns round can pass the place before it comes to the leader.
        let line = Some(self.on_my_way(other.hold)).filter(|&place| place > touch - LOOP);
        let place = line.unwrap_or(f64::INFINITY).min(touch + f64::from(other.length) + other.run_out());
        // It can also come round to one who is behind the driver now, and moves on once that has.
        if place.is_finite() && self.is_ahead_on_my_lane(other) == Some(false) {
            f64::INFINITY
        } else {
            place
        }
    }

    /// Of those in sight who are much slower than the driver, the one who asks for the hardest braking, and its gap.
    /// `ways` are the segments to look along, each with the driver's place on its scale.
    pub(super) fn slowest_along(
        &self,
        ways: impl Iterator<Item = (SegmentId, f64)>,
        reach: f64,
    ) -> Option<(&Appearance, f64)> {
        let (mut slowest, mut hardest) = (None, 0.0);
        for (segment, s) in ways.take_while(|&(_, s)| -s < reach && self.me.speed > MUCH_SLOWER) {
            let ahead = self.scene.occupancy.split(segment, s.max(-1e-9)).0.iter();
            for entry in ahead.take_while(|it| it.s - s < reach).filter(|it| it.presence == Presence::Course)
            {
                let other = self.scene.who(entry);
                let (gap, closing) = (entry.s - f64::from(other.length) - s, self.me.speed - other.speed);
                let braking = f64::from(closing * closing) / gap.max(1.0);
                if closing > MUCH_SLOWER && braking > hardest && self.sees_entry(entry) {
                    (slowest, hardest) = (Some((other, gap)), braking);
                }
            }
        }
        slowest
    }

    /// Whether the driver steers round `other`, whose guide point is at the reading `at`.
    #[inline]
    pub(super) fn drives_past(&self, other: &Appearance, at: f64) -> bool {
        match self.me.passes() {
            Some(whom) => whom == other.id || other.is_halted() && at < self.me.passes_to(),
            None => other.makes_way && self.has_corridor_past(other),
        }
    }

    /// At speed, the nearest who has to come in is often too near to stop for. This is the nearest who is not.
    #[inline(never)]
    pub(super) fn report_far_merger(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (scene, me) = (self.scene, self.me);
        let earliest = me.odometer + stopping_distance(me.speed.into(), YIELDING);
        for stage in scene.stages_ahead(me).iter().take_while(|stage| stage.start < me.odometer + reach) {
            for entry in scene.occupancy.split(stage.segment, (me.odometer - stage.start).max(-1e-9)).0 {
                if entry.presence == Presence::Signalling && self.is_asked_by(entry, stage) {
                    let other = scene.who(entry);
                    let touch = stage.start + entry.s - f64::from(other.length);
                    if touch - me.odometer > reach {
                        return;
                    } else if touch + stopping_distance(other.speed.into(), YIELDING + 0.5) > earliest {
                        return report(
                            other.stimulus(touch - me.odometer, Seen::Merging(other.nearby(touch))),
                        );
                    }
                }
            }
        }
    }

    /// Whether the vehicle of a signalling `entry` has to come in, and is ahead. Of two who are level and want each
    /// other's lanes, the one on the kerb side counts as ahead.
    #[inline]
    fn is_asked_by(&self, entry: &Entry, stage: &Stage) -> bool {
        let Some((side, _, true)) = self.scene.who(entry).manoeuvre().signal else { return false };
        let lead = stage.start + entry.s - self.me.odometer;
        let swaps = self.me.manoeuvre().signal.is_some_and(|(own, _, is_urgent)| is_urgent && own != side);
        let is_ahead =
            if swaps && lead.abs() < LEVEL { side != self.scene.map.driving_side() } else { lead > 0.0 };
        is_ahead && self.sees_entry(entry)
    }

    /// The vehicle right in front on the driver's course, if one is in sight within `reach`, and whether
    /// it is simply to be followed.
    #[inline]
    #[doc(hidden)]
    pub fn lane_leader(
        &self,
        (course, odometer): (&Course, f64),
        reach: f64,
    ) -> Option<(ObjectId, Nearby, bool)> {
        let (scene, ahead) = (self.scene, course.stages.iter().skip_while(|stage| stage.end <= odometer));
        for stage in ahead.take_while(|stage| stage.start < odometer + reach) {
            for entry in scene.occupancy.split(stage.segment, (odometer - stage.start).max(-1e-9)).0 {
                let other = scene.who(entry);
                let touch = stage.start + entry.s - f64::from(other.length);
                if entry.presence != Presence::Signalling && touch <= stage.end && entry.who != self.index {
                    if touch - odometer > reach {
                        return None;
                    } else if !self.is_unobstructed && !self.sees_on_course(other, stage.start + entry.s) {
                        continue;
                    }
                    let is_plain = other.passes().is_none()
                        && !other.makes_way
                        && !other.is_in_corridor()
                        && touch > odometer;
                    return Some((other.id, other.nearby(touch), is_plain));
                }
            }
        }
        None
    }

    /// Whether no person, player, obstacle or oncoming overtaker is on or near the driver's course.
    #[inline]
    #[doc(hidden)]
    pub fn has_only_traffic(&self) -> bool {
        let scene = self.scene;
        let is_plain = |stage: &Stage| {
            scene.bystanders_of(stage.segment).is_empty()
                && scene.constrictions_on(stage.segment).is_empty()
                && scene.overtakers_on(stage.segment).is_empty()
        };
        scene.bystanders.is_empty() && scene.constrictions.is_empty() && scene.overtakers.is_empty()
            || scene.stages(self.me).iter().all(is_plain)
    }

    /// Visits the last vehicle on each way that branches off at the start of `stage`, while its
    /// tail is still in the way.
    #[inline]
    fn each_parting(&self, stage: &Stage, mut visit: impl FnMut(&Entry, f64)) {
        let (scene, own) = (self.scene, self.me.odometer - stage.start);
        let zones =
            scene.map.classes_met(stage.segment, self.me.class, scene.classes).iter().flat_map(|class| {
                scene
                    .map
                    .partings_between(stage.segment, self.me.class, class)
                    .iter()
                    .map(move |zone| (class, zone))
            });
        for (class, zone) in zones {
            if !scene.occupancy.is_used(zone.other) || own >= zone.exit {
                continue;
            }
            let ahead = scene.occupancy.split(zone.other, own.max(-15.0)).0;
            // One that has yet to merge into the driver's way is a foe, not a leader.
            let on_my_way = |entry: &&Entry| {
                let place = scene.stages_ahead(scene.who(entry)).first().map(|its| its.segment);
                let follows = || scene.stages_ahead(self.me).iter().any(|mine| Some(mine.segment) == place);
                scene.who(entry).class == class && (entry.s >= 0.0 || follows()) && self.sees_entry(entry)
            };
            if let Some(entry) = ahead.iter().find(on_my_way).filter(|entry| entry.s <= zone.other_exit) {
                let other = scene.who(entry);
                // A tail that cannot swing out until the driver has gone is no reason to stay.
                if other.stuck_on == Some(self.me.id) && self.fits_past(other) {
                    continue;
                }
                let swept = scene.map.swept_length(zone.other, class);
                let shorter = (swept - f64::from(other.length)).max(0.0);
                visit(entry, stage.start + entry.s + zone.trail + shorter + PARTING_SLACK);
            }
        }
    }

    /// A place at which another has to stop, if it is on this driver's course.
    #[inline]
    pub(super) fn on_my_way(&self, hold: Option<(SegmentId, f32)>) -> f64 {
        let on_course = |(segment, s): (_, f32)| {
            let stage = self.scene.stages_ahead(self.me).iter().find(|stage| stage.segment == segment)?;
            Some(stage.start + f64::from(s))
        };
        hold.and_then(on_course).filter(|&hold| hold > self.me.odometer).unwrap_or(f64::INFINITY)
    }

    /// A horn from close behind.
    #[cold]
    pub(super) fn report_urging(&self, report: &mut impl FnMut(Stimulus<Observation>)) {
        let scene = self.scene;
        for stage in scene.stages(self.me).iter().take_while(|stage| stage.start <= self.me.odometer) {
            let s = self.me.odometer - stage.start;
            let close = |entry: &&Entry| s - entry.s < f64::from(self.me.length) + ABREAST + 2.0;
            for other in scene
                .occupancy
                .split(stage.segment, s)
                .1
                .iter()
                .rev()
                .take_while(close)
                .map(|entry| scene.who(entry))
            {
                if other.urging > 0 && other.id != self.me.id {
                    report(other.stimulus(0.0, Seen::Urged(other.urging - 1)));
                }
            }
        }
    }

    #[cold]
    pub(super) fn report_narrows(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (map, me) = (&self.scene.map, self.me);
        // A course can pass one obstacle more than once.
        let mut number = 0;
        for stage in self.scene.stages_ahead(me) {
            for it in self.scene.constrictions_on(stage.segment) {
                let (start, end) = (stage.start + it.span.start, stage.start + it.span.end);
                let has_other_lane =
                    [Side::Left, Side::Right].into_iter().any(|side| map[it.lane].neighbour(side).is_some());
                let seen = match it.way_for(map, me.class, SizeClass::DESIGN) {
                    _ if start - me.odometer > reach || end < me.odometer || self.is_hidden(&it.body) => {
                        continue;
                    }
                    Some((passage, _)) => Seen::Narrows(passage.on(*stage)),
                    // Drivers hang back from it as from a bus about to move off, and so can change lanes.
                    None if has_other_lane => Seen::Slow(Slow {
                        rear: Nearby::standing(start),
                        length: 0.0,
                        edge: 0.0,
                        top_speed: 0.0,
                        halting: Halting::Shortly,
                        room_to: start,
                        is_tall: false,
                    }),
                    None => continue,
                };
                report(
                    Stimulus::new(it.obstacle, Modality::Sight, it.body.centre, Observation(seen))
                        .with_aspect(number),
                );
                number = (number + 1) & 127;
            }
        }
    }

    /// The signs and obstacles that close a lane, wherever they are in front.
    #[cold]
    pub(super) fn report_barriers(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        for it in &self.scene.barriers {
            let offset = (it.position - self.me.position).xy();
            if offset.norm() <= reach
                && offset.dot(&self.me.axis.cast()) > 0.0
                && !self.cannot_see(it.position, BARRIER_HEIGHT)
            {
                let seen = Seen::Closed(Closure { lane: it.lane, s: it.s as f32 });
                report(
                    road_part(Part::Barrier(it.lane), it.position, seen)
                        .with_saliency(1.0 / (1.0 + offset.norm())),
                );
            }
        }
    }

    #[inline]
    pub(super) fn report_lights(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (map, odometer) = (&self.scene.map, self.me.odometer);
        // The nearest comes last, and so is the one that stays where a course passes one light twice.
        for reservation in self
            .scene
            .reservations(self.me)
            .iter()
            .rev()
            .filter(|reservation| reservation.entry - odometer <= reach)
        {
            if let Some(connector) = reservation.light.filter(|_| reservation.entry > odometer - 1.0)
                && let Some(aspect) = self.lights.aspect(map, connector)
            {
                report(road_part(
                    Part::Light(connector),
                    map[connector].line().start().0,
                    Seen::Light(Signal {
                        entry: reservation.entry,
                        aspect,
                        halts: self.lights.sign(map, connector) == Some(Sign::Stop),
                    }),
                ));
            }
        }
    }
}

/// The part of a zone's margins that a follower's own minimum gap already covers.
const PARTING_SLACK: f64 = 0.5;
