//! From a way and a speed to a stride: round things, and past people.

use ca2rve_crowd::{Manner, Wall};
use ca2rve_decision::Situation;
use ca2rve_road_network::{Crossing, CrossingKind, Network};
use ca2rve_traffic::protocol::Noticed;
use ca2rve_traffic::{Glimpse, Prop, Stride, Walker};
use nalgebra::{Point3, Vector2};
use smallvec::SmallVec;

use super::crossing::{STANDING, Stage};
use super::footing::{Footing, TOUCHING};
use super::way::right_of;
use super::{Temper, Wayfarer, making_room};

/// People steer for a point this far ahead, and round what is in the next metres.
const AHEAD: f64 = 2.0;
const FORESIGHT: f64 = 4.0;
/// What a person's centre keeps from a thing: when walking round it, and from one that moves or that they stand beside.
const ROUNDING: f64 = 0.55;
const SHYING: f64 = 0.7;

/// How far from the line of a crossing somebody goes to get round a standing vehicle.
pub(super) fn leeway(crossing: &Crossing) -> f64 {
    if crossing.kind() == CrossingKind::Open { 3.2 } else { 1.8 }
}

/// If `body` is within the `step` from `here`: the corner to make for, on the side that leads least far
/// from `line` unless that has `failed`, and how far that is.
pub(super) fn detour(
    body: &Prop,
    here: Point3<f64>,
    step: Vector2<f64>,
    (from, along): (Point3<f64>, Vector2<f64>),
    failed: bool,
) -> Option<(Point3<f64>, f64)> {
    let is_met = |share: u32| {
        body.outward(here + step.push(0.0) * f64::from(share) * 0.3 / step.norm()).1 < TOUCHING + 0.03
    };
    (1..=(step.norm() / 0.3) as u32).find(|&share| is_met(share))?;
    let half = [0, 1].map(|side| body.size()[side] / 2.0 + ROUNDING);
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|(x, y)| {
        body.centre() + (body.axis() * x * half[0] + right_of(body.axis()) * y * half[1]).push(0.0)
    });
    let reach = |side: f64| {
        corners.iter().map(|&corner| side * along.perp(&(corner - from).xy())).fold(f64::MIN, f64::max)
    };
    let side = if (reach(1.0) < reach(-1.0)) != failed { 1.0 } else { -1.0 };
    let inward = -body.outward(here).0;
    let angle = |corner: &Point3<f64>| {
        side * libm::atan2(inward.perp(&(corner - here).xy()), inward.dot(&(corner - here).xy()))
    };
    let farther = corners.into_iter().filter(|corner| (corner - here).xy().norm() > 0.25);
    Some((farther.max_by(|a, b| angle(a).total_cmp(&angle(b)))?, reach(side)))
}

/// Where those who have been seen should be by now.
pub(super) fn people_near(situation: &Situation<'_, Glimpse, Walker>) -> SmallVec<[ca2rve_crowd::Walker; 8]> {
    let people = situation.memory().percepts().iter().filter_map(|percept| match percept.data().0 {
        Noticed::Person(mut other) => {
            other.position += other.velocity * (situation.clock().now() - percept.time());
            Some(other)
        }
        _ => None,
    });
    people.collect()
}

impl Wayfarer {
    pub(super) fn steer(
        &self,
        (speed, temper): (f64, &Temper<'_>),
        (map, crossing): (&Network, Option<&Crossing>),
        people: &[ca2rve_crowd::Walker],
        situation: &Situation<'_, Glimpse, Walker>,
        stride: &mut Stride,
    ) {
        let (here, clock, percepts) =
            (situation.body().position(), situation.clock(), situation.memory().percepts());
        let (dt, (from, along)) = (clock.dt(), self.way.line());
        let things = percepts.iter().filter_map(|percept| match percept.data().0 {
            Noticed::Thing(body, speed) => Some((body, speed)),
            _ => None,
        });
        let is_waiting = matches!(self.stage, Stage::Waiting { .. });
        let mut aim = if is_waiting {
            from + right_of(along).push(0.0) * 0.45
        } else {
            self.way.aim(here, AHEAD + speed * dt)
        };
        if let Some(step) = (aim - here).xy().try_normalize(0.1).filter(|_| !is_waiting) {
            let standing = things.clone().filter(|&(_, speed)| speed <= STANDING);
            let step = step * FORESIGHT.min(self.way.left_of_leg(here).max(AHEAD));
            // Toward each kerb they try one side, and the next time the other.
            let failed = self.turns % 4 >= 2;
            let rounds = standing.filter_map(|(body, _)| {
                Some((body.outward(here).1, detour(&body, here, step, (from, along), failed)?.0))
            });
            aim = rounds.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(aim, |(_, corner)| corner);
        }
        let gap = (aim - here).xy();
        let rests = is_waiting && gap.norm() < 0.3;
        let mut wanted = gap
            .try_normalize(0.05)
            .filter(|_| !rests)
            .map_or_else(Vector2::zeros, |it| it * speed.min(gap.norm() / dt));
        let aside = self.stand_aside(here, people);
        wanted = aside.unwrap_or(wanted);
        // A bus may have halted only because somebody stands in its sweep.
        let stands = is_waiting || self.way.has_ended();
        let berths = percepts.iter().filter_map(|percept| match percept.data().0 {
            Noticed::Thing(body, speed) if speed > STANDING || stands => Some((body, SHYING)),
            Noticed::NeedsRoom(body) if self.stage != Stage::Crossing => Some((body, making_room::BERTH)),
            _ => None,
        });
        for (body, berth) in berths {
            let (outward, distance) = body.outward(here);
            if distance < berth {
                wanted += outward * (self.speed(temper) - wanted.dot(&outward)).max(0.0);
            }
        }
        let manner = if is_waiting && gap.norm() < 0.6 && aside.is_none() {
            Manner::Firm
        } else if self.stage == Stage::Crossing {
            Manner::Pushing
        } else {
            Manner::Polite
        };
        let me =
            situation.body().as_disc().with_manner(manner).with_desired_velocity(wanted.cap_magnitude(4.0));
        let edges = self.way.edges(here, wanted).filter(|_| crossing.is_none() && aside.is_none());
        let walls = edges.map(|(middle, room)| {
            let (kerb, shoulder) = (room + me.radius, right_of(along).dot(&(here - middle).xy()) - me.radius);
            let left =
                if self.way.has_a_queue(here, people) { (shoulder - 0.02).clamp(-kerb, 0.0) } else { -kerb };
            [left, kerb].map(|aside| {
                let abreast = middle.xy() + right_of(along) * aside;
                Wall::new(abreast - along, abreast + along * AHEAD)
            })
        });
        let leeway =
            crossing.filter(|_| self.stage == Stage::Crossing).map(|it| leeway(it) * self.boldness());
        let things = things.map(|(body, _)| body);
        let footing = Footing { map, way: &self.way, here, things, leeway, may_leave_way: aside.is_some() };
        footing.step(&me, people, walls, dt, stride);
        let is_going = crossing.is_none() && aside.is_none() && stride.velocity.norm() > 0.3;
        stride.facing = if is_going || self.way.has_ended() { stride.velocity } else { along };
    }
}
