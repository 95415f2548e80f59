//! A vehicle as the host describes it and as it sees it.

use crate::error::in_range;
use crate::{Classes, EdgeId, Handle, Next, TrafficError};

/// A vehicle to be put into the queues.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Vehicle<P> {
    pub(crate) payload: P,
    pub(crate) ability: Ability,
    pub(crate) next: Next,
}

impl<P> Vehicle<P> {
    /// A car that drives at each edge's speed, and takes its first turn by probability.
    pub fn new(payload: P) -> Self {
        let ability = Ability { speed_factor: 1.0, top_speed: f32::INFINITY, class: Classes::CAR };
        Self { payload, ability, next: Next::ByProbability }
    }

    /// The factor, from 0.01 to 100, by which its desired speed differs from an edge's.
    pub fn with_speed_factor(mut self, factor: f64) -> Self {
        self.ability.speed_factor = factor as f32;
        self
    }

    /// The speed that it never exceeds, at least 0.01 m/s.
    pub fn with_top_speed(mut self, speed: f64) -> Self {
        self.ability.top_speed = speed as f32;
        self
    }

    /// Its kind, which limits the turns that it draws.
    pub fn with_class(mut self, class: Classes) -> Self {
        self.ability.class = class;
        self
    }

    /// What it does at the end of its first edge. On later edges the [`Host`](crate::Host) is asked.
    pub fn with_next(mut self, next: Next) -> Self {
        self.next = next;
        self
    }
}

/// How fast a vehicle goes, and where it may.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Ability {
    pub speed_factor: f32,
    pub top_speed: f32,
    pub class: Classes,
}

impl Ability {
    pub fn check(&self) -> Result<(), TrafficError> {
        // The least values allow for 0.01 having been rounded to `f32`.
        let rounded = |value: f32| if value == 0.01 { 0.01 } else { f64::from(value) };
        in_range("the speed factor", rounded(self.speed_factor), 0.01, 100.0)?;
        in_range("the top speed", rounded(self.top_speed), 0.01, f64::INFINITY)
    }
}

/// A vehicle in the queues, at the current time.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct View<'a, P> {
    /// Its handle.
    pub handle: Handle,
    /// Its payload.
    pub payload: &'a P,
    /// The edge that it is on.
    pub edge: EdgeId,
    /// The edge that it has chosen as its next, or none if it leaves the graph.
    pub next: Option<EdgeId>,
    /// The metres from the start of the edge to its front.
    pub position: f64,
    /// The rate at which `position` grows, in m/s.
    pub speed: f64,
}

impl<P> Clone for View<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for View<'_, P> {}
