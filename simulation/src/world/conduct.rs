//! The rules that somebody breaks.

use ca2rve::driver::Rule;
use ca2rve::road::{Player, Traffic};
use ca2rve::road_network::{Access, Aspect, Network, Precedence, Segment, SegmentId, Sign};
use serde::{Deserialize, Serialize};

use crate::AgentId;
use crate::collision::Footprint;

/// Somebody speeds from this factor on the limit.
const TOLERANCE: f64 = 1.1;
/// A halt counts for a stop sign within this distance of the line.
const AT_THE_LINE: f64 = 8.0;
/// Entering a junction this many seconds ahead of somebody with priority fails to give way.
const TOO_CLOSE: f64 = 2.5;
/// Somebody slower than this is neither coming nor going the wrong way, in m/s.
const MOVING: f64 = 1.0;
/// The opposing lane may be used from so many metres before what is passed, and as far beyond it.
const PASSING: f64 = 20.0;
/// What is passed lies up to this many metres to the side.
const ABREAST: f64 = 6.0;

/// The lane that a player was last on.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Approach {
    lane: SegmentId,
    /// Whether it has halted at the end of it.
    has_halted: bool,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Conduct {
    approach: Option<Approach>,
    is_speeding: bool,
    is_wrong_way: bool,
}

/// What conduct is judged against.
pub(crate) struct Referee<'a> {
    pub map: &'a Network,
    pub traffic: &'a Traffic,
    pub bodies: &'a [Footprint],
    pub speed_of: &'a dyn Fn(AgentId) -> f64,
}

impl Referee<'_> {
    /// The conduct now, and the rules that the player has begun to break.
    pub(super) fn judge(&self, player: &Player, before: Conduct) -> (Conduct, Vec<Rule>) {
        let (map, place, mut broken) = (self.map, player.place(self.map), Vec::new());
        let faces = |it: &ca2rve::road_network::LanePosition| {
            let (lane, along) = (&map[it.segment], map[it.segment].line().at(it.s).1);
            lane.road().is_some()
                && it.lateral.abs() < lane.line().width_at(it.s) / 2.0
                && along.dot(&player.axis()) < -0.8
        };
        let against = || {
            map.nearest_lane(player.centre(), Access::ANY_VEHICLE)
                .is_some_and(|it| faces(&it) && map[it.segment].changeable().contains(&it.s))
        };
        let mut conduct = Conduct {
            is_speeding: place.is_some_and(|it| {
                // In a junction it may as well be on any connector that it points along.
                let limit = if map[it.segment].road().is_some() {
                    map[it.segment].speed_limit(it.s)
                } else {
                    map[it.segment]
                        .predecessors()
                        .first()
                        .map_or(f64::INFINITY, |&lane| map[lane].speed_limit(map[lane].length()))
                };
                Self::is_speeding(player.speed(), limit, before.is_speeding)
            }),
            is_wrong_way: player.kind().is_some()
                && place.is_none()
                && (before.is_wrong_way || player.speed() > MOVING)
                && against()
                && !self.is_passing(player),
            ..before
        };
        broken.extend((conduct.is_speeding && !before.is_speeding).then_some(Rule::SpeedLimit));
        broken.extend((conduct.is_wrong_way && !before.is_wrong_way).then_some(Rule::Direction));
        match place {
            Some(it) if map[it.segment].road().is_some() => {
                let halts = player.speed().abs() < 0.3 && Self::is_at_line(&map[it.segment], it.s);
                let had_halted = before.approach == Some(Approach { lane: it.segment, has_halted: true });
                conduct.approach = Some(Approach { lane: it.segment, has_halted: halts || had_halted });
            }
            Some(it) if it.s > 1.0 => {
                let came_by =
                    conduct.approach.take().filter(|from| map[from.lane].successors().contains(&it.segment));
                broken.extend(came_by.and_then(|approach| self.fault_of_entering(approach)));
            }
            _ => {}
        }
        (conduct, broken)
    }

    /// Whether something on the player's own side of the road, that points its way and is slower, is a reason to leave that side.
    fn is_passing(&self, player: &Player) -> bool {
        self.bodies.iter().any(|body| {
            let offset = (body.centre - player.centre()).xy();
            let is_on_a_lane = || {
                self.map.lanes_near(body.centre, 2.5, Access::ANY_VEHICLE).iter().any(|it| {
                    let line = self.map[it.segment].line();
                    it.lateral.abs() < line.width_at(it.s) / 2.0 && line.at(it.s).1.dot(&player.axis()) > 0.0
                })
            };
            offset.norm() > 0.0
                && offset.dot(&player.axis()).abs() < body.radius() + PASSING
                && player.axis().perp(&offset).abs() < ABREAST
                && body.axis.dot(&player.axis()) > 0.7
                && (self.speed_of)(body.id) < player.speed().max(MOVING)
                && is_on_a_lane()
        })
    }

    pub fn is_speeding(speed: f64, limit: f64, was_speeding: bool) -> bool {
        speed > limit * if was_speeding { 1.0 } else { TOLERANCE }
    }

    pub fn is_at_line(lane: &Segment, s: f64) -> bool {
        s > lane.length() - AT_THE_LINE
    }

    fn shows(&self, way: SegmentId) -> Option<Aspect> {
        self.traffic.lights().aspect(self.map, way).filter(|&aspect| aspect != Aspect::Off)
    }

    /// The light or the sign that somebody ignores who takes one of `ways`, if it holds for all of them.
    pub fn fault_at_line(&self, ways: &[SegmentId], has_halted: bool) -> Option<Rule> {
        let has_sign =
            |&way: &SegmentId| self.map[way].sign() == Some(Sign::Stop) && self.shows(way).is_none();
        if ways.iter().all(|&way| self.shows(way) == Some(Aspect::Red)) {
            Some(Rule::Lights)
        } else {
            (!has_halted && ways.iter().all(has_sign)).then_some(Rule::StopSigns)
        }
    }

    /// The way that a player takes is not known yet, so right of way is that of the straightest.
    fn fault_of_entering(&self, Approach { lane, has_halted }: Approach) -> Option<Rule> {
        let (map, ways) = (self.map, self.map[lane].successors());
        let cuts_in = |way: SegmentId| {
            let minor = map[way].conflicts().iter().filter(|zone| zone.precedence == Precedence::Theirs);
            minor
                .filter_map(|zone| self.traffic.next_arrival(zone.other, zone.other_entry, MOVING))
                .any(|it| it < TOO_CLOSE)
        };
        let straightest =
            ways.iter().copied().min_by(|&a, &b| map[a].turn().abs().total_cmp(&map[b].turn().abs()));
        self.fault_at_line(ways, has_halted).or_else(|| {
            straightest
                .is_some_and(|way| self.shows(way).is_none() && cuts_in(way))
                .then_some(Rule::RightOfWay)
        })
    }
}
