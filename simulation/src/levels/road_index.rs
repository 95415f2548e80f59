//! The roads of a map, by number and by place.

use std::sync::OnceLock;

use ca2rve::road_network::{Access, Network, Point3, RoadId, Segment};
use ca2rve_mesoscopic::EdgeId;

/// The side of a cell, which is also the distance between the points that list a lane in cells.
const CELL: f64 = 64.0;

#[derive(Default)]
pub(crate) struct RoadIndex {
    roads: OnceLock<Vec<RoadId>>,
    /// Column, row and road, in order.
    cells: OnceLock<Vec<(i32, i32, RoadId)>>,
}

pub(super) fn cell_of(coordinate: f64, side: f64) -> i32 {
    libm::floor(coordinate / side) as i32
}

/// The lanes of `road` that any vehicle may use.
pub(super) fn driven_lanes(map: &Network, road: RoadId) -> impl Iterator<Item = &Segment> + Clone {
    map[road]
        .lanes()
        .iter()
        .map(|&lane| &map[lane])
        .filter(|lane| lane.permissions().admits(Access::ANY_VEHICLE))
}

/// Points along a lane, at most `spacing` apart and with both ends.
pub(super) fn points_along(lane: &Segment, spacing: f64) -> impl Iterator<Item = Point3<f64>> + '_ {
    let pieces = (lane.length() / spacing).ceil().max(1.0);
    (0..=pieces as u32).map(move |piece| lane.line().at(lane.length() * f64::from(piece) / pieces).0)
}

impl RoadIndex {
    #[inline]
    pub fn road(&self, map: &Network, edge: EdgeId) -> RoadId {
        self.road_numbered(map, edge.index())
    }

    #[inline]
    pub fn road_numbered(&self, map: &Network, number: usize) -> RoadId {
        self.roads.get_or_init(|| map.roads().map(|(id, _)| id).collect())[number]
    }

    fn cells(&self, map: &Network) -> &[(i32, i32, RoadId)] {
        self.cells.get_or_init(|| {
            let mut cells = Vec::new();
            for (road, _) in map.roads() {
                let points = driven_lanes(map, road).flat_map(|lane| points_along(lane, CELL));
                cells.extend(points.map(|point| (cell_of(point.x, CELL), cell_of(point.y, CELL), road)));
            }
            cells.sort_unstable();
            cells.dedup();
            cells
        })
    }

    /// The roads that come within `radius` of `point` in plan view, in order.
    pub fn roads_near(&self, map: &Network, point: Point3<f64>, radius: f64) -> Vec<RoadId> {
        let span = |at: f64| [-1.0, 1.0].map(|side| cell_of(at + side * (radius + CELL / 2.0), CELL));
        let ([west, east], [south, north], cells) = (span(point.x), span(point.y), self.cells(map));
        let mut roads = Vec::new();
        for column in west..=east {
            let from = &cells[cells.partition_point(|&(x, y, _)| (x, y) < (column, south))..];
            let within = from.iter().take_while(|&&(x, y, _)| (x, y) <= (column, north));
            roads.extend(within.map(|&(.., road)| road));
        }
        roads.sort_unstable();
        roads.dedup();
        let distance = |(other, _): (Point3<f64>, _)| (other - point).xy().norm();
        let is_near = |lane: &Segment| {
            let (line, to_start) = (lane.line(), distance(lane.line().start()));
            to_start <= radius
                || to_start <= radius + line.length()
                    && distance(line.at(line.project(point).0.clamp(0.0, line.length()))) <= radius
        };
        roads.retain(|&road| driven_lanes(map, road).any(is_near));
        roads
    }
}
