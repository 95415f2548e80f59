//! What is painted on the ground, and the pavements that stand above it.

use std::collections::BTreeMap;

use ca2rve_road_network::Network;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::OutlineStyle;
use serde::Serialize;

use super::Ring;
use crate::paint::Paint;
use crate::{Bridges, Canvas, Point, Style, centimetres, markings, surfaces};

#[derive(Debug, Serialize)]
pub(super) struct Ground {
    /// In the order of painting.
    coats: Vec<Coat>,
    /// Each is an outline, and then its holes. None overlaps a carriageway, so its edge is the kerb.
    pavements: Vec<Vec<Ring>>,
}

#[derive(Debug, Serialize)]
struct Coat {
    paint: Paint,
    style: Style,
    shapes: Vec<Ring>,
}

impl Ground {
    pub fn new(map: &Network, origin: Point) -> Self {
        let mut canvas = Canvas { origin, sheets: BTreeMap::new(), shapes: Some(BTreeMap::new()) };
        surfaces::paint(&mut canvas, map, &Bridges::default());
        markings::paint(&mut canvas, map, &Bridges::default());
        let mut shapes = canvas.shapes.unwrap_or_default();
        let paved = covered(&shapes, [Paint::Verge, Paint::Sidewalk]);
        let carriageways = covered(&shapes, [Paint::CyclePath, Paint::Asphalt]);
        let mut pavements = paved.overlay(&carriageways, OverlayRule::Difference, FillRule::NonZero);
        pavements.iter_mut().flatten().flatten().for_each(|it| *it = it.map(centimetres));
        shapes.retain(|paint, _| *paint > Paint::Sidewalk);
        let coats = shapes.into_iter().map(|(paint, shapes)| Coat { paint, style: paint.style(), shapes });
        Self { coats: coats.collect(), pavements }
    }
}

/// The areas of these paints, with the outlines that close their seams.
fn covered(shapes: &BTreeMap<Paint, Vec<Ring>>, paints: [Paint; 2]) -> Vec<Ring> {
    let grown = |paint: Paint| {
        let style = OutlineStyle::new(paint.style().width / 2.0);
        let areas = shapes.get(&paint).into_iter().flatten().filter(|ring| ring.len() > 2);
        areas.flat_map(move |ring| ring.outline(&style)).flatten()
    };
    paints.into_iter().flat_map(grown).collect()
}
