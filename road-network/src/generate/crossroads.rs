//! The crossroads of Seele (2021, Fig. 7.2).

use std::f64::consts::FRAC_PI_2;

use crate::{Network, NetworkBuilder, NetworkError, SegmentSpec, Side};

const LOOP_LENGTH: f64 = 500.0;
const SPEED: f64 = 30.0 / 3.6;
const LANE_WIDTH: f64 = 3.5;
/// From the middle of the crossroads to the ends of its lanes.
const SETBACK: f64 = 8.0;

impl Network {
    /// A figure of eight: two loops of two-way road, 500 m long and limited to 30 km/h, that meet
    /// with priority to the right.
    ///
    /// # Errors
    /// None in practice: the result is that of the builder.
    pub fn crossroads() -> Result<Self, NetworkError> {
        let radius = (LOOP_LENGTH + 2.0 * SETBACK) / (2.0 + 3.0 * FRAC_PI_2);
        let mut builder = NetworkBuilder::new(Side::Right);
        // Each lane, with the arms that it leaves by and comes back by.
        let mut lanes = Vec::new();
        for (half, sign) in [1.0, -1.0].into_iter().enumerate() {
            for (way, inset) in [LANE_WIDTH / 2.0, -LANE_WIDTH / 2.0].into_iter().enumerate() {
                let on_arc = |step: u32| {
                    let (sin, cos) = libm::sincos(f64::from(step) / 180.0 * 3.0 * FRAC_PI_2);
                    [radius - (radius - inset) * cos, radius + (radius - inset) * sin]
                };
                let points =
                    [[inset, SETBACK]].into_iter().chain((0..=180).map(on_arc)).chain([[SETBACK, inset]]);
                let mut points: Vec<_> =
                    points.map(|point| point.map(|coordinate| sign * coordinate)).collect();
                if way == 1 {
                    points.reverse();
                }
                let name = format!("loop{half}.{way}");
                let road = builder.road(name.clone());
                let lane =
                    builder.lane(road, SegmentSpec::through(name, &points, LANE_WIDTH).speed_limit(SPEED));
                lanes.push((lane, (half, way), (half, 1 - way)));
            }
        }
        let junction = builder.junction("crossroads");
        for &(from, _, arrives_by) in &lanes {
            for &(to, ..) in lanes.iter().filter(|&&(_, leaves_by, _)| leaves_by != arrives_by) {
                builder.connector(junction, from, to, builder.curve(from, to));
            }
        }
        builder.build()
    }
}
