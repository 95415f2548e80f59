//! What a driver asks of a vehicle, and what it shows to others.

use super::{Course, End, Vehicle};
use crate::ObjectId;
use crate::road_network::{SegmentId, Side};
use crate::traffic_models::stopping_distance;

/// A vehicle is listed on the segments that it reaches within this many seconds, or this distance.
const SHOWN_SECONDS: f64 = 9.0;
const SHOWN_METRES: f64 = 25.0;

/// How a driver stands toward the next stretch that it has not claimed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Stance {
    /// It goes as soon as the rules let it.
    #[default]
    Coming,
    /// A red light or the queue in front keeps it, so nobody needs to wait for it.
    Held,
    /// It is first in line, but has no room beyond.
    NeedsRoom,
}

/// The lane that a vehicle is changing out of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Leaving {
    pub lane: SegmentId,
    /// The odometer reading at that lane's start.
    pub start: f64,
    /// The readings at which the front, and then the tail, are clear of it.
    pub front_clear: f64,
    pub tail_clear: f64,
}

/// A halt that traffic does not force: at a bus stop, or after a crash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Halting {
    #[default]
    No,
    /// It is about to halt, or to move off again.
    Shortly,
    /// It stays, and may be passed.
    Parked,
}

/// An overtaking on the opposing lane.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Passing {
    pub whom: ObjectId,
    pub opposing: SegmentId,
    /// The odometer reading abreast of that lane's start.
    pub opposing_start: f64,
    /// The reading at which the vehicle is out of that lane again.
    pub clear_at: f64,
    /// The reading at which the driver drops back, unless it is past.
    pub give_up_at: f64,
}

/// How far a driver has got in edging past standing vehicles that would go first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Squeeze {
    #[default]
    No,
    /// It sizes up the gaps.
    Probing,
    /// It has shown since this time that it goes, and those who stand let it.
    Going(f64),
}

/// The intent of a [`Vehicle`]: pedals, the way ahead, and signals to others.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)] // What the body reads comes first.
pub struct Controls {
    pub(crate) acceleration: f64,
    /// While this stays the same and is not 0, nothing but the acceleration changes.
    pub(crate) settled: u32,
    pub(crate) course: Course,
    /// The distance over which to steer onto the course after it has moved to another lane.
    pub(crate) steer_over: f64,
    /// Others can tell its course up to this odometer reading.
    pub(crate) shown_to: f64,
    pub(crate) leaving: Option<Leaving>,
    pub(crate) passing: Option<Passing>,
    pub(crate) halting: Halting,
    pub(crate) squeeze: Squeeze,
    /// It blocks a junction, and asks this many drivers in front to move up.
    pub(crate) urging: u8,
    /// It closes the gap in front, for itself or for somebody behind.
    pub(crate) moves_up: bool,
    /// A wish to change lanes: the side, since when, and whether the route demands it.
    pub(crate) signal: Option<(Side, f64, bool)>,
    pub(crate) indicator: Option<Side>,
    pub(crate) stance: Stance,
    /// Seconds waited, shown once the driver has run out of patience.
    pub(crate) insisting: f32,
    /// Its place, from 1, in a line of drivers who go ahead of standing traffic with priority.
    pub(crate) convoy: u8,
    pub(crate) politeness: f32,
    pub(crate) waits_for: Option<ObjectId>,
    pub(crate) waves_on: Option<ObjectId>,
    /// Whom it waits for in any way, once it has stood for long.
    pub(crate) stuck_on: Option<ObjectId>,
    /// The driver watches for traffic in conflict zones up to this odometer reading.
    pub(crate) watch_to: f64,
    /// The driver looks for room beyond the pending stretch.
    pub(crate) watch_room: bool,
    pub(crate) watch_side: Option<Side>,
}

impl Controls {
    /// The acceleration asked for, in m/s².
    pub fn acceleration(&self) -> f64 {
        self.acceleration
    }

    /// Whether the vehicle stands of its own accord, and stays.
    pub fn is_parked(&self) -> bool {
        self.halting == Halting::Parked
    }

    /// The indicator that is on.
    pub fn indicator(&self) -> Option<Side> {
        self.indicator
    }

    /// Whom the driver gives way to at a junction.
    pub fn waits_for(&self) -> Option<ObjectId> {
        self.waits_for
    }

    /// The segments that the vehicle is on and is about to drive.
    #[inline]
    pub fn course(&self) -> impl Iterator<Item = SegmentId> + '_ {
        self.course.stages.iter().map(|stage| stage.segment)
    }

    /// Full brakes, hazard lights, and no claim on anything.
    pub(crate) fn abandon(&mut self, vehicle: &Vehicle) {
        let mut course = std::mem::take(&mut self.course);
        course.revoke_from(0);
        course.halt =
            Some(vehicle.odometer() + stopping_distance(vehicle.speed(), Vehicle::HARDEST_BRAKING) + 0.1);
        let (acceleration, leaving, passing) = (-Vehicle::HARDEST_BRAKING, self.leaving, self.passing);
        *self = Self {
            acceleration,
            course,
            leaving,
            passing,
            stance: Stance::Held,
            halting: Halting::Parked,
            ..Self::default()
        };
        self.show_course(vehicle, 0.0);
    }

    /// Shows the course as far as it matters to others for the next `seconds`.
    #[inline]
    pub(crate) fn show_course(&mut self, vehicle: &Vehicle, seconds: f64) {
        let horizon = vehicle.odometer()
            + SHOWN_METRES.max(SHOWN_SECONDS * vehicle.speed())
            + seconds * vehicle.speed();
        let near = self.course.stretches.iter().take_while(|it| it.claimed.is_some() || it.entry < horizon);
        self.shown_to = near.last().map_or(horizon, |stretch| stretch.exit.max(horizon));
    }

    /// Whether `vehicle` has reached the place where it leaves the map.
    #[inline]
    pub fn has_left(&self, vehicle: &Vehicle) -> bool {
        // One that has stood at that very place drives off before it goes.
        let run_up = if vehicle.speed() < 1.5 { 1.0 } else { 0.0 };
        matches!(self.course.end, End::Leaves(at) if vehicle.odometer() >= at + run_up)
    }
}
