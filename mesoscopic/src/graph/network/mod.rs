//! The graph of a road network (Seele 2021, section 6.3.3).

mod driving;
mod lights;
mod passage;

use ca2rve_road_network::{Access, Network, Road, RoadId, Segment};

use self::driving::Drive;
use self::passage::Passage;
use crate::{Classes, Edge, EdgeId, Graph, GraphError, SATURATION_FLOW, Turn};

/// Maps have roads of no length between junctions that touch.
const SHORTEST_EDGE: f64 = 0.1;
/// A turn through more than this many radians is a U-turn.
const U_TURN: f64 = 2.7;

impl From<RoadId> for EdgeId {
    fn from(road: RoadId) -> Self {
        Self::new(road.index())
    }
}

impl From<Access> for Classes {
    fn from(access: Access) -> Self {
        // The kinds of vehicle have the same bits in both.
        Self::from_bits((access & Access::ANY_VEHICLE).bits())
    }
}

impl Graph {
    /// The graph in which edge `i` is road `i`. Speeds, delays and capacities follow from limits,
    /// bends, rights of way and signal plans. A road that no vehicle may use has no turns.
    ///
    /// A turn's weight is the number of lanes that it enters times their speed, and 0 for a U-turn.
    ///
    /// # Errors
    /// If a road is longer than 1,000 km, or a wait at a light longer than 1,000,000 s.
    pub fn from_network(network: &Network) -> Result<Self, GraphError> {
        let drives: Vec<Drive> = network.segments().map(|(_, segment)| Drive::along(segment)).collect();
        let edges: Vec<Edge> = network.roads().map(|(_, road)| edge_of(network, road, &drives)).collect();
        let mut graph = Self::with_capacity(edges.len(), 3 * edges.len());
        let (mut passages, mut turns) = (Vec::new(), Vec::new());
        for ((_, road), edge) in network.roads().zip(&edges) {
            passages.clear();
            for &lane in road.lanes() {
                let onward = network.lanes_after(lane, network[lane].permissions() & Access::ANY_VEHICLE);
                passages.extend(
                    onward.filter_map(|(next, via)| Passage::new(network, &drives, [lane, via, next])),
                );
            }
            let capacity = lane_capacity(&passages);
            passages.sort_by_key(|passage| passage.to);
            turns.clear();
            turns.extend(passages.chunk_by(|a, b| a.to == b.to).map(|group| turn_of(group, &edges)));
            graph.push(edge.with_lane_capacity(capacity), &turns, edges.len())?;
        }
        Ok(graph)
    }
}

fn edge_of(network: &Network, road: &Road, drives: &[Drive]) -> Edge {
    let access = road.lanes().iter().fold(Access::NONE, |all, &lane| all | network[lane].permissions());
    // A cycle lane or a pavement beside the carriageway holds no cars.
    let users = [Access::CAR, Access::MOTOR, Access::VEHICLES, Access::ANY_VEHICLE]
        .into_iter()
        .find(|&users| access.admits(users));
    let is_counted = |lane: &Segment| users.is_none_or(|users| lane.permissions().admits(users));
    let (mut lanes, mut metres, mut seconds) = (0_u16, 0.0, 0.0);
    for &lane in road.lanes().iter().filter(|&&lane| is_counted(&network[lane])) {
        lanes = lanes.saturating_add(1);
        metres += network[lane].length();
        seconds += drives[lane.index()].seconds;
    }
    let speed = if seconds > 0.0 { (metres / seconds).clamp(0.01, 1000.0) } else { 1.0 };
    let lanes = lanes.max(1);
    Edge::new((metres / f64::from(lanes)).max(SHORTEST_EDGE), speed)
        .with_lanes(lanes)
        .with_classes(access.into())
}

/// The passages that cars take, or failing those all of them.
fn main_passages(passages: &[Passage]) -> impl Iterator<Item = &Passage> + Clone {
    let has_cars = passages.iter().any(|passage| passage.classes.admits(Classes::CAR));
    passages.iter().filter(move |passage| !has_cars || passage.classes.admits(Classes::CAR))
}

/// The sum over lanes of each one's best passage, and the number of lanes. Where cars can pass, only
/// their lanes count.
fn flow_by_lane(passages: &[Passage], flow: impl Fn(&Passage) -> f64) -> (f64, f64) {
    let lanes = passages.chunk_by(|a, b| a.lane == b.lane);
    let has_cars = passages.iter().any(|passage| passage.classes.admits(Classes::CAR));
    lanes
        .filter(|lane| !has_cars || lane.iter().any(|passage| passage.classes.admits(Classes::CAR)))
        .fold((0.0, 0.0), |(sum, count), lane| {
            (sum + lane.iter().map(&flow).fold(0.0, f64::max), count + 1.0)
        })
}

/// Turns that share a lane share its green time too.
fn lane_capacity(passages: &[Passage]) -> f64 {
    let (green, lanes) = flow_by_lane(passages, |passage| passage.green_share);
    SATURATION_FLOW * if lanes > 0.0 { green / lanes } else { 1.0 }
}

/// One turn for all passages into one road.
fn turn_of(group: &[Passage], edges: &[Edge]) -> Turn {
    let (first, main) = (&group[0], main_passages(group));
    let mean =
        |value: fn(&Passage) -> f64| main.clone().map(value).sum::<f64>() / main.clone().count() as f64;
    let next = &edges[first.to.index()];
    let weight = if first.angle.abs() > U_TURN { 0.0 } else { f64::from(next.lanes()) * next.speed() };
    Turn::new(first.to)
        .with_probability(weight)
        .with_capacity(flow_by_lane(group, |passage| passage.capacity).0)
        .with_delay(mean(|passage| passage.delay))
        .with_length(mean(|passage| passage.length))
        .with_classes(group.iter().fold(Classes::NONE, |all, passage| all | passage.classes))
}
