//! A road user whom the host moves (Seele 2021, section 6.1), and what drivers make of it.

use std::f64::consts::FRAC_PI_2;

use ca2rve_decision::{Error, within};
use ca2rve_road_network::{Access, Dimensions, LanePosition, Network, SegmentId, Side};
use ca2rve_traffic_models::stopping_distance;
use nalgebra::{Point3, Vector2};

use crate::{Controls, End, Halting, Leaving, Obstacle, Stance, Vehicle, VehicleKind, Walker};

/// A player drives along a lane while it points within 35° of it: the cosine.
const ALIGNED: f64 = 0.82;
/// One that stands lies straight within 8°.
const STRAIGHT: f64 = 0.99;
/// Others reckon that it goes straight on for this many metres.
const FORESEEN: f64 = 130.0;
/// It is taken to enter a junction unless it can stop before it this gently, in m/s².
const GENTLE: f64 = 2.0;
/// Below this speed it may be about to stop for good, in m/s.
const ROLLING: f64 = 2.0;
/// After standing for this many seconds it counts as parked.
const PARKED_AFTER: f64 = 8.0;

/// A player's body at one moment. It may be anywhere, on a lane or not.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Player {
    kind: Option<VehicleKind>,
    size: [f64; 2],
    centre: Point3<f64>,
    axis: Vector2<f64>,
    speed: f64,
}

impl Player {
    /// A standing player at the origin, in a vehicle of this kind, or with `None` on foot.
    pub fn new(kind: Option<VehicleKind>) -> Self {
        let size =
            kind.map_or([Walker::WIDTH; 2], |kind| [kind.dimensions().length(), kind.dimensions().width()]);
        Self { kind, size, centre: Point3::origin(), axis: Vector2::x(), speed: 0.0 }
    }

    /// A player in the place of `vehicle`.
    pub fn in_place_of(vehicle: &Vehicle) -> Self {
        let size = [vehicle.size().length(), vehicle.size().width()];
        Self {
            kind: Some(vehicle.kind()),
            size,
            centre: vehicle.centre(),
            axis: vehicle.axis(),
            speed: vehicle.signed_speed(),
        }
    }

    /// The same player with the centre of its footprint at `centre`. `speed` is negative in reverse.
    ///
    /// # Errors
    /// If a number is not finite, or the speed is over 100 m/s.
    pub fn at(self, centre: Point3<f64>, heading: f64, speed: f64) -> Result<Self, Error> {
        let (sin, cos) = libm::sincos(within("the heading", heading, -1e6..=1e6)?);
        let centre = Walker::new(centre, Vector2::zeros())?.position();
        Ok(Self {
            centre,
            axis: Vector2::new(cos, sin),
            speed: within("the speed", speed, -100.0..=100.0)?,
            ..self
        })
    }

    /// Its vehicle, or nothing on foot.
    pub fn kind(&self) -> Option<VehicleKind> {
        self.kind
    }

    /// Its length and width.
    pub fn size(&self) -> [f64; 2] {
        self.size
    }

    /// The centre of its footprint.
    pub fn centre(&self) -> Point3<f64> {
        self.centre
    }

    /// The unit direction in which it points.
    pub fn axis(&self) -> Vector2<f64> {
        self.axis
    }

    /// Its speed, negative in reverse.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Where its guide point is on the lane or connector that it points along, if there is one.
    pub fn place(&self, map: &Network) -> Option<LanePosition> {
        self.kind?;
        let guide = self.guide();
        let misfit = |place: &LanePosition| {
            let line = map[place.segment].line();
            let ((point, along), width) = (line.at(place.s), line.width_at(place.s));
            let (distance, alignment) = ((guide - point).xy().norm(), along.dot(&self.axis));
            (distance < width.max(2.0) / 2.0 + 0.3 && alignment > ALIGNED)
                .then_some(distance + 4.0 * (1.0 - alignment))
        };
        let rated = map
            .lanes_near(guide, 4.0, Access::ANY_VEHICLE)
            .into_iter()
            .filter_map(|place| Some((misfit(&place)?, place)));
        rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }

    pub(super) fn guide(&self) -> Point3<f64> {
        self.centre + self.axis.push(0.0) * (self.size[0] / 2.0 - Dimensions::OVERHANG)
    }

    /// What it blocks of each lane, once it has long stood askew on one or across several.
    pub(super) fn as_obstacles(&self, map: &Network, standing: f64) -> Vec<Obstacle> {
        let is_straight =
            |place: LanePosition| map[place.segment].line().at(place.s).1.dot(&self.axis) > STRAIGHT;
        if self.kind.is_none() || standing <= PARKED_AFTER || self.place(map).is_some_and(is_straight) {
            return Vec::new();
        }
        // Rounding keeps a body that trembles from being laid out anew in each step.
        let [length, width] = self.size;
        let rounded = |metres: f64| libm::round(metres * 10.0) / 10.0;
        let blocked = |place: LanePosition| {
            let line = map[place.segment].line();
            let ((point, along), half) = (line.at(place.s), line.width_at(place.s) / 2.0);
            let (cos, sin) = (along.dot(&self.axis).abs(), along.perp(&self.axis).abs());
            let (deep, wide) = (length * cos + width * sin, (length * sin + width * cos) / 2.0);
            let edges = [(place.lateral - wide).max(-half), (place.lateral + wide).min(half)];
            let size =
                Dimensions::new(rounded(deep + 0.1).clamp(1.0, 25.0), rounded(edges[1] - edges[0]).min(3.5))
                    .ok()?;
            let is_abreast = along.dot(&(self.centre - point).xy()).abs() < 0.5;
            let (s, lateral) = (rounded(place.s).min(line.length()), rounded((edges[0] + edges[1]) / 2.0));
            Obstacle::new(map, place.segment, s, lateral, size).ok().filter(|_| is_abreast)
        };
        let near = map.lanes_near(self.centre, length / 2.0 + 3.0, Access::ANY_VEHICLE);
        let is_in_junction = |it: &LanePosition| {
            map[it.segment].road().is_none()
                && (map[it.segment].line().at(it.s).0 - self.centre).norm() < length / 2.0
        };
        if near.iter().any(is_in_junction) {
            Vec::new()
        } else {
            near.into_iter().filter_map(blocked).collect()
        }
    }

    /// The vehicle and the controls that an onlooker would put down to it.
    pub(super) fn as_traffic(
        &self,
        map: &Network,
        standing: f64,
        indicator: Option<Side>,
    ) -> Option<(Vehicle, Controls)> {
        let place = self.place(map)?;
        let vehicle = Vehicle::in_place_of(self, map, place, 0.0)?;
        let mut controls = Controls::default();
        let course = &mut controls.course;
        course.class = map.size_class(vehicle.size());
        let before = map[place.segment].predecessors().first().filter(|_| place.s < self.size[0]);
        let first =
            before.map_or((place.segment, -place.s), |&before| (before, -place.s - map[before].length()));
        course.restart(map, first.0, first.1, 0.0);
        if before.is_some() {
            course.push(map, place.segment);
        }
        // Beside another lane an indicator means a change to that, and otherwise the next turn.
        let changes = indicator.filter(|&side| {
            map[place.segment]
                .neighbour(side)
                .is_some_and(|lane| map[lane].permissions().admits(vehicle.access()))
        });
        let mut turns = indicator.filter(|_| changes.is_none()).map_or(0.0, |side| side.sign() * FRAC_PI_2);
        while course.length() < FORESEEN && course.stages.len() < 24 {
            let onward = course.stages.last().map_or(&[][..], |last| map[last.segment].successors()).iter();
            let misfit = |way: &SegmentId| (map[*way].turn() - turns).abs();
            let Some(&next) = onward.min_by(|a, b| misfit(a).total_cmp(&misfit(b))) else { break };
            turns = if map[next].road().is_none() { 0.0 } else { turns };
            course.push(map, next);
        }
        course.end = End::Open;
        course.reservations.retain(|reservation| reservation.exit > 0.0);
        let committed = stopping_distance(vehicle.speed(), GENTLE) + vehicle.speed();
        for reservation in
            course.reservations.iter_mut().take_while(|reservation| reservation.entry < committed)
        {
            (reservation.claimed, reservation.confirmed) = (Some(f64::MIN), true);
        }
        controls.halting = if standing > PARKED_AFTER {
            Halting::Parked
        } else if vehicle.speed() > ROLLING {
            Halting::No
        } else {
            Halting::Shortly
        };
        controls.stance = if vehicle.speed() < 0.3 { Stance::Held } else { Stance::Coming };
        controls.course.halt = (vehicle.speed() < 0.3).then_some(0.1);
        let side = if place.lateral > 0.0 { Side::Left } else { Side::Right };
        let straddles =
            place.lateral.abs() + self.size[1] / 2.0 > map[place.segment].line().width_at(place.s) / 2.0;
        controls.leaving = map[place.segment].neighbour(side).filter(|_| straddles).map(|lane| {
            let start = -crate::abreast(map, self.guide(), (place.segment, place.s), lane);
            Leaving { lane, start, front_clear: f64::INFINITY, tail_clear: f64::INFINITY, from: None }
        });
        (controls.indicator, controls.signal) = (indicator, changes.map(|side| (side, 0.0, true)));
        controls.show_course(&vehicle, 0.0);
        Some((vehicle, controls))
    }
}
