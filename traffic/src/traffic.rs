//! The frozen world of one step.

use std::sync::Arc;

use ca2rve_perception::ObjectId;
use ca2rve_road_network::{Conflict, Network, SegmentId, SizeClass};
use ca2rve_traffic_models::stopping_distance;

use crate::appearance::Appearance;
use crate::occupancy::{Presence, Stretch};
use crate::standoff::Standoffs;
use crate::{Lights, Obstacle, Prop, Scene, SpeedSign, Vehicle, View, closure, obstacle};

/// Braking that a vehicle entering the map may ask of itself or of others, m/s².
const ENTRY_BRAKING: f64 = 2.5;
/// The seconds that the vehicle behind is given to notice it.
const NOTICING: f64 = 0.6;
/// The least gap to a vehicle that enters the map.
const ENTRY_GAP: f64 = 2.0;
/// The seconds that it keeps behind its leader at least.
const ENTRY_HEADWAY: f64 = 1.1;
/// A junction is deserted with nobody within so many metres.
const DESERTED: f64 = 80.0;

/// All vehicles and traffic lights as they stand at one moment, indexed by lane.
///
/// A host freezes it once per step, and lets each driver think against its own [`View`].
#[derive(Clone, Debug)]
pub struct Traffic {
    pub(crate) scene: Scene,
    lights: Lights,
    standoffs: Standoffs,
    obstacles: Vec<(ObjectId, Obstacle)>,
    /// Those of the scene, as they were when the obstacles were last laid out.
    abandoned: Vec<(ObjectId, Obstacle)>,
    closed: Vec<SegmentId>,
}

impl Traffic {
    /// Empty roads, with every light at the start of its program.
    pub fn new(map: Arc<Network>) -> Self {
        Self {
            lights: Lights::new(&map),
            scene: Scene::new(map),
            standoffs: Standoffs::default(),
            obstacles: Vec::new(),
            abandoned: Vec::new(),
            closed: Vec::new(),
        }
    }

    /// Replaces the vehicles by those that `fill` adds, and runs the lights on to `now`, if that is finite.
    pub fn freeze(&mut self, now: f64, fill: impl FnOnce(&mut Scene)) {
        self.freeze_on(now, fill, 1, |stretches| stretches.iter_mut().for_each(Stretch::update));
    }

    /// As [`freeze`](Self::freeze), for a host with so many `threads`. `update` has to update each stretch that it is given.
    #[doc(hidden)]
    pub fn freeze_on(
        &mut self,
        now: f64,
        fill: impl FnOnce(&mut Scene),
        threads: usize,
        update: impl FnOnce(&mut [Stretch<'_>]),
    ) {
        if self.scene.walls.is_some() && self.scene.vistas.is_none() {
            self.scene.vistas = Some(crate::vistas::Vistas::new(&self.scene.map).into());
        }
        self.scene.clear();
        fill(&mut self.scene);
        if self.scene.abandoned != self.abandoned {
            self.abandoned.clone_from(&self.scene.abandoned);
            self.lay_out_obstacles();
        }
        for (_, obstacle) in self.obstacles.iter().chain(&self.abandoned) {
            self.scene.bodies.add(obstacle.to_prop());
        }
        self.scene.sort(threads, update);
        self.standoffs.settle(self.scene.waiting());
        if now.is_finite() {
            self.scene.sightlines.now = now;
            self.lights.advance(&self.scene, now);
        }
    }

    /// The surroundings of the n-th vehicle that was added.
    #[inline]
    pub fn view(&self, index: usize) -> Option<View<'_>> {
        let me = self.scene.vehicles.get(index)?;
        self.scene.fetch_beyond(index);
        Some(View {
            scene: &self.scene,
            lights: &self.lights,
            me,
            index: index as u32,
            range: f64::INFINITY,
            walls: self.scene.walls.as_deref(),
            is_unobstructed: self.scene.walls.is_none() && !self.scene.has_occluders_but_walls(),
        })
    }

    /// The traffic lights.
    pub fn lights(&self) -> &Lights {
        &self.lights
    }

    /// The traffic lights, to set or restore them.
    pub fn lights_mut(&mut self) -> &mut Lights {
        &mut self.lights
    }

    /// The obstacles.
    pub fn obstacles(&self) -> &[(ObjectId, Obstacle)] {
        &self.obstacles
    }

    /// Replaces the obstacles, leaving out any that is not of this map. Drivers who are already
    /// beside a new one may hit it: ask [`has_room_to_place`](Self::has_room_to_place) first.
    pub fn set_obstacles(&mut self, mut obstacles: Vec<(ObjectId, Obstacle)>) {
        obstacles.retain(|(_, obstacle)| self.scene.map.segment(obstacle.lane).is_some());
        self.obstacles = obstacles;
        self.lay_out_obstacles();
    }

    fn lay_out_obstacles(&mut self) {
        let all = [&self.obstacles[..], &self.abandoned].concat();
        self.scene.constrictions = obstacle::constrictions(&self.scene.map, &all);
        self.scene.fixtures = obstacle::fixtures(&self.scene.map, &all);
        self.put_up_barriers();
    }

    /// Replaces the lanes that are closed, leaving out anything that is not a lane of this map. Each has a sign at its
    /// start, and drivers who see that keep out. Those who are on the lane, or too near to stop, drive on.
    pub fn set_closed(&mut self, mut lanes: Vec<SegmentId>) {
        lanes.retain(|&lane| self.scene.map.segment(lane).is_some_and(|lane| lane.road().is_some()));
        self.closed = lanes;
        self.put_up_barriers();
    }

    fn put_up_barriers(&mut self) {
        self.scene.barriers = closure::barriers(&self.scene.map, &self.closed, &self.scene.constrictions);
    }

    /// Replaces the props that block the view.
    pub fn set_props(&mut self, props: impl IntoIterator<Item = Prop>) {
        self.scene.props.clear();
        props.into_iter().for_each(|prop| self.scene.props.add(prop));
        self.scene.props.sort();
    }

    /// Sets whether the map's buildings block the view, as they do by default.
    pub fn set_buildings(&mut self, block_sight: bool) {
        self.scene.walls = crate::scene::walls_of(&self.scene.map).filter(|_| block_sight);
    }

    /// Replaces the speed signs, leaving out any that is not of this map.
    pub fn set_signs(&mut self, mut signs: Vec<(ObjectId, SpeedSign)>) {
        signs.retain(|(_, sign)| self.scene.map.segment(sign.lane).is_some());
        self.scene.signs = signs;
    }

    /// Whether everybody could still stop in time if `obstacle` appeared now.
    pub fn has_room_to_place(&self, obstacle: &Obstacle) -> bool {
        let (scene, alone) = (&self.scene, [(ObjectId(0), *obstacle)]);
        scene.map.segment(obstacle.lane).is_some()
            && obstacle::constrictions(&scene.map, &alone).iter().all(|it| {
                let can_stop = |entry: &crate::occupancy::Entry| {
                    entry.s + entry_gap(f64::from(scene.who(entry).speed), 0.0) < it.span.start
                };
                scene.occupancy.split(it.lane, it.span.end).1.iter().all(can_stop)
            })
    }

    /// How many vehicles have their guide point on `segment`.
    pub fn count_on(&self, segment: SegmentId) -> usize {
        let length = self.scene.map.segment(segment).map_or(0.0, |segment| segment.length());
        let entries = self.scene.occupancy.on(segment).iter();
        entries.filter(|entry| entry.presence == Presence::Course && (0.0..length).contains(&entry.s)).count()
    }

    /// The metres along `lane` of the rear of its last vehicle, if it has any.
    #[doc(hidden)]
    pub fn last_rear_on(&self, lane: SegmentId) -> Option<f64> {
        let last = self.scene.occupancy.split(lane, 0.0).0.first()?;
        Some(last.s + ca2rve_road_network::Dimensions::OVERHANG - f64::from(self.scene.who(last).length))
    }

    /// The speed of the first vehicle beyond `s` on `lane`.
    #[doc(hidden)]
    pub fn speed_beyond(&self, lane: SegmentId, s: f64) -> Option<f64> {
        self.scene.occupancy.split(lane, s).0.first().map(|entry| self.scene.who(entry).speed.into())
    }

    /// The first place from `s` on at which no obstacle keeps a vehicle from entering `lane`.
    #[doc(hidden)]
    pub fn place_past_obstacles(&self, lane: SegmentId, s: f64) -> f64 {
        let spans = self
            .scene
            .constrictions_on(lane)
            .iter()
            .filter(|it| it.clear_side_of().is_none())
            .map(|it| &it.span);
        spans.fold(s, |s, span| if s + entry_gap(0.0, 0.0) < span.start { s } else { s.max(span.end + 0.1) })
    }

    /// Whether `vehicle` can enter the map where it stands without making anybody brake hard, and
    /// without taking room that somebody in a junction counts on.
    pub fn has_room_for(&self, vehicle: &Vehicle) -> bool {
        let (lane, s) = vehicle.place();
        let map = &self.scene.map;
        if map.segment(lane).is_none() || self.closed.contains(&lane) {
            return false;
        }
        let (class, clear) =
            (map.size_class(vehicle.size()), map.clear_part(lane, map.size_class(vehicle.size())));
        // A larger vehicle may be about to sweep the place.
        let is_needed = |zone: &Conflict, other: SizeClass| {
            let is_near = zone.entry < s + entry_gap(vehicle.speed(), 0.0) && s < zone.exit;
            let mut coming = self.scene.occupancy.split(zone.other, zone.other_exit).1.iter();
            is_near && coming.any(|entry| self.scene.who(entry).class == other)
        };
        let is_swept =
            |other| map.conflicts_between(lane, class, other).iter().any(|zone| is_needed(zone, other));
        let is_passed_over = |other| {
            let mut ways =
                self.scene.constrictions_on(lane).iter().filter_map(|it| it.way_for(map, class, other));
            other != SizeClass::DESIGN && ways.any(|(_, zone)| is_needed(&zone, other))
        };
        let fits = |entry: &crate::occupancy::Entry| {
            let other = self.scene.who(entry);
            let (speed, length) = (f64::from(other.speed), f64::from(other.length));
            if entry.s > s {
                return entry.s - length - s >= following_gap(vehicle.speed(), speed);
            }
            let held_back = entry.s + other.to_hold().max(0.0) < 0.0;
            let counts_on_it =
                entry.s < clear.start && s < clear.start + 3.0 * length && vehicle.speed() < 5.0;
            held_back
                || !counts_on_it
                    && s - vehicle.size().length() - entry.s
                        >= entry_gap(speed, vehicle.speed())
                            .min(following_gap(speed, vehicle.speed()) + NOTICING * speed)
        };
        // An obstacle may leave no place clear of the junction. The vehicle then starts in its mouth, when that is deserted.
        let is_crowded_out = || {
            let is_just_past =
                self.scene.constrictions_on(lane).iter().any(|it| (s - it.span.end).abs() < 1.0);
            let is_far = |it: &Appearance| (it.position - vehicle.guide()).norm() > DESERTED;
            vehicle.speed() == 0.0
                && is_just_past
                && s < map[lane].length()
                && self.scene.vehicles.iter().all(is_far)
        };
        let can_stop = s + stopping_distance(vehicle.speed(), ENTRY_BRAKING) <= clear.end || is_crowded_out();
        let mut obstacles = self.scene.constrictions_on(lane).iter();
        let unobstructed = obstacles.all(|it| {
            let has_it_to_itself = it
                .clear_side_of()
                .is_some_and(|other| vehicle.speed() == 0.0 && !self.scene.occupancy.is_used(other));
            s > it.span.end || s + entry_gap(vehicle.speed(), 0.0) < it.span.start || has_it_to_itself
        });
        let is_clear_of = |it: &crate::scene::Bystander| {
            it.manner != crate::Manner::Crossing
                || it.place.s + vehicle.size().length() + ENTRY_GAP < s
                || s + 2.0 * entry_gap(vehicle.speed(), 0.0) < it.place.s
        };
        // An emergency vehicle in its corridor takes a part of two lanes, and is listed on one.
        let is_clear_of_corridor = |&who: &u32| {
            let it = &self.scene.vehicles[who as usize];
            let needed = entry_gap(it.speed.into(), 0.0) + entry_gap(vehicle.speed(), 0.0);
            !it.is_in_corridor() || it.to_prop().separation(&vehicle.to_prop()) > needed
        };
        s >= clear.start
            && can_stop
            && unobstructed
            && self.scene.areas.iter().all(|(_, area)| {
                area.outward(vehicle.centre()).1 > entry_gap(vehicle.speed(), 0.0) + vehicle.size().length()
            })
            && !map.classes_met(lane, class, self.scene.classes).iter().skip(1).any(is_swept)
            && !self.scene.classes.iter().any(is_passed_over)
            && self.scene.bystanders_of(lane).iter().all(is_clear_of)
            && self.scene.overtakers_on(lane).is_empty()
            && self.scene.sirens.iter().all(is_clear_of_corridor)
            && self.scene.occupancy.on(lane).iter().all(fits)
    }
}

impl Vehicle {
    /// Whether the two are on one lane, and too close to enter the map at the same moment.
    pub fn crowds(&self, other: &Self) -> bool {
        let (behind, ahead) = if self.place().1 <= other.place().1 { (self, other) } else { (other, self) };
        let gap = ahead.place().1 - ahead.size().length() - behind.place().1;
        self.place().0 == other.place().0 && gap < entry_gap(behind.speed(), ahead.speed())
    }
}

/// The gap that a vehicle needs to one that appears in front of it.
fn entry_gap(behind: f64, ahead: f64) -> f64 {
    let needed = stopping_distance(behind, ENTRY_BRAKING) + behind;
    ENTRY_GAP + (needed - stopping_distance(ahead, Vehicle::HARDEST_BRAKING)).max(0.0)
}

/// The gap that a vehicle needs to the one in front of it as it appears, which it knows of from the start.
fn following_gap(behind: f64, ahead: f64) -> f64 {
    let closing = stopping_distance(behind, ENTRY_BRAKING) - stopping_distance(ahead, ENTRY_BRAKING);
    entry_gap(behind, ahead).min(ENTRY_GAP + ENTRY_HEADWAY * behind + closing.max(0.0))
}
