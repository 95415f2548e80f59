//! A crowd leaves a half circle through a passage 1 m long, after Liao et al. (2014).

use std::f64::consts::PI;

use ca2rve::crowd::{Crowd, CrowdError, Floor, Goal, NavMesh, Walker};
use rand::Rng;

use super::participants::{STEP, Watcher, free_speed, scatter};

/// People per m² at the start.
const DENSITY: f64 = 3.0;
/// The corners of the hall. People walk east, and the passage runs from x = 0 to 1.
pub(super) const HALL: [[f64; 2]; 2] = [[-10.0, -10.0], [6.0, 10.0]];
/// People leave the scene at this x.
const EXIT: f64 = 5.0;
/// The run ends after this many seconds, whoever is left.
const LONGEST: f64 = 300.0;

#[derive(Clone, Copy)]
pub(super) struct Bottleneck {
    pub width: f64,
    /// At most 400, for whom the hall has room.
    pub people: usize,
}

impl Bottleneck {
    pub fn mesh(&self) -> Result<NavMesh, CrowdError> {
        let ([low, high], half) = (HALL, 0.5 * self.width);
        let hall = Floor::new().rectangle(low, high);
        NavMesh::new(&hall.block([0.0, low[1]], [1.0, -half]).block([0.0, half], [1.0, high[1]]))
    }

    /// The time at which each passed the middle of the passage, in order.
    pub fn run(&self, rng: &mut impl Rng, watch: &mut Watcher) -> Result<Vec<f64>, CrowdError> {
        let mut crowd = Crowd::new(self.mesh()?);
        let radius = (2.0 * self.people as f64 / (DENSITY * PI)).sqrt();
        let inside = |new: &Walker, _: &[Walker]| new.position.coords.norm() < radius;
        for walker in scatter(self.people, (-radius..-0.2, -radius..radius), inside, rng) {
            let id = crowd.add(walker)?;
            crowd.set_desired_speed(id, free_speed(rng))?;
            crowd.set_goal(id, Goal::line([EXIT, HALL[0][1]], [EXIT, HALL[1][1]]).within(0.5))?;
        }
        let mut times = Vec::new();
        for time in (0..).map(|step| f64::from(step) * STEP).take_while(|&time| time < LONGEST) {
            let people = crowd.people();
            watch(time, &people.iter().map(|it| (it.id().number(), *it.walker())).collect::<Vec<_>>());
            let to_come = people.iter().filter(|person| person.position().x < 0.5).count();
            times.resize(times.len().max(self.people - to_come), time);
            if people.is_empty() {
                break;
            }
            let gone: Vec<_> = people.iter().filter(|it| it.has_arrived()).map(|it| it.id()).collect();
            gone.into_iter().try_for_each(|id| crowd.remove(id).map(drop))?;
            crowd.step(STEP)?;
        }
        Ok(times)
    }

    /// People a second in the steady state, without the first and the last sixth. Zero after a jam.
    pub fn flow(&self, times: &[f64]) -> f64 {
        let (first, last) = (self.people / 6, self.people - self.people / 6 - 1);
        times.get(last).map_or(0.0, |end| (last - first) as f64 / (end - times[first]))
    }
}
