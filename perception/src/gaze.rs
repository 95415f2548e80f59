//! Where an agent looks. Turning takes time, and so does taking something in.

use crate::{ObjectId, Viewpoint};

/// How many objects are inhibited at once.
const INHIBITED: usize = 2;

/// The direction of the eyes relative to the body, and what they are on their way to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Gaze {
    yaw: f64,
    cos_sin: (f64, f64),
    goal: f64,
    /// Seconds still to rest at the goal.
    dwell: f64,
    target: Option<ObjectId>,
    recent: [Option<ObjectId>; INHIBITED],
}

impl Default for Gaze {
    fn default() -> Self {
        Self { yaw: 0.0, cos_sin: (1.0, 0.0), goal: 0.0, dwell: 0.0, target: None, recent: [None; INHIBITED] }
    }
}

impl Gaze {
    /// Radians to the left of the body's direction.
    #[inline]
    pub fn yaw(&self) -> f64 {
        self.yaw
    }

    /// The object that attention has chosen.
    #[inline]
    pub fn target(&self) -> Option<ObjectId> {
        self.target
    }

    /// Whether `object` was attended to a moment ago (inhibition of return).
    #[inline]
    pub fn is_inhibited(&self, object: ObjectId) -> bool {
        self.recent.contains(&Some(object))
    }

    /// `pose` with the eyes turned as they are now.
    #[inline]
    pub fn apply(&self, pose: &Viewpoint) -> Viewpoint {
        pose.turned(self.cos_sin.0, self.cos_sin.1)
    }

    #[inline]
    pub(crate) fn aim(&mut self, goal: f64, dwell: f64, target: Option<ObjectId>) {
        (self.goal, self.dwell, self.target) = (goal, dwell, target);
    }

    #[inline]
    pub(crate) fn goal(&self) -> f64 {
        self.goal
    }

    #[inline]
    pub(crate) fn is_free(&self) -> bool {
        self.dwell <= 0.0 && self.yaw == self.goal
    }

    /// Turns, then dwells, for `seconds`. Returns the target once it has been taken in.
    #[inline]
    pub(crate) fn advance(&mut self, seconds: f64, turn_rate: f64) -> Option<ObjectId> {
        let turning = (self.goal - self.yaw).abs() / turn_rate;
        if turning > 0.0 {
            self.yaw = if turning <= seconds {
                self.goal
            } else {
                self.yaw + (turn_rate * seconds).copysign(self.goal - self.yaw)
            };
            let (sin, cos) = libm::sincos(self.yaw);
            self.cos_sin = (cos, sin);
        }
        self.dwell = (self.dwell - (seconds - turning).max(0.0)).max(0.0);
        let seen = self.target.filter(|_| self.is_free())?;
        self.target = None;
        self.recent.rotate_right(1);
        self.recent[0] = Some(seen);
        Some(seen)
    }
}
