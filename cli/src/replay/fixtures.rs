//! What stands still, and when it is there: obstacles, props, signs and furniture.

use std::collections::BTreeMap;

use ca2rve_drawing::Point;
use ca2rve_experiments::replay::Thing;
use ca2rve_simulation::{AgentId, Simulation};
use serde::Serialize;

use super::{NOBODY, key};

/// The thickness with which a closed door is drawn, in metres.
const LEAF: f64 = 0.25;

/// It never moves, so it is recorded once, with the first and last time that it was there.
#[derive(Serialize)]
pub struct Fixture {
    id: i32,
    kind: &'static str,
    label: String,
    x: f64,
    y: f64,
    heading: f64,
    length: f64,
    width: f64,
    from: f64,
    pub until: f64,
}

pub struct Fixtures {
    origin: Point,
    placed: BTreeMap<AgentId, Fixture>,
    furniture: Vec<Fixture>,
    /// The floor's doors that are closed, each with its index among the furniture.
    closed: BTreeMap<usize, usize>,
}

fn heading(axis: Point) -> f64 {
    axis.y.atan2(axis.x)
}

impl Fixtures {
    pub fn new(origin: Point) -> Self {
        Self { origin, placed: BTreeMap::new(), furniture: Vec::new(), closed: BTreeMap::new() }
    }

    pub fn all(&self) -> impl Iterator<Item = &Fixture> {
        self.placed.values().chain(&self.furniture)
    }

    /// One without a name, that is there for ever.
    fn fixture(&self, kind: &'static str, centre: Point, heading: f64, [length, width]: [f64; 2]) -> Fixture {
        let ([x, y], label) = ((centre - self.origin).into(), String::new());
        Fixture { id: NOBODY, kind, label, x, y, heading, length, width, from: 0.0, until: f64::MAX }
    }

    pub fn furnish(&mut self, things: &[Thing]) {
        let fixture = |it: &Thing| Fixture {
            id: it.id.map_or(NOBODY, key),
            label: it.label.clone(),
            ..self.fixture("thing", it.centre.into(), it.heading, it.size)
        };
        self.furniture = things.iter().map(fixture).collect();
    }

    /// The places that offer something, and the names of the exits.
    pub fn furnish_run(&mut self, simulation: &Simulation) {
        let places = simulation.places().iter().map(|it| ("thing", it.name.as_str(), Point::from(it.at)));
        let exits = simulation.floor().into_iter().flat_map(|it| it.exits()).map(|(name, corners)| {
            ("label", name, corners.iter().map(|it| it.coords).sum::<Point>() / corners.len() as f64)
        });
        let fixture = |(kind, name, at): (_, &str, _)| Fixture {
            label: name.into(),
            ..self.fixture(kind, at, 0.0, [0.6; 2])
        };
        self.furniture = places.chain(exits).map(fixture).collect();
    }

    /// A door is there for each time that it is closed.
    fn record_doors(&mut self, simulation: &Simulation) {
        let (now, before) = (simulation.clock().now(), std::mem::take(&mut self.closed));
        for number in simulation.closed_doors() {
            let Some((_, [a, b])) = simulation.floor().and_then(|it| it.doors().nth(number)) else {
                continue;
            };
            let index = before.get(&number).copied().unwrap_or(self.furniture.len());
            if index == self.furniture.len() {
                let door = self.fixture(
                    "obstacle",
                    a.coords.lerp(&b.coords, 0.5),
                    heading(b - a),
                    [(b - a).norm(), LEAF],
                );
                self.furniture.push(Fixture { from: now, ..door });
            }
            self.furniture[index].until = now;
            self.closed.insert(number, index);
        }
    }

    fn note(&mut self, id: AgentId, now: f64, fixture: impl FnOnce(&Self) -> Fixture) {
        if let Some(known) = self.placed.get_mut(&id) {
            known.until = now;
        } else {
            self.placed.insert(id, Fixture { id: key(id.object()), from: now, until: now, ..fixture(self) });
        }
    }

    pub fn record(&mut self, simulation: &Simulation) {
        let now = simulation.clock().now();
        self.record_doors(simulation);
        for (id, it) in simulation.obstacles() {
            let size = [it.size().length(), it.size().width()];
            self.note(id, now, |all| {
                all.fixture("obstacle", it.centre().coords.xy(), heading(it.axis()), size)
            });
        }
        for (id, it) in simulation.props() {
            let [length, width, _] = it.size();
            self.note(id, now, |all| {
                all.fixture("prop", it.centre().coords.xy(), heading(it.axis()), [length, width])
            });
        }
        for (id, it) in simulation.signs() {
            self.note(id, now, |all| Fixture {
                label: format!("{:.0}", it.limit() * 3.6),
                ..all.fixture("sign", it.position().coords.xy(), 0.0, [0.6; 2])
            });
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
        let mut fixtures = Fixtures::new(Point::new(100.0, 100.0));
        let mut two_seconds = |simulation: &mut Simulation| {
            for _ in 0..4 {
                simulation.step();
                fixtures.record(simulation);
            }
        };
        two_seconds(&mut simulation);
        let id = simulation.place(obstacle).unwrap();
        two_seconds(&mut simulation);
        simulation.remove(id).unwrap();
        two_seconds(&mut simulation);
        let stay = fixtures.all().next().unwrap();
        assert_eq!([stay.from, stay.until], [2.5, 4.0]);
        // The lane runs north from (1.75, 8).
        assert_eq!([stay.x, stay.y, stay.heading], [-98.25, 0.0, std::f64::consts::FRAC_PI_2]);
    }
}
