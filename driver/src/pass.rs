//! One decision: a pass through the stages, in order.

use ca2rve_decision::{Look, Situation};
use ca2rve_perception::{LaneSensor, Region};
use ca2rve_traffic::protocol::Stance;
use ca2rve_traffic::{Controls, Observation, Vehicle};
use ca2rve_traffic_models::{Follower, Leader};
use rand::RngExt;

use crate::control::SpeedControl;
use crate::knowledge::Driving;
use crate::manoeuvre::{Context, Followed, Manoeuvre, Urgency, show_intentions, still_leaving};
use crate::picture::Picture;
use crate::plugin::Models;
use crate::see::{Distraction, Glance};
use crate::state::DriverState;

/// How a decision is carried out.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    /// The most steps for which it holds.
    pub steps: u16,
    pub followed: Option<Followed>,
}

impl Pace {
    pub const STEPWISE: Self = Self { steps: 1, followed: None };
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
            ..
        } = self;
        let (picture, step) = (Picture::new(driving.map(), situation), situation.clock().dt());
        if picture.survey.looked_at(Region::Ahead) == picture.now {
            *seen_to = picture.odometer + picture.survey.reach(Region::Ahead);
        }
        let mut control = SpeedControl::new(&picture, style.following, step, pace.steps);
        (control.seen_to, control.is_distracted) = (*seen_to, distraction.is_looking_away());
        control.law = models.following.as_deref();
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
            lane_change: models.lane_change,
            gap_acceptance: models.gap_acceptance,
            wanted_lane: None,
            urgency: Urgency::default(),
            backed_off_for: None,
        };
        let mut manoeuvre = Manoeuvre { cx, tactics, navigator, halts, followed: pace.followed };

        let mut outcome = T::default();
        if manoeuvre.cx.controls.slow.is_some() || manoeuvre.cx.controls.backs > 0.0 {
            manoeuvre.shunt();
        } else {
            manoeuvre.navigator.navigate(&mut manoeuvre.cx.planning());
            manoeuvre.prepare();
            outcome = choose(&mut manoeuvre);
        }

        let Manoeuvre { cx, tactics, .. } = &mut manoeuvre;
        cx.controls.acceleration = cx.control.acceleration;
        tactics.patience.show_whether_stuck(cx);
        show_intentions(cx);
        aim_eyes(glance, distraction, tactics.caution.peers, cx);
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

/// Where the eyes go for the next step, unless a plug-in has turned them. A driver who `peers` at a hidden crosswalk scans as at a junction.
#[inline]
fn aim_eyes(glance: &mut Glance, distraction: &mut Distraction, peers: bool, cx: &mut Context<'_, '_>) {
    let Picture { now, odometer, survey, .. } = *cx.picture;
    let (controls, dt) = (&*cx.controls, cx.control.dt);
    let watches_junction =
        controls.watch_to > odometer || controls.watch_around || cx.picture.foes().next().is_some();
    let side =
        if watches_junction || peers { Some(glance.scan(survey, now, dt)) } else { controls.watch_side };
    let is_at_ease = controls.acceleration > -0.5
        && controls.watch_side.is_none()
        && !watches_junction
        && controls.passing.is_none();
    if distraction.drifts_off(now, dt, is_at_ease, cx.situation.rng()) {
        cx.situation.look_away();
    } else if let Some(side) = side.filter(|_| cx.situation.next_look() == Look::Freely) {
        cx.situation.look(side.sign() * LaneSensor::GLANCE);
    }
}
