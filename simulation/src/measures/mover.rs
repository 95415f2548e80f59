//! Any body, and the path that it is on.

use ca2rve::road::Player;
use ca2rve::road_network::{Dimensions, LanePosition, Network, Point3, SegmentId, Vector2};
use serde::{Deserialize, Serialize};

use super::contact::{Leg, PARALLEL, are_one_way, struck_at};
use super::{ConflictType, Party};
use crate::collision::Footprint;
use crate::host::Kind;
use crate::world::{PlayerState, World};
use crate::{AgentId, Member};

/// A lower closing speed is no danger, in m/s.
pub(super) const HARMLESS: f64 = 1.0;
/// A leg of a forecast lasts up to so many seconds, and covers up to so many metres or a second's fifth.
const LEG: (f64, f64) = (0.5, 3.0);
/// A driver who can stop short of the other's path by less than this braking in m/s², and brakes by this share of what
/// that takes, is simply giving way.
const ORDINARY: f64 = 3.35;
const ENOUGH: f64 = 0.8;
/// No forecast reaches farther, in seconds.
const FARTHEST: f64 = 12.0;
/// A leg that turns by over 2° is cut finer, since its corners are not where they seem: the cosine.
const STRAIGHT: f64 = 0.9994;
/// A player whose heading is within 15° of its lane's follows that lane: the cosine.
const ALONG_LANE: f64 = 0.966;

#[derive(Clone, Copy)]
enum Path<'a> {
    Course(&'a Member),
    /// The place of a player's centre, and its speed to the left.
    Lane(LanePosition, f64),
    Straight,
}

#[derive(Clone, Copy)]
pub(crate) struct Mover<'a> {
    pub print: Footprint,
    pub velocity: Vector2<f64>,
    pub kind: Kind,
    /// It is an obstacle or a person on foot, and no player. Two such have no conflicts.
    pub is_bystander: bool,
    path: Path<'a>,
}

/// How two bodies touch.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Meeting {
    pub striker: AgentId,
    pub conflict_type: ConflictType,
    pub position: Point3<f64>,
}

/// A contact that lies ahead.
pub(crate) struct Forecast {
    pub seconds: f64,
    pub deceleration: f64,
    pub meeting: Meeting,
}

impl<'a> Mover<'a> {
    #[inline]
    pub fn of_member(member: &'a Member) -> Self {
        let (print, body) = (Footprint::of(member), member.body());
        Self {
            print,
            velocity: body.velocity(),
            kind: body.kind().into(),
            is_bystander: false,
            path: Path::Course(member),
        }
    }

    fn of_player(player: &PlayerState, map: &Network) -> Self {
        let (body, mut print): (&Player, _) = (player.body(), Footprint::of_player(player));
        print.segment = body.place(map).map(|it| it.segment);
        let follows = |mut place: LanePosition| {
            let line = map[place.segment].line();
            (place.s, place.lateral) = line.project_between(body.centre(), place.s - body.size()[0], place.s);
            let along = line.at(place.s).1;
            (along.dot(&body.axis()) > ALONG_LANE && body.speed() > 0.0)
                .then(|| Path::Lane(place, along.perp(&body.axis()) * body.speed()))
        };
        let path = body.place(map).and_then(follows).unwrap_or(Path::Straight);
        let kind = body.kind().map_or(Kind::Pedestrian, Kind::from);
        Self { print, velocity: body.axis() * body.speed(), kind, is_bystander: false, path }
    }

    /// Everybody who has no driver.
    fn others(world: &'a World) -> impl Iterator<Item = Self> {
        let straight =
            |print, velocity, kind| Self { print, velocity, kind, is_bystander: true, path: Path::Straight };
        let walkers = world.people.walkers();
        let obstacles = world.scenery.obstacles();
        walkers
            .map(move |it| straight(Footprint::of_walker(it), it.1.velocity(), Kind::Pedestrian))
            .chain(
                obstacles
                    .map(move |it| straight(Footprint::of_obstacle(it), Vector2::zeros(), Kind::Obstacle)),
            )
            .chain(world.players.iter().map(|it| Self::of_player(it, world.map())))
    }

    pub fn all(world: &'a World) -> impl Iterator<Item = Self> {
        world.vehicles.all().iter().map(Self::of_member).chain(Self::others(world))
    }

    pub fn find(world: &'a World, id: AgentId) -> Option<Self> {
        let player = || world.players.get(id).map(|it| Self::of_player(it, world.map()));
        let member = world.vehicles.get(id).map(Self::of_member);
        member.or_else(player).or_else(|| Self::others(world).find(|it| it.print.id == id))
    }

    /// Whether it is a car that stays within its lane for so many `seconds`, clear of junctions and other lanes.
    #[inline]
    pub fn is_settled(&self, seconds: f64, map: &Network) -> bool {
        let Path::Course(member) = self.path else { return false };
        let (body, (segment, s)) = (member.body(), member.body().place());
        let (lane, length) = (&map[segment], body.size().length());
        let clear = lane.changeable();
        length <= Dimensions::CAR.length()
            && clear.start + length < s
            && s + body.speed() * seconds < clear.end
            && lane.road().is_some()
            && body.keeps_line(member.agent.intent())
    }

    /// Whether it is on its way to `segment`.
    pub fn is_bound_for(&self, segment: Option<SegmentId>) -> bool {
        matches!(self.path, Path::Course(member) if member.agent.intent().course().any(|it| Some(it) == segment))
    }

    pub fn party(&self, world: &World) -> Party {
        let id = self.print.id;
        let name = world.vehicles.get(id).map_or_else(|| world.players.get(id)?.name(), Member::name);
        let participant = world.setup.participant_of(id).filter(|_| matches!(self.path, Path::Course(_)));
        Party {
            id,
            kind: self.kind,
            name: name.map(Into::into),
            participant: participant.map(|it| it.id().into()),
        }
    }

    /// Fills `prints` with where it is, and where it will be after each so many `seconds` at its present speed. Unless
    /// that `is_exact`, a vehicle lies along its path and does not cut corners.
    #[inline]
    pub fn foresee(&self, map: &Network, seconds: f64, is_exact: bool, prints: &mut [Footprint]) {
        let Some((now, later)) = prints.split_first_mut() else { return };
        *now = self.print;
        let (stride, mut print) = (self.velocity.norm() * seconds, self.print);
        if let Path::Course(member) = self.path
            && stride > 0.0
            && let Some(mut path) = member.body().path_ahead(member.agent.intent(), map, stride, is_exact)
        {
            for next in later {
                if let Some((centre, axis, segment)) = path.next() {
                    (print.centre, print.axis, print.segment) = (centre, axis, Some(segment));
                }
                *next = print;
            }
        } else if let Path::Lane(LanePosition { mut segment, mut s, mut lateral, .. }, drift) = self.path {
            for next in later {
                (s, lateral) = (s + stride, lateral + drift * seconds);
                // As drivers do, it expects a player to take the straightest way on.
                let onward = map[segment].successors().iter().filter(|_| s > map[segment].length());
                if let Some(&next) =
                    onward.min_by(|&&a, &&b| map[a].turn().abs().total_cmp(&map[b].turn().abs()))
                {
                    (s, segment) = (s - map[segment].length(), next);
                }
                let (point, along) = map[segment].line().at(s);
                print.centre = point + Vector2::new(-along.y, along.x).push(0.0) * lateral;
                (print.axis, print.segment) = (along, Some(segment));
                *next = print;
            }
        } else {
            for next in later {
                print = print.shifted(self.velocity * seconds);
                *next = print;
            }
        }
    }

    /// Their first contact within `horizon` seconds, if both keep their speeds along their paths (Hayward 1972).
    pub fn forecast(&self, other: &Self, horizon: f64, map: &Network) -> Option<Forecast> {
        let fastest = self.velocity.norm().max(other.velocity.norm());
        let paths = |leg: f64| {
            [self, other].map(|it| {
                let mut prints = vec![it.print; (horizon.min(FARTHEST) / leg).ceil() as usize + 1];
                it.foresee(map, leg, true, &mut prints);
                prints
            })
        };
        let mut leg = (LEG.1 / fastest).clamp(0.2, LEG.0);
        let [mut own, mut theirs] = paths(leg);
        let (done, ..) = first_contact(&own, &theirs)?;
        if [&own, &theirs].iter().any(|path| path[done].axis.dot(&path[done + 1].axis) < STRAIGHT) {
            leg /= 4.0;
            [own, theirs] = paths(leg);
        }
        let (done, legs, share) = first_contact(&own, &theirs)?;
        let (seconds, [a, b]) = (leg * (done as f64 + share), legs.map(|it| it.at(share)));
        let [velocity, their_velocity] = legs.map(|it| it.shift / leg);
        let is_danger = (velocity - their_velocity).norm() > HARMLESS && !a.is_bridged_from(&b, map);
        (is_danger && seconds <= horizon && !self.print.touches(&other.print)).then(|| {
            let meeting = Meeting::of([(a, self.kind), (b, other.kind)], map);
            let mut parties = [(a, velocity), (b, their_velocity)];
            parties.rotate_left(usize::from(meeting.striker != a.id));
            let to_stop_short = |it: &Self, path: &[_], theirs: &[_]| {
                legs_before(&path[..done + 2], theirs)
                    .map_or(f64::INFINITY, |legs| it.velocity.norm() / (2.0 * legs * leg))
            };
            let needs =
                [(self, to_stop_short(self, &own, &theirs)), (other, to_stop_short(other, &theirs, &own))];
            let gives_way =
                |&(it, needed): &(&Self, f64)| needed < ORDINARY && it.braking() > ENOUGH * needed;
            let deceleration = needs[0].1.min(needs[1].1).min(deceleration_to_avoid(parties, seconds));
            (!needs.iter().any(gives_way)).then_some(Forecast { seconds, deceleration, meeting })
        })?
    }

    fn braking(&self) -> f64 {
        if let Path::Course(member) = self.path { -member.body().acceleration() } else { 0.0 }
    }
}

/// The legs of `path` before it comes onto the ground of `theirs`, unless it is there already.
fn legs_before(path: &[Footprint], theirs: &[Footprint]) -> Option<f64> {
    let entry = path.windows(2).enumerate().find_map(|(done, ends)| {
        let leg = Leg::between(&ends[0], &ends[1]);
        let shares = theirs.iter().filter_map(|&start| leg.contact(&Leg { start, shift: Vector2::zeros() }));
        Some(done as f64 + shares.reduce(f64::min)?)
    });
    entry.filter(|&legs| legs > 0.0)
}

/// Of two paths with equal times: the legs before they touch, the legs on which they do, and the share of those.
#[inline]
pub(super) fn first_contact(a: &[Footprint], b: &[Footprint]) -> Option<(usize, [Leg; 2], f64)> {
    let reach = a.first()?.radius() + b.first()?.radius();
    a.windows(2).zip(b.windows(2)).enumerate().find_map(|(done, (a, b))| {
        let [from, to] = [0, 1].map(|end| (b[end].centre - a[end].centre).xy());
        if (0..2).any(|axis| from[axis].min(to[axis]) > reach || from[axis].max(to[axis]) < -reach) {
            return None;
        }
        let legs = [Leg::between(&a[0], &a[1]), Leg::between(&b[0], &b[1])];
        Some((done, legs, legs[0].contact(&legs[1])?))
    })
}

/// The striker either comes down to the other's speed along its own way (Cooper and Ferguson 1976), or gets there just
/// as the other has crossed it.
fn deceleration_to_avoid(
    [(own, velocity), (other, theirs)]: [(Footprint, Vector2<f64>); 2],
    seconds: f64,
) -> f64 {
    let (closing, across) = ((velocity - theirs).dot(&own.axis).abs(), theirs.dot(&own.left()));
    let to_clear = own.reach(own.left()) + other.reach(own.left())
        - (other.centre - own.centre).xy().dot(&own.left()) * across.signum();
    let clear_after = seconds + to_clear / across.abs();
    if clear_after < 2.0 * seconds {
        2.0 * closing * (clear_after - seconds) / clear_after.powi(2)
    } else {
        closing / (2.0 * seconds.max(1e-3))
    }
}

impl Meeting {
    /// Of two who have just come to touch. The striker is the one who does so with its front.
    pub fn of(mut parties: [(Footprint, Kind); 2], map: &Network) -> Self {
        let rank = |(own, kind): &(Footprint, Kind), (other, _): &(Footprint, Kind)| {
            (matches!(kind, Kind::Pedestrian | Kind::Obstacle), struck_at(own, other).1)
        };
        if rank(&parties[1], &parties[0]) < rank(&parties[0], &parties[1]) {
            parties.reverse();
        }
        let [(own, _), (other, kind)] = parties;
        let (alignment, offset) = (own.axis.dot(&other.axis), (other.centre - own.centre).xy());
        let overlap = |axis: Vector2<f64>| own.reach(axis) + other.reach(axis) - offset.dot(&axis).abs();
        let merge = own.segment.zip(other.segment).is_some_and(|(a, b)| {
            a != b && map[a].successors().iter().any(|it| map[b].successors().contains(it))
        });
        let is_from_behind = overlap(own.axis) < overlap(own.left());
        let conflict_type = match kind {
            Kind::Pedestrian => ConflictType::Pedestrian,
            Kind::Obstacle => ConflictType::Obstacle,
            _ if alignment < -PARALLEL => ConflictType::HeadOn,
            _ if merge => ConflictType::Merging,
            _ if alignment > 0.5 && is_from_behind && are_one_way(map, [own.segment, other.segment]) => {
                ConflictType::RearEnd
            }
            _ if alignment < PARALLEL => ConflictType::Crossing,
            _ if is_from_behind => ConflictType::RearEnd,
            _ => ConflictType::Sideswipe,
        };
        Self { striker: own.id, conflict_type, position: struck_at(&own, &other).0 }
    }
}
