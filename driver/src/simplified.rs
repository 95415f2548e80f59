//! The simplified level of detail: the same rules on exact neighbours (Seele 2021, section 6.3.1).
//!
//! A driver follows its leader at every step. All else is slow thought, whose result it keeps to for
//! up to half a second wherever nothing but lane traffic is about.

use ca2rve_decision::Situation;
use ca2rve_perception::SensoryStore;
use ca2rve_traffic::{Controls, Observation, Vehicle, View};

use crate::cruise::{LaneAhead, Resolve, steps_to_beat};
use crate::driver::Driver;
use crate::knowledge::Driving;
use crate::pass::Pace;
use crate::plugin::{Lent, Parts};

/// The most seconds from one thought to the next.
const INTERVAL: f64 = 0.5;

impl LaneAhead {
    /// What there is within `range`, hidden or not.
    #[inline]
    pub fn exact(view: &View<'_>, range: f64, vehicle: &Vehicle, controls: &Controls) -> Self {
        Self::within(range, &view.unobstructed(), (vehicle, controls), || view.has_only_traffic())
    }
}

/// The parts of a simplified step, which the facade's `Motorist::think_simply` puts together.
#[doc(hidden)]
impl Driver {
    #[inline]
    pub fn list_all(&self, view: &View<'_>, range: f64, store: &mut SensoryStore<Observation>) {
        view.list_all(range, self.state.orders.as_ref().and_then(|orders| orders.overlooked), store);
    }

    /// Thinks. Returns whether following is left to do.
    #[inline]
    pub fn decide_simply(
        &mut self,
        driving: &Driving,
        ahead: &LaneAhead,
        view: &View<'_>,
        situation: &mut Situation<'_, Observation, Vehicle>,
        controls: &mut Controls,
    ) -> bool {
        if !self.can_drive(driving, situation, controls) {
            return false;
        }
        let state = &mut self.state;
        let Lent { models, mind, .. } = Parts::lend(&mut self.plugins);
        // Only the stock law runs in batches.
        let is_plain = ahead.is_plain
            && models.following.is_none()
            && mind.is_none()
            && state.may_cruise(situation, controls);
        let steps = if is_plain { steps_to_beat(INTERVAL, situation.body(), situation.clock()) } else { 1 };
        let is_prone = std::mem::take(&mut state.distraction.is_prone);
        state.distraction.left = 0.0;
        let followed = ahead.leader.filter(|_| is_plain);
        let pace = Pace { steps, followed, is_simplified: true, is_batched: is_plain };
        let resolve = state.decide(driving, situation, controls, pace, models, |manoeuvre| {
            match mind {
                Some(mind) => manoeuvre.leave_to(mind),
                None => {
                    manoeuvre.follow_stock_tree();
                    manoeuvre.look_for_a_way_out();
                }
            }
            Resolve::of(manoeuvre)
        });
        state.distraction.is_prone = is_prone;
        state.begin_cruise((pace, resolve), (driving, view), situation, controls);
        is_plain
    }
}
