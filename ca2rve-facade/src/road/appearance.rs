//! Everything about one vehicle that can be seen from outside.

use std::ops::Range;

use nalgebra::{Point3, Vector2};

use super::{Halting, Leaving, Prop, Squeeze, Stance, VehicleKind};
use crate::ObjectId;
use crate::road_network::{Dimensions, SegmentId, Side};

/// The order of the fields puts what neighbours read most into the same cache lines.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Appearance {
    pub id: ObjectId,
    pub position: Point3<f64>,
    pub speed: f32,
    pub acceleration: f32,
    pub length: f32,
    /// The place where it stops unless it makes a further claim.
    pub hold: Option<(SegmentId, f32)>,
    pub kind: VehicleKind,
    pub halting: Halting,
    pub convoy: u8,
    pub stance: Stance,
    pub moves_up: bool,
    pub urging: u8,
    pub watch_room: bool,
    pub watch_side: Option<Side>,
    pub passes: Option<ObjectId>,
    pub odometer: f64,
    pub watch_to: f64,
    /// Which section's tables hold its course.
    pub tables: u32,
    /// Its course from the stage under the guide point on, and how many stages lie behind that.
    pub stages: Range<u32>,
    pub stretches: Range<u32>,
    pub behind: u8,
    /// It is in a ring of drivers who are each stuck on the next.
    pub is_gridlocked: bool,
    pub axis: Vector2<f32>,
    pub leaving: Option<Leaving>,
    /// Set when it is the most polite in a standoff: the driver who waits for it.
    pub should_wave: Option<ObjectId>,
    pub insisting: f32,
    pub politeness: f32,
    pub squeeze: Squeeze,
    pub waits_for: Option<ObjectId>,
    pub waves_on: Option<ObjectId>,
    pub stuck_on: Option<ObjectId>,
    pub signal: Option<(Side, f64, bool)>,
    /// The metres to `hold`.
    pub to_hold: f32,
    /// As `hold`, not counting the claims that it may yet give up.
    pub sure_hold: Option<(SegmentId, f32)>,
    pub width: f32,
    /// How far it reaches from the centre line toward the middle of the street.
    pub edge: f32,
    pub top_speed: f32,
}

impl Appearance {
    /// What fills a place that no vehicle was put in. It is on no lane.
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
            watch_side: None,
            passes: None,
            odometer: 0.0,
            watch_to: 0.0,
            tables: 0,
            stages: 0..0,
            stretches: 0..0,
            behind: 0,
            is_gridlocked: false,
            axis: Vector2::x(),
            leaving: None,
            should_wave: None,
            insisting: 0.0,
            politeness: 0.0,
            squeeze: Squeeze::No,
            waits_for: None,
            waves_on: None,
            stuck_on: None,
            signal: None,
            to_hold: 0.0,
            sure_hold: None,
            width: 0.0,
            edge: 0.0,
            top_speed: 0.0,
        }
    }

    /// Two points, near the front and near the tail.
    pub fn ends(&self) -> [Point3<f64>; 2] {
        [
            self.position,
            self.position
                - self.axis.cast::<f64>().push(0.0) * (f64::from(self.length) - 1.2 * Dimensions::OVERHANG),
        ]
    }

    pub fn to_prop(&self) -> Prop {
        let (axis, length) = (self.axis.cast::<f64>(), f64::from(self.length));
        let centre = self.position - axis.push(0.0) * (length / 2.0 - Dimensions::OVERHANG);
        Prop { centre, axis, size: [length, f64::from(self.width), self.kind.height()] }
    }

    fn corners(&self) -> [Vector2<f64>; 4] {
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
