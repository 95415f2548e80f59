//! Drawing a scene as ids, on the processor.

use std::ops::Range;

use nalgebra::Vector3;
use parry3d::query::Ray;

use super::Scene;
use super::shape::to_parry;
use crate::{Camera, IdBuffer, ImageWorld, Object};

/// The columns and the rows in which the box of `object` can appear.
fn window(camera: &Camera, object: &Object) -> [Range<usize>; 2] {
    let (mut low, mut high, mut behind) = ([f64::MAX; 2], [f64::MIN; 2], 0);
    for corner in 0..8 {
        let signs = Vector3::from_fn(|axis, _| if corner >> axis & 1 == 0 { -1.0 } else { 1.0 });
        match camera.project(object.in_world(signs.component_mul(&object.half_size))) {
            Some((column, row)) => {
                (low, high) =
                    ([low[0].min(column), low[1].min(row)], [high[0].max(column), high[1].max(row)]);
            }
            None => behind += 1,
        }
    }
    // A pixel's middle is half a pixel in; the 0.1 over that is slack for rounding.
    let pixel = |at: f64| (at as usize).min(camera.resolution());
    [0, 1].map(|axis| match behind {
        0 => pixel(low[axis] + 0.4)..pixel(high[axis] + 0.6),
        8 => 0..0,
        _ => 0..camera.resolution(),
    })
}

impl<T: Clone> ImageWorld for Scene<T> {
    /// Casts rays at each prop only where it can appear, against a depth buffer.
    fn render(&self, camera: &Camera) -> IdBuffer {
        let (side, eye) = (camera.resolution(), to_parry(camera.position().coords));
        let mut nearest = vec![(camera.range(), None); side * side];
        for prop in self.within(camera.position(), camera.range()) {
            if !(prop.opaque && camera.shows(&prop.object)) {
                continue;
            }
            let [columns, rows] = window(camera, &prop.object);
            for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
                let pixel = &mut nearest[row * side + column];
                if let Some(depth) = prop.cast(&Ray::new(eye, to_parry(camera.ray(column, row))), pixel.0) {
                    *pixel = (depth, Some(prop));
                }
            }
        }
        IdBuffer::from_fn(camera, |column, row| nearest[row * side + column].1.map(|prop| prop.object.id()))
    }
}
