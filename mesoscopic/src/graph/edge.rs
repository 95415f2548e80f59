//! One direction of a road.

use crate::{Classes, SATURATION_FLOW, VEHICLE_SPACING};

/// One direction of a road. Its values are kept as `f32`, and checked when a graph is built.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Edge {
    pub(crate) length: f32,
    pub(crate) speed: f32,
    lane_headway: f32,
    lanes: u16,
    classes: Classes,
}

impl Edge {
    /// One lane for everybody, of up to 1,000 km, driven at `speed` (0.01 to 1,000 m/s).
    pub fn new(length: f64, speed: f64) -> Self {
        let lane_headway = (1.0 / SATURATION_FLOW) as f32;
        Self { length: length as f32, speed: speed as f32, lane_headway, lanes: 1, classes: Classes::ALL }
    }

    /// The number of lanes, at least 1.
    pub fn with_lanes(self, lanes: u16) -> Self {
        Self { lanes, ..self }
    }

    /// The vehicles per second that can leave each lane: at least 10⁻⁶, and possibly infinite.
    /// The default is [`SATURATION_FLOW`].
    pub fn with_lane_capacity(self, capacity: f64) -> Self {
        Self { lane_headway: (1.0 / capacity) as f32, ..self }
    }

    /// Who may be placed on it, or draw a turn into it.
    pub fn with_classes(self, classes: Classes) -> Self {
        Self { classes, ..self }
    }

    /// In metres.
    #[inline]
    pub fn length(&self) -> f64 {
        self.length.into()
    }

    /// The mean speed of free travel, in m/s.
    #[inline]
    pub fn speed(&self) -> f64 {
        self.speed.into()
    }

    /// The number of lanes.
    #[inline]
    pub fn lanes(&self) -> u16 {
        self.lanes
    }

    /// The vehicles per second that can leave it, over all lanes and turns.
    pub fn capacity(&self) -> f64 {
        1.0 / self.headway()
    }

    /// Who may use it.
    #[inline]
    pub fn classes(&self) -> Classes {
        self.classes
    }

    /// The vehicles that it holds: Eq. 6.7 of Seele (2021), rounded down, but at least 1 per lane.
    pub fn storage(&self) -> u32 {
        ((self.length() / VEHICLE_SPACING) as u32).max(1).saturating_mul(self.lanes.into())
    }

    pub(crate) fn headway(&self) -> f64 {
        f64::from(self.lane_headway) / f64::from(self.lanes)
    }

    /// The distance between two fronts in a queue, whose vehicles take the lanes in turn.
    pub(crate) fn spacing(&self) -> f64 {
        VEHICLE_SPACING / f64::from(self.lanes)
    }

    pub(super) fn check(&self) -> Result<(), &'static str> {
        if !(self.length > 0.0 && self.length <= 1e6) {
            Err("its length must be above 0 and at most 1,000 km")
        } else if !(0.01..=1000.0).contains(&self.speed) {
            Err("its speed must be from 0.01 to 1,000 m/s")
        } else if !(0.0..=1e6).contains(&self.lane_headway) || self.lane_headway.is_sign_negative() {
            Err("its capacity must be at least 0.000001 vehicles a second")
        } else if self.lanes == 0 {
            Err("it needs a lane")
        } else {
            Ok(())
        }
    }
}
