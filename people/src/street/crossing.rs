//! Waiting at the kerb, looking both ways, and minding the traffic on the way over.

use ca2rve_decision::Situation;
use ca2rve_perception::{LaneSensor, ObjectId, Region};
use ca2rve_road_network::{Crossing, CrossingKind};
use ca2rve_traffic::protocol::{Coming, Manner, Noticed};
use ca2rve_traffic::{Glimpse, Stride, Walker};
use ca2rve_traffic_models::{advance, stopping_distance, time_to_cover};
use nalgebra::{Point3, Vector2};

use super::obstacles::{Obstacles, Path};
use super::way::right_of;
use super::{Temper, Wayfarer};

/// What somebody keeps from the side of a passing car: more than makes its driver stop.
const BERTH: f64 = 1.1;
/// A vehicle slower than this is a thing to walk round, in m/s.
pub(super) const STANDING: f64 = 0.25;
/// The braking, in m/s², and the seconds before it, asked of a driver by somebody who steps off the
/// kerb, and by somebody who is on the road.
const STEPPING_OUT: (f64, f64) = (2.2, 1.0);
const ON_THE_ROAD: (f64, f64) = (3.3, 0.5);
/// Somebody within so many metres of a crossing's end can step out.
pub(super) const AT_KERB: f64 = 2.0;
/// A red light is kept to for this many times one's patience.
const RED_LIGHT: f64 = 3.0;
/// Seconds beyond that, after which somebody goes elsewhere.
const DESPAIR: f64 = 60.0;
/// The factor on the speed of somebody who is caught in a vehicle's way.
const HURRY: f64 = 1.8;
/// Places to step off the road, best first: the metres beyond the crossing's end, and to the right of it.
const LANDINGS: [(f64, f64); 4] = [(0.0, 0.4), (0.0, -0.7), (0.5, 0.7), (0.5, -0.7)];

/// How far from the line of a crossing somebody sets out to go round standing vehicles.
pub(super) fn leeway(crossing: &Crossing) -> f64 {
    if crossing.kind() == CrossingKind::Open { 3.2 } else { 1.8 }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Stage {
    Walking,
    Waiting { since: f64 },
    Crossing,
}

/// A moving vehicle, as it concerns somebody on a crossing.
struct Threat {
    id: ObjectId,
    it: Coming,
    speed: f64,
    /// The metres that it has to go to reach their line, and to have passed it.
    way: f64,
    clearing: f64,
    /// The metres that they have to go to the middle of its track, and half of that track's width.
    middle: f64,
    half: f64,
}

impl Threat {
    fn new(
        id: ObjectId,
        it: Coming,
        age: f64,
        here: Point3<f64>,
        (from, across): (Point3<f64>, Vector2<f64>),
    ) -> Self {
        let ([length, width], speed) = (it.size.map(f64::from), f64::from(it.speed));
        let aside = (here - from).xy() - across * across.dot(&(here - from).xy());
        // At a right angle, rounding can take it above 1.
        let sin = it.along.perp(&across).abs().clamp(0.5, 1.0);
        let slant = (1.0 - sin * sin).sqrt() / sin;
        let (way, margin) =
            (it.way - speed * age + aside.dot(&it.along), Walker::WIDTH + slant * width / 2.0);
        // The rear of a turning vehicle cuts the corner.
        let half = (width / 2.0 + BERTH) / sin
            + 0.25 * length * slant.min(1.0)
            + if it.is_passing { 3.5 } else { 0.0 };
        let middle = across.dot(&(it.at - here).xy());
        Self { id, it, speed, way: way - margin, clearing: way + length + margin, middle, half }
    }

    /// A long step adds to the time that its driver takes to react.
    fn can_stop(&self, (braking, reaction): (f64, f64), dt: f64) -> bool {
        let slows = self.it.acceleration < -0.5 && stopping_distance(self.speed, ON_THE_ROAD.0) < self.way;
        let (unaware, speed) = advance(
            self.speed,
            f64::from(self.it.acceleration).max(0.0),
            reaction + 2.0 * (dt - 0.1).max(0.0),
        );
        !self.it.is_passing && (slows || unaware + stopping_distance(speed, braking) < self.way)
    }

    fn passes_first(&self, pace: f64) -> bool {
        self.clearing / self.speed.max(0.1) + 0.5 < (self.middle - self.half) / pace
    }

    fn leaves_time(&self, pace: f64, margin: f64) -> bool {
        time_to_cover(self.way.max(0.0), self.speed, 1.0, self.speed.max(12.0))
            > (self.middle + self.half) / pace + margin
    }
}

impl Wayfarer {
    /// The shortest way to the far kerb.
    pub(super) fn path_over(&self, here: Point3<f64>, obstacles: &Obstacles) -> Option<Path> {
        let (kerb, across) = (self.way.end_of_leg()?, self.way.line().1);
        let landings = LANDINGS.map(|(on, aside)| kerb + (across * on + right_of(across) * aside).push(0.0));
        obstacles.path(here, landings.into_iter().find(|&it| obstacles.leave_room_at(it))?)
    }

    /// Returns the speed at which to go on.
    pub(super) fn cross(
        &mut self,
        (crossing, obstacles): (&Crossing, &Obstacles),
        temper: &Temper<'_>,
        situation: &mut Situation<'_, Glimpse, Walker>,
        stride: &mut Stride,
    ) -> f64 {
        let (clock, survey) = (situation.clock(), situation.memory().survey());
        let (left, right) = (survey.looked_at(Region::Left), survey.looked_at(Region::Right));
        situation.look(if left <= right { LaneSensor::GLANCE } else { -LaneSensor::GLANCE });
        if self.stage == Stage::Walking {
            self.stage = Stage::Waiting { since: clock.now() };
        }
        if let Stage::Waiting { since } = self.stage {
            let (waited, here) = (clock.now() - since, situation.body().position());
            if let Some(incident) = temper.waiting.filter(|_| (waited + clock.dt()).floor() > waited.floor())
            {
                situation.feel(incident);
            }
            let is_ready = left.min(right) > since && (here - self.way.line().0).xy().norm() < AT_KERB;
            if !(self.may_cross(crossing, waited, temper, situation)
                && is_ready
                && self.is_open(crossing, here, obstacles))
            {
                if waited > DESPAIR + RED_LIGHT * temper.patience {
                    self.shun(self.way.crossing());
                    self.way.give_up();
                    self.stage = Stage::Walking;
                }
                if crossing.kind() == CrossingKind::Crosswalk {
                    stride.manner = Manner::AtCrosswalk;
                }
                return self.speed(temper);
            }
            // Drivers see what is coming a step before it does.
            (self.stage, stride.manner) = (Stage::Crossing, Manner::Crossing);
            return 0.0;
        }
        stride.manner = Manner::Crossing;
        self.speed_on_the_road(temper, situation)
    }

    fn threats<'a>(
        &self,
        situation: &Situation<'a, Glimpse, Walker>,
    ) -> impl Iterator<Item = Threat> + use<'a> {
        let (now, here, line) = (situation.clock().now(), situation.body().position(), self.way.line());
        let threats =
            situation.memory().percepts().iter().filter_map(move |percept| match percept.data().0 {
                Noticed::Coming(it) if f64::from(it.speed) > STANDING || it.acceleration > 0.3 => {
                    Some(Threat::new(percept.object(), it, now - percept.time(), here, line))
                }
                _ => None,
            });
        threats.filter(|it| it.clearing > 0.0 && it.middle > -it.half)
    }

    fn may_cross(
        &mut self,
        crossing: &Crossing,
        waited: f64,
        temper: &Temper<'_>,
        situation: &Situation<'_, Glimpse, Walker>,
    ) -> bool {
        let (percepts, patience, pace) = (situation.memory().percepts(), temper.patience, self.speed(temper));
        let has_green = percepts.iter().any(|percept| percept.data().0 == Noticed::Light(true));
        let insists = match crossing.kind() {
            CrossingKind::Crosswalk => true,
            CrossingKind::Lights if !has_green && waited < RED_LIGHT * patience => return false,
            CrossingKind::Lights => has_green,
            _ => waited > patience,
        };
        let is_harmless = |it: &Threat| {
            it.passes_first(pace)
                || it.leaves_time(pace, temper.gap_margin)
                || (insists || it.it.is_held || it.speed < 2.0)
                    && it.can_stop(STEPPING_OUT, situation.clock().dt())
        };
        self.waits_for = self.threats(situation).find(|it| !is_harmless(it)).map(|it| it.id);
        self.waits_for.is_none()
    }

    /// Whether a way over leads between the standing vehicles, and near to the crossing.
    fn is_open(&self, crossing: &Crossing, here: Point3<f64>, obstacles: &Obstacles) -> bool {
        let (from, across) = self.way.line();
        let is_near = |corner: &Point3<f64>| across.perp(&(corner - from).xy()).abs() <= leeway(crossing);
        self.path_over(here, obstacles).is_some_and(|path| path.corners().iter().all(is_near))
    }

    fn speed_on_the_road(&mut self, temper: &Temper<'_>, situation: &Situation<'_, Glimpse, Walker>) -> f64 {
        let (mut speed, mut is_caught) = (self.speed(temper), false);
        for it in self
            .threats(situation)
            .filter(|it| !it.can_stop(ON_THE_ROAD, situation.clock().dt()) && it.middle > -1.5)
        {
            if it.middle < f64::from(it.it.size[1]) / 2.0 + 0.4 {
                is_caught |= it.way > 0.0;
                continue;
            }
            let allowed = ((it.middle - it.half) / situation.clock().dt().max(0.3)).max(0.0);
            if allowed < speed && !it.leaves_time(self.speed(temper), 0.5) {
                (speed, self.waits_for) = (allowed, Some(it.id));
            }
        }
        if is_caught && self.waits_for.is_none() { HURRY * speed } else { speed }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_car_at_a_right_angle_is_a_threat_whichever_way_the_street_runs() {
        for degrees in 0..360 {
            let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
            let (along, across) = (Vector2::new(cos, sin).normalize(), Vector2::new(-sin, cos).normalize());
            let (kerb, at) = (Point3::origin(), (3.0 * across).push(0.0).into());
            let (size, is_held, is_passing) = ([5.0, 1.8], false, false);
            let car =
                Coming { at, along, way: 20.0, size, speed: 14.0, acceleration: 0.0, is_held, is_passing };
            let threat = Threat::new(ObjectId(0), car, 0.0, kerb, (kerb, across));
            assert!(
                (threat.clearing - (25.0 + Walker::WIDTH)).abs() < 1e-6,
                "{degrees}°: {}",
                threat.clearing
            );
            assert!((threat.half - (0.9 + BERTH)).abs() < 1e-6, "{degrees}°: {}", threat.half);
        }
    }
}
