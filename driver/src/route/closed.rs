//! The closed lanes that a driver knows of.

use ca2rve_road_network::{Access, Network, RoadId, SegmentId};
use ca2rve_traffic::protocol::Closure;

/// A driver remembers so many, for so many metres.
const MOST: usize = 16;
const REMEMBERED: f64 = 5000.0;

/// Each with the odometer reading at which it was first seen.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Closed(Vec<(Closure, f64)>);

impl Closed {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn has(&self, lane: SegmentId) -> bool {
        self.0.iter().any(|(known, _)| known.lane == lane)
    }

    /// The metres along `lane` at which it is closed.
    pub fn place_on(&self, lane: SegmentId) -> Option<f64> {
        self.0.iter().find(|(known, _)| known.lane == lane).map(|(known, _)| known.s.into())
    }

    /// Returns whether it is news.
    pub fn add(&mut self, closure: Closure, odometer: f64) -> bool {
        let is_news = !self.has(closure.lane);
        if is_news {
            self.0.drain(..self.0.len().saturating_sub(MOST - 1));
            self.0.push((closure, odometer));
        }
        is_news
    }

    /// Drops those that are long past or `is_gone`, and returns whether there were any.
    pub fn forget(&mut self, odometer: f64, is_gone: impl Fn(&Closure) -> bool) -> bool {
        let before = self.0.len();
        self.0.retain(|(known, since)| odometer < since + REMEMBERED && !is_gone(known));
        self.0.len() < before
    }
}

/// The lanes that one driver may enter.
#[derive(Clone, Copy)]
pub(crate) struct Allowed<'a> {
    pub users: Access,
    pub closed: &'a Closed,
}

impl Allowed<'_> {
    #[inline]
    pub fn admits(&self, map: &Network, lane: SegmentId) -> bool {
        map[lane].permissions().admits(self.users) && !self.closed.has(lane)
    }

    /// For the router: infinite for a road that cannot be entered.
    #[inline]
    pub fn delay(&self, map: &Network, road: RoadId) -> f64 {
        let is_open = self.closed.is_empty() || map[road].lanes().iter().any(|&lane| self.admits(map, lane));
        if is_open { 0.0 } else { f64::INFINITY }
    }
}
