//! One sweep for all segments that differ only by a shift, as those of a generated map do.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use nalgebra::Vector3;

use crate::sweep::{self, DEEPEST_APPROACH, Run};
use crate::{Access, Dimensions, Network, Point3, SegmentId, SizeClass, Vector2};

/// Runs that share a bounding box.
const PIECE: usize = 32;

/// Lengths that agree to a micrometre count as equal.
pub(crate) fn rounded(metres: f64) -> i64 {
    (metres * 1e6).round() as i64
}

struct Piece {
    runs: Vec<Run>,
    corners: [Vector2<f64>; 2],
}

impl Piece {
    fn new(runs: &[Run]) -> Self {
        let nothing = [Vector2::repeat(f64::MAX), Vector2::repeat(f64::MIN)];
        let corners = runs.iter().fold(nothing, |[low, high], Run { bounds, .. }| {
            let reach = Vector2::new(bounds.reach(Vector2::x()), bounds.reach(Vector2::y()));
            [low.inf(&(bounds.centre - reach)), high.sup(&(bounds.centre + reach))]
        });
        Self { runs: runs.to_vec(), corners }
    }
}

/// The sweeps of all segments, in pieces that congruent segments share.
pub(crate) struct Sweeps {
    pieces: Vec<Piece>,
    /// By segment: its pieces, and its shift from the segment that they were swept on.
    segments: Vec<(Range<usize>, Vector3<f64>)>,
}

impl Sweeps {
    pub fn new(network: &Network, class: SizeClass) -> Self {
        let shapes = shapes(network);
        let lead_in = 2.0 * network.largest_of(class).length().max(Dimensions::CAR.length());
        let (mut pieces, mut swept, mut runs) = (Vec::new(), HashMap::new(), Vec::new());
        let sweep = network.segments().map(|(id, segment)| {
            let origin = segment.line.start().0;
            let mut setting = Setting { network, shapes: &shapes, origin, key: Vec::new() };
            setting.describe(id, lead_in, 0);
            segment.successors.iter().take(1).for_each(|&exit| setting.describe(exit, 0.0, 0));
            let (range, first) = swept.entry(setting.key).or_insert_with(|| {
                let from = pieces.len();
                runs.clear();
                sweep::sweep(network, id, class, &mut runs);
                pieces.extend(runs.chunks(PIECE).map(Piece::new));
                (from..pieces.len(), origin)
            });
            (range.clone(), origin - *first)
        });
        Self { segments: sweep.collect(), pieces }
    }

    /// The number of each piece of a segment, with the corners of its box.
    pub fn pieces(&self, id: SegmentId) -> impl Iterator<Item = (usize, [[f64; 2]; 2])> + '_ {
        let (range, shift) = self.segments[id.index()].clone();
        range.map(move |piece| (piece, self.pieces[piece].corners.map(|corner| (corner + shift.xy()).into())))
    }

    pub fn runs(&self, id: SegmentId, piece: usize) -> Cow<'_, [Run]> {
        let (runs, shift) = (&self.pieces[piece].runs, self.segments[id.index()].1);
        if shift == Vector3::zeros() {
            runs.into()
        } else {
            runs.iter().map(|run| run.shifted(shift)).collect()
        }
    }
}

/// By segment, a number that those of one shape, direction and use share.
fn shapes(network: &Network) -> Vec<usize> {
    let mut known = HashMap::new();
    let number = network.segments().map(|(_, segment)| {
        let (origin, direction) = segment.line.start();
        let nodes = segment.line.nodes().flat_map(|(_, node)| <[f64; 3]>::from(node.position() - origin));
        let rest = [segment.usable.start, segment.usable.end, direction.x, direction.y];
        let outline: Vec<_> = nodes.chain(rest).map(rounded).collect();
        let users = [Access::ANY_MOTOR, Access::BICYCLE].map(|users| segment.access.admits(users));
        let count = known.len();
        *known.entry((outline, users, segment.road().is_some())).or_insert(count)
    });
    number.collect()
}

/// Everything that the sweep of one segment depends on, relative to its start.
struct Setting<'a> {
    network: &'a Network,
    shapes: &'a [usize],
    origin: Point3<f64>,
    key: Vec<i64>,
}

impl Setting<'_> {
    /// Adds a segment, and those that lead to it within `lead_in` metres.
    fn describe(&mut self, id: SegmentId, lead_in: f64, depth: usize) {
        let (network, segment) = (self.network, &self.network[id]);
        let before = if lead_in > 0.0 && depth < DEEPEST_APPROACH { &segment.predecessors[..] } else { &[] };
        self.key.extend([self.shapes[id.index()] as i64, before.len() as i64]);
        self.key.extend((segment.line.start().0 - self.origin).iter().copied().map(rounded));
        before.iter().for_each(|&it| self.describe(it, lead_in - network[it].length(), depth + 1));
    }
}
