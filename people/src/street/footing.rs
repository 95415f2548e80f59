//! Where somebody can put a foot: clear of people, things and houses, and on their way or on open ground beside it.

use ca2rve_crowd::{Avoidance, Walker, Wall};
use ca2rve_road_network::{Access, Network};
use ca2rve_traffic::{Prop, Stride};
use nalgebra::{Point3, Vector2};
use smallvec::SmallVec;

use super::way::{Way, right_of};

/// What a person's centre keeps from a thing, from the wall of a house, and off their way from the edge of a lane, in metres.
pub(super) const TOUCHING: f64 = 0.42;
const SHOULDER: f64 = 0.25;
pub(super) const FROM_LANES: f64 = 1.0;
/// How far they go from the middle of their way.
const FARTHEST: f64 = 5.0;
/// From so near to their way they step back onto it, however close to a lane it runs.
const NEARLY_BACK: f64 = 0.3;
/// No lane's edge is farther from its centre line.
const HALF_A_LANE: f64 = 3.0;

/// The edges of the lanes near `point`: the direction away from each, and the distance from it.
pub(super) fn kerbs(map: &Network, point: Point3<f64>) -> impl Iterator<Item = (Vector2<f64>, f64)> {
    map.lanes_near(point, HALF_A_LANE + 2.0 * FROM_LANES, Access::ANY_VEHICLE).into_iter().map(move |it| {
        let line = map[it.segment].line();
        let away = (point - line.at(it.s).0).xy();
        (away.try_normalize(1e-9).unwrap_or_default(), away.norm() - line.width_at(it.s) / 2.0)
    })
}

pub(super) struct Footing<'a, Things> {
    pub map: &'a Network,
    pub way: &'a Way,
    pub here: Point3<f64>,
    pub things: Things,
    /// How far they may stray from the crossing that they are on.
    pub leeway: Option<f64>,
    pub may_leave_way: bool,
}

/// What the ground allows of a step.
struct Confined {
    step: Vector2<f64>,
    height: f64,
    is_by_a_house: bool,
}

impl<Things: Iterator<Item = Prop> + Clone> Footing<'_, Things> {
    /// Sets the posture, the velocity and the ground of `stride`.
    pub fn step(
        &self,
        me: &Walker,
        people: &[Walker],
        edges: Option<[Wall; 2]>,
        dt: f64,
        stride: &mut Stride,
    ) {
        let (here, mut walls) = (self.here, SmallVec::<[Wall; 4]>::from_iter(edges.into_iter().flatten()));
        let (free_step, Confined { mut step, height, is_by_a_house }) = loop {
            stride.posture = Avoidance::new().step(me, people, &walls, dt).ok();
            let free_step = stride.posture.map_or_else(Vector2::zeros, |it| it.velocity * dt);
            let confined = self.confine(free_step);
            // Whoever gives way has to know where there is no room, or would go on trying that side for good.
            let gives_way = stride.posture.is_some_and(|it| it.is_giving_way());
            let barred = (free_step - confined.step).try_normalize(1e-6).filter(|_| gives_way);
            let Some(barred) = barred.filter(|_| walls.len() < walls.inline_size()) else {
                break (free_step, confined);
            };
            let edge = here.xy() + barred * (me.radius + confined.step.dot(&barred).max(0.0));
            walls.push(Wall::new(edge - right_of(barred), edge + right_of(barred)));
        };
        if step != free_step {
            // Each of two may use up half of the gap between them.
            let shares = people.iter().map(|other| {
                let (gap, touching) = (other.position - here.xy(), me.radius + other.radius);
                ((gap.norm() - touching).max(0.0) / 2.0 + 1e-9)
                    / (step.dot(&gap) / gap.norm().max(1e-9)).max(1e-12)
            });
            step *= shares.fold(1.0, f64::min);
        }
        let is_barred = self
            .things
            .clone()
            .any(|body| body.outward(here + step.push(0.0)).1 < body.outward(here).1.min(TOUCHING) - 1e-6);
        let is_barred =
            is_barred || is_by_a_house && self.map.walls().hide(here, here + step.push(0.0) * 1.5);
        stride.velocity = if is_barred { Vector2::zeros() } else { step / dt };
        stride.ground = Some(height);
    }

    fn confine(&self, mut step: Vector2<f64>) -> Confined {
        let here = self.here;
        for body in self.things.clone() {
            let (outward, distance) = body.outward(here);
            step += outward * (-(distance - TOUCHING).max(0.0) - step.dot(&outward)).max(0.0);
        }
        let (middle, stray) = self.way.stray(here + step.push(0.0), self.leeway);
        let excess = stray - self.way.stray(here, self.leeway).1.max(0.0);
        if excess > 0.0 && !self.may_leave_way {
            step += ((middle - here).xy() - step).try_normalize(1e-9).unwrap_or_default() * excess;
        }
        let is_off_way =
            if self.may_leave_way { stray > 0.0 } else { stray > NEARLY_BACK && self.leeway.is_none() };
        if is_off_way && step != Vector2::zeros() {
            step = self.on_open_ground(middle, step);
        }
        let house = self.map.walls().nearest(here, SHOULDER + step.norm());
        if let Some((way, inward)) = house.and_then(|way| Some((way, way.try_normalize(1e-9)?))) {
            step -= inward * (step.dot(&inward) - (way.norm() - SHOULDER).max(0.0)).max(0.0);
        }
        Confined { step, height: middle.z, is_by_a_house: house.is_some() }
    }

    /// Whoever is beyond a limit gets no farther beyond it.
    fn on_open_ground(&self, middle: Point3<f64>, step: Vector2<f64>) -> Vector2<f64> {
        let back = (middle - self.here).xy();
        let tether = (back.try_normalize(1e-9).unwrap_or_default(), FARTHEST - back.norm());
        let berth = if self.may_leave_way { FROM_LANES } else { TOUCHING };
        // Somebody who is on a lane may have to cross the rest of it to get back.
        let kerbs = kerbs(self.map, self.here).filter(|&(_, distance)| self.may_leave_way || distance > 0.0);
        let kerbs = kerbs.map(|(away, distance)| (away, distance - berth));
        let limits: SmallVec<[_; 16]> = kerbs.chain([tether]).collect();
        let excess =
            |step: Vector2<f64>, &(away, room): &(Vector2<f64>, f64)| -room.max(0.0) - step.dot(&away);
        let step = limits.iter().fold(step, |step, limit| step + limit.0 * excess(step, limit).max(0.0));
        if limits.iter().all(|limit| excess(step, limit) < 1e-6) { step } else { Vector2::zeros() }
    }
}
