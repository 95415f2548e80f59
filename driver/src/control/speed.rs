//! Following and stopping. Each call can only lower the acceleration.

use ca2rve_traffic::Vehicle;
use ca2rve_traffic::protocol::Nearby;
use ca2rve_traffic_models::{Follower, FollowingLaw, Idm, Leader, safe_acceleration, stopping_distance};

use super::braking::{CRAWL, EASY, FIRM, IN_GOOD_TIME, LAST_GAP, LAST_RESORT};
use super::footwork::PREDICTABLE;
use crate::fluctuations::Fluctuations;
use crate::picture::Picture;

/// How far short of a line a driver aims to stop, in metres.
const LINE_MARGIN: f64 = 0.25;
/// The gap that a driver leaves when it moves up for somebody, and the speed at which it does so.
pub(crate) const TIGHT_GAP: f64 = 0.4;
const INCHING: f64 = 0.8;

/// The share of the grip of a host's vehicle that a driver plans with.
const GRIP_USED: f64 = 0.8;

/// The acceleration of one decision, while it is in the making.
pub(crate) struct SpeedControl<'a> {
    /// What everything that the driver foresees allows, and what the stock law asks for behind moving leaders.
    pub acceleration: f64,
    pub unforeseen: f64,
    pub errors: Fluctuations,
    pub closeness: f64,
    pub desired_speed: f64,
    /// What the bends and limits just ahead allow.
    pub allowed_speed: f64,
    /// The seconds of a step, and the most until the next decision.
    pub step: f64,
    pub dt: f64,
    /// Its eyes are off the road, so it trusts that nothing has changed.
    pub is_distracted: bool,
    /// It closes the gap in front, to make room behind.
    pub moves_up: bool,
    /// The odometer reading up to which the way ahead has been seen.
    pub seen_to: f64,
    /// A law of the user's own, in place of the stock one.
    pub law: Option<&'a dyn FollowingLaw>,
    /// A whole mind of the user's own has set the acceleration.
    pub has_own_mind: bool,
    pub following: Idm,
    /// The most braking that it counts on.
    pub(super) grip: f64,
    /// As they will be when the vehicle answers.
    pub speed: f64,
    pub odometer: f64,
    has_foes: bool,
}

impl<'a> SpeedControl<'a> {
    /// For a decision that holds for up to `steps` steps of `step` seconds.
    #[inline]
    pub fn new(picture: &Picture<'_>, following: Idm, step: f64, steps: u16) -> Self {
        let (odometer, speed) = picture.vehicle.foreseen();
        Self {
            acceleration: 0.0,
            unforeseen: f64::INFINITY,
            errors: Fluctuations::default(),
            desired_speed: 0.0,
            allowed_speed: f64::INFINITY,
            closeness: 1.0,
            law: None,
            has_own_mind: false,
            step,
            dt: step * f64::from(steps),
            is_distracted: false,
            moves_up: false,
            seen_to: f64::INFINITY,
            following,
            grip: GRIP_USED * picture.vehicle.grip(),
            speed,
            odometer,
            has_foes: picture.foes().next().is_some(),
        }
    }

    #[inline]
    pub fn at_most(&mut self, acceleration: f64) {
        self.acceleration = self.acceleration.min(acceleration);
    }

    /// Whether a part of the user's own decides, and so gets what it asks for.
    #[inline]
    pub fn is_exact(&self) -> bool {
        self.has_own_mind || self.law.is_some()
    }

    /// What an ideal driver would do.
    #[inline]
    pub fn wanted(&self) -> f64 {
        self.acceleration.min(self.unforeseen)
    }

    /// The greatest acceleration that keeps a stop by `place` possible at `braking`, or if it is too
    /// late for that, the steady braking that still makes it.
    #[inline]
    pub(super) fn to_stop_by(&self, place: f64, braking: f64) -> f64 {
        let (distance, braking) = (place - self.odometer, braking.min(self.grip));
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

    /// Slows down to `speed` within about `seconds`, braking no harder than `braking`.
    #[inline]
    pub fn slow_to(&mut self, speed: f64, seconds: f64, braking: f64) {
        self.at_most(((speed - self.speed) / seconds).max(-braking));
    }

    /// What the following law asks of anybody who follows as this driver does.
    #[inline]
    pub fn following(&self, speed: f64, desired_speed: f64, leader: Option<Leader>) -> f64 {
        let follower = Follower::new(speed, desired_speed, self.dt);
        match self.law {
            None => FollowingLaw::acceleration(&self.following, follower, leader),
            // Of a NaN, `max` makes the hardest braking.
            Some(law) => law.acceleration(follower, leader).max(-Vehicle::HARDEST_BRAKING),
        }
    }

    /// The same at another `headway`, and without the calm that the stock law keeps after a cut-in.
    #[inline]
    pub fn following_at(&self, headway: f64, speed: f64, desired_speed: f64, leader: Leader) -> f64 {
        match self.law {
            None => self.following.with_headway(headway).improved(speed, desired_speed, leader),
            Some(_) => self.following(speed, desired_speed, Some(leader)),
        }
    }

    /// What it asks of this driver, behind a vehicle that was seen `age` seconds ago.
    #[inline]
    pub fn behind(&self, seen: Nearby, age: f64) -> f64 {
        let speed = f64::from(seen.speed);
        let leader =
            Leader::new(seen.touch + speed * age - self.odometer, speed, f64::from(seen.acceleration));
        match self.law {
            None => {
                let (following, leader) = (
                    self.errors.drifted(self.following, self.closeness),
                    self.errors.misjudgement.of(leader),
                );
                following.adaptive(self.speed, self.desired_speed, leader)
            }
            Some(_) => self.following(self.speed, self.desired_speed, Some(leader)),
        }
    }

    /// Comfort comes from the extrapolated leader, and safety from the worst that it can have done.
    #[inline]
    pub fn keep_behind(&mut self, mut leader: Nearby, mut age: f64) {
        if self.is_distracted {
            leader.touch += f64::from(leader.speed) * std::mem::take(&mut age);
        } else if leader.touch < self.odometer && self.speed < CRAWL && self.has_foes {
            // Its tail is still on another way into the junction.
            return self.at_most(-FIRM);
        } else if self.moves_up && self.speed < 1.5 * INCHING && leader.touch - self.odometer < 3.0 {
            let inching = INCHING.min((leader.touch - self.odometer) / 2.0);
            self.at_most((inching - self.speed) / self.dt.max(0.3));
            return self.at_most(self.to_stop_by(leader.touch - TIGHT_GAP - self.speed * self.dt, EASY));
        }
        let stops_at = |braking: f64| leader.touch + stopping_distance(f64::from(leader.speed), braking);
        let comfortable = self.behind(leader, age);
        if self.law.is_some() {
            // The law gets the gap that it asks for. Only a crash is kept from it.
            self.at_most(comfortable);
        } else {
            let in_good_time =
                self.to_stop_by(stops_at(IN_GOOD_TIME) - self.following.minimum_gap(), IN_GOOD_TIME);
            self.at_most(in_good_time.max(-FIRM));
            if leader.speed < PREDICTABLE {
                self.at_most(comfortable.max(-FIRM));
            } else {
                self.unforeseen = self.unforeseen.min(comfortable.max(-FIRM));
            }
        }
        self.at_most(self.to_stop_by(stops_at(Vehicle::HARDEST_BRAKING) - LAST_GAP, LAST_RESORT));
    }
}
