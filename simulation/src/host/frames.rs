//! Any frame rate over the fixed step.

use ca2rve::road_network::Point3;

use serde::Serialize;

use super::capture::capture;
use super::players::Steering;
use super::pose::{Pose, PoseDetail, details};
use super::sight::Rays;
use super::space::Space;
use crate::{Event, Simulation, SimulationError};

/// The share of a step by which frames may overshoot it without calling for the next. It absorbs
/// the rounding of frame times, such as 1/144 s in an f32.
const SLACK: f64 = 1e-3;
/// Nobody moves at this many m/s. Whoever seems to has been put elsewhere.
const JUMPING: f64 = 120.0;
const LONGEST_FRAME: f64 = 3600.0;

/// An event, with the simulated time at which it was reported.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Timed {
    /// In seconds.
    pub time: f64,
    /// What happened.
    pub event: Event,
}

/// A [`Simulation`] as an engine drives it.
///
/// The simulation runs up to one step ahead of the host's time, and poses are interpolated back to
/// that time. So frames decide when the steps are taken, and never what happens in them.
#[derive(Debug)]
pub struct Host {
    pub(super) simulation: Simulation,
    pub(super) space: Space,
    pub(super) steering: Vec<Steering>,
    pub(super) rays: Rays,
    /// By how many steps, from 0 to 1, the simulation is ahead of the host.
    ahead: f64,
    /// The poses before the last step, while the simulation is ahead.
    previous: Vec<Pose>,
    latest: Vec<Pose>,
    is_stale: bool,
    shown: Vec<Pose>,
    events: Vec<Timed>,
    /// The simulation's step, and how many of its events have been taken.
    taken: (u64, usize),
}

impl Host {
    /// Takes `simulation` over.
    pub fn new(simulation: Simulation, space: impl Into<Space>) -> Self {
        Self {
            taken: (simulation.clock().steps(), 0),
            simulation,
            space: space.into(),
            steering: Vec::new(),
            rays: Rays::default(),
            ahead: 0.0,
            previous: Vec::new(),
            latest: Vec::new(),
            is_stale: true,
            shown: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Lets a frame of `seconds` pass, and returns how many steps that took.
    ///
    /// # Errors
    /// Outside 0 to 3,600.
    pub fn advance(&mut self, seconds: f64) -> Result<u64, SimulationError> {
        if !(0.0..=LONGEST_FRAME).contains(&seconds) {
            let cause = format!("a frame lasts {seconds} s, but must last from 0 to {LONGEST_FRAME}");
            return Err(SimulationError::Setting(cause));
        }
        let owed = seconds / self.simulation.clock().dt() - self.ahead;
        let steps = (owed - SLACK).ceil().max(0.0);
        self.take_steps(steps as u64, steps - owed);
        Ok(steps as u64)
    }

    /// Takes exactly one step, for a host with a fixed step of its own. Poses are then those of the simulation.
    pub fn step(&mut self) {
        self.take_steps(1, 0.0);
    }

    fn take_steps(&mut self, steps: u64, ahead: f64) {
        self.events.clear();
        self.take_events();
        self.ahead = ahead;
        for left in (0..steps).rev() {
            if left == 0 && self.is_between_steps() {
                self.refresh();
                self.previous.clone_from(&self.latest);
            }
            self.steer();
            self.simulation_mut().step();
            self.take_events();
        }
    }

    fn take_events(&mut self) {
        let (clock, events) = (self.simulation.clock(), self.simulation.events());
        let taken = if self.taken.0 == clock.steps() { self.taken.1 } else { 0 };
        self.events
            .extend(events.iter().skip(taken).map(|it| Timed { time: clock.now(), event: it.clone() }));
        self.taken = (clock.steps(), events.len());
    }

    fn is_between_steps(&self) -> bool {
        self.ahead > SLACK
    }

    fn refresh(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            capture(&self.simulation, &self.space, &mut self.latest);
        }
    }

    /// Everybody who has a body, and every obstacle, at the host's [time](Self::time), in the order
    /// of their ids. A newcomer stands on its first place until that time has caught up, and so does a
    /// player whom the host has put elsewhere.
    pub fn poses(&mut self) -> &[Pose] {
        self.refresh();
        if !self.is_between_steps() {
            return &self.latest;
        }
        let farthest = JUMPING * self.simulation.clock().dt() * self.space.scale();
        let mut previous = self.previous.iter().peekable();
        self.shown.clear();
        self.shown.extend(self.latest.iter().map(|pose| {
            while previous.next_if(|before| before.id < pose.id).is_some() {}
            let before = previous.next_if(|before| before.id == pose.id && before.kind == pose.kind);
            let has_moved = |before: &&Pose| {
                (Point3::from(before.position) - Point3::from(pose.position)).norm() <= farthest
            };
            before.filter(has_moved).map_or(*pose, |before| pose.toward(before, self.ahead))
        }));
        &self.shown
    }

    /// The lane, the acceleration and the leader of each vehicle that has a driver, in the order of the ids.
    pub fn pose_details(&self) -> Vec<PoseDetail> {
        details(&self.simulation, &self.space)
    }

    /// What happened in the last frame, and through calls just before it. Each event is in one frame's list.
    pub fn events(&self) -> &[Timed] {
        &self.events
    }

    /// The host's time, on the simulation's clock.
    pub fn time(&self) -> f64 {
        let clock = self.simulation.clock();
        clock.now() - if self.is_between_steps() { self.ahead * clock.dt() } else { 0.0 }
    }

    /// The host's axes and origin.
    pub fn space(&self) -> Space {
        self.space
    }

    /// The simulation, whose own calls take and give the coordinates of the map.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The simulation, for commands and all else.
    pub fn simulation_mut(&mut self) -> &mut Simulation {
        self.is_stale = true;
        &mut self.simulation
    }
}
