//! What is kept for each edge and vehicle. What a move needs of either fits one cache line.

use std::ops::Range;

use crate::ids::NONE;
use crate::vehicle::Ability;
use crate::{Classes, Edge};

/// An edge and its traffic. It repeats the graph's values to save a cache miss.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(crate) struct Link {
    pub edge: Edge,
    pub first_turn: u32,
    pub end_turn: u32,
    pub storage: u32,
    pub count: u32,
    pub front: u32,
    pub back: u32,
    /// The first of the vehicles on other edges that wait for room here.
    pub first_waiter: u32,
    /// When the outflow capacity lets the next vehicle leave.
    pub free_at: f64,
    pub hosted: bool,
    /// The host has found the edge full since it was last left a place.
    pub host_waits: bool,
    /// The last place that came free was left to the host.
    pub host_was_served: bool,
}

impl Link {
    pub fn new((&edge, turns): (&Edge, &[u32])) -> Self {
        Self {
            edge,
            first_turn: turns[0],
            end_turn: turns[1],
            storage: edge.storage(),
            count: 0,
            front: NONE,
            back: NONE,
            first_waiter: NONE,
            free_at: 0.0,
            hosted: false,
            host_waits: false,
            host_was_served: false,
        }
    }

    pub fn turns(&self) -> Range<usize> {
        self.first_turn as usize..self.end_turn as usize
    }

    pub fn room(&self) -> u32 {
        self.storage - self.count
    }
}

/// A vehicle. With nobody in its way it moves evenly from `origin` at time `set_off` to the end
/// of its edge at time `reach`.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Record {
    /// When it joins its exit queue (Eq. 6.8, as an absolute time).
    pub due: f64,
    /// The time of its event.
    pub wake: f64,
    pub set_off: f64,
    pub reach: f64,
    pub origin: f32,
    pub edge: u32,
    /// None if it leaves the graph.
    pub turn: u32,
    pub ahead: u32,
    pub behind: u32,
    pub speed_factor: f32,
    pub top_speed: f32,
    pub class: Classes,
    /// It is among the waiters of its next edge.
    pub waiting: bool,
    /// It is listed ahead of a vehicle that entered before it.
    pub overtaking: bool,
}

const _: () = assert!(size_of::<Link>() == 64 && size_of::<Record>() == 64);

impl Record {
    /// The `wake` of a vehicle that has no event.
    pub const ASLEEP: f64 = f64::INFINITY;

    pub fn new(Ability { speed_factor, top_speed, class }: Ability) -> Self {
        Self {
            due: 0.0,
            wake: Self::ASLEEP,
            set_off: 0.0,
            reach: 0.0,
            origin: 0.0,
            edge: NONE,
            turn: NONE,
            ahead: NONE,
            behind: NONE,
            speed_factor,
            top_speed,
            class,
            waiting: false,
            overtaking: false,
        }
    }

    pub fn desired_speed(&self, edge: &Edge) -> f64 {
        (edge.speed * self.speed_factor).min(self.top_speed).into()
    }
}

/// The rest of a vehicle, which its neighbours never read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ledger {
    pub generation: u32,
    pub next_waiter: u32,
    /// Where it came onto its edge.
    pub entered_at: f32,
    /// Seconds of turn delay that its edges so far were too short for.
    pub delay_owed: f32,
}

impl Ledger {
    pub fn new(generation: u32) -> Self {
        Self { generation, next_waiter: NONE, entered_at: 0.0, delay_owed: 0.0 }
    }
}
