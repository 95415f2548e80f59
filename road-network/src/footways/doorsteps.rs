//! From each building to the pavement.

use super::{Carriageway, Footways, distance};
use crate::buildings::way_to;
use crate::{Building, Network, Point3};

/// How far a doorstep is from its wall, and at most from the pavement.
const STEP: f64 = 0.5;
const LONGEST_PATH: f64 = 80.0;
/// So many of the nearest spots are tried.
const CANDIDATES: usize = 60;
/// A patch of pavement with fewer spots leads nowhere.
const SMALLEST_PATCH: usize = 15;
/// The room that the path needs, in metres.
const ROOM: f64 = 0.25;

/// Where people leave and enter a building. From there a straight path leads to the pavement, clear of walls and lanes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Doorstep {
    /// Just outside the wall.
    pub point: Point3<f64>,
    /// The spot at which the path ends.
    pub spot: usize,
}

pub(super) fn find(
    building: &Building,
    footways: &Footways,
    map: &Network,
    carriageway: &Carriageway,
) -> Option<Doorstep> {
    let spots = footways.nearest(building.centre()).take(CANDIDATES);
    spots
        .filter(|&spot| !footways.is_remote(spot) && footways.within_reach(spot).len() >= SMALLEST_PATCH)
        .find_map(|spot| {
            let pavement = footways.spot(spot)?;
            let ways = building.walls().map(|wall| way_to(pavement.coords.xy(), wall));
            let way = ways.min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()))?;
            let point = pavement + (way * (1.0 - STEP / way.norm().max(STEP))).push(0.0);
            let is_near = distance(point, pavement) < LONGEST_PATH && !map.walls().hide(point, pavement);
            (is_near && carriageway.room_between(pavement, point, ROOM).is_some())
                .then_some(Doorstep { point, spot })
        })
}
