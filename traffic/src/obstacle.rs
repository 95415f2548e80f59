//! Things that stand in a lane, and the narrows that traffic passes them through.

use std::ops::Range;

use ca2rve_decision::{Error, within};
use ca2rve_perception::ObjectId;
use ca2rve_road_network::{
    Access, Conflict, Dimensions, LanePosition, Network, Precedence, SegmentId, SizeClass,
};
use nalgebra::{Point3, Vector2};

use crate::course::{Narrows, Passage, Sidestep};
use crate::{Prop, VehicleKind};

/// The distance over which a vehicle pulls out, and over which it pulls back in.
const SWERVE: f64 = 13.0;
/// The gap kept to an obstacle's side, and to its ends.
const CLEARANCE: f64 = 0.5;
/// No part of a vehicle gets farther than this from its line, in metres.
const SWEPT: f64 = 9.0;
/// How much farther out a vehicle pulls for each metre of extra length, since its rear cuts in.
const WIDER_BERTH: f64 = 0.05;

/// Something that stands in a lane, such as a parked van or a barrier. Drivers pass it on another lane,
/// or on the opposing one where no junction is near. If there is no way past, those who see it take another road.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Obstacle {
    pub(crate) lane: SegmentId,
    s: f64,
    lateral: f64,
    size: Dimensions,
    centre: Point3<f64>,
    axis: Vector2<f64>,
}

impl Obstacle {
    /// An obstacle whose centre is `s` metres along `lane`, and `lateral` metres to the left of it.
    ///
    /// # Errors
    /// If `lane` is not a lane of `map`, `s` is not on it, or `lateral` is over 3 m either way.
    pub fn new(
        map: &Network,
        lane: SegmentId,
        s: f64,
        lateral: f64,
        size: Dimensions,
    ) -> Result<Self, Error> {
        let line = map.segment(lane).filter(|segment| segment.road().is_some()).map(|segment| segment.line());
        let line = line.ok_or_else(|| Error::misplaced(map.name(lane), "it is not a lane of this map"))?;
        let (point, axis) = line.at(within("the place on the lane", s, 0.0..=line.length())?);
        let centre = point
            + Vector2::new(-axis.y, axis.x).push(0.0) * within("the lateral offset", lateral, -3.0..=3.0)?;
        Ok(Self { lane, s, lateral, size, centre, axis })
    }

    /// Its lane, and the metres along it.
    pub fn place(&self) -> (SegmentId, f64) {
        (self.lane, self.s)
    }

    /// The centre of its footprint.
    pub fn centre(&self) -> Point3<f64> {
        self.centre
    }

    /// The unit direction of its length.
    pub fn axis(&self) -> Vector2<f64> {
        self.axis
    }

    /// Its size.
    pub fn size(&self) -> Dimensions {
        self.size
    }

    /// It is as high as a car unless it is much longer than one.
    pub(crate) fn to_prop(self) -> Prop {
        let like = if self.size.length() > 1.2 * Dimensions::CAR.length() {
            VehicleKind::Truck
        } else {
            VehicleKind::Car
        };
        Prop {
            centre: self.centre,
            axis: self.axis,
            size: [self.size.length(), self.size.width(), like.height()],
        }
    }

    /// The guide positions at which a vehicle of `length` is abreast of it.
    fn abreast(&self, length: f64) -> Range<f64> {
        let half = self.size.length() / 2.0;
        self.s - half - Dimensions::OVERHANG..self.s + half + length - Dimensions::OVERHANG
    }
}

/// What obstacles mean for the traffic of one lane.
#[derive(Clone, Debug)]
pub(crate) struct Constriction {
    pub lane: SegmentId,
    pub obstacle: ObjectId,
    pub body: Prop,
    /// The guide positions that it concerns.
    pub span: Range<f64>,
    /// Nothing where there is no way past.
    pub way: Option<(Passage, Conflict)>,
}

impl Constriction {
    /// The opposing lane, if the obstacle stands there.
    pub fn clear_side_of(&self) -> Option<SegmentId> {
        self.way.filter(|(passage, _)| passage.sidestep.is_none()).map(|(_, zone)| zone.other)
    }

    /// The passage of a vehicle of the class `own`, and its zone with one of the class `other`.
    pub fn way_for(&self, map: &Network, own: SizeClass, other: SizeClass) -> Option<(Passage, Conflict)> {
        let ((mut passage, zone), usual) = (self.way?, map.design_vehicle());
        let [longer, other_longer] =
            [own, other].map(|it| (map.largest_of(it).length() - usual.length()).max(0.0));
        // One who pulls out is back in its lane that much later, and meets oncoming traffic that much sooner.
        let pulls_out = passage.sidestep.is_some();
        let [exit, other_exit] =
            if pulls_out { [1.5 * longer, other_longer] } else { [longer, 1.5 * other_longer] };
        let [entry, other_entry] = if pulls_out { [0.0, exit] } else { [other_exit, 0.0] };
        if let Some(step) = &mut passage.sidestep {
            let wider = (map.largest_of(own).width() - usual.width()).max(0.0) / 2.0 + WIDER_BERTH * longer;
            (step.back, step.lateral) = (step.back + longer, step.lateral + wider.copysign(step.lateral));
        }
        passage.exit += exit;
        let (own, theirs) = (
            zone.entry - entry..zone.exit + exit,
            zone.other_entry - other_entry..zone.other_exit + other_exit,
        );
        Some((passage, Conflict::head_on(zone.other, zone.precedence, own, theirs)))
    }
}

/// An obstacle that a vehicle on `segment` may come near, abreast of `s`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fixture {
    pub segment: SegmentId,
    pub s: f64,
    pub id: ObjectId,
    pub body: Prop,
}

/// By segment.
pub(crate) fn fixtures(map: &Network, obstacles: &[(ObjectId, Obstacle)]) -> Vec<Fixture> {
    let near = obstacles.iter().flat_map(|&(id, obstacle)| {
        let body = obstacle.to_prop();
        let places = map.lanes_near(body.centre, body.radius() + SWEPT, Access::ANY_VEHICLE).into_iter();
        let level = places.filter(move |place| !map.is_bridged(place.segment, obstacle.lane));
        level.map(move |place| Fixture { segment: place.segment, s: place.s, id, body })
    });
    let mut fixtures: Vec<_> = near.collect();
    fixtures.sort_by_key(|it| (it.segment, it.id));
    fixtures
}

/// The constrictions of all obstacles, by lane and then by place.
pub(crate) fn constrictions(map: &Network, obstacles: &[(ObjectId, Obstacle)]) -> Vec<Constriction> {
    let mut sorted = obstacles.to_vec();
    sorted.sort_by(|(_, a), (_, b)| a.lane.cmp(&b.lane).then(a.s.total_cmp(&b.s)));
    let length = map.design_vehicle().length();
    let close = |(_, a): &(_, Obstacle), (_, b): &(_, Obstacle)| {
        a.lane == b.lane && b.abreast(length).start - a.abreast(length).end < 2.0 * SWERVE + length
    };
    let mut found: Vec<_> = sorted.chunk_by(close).flat_map(|row| past(map, row, obstacles)).collect();
    // Where both lanes are narrowed neither has priority, and each side waits clear of both.
    let all = found.clone();
    for one in &mut found {
        let Some((passage, zone)) = &mut one.way else { continue };
        let overlaps = |other: &&Constriction| {
            other.lane == one.lane && other.span.start < one.span.end && one.span.start < other.span.end
        };
        let mut sides =
            all.iter().filter(overlaps).filter_map(|other| other.way).map(|(other, _)| other.narrows);
        if sides.any(|narrows| narrows != passage.narrows) {
            (passage.narrows, zone.precedence) = (Narrows::Shared, Precedence::FirstCome);
        }
    }
    found.sort_by(|a, b| a.lane.cmp(&b.lane).then(a.span.start.total_cmp(&b.span.start)));
    found
}

/// The constrictions of a row of obstacles that are passed in one go: their lane's, then the opposing lane's.
fn past(map: &Network, row: &[(ObjectId, Obstacle)], all: &[(ObjectId, Obstacle)]) -> Vec<Constriction> {
    let (&(obstacle, first), vehicle) = (&row[0], map.design_vehicle());
    let (lane, outward) = (first.lane, -map.driving_side().sign());
    let edge =
        row.iter().map(|(_, it)| outward * it.lateral + it.size.width() / 2.0).fold(f64::MIN, f64::max);
    let offset = edge + CLEARANCE + vehicle.width() / 2.0;
    if offset <= CLEARANCE {
        return Vec::new();
    }
    let abreast = row
        .iter()
        .map(|(_, it)| it.abreast(vehicle.length()))
        .fold(first.abreast(0.0), |a, b| a.start.min(b.start)..a.end.max(b.end));
    let sidestep =
        Sidestep { out: abreast.start - SWERVE, back: abreast.end, over: SWERVE, lateral: outward * offset };
    let span = sidestep.out - CLEARANCE..sidestep.back + SWERVE + vehicle.length() / 2.0;
    let blocked = Constriction { lane, obstacle, body: first.to_prop(), span: abreast, way: None };
    let is_free = |metre: u32| {
        let s = sidestep.out + f64::from(metre);
        let (point, axis) = map[lane].line().at(s);
        let centre = point + Vector2::new(-axis.y, axis.x).push(0.0) * sidestep.at(s);
        let front = Prop { centre, axis, size: [2.0 * Dimensions::OVERHANG, vehicle.width(), 1.0] };
        all.iter().all(|(id, it)| {
            row.iter().any(|(own, _)| own == id) && it.lane == lane || !it.to_prop().touches(&front, 0.25)
        })
    };
    let way = opposing(map, lane, &span, sidestep.lateral)
        .filter(|_| (0..(span.end - span.start) as u32).all(is_free));
    let Some((other, facing)) = way else { return vec![blocked] };
    let side = |lane, own: &Range<f64>, other, theirs: &Range<f64>, sidestep: Option<Sidestep>| {
        let (narrows, precedence) = if sidestep.is_some() {
            (Narrows::Blocked, Precedence::Theirs)
        } else {
            (Narrows::Clear, Precedence::Mine)
        };
        let zone = Conflict::head_on(
            other,
            precedence,
            own.start + CLEARANCE..own.end,
            theirs.start + CLEARANCE..theirs.end,
        );
        let passage = Passage { entry: own.start, exit: own.end, narrows, sidestep, stage: None };
        Constriction { lane, span: own.clone(), way: Some((passage, zone)), ..blocked.clone() }
    };
    vec![side(lane, &span, other, &facing, Some(sidestep)), side(other, &facing, lane, &span, None)]
}

/// The opposing lane, and the guide positions on it that face `span`, if that is clear of junctions.
fn opposing(
    map: &Network,
    lane: SegmentId,
    span: &Range<f64>,
    lateral: f64,
) -> Option<(SegmentId, Range<f64>)> {
    let line = map[lane].line();
    let found = lane_facing(map, lane, (span.start + span.end) / 2.0)?;
    let other = &map[found.segment];
    let on_other = |s: f64| {
        let (point, abreast) = (line.at(s).0, other.line().project(line.at(s).0).0);
        let (nearest, along) = other.line().at(abreast);
        abreast + along.dot(&(point - nearest).xy())
    };
    let facing =
        on_other(span.end) - Dimensions::OVERHANG..on_other(span.start) + map.design_vehicle().length() / 2.0;
    // A narrows may reach up to a junction, with which it is then claimed as one.
    let (clear, length) = (map[lane].changeable(), map.design_vehicle().length());
    let is_on_lane = clear.start - length < span.start && span.end < clear.end + length / 2.0;
    let is_faced = other.changeable().start - 2.0 * length < facing.start
        && facing.end < other.changeable().end + 2.0 * length;
    let fits = lateral.abs() < line.width_at(span.start) + 0.5;
    (fits && is_on_lane && is_faced).then_some((found.segment, facing))
}

/// The place abreast of `s` on the lane next to `lane`, if that one runs the other way.
#[doc(hidden)]
pub fn lane_facing(map: &Network, lane: SegmentId, s: f64) -> Option<LanePosition> {
    let (point, along) = map[lane].line().at(s);
    let width = map[lane].line().width_at(s).max(map.design_vehicle().width() + 1.0);
    let beyond = point - Vector2::new(-along.y, along.x).push(0.0) * width * map.driving_side().sign();
    let found = map.nearest_lane(beyond, Access::ANY_MOTOR)?;
    (map[found.segment].line().at(found.s).1.dot(&along) < -0.8 && found.lateral.abs() < 1.5).then_some(found)
}
