//! Where an agent looks. Turning takes time, and so does taking something in.

use crate::{ObjectId, Viewpoint};

/// How many objects can be inhibited at once.
pub(crate) const MOST_INHIBITED: usize = 5;

/// The direction of the eyes relative to the body, and what they are on their way to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Gaze {
    yaw: f64,
    cos_sin: (f64, f64),
    goal: f64,
    /// Seconds still to rest at the goal.
    dwell: f64,
    // Flags and a count in place of `Option`s, which would take twice the room.
    target: ObjectId,
    has_target: bool,
    /// Whether the target grew more salient in the last round, which spares it inhibition.
    pub(crate) target_rose: bool,
    /// Latest first. Only the first `inhibited` count.
    recent: [ObjectId; MOST_INHIBITED],
    inhibited: u8,
    /// The perceiver's, in room that would be padding.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) ran_back: f32,
}

impl Default for Gaze {
    fn default() -> Self {
        Self {
            yaw: 0.0,
            cos_sin: (1.0, 0.0),
            goal: 0.0,
            dwell: 0.0,
            target: ObjectId(0),
            has_target: false,
            target_rose: false,
            recent: [ObjectId(0); MOST_INHIBITED],
            inhibited: 0,
            ran_back: 0.0,
        }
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
        self.has_target.then_some(self.target)
    }

    /// Whether `object` was attended to a moment ago (inhibition of return).
    #[inline]
    pub fn is_inhibited(&self, object: ObjectId) -> bool {
        self.inhibited().contains(&object)
    }

    /// `pose` with the eyes turned as they are now.
    #[inline]
    pub fn apply(&self, pose: &Viewpoint) -> Viewpoint {
        pose.turned(self.cos_sin.0, self.cos_sin.1)
    }

    #[inline]
    pub(crate) fn aim(&mut self, goal: f64, dwell: f64, target: Option<ObjectId>) {
        (self.goal, self.dwell, self.target_rose) = (goal, dwell, false);
        (self.target, self.has_target) = (target.unwrap_or(ObjectId(0)), target.is_some());
    }

    #[inline]
    pub(crate) fn inhibited(&self) -> &[ObjectId] {
        self.recent.get(..usize::from(self.inhibited)).unwrap_or(&self.recent)
    }

    /// Inhibits `object` and the latest of the others, `limit` in all.
    #[inline]
    pub(crate) fn inhibit(&mut self, object: ObjectId, limit: u8) {
        self.release(|other| other == object);
        self.recent.copy_within(..MOST_INHIBITED - 1, 1);
        self.recent[0] = object;
        self.inhibited = (self.inhibited + 1).min(limit);
    }

    /// Ends the inhibition of every object for which `free` holds.
    #[inline]
    pub(crate) fn release(&mut self, mut free: impl FnMut(ObjectId) -> bool) {
        let mut kept = 0;
        for place in 0..self.inhibited().len() {
            self.recent[usize::from(kept)] = self.recent[place];
            kept += u8::from(!free(self.recent[place]));
        }
        self.inhibited = kept;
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
        let seen = self.target().filter(|_| self.is_free())?;
        self.has_target = false;
        Some(seen)
    }
}
