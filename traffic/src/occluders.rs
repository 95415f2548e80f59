//! Lines of sight past boxes, in plan view.

use nalgebra::{Point3, Vector2};

use crate::Prop;

/// The side of a cell of the grid.
const CELL: f64 = 64.0;
/// A box this far above or below both ends of a line of sight is on another level.
const OTHER_LEVEL: f64 = 3.0;

/// Boxes in a sorted grid, so that a look costs what is near it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Occluders {
    boxes: Vec<Prop>,
    /// The number of the vehicle that each is, if any.
    vehicles: Vec<Option<u32>>,
    /// Column, row and index.
    cells: Vec<(i32, i32, u32)>,
}

fn cell(coordinate: f64) -> i32 {
    libm::floor(coordinate / CELL) as i32
}

impl Occluders {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.boxes.is_empty()
    }

    pub fn clear(&mut self) {
        self.boxes.clear();
        self.vehicles.clear();
        self.cells.clear();
    }

    pub fn add(&mut self, prop: Prop) {
        self.insert(prop, None);
    }

    pub fn add_vehicle(&mut self, who: u32, body: Prop) {
        self.insert(body, Some(who));
    }

    fn insert(&mut self, prop: Prop, vehicle: Option<u32>) {
        let (centre, [length, width, _], axis) = (prop.centre, prop.size, prop.axis.abs());
        let half = (axis * length + axis.yx() * width) / 2.0;
        for column in cell(centre.x - half.x)..=cell(centre.x + half.x) {
            let rows = cell(centre.y - half.y)..=cell(centre.y + half.y);
            self.cells.extend(rows.map(|row| (column, row, self.boxes.len() as u32)));
        }
        self.boxes.push(prop);
        self.vehicles.push(vehicle);
    }

    pub fn sort(&mut self) {
        self.cells.sort_unstable();
    }

    /// The boxes in the cells of the rectangle with these corners, numbered. Some come more than once.
    fn near(&self, a: Point3<f64>, b: Point3<f64>) -> impl Iterator<Item = (u32, &Prop)> {
        let (first, last) = (cell(a.y.min(b.y)), cell(a.y.max(b.y)));
        (cell(a.x.min(b.x))..=cell(a.x.max(b.x))).flat_map(move |column| {
            let from = &self.cells[self.cells.partition_point(|&(x, y, _)| (x, y) < (column, first))..];
            let within = from.iter().take_while(move |&&(x, y, _)| (x, y) <= (column, last));
            within.map(|&(.., index)| (index, &self.boxes[index as usize]))
        })
    }

    /// The boxes that may be within `range` of `point`.
    #[inline]
    pub fn around(&self, point: Point3<f64>, range: f64) -> impl Iterator<Item = (u32, &Prop)> {
        let corner = Vector2::repeat(range).push(0.0);
        self.near(point - corner, point + corner)
    }

    /// The vehicles that have a part within `range` of `point`. Some come more than once.
    pub fn vehicles_within(&self, point: Point3<f64>, range: f64) -> impl Iterator<Item = u32> {
        let near = self.around(point, range).filter(move |(_, body)| body.outward(point).1 < range);
        near.filter_map(|(index, _)| self.vehicles[index as usize])
    }

    #[inline]
    pub fn any_within(&self, point: Point3<f64>, range: f64) -> bool {
        !self.is_empty() && self.around(point, range).next().is_some()
    }

    /// Whether a box higher than `height` stands between the two points.
    #[inline]
    pub fn hide(&self, eye: Point3<f64>, target: Point3<f64>, height: f64) -> bool {
        !self.is_empty()
            && self.near(eye, target).any(|(_, prop)| prop.size[2] > height && prop.separates(eye, target))
    }
}

impl Prop {
    /// The slab test. A box that holds either point is the looker's own, or the thing looked at.
    fn separates(&self, a: Point3<f64>, b: Point3<f64>) -> bool {
        let local = |point: Point3<f64>| {
            let offset = (point - self.centre).xy();
            [self.axis.dot(&offset), self.axis.perp(&offset)]
        };
        let (from, to) = (local(a), local(b));
        let (mut enters, mut leaves) = (f64::MIN, f64::MAX);
        for side in 0..2 {
            let shares =
                [-0.5, 0.5].map(|face| (face * self.size[side] - from[side]) / (to[side] - from[side]));
            enters = enters.max(shares[0].min(shares[1]));
            leaves = leaves.min(shares[0].max(shares[1]));
        }
        let level = self.centre.z < a.z.max(b.z) + OTHER_LEVEL && self.centre.z + self.size[2] > a.z.min(b.z);
        0.0 < enters && enters < leaves && leaves < 1.0 && level
    }
}
