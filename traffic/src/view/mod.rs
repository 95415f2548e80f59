//! One vehicle's surroundings, listed for the lane sensor.

mod ahead;
mod aspects;
mod beside;
mod blind_spots;
mod corridor;
mod encounters;
mod foes;
mod order;
mod outlines;
mod passing_by;
mod path;
mod rings;
mod roadside;
mod room;
mod sight;
mod slow;
mod vehicles_in_path;

use aspects::About;
pub use aspects::OBSTACLE_BESIDE;
use ca2rve_perception::{Field, LaneWorld, Modality, ObjectId, Point3, Region, SensoryStore, Stimulus};
use ca2rve_road_network::{SegmentId, Side, SizeClass, Walls};

use crate::appearance::Appearance;
use crate::{Lights, Nearby, Observation, Scene, Seen, Squeeze};

/// Ids from here up stand for parts of the road.
const ROAD_PARTS: u64 = 1 << 63;
/// A driver minds what it cannot see at junctions and crosswalks within so many metres.
const BLIND_SPOTS: f64 = 100.0;
/// Above this speed a driver looks past its leader for those who have to come in, in m/s.
const AT_SPEED: f32 = 15.0;
/// And above this, if it has to change lanes itself.
const ROLLING: f32 = 3.0;

/// The [`Traffic`](crate::Traffic) around one vehicle. It lists what is there; the driver's
/// [`LaneSensor`](ca2rve_perception::LaneSensor) decides what is seen.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) lights: &'a Lights,
    pub(crate) me: &'a Appearance,
    pub(crate) index: u32,
    /// The scene's, unless they are known not to matter.
    pub(crate) walls: Option<&'a Walls>,
    /// How far the driver sees in the present look.
    pub(crate) range: f64,
    /// Nothing blocks the view, since there is nothing or the level is simplified.
    pub(crate) is_unobstructed: bool,
}

impl<'a> View<'a> {
    /// The traffic lights.
    #[doc(hidden)]
    #[inline]
    pub fn lights(&self) -> &'a Lights {
        self.lights
    }

    /// The same surroundings, in which nothing hides anything.
    #[doc(hidden)]
    #[inline]
    pub fn unobstructed(&self) -> Self {
        Self { is_unobstructed: true, ..*self }
    }

    /// Whether a look along the way, up to `reach`, shows nothing but lane traffic. Sight by a host's rays takes a
    /// whole look, since that is what asks for them.
    #[doc(hidden)]
    #[inline]
    pub fn shows_only_traffic(&self, reach: f64) -> bool {
        let mut is_plain = self.scene.sightlines.known.is_none();
        let (view, mut notice) = (Self { range: reach, ..*self }, |_| is_plain = false);
        view.report_unusual(reach, &mut notice);
        if !self.scene.bystanders.is_empty() {
            view.report_heedless(reach, &mut notice);
        }
        is_plain
    }

    /// In place of a sensor: adds all that is within `range` to `store`, all round and unhidden, but for `overlooked`.
    #[doc(hidden)]
    #[inline]
    pub fn list_all(&self, range: f64, overlooked: Option<ObjectId>, store: &mut SensoryStore<Observation>) {
        let (view, me) = (self.unobstructed(), self.me);
        store.cover(Region::Ahead, range);
        // Crossing traffic is listed to both sides, but the next lane only on the side that is watched.
        for (side, region) in [(Side::Left, Region::Left), (Side::Right, Region::Right)] {
            if me.watch_to > me.odometer || me.watch_around || me.watch_side == Some(side) {
                store.cover(region, range);
            }
        }
        let field = Field::all_round(me.position, range);
        let mut add = |stimulus: Stimulus<Observation>| {
            if Some(stimulus.object()) != overlooked {
                store.add(stimulus);
            }
        };
        view.along(range, &mut add);
        view.around(&field, |stimulus| {
            if field.contains(stimulus.position()) {
                add(stimulus);
            }
        });
    }
}

impl LaneWorld for View<'_> {
    type Data = Observation;

    #[inline]
    fn along(&self, reach: f64, report: impl FnMut(Stimulus<Observation>)) {
        Self { range: reach, ..*self }.look_along(reach, report);
    }

    #[inline]
    fn around(&self, field: &Field, report: impl FnMut(Stimulus<Observation>)) {
        Self { range: field.range(), ..*self }.look_around(field, report);
    }

    #[inline]
    fn clear_ahead(&self, eye: Point3<f64>, range: f64) -> f64 {
        if !self.is_unobstructed && self.scene.has_props_within(eye, range) {
            self.sight_distance(range)
        } else if !self.is_unobstructed && self.scene.walls.is_some() {
            self.sight_past_walls(range)
        } else {
            range
        }
    }
}

impl View<'_> {
    #[inline]
    fn look_along(&self, reach: f64, mut report: impl FnMut(Stimulus<Observation>)) {
        self.report_leaders(reach, &mut report);
        self.report_lights(reach, &mut report);
        if self.scene.has_asking
            && self.me.speed > if self.me.manoeuvre().signal.is_some() { ROLLING } else { AT_SPEED }
        {
            self.report_far_merger(reach, &mut report);
        }
        self.report_unusual(reach, &mut report);
        if self.me.watch_behind {
            self.report_close_follower(&mut report);
        }
        if !self.scene.gestures.is_empty() {
            self.report_gestures(&mut report);
        }
        let (here, near) = (self.me.position, reach.min(BLIND_SPOTS) + 50.0);
        if !self.is_unobstructed {
            let casts_rays =
                self.scene.has_props_within(here, near) || self.scene.bodies.any_within(here, near);
            if casts_rays || self.scene.walls.is_some() {
                self.report_blind_spots(casts_rays, &mut report);
            }
        }
        if self.me.watch_room {
            self.report_room(reach, &mut report);
        }
        if self.me.is_waiting {
            self.report_rings(&mut report);
        }
    }

    /// Whatever is on the driver's way, or concerns it, and is no lane traffic.
    #[inline]
    fn report_unusual(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        if !self.scene.areas.is_empty() {
            self.report_areas_in_path(reach, report);
        }
        if !self.scene.protruding.is_empty() {
            self.report_protruding(reach, report);
        }
        if !self.scene.fixtures.is_empty() {
            self.report_narrows(reach, report);
            self.report_obstacles_in_path(reach, report);
        }
        if !self.scene.barriers.is_empty() {
            self.report_barriers(reach, report);
        }
        if self.scene.has_people() && (self.me.class != SizeClass::DESIGN || self.turns_round()) {
            self.report_people_in_path(reach, report);
        }
        if self.me.class != SizeClass::DESIGN
            || self.me.manoeuvre().squeeze != Squeeze::No
            || self.me.is_off_line()
        {
            self.report_vehicles_in_path(report);
        }
        if !self.scene.overtakers.is_empty() {
            self.report_overtakers(reach, report);
        }
        if !self.scene.bystanders.is_empty() {
            self.report_intruders(reach, report);
            self.report_brushing(report);
            self.report_crossers(reach, report);
        }
        if !self.scene.sirens.is_empty() {
            self.report_sirens(report);
        }
        if self.scene.has_urging {
            self.report_urging(report);
        }
    }

    #[inline]
    fn look_around(&self, field: &Field, mut report: impl FnMut(Stimulus<Observation>)) {
        if self.me.watch_to > self.me.odometer || self.scene.classes.has_larger() {
            self.report_foes(field, &mut report);
        }
        if self.me.watch_around {
            self.report_outlines(field, &mut report);
        }
        if let Some(side) = self.me.watch_side {
            self.report_beside(side, field, &mut report);
        }
        if !self.scene.bystanders.is_empty() {
            self.report_walkers(field, &mut report);
        }
        if !self.scene.wrecks.is_empty() {
            self.report_wrecks(&mut report);
        }
        if !self.scene.signs.is_empty() {
            self.report_signs(&mut report);
        }
    }
}

impl Appearance {
    #[inline]
    fn nearby(&self, touch: f64) -> Nearby {
        Nearby { touch, speed: self.speed, acceleration: self.acceleration }
    }

    /// `distance` is how soon it matters: nearer things stand out, and stay in memory.
    #[inline]
    fn stimulus(&self, distance: f64, seen: Seen) -> Stimulus<Observation> {
        self.stimulus_at(self.position, distance, seen)
    }

    #[inline]
    fn stimulus_at(&self, part: Point3<f64>, distance: f64, seen: Seen) -> Stimulus<Observation> {
        let aspect = match seen {
            Seen::Leader(..) => About::Leader,
            Seen::Foe(_) => About::Foe,
            Seen::Slow(_) => About::Slow,
            Seen::Overtaker(_) | Seen::Urged(_) => About::Overtaker,
            Seen::Merging(_) => About::Merging,
            _ => About::Other,
        };
        let stimulus = Stimulus::new(self.id, Modality::Sight, part, Observation(seen));
        stimulus.with_aspect(aspect as u8).with_saliency(1.0 / (1.0 + distance.max(0.0)))
    }
}

/// What a driver reads from the road itself.
#[derive(Clone, Copy)]
enum Part {
    Standoff,
    Room,
    Opposing,
    BlindJunction,
    BlindCrosswalk,
    Gridlock,
    Corridor,
    Light(SegmentId),
    Barrier(SegmentId),
}

#[inline]
fn road_part(part: Part, position: Point3<f64>, seen: Seen) -> Stimulus<Observation> {
    let number = match part {
        Part::Standoff => 0,
        Part::Room => 1,
        Part::Opposing => 2,
        Part::BlindJunction => 3,
        Part::BlindCrosswalk => 4,
        Part::Gridlock => 5,
        Part::Light(connector) => 6 + connector.index() as u64,
        Part::Corridor => 1 << 39,
        Part::Barrier(lane) => (1 << 40) + lane.index() as u64,
    };
    Stimulus::new(ObjectId(ROAD_PARTS + number), Modality::Semantic, position, Observation(seen))
}
