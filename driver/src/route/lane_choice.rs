//! Which lanes lead along a route, and for how long.

use ca2rve_road_network::{Access, Network, RoadId, SegmentId};
use smallvec::SmallVec;

use super::closed::{Allowed, Closed};

/// The slack of a lane from which the route cannot be followed.
pub(super) const HOPELESS: f64 = f64::NEG_INFINITY;
/// Lanes are chosen for so many metres of the route beyond the current road, or so many seconds.
pub(super) const FORESIGHT: f64 = 400.0;
const FORESIGHT_SECONDS: f64 = 28.0;
const MOST_ROADS: usize = 24;
/// A way that allows less than this share of the speed limit is avoided, if another leaves so many seconds to change lanes.
const KINK: f64 = 0.7;
const CHANGING: f64 = 4.0;

/// For each lane of a road: the metres from its start by which a change must begin.
pub(super) type Slacks = SmallVec<[f64; 6]>;

/// The first of `roads`, and those that count for the choice of a lane on it.
fn foreseen(map: &Network, roads: impl Iterator<Item = RoadId>) -> SmallVec<[RoadId; MOST_ROADS]> {
    let (mut window, mut ahead) = (SmallVec::<[RoadId; MOST_ROADS]>::new(), 0.0);
    for road in roads.take(MOST_ROADS) {
        window.push(road);
        let limit = map[road].lanes().first().map_or(0.0, |&lane| map[lane].speed_limit(0.0));
        if ahead > FORESIGHT.max(FORESIGHT_SECONDS * limit) {
            break;
        }
        ahead += if window.len() > 1 { length_of(map, road) } else { 0.0 };
    }
    window
}

/// The lane changes that it takes to follow `roads` from `lane`, which is of the first, if each is made when it is due.
pub(super) fn changes_to_come(
    map: &Network,
    mut lane: SegmentId,
    roads: impl Iterator<Item = RoadId>,
    allowed: Allowed<'_>,
) -> u32 {
    let (window, mut count) = (foreseen(map, roads), 0);
    for leg in 1..window.len() {
        let after = slacks(map, window[leg..].iter().copied(), allowed);
        let exit = |(from, changes)| {
            let (next, _, slack) = best_exit(map, from, window[leg], &after, allowed)?;
            (slack > HOPELESS).then_some((changes, next))
        };
        let within_reach = || map.lanes_within_reach(lane, allowed.users).filter_map(exit).min();
        let Some((changes, next)) = exit((lane, 0)).or_else(within_reach) else { break };
        (lane, count) = (next, count + changes);
    }
    count
}

/// The slacks of the first of `roads`, worked out backward along them.
pub(super) fn slacks(map: &Network, roads: impl Iterator<Item = RoadId>, allowed: Allowed<'_>) -> Slacks {
    let window = foreseen(map, roads);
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
    // Where a lane is added, maps join it by a kink. At speed it is better to go straight on, and then change lanes.
    let (limit, end) = (map[lane].speed_limit(map[lane].length()), map[lane].length());
    let worth = |&(_, via, slack): &(SegmentId, SegmentId, f64)| {
        let keeps_pace =
            map[via].bend_speed_squared(0.0) > (KINK * limit).powi(2) && slack - end > CHANGING * limit;
        (slack > HOPELESS, !map.is_crossover(via), keeps_pace, slack)
    };
    rated.reduce(|best, exit| if worth(&exit) > worth(&best) { exit } else { best })
}

fn with_changes(
    map: &Network,
    road: RoadId,
    allowed: Allowed<'_>,
    direct: impl Fn(SegmentId) -> f64,
) -> Slacks {
    let lanes = map[road].lanes();
    let mut staying: Slacks = lanes
        .iter()
        .map(|&lane| if map[lane].permissions().admits(allowed.users) { direct(lane) } else { HOPELESS })
        .collect();
    // A lane that both directions share is for those who have no other.
    let is_own = |lane: SegmentId| map.oncoming_twin(lane).is_none();
    if lanes.iter().zip(&staying).any(|(&lane, &stay)| stay > HOPELESS && is_own(lane)) {
        lanes.iter().zip(&mut staying).filter(|it| !is_own(*it.0)).for_each(|it| *it.1 = HOPELESS);
    }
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
