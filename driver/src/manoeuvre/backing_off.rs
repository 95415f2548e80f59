//! Reversing along the way that the vehicle came: out of a wedge, away from something that stays, and to make room
//! for somebody who does so. The course stays as it is, so conflict zones hold all the while.

use ca2rve_perception::ObjectId;
use ca2rve_traffic::protocol::{Squeeze, Stage, Stance};
use ca2rve_traffic::{Prop, VehicleKind};
use ca2rve_traffic_models::stopping_distance;
use rand::RngExt;

use super::context::Context;
use super::patience::Patience;
use super::shunting::{PACE, WARNING, creep};
use crate::control::{CRAWL, EASY, FIRM, PLANNED};
use crate::picture::Picture;
use crate::route::Navigator;
use crate::style::MINIMUM_GAP;

/// Seconds of gridlock after which edging past has had its chance.
const WEDGED: f64 = 12.0;
/// After so many, whatever it waits for is not going to move.
const HOPELESS: f64 = 60.0;
/// After so many without flowing traffic, a driver even reverses into a junction.
const LAST_RESORT: f64 = 240.0;
/// Nobody reverses farther than this, and everybody this much farther than is needed, in metres.
const FARTHEST: f64 = 60.0;
const SPARE: f64 = 0.4;
/// What two who stand in each other's paths each reverse by, in metres.
const NOSE_TO_NOSE: f64 = 6.0;
/// What is kept from other bodies, in metres: within a lane, and on the way back into another.
const CLEARANCE: [f64; 2] = [0.15, 0.35];
/// In a junction others may turn, so the ground that they need is wider by this share of its length.
const TURNING: f64 = 0.4;
/// Seconds for which a driver waits for room behind it, for which it then stays, and until it tries again.
const HELD_UP: f64 = 8.0;
const STAYING: f64 = 3.0;
const RETRY: std::ops::Range<f64> = 12.0..30.0;
/// The mean seconds until a wedged driver makes a move, and after how many it begins small again.
const DITHERING: f64 = 2.5;
const MOST_TRIES: u8 = 5;
/// After so many tries that came to nothing, it looks for another way.
const IN_VAIN: u8 = 2;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Backing {
    /// The odometer reading that it reverses to.
    to: Option<f64>,
    /// When it began, last moved, or ended.
    since: f64,
    has_moved: bool,
    /// It reverses for its own sake or a foe's, and not for its leader's.
    is_own_wish: bool,
    was_passing: bool,
    next_try: f64,
    /// Whom it backs off for, and then waits for.
    for_whom: Option<ObjectId>,
    /// Where it last did so, and how often.
    wedged_at: f64,
    tries: u8,
    /// It has just backed off from the same place yet again.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_in_vain: bool,
}

impl Backing {
    #[inline]
    pub fn is_under_way(&self) -> bool {
        self.to.is_some()
    }

    /// Whether it has just had to reverse out of an overtaking.
    #[inline]
    pub fn is_put_off(&self, now: f64) -> bool {
        self.was_passing && !self.is_due(now)
    }

    #[inline]
    fn is_due(&self, now: f64) -> bool {
        now >= self.next_try
    }

    /// Begins to reverse if the driver has a reason: a gridlock, `lacking` so many metres to steer, or a leader who
    /// reverses.
    #[inline]
    pub fn consider(&mut self, patience: &Patience, lacking: f64, cx: &mut Context<'_, '_>) {
        let (&Picture { now, odometer, speed, .. }, gridlocked) = (cx.picture, patience.gridlocked);
        if speed > CRAWL || !cx.habits.reverse {
            return;
        } else if self.next_try > now {
            self.stay_back(cx);
        }
        let backing = cx
            .picture
            .leaders()
            .filter(|leader| leader.it.backs > 0.0 && leader.it.rear.touch > odometer - SPARE);
        let room_to = backing.map(|leader| leader.it.rear.touch - f64::from(leader.it.backs) - SPARE);
        let room_to = room_to.fold(f64::INFINITY, f64::min);
        if room_to.is_finite() {
            cx.control.stop_before(room_to.max(odometer), FIRM);
        }
        let (wedged, for_whom) = if gridlocked > WEDGED && self.is_due(now) {
            self.way_out_of_wedge(gridlocked, cx)
        } else {
            (0.0, None)
        };
        let own = if self.is_due(now) { wedged.max(lacking) } else { 0.0 };
        let metres = own.max(odometer - room_to).min(FARTHEST);
        if speed == 0.0 && metres > 0.0 {
            self.for_whom = if own > 0.0 { for_whom } else { self.for_whom };
            self.begin(odometer - metres - SPARE, own > 0.0, patience.stalled > LAST_RESORT, cx);
        }
    }

    /// Having backed off for somebody, it makes no claim and stays until that one is through.
    fn stay_back(&mut self, cx: &mut Context<'_, '_>) {
        let Some(whom) = self.for_whom else { return };
        let is_in_the_way = cx.picture.foes().any(|foe| foe.id == whom)
            || cx
                .picture
                .leaders()
                .any(|it| it.id == whom && it.it.rear.touch < self.wedged_at + NOSE_TO_NOSE);
        if is_in_the_way || cx.picture.now < self.since + STAYING {
            cx.control.at_most(-FIRM);
            cx.controls.course.revoke_from(0);
            (cx.controls.stance, cx.controls.insisting, cx.controls.squeeze) =
                (Stance::Held, 0.0, Squeeze::No);
            cx.backed_off_for = Some(whom);
        } else {
            self.for_whom = None;
        }
    }

    /// The metres that would let those by who are stuck on the driver, and one of them. It tries farther each time.
    #[cold]
    fn way_out_of_wedge(&mut self, gridlocked: f64, cx: &mut Context<'_, '_>) -> (f64, Option<ObjectId>) {
        let (&Picture { vehicle, odometer, .. }, awaited) = (cx.picture, cx.controls.stuck_on);
        let foes = cx
            .picture
            .foes()
            .filter(|foe| foe.it.hindered_by > 0.0 || foe.it.is_stuck_on_me && awaited == Some(foe.id));
        let foes = foes.map(|foe| (f64::from(foe.it.hindered_by) + SPARE, Some(foe.id)));
        let leaders = cx.picture.leaders().filter(|it| {
            it.it.is_stuck_on_me && awaited == Some(it.id) && it.it.rear.touch < odometer + FARTHEST / 2.0
        });
        // Of two who stand side by side and want each other's lanes, the one behind sees the other ask.
        let swaps = cx.controls.signal.is_some_and(|(.., asks)| asks);
        let beside = cx
            .picture
            .mergers()
            .filter(|_| swaps)
            .map(|other| (odometer - other.it.touch + MINIMUM_GAP, None));
        // One who is stuck astride two lanes blocks both, and takes the change back.
        let is_blocked = cx.picture.is_gridlocked()
            || gridlocked > HOPELESS
            || cx.picture.leaders().any(|it| Some(it.id) == awaited && it.it.stops_at <= it.it.rear.touch)
            || cx.picture.slow_vehicles().next().is_some();
        let astride = cx
            .controls
            .leaving
            .and_then(|it| it.from)
            .filter(|from| is_blocked && vehicle.is_swerving() && odometer - from < FARTHEST / 2.0);
        let is_in_corridor = vehicle.kind() == VehicleKind::Emergency && vehicle.kerbward() != 0.0;
        let astride = astride.or(is_in_corridor.then_some(odometer - 2.0 * NOSE_TO_NOSE));
        let all = foes
            .chain(leaders.map(|it| (NOSE_TO_NOSE, Some(it.id))))
            .chain(beside)
            .chain(astride.map(|from| (odometer - from + SPARE, None)));
        let farthest = all.filter(|it| it.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
        // Of two who would both back off, the one with less far to go tends to begin.
        let Some((metres, whom)) = farthest.filter(|it| {
            cx.situation.rng().random::<f64>() < cx.elapsed / (DITHERING * (1.0 + it.0 / NOSE_TO_NOSE))
        }) else {
            return (0.0, None);
        };
        self.tries = if (odometer - self.wedged_at).abs() < FARTHEST / 2.0 {
            (self.tries + 1) % MOST_TRIES
        } else {
            0
        };
        self.wedged_at = odometer;
        (metres + f64::from(self.tries) * NOSE_TO_NOSE * f64::from(whom.is_some()), whom)
    }

    #[cold]
    fn begin(&mut self, to: f64, is_own_wish: bool, is_last_resort: bool, cx: &mut Context<'_, '_>) {
        let Picture { map, now, odometer, vehicle, .. } = *cx.picture;
        let course = &mut cx.controls.course;
        if is_last_resort {
            course.extend_back(map, vehicle.access(), to - map.largest_of(course.class).length() - SPARE);
        }
        course.recall_lane(map);
        // It backs out of the junction that it is in, but into one that it has left only as a last resort.
        let outside = course.reservations.first().map_or(odometer, |first| first.entry.min(odometer));
        let lane = course.stages.iter().rfind(|it| it.start <= outside && map[it.segment].road().is_some());
        let clear_from = lane.and_then(|it| {
            let clear = map.clear_part(it.segment, course.class);
            (!clear.is_empty()).then_some(it.start + clear.start)
        });
        let tail = |first: &Stage| {
            if map[first.segment].predecessors().is_empty() {
                0.0
            } else {
                map.largest_of(course.class).length() + SPARE
            }
        };
        let first = course.stages.first().map_or(odometer, |first| first.start + tail(first));
        let steps = cx
            .picture
            .narrows()
            .filter_map(|it| it.it.sidestep)
            .filter(|step| course.sidestep.as_deref() != Some(step));
        let first = steps
            .filter(|step| step.out < odometer)
            .fold(first, |first, step| first.max(step.back + step.over));
        // Nor does it go back beyond a lane change, which it can only take back.
        let breaks = course
            .stages
            .windows(2)
            .filter(|pair| !map[pair[0].segment].successors().contains(&pair[1].segment));
        let first = breaks
            .filter(|pair| pair[1].start <= odometer)
            .fold(first, |first, pair| first.max(pair[1].start + tail(&pair[1])));
        let change = cx.controls.leaving.and_then(|it| it.from).filter(|_| cx.picture.vehicle.is_swerving());
        let to = change.map_or(to.max(first), |from| to.max(from - SPARE));
        let to =
            if is_last_resort { to } else { to.max(clear_from.unwrap_or(f64::MAX).min(outside - SPARE)) };
        if odometer - to > 0.1 {
            *self = Self { to: Some(to), since: now, has_moved: false, is_own_wish, ..*self };
            (cx.controls.backs, cx.controls.squeeze) = ((odometer - to) as f32, Squeeze::No);
            (cx.control.acceleration, cx.goes_on) = (-FIRM, true);
        } else if is_own_wish {
            (self.since, self.next_try) = (now, now + RETRY.start);
        }
    }

    /// In place of everything else, while the controls are in reverse.
    #[cold]
    pub fn carry_on(&mut self, navigator: &mut Navigator, cx: &mut Context<'_, '_>) {
        let Picture { map, now, speed, odometer, vehicle, .. } = *cx.picture;
        (cx.controls.watch_around, cx.controls.stance, cx.controls.kerbward) =
            (true, Stance::Held, vehicle.kerbward() as f32);
        (cx.control.acceleration, cx.goes_on) = (-FIRM, true);
        let (left, step) = (self.to.map_or(0.0, |to| odometer - to), cx.control.step);
        if left < 0.05 || now > self.since + HELD_UP + 10.0 * step {
            if speed == 0.0 {
                self.finish(cx);
                navigator.take_back_roads(&mut cx.planning());
                if let Some(old) =
                    cx.controls.leaving.take_if(|it| it.from >= Some(odometer) && vehicle.is_swerving())
                {
                    navigator.move_to_lane(old.lane, old.start, &mut cx.planning());
                }
            }
            return;
        }
        cx.controls.backs = left as f32;
        let has_looked =
            cx.picture.has_looked_both_ways_since(self.since + step) && now > self.since + WARNING;
        let pace = (speed + EASY * step).min(PACE);
        let way = left.min(0.1 + pace * (0.3 + 2.0 * step));
        let soon = vehicle.retraced(way, &cx.controls.course, map);
        if (self.has_moved || has_looked) && is_clear(&soon.to_prop(), way, cx.picture) {
            cx.control.acceleration = creep(left, cx);
            (self.since, self.has_moved) = (now, true);
        }
    }

    fn finish(&mut self, cx: &mut Context<'_, '_>) {
        let (Picture { now, odometer, .. }, course) = (cx.picture, &mut cx.controls.course);
        // If it has hardly got anywhere, it is the other's turn to try.
        self.for_whom.take_if(|_| {
            self.is_own_wish && self.to.is_some_and(|to| *odometer > (to + self.wedged_at) / 2.0 + SPARE)
        });
        course.reserve_anew(cx.picture.map, *odometer);
        // Whoever it has backed off for now goes first.
        if self.is_own_wish || course.reservations.first().is_some_and(|first| first.entry > *odometer) {
            course.revoke_from(0);
        }
        let was_passing = cx.controls.passing.is_some();
        if was_passing && course.sidestep.take_if(|step| step.out > *odometer).is_some() {
            cx.controls.passing = None;
        }
        if self.is_own_wish {
            self.is_in_vain = self.tries >= IN_VAIN;
            // The one whom it has backed off for may have to get somebody else to do so.
            let turns = 1.0 + f64::from(self.tries) * f64::from(self.for_whom.is_some());
            self.next_try = now + turns * cx.situation.rng().random_range(RETRY);
        }
        (self.to, self.since, self.was_passing, cx.controls.backs) = (None, *now, was_passing, 0.0);
    }
}

/// Whether the vehicle can come to lie at `soon`, which is `back` metres off, with all who move able to stop short of it.
fn is_clear(soon: &Prop, back: f64, picture: &Picture<'_>) -> bool {
    let (now, clearance) = (picture.vehicle.to_prop(), CLEARANCE[usize::from(picture.vehicle.is_swerving())]);
    let (lane, s) = picture.vehicle.place();
    let is_clear_of_junctions = picture.map[lane].road().is_some()
        && picture.map.clear_part(lane, picture.map.size_class(picture.vehicle.size())).contains(&s);
    let spread = if is_clear_of_junctions { 0.0 } else { TURNING };
    picture.outlines().all(|other| {
        let (body, speed) = (&other.it.body, f64::from(other.it.speed));
        let way = stopping_distance(speed, PLANNED) + speed * (0.5 + other.age);
        let swept = Prop::flat(
            body.centre() + body.axis().push(0.0) * way / 2.0,
            body.axis(),
            [body.size()[0] + way, body.size()[1] + spread * way],
        );
        // One who reverses too may have come as far by then.
        let reversed = other.it.backs.then(|| {
            Prop::flat(
                body.centre() - body.axis().push(0.0) * back,
                body.axis(),
                [body.size()[0], body.size()[1]],
            )
        });
        // One who is that near already must get no nearer.
        let misses = |it: &Prop| {
            !soon.touches(it, clearance) || soon.separation(it) > (now.separation(body) - 0.005).max(0.01)
        };
        misses(&swept) && reversed.as_ref().is_none_or(misses)
    })
}
