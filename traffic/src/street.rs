//! One pedestrian's surroundings, listed for the lane sensor.

use ca2rve_crowd as crowd;
use ca2rve_perception::{Field, LaneWorld, Modality, ObjectId, Stimulus};
use ca2rve_road_network::{Access, Aspect, CrossedLane, Crossing, Dimensions};
use nalgebra::{Point3, Vector2, Vector3};
use smallvec::SmallVec;

use crate::appearance::Appearance;
use crate::occupancy::Presence;
use crate::{Manner, Prop, Stance, Stride, Traffic, VehicleKind, Walker};

/// People, and the outlines of things, are noticed all round within these distances.
const PEOPLE_RANGE: f64 = 4.0;
const THINGS_RANGE: f64 = 16.0;
/// Somebody on the road minds all vehicles this near, on whichever lane.
const ON_THE_ROAD_RANGE: f64 = 8.0;
/// Nobody drives on with somebody so near to the side of the vehicle, in metres.
pub(crate) const ARMS_LENGTH: f64 = 0.65;
/// What is this much higher or lower is on another level.
const OTHER_LEVEL: f64 = 2.0;
/// A vehicle no longer matters once its tail is so many metres beyond the crossing.
const PASSED: f64 = 4.0;
/// The id of the light, and after it those of props.
const UNNAMED: u64 = 1 << 63;

/// A vehicle whose way leads over the crossing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Coming {
    /// Where it does, in which direction, and how far its bumper is from there.
    pub at: Point3<f64>,
    pub along: Vector2<f64>,
    pub way: f64,
    /// Its length, and the width of the track that it may take.
    pub size: [f32; 2],
    pub speed: f32,
    pub acceleration: f32,
    /// A light or a queue stops it short of the crossing.
    pub is_held: bool,
    /// It is out of its lane, so it may be anywhere on the road.
    pub is_passing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename = "ca2rve::Noticed")
)]
#[doc(hidden)]
pub enum Noticed {
    Person(crowd::Walker),
    /// Something to walk round, with its speed.
    Thing(Prop, f64),
    Coming(Coming),
    /// Whether people have green, or else the lights hold the traffic across the crossing.
    Light(bool),
    /// A vehicle that stands because it would sweep people on the pavement.
    NeedsRoom(Prop),
}

/// What a pedestrian's sensor reads from a person, a vehicle or a light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
pub struct Glimpse(#[doc(hidden)] pub Noticed);

impl Glimpse {
    /// What the thing is to the pedestrian, in a word or two.
    pub fn role(&self) -> &'static str {
        match self.0 {
            Noticed::Person(_) => "on foot",
            Noticed::Thing(..) | Noticed::NeedsRoom(_) => "obstacle",
            Noticed::Coming(_) => "crossing",
            Noticed::Light(_) => "light",
        }
    }

    /// The speed of a vehicle or a person as it was seen, in m/s.
    pub fn speed(&self) -> Option<f64> {
        match self.0 {
            Noticed::Person(it) => Some(it.velocity.norm()),
            Noticed::Thing(_, speed) => Some(speed),
            Noticed::Coming(it) => Some(f64::from(it.speed)),
            Noticed::NeedsRoom(_) => Some(0.0),
            Noticed::Light(_) => None,
        }
    }
}

/// The [`Traffic`] around one person. See [`Traffic::street`].
#[derive(Clone, Copy, Debug)]
pub struct Street<'a> {
    traffic: &'a Traffic,
    me: ObjectId,
    pub(crate) position: Point3<f64>,
    crossing: Option<&'a Crossing>,
    is_on_the_road: bool,
}

impl Traffic {
    /// The surroundings of the person who was [added](crate::Scene::add_walker) as `id`.
    pub fn street(&self, id: ObjectId, walker: &Walker, stride: &Stride) -> Street<'_> {
        let crossing = stride.watches.and_then(|number| self.scene.map.footways().crossings().get(number));
        let is_on_the_road = stride.manner == Manner::Crossing;
        Street { traffic: self, me: id, position: walker.position(), crossing, is_on_the_road }
    }
}

impl Street<'_> {
    fn glimpse(&self, id: ObjectId, position: Point3<f64>, noticed: Noticed) -> Stimulus<Glimpse> {
        let modality = if id.0 < UNNAMED { Modality::Sight } else { Modality::Semantic };
        // The middle of a tram is far from somebody who could touch it.
        let to_side = |body: Prop| body.outward(self.position).1.max(0.0);
        let (aspect, weight, distance) = match noticed {
            Noticed::Coming(_) | Noticed::Light(_) => (1, 30.0, (position - self.position).norm()),
            Noticed::Thing(body, _) => (2, 4.0, to_side(body)),
            Noticed::NeedsRoom(body) => (3, 4.0, to_side(body)),
            Noticed::Person(_) => (0, 1.0, (position - self.position).norm()),
        };
        let saliency = weight / (1.0 + distance);
        Stimulus::new(id, modality, position, Glimpse(noticed)).with_aspect(aspect).with_saliency(saliency)
    }

    /// A point of `body` that `is_in_view`, and that nothing hides.
    fn unhidden_part(&self, body: &Prop, is_in_view: impl Fn(Point3<f64>) -> bool) -> Option<Point3<f64>> {
        let is_hidden = |point| self.traffic.scene.hides(self.me, self.position, point, body.size[2]);
        body.points_from(self.position).find(|&point| is_in_view(point) && !is_hidden(point))
    }

    /// Whether the driver has long waited for somebody near who is not crossing the road, or is pressed against the vehicle.
    fn waits_for_the_pavement(&self, vehicle: &Appearance) -> bool {
        let Some(awaited) = vehicle.stuck_on else { return false };
        let (range, mut is_so) = (f64::from(vehicle.length) + PEOPLE_RANGE, false);
        self.traffic.scene.each_person_within(vehicle.position, range, |id, it| {
            let is_pressed = || vehicle.to_prop().outward(it.position()).1 < ARMS_LENGTH;
            is_so |= id == awaited && (it.manner == Manner::KeepsToPavement || is_pressed());
        });
        is_so
    }

    /// Visits each vehicle that is on the crossing, near it, or on its way there. One that will turn round comes
    /// over it twice, and counts with the next time.
    fn each_vehicle(&self, mut visit: impl FnMut(&Appearance, Coming)) {
        let (scene, mut soonest) = (&self.traffic.scene, SmallVec::<[(u32, &CrossedLane, f64); 32]>::new());
        for lane in self.crossing.map_or(&[][..], Crossing::lanes) {
            for entry in
                scene.occupancy.on(lane.segment).iter().filter(|it| it.presence != Presence::Signalling)
            {
                let (length, way) =
                    (f64::from(scene.who(entry).length), lane.s - entry.s - Dimensions::OVERHANG);
                let rank = |way: f64| (way < -length, way.abs());
                match soonest.iter_mut().find(|it| it.0 == entry.who) {
                    _ if way < -length - PASSED => {}
                    Some(known) if rank(way) < rank(known.2) => *known = (entry.who, lane, way),
                    Some(_) => {}
                    None => soonest.push((entry.who, lane, way)),
                }
            }
        }
        for (who, lane, way) in soonest {
            let (it, (at, along)) =
                (&scene.vehicles[who as usize], scene.map[lane.segment].line().at(lane.s));
            let offset = if it.passes().is_some() { scene.offset_of(it) } else { 0.0 };
            let coming = Coming {
                at: at + Vector3::new(-along.y, along.x, 0.0) * offset,
                along,
                way,
                size: [
                    it.length,
                    it.width + 2.0 * (it.kind.kerb_offset() as f32).max((it.width / 2.0 - it.edge).abs()),
                ],
                speed: it.speed,
                acceleration: it.acceleration,
                is_held: it.stance == Stance::Held && it.to_hold() < way,
                is_passing: it.passes().is_some()
                    || it.manoeuvre().leaving.is_some()
                    || it.kind == VehicleKind::Emergency,
            };
            visit(it, coming);
        }
    }
}

impl LaneWorld for Street<'_> {
    type Data = Glimpse;

    fn along(&self, _: f64, mut report: impl FnMut(Stimulus<Glimpse>)) {
        let (scene, here) = (&self.traffic.scene, self.position);
        let is_level = |point: Point3<f64>| (point.z - here.z).abs() < OTHER_LEVEL;
        scene.each_person_within(here, PEOPLE_RANGE, |id, other| {
            if id != self.me
                && is_level(other.position())
                && !scene.hides(self.me, here, other.position(), other.height)
            {
                report(self.glimpse(id, other.position(), Noticed::Person(other.as_disc())));
            }
        });
        let mut outline = |id, body: Prop, speed| {
            if is_level(body.centre)
                && body.outward(here).1 < THINGS_RANGE
                && self.unhidden_part(&body, |_| true).is_some()
            {
                report(self.glimpse(id, body.centre, Noticed::Thing(body, speed)));
            }
        };
        for (number, prop) in scene.props.around(here, THINGS_RANGE) {
            outline(ObjectId(UNNAMED + 1 + u64::from(number)), *prop, 0.0);
        }
        self.traffic.obstacles().iter().for_each(|(id, obstacle)| outline(*id, obstacle.to_prop(), 0.0));
        scene.players.iter().for_each(|&(id, body, speed)| outline(id, body, speed));
        for lane in self.crossing.map_or(&[][..], Crossing::lanes) {
            let users = scene.occupancy.on(lane.segment).iter().map(|entry| scene.who(entry));
            users.for_each(|it| outline(it.id, it.to_prop(), f64::from(it.speed)));
        }
        // Somebody who goes round a queue is also among vehicles that are not on their way to the crossing.
        if self.is_on_the_road {
            for place in scene.map.lanes_near(here, ON_THE_ROAD_RANGE, Access::ANY_VEHICLE) {
                let near = scene.occupancy.on(place.segment).iter().map(|entry| scene.who(entry));
                let near = near.filter(|it| it.to_prop().outward(here).1 < ON_THE_ROAD_RANGE);
                near.for_each(|it| outline(it.id, it.to_prop(), f64::from(it.speed)));
            }
        }
        // A bus or a tram can reach over the pavement.
        for it in scene.bodies.vehicles_within(here, PEOPLE_RANGE).map(|who| &scene.vehicles[who as usize]) {
            outline(it.id, it.to_prop(), f64::from(it.speed));
        }
        for it in scene.bodies.vehicles_within(here, PEOPLE_RANGE).map(|who| &scene.vehicles[who as usize]) {
            if self.waits_for_the_pavement(it) && self.unhidden_part(&it.to_prop(), is_level).is_some() {
                report(self.glimpse(it.id, it.to_prop().centre, Noticed::NeedsRoom(it.to_prop())));
            }
        }
        if let Some(signal) = self.crossing.and_then(Crossing::signal) {
            let may_walk =
                matches!(self.traffic.lights().aspect(&scene.map, signal), Some(Aspect::Green | Aspect::Off));
            report(self.glimpse(
                ObjectId(UNNAMED),
                scene.map[signal].line().end().0,
                Noticed::Light(may_walk),
            ));
        } else if let Some(lights) = self.crossing.map(Crossing::lights).filter(|lights| !lights.is_empty()) {
            let is_red = |&way| self.traffic.lights().aspect(&scene.map, way) == Some(Aspect::Red);
            let place = scene.map[lights[0]].line().start().0;
            report(self.glimpse(ObjectId(UNNAMED), place, Noticed::Light(lights.iter().all(is_red))));
        }
    }

    fn around(&self, field: &Field, mut report: impl FnMut(Stimulus<Glimpse>)) {
        self.each_vehicle(|it, coming| {
            if let Some(end) = self.unhidden_part(&it.to_prop(), |point| field.contains(point)) {
                report(self.glimpse(it.id, end, Noticed::Coming(coming)));
            }
        });
    }
}
