//! Spares those in the open the search for walls.

use crate::NavMesh;
use crate::geometry::{Point, dot};

/// How far somebody walks before the walls are looked for again, in metres.
const SLACK: f64 = 1.5;

/// Whether there were walls near a place. It changes no result, so it is not saved.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clearing {
    centre: Point,
    range: f64,
    open: bool,
}

impl Clearing {
    /// True only if no wall is within `range` of `position`.
    pub fn holds(&mut self, mesh: &NavMesh, position: Point, range: f64) -> bool {
        let moved = position - self.centre;
        if range > self.range || dot(moved, moved) > SLACK * SLACK {
            *self = Self {
                centre: position,
                range,
                open: mesh.walls_near(position, range + SLACK).next().is_none(),
            };
        }
        self.open
    }
}
