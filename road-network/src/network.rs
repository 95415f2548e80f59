//! The finished, immutable map.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Index;
use std::sync::OnceLock;

use crate::landmarks::Landmarks;
use crate::layout::{Layout, Role};
use crate::meetings::Meetings;
use crate::moves::{Moves, MovesByUser};
use crate::nearest::LaneIndex;
use crate::{
    Access, Crosswalk, Dimensions, Junction, JunctionId, LanePosition, NetworkBuilder, NetworkError, PlanId,
    Point3, Ring, Road, RoadId, Segment, SegmentId, Side, SignalPlan, Vector2, Warning, conflict, crossover,
    generate, pace, right_of_way, router, validate,
};

/// Maps with fewer roads are made ready for routing at once.
const ROADS_PREPARED: usize = 30_000;

/// A road map that any number of agents and threads can share.
///
/// Index it by [`SegmentId`], [`RoadId`] or [`JunctionId`]. As with a slice, indexing by an id of
/// another network can panic; [`segment`](Self::segment) and [`road`](Self::road) do not.
#[derive(Clone, Debug)]
pub struct Network {
    /// With crossovers after the segments that were described.
    pub(crate) layout: Layout,
    described: usize,
    pub(crate) give_way: BTreeSet<(SegmentId, SegmentId)>,
    pub(crate) rings: Vec<Ring>,
    pub(crate) meetings: Box<Meetings>,
    pub(crate) segments: Vec<Segment>,
    pub(crate) roads: Vec<Road>,
    pub(crate) junctions: Vec<Junction>,
    pub(crate) plans: Vec<SignalPlan>,
    pub(crate) bridges: Vec<(SegmentId, SegmentId)>,
    pub(crate) warnings: Vec<Warning>,
    landmarks: OnceLock<Landmarks>,
    moves: MovesByUser,
    index: OnceLock<LaneIndex>,
    pub(crate) footways: OnceLock<crate::Footways>,
    pub(crate) walls: OnceLock<std::sync::Arc<crate::Walls>>,
}

impl Network {
    /// A map with nothing on it, for a simulation that takes place indoors.
    ///
    /// # Errors
    /// None in practice.
    pub fn without_roads() -> Result<Self, NetworkError> {
        Self::from_layout(NetworkBuilder::new(Side::Right).layout)
    }

    pub(crate) fn from_layout(layout: Layout) -> Result<Self, NetworkError> {
        layout.check()?;
        let described = layout.segments.len();
        let mut network = Self::derive(layout, described)?;
        let crossovers = crossover::needed(&network);
        if !crossovers.is_empty() {
            let mut layout = network.layout;
            crossovers.into_iter().for_each(|crossover| crossover.add_to(&mut layout));
            network = Self::derive(layout, described)?;
        }
        crate::crosswalk::derive(&mut network);
        router::find_circuits(&mut network);
        validate::check_reach(&mut network);
        // A step should not have to wait for them, but the largest maps are often never routed on.
        if network.roads.len() < ROADS_PREPARED {
            network.landmarks();
            network.moves(Access::CAR);
        }
        Ok(network)
    }

    /// All that follows from the geometry.
    fn derive(layout: Layout, described: usize) -> Result<Self, NetworkError> {
        let road = |name: &String| Road { name: name.clone(), lanes: Vec::new() };
        let junction = |name: &String| Junction { name: name.clone(), connectors: Vec::new() };

        let mut network = Self {
            segments: Vec::with_capacity(layout.segments.len()),
            roads: layout.roads.iter().map(road).collect(),
            junctions: layout.junctions.iter().map(junction).collect(),
            plans: layout.plans.clone(),
            bridges: Vec::new(),
            warnings: layout.warnings.clone(),
            landmarks: OnceLock::new(),
            moves: MovesByUser::default(),
            index: OnceLock::new(),
            footways: OnceLock::new(),
            walls: OnceLock::new(),
            give_way: layout.give_way.iter().copied().collect(),
            rings: Vec::new(),
            meetings: Box::default(),
            described,
            layout,
        };
        network.place_segments();
        crate::markings::derive(&mut network);
        network.join_segments();
        crate::seam::close_gaps(&mut network);
        crate::verge::make_room(&mut network);
        router::list_exits(&mut network);
        generate::add_signal_plans(&mut network);
        pace::derive(&mut network);
        crate::ring::derive(&mut network);
        conflict::derive(&mut network)?;
        Ok(network)
    }

    pub(crate) fn moves(&self, users: Access) -> &Moves {
        self.moves.of(self, users)
    }

    pub(crate) fn landmarks(&self) -> &Landmarks {
        self.landmarks.get_or_init(|| Landmarks::new(self))
    }

    fn place_segments(&mut self) {
        for (index, (role, spec)) in self.layout.segments.iter().enumerate() {
            let id = SegmentId::at(index);
            let mut onward = Vector2::x();
            match *role {
                Role::Lane(road) => self.roads[road.index()].lanes.push(id),
                Role::Connector { junction, from, .. } => {
                    self.junctions[junction.index()].connectors.push(id);
                    onward = self.segments.get(from.index()).map_or(onward, |lane| lane.line.end().1);
                }
            }
            self.segments.push(Segment::new(*role, spec, onward));
        }
        for pair in self.roads.iter().flat_map(|road| road.lanes.windows(2)) {
            let (left, right) = match self.layout.side {
                Side::Right => (pair[1], pair[0]),
                Side::Left => (pair[0], pair[1]),
            };
            self.segments[left.index()].right = Some(right);
            self.segments[right.index()].left = Some(left);
        }
        for &(id, plan, light) in &self.layout.lights {
            self.segments[id.index()].light = Some((plan, light));
        }
    }

    fn join_segments(&mut self) {
        let mut joints = Vec::new();
        for (from, to) in self.layout.links.clone() {
            if validate::can_join(self, from, to) {
                joints.push((from, to));
            }
        }
        for id in (0..self.segments.len()).map(SegmentId::at) {
            let Role::Connector { from, to, .. } = self[id].role else { continue };
            if validate::can_join(self, from, id) && validate::can_join(self, id, to) {
                joints.extend([(from, id), (id, to)]);
                self.segments[id.index()].turn = right_of_way::turn_of(self, from, id, to);
            } else {
                self.segments[id.index()].access = Access::NONE;
            }
        }
        for (from, to) in joints {
            if !self[from].successors.contains(&to) {
                self.segments[from.index()].successors.push(to);
                self.segments[to.index()].predecessors.push(from);
            }
        }
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The layout without crossovers.
    pub(crate) fn description(&self) -> Cow<'_, Layout> {
        let mut layout = Cow::Borrowed(&self.layout);
        if self.described < self.segments.len() {
            let Layout { segments, give_way, lights, .. } = layout.to_mut();
            segments.truncate(self.described);
            give_way.retain(|&(minor, major)| !self.is_crossover(minor.max(major)));
            lights.retain(|&(connector, ..)| !self.is_crossover(connector));
        }
        layout
    }

    /// Whether `segment` is a connector that the map does not have. One is added where a turn can be reached only by
    /// a lane change on a road that is too short for one. It goes by the name of the connector that it stands in for.
    #[inline]
    pub fn is_crossover(&self, segment: SegmentId) -> bool {
        segment.index() >= self.described
    }

    /// A builder that holds this network's description, to change and build again. Ids carry over.
    pub fn to_builder(&self) -> NetworkBuilder {
        NetworkBuilder { layout: self.description().into_owned() }
    }

    /// The side that traffic keeps to.
    #[inline]
    pub fn driving_side(&self) -> Side {
        self.layout.side
    }

    /// The largest vehicle of the smallest [size class](Self::size_class), for which [`Segment`] has the conflict zones.
    #[inline]
    pub fn design_vehicle(&self) -> Dimensions {
        self.layout.design_vehicle
    }

    /// Every lane and connector.
    pub fn segments(&self) -> impl ExactSizeIterator<Item = (SegmentId, &Segment)> + Clone {
        self.segments.iter().enumerate().map(|(index, segment)| (SegmentId::at(index), segment))
    }

    /// Every road.
    pub fn roads(&self) -> impl ExactSizeIterator<Item = (RoadId, &Road)> {
        self.roads.iter().enumerate().map(|(index, road)| (RoadId::at(index), road))
    }

    /// Every junction.
    pub fn junctions(&self) -> impl ExactSizeIterator<Item = (JunctionId, &Junction)> {
        self.junctions.iter().enumerate().map(|(index, junction)| (JunctionId::at(index), junction))
    }

    /// Every traffic-light program.
    pub fn signal_plans(&self) -> impl ExactSizeIterator<Item = (PlanId, &SignalPlan)> {
        self.plans.iter().enumerate().map(|(index, plan)| (PlanId::at(index), plan))
    }

    /// Every crosswalk.
    pub fn crosswalks(&self) -> &[Crosswalk] {
        &self.layout.crosswalks
    }

    /// The pavements and crossings, which are worked out when first asked for.
    pub fn footways(&self) -> &crate::Footways {
        self.footways.get_or_init(|| crate::Footways::new(self))
    }

    /// The segment, if the id is in this network's range.
    #[inline]
    pub fn segment(&self, id: SegmentId) -> Option<&Segment> {
        self.segments.get(id.index())
    }

    /// The road, if the id is in this network's range.
    #[inline]
    pub fn road(&self, id: RoadId) -> Option<&Road> {
        self.roads.get(id.index())
    }

    /// The map's own name for a segment at `s`, or nothing for an unknown id.
    pub fn name_at(&self, id: SegmentId, s: f64) -> &str {
        self.layout.segments.get(id.index()).map_or("", |(_, spec)| {
            let later = spec.later_names.iter().rev().find(|(from, _)| *from <= s);
            later.map_or(&spec.name, |(_, name)| name)
        })
    }

    /// The centre line as the map has it, or nothing for an unknown id. It differs from
    /// [`Segment::line`] only where a lane is too narrow for the design vehicle, or a connector misses its lanes.
    pub fn surveyed_line(&self, id: SegmentId) -> Option<crate::Line> {
        let (_, spec) = self.layout.segments.get(id.index())?;
        Some(crate::Line::new(&spec.nodes, self[id].line.start().1))
    }

    /// The map's own name for a segment at its start.
    pub fn name(&self, id: SegmentId) -> &str {
        self.name_at(id, 0.0)
    }

    /// The first segment that has this name anywhere along it. It searches them all.
    pub fn segment_named(&self, name: &str) -> Option<SegmentId> {
        let named = |spec: &crate::SegmentSpec| {
            spec.name == name || spec.later_names.iter().any(|(_, later)| later == name)
        };
        self.layout.segments.iter().position(|(_, spec)| named(spec)).map(SegmentId::at)
    }

    /// The point of a lane or connector for `users` that is nearest to `point`.
    pub fn nearest_lane(&self, point: Point3<f64>, users: Access) -> Option<LanePosition> {
        self.index.get_or_init(|| LaneIndex::new(self)).nearest(self, point, users)
    }

    /// The nearest point of each lane and connector for `users` within `radius` of `point`.
    pub fn lanes_near(&self, point: Point3<f64>, radius: f64, users: Access) -> Vec<LanePosition> {
        self.index.get_or_init(|| LaneIndex::new(self)).within(self, point, radius, users)
    }

    /// Whether one of the two passes over the other on a map that has no heights.
    pub fn is_bridged(&self, a: SegmentId, b: SegmentId) -> bool {
        self.bridges.binary_search(&(a.min(b), a.max(b))).is_ok()
    }

    /// Faults that were worked around: dangling links, gaps and lanes that nobody can reach.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

macro_rules! index_by {
    ($id:ty, $field:ident, $output:ty) => {
        impl Index<$id> for Network {
            type Output = $output;

            #[inline]
            fn index(&self, id: $id) -> &$output {
                &self.$field[id.index()]
            }
        }
    };
}

index_by!(SegmentId, segments, Segment);
index_by!(RoadId, roads, Road);
index_by!(JunctionId, junctions, Junction);
index_by!(PlanId, plans, SignalPlan);
