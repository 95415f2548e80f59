//! How a vehicle moves: along its course, back along it, by the wheel, and in a skid.

use ca2rve_decision::{Body, Clock};
use ca2rve_perception::Viewpoint;
use ca2rve_road_network::{Network, Segment, SegmentId};
use ca2rve_traffic_models::{Bicycle, advance};
use nalgebra::{Point3, Vector2};

use super::Vehicle;
use crate::{Controls, Course, Player, Stage, VehicleKind, eased};

/// A gap in the map is steered across over this many times its size.
const GAP_TAPER: f64 = 12.0;
/// A sudden swerve takes so many metres for the root of each metre sideways.
const SWERVE_TAPER: f64 = 4.0;
/// Moving over within a lane takes at most this many metres sideways for each metre, for a cyclist, for an
/// emergency vehicle and for others, at
/// this sideways acceleration in m/s², and with this curvature in 1/m.
const DRIFT: [f64; 3] = [0.08, 0.15, 0.3];
const DRIFT_PULL: f64 = 2.0;
const DRIFT_CURVATURE: f64 = 0.15;
/// A vehicle strays after its steering with two lags of so many seconds, or at low speed of so many metres.
const STRAYING: (f32, f32) = (0.7, 4.0);
/// How a vehicle lies depends on the last so many wheelbases of its way, which are followed in steps of so many metres.
const SETTLED: f64 = 5.0;
const RETRACING: f64 = 0.5;
/// A vehicle that a host gives back is on its course within so many metres, at an angle with at least this cosine.
const ON_COURSE: (f64, f64) = (1.0, 0.95);

/// An offset from the centre line (along it, and to its left) that fades out over a distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Swerve {
    offset: Vector2<f64>,
    from: f64,
    until: f64,
}

impl Swerve {
    #[inline]
    pub fn at(&self, odometer: f64) -> Vector2<f64> {
        self.offset * eased((self.until - odometer) / (self.until - self.from))
    }

    /// Shortens it to `length`, with the same offset at `odometer`.
    fn tighten(&mut self, length: f64, odometer: f64) {
        let share = (odometer - self.from) / (self.until - self.from);
        (self.from, self.until) = (odometer - share * length, odometer + (1.0 - share) * length);
    }
}

impl Vehicle {
    #[inline]
    fn on_line(&mut self, map: &Network, segment: SegmentId, s: f64) -> (Point3<f64>, Vector2<f64>) {
        match &self.piece {
            Some((kept, piece)) if *kept == segment && piece.covers(s) => piece.at(s),
            Some((kept, piece)) if *kept == segment => {
                self.piece.insert((segment, map[segment].line().piece_after(piece, s))).1.at(s)
            }
            _ => self.piece.insert((segment, map[segment].line().piece_at(s))).1.at(s),
        }
    }

    /// Sets the speed for the step, and returns the metres that it covers.
    #[inline]
    fn roll(&mut self, acceleration: f64, dt: f64) -> f64 {
        let pedal = acceleration.max(-Self::HARDEST_BRAKING).min(self.greatest_acceleration());
        let (distance, speed) = advance(self.speed, pedal, dt);
        (self.acceleration, self.speed) = ((speed - self.speed) / dt, speed);
        distance
    }

    #[cold]
    fn manoeuvre(&mut self, controls: &Controls, map: &Network, dt: f64) {
        let (steering, is_reverse) =
            controls.slow.as_ref().map_or((0.0, false), |it| (it.steering, it.is_reverse));
        if self.speed == 0.0 {
            self.is_reversing = is_reverse;
        }
        let distance = self.roll(controls.acceleration, dt);
        self.frame.drive(steering, if self.is_reversing { -distance } else { distance });
        self.turn_wheel(steering, dt);
        if controls.slow.is_some() {
            self.leave_course(distance, controls, map);
        }
    }

    /// Finds its place on the map, after `distance` metres by the wheel.
    #[cold]
    pub(super) fn leave_course(&mut self, distance: f64, controls: &Controls, map: &Network) {
        (self.odometer, self.swerve) = (self.odometer + distance, None);
        self.is_off_course |= controls.slow.is_some();
        if let Some(nearest) = self.is_lost.then(|| map.nearest_lane(self.guide(), self.access())).flatten() {
            (self.segment, self.s) = (nearest.segment, nearest.s);
        }
        if let Some(line) = map.segment(self.segment).map(|segment| segment.line()) {
            self.s = line.project_between(self.guide(), self.s - 5.0, self.s + 5.0).0;
            let (point, along) = line.at(self.s);
            let behind = line.at(self.s - along.dot(&self.axis()) * self.frame.wheelbase()).0;
            (self.z, self.grade) = (point.z, ((point.z - behind.z) / self.frame.wheelbase()) as f32);
        }
    }

    /// Begins to steer from where it is onto the path on which it would be at `planned`.
    pub(super) fn merge_from(&mut self, planned: Bicycle) {
        let (gap, along) = (self.frame.front() - planned.front(), planned.axis());
        self.absorb(gap.push(0.0).into(), (Point3::origin(), along), None);
    }

    /// The same vehicle where a host has taken `player`, if that is still on its way along the course of `controls`.
    #[doc(hidden)]
    pub fn moved_like(&self, player: &Player, controls: &Controls, map: &Network) -> Option<Self> {
        let frame = Bicycle::new(player.guide().xy(), player.axis(), self.frame.wheelbase()).ok()?;
        let (mut moved, gap) = (self.clone(), |it: &Self| (frame.front() - it.frame.front()).norm());
        let is_unchanged = gap(self) < 0.01 && frame.axis().dot(&self.axis()) > 0.9999;
        if !is_unchanged {
            let is_driving =
                controls.slow.is_none() && !self.is_lost && !self.is_reversing && player.speed() >= 0.0;
            if !(is_driving && moved.take_up_course(controls, map)) {
                return None;
            }
            loop {
                let (mut next, way) = (moved.clone(), (gap(&moved) / 2.0).clamp(0.05, 2.0));
                next.travel(way, controls, map);
                if gap(&next) >= gap(&moved) || next.odometer > controls.course.length() {
                    break;
                }
                moved = next;
            }
            if gap(&moved) > ON_COURSE.0 || frame.axis().dot(&moved.axis()) < ON_COURSE.1 {
                return None;
            }
            let planned = std::mem::replace(&mut moved.frame, frame);
            moved.merge_from(planned);
            moved.skid = None;
        }
        moved.speed = (player.speed() * if self.is_reversing { -1.0 } else { 1.0 }).max(0.0);
        Some(moved)
    }

    /// The guide point at `odometer`, given the line there.
    #[inline]
    pub(super) fn beside_line(
        &self,
        (point, along): (Point3<f64>, Vector2<f64>),
        odometer: f64,
        course: &Course,
        map: &Network,
    ) -> Point3<f64> {
        let mut offset = self.swerve.map_or_else(Vector2::zeros, |swerve| swerve.at(odometer));
        if let Some(step) = &course.sidestep {
            offset.y += step.at(odometer);
        }
        offset.y += f64::from(self.wander[1]);
        if self.kerbward != 0.0 {
            offset.y += map.driving_side().sign() * self.kerbward;
        }
        Point3::from(point.coords + (along * offset.x + Vector2::new(-along.y, along.x) * offset.y).push(0.0))
    }

    /// Keeps the vehicle where it is when a sidestep is taken up or dropped halfway.
    #[cold]
    fn absorb_sidestep(&mut self, course: &Course) {
        let jump = self.stepped.map_or(0.0, |before| f64::from(before) - course.stepped_at(self.odometer));
        if jump.abs() > 0.01 {
            let offset =
                self.swerve.map_or_else(Vector2::zeros, |it| it.at(self.odometer)) + Vector2::y() * jump;
            let until = self.odometer + (SWERVE_TAPER * offset.norm().sqrt()).max(self.speed);
            self.swerve = Some(Swerve { offset, from: self.odometer, until });
        }
    }

    /// Moves over within its lane, toward the place that is `wanted` or else toward its usual one.
    fn drift(&mut self, wanted: f32, (lane, s): (&Segment, f64), distance: f64) {
        let usual = self.kind.usual_kerbward(lane, s);
        let left = if wanted == 0.0 || !wanted.is_finite() { usual } else { wanted.into() } - self.kerbward;
        let curvature = (DRIFT_PULL / (self.speed * self.speed)).min(DRIFT_CURVATURE);
        let steepest = match self.kind {
            VehicleKind::Bicycle if wanted == 0.0 => DRIFT[0],
            VehicleKind::Emergency if wanted != 0.0 => DRIFT[1],
            _ => DRIFT[2],
        };
        let aimed = (2.0 * curvature * left.abs()).sqrt().min(steepest).copysign(left);
        let drift = f64::from(self.drift)
            + (aimed - f64::from(self.drift)).clamp(-curvature * distance, curvature * distance);
        if drift * distance / left >= 1.0 || left == 0.0 {
            (self.kerbward, self.drift) = (if wanted == 0.0 { usual } else { self.kerbward + left }, 0.0);
        } else {
            (self.kerbward, self.drift) = (self.kerbward + drift * distance, drift as f32);
        }
    }

    /// Strays toward `aim` metres to the left of its line, over `distance`.
    #[inline]
    fn stray(&mut self, aim: f32, distance: f32) {
        let share = distance / (0.5 * distance + (STRAYING.0 * self.speed as f32).max(STRAYING.1));
        let ([steered, strayed], aim) = (self.wander, if aim.is_finite() { aim } else { 0.0 });
        let is_back = aim == 0.0 && steered.abs() + strayed.abs() < 1e-3;
        self.wander = if is_back {
            [0.0; 2]
        } else {
            [steered + (aim - steered) * share, strayed + (steered - strayed) * share]
        };
    }

    /// How it lay, or would have lain, when it came to `odometer` along `course`.
    fn frame_at(&self, odometer: f64, course: &Course, map: &Network) -> Option<(Bicycle, f64)> {
        let guide = |at: f64| {
            let stage = course.stages.get(course.index_at(at))?;
            let line = map.segment(stage.segment)?.line().at(at - stage.start);
            Some((self.beside_line(line, at, course, map), line.1))
        };
        let steps = (SETTLED * self.frame.wheelbase() / RETRACING) as u32;
        // Two points would not give the heading, since the way may jump back between them where it changed lanes.
        let (first, along) = guide(odometer - f64::from(steps) * RETRACING)?;
        let mut frame = Bicycle::new(first.xy(), along, self.frame.wheelbase()).ok()?;
        for step in (0..steps).rev() {
            frame.track(guide(odometer - f64::from(step) * RETRACING)?.0.xy());
        }
        Some((frame, guide(odometer)?.0.z))
    }

    /// The same vehicle after reversing by `distance` along the way that it came.
    #[cold]
    #[doc(hidden)]
    #[must_use]
    pub fn retraced(&self, distance: f64, course: &Course, map: &Network) -> Self {
        let (mut moved, odometer) = (self.clone(), self.odometer - distance);
        if let Some(((now, _), (then, z))) =
            self.frame_at(self.odometer, course, map).zip(self.frame_at(odometer, course, map))
            && let Some(&Stage { segment, start, .. }) = course.stages.get(course.index_at(odometer))
        {
            // Whatever the true heading differs by is kept, so that nothing jumps.
            let (cos, sin, axis) = (now.axis().dot(&then.axis()), now.axis().perp(&then.axis()), self.axis());
            let axis = axis * cos + Vector2::new(-axis.y, axis.x) * sin;
            let front = self.frame.front() + (then.front() - now.front());
            moved.frame = Bicycle::new(front, axis, now.wheelbase()).unwrap_or(self.frame);
            (moved.odometer, moved.segment, moved.s, moved.z) = (odometer, segment, odometer - start, z);
            moved.rest_on(course, map);
        }
        moved
    }

    #[cold]
    fn slide(&mut self, skid: f32, map: &Network, dt: f64) {
        let (distance, speed) = advance(f64::from(skid.abs()), -Self::HARDEST_BRAKING, dt);
        let (aside, axis) = (distance.copysign(skid.into()), self.axis());
        let front = self.frame.front() + Vector2::new(-axis.y, axis.x) * aside;
        self.frame = Bicycle::new(front, axis, self.frame.wheelbase()).unwrap_or(self.frame);
        self.kerbward += map.driving_side().sign() * aside;
        self.skid = Some((speed as f32).copysign(skid));
    }

    /// Keeps the vehicle where it is when the line under it jumps from `old` to `new`.
    #[cold]
    pub(super) fn absorb(
        &mut self,
        old: Point3<f64>,
        (new, along): (Point3<f64>, Vector2<f64>),
        over: Option<f64>,
    ) {
        let gap = (old - new).xy();
        let jump = Vector2::new(along.dot(&gap), along.perp(&gap));
        if over.is_some() || jump.norm_squared() > 1e-4 {
            let offset = jump
                + self
                    .swerve
                    .filter(|_| over.is_none())
                    .map_or_else(Vector2::zeros, |swerve| swerve.at(self.odometer));
            let length = over
                .unwrap_or_else(|| (offset.norm() * GAP_TAPER).max(self.speed * 2.0 * offset.norm().sqrt()));
            self.swerve =
                Some(Swerve { offset, from: self.odometer, until: self.odometer + length.max(1.0) });
        }
    }
}

impl Body for Vehicle {
    type Intent = Controls;
    type Ground = Network;

    #[inline]
    fn viewpoint(&self) -> Viewpoint {
        Viewpoint::new(self.guide(), self.axis().push(0.0)).unwrap_or_default()
    }

    #[inline]
    fn act(&mut self, controls: &Controls, map: &Network, clock: Clock) {
        if let Some(hosted) = self.hosted.take() {
            return self.act_for_host(hosted, controls, map, clock);
        }
        if let Some(skid) = self.skid.filter(|&skid| skid != 0.0) {
            self.slide(skid, map, clock.dt());
        }
        let is_astray = self.is_lost && (!self.is_off_course || controls.course.stages.is_empty());
        if controls.slow.is_some() || is_astray {
            return self.manoeuvre(controls, map, clock.dt());
        }
        if !self.take_up_course(controls, map) {
            return;
        }
        if self.speed == 0.0 {
            self.is_reversing = controls.backs > 0.0;
        }
        if self.is_reversing {
            let pedal = if controls.backs > 0.0 { controls.acceleration } else { -Self::HARDEST_BRAKING };
            let distance = self.roll(pedal, clock.dt());
            *self = self.retraced(distance, &controls.course, map);
            return self.stepped = Some(controls.course.stepped_at(self.odometer) as f32);
        }
        let distance = self.roll(controls.acceleration, clock.dt());
        self.travel(distance, controls, map);
        // The arc sine, to within 1% up to full lock.
        let sine = (self.curvature * self.frame.wheelbase()).clamp(-1.0, 1.0);
        self.turn_wheel(sine * (1.0 + 0.19 * sine * sine), clock.dt());
    }
}

impl Vehicle {
    /// Keeps the vehicle where it is, though its course may have changed under it. Returns whether it has one.
    #[inline]
    pub(super) fn take_up_course(&mut self, controls: &Controls, map: &Network) -> bool {
        let course = &controls.course;
        let stage = course.stages.get(course.index_at(self.odometer));
        let Some(stage) = stage.filter(|stage| map.segment(stage.segment).is_some()) else { return false };
        if stage.segment != self.segment || self.is_off_course {
            // One that has parked stays at the kerb.
            let kerbward = if self.is_off_course { controls.kerbward.into() } else { 0.0 };
            if self.is_off_course && kerbward == 0.0 {
                self.settling = (1.5 * self.size.length()) as f32;
            }
            (self.is_off_course, self.is_reversing, self.kerbward, self.drift) =
                (false, false, kerbward, 0.0);
            (self.stepped, self.wander, self.is_lost) = (Some(0.0), [0.0; 2], false);
            let (point, along) = map[stage.segment].line().at(self.odometer - stage.start);
            let aside = Vector2::new(-along.y, along.x).push(0.0) * map.driving_side().sign() * kerbward;
            self.absorb(self.guide(), (point + aside, along), Some(controls.steer_over));
        } else if let Some(swerve) = &mut self.swerve
            && controls.leaving.is_some()
            && swerve.until - swerve.from > controls.steer_over.max(1.0) + 0.01
        {
            swerve.tighten(controls.steer_over.max(1.0), self.odometer);
        }
        (self.segment, self.s) = (stage.segment, self.odometer - stage.start);
        if course.sidestep.is_some() || self.stepped != Some(0.0) {
            self.absorb_sidestep(course);
            self.stepped = Some(course.stepped_at(self.odometer) as f32);
        }
        true
    }

    /// Goes `distance` metres along a course that it has taken up.
    #[inline]
    pub(super) fn travel(&mut self, distance: f64, controls: &Controls, map: &Network) {
        let (course, height) = (&controls.course, self.z);
        let mut index = course.index_at(self.odometer);
        let Some(mut stage) = course.stages.get(index) else { return };
        let drifts = controls.kerbward != 0.0 || self.kerbward != 0.0 || self.kind.kerb_offset() > 0.0;
        self.settling = (self.settling - distance as f32).max(0.0);
        // Long steps are cut up, so that the rear axle follows the same path at any step.
        let pieces = if distance > 2.0 { (distance / 2.0).ceil() } else { 1.0 };
        for _ in 0..if distance > 0.0 { pieces as usize } else { 0 } {
            let reached = self.odometer + distance / pieces;
            while let Some(next) = course.stages.get(index + 1).filter(|next| next.start <= reached) {
                self.absorb(map[stage.segment].line().end().0, map[next.segment].line().start(), None);
                (stage, index) = (next, index + 1);
            }
            self.odometer = reached;
            self.swerve = self.swerve.filter(|swerve| swerve.until > reached);
            if drifts && !self.is_shoved() {
                self.drift(
                    controls.kerbward,
                    (&map[stage.segment], reached - stage.start),
                    distance / pieces,
                );
            }
            self.stray(controls.wander, (distance / pieces) as f32);
            let line = self.on_line(map, stage.segment, reached - stage.start);
            let (point, before) = (self.beside_line(line, reached, course, map), self.frame.axis());
            self.frame.track(point.xy());
            self.curvature = if distance > 1e-3 {
                before.perp(&self.frame.axis()) * pieces / distance
            } else {
                self.curvature
            };
            self.z = point.z;
        }
        (self.segment, self.s) = (stage.segment, self.odometer - stage.start);
        self.stepped = Some(course.stepped_at(self.odometer) as f32);
        if self.z != height || self.grade != 0.0 {
            self.rest_on(course, map);
        }
    }
}
