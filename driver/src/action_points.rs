//! In plain traffic a person looks about and decides a few times a second (Todosiev 1963). In between, the eyes
//! keep hold of the leader, and anything unusual that comes into sight on the way makes the driver decide at once.

use ca2rve_decision::{DecisionModule, Situation};
use ca2rve_perception::{Faculties, LaneSensor, Region};
use ca2rve_traffic::protocol::Seen;
use ca2rve_traffic::{Controls, Observation, Vehicle, View};

use crate::cruise::{LaneAhead, Resolve, steps_to_beat};
use crate::driver::Driver;
use crate::knowledge::Driving;
use crate::pass::Pace;
use crate::plugin::Parts;

/// The most seconds from one action point to the next: for a driver who minds a junction or another lane, whose head
/// turns from one side to the other within them, and for one who only drives along.
const SEARCHING: f64 = 0.3;
const AT_EASE: f64 = 0.6;

/// The parts of a cognitive step, which the facade's `Motorist::think_together` puts together.
#[doc(hidden)]
impl Driver {
    /// Whether any drivers with this knowledge and this sensor have steps of `dt` seconds between their action points.
    /// A glance aside must leave the way in view.
    pub fn have_action_points(driving: &Driving, sensor: &LaneSensor, dt: f64) -> bool {
        driving.human_factors.action_points
            && 2.0 * dt < SEARCHING + 1e-6
            && sensor.field_of_view() > 2.0 * LaneSensor::GLANCE
    }

    /// What it takes in between two action points.
    #[inline]
    pub fn glimpse(&self, view: &View<'_>, vehicle: &Vehicle, controls: &Controls) -> LaneAhead {
        let [sight, noticing] = self.state.cruise.sight.map(f64::from);
        LaneAhead::within(noticing, view, (vehicle, controls), || view.shows_only_traffic(sight))
    }

    /// Decides at an action point. Returns what is left to follow.
    #[inline]
    pub fn decide_ahead(
        &mut self,
        driving: &Driving,
        (view, faculties): (&View<'_>, &Faculties),
        situation: &mut Situation<'_, Observation, Vehicle>,
        controls: &mut Controls,
    ) -> Option<LaneAhead> {
        let Some(ahead) = self.plain_lane(driving, (view, faculties), situation, controls) else {
            self.decide(driving, situation, controls);
            return None;
        };
        let (now, percepts) = (situation.clock().now(), situation.memory().percepts());
        let is_aware_of = |id| {
            percepts
                .iter()
                .any(|it| (it.object(), it.time()) == (id, now) && matches!(it.data().0, Seen::Leader(_)))
        };
        let searches = controls.watch_to > situation.body().odometer()
            || controls.watch_side.is_some()
            || controls.leaving.is_some();
        let pace = Pace {
            steps: steps_to_beat(
                if searches { SEARCHING } else { AT_EASE },
                situation.body(),
                situation.clock(),
            ),
            followed: ahead.leader.filter(|&(id, _)| is_aware_of(id)),
            is_simplified: false,
            is_batched: true,
        };
        let models = Parts::lend(&mut self.plugins).models;
        let resolve = self.state.decide(driving, situation, controls, pace, models, |manoeuvre| {
            manoeuvre.follow_stock_tree();
            manoeuvre.look_for_a_way_out();
            Resolve::of(manoeuvre)
        });
        self.state.begin_cruise((pace, resolve), (driving, view), situation, controls);
        Some(ahead)
    }

    /// The lane, if the driver has just seen it and can leave it to its feet. Parts of a user's own run at every step.
    #[inline]
    fn plain_lane(
        &self,
        driving: &Driving,
        (view, faculties): (&View<'_>, &Faculties),
        situation: &Situation<'_, Observation, Vehicle>,
        controls: &Controls,
    ) -> Option<LaneAhead> {
        let (state, vehicle, survey) = (&self.state, situation.body(), situation.memory().survey());
        let is_stock = self.plugins.is_none() && driving.repertoire(self.group).has_stock_tree;
        let is_looking = survey.looked_at(Region::Ahead) == situation.clock().now()
            && 2.0 * faculties.interval() < SEARCHING
            && !state.distraction.is_looking_away()
            && !state.tactics.caution.peers;
        let is_under_way = !state.has_crashed && !vehicle.is_lost() && vehicle.chassis().is_none();
        if !(is_stock && is_looking && is_under_way && state.may_cruise(situation, controls)) {
            return None;
        }
        let sight = survey.reach(Region::Ahead);
        Some(LaneAhead::within(sight, view, (vehicle, controls), || view.shows_only_traffic(sight)))
            .filter(|ahead| ahead.is_plain && driving.map().segment(vehicle.place().0).is_some())
    }
}
