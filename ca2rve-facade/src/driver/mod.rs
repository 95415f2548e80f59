//! The stock mind for vehicles (Seele 2021, section 6.1).
//!
//! A [`Driver`] decides from its percepts and from the [`Driving`] knowledge that all drivers
//! share. Its [`Style`] follows its dynamic profile, and a behaviour tree orders its [`Strategy`]s.

mod caution;
mod distraction;
mod giving_way;
mod halts;
mod junction;
mod knowledge;
mod lane_change;
mod lane_choice;
mod navigator;
mod orders;
mod overtaking;
mod passing;
mod patience;
mod platoon;
mod rehearsal;
mod simplified;
mod speed;
mod squeezing;
mod strategy;
mod style;
mod thought;
mod waiting;

pub use halts::Halt;
pub use knowledge::{Driving, Habits};
pub use navigator::{Errand, Journey};
pub use orders::{Order, Rule};
pub use strategy::Strategy;
pub use style::Style;
pub use waiting::Wait;

use crate::behavior_tree::State;
use crate::emotion::{Dimension, EmotionModel};
use crate::error::within;
use crate::perception::{Faculties, LaneSensor, Region, Stimulus, Survey};
use crate::personality::Profile;
use crate::road::{Controls, Observation, Seen, Vehicle};
use crate::{Agent, DecisionModule, Error, ObjectId, Situation, Species};
use thought::{Pace, Thought, Wits};

/// An agent with the stock driver's mind in a vehicle.
pub type Motorist = Agent<Driver, Vehicle>;

/// How far to either side free attention draws a driver's eyes, in radians.
const IDLE_GLANCE: f64 = 0.5;
/// Seconds for which a driver reckons with somebody who has gone out of sight.
const OUT_OF_SIGHT: f64 = 1.5;

/// Something that a driver has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Deed {
    /// It reached its destination, and drives on to a new one.
    Arrived,
    /// It waived its right of way to this driver.
    Waived(ObjectId),
    /// It gave up its route for another.
    Rerouted,
    /// It took a way from which its trip's destination cannot be reached.
    GaveUp,
}

/// The state of one driver's mind.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Driver {
    wits: Wits,
    /// Which of the shared trees it runs, and its state in that one.
    group: u16,
    tree: State,
}

impl Driver {
    /// A driver who sets out on `errand` from wherever its vehicle stands.
    pub fn new(driving: &Driving, errand: Errand) -> Self {
        Self { group: 0, tree: driving.tree().new_state(), wits: Wits::new(errand) }
    }

    /// The same driver with the tree that [`Driving::add_tree`] gave this number, or failing that
    /// the main one.
    #[must_use]
    pub fn with_tree(self, driving: &Driving, number: u16) -> Self {
        Self { group: number, tree: driving.tree_of(number).new_state(), ..self }
    }

    /// The same driver with halts to make on its way, in order.
    #[must_use]
    pub fn with_halts(mut self, halts: Vec<Halt>) -> Self {
        self.wits.halts.to_come = halts;
        self
    }

    /// Sets whether it takes its eyes off the road now and then. By default it does not.
    pub fn set_distractible(&mut self, distractible: bool) {
        self.wits.distraction.is_prone = distractible;
    }

    /// Takes its eyes off the road for the next `seconds`.
    ///
    /// # Errors
    /// Outside 0 to 3,600.
    pub fn distract(&mut self, seconds: f64) -> Result<(), Error> {
        self.wits.distraction.left = within("the length of a distraction", seconds, 0.0..=3600.0)?;
        Ok(())
    }

    /// When its eyes were last off the road, if ever.
    pub fn last_distracted(&self) -> Option<f64> {
        self.wits.distraction.last
    }

    /// Whether it has [crashed](Motorist::crash).
    #[inline]
    pub fn has_crashed(&self) -> bool {
        self.wits.has_crashed
    }

    /// The senses and emotions of the stock driver: lane-relative sight, and the emotion model of
    /// the crossroads experiment (Seele 2021, section 7.2.1). A third dimension, the slowly fading
    /// "resentment", is stirred only under [`Habits::resent_waiving`].
    pub fn species() -> Species<LaneSensor> {
        let faculties = Faculties::default().with_head(7.0, IDLE_GLANCE).unwrap_or_default();
        let resentment =
            Dimension::new("resentment").influence(&[0.0, -1.2, 0.0, -1.5, 0.0]).fading(1e-4, 10.0);
        Species::new(LaneSensor::default())
            .with_faculties(faculties)
            .with_emotion(EmotionModel::crossroads().to_builder().dimension(resentment).build().ok())
    }

    /// The parameters that its dynamic profile gives just now.
    pub fn style(&self) -> &Style {
        &self.wits.style
    }

    /// The seconds for which it has stood first in line at the junction in front of it.
    pub fn front_wait(&self) -> f64 {
        self.wits.patience.at_front
    }

    /// Whether there is anything to decide. If the driver has crashed, it lets go of `controls`.
    #[inline]
    fn can_drive(&mut self, driving: &Driving, vehicle: &Vehicle, controls: &mut Controls) -> bool {
        if self.wits.has_crashed {
            self.wits.deeds.clear();
            controls.abandon(vehicle);
        }
        !self.wits.has_crashed && driving.map().segment(vehicle.place().0).is_some()
    }

    /// What it did in its last decision.
    #[inline]
    pub fn deeds(&self) -> &[Deed] {
        &self.wits.deeds
    }
}

impl Motorist {
    /// An impact leaves the vehicle with at most `speed`. It skids to a halt and stays there.
    pub fn crash(&mut self, speed: f64) {
        let wits = &mut self.mind_mut().wits;
        (wits.has_crashed, wits.cruise.left) = (true, 0);
        self.body_mut().slow_to(speed);
    }
}

impl DecisionModule<Vehicle> for Driver {
    type Percept = Observation;
    type Knowledge = Driving;

    #[inline]
    fn decide(
        &mut self,
        driving: &Driving,
        situation: &mut Situation<'_, Observation, Vehicle>,
        controls: &mut Controls,
    ) {
        if !self.can_drive(driving, situation.body(), controls) {
            return;
        }

        let now = situation.clock().now();
        let mut thought = Thought::begin(&mut self.wits, driving, situation, controls, Pace::STEPWISE);
        match driving.flowchart_of(self.group) {
            _ if driving.has_stock_tree && self.group == 0 => thought.follow_stock(),
            Some(flowchart) => thought.follow_flowchart(flowchart),
            None => drop(driving.tree_of(self.group).tick(&mut self.tree, now, &mut thought)),
        }
        thought.finish();
    }

    fn adopt(&mut self, driving: &Driving, dynamic: &Profile) {
        self.wits.style = driving.style(dynamic);
    }

    fn faculties(&self, usual: &Faculties) -> Faculties {
        self.wits.style.faculties(usual)
    }

    #[inline]
    fn wants(&self, stimulus: &Stimulus<Observation>) -> bool {
        self.wits.orders.as_ref().is_none_or(|orders| orders.overlooked != Some(stimulus.object()))
    }

    /// A percept goes once the place where the thing could be has been looked at again.
    #[inline]
    fn keeps(&self, percept: &Stimulus<Observation>, survey: &Survey) -> bool {
        let (left, right) = (survey.looked_at(Region::Left), survey.looked_at(Region::Right));
        let is_fresh = percept.time() >= left.max(right).max(survey.looked_at(Region::Ahead));
        self.wants(percept)
            && (is_fresh
                || percept.time()
                    >= match percept.data().0 {
                        Seen::Foe(_) if self.wits.caution.is_blind => left.min(right) - OUT_OF_SIGHT,
                        Seen::Foe(_) => left.min(right),
                        Seen::Walker(_) => survey.looked_at(Region::Ahead) - OUT_OF_SIGHT,
                        Seen::BesideAhead(_) | Seen::BesideBehind(..) | Seen::Follower(_) => left.max(right),
                        _ => survey.looked_at(Region::Ahead),
                    })
    }
}
