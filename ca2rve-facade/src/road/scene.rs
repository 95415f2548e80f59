//! A copy of everything about each vehicle that can be seen from outside.

use std::ops::Range;
use std::sync::Arc;

use nalgebra::Point3;

use super::course::Stage;
use super::obstacle::Constriction;
use super::roster::{Entry, Presence, Roster};
use super::{Controls, Leaving, Stance, Stretch, Vehicle};
use crate::ObjectId;
use crate::road_network::{Network, SegmentId, Side};

/// A vehicle is listed on the segments that it reaches within this many seconds, or this distance.
const LISTED_SECONDS: f64 = 9.0;
const LISTED_METRES: f64 = 25.0;

#[derive(Clone, Debug)]
pub(crate) struct Appearance {
    pub id: ObjectId,
    pub position: Point3<f64>,
    pub odometer: f64,
    pub speed: f32,
    pub acceleration: f32,
    pub length: f32,
    /// Its course from the stage under the guide point on, and how many stages lie behind that.
    pub stages: Range<u32>,
    pub behind: u8,
    pub stretches: Range<u32>,
    /// The place where it stops unless it makes a further claim, and the metres to there.
    pub hold: Option<(SegmentId, f32)>,
    pub to_hold: f32,
    pub stance: Stance,
    pub insisting: f32,
    pub convoy: u8,
    pub politeness: f32,
    pub waits_for: Option<ObjectId>,
    pub waves_on: Option<ObjectId>,
    /// Set when it is the most polite in a standoff: the driver who waits for it.
    pub should_wave: Option<ObjectId>,
    pub signal: Option<(Side, f64, bool)>,
    pub leaving: Option<Leaving>,
    pub watch_to: f64,
    pub watch_room: bool,
    pub watch_side: Option<Side>,
}

/// Collects the vehicles of one step. See [`Traffic::freeze`](super::Traffic::freeze).
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) map: Arc<Network>,
    pub(crate) vehicles: Vec<Appearance>,
    pub(crate) roster: Roster,
    pub(crate) constrictions: Vec<Constriction>,
    stages: Vec<Stage>,
    stretches: Vec<Stretch>,
}

impl Scene {
    pub(crate) fn new(map: Arc<Network>) -> Self {
        let roster = Roster::new(map.segments().len());
        Self {
            map,
            vehicles: Vec::new(),
            roster,
            constrictions: Vec::new(),
            stages: Vec::new(),
            stretches: Vec::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.vehicles.clear();
        self.roster.clear();
        self.stages.clear();
        self.stretches.clear();
    }

    /// Adds a vehicle of this map. The n-th one added looks out through
    /// [`view(n)`](super::Traffic::view), counted from 0.
    #[inline]
    pub fn add(&mut self, id: ObjectId, vehicle: &Vehicle, controls: &Controls) {
        let (course, odometer, who) = (&controls.course, vehicle.odometer(), self.vehicles.len() as u32);
        let (segment, s) = vehicle.place();
        let (first_stage, first_stretch) = (self.stages.len(), self.stretches.len() as u32);
        self.stages.extend_from_slice(&course.stages);
        self.stretches.extend_from_slice(&course.stretches);
        if let Some(lane) = self.map.segment(segment).filter(|_| course.stages.is_empty()) {
            self.stages.push(Stage { segment, start: odometer - s, end: odometer - s + lane.length() });
        }
        let horizon = odometer + LISTED_METRES.max(LISTED_SECONDS * vehicle.speed());
        let near = course
            .stretches
            .iter()
            .take_while(|stretch| stretch.claimed.is_some() || stretch.entry < horizon);
        let listed_to = near.last().map_or(horizon, |stretch| stretch.exit.max(horizon));
        let stages = &self.stages[first_stage..];
        for stage in stages.iter().take_while(|stage| stage.start <= listed_to) {
            self.roster
                .add(stage.segment, Entry { s: odometer - stage.start, who, presence: Presence::Course });
        }
        if let Some(leaving) = controls.leaving {
            self.roster
                .add(leaving.lane, Entry { s: odometer - leaving.start, who, presence: Presence::Leaving });
        }
        if let Some(target) =
            controls.signal.and_then(|(side, ..)| self.map.segment(segment)?.neighbour(side))
        {
            let s = abreast(&self.map, vehicle.guide(), (segment, s), target);
            self.roster.add(target, Entry { s, who, presence: Presence::Signalling });
        }
        let (hold, behind) = (course.hold(), course.index_at(odometer));
        let held_on = stages.iter().rfind(|stage| stage.start <= hold).filter(|_| hold.is_finite());
        self.vehicles.push(Appearance {
            id,
            position: vehicle.guide(),
            odometer,
            speed: vehicle.speed() as f32,
            acceleration: vehicle.acceleration() as f32,
            length: vehicle.size().length() as f32,
            stages: (first_stage + behind) as u32..self.stages.len() as u32,
            behind: behind as u8,
            stretches: first_stretch..self.stretches.len() as u32,
            hold: held_on.map(|stage| (stage.segment, (hold - stage.start) as f32)),
            to_hold: (hold - odometer) as f32,
            stance: controls.stance,
            insisting: controls.insisting,
            convoy: controls.convoy,
            politeness: controls.politeness,
            waits_for: controls.waits_for,
            waves_on: controls.waves_on,
            should_wave: None,
            signal: controls.signal,
            leaving: controls.leaving,
            watch_to: controls.watch_to,
            watch_room: controls.watch_room,
            watch_side: controls.watch_side,
        });
    }

    #[inline]
    pub(crate) fn constrictions_on(&self, lane: SegmentId) -> &[Constriction] {
        let from = &self.constrictions[self.constrictions.partition_point(|it| it.lane < lane)..];
        &from[..from.partition_point(|it| it.lane == lane)]
    }

    #[inline]
    pub(crate) fn who(&self, entry: &Entry) -> &Appearance {
        &self.vehicles[entry.who as usize]
    }

    /// The stages from the one under the guide point on.
    #[inline]
    pub(crate) fn stages_ahead(&self, vehicle: &Appearance) -> &[Stage] {
        &self.stages[vehicle.stages.start as usize..vehicle.stages.end as usize]
    }

    /// The same, with those under the tail.
    #[inline]
    pub(crate) fn stages(&self, vehicle: &Appearance) -> &[Stage] {
        &self.stages[vehicle.stages.start as usize - usize::from(vehicle.behind)..vehicle.stages.end as usize]
    }

    #[inline]
    pub(crate) fn stretches(&self, vehicle: &Appearance) -> &[Stretch] {
        &self.stretches[vehicle.stretches.start as usize..vehicle.stretches.end as usize]
    }

    /// The vehicle's stretch that holds a zone which ends at `exit` on its odometer.
    #[inline]
    pub(crate) fn stretch_to(&self, vehicle: &Appearance, exit: f64) -> Option<&Stretch> {
        self.stretches(vehicle).iter().find(|stretch| stretch.exit >= exit - 1e-3)
    }
}

/// The place on lane `other` that is abreast of `point`, which lies at `s` on `lane`.
pub(crate) fn abreast(
    map: &Network,
    point: Point3<f64>,
    (lane, s): (SegmentId, f64),
    other: SegmentId,
) -> f64 {
    let guess = s * map[other].length() / map[lane].length().max(1e-3);
    map[other].line().project_between(point, guess - 25.0, guess + 25.0).0
}
