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
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) is_off_road: bool,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) length: f64,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) speed: Option<f64>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) is_in_any_lane: bool,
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
        Ok(Self {
            lane,
            front,
            seconds,
            until: 0.0,
            is_at_kerb: false,
            is_off_road: false,
            length: 0.0,
            speed: None,
            is_in_any_lane: false,
        })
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

    /// The same halt in a car park or a bay. On reaching it the driver reports [`Deed::Parked`](crate::Deed::Parked),
    /// so that its host can take the vehicle off the road until [it ends](crate::Driver::halted_until).
    #[must_use]
    pub fn off_road(self) -> Self {
        Self { is_off_road: true, ..self }
    }

    /// The same halt at a stop of `length` metres, in which a vehicle may also stand behind others. It is not
    /// missed by more than 30 m, even if the vehicle then stands in somebody's way.
    ///
    /// # Errors
    /// Outside 0 to 10⁶.
    pub fn with_length(self, length: f64) -> Result<Self, Error> {
        Ok(Self { length: within("the length of a stop", length, 0.0..=1e6)?, ..self })
    }

    /// A waypoint in its place: the vehicle passes all its length in that lane, at no more than `speed` m/s.
    ///
    /// # Errors
    /// Outside 0.1 to 100.
    pub fn passing_at(self, speed: f64) -> Result<Self, Error> {
        Ok(Self { speed: Some(within("the speed at a waypoint", speed, 0.1..=100.0)?), ..self })
    }

    /// The same halt or waypoint, in whichever lane of the road the vehicle is.
    #[must_use]
    pub fn in_any_lane(self) -> Self {
        Self { is_in_any_lane: true, ..self }
    }

    /// The metres along its lane of the vehicle's front.
    pub fn front(&self) -> f64 {
        self.front
    }

    /// The speed at which it is passed, which is 0 unless it is a waypoint.
    pub fn speed(&self) -> f64 {
        self.speed.unwrap_or(0.0)
    }

    /// Its lane.
    pub fn lane(&self) -> SegmentId {
        self.lane
    }
}
