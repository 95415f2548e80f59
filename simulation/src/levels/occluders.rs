//! What blocks an observer's view.

use std::collections::BTreeMap;
use std::sync::Arc;

use ca2rve::road::Prop;
use ca2rve::road_network::{Network, Point3, Vector2, Walls};

use super::road_index::cell_of;

/// The side of a cell, which is also the distance between the points at which a ray looks cells up.
const CELL: f64 = 32.0;

/// A host's scenery, as far as [`Visibility`](crate::Visibility) needs it. A closure will do.
pub trait Occluders {
    /// Whether anything lies on the straight line between the two points.
    fn blocks(&self, eye: Point3<f64>, target: Point3<f64>) -> bool;
}

impl<F: Fn(Point3<f64>, Point3<f64>) -> bool> Occluders for F {
    fn blocks(&self, eye: Point3<f64>, target: Point3<f64>) -> bool {
        self(eye, target)
    }
}

/// Props as occluders, such as those of [`Simulation::props`](crate::Simulation::props), and a map's buildings.
#[derive(Clone, Debug, Default)]
pub struct Skyline {
    /// Each prop is in the cells that come within half a cell of it.
    cells: BTreeMap<(i32, i32), Vec<Prop>>,
    walls: Option<Arc<Walls>>,
}

impl Skyline {
    /// The same, with the buildings of `map`.
    #[must_use]
    pub fn with_buildings(self, map: &Network) -> Self {
        Self { walls: Some(map.walls().clone()), ..self }
    }
}

impl FromIterator<Prop> for Skyline {
    fn from_iter<I: IntoIterator<Item = Prop>>(props: I) -> Self {
        let mut cells = BTreeMap::<_, Vec<_>>::new();
        for prop in props {
            let ([length, width, _], axis) = (prop.size(), prop.axis().abs());
            let half = (axis * length + axis.yx() * width + Vector2::repeat(CELL)) / 2.0;
            let span = |at: f64, half: f64| cell_of(at - half, CELL)..=cell_of(at + half, CELL);
            for column in span(prop.centre().x, half.x) {
                span(prop.centre().y, half.y)
                    .for_each(|row| cells.entry((column, row)).or_default().push(prop));
            }
        }
        Self { cells, walls: None }
    }
}

impl Occluders for Skyline {
    fn blocks(&self, eye: Point3<f64>, target: Point3<f64>) -> bool {
        let pieces = ((target - eye).norm() / CELL).ceil().clamp(1.0, 1e6);
        let points = (0..=pieces as u32).map(|piece| eye.lerp(&target, f64::from(piece) / pieces));
        let cells =
            points.filter_map(|point| self.cells.get(&(cell_of(point.x, CELL), cell_of(point.y, CELL))));
        self.walls.iter().any(|walls| walls.hide(eye, target))
            || cells.flatten().any(|prop| is_hit(prop, eye, target))
    }
}

/// The slab test.
fn is_hit(prop: &Prop, eye: Point3<f64>, target: Point3<f64>) -> bool {
    let local = |point: Point3<f64>| {
        let offset = point - prop.centre();
        [prop.axis().dot(&offset.xy()), prop.axis().perp(&offset.xy()), offset.z - prop.size()[2] / 2.0]
    };
    let (from, to, mut enters, mut leaves) = (local(eye), local(target), 0.0_f64, 1.0_f64);
    for (side, size) in prop.size().into_iter().enumerate() {
        let [a, b] = [-0.5, 0.5].map(|face| (face * size - from[side]) / (to[side] - from[side]));
        (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
    }
    enters < leaves
}
