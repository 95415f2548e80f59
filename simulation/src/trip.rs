//! One vehicle's journey, as it is asked for.

use ca2rve::driver::Halt;
use ca2rve::road::VehicleKind;
use ca2rve::road_network::{Dimensions, RoadId};
use serde::{Deserialize, Serialize};

/// A vehicle that enters the map at a time, drives along roads and leaves it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Trip {
    pub(crate) depart: f64,
    pub(crate) roads: Vec<RoadId>,
    pub(crate) name: Option<Box<str>>,
    pub(crate) kind: VehicleKind,
    pub(crate) size: Option<Dimensions>,
    pub(crate) top_speed: Option<f64>,
    pub(crate) lane: Option<usize>,
    pub(crate) place: Option<f64>,
    pub(crate) speed: f64,
    pub(crate) halts: Vec<Halt>,
}

impl Trip {
    /// A car that starts from rest at time `depart`, or as soon after as there is room.
    /// Where two of `roads` do not meet, the fastest route joins them.
    pub fn new(depart: f64, roads: Vec<RoadId>) -> Self {
        Self {
            depart,
            roads,
            name: None,
            kind: VehicleKind::Car,
            size: None,
            top_speed: None,
            lane: None,
            place: None,
            speed: 0.0,
            halts: Vec::new(),
        }
    }

    /// When it is to depart.
    pub fn depart(&self) -> f64 {
        self.depart
    }

    /// Names the vehicle, for output and errors.
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the kind of vehicle.
    pub fn by(self, kind: VehicleKind) -> Self {
        Self { kind, ..self }
    }

    /// Sets the vehicle's size.
    pub fn sized(self, size: Dimensions) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets the vehicle's top speed in m/s.
    pub fn with_top_speed(self, speed: f64) -> Self {
        Self { top_speed: Some(speed), ..self }
    }

    /// Prefers this lane of the first road, counted from the kerb.
    pub fn from_lane(self, lane: usize) -> Self {
        Self { lane: Some(lane), ..self }
    }

    /// Starts as near as junctions allow to this many metres along the first road.
    pub fn from_place(self, s: f64) -> Self {
        Self { place: Some(s), ..self }
    }

    /// Adds a halt on one of its roads, after those added before.
    pub fn halting(mut self, halt: Halt) -> Self {
        self.halts.push(halt);
        self
    }

    /// Enters at up to this speed, as far as the limit and the traffic allow. It may be infinite.
    pub fn entering_at(self, speed: f64) -> Self {
        Self { speed, ..self }
    }
}
