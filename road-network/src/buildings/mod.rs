//! Buildings, which block sight and walking.

mod houses;
mod setback;
mod walls;

use std::sync::Arc;

pub(crate) use walls::way_to;
pub use walls::{Wall, Walls};

use crate::{Access, Network, NetworkError, Point3, Vector2};

/// No building is longer than this along either axis, or higher, in metres.
const LARGEST: f64 = 2000.0;
/// The height of one of which the map says nothing: two storeys and a roof.
const USUAL_HEIGHT: f64 = 8.0;

type Ring = Vec<[f64; 2]>;

/// What people go to a building for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Purpose {
    /// To live.
    #[default]
    Home,
    /// To work or learn.
    Work,
    /// To shop, and to work.
    Shop,
    /// To eat or meet, and to work.
    Leisure,
    /// Nothing, as to a shed.
    None,
}

/// An upright prism on an outline.
///
/// ```
/// use ca2rve_road_network::{Building, Network, Point3};
///
/// let mut map = Network::grid(2, 200.0)?;
/// map.set_buildings(vec![Building::new("mill", [[20.0, 20.0], [40.0, 20.0], [40.0, 40.0], [20.0, 40.0]])?]);
/// assert!(map.walls().hide(Point3::new(0.0, 60.0, 0.0), Point3::new(60.0, 0.0, 0.0)));
/// # Ok::<(), ca2rve_road_network::NetworkError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Building {
    name: Box<str>,
    rings: Vec<Ring>,
    ground: f64,
    height: f64,
    purpose: Purpose,
}

impl Building {
    /// A home that is 8 m high. The corners may run either way round.
    ///
    /// # Errors
    /// If there are fewer than three corners, one is not finite, or it is over 2 km long.
    pub fn new(name: &str, corners: impl IntoIterator<Item = [f64; 2]>) -> Result<Self, NetworkError> {
        let mut ring: Ring = corners.into_iter().collect();
        ring.dedup();
        if ring.len() > 1 && ring.first() == ring.last() {
            ring.pop();
        }
        if signed_area(&ring) < 0.0 {
            ring.reverse();
        }
        let purpose = Purpose::Home;
        let building =
            Self { name: name.into(), rings: vec![ring], ground: 0.0, height: USUAL_HEIGHT, purpose };
        building.check().map(|()| building)
    }

    /// Sets its height, within 2 to 2,000 m.
    pub fn with_height(self, metres: f64) -> Self {
        Self { height: if metres.is_nan() { self.height } else { metres.clamp(2.0, LARGEST) }, ..self }
    }

    /// Sets what it is for.
    pub fn with_purpose(self, purpose: Purpose) -> Self {
        Self { purpose, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), NetworkError> {
        let [least, most] = self.bounds();
        let cause = if self.rings.is_empty() || self.rings.iter().any(|ring| ring.len() < 3) {
            "it needs three corners or more"
        } else if !self.rings.iter().flatten().flatten().chain([&self.ground]).all(|it| it.abs() < 1e8) {
            "a coordinate is not a number within 100,000 km of the origin"
        } else if (most - least).max() > LARGEST || !(0.0..=LARGEST).contains(&self.height) {
            "it is over the limit of 2 km"
        } else {
            return Ok(());
        };
        Err(NetworkError::invalid(format!("building {}", self.name), cause))
    }

    /// The map's own name for it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its outlines, each with the inside on its left. A street that passes through it leaves several.
    pub fn outlines(&self) -> impl Iterator<Item = &[[f64; 2]]> {
        self.rings.iter().map(Vec::as_slice)
    }

    /// The two ends of each wall.
    #[doc(hidden)]
    pub fn walls(&self) -> impl Iterator<Item = [Vector2<f64>; 2]> + '_ {
        self.rings.iter().flat_map(|ring| sides(ring))
    }

    /// The middle of its bounds, on the ground. On a map that is at the level of the nearest lane.
    pub fn centre(&self) -> Point3<f64> {
        let [least, most] = self.bounds();
        ((least + most) / 2.0).push(self.ground).into()
    }

    /// In metres.
    pub fn height(&self) -> f64 {
        self.height
    }

    /// The ground that it covers, in m².
    pub fn area(&self) -> f64 {
        self.rings.iter().map(|ring| signed_area(ring)).sum()
    }

    /// What it is for.
    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    /// Whether `point` is inside, in plan view.
    pub fn contains(&self, point: Point3<f64>) -> bool {
        let point = point.coords.xy();
        let is_crossed = |&[a, b]: &[Vector2<f64>; 2]| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).perp(&(point - a)) > 0.0) == (b.y > a.y)
        };
        self.walls().filter(is_crossed).count() % 2 == 1
    }

    pub(crate) fn bounds(&self) -> [Vector2<f64>; 2] {
        let corners = self.rings.iter().flatten().map(|&corner| Vector2::from(corner));
        let nowhere = [f64::MAX, f64::MIN].map(Vector2::repeat);
        corners.fold(nowhere, |[least, most], it| [least.inf(&it), most.sup(&it)])
    }
}

fn sides(ring: &[[f64; 2]]) -> impl Iterator<Item = [Vector2<f64>; 2]> + '_ {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| [a.into(), b.into()])
}

fn signed_area(ring: &[[f64; 2]]) -> f64 {
    let origin = Vector2::from(ring.first().copied().unwrap_or_default());
    sides(ring).map(|[a, b]| (a - origin).perp(&(b - origin))).sum::<f64>() / 2.0
}

impl Network {
    /// Every building.
    pub fn buildings(&self) -> &[Building] {
        &self.layout.details.buildings
    }

    /// The walls of all buildings, indexed when they are first asked for.
    #[inline]
    #[doc(hidden)]
    pub fn walls(&self) -> &Arc<Walls> {
        self.walls.get_or_init(|| Arc::new(Walls::new(self.buildings())))
    }

    /// Replaces the buildings. Each is put on the level of the nearest lane, and cut back where it stands on a lane or a
    /// pavement. Returns how many were cut. One of which nothing is left is dropped.
    pub fn set_buildings(&mut self, mut buildings: Vec<Building>) -> usize {
        let mut cut = 0;
        buildings.retain_mut(|building| {
            // The search is in space, so the first only finds the level at which to search.
            for _ in 0..2 {
                let near = self.nearest_lane(building.centre(), Access::ANY_VEHICLE | Access::PEDESTRIAN);
                building.ground = near.map_or(0.0, |it| self[it.segment].line.at(it.s).0.z);
            }
            cut += usize::from(setback::clear_streets(building, self));
            !building.rings.is_empty()
        });
        self.layout.details.buildings = buildings;
        (self.walls, self.footways) = Default::default();
        cut
    }
}
