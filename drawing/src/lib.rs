//! A map as painted shapes: asphalt, pavements, markings, houses and lights, for any viewer to show.
//!
//! ```
//! use ca2rve_drawing::{Bridges, Drawing};
//! use ca2rve_road_network::Network;
//!
//! let town = Network::town()?;
//! let drawing = Drawing::new(&town, &Bridges::new(&town));
//! for sheet in &drawing.sheets {
//!     println!(r#"<path stroke="{}" d="{}"/>"#, sheet.style.colour, sheet.path);
//! }
//! assert!(!drawing.signals.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bridges;
mod houses;
mod markings;
mod paint;
mod scenery;
mod shape;
mod surfaces;
mod verges;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;

pub use bridges::Bridges;
use ca2rve::people::Storey;
use ca2rve_road_network::{Building, Network, Vector2};
use ca2rve_simulation::Simulation;
pub use markings::Signal;
pub use paint::Style;
use paint::{GROUND, Paint};
pub use scenery::Scenery;
use serde::Serialize;

/// A place in the plane, in metres.
pub type Point = Vector2<f64>;

/// Shapes are grouped by squares of this size, so that a viewer can skip those out of sight.
const TILE: f64 = 150.0;

/// Shapes of one paint that lie near each other.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Sheet {
    /// 0 is the ground, and higher ones are bridges.
    pub tier: u8,
    /// How they are painted.
    pub style: Style,
    bounds: Bounds,
    /// SVG path data.
    pub path: String,
}

/// West, south, east and north.
type Bounds = [f64; 4];
const NOWHERE: Bounds = [f64::MAX, f64::MAX, f64::MIN, f64::MIN];

fn widened([west, south, east, north]: Bounds, point: Point) -> Bounds {
    [west.min(point.x), south.min(point.y), east.max(point.x), north.max(point.y)]
}

/// All 0 without any points.
fn bounds_of(points: impl Iterator<Item = Point>) -> Bounds {
    Some(points.fold(NOWHERE, widened)).filter(|&it| it != NOWHERE).unwrap_or_default()
}

fn middle_of([west, south, east, north]: Bounds) -> Point {
    Point::new(west.midpoint(east).round(), south.midpoint(north).round())
}

fn lane_points(map: &Network) -> impl Iterator<Item = Point> {
    let nodes = map.segments().flat_map(|(_, segment)| segment.line().nodes());
    nodes.map(|(_, node)| node.position().coords.xy())
}

/// The map's own, or else a backdrop.
fn buildings_of(simulation: &Simulation) -> Cow<'_, [Building]> {
    let map = simulation.map();
    // Where the scene has something of its own, a backdrop would be taken for more of that.
    let is_bare =
        map.buildings().is_empty() && simulation.props().next().is_none() && simulation.floor().is_none();
    if is_bare { map.houses().into() } else { map.buildings().into() }
}

/// Everything is in metres from `origin`, since viewers draw in single precision.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Drawing {
    /// A point amid the map, in the map's own coordinates.
    pub origin: [f64; 2],
    /// West, south, east and north.
    pub bounds: Bounds,
    /// The colour beneath all sheets, as in CSS.
    pub ground: &'static str,
    /// In the order of painting.
    pub sheets: Vec<Sheet>,
    /// The traffic lights.
    pub signals: Vec<Signal>,
    /// Whether it has houses that are only for show.
    backdrop: bool,
}

impl Drawing {
    /// That of a map alone.
    pub fn new(map: &Network, bridges: &Bridges) -> Self {
        Self::of_roads(map, bridges, (map.buildings(), false), None)
    }

    /// That of a simulation's map and floor. A map without buildings gets houses for show.
    pub fn of_run(simulation: &Simulation, bridges: &Bridges) -> Self {
        let buildings = buildings_of(simulation);
        Self::of_roads(
            simulation.map(),
            bridges,
            (&buildings, simulation.building_count() == 0),
            simulation.floor(),
        )
    }

    fn of_roads(
        map: &Network,
        bridges: &Bridges,
        (buildings, is_backdrop): (&[Building], bool),
        floor: Option<&Storey>,
    ) -> Self {
        let mesh = floor.map(|it| it.open_grounds().mesh());
        let walls =
            || mesh.into_iter().flat_map(|it| it.walls()).map(|wall| wall.ends().map(|end| end.coords));
        let points = lane_points(map).chain(walls().flatten());
        let drawing = Self::round(points, |canvas| {
            houses::paint(canvas, buildings, is_backdrop);
            mesh.iter()
                .flat_map(|it| it.triangles())
                .for_each(|it| canvas.area(0, Paint::Floor, it.map(|corner| corner.coords).into()));
            floor.iter().flat_map(|it| it.exits()).for_each(|(_, it)| {
                canvas.area(0, Paint::Exit, it.iter().map(|corner| corner.coords).collect())
            });
            walls().for_each(|wall| canvas.line(0, Paint::Wall, &wall));
            surfaces::paint(canvas, map, bridges);
            markings::paint(canvas, map, bridges);
        });
        let ground = if floor.is_some() && map.roads().len() == 0 { paint::OUTSIDE } else { GROUND };
        let backdrop = is_backdrop && !buildings.is_empty();
        Self { signals: markings::signals(map, drawing.origin.into()), backdrop, ground, ..drawing }
    }

    /// Floors and walls. Without a floor, all the ground is one. The bounds hold `others` too.
    #[doc(hidden)]
    pub fn of_rooms(
        floors: &[Vec<[f64; 2]>],
        walls: &[Vec<[f64; 2]>],
        others: impl Iterator<Item = Point>,
    ) -> Self {
        let points = |shape: &Vec<[f64; 2]>| shape.iter().copied().map(Point::from).collect::<Vec<_>>();
        let all = floors.iter().chain(walls).flat_map(points).chain(others);
        let drawing = Self::round(all, |canvas| {
            floors.iter().for_each(|floor| canvas.area(0, Paint::Floor, points(floor)));
            walls.iter().for_each(|wall| canvas.line(0, Paint::Wall, &points(wall)));
        });
        Self {
            ground: if floors.is_empty() { Paint::Floor.style().colour } else { paint::OUTSIDE },
            ..drawing
        }
    }

    /// What `paint` draws, with its origin amid `points`.
    fn round(points: impl Iterator<Item = Point>, paint: impl FnOnce(&mut Canvas)) -> Self {
        let bounds @ [west, south, east, north] = bounds_of(points);
        let origin = middle_of(bounds);
        let mut canvas = Canvas { origin, sheets: BTreeMap::new(), shapes: None };
        paint(&mut canvas);
        Self {
            origin: origin.into(),
            bounds: [west - origin.x, south - origin.y, east - origin.x, north - origin.y],
            ground: GROUND,
            sheets: canvas.sheets.into_values().collect(),
            signals: Vec::new(),
            backdrop: false,
        }
    }

    /// Widens the bounds to hold a point.
    #[doc(hidden)]
    pub fn take_in(&mut self, x: f64, y: f64) {
        self.bounds = widened(self.bounds, Point::new(x, y));
    }
}

struct Canvas {
    origin: Point,
    sheets: BTreeMap<(u8, Paint, [i64; 2]), Sheet>,
    /// If it is there, it takes the shapes as points, in the place of the sheets.
    shapes: Option<BTreeMap<Paint, Vec<Vec<[f64; 2]>>>>,
}

impl Canvas {
    fn line(&mut self, tier: u8, paint: Paint, points: &[Point]) {
        self.trace(tier, paint, points, "");
    }

    /// All areas wind the same way, since opposite ones would cancel where they overlap.
    fn area(&mut self, tier: u8, paint: Paint, mut points: Vec<Point>) {
        let Some(&first) = points.first() else { return };
        if points.windows(2).map(|pair| (pair[0] - first).perp(&(pair[1] - first))).sum::<f64>() < 0.0 {
            points.reverse();
        }
        self.trace(tier, paint, &points, "Z");
    }

    fn trace(&mut self, tier: u8, paint: Paint, points: &[Point], end: &str) {
        let [first, _, ..] = points else { return };
        let points =
            shape::simplified(points).into_iter().map(|point| (point - self.origin).map(centimetres));
        if let Some(shapes) = &mut self.shapes {
            return shapes.entry(paint).or_default().push(points.map(Into::into).collect());
        }
        let tile = (first - self.origin).map(|metres| (metres / TILE).floor() as i64).into();
        let blank = || Sheet { tier, style: paint.style(), bounds: NOWHERE, path: String::new() };
        let sheet = self.sheets.entry((tier, paint, tile)).or_insert_with(blank);
        for (index, point) in points.enumerate() {
            sheet.bounds = widened(sheet.bounds, point);
            write!(sheet.path, "{}{} {}", if index == 0 { 'M' } else { ' ' }, point.x, point.y).ok();
        }
        sheet.path.push_str(end);
    }
}

/// Metres, rounded to the centimetre.
fn centimetres(metres: f64) -> f64 {
    (metres * 100.0).round() / 100.0
}
