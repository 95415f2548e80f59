//! Buildings: a map's own, or pale ones as a backdrop that hides nothing.

use ca2rve_road_network::Building;

use super::paint::Paint;
use super::{Canvas, Point};

/// Where the shadow falls.
const SHADE: Point = Point::new(0.7, -0.7);

pub(super) fn paint(canvas: &mut Canvas, buildings: &[Building], is_backdrop: bool) {
    for (number, building) in buildings.iter().enumerate() {
        let roof = match (is_backdrop, number % 5 < 3) {
            (true, _) => Paint::Backdrop,
            (false, true) => Paint::Tiles,
            (false, false) => Paint::Slates,
        };
        for outline in building.outlines() {
            let corners = || outline.iter().copied().map(Point::from);
            // A courtyard winds the other way, and so stays open.
            canvas.trace(0, Paint::Shade, &Vec::from_iter(corners().map(|corner| corner + SHADE)), "Z");
            canvas.trace(0, roof, &Vec::from_iter(corners()), "Z");
        }
    }
}
