//! One member of a crowd.

use std::fmt;

use nalgebra::{Point2, Vector2};

use super::QueueId;
use super::clearing::Clearing;
use super::corners::Swing;
use super::route::Route;
use crate::avoidance::Outlook;
use crate::geometry::{Vector, dot, length};
use crate::mesh::{Aim, Search};
use crate::{NavMesh, Walker};

/// People slow down for their goal over this time, in seconds.
const STOPPING_TIME: f64 = 0.3;

/// How far people look beyond their next corner, in metres.
const ROUND_THE_CORNER: f64 = 0.5;

/// Names a person in a [`Crowd`](crate::Crowd). Ids count up from 0, and are never used again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PersonId(pub(super) u64);

impl PersonId {
    /// How many were added before this person.
    pub fn number(self) -> u64 {
        self.0
    }
}

impl fmt::Display for PersonId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "person {}", self.0)
    }
}

/// What somebody is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Has no goal.
    Standing,
    /// Is on the way to a goal, or to the end of a queue.
    Walking,
    /// Has paused, and will go on.
    Waiting,
    /// Has reached the goal. This lasts until the next order, even if they step aside.
    Arrived,
    /// Has a place in a queue.
    #[non_exhaustive]
    Queueing {
        /// How many are in front.
        ahead: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Queueing {
    pub queue: QueueId,
    /// The place to which their route leads.
    pub place: usize,
    /// How many are in front, once they have reached the queue.
    pub ahead: Option<usize>,
}

/// Somebody in a [`Crowd`](crate::Crowd).
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Person {
    pub(super) id: PersonId,
    pub(super) walker: Walker,
    pub(super) speed: f64,
    pub(super) route: Option<Route>,
    pub(super) arrived: bool,
    pub(super) pause: f64,
    pub(super) held_up: f64,
    pub(super) queueing: Option<Queueing>,
    #[cfg_attr(feature = "serde", serde(default))]
    swing: Option<Swing>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) clearing: Clearing,
}

impl Person {
    pub(super) fn new(id: PersonId, walker: Walker) -> Self {
        let speed = Walker::SPEED;
        Self {
            id,
            walker,
            speed,
            route: None,
            arrived: false,
            pause: 0.0,
            swing: None,
            held_up: 0.0,
            queueing: None,
            clearing: Clearing::default(),
        }
    }

    /// Their id.
    pub fn id(&self) -> PersonId {
        self.id
    }

    /// The centre of the body.
    pub fn position(&self) -> Point2<f64> {
        self.walker.position
    }

    /// The velocity of the last step.
    pub fn velocity(&self) -> Vector2<f64> {
        self.walker.velocity
    }

    /// The body, with its radius, heading and manner.
    pub fn walker(&self) -> &Walker {
        &self.walker
    }

    /// The speed with nobody in the way.
    pub fn desired_speed(&self) -> f64 {
        self.speed
    }

    /// What they are doing.
    pub fn status(&self) -> Status {
        match self.queueing.and_then(|queueing| queueing.ahead) {
            Some(ahead) => Status::Queueing { ahead },
            None if self.arrived && self.queueing.is_none() => Status::Arrived,
            None if self.pause > 0.0 => Status::Waiting,
            None if self.route.is_some() => Status::Walking,
            None => Status::Standing,
        }
    }

    /// Whether they have reached their goal, or their present place in a queue.
    pub fn has_arrived(&self) -> bool {
        self.arrived
    }

    /// The seconds spent at under a quarter of the desired speed, less those spent faster since. A mind
    /// can use it to wait, push or give up.
    pub fn held_up_for(&self) -> f64 {
        self.held_up
    }

    pub(super) fn start(&mut self, route: Option<Route>) {
        (self.route, self.arrived, self.held_up) = (route, false, 0.0);
    }

    /// Sets the desired velocity, and returns how far it holds.
    pub(super) fn steer(
        &mut self,
        mesh: &NavMesh,
        search: &mut Search,
        widen: impl FnOnce(&mut Option<Swing>, (Aim, Point2<f64>)) -> Aim,
    ) -> Outlook {
        self.walker.desired_velocity = Vector::zeros();
        let Some(route) = self.route.as_mut().filter(|_| !self.arrived && self.pause <= 0.0) else {
            return Outlook::default();
        };
        let position = self.walker.position;
        route.follow(mesh, search, position, self.walker.radius);
        let to_go = length(route.target.point - position);
        let (direction, distance) = widen(&mut self.swing, (route.aim, route.target.point)).tangent(position);
        let stopping = if route.aim.berth == 0.0 { to_go / STOPPING_TIME } else { f64::INFINITY };
        self.walker.desired_velocity = direction * self.speed.min(stopping);
        Outlook { straight: distance, horizon: to_go.min(distance + ROUND_THE_CORNER) }
    }

    pub(super) fn finish_step(&mut self, mesh: &NavMesh, walker: Walker, dt: f64) {
        self.walker = walker;
        // Rounding must not add a step to a pause.
        self.pause = if self.pause > dt + 1e-9 { self.pause - dt } else { 0.0 };
        let desired = walker.desired_velocity;
        let slow = dot(walker.velocity, desired) < 0.25 * dot(desired, desired);
        self.held_up = if slow { self.held_up + dt } else { (self.held_up - dt).max(0.0) };
        if let Some(route) = &self.route {
            // Those in a queue go back to their place after stepping aside.
            let stays = self.arrived && self.queueing.is_none();
            self.arrived = stays || route.is_done(mesh, walker.position);
        }
    }
}
