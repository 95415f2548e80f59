//! The segments that a vehicle is about to drive, laid end to end on its odometer.

use ca2rve_road_network::{Access, Network, Precedence, SegmentId, Sign, SizeClass};
use smallvec::SmallVec;

/// Guarded parts closer than this, in metres, leave no place to stand between them. A vehicle that only just fits
/// there stands where longer ones sweep at both ends.
const STANDING_ROOM: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Stage {
    pub segment: SegmentId,
    pub start: f64,
    pub end: f64,
}

impl Stage {
    /// The segment of `stages` that holds the odometer reading `place`, and the metres along it.
    #[inline]
    pub fn locate(stages: &[Self], place: f64) -> Option<(SegmentId, f32)> {
        let stage = stages.iter().rfind(|stage| stage.start <= place).filter(|_| place.is_finite())?;
        Some((stage.segment, (place - stage.start) as f32))
    }
}

/// A stretch of the course with no place to stand, and the claim on it: a junction, or a cluster of
/// them. A driver enters only with a confirmed claim on all of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Reservation {
    pub entry: f64,
    pub exit: f64,
    /// When the driver announced that it goes. Earlier claims go first in every conflict zone.
    pub claimed: Option<f64>,
    /// The driver has looked both ways since, so it knows of every earlier claim.
    pub confirmed: bool,
    /// The first connector with a traffic light.
    pub light: Option<SegmentId>,
    pub stop_sign: bool,
    /// The driver has to give way to somebody somewhere in it.
    pub minor: bool,
    /// The speed that its bends and limits allow.
    pub pace: f32,
    /// Set where it leads past an obstacle.
    pub narrows: Option<Narrows>,
    /// It only leads on round a roundabout. There a driver simply follows, and may come to rest in it.
    #[cfg_attr(feature = "serde", serde(default))]
    pub circulates: bool,
    /// Its narrows is so near a junction that the two are entered as one, by the rules of the junction.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_joined: bool,
}

/// A stretch takes in no junction that begins more than so many metres into it. Nobody would ever find all of a street free.
/// The second figure holds where a driver at that junction's line would still be in the last one, and bar it.
const LONGEST_STRETCH: [f64; 2] = [80.0, 120.0];

/// Nobody reverses over more segments than this.
const MOST_RECALLED: usize = 4;

impl Reservation {
    /// The narrows, if that is all that it is.
    #[inline]
    pub fn lone_narrows(&self) -> Option<Narrows> {
        self.narrows.filter(|_| !self.is_joined)
    }

    /// Takes in `next`, if there is no place to stand between the two.
    fn joins(&mut self, next: &Self) -> bool {
        // A narrows may be long, and has to be entered as one with the junction after it.
        let longest = LONGEST_STRETCH[usize::from(next.entry < self.exit)]
            * if self.narrows.is_some() { 2.0 } else { 1.0 };
        // One that ends within it adds nothing to its length, and could not be left behind before it.
        let is_too_long = next.entry - self.entry > longest
            && (next.exit > self.exit || next.light.is_some())
            && next.narrows.is_none();
        let joins = self.claimed.is_none() && next.entry < self.exit + STANDING_ROOM && !is_too_long;
        if joins {
            (self.entry, self.exit) = (self.entry.min(next.entry), self.exit.max(next.exit));
            (self.light, self.pace) = (self.light.or(next.light), self.pace.min(next.pace));
            self.stop_sign |= next.stop_sign;
            self.minor |= next.minor;
            self.circulates &= next.circulates;
            self.is_joined |= next.is_joined || self.narrows.is_some() != next.narrows.is_some();
            self.narrows = self.narrows.or(next.narrows);
        }
        joins
    }
}

/// Whose lane an obstacle stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub enum Narrows {
    /// This driver's.
    Blocked,
    /// The opposing one.
    Clear,
    /// Both.
    Shared,
}

/// Pulling out by `lateral` from `out` on, and back in from `back` on, each `over` a distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Sidestep {
    pub out: f64,
    pub back: f64,
    pub over: f64,
    pub lateral: f64,
}

/// The way past an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Passage {
    pub entry: f64,
    pub exit: f64,
    pub narrows: Narrows,
    pub sidestep: Option<Sidestep>,
    /// The stage that it lies on. A driver who has just changed its course no longer has that.
    #[cfg_attr(feature = "serde", serde(default))]
    pub stage: Option<Stage>,
}

impl Sidestep {
    /// How far to the left of its line it takes a vehicle at this reading.
    #[inline]
    pub fn at(&self, odometer: f64) -> f64 {
        self.lateral * (eased((odometer - self.out) / self.over) - eased((odometer - self.back) / self.over))
    }
}

/// Rises from 0 to 1 as `share` does, level at both ends.
#[inline]
#[doc(hidden)]
pub fn eased(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl Passage {
    pub fn on(self, stage: Stage) -> Self {
        let by = stage.start;
        let sidestep =
            self.sidestep.map(|step| Sidestep { out: step.out + by, back: step.back + by, ..step });
        Self { entry: self.entry + by, exit: self.exit + by, sidestep, stage: Some(stage), ..self }
    }
}

/// Why a course goes no farther.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub enum End {
    /// The rest is beyond the horizon.
    #[default]
    Open,
    /// The vehicle leaves the map here.
    Leaves(f64),
    /// The last lane does not lead on, and a change must begin by here.
    Stops(f64),
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
#[doc(hidden)]
pub struct Course {
    /// From the segment under the tail to the horizon.
    pub stages: SmallVec<[Stage; 4]>,

    pub end: End,
    /// The next obstacle to steer round.
    pub sidestep: Option<Box<Sidestep>>,
    /// Where the vehicle halts of its own accord.
    pub halt: Option<f64>,
    /// Those not yet left behind. The claimed ones come first.
    pub reservations: SmallVec<[Reservation; 2]>,
    /// The size that they are laid out for.
    #[cfg_attr(feature = "serde", serde(default))]
    pub class: SizeClass,
}

impl Course {
    /// The index of the stage at `odometer`.
    #[inline]
    pub fn index_at(&self, odometer: f64) -> usize {
        self.stages.iter().rposition(|stage| stage.start <= odometer).unwrap_or(0)
    }

    #[inline]
    pub fn length(&self) -> f64 {
        self.stages.last().map_or(f64::MIN, |stage| stage.end)
    }

    /// How far to the left of its line the sidestep takes a vehicle at this reading.
    #[inline]
    pub fn stepped_at(&self, odometer: f64) -> f64 {
        self.sidestep.as_ref().map_or(0.0, |step| step.at(odometer))
    }

    /// Begins anew on `segment`, whose start lies at `start`.
    pub fn restart(&mut self, map: &Network, segment: SegmentId, start: f64, odometer: f64) {
        self.stages.clear();
        self.reservations.clear();
        (self.end, self.sidestep) = (End::Open, None);
        self.lay(map, segment, start);
        self.reservations.retain(|reservation| reservation.exit > odometer);
    }

    /// Moves over to the next lane, whose start lies at `start`. What is still under the tail stays, and so does
    /// the claim on a reservation that the vehicle is in.
    pub fn change_lane(&mut self, map: &Network, lane: SegmentId, start: f64, odometer: f64) {
        let here = self.index_at(odometer);
        let shift = self.stages.get(here).map_or(0.0, |old| start - old.start);
        self.stages.truncate(here);
        for stage in &mut self.stages {
            (stage.start, stage.end) = (stage.start + shift, stage.end + shift);
        }
        self.stages.push(Stage { segment: lane, start, end: start + map[lane].length() });
        self.sidestep = None;
        self.cut_after(map, here, odometer);
    }

    pub fn push(&mut self, map: &Network, segment: SegmentId) {
        self.lay(map, segment, self.length());
    }

    fn lay(&mut self, map: &Network, id: SegmentId, start: f64) {
        let segment = &map[id];
        self.stages.push(Stage { segment: id, start, end: start + segment.length() });
        for part in map.guarded_for(id, self.class) {
            let reservation = Reservation {
                entry: start + part.start,
                exit: start + part.end,
                claimed: None,
                confirmed: false,
                light: segment.light().map(|_| id),
                stop_sign: segment.sign() == Some(Sign::Stop),
                minor: segment.conflicts().iter().any(|zone| zone.precedence == Precedence::Theirs),
                pace: segment.bend_speed_squared(part.start.max(0.0)).sqrt().min(segment.speed_limit(0.0))
                    as f32,
                narrows: None,
                circulates: map.ring_of(id).is_some(),
                is_joined: false,
            };
            if !self.reservations.last_mut().is_some_and(|last| last.joins(&reservation)) {
                self.reservations.push(reservation);
            }
        }
    }

    /// Adds the way past an obstacle, unless the course has it already.
    pub fn narrow(&mut self, passage: Passage, odometer: f64) {
        let Passage { entry, exit, narrows, sidestep, stage } = passage;
        if stage.is_some_and(|stage| !self.stages.contains(&stage)) {
            return;
        }
        let ahead = |step: &Sidestep| step.back + step.over > odometer;
        let is_sooner = |step: &Sidestep| {
            self.sidestep
                .as_deref()
                .is_none_or(|known| !ahead(known) || step.out < known.out && odometer < known.out)
        };
        if let Some(step) = sidestep.filter(|step| ahead(step) && is_sooner(step)) {
            self.sidestep = Some(Box::new(step));
        }
        // A long vehicle may come to it before its tail has left a junction.
        let index = self.reservations.partition_point(|reservation| reservation.entry < entry);
        let is_same = |it: &&mut Reservation| it.narrows.is_some() && it.entry < exit && entry <= it.exit;
        match self.reservations.iter_mut().find(is_same) {
            Some(known) => (known.entry, known.exit) = (known.entry.min(entry), known.exit.max(exit)),
            None if exit > odometer => {
                let (claimed, light, pace, narrows) = (None, None, f32::INFINITY, Some(narrows));
                self.revoke_from(index);
                self.reservations.insert(
                    index,
                    Reservation {
                        entry,
                        exit,
                        claimed,
                        confirmed: false,
                        light,
                        stop_sign: false,
                        minor: false,
                        pace,
                        narrows,
                        circulates: false,
                        is_joined: false,
                    },
                );
                for before in (index.saturating_sub(1)..=index).rev() {
                    while let Some(next) = self.reservations.get(before + 1).copied()
                        && self.reservations[before].joins(&next)
                    {
                        self.reservations.remove(before + 1);
                    }
                }
            }
            None => {}
        }
    }

    /// Drops everything after the stage at `index`, and every claim and sidestep that has not been entered.
    pub fn cut_after(&mut self, map: &Network, index: usize, odometer: f64) {
        let entered =
            self.reservations.first().copied().filter(|it| it.claimed.is_some() && it.entry < odometer);
        let kept: SmallVec<[Stage; 8]> = self.stages.iter().take(index + 1).copied().collect();
        self.stages.clear();
        self.reservations.clear();
        self.end = End::Open;
        self.sidestep.take_if(|step| step.out > odometer);
        for stage in kept {
            self.lay(map, stage.segment, stage.start);
        }
        self.reservations.retain(|reservation| reservation.exit > odometer);
        match (entered, self.reservations.first_mut()) {
            (Some(entered), _) if entered.narrows.is_some() => {
                self.reservations.retain(|it| !entered.is_joined || it.exit > entered.exit);
                self.reservations.insert(0, entered);
            }
            (Some(entered), Some(first)) if first.entry < odometer => {
                (first.claimed, first.confirmed) = (entered.claimed, entered.confirmed);
            }
            _ => {}
        }
    }

    /// Puts the lane back that its first connector comes from, so that the vehicle can reverse onto that.
    pub fn recall_lane(&mut self, map: &Network) {
        if let Some(&Stage { segment, start, .. }) = self.stages.first()
            && let (None, Some(&lane)) = (map[segment].road(), map[segment].predecessors().first())
        {
            self.stages.insert(0, Stage { segment: lane, start: start - map[lane].length(), end: start });
        }
    }

    /// Lays the straightest way that is open to `users` behind its first stage, if that begins after the reading `to`.
    pub fn extend_back(&mut self, map: &Network, users: Access, to: f64) {
        for _ in 0..MOST_RECALLED {
            let Some(&Stage { segment, start, .. }) = self.stages.first().filter(|it| it.start > to) else {
                return;
            };
            let Some(before) = map.straightest_before(segment, users) else { return };
            self.stages.insert(0, Stage { segment: before, start: start - map[before].length(), end: start });
        }
    }

    /// Lays the reservations anew, if the vehicle has reversed into one that it had left.
    pub fn reserve_anew(&mut self, map: &Network, odometer: f64) {
        let known =
            self.reservations.iter().find(|it| it.lone_narrows().is_none()).map_or(f64::MAX, |it| it.entry);
        let is_forgotten = |stage: &Stage| {
            let mut parts = map.guarded_for(stage.segment, self.class).iter();
            parts.any(|part| odometer < stage.start + part.end && stage.start + part.end < known)
        };
        if !self.stages.iter().any(is_forgotten) {
            return;
        }
        let (end, sidestep) = (self.end, self.sidestep.take());
        self.revoke_from(0);
        self.cut_after(map, self.stages.len(), odometer);
        (self.end, self.sidestep) = (end, sidestep);
    }

    /// Forgets what lies more than `tail` metres behind.
    #[inline]
    pub fn drop_passed(&mut self, odometer: f64, tail: f64) {
        // It may have to reverse out of a reservation that it is in.
        let is_reserved = |it: &Self| {
            it.reservations
                .first()
                .is_some_and(|first| first.entry < it.stages[0].end - 2.0 && odometer <= first.exit)
        };
        while self.stages.len() > 1 && self.stages[0].end + tail < odometer && !is_reserved(self) {
            self.stages.remove(0);
        }
        while self.reservations.first().is_some_and(|reservation| reservation.exit < odometer) {
            self.reservations.remove(0);
        }
    }

    /// The index of the first reservation without a confirmed claim.
    #[inline]
    pub fn pending(&self) -> Option<usize> {
        self.reservations.iter().position(|reservation| !reservation.confirmed)
    }

    /// The entry of the first reservation that `bars` the way, or any earlier place to stop at.
    #[inline]
    pub fn first_stop(&self, bars: impl Fn(&Reservation) -> bool) -> f64 {
        let line = self
            .reservations
            .iter()
            .find(|reservation| bars(reservation))
            .map_or(f64::INFINITY, |it| it.entry);
        let line = self.halt.map_or(line, |halt| line.min(halt));
        if let End::Stops(deadline) = self.end { line.min(deadline) } else { line }
    }

    /// Gives up the claims from the reservation at `index` on.
    pub fn revoke_from(&mut self, index: usize) {
        for reservation in self.reservations.iter_mut().skip(index) {
            (reservation.claimed, reservation.confirmed) = (None, false);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn between(entry: f64, exit: f64) -> Reservation {
        Reservation {
            entry,
            exit,
            claimed: None,
            confirmed: false,
            light: None,
            stop_sign: false,
            minor: false,
            pace: 10.0,
            narrows: None,
            circulates: false,
            is_joined: false,
        }
    }

    #[test]
    fn a_stretch_that_is_too_long_to_grow_still_takes_in_what_lies_within_it() {
        let mut stretch = between(30.0, 200.0);
        assert!(stretch.joins(&between(170.0, 180.0)) && !stretch.joins(&between(195.0, 350.0)));
        assert_eq!(stretch, between(30.0, 200.0));
    }
}
