//! Writes down what can be seen of some of a step's vehicles.

use super::appearance::Appearance;
use super::course::Stage;
use super::roster::{Entry, Presence};
use super::{Controls, Prop, Stretch, Vehicle, VehicleKind, abreast};
use crate::ObjectId;
use crate::road_network::{Network, SegmentId};

/// A vehicle is listed on the segments that it reaches within this many seconds, or this distance.
const LISTED_SECONDS: f64 = 9.0;
const LISTED_METRES: f64 = 25.0;
/// Below this speed a driver may still give up a claim that it has not begun to use, in m/s.
const WAVERING: f64 = 4.0;

/// What a section's vehicles have in varying numbers. Each has cache lines of its own.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
pub(crate) struct Tables {
    pub stages: Vec<Stage>,
    pub stretches: Vec<Stretch>,
    pub entries: Vec<(SegmentId, Entry)>,
    pub overtakers: Vec<(SegmentId, u32, f64)>,
    pub bodies: Vec<Prop>,
    pub waiting: Vec<u32>,
    pub has_urging: bool,
}

impl Tables {
    pub fn clear(&mut self) {
        self.stages.clear();
        self.stretches.clear();
        self.entries.clear();
        self.overtakers.clear();
        self.bodies.clear();
        self.waiting.clear();
        self.has_urging = false;
    }
}

/// Room for some vehicles of a [`Scene`](super::Scene). See [`Scene::sections`](super::Scene::sections).
#[derive(Debug)]
pub struct Section<'a> {
    map: &'a Network,
    has_children: bool,
    number: u32,
    tables: &'a mut Tables,
    next: u32,
    slots: std::slice::IterMut<'a, Appearance>,
}

impl<'a> Section<'a> {
    #[inline]
    pub(crate) fn new(
        (map, has_children): (&'a Network, bool),
        (number, tables): (usize, &'a mut Tables),
        (first, slots): (usize, &'a mut [Appearance]),
    ) -> Self {
        Self { map, has_children, number: number as u32, tables, next: first as u32, slots: slots.iter_mut() }
    }

    /// Adds the next vehicle, unless the section is full.
    #[inline]
    pub fn add(&mut self, id: ObjectId, vehicle: &Vehicle, controls: &Controls) {
        let Some(slot) = self.slots.next() else { return };
        let (course, odometer, who, tables) =
            (&controls.course, vehicle.odometer(), self.next, &mut *self.tables);
        self.next += 1;
        let (segment, s) = vehicle.place();
        let (first_stage, first_stretch) = (tables.stages.len(), tables.stretches.len() as u32);
        tables.stages.extend_from_slice(&course.stages);
        tables.stretches.extend_from_slice(&course.stretches);
        if let Some(lane) = self.map.segment(segment).filter(|_| course.stages.is_empty()) {
            tables.stages.push(Stage { segment, start: odometer - s, end: odometer - s + lane.length() });
        }
        let horizon = odometer + LISTED_METRES.max(LISTED_SECONDS * vehicle.speed());
        let near = course
            .stretches
            .iter()
            .take_while(|stretch| stretch.claimed.is_some() || stretch.entry < horizon);
        let listed_to = near.last().map_or(horizon, |stretch| stretch.exit.max(horizon));
        let stages = &tables.stages[first_stage..];
        for stage in stages.iter().take_while(|stage| stage.start <= listed_to) {
            tables
                .entries
                .push((stage.segment, Entry { s: odometer - stage.start, who, presence: Presence::Course }));
        }
        if let Some(leaving) = controls.leaving {
            tables.entries.push((
                leaving.lane,
                Entry { s: odometer - leaving.start, who, presence: Presence::Leaving },
            ));
        }
        if let Some(target) =
            controls.signal.and_then(|(side, ..)| self.map.segment(segment)?.neighbour(side))
        {
            let s = abreast(self.map, vehicle.guide(), (segment, s), target);
            tables.entries.push((target, Entry { s, who, presence: Presence::Signalling }));
        }
        if let Some(passing) = controls.passing {
            tables.overtakers.push((passing.opposing, who, passing.opposing_start - passing.clear_at));
        }
        let (size, kind) = (vehicle.size(), vehicle.kind());
        if kind.height() > VehicleKind::Bicycle.height() || self.has_children && kind == VehicleKind::Car {
            tables.bodies.push(Prop {
                centre: vehicle.centre(),
                axis: vehicle.axis(),
                size: [size.length(), size.width(), kind.height()],
            });
        }
        tables.has_urging |= controls.urging > 0;
        let (hold, behind) =
            (course.first_stop(|stretch| stretch.claimed.is_none()), course.index_at(odometer));
        let wavers = |stretch: &Stretch| {
            stretch.entry > odometer && (!stretch.confirmed || vehicle.speed() < WAVERING)
        };
        let locate = |place: f64| {
            let stage = stages.iter().rfind(|stage| stage.start <= place).filter(|_| place.is_finite())?;
            Some((stage.segment, (place - stage.start) as f32))
        };
        if controls.waits_for.or(controls.stuck_on).is_some() {
            tables.waiting.push(who);
        }
        *slot = Appearance {
            tables: self.number,
            id,
            position: vehicle.guide(),
            odometer,
            speed: vehicle.speed() as f32,
            acceleration: vehicle.acceleration() as f32,
            length: size.length() as f32,
            width: size.width() as f32,
            axis: vehicle.axis().cast(),
            moves_up: controls.moves_up,
            stages: (first_stage + behind) as u32..tables.stages.len() as u32,
            behind: behind as u8,
            stretches: first_stretch..tables.stretches.len() as u32,
            hold: locate(hold),
            sure_hold: locate(course.first_stop(wavers)),
            kind,
            edge: (size.width() / 2.0 - vehicle.kerbward()) as f32,
            top_speed: vehicle.top_speed() as f32,
            halting: controls.halting,
            squeeze: controls.squeeze,
            urging: controls.urging,
            passes: controls.passing.map(|passing| passing.whom),
            to_hold: (hold - odometer) as f32,
            stance: controls.stance,
            insisting: controls.insisting,
            convoy: controls.convoy,
            politeness: controls.politeness,
            waits_for: controls.waits_for,
            waves_on: controls.waves_on,
            should_wave: None,
            stuck_on: controls.stuck_on,
            is_gridlocked: false,
            signal: controls.signal,
            leaving: controls.leaving,
            watch_to: controls.watch_to,
            watch_room: controls.watch_room,
            watch_side: controls.watch_side,
        };
    }
}

impl Drop for Section<'_> {
    fn drop(&mut self) {
        self.slots.by_ref().for_each(|slot| *slot = Appearance::nobody());
    }
}
