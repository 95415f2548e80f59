//! The ground on which a slow manoeuvre is planned: some lanes of a street, and the bodies that are seen on them.

use ca2rve_perception::ObjectId;
use ca2rve_road_network::{Access, Dimensions, Line, Point3, SegmentId, Vector2};
use ca2rve_traffic::Prop;
use ca2rve_traffic_models::{Arc, Bicycle, slow_path};

use smallvec::SmallVec;

use crate::picture::Picture;

/// The wheel's greatest angle, in radians. It gives a car a turning circle of 11 m.
const LOCK: f64 = 0.62;
/// How far a bumper may reach over the kerb, and what is kept from other bodies, in metres.
const OVER_THE_KERB: f64 = 0.6;
const CLEARANCE: f64 = 0.3;
/// A manoeuvre stays within so many metres and a vehicle's length of where it begins.
const REACH: f64 = 15.0;
/// Nobody comes nearer than this to another body, in metres.
const GRAZING: f64 = 0.02;
/// A lost vehicle goes at most so many wheelbases farther from the lanes than it is.
const STRAYING: f64 = 0.7;
/// A vehicle is on a lane within so many metres of its line, at an angle with at least this cosine.
const ON_LINE: f64 = 0.6;
const ALIGNED: f64 = 0.95;
/// The same for a parked vehicle, and the metres by which it may fall short of its place.
const PARKED: (f64, f64) = (0.15, 0.998);
const SHORT: f64 = 1.2;

/// Where a slow manoeuvre ends: on `lane`, pointing along it, no farther on than `before`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Goal {
    pub lane: SegmentId,
    pub before: f64,
    /// For parking: how far to the kerb side of the line, and then no more than a little short of `before`.
    #[cfg_attr(feature = "serde", serde(default))]
    pub kerbward: Option<f64>,
}

impl Goal {
    pub fn on(lane: SegmentId) -> Self {
        Self { lane, before: f64::MAX, kerbward: None }
    }
}

pub(super) struct Yard<'a> {
    picture: &'a Picture<'a>,
    size: Dimensions,
    unseen: SmallVec<[Prop; 2]>,
}

impl<'a> Yard<'a> {
    pub fn new(picture: &'a Picture<'a>) -> Self {
        Self { picture, size: picture.vehicle.size(), unseen: SmallVec::new() }
    }

    /// The same, with things that the driver has only felt.
    pub fn with_unseen(self, unseen: &[Prop]) -> Self {
        Self { unseen: unseen.into(), ..self }
    }

    /// A wall across the front bumper, or the rear one.
    pub fn beyond_bumper(&self, is_rear: bool) -> Prop {
        let (vehicle, way) = (self.picture.vehicle, self.size.length() / 2.0 + 0.3);
        let centre = vehicle.centre() + vehicle.axis().push(0.0) * if is_rear { -way } else { way };
        Prop::flat(centre, vehicle.axis(), [0.2, self.size.width() + 1.0])
    }

    fn reach(&self) -> f64 {
        REACH + self.size.length()
    }

    fn bodies(&self) -> impl Iterator<Item = &Prop> {
        self.picture.outlines().map(|other| &other.it.body).chain(&self.unseen)
    }

    fn lifted(&self, point: Vector2<f64>) -> Point3<f64> {
        point.push(self.picture.vehicle.centre().z).into()
    }

    fn body_at(&self, pose: &Bicycle) -> Prop {
        let centre = pose.front().coords - pose.axis() * (self.size.length() / 2.0 - Dimensions::OVERHANG);
        Prop::flat(self.lifted(centre), pose.axis(), [self.size.length(), self.size.width()])
    }

    fn corners(&self, pose: &Bicycle) -> [Vector2<f64>; 4] {
        let (along, aside) =
            (pose.axis(), Vector2::new(-pose.axis().y, pose.axis().x) * self.size.width() / 2.0);
        let front = pose.front().coords + along * Dimensions::OVERHANG;
        let rear = front - along * self.size.length();
        [front + aside, front - aside, rear + aside, rear - aside]
    }

    /// Whether the vehicle would be this far from every body. To those that are nearer already it only
    /// comes no nearer.
    pub fn is_clear(&self, pose: &Bicycle, clearance: f64) -> bool {
        let own = self.body_at(pose);
        let (vehicle, now) = (self.picture.vehicle, self.picture.vehicle.to_prop());
        let least = if vehicle.is_lost() { f64::MIN } else { GRAZING };
        self.bodies().all(|body| {
            !own.touches(body, clearance) || own.separation(body) > (now.separation(body) - 1e-3).max(least)
        })
    }

    /// Who or what is most in the way of the vehicle at `pose`.
    pub fn nearest_to(&self, pose: &Bicycle) -> Option<ObjectId> {
        let own = self.body_at(pose);
        let apart = self.picture.outlines().map(|other| (own.separation(&other.it.body), other.id));
        apart.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// The metres along `line`, and to the left of it.
    fn place_on(&self, line: &Line, near: f64, point: Vector2<f64>) -> (f64, f64) {
        line.project_between(self.lifted(point), near - 1.5 * self.reach(), near + 1.5 * self.reach())
    }

    /// A path that stays on the vehicle's lane and the goal's, clear of junctions. A lost vehicle uses any lanes, and
    /// the ground that it has come to lie on.
    pub fn path_to(&self, goal: Goal) -> Option<Vec<Arc>> {
        let Picture { map, vehicle, .. } = *self.picture;
        let ((lane, s), target) = (vehicle.place(), map.segment(goal.lane)?.line());
        if vehicle.is_lost() {
            let off_road = |point: Point3<f64>| {
                let nearest = map.nearest_lane(point, Access::ANY_VEHICLE);
                nearest.map_or(0.0, |it| (map[it.segment].line().at(it.s).0 - point).xy().norm())
            };
            let farthest = off_road(vehicle.centre()) + self.size.wheelbase() * STRAYING;
            let is_near_road = |pose: &Bicycle| off_road(self.body_at(pose).centre()) < farthest;
            return self.search(goal, target.project(vehicle.guide()).0, is_near_road);
        }
        let own = map[lane].line();
        let abreast = target.project(own.at(s).0).0;
        let apart = self.place_on(own, s, target.at(abreast).0.coords.xy()).1;
        let [half, other_half] = [own.width_at(s), target.width_at(abreast)].map(|width| width / 2.0);
        let edges = [(-half).min(apart - other_half), half.max(apart + other_half)];
        // The kerb and the far side may be overhung, but not another lane.
        let is_lane = |lateral: f64| {
            let (point, along) = own.at(s);
            let beyond = point + Vector2::new(-along.y, along.x).push(0.0) * lateral;
            map.lanes_near(beyond, 1.0, Access::ANY_VEHICLE)
                .iter()
                .any(|it| ![lane, goal.lane].contains(&it.segment))
        };
        let over = |edge: f64| {
            if is_lane(edge + 1.5_f64.copysign(edge)) { edge } else { edge + OVER_THE_KERB.copysign(edge) }
        };
        let (aside, along) = (
            over(edges[0])..over(edges[1]),
            (s - self.reach()).max(0.1)..(s + self.reach()).min(own.length() - 0.1),
        );
        self.search(goal, abreast, |pose| {
            let is_paved = |corner| matches!(self.place_on(own, s, corner), (s, lateral) if along.contains(&s) && aside.contains(&lateral));
            self.corners(pose).into_iter().all(is_paved)
        })
    }

    /// A path to `goal`, on whose lane the vehicle is now `abreast` of so many metres.
    fn search(&self, goal: Goal, abreast: f64, may_use: impl Fn(&Bicycle) -> bool) -> Option<Vec<Arc>> {
        let Picture { map, vehicle, .. } = *self.picture;
        let (target, lock) = (map[goal.lane].line(), LOCK.min(vehicle.steering_lock()));
        let is_free = |pose: &Bicycle| self.is_clear(pose, CLEARANCE) && may_use(pose);
        let clear = map.clear_part(goal.lane, map.size_class(self.size));
        let ((on_line, aligned), from) = if goal.kerbward.is_some() {
            (PARKED, goal.before - SHORT)
        } else {
            ((ON_LINE, ALIGNED), clear.start)
        };
        let aimed = map.driving_side().sign() * goal.kerbward.unwrap_or(0.0);
        let left_to_go = |pose: &Bicycle| {
            let (s, lateral) = self.place_on(target, abreast, pose.front().coords);
            let (point, along) = target.at(s);
            let s = if vehicle.is_lost() { s + along.dot(&(pose.front() - point.xy())) } else { s };
            let cos = target.at(s).1.dot(&pose.axis()).min(1.0);
            let turning = (libm::acos(cos.max(-1.0)) - libm::acos(aligned)).max(0.0) * pose.wheelbase()
                / libm::sin(lock);
            turning
                + ((lateral - aimed).abs() - on_line).max(0.0)
                + (s - clear.end.min(goal.before)).max(from - s).max(0.0)
        };
        slow_path(vehicle.frame(), lock, is_free, left_to_go)
    }

    /// The box along the lane that holds all of `path`.
    pub fn area_of(&self, path: &[Arc]) -> Prop {
        let Picture { map, vehicle, .. } = *self.picture;
        let (axis, mut pose) = (map[vehicle.place().0].line().at(vehicle.place().1).1, vehicle.frame());
        let (origin, left) = (pose.front().coords, Vector2::new(-axis.y, axis.x));
        let (mut low, mut high) = (Vector2::repeat(f64::MAX), Vector2::repeat(f64::MIN));
        let moves = path.iter().flat_map(|arc| std::iter::repeat_n((arc.steering, arc.distance / 8.0), 8));
        for (steering, distance) in [(0.0, 0.0)].into_iter().chain(moves) {
            pose.drive(steering, distance);
            for corner in self.corners(&pose) {
                let local = Vector2::new(axis.dot(&(corner - origin)), left.dot(&(corner - origin)));
                (low, high) = (low.inf(&local), high.sup(&local));
            }
        }
        let middle = (low + high) / 2.0;
        Prop::flat(self.lifted(origin + axis * middle.x + left * middle.y), axis, (high - low).into())
    }
}
