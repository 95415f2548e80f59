//! The square grid of Seele (2021, section 7.4.1).

use super::streets::{self, Arm, LANE_WIDTH, Street};
use crate::builder::TOWN_SPEED;
use crate::{Network, NetworkBuilder, NetworkError, Point3, Side, Vector2};

/// From the middle of a junction to the ends of its lanes.
const SETBACK: f64 = 8.0;
const LARGEST: usize = 300;

impl Network {
    /// A grid of `size` by `size` junctions, `spacing` metres apart, with one lane each way at
    /// 50 km/h and priority to the right. Junction `x.y` lies at `(x, y) * spacing`.
    ///
    /// # Errors
    /// Unless `size` is 2 to 300 and `spacing` 30 to 10,000.
    pub fn grid(size: usize, spacing: f64) -> Result<Self, NetworkError> {
        if !(2..=LARGEST).contains(&size) || !(30.0..=10_000.0).contains(&spacing) {
            let cause = format!("a grid has 2 to {LARGEST} junctions a side, 30 to 10,000 m apart");
            return Err(NetworkError::invalid(format!("grid:{size}:{spacing}"), cause));
        }
        let street = Street {
            lanes: [1; 2],
            lane_width: LANE_WIDTH,
            speed_limit: TOWN_SPEED,
            sign: None,
            sidewalks: false,
        };
        let mut builder = NetworkBuilder::new(Side::Right);
        let mut arms: Vec<Vec<Arm>> = vec![Vec::new(); size * size];
        let name = |node: usize| format!("{}.{}", node % size, node / size);
        let place = |node: usize| Point3::new((node % size) as f64, (node / size) as f64, 0.0) * spacing;
        for from in 0..size * size {
            let east = (from % size + 1 < size).then_some((from + 1, Vector2::x()));
            let north = (from / size + 1 < size).then_some((from + size, Vector2::y()));
            for (to, direction) in east.into_iter().chain(north) {
                let inset = direction.push(0.0) * SETBACK;
                let axis = [(place(from) + inset, direction), (place(to) - inset, direction)];
                let names = [format!("{}-{}", name(from), name(to)), format!("{}-{}", name(to), name(from))];
                let [start, end] = street.lay(&mut builder, names, &axis);
                arms[from].push(start);
                arms[to].push(end);
            }
        }
        for (node, arms) in arms.iter().enumerate() {
            streets::join(&mut builder, name(node), arms);
        }
        builder.build()
    }
}
