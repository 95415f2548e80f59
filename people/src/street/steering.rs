//! From a way and a speed to a stride: round things, and past people.

use ca2rve_crowd::{Manner, Wall};
use ca2rve_decision::Situation;
use ca2rve_road_network::{Crossing, Network};
use ca2rve_traffic::protocol::Noticed;
use ca2rve_traffic::{Glimpse, Stride, Walker};
use nalgebra::{Point3, Vector2};
use smallvec::SmallVec;

use super::crossing::{STANDING, Stage, leeway};
use super::footing::Footing;
use super::obstacles::Obstacles;
use super::way::right_of;
use super::{Temper, Wayfarer, making_room};

/// People steer for a point this far ahead, and round what is in the next metres.
const AHEAD: f64 = 2.0;
const FORESIGHT: f64 = 4.0;
/// No thing is longer than this, in metres.
const LONGEST: u32 = 60;
/// What a person's centre keeps from a thing that moves, or that they stand beside.
const SHYING: f64 = 0.7;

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
    /// The point to make for, or nothing for somebody on the road who sees no way over.
    fn aim(&self, here: Point3<f64>, ahead: f64, obstacles: &Obstacles) -> Option<Point3<f64>> {
        let ((from, along), aim) = (self.way.line(), self.way.aim(here, ahead));
        match self.stage {
            Stage::Waiting { .. } => Some(from + right_of(along).push(0.0) * 0.45),
            Stage::Crossing => {
                let path = self.path_over(here, obstacles)?;
                Some(if path.corners().is_empty() && !obstacles.block(here, aim) { aim } else { path.next() })
            }
            Stage::Walking => {
                let step = (aim - here).xy().try_normalize(0.1).unwrap_or_default().push(0.0);
                let foreseen = here + step * FORESIGHT.min(self.way.left_of_leg(here).max(AHEAD));
                if !obstacles.block(here, foreseen) {
                    return Some(aim);
                }
                let mut beyond = (0..LONGEST).map(|metres| foreseen + step * f64::from(metres));
                let path =
                    beyond.find(|&it| obstacles.leave_room_at(it)).and_then(|it| obstacles.path(here, it));
                Some(path.map_or(aim, |path| path.next()))
            }
        }
    }

    pub(super) fn steer(
        &self,
        (speed, temper): (f64, &Temper<'_>),
        (map, crossing): (&Network, Option<&Crossing>),
        (people, obstacles): (&[ca2rve_crowd::Walker], &Obstacles),
        situation: &Situation<'_, Glimpse, Walker>,
        stride: &mut Stride,
    ) {
        let (here, clock, percepts) =
            (situation.body().position(), situation.clock(), situation.memory().percepts());
        let (dt, along) = (clock.dt(), self.way.line().1);
        let things = percepts.iter().filter_map(|percept| match percept.data().0 {
            Noticed::Thing(body, speed) => Some((body, speed)),
            _ => None,
        });
        let is_waiting = matches!(self.stage, Stage::Waiting { .. });
        let aim = self.aim(here, AHEAD + speed * dt, obstacles);
        let gap = aim.map_or_else(Vector2::zeros, |aim| (aim - here).xy());
        let rests = is_waiting && gap.norm() < 0.3;
        let mut wanted = gap
            .try_normalize(0.05)
            .filter(|_| !rests)
            .map_or_else(Vector2::zeros, |it| it * speed.min(gap.norm() / dt));
        let aside = self.stand_aside(here, people);
        wanted = aside.unwrap_or(wanted);
        // A bus may have halted only because somebody stands in its sweep.
        let stands = is_waiting || self.way.has_ended() || aim.is_none();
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
        let leeway = crossing.filter(|_| self.stage == Stage::Crossing).map(|it| {
            leeway(it).max(aim.map_or(0.0, |aim| along.perp(&(aim - self.way.line().0).xy()).abs() + SHYING))
        });
        let things = things.map(|(body, _)| body);
        let footing = Footing { map, way: &self.way, here, things, leeway, may_leave_way: aside.is_some() };
        footing.step(&me, people, walls, dt, stride);
        let is_going = crossing.is_none() && aside.is_none() && stride.velocity.norm() > 0.3;
        stride.facing = if is_going || self.way.has_ended() { stride.velocity } else { along };
    }
}
