//! A map from the centre lines of an engine's roads.

mod axis;
mod crossings;
mod junctions;

use std::collections::BTreeSet;

use self::axis::Axis;
use self::junctions::{Piece, Plan};
use super::streets::{self, Arm, LANE_WIDTH, Street};
use crate::builder::TOWN_SPEED;
use crate::{Network, NetworkBuilder, NetworkError, Point3, Side, Sign};

/// The most metres of all splines together.
const LONGEST: f64 = 2e6;
/// A point names the junction whose middle is within so many metres.
const NAMES_JUNCTION: f64 = 25.0;

/// One road, along the middle of its carriageway.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Spline {
    /// Its name in errors. Its roads are `NAME.0`, `NAME.1` and so on from junction to junction, with a minus in front for
    /// the way back, and their lanes end in `_0`, `_1` and so on from the kerb.
    pub name: String,
    /// Metres east, north and up. A centripetal Catmull-Rom curve goes through them, so sample any other kind finely.
    pub points: Vec<[f64; 3]>,
    /// How many lanes run the way of the points, and how many back, up to 8. The default is 1 and 1.
    pub lanes: [usize; 2],
    /// From 2 to 6 m. The default is 3.5.
    pub lane_width: f64,
    /// From 1 to 100 m/s. The default is 50 km/h.
    pub speed_limit: f64,
    /// Whether each direction has a sidewalk at its kerb, as by default.
    pub sidewalks: bool,
    /// The last point leads on to the first. It does so too if the two are the same.
    pub closed: bool,
    /// Other roads give way to it. Among equals they give way to one with more lanes, and otherwise to the kerb side.
    pub priority: bool,
}

impl Default for Spline {
    fn default() -> Self {
        Self::new("", [])
    }
}

impl Spline {
    /// A two-way street.
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = [f64; 3]>) -> Self {
        Self {
            name: name.into(),
            points: points.into_iter().collect(),
            lanes: [1, 1],
            lane_width: LANE_WIDTH,
            speed_limit: TOWN_SPEED,
            sidewalks: true,
            closed: false,
            priority: false,
        }
    }

    fn half_width(&self) -> f64 {
        (self.lanes[0] + self.lanes[1]) as f64 * self.lane_width / 2.0
    }

    fn rank(&self) -> (bool, usize) {
        (self.priority, self.lanes[0].max(self.lanes[1]))
    }

    fn fault(&self, cause: impl Into<String>) -> NetworkError {
        NetworkError::invalid(format!("road {:?}", self.name), cause)
    }
}

/// Makes a [`Network`] of [`Spline`]s. A junction arises wherever two cross on one level, or one ends on another.
/// Traffic leaves the map at an end that meets nothing.
///
/// ```
/// use ca2rve_road_network::{Side, Spline, Splines};
///
/// let mut avenue = Spline::new("avenue", [[-200.0, 0.0, 0.0], [0.0, 10.0, 0.0], [200.0, 0.0, 0.0]]);
/// avenue.lanes = [2, 2];
/// let street = Spline::new("street", [[0.0, -150.0, 0.0], [0.0, 150.0, 0.0]]);
/// let map = Splines::new(Side::Right).road(avenue).road(street).build()?;
/// assert_eq!((map.junctions().len(), map.signal_plans().len()), (1, 1));
/// assert!(map.segment_named("-avenue.1_1").is_some());
/// # Ok::<(), ca2rve_road_network::NetworkError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Splines {
    side: Side,
    roads: Vec<Spline>,
    lights: Vec<([f64; 3], bool)>,
}

impl Splines {
    /// No roads yet, for traffic that keeps to `side`.
    pub fn new(side: Side) -> Self {
        Self { side, roads: Vec::new(), lights: Vec::new() }
    }

    /// Adds a road.
    pub fn road(mut self, spline: Spline) -> Self {
        self.roads.push(spline);
        self
    }

    /// Sets whether the junction at `point` has lights. By default those have them in which four or more arms meet, and one
    /// has several lanes in a direction.
    pub fn lights_at(mut self, point: [f64; 3], has_lights: bool) -> Self {
        self.lights.push((point, has_lights));
        self
    }

    /// Lays out lanes, sidewalks, junctions, turns and lights.
    ///
    /// # Errors
    /// With the name of a road that has a figure out of range, bends too tightly for its width, is steeper than 50%, or
    /// runs along another. All together are at most 2,000 km long.
    pub fn build(&self) -> Result<Network, NetworkError> {
        let axes = self.axes()?;
        let plan = Plan::of(&axes, &crossings::find(&axes))?;
        crossings::check_clearance(&plan.pieces)?;
        let (mut builder, mut arms) = (NetworkBuilder::new(self.side), vec![Vec::new(); plan.junctions]);
        plan.left_out.iter().for_each(|(name, cause)| builder.warn(format!("road {name:?}"), cause));
        for row in plan.pieces.chunk_by(|a, b| a.spline().name == b.spline().name) {
            for (number, piece) in row.iter().enumerate() {
                let Spline { ref name, lanes, lane_width, speed_limit, sidewalks, .. } = *piece.spline();
                let street = Street { lanes, lane_width, speed_limit, sidewalks, sign: None };
                let names = [format!("{name}.{number}"), format!("-{name}.{number}")];
                for (end, arm) in street.lay(&mut builder, names, &piece.stations()).into_iter().enumerate() {
                    piece.junctions[end]
                        .into_iter()
                        .for_each(|at| arms[at].push((piece, piece.end(end), arm.clone())));
                }
            }
        }
        arms.retain(|arms| arms.len() > 1);
        let middle = |arms: &Vec<(_, Point3<f64>, _)>| {
            arms.iter().fold(Point3::origin(), |sum, (_, end, _)| sum + end.coords / arms.len() as f64)
        };
        let lights = self.lights_among(&arms.iter().map(middle).collect::<Vec<_>>())?;
        for (number, (arms, lights)) in arms.into_iter().zip(lights).enumerate() {
            let is_large = arms.len() > 3 && arms.iter().any(|(piece, ..)| piece.spline().rank().1 > 1);
            let junction = streets::join(&mut builder, format!("junction.{number}"), &signed(arms));
            if lights.unwrap_or(is_large) {
                builder.signalize(junction);
            }
        }
        builder.build()
    }

    fn axes(&self) -> Result<Vec<Axis<'_>>, NetworkError> {
        let (mut names, mut length, mut axes) = (BTreeSet::new(), 0.0, Vec::new());
        for (number, spline) in (1..).zip(&self.roads) {
            if spline.name.is_empty() || spline.name.starts_with('-') {
                let cause = "it needs a name, which does not begin with a minus";
                return Err(NetworkError::invalid(format!("road number {number}"), cause));
            } else if !names.insert(&spline.name) {
                return Err(spline.fault("another road has that name"));
            }
            let axis = Axis::new(spline)?;
            length += axis.length();
            if length > LONGEST {
                return Err(spline.fault("with it the roads are over the limit of 2,000 km"));
            }
            axes.push(axis);
        }
        Ok(axes)
    }

    /// What has been said of the lights at each of these junctions.
    fn lights_among(&self, middles: &[Point3<f64>]) -> Result<Vec<Option<bool>>, NetworkError> {
        let mut lights = vec![None; middles.len()];
        for (number, &(point, has_lights)) in (1..).zip(&self.lights) {
            let distances = middles.iter().map(|middle| (middle - Point3::from(point)).norm()).enumerate();
            let nearest = distances.filter(|it| it.1 < NAMES_JUNCTION).min_by(|a, b| a.1.total_cmp(&b.1));
            let cause = || {
                NetworkError::invalid(format!("junction number {number}"), "no roads meet within 25 m of it")
            };
            lights[nearest.ok_or_else(cause)?.0] = Some(has_lights);
        }
        Ok(lights)
    }
}

/// The arms with their signs, where they differ in rank.
fn signed(arms: Vec<(&Piece<'_>, Point3<f64>, Arm)>) -> Vec<Arm> {
    let ranks: BTreeSet<_> = arms.iter().map(|(piece, ..)| piece.spline().rank()).collect();
    let highest = ranks.last().filter(|_| ranks.len() > 1 && arms.len() > 2);
    let sign = |piece: &Piece<'_>| {
        highest.map(|&it| if piece.spline().rank() == it { Sign::Priority } else { Sign::GiveWay })
    };
    arms.into_iter().map(|(piece, _, arm)| Arm { sign: sign(piece), ..arm }).collect()
}
