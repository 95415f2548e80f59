//! A planned halt, such as that of a bus.

use ca2rve_decision::{Error, within};
use ca2rve_road_network::{Network, SegmentId};

/// A place at which a driver halts for a while.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Halt {
    lane: SegmentId,
    pub(crate) front: f64,
    pub(crate) seconds: f64,
    pub(crate) until: f64,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) is_at_kerb: bool,
}

impl Halt {
    /// A halt of `seconds` with the front bumper `front` metres along `lane`, or as near to there
    /// as a vehicle can stand clear of junctions.
    ///
    /// # Errors
    /// If `lane` is not a lane of `map`, `front` is not on it, or `seconds` is not 0 to 10⁸.
    pub fn new(map: &Network, lane: SegmentId, front: f64, seconds: f64) -> Result<Self, Error> {
        let segment = map.segment(lane).filter(|segment| segment.road().is_some());
        let segment =
            segment.ok_or_else(|| Error::misplaced(map.name(lane), "it is not a lane of this map"))?;
        let front = within("the place on the lane", front, 0.0..=segment.length())?;
        let seconds = within("the length of a halt", seconds, 0.0..=1e8)?;
        Ok(Self { lane, front, seconds, until: 0.0, is_at_kerb: false })
    }

    /// The same halt, lasting at least until `time`.
    ///
    /// # Errors
    /// Outside 0 to 10⁸.
    pub fn until(self, time: f64) -> Result<Self, Error> {
        Ok(Self { until: within("the end of a halt", time, 0.0..=1e8)?, ..self })
    }

    /// The same halt, parked at the kerb. If somebody is parked there already, the driver parks behind.
    #[must_use]
    pub fn at_kerb(self) -> Self {
        Self { is_at_kerb: true, ..self }
    }

    /// Its lane.
    pub fn lane(&self) -> SegmentId {
        self.lane
    }
}
