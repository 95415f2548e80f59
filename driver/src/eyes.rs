//! Where a driver's eyes go after a decision, unless a plug-in has turned them.

use ca2rve_decision::Look;
use ca2rve_perception::LaneSensor;
use ca2rve_traffic_models::stopping_distance;

use crate::control::PLANNED;
use crate::human_factors::HumanFactors;
use crate::manoeuvre::Context;
use crate::picture::Picture;
use crate::see::{Distraction, Glance, Tracking};

/// Closing in on the leader counts as if it went on for so many seconds.
const LOOKING_ON: f64 = 3.0;
/// One who gathers speed reckons with that of so many seconds later.
const GATHERING: f64 = 0.6;

pub(crate) struct Eyes<'a> {
    pub glance: &'a mut Glance,
    pub distraction: &'a mut Distraction,
    pub tracking: &'a mut Tracking,
}

impl Eyes<'_> {
    /// A driver who `peers` at a hidden crosswalk scans as at a junction.
    #[inline]
    pub fn aim(self, peers: bool, factors: HumanFactors, cx: &mut Context<'_, '_>) {
        let Picture { now, odometer, speed, survey, .. } = *cx.picture;
        let (controls, dt) = (&*cx.controls, cx.control.dt);
        let watches_junction =
            controls.watch_to > odometer || controls.watch_around || cx.picture.foes().next().is_some();
        let side = if watches_junction || peers {
            Some(self.glance.scan(survey, now, dt))
        } else {
            controls.watch_side
        };
        let searches = side.is_some() || controls.passing.is_some() || cx.picture.is_hemmed_in();
        self.tracking.prepare(factors.attention, searches, speed);
        self.tracking.minds_outlines = controls.watch_around;
        let is_at_ease = controls.acceleration > -0.5
            && controls.watch_side.is_none()
            && !watches_junction
            && controls.passing.is_none()
            && !controls.moves_up
            && !has_just_called_off_passing(cx.picture);
        let mut is_away = self.distraction.drifts_off(now, dt, is_at_ease, cx.situation.rng());
        if factors.inattention && is_at_ease && !is_away {
            self.distraction.glance_away(cx.style.distraction(), spare_time(cx), dt, cx.situation.rng());
            is_away = self.distraction.is_looking_away();
        }
        if is_away {
            cx.situation.look_away();
        } else if let Some(side) = side.filter(|_| cx.situation.next_look() == Look::Freely) {
            cx.situation.look(side.sign() * LaneSensor::GLANCE);
        }
    }
}

/// Whom a driver passes is no leader of its, until it has looked again.
#[inline]
fn has_just_called_off_passing(picture: &Picture<'_>) -> bool {
    picture.slow_vehicles().any(|slow| picture.leaders().all(|leader| leader.id != slow.id))
}

/// The seconds until the driver could be needed: by its leader, by a person, or at a line.
fn spare_time(cx: &Context<'_, '_>) -> f64 {
    let (picture, speed) = (cx.picture, cx.picture.speed + GATHERING * cx.controls.acceleration.max(0.0));
    let leaders = picture.vehicles_ahead().chain(picture.vehicles_merging());
    let gaps = leaders.map(|it| it.gap - LOOKING_ON * (speed - it.speed).max(0.0));
    let lines = picture.people().map(|person| person.distance).chain([cx.stop_line() - picture.odometer]);
    gaps.chain(lines.map(|line| line - stopping_distance(speed, PLANNED))).fold(f64::INFINITY, f64::min)
        / speed.max(0.1)
}
