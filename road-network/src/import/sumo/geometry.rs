//! Makes SUMO's angular shapes fit to be steered along.

use crate::import::shape::{arc, bezier, blend, length, moved, spaced, step, thinned};
use crate::line::{left_of, turn};
use crate::{Line, Node, Vector2};

/// How far a rounded corner or a smoothed connector should stay from the file's shape.
const DEVIATION: f64 = 0.3;
/// A fillet begins at most this far before its corner.
const LONGEST_FILLET: f64 = 20.0;
/// Coordinates are rounded to a centimetre, so shorter pieces and lesser corners are noise.
const SHORTEST_PIECE: f64 = 0.5;
const LEAST_CORNER: f64 = 0.004;
/// A piece shorter than this that doubles back is a flaw.
const SPIKE: f64 = 3.0;

/// An end of a lane and the unit direction there.
pub(super) type End = (Node, Vector2<f64>);

pub(super) fn ends(nodes: &[Node]) -> [End; 2] {
    let line = Line::new(nodes, Vector2::x());
    [(nodes[0], line.start().1), (nodes[nodes.len() - 1], line.end().1)]
}

/// The shape without tiny pieces, and without short ones that run backward.
pub(super) fn cleaned(nodes: &[Node]) -> Vec<Node> {
    let mut kept: Vec<Node> = Vec::with_capacity(nodes.len());
    for node in spaced(nodes, SHORTEST_PIECE) {
        while let [.., before, corner] = &kept[..] {
            let (inward, outward) = (step(before, corner), step(corner, &node));
            if turn(inward, outward).abs() < 1.9 || inward.norm().min(outward.norm()) > SPIKE {
                break;
            }
            kept.pop();
        }
        kept.push(node);
    }
    kept
}

/// The shape less `from_start` and `from_end` metres.
pub(super) fn trimmed(nodes: &[Node], from_start: f64, from_end: f64) -> Vec<Node> {
    let line = Line::new(nodes, Vector2::x());
    let end = line.length() - from_end;
    let at = |s| Node::new(line.at(s).0, line.width_at(s));
    let between =
        line.nodes().filter(|&(s, _)| from_start + 0.05 < s && s < end - 0.05).map(|(_, node)| node);
    [at(from_start)].into_iter().chain(between).chain([at(end)]).collect()
}

/// How far before a corner of `angle` a circular fillet begins, if there is room.
pub(super) fn fillet_reach(angle: f64) -> f64 {
    if angle.abs() < LEAST_CORNER {
        0.0
    } else {
        (DEVIATION / libm::tan(angle.abs() / 4.0)).min(LONGEST_FILLET)
    }
}

/// Rounds every corner with a fillet. The ends and the directions there stay.
pub(super) fn rounded(nodes: &[Node]) -> Vec<Node> {
    let [first, .., last] = nodes else { return nodes.to_vec() };
    let pieces: Vec<_> = nodes.windows(2).map(|pair| step(&pair[0], &pair[1])).collect();
    let wanted = pieces.windows(2).map(|pair| fillet_reach(turn(pair[0], pair[1])));
    let wanted: Vec<f64> = [0.0].into_iter().chain(wanted).chain([0.0]).collect();
    let mut samples = vec![*first];
    for index in (1..pieces.len()).filter(|&index| wanted[index] > 0.0) {
        let (inward, outward) = (pieces[index - 1], pieces[index]);
        // Two corners share the piece between them. A bit of each end piece stays straight.
        let room = |piece: Vector2<f64>, other: usize| match wanted[other] {
            0.0 => piece.norm() - (piece.norm() / 2.0).min(0.3),
            rival => (piece.norm() / 2.0).max(piece.norm() - rival),
        };
        let reach = wanted[index].min(room(inward, index - 1)).min(room(outward, index + 1));
        if reach > 0.0 {
            let from = blend(&nodes[index], &nodes[index - 1], reach / inward.norm());
            let to = blend(&nodes[index], &nodes[index + 1], reach / outward.norm());
            samples.extend(arc((from, inward), (to, outward)));
        }
    }
    samples.push(*last);
    thinned(&spaced(&samples, 0.05))
}

/// A smooth way from one lane to another, tangent to both, that follows `drawn` if that has nodes. It may stray
/// from that by `leeway` times the usual deviation.
pub(super) fn connector(from: End, to: End, drawn: &[Node], leeway: f64) -> Vec<Node> {
    let chord = step(&from.0, &to.0);
    let span = chord.norm();
    if span < 1.0 && from.1.dot(&to.1) < -0.8 {
        return thinned(&spaced(&teardrop(from, to), 0.05));
    }
    // Lanes that abut or overlap leave no room for a curve, and one would run backward.
    if span < 0.05 || (span < SPIKE && chord.dot(&(from.1 + to.1)) < 0.0 && from.1.dot(&to.1) > 0.0) {
        return vec![to.0];
    }
    let round: Vec<Node> = arc(from, to).collect();
    if span < 2.0 * SPIKE || deviation(drawn, &round) <= DEVIATION {
        return thinned(&spaced(&round, 0.05));
    }
    let curve = |(a, b): (f64, f64), pieces| -> Vec<Node> {
        bezier((from.0, from.1 * a * span), (to.0, to.1 * b * span), pieces).collect()
    };
    let shares = [0.12, 0.22, 0.33, 0.45, 0.6, 0.8];
    let candidates = shares.into_iter().flat_map(|a| shares.map(|b| (a, b))).map(|handles| {
        let nodes = curve(handles, 16);
        let off = deviation(drawn, &nodes);
        (off.max(leeway * DEVIATION) + SPIKE * sharpest(&nodes), off, handles)
    });
    match candidates.min_by(|a, b| a.0.total_cmp(&b.0)) {
        // A long, winding shape is more than one curve can follow.
        Some((_, off, _)) if off > leeway && length(drawn) > 15.0 => {
            let clear = |node: &&Node| step(&from.0, node).norm().min(step(node, &to.0).norm()) > SPIKE;
            let mut nodes = vec![from.0, moved(&from.0, from.1 * 1.5)];
            nodes.extend(drawn.iter().filter(clear));
            nodes.extend([moved(&to.0, to.1 * -1.5), to.0]);
            rounded(&spaced(&nodes, SHORTEST_PIECE))
        }
        Some((_, _, handles)) => thinned(&spaced(&curve(handles, (span * 4.0).min(1000.0) as usize), 0.05)),
        None => round,
    }
}

/// A turnaround between lanes that lie on one line.
fn teardrop(from: End, to: End) -> Vec<Node> {
    let side = left_of(from.1) * if from.1.perp(&step(&from.0, &to.0)) < 0.0 { -1.0 } else { 1.0 };
    let middle = blend(&from.0, &to.0, 0.5);
    let at = |ahead: f64, aside: f64| moved(&middle, from.1 * ahead + side * aside);
    let way = [from, (at(3.0, -1.0), from.1), (at(3.0, 1.0), to.1), to];
    way.windows(2).flat_map(|pair| arc(pair[0], pair[1])).collect()
}

/// How far the farthest of `points` lies from the chain `nodes`.
fn deviation(points: &[Node], nodes: &[Node]) -> f64 {
    let line = Line::new(nodes, Vector2::x());
    let distance =
        |point: &Node| (line.at(line.project(point.position()).0).0 - point.position()).xy().norm();
    points.iter().map(distance).fold(0.0, f64::max)
}

/// The greatest curvature of a chain.
fn sharpest(nodes: &[Node]) -> f64 {
    let curvature = |three: &[Node]| {
        let (inward, outward) = (step(&three[0], &three[1]), step(&three[1], &three[2]));
        2.0 * turn(inward, outward).abs() / (inward.norm() + outward.norm())
    };
    nodes.windows(3).map(curvature).fold(0.0, f64::max)
}
