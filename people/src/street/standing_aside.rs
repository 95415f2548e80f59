//! Standing, as at a bus stop: at arm's length from others, and out of the way of those who walk.

use ca2rve_crowd::Walker;
use nalgebra::{Point3, Vector2};

use super::Wayfarer;
use super::crossing::Stage;
use super::way::right_of;

/// What somebody who stands keeps from another's centre, and from the next metres of another's way.
const ELBOW_ROOM: f64 = 0.9;
const NEXT_METRES: f64 = 1.5;
/// The speed for each metre that is lacking, and the least and the most at which they shuffle, in m/s.
const EAGERNESS: f64 = 2.0;
const SHUFFLE: (f64, f64) = (0.2, 0.8);
/// The seconds without getting on from which somebody who walks counts as standing.
const HELD_UP: f64 = 2.0;

impl Wayfarer {
    /// The velocity with which they stand aside, if they do. Whoever waits at a kerb or is held up makes room only for those
    /// who come the other way, so that a queue parts for them, or backs up.
    pub(super) fn stand_aside(&self, here: Point3<f64>, people: &[Walker]) -> Option<Vector2<f64>> {
        if self.way.has_ended() {
            return Some(shuffle(here, people.iter()));
        }
        let is_held = match self.stage {
            Stage::Walking => self.progress.1 > HELD_UP,
            Stage::Waiting { .. } => true,
            Stage::Crossing => false,
        };
        let along = is_held.then(|| self.way.line().1)?;
        let comes = |it: &&Walker| {
            it.desired_velocity.dot(&along) < -SHUFFLE.0 / 2.0 && (it.position - here.xy()).dot(&along) > 0.0
        };
        Some(shuffle(here, people.iter().filter(comes))).filter(|it| *it != Vector2::zeros())
    }
}

/// The velocity that makes room for `people`.
fn shuffle<'a>(here: Point3<f64>, people: impl Iterator<Item = &'a Walker>) -> Vector2<f64> {
    let pushes = people.map(|other| {
        let (offset, along) = (here.xy() - other.position, other.desired_velocity.try_normalize(SHUFFLE.1));
        let along = along.unwrap_or_default();
        let away = offset - along * offset.dot(&along).clamp(0.0, NEXT_METRES);
        away.try_normalize(1e-6).unwrap_or(right_of(along)) * (ELBOW_ROOM - away.norm()).max(0.0)
    });
    let wanted = pushes.sum::<Vector2<f64>>() * EAGERNESS;
    if wanted.norm() < SHUFFLE.0 { Vector2::zeros() } else { wanted.cap_magnitude(SHUFFLE.1) }
}
