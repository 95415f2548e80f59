//! Places where people on foot have right of way.

use crate::line::left_of;
use crate::{Access, Network, NetworkError, Point3};

/// A lane that lies this much higher or lower passes over or under a crosswalk.
const SAME_LEVEL: f64 = 2.5;

/// A marked crossing without lights, straight from kerb to kerb.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Crosswalk {
    pub(crate) ends: [Point3<f64>; 2],
    pub(crate) width: f64,
}

impl Crosswalk {
    /// The middle of each end.
    pub fn ends(&self) -> [Point3<f64>; 2] {
        self.ends
    }

    /// Its extent along the road.
    pub fn width(&self) -> f64 {
        self.width
    }

    /// The distance from end to end.
    pub fn length(&self) -> f64 {
        (self.ends[1] - self.ends[0]).xy().norm()
    }

    /// The point of its middle line `s` metres from the first end. It runs on past both ends.
    pub fn at(&self, s: f64) -> Point3<f64> {
        self.ends[0] + (self.ends[1] - self.ends[0]) * (s / self.length())
    }

    /// How far `point` is from the markings in plan view: 0 on them.
    pub fn distance_to(&self, point: Point3<f64>) -> f64 {
        let (s, lateral) = self.locate(point);
        let beyond = (-s).max(s - self.length()).max(0.0);
        libm::hypot(beyond, (lateral.abs() - self.width / 2.0).max(0.0))
    }

    fn locate(&self, point: Point3<f64>) -> (f64, f64) {
        let (along, offset) =
            ((self.ends[1] - self.ends[0]).xy() / self.length(), (point - self.ends[0]).xy());
        (offset.dot(&along), offset.dot(&left_of(along)))
    }

    pub(crate) fn check(&self) -> Result<(), NetworkError> {
        let placed = self.ends.iter().flat_map(|end| end.iter()).all(|coordinate| coordinate.abs() < 1e8);
        if placed && (0.1..=200.0).contains(&self.length()) && (0.1..=50.0).contains(&self.width) {
            return Ok(());
        }
        let place = format!("the crosswalk at {:.1}, {:.1}", self.ends[0].x, self.ends[0].y);
        Err(NetworkError::invalid(place, "it must be 0.1 to 200 m long and 0.1 to 50 m wide"))
    }
}

/// Notes each crosswalk on the segments whose centre lines cross it.
pub(crate) fn derive(network: &mut Network) {
    for crosswalk in network.crosswalks().to_vec() {
        let (middle, length) = (crosswalk.at(crosswalk.length() / 2.0), crosswalk.length());
        for near in network.lanes_near(middle, length / 2.0 + 1.0, Access::ANY_VEHICLE) {
            let segment = &mut network.segments[near.segment.index()];
            let nodes = || segment.line.nodes().map(|(s, node)| (s, crosswalk.locate(node.position()).1));
            let crossings = nodes().zip(nodes().skip(1)).filter(|((_, a), (_, b))| (*a < 0.0) != (*b < 0.0));
            let on_markings = |&s: &f64| {
                let point = segment.line.at(s).0;
                crosswalk.distance_to(point) < 0.1 && (point.z - middle.z).abs() < SAME_LEVEL
            };
            let found =
                crossings.map(|((from, a), (to, b))| from + (to - from) * a / (a - b)).find(on_markings);
            segment.crosswalks.extend(found.map(|s| (s, crosswalk)));
        }
    }
}
