//! One vehicle's journey, as it is asked for.

use ca2rve::driver::{Baseline, Halt};
use ca2rve::road::VehicleKind;
use ca2rve::road_network::{Access, Dimensions, RoadId};
use serde::{Deserialize, Serialize};

use crate::particulars::Particulars;

/// How a trip without a lane of its own chooses one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum LaneRule {
    /// The first with room of those that serve its route.
    #[default]
    Serving,
    /// The emptiest of those.
    Best,
    /// The emptiest of all.
    Free,
}

/// Where on its lane a trip starts, beyond what its `place` says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum PlaceRule {
    #[default]
    Fixed,
    /// There, or as far before as its speed and its route need. Failing that, at the first place with room.
    Free,
    /// Behind the last vehicle, or at the end.
    Last,
}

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
    #[serde(default)]
    pub(crate) lane_rule: LaneRule,
    #[serde(default)]
    pub(crate) place_rule: PlaceRule,
    /// A road that comes twice in a row is left and come back to.
    #[serde(default)]
    pub(crate) goes_round: bool,
    #[serde(default)]
    pub(crate) particulars: Option<Box<Particulars>>,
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
            lane_rule: LaneRule::Serving,
            place_rule: PlaceRule::Fixed,
            goes_round: false,
            particulars: None,
        }
    }

    pub(crate) fn access(&self) -> Access {
        Particulars::access(self.particulars.as_deref(), self.kind)
    }

    pub(crate) fn dimensions(&self) -> Dimensions {
        self.size.unwrap_or(self.kind.dimensions())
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

    /// Lets its driver's style vary round `baseline`.
    pub fn with_baseline(mut self, baseline: Baseline) -> Self {
        self.particulars.get_or_insert_default().baseline = baseline;
        self
    }

    /// Ends with the vehicle's front this many metres along the last road.
    pub fn to_place(mut self, s: f64) -> Self {
        self.particulars.get_or_insert_default().ends_at = Some(s).filter(|it| it.is_finite());
        self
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

    /// Enters at up to this speed, as far as the limit and the traffic allow. Infinity stands for the speed
    /// that its driver wants.
    pub fn entering_at(self, speed: f64) -> Self {
        Self { speed, ..self }
    }
}
