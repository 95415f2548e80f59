//! What a configuration says about its demand.

use super::{DepartLane, DepartSpeed};

/// The options of SUMO's that change what route files mean. The default is SUMO's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct DemandOptions {
    /// When the run begins, and with it each flow that states no begin.
    pub begin: f64,
    /// When it ends, likewise.
    pub end: Option<f64>,
    /// So many times the stated traffic departs.
    pub scale: f64,
    /// A vehicle with a faulty route is left out with a warning, and is no error.
    pub ignores_route_errors: bool,
    /// For vehicles that state none.
    pub lane: DepartLane,
    /// Likewise.
    pub speed: DepartSpeed,
    /// The deviation of the speed factor, for types that state none.
    pub speed_deviation: Option<f64>,
}

impl Default for DemandOptions {
    fn default() -> Self {
        Self {
            begin: 0.0,
            end: None,
            scale: 1.0,
            ignores_route_errors: false,
            lane: DepartLane::Best,
            speed: DepartSpeed::Max,
            speed_deviation: None,
        }
    }
}
