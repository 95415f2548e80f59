//! Whether a driver could get through the pending reservation without having to stop in it.

use ca2rve_perception::Stimulus;
use ca2rve_road_network::SegmentId;
use smallvec::SmallVec;

use super::{Part, View, road_part};
use crate::appearance::Appearance;
use crate::course::Stage;
use crate::occupancy::Presence;
use crate::{Observation, Reservation, Room, Seen};

/// What a standing vehicle takes up beyond its length.
pub(super) const QUEUE_GAP: f64 = 2.2;
/// How far beyond a reservation the queue is looked at.
const LOOK_BEYOND: f64 = 70.0;
/// Below this speed a driver may still give up a claim that it has not begun to use, in m/s, unless it gathers speed
/// by this many m/s².
const WAVERING: f32 = 4.0;
const PULLING_AWAY: f32 = 0.1;
/// The share of a ring that may be taken. The rest is lost before vehicles that are halfway in.
const RING_SHARE: f64 = 0.65;

impl View<'_> {
    pub(super) fn pending(&self) -> Option<&Reservation> {
        self.scene.reservations(self.me).iter().find(|reservation| !reservation.confirmed)
    }

    /// The segment on which this driver would stand after `reservation`.
    pub(super) fn beyond(&self, reservation: &Reservation) -> Option<SegmentId> {
        self.scene
            .stages_ahead(self.me)
            .iter()
            .rfind(|stage| stage.start <= reservation.exit)
            .map(|stage| stage.segment)
    }

    pub(super) fn drives_to(&self, other: &Appearance, segment: Option<SegmentId>) -> bool {
        self.scene.shown_stages(other).iter().any(|stage| Some(stage.segment) == segment)
    }

    /// Whether this driver leaves the lane behind, before the reading `exit`, on which `other` would stand after `its`
    /// reservation.
    pub(super) fn passes_through_exit(&self, other: &Appearance, its: &Reservation, exit: f64) -> bool {
        let theirs = self.scene.shown_stages(other).iter().rfind(|stage| stage.start <= its.exit);
        let passed = || self.scene.stages_ahead(self.me).iter().take_while(|stage| stage.end <= exit);
        theirs.is_some_and(|theirs| passed().any(|stage| stage.segment == theirs.segment))
    }

    pub(super) fn report_room(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        if let Some(reservation) = self.pending() {
            let (is_first_in_line, spare) = self.room(reservation, reach);
            let spare = if self.would_fill_ring(reservation) || self.would_meet_head_on(reservation) {
                -1.0
            } else {
                spare
            };
            let room = Room { entry: reservation.entry, is_first_in_line, spare: spare as f32 };
            let saliency = 1.0 / (1.0 + (reservation.entry - self.me.odometer).max(0.0));
            report(road_part(Part::Room, self.me.position, Seen::Room(room)).with_saliency(saliency));
        }
    }

    /// Whether `reservation` leads onto a single track that goes on beyond it, where somebody is coming the other way.
    #[inline]
    fn would_meet_head_on(&self, reservation: &Reservation) -> bool {
        let (scene, tracks) = (self.scene, &self.scene.single_tracks);
        if tracks.is_empty() {
            return false;
        }
        let lanes = scene.stages_ahead(self.me).iter().filter(|it| scene.map[it.segment].road().is_some());
        let mut from_entry = lanes.skip_while(|stage| stage.end <= reservation.entry);
        // Whoever is on the track already has to go on.
        from_entry.next().is_some_and(|first| tracks.twin(first.segment).is_none())
            && from_entry
                .map_while(|stage| Some((stage, tracks.twin(stage.segment)?)))
                .filter(|(stage, _)| stage.end > reservation.exit)
                .any(|(_, twin)| scene.coming_along(twin).any(|entry| self.sees_entry(entry)))
    }

    /// Whether `reservation` leads onto a roundabout that is too full to take another, with all who are on it or
    /// have claimed their way in before. Those who are on it can then always move.
    fn would_fill_ring(&self, reservation: &Reservation) -> bool {
        let (scene, me) = (self.scene, self.me);
        let is_on_a_ring = |it| {
            scene.stages_ahead(it).first().is_some_and(|stage| scene.map.ring_of(stage.segment).is_some())
        };
        let ring = self.beyond(reservation).and_then(|lane| scene.map.ring_of(lane));
        let Some(ring) = ring.filter(|_| !reservation.circulates && !is_on_a_ring(me)) else { return false };
        let (mut counted, mut taken) = (SmallVec::<[u32; 32]>::new(), 0.0);
        for entry in ring.segments().iter().flat_map(|&segment| scene.occupancy.on(segment)) {
            let other = scene.who(entry);
            let claim = scene.reservations(other).first().and_then(|its| its.claimed);
            let comes_first = claim
                .is_some_and(|since| reservation.claimed.is_none_or(|own| (since, other.id) < (own, me.id)));
            if entry.presence == Presence::Course
                && !counted.contains(&entry.who)
                && (is_on_a_ring(other) || comes_first)
                && self.sees(other)
            {
                counted.push(entry.who);
                taken += f64::from(other.length) + QUEUE_GAP;
            }
        }
        // What fog hides of the ring is taken to be as full as the rest.
        let taken = taken / self.share_in_range(ring.segments());
        taken > 0.0 && taken + f64::from(me.length) + QUEUE_GAP > RING_SHARE * ring.length()
    }

    /// The share of the length of `segments` on which a car would be in range.
    fn share_in_range(&self, segments: &[SegmentId]) -> f64 {
        let range = self.range + self.scene.map.design_vehicle().length();
        let (mut seen, mut all) = (0.0_f64, 0.0_f64);
        for line in segments.iter().map(|&it| self.scene.map[it].line()) {
            let ends = [line.start().0, line.end().0].into_iter();
            let in_range = ends.filter(|end| (end - self.me.position).xy().norm() <= range).count();
            (seen, all) = (seen + line.length() * in_range as f64 / 2.0, all + line.length());
        }
        seen.max(range) / all.max(range)
    }

    /// Where `other` stops, not counting the claims that it may yet give up.
    fn sure_hold(&self, other: &Appearance) -> Option<(SegmentId, f32)> {
        let wavers = |its: &&Reservation| {
            its.entry > other.odometer
                && !its.circulates
                && (!its.confirmed || other.speed < WAVERING && other.acceleration < PULLING_AWAY)
        };
        let line =
            self.scene.shown_reservations(other).iter().find(wavers).map_or(f64::INFINITY, |its| its.entry);
        Stage::locate(self.scene.stages(other), line)
    }

    /// Packs the vehicles in front against wherever each of them is going to stop.
    fn room(&self, reservation: &Reservation, reach: f64) -> (bool, f64) {
        let (scene, odometer) = (self.scene, self.me.odometer);
        let (beyond, horizon) =
            (self.beyond(reservation), (odometer + reach).min(reservation.exit + LOOK_BEYOND));
        let next_line = scene
            .reservations(self.me)
            .iter()
            .find(|next| next.entry > reservation.entry && !next.circulates);
        let mut reachable = next_line.map_or(f64::INFINITY, |next| next.entry.max(reservation.exit));
        let mut packed = 0.0;
        let stages = scene.stages_ahead(self.me);
        // Where the course comes round to the same lane again, those on it are behind the driver.
        let is_new = |stage: &Stage| stage.start <= odometer || stage.segment != stages[0].segment;
        for stage in stages.iter().take_while(|stage| stage.start < horizon && is_new(stage)) {
            for entry in scene.occupancy.split(stage.segment, (odometer - stage.start).max(-1e-9)).0 {
                let (other, at) = (scene.who(entry), stage.start + entry.s);
                let length = f64::from(other.length);
                if entry.presence == Presence::Signalling
                    || at >= stage.end
                    || at - length > horizon
                    || !self.sees_entry_on(stage, entry)
                {
                    continue;
                }
                let own = scene.reservations(other).first();
                let going = own.is_some_and(|its| its.claimed.is_some())
                    || other.speed > 1.0
                    || other.acceleration > 0.3;
                let stop = if going { self.on_my_way(other.hold) } else { at };
                // There may be a queue right in front of one whom the driver cannot see past.
                let hides_queue = other.kind.is_tall() && !self.is_unobstructed;
                let run_out =
                    other.run_out().min(if hides_queue { other.least_run() } else { f64::INFINITY });
                let later = |its: &Reservation| {
                    reservation.claimed.is_some_and(|mine| its.claimed.is_some_and(|theirs| theirs > mine))
                };
                let pending = scene.shown_reservations(other).iter().find(|its| its.claimed.is_none());
                let held_at = stop.min(pending.map_or(f64::INFINITY, |its| at + its.entry - other.odometer));
                if at < reservation.entry + 0.5
                    && (held_at < reservation.entry + 3.0 || own.is_some_and(later))
                {
                    return (false, 0.0);
                }
                // Its claim on this very reservation comes before this driver's, and falls with it.
                let sure = Some(self.on_my_way(self.sure_hold(other)))
                    .filter(|&sure| sure > reservation.entry + 3.0);
                let next_line = || {
                    scene
                        .shown_reservations(other)
                        .iter()
                        .filter(|its| !its.circulates)
                        .map(|its| at + its.entry - other.odometer)
                        .find(|&entry| entry > reservation.entry + 3.0 && entry > at)
                };
                let stop = stop.min(at + run_out).min(
                    sure.or_else(|| next_line().filter(|_| self.drives_to(other, beyond)))
                        .unwrap_or(f64::INFINITY),
                );
                if at > reservation.exit || stop < reservation.exit || self.drives_to(other, beyond) {
                    packed += length + QUEUE_GAP;
                    reachable = reachable.min(stop - packed);
                }
            }
        }
        (true, reachable - reservation.exit)
    }
}
