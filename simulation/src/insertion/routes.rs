//! Checking a trip, and filling in its route.

use ca2rve::driver::Driving;
use ca2rve::road_network::{Access, Network, RoadId, Router, SegmentId};

use super::start::{can_start_on, make_vehicle};
use crate::Trip;

/// Why a trip cannot be driven.
pub(crate) struct Hitch {
    pub cause: String,
    /// It is wrong in itself, and not merely beyond our drivers.
    pub is_faulty: bool,
}

fn fault(cause: impl ToString) -> Hitch {
    Hitch { cause: cause.to_string(), is_faulty: true }
}

/// Checks a trip, fills in its route, and begins it on the first road that has room to stand on.
pub(crate) fn complete(map: &Network, trip: &mut Trip) -> Result<(), Hitch> {
    if !(trip.depart >= 0.0
        && trip.depart.is_finite()
        && trip.speed >= 0.0
        && trip.place.is_none_or(f64::is_finite))
    {
        return Err(fault(
            "its time, speed and place of departure must be numbers, and the first two not negative",
        ));
    } else if trip.roads.is_empty() || trip.roads.iter().any(|&road| map.road(road).is_none()) {
        return Err(fault("it needs one or more roads, all of this map"));
    }
    let (mut roads, mut router) = (vec![trip.roads[0]], Router::new());
    for pair in trip.roads.windows(2).filter(|pair| pair[0] != pair[1] || trip.goes_round) {
        let (from, to) = (pair[0], pair[1]);
        roads.extend(way(map, &mut router, from, to, trip.access()).ok_or_else(|| Hitch {
            cause: format!(
                "a {} cannot get from {} to {}",
                trip.kind.name(),
                map[from].name(),
                map[to].name()
            ),
            is_faulty: !is_connected(map, from, to, trip.access()),
        })?);
    }
    let road_of = |lane| map.segment(lane).and_then(|lane| lane.road());
    if let Some(halt) =
        trip.halts.iter().find(|halt| road_of(halt.lane()).is_none_or(|road| !roads.contains(&road)))
    {
        return Err(fault(format!("its halt on {} is not on its route", map.name(halt.lane()))));
    }
    let start_on =
        |road: &RoadId| map[*road].lanes().iter().copied().find(|&lane| can_start_on(map, lane, trip));
    let start = roads.iter().enumerate().find_map(|(index, road)| Some((index, start_on(road)?)));
    let (skipped, lane) = start.ok_or_else(|| Hitch {
        cause: "none of its roads has room for it to start on".into(),
        is_faulty: false,
    })?;
    make_vehicle(map, trip, lane, 0.0).map_err(fault)?;
    if skipped > 0 {
        (trip.lane, trip.place) = (None, None);
    }
    trip.roads = roads.split_off(skipped);
    trip.halts.retain(|halt| road_of(halt.lane()).is_some_and(|road| trip.roads.contains(&road)));
    Ok(())
}

/// As [`complete`], and passes over first roads whose only lanes with room lead off the route, and cannot be left in time.
pub(crate) fn complete_for(driving: &Driving, trip: &mut Trip) -> Result<(), Hitch> {
    let map = driving.map();
    complete(map, trip)?;
    let is_start = |index: &usize| {
        let roads = &trip.roads[*index..];
        let leads_on = |lane| driving.room_to_follow(lane, roads, trip.access()) > f64::NEG_INFINITY;
        map[roads[0]].lanes().iter().any(|&lane| can_start_on(map, lane, trip) && leads_on(lane))
    };
    let has_halt = |road: &RoadId| trip.halts.iter().any(|halt| map[halt.lane()].road() == Some(*road));
    let last = trip.roads.iter().position(has_halt).unwrap_or(trip.roads.len() - 1);
    if let Some(skipped @ 1..) = (0..=last).find(is_start) {
        trip.roads.drain(..skipped);
        (trip.lane, trip.place) = (None, None);
    }
    Ok(())
}

fn lanes_for(map: &Network, road: RoadId, users: Access) -> impl Iterator<Item = SegmentId> + '_ {
    map[road].lanes().iter().copied().filter(move |&lane| map[lane].permissions().admits(users))
}

fn lanes_after(map: &Network, road: RoadId, users: Access) -> impl Iterator<Item = SegmentId> + '_ {
    lanes_for(map, road, users).flat_map(move |lane| map.lanes_after(lane, users)).map(|(next, _)| next)
}

/// The roads after `from` up to `to`, which may be the same.
fn way(map: &Network, router: &mut Router, from: RoadId, to: RoadId, users: Access) -> Option<Vec<RoadId>> {
    if lanes_after(map, from, users).any(|next| map[next].road() == Some(to)) {
        Some(vec![to])
    } else if from == to {
        let rounds = lanes_after(map, from, users).filter_map(|next| {
            router.fastest(map, next, to, users).map(|it| (it.seconds, it.roads.to_vec()))
        });
        rounds.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, roads)| roads)
    } else {
        lanes_for(map, from, users)
            .find_map(|lane| router.fastest(map, lane, to, users).map(|it| it.roads[1..].to_vec()))
    }
}

/// Whether there would be a way for somebody who could change lanes anywhere, as SUMO's drivers can.
fn is_connected(map: &Network, from: RoadId, to: RoadId, users: Access) -> bool {
    let (mut reached, mut open) = (vec![false; map.roads().len()], vec![from]);
    while let Some(road) = open.pop() {
        let onward = lanes_after(map, road, users).filter_map(|lane| map[lane].road());
        open.extend(onward.filter(|next| !std::mem::replace(&mut reached[next.index()], true)));
    }
    reached[to.index()]
}
