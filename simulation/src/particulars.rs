//! What a trip says about its vehicle and its driver, which they keep at every level.

use ca2rve::driver::{Baseline, Driver};
use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve::road_network::{Access, Network, SegmentId};
use serde::{Deserialize, Serialize};

/// An engine is this much stronger than its average driver asks, so that a brisk one can differ.
const RESERVE: f64 = 1.25;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Particulars {
    pub type_name: Option<Box<str>>,
    /// What it counts as on lanes, if not its kind.
    pub class: Option<Access>,
    pub keeps_track: bool,
    pub acceleration: Option<f64>,
    pub baseline: Baseline,
    /// The metres along its last road at which it leaves, if not at the end.
    pub ends_at: Option<f64>,
    /// The line of public transport that it serves.
    #[serde(default)]
    pub line: Option<Box<str>>,
}

impl Particulars {
    pub fn access(this: Option<&Self>, kind: VehicleKind) -> Access {
        this.and_then(|it| it.class).unwrap_or(kind.access())
    }

    pub fn vehicle(
        this: Option<&Self>,
        kind: VehicleKind,
        map: &Network,
        lane: SegmentId,
        s: f64,
    ) -> Result<Vehicle, ca2rve::Error> {
        let vehicle = Vehicle::of_class(kind, Self::access(this, kind), map, lane, s)?;
        let vehicle = if this.is_some_and(|it| it.keeps_track) { vehicle.on_track() } else { vehicle };
        let mut pull = this.and_then(|it| it.acceleration).into_iter();
        pull.try_fold(vehicle, |vehicle, it| {
            vehicle.with_greatest_acceleration((RESERVE * it).clamp(0.1, 10.0))
        })
    }

    pub fn instruct(&self, driver: Driver) -> Driver {
        self.ends_at.into_iter().fold(driver.with_baseline(self.baseline), Driver::arriving_at)
    }
}
