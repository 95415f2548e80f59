//! A mind that follows waypoints.

use ca2rve_decision::explain::{Explanation, Goal};
use ca2rve_decision::{DecisionModule, Situation, within};
use ca2rve_deliberation::life::Journey;
use nalgebra::Point2;

use crate::{Conduct, Cue, Destination, Explain, OnFoot, PeopleError, Point, check_point};

/// How near to a waypoint counts as there: to the last, and to any other.
const THERE: (f64, f64) = (0.3, 0.8);

/// Somebody who walks to some points in turn, round walls and other people, and then stands.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored))]
pub struct Script {
    /// The next one last.
    to_come: Vec<Point>,
    speed: f64,
    is_barred: bool,
}

impl Script {
    /// Somebody who walks at `speed` m/s.
    ///
    /// # Errors
    /// If a point is not finite, or the speed is not from 0 to 12.
    pub fn new(
        path: impl IntoIterator<Item = impl Into<Point2<f64>>>,
        speed: f64,
    ) -> Result<Self, PeopleError> {
        let mut to_come: Vec<Point> = path.into_iter().map(Into::into).collect();
        to_come.iter().try_for_each(|&point| check_point(point))?;
        to_come.reverse();
        Ok(Self { to_come, speed: within("the walking speed", speed, 0.0..=12.0)?, is_barred: false })
    }

    /// Whether they have reached the last point.
    pub fn is_over(&self) -> bool {
        self.to_come.is_empty()
    }

    /// Whether no way leads to the next point just now.
    pub fn is_barred(&self) -> bool {
        self.is_barred
    }
}

impl DecisionModule<OnFoot> for Script {
    type Percept = Cue;
    type Knowledge = ();

    fn decide(&mut self, (): &(), situation: &mut Situation<'_, Cue, OnFoot>, conduct: &mut Conduct) {
        let is_sent = conduct.destination.is_some_and(|it| Some(&it.point) == self.to_come.last());
        let journey = if is_sent { situation.body().journey() } else { Journey::Underway };
        self.is_barred = journey == Journey::Barred || self.is_barred && !is_sent;
        self.to_come.pop_if(|_| journey == Journey::Arrived);
        let within = if self.to_come.len() == 1 { THERE.0 } else { THERE.1 };
        // Standing for one thought makes the body try again.
        let next = self.to_come.last().filter(|_| journey != Journey::Barred);
        (conduct.destination, conduct.speed) =
            (next.map(|&point| Destination::new(point, within)), self.speed);
    }
}

impl Explain for Script {
    fn explain(&self, (): &(), explanation: Explanation) -> Explanation {
        let goal = |(index, it): (usize, &Point)| {
            Goal::new(format!("go to ({:.1}, {:.1})", it.x, it.y), 1.0, index == 0)
        };
        explanation.with_goals(self.to_come.iter().rev().enumerate().map(goal))
    }
}
