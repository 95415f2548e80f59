//! Lamps and trees, which keep out of everybody's way.

use std::collections::BTreeSet;

use ca2rve_road_network::{Access, Building, Network};

use super::posts::{beside, is_clear, outermost};
use super::{Origin, Point, Spot};
use crate::shape::Rib;

/// In metres along a street.
const LAMP_SPACING: f64 = 40.0;
const TREE_SPACING: f64 = 13.0;
/// Trees stand this far from the ends of a street, so that its junctions stay in view.
const OPEN_CORNER: f64 = 18.0;
/// The rows of trees, in metres beyond the carriageway: in front of the houses, and behind them.
const ROWS: [f64; 3] = [6.0, 24.0, 38.0];
/// The side of the squares by which built ground is known.
const CELL: f64 = 3.0;
/// Bounds the work on a very large map.
const MOST_SPOTS: usize = 30_000;

fn cell(point: Point) -> [i64; 2] {
    point.map(|metres| (metres / CELL).floor() as i64).into()
}

/// The squares within the bounds of each building, and next to them.
fn built_on(buildings: &[Building]) -> BTreeSet<[i64; 2]> {
    let squares = |building: &Building| {
        let corners = || building.outlines().flatten().map(|&corner| cell(corner.into()));
        let span = |axis: usize| {
            let along = || corners().map(|it| it[axis]);
            along().min().unwrap_or(0) - 1..=along().max().unwrap_or(0) + 1
        };
        let across = span(1);
        span(0).flat_map(move |x| across.clone().map(move |y| [x, y]))
    };
    buildings.iter().flat_map(squares).collect()
}

/// A number from 0 to 1 that is always the same for a place.
fn scatter(point: Point, salt: f64) -> f64 {
    (libm::sin(point.x * 12.9898 + point.y * 78.233 + salt) * 43_758.545).rem_euclid(1.0)
}

/// The lamps, which face the street, and the trees.
pub(super) fn along_the_streets(
    map: &Network,
    buildings: &[Building],
    origin: Origin,
) -> (Vec<Spot>, Vec<[f64; 2]>) {
    let spots = |spacing: f64, margin: f64| {
        let lanes = map.roads().filter_map(|(_, road)| outermost(map, road));
        let along = lanes.flat_map(move |lane| {
            let count = ((lane.length() - 2.0 * margin) / spacing).round();
            let places = (0..count as u32)
                .map(move |it| margin + (f64::from(it) + 0.5) * (lane.length() - 2.0 * margin) / count);
            places.map(|s| (Rib::at(lane.line(), s), lane.line().at(s).0.z))
        });
        along.take(MOST_SPOTS)
    };
    let lamps = spots(LAMP_SPACING, 0.0).filter_map(|(rib, z)| {
        let foot = beside(map, rib, 0.6);
        is_clear(map, (foot, z), Access::ANY_VEHICLE, 0.4).then(|| origin.spot(foot, rib.centre - foot))
    });
    let mut taken = built_on(buildings);
    let trees = spots(TREE_SPACING, OPEN_CORNER).flat_map(|spot| ROWS.map(|row| (spot, row))).filter_map(
        |((rib, z), row)| {
            let draw = |salt: f64| scatter(rib.centre, row + salt);
            let foot = beside(map, rib, row * (1.0 + 0.3 * draw(0.1))) + rib.along * 6.0 * (draw(0.2) - 0.5);
            let has_room = draw(0.3) < 0.6
                && is_clear(map, (foot, z), Access::ANY_VEHICLE, 4.0)
                && is_clear(map, (foot, z), Access::PEDESTRIAN, 1.0);
            (has_room && taken.insert(cell(foot))).then(|| origin.place(foot))
        },
    );
    (lamps.collect(), trees.collect())
}
