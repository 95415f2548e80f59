//! The speed that limits, bends and the range of sight allow.

use ca2rve_perception::Region;
use ca2rve_traffic::Controls;
use ca2rve_traffic::protocol::{Course, PostedLimit};
use ca2rve_traffic_models::{curve_speed, stopping_distance};

use super::braking::{EASY, EMERGENCY, FIRM, IN_GOOD_TIME, LAST_GAP, PLANNED};
use super::speed::SpeedControl;
use crate::picture::Picture;

/// Seconds over which speed is matched to what a bend allows.
const SETTLING: f64 = 0.4;
/// An average driver takes bends at 3 m/s² sideways, where the map's speeds are for 2.5.
const CORNERING: f64 = 1.2;
/// Sideways acceleration from which a driver stops speeding up, m/s².
const STEERING_LIMIT: f64 = 3.5;
/// Speed per metre of a lane change's length that keeps it under 2.7 m/s² sideways.
pub(crate) const CHANGE_PACE: f64 = 0.36;

/// How fast a driver wants to go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpeedWish {
    /// Its speed over the limit.
    pub factor: f64,
    /// The most that it wants whatever the limit, in m/s.
    pub most: f64,
    /// The last sign that it has read and passed, and the next.
    pub posted: Option<PostedLimit>,
    pub next_posted: Option<PostedLimit>,
}

/// The highest speed for an eased sidestep, which bends by at most 6 lateral / over².
#[inline]
pub(crate) fn sidestep_speed(lateral: f64, over: f64) -> f64 {
    curve_speed(6.0 * lateral / (over * over), STEERING_LIMIT)
}

impl SpeedControl<'_> {
    /// Sets the desired speed, and the acceleration on a free road.
    #[inline]
    pub fn flow_freely(&mut self, picture: &Picture<'_>, controls: &Controls, wish: &SpeedWish) {
        let (vehicle, speed, factor) = (picture.vehicle, picture.speed, wish.factor);
        let (segment, s) = vehicle.place();
        let sight = picture.survey.reach(Region::Ahead);
        // The less one sees, the more gently one wants to be able to stop within it. A long step
        // is driven blind.
        let braking = (PLANNED + sight / 45.0).min(FIRM);
        let unseen = braking * (self.step - 0.1).max(0.0) * 1.5;
        let by_sight = (unseen * unseen + 2.0 * braking * (sight - 2.0).max(0.5)).sqrt() - unseen;
        let posted = wish.posted.map_or(f64::INFINITY, |sign| f64::from(sign.speed));
        self.desired_speed = (picture.map[segment].speed_limit(s).min(posted) * factor)
            .min(vehicle.top_speed())
            .min(by_sight)
            .min(wish.most);
        if self.grip < FIRM {
            // A surprise then takes no more road than it would otherwise.
            self.desired_speed *= (self.grip / FIRM).sqrt();
        }
        if controls.leaving.is_some() && vehicle.is_swerving() {
            self.desired_speed = self.desired_speed.min(CHANGE_PACE * controls.steer_over);
        }
        self.acceleration = self.following(speed, self.desired_speed, None);
        let settling = SETTLING.max(self.dt);
        let soon = self.odometer + speed * settling;
        let by_sign = wish.next_posted.map_or(f64::INFINITY, |sign| {
            (f64::from(sign.speed) * factor).powi(2) + 2.0 * EASY * (sign.from - soon).max(0.0)
        });
        self.allowed_speed =
            allowed_speed_squared(picture, &controls.course, soon, factor, self.grip).min(by_sign).sqrt();
        self.slow_to(self.allowed_speed, settling, IN_GOOD_TIME);
        // The body is still swinging round when the front has left a tight bend.
        self.at_most(((curve_speed(vehicle.curvature(), STEERING_LIMIT) - speed) / settling).max(0.0));
        if !self.is_distracted {
            self.at_most(self.to_stop_by(self.seen_to - LAST_GAP, EMERGENCY));
        }
    }
}

/// What bends and lower limits allow from here to `soon`, with easy braking for those beyond.
#[inline]
fn allowed_speed_squared(picture: &Picture<'_>, course: &Course, soon: f64, factor: f64, grip: f64) -> f64 {
    let horizon = soon + stopping_distance(picture.speed + 1.0, EASY);
    let daring = CORNERING * factor.clamp(0.8, 1.15) * (grip / FIRM).min(1.0);
    let mut allowed = f64::INFINITY;
    if let Some(step) = course.sidestep.as_deref().filter(|step| step.back + step.over > picture.odometer) {
        allowed = sidestep_speed(step.lateral, step.over).powi(2) + 2.0 * EASY * (step.out - soon).max(0.0);
    }
    for stage in course.stages.iter().filter(|stage| stage.end >= picture.odometer && stage.start < horizon) {
        let segment = &picture.map[stage.segment];
        let run_up = |s: f64| 2.0 * EASY * (stage.start + s - soon).max(0.0);
        let bend = |place: f64| segment.bend_speed_squared((place - stage.start).max(0.0));
        let here = bend(picture.odometer);
        let tightest = if soon > stage.start { here.min(bend(soon.min(stage.end))) } else { here };
        allowed = allowed.min(daring * tightest + run_up(0.0));
        for &(from, limit) in
            segment.speed_limits().iter().filter(|(from, _)| stage.start + from > picture.odometer)
        {
            allowed = allowed.min((limit * factor) * (limit * factor) + run_up(from));
        }
    }
    allowed
}
