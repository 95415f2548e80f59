//! All the ground that a vehicle can be on, or that a building stands on.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::{distance, distance_to_line};
use crate::{Access, Dimensions, Network, Point3, Segment};

/// What a person's centre keeps from the carriageway.
const PERSON: f64 = 0.4;
/// The same for a wall, which people slide along where the room is less than their shoulders need.
const WALL: f64 = 0.1;
/// Room beyond this is not looked for.
const AMPLE: f64 = 1.5;
/// Added to a vehicle's half width, this covers its corners when its axis is cut short by `CORNER`.
const MARGIN: f64 = 0.2;
const CORNER: f64 = 0.5;
/// No lane counts as reaching farther from its centre line.
const WIDEST: f64 = 3.0;
/// Ground this much higher or lower is another level.
const OTHER_LEVEL: f64 = 2.5;

/// A line and a radius, within the bounds of all whose room it limits.
type Capsule = GeomWithData<Rectangle<[f64; 2]>, ([Point3<f64>; 2], f64)>;

pub(super) struct Carriageway<'a> {
    map: &'a Network,
    capsules: RTree<Capsule>,
}

fn capsule(a: Point3<f64>, b: Point3<f64>, radius: f64) -> Capsule {
    let reach = radius + PERSON + AMPLE;
    let (least, most) = (a.xy().inf(&b.xy()).map(|it| it - reach), a.xy().sup(&b.xy()).map(|it| it + reach));
    Capsule::new(Rectangle::from_corners(least.into(), most.into()), ([a, b], radius))
}

impl<'a> Carriageway<'a> {
    pub fn new(map: &'a Network) -> Self {
        let (mut capsules, vehicle) = (Vec::new(), map.design_vehicle());
        let driven = |segment: &&Segment| segment.access.admits(Access::ANY_VEHICLE);
        let trams = map.access_of("tram").unwrap_or(Access::BUS);
        let is_tramway = |it: &&Segment| it.access.admits(trams) && !it.access.admits(Access::CAR);
        for segment in map.segments.iter().filter(driven) {
            let size = if segment.access.admits(Access::ANY_MOTOR) { vehicle } else { Dimensions::BICYCLE };
            let least = size.width() / 2.0 + MARGIN;
            for ((_, a), (_, b)) in segment.line.nodes().zip(segment.line.nodes().skip(1)) {
                let radius = (a.width().min(b.width()) / 2.0).min(WIDEST).max(least);
                capsules.push(capsule(a.position(), b.position(), radius));
            }
            // Kerbs leave room for a bus, whether one comes or not, and along a way of its own for a tram.
            let bus =
                (segment.access.admits(Access::BUS) && size != Dimensions::BUS).then_some(Dimensions::BUS);
            let nexts = || segment.successors().iter().map(|&next| &map[next]).filter(driven);
            for size in [size].into_iter().chain(bus) {
                sweep(segment, &[], size, &mut capsules);
                nexts().for_each(|next| sweep(segment, &[next], size, &mut capsules));
            }
            if is_tramway(&segment) {
                sweep(segment, &[], Dimensions::TRAM, &mut capsules);
                for next in nexts().filter(is_tramway) {
                    // Its tail is still in the bend when its front is several short segments on.
                    let onward =
                        std::iter::successors(Some(next), |it| Some(&map[*it.successors().first()?]));
                    sweep(segment, &Vec::from_iter(onward.take(4)), Dimensions::TRAM, &mut capsules);
                }
            }
        }
        Self { map, capsules: RTree::bulk_load(capsules) }
    }

    /// How far a person's centre may stray from `point`, unless that is under `needed`. Indoors there is no room.
    pub fn room_at(&self, point: Point3<f64>, needed: f64) -> Option<f64> {
        let room = self.room_from_vehicles(point, needed)?;
        let wall = self.map.walls().nearest(point, AMPLE + WALL).map_or(AMPLE, |way| way.norm() - WALL);
        Some(room.min(wall)).filter(|&room| room >= needed && self.map.building_at(point).is_none())
    }

    /// The same for vehicles alone, and negative on the carriageway. In a junction hundreds of capsules overlap, so the
    /// search ends at the first that is too near.
    pub fn room_from_vehicles(&self, point: Point3<f64>, needed: f64) -> Option<f64> {
        let near = self.capsules.locate_in_envelope_intersecting(&AABB::from_point(point.xy().into()));
        let level = near.filter(|capsule| {
            let rise = (capsule.data.0[0].z - point.z).abs().min((capsule.data.0[1].z - point.z).abs());
            rise < OTHER_LEVEL || rise < OTHER_LEVEL + 0.1 * distance(capsule.data.0[0], capsule.data.0[1])
        });
        level
            .map(|capsule| distance_to_line(point, capsule.data.0) - capsule.data.1 - PERSON)
            .try_fold(AMPLE, |least, room| (room >= needed).then_some(least.min(room)))
    }

    /// The least room on the straight way between two points, unless that is under `needed`.
    pub fn room_between(&self, a: Point3<f64>, b: Point3<f64>, needed: f64) -> Option<f64> {
        let steps = (distance(a, b) / 0.6).ceil().max(1.0);
        let mut points = (0..=steps as u32).map(|step| a + (b - a) * (f64::from(step) / steps));
        points.try_fold(AMPLE, |least, point| Some(least.min(self.room_at(point, needed)?)))
    }
}

/// Adds where the body is while it is at an angle to its way: on `segment`, or at the change to those that come `next`.
fn sweep(segment: &Segment, next: &[&Segment], size: Dimensions, capsules: &mut Vec<Capsule>) {
    let (wheelbase, length) = (size.wheelbase(), segment.length());
    let from = if next.is_empty() { 0.0 } else { (length - 4.0 * wheelbase).max(0.0) };
    let to = length + next.iter().map(|it| it.length()).sum::<f64>().min(3.0 * wheelbase);
    let at = |mut s: f64| {
        let mut here = segment;
        for &after in next {
            if s <= here.length() {
                break;
            }
            (s, here) = (s - here.length(), after);
        }
        here.line.at(s)
    };
    let mut rear = segment.line.at(from - wheelbase).0;
    for s in (0..=(to - from) as u32).map(|step| from + f64::from(step)) {
        let (front, along) = at(s);
        let axis = (front - rear).xy().try_normalize(1e-9).unwrap_or(along).push(0.0);
        rear = front - axis * wheelbase;
        if axis.xy().perp(&along).abs() > 0.04 && (next.is_empty() || s > length) {
            let bumper = front + axis * Dimensions::OVERHANG;
            let inset = CORNER.min(size.width() / 4.0);
            let ends = [bumper - axis * inset, bumper - axis * (size.length() - inset)];
            capsules.push(capsule(ends[0], ends[1], size.width() / 2.0 + MARGIN));
        }
    }
}
