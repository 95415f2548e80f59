//! Vehicles whose courses conflict with a driver's.

use ca2rve_perception::{Field, Point3, Stimulus};
use ca2rve_road_network::{Conflict, Precedence, SegmentId, SizeClass};
use ca2rve_traffic_models::stopping_distance;
use smallvec::SmallVec;

use super::View;
use super::order::{EDGING, Meeting, STANDING, SWEEPS_SOON};
use super::path::FROM_THINGS;
use super::room::QUEUE_GAP;
use crate::appearance::Appearance;
use crate::occupancy::Presence;
use crate::{Foe, Observation, POOR_SIGHT, Seen, Squeeze, Stance};

/// A vehicle is still reported this far past a zone, so that it is seen to have left.
const SEEN_LEAVING: f64 = 3.0;
/// A zone may be what holds up somebody who stands this near to it, in metres.
const HELD: f64 = 3.0;
/// What the test of sight has said of a vehicle.
#[derive(Clone, Copy, PartialEq)]
enum Sighting {
    Hidden,
    /// With a point that nothing hides.
    Unhidden(Point3<f64>),
    /// No part that is unhidden is where the driver looks.
    OutOfView,
}

/// One look for foes.
struct Search<'a> {
    field: &'a Field,
    /// The segment after the pending reservation, and the end of that.
    beyond: Option<SegmentId>,
    exit: f64,
    is_doubtful: bool,
    /// Each with its number in the scene, and the end of it that is seen.
    foes: SmallVec<[(u32, Foe, Point3<f64>); 16]>,
    /// Those who may be in the way where the order of a zone does not say so.
    intruders: SmallVec<[u32; 4]>,
    /// Who has been tested for sight, since one vehicle comes up in many zones.
    sightings: SmallVec<[(u32, Sighting); 24]>,
}

impl View<'_> {
    pub(super) fn report_foes(&self, field: &Field, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (scene, me) = (self.scene, self.me);
        let mut search = Search {
            field,
            beyond: self.pending().and_then(|reservation| self.beyond(reservation)),
            exit: self.pending().map_or(f64::MIN, |reservation| reservation.exit),
            is_doubtful: field.range() < POOR_SIGHT || self.has_occluders_within(POOR_SIGHT),
            foes: SmallVec::new(),
            intruders: SmallVec::new(),
            sightings: SmallVec::new(),
        };
        // A zone with a larger vehicle may lie outside every reservation, so it is minded whenever it is near.
        let speed = f64::from(me.speed);
        let minded_to = me.watch_to.max(me.odometer + stopping_distance(speed, 2.0) + 2.0 * speed + 15.0);
        for class in scene.classes.iter() {
            let is_usual = me.class.max(class) == SizeClass::DESIGN;
            let reach = if is_usual { me.watch_to } else { minded_to };
            for stage in scene.stages(me).iter().take_while(|stage| stage.start < reach) {
                let is_met = is_usual
                    || scene
                        .map
                        .classes_met(stage.segment, me.class, scene.classes)
                        .iter()
                        .any(|it| it == class);
                let zones =
                    if is_met { scene.map.conflicts_between(stage.segment, me.class, class) } else { &[] }
                        .iter();
                for zone in zones.take_while(|zone| stage.start + zone.entry <= reach) {
                    if scene.occupancy.is_used(zone.other) && zone.precedence != Precedence::Parting {
                        self.search_zone(
                            &Meeting { stage, zone, class, is_usual, is_narrows: false },
                            &mut search,
                        );
                    }
                }
                for it in scene.constrictions_on(stage.segment) {
                    if let Some((_, zone)) = &it.way_for(&scene.map, me.class, class) {
                        self.search_zone(
                            &Meeting { stage, zone, class, is_usual: true, is_narrows: true },
                            &mut search,
                        );
                    }
                }
            }
        }
        for who in std::mem::take(&mut search.intruders) {
            let other = &scene.vehicles[who as usize];
            if let Some(touch) = self.first_contact(&other.to_prop(), FROM_THINGS, field.range())
                && let Some(foe) = self.foe_if_seen(who, &mut search)
                && touch < foe.limit
            {
                (foe.limit, foe.release, foe.merges) = (touch, other.length, false);
            }
        }
        for &(who, foe, end) in &search.foes {
            let distance = (foe.limit - me.odometer).min(30.0 + f64::from(foe.arrival)).min(500.0);
            report(scene.vehicles[who as usize].stimulus_at(end, distance, Seen::Foe(foe)));
        }
    }

    #[inline]
    fn search_zone(&self, meeting: &Meeting<'_>, search: &mut Search<'_>) {
        let (scene, me, &Meeting { stage, zone, class, is_usual, is_narrows }) =
            (self.scene, self.me, meeting);
        let own = me.odometer - stage.start;
        let reservation = |vehicle, start: f64, entry: f64, exit: f64| {
            if is_usual {
                scene.reservation_to(vehicle, start + exit)
            } else {
                scene.reservation_round(vehicle, start + entry)
            }
        };
        let mine = reservation(me, stage.start, zone.entry, zone.exit);
        // A long vehicle that passes an obstacle is back in its lane only beyond where others wait.
        let begins_before_line = is_narrows
            && class != SizeClass::DESIGN
            && mine.is_some_and(|its| !its.confirmed && stage.start + zone.entry < its.entry);
        if own > zone.exit {
            return self.note_askew_beyond(meeting, search);
        } else if stage.start + zone.entry > me.watch_to
            && (is_usual || mine.is_some())
            && !begins_before_line
        {
            return;
        }
        let open = mine.is_some_and(|reservation| !reservation.confirmed);
        let gives_way = open && self.lights.gives_way(&scene.map, stage.segment, zone);
        for (behind, entry) in scene.occupancy.on(zone.other).iter().enumerate().rev() {
            if entry.s > zone.other_exit + SEEN_LEAVING
                || entry.who == self.index
                || entry.presence != Presence::Course
            {
                continue;
            }
            let other = scene.who(entry);
            if other.class != class {
                continue;
            }
            let theirs = reservation(other, other.odometer - entry.s, zone.other_entry, zone.other_exit);
            let unclaimed = theirs.is_none_or(|reservation| reservation.claimed.is_none());
            let is_past = entry.s > zone.other_exit;
            if own > zone.entry && entry.s > zone.other_entry && self.has_met(other, zone, stage, entry.s) {
                continue;
            }
            let may_pass = !is_usual || !is_narrows && zone.precedence == Precedence::FirstCome;
            if may_pass && !is_past && self.passes_by(other, zone, stage, other.odometer - entry.s) {
                continue;
            }
            let first = is_past || self.goes_first(other, entry, meeting, (mine, theirs));
            let committed =
                open && theirs.is_some_and(|its| its.claimed.is_some() && its.entry < other.odometer);
            let queues = || {
                !is_usual
                    && (self.came_by(me, other, zone.other, entry.s).is_some()
                        || self.is_ahead_on_my_lane(other) == Some(false)
                        || self.is_in_front_within(me, other, zone.other_entry - entry.s))
            };
            let contends = open
                && other.stance != Stance::Held
                && (gives_way || other.insisting > 0.0 || is_narrows)
                && !queues();
            let follows = search.is_doubtful && !first && !unclaimed && own < zone.entry && !queues();
            let (is_stuck_on_me, other_way) = (other.stuck_on == Some(me.id), zone.other_entry - entry.s);
            let hinders = is_stuck_on_me && own > zone.entry && !is_past && other_way < HELD;
            // Holding back for somebody who is stuck on the driver anyway helps neither.
            let keeps_out = match mine {
                None => class > me.class,
                Some(_) if is_narrows => begins_before_line,
                Some(_) => !is_usual && !me.is_gridlocked,
            } && !is_stuck_on_me
                && !(me.is_gridlocked && other.is_stuck_short_of(other_way));
            let will_sweep =
                keeps_out && own < zone.entry && !is_past && other_way < SWEEPS_SOON && !queues();
            let (matters, exit, beyond) = (
                first || contends || committed || follows || will_sweep || hinders,
                search.exit,
                search.beyond,
            );
            let may_be_in_zone = entry.s
                + if other.manoeuvre().swerve.is_some() { f64::from(other.length) } else { 0.0 }
                > zone.other_entry;
            // A long vehicle that has come by several close turns may lie more askew than its zones allow for.
            let may_stick_out = first && class > me.class && other.speed < STANDING;
            let intrudes = !is_narrows && (!first && may_be_in_zone || may_stick_out);
            // Nobody behind it can have a claim.
            let is_last = unclaimed && !first;
            // Rays are dear, so nobody is tested for sight who would change nothing.
            if !(matters || intrudes || is_last && behind > 0)
                || self.sighting(entry.who, search) == Sighting::Hidden
            {
                continue;
            }
            if let Some(foe) = matters.then(|| self.foe_if_seen(entry.who, search)).flatten() {
                if hinders {
                    foe.hindered_by = foe.hindered_by.max((own - zone.entry) as f32);
                }
                if open && !is_past && !queues() {
                    foe.has_priority |= gives_way;
                    foe.needs_room_on_my_way |= other.stance == Stance::NeedsRoom
                        && theirs.is_some_and(|its| self.passes_through_exit(other, its, exit));
                    if foe.length_beyond == 0.0 && (is_usual || theirs.is_some()) {
                        let stop = self.on_my_way(other.hold.filter(|_| !unclaimed));
                        if stop < exit || self.drives_to(other, beyond) {
                            foe.length_beyond = other.length + QUEUE_GAP as f32;
                            (foe.stops_beyond, foe.committed) = ((stop - exit) as f32, committed);
                        }
                    }
                }
                let [from, to] = [zone.entry, zone.exit].map(|s| stage.start + s);
                if foe.needs[0].is_infinite() && (follows || will_sweep) {
                    foe.needs = [from, to];
                } else if will_sweep {
                    foe.needs = [foe.needs[0].min(from), foe.needs[1].max(to)];
                }
                if first {
                    foe.goes_first(zone, stage.start, entry.s);
                    foe.stands_in_sweep |= open
                        && !is_usual
                        && !is_past
                        && theirs.is_none()
                        && other.speed < STANDING
                        && !foe.is_clear;
                } else if contends {
                    foe.has_later_claim |= !unclaimed;
                    foe.arrival = foe.arrival.min((zone.other_entry - entry.s) as f32);
                    foe.clearing =
                        foe.clearing.max((zone.exit.min(zone.other_entry - zone.other_trail) - own) as f32);
                }
            }
            if intrudes && !search.intruders.contains(&entry.who) {
                search.intruders.push(entry.who);
            }
            if is_last {
                break;
            }
        }
    }

    /// Somebody who has halted astride two lanes reaches beyond its zone, which the driver has just left.
    #[inline]
    fn note_askew_beyond(&self, &Meeting { stage, zone, .. }: &Meeting<'_>, search: &mut Search<'_>) {
        if self.me.odometer - stage.start < zone.exit + f64::from(self.me.length) {
            for entry in self.scene.occupancy.on(zone.other).iter().filter(|it| it.who != self.index) {
                let other = self.scene.who(entry);
                let is_near =
                    (zone.other_entry - f64::from(other.length)..zone.other_exit).contains(&entry.s);
                if is_near
                    && other.speed < STANDING
                    && other.manoeuvre().swerve.is_some()
                    && !search.intruders.contains(&entry.who)
                {
                    search.intruders.push(entry.who);
                }
            }
        }
    }

    /// What is noted of the vehicle of this number, which at first is nothing that matters.
    #[inline]
    fn foe_if_seen<'a>(&self, who: u32, search: &'a mut Search<'_>) -> Option<&'a mut Foe> {
        if let Some(slot) = search.foes.iter().position(|(known, ..)| *known == who) {
            return Some(&mut search.foes[slot].1);
        }
        let other = &self.scene.vehicles[who as usize];
        let end = match search.sightings.iter().rfind(|it| it.0 == who).map(|it| it.1) {
            Some(Sighting::OutOfView) => return None,
            Some(Sighting::Unhidden(point)) if search.field.contains(point) => Some(point),
            _ => self.unhidden_part(&other.to_prop(), |point| search.field.contains(point)),
        };
        let Some(end) = end else {
            search.sightings.push((who, Sighting::OutOfView));
            return None;
        };
        search.foes.push((who, self.harmless(other), end));
        search.foes.last_mut().map(|(_, foe, _)| foe)
    }

    #[inline]
    fn sighting(&self, who: u32, search: &mut Search<'_>) -> Sighting {
        let other = &self.scene.vehicles[who as usize];
        if !self.is_in_range(other) {
            return Sighting::Hidden;
        } else if self.is_unobstructed {
            return Sighting::Unhidden(other.position);
        }
        search.sightings.iter().find(|it| it.0 == who).map(|it| it.1).unwrap_or_else(|| {
            let part = self.unhidden_part(&other.to_prop(), |_| true);
            let sighting = part.map_or(Sighting::Hidden, Sighting::Unhidden);
            search.sightings.push((who, sighting));
            sighting
        })
    }

    fn harmless(&self, other: &Appearance) -> Foe {
        Foe {
            limit: f64::INFINITY,
            release: 0.0,
            merges: false,
            speed: other.speed,
            arrival: f32::INFINITY,
            clearing: 0.0,
            length_beyond: 0.0,
            stops_beyond: f32::INFINITY,
            committed: false,
            has_later_claim: false,
            needs: [f64::INFINITY; 2],
            is_clear: (self.me.manoeuvre().squeeze != Squeeze::No
                || self.me.class != SizeClass::DESIGN && self.me.speed < EDGING)
                && other.speed < 0.1
                && self.fits_past(other),
            edging_since: if let Squeeze::Going(since) = other.manoeuvre().squeeze {
                since
            } else {
                f64::INFINITY
            },
            insisting: other.insisting,
            stance: other.stance,
            has_priority: false,
            politeness: other.politeness,
            is_waiting: other.waits_for.is_some(),
            waves_me_on: other.waves_on == Some(self.me.id),
            stands_in_sweep: false,
            needs_room_on_my_way: false,
            hindered_by: 0.0,
            is_stuck_on_me: other.stuck_on == Some(self.me.id),
        }
    }
}

impl Foe {
    /// Notes the limit that it sets from `s`, in a zone of the stage that begins at `start`.
    fn goes_first(&mut self, zone: &Conflict, start: f64, s: f64) {
        let limit = start + zone.limit_behind(s);
        if limit < self.limit {
            let lifted_at = zone.other_exit.min(zone.entry - zone.trail);
            (self.limit, self.release) = (limit, (lifted_at - s).max(0.0) as f32);
            self.merges = zone.other_exit + zone.trail > zone.exit - 2.0 * QUEUE_GAP - 4.0
                && zone.other_exit - lifted_at > 4.0;
        }
    }
}
