//! Writes down what can be seen of some of a step's vehicles, over what could be seen a step before.

use std::ops::Range;

use ca2rve_perception::ObjectId;
use ca2rve_road_network::{
    Access, Dimensions, LanePosition, Network, SegmentId, Side, SizeClass, SizeClasses, Vector2,
};

use crate::appearance::Appearance;
use crate::course::Stage;
use crate::occupancy::Entry;
use crate::standoff::Rings;
use crate::{Controls, Gesture, Prop, Reservation, Vehicle, VehicleKind, abreast};

/// A lost vehicle holds up no lane from which it is farther than this, in metres.
const OFF_THE_ROAD: f64 = 3.0;
/// Vehicles slower than this, in m/s, are tested body against body.
pub(crate) const CREEPING: f32 = 3.0;
/// A lane that begins within so many metres of a corner counts as reached.
const BEYOND_THE_CORNER: f64 = 0.3;

/// What a section's vehicles have in varying numbers. Each has cache lines of its own.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
pub(crate) struct Tables {
    /// Each place of the scene keeps its room in these two from step to step.
    pub stages: Vec<Stage>,
    pub reservations: Vec<Reservation>,
    /// The number of stages and reservations after the tables were last begun anew.
    compact: usize,
    is_new: bool,
    /// What the occupancy has to lose and to gain, unless the past is lost and it has to be rebuilt.
    pub gone: Vec<(SegmentId, Entry)>,
    pub come: Vec<(SegmentId, Entry)>,
    pub has_lost_track: bool,
    pub overtakers: Vec<(SegmentId, u32, f64)>,
    pub bodies: Vec<(u32, Prop)>,
    pub waiting: Vec<u32>,
    pub has_urging: bool,
    pub has_asking: bool,
    pub areas: Vec<(u32, Prop)>,
    pub protruding: Vec<(SegmentId, u32)>,
    pub sirens: Vec<u32>,
    pub wrecks: Vec<u32>,
    pub gestures: Vec<(ObjectId, u32, Gesture)>,
    pub classes: SizeClasses,
}

impl Tables {
    /// Begins a step. Room that has been outgrown is won back once there is much of it.
    pub fn begin(&mut self) {
        let size = self.stages.len() + self.reservations.len();
        self.compact = if self.is_new { size } else { self.compact };
        self.is_new = size > self.compact + self.compact / 8 + 32;
        if self.is_new {
            self.stages.clear();
            self.reservations.clear();
        }
        self.gone.clear();
        self.come.clear();
        self.overtakers.clear();
        self.bodies.clear();
        self.waiting.clear();
        self.areas.clear();
        self.protruding.clear();
        self.sirens.clear();
        self.wrecks.clear();
        self.gestures.clear();
        self.has_asking = false;
        self.classes = SizeClasses::default();
        (self.has_lost_track, self.has_urging) = (self.is_new, false);
    }
}

/// Writes `items` into the `room` that begins at `start`, or else into new room at the end of `table`.
#[inline]
fn store<T: Copy>(table: &mut Vec<T>, start: u32, room: &mut u16, items: &[T]) -> Range<u32> {
    let mut start = start as usize;
    match table.get_mut(start..start + items.len()).filter(|_| items.len() <= usize::from(*room)) {
        Some(place) => place.copy_from_slice(items),
        None => {
            start = table.len();
            table.extend_from_slice(items);
            table.extend(items.last());
            *room = u16::try_from(table.len() - start).unwrap_or(0);
        }
    }
    start as u32..(start + items.len()) as u32
}

/// Room for some vehicles of a [`Scene`](crate::Scene). See [`Scene::sections`](crate::Scene::sections).
#[derive(Debug)]
pub struct Section<'a> {
    map: &'a Network,
    has_children: bool,
    number: u32,
    tables: &'a mut Tables,
    next: u32,
    slots: std::iter::Zip<std::slice::IterMut<'a, Appearance>, std::slice::IterMut<'a, f64>>,
}

impl<'a> Section<'a> {
    #[inline]
    pub(crate) fn new(
        (map, has_children): (&'a Network, bool),
        (number, tables): (usize, &'a mut Tables),
        (first, (slots, odometers)): (usize, (&'a mut [Appearance], &'a mut [f64])),
    ) -> Self {
        let slots = slots.iter_mut().zip(odometers);
        Self { map, has_children, number: number as u32, tables, next: first as u32, slots }
    }

    /// Adds the next vehicle, unless the section is full.
    #[inline]
    pub fn add(&mut self, id: ObjectId, vehicle: &Vehicle, controls: &Controls) {
        let Some((slot, odometer)) = self.slots.next() else { return };
        let (who, size, kind) = (self.next, vehicle.size(), vehicle.kind());
        (self.next, *odometer) = (who + 1, vehicle.odometer());
        // Which vehicles are written anew depends on the sections, so skipping one must never change what it shows.
        let settled = if vehicle.keeps_its_line() { controls.settled } else { 0 };
        let has_only_moved = settled > 0
            && (slot.id, slot.settled, slot.tables) == (id, settled, self.number)
            && (slot.odometer..slot.next_stage).contains(&vehicle.odometer())
            && slot.length == size.length() as f32
            && !self.tables.is_new;
        if !has_only_moved {
            self.write(slot, (id, who), vehicle, controls);
            slot.settled = settled;
        }
        (slot.position, slot.axis, slot.odometer) =
            (vehicle.guide(), vehicle.axis().cast(), vehicle.odometer());
        (slot.speed, slot.acceleration) = (vehicle.speed() as f32, vehicle.acceleration() as f32);
        self.tables.classes.insert(slot.class);
        if controls.slow.is_some() || vehicle.is_reversing() {
            // It gets nowhere along its lane.
            (slot.speed, slot.acceleration) = (0.0, 0.0);
        }
        // A car that changes lanes is followed on both anyway, but not one that settles after a slow manoeuvre.
        let is_settling = || vehicle.is_swerving() && controls.leaving.is_none();
        if slot.speed < CREEPING
            && (slot.class != SizeClass::DESIGN || kind == VehicleKind::Emergency || is_settling())
        {
            self.note_protrusion(who, vehicle, controls);
        }
        if slot.is_waiting {
            slot.rings = Rings::default();
            self.tables.waiting.push(who);
        }
        if kind.is_tall() || self.has_children && kind == VehicleKind::Car {
            self.tables.bodies.push((who, vehicle.to_prop()));
            self.tables.sirens.extend((kind == VehicleKind::Emergency).then_some(who));
        }
    }

    /// Lists a vehicle on the other lanes into which an end of it reaches, as a bus does that has stopped halfway back
    /// from passing something. Within a junction conflict zones say that, but for a tail that is still in the street.
    #[inline(never)]
    fn note_protrusion(&mut self, who: u32, vehicle: &Vehicle, controls: &Controls) {
        let ((own, s), size) = (vehicle.place(), vehicle.size());
        let Some(line) =
            self.map.segment(own).filter(|it| it.road().is_some() && s > size.length()).map(|it| it.line())
        else {
            // Its tail is on the lane that it came by, or beside that.
            let (axis, tail) =
                (vehicle.axis().push(0.0), vehicle.centre() - vehicle.axis().push(0.0) * size.length() / 2.0);
            let aside = Vector2::new(-axis.y, axis.x).push(0.0) * (size.width() / 2.0 + BEYOND_THE_CORNER);
            let near = [tail + aside, tail - aside]
                .into_iter()
                .filter_map(|it| self.map.nearest_lane(it, Access::ANY_VEHICLE));
            let is_followed_there = |it: &LanePosition| {
                self.map[it.segment].line().at(it.s).1.dot(&vehicle.axis()) >= 0.0
                    && controls.course().any(|own| own == it.segment)
            };
            let lanes = near.filter(|it| self.map[it.segment].road().is_some() && !is_followed_there(it));
            return self.tables.protruding.extend(lanes.map(|it| (it.segment, who)));
        };
        for end in
            [-0.5, 0.5].map(|share| vehicle.centre() + vehicle.axis().push(0.0) * share * size.length())
        {
            let (at, lateral) = line.project_between(end, s - size.length(), s + Dimensions::OVERHANG);
            if lateral.abs() + size.width() / 2.0 > line.width_at(at) / 2.0 {
                // It may reach right across the next lane.
                let side = if lateral > 0.0 { Side::Left } else { Side::Right };
                let outward = Vector2::new(-vehicle.axis().y, vehicle.axis().x).push(0.0) * side.sign();
                let corner = end + outward * (size.width() / 2.0 + BEYOND_THE_CORNER);
                let farthest = self.map.nearest_lane(corner, Access::ANY_VEHICLE).map(|it| it.segment);
                let lanes = self.map[own].neighbour(side).into_iter().chain(farthest.filter(|&it| it != own));
                self.tables.protruding.extend(lanes.map(|lane| (lane, who)));
            }
        }
    }

    #[inline(never)]
    fn write(
        &mut self,
        slot: &mut Appearance,
        (id, who): (ObjectId, u32),
        vehicle: &Vehicle,
        controls: &Controls,
    ) {
        let (course, odometer, tables) = (&controls.course, vehicle.odometer(), &mut *self.tables);
        let (segment, s) = vehicle.place();
        let only_lane;
        let (stages, listed) = match self.map.segment(segment).filter(|_| course.stages.is_empty()) {
            Some(lane) => {
                only_lane = [Stage { segment, start: odometer - s, end: odometer - s + lane.length() }];
                let is_beside =
                    vehicle.is_lost() && (lane.line().at(s).0 - vehicle.guide()).xy().norm() > OFF_THE_ROAD;
                (&only_lane[..], u16::from(!is_beside))
            }
            None => {
                let listed = course.stages.iter().take_while(|stage| stage.start <= controls.shown_to);
                (&course.stages[..], listed.count() as u16)
            }
        };
        if course.class != SizeClass::DESIGN || course.stages.is_empty() {
            let (class, left) = (self.map.size_class(vehicle.size()), controls.leaving.map(|it| it.lane));
            let ways = stages.iter().map(|stage| stage.segment).chain(left);
            ways.filter(|_| class != SizeClass::DESIGN).for_each(|segment| self.map.announce(segment, class));
        }
        let signalled = controls.signal.and_then(|(side, ..)| {
            let target = self.map.segment(segment)?.neighbour(side)?;
            Some((target, odometer - abreast(self.map, vehicle.guide(), (segment, s), target)))
        });

        if slot.tables != self.number || tables.is_new {
            tables.has_lost_track |= slot.tables != Appearance::NO_TABLES;
            *slot = Appearance::nobody();
        }
        let old_stages = &tables.stages[slot.all_stages()];
        let is_unchanged = old_stages == stages;
        let is_listed_alike =
            is_unchanged && (slot.listed, slot.manoeuvre().leaving) == (listed, controls.leaving);
        let is_signalled_alike = slot.manoeuvre().signalled == signalled;
        if !is_listed_alike {
            slot.list_course(old_stages, who, |segment, entry| tables.gone.push((segment, entry)));
        }
        if !is_signalled_alike {
            tables.gone.extend(slot.signal_entry(who));
        }

        let (mut stage_room, mut reservation_room) = slot.room;
        let first_stage = match slot.all_stages().start as u32 {
            first if is_unchanged => first,
            first => store(&mut tables.stages, first, &mut stage_room, stages).start,
        };
        let reservations = store(
            &mut tables.reservations,
            slot.reservations.start,
            &mut reservation_room,
            &course.reservations,
        );
        if let Some(passing) = controls.passing {
            tables.overtakers.push((passing.opposing, who, passing.opposing_start - passing.clear_at));
            // On a lane that both directions share, those who come from behind stop at its tail.
            if let Some(own_way) = self.map.oncoming_twin(passing.opposing) {
                let abreast = self.map[own_way].length() - (passing.opposing_start - odometer);
                tables.overtakers.push((own_way, who, abreast - vehicle.size().length()));
            }
        }
        tables.wrecks.extend(controls.is_wreck.then_some(who));
        tables.gestures.extend(controls.gesture.map(|(gesture, whom)| (whom, who, gesture)));
        tables.has_urging |= controls.urging > 0;
        tables.has_asking |= controls.signal.is_some_and(|(.., asks)| asks);
        let area = controls.slow.as_ref().map(|slow| slow.area);
        tables.areas.extend(area.or(vehicle.is_askew().then(|| vehicle.to_prop())).map(|area| (who, area)));
        let shown_end = stages[..listed.into()].last().map_or(odometer, |last| last.end);
        let line = course.reservations.iter().find(|it| it.claimed.is_none() && !it.circulates);
        let hold_at = line.map(|it| it.entry).filter(|&entry| entry < shown_end).unwrap_or(f64::INFINITY);
        let behind = course.index_at(odometer);
        (slot.tables, slot.id) = (self.number, id);
        slot.stages = first_stage + behind as u32..first_stage + stages.len() as u32;
        slot.next_stage = stages.get(behind + 1).map_or(f64::INFINITY, |stage| stage.start);
        (slot.behind, slot.listed) = (behind as u16, listed);
        (slot.reservations, slot.room) = (reservations, (stage_room, reservation_room));
        (slot.hold, slot.hold_at) = (Stage::locate(stages, hold_at), hold_at);
        slot.class = self.map.size_class(vehicle.size());
        slot.show(vehicle, controls, signalled);
        if !is_listed_alike {
            slot.list_course(stages, who, |segment, entry| tables.come.push((segment, entry)));
        }
        if !is_signalled_alike {
            tables.come.extend(slot.signal_entry(who));
        }
    }
}

impl Drop for Section<'_> {
    fn drop(&mut self) {
        for (slot, _) in self.slots.by_ref() {
            (*slot, self.tables.has_lost_track) = (Appearance::nobody(), true);
        }
    }
}

#[cfg(test)]
mod tests {
    use ca2rve_decision::{Body, Clock};

    use super::*;
    use crate::Traffic;

    #[test]
    fn a_scene_that_is_kept_shows_what_a_new_one_would() {
        let map = std::sync::Arc::new(Network::town().unwrap());
        let is_for_cars = |id| Vehicle::new(VehicleKind::Car, &map, id, 120.0).is_ok();
        let mut pairs = map.segments().filter_map(|(id, it)| Some((id, it.neighbour(Side::Left)?)));
        let (lane, beside) = pairs.find(|&(lane, beside)| is_for_cars(lane) && is_for_cars(beside)).unwrap();
        // One steers onto the next lane, and one to the kerb and back.
        for (segment, kerbward) in [(beside, 0.0), (lane, 0.5)] {
            let mut car = Vehicle::new(VehicleKind::Car, &map, lane, 10.0).unwrap();
            let mut controls =
                Controls { acceleration: 1.0, settled: 1, steer_over: 20.0, ..Controls::default() };
            let start = car.odometer() - 10.0;
            controls.course.stages.push(Stage { segment, start, end: start + map[segment].length() });
            let (mut kept, mut left_its_line) = (Traffic::new(map.clone()), false);
            for step in 0..150 {
                controls.kerbward = if step < 60 { kerbward } else { 0.0 };
                car.act(&controls, &map, Clock::new(0.1).unwrap());
                left_its_line |= !car.keeps_its_line();
                let [kept, new] = [&mut kept, &mut Traffic::new(map.clone())].map(|traffic| {
                    traffic.freeze(0.0, |scene| scene.add(ObjectId(1), &car, &controls));
                    let me = traffic.view(0).unwrap().me;
                    format!("{:?}", (me.position, me.edge, me.manoeuvre()))
                });
                assert_eq!(kept, new, "at step {step}");
            }
            assert!(left_its_line && car.keeps_its_line());
        }
    }
}
