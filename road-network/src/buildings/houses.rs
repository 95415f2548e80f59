//! Houses along the streets of a map that has none.

use std::collections::BTreeSet;

use super::{Building, Purpose};
use crate::line::left_of;
use crate::{Access, Network, Segment, Vector2};

/// The street front of one plot, and the distances from the lane's edge at which building is tried.
const PLOT: f64 = 17.0;
const SETBACKS: [f64; 3] = [6.5, 10.5, 16.0];
/// The share of the plots that is built on.
const BUILT: f64 = 0.72;
/// What a house keeps from the edge of any lane or footway.
const CLEARANCE: f64 = 3.0;
/// Faster roads, in m/s, are not built up.
const TOWN_SPEED: f64 = 17.0;
/// A map with more metres of street front gets no houses.
const MOST_METRES: f64 = 600_000.0;
/// The side of the squares by which taken ground is known.
const CELL: f64 = 2.5;
/// Each purpose, with the share of the buildings that have it or an earlier one.
const PURPOSES: [(Purpose, f64); 3] =
    [(Purpose::Leisure, 0.04), (Purpose::Shop, 0.10), (Purpose::Work, 0.20)];

/// A number from 0 to 1 that looks random: SplitMix64 (Steele et al. 2014).
fn scatter(key: u64) -> f64 {
    let mix = |bits: u64, shift: u32, factor: u64| (bits ^ (bits >> shift)).wrapping_mul(factor);
    let bits = mix(
        mix(key.wrapping_mul(0x9E37_79B9_7F4A_7C15), 30, 0xBF58_476D_1CE4_E5B9),
        27,
        0x94D0_49BB_1331_11EB,
    );
    (bits >> 11) as f64 / (1_u64 << 53) as f64
}

impl Network {
    /// Made-up houses, shops and offices along its town streets, to [put up](Self::set_buildings). The same map always
    /// gets the same. There are none beyond 600 km of street front.
    pub fn houses(&self) -> Vec<Building> {
        let kerb = self.driving_side();
        let is_street = |lane: &Segment| {
            let is_outermost =
                lane.neighbour(kerb).is_none_or(|it| !self[it].permissions().admits(Access::ANY_MOTOR));
            lane.road().is_some()
                && lane.permissions().admits(Access::ANY_MOTOR)
                && is_outermost
                && lane.speed_limit(0.0) < TOWN_SPEED
        };
        let streets = || self.segments().filter(|(_, lane)| is_street(lane));
        if streets().map(|(_, lane)| lane.length()).sum::<f64>() > MOST_METRES {
            return Vec::new();
        }
        let (mut houses, mut taken) = (Vec::new(), BTreeSet::new());
        for (id, lane) in streets() {
            let plots = (lane.length() / PLOT).round();
            for plot in 0..plots as u64 {
                let draw = |what: u64| scatter((id.index() as u64) << 24 | plot << 2 | what);
                let s = (plot as f64 + 0.5) * lane.length() / plots;
                let ((point, along), width) = (lane.line.at(s), lane.line.width_at(s));
                let (front, depth) = (along * (4.5 + 2.5 * draw(0)), 3.5 + 1.5 * draw(1));
                let outward = left_of(along) * kerb.sign();
                let site = |setback: f64| {
                    [point.coords.xy() + outward * (width / 2.0 + setback + depth), front, outward * depth]
                };
                let mut sites = SETBACKS.map(site).into_iter().filter(|_| draw(2) < BUILT);
                let Some([centre, x, y]) = sites.find(|&site| self.claim(site, point.z, &mut taken)) else {
                    continue;
                };
                let purpose =
                    PURPOSES.iter().find(|(_, share)| draw(3) < *share).map_or(Purpose::Home, |it| it.0);
                let corners = [-x - y, x - y, x + y, y - x].map(|it| (centre + it).into());
                houses.extend(
                    Building::new(&format!("house{}", houses.len()), corners)
                        .map(|it| it.with_purpose(purpose)),
                );
            }
        }
        houses
    }

    /// Takes the ground round a centre, by two half sides, if it is free.
    fn claim(&self, [centre, x, y]: [Vector2<f64>; 3], z: f64, taken: &mut BTreeSet<[i64; 2]>) -> bool {
        let grid = |count: i32| {
            let shares = move || (-count..=count).map(move |step| f64::from(step) / f64::from(count));
            shares().flat_map(move |ahead| shares().map(move |aside| centre + x * ahead + y * aside))
        };
        let cells = || grid(3).map(|point| point.map(|metres| (metres / CELL).floor() as i64).into());
        let is_near_a_lane = |point: Vector2<f64>| {
            self.nearest_lane(point.push(z).into(), Access::ANY_VEHICLE | Access::PEDESTRIAN).is_some_and(
                |it| {
                    let line = &self[it.segment].line;
                    (line.at(it.s).0.coords.xy() - point).norm() < line.width_at(it.s) / 2.0 + CLEARANCE
                },
            )
        };
        let is_free = !cells().any(|cell: [i64; 2]| taken.contains(&cell)) && !grid(1).any(is_near_a_lane);
        if is_free {
            taken.extend(cells());
        }
        is_free
    }
}
