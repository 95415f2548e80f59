//! What a driver asks of a vehicle, and what it shows to others.

use ca2rve_perception::ObjectId;
use ca2rve_road_network::{SegmentId, Side};
use ca2rve_traffic_models::stopping_distance;

use crate::{Course, End, Prop, Vehicle};

/// A vehicle is listed on the segments that it reaches within this many seconds, or this distance.
const SHOWN_SECONDS: f64 = 9.0;
const SHOWN_METRES: f64 = 25.0;

/// How a driver stands toward the next reservation that it has not claimed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub enum Stance {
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
#[doc(hidden)]
pub struct Leaving {
    pub lane: SegmentId,
    /// The odometer reading at that lane's start.
    pub start: f64,
    /// The readings at which the front, and then the tail, are clear of it.
    pub front_clear: f64,
    pub tail_clear: f64,
    /// The reading at which the change began.
    #[cfg_attr(feature = "serde", serde(default))]
    pub from: Option<f64>,
}

/// A halt that traffic does not force: at a bus stop, or after a crash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub enum Halting {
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
#[doc(hidden)]
pub struct Passing {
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
#[doc(hidden)]
pub enum Squeeze {
    #[default]
    No,
    /// It sizes up the gaps.
    Probing,
    /// It has shown since this time that it goes, and those who stand let it.
    Going(f64),
}

/// A slow manoeuvre, for which a vehicle leaves its course and is driven by the wheel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct SlowMove {
    /// In radians to the left.
    pub steering: f64,
    /// It takes effect once the vehicle stands.
    pub is_reverse: bool,
    /// The ground that others can tell it is going to need.
    pub area: Prop,
}

/// What a driver says to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub enum Gesture {
    Horn,
    Thanks,
}

/// What the route tells a mind of the user's own, for one decision.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Advice {
    pub speed: f32,
    pub lane: Option<Side>,
}

/// What such a mind asks for in that decision.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Requests {
    pub enters_junction: bool,
    pub signals: Option<Side>,
    pub changes_lane: bool,
}

/// The intent of a [`Vehicle`]: pedals, the way ahead, and signals to others.
///
/// A mind of your own sets the acceleration and makes requests. It does so as a plug-in of the stock driver, which
/// lays out the course. A request holds for one step.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
#[repr(C)] // What the body reads comes first.
#[non_exhaustive]
pub struct Controls {
    #[doc(hidden)]
    pub acceleration: f64,
    /// While this stays the same and is not 0, nothing but the acceleration changes.
    #[doc(hidden)]
    pub settled: u32,
    /// How far to the kerb side of its line the vehicle is to drive, in metres. With 0 it keeps its usual place.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(default))]
    pub kerbward: f32,
    /// The metres that it is going to reverse along its course. The gear changes once it stands.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(default))]
    pub backs: f32,
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(default))]
    pub slow: Option<Box<SlowMove>>,
    /// How far to the left of its line the steering lets it stray, in metres.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(default))]
    pub wander: f32,
    #[doc(hidden)]
    pub course: Course,
    /// The distance over which to steer onto the course after it has moved to another lane.
    #[doc(hidden)]
    pub steer_over: f64,
    /// Others can tell its course up to this odometer reading.
    #[doc(hidden)]
    pub shown_to: f64,
    #[doc(hidden)]
    pub leaving: Option<Leaving>,
    #[doc(hidden)]
    pub passing: Option<Passing>,
    #[doc(hidden)]
    pub halting: Halting,
    #[doc(hidden)]
    pub squeeze: Squeeze,
    /// It blocks a junction, and asks this many drivers in front to move up.
    #[doc(hidden)]
    pub urging: u8,
    /// It closes the gap in front, for itself or for somebody behind.
    #[doc(hidden)]
    pub moves_up: bool,
    /// A wish to change lanes: the side, since when, and whether the route demands it.
    #[doc(hidden)]
    pub signal: Option<(Side, f64, bool)>,
    #[doc(hidden)]
    pub indicator: Option<Side>,
    #[doc(hidden)]
    pub stance: Stance,
    /// Seconds waited, shown once the driver has run out of patience.
    #[doc(hidden)]
    pub insisting: f32,
    /// Its place, from 1, in a line of drivers who go ahead of standing traffic with priority.
    #[doc(hidden)]
    pub convoy: u8,
    /// Shown only to the thesis's referee.
    #[doc(hidden)]
    pub politeness: Option<f32>,
    #[doc(hidden)]
    pub waits_for: Option<ObjectId>,
    #[doc(hidden)]
    pub waves_on: Option<ObjectId>,
    /// Whom it waits for in any way, once it has stood for long.
    #[doc(hidden)]
    pub stuck_on: Option<ObjectId>,
    /// The driver watches for traffic in conflict zones up to this odometer reading.
    #[doc(hidden)]
    pub watch_to: f64,
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(default))]
    pub outlook: crate::vistas::Outlook,
    /// The driver looks for room beyond the pending reservation.
    #[doc(hidden)]
    pub watch_room: bool,
    #[doc(hidden)]
    pub watch_side: Option<Side>,
    /// The driver sizes up everything round its vehicle.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(default))]
    pub watch_around: bool,
    /// The driver believes itself in a gridlock.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_gridlocked: bool,
    /// It has pulled aside for an emergency vehicle.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(default))]
    pub makes_way: bool,
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(default))]
    pub gesture: Option<(Gesture, ObjectId)>,
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_wreck: bool,
    /// The driver minds whoever is close behind, in the mirror.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(default))]
    pub watch_behind: bool,
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub advice: Advice,
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub requests: Requests,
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

    /// Whether the horn sounds.
    pub fn is_honking(&self) -> bool {
        matches!(self.gesture, Some((Gesture::Horn, _)))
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

    /// Asks for this acceleration in m/s², as far as the vehicle can. NaN is the hardest braking.
    pub fn set_acceleration(&mut self, acceleration: f64) {
        self.acceleration = acceleration.max(-Vehicle::HARDEST_BRAKING);
    }

    /// Shows that the driver goes through the next junction. Once it is first in line and has looked both ways,
    /// its stop line lifts. Ask until it is inside: otherwise it draws back, while it can still stop.
    pub fn enter_junction(&mut self) {
        self.requests.enters_junction = true;
    }

    /// Shows that the driver waits for `other`, who may then wave it on.
    pub fn give_way_to(&mut self, other: ObjectId) {
        self.waits_for = Some(other);
    }

    /// Waves `other` on, for a few seconds.
    pub fn wave_on(&mut self, other: ObjectId) {
        self.waves_on = Some(other);
    }

    /// Indicates to `side` and checks the mirror there, so that the next steps show who is in that lane.
    pub fn signal_lane_change(&mut self, side: Side) {
        self.requests.signals = Some(side);
    }

    /// Moves over to `side`, if the road has room for that here and the vehicle can get out from behind its
    /// leader. Whether the other lane is free is for the mind to judge.
    pub fn change_lane(&mut self, side: Side) {
        (self.requests.signals, self.requests.changes_lane) = (Some(side), true);
    }

    /// Full brakes, hazard lights, and no claim on anything.
    #[doc(hidden)]
    pub fn abandon(&mut self, vehicle: &Vehicle) {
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
            slow: self.slow.take(),
            stance: Stance::Held,
            halting: Halting::Parked,
            is_wreck: true,
            wander: self.wander,
            ..Self::default()
        };
        self.show_course(vehicle, 0.0);
    }

    /// Shows the course as far as it matters to others for the next `seconds`, but through no more than one junction
    /// that the driver has not claimed, since an indicator says no more.
    #[inline]
    #[doc(hidden)]
    pub fn show_course(&mut self, vehicle: &Vehicle, seconds: f64) {
        let horizon = vehicle.odometer()
            + SHOWN_METRES.max(SHOWN_SECONDS * vehicle.speed())
            + seconds * vehicle.speed();
        self.shown_to = horizon;
        for it in self.course.reservations.iter().take_while(|it| it.claimed.is_some() || it.entry < horizon)
        {
            if it.claimed.is_none() && !it.circulates {
                return self.shown_to = it.exit;
            }
            self.shown_to = it.exit.max(horizon);
        }
    }

    /// Whether `vehicle` has reached the place where it leaves the map.
    #[inline]
    pub fn has_left(&self, vehicle: &Vehicle) -> bool {
        // One that has stood at that very place drives off before it goes.
        let run_up = if vehicle.speed() < 1.5 { 1.0 } else { 0.0 };
        matches!(self.course.end, End::Leaves(at) if vehicle.odometer() >= at + run_up)
    }
}
