//! Puts a step's vehicles, people and players into the scene.

use ca2rve_perception::ObjectId;
use ca2rve_road_network::{Access, SegmentId, Side, SizeClasses};
use nalgebra::Vector2;
use smallvec::SmallVec;

use super::{Bystander, Scene};
use crate::appearance::Appearance;
use crate::occupancy::{Entry, Stretch};
use crate::section::{Section, Tables};
use crate::{Controls, Manner, Player, Prop, Vehicle, VehicleKind, Walker};

/// A person or a player is listed on the segments within this distance, or this many seconds.
const BYSTANDER_RANGE: f64 = 12.0;
const LOOKOUT_SECONDS: f64 = 3.0;
/// The least speed expected of somebody who is crossing, in m/s.
const STEPPING: f64 = 1.0;

impl Scene {
    pub(crate) fn clear(&mut self) {
        (self.count, self.tables_in_use, self.classes) = (0, 1, SizeClasses::default());
        self.tables.iter_mut().for_each(Tables::begin);
        self.overtakers.clear();
        self.bystanders.clear();
        self.people.clear();
        self.players.clear();
        self.abandoned.clear();
        self.areas.clear();
        self.protruding.clear();
        self.sirens.clear();
        self.wrecks.clear();
        self.gestures.clear();
        self.has_asking = false;
        self.bodies.clear();
        (self.has_urging, self.has_children) = (false, false);
    }

    pub(crate) fn sort(&mut self, threads: usize, update: impl FnOnce(&mut [Stretch<'_>])) {
        self.list_changes();
        update(&mut self.occupancy.stretches(&self.odometers, threads));
        for tables in &self.tables {
            self.overtakers.extend_from_slice(&tables.overtakers);
            tables.bodies.iter().for_each(|&(who, body)| self.bodies.add_vehicle(who, body));
            self.has_urging |= tables.has_urging;
            self.has_asking |= tables.has_asking;
            self.areas.extend_from_slice(&tables.areas);
            self.protruding.extend_from_slice(&tables.protruding);
            self.sirens.extend_from_slice(&tables.sirens);
            self.wrecks.extend_from_slice(&tables.wrecks);
            self.gestures.extend_from_slice(&tables.gestures);
            self.classes.extend(tables.classes);
        }
        self.overtakers.sort_unstable_by_key(|&(lane, who, _)| (lane, who));
        self.areas.sort_unstable_by_key(|&(who, _)| who);
        self.protruding.sort_unstable();
        self.protruding.dedup();
        self.sirens.sort_unstable();
        self.wrecks.sort_unstable();
        self.gestures.sort_unstable_by_key(|&(whom, who, _)| (whom, who));
        self.bystanders.sort_unstable_by_key(|it| (it.place.segment, it.id));
        self.bodies.sort();
        self.crowd.rebuild(self.people.iter().map(|(_, it)| it.position().xy()));
    }

    fn list_changes(&mut self) {
        let (tables, occupancy) = (&self.tables, &mut self.occupancy);
        let list = |who: usize, vehicle: &Appearance, list: &mut dyn FnMut(SegmentId, Entry)| {
            let Some(tables) = tables.get(vehicle.tables as usize) else { return };
            vehicle.list_course(&tables.stages[vehicle.all_stages()], who as u32, &mut *list);
            vehicle.signal_entry(who as u32).into_iter().for_each(|(lane, entry)| list(lane, entry));
        };
        let vehicles = || self.vehicles.iter().enumerate();
        let changes: usize = tables.iter().map(|it| it.come.len()).sum();
        if occupancy.is_sparse() || changes > self.count || tables.iter().any(|it| it.has_lost_track) {
            occupancy.rebuild(|add| vehicles().take(self.count).for_each(|(who, it)| list(who, it, add)));
        } else {
            for (who, gone) in vehicles().skip(self.count) {
                list(who, gone, &mut |segment, entry| occupancy.remove(segment, entry));
            }
            tables
                .iter()
                .flat_map(|it| &it.gone)
                .for_each(|&(segment, entry)| occupancy.remove(segment, entry));
            tables
                .iter()
                .flat_map(|it| &it.come)
                .for_each(|&(segment, entry)| occupancy.insert(segment, entry));
        }
        self.vehicles.truncate(self.count);
    }

    /// Adds a person on foot. Add people before vehicles, so that cars can hide the small ones.
    pub fn add_walker(&mut self, id: ObjectId, walker: Walker) {
        let body = Prop {
            centre: walker.position(),
            axis: Vector2::x(),
            size: [Walker::WIDTH, Walker::WIDTH, walker.height],
        };
        self.people.push((id, walker));
        if walker.manner != Manner::KeepsToPavement {
            // Somebody who pauses on the road still faces the far kerb, and may go on at any moment.
            let pauses =
                walker.manner == Manner::Crossing && walker.velocity().dot(&walker.axis()) < STEPPING;
            let velocity = if pauses { walker.axis() * STEPPING } else { walker.velocity() };
            self.add_bystander(id, body, (velocity, walker.manner), |_| true);
        }
        self.has_children |= walker.height < VehicleKind::Car.height();
    }

    /// Adds a player who has stood still for `standing` seconds. Add players after all vehicles.
    ///
    /// One who drives along a lane is traffic like any other, and is expected to go straight on.
    /// To everybody else a player is a body to keep clear of, and an obstacle once it has long stood askew.
    pub fn add_player(&mut self, id: ObjectId, player: &Player, standing: f64) {
        self.add_indicating_player(id, player, standing, None);
    }

    /// As [`add_player`](Self::add_player), for one who may show that it changes lanes or takes the next turn.
    #[doc(hidden)]
    pub fn add_indicating_player(
        &mut self,
        id: ObjectId,
        player: &Player,
        standing: f64,
        indicator: Option<Side>,
    ) {
        let obstacles = player.as_obstacles(&self.map, standing);
        let traffic =
            obstacles.is_empty().then(|| player.as_traffic(&self.map, standing, indicator)).flatten();
        let ([length, width], height) =
            (player.size(), player.kind().unwrap_or(VehicleKind::Bicycle).height());
        let body = Prop { centre: player.centre(), axis: player.axis(), size: [length, width, height] };
        let is_listed = |segment| {
            traffic.as_ref().is_some_and(|(_, controls)| controls.course().any(|own| own == segment))
        };
        self.players.push((id, body, player.speed().abs()));
        self.add_bystander(id, body, (player.axis() * player.speed(), Manner::Heedless), |segment| {
            obstacles.is_empty() && (player.speed() < 0.0 || !is_listed(segment))
        });
        self.abandoned.extend(obstacles.into_iter().map(|obstacle| (id, obstacle)));
        if let Some((vehicle, controls)) = &traffic {
            self.add(id, vehicle, controls);
        }
    }

    fn add_bystander(
        &mut self,
        id: ObjectId,
        body: Prop,
        (velocity, manner): (Vector2<f64>, Manner),
        concerns: impl Fn(SegmentId) -> bool,
    ) {
        let range = BYSTANDER_RANGE.max(LOOKOUT_SECONDS * velocity.norm()) + body.size[0] / 2.0;
        let places = self
            .map
            .lanes_near(body.centre, range, Access::ANY_VEHICLE)
            .into_iter()
            .filter(|place| concerns(place.segment));
        self.bystanders.extend(places.map(|place| Bystander { id, body, velocity, place, manner }));
    }

    /// Adds a vehicle of this map. The n-th one added looks out through
    /// [`view(n)`](crate::Traffic::view), counted from 0.
    #[inline]
    pub fn add(&mut self, id: ObjectId, vehicle: &Vehicle, controls: &Controls) {
        let (first, number) = (self.count, self.tables_in_use - 1);
        self.make_room(1);
        let slots = (&mut self.vehicles[first..=first], &mut self.odometers[first..=first]);
        Section::new((&self.map, self.has_children), (number, &mut self.tables[number]), (first, slots))
            .add(id, vehicle, controls);
    }

    /// Makes room for the next `count` vehicles, in sections of `size` that can be filled on
    /// different threads. The result is the same as with [`add`](Self::add).
    pub fn sections(&mut self, count: usize, size: usize) -> impl Iterator<Item = Section<'_>> {
        let (first, number, size) = (self.count, self.tables_in_use, size.clamp(1, count.max(1)));
        self.make_room(count);
        self.tables_in_use += count.div_ceil(size);
        self.tables.resize_with(self.tables.len().max(self.tables_in_use), Tables::default);
        let world = (&*self.map, self.has_children);
        let odometers = self.odometers[first..first + count].chunks_mut(size);
        let slots = self.vehicles[first..first + count].chunks_mut(size).zip(odometers);
        let sections = (number..).zip(&mut self.tables[number..self.tables_in_use]).zip(slots).enumerate();
        // Each is made at once, so that one that is never taken still empties its places.
        let make = |(index, (tables, slots))| Section::new(world, tables, (first + index * size, slots));
        sections.map(make).collect::<SmallVec<[_; 16]>>().into_iter()
    }

    /// The last step's appearances stay, so that only what has changed is written.
    fn make_room(&mut self, count: usize) {
        self.count += count;
        self.vehicles.resize_with(self.vehicles.len().max(self.count), Appearance::nobody);
        self.odometers.resize(self.count, 0.0);
    }
}
