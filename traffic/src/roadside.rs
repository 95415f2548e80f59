//! Things beside the road: props that block the view, and signs.

use ca2rve_decision::{Error, within};
use ca2rve_road_network::{Network, SegmentId};
use nalgebra::{Point3, Vector2};

/// How far a sign stands from the edge of its lane.
const SIGN_SETBACK: f64 = 1.0;
/// Bodies whose heights differ by more pass over each other.
const HEADROOM: f64 = 2.5;

pub(super) fn placed(point: Point3<f64>) -> Result<Point3<f64>, Error> {
    point.iter().try_for_each(|&coordinate| within("a coordinate", coordinate, -1e8..=1e8).map(drop))?;
    Ok(point)
}

/// An upright box that blocks the view, such as a building, a tree or a bus in a bay. It hides
/// whatever is lower than itself. Traffic does not steer round it: for that see
/// [`Obstacle`](crate::Obstacle).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Prop {
    pub(crate) centre: Point3<f64>,
    pub(crate) axis: Vector2<f64>,
    pub(crate) size: [f64; 3],
}

impl Prop {
    /// A box that stands on `centre`, with its length along `heading`. `size` is its length, width
    /// and height.
    ///
    /// # Errors
    /// If a number is not finite, or a side is not 0.01 to 1,000 m.
    pub fn new(centre: Point3<f64>, heading: f64, size: [f64; 3]) -> Result<Self, Error> {
        let (sin, cos) = libm::sincos(within("the heading", heading, -1e3..=1e3)?);
        size.iter().try_for_each(|&side| within("a side of a prop", side, 0.01..=1000.0).map(drop))?;
        Ok(Self { centre: placed(centre)?, axis: Vector2::new(cos, sin), size })
    }

    /// The centre of its footprint.
    pub fn centre(&self) -> Point3<f64> {
        self.centre
    }

    /// The unit direction of its length.
    pub fn axis(&self) -> Vector2<f64> {
        self.axis
    }

    /// Its length, width and height.
    pub fn size(&self) -> [f64; 3] {
        self.size
    }

    /// Whether the two footprints come within about `margin` of each other, on one level.
    #[doc(hidden)]
    pub fn touches(&self, other: &Self, margin: f64) -> bool {
        let offset = other.centre - self.centre;
        let meet =
            |axis: Vector2<f64>| offset.xy().dot(&axis).abs() < self.reach(axis) + other.reach(axis) + margin;
        let both = |axis: Vector2<f64>| meet(Vector2::new(-axis.y, axis.x)) && meet(axis);
        offset.z.abs() < HEADROOM && both(self.axis) && both(other.axis)
    }

    /// About how far apart the two footprints are. It is negative where they overlap.
    #[doc(hidden)]
    pub fn separation(&self, other: &Self) -> f64 {
        let axes = [self.axis, other.axis].into_iter().flat_map(|axis| [axis, Vector2::new(-axis.y, axis.x)]);
        let offset = (other.centre - self.centre).xy();
        axes.map(|axis| offset.dot(&axis).abs() - self.reach(axis) - other.reach(axis))
            .fold(f64::MIN, f64::max)
    }

    /// How far it reaches from its centre along the unit vector `axis`.
    #[inline]
    fn reach(&self, axis: Vector2<f64>) -> f64 {
        (self.size[0] * self.axis.dot(&axis).abs() + self.size[1] * self.axis.perp(&axis).abs()) / 2.0
    }

    /// A box of a vehicle's height, whose numbers are known to be sound.
    #[doc(hidden)]
    pub fn flat(centre: Point3<f64>, axis: Vector2<f64>, [length, width]: [f64; 2]) -> Self {
        Self { centre, axis, size: [length, width, 1.5] }
    }

    /// The points that stand for it in a test of sight from `eye`: the nearest, and its corners, just inside.
    #[inline]
    pub(crate) fn points_from(&self, eye: Point3<f64>) -> impl Iterator<Item = Point3<f64>> + use<> {
        let (centre, axis, left) = (self.centre, self.axis, Vector2::new(-self.axis.y, self.axis.x));
        let ([along, aside], offset) = ([0.49 * self.size[0], 0.49 * self.size[1]], (eye - centre).xy());
        let nearest = (axis.dot(&offset).clamp(-along, along), left.dot(&offset).clamp(-aside, aside));
        [nearest, (along, aside), (along, -aside), (-along, aside), (-along, -aside)]
            .into_iter()
            .map(move |(along, aside)| centre + (axis * along + left * aside).push(0.0))
    }

    /// Half of its diagonal.
    pub(crate) fn radius(&self) -> f64 {
        Vector2::new(self.size[0], self.size[1]).norm() / 2.0
    }

    /// The direction away from the footprint at `point`, and the distance from it, which is 0 inside.
    #[doc(hidden)]
    pub fn outward(&self, point: Point3<f64>) -> (Vector2<f64>, f64) {
        let (offset, left) = ((point - self.centre).xy(), Vector2::new(-self.axis.y, self.axis.x));
        let beyond = |axis: Vector2<f64>, side: f64| {
            axis * (axis.dot(&offset) - axis.dot(&offset).clamp(-side / 2.0, side / 2.0))
        };
        let gap = beyond(self.axis, self.size[0]) + beyond(left, self.size[1]);
        (gap.try_normalize(1e-9).unwrap_or(left * left.dot(&offset).signum()), gap.norm())
    }
}

/// A speed limit that is not on the map, so that only drivers who see the sign keep to it. It holds
/// to the next sign or the end of the road.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SpeedSign {
    pub(crate) lane: SegmentId,
    pub(crate) s: f64,
    limit: f64,
    position: Point3<f64>,
}

impl SpeedSign {
    /// A sign for all lanes of the road of `lane`, `s` metres along that lane, at the kerb.
    ///
    /// # Errors
    /// If `lane` is not a lane of `map`, `s` is not on it, or `limit` is not 0.5 to 100 m/s.
    pub fn new(map: &Network, lane: SegmentId, s: f64, limit: f64) -> Result<Self, Error> {
        let road = map.segment(lane).and_then(|segment| segment.road());
        let road = road.ok_or_else(|| Error::misplaced(map.name(lane), "it is not a lane of this map"))?;
        let s = within("the place on the lane", s, 0.0..=map[lane].length())?;
        let outermost = map[map[road].lanes()[0]].line();
        let abreast = outermost.project(map[lane].line().at(s).0).0;
        let (point, along) = outermost.at(abreast);
        let aside = map.driving_side().sign() * (outermost.width_at(abreast) / 2.0 + SIGN_SETBACK);
        let position = point + Vector2::new(-along.y, along.x).push(0.0) * aside;
        Ok(Self { lane, s, limit: within("the speed limit", limit, 0.5..=100.0)?, position })
    }

    /// The limit in m/s.
    pub fn limit(&self) -> f64 {
        self.limit
    }

    /// Where it stands.
    pub fn position(&self) -> Point3<f64> {
        self.position
    }
}
