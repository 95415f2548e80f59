//! The floor plan, which everybody knows.

use std::sync::Arc;

use ca2rve_crowd::{Floor, NavMesh};
use ca2rve_road_network::Network;
use rand::{Rng, RngExt};

use crate::{PeopleError, Point};

/// The room that a place to stroll to must have, in metres.
const ROOM: f64 = 0.4;
const TRIES: usize = 16;
/// How far beyond the outermost pavements fixtures can stand, in metres.
const MARGIN: f64 = 100.0;

/// Where one can walk. It says nothing of what is there. Clones share one mesh.
#[derive(Clone, Debug)]
pub struct Grounds {
    pub(crate) mesh: Arc<NavMesh>,
    least: Point,
    most: Point,
    /// With these, the mesh is only their bounds.
    streets: Option<Arc<Network>>,
}

impl Grounds {
    /// The grounds that `mesh` covers.
    pub fn new(mesh: impl Into<Arc<NavMesh>>) -> Self {
        let (mesh, far) = (mesh.into(), Point::new(f64::MAX, f64::MAX));
        let corners = mesh.walls().flat_map(|wall| wall.ends());
        let (least, most) = corners.fold((far, -far), |(least, most), it| (least.inf(&it), most.sup(&it)));
        Self { mesh, least, most, streets: None }
    }

    /// The pavements of `map`, among its buildings. A [`Wayfarer`](crate::street::Wayfarer) does the walking there.
    ///
    /// # Errors
    /// If it has no pavement, or is over 700 km across.
    pub fn of_streets(map: Arc<Network>) -> Result<Self, PeopleError> {
        let (far, margin) = (Point::new(f64::MAX, f64::MAX), nalgebra::Vector2::repeat(MARGIN));
        let spots = map.footways().spots().map(|it| it.xy());
        let (least, most) = spots.fold((far, -far), |(least, most), it| (least.inf(&it), most.sup(&it)));
        let bounds = NavMesh::new(&Floor::new().rectangle(least - margin, most + margin))?;
        Ok(Self { streets: Some(map), ..Self::new(bounds) })
    }

    /// Whether no wall stands between two points.
    pub fn in_sight(&self, a: nalgebra::Point2<f64>, b: nalgebra::Point2<f64>) -> bool {
        let on_the_ground = |it: Point| it.coords.push(f64::MIN).into();
        self.streets.as_ref().map_or_else(
            || self.mesh.in_sight(a, b),
            |map| !map.walls().hide(on_the_ground(a), on_the_ground(b)),
        )
    }

    /// The mesh.
    pub fn mesh(&self) -> &NavMesh {
        &self.mesh
    }

    /// The same, to share with a crowd.
    pub fn shared_mesh(&self) -> Arc<NavMesh> {
        self.mesh.clone()
    }

    /// A random place to stand, up to `reach` metres from `centre` along each axis. It gives up after
    /// a few tries.
    ///
    /// There is none for a centre that is not finite, or a reach that is negative or NaN.
    pub fn draw(
        &self,
        centre: impl Into<nalgebra::Point2<f64>>,
        reach: f64,
        rng: &mut dyn Rng,
    ) -> Option<nalgebra::Point2<f64>> {
        let centre: Point = centre.into();
        if !(centre.coords.sum().is_finite() && reach >= 0.0) {
            return None;
        }
        let (least, most) =
            (centre.map(|it| it - reach).sup(&self.least), centre.map(|it| it + reach).inf(&self.most));
        let mut between = |axis: usize| least[axis] + (most[axis] - least[axis]) * rng.random::<f64>();
        let point = (0..TRIES)
            .map(|_| Point::new(between(0), between(1)))
            .find(|&point| self.mesh.fits(point, ROOM))?;
        let Some(map) = &self.streets else { return Some(point) };
        Some(map.footways().spot(crate::street::spot_near(map, point.coords.push(0.0).into())?)?.xy())
    }
}
