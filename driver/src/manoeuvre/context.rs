//! What every rule of the manoeuvre reads and writes, beside its own state.

use ca2rve_decision::Situation;
use ca2rve_emotion::occ::Emotion;
use ca2rve_perception::ObjectId;
use ca2rve_road_network::Side;
use ca2rve_traffic::{Controls, Observation, Vehicle};
use ca2rve_traffic_models::{GapAcceptance, LaneChangeModel};

use super::hindrance::Hindrance;
use super::urgency::Urgency;
use crate::appraise::Incidents;
use crate::control::SpeedControl;
use crate::deed::Deeds;
use crate::habits::Habits;
use crate::order::{Orders, Rule};
use crate::picture::Picture;
use crate::route::{Planning, Routing};
use crate::style::Style;

pub(crate) struct Context<'a, 's> {
    pub picture: &'a Picture<'a>,
    pub control: SpeedControl<'a>,
    pub controls: &'a mut Controls,
    pub situation: &'a mut Situation<'s, Observation, Vehicle>,
    pub style: &'a Style,
    pub habits: &'a Habits,
    pub incidents: &'a Incidents,
    pub routing: &'a Routing,
    pub orders: Option<&'a mut Orders>,
    pub deeds: &'a mut Deeds,
    /// Models of the user's own, in place of the stock ones.
    pub lane_change: Option<&'a mut (dyn LaneChangeModel + 'static)>,
    pub gap_acceptance: Option<&'a mut (dyn GapAcceptance + 'static)>,
    /// The side to which a leaf of the user's own has asked to change.
    pub wanted_lane: Option<Side>,
    pub urgency: Urgency,
    /// It shows that it waits for this one, however briefly it has stood.
    pub backed_off_for: Option<ObjectId>,
    /// What keeps it from claiming the junction that it watches.
    pub hindrance: Option<Hindrance>,
    /// The seconds since the last decision.
    pub elapsed: f64,
    /// What the driver showed after its last decision; `controls` is filled anew.
    pub was_insisting: f32,
    /// The next decision must not wait, since this one has only begun something.
    pub goes_on: bool,
    /// It has just begun a lane change for which it had to ask.
    pub has_been_let_in: bool,
    /// It merges, or somebody merges close in front of it.
    pub merges: bool,
    /// In seconds, or 0 for an ideal driver.
    pub reaction_time: f64,
}

impl Context<'_, '_> {
    /// The means to ask the route stage for another course.
    #[inline]
    pub fn planning(&mut self) -> Planning<'_> {
        let (course, rng) = (&mut self.controls.course, self.situation.rng());
        Planning { routing: self.routing, vehicle: self.picture.vehicle, course, rng, deeds: self.deeds }
    }

    #[inline]
    pub fn ignores(&self, rule: Rule) -> bool {
        self.urgency.excuses(rule) || self.orders.as_ref().is_some_and(|orders| orders.ignores(rule))
    }

    pub fn annoyance(&self) -> f64 {
        self.situation.intensity(Emotion::Anger).max(self.situation.intensity(Emotion::Distress))
    }

    /// Whether its anger shows.
    pub fn is_angry(&self) -> bool {
        self.habits.show_anger && self.annoyance() > self.style.politeness()
    }

    /// The first place on the course that the driver may not pass yet.
    #[inline]
    pub fn stop_line(&self) -> f64 {
        self.controls.course.first_stop(|reservation| !reservation.confirmed)
    }
}
