//! The roads that a driver means to take.

use std::collections::VecDeque;

use ca2rve_road_network::{RoadId, SegmentId};

use super::closed::{Allowed, Closed};
use super::lane_choice::{self, Slacks};
use super::routing::Planning;

/// Where a driver is going.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Errand {
    /// Nowhere: it takes each turn with equal probability, until it leaves the map.
    Wander,
    /// To one random destination after another, by the fastest route.
    Roam,
    /// Along these roads, leaving the map at the end of the last. Where two do not meet, the
    /// fastest route joins them.
    Trip(Vec<RoadId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Purpose {
    Wander,
    Roam,
    Trip,
    /// A trip whose destination is out of reach. It ends at the end of its last road.
    GivenUp,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Route {
    pub purpose: Purpose,
    /// From the road that the vehicle is on, or has just left.
    pub roads: VecDeque<RoadId>,
    /// The indices in `roads` of the course's last lane, and of the destination.
    pub planned: usize,
    pub destination: Option<usize>,
    /// A lane on which the last road can be reached.
    pub last_lane: Option<SegmentId>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub closed: Closed,
    /// How many of its last detours in a row began by turning round.
    #[cfg_attr(feature = "serde", serde(default))]
    pub turns_round: u8,
    /// The roads of the next halts, at which a detour comes back to the route.
    #[cfg_attr(feature = "serde", serde(default))]
    pub calls_at: [Option<RoadId>; 2],
}

impl Route {
    pub fn new(errand: Errand) -> Self {
        let (purpose, roads) = match errand {
            Errand::Wander => (Purpose::Wander, Vec::new()),
            Errand::Roam => (Purpose::Roam, Vec::new()),
            Errand::Trip(roads) => (Purpose::Trip, roads),
        };
        Self {
            purpose,
            roads: roads.into(),
            planned: 0,
            destination: None,
            last_lane: None,
            turns_round: 0,
            calls_at: [None; 2],
            closed: Closed::default(),
        }
    }

    pub fn rest_of_errand(&self) -> Errand {
        match self.purpose {
            Purpose::Wander => Errand::Wander,
            Purpose::Roam => Errand::Roam,
            Purpose::Trip | Purpose::GivenUp => {
                Errand::Trip(self.roads.back().copied().into_iter().collect())
            }
        }
    }

    /// Begins on `lane`, and joins the roads of a trip by the fastest ways.
    pub(super) fn begin_on(&mut self, lane: SegmentId, planning: &Planning<'_>) {
        let (map, users) = (planning.map(), planning.users());
        let mut stops = std::mem::take(&mut self.roads);
        stops.retain(|&road| self.purpose == Purpose::Trip && map.road(road).is_some());
        stops.drain(
            ..stops.iter().position(|&road| Some(road) == map[lane].road()).map_or(0, |here| here + 1),
        );
        self.roads.reserve(stops.len() + 1);
        self.roads.extend(map[lane].road());
        for stop in stops {
            let lanes = self.roads.back().map_or(&[][..], |&road| map[road].lanes());
            if lanes
                .iter()
                .any(|&lane| map.lanes_after(lane, users).any(|(next, _)| map[next].road() == Some(stop)))
            {
                self.roads.push_back(stop);
            } else if let Some(&from) = lanes.iter().find(|&&lane| map[lane].permissions().admits(users)) {
                let roads = &mut self.roads;
                planning.routing.search(planning.vehicle.size().length(), |router| {
                    router.fastest(map, from, stop, users).map(|route| roads.extend(&route.roads[1..]))
                });
            }
        }
        self.destination = self.roads.len().checked_sub(1).filter(|_| self.purpose == Purpose::Trip);
        (self.last_lane, self.planned) = (Some(lane), 0);
    }

    #[inline]
    pub fn is_closed(&self, lane: SegmentId) -> bool {
        self.closed.has(lane)
    }

    pub(super) fn allowed(&self, planning: &Planning<'_>) -> Allowed<'_> {
        planning.allowed(&self.closed)
    }

    pub(super) fn slacks_from(&self, leg: usize, planning: &Planning<'_>) -> Slacks {
        lane_choice::slacks(planning.map(), self.roads.iter().skip(leg).copied(), self.allowed(planning))
    }

    /// Lays the course on to the lane `next` of the next road, by way of the segment `via`.
    pub(super) fn lay(&mut self, next: SegmentId, via: SegmentId, planning: &mut Planning<'_>) {
        planning.course.push(planning.map(), via);
        if via != next {
            planning.course.push(planning.map(), next);
        }
        self.planned += 1;
    }
}
