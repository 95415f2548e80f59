//! Edging out of a gridlock, past standing vehicles that would go first but are not truly in the way.

use super::thought::Thought;
use super::waiting::{Wait, awaited};
use crate::road::{Foe, Squeeze};

/// The speed at which a driver edges through, in m/s.
const EDGING: f64 = 1.2;
/// Seconds for which it shows that it goes before it does, beside the steps that others need to see it.
const WARNING: f64 = 1.2;
/// Seconds after which a driver who has not got going lets somebody else try.
const ATTEMPT: f64 = 3.0;
/// A limit this near holds a driver up.
const BINDING: f64 = 1.5;

impl Thought<'_, '_> {
    fn has_warned(&self, seconds: f64) -> bool {
        matches!(self.controls.squeeze, Squeeze::Going(since) if self.now - since > WARNING + 5.0 * self.dt + seconds)
    }

    #[inline]
    pub fn slips_past(&self, foe: &Foe) -> bool {
        foe.is_clear && self.has_warned(0.0)
    }

    #[inline]
    pub fn squeeze(&mut self) {
        if self.controls.squeeze != Squeeze::No
            || self.wits.patience.gridlocked > 0.0 && self.driving.habits().squeeze
        {
            self.edge_through();
        }
    }

    fn edge_through(&mut self) {
        let entry = self.controls.course.stretches[0].entry;
        // From the line a driver goes only if it gets all the way through.
        let reach = if entry > self.odometer {
            self.controls.course.stretches[0].exit
        } else {
            self.odometer + BINDING
        };
        let holding = || self.foes().map(|(.., foe)| foe).filter(|foe| self.place_to_wait(foe.limit) < reach);
        let rival = |since: f64| self.foes().any(|(.., foe)| foe.edging_since <= since);
        let is_held =
            awaited(self.percepts, self.controls, self.body).is_some_and(|(_, why)| why == Wait::Crossing);
        self.controls.squeeze = match self.controls.squeeze {
            Squeeze::Going(since) => {
                let stuck = self.speed < 0.1 && self.has_warned(ATTEMPT);
                if stuck || rival(since) || holding().next().is_none() {
                    Squeeze::No
                } else {
                    Squeeze::Going(since)
                }
            }
            Squeeze::Probing if is_held => {
                // Chance parts two who would begin at the same moment.
                let fits = holding().all(|foe| foe.is_clear) && !rival(self.now) && !self.body.is_swerving();
                if fits && self.situation.rng().next_u32().is_multiple_of(4) {
                    Squeeze::Going(self.now)
                } else {
                    Squeeze::Probing
                }
            }
            _ if is_held => Squeeze::Probing,
            _ => Squeeze::No,
        };
        if matches!(self.controls.squeeze, Squeeze::Going(_)) {
            self.at_most((EDGING - self.speed) / self.dt.max(0.5));
        }
    }
}
