//! Everything about one vehicle that can be seen from outside.

use std::ops::Range;

use ca2rve_perception::ObjectId;
use ca2rve_road_network::{Dimensions, SegmentId, Side, SizeClass};
use ca2rve_traffic_models::stopping_distance;
use nalgebra::{Point3, Vector2};

use crate::course::Stage;
use crate::occupancy::{Entry, Presence};
use crate::standoff::Rings;
use crate::vehicle::Swerve;
use crate::{Controls, Halting, Leaving, Prop, Sidestep, Squeeze, Stance, Vehicle, VehicleKind};

/// Somebody who may be about to stop is expected to roll no farther than with this braking, m/s².
const COASTING: f64 = 1.0;
/// Somebody who accelerates is expected to go on doing so for so many seconds.
const GATHERING: f64 = 4.0;

/// The fields are in cache lines by how often they are read. The number of lines is odd, so that those which are read
/// most spread over the whole cache.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Appearance {
    // Read by neighbours at every step.
    pub id: ObjectId,
    pub position: Point3<f64>,
    pub speed: f32,
    pub acceleration: f32,
    pub length: f32,
    pub kind: VehicleKind,
    pub class: SizeClass,
    pub halting: Halting,
    pub convoy: u8,
    pub stance: Stance,
    pub moves_up: bool,
    pub urging: u8,
    pub watch_room: bool,
    pub watch_around: bool,
    pub watch_behind: bool,
    pub watch_side: Option<Side>,
    /// It shows that it waits for somebody, or is stuck on somebody.
    pub is_waiting: bool,
    /// Its driver believes itself in a gridlock. Only that driver reads this.
    pub is_gridlocked: bool,
    /// It has pulled aside for an emergency vehicle.
    pub makes_way: bool,
    /// Whether `manoeuvre` holds anything.
    is_manoeuvring: bool,

    // Read or written for itself at every step.
    pub odometer: f64,
    pub axis: Vector2<f32>,
    /// Which section's tables hold its course.
    pub tables: u32,
    /// Its course from the stage under the guide point on.
    pub stages: Range<u32>,
    /// While its controls keep this stamp, only its motion changes up to the `next_stage`.
    pub settled: u32,
    pub next_stage: f64,
    pub reservations: Range<u32>,
    /// The line on its shown course that it has no claim to pass.
    pub hold: Option<(SegmentId, f32)>,
    /// How many stages lie behind `stages`, and on how many of them all it is listed.
    pub behind: u16,
    pub listed: u16,

    // Read for decisions.
    pub watch_to: f64,
    pub outlook: crate::vistas::Outlook,
    pub stuck_on: Option<ObjectId>,
    pub backs: f32,
    pub insisting: f32,
    pub width: f32,
    /// How far it reaches from the centre line toward the middle of the street.
    pub edge: f32,
    /// The odometer reading at `hold`.
    pub hold_at: f64,
    pub waits_for: Option<ObjectId>,
    pub waves_on: Option<ObjectId>,
    /// Shown only to the thesis's referee.
    pub politeness: Option<f32>,
    pub top_speed: f32,
    /// How many stages and reservations its room in the tables takes.
    pub room: (u16, u16),

    // Seldom read.
    pub rings: Rings,
    manoeuvre: Manoeuvre,
}

/// What a vehicle shows while it does more than follow its lane.
#[derive(Clone, Debug)]
pub(crate) struct Manoeuvre {
    pub leaving: Option<Leaving>,
    pub signal: Option<(Side, f64, bool)>,
    /// The lane that it signals for, and the odometer reading abreast of its start.
    pub signalled: Option<(SegmentId, f64)>,
    /// Whom it overtakes on the opposing lane, and the odometer reading at which it is back in its own.
    pub passing: Option<(ObjectId, f64)>,
    pub squeeze: Squeeze,
    /// How it is going to leave its line. Others learn only whether it is off it now.
    pub swerve: Option<Swerve>,
    pub sidestep: Option<Box<Sidestep>>,
}

impl Manoeuvre {
    const NONE: Self = Self {
        leaving: None,
        signal: None,
        signalled: None,
        passing: None,
        squeeze: Squeeze::No,
        swerve: None,
        sidestep: None,
    };
}

impl Appearance {
    pub const NO_TABLES: u32 = u32::MAX;

    /// What fills a place that no vehicle was put in. It is on no lane.
    #[inline]
    pub fn nobody() -> Self {
        Self {
            id: ObjectId(u64::MAX),
            position: Point3::origin(),
            speed: 0.0,
            acceleration: 0.0,
            length: 0.0,
            hold: None,
            kind: VehicleKind::Car,
            halting: Halting::No,
            convoy: 0,
            stance: Stance::Held,
            moves_up: false,
            urging: 0,
            watch_room: false,
            watch_around: false,
            watch_behind: false,
            watch_side: None,
            odometer: 0.0,
            watch_to: 0.0,
            outlook: Default::default(),
            tables: Self::NO_TABLES,
            settled: 0,
            next_stage: 0.0,
            listed: 0,
            is_waiting: false,
            room: (0, 0),
            stages: 0..0,
            reservations: 0..0,
            behind: 0,
            is_gridlocked: false,
            axis: Vector2::x(),
            rings: Rings::default(),
            makes_way: false,
            insisting: 0.0,
            politeness: None,
            backs: 0.0,
            waits_for: None,
            waves_on: None,
            stuck_on: None,
            hold_at: 0.0,
            width: 0.0,
            edge: 0.0,
            top_speed: 0.0,
            class: SizeClass::DESIGN,
            is_manoeuvring: false,
            manoeuvre: Manoeuvre::NONE,
        }
    }

    /// Takes over what a vehicle shows, but for its motion and its course.
    #[inline]
    pub fn show(&mut self, vehicle: &Vehicle, controls: &Controls, signalled: Option<(SegmentId, f64)>) {
        let size = vehicle.size();
        (self.kind, self.length, self.width) = (vehicle.kind(), size.length() as f32, size.width() as f32);
        self.edge = (size.width() / 2.0 - vehicle.kerbward()) as f32;
        self.top_speed = vehicle.top_speed() as f32;
        (self.halting, self.makes_way, self.stance) = (controls.halting, controls.makes_way, controls.stance);
        (self.urging, self.moves_up, self.convoy) = (controls.urging, controls.moves_up, controls.convoy);
        (self.insisting, self.politeness) = (controls.insisting, controls.politeness);
        (self.waits_for, self.waves_on, self.stuck_on) =
            (controls.waits_for, controls.waves_on, controls.stuck_on);
        if self.is_waiting {
            self.rings = Rings::default();
        }
        self.is_waiting = controls.waits_for.is_some() || controls.stuck_on.is_some();
        (self.is_gridlocked, self.outlook) = (controls.is_gridlocked, controls.outlook);
        (self.watch_around, self.watch_behind, self.backs) =
            (controls.watch_around, controls.watch_behind, controls.backs);
        (self.watch_to, self.watch_room, self.watch_side) =
            (controls.watch_to, controls.watch_room, controls.watch_side);
        let Controls { leaving, signal, passing, squeeze, ref course, .. } = *controls;
        self.is_manoeuvring = leaving.is_some()
            || signal.is_some()
            || passing.is_some()
            || squeeze != Squeeze::No
            || vehicle.swerve.is_some()
            || course.sidestep.is_some();
        if self.is_manoeuvring {
            let mut sidestep = self.manoeuvre.sidestep.take();
            sidestep.clone_from(&course.sidestep);
            let (passing, swerve) = (passing.map(|it| (it.whom, it.clear_at)), vehicle.swerve);
            self.manoeuvre = Manoeuvre { leaving, signal, signalled, passing, squeeze, swerve, sidestep };
        }
    }

    #[inline]
    pub fn manoeuvre(&self) -> &Manoeuvre {
        if self.is_manoeuvring { &self.manoeuvre } else { &Manoeuvre::NONE }
    }

    /// The odometer reading at which it is back in its lane, if it overtakes.
    #[inline]
    pub fn passes_to(&self) -> f64 {
        self.manoeuvre().passing.map_or(0.0, |(_, to)| to)
    }

    /// Whom it overtakes on the opposing lane.
    #[inline]
    pub fn passes(&self) -> Option<ObjectId> {
        self.manoeuvre().passing.map(|(whom, _)| whom)
    }

    /// Whether it is an emergency vehicle that has left the middle of its lane.
    #[inline]
    pub fn is_in_corridor(&self) -> bool {
        self.kind == VehicleKind::Emergency && (self.width / 2.0 - self.edge).abs() > 0.1
    }

    /// Whether it steers into another lane, round something, or back onto its line.
    #[inline]
    pub fn is_off_line(&self) -> bool {
        let Manoeuvre { leaving, swerve, passing, .. } = &self.manoeuvre;
        self.is_manoeuvring && (leaving.is_some() || swerve.is_some() || passing.is_some())
    }

    /// The metres to `hold`.
    #[inline]
    pub fn to_hold(&self) -> f64 {
        self.hold_at - self.odometer
    }

    /// The metres within which it may stop, to judge by its signals. It is infinite if they show no such thing.
    #[inline]
    pub fn run_out(&self) -> f64 {
        let may_stop = self.halting != Halting::No || self.manoeuvre().signal.is_some_and(|(.., asks)| asks);
        if may_stop { self.coasting() } else { f64::INFINITY }
    }

    /// The metres that it goes at least. Whoever gathers speed sees a free road for some seconds.
    #[inline]
    pub fn least_run(&self) -> f64 {
        let (speed, gain) = (f64::from(self.speed), f64::from(self.acceleration.max(0.0)) * GATHERING);
        let seconds = if gain > 0.0 { GATHERING } else { 0.0 };
        (speed + gain / 2.0) * seconds + stopping_distance(speed + gain, COASTING)
    }

    #[inline]
    pub fn coasting(&self) -> f64 {
        stopping_distance(self.speed.into(), COASTING)
    }

    /// Where its stages are in its tables, with those under the tail.
    #[inline]
    pub fn all_stages(&self) -> Range<usize> {
        self.stages.start as usize - usize::from(self.behind)..self.stages.end as usize
    }

    /// Gives `list` its entries on all its `stages`, and on the lane that it is leaving.
    #[inline]
    pub fn list_course(&self, stages: &[Stage], who: u32, mut list: impl FnMut(SegmentId, Entry)) {
        for stage in stages.iter().take(self.listed.into()) {
            list(stage.segment, Entry::new(who, stage.start, Presence::Course));
        }
        if let Some(leaving) = self.manoeuvre().leaving {
            list(leaving.lane, Entry::new(who, leaving.start, Presence::Leaving));
        }
    }

    #[inline]
    pub fn signal_entry(&self, who: u32) -> Option<(SegmentId, Entry)> {
        self.manoeuvre().signalled.map(|(lane, origin)| (lane, Entry::new(who, origin, Presence::Signalling)))
    }

    #[inline]
    pub fn to_prop(&self) -> Prop {
        let (axis, length) = (self.axis.cast::<f64>(), f64::from(self.length));
        let centre = self.position - axis.push(0.0) * (length / 2.0 - Dimensions::OVERHANG);
        Prop { centre, axis, size: [length, f64::from(self.width), self.kind.height()] }
    }

    pub fn corners(&self) -> [Vector2<f64>; 4] {
        let (axis, half) = (self.axis.cast::<f64>(), f64::from(self.width) / 2.0);
        let (front, back) = (Dimensions::OVERHANG, Dimensions::OVERHANG - f64::from(self.length));
        let corner =
            |(along, aside)| self.position.coords.xy() + axis * along + Vector2::new(-axis.y, axis.x) * aside;
        [(front, half), (front, -half), (back, half), (back, -half)].map(corner)
    }

    fn distance_to(&self, point: Vector2<f64>) -> f64 {
        let (axis, offset, half) =
            (self.axis.cast::<f64>(), point - self.position.coords.xy(), f64::from(self.length) / 2.0);
        let along = (axis.dot(&offset) + half - Dimensions::OVERHANG).abs() - half;
        Vector2::new(along.max(0.0), (axis.perp(&offset).abs() - f64::from(self.width) / 2.0).max(0.0)).norm()
    }

    /// The shortest distance between the two bodies, which in a bend is less than the gap along the lane.
    pub fn clearance_to(&self, other: &Self) -> f64 {
        let distances = |a: &Self, b: &Self| a.corners().map(|corner| b.distance_to(corner));
        distances(self, other).into_iter().chain(distances(other, self)).fold(f64::INFINITY, f64::min)
    }
}
