//! Moves roads apart that are drawn too near each other for oncoming vehicles to pass, as a tramway's tracks or two
//! carriageways from OpenStreetMap often are. In SUMO they pass through each other.

use rstar::RTree;
use rstar::primitives::{GeomWithData, Line};

use super::net::{Edge, Function, Lane, Net};
use crate::import::shape::{blend, length, moved, step};
use crate::line::left_of;
use crate::{Access, Node};

/// The metres between two centre lines at which trucks pass each other, and below which the two are one track.
const PASSING: f64 = 2.9;
const ONE_TRACK: f64 = 1.0;
/// Less than this is not worth a move, in metres.
const TOLERANCE: f64 = 0.03;
/// Two lanes run against each other from this cosine down, unless their heights differ by so many metres.
const ONCOMING: f64 = -0.97;
const OTHER_LEVEL: f64 = 2.0;
/// A lane is tested at every so many metres, at no more than so many places, and against no more than so many pieces.
const EVERY: f64 = 3.0;
const MOST_PLACES: f64 = 300.0;
const MOST_PIECES: usize = 16;

type Pieces<'a> = RTree<GeomWithData<Line<[f64; 2]>, (usize, &'a [Node])>>;

/// A place at which a lane has an oncoming one near it.
struct Meeting {
    other_edge: usize,
    /// The metres by which the other lies to the left, and by which it should lie to either side.
    aside: f64,
    wanted: f64,
}

pub(super) fn move_apart(net: &mut Net) {
    let is_driven = |lane: &&Lane| {
        net.edges[lane.edge].function == Function::Normal && lane.access.admits(Access::ANY_MOTOR)
    };
    let pieces = net.lanes.iter().filter(is_driven).flat_map(|lane| {
        lane.nodes.windows(2).map(|piece| {
            let [from, to] = [0, 1].map(|end| piece[end].position().xy().into());
            GeomWithData::new(Line::new(from, to), (lane.edge, piece))
        })
    });
    let pieces = RTree::bulk_load(pieces.filter(|it| it.geom().length_2() > 0.0).collect());
    let meetings_of = |edge: &Edge| {
        net.lanes[edge.lanes.clone()].iter().filter(is_driven).flat_map(|lane| meetings(lane, &pieces))
    };
    let all: Vec<Vec<Meeting>> = net.edges.iter().map(|edge| meetings_of(edge).collect()).collect();
    let is_one_track: Vec<bool> =
        all.iter().map(|its| its.iter().any(|it| it.aside.abs() < ONE_TRACK)).collect();
    let shifts: Vec<f64> = std::iter::zip(&all, &is_one_track)
        .map(|(its, &stays)| if stays { 0.0 } else { leftward(its, &is_one_track) })
        .collect();
    for lane in net.lanes.iter_mut().filter(|lane| shifts[lane.edge].abs() > TOLERANCE) {
        lane.nodes = offset(&lane.nodes, shifts[lane.edge]);
    }
}

/// How far a road moves to its left: by half of the room that lacks, or by all of it beside an edge that `stays`.
fn leftward(meetings: &[Meeting], stays: &[bool]) -> f64 {
    let [mut left, mut right] = [0.0_f64; 2];
    for it in meetings {
        let away = if it.aside > 0.0 { &mut right } else { &mut left };
        *away = away.max((it.wanted - it.aside.abs()) * if stays[it.other_edge] { 1.0 } else { 0.5 });
    }
    left - right
}

fn meetings(lane: &Lane, pieces: &Pieces<'_>) -> Vec<Meeting> {
    let (every, mut meetings) = (EVERY.max(length(&lane.nodes) / MOST_PLACES), Vec::new());
    for piece in lane.nodes.windows(2) {
        let chord = step(&piece[0], &piece[1]);
        let (Some(along), count) = (chord.try_normalize(1e-6), (chord.norm() / every).ceil()) else {
            continue;
        };
        for place in (0..count as u32).map(|it| blend(&piece[0], &piece[1], (f64::from(it) + 0.5) / count)) {
            let near = pieces.locate_within_distance(place.position().xy().into(), PASSING * PASSING);
            for (other_edge, other) in near.take(MOST_PIECES).map(|it| it.data) {
                let way = step(&other[0], &other[1]);
                let share = step(&other[0], &place).dot(&way) / way.norm_squared();
                let abreast = blend(&other[0], &other[1], share.clamp(0.0, 1.0));
                let is_level = (abreast.position().z - place.position().z).abs() < OTHER_LEVEL;
                if is_level && (0.0..=1.0).contains(&share) && along.dot(&way) < ONCOMING * way.norm() {
                    // A street whose lanes are narrow is meant to be so.
                    let wanted = PASSING.min(place.width().midpoint(abreast.width()));
                    meetings.push(Meeting { other_edge, aside: along.perp(&step(&place, &abreast)), wanted });
                }
            }
        }
    }
    meetings
}

/// The shape, so many metres to its left.
fn offset(nodes: &[Node], metres: f64) -> Vec<Node> {
    let direction =
        |from: usize, to: usize| step(&nodes[from], &nodes[to]).try_normalize(1e-9).unwrap_or_default();
    let shifted = |at: usize| {
        let along = direction(at.saturating_sub(1), at) + direction(at, (at + 1).min(nodes.len() - 1));
        moved(&nodes[at], left_of(along.try_normalize(1e-9).unwrap_or_default()) * metres)
    };
    (0..nodes.len()).map(shifted).collect()
}
