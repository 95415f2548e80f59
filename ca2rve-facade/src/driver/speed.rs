//! How fast to go: free flow, following and stopping.

use super::Rule;
use super::thought::Thought;
use crate::perception::Region;
use crate::road::{Nearby, Seen, Vehicle};
use crate::traffic_models::{Leader, curve_speed, safe_acceleration, stopping_distance};

/// Decelerations in m/s²: for bends and limits, for a line, for a leader, for a surprise, and to avoid a crash.
const EASY: f64 = 1.5;
pub(super) const PLANNED: f64 = 2.5;
pub(super) const IN_GOOD_TIME: f64 = 3.5;
pub(super) const FIRM: f64 = 4.5;
pub(super) const EMERGENCY: f64 = 6.0;
/// Below this speed firm braking stops a vehicle within the margins of a conflict zone, in m/s.
pub(super) const CRAWL: f64 = 3.0;
/// Seconds over which speed is matched to what a bend allows.
const SETTLING: f64 = 0.4;
/// An average driver takes bends at 3 m/s² sideways, where the map's speeds are for 2.5.
const CORNERING: f64 = 1.2;
/// Sideways acceleration from which a driver stops speeding up, m/s².
const STEERING_LIMIT: f64 = 3.5;
/// Factors on the limit for a driver who ignores it: by its own wish, and with a speed ordered.
const SPEEDING: f64 = 1.4;
const UNBOUND: f64 = 1000.0;
/// How far short of a line a driver aims to stop.
const LINE_MARGIN: f64 = 0.25;
/// The gap that is left after an emergency stop.
pub(super) const LAST_GAP: f64 = 1.2;
/// Speed per metre of a lane change's length that keeps it under 2.7 m/s² sideways.
pub(super) const CHANGE_PACE: f64 = 0.36;

/// The gap that a driver leaves when it moves up for somebody, and the speed at which it does so.
const TIGHT_GAP: f64 = 0.4;
const INCHING: f64 = 0.8;

/// The highest speed for an eased sidestep, which bends by at most 6 lateral / over².
#[inline]
pub(super) fn sidestep_speed(lateral: f64, over: f64) -> f64 {
    curve_speed(6.0 * lateral / (over * over), STEERING_LIMIT)
}

impl Thought<'_, '_> {
    #[inline]
    pub fn at_most(&mut self, acceleration: f64) {
        self.acceleration = self.acceleration.min(acceleration);
    }

    /// The greatest acceleration that keeps a stop by `place` possible at `braking`, or if it is too
    /// late for that, the steady braking that still makes it.
    #[inline]
    fn to_stop_by(&self, place: f64, braking: f64) -> f64 {
        let distance = place - self.odometer;
        let safe = safe_acceleration(self.speed, distance, braking, self.dt);
        if safe < -braking && distance > 0.0 {
            safe.max(-self.speed * self.speed / (2.0 * distance))
        } else {
            safe
        }
    }

    #[inline]
    pub fn stop_before(&mut self, line: f64, braking: f64) {
        let aimed = self.to_stop_by(line - LINE_MARGIN, braking);
        self.at_most(if aimed < -FIRM { self.to_stop_by(line - 0.02, FIRM).min(-FIRM) } else { aimed });
    }

    #[inline]
    pub fn flow_freely(&mut self) {
        let style = self.wits.style;
        let (wish, speeds) =
            (self.wits.orders.as_ref().and_then(|orders| orders.speed), self.ignores(Rule::SpeedLimit));
        let factor = match (wish, speeds) {
            (Some(_), true) => UNBOUND,
            (None, true) => SPEEDING * style.speed_factor(),
            (_, false) => style.speed_factor(),
        };
        let (segment, s) = self.body.place();
        let sight = self.survey.reach(Region::Ahead);
        // The less one sees, the more gently one wants to be able to stop within it. A long step
        // is driven blind.
        let braking = (PLANNED + sight / 45.0).min(FIRM);
        let unseen = braking * (self.step - 0.1).max(0.0) * 1.5;
        let by_sight = (unseen * unseen + 2.0 * braking * (sight - 2.0).max(0.5)).sqrt() - unseen;
        let (posted, next_posted) = self.posted_limits();
        self.desired_speed = (self.map[segment].speed_limit(s).min(posted) * factor)
            .min(self.body.top_speed())
            .min(by_sight)
            .min(wish.unwrap_or(f64::INFINITY));
        if self.controls.leaving.is_some() && self.body.is_swerving() {
            self.desired_speed = self.desired_speed.min(CHANGE_PACE * self.controls.steer_over);
        }
        self.acceleration = style.following.free(self.speed, self.desired_speed);
        let settling = SETTLING.max(self.dt);
        let soon = self.odometer + self.speed * settling;
        let by_sign = next_posted.map_or(f64::INFINITY, |(limit, from)| {
            (limit * factor).powi(2) + 2.0 * EASY * (from - soon).max(0.0)
        });
        let allowed = self.allowed_speed_squared(soon, factor).min(by_sign).sqrt();
        self.at_most(((allowed - self.speed) / settling).max(-3.5));
        // The body is still swinging round when the front has left a tight bend.
        self.at_most(((curve_speed(self.body.curvature(), STEERING_LIMIT) - self.speed) / settling).max(0.0));
        if !self.is_distracted() {
            self.at_most(self.to_stop_by(self.wits.seen_to - LAST_GAP, EMERGENCY));
        }
    }

    /// What bends and lower limits allow from here to `soon`, with easy braking for those beyond.
    #[inline]
    fn allowed_speed_squared(&self, soon: f64, factor: f64) -> f64 {
        let horizon = soon + stopping_distance(self.speed + 1.0, EASY);
        let daring = CORNERING * factor.clamp(0.8, 1.15);
        let mut allowed = f64::INFINITY;
        if let Some(step) =
            self.controls.course.sidestep.as_deref().filter(|step| step.back + step.over > self.odometer)
        {
            allowed =
                sidestep_speed(step.lateral, step.over).powi(2) + 2.0 * EASY * (step.out - soon).max(0.0);
        }
        for stage in self
            .controls
            .course
            .stages
            .iter()
            .filter(|stage| stage.end >= self.odometer && stage.start < horizon)
        {
            let segment = &self.map[stage.segment];
            let run_up = |s: f64| 2.0 * EASY * (stage.start + s - soon).max(0.0);
            let bend = |place: f64| segment.bend_speed_squared((place - stage.start).max(0.0));
            let here = bend(self.odometer);
            let tightest = if soon > stage.start { here.min(bend(soon.min(stage.end))) } else { here };
            allowed = allowed.min(daring * tightest + run_up(0.0));
            for &(from, limit) in
                segment.speed_limits().iter().filter(|(from, _)| stage.start + from > self.odometer)
            {
                allowed = allowed.min((limit * factor) * (limit * factor) + run_up(from));
            }
        }
        allowed
    }

    #[inline]
    pub fn has_leader(&self) -> bool {
        self.percepts.iter().any(|percept| {
            matches!(percept.data().0, Seen::Leader(..) | Seen::Merging(_) | Seen::Overtaker(Some(_)))
        })
    }

    #[inline]
    pub fn follow(&mut self) {
        for percept in self.percepts {
            match percept.data().0 {
                Seen::Leader(leader, ..) if self.followed == Some((percept.object(), leader)) => {}
                Seen::Leader(leader, ..) => self.keep_behind(leader, self.now - percept.time()),
                // It has to pull in, and needs room for that.
                Seen::Overtaker(Some(speed)) if f64::from(speed) < self.speed + 1.5 => self.at_most(-3.5),
                Seen::Merging(other) => self.let_in(percept.object(), other),
                _ => {}
            }
        }
    }

    /// The vehicle as it probably is, `age` seconds after it was seen.
    #[inline]
    pub fn extrapolated(&self, seen: Nearby, age: f64) -> Leader {
        let speed = f64::from(seen.speed);
        Leader::new(seen.touch + speed * age - self.odometer, speed, f64::from(seen.acceleration))
    }

    /// Comfort comes from the extrapolated leader, and safety from the worst that it can have done.
    #[inline]
    pub fn keep_behind(&mut self, mut leader: Nearby, mut age: f64) {
        if self.is_distracted() {
            leader.touch += f64::from(leader.speed) * std::mem::take(&mut age);
        } else if leader.touch < self.odometer && self.speed < CRAWL && self.foes().next().is_some() {
            // Its tail is still on another way into the junction.
            return self.at_most(-FIRM);
        } else if self.controls.moves_up && self.speed < 1.5 * INCHING && leader.touch - self.odometer < 3.0 {
            let inching = INCHING.min((leader.touch - self.odometer) / 2.0);
            self.at_most((inching - self.speed) / self.dt.max(0.3));
            return self.at_most(self.to_stop_by(leader.touch - TIGHT_GAP - self.speed * self.dt, EASY));
        }
        let following = self.wits.style.following;
        let stops_at = |braking: f64| leader.touch + stopping_distance(f64::from(leader.speed), braking);
        let comfortable = following.adaptive(self.speed, self.desired_speed, self.extrapolated(leader, age));
        let in_good_time = self.to_stop_by(stops_at(IN_GOOD_TIME) - following.minimum_gap(), IN_GOOD_TIME);
        self.at_most(comfortable.min(in_good_time).max(-FIRM));
        self.at_most(self.to_stop_by(stops_at(Vehicle::HARDEST_BRAKING) - LAST_GAP, EMERGENCY));
    }

    #[inline]
    pub fn stop_line(&self) -> f64 {
        self.controls.course.first_stop(|stretch| !stretch.confirmed)
    }

    #[inline]
    pub fn stop(&mut self) {
        let line = self.stop_line();
        if line > self.odometer { self.stop_before(line, PLANNED) } else { self.at_most(-FIRM) }
    }
}
