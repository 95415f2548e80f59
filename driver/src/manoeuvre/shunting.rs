//! Carrying a slow manoeuvre out: look all round, plan, wait for a lull, show it, and drive it arc by arc.

use ca2rve_road_network::SegmentId;
use ca2rve_traffic::Prop;
use ca2rve_traffic::protocol::{Halting, SlowMove, Stance};
use ca2rve_traffic_models::{Arc, safe_acceleration, stopping_distance};
use rand::RngExt;

use super::context::Context;
use super::yard::{Goal, Yard};
use crate::control::{EASY, FIRM};
use crate::picture::Picture;
use crate::route::Navigator;

/// The speed of a manoeuvre, in m/s.
pub(super) const PACE: f64 = 1.5;
/// An arc is done this near to its end, and in a host's vehicle this near, in metres.
const REACHED: f64 = 0.03;
const ROUGHLY_REACHED: f64 = 0.1;
/// The seconds of throttle after which a host's vehicle that does not budge is against something.
const WEDGED: f64 = 3.0;
/// Seconds for which a manoeuvre is shown before it begins, beside the steps that others need to see it.
pub(super) const WARNING: f64 = 1.0;
/// The braking that it may ask of others, m/s².
const IMPOSED: f64 = 2.5;
/// Seconds until another try after one that came to nothing, and of being held up in the middle before a new plan.
const RETRY: std::ops::Range<f64> = 2.0..6.0;
const HELD_UP: f64 = 4.0;
/// The metres over which the vehicle settles onto its lane afterwards.
const SETTLING: f64 = 8.0;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Shunting {
    next_try: f64,
    attempt: Option<Box<Attempt>>,
    /// What a host's vehicle has run up against.
    #[cfg_attr(feature = "serde", serde(default))]
    felt: Vec<Prop>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Attempt {
    goal: Goal,
    /// When the present phase began, or the vehicle last moved.
    since: f64,
    /// What is left of the path, last arc first. Nothing while the driver is still looking round.
    arcs: Option<Vec<Arc>>,
    /// The odometer reading at which the present arc began.
    arc_from: f64,
    has_begun: bool,
    /// It is held up, and shows no more ground than it stands on.
    has_yielded: bool,
    /// For how long a host's vehicle had not budged when the attempt began.
    #[cfg_attr(feature = "serde", serde(default))]
    held_before: f64,
}

impl Shunting {
    #[inline]
    pub fn is_under_way(&self) -> bool {
        self.attempt.is_some()
    }

    #[inline]
    pub fn is_due(&self, now: f64) -> bool {
        now >= self.next_try
    }

    /// A standing driver goes on wanting `goal`, or with `None` no longer wants any.
    #[inline]
    pub(super) fn aim_for(&mut self, goal: Option<Goal>, cx: &mut Context<'_, '_>) {
        let Picture { now, odometer, .. } = *cx.picture;
        let Some(goal) = goal else { return self.attempt = None };
        let attempt = self.attempt.get_or_insert_with(|| {
            Box::new(Attempt {
                goal,
                since: now,
                arcs: None,
                arc_from: odometer,
                has_begun: false,
                has_yielded: false,
                held_before: cx.picture.vehicle.held_for(),
            })
        });
        (cx.controls.watch_around, cx.goes_on) = (true, true);
        if !cx.picture.has_looked_both_ways_since(attempt.since + cx.control.step) {
            return;
        }
        let yard = Yard::new(cx.picture).with_unseen(&self.felt);
        if attempt.arcs.is_none() && !attempt.plan(&yard) {
            self.felt.clear();
            return self.try_later(cx);
        }
        let path: Vec<_> = attempt.arcs.iter().flatten().rev().copied().collect();
        let area = yard.area_of(&path);
        if is_lull(&area, cx.picture) {
            (attempt.since, attempt.arc_from) = (now, odometer);
            (cx.controls.course.stages, cx.controls.course.reservations) = Default::default();
            (cx.controls.course.sidestep, cx.controls.leaving) = (None, None);
            cx.controls.slow = Some(Box::new(SlowMove { steering: 0.0, is_reverse: false, area }));
        } else if now > attempt.since + RETRY.end {
            // Things have moved since the plan was made.
            self.attempt = None;
        }
    }

    fn try_later(&mut self, cx: &mut Context<'_, '_>) {
        (self.attempt, self.next_try) = (None, cx.picture.now + cx.situation.rng().random_range(RETRY));
    }

    /// The goal of the present attempt.
    pub(super) fn goal(&self) -> Option<Goal> {
        self.attempt.as_ref().map(|attempt| attempt.goal)
    }

    fn break_off(&mut self, navigator: &mut Navigator, cx: &mut Context<'_, '_>) {
        if cx.picture.vehicle.is_lost() {
            cx.controls.slow = None;
            self.try_later(cx);
        } else {
            self.finish(cx.picture.vehicle.place().0, navigator, cx);
        }
    }

    /// Puts the course back on `lane`.
    fn finish(&mut self, lane: SegmentId, navigator: &mut Navigator, cx: &mut Context<'_, '_>) {
        let s = cx.picture.map[lane].line().project(cx.picture.vehicle.guide()).0;
        (cx.controls.slow, cx.controls.halting, cx.controls.steer_over) = (None, Halting::No, SETTLING);
        navigator.go_on_from(lane, cx.picture.odometer - s, &mut cx.planning());
        self.try_later(cx);
    }

    /// In place of everything else, while the controls hold a slow manoeuvre.
    #[cold]
    pub fn carry_on(&mut self, navigator: &mut Navigator, cx: &mut Context<'_, '_>) {
        let Picture { now, speed, odometer, vehicle, .. } = *cx.picture;
        (cx.controls.watch_around, cx.controls.halting, cx.controls.stance) =
            (true, Halting::Shortly, Stance::Held);
        (cx.control.acceleration, cx.goes_on) = (-FIRM, true);
        let (Some(attempt), Some(slow)) = (&mut self.attempt, &mut cx.controls.slow) else {
            return cx.controls.slow = None;
        };
        let yard = Yard::new(cx.picture).with_unseen(&self.felt);
        let Some(&arc) = attempt.arcs.as_ref().and_then(|arcs| arcs.last()) else {
            if speed == 0.0 {
                let lane = attempt.goal.lane;
                cx.controls.kerbward = attempt.goal.kerbward.unwrap_or(0.0) as f32;
                self.felt.clear();
                self.finish(lane, navigator, cx);
            }
            return;
        };
        if !attempt.has_begun && now < attempt.since + WARNING + 3.0 * cx.control.step {
            if !is_lull(&slow.area, cx.picture) {
                self.break_off(navigator, cx);
            }
            return;
        }
        attempt.held_before = attempt.held_before.min(vehicle.held_for());
        let left = arc.distance.abs() - (odometer - attempt.arc_from);
        if left < if vehicle.chassis().is_some() { ROUGHLY_REACHED } else { REACHED } {
            if speed == 0.0 {
                attempt.arcs.iter_mut().for_each(|arcs| arcs.truncate(arcs.len() - 1));
                attempt.arc_from = odometer;
            }
            return;
        }
        (slow.steering, slow.is_reverse) = (arc.steering, arc.distance < 0.0);
        let mut soon = vehicle.frame();
        soon.drive(arc.steering, left.min(0.5 + speed * (0.3 + cx.control.step)).copysign(arc.distance));
        if attempt.has_begun && vehicle.held_for() > attempt.held_before + WEDGED {
            // Something is in the way that the driver has not seen.
            self.felt.push(yard.beyond_bumper(arc.distance < 0.0));
            return self.break_off(navigator, cx);
        } else if yard.is_clear(&soon, 0.1) {
            if std::mem::take(&mut attempt.has_yielded) {
                let rest = Arc::new(arc.steering, left.copysign(arc.distance));
                let path: Vec<_> =
                    [rest].into_iter().chain(attempt.arcs.iter().flatten().rev().skip(1).copied()).collect();
                slow.area = yard.area_of(&path);
            }
            cx.control.acceleration = creep(left, cx);
            (attempt.since, attempt.has_begun) = (now, true);
        } else if speed == 0.0 && now > attempt.since + HELD_UP {
            let before = attempt.arcs.take();
            if attempt.plan(&yard) {
                let path: Vec<_> = attempt.arcs.iter().flatten().rev().copied().collect();
                (slow.area, attempt.arc_from) = (yard.area_of(&path), odometer);
            } else if vehicle.is_lost() {
                return self.break_off(navigator, cx);
            } else {
                // Whoever is in the way may be waiting for the ground that it shows.
                (attempt.arcs, slow.area, attempt.has_yielded) = (before, vehicle.to_prop(), true);
            }
            attempt.since = now;
        }
        if attempt.has_yielded {
            cx.backed_off_for = yard.nearest_to(&soon);
        }
    }
}

/// The acceleration with which to cover the last metres that are `left`.
pub(super) fn creep(left: f64, cx: &Context<'_, '_>) -> f64 {
    let (speed, step) = (cx.control.speed, cx.control.step);
    let left = left - (cx.control.odometer - cx.picture.odometer);
    safe_acceleration(speed, left, EASY, step).min((PACE - speed) / step.max(1.0)).max(-FIRM)
}

impl Attempt {
    fn plan(&mut self, yard: &Yard<'_>) -> bool {
        self.arcs = yard.path_to(self.goal).map(|path| path.into_iter().rev().collect());
        self.arcs.is_some()
    }
}

/// Whether nobody else manoeuvres in `area`, and all who move are leaving it behind or can easily stop before it.
fn is_lull(area: &Prop, picture: &Picture<'_>) -> bool {
    picture.outlines().all(|other| {
        let (body, speed) = (&other.it.body, f64::from(other.it.speed));
        let is_leaving = (body.centre() - area.centre()).xy().dot(&body.axis()) > 0.0;
        let margin = if is_leaving {
            0.0
        } else {
            stopping_distance(speed, IMPOSED) + speed * (0.5 + other.age) + 1.0
        };
        !(other.it.is_area && area.touches(body, 1.0) || speed > 0.3 && area.touches(body, margin))
    })
}
