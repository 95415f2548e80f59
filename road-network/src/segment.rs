//! Lanes and connectors, with the information that they carry.

use std::ops::Range;

use smallvec::SmallVec;

use crate::layout::Role;
use crate::pace::Bends;
use crate::{
    Access, Conflict, Crosswalk, JunctionId, Line, PlanId, RoadId, SegmentId, SegmentSpec, Side, Vector2,
};

/// A sign at the start of a connector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Sign {
    /// Come to a halt, then give way.
    Stop,
    /// Give way.
    GiveWay,
    /// The connector comes from a priority road.
    Priority,
}

/// A lane of a road, or a connector that crosses a junction from one lane to another.
#[derive(Clone, Debug)]
#[repr(C, align(64))] // What drivers read at every step comes first.
pub struct Segment {
    pub(crate) conflicts: Vec<Conflict>,
    /// How many of `conflicts` are partings, which come first.
    pub(crate) partings: usize,
    pub(crate) bends: Bends,
    pub(crate) turn: f64,
    pub(crate) line: Line,
    pub(crate) limits: SmallVec<[(f64, f64); 1]>,

    pub(crate) left: Option<SegmentId>,
    pub(crate) right: Option<SegmentId>,
    pub(crate) light: Option<(PlanId, u32)>,
    pub(crate) role: Role,
    pub(crate) access: Access,
    pub(crate) exits: Box<[crate::router::Exit]>,
    pub(crate) sign: Option<Sign>,
    pub(crate) successors: SmallVec<[SegmentId; 4]>,
    pub(crate) predecessors: SmallVec<[SegmentId; 4]>,
    pub(crate) usable: Range<f64>,
    pub(crate) changeable: Range<f64>,
    /// Where the lines to the left and to the right may be crossed.
    pub(crate) crossable: [Range<f32>; 2],
    pub(crate) guarded: Vec<Range<f64>>,
    pub(crate) crosswalks: Vec<(f64, Crosswalk)>,
    pub(crate) circuit: Option<u32>,
    pub(crate) ring: Option<u32>,
}

impl Segment {
    pub(crate) fn new(role: Role, spec: &SegmentSpec, fallback: Vector2<f64>) -> Self {
        let line = Line::new(&spec.nodes, fallback);
        Self {
            usable: 0.0..line.length(),
            changeable: 0.0..0.0,
            crossable: [0.0..f32::MAX, 0.0..f32::MAX],
            line,
            role,
            access: spec.access,
            exits: Box::default(),
            sign: spec.sign,
            light: None,
            limits: spec.limits.iter().copied().collect(),
            bends: Bends::default(),
            successors: SmallVec::new(),
            predecessors: SmallVec::new(),
            left: None,
            right: None,
            conflicts: Vec::new(),
            partings: 0,
            guarded: Vec::new(),
            crosswalks: Vec::new(),
            turn: 0.0,
            circuit: None,
            ring: None,
        }
    }

    /// The line that vehicles follow: the centre line, moved toward the kerb where the lane is too
    /// narrow to pass oncoming traffic.
    #[inline]
    pub fn line(&self) -> &Line {
        &self.line
    }

    /// The length of the centre line.
    #[inline]
    pub fn length(&self) -> f64 {
        self.line.length()
    }

    /// The road of a lane. A connector has none.
    #[inline]
    pub fn road(&self) -> Option<RoadId> {
        match self.role {
            Role::Lane(road) => Some(road),
            Role::Connector { .. } => None,
        }
    }

    /// The junction of a connector. A lane has none.
    #[inline]
    pub fn junction(&self) -> Option<JunctionId> {
        match self.role {
            Role::Lane(_) => None,
            Role::Connector { junction, .. } => Some(junction),
        }
    }

    /// Who may use the segment, of cars, trucks, buses, bicycles and people on foot.
    #[inline]
    pub fn access(&self) -> Access {
        self.access & (Access::VEHICLES | Access::PEDESTRIAN)
    }

    /// Who may use the segment, with the classes that the map [names for itself](crate::Network::access_of).
    #[inline]
    pub fn permissions(&self) -> Access {
        self.access
    }

    /// The sign at the start.
    #[inline]
    pub fn sign(&self) -> Option<Sign> {
        self.sign
    }

    /// The traffic light at the start: its plan and its number in that plan.
    #[inline]
    pub fn light(&self) -> Option<(PlanId, usize)> {
        self.light.map(|(plan, light)| (plan, light as usize))
    }

    /// The speed limit at `s`, in m/s.
    #[inline]
    pub fn speed_limit(&self, s: f64) -> f64 {
        let passed = self.limits.iter().rev().find(|&&(from, _)| from <= s);
        passed.or(self.limits.first()).map_or(crate::builder::TOWN_SPEED, |&(_, limit)| limit)
    }

    /// Each speed limit with the `s` at which it begins.
    #[inline]
    pub fn speed_limits(&self) -> &[(f64, f64)] {
        &self.limits
    }

    /// The square of the highest speed at `s` from which a car takes every bend left in this
    /// segment at 2.5 m/s² sideways, braking at 1.5 m/s². Infinite where no bend is near.
    #[inline]
    pub fn bend_speed_squared(&self, s: f64) -> f64 {
        self.bends.speed_squared(s)
    }

    /// The segments that begin where this one ends.
    #[inline]
    pub fn successors(&self) -> &[SegmentId] {
        &self.successors
    }

    /// The segments that end where this one begins.
    #[inline]
    pub fn predecessors(&self) -> &[SegmentId] {
        &self.predecessors
    }

    /// The lane of the same road on that side.
    #[inline]
    pub fn neighbour(&self, side: Side) -> Option<SegmentId> {
        match side {
            Side::Left => self.left,
            Side::Right => self.right,
        }
    }

    /// The part that a vehicle fits in: all of it, less the taper of a lane that opens or closes.
    #[inline]
    pub fn usable(&self) -> Range<f64> {
        self.usable.clone()
    }

    /// The longest usable part in which the design vehicle is clear of junctions and conflict zones. Vehicles
    /// change lanes only here.
    #[inline]
    pub fn changeable(&self) -> Range<f64> {
        self.changeable.clone()
    }

    /// Where a design vehicle on this segment could touch one on another, in order of entry. For other sizes see
    /// [`Network::conflicts_between`](crate::Network::conflicts_between).
    #[inline]
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    /// The first of the [`conflicts`](Self::conflicts): those with ways that branch off at its start.
    #[inline]
    pub fn partings(&self) -> &[Conflict] {
        if self.partings == 0 { &[] } else { &self.conflicts[..self.partings] }
    }

    /// The stretches that a driver enters only after a look and a decision, in order. Between
    /// them a vehicle can stand without being in anybody's way.
    #[inline]
    pub fn guarded(&self) -> &[Range<f64>] {
        &self.guarded
    }

    /// Each crosswalk that it crosses, with the `s` of its middle.
    #[inline]
    pub fn crosswalks(&self) -> &[(f64, Crosswalk)] {
        &self.crosswalks
    }

    /// How far a connector turns, in radians anticlockwise. 0 for a lane.
    #[inline]
    pub fn turn(&self) -> f64 {
        self.turn
    }

    /// Lanes with the same number can all be reached from each other by car. A lane that cannot
    /// be returned to has none.
    pub fn circuit(&self) -> Option<u32> {
        self.circuit
    }
}
