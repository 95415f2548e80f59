//! Mends the flaws of sampled lanes.

use crate::Node;
use crate::import::shape::{arc, spaced, step};
use crate::line::turn;

/// A corner sharper than this among fine samples is a flaw of the map, in radians.
const SHARP: f64 = 0.35;
/// So are two corners in a row that turn opposite ways by more than this: a sideways step.
const STEP: f64 = 0.02;
/// A flaw is bridged over at most this distance to either side, unless it folds back.
const BRIDGE_REACH: f64 = 3.0;

/// Replaces the folds, steps and sharp corners among fine samples by curves.
pub(super) fn mended(nodes: &[Node]) -> Vec<Node> {
    let nodes = spaced(nodes, 0.1);
    let piece = |index: usize| step(&nodes[index], &nodes[index + 1]);
    let last = nodes.len().saturating_sub(1);
    let corner = |index| if (1..last).contains(&index) { turn(piece(index - 1), piece(index)) } else { 0.0 };
    let corners: Vec<f64> = (0..=last + 2).map(corner).collect();
    let flawed = |index: usize| {
        let (here, next) = (corners[index], corners[index + 1]);
        // In an S-bend too the corners change sign, but they do not stand out from those around.
        let excess = [here, here - corners[index - 1], -next, corners[index + 2] - next];
        here.abs() > SHARP || excess.iter().all(|angle| angle * here.signum() > STEP)
    };
    let mut mended = Vec::with_capacity(nodes.len());
    let mut done = 0;
    while let Some(flaw) = (done + 1..last).find(|&index| flawed(index)) {
        let (mut from, mut to, mut behind, mut ahead) = (flaw - 1, flaw + 1, 0.0, 0.0);
        let (leaving, arriving) = loop {
            let chord = step(&nodes[from], &nodes[to]);
            let (leaving, arriving) = (piece(from.max(1) - 1), piece(to.min(last - 1)));
            let (first, second) = (turn(leaving, chord), turn(chord, arriving));
            let onward = first.abs().max(second.abs()) < 1.4 && !flawed(to);
            let even = (first - second).abs() < 3.0 * STEP && chord.norm() > 1.0;
            if (onward && (even || behind + ahead > 2.0 * BRIDGE_REACH)) || (from == done && to == last) {
                let sound = |direction, angle: f64| if angle.abs() < 1.4 { direction } else { chord };
                break (sound(leaving, first), sound(arriving, second));
            }
            if from > done && (behind <= ahead || to == last) {
                from -= 1;
                behind += piece(from).norm();
            } else {
                ahead += piece(to).norm();
                to += 1;
            }
        };
        mended.extend(&nodes[done..from]);
        if step(&nodes[from], &nodes[to]).norm() > 0.0 {
            mended.extend(arc((nodes[from], leaving), (nodes[to], arriving)));
            mended.pop();
        }
        done = to;
    }
    mended.extend(&nodes[done..]);
    mended
}
