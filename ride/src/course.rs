//! The way that a rider is to take.

use ca2rve::road_network::Point3;
use ca2rve_simulation::{AgentId, Observer, Simulation, SimulationError};

/// The rider has finished within this many metres of the end. A course that is not twice as long has no finish.
pub(crate) const FINISH: f64 = 8.0;
/// The stock cyclist shows the way for at most so many seconds, with a point every so many metres.
const LONGEST: f64 = 600.0;
const SPACING: f64 = 2.0;
/// A rider who averages this many m/s finishes in time.
const SLOWEST: f64 = 2.0;

/// It is empty for a free ride.
#[derive(Default)]
pub(crate) struct Course(pub Vec<Point3<f64>>);

impl Course {
    /// That of the lesson, or else the way that `cyclist` would take by itself.
    pub fn new(simulation: &Simulation, cyclist: AgentId, deadline: f64) -> Result<Self, SimulationError> {
        let mut course = Self(match simulation.lesson() {
            Some(lesson) => lesson.course(simulation.map())?,
            None => ridden_by(cyclist, simulation, deadline)?,
        });
        let start = simulation.member(cyclist).and_then(|it| course.nearest(it.body().centre()));
        course.0.drain(..start.map_or(0, |it| it.0));
        let has_room =
            course.0.first().zip(course.0.last()).is_some_and(|(a, b)| (b - a).norm() >= 2.0 * FINISH);
        Ok(if has_room { course } else { Self::default() })
    }

    /// The number of the point that is nearest to `place`, and the metres to it.
    pub fn nearest(&self, place: Point3<f64>) -> Option<(usize, f64)> {
        self.0.iter().map(|it| (it - place).xy().norm()).enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub fn is_finished_at(&self, place: Point3<f64>) -> bool {
        self.0.last().is_some_and(|end| (end - place).xy().norm() < FINISH)
    }

    /// The metres along it from `place` to the finish.
    pub fn left_from(&self, place: Point3<f64>) -> Option<f64> {
        let (number, aside) = self.nearest(place)?;
        let along: f64 = self.0[number..].windows(2).map(|pair| (pair[1] - pair[0]).norm()).sum();
        Some((aside + along - FINISH).max(0.0))
    }
}

/// Lets the stock cyclist ride on in a copy.
fn ridden_by(
    cyclist: AgentId,
    simulation: &Simulation,
    deadline: f64,
) -> Result<Vec<Point3<f64>>, SimulationError> {
    let (mut copy, mut points) =
        (Simulation::restore(&simulation.snapshot()?, 1)?, Vec::<Point3<f64>>::new());
    if copy.is_observed() {
        copy.set_observers(&[Observer::Following(cyclist)])?;
    }
    let (start, mut metres) = (copy.clock().now(), 0.0);
    let seconds = (deadline - start).min(LONGEST);
    while let Some(member) = copy.member(cyclist).filter(|_| copy.clock().now() < start + seconds) {
        let centre = member.body().centre();
        let gone = points.last().map(|last| (centre - last).norm());
        if gone.is_none_or(|it| it > SPACING) {
            metres += gone.unwrap_or(0.0);
            points.push(centre);
        }
        if metres > SLOWEST * (deadline - start) {
            break;
        }
        copy.step();
    }
    Ok(points)
}
