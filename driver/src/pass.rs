//! One decision: a pass through the stages, in order.

use ca2rve_decision::Situation;
use ca2rve_perception::Region;
use ca2rve_traffic::protocol::Stance;
use ca2rve_traffic::{Controls, Observation, Vehicle};
use ca2rve_traffic_models::{Follower, Leader};
use rand::RngExt;

use crate::control::{CRAWL, SpeedControl, wander};
use crate::eyes::Eyes;
use crate::human_factors::HumanFactors;
use crate::knowledge::Driving;
use crate::manoeuvre::{Context, Followed, Manoeuvre, Urgency, show_intentions, still_leaving};
use crate::picture::Picture;
use crate::plugin::Models;
use crate::see::Tracking;
use crate::state::DriverState;

/// The reaction time of a driver who is primed, and of one who does not attend to its leader, as multiples of the usual.
const PRIMED: f64 = 0.3;
const PERIPHERAL: f64 = 2.0;
/// Within so many metres of its leader, a driver who stands is in a queue.
const QUEUED: f64 = 10.0;
/// A junction or a bend that is taken at less than this speed is a bottleneck, in m/s.
const BOTTLENECK: f64 = 10.0;

/// How a decision is carried out.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    /// The most steps for which it holds.
    pub steps: u16,
    pub followed: Option<Followed>,
    /// The driver knows everything in range, and has no lapses.
    pub is_simplified: bool,
    /// A batch works its pedals afterwards.
    pub is_batched: bool,
}

impl Pace {
    pub const STEPWISE: Self = Self { steps: 1, followed: None, is_simplified: false, is_batched: false };
}

impl DriverState {
    /// Decides, with `choose` in the place of the behaviour tree.
    #[inline]
    pub fn decide<T: Default>(
        &mut self,
        driving: &Driving,
        situation: &mut Situation<'_, Observation, Vehicle>,
        controls: &mut Controls,
        pace: Pace,
        models: Models<'_>,
        choose: impl FnOnce(&mut Manoeuvre<'_, '_>) -> T,
    ) -> T {
        let Self {
            cruise,
            style,
            navigator,
            tactics,
            distraction,
            halts,
            orders,
            seen_to,
            glance,
            deeds,
            footwork,
            fluctuations,
            tracking,
            ..
        } = self;
        let (picture, step) = (Picture::new(driving.map(), situation), situation.clock().dt());
        if picture.survey.looked_at(Region::Ahead) == picture.now {
            *seen_to = picture.odometer + picture.survey.reach(Region::Ahead);
            controls.outlook.note(picture.odometer, picture.survey.reach(Region::Ahead));
        }
        let mut control = SpeedControl::new(&picture, style.following, step, pace.steps);
        (control.seen_to, control.is_distracted) = (*seen_to, distraction.is_looking_away());
        let factors = driving.human_factors;
        fluctuations.keep_up(picture.now, style.individuality, factors, situation.rng());
        (control.law, control.errors, control.closeness) =
            (models.following.as_deref(), *fluctuations, footwork.closeness());
        let usual = if factors.reaction { style.reaction() * f64::from(fluctuations.slowness) } else { 0.0 };
        footwork.reaction_time =
            reaction_time(usual, fluctuations.slowness.into(), tracking, &picture, controls) as f32;
        deeds.clear();
        let habits = if picture.vehicle.keeps_track() { driving.habits.on_track() } else { driving.habits };
        let cx = Context {
            was_insisting: begin_anew(
                controls,
                &picture,
                driving.habits.referee.then(|| style.politeness() as f32),
            ),
            elapsed: step * (1.0 + f64::from(std::mem::take(cruise).past)),
            picture: &picture,
            control,
            controls,
            situation,
            style,
            habits: &habits,
            incidents: &driving.incidents,
            routing: &driving.routing,
            orders: orders.as_deref_mut(),
            deeds,
            goes_on: false,
            merges: false,
            has_been_let_in: false,
            reaction_time: usual,
            lane_change: models.lane_change,
            gap_acceptance: models.gap_acceptance,
            wanted_lane: None,
            urgency: Urgency::default(),
            backed_off_for: None,
            hindrance: None,
        };
        let mut manoeuvre = Manoeuvre { cx, tactics, navigator, halts, followed: pace.followed };

        let mut outcome = T::default();
        let shunts = manoeuvre.cx.controls.slow.is_some()
            || manoeuvre.cx.controls.backs > 0.0
            || picture.vehicle.is_lost();
        if shunts {
            manoeuvre.shunt();
        } else {
            manoeuvre.navigator.navigate(&mut manoeuvre.cx.planning());
            manoeuvre.prepare();
            outcome = choose(&mut manoeuvre);
        }

        let Manoeuvre { cx, tactics, .. } = &mut manoeuvre;
        let is_in_junction = cx.controls.watch_to > picture.odometer && picture.speed < BOTTLENECK;
        if cx.merges || cx.urgency.is_any() || is_in_junction || cx.control.allowed_speed < BOTTLENECK {
            footwork.rouse();
        }
        cx.controls.acceleration = if pace.is_batched || shunts || cx.control.is_exact() {
            cx.control.wanted()
        } else {
            footwork.press(cx.control.acceleration, cx.control.unforeseen, picture.speed, step)
        };
        cx.controls.wander =
            if factors.wander { wander(fluctuations.steering, &picture, cx.controls) } else { 0.0 };
        tactics.patience.show_whether_stuck(cx);
        tactics.temper.take_in(&driving.appraisals, tactics.changing.let_in.map(|(id, _)| id), cx);
        show_intentions(cx);
        let factors =
            if pace.is_simplified || cx.control.has_own_mind { HumanFactors::NONE } else { factors };
        Eyes { glance, distraction, tracking }.aim(tactics.caution.peers, factors, cx);
        let follower = Follower::new(picture.speed, cx.control.desired_speed, cx.control.dt);
        if let Some(law) = models.following {
            let leader = picture.vehicles_ahead().min_by(|a, b| a.gap.total_cmp(&b.gap)).map(Leader::from);
            law.observe(follower, leader, situation.rng().random());
        }
        outcome
    }
}

/// Takes back what holds for one decision only, and returns how long the driver had shown that it insists.
#[inline]
fn begin_anew(controls: &mut Controls, picture: &Picture<'_>, politeness: Option<f32>) -> f32 {
    controls.leaving = controls.leaving.and_then(|leaving| still_leaving(leaving, picture));
    (controls.stance, controls.waits_for, controls.watch_side) = (Stance::Coming, None, None);
    (controls.watch_to, controls.watch_room, controls.settled) = (0.0, false, 0);
    (controls.politeness, controls.watch_around, controls.kerbward) = (politeness, false, 0.0);
    std::mem::take(&mut controls.insisting)
}

/// The seconds that a reaction takes just now. Whoever waits for a gap sees it coming, and the corner of the eye is slow.
#[inline]
fn reaction_time(
    usual: f64,
    slowness: f64,
    tracking: &Tracking,
    picture: &Picture<'_>,
    controls: &Controls,
) -> f64 {
    let waits_for_gap = controls.course.reservations.first().is_some_and(|it| it.light.is_none());
    if waits_for_gap && picture.speed < CRAWL && controls.watch_to > picture.odometer {
        PRIMED * usual
    } else if picture.speed == 0.0 {
        // The mind wanders at the head of a queue. Those behind see it begin to move.
        if picture.leaders().any(|it| it.it.rear.touch < picture.odometer + QUEUED) {
            usual
        } else {
            usual * slowness * slowness
        }
    } else if picture.leaders().any(|leader| tracking.holds(leader.id)) || picture.leaders().next().is_none()
    {
        usual
    } else {
        PERIPHERAL * usual
    }
}
