//! Ways from kerb to kerb: at crosswalks, at the arms of junctions, and along the streets.

use petgraph::graph::NodeIndex;

use super::pavements::{self, LEAST_ROOM, Spots};
use super::{Carriageway, FASTEST, Graph, Link, distance, distance_to_line, share_nearest};
use crate::line::left_of;
use crate::plan_index::PlanIndex;
use crate::{Access, Aspect, Network, Point3, Segment, SegmentId, Vector2};

/// How far a kerb may be from the lane at which the search for it begins, and a sidewalk from it.
const FARTHEST_KERB: f64 = 22.0;
const FARTHEST_SIDEWALK: f64 = 6.0;
/// The room that people wait in, and that they cross in.
const KERB_ROOM: f64 = 0.7;
const CROSSING_ROOM: f64 = 1.0;
/// Where an arm is crossed, in metres into the junction: in front of a car that waits, or behind it.
const CORNER_PLACES: [f64; 3] = [2.3, 1.6, -5.5];
/// The metres between two places at which a street can be crossed in the open.
const OPEN_SPACING: f64 = 30.0;
/// A centre line this near concerns a crossing, and one that stays so near for long runs along it.
const GRAZING: f64 = 2.0;
const ALONGSIDE: f64 = 9.0;
/// The room of a footway where it leads through a lane, and does not just graze it.
const MID_LANE: f64 = -1.2;
/// A connector that turns less goes straight on, in radians.
const STRAIGHT: f64 = 0.6;

/// What gives people the right to cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CrossingKind {
    /// Markings.
    Crosswalk,
    /// The lights of a junction, while they hold the traffic across it.
    Lights,
    /// Nothing but custom, at the arm of a junction.
    Corner,
    /// Nothing.
    Open,
}

/// Where a lane or connector passes a crossing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrossedLane {
    /// Which.
    pub segment: SegmentId,
    /// The metres along it.
    pub s: f64,
}

/// A straight way from kerb to kerb.
#[derive(Clone, Debug, PartialEq)]
pub struct Crossing {
    kind: CrossingKind,
    ends: [Point3<f64>; 2],
    lanes: Vec<CrossedLane>,
    lights: Vec<SegmentId>,
    signal: Option<SegmentId>,
}

impl Crossing {
    /// What gives people the right to cross.
    pub fn kind(&self) -> CrossingKind {
        self.kind
    }

    /// Where people wait on either side.
    pub fn ends(&self) -> [Point3<f64>; 2] {
        self.ends
    }

    /// The ways of vehicles over it.
    pub fn lanes(&self) -> &[CrossedLane] {
        &self.lanes
    }

    /// The footway whose light people obey, where the map has one of its own.
    pub fn signal(&self) -> Option<SegmentId> {
        self.signal
    }

    /// Without a [`signal`](Self::signal), people may walk while all these connectors have a red light.
    pub fn lights(&self) -> &[SegmentId] {
        &self.lights
    }
}

pub(super) struct Surveyor<'a> {
    pub map: &'a Network,
    pub carriageway: &'a Carriageway<'a>,
    pub graph: &'a mut Graph,
    pub spots: Spots,
    /// Any road but a motorway may be crossed.
    is_desperate: bool,
    middles: PlanIndex<()>,
    found: Vec<Crossing>,
}

pub(super) fn lay(
    map: &Network,
    carriageway: &Carriageway,
    graph: &mut Graph,
    ends: &[NodeIndex],
) -> Vec<Crossing> {
    let spots =
        pavements::index(graph, graph.node_indices().filter(|&it| graph.neighbors(it).next().is_some()));
    let mut surveyor = Surveyor {
        map,
        carriageway,
        graph,
        spots,
        is_desperate: false,
        middles: PlanIndex::new([]),
        found: Vec::new(),
    };
    for markings in map.crosswalks() {
        let (middle, across) = (markings.at(markings.length() / 2.0), markings.at(1.0) - markings.at(0.0));
        surveyor.cross(CrossingKind::Crosswalk, (middle, left_of(across.xy())));
    }
    for (id, footway) in map.segments().filter(|(id, _)| pavements::walkway(map, *id) == Some(0.0)) {
        surveyor.follow(id, footway);
    }
    let lanes =
        || map.segments.iter().filter(|it| it.road().is_some() && it.access.admits(Access::ANY_VEHICLE));
    let meet = |ways: &[SegmentId]| {
        ways.iter().any(|&way| map[way].junction().is_some() && !map[way].guarded.is_empty())
    };
    for lane in lanes().filter(|lane| meet(lane.successors())) {
        surveyor.cross_arm(|inward| lane.line.at(lane.length() + inward));
    }
    for lane in lanes().filter(|lane| meet(lane.predecessors())) {
        surveyor.cross_arm(|inward| lane.line.at(-inward));
    }
    for lane in lanes() {
        let clear = lane.changeable();
        for step in 0..((clear.end - clear.start) / OPEN_SPACING) as u32 {
            surveyor.cross(
                CrossingKind::Open,
                lane.line.at(clear.start + (f64::from(step) + 0.5) * OPEN_SPACING),
            );
        }
    }
    surveyor.is_desperate = true;
    surveyor.close_gaps(ends);
    surveyor.found
}

impl Surveyor<'_> {
    /// Lays a crossing wherever one of the map's own footways leads over a carriageway.
    fn follow(&mut self, id: SegmentId, footway: &Segment) {
        let places: Vec<_> = (0..=footway.length() as u32).map(f64::from).collect();
        let is_on_it =
            |&s: &f64| self.carriageway.room_from_vehicles(footway.line.at(s).0, MID_LANE).is_none();
        let stretches: Vec<_> =
            places.split(|s| !is_on_it(s)).filter_map(|it| it.get(it.len() / 2)).collect();
        for &s in stretches {
            let ((point, along), before) = (footway.line.at(s), self.found.len());
            let kind = if footway.light.is_some() { CrossingKind::Lights } else { CrossingKind::Corner };
            self.cross(kind, (point, left_of(along)));
            self.found[before..].iter_mut().for_each(|it| it.signal = footway.light.map(|_| id));
        }
    }

    /// Lays a crossing over the first lane between two spots.
    pub(super) fn cross_between(&mut self, a: Point3<f64>, b: Point3<f64>) {
        let steps = (2.0 * distance(a, b)).ceil();
        let mut points = (1..steps as u32).map(|step| a + (b - a) * (f64::from(step) / steps));
        if let Some(point) =
            points.find(|&it| self.carriageway.room_from_vehicles(it, MID_LANE / 2.0).is_none())
        {
            self.cross(CrossingKind::Corner, (point, left_of((b - a).xy().normalize())));
        }
    }

    fn cross_arm(&mut self, place: impl Fn(f64) -> (Point3<f64>, Vector2<f64>)) {
        CORNER_PLACES.into_iter().any(|inward| self.cross(CrossingKind::Corner, place(inward)));
    }

    /// Whether the road through this point, in this direction, now has a crossing there.
    fn cross(&mut self, kind: CrossingKind, (point, along): (Point3<f64>, Vector2<f64>)) -> bool {
        if self.spots.within(point, FARTHEST_KERB).next().is_none() {
            return false;
        }
        let Some(one) = self.kerb(point, left_of(along)) else { return false };
        let Some(other) = self.kerb(point, -left_of(along)) else { return false };
        let (ends, apart) =
            ([one.0, other.0], if kind == CrossingKind::Open { 0.6 * OPEN_SPACING } else { 4.0 });
        let middle = nalgebra::center(&ends[0], &ends[1]);
        if self.middles.within(middle, apart).next().is_some() {
            return true;
        }
        let is_open = !self.map.walls().hide(ends[0], ends[1]);
        let Some(lanes) = crossed_lanes(self.map, ends).filter(|_| is_open) else { return false };
        let lights = if kind == CrossingKind::Corner { lights(self.map, &lanes) } else { Vec::new() };
        let is_fast = lanes.iter().any(|lane| {
            let is_country_road = self.map[lane.segment].access.admits(Access::PEDESTRIAN | Access::BICYCLE);
            self.map[lane.segment].speed_limit(lane.s) > FASTEST && !(self.is_desperate && is_country_road)
        });
        if is_fast && lights.is_empty() && matches!(kind, CrossingKind::Corner | CrossingKind::Open) {
            return false;
        }
        let [a, b] = [one, other].map(|(kerb, sidewalk)| {
            let kerb = self.graph.add_node(kerb);
            pavements::pave(self.graph, self.carriageway, sidewalk, kerb);
            kerb
        });
        self.graph.add_edge(a, b, Link { room: CROSSING_ROOM, crossing: Some(self.found.len()) });
        self.middles.insert(middle, ());
        let kind = if lights.is_empty() { kind } else { CrossingKind::Lights };
        self.found.push(Crossing { kind, ends, lanes, lights, signal: None });
        true
    }

    /// The first place in this direction at which people can wait, and a sidewalk's spot near it.
    fn kerb(&self, from: Point3<f64>, outward: Vector2<f64>) -> Option<(Point3<f64>, NodeIndex)> {
        let points =
            (4..(FARTHEST_KERB / 0.3) as u32).map(|step| from + outward.push(0.0) * 0.3 * f64::from(step));
        points.filter(|&point| self.carriageway.room_at(point, KERB_ROOM).is_some()).find_map(|point| {
            let near = self.spots.nearest(point).take(3).map(|(spot, _)| (self.graph[spot], spot));
            let mut near = near.filter(|&(spot, _)| {
                distance(spot, point) < FARTHEST_SIDEWALK && (spot.z - point.z).abs() < 1.5
            });
            let (spot, number) =
                near.find(|&(spot, _)| self.carriageway.room_between(point, spot, LEAST_ROOM).is_some())?;
            Some((Point3::new(point.x, point.y, spot.z), number))
        })
    }
}

/// Nothing if vehicles drive along the crossing rather than over it.
fn crossed_lanes(map: &Network, ends: [Point3<f64>; 2]) -> Option<Vec<CrossedLane>> {
    const STEP: f64 = 0.25;
    let (middle, reach) = (nalgebra::center(&ends[0], &ends[1]), distance(ends[0], ends[1]) / 2.0 + GRAZING);
    let mut lanes = Vec::new();
    for near in map.lanes_near(middle, reach, Access::ANY_VEHICLE) {
        let (line, from) = (&map[near.segment].line, (near.s - 2.0 * reach).max(0.0));
        let places = (0..=((line.length().min(near.s + 2.0 * reach) - from) / STEP) as u32)
            .map(|step| from + f64::from(step) * STEP);
        let is_level = |point: Point3<f64>| {
            (ends[0].z + (ends[1].z - ends[0].z) * share_nearest(point, ends) - point.z).abs() < 2.5
        };
        let gaps =
            places.filter(|&s| is_level(line.at(s).0)).map(|s| (distance_to_line(line.at(s).0, ends), s));
        let close: Vec<_> = gaps.filter(|&(gap, _)| gap < GRAZING).collect();
        if close.len() as f64 * STEP > ALONGSIDE {
            return None;
        }
        let nearest = close.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        lanes.extend(nearest.map(|(_, s)| CrossedLane { segment: near.segment, s }));
    }
    Some(lanes).filter(|lanes| !lanes.is_empty())
}

/// The lights of those who leave the arm, and if some phase holds them too, of those who come
/// straight into it. Whoever turns into it gives way.
fn lights(map: &Network, lanes: &[CrossedLane]) -> Vec<SegmentId> {
    let (mut leaving, mut coming) = (Vec::new(), Vec::new());
    for lane in lanes {
        let segment: &Segment = &map[lane.segment];
        match (segment.junction().is_some(), lane.s < segment.length() / 2.0) {
            (true, true) => leaving.push(lane.segment),
            (true, false) => coming.push(lane.segment),
            (false, true) => coming.extend(segment.predecessors()),
            (false, false) => leaving.extend(segment.successors()),
        }
    }
    leaving.retain(|&way| map[way].light.is_some());
    coming.retain(|&way| map[way].light.is_some() && map[way].turn.abs() < STRAIGHT);
    let can_be_held = |ways: &Vec<SegmentId>| {
        let is_red = |phase: &crate::Phase, way: SegmentId| {
            map[way].light().is_some_and(|(_, light)| phase.aspect(light) == Aspect::Red)
        };
        let plan = ways.first().and_then(|&way| map[way].light());
        plan.is_some_and(|(plan, _)| {
            map[plan].phases().iter().any(|phase| ways.iter().all(|&way| is_red(phase, way)))
        })
    };
    [[leaving.clone(), coming].concat(), leaving].into_iter().find(can_be_held).unwrap_or_default()
}
