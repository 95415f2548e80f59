//! Who of two vehicles goes first through a conflict zone.

use ca2rve_road_network::{Conflict, Precedence, SegmentId, SizeClass};
use ca2rve_traffic_models::stopping_distance;

use super::View;
use crate::appearance::Appearance;
use crate::occupancy::Entry;
use crate::{Reservation, Squeeze, Stage};

/// Whoever would need more braking than this to stay out of a zone goes first, m/s².
const PAST_STOPPING: f64 = 4.5;
/// Yet it brakes this hard for an earlier claim. The two do not look at the same moment, so near the limit both must yield.
const YIELDING: f64 = 6.5;
/// Whoever would need more than this is going to be in it, m/s².
const OVERRUNNING: f64 = 7.0;
/// How far the margins of a zone let a vehicle into it without contact.
const SLACK: f64 = 1.5;
/// Anybody slower than this stops for a driver who is edging through, in m/s.
pub(super) const EDGING: f32 = 1.5;
/// A vehicle slower than this stands, in m/s.
pub(super) const STANDING: f32 = 0.5;
/// A smaller vehicle keeps out of a zone from which a larger one is no farther than this, in metres.
pub(super) const SWEEPS_SOON: f64 = 70.0;
/// In a zone that only one of two has to claim, the other goes first if it is this much nearer, in metres.
const HEAD_START: f64 = 10.0;

/// One zone on a driver's way, for the vehicles of one class.
pub(super) struct Meeting<'a> {
    pub stage: &'a Stage,
    pub zone: &'a Conflict,
    pub class: SizeClass,
    /// Both have it in a reservation for certain.
    pub is_usual: bool,
    pub is_narrows: bool,
}

impl View<'_> {
    /// Whether `one` stands in a zone that `other` has claimed and not reached.
    fn bars(&self, one: &Appearance, other: &Appearance) -> bool {
        let scene = self.scene;
        let claims = |exit: f64| scene.reservation_to(other, exit).is_some_and(|its| its.claimed.is_some());
        scene.stages(one).iter().take_while(|stage| stage.start < one.odometer + 1.0).any(|stage| {
            let s = one.odometer - stage.start;
            let narrows = scene.constrictions_on(stage.segment).iter();
            let narrows = narrows.filter_map(|it| Some(it.way_for(&scene.map, one.class, other.class)?.1));
            let zones = scene
                .map
                .conflicts_between(stage.segment, one.class, other.class)
                .iter()
                .copied()
                .chain(narrows);
            zones
                .filter(|zone| zone.precedence != Precedence::Parting && zone.entry < s && s < zone.exit)
                .any(|zone| {
                    let mut theirs = scene.stages(other).iter().filter(|its| its.segment == zone.other);
                    theirs.any(|its| {
                        other.odometer < its.start + zone.other_entry && claims(its.start + zone.other_exit)
                    })
                })
        })
    }

    /// Nothing, unless the two are near each other on one lane. The one in front then comes first to every zone.
    #[inline]
    pub(super) fn is_ahead_on_my_lane(&self, other: &Appearance) -> Option<bool> {
        let place = |it: &Appearance| {
            self.scene.stages_ahead(it).first().map(|stage| (stage.segment, it.odometer - stage.start))
        };
        let ((lane, s), (its_lane, its_s)) = (place(self.me)?, place(other)?);
        (lane == its_lane && (its_s - s).abs() < SWEEPS_SOON && self.scene.map[lane].road().is_some())
            .then_some(its_s > s)
    }

    /// Whether `one` is on the course of `follower`, with its tail in the next `way` metres of that.
    pub(super) fn is_in_front_within(&self, one: &Appearance, follower: &Appearance, way: f64) -> bool {
        let Some(place) = self.scene.stages_ahead(one).first() else { return false };
        let ahead = |stage: &Stage| stage.start + one.odometer - place.start - follower.odometer;
        let mut same = self.scene.shown_stages(follower).iter().filter(|it| it.segment == place.segment);
        same.any(|stage| (0.0..way + f64::from(one.length)).contains(&ahead(stage)))
    }

    /// How many metres ago `leader` came by the place `s` on `lane`, if it has just done so. Below 0, `follower` has yet
    /// to get to that lane, and the leader must have come to its start from where the follower is.
    pub(super) fn came_by(
        &self,
        leader: &Appearance,
        follower: &Appearance,
        lane: SegmentId,
        s: f64,
    ) -> Option<f64> {
        let since = |lane, s: f64| {
            let passes = self.scene.stages(leader).iter().filter(|stage| stage.segment == lane);
            passes
                .map(|stage| leader.odometer - stage.start - s)
                .rfind(|ago| (0.0..SWEEPS_SOON).contains(ago))
        };
        let ago = since(lane, s.max(0.0))?;
        if s >= 0.0 {
            return Some(ago);
        }
        let place = self.scene.stages_ahead(follower).first()?;
        since(place.segment, follower.odometer - place.start).filter(|&earlier| earlier > ago)
    }

    /// The order is the same from both sides: whoever is in the zone, then whoever cannot stop
    /// short of it, then whoever is in the other's way elsewhere, then the earlier claim.
    #[inline]
    pub(super) fn goes_first(
        &self,
        other: &Appearance,
        entry: &Entry,
        meeting: &Meeting<'_>,
        (mine, theirs): (Option<&Reservation>, Option<&Reservation>),
    ) -> bool {
        let (zone, own) = (meeting.zone, self.me.odometer - meeting.stage.start);
        if matches!(other.manoeuvre().squeeze, Squeeze::Going(_))
            && self.me.speed < EDGING
            && theirs.map_or(!meeting.is_usual, |its| its.confirmed)
        {
            return true;
        }
        let (own_way, other_way) = (zone.entry - own, zone.other_entry - entry.s);
        match (own_way < 0.0, other_way < 0.0) {
            (true, true) => {
                let (behind, ahead) = (entry.s + zone.trail - own, own + zone.other_trail - entry.s);
                // Two who meet head on, or who saw each other too late, may both have to stop.
                return behind > ahead
                    || ahead < -SLACK && other_way < -SLACK
                    || ahead < 0.0 && other.speed < EDGING && !self.fits_past(other);
            }
            (inside, other_inside) if inside != other_inside => return other_inside,
            _ => {}
        }
        if let Some(is_ahead) = self.is_ahead_on_my_lane(other) {
            return is_ahead;
        }
        // The zones of a long vehicle can lie far ahead, and nobody gets there before one whom they have to follow.
        if !meeting.is_usual {
            let follows = self.is_in_front_within(other, self.me, own_way);
            if follows != self.is_in_front_within(self.me, other, other_way) {
                return follows;
            }
        }
        // The tail of a long vehicle that turns round sweeps its own lane, but nobody there can get in front of it.
        if !meeting.is_usual {
            let its_lead = self.came_by(other, self.me, meeting.stage.segment, own);
            match (its_lead, self.came_by(self.me, other, zone.other, entry.s)) {
                (None, None) => {}
                // Round a small block each has come by the other. The zone is that of the tail which is nearer to it.
                (Some(its), Some(mine)) => return its + other_way - own_way < mine + own_way - other_way,
                (its, _) => return its.is_some(),
            }
        }
        let too_fast = |it: &Appearance, way: f64, braking| stopping_distance(it.speed.into(), braking) > way;
        let other_too_fast = too_fast(other, other_way, PAST_STOPPING);
        let claim =
            |reservation: Option<&Reservation>| reservation.and_then(|reservation| reservation.claimed);
        let is_well_ahead =
            |it: &Appearance, way: f64, other_way: f64| it.speed > STANDING && way + HEAD_START < other_way;
        let earlier = match (mine, theirs) {
            (Some(_), None) if !meeting.is_usual => is_well_ahead(other, other_way, own_way),
            (None, Some(its)) if !meeting.is_usual => {
                its.claimed.is_some()
                    && !is_well_ahead(self.me, own_way, other_way)
                    && !other.is_stuck_short_of(other_way - own_way)
            }
            (None, None) if !meeting.is_usual => (other_way, other.id) < (own_way, self.me.id),
            _ => claim(theirs)
                .is_some_and(|since| claim(mine).is_none_or(|own| (since, other.id) < (own, self.me.id))),
        };
        let overtaken = |first: &Appearance, second: &Appearance, its: Option<&Reservation>| {
            (!meeting.is_usual || its.is_some_and(|its| its.entry < second.odometer))
                && self.bars(second, first)
                && !self.bars(first, second)
        };
        let earlier =
            if earlier { !overtaken(other, self.me, mine) } else { overtaken(self.me, other, theirs) };
        // In a merge the second may be fast and near the zone, and yet safely behind the first.
        let trails = |behind: f64, trail: f64, ahead: f64| behind < ahead + trail;
        let in_order =
            if earlier { trails(own, zone.trail, entry.s) } else { trails(entry.s, zone.other_trail, own) };
        // Where neither can stop short, as in fog, both brake.
        let overruns = too_fast(other, other_way, OVERRUNNING);
        let is_too_fast = too_fast(self.me, own_way, if earlier { YIELDING } else { PAST_STOPPING });
        if other_too_fast != is_too_fast && !in_order {
            other_too_fast
        } else {
            earlier || overruns && !in_order
        }
    }
}

impl Appearance {
    /// Whether it has long been standing, with a zone `way` metres off that it is not about to reach.
    pub(super) fn is_stuck_short_of(&self, way: f64) -> bool {
        self.stuck_on.is_some() && way > HEAD_START
    }
}
