//! The set path of a person who looks at nothing.

use ca2rve::road::Walker;
use ca2rve::road_network::{Point3, Vector2};
use ca2rve_stored::Stored;

use crate::SimulationError;

/// A person's set path. At its end they leave.
#[derive(Clone, Debug, PartialEq, Stored)]
#[stored(v1)]
pub struct Walk {
    walker: Walker,
    /// The points still to be reached, the next one last.
    to_come: Vec<Point3<f64>>,
    speed: f64,
    /// Seconds left before they set off.
    pause: f64,
    height: Option<f64>,
}

impl Walk {
    /// Straight from each point of `path` to the next. At a `speed` of 0 they stay on the first.
    ///
    /// # Errors
    /// If there are fewer than two points, one is not finite, or `speed` is not 0 to 12 m/s.
    pub fn new(path: &[Point3<f64>], speed: f64) -> Result<Self, SimulationError> {
        if path.len() < 2 || !(0.0..=12.0).contains(&speed) {
            return Err(SimulationError::Setting(
                "a walk needs two points or more, and a speed of 0 to 12 m/s".into(),
            ));
        }
        path.iter().try_for_each(|&point| Walker::new(point, Vector2::zeros()).map(drop))?;
        let to_come = path[1..].iter().rev().copied().collect();
        let mut walk = Self {
            walker: Walker::new(path[0], Vector2::zeros())?,
            to_come,
            speed,
            pause: 0.0,
            height: None,
        };
        walk.advance(0.0);
        Ok(walk)
    }

    /// The same walk by a person of this height.
    ///
    /// # Errors
    /// Outside 0.3 to 2.5 m.
    pub fn with_height(self, metres: f64) -> Result<Self, SimulationError> {
        Ok(Self { walker: self.walker.with_height(metres)?, height: Some(metres), ..self })
    }

    /// The same walk, after standing on the first point for `seconds`.
    ///
    /// # Errors
    /// Outside 0 to 10⁸.
    pub fn after(mut self, seconds: f64) -> Result<Self, SimulationError> {
        if !(0.0..=1e8).contains(&seconds) {
            return Err(SimulationError::Setting(format!(
                "a walk begins after {seconds} s, but must after 0 to 1e8"
            )));
        }
        self.pause = seconds;
        self.advance(0.0);
        Ok(self)
    }

    pub(crate) fn starting_at(mut self, point: Point3<f64>) -> Self {
        self.walker = Walker::new(point, Vector2::zeros()).unwrap_or(self.walker);
        self.advance(0.0);
        self
    }

    pub(crate) fn walker(&self) -> Walker {
        self.walker
    }

    pub(crate) fn is_over(&self) -> bool {
        self.to_come.is_empty()
    }

    pub(crate) fn fall(&mut self) {
        self.speed = 0.0;
        self.advance(0.0);
    }

    pub(crate) fn advance(&mut self, seconds: f64) {
        let (mut position, mut left) = (self.walker.position(), self.speed * (seconds - self.pause).max(0.0));
        self.pause = (self.pause - seconds).max(0.0);
        let speed = if self.pause > 0.0 { 0.0 } else { self.speed };
        let mut velocity = Vector2::zeros();
        while let Some(&next) = self.to_come.last() {
            let distance = (next - position).xy().norm();
            if distance > left {
                velocity = (next - position).xy() * (speed / distance);
                position += (next - position) * (left / distance);
                break;
            }
            (position, left) = (next, left - distance);
            self.to_come.pop();
        }
        // Whoever has yet to set off already faces that way.
        let facing = self.to_come.last().filter(|_| seconds == 0.0 && self.speed > 0.0);
        let facing =
            facing.and_then(|next| Walker::new(position, (next - position).xy().try_normalize(1e-9)?).ok());
        let moved =
            Walker::new(position, velocity).map(|it| it.turned_from(&facing.unwrap_or(self.walker), seconds));
        self.walker = moved
            .and_then(|it| self.height.map_or(Ok(it), |metres| it.with_height(metres)))
            .unwrap_or(self.walker);
    }
}
