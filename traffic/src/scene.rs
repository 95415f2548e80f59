//! The vehicles and people of one step, indexed by segment.

use std::sync::Arc;

use ca2rve_crowd::NeighbourGrid;
use ca2rve_perception::ObjectId;
use ca2rve_road_network::{Access, LanePosition, Network, SegmentId, Side, SizeClasses, Walls};
use nalgebra::{Point3, Vector2};
use prefetch_index::prefetch_index;
use smallvec::SmallVec;

use crate::appearance::Appearance;
use crate::closure::Barrier;
use crate::course::Stage;
use crate::obstacle::{Constriction, Fixture};
use crate::occluders::Occluders;
use crate::occupancy::{Entry, LaneOccupancy, Stretch};
use crate::section::{Section, Tables};
use crate::sightlines::Sightlines;
use crate::single_track::SingleTracks;
use crate::vistas::Vistas;
use crate::{
    Controls, Gesture, Manner, Obstacle, Player, Prop, Reservation, SpeedSign, Vehicle, VehicleKind, Walker,
};

/// A person or a player is listed on the segments within this distance, or this many seconds.
const BYSTANDER_RANGE: f64 = 12.0;
const LOOKOUT_SECONDS: f64 = 3.0;
/// The least speed expected of somebody who is crossing, in m/s.
const STEPPING: f64 = 1.0;
/// About the vehicles around one junction.
const FETCH_LEAD: usize = 24;

/// A person or a player near a segment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bystander {
    pub id: ObjectId,
    pub body: Prop,
    pub velocity: Vector2<f64>,
    pub place: LanePosition,
    pub manner: Manner,
}

/// Collects the vehicles and people of one step. See [`Traffic::freeze`](crate::Traffic::freeze).
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) map: Arc<Network>,
    pub(crate) vehicles: Vec<Appearance>,
    /// Theirs, side by side for the occupancy.
    odometers: Vec<f64>,
    pub(crate) occupancy: LaneOccupancy,
    /// Those of all vehicles.
    pub(crate) classes: SizeClasses,
    pub(crate) constrictions: Vec<Constriction>,
    /// Each obstacle under each segment that it is near.
    pub(crate) fixtures: Vec<Fixture>,
    pub(crate) barriers: Vec<Barrier>,
    pub(crate) single_tracks: SingleTracks,
    /// Who overtakes on which lane, and where on it oncoming traffic has to stop.
    pub(crate) overtakers: Vec<(SegmentId, u32, f64)>,
    /// By segment.
    pub(crate) bystanders: Vec<Bystander>,
    people: Vec<(ObjectId, Walker)>,
    crowd: NeighbourGrid,
    /// Each player's body and speed.
    pub(crate) players: Vec<(ObjectId, Prop, f64)>,
    pub(crate) signs: Vec<(ObjectId, SpeedSign)>,
    /// What blocks the view: props, buildings, and vehicles and obstacles.
    pub(crate) props: Occluders,
    /// Those of the map, unless it has none or they are switched off.
    pub(crate) walls: Option<Arc<Walls>>,
    /// They are worked out when the scene is first frozen with walls.
    pub(crate) vistas: Option<Arc<Vistas>>,
    pub(crate) bodies: Occluders,
    pub(crate) sightlines: Sightlines,
    /// What players amount to who have been left across lanes.
    pub(crate) abandoned: Vec<(ObjectId, Obstacle)>,
    /// Whether anybody is urging, and whether cars may hide anybody.
    pub(crate) has_urging: bool,
    /// Whether anybody asks to be let into a lane.
    pub(crate) has_asking: bool,
    /// The emergency vehicles.
    pub(crate) sirens: Vec<u32>,
    pub(crate) wrecks: Vec<u32>,
    /// For whom each is meant, in order, and who makes it.
    pub(crate) gestures: Vec<(ObjectId, u32, Gesture)>,
    /// Who is off its line, in a slow manoeuvre or after a crash, and the ground that it needs.
    pub(crate) areas: Vec<(u32, Prop)>,
    /// Each lane into which somebody reaches from another, in order, and who does.
    pub(crate) protruding: Vec<(SegmentId, u32)>,
    has_children: bool,
    /// How many of `vehicles` are of this step.
    count: usize,
    tables: Vec<Tables>,
    tables_in_use: usize,
}

impl Scene {
    pub(crate) fn new(map: Arc<Network>) -> Self {
        let occupancy = LaneOccupancy::new(map.segments().len());
        Self {
            walls: walls_of(&map),
            vistas: None,
            single_tracks: SingleTracks::new(&map),
            map,
            vehicles: Vec::new(),
            odometers: Vec::new(),
            occupancy,
            classes: SizeClasses::default(),
            constrictions: Vec::new(),
            fixtures: Vec::new(),
            barriers: Vec::new(),
            overtakers: Vec::new(),
            bystanders: Vec::new(),
            people: Vec::new(),
            crowd: NeighbourGrid::default(),
            players: Vec::new(),
            signs: Vec::new(),
            props: Occluders::default(),
            bodies: Occluders::default(),
            sightlines: Sightlines::default(),
            abandoned: Vec::new(),
            has_urging: false,
            has_asking: false,
            sirens: Vec::new(),
            wrecks: Vec::new(),
            gestures: Vec::new(),
            areas: Vec::new(),
            protruding: Vec::new(),
            has_children: false,
            count: 0,
            tables: vec![Tables::default()],
            tables_in_use: 1,
        }
    }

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

    /// The vehicles whose drivers show that they wait for somebody.
    pub(crate) fn waiting(&mut self) -> (&mut [Appearance], impl Iterator<Item = usize> + Clone) {
        (&mut self.vehicles, self.tables.iter().flat_map(|it| &it.waiting).map(|&who| who as usize))
    }

    #[inline]
    pub(crate) fn has_people(&self) -> bool {
        !self.people.is_empty()
    }

    pub(crate) fn is_on_foot(&self, id: ObjectId) -> bool {
        self.people.iter().any(|person| person.0 == id)
    }

    pub(crate) fn each_person_within(
        &self,
        point: Point3<f64>,
        range: f64,
        mut visit: impl FnMut(ObjectId, &Walker),
    ) {
        self.crowd
            .near(point.xy(), range)
            .for_each(|index| visit(self.people[index].0, &self.people[index].1));
    }

    /// Whether scenery, a vehicle or an obstacle hides a thing of this height at `point`.
    #[inline]
    pub(crate) fn hides(&self, looker: ObjectId, eye: Point3<f64>, point: Point3<f64>, height: f64) -> bool {
        self.bodies.hide(eye, point, height) || self.scenery_hides(looker, eye, point, height)
    }

    /// The same for props, buildings and the host's own scenery.
    #[inline]
    pub(crate) fn scenery_hides(
        &self,
        looker: ObjectId,
        eye: Point3<f64>,
        point: Point3<f64>,
        height: f64,
    ) -> bool {
        self.walls_hide(eye, point) || self.props_hide(looker, eye, point, height)
    }

    /// The same for props and the host's own scenery.
    #[inline]
    pub(crate) fn props_hide(
        &self,
        looker: ObjectId,
        eye: Point3<f64>,
        point: Point3<f64>,
        height: f64,
    ) -> bool {
        self.props.hide(eye, point, height) || self.sightlines.hide(looker, eye, point, height)
    }

    #[inline]
    pub(crate) fn walls_hide(&self, eye: Point3<f64>, point: Point3<f64>) -> bool {
        self.walls.as_ref().is_some_and(|walls| walls.hide(eye, point))
    }

    #[inline]
    pub(crate) fn has_occluders_but_walls(&self) -> bool {
        !self.props.is_empty() || !self.bodies.is_empty() || self.sightlines.known.is_some()
    }

    /// Whether there may be props or scenery of the host's within `range`.
    #[inline]
    pub(crate) fn has_props_within(&self, point: Point3<f64>, range: f64) -> bool {
        self.sightlines.known.is_some() || self.props.any_within(point, range)
    }

    #[inline]
    pub(crate) fn constrictions_on(&self, lane: SegmentId) -> &[Constriction] {
        run_of(&self.constrictions, lane, |it| it.lane)
    }

    #[inline]
    pub(crate) fn fixtures_near(&self, segment: SegmentId) -> &[Fixture] {
        run_of(&self.fixtures, segment, |it| it.segment)
    }

    #[inline]
    pub(crate) fn overtakers_on(&self, lane: SegmentId) -> &[(SegmentId, u32, f64)] {
        run_of(&self.overtakers, lane, |it| it.0)
    }

    #[inline]
    pub(crate) fn protruding_into(&self, lane: SegmentId) -> &[(SegmentId, u32)] {
        run_of(&self.protruding, lane, |it| it.0)
    }

    #[inline]
    pub(crate) fn bystanders_of(&self, segment: SegmentId) -> &[Bystander] {
        run_of(&self.bystanders, segment, |it| it.place.segment)
    }

    /// How far to the left of its line a vehicle is that steers round something, or into another lane.
    pub(crate) fn offset_of(&self, vehicle: &Appearance) -> f64 {
        let stage = self.stages_ahead(vehicle).first().filter(|_| vehicle.is_off_line());
        stage.map_or(0.0, |stage| {
            let (point, along) = self.map[stage.segment].line().at(vehicle.odometer - stage.start);
            along.perp(&(vehicle.position - point).xy())
        })
    }

    /// Hosts mostly go through their vehicles in order, with neighbours near each other. So this
    /// asks for what those after `index` show, and then in turn for their courses and for who is on their lanes.
    #[inline]
    pub(crate) fn fetch_beyond(&self, index: usize) {
        if let Some(it) = self.vehicles.get(index + 2 * FETCH_LEAD) {
            fetch(&it.id);
            fetch(&it.odometer);
            fetch(&it.watch_to);
        }
        if let Some(it) = self.vehicles.get(index + FETCH_LEAD)
            && let Some(tables) = self.tables.get(it.tables as usize)
        {
            prefetch_index(&tables.stages, it.stages.start as usize);
            prefetch_index(&tables.stages, it.stages.start as usize + 2);
            prefetch_index(&tables.reservations, it.reservations.start as usize);
        }
        let lane = |lead: usize| Some(self.stages_ahead(self.vehicles.get(index + lead)?).first()?.segment);
        lane(FETCH_LEAD / 2).into_iter().for_each(|lane| self.occupancy.fetch_run(lane));
        lane(FETCH_LEAD / 4).into_iter().for_each(|lane| self.occupancy.fetch_entries(lane));
    }

    #[inline]
    pub(crate) fn who(&self, entry: &Entry) -> &Appearance {
        &self.vehicles[entry.who as usize]
    }

    /// The stages from the one under the guide point on.
    #[inline]
    pub(crate) fn stages_ahead(&self, vehicle: &Appearance) -> &[Stage] {
        let range = vehicle.stages.start as usize..vehicle.stages.end as usize;
        self.tables.get(vehicle.tables as usize).map_or(&[], |it| &it.stages[range])
    }

    /// The same, with those under the tail.
    #[inline]
    pub(crate) fn stages(&self, vehicle: &Appearance) -> &[Stage] {
        self.tables.get(vehicle.tables as usize).map_or(&[], |it| &it.stages[vehicle.all_stages()])
    }

    #[inline]
    pub(crate) fn reservations(&self, vehicle: &Appearance) -> &[Reservation] {
        let range = vehicle.reservations.start as usize..vehicle.reservations.end as usize;
        self.tables.get(vehicle.tables as usize).map_or(&[], |it| &it.reservations[range])
    }

    /// The stages from the one under the guide point on, as far as onlookers can tell them.
    #[inline]
    pub(crate) fn shown_stages(&self, vehicle: &Appearance) -> &[Stage] {
        let stages = self.stages_ahead(vehicle);
        &stages[..usize::from(vehicle.listed.saturating_sub(vehicle.behind)).min(stages.len())]
    }

    /// The reservations that begin on those.
    #[inline]
    pub(crate) fn shown_reservations(&self, vehicle: &Appearance) -> &[Reservation] {
        let (all, end) = (self.reservations(vehicle), self.shown_stages(vehicle).last().map(|last| last.end));
        &all[..all.iter().take_while(|it| Some(it.entry) < end).count()]
    }

    /// The vehicle's reservation in which a zone begins at `entry` on its odometer. A zone with a larger vehicle may
    /// be in none.
    pub(crate) fn reservation_round(&self, vehicle: &Appearance, entry: f64) -> Option<&Reservation> {
        self.reservations(vehicle).iter().find(|it| (it.entry - 1e-3..it.exit).contains(&entry))
    }

    /// The vehicle's reservation that holds a zone which ends at `exit` on its odometer.
    #[inline]
    pub(crate) fn reservation_to(&self, vehicle: &Appearance, exit: f64) -> Option<&Reservation> {
        self.reservations(vehicle).iter().find(|reservation| reservation.exit >= exit - 1e-3)
    }
}

pub(crate) fn walls_of(map: &Network) -> Option<Arc<Walls>> {
    Some(map.walls()).filter(|it| !it.is_empty()).cloned()
}

#[inline(always)]
fn fetch<T>(thing: &T) {
    prefetch_index(std::slice::from_ref(thing), 0);
}

/// The items for `segment`, of a list that is sorted by segment.
#[inline]
fn run_of<T>(sorted: &[T], segment: SegmentId, key: impl Fn(&T) -> SegmentId) -> &[T] {
    let from = &sorted[sorted.partition_point(|it| key(it) < segment)..];
    &from[..from.partition_point(|it| key(it) == segment)]
}

/// The place on lane `other` that is abreast of `point`, which lies at `s` on `lane`.
#[doc(hidden)]
pub fn abreast(map: &Network, point: Point3<f64>, (lane, s): (SegmentId, f64), other: SegmentId) -> f64 {
    let guess = s * map[other].length() / map[lane].length().max(1e-3);
    map[other].line().project_between(point, guess - 25.0, guess + 25.0).0
}
