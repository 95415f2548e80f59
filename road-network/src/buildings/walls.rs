//! Lines of sight past buildings.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::Building;
use crate::{Point3, Vector2};

/// The side of a cell in metres, unless the map is so large that there would be over so many along one axis.
const CELL: f64 = 8.0;
const MOST_CELLS: f64 = 2048.0;

/// A wall from the grid's origin, in cells.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Wall {
    from: [f32; 2],
    span: [f32; 2],
    roof: f32,
}

/// The walls of a map's buildings. See [`Network::walls`](crate::Network::walls).
///
/// They are sorted into a grid row by row, so that those which a line can meet in one row lie side by side.
#[derive(Clone, Debug, Default)]
pub struct Walls {
    origin: Vector2<f64>,
    cells_per_metre: f64,
    /// The columns and the rows.
    size: [usize; 2],
    /// For each cell and one more, the index of its first wall.
    starts: Vec<u32>,
    walls: Vec<Wall>,
    bounds: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
}

impl Walls {
    pub(crate) fn new(buildings: &[Building]) -> Self {
        let bounds = |(index, it): (usize, &Building)| {
            let [least, most] = it.bounds();
            GeomWithData::new(Rectangle::from_corners(least.into(), most.into()), index)
        };
        let bounds = RTree::bulk_load(buildings.iter().enumerate().map(bounds).collect());
        if buildings.is_empty() {
            return Self::default();
        }
        let all: AABB<[f64; 2]> = bounds.root().envelope();
        let (origin, extent) =
            (Vector2::from(all.lower()), Vector2::from(all.upper()) - Vector2::from(all.lower()));
        let cells_per_metre = 1.0 / CELL.max(extent.max() / MOST_CELLS);
        let size = extent.map(|metres| (metres * cells_per_metre) as usize + 1).into();
        let mut grid = Self { origin, cells_per_metre, size, bounds, ..Self::default() };

        let mut listed = Vec::new();
        for building in buildings {
            for [from, to] in building.walls().map(|ends| ends.map(|it| grid.local(it))) {
                let roof = (building.ground + building.height) as f32;
                let wall = Wall { from, span: [to[0] - from[0], to[1] - from[1]], roof };
                listed.extend(grid.cells_under(from, to).flatten().map(|cell| (cell, wall)));
            }
        }
        listed.sort_by_key(|&(cell, _)| cell);
        grid.starts = vec![0; size[0] * size[1] + 1];
        listed.iter().for_each(|&(cell, _)| grid.starts[cell + 1] += 1);
        (1..grid.starts.len()).for_each(|cell| grid.starts[cell] += grid.starts[cell - 1]);
        grid.walls = listed.into_iter().map(|(_, wall)| wall).collect();
        grid
    }

    /// Whether the map has no building.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.walls.is_empty()
    }

    #[inline]
    fn local(&self, point: Vector2<f64>) -> [f32; 2] {
        let cells = (point - self.origin) * self.cells_per_metre;
        [cells.x as f32, cells.y as f32]
    }

    /// The rows or columns from `least` to `most`.
    #[inline]
    fn lines(&self, axis: usize, least: f32, most: f32) -> std::ops::Range<usize> {
        let line = |place: f32| (place as i32).clamp(0, self.size[axis] as i32) as usize;
        line(least)..line(most + 1.0)
    }

    /// For each row, the cells that a line touches.
    #[inline]
    fn cells_under(&self, a: [f32; 2], b: [f32; 2]) -> impl Iterator<Item = std::ops::Range<usize>> + '_ {
        /// More than rounding can move a line by.
        const SLACK: f32 = 0.002;
        let (low, high) = if a[1] < b[1] { (a, b) } else { (b, a) };
        let (slope, west, east) =
            ((high[0] - low[0]) / (high[1] - low[1]).max(1e-6), a[0].min(b[0]), a[0].max(b[0]));
        self.lines(1, low[1], high[1]).map(move |row| {
            let x_at = |edge: f32| low[0] + slope * (row as i32 as f32 + edge - low[1]);
            let (x, other) = (x_at(-SLACK), x_at(1.0 + SLACK));
            let columns = self.lines(0, x.min(other).max(west) - SLACK, x.max(other).min(east) + SLACK);
            row * self.size[0] + columns.start..row * self.size[0] + columns.end.max(columns.start)
        })
    }

    #[inline]
    fn in_cells(&self, cells: std::ops::Range<usize>) -> &[Wall] {
        &self.walls[self.starts[cells.start] as usize..self.starts[cells.end] as usize]
    }

    /// Whether a wall stands between two points. One that is below both, as seen from a bridge, does not count.
    #[inline]
    pub fn hide(&self, eye: Point3<f64>, target: Point3<f64>) -> bool {
        self.hide_again(eye, target, &mut None)
    }

    /// The same for lines that lie close together. `last` keeps the wall that hid the one before, which is tried first.
    #[doc(hidden)]
    #[inline]
    pub fn hide_again(&self, eye: Point3<f64>, target: Point3<f64>, last: &mut Option<Wall>) -> bool {
        let (a, b, level) =
            (self.local(eye.coords.xy()), self.local(target.coords.xy()), eye.z.min(target.z) as f32);
        let ray = [b[0] - a[0], b[1] - a[1]];
        let cross = |u: [f32; 2], v: [f32; 2]| u[0] * v[1] - u[1] * v[0];
        let is_met = |wall: &Wall| {
            let (offset, whole) = ([wall.from[0] - a[0], wall.from[1] - a[1]], cross(ray, wall.span));
            let (on_ray, on_wall) = (cross(offset, wall.span), cross(offset, ray));
            (on_wall * (whole - on_wall) >= 0.0) & (on_ray * (whole - on_ray) > 0.0) & (wall.roof > level)
        };
        if last.as_ref().is_some_and(is_met) {
            return true;
        }
        for cells in self.cells_under(a, b) {
            if let Some(wall) = self.in_cells(cells).iter().find(|it| is_met(it)) {
                *last = Some(*wall);
                return true;
            }
        }
        false
    }

    /// The walls in the cells within `range` of `point`. Some come more than once.
    #[inline]
    fn around(&self, [x, y]: [f32; 2], range: f64) -> impl Iterator<Item = &Wall> {
        let range = (range * self.cells_per_metre) as f32;
        let columns = self.lines(0, x - range, x + range);
        let cells = move |row| {
            row * self.size[0] + columns.start..row * self.size[0] + columns.end.max(columns.start)
        };
        self.lines(1, y - range, y + range).flat_map(move |row| self.in_cells(cells(row)))
    }

    /// The two ends of each wall that may be within `range` of `point`, with the building on its left.
    pub fn near(&self, point: Point3<f64>, range: f64) -> impl Iterator<Item = [Vector2<f64>; 2]> + '_ {
        let metres = |it: [f32; 2]| Vector2::from(it).cast::<f64>() / self.cells_per_metre;
        let level =
            self.around(self.local(point.coords.xy()), range).filter(move |it| f64::from(it.roof) > point.z);
        level.map(move |it| [self.origin + metres(it.from), self.origin + metres(it.from) + metres(it.span)])
    }

    /// The way from `point` to the nearest wall, if that is within `range`.
    pub fn nearest(&self, point: Point3<f64>, range: f64) -> Option<Vector2<f64>> {
        let ways = self.near(point, range).map(|wall| way_to(point.coords.xy(), wall));
        ways.filter(|way| way.norm_squared() <= range * range)
            .min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()))
    }

    /// The numbers of the buildings within whose bounds `point` lies.
    pub(crate) fn candidates(&self, point: Point3<f64>) -> impl Iterator<Item = usize> + '_ {
        self.bounds.locate_in_envelope_intersecting(&AABB::from_point([point.x, point.y])).map(|it| it.data)
    }
}

/// From `point` to the nearest point of a wall.
pub(crate) fn way_to(point: Vector2<f64>, [a, b]: [Vector2<f64>; 2]) -> Vector2<f64> {
    a + (b - a) * ((point - a).dot(&(b - a)) / (b - a).norm_squared().max(1e-12)).clamp(0.0, 1.0) - point
}

impl crate::Network {
    /// The number of a building that `point` is in.
    pub fn building_at(&self, point: Point3<f64>) -> Option<usize> {
        self.walls().candidates(point).filter(|&number| self.buildings()[number].contains(point)).min()
    }
}
