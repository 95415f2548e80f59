//! Things beside the road: props that block the view, signs, and people on foot.

use nalgebra::{Point3, Vector2};

use crate::Error;
use crate::error::within;
use crate::road_network::{Network, SegmentId};

/// How far a sign stands from the edge of its lane.
const SIGN_SETBACK: f64 = 1.0;

fn placed(point: Point3<f64>) -> Result<Point3<f64>, Error> {
    point.iter().try_for_each(|&coordinate| within("a coordinate", coordinate, -1e8..=1e8).map(drop))?;
    Ok(point)
}

/// An upright box that blocks the view, such as a building, a tree or a bus in a bay. It hides
/// whatever is lower than itself. Traffic does not steer round it: for that see
/// [`Obstacle`](super::Obstacle).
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
        let road = road.ok_or_else(|| Error::Misplaced {
            lane: map.name(lane).into(),
            cause: "it is not a lane of this map",
        })?;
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

/// A person on foot at one moment, as drivers can see them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Walker {
    position: Point3<f64>,
    velocity: Vector2<f64>,
    pub(crate) height: f64,
}

impl Walker {
    /// The width of a person, in metres.
    pub const WIDTH: f64 = 0.5;

    /// An adult, who is seen over the roofs of cars.
    ///
    /// # Errors
    /// If a coordinate is not finite, or the speed is over 15 m/s.
    pub fn new(position: Point3<f64>, velocity: Vector2<f64>) -> Result<Self, Error> {
        within("a walker's speed", velocity.norm(), 0.0..=15.0)?;
        Ok(Self { position: placed(position)?, velocity, height: 1.75 })
    }

    /// The same person in another height. Cars hide anybody under 1.5 m.
    ///
    /// # Errors
    /// Outside 0.3 to 2.5 m.
    pub fn with_height(self, metres: f64) -> Result<Self, Error> {
        Ok(Self { height: within("a walker's height", metres, 0.3..=2.5)?, ..self })
    }

    /// Where they are.
    pub fn position(&self) -> Point3<f64> {
        self.position
    }

    /// Their velocity in plan view.
    pub fn velocity(&self) -> Vector2<f64> {
        self.velocity
    }
}
