//! Houses and trees along the streets. No map has them, so they are a backdrop that hides nothing.

use std::collections::HashSet;
use std::f64::consts::TAU;

use ca2rve::keyed_rng;
use ca2rve_road_network::{Access, Network, Segment};
use rand::RngExt;

use super::paint::Paint;
use super::shape::Rib;
use super::{Canvas, Point};

/// The street front of one plot, and the distances from the lane's edge at which building is tried.
const PLOT: f64 = 17.0;
const SETBACKS: [f64; 3] = [6.5, 10.5, 16.0];
/// What a house keeps from the edge of any lane or footway.
const CLEARANCE: f64 = 3.0;
/// Faster roads, in m/s, are not built up.
const TOWN_SPEED: f64 = 17.0;
/// A map with more metres of street front gets no backdrop, which would swell the page.
const MOST_METRES: f64 = 600_000.0;
/// The side of the squares by which taken ground is known.
const CELL: f64 = 2.5;
/// Where a shadow falls.
const SHADE: Point = Point::new(0.7, -0.7);

struct Builder<'a> {
    canvas: &'a mut Canvas,
    map: &'a Network,
    taken: HashSet<[i64; 2]>,
}

pub(super) fn paint(canvas: &mut Canvas, map: &Network) {
    let kerb = map.driving_side();
    let is_street = |lane: &Segment| {
        let is_outermost =
            lane.neighbour(kerb).is_none_or(|it| !map[it].permissions().admits(Access::ANY_MOTOR));
        lane.road().is_some()
            && lane.permissions().admits(Access::ANY_MOTOR)
            && is_outermost
            && lane.speed_limit(0.0) < TOWN_SPEED
    };
    let streets = || map.segments().filter(|(_, lane)| is_street(lane));
    if streets().map(|(_, lane)| lane.length()).sum::<f64>() > MOST_METRES {
        return;
    }
    let mut builder = Builder { canvas, map, taken: HashSet::new() };
    for (id, lane) in streets() {
        let (mut rng, plots) = (keyed_rng(0, id.index() as u64, 0), (lane.length() / PLOT).round());
        for plot in 0..plots as u32 {
            let s = (f64::from(plot) + 0.5) * lane.length() / plots;
            let (rib, z) = (Rib::at(lane.line(), s), lane.line().at(s).0.z);
            let is_house = rng.random_bool(0.72);
            let half = if is_house {
                Point::new(rng.random_range(4.5..7.0), rng.random_range(3.5..5.0))
            } else {
                Point::repeat(rng.random_range(2.0..3.4))
            };
            let site = |setback: f64| Rib {
                centre: rib.point(0.0, kerb.sign() * (rib.width / 2.0 + setback + half.y)),
                ..rib
            };
            match SETBACKS.map(site).into_iter().find(|&site| builder.claim(site, half, z)) {
                Some(site) if is_house => builder.house(site, half, rng.random_bool(0.6)),
                Some(site) => builder.tree(site.centre, half.x),
                None => {}
            }
        }
    }
}

impl Builder<'_> {
    /// Takes the ground within `half` of `site`, if it is free.
    fn claim(&mut self, site: Rib, half: Point, z: f64) -> bool {
        let grid = |count: i32| {
            let shares = move || (-count..=count).map(move |step| f64::from(step) / f64::from(count));
            shares()
                .flat_map(move |ahead| shares().map(move |left| site.point(ahead * half.x, left * half.y)))
        };
        let cells = || grid(3).map(|point| point.map(|metres| (metres / CELL).floor() as i64).into());
        let is_near_a_lane = |point: Point| {
            self.map.nearest_lane(point.push(z).into(), Access::ANY_VEHICLE | Access::PEDESTRIAN).is_some_and(
                |it| {
                    let line = self.map[it.segment].line();
                    (line.at(it.s).0.coords.xy() - point).norm() < line.width_at(it.s) / 2.0 + CLEARANCE
                },
            )
        };
        let is_free =
            !cells().any(|cell: [i64; 2]| self.taken.contains(&cell)) && !grid(1).any(is_near_a_lane);
        if is_free {
            self.taken.extend(cells());
        }
        is_free
    }

    fn house(&mut self, site: Rib, half: Point, is_tiled: bool) {
        let whole = site.rectangle(-half.x..half.x, -half.y..half.y);
        self.canvas.area(0, Paint::Shade, whole.iter().map(|corner| corner + SHADE).collect());
        self.canvas.area(0, if is_tiled { Paint::Tiles } else { Paint::Slates }, whole);
        let far_side = if site.along.perp(&SHADE) > 0.0 { 0.0..half.y } else { -half.y..0.0 };
        self.canvas.area(0, Paint::RoofShade, site.rectangle(-half.x..half.x, far_side));
    }

    fn tree(&mut self, centre: Point, radius: f64) {
        let rim = (0..8).map(|step| (f64::from(step) * TAU / 8.0).sin_cos());
        let crown: Vec<_> = rim.map(|(sin, cos)| centre + Point::new(cos, sin) * (radius - 1.0)).collect();
        self.canvas.area(0, Paint::Crown, crown);
    }
}
