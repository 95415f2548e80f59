//! Queues on a pavement. Whoever is in one keeps to their own half and does not turn back, since two queues that each
//! filled its width would never get past each other.

use std::ops::Range;

use ca2rve_crowd::Walker;
use nalgebra::Point3;

use super::way::Way;

/// Where the next in a queue is, in metres along the way.
const AHEAD: Range<f64> = 0.1..2.0;
/// The cosine within which they head the same way.
const SAME_WAY: f64 = 0.8;
/// Somebody who means to walk, and is slower than this, is held up. In m/s.
const SHUFFLING: f64 = 0.4;

impl Way {
    /// Whether one of `people` who goes the same way is held up just ahead.
    pub fn has_a_queue(&self, here: Point3<f64>, people: &[Walker]) -> bool {
        let along = self.line().1;
        let is_next = |it: &Walker| {
            it.desired_velocity.dot(&along) > SHUFFLING.max(SAME_WAY * it.desired_velocity.norm())
                && it.velocity.dot(&along) < SHUFFLING
                && AHEAD.contains(&along.dot(&(it.position - here.xy())))
        };
        !self.has_ended() && self.crossing().is_none() && people.iter().any(is_next)
    }
}
