//! A vehicle that the host's physics moves.
//!
//! It has the true pose, which is what everybody sees. A kinematic twin keeps abreast of it along the course, and the
//! wheel is turned to stay on that twin's path.

use ca2rve_decision::{Clock, Error, within};
use ca2rve_road_network::{Dimensions, Network};
use ca2rve_traffic_models::Bicycle;

use super::pedals::{Pedals, STANDING};
use super::reckoning::Reckoning;
use super::response::Response;
use super::tracking::{heading_error, planned_steering, steering};
use super::{Actuation, Chassis, Motion, Vehicle};
use crate::{Controls, Prop, SlowMove};

/// Beyond these metres and radians from its path a vehicle may reach into other lanes, and beyond the second it is lost.
const ASKEW: (f64, f64) = (0.7, 0.25);
const LOST: (f64, f64) = (1.5, 0.7);
/// One that is askew and does not budge for so many seconds is lost too.
const WEDGED: f64 = 4.0;
/// While it is askew the driver lifts off above this speed, in m/s.
const WARY: f64 = 3.0;
/// The twin's steering is taken over at least so many metres, which rounds the corners of a map's lines.
const CHORD: f64 = 1.5;
/// The seconds for which a standing driver turns the wheel before an arc of a slow manoeuvre.
const WINDING: f64 = 0.6;
/// Below this speed the rate of turning says little of the steering, in m/s.
const ROLLING: f64 = 1.0;
/// The greatest slip that is allowed for, in radians, and the seconds over which it is averaged.
const SLIP: (f64, f64) = (0.3, 0.2);
/// The same for a sideways pull, in m/s².
const PULL: (f64, f64) = (1.5, 1.5);
/// Beyond this share of the grip the tyres no longer answer in proportion.
const GRIPPING: f64 = 0.7;
/// A slow manoeuvre is planned with this share of the lock, so that there is some left to correct with.
const LOCK_USED: f64 = 0.9;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Hosted {
    chassis: Chassis,
    reckoning: Reckoning,
    twin: Bicycle,
    pedals: Pedals,
    /// Of the rear axle's curvature.
    wheel: Response,
    /// The angle by which the twin's rear axle would slip, if it moved as the vehicle does.
    slip: f64,
    /// The sideways acceleration that the steering does not explain, as from a camber or a bent axle.
    pull: f64,
    /// The ground of the slow manoeuvre that the twin is driving.
    area: Option<Prop>,
    winding: f64,
    actuation: Actuation,
    pub is_askew: bool,
    /// The metres that go by until a new command takes effect, and the speed by then.
    foreseen: (f64, f64),
}

impl Vehicle {
    /// Lets the host's physics move the vehicle from the time `now`, or changes what the driver is told of it. Each
    /// [`act`](ca2rve_decision::Body::act) then takes up the host's last [`report`](Self::report), and sets the
    /// [`actuation`](Self::actuation).
    ///
    /// # Errors
    /// If a figure is out of range.
    pub fn attach(&mut self, chassis: Chassis, now: f64) -> Result<(), Error> {
        let (chassis, motion) =
            (chassis.checked()?, Motion::new(now, self.centre(), self.heading(), self.velocity())?);
        let hosted = Hosted {
            chassis,
            reckoning: Reckoning::new(motion),
            twin: self.frame,
            pedals: Pedals::default(),
            wheel: Response::default(),
            slip: 0.0,
            pull: 0.0,
            area: None,
            winding: 0.0,
            actuation: Actuation { gear: if self.is_reversing { -1 } else { 1 }, ..Actuation::default() },
            is_askew: self.is_shoved(),
            foreseen: (0.0, self.speed),
        };
        self.hosted.get_or_insert_with(|| Box::new(hosted)).chassis = chassis;
        self.skid = None;
        Ok(())
    }

    /// Lets the vehicle move by itself again, from where it is.
    pub fn detach(&mut self) {
        if let Some(hosted) = self.hosted.take().filter(|_| !self.is_lost && !self.is_off_course) {
            self.merge_from(hosted.twin);
        }
    }

    /// What the driver is told of it, while the host's physics moves it.
    #[inline]
    pub fn chassis(&self) -> Option<&Chassis> {
        self.hosted.as_ref().map(|hosted| &hosted.chassis)
    }

    /// What the driver does until the next step, while the host's physics moves it.
    pub fn actuation(&self) -> Option<Actuation> {
        self.hosted.as_ref().map(|hosted| hosted.actuation)
    }

    /// Whether [`report`](Self::report) would take `motion`.
    ///
    /// # Errors
    /// As for that method.
    #[doc(hidden)]
    pub fn check_report(&self, motion: &Motion) -> Result<(), Error> {
        let hosted =
            self.hosted.as_ref().ok_or(Error::Order("the host's physics does not move this vehicle"))?;
        let jump = (motion.centre - hosted.reckoning.latest.centre).norm().round();
        within("the distance from the last pose", jump, 0.0..=hosted.reckoning.reach(motion).ceil()).map(drop)
    }

    /// Says where the host's physics has taken the vehicle.
    ///
    /// # Errors
    /// If it has no chassis, or is over 10 m farther from its last pose than 100 m/s could take it.
    pub fn report(&mut self, motion: Motion) -> Result<(), Error> {
        self.check_report(&motion)?;
        self.hosted.iter_mut().for_each(|hosted| hosted.reckoning.latest = motion);
        Ok(())
    }

    /// The odometer reading and the speed from which a command that is given now takes effect.
    #[inline]
    #[doc(hidden)]
    pub fn foreseen(&self) -> (f64, f64) {
        self.hosted
            .as_ref()
            .map_or((self.odometer, self.speed), |it| (self.odometer + it.foreseen.0, it.foreseen.1))
    }

    /// The most that brakes and tyres give, in m/s².
    #[inline]
    #[doc(hidden)]
    pub fn grip(&self) -> f64 {
        self.chassis().map_or(f64::INFINITY, |it| it.grip.min(it.braking))
    }

    /// The greatest angle at which a kinematic bicycle of this size turns as the vehicle can.
    #[doc(hidden)]
    pub fn steering_lock(&self) -> f64 {
        self.hosted.as_ref().map_or(f64::INFINITY, |it| {
            let curvature =
                libm::tan(it.chassis.steering_lock) / it.wheelbase() * it.wheel.gain().min(1.0) * LOCK_USED;
            libm::atan(curvature * self.frame.wheelbase())
        })
    }

    /// The seconds of throttle since it last moved.
    #[doc(hidden)]
    pub fn held_for(&self) -> f64 {
        self.hosted.as_ref().map_or(0.0, |it| it.pedals.held)
    }

    fn frame_of(&self, motion: &Motion) -> Bicycle {
        let front = motion.centre.xy() + motion.axis * (self.size.length() / 2.0 - Dimensions::OVERHANG);
        Bicycle::new(front, motion.axis, self.size.wheelbase()).unwrap_or(self.frame)
    }

    #[cold]
    pub(super) fn act_for_host(
        &mut self,
        mut hosted: Box<Hosted>,
        controls: &Controls,
        map: &Network,
        clock: Clock,
    ) {
        let dt = clock.dt();
        hosted.learn(self, controls.slow.is_some() || !self.is_lost, dt);
        let [now, next] = [0.0, dt].map(|ahead| hosted.reckoning.at(clock.now() + ahead, dt));
        let reverses = controls.slow.as_ref().map_or(controls.backs > 0.0, |slow| slow.is_reverse);
        if self.speed == 0.0 && std::mem::replace(&mut self.is_reversing, reverses) != reverses {
            hosted.pedals.change_gear();
        }
        let gear = if self.is_reversing { -1.0 } else { 1.0 };
        let mut wanted =
            if reverses == self.is_reversing { controls.acceleration } else { -Self::HARDEST_BRAKING };

        let steering = if controls.slow.is_some() || controls.course.stages.is_empty() {
            self.frame = self.frame_of(&next);
            let (distance, steering) = hosted.follow_arc(&self.frame, controls.slow.as_deref(), gear);
            self.leave_course(distance, controls, map);
            steering
        } else {
            hosted.area = None;
            let steering = self.follow_twin(&mut hosted, [now, next], controls, map, dt);
            if hosted.is_askew && self.speed > WARY {
                wanted = wanted.min(0.0);
            }
            steering
        };
        hosted.operate(
            wanted.min(self.greatest_acceleration()),
            steering,
            &now,
            gear,
            controls.slow.is_some(),
            dt,
        );

        // A driver who is lost waits for the end of a slide too.
        let slides = self.is_lost && controls.slow.is_none();
        let speed = if slides { next.velocity.norm() } else { gear * next.speed() };
        let speed = if speed > STANDING { speed } else { 0.0 };
        let acceleration = if speed > 0.0 { gear * hosted.reckoning.acceleration } else { -self.speed / dt };
        (self.speed, self.acceleration) =
            (speed, acceleration.clamp(-Self::HARDEST_BRAKING, Self::HARDEST_BRAKING));
        self.curvature = if speed > ROLLING { hosted.reckoning.turn_rate / speed } else { 0.0 };
        self.z = next.centre.z + self.rise_to_guide();
        self.turn_wheel(steering, dt);
        hosted.foreseen = hosted.pedals.foreseen(speed, dt);
        self.hosted = Some(hosted);
    }

    /// Takes the vehicle from `now` to `next` and the twin abreast of that, and returns the steering.
    fn follow_twin(
        &mut self,
        hosted: &mut Hosted,
        [now, next]: [Motion; 2],
        controls: &Controls,
        map: &Network,
        dt: f64,
    ) -> f64 {
        let actual = self.frame_of(&next);
        self.frame = if self.is_off_course { self.twin_after_manoeuvre(controls, map) } else { hosted.twin };
        let is_reversing = self.is_reversing;
        self.take_up_course(controls, map);
        self.is_reversing = is_reversing;

        let (mut foreseen, mut twin) = (self.frame_of(&now), self.clone());
        for curvature in hosted.wheel.pending() {
            foreseen
                .drive(libm::atan(curvature * hosted.wheel.gain() * foreseen.wheelbase()), now.speed() * dt);
        }
        twin.draw_abreast_of(&foreseen, controls, map);
        let (planned, way) = (twin.frame, if is_reversing { -CHORD } else { CHORD.max(now.speed() * dt) });
        twin.travel_either_way(way, controls, map);
        let speed = now.speed().abs().copysign(way);
        let steering =
            steering(&foreseen, &planned, planned_steering(&planned, &twin.frame, way), speed, hosted.slip);

        self.draw_abreast_of(&actual, controls, map);
        hosted.twin = std::mem::replace(&mut self.frame, actual);
        let (off, askew) =
            ((actual.front() - hosted.twin.front()).norm(), heading_error(&actual, &hosted.twin).abs());
        (hosted.actuation.deviation, hosted.is_askew) = (off, off > ASKEW.0 || askew > ASKEW.1);
        self.is_lost = off > LOST.0 || askew > LOST.1 || hosted.is_askew && hosted.pedals.held > WEDGED;
        steering
    }

    /// The twin sets out from the true pose, unless a slow manoeuvre has ended far from its aim.
    fn twin_after_manoeuvre(&self, controls: &Controls, map: &Network) -> Bicycle {
        let stage = controls.course.stages.get(controls.course.index_at(self.odometer));
        let on_line = stage.and_then(|stage| {
            let (point, along) = map.segment(stage.segment)?.line().at(self.odometer - stage.start);
            Bicycle::new(point.xy(), along, self.frame.wheelbase()).ok()
        });
        let has_missed = |it: &Bicycle| {
            let is_far = self.is_lost && (self.frame.front() - it.front()).norm() > LOST.0;
            is_far || heading_error(&self.frame, it).abs() > LOST.1
        };
        on_line.filter(has_missed).unwrap_or(self.frame)
    }

    /// Moves a kinematic vehicle along its course, to the place that is nearest to `other`.
    fn draw_abreast_of(&mut self, other: &Bicycle, controls: &Controls, map: &Network) {
        for _ in 0..2 {
            let Some(segment) = map.segment(self.segment) else { return };
            let way = segment.line().at(self.s).1.dot(&(other.front() - self.frame.front()));
            // Only a driver who reverses on purpose keeps track of the roads behind.
            let least = if controls.backs > 0.0 { f64::MIN } else { -self.s.max(0.0) };
            self.travel_either_way(
                way.max(least).min(controls.course.length() - self.odometer + CHORD),
                controls,
                map,
            );
        }
    }

    fn travel_either_way(&mut self, way: f64, controls: &Controls, map: &Network) {
        if way > 1e-3 {
            // The twin's heading has to be exact, since the steering is taken from it.
            let parts = (3.0 * way / self.frame.wheelbase()).ceil().min(30.0);
            (0..parts as u32).for_each(|_| self.travel(way / parts, controls, map));
        } else if way < -0.02 {
            *self = self.retraced(-way, &controls.course, map);
            self.stepped = Some(controls.course.stepped_at(self.odometer) as f32);
        }
    }
}

impl Hosted {
    fn wheelbase(&self) -> f64 {
        self.chassis.wheelbase.unwrap_or(self.twin.wheelbase())
    }

    /// Unless the vehicle `is_in_hand`, what it does teaches nothing.
    fn learn(&mut self, vehicle: &Vehicle, is_in_hand: bool, dt: f64) {
        let (has_news, size, is_reversing) =
            (self.reckoning.update() && is_in_hand, vehicle.size, vehicle.is_reversing);
        let Reckoning { latest, acceleration, turn_rate, drift, .. } = self.reckoning;
        let (speed, gear) = (latest.speed(), if is_reversing { -1.0 } else { 1.0 });
        let behind = size.wheelbase() + Dimensions::OVERHANG - size.length() / 2.0;
        let slip = (drift - turn_rate * behind) / speed;
        let is_rolling =
            speed.abs() > ROLLING && slip.abs() < SLIP.0 && (turn_rate * speed).abs() < self.chassis.grip;
        if has_news && (is_rolling || speed.abs() <= ROLLING) {
            self.pedals.observe(gear * speed, gear * acceleration, dt);
        }
        let (mut slip, mut pull) = (slip, 0.0);
        if has_news && is_rolling && (self.wheel.due() * speed * speed).abs() < GRIPPING * self.chassis.grip {
            self.wheel.observe(turn_rate / speed, speed.abs() * self.wheelbase(), dt);
            pull = (turn_rate - self.wheel.due() * self.wheel.gain() * speed) * speed;
        } else {
            slip = 0.0;
        }
        self.slip += (slip - self.slip) * dt / (SLIP.1 + dt);
        self.pull += (pull.clamp(-PULL.0, PULL.0) - self.pull) * dt / (PULL.1 + dt);
    }

    /// Takes the twin along an arc of a slow manoeuvre until it is abreast of `actual`. Returns the metres and the steering.
    fn follow_arc(&mut self, actual: &Bicycle, slow: Option<&SlowMove>, gear: f64) -> (f64, f64) {
        let area = slow.map(|it| it.area);
        if std::mem::replace(&mut self.area, area) != area || area.is_none() {
            self.twin = *actual;
        }
        let (planned, gap) = (slow.map_or(0.0, |it| it.steering), actual.front() - self.twin.front());
        let (sin, cos) = libm::sincos(planned);
        let way = (gear * (cos * self.twin.axis().dot(&gap) + sin * self.twin.axis().perp(&gap))).max(0.0);
        self.twin.drive(planned, gear * way);
        self.actuation.deviation = (actual.front() - self.twin.front()).norm();
        (way, steering(actual, &self.twin, planned, gear, 0.0))
    }

    /// Sets the actuation. `steering` is that of the twin.
    fn operate(&mut self, wanted: f64, steering: f64, now: &Motion, gear: f64, is_slow: bool, dt: f64) {
        let (speed, lock) = (gear * now.speed(), self.chassis.steering_lock);
        // More than the tyres bear would only begin a skid.
        let most = self.chassis.grip / (speed * speed);
        let curvature = libm::tan(steering.clamp(-1.4, 1.4)) / self.twin.wheelbase()
            - self.pull / speed.abs().max(WARY).powi(2);
        let curvature = curvature.max(-most).min(most);
        let steering = libm::atan(curvature / self.wheel.gain() * self.wheelbase()).max(-lock).min(lock);
        self.wheel.command(libm::tan(steering) / self.wheelbase(), dt);
        let winds = is_slow && speed < STANDING && (steering - self.actuation.steering).abs() > 0.1;
        self.winding = if winds { WINDING } else { self.winding - dt }.max(0.0);
        let wanted = if self.winding > 0.0 { wanted.min(0.0) } else { wanted };
        let (throttle, brake) = self.pedals.press(wanted, speed, &self.chassis, dt);
        self.actuation = Actuation { throttle, brake, steering, gear: gear as i8, ..self.actuation };
    }
}
