//! What stands in the road, and when.

use std::collections::BTreeMap;

use ca2rve_simulation::Simulation;
use serde::Serialize;

use super::drawing::Point;
use super::key;

/// An obstacle never moves, so it is recorded once, with the first and last time that it was there.
#[derive(Serialize)]
pub struct Stay {
    x: f64,
    y: f64,
    heading: f64,
    length: f64,
    width: f64,
    from: f64,
    until: f64,
}

pub struct Obstacles {
    origin: Point,
    pub stays: BTreeMap<i32, Stay>,
}

impl Obstacles {
    pub fn new(origin: Point) -> Self {
        Self { origin, stays: BTreeMap::new() }
    }

    pub fn record(&mut self, simulation: &Simulation) {
        let now = simulation.clock().now();
        for (id, obstacle) in simulation.obstacles() {
            let stay = self.stays.entry(key(id.object())).or_insert_with(|| {
                let centre = obstacle.centre().coords.xy() - self.origin;
                Stay {
                    x: centre.x,
                    y: centre.y,
                    heading: obstacle.axis().y.atan2(obstacle.axis().x),
                    length: obstacle.size().length(),
                    width: obstacle.size().width(),
                    from: now,
                    until: now,
                }
            });
            stay.until = now;
        }
    }
}

#[cfg(test)]
mod tests {
    use ca2rve::road::Obstacle;
    use ca2rve_road_network::{Dimensions, Network};

    use super::*;

    #[test]
    fn an_obstacle_that_comes_and_goes_is_there_in_between() {
        let map = Network::grid(2, 200.0).unwrap();
        let lane = map.segment_named("0.0-0.1_0").unwrap();
        let obstacle = Obstacle::new(&map, lane, 92.0, 0.0, Dimensions::CAR).unwrap();
        let mut simulation = Simulation::builder(map).step(0.5).threads(1).build().unwrap();
        let mut obstacles = Obstacles::new(Point::new(100.0, 100.0));
        let mut two_seconds = |simulation: &mut Simulation| {
            for _ in 0..4 {
                simulation.step();
                obstacles.record(simulation);
            }
        };
        two_seconds(&mut simulation);
        let id = simulation.place(obstacle).unwrap();
        two_seconds(&mut simulation);
        simulation.remove(id).unwrap();
        two_seconds(&mut simulation);
        let stay = &obstacles.stays[&0];
        assert_eq!([stay.from, stay.until], [2.5, 4.0]);
        // The lane runs north from (1.75, 8).
        assert_eq!([stay.x, stay.y, stay.heading], [-98.25, 0.0, std::f64::consts::FRAC_PI_2]);
    }
}
