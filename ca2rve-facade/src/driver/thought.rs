//! One decision in the making: the driver's state beside everything that it has to go on.

use smallvec::SmallVec;

use super::caution::Caution;
use super::distraction::Distraction;
use super::halts::Halts;
use super::junction::Approach;
use super::lane_change::Changing;
use super::navigator::{Errand, Navigator};
use super::orders::Orders;
use super::patience::Patience;
use super::simplified::Cruise;
use super::{Deed, Driving, Style};
use crate::perception::{LaneSensor, Region, Stimulus, Survey};
use crate::road::{Controls, Halting, Nearby, Observation, Squeeze, Stance, Vehicle};
use crate::road_network::{Network, Side};
use crate::{ObjectId, Situation};

/// Seconds for which a glance rests on one side before it goes to the other.
const GLANCE_DWELL: f64 = 0.15;
/// A turn of more than this is indicated, from this far before it.
const INDICATED_TURN: f64 = 0.6;
const INDICATED_FROM: f64 = 35.0;

/// What a driver keeps from one decision to the next.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)] // What is read while it cruises comes first.
pub(super) struct Wits {
    pub cruise: Cruise,
    pub style: Style,
    pub navigator: Navigator,
    pub approach: Approach,
    pub patience: Patience,
    pub changing: Changing,
    pub caution: Caution,
    pub distraction: Distraction,
    pub halts: Halts,
    pub has_crashed: bool,

    pub orders: Option<Box<Orders>>,
    /// The odometer reading up to which the way ahead has been seen.
    pub seen_to: f64,
    /// The side being checked, and since when it has been in view.
    pub glance: (Side, Option<f64>),
    pub deeds: SmallVec<[Deed; 1]>,
}

impl Wits {
    pub fn new(errand: Errand) -> Self {
        Self {
            cruise: Cruise::default(),
            style: Style::default(),
            navigator: Navigator::new(errand),
            approach: Approach::default(),
            patience: Patience::default(),
            changing: Changing::default(),
            caution: Caution::default(),
            distraction: Distraction::default(),
            halts: Halts::default(),
            has_crashed: false,

            orders: None,
            seen_to: 0.0,
            glance: (Side::Left, None),
            deeds: SmallVec::new(),
        }
    }
}

/// How a decision is carried out.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The most steps for which it holds.
    pub steps: u16,
    pub followed: Option<Followed>,
}

/// A leader that a decision need not mind, since that one is followed at every step.
pub(super) type Followed = (ObjectId, Nearby);

impl Pace {
    pub const STEPWISE: Self = Self { steps: 1, followed: None };
}

pub(super) struct Thought<'a, 's> {
    pub wits: &'a mut Wits,
    pub driving: &'a Driving,
    pub map: &'a Network,
    pub situation: &'a mut Situation<'s, Observation, Vehicle>,
    pub controls: &'a mut Controls,
    pub body: &'s Vehicle,
    pub percepts: &'s [Stimulus<Observation>],
    pub survey: &'s Survey,
    pub now: f64,
    /// The seconds of a step, those since the last decision, and the most until the next.
    pub step: f64,
    pub elapsed: f64,
    pub dt: f64,
    pub followed: Option<Followed>,
    /// The next decision must not wait, since this one has only begun something.
    pub goes_on: bool,
    pub speed: f64,
    pub odometer: f64,
    pub desired_speed: f64,
    pub acceleration: f64,
    /// What the driver showed after its last decision; `controls` is filled anew.
    pub was_insisting: f32,
}

impl<'a, 's> Thought<'a, 's> {
    #[inline]
    pub fn begin(
        wits: &'a mut Wits,
        driving: &'a Driving,
        situation: &'a mut Situation<'s, Observation, Vehicle>,
        controls: &'a mut Controls,
        pace: Pace,
    ) -> Self {
        let (body, memory, clock) = (situation.body(), situation.memory(), situation.clock());
        wits.deeds.clear();
        if memory.survey().looked_at(Region::Ahead) == clock.now() {
            wits.seen_to = body.odometer() + memory.survey().reach(Region::Ahead);
        }
        controls.leaving = controls.leaving.filter(|leaving| leaving.tail_clear > body.odometer());
        (controls.stance, controls.waits_for, controls.watch_side) = (Stance::Coming, None, None);
        (controls.watch_to, controls.watch_room, controls.settled) = (0.0, false, 0);
        controls.politeness = wits.style.politeness() as f32;
        let mut thought = Self {
            was_insisting: std::mem::take(&mut controls.insisting),
            elapsed: clock.dt() * (1.0 + f64::from(std::mem::take(&mut wits.cruise).past)),
            wits,
            driving,
            map: driving.map(),
            situation,
            controls,
            body,
            percepts: memory.percepts(),
            survey: memory.survey(),
            now: clock.now(),
            step: clock.dt(),
            dt: clock.dt() * f64::from(pace.steps),
            followed: pace.followed,
            goes_on: false,
            speed: body.speed(),
            odometer: body.odometer(),
            desired_speed: 0.0,
            acceleration: 0.0,
        };
        thought.navigate();
        thought.note_narrows();
        thought.keep_time();
        if !thought.wits.halts.to_come.is_empty() {
            thought.keep_halts();
        }
        if thought.wits.orders.is_some() {
            thought.carry_out_orders();
        }
        thought
    }

    #[inline]
    pub fn finish(mut self) {
        self.controls.acceleration = self.acceleration;
        self.controls.show_course(self.body, self.dt);
        self.show_whether_stuck();
        if self.controls.course.stretches.is_empty() {
            self.controls.squeeze = Squeeze::No;
        }
        if self.controls.watch_side.is_none() {
            self.controls.signal = None;
        }
        self.controls.indicator = self.controls.signal.map(|(side, ..)| side).or_else(|| self.turn_ahead());
        let side = if self.controls.watch_to > self.odometer || self.wits.caution.peers {
            Some(self.scan())
        } else {
            self.controls.watch_side
        };
        if self.drifts_off() {
            self.situation.look_away();
        } else if let Some(side) = side {
            self.situation.look(side.sign() * LaneSensor::GLANCE);
        }
    }

    #[inline]
    pub fn is_distracted(&self) -> bool {
        self.wits.distraction.left > 0.0
    }

    /// Looks left and right in turn.
    fn scan(&mut self) -> Side {
        let (side, since) = self.wits.glance;
        let since = since.or((self.looked(side) == self.now).then_some(self.now));
        let rested = since.is_some_and(|since| self.now + self.dt - since >= GLANCE_DWELL);
        self.wits.glance = if rested { (side.opposite(), None) } else { (side, since) };
        self.wits.glance.0
    }

    #[inline]
    pub fn looked(&self, side: Side) -> f64 {
        self.survey.looked_at(if side == Side::Left { Region::Left } else { Region::Right })
    }

    #[inline]
    pub fn has_looked_both_ways_since(&self, time: f64) -> bool {
        self.looked(Side::Left).min(self.looked(Side::Right)) > time
    }

    #[inline]
    fn turn_ahead(&self) -> Option<Side> {
        if self.controls.leaving.is_some_and(|leaving| leaving.front_clear > self.odometer) {
            return self.controls.indicator;
        }
        let kerb = self.map.driving_side();
        if let Some(step) = self
            .controls
            .course
            .sidestep
            .as_deref()
            .filter(|step| (step.out - 10.0..step.back + step.over).contains(&self.odometer))
        {
            return Some(if self.odometer < step.back { kerb.opposite() } else { kerb });
        } else if self.controls.halting != Halting::No {
            return Some(if self.controls.halting == Halting::Shortly && self.speed == 0.0 {
                kerb.opposite()
            } else {
                kerb
            });
        }
        let stages = self.controls.course.stages.iter();
        let near =
            stages.filter(|stage| stage.end > self.odometer && stage.start < self.odometer + INDICATED_FROM);
        let turn =
            near.map(|stage| self.map[stage.segment].turn()).find(|turn| turn.abs() > INDICATED_TURN)?;
        Some(if turn > 0.0 { Side::Left } else { Side::Right })
    }
}
