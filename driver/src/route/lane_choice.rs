//! Which lanes lead along a route, and for how long.

use ca2rve_road_network::{Access, Network, RoadId, SegmentId};
use smallvec::SmallVec;

use super::closed::{Allowed, Closed};

/// The slack of a lane from which the route cannot be followed.
pub(super) const HOPELESS: f64 = f64::NEG_INFINITY;
/// Lanes are chosen for this much of the route beyond the current road.
pub(super) const FORESIGHT: f64 = 400.0;
const MOST_ROADS: usize = 24;

/// For each lane of a road: the metres from its start by which a change must begin.
pub(super) type Slacks = SmallVec<[f64; 6]>;

/// The slacks of the first of `roads`, worked out backward along them.
pub(super) fn slacks(map: &Network, roads: impl Iterator<Item = RoadId>, allowed: Allowed<'_>) -> Slacks {
    let mut window = SmallVec::<[RoadId; MOST_ROADS]>::new();
    let mut ahead = 0.0;
    for road in roads.take(MOST_ROADS) {
        window.push(road);
        if ahead > FORESIGHT {
            break;
        }
        ahead += if window.len() > 1 { length_of(map, road) } else { 0.0 };
    }
    let Some(&last) = window.last() else { return Slacks::new() };
    // On the last road only a lane that closes has to be left.
    let runs_on = |lane: SegmentId| {
        let closes = map[lane].usable().end < map[lane].length() && map[lane].successors().is_empty();
        if closes { HOPELESS } else { f64::INFINITY }
    };
    let mut after = with_changes(map, last, allowed, runs_on);
    for pair in window.windows(2).rev() {
        let direct =
            |lane| best_exit(map, lane, pair[1], &after, allowed).map_or(HOPELESS, |(.., slack)| slack);
        after = with_changes(map, pair[0], allowed, direct);
        // Where the route breaks off, lanes are still chosen up to there.
        if after.iter().all(|&slack| slack == HOPELESS) {
            after = with_changes(map, pair[0], allowed, runs_on);
        }
    }
    after
}

pub(super) fn length_of(map: &Network, road: RoadId) -> f64 {
    map[road].lanes().first().map_or(0.0, |&lane| map[lane].length())
}

pub(super) fn slack_of(map: &Network, lane: SegmentId, slacks: &Slacks) -> f64 {
    let place = map[lane].road().and_then(|road| map[road].lanes().iter().position(|&other| other == lane));
    place.and_then(|place| slacks.get(place)).copied().unwrap_or(HOPELESS)
}

/// The best way from the end of `lane` onto `road`: the lane there, the segment that leads to it,
/// and the slack from the start of `lane`.
pub(super) fn best_exit(
    map: &Network,
    lane: SegmentId,
    road: RoadId,
    slacks: &Slacks,
    allowed: Allowed<'_>,
) -> Option<(SegmentId, SegmentId, f64)> {
    let rated = map.ways_onto(lane, road, allowed.users).filter(|&(next, ..)| !allowed.closed.has(next)).map(
        |(next, via, crossing)| (next, via, map[lane].length() + crossing + slack_of(map, next, slacks)),
    );
    // A crossover is for those who have no other way.
    let worth =
        |&(_, via, slack): &(SegmentId, SegmentId, f64)| (slack > HOPELESS, !map.is_crossover(via), slack);
    rated.reduce(|best, exit| if worth(&exit) > worth(&best) { exit } else { best })
}

fn with_changes(
    map: &Network,
    road: RoadId,
    allowed: Allowed<'_>,
    direct: impl Fn(SegmentId) -> f64,
) -> Slacks {
    let lanes = map[road].lanes();
    let staying: Slacks = lanes
        .iter()
        .map(|&lane| if map[lane].permissions().admits(allowed.users) { direct(lane) } else { HOPELESS })
        .collect();
    let slack = |(&lane, &stay): (&SegmentId, &f64)| {
        if stay > HOPELESS || !map[lane].permissions().admits(allowed.users) {
            return stay;
        }
        let targets = map
            .lanes_within_reach(lane, allowed.users)
            .filter(|&(target, _)| !allowed.closed.has(target))
            .filter(|&(target, _)| slack_of(map, target, &staying) > HOPELESS);
        let deadlines = targets.filter_map(|(target, changes)| {
            Some(
                map.change_zone(lane, target)?.end
                    - f64::from(changes) * (Network::SHORTEST_LANE_CHANGE + 2.0)
                    + 1.0,
            )
        });
        deadlines.fold(HOPELESS, f64::max)
    };
    lanes.iter().zip(&staying).map(slack).collect()
}

/// The metres from the start of `lane` by which a driver who means to take `roads` has to leave it. The first of them
/// is that of the lane.
pub(crate) fn room_to_follow(map: &Network, lane: SegmentId, roads: &[RoadId], users: Access) -> f64 {
    slack_of(map, lane, &slacks(map, roads.iter().copied(), Allowed { users, closed: &Closed::default() }))
}
