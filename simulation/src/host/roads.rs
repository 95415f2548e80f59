//! Roads as an engine has them: splines in its own axes, from code or from a `.roads` file.

use ca2rve::road_network::{Network, Side, Spline, Splines};
use serde::{Deserialize, Serialize};

use super::individual::refusal;
use super::{Axes, Space};
use crate::SimulationError;

const VERSION: u32 = 1;

/// [`Splines`] whose points are in an engine's axes and units, with its origin at that of the map.
/// Widths and speeds are in metres all the same.
///
/// ```
/// use ca2rve_simulation::host::{Axes, Roads, Spline};
///
/// let mut roads = Roads::new(Axes::Unity);
/// roads.roads.push(Spline::new("high street", [[-100.0, 0.0, 0.0], [100.0, 0.0, 0.0]]));
/// roads.roads.push(Spline::new("hill road", [[0.0, 0.0, 0.0], [0.0, 0.0, 20.0], [30.0, 8.0, 120.0]]));
/// assert_eq!(roads.build()?.junctions().len(), 1);
/// # Ok::<(), ca2rve_simulation::SimulationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Roads {
    version: Version,
    /// Those of all points. The default is the map's.
    #[serde(default)]
    pub axes: Axes,
    /// The side that traffic keeps to. The default is the right.
    #[serde(default = "right")]
    pub side: Side,
    /// The splines.
    pub roads: Vec<Spline>,
    /// The junctions that have lights, whatever their size.
    #[serde(default)]
    pub lights: Vec<[f64; 3]>,
    /// Those that have none.
    #[serde(default)]
    pub no_lights: Vec<[f64; 3]>,
}

fn right() -> Side {
    Side::Right
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
struct Version(u32);

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        (version == VERSION)
            .then_some(Self(version))
            .ok_or(format!("this release reads version {VERSION}, and not {version}"))
    }
}

impl Roads {
    /// None yet, for right-hand traffic.
    pub fn new(axes: Axes) -> Self {
        let (roads, lights, no_lights) = Default::default();
        Self { version: Version(VERSION), axes, side: right(), roads, lights, no_lights }
    }

    /// Reads the text of a `.roads` file.
    ///
    /// # Errors
    /// With the line of a key or a value that is wrong, or if it is of a later version.
    #[cfg(feature = "scenario")]
    pub fn from_toml(text: &str) -> Result<Self, SimulationError> {
        #[derive(Deserialize)]
        struct Header {
            #[expect(dead_code, reason = "a later version is named before any key that is new in it")]
            version: Version,
        }
        toml::from_str::<Header>(text).and_then(|_| toml::from_str(text)).map_err(|cause| {
            let line = cause
                .span()
                .and_then(|span| text.get(..span.start))
                .map_or(1, |before| before.matches('\n').count() + 1);
            refusal(format_args!("line {line}: {}", crate::scenario::with_suggestion(cause.message())))
        })
    }

    /// The text of a `.roads` file.
    ///
    /// # Errors
    /// None in practice: the result is that of the encoder.
    #[cfg(feature = "scenario")]
    pub fn to_toml(&self) -> Result<String, SimulationError> {
        toml::to_string(self).map_err(refusal)
    }

    /// The map.
    ///
    /// # Errors
    /// As for [`Splines::build`], which counts the junctions with lights first.
    pub fn build(&self) -> Result<Network, SimulationError> {
        let on_map = |&point: &[f64; 3]| Space::from(self.axes).to_map(point).into();
        let mut splines = Splines::new(self.side);
        for mut road in self.roads.iter().cloned() {
            road.points = road.points.iter().map(on_map).collect();
            splines = splines.road(road);
        }
        for (points, has_lights) in [(&self.lights, true), (&self.no_lights, false)] {
            splines =
                points.iter().fold(splines, |splines, point| splines.lights_at(on_map(point), has_lights));
        }
        splines.build().map_err(refusal)
    }
}
