//! Eyes off the road. A distracted driver senses nothing, and trusts that nothing has changed.

use rand::RngExt;

use super::thought::Thought;

/// Seconds from one lapse to the next, and seconds that one lasts. Both are this project's choice.
const INTERVAL: std::ops::Range<f64> = 15.0..60.0;
const LAPSE: std::ops::Range<f64> = 1.5..4.5;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Distraction {
    pub is_prone: bool,
    /// Seconds left of the current lapse.
    pub left: f64,
    pub last: Option<f64>,
    next: Option<f64>,
}

impl Thought<'_, '_> {
    /// Whether the driver looks away during the next step.
    #[inline]
    pub fn drifts_off(&mut self) -> bool {
        let distraction = &mut self.wits.distraction;
        if distraction.left > 0.0 {
            (distraction.left, distraction.last) = ((distraction.left - self.dt).max(0.0), Some(self.now));
        }
        if distraction.is_prone {
            let next = *distraction
                .next
                .get_or_insert_with(|| self.now + self.situation.rng().random_range(INTERVAL));
            // Nobody reaches for the phone in the middle of a manoeuvre.
            let at_ease = self.acceleration > -0.5
                && self.controls.watch_side.is_none()
                && self.controls.watch_to <= self.odometer
                && self.controls.passing.is_none();
            if self.now >= next && at_ease {
                (distraction.left, distraction.next) = (self.situation.rng().random_range(LAPSE), None);
            }
        }
        distraction.left > 0.0
    }
}
