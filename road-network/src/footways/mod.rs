//! Where people walk: pavements and crossings, derived from the geometry of any map.

mod carriageway;
mod crossings;
mod doorsteps;
mod footbridges;
mod gaps;
mod pavements;

use carriageway::Carriageway;
pub use crossings::{CrossedLane, Crossing, CrossingKind};
pub use doorsteps::Doorstep;
pub(crate) use pavements::{VERGE_WIDTH, walkway};
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::unionfind::UnionFind;
use petgraph::visit::EdgeRef;

use crate::{Network, Point3};

/// A road with a higher limit is crossed, or walked along without a sidewalk, only for want of another way, in m/s.
const FASTEST: f64 = 18.5;
/// A metre beside such a road counts as so many.
const DREAD: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
struct Link {
    room: f64,
    crossing: Option<usize>,
}

type Graph = UnGraph<Point3<f64>, Link>;

/// One straight part of a walk.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Leg {
    /// The number of the spot at which it ends.
    pub spot: usize,
    /// Where that is.
    pub to: Point3<f64>,
    /// How far from the line a person's centre may stray. On a pavement no vehicle comes that near.
    pub room: f64,
    /// Its number among the [`crossings`](Footways::crossings), if it is one.
    pub crossing: Option<usize>,
}

/// Numbered spots a few metres apart on the sidewalks, and the ways between them.
/// See [`Network::footways`].
#[derive(Clone, Debug)]
pub struct Footways {
    graph: Graph,
    crossings: Vec<Crossing>,
    /// Each spot, after the label of all that it is connected to, in order.
    parts: Vec<(usize, usize)>,
    part_of: Vec<usize>,
    /// The spots that lead anywhere.
    index: pavements::Spots,
    /// For each of the first spots.
    remote: Vec<bool>,
    doorsteps: Vec<Option<Doorstep>>,
}

impl Leg {
    /// A path across private ground to `point`, which lies off the way at `spot`.
    pub fn path(spot: usize, point: Point3<f64>) -> Self {
        Self { spot, to: point, room: 0.45, crossing: None }
    }
}

impl Footways {
    pub(crate) fn new(map: &Network) -> Self {
        let carriageway = Carriageway::new(map);
        let pavements::Pavements { mut graph, ends, remote } = pavements::lay(map, &carriageway);
        let crossings = crossings::lay(map, &carriageway, &mut graph, &ends);
        let mut sets = UnionFind::new(graph.node_count());
        for link in graph.edge_references() {
            sets.union(link.source().index(), link.target().index());
        }
        let part_of = sets.into_labeling();
        let mut parts: Vec<_> = part_of.iter().copied().zip(0..).collect();
        parts.sort_unstable();
        let index =
            pavements::index(&graph, graph.node_indices().filter(|&it| graph.neighbors(it).next().is_some()));
        let mut footways = Self { graph, crossings, parts, part_of, index, remote, doorsteps: Vec::new() };
        footways.doorsteps =
            map.buildings().iter().map(|it| doorsteps::find(it, &footways, map, &carriageway)).collect();
        footways
    }

    /// The spots that lead anywhere, the nearest to `point` first.
    pub fn nearest(&self, point: Point3<f64>) -> impl Iterator<Item = usize> + '_ {
        self.index.nearest(point).map(|(spot, _)| spot.index())
    }

    /// Whether a spot is on a footbridge, or on the verge of a fast road. Nobody goes there for its own sake.
    pub fn is_remote(&self, spot: usize) -> bool {
        self.remote.get(spot) == Some(&true)
    }

    /// Whether there is a way between two spots.
    pub fn connect(&self, one: usize, other: usize) -> bool {
        self.part_of.get(one).is_some_and(|part| self.part_of.get(other) == Some(part))
    }

    /// The way into the [building](Network::buildings) of this number, unless no pavement is near.
    pub fn doorstep(&self, building: usize) -> Option<Doorstep> {
        *self.doorsteps.get(building)?
    }

    /// Where each spot is.
    pub fn spots(&self) -> impl ExactSizeIterator<Item = Point3<f64>> + '_ {
        self.graph.raw_nodes().iter().map(|node| node.weight)
    }

    /// Where a spot is.
    pub fn spot(&self, number: usize) -> Option<Point3<f64>> {
        self.graph.raw_nodes().get(number).map(|node| node.weight)
    }

    /// The spots that can be walked to from this one, itself included.
    pub fn within_reach(&self, spot: usize) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        let part = self.part_of.get(spot).copied().unwrap_or(usize::MAX);
        let first = self.parts.partition_point(|&(other, _)| other < part);
        let last = self.parts.partition_point(|&(other, _)| other <= part);
        self.parts[first..last].iter().map(|&(_, spot)| spot)
    }

    /// The spots within `metres` of `spot` that are reached without crossing a road, and at which no crossing ends.
    #[doc(hidden)]
    pub fn pavement_around(&self, spot: usize, metres: f64) -> Vec<usize> {
        let (graph, Some(centre)) = (&self.graph, self.spot(spot)) else { return Vec::new() };
        let (mut found, mut next) = (vec![NodeIndex::new(spot)], 0);
        while let Some(&from) = found.get(next) {
            for link in graph.edges(from).filter(|link| link.weight().crossing.is_none()) {
                if distance(graph[link.target()], centre) <= metres && !found.contains(&link.target()) {
                    found.push(link.target());
                }
            }
            next += 1;
        }
        found.retain(|&it| graph.edges(it).all(|link| link.weight().crossing.is_none()));
        found.into_iter().map(NodeIndex::index).collect()
    }

    /// Every place at which a road can be crossed.
    pub fn crossings(&self) -> &[Crossing] {
        &self.crossings
    }

    /// The shortest walk between two spots, where each crossing counts its `toll` in further metres.
    pub fn route(&self, from: usize, to: usize, toll: impl Fn(&Crossing) -> f64) -> Option<Vec<Leg>> {
        let (graph, goal) = (&self.graph, self.spot(to)?);
        self.connect(from, to).then_some(())?;
        let (_, spots) = petgraph::algo::astar(
            graph,
            NodeIndex::new(from),
            |spot| spot.index() == to,
            |link| {
                let toll =
                    link.weight().crossing.map_or(0.0, |number| toll(&self.crossings[number]).max(0.0));
                let dread = if self.is_remote(link.target().index()) { DREAD } else { 1.0 };
                dread * distance(graph[link.source()], graph[link.target()]) + toll
            },
            |spot| distance(graph[spot], goal),
        )?;
        let leg = |pair: &[NodeIndex]| {
            let Link { room, crossing } = graph[graph.find_edge(pair[0], pair[1])?];
            Some(Leg { spot: pair[1].index(), to: graph[pair[1]], room, crossing })
        };
        spots.windows(2).map(leg).collect()
    }
}

fn distance(a: Point3<f64>, b: Point3<f64>) -> f64 {
    (a - b).xy().norm()
}

/// The share of the way from `a` to `b` at which it comes nearest to `point`, in plan view.
fn share_nearest(point: Point3<f64>, [a, b]: [Point3<f64>; 2]) -> f64 {
    ((point - a).xy().dot(&(b - a).xy()) / (b - a).xy().norm_squared().max(1e-12)).clamp(0.0, 1.0)
}

fn distance_to_line(point: Point3<f64>, [a, b]: [Point3<f64>; 2]) -> f64 {
    distance(point, a + (b - a) * share_nearest(point, [a, b]))
}
