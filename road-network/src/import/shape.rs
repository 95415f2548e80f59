//! Turns sampled points into centre lines that are pleasant to drive.

use crate::line::turn;
use crate::{Node, Vector2};

/// The longest piece on a curve.
const CURVE_PIECE: f64 = 3.0;
/// How far a piece may stray from the samples that it replaces, which are themselves chords.
const CHORD_ERROR: f64 = 0.012;
/// Samples this close to a piece make it a straight, of any length.
const STRAIGHT_ERROR: f64 = 1e-4;
const HEIGHT_AND_WIDTH_ERROR: f64 = 0.02;

pub(super) fn step(from: &Node, to: &Node) -> Vector2<f64> {
    (to.position() - from.position()).xy()
}

pub(super) fn length(nodes: &[Node]) -> f64 {
    nodes.windows(2).map(|pair| step(&pair[0], &pair[1]).norm()).sum()
}

pub(super) fn blend(from: &Node, to: &Node, share: f64) -> Node {
    Node::new(from.position().lerp(&to.position(), share), from.width() + share * (to.width() - from.width()))
}

pub(super) fn moved(node: &Node, by: Vector2<f64>) -> Node {
    Node::new(node.position() + by.push(0.0), node.width())
}

/// Keeps both ends, and drops the nodes between that would make a piece shorter than `shortest`.
pub(super) fn spaced(nodes: &[Node], shortest: f64) -> Vec<Node> {
    let [first, between @ .., last] = nodes else { return nodes.to_vec() };
    let mut kept = vec![*first];
    for node in between {
        if step(&kept[kept.len() - 1], node).norm() >= shortest {
            kept.push(*node);
        }
    }
    while kept.len() > 1 && step(&kept[kept.len() - 1], last).norm() < shortest {
        kept.pop();
    }
    kept.push(*last);
    kept
}

/// The cubic Bézier curve with these handles, in `pieces`. Height and width change evenly.
pub(super) fn bezier(
    (from, leaving): (Node, Vector2<f64>),
    (to, arriving): (Node, Vector2<f64>),
    pieces: usize,
) -> impl Iterator<Item = Node> {
    let chord = step(&from, &to);
    (0..=pieces).map(move |index| {
        let t = index as f64 / pieces as f64;
        let aside = (leaving * 3.0 - chord) * (1.0 - t) + (chord - arriving * 3.0) * t;
        moved(&blend(&from, &to, t), aside * t * (1.0 - t))
    })
}

/// Fine samples of a curve between two directed nodes, close to a circular arc where they allow one.
pub(super) fn arc(from: (Node, Vector2<f64>), to: (Node, Vector2<f64>)) -> impl Iterator<Item = Node> {
    let (chord, angle) = (step(&from.0, &to.0).norm(), turn(from.1, to.1).abs());
    let handle = chord / (3.0 * libm::cos(angle / 4.0).powi(2));
    let pieces = (chord / 0.5).max((angle / 0.1).min(chord / 0.1)).clamp(1.0, 1000.0).ceil() as usize;
    bezier((from.0, from.1.normalize() * handle), (to.0, to.1.normalize() * handle), pieces)
}

/// Thins fine samples out to short pieces on curves, and one piece for each straight.
pub(super) fn thinned(nodes: &[Node]) -> Vec<Node> {
    let mut kept: Vec<Node> = nodes.first().copied().into_iter().collect();
    let mut from = 0;
    while from + 1 < nodes.len() {
        // Doubling and then halving the stride keeps a long straight from taking quadratic time.
        let (mut to, mut stride, mut growing) = (from + 1, 1, true);
        while stride > 0 {
            let fits = nodes.get(from..=to + stride).is_some_and(is_one_piece);
            to += if fits { stride } else { 0 };
            growing &= fits;
            stride = if growing { stride * 2 } else { stride / 2 };
        }
        kept.push(nodes[to]);
        from = to;
    }
    kept
}

fn is_one_piece(nodes: &[Node]) -> bool {
    let [first, between @ .., last] = nodes else { return true };
    let chord = step(first, last);
    let span = chord.norm();
    let allowed = if span <= CURVE_PIECE { CHORD_ERROR } else { STRAIGHT_ERROR };
    between.iter().all(|node| {
        let share = (step(first, node).dot(&chord) / (span * span)).clamp(0.0, 1.0);
        let on_chord = blend(first, last, share);
        step(&on_chord, node).norm() <= allowed
            && (on_chord.position().z - node.position().z).abs() <= HEIGHT_AND_WIDTH_ERROR
            && (on_chord.width() - node.width()).abs() <= HEIGHT_AND_WIDTH_ERROR
    })
}
