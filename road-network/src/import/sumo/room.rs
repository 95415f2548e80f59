//! Mends the ends of lanes, so that connectors can meet them smoothly.

use std::collections::HashSet;

use super::geometry::{cleaned, ends, fillet_reach, trimmed};
use super::net::{Connection, Function, Net};
use crate::import::shape::{blend, length, moved, step};
use crate::line::turn;
use crate::{Access, Vector2};

/// Lanes shorter than this are what is left between two junctions, and can point anywhere.
const REMNANT: f64 = 1.0;
/// A lane gives at most this much of each end to a connector, and keeps at least `KEPT`.
const MOST_TRIMMED: f64 = 4.0;
const KEPT: f64 = 2.0;
/// Above this limit, in m/s, a kink is a flaw of the drawing, and its curve gets so many times the room.
const FAST: f64 = 20.0;
const LEEWAY: f64 = 5.0;
/// So is a step sideways in a way that bends by less than this angle, as where a road gains a lane. It gets so many
/// times the room, unless that would move a stop line.
const STRAIGHT_ON: f64 = 0.45;
const SHIFT_LEEWAY: f64 = 3.0;

pub(super) fn make_room(net: &mut Net) {
    for index in 0..net.lanes.len() {
        if net.function(index) == Function::Normal {
            net.lanes[index].nodes = cleaned(&net.lanes[index].nodes);
        }
    }
    aim_remnants(net);
    super::spacing::move_apart(net);
    trim_at_cramped_junctions(net);
}

/// The connections between lanes of ordinary edges, turnarounds aside.
fn onward(net: &Net) -> impl Iterator<Item = (usize, usize)> + '_ {
    let all = net
        .lanes
        .iter()
        .enumerate()
        .flat_map(|(from, lane)| lane.connections.iter().map(move |it| (from, it)));
    let pairs = all.filter(|(_, it)| !matches!(it.direction, 't' | 'T')).map(|(from, it)| (from, it.to));
    pairs.filter(|&(from, to)| net.function(from) == Function::Normal && net.function(to) == Function::Normal)
}

/// Turns a remnant that points against the traffic through it.
fn aim_remnants(net: &mut Net) {
    let mut flow = vec![Vector2::zeros(); net.lanes.len()];
    for (from, to) in onward(net) {
        let (before, after) = (&net.lanes[from].nodes, &net.lanes[to].nodes);
        let (leaving, arriving) = (ends(before)[1], ends(after)[0]);
        let across = step(&leaving.0, &arriving.0);
        let across = across / across.norm().max(REMNANT);
        flow[from] += across + if length(after) < REMNANT { Vector2::zeros() } else { arriving.1 * 0.5 };
        flow[to] += across + if length(before) < REMNANT { Vector2::zeros() } else { leaving.1 * 0.5 };
    }
    for (lane, flow) in net.lanes.iter_mut().zip(flow) {
        let (size, [start, end]) = (length(&lane.nodes), ends(&lane.nodes));
        let Some(direction) = flow.try_normalize(0.1).filter(|_| size < REMNANT) else { continue };
        if size < 0.05 || direction.dot(&start.1) < 0.0 {
            let (middle, half) = (blend(&start.0, &end.0, 0.5), direction * size.max(0.1) / 2.0);
            lane.nodes = vec![moved(&middle, -half), moved(&middle, half)];
        }
    }
}

/// The junctions at which some vehicle has a light or gives way, turnarounds aside.
fn junctions_with_stop_lines(net: &Net) -> HashSet<&str> {
    let has_line = |it: &Connection| {
        it.state != 'M' && !matches!(it.direction, 't' | 'T') && it.access.admits(Access::ANY_VEHICLE)
    };
    let edges = net.edges.iter().filter(|edge| edge.function == Function::Normal);
    edges
        .filter(|edge| net.lanes[edge.lanes.clone()].iter().flat_map(|it| &it.connections).any(has_line))
        .map(|edge| edge.to.as_str())
        .collect()
}

/// SUMO joins lanes at an angle, or sideways, over a few centimetres. Their ends make way for a curve.
fn trim_at_cramped_junctions(net: &mut Net) {
    let mut trims = vec![[0.0_f64; 2]; net.edges.len()];
    let with_lines = junctions_with_stop_lines(net);
    let mut eased = Vec::new();
    for pair in onward(net) {
        let (from, to) = (&net.lanes[pair.0], &net.lanes[pair.1]);
        if !(from.access.admits(to.access) && from.access.admits(Access::ANY_VEHICLE)) {
            continue;
        }
        let (leaving, arriving) = (ends(&from.nodes)[1], ends(&to.nodes)[0]);
        let Some(along) = (leaving.1 + arriving.1).try_normalize(0.5) else { continue };
        let chord = step(&leaving.0, &arriving.0);
        let angle = turn(leaving.1, arriving.1).abs();
        // The length that the bend and the sideways shift need at the speed limit, at 2.5 m/s².
        let radius = from.speed.min(to.speed).powi(2) / 2.5;
        let leeway = if from.speed.max(to.speed) > FAST { LEEWAY } else { 1.0 };
        let bend = (radius * angle).min(2.0 * leeway * fillet_reach(angle) * libm::cos(angle / 2.0));
        let shift = (6.0 * radius * (along.perp(&chord).abs() - 0.03).max(0.0)).sqrt();
        let is_open = !with_lines.contains(net.edges[from.edge].to.as_str()) && angle < STRAIGHT_ON;
        let [for_bend, for_shift] =
            [leeway, if is_open { SHIFT_LEEWAY } else { 1.0 }].map(|times| 2.0 * times * MOST_TRIMMED);
        let lacking = (bend.min(for_bend).max(shift.min(for_shift)) - along.dot(&chord)) / 2.0;
        if chord.norm() < for_bend.max(for_shift) && lacking > 0.1 {
            trims[from.edge][1] = trims[from.edge][1].max(lacking);
            trims[to.edge][0] = trims[to.edge][0].max(lacking);
            eased.push((pair, if is_open && shift > bend { leeway.max(SHIFT_LEEWAY) } else { leeway }));
        }
    }
    for ((from, to), leeway) in eased {
        net.lanes[from].connections.iter_mut().filter(|it| it.to == to).for_each(|it| it.leeway = leeway);
    }
    for (edge, trim) in net.edges.iter().zip(trims).filter(|(_, trim)| *trim != [0.0; 2]) {
        let lanes = &mut net.lanes[edge.lanes.clone()];
        let shortest = lanes.iter().map(|lane| length(&lane.nodes)).fold(f64::MAX, f64::min);
        let [start, end] = trim.map(|wanted| wanted.min((shortest - KEPT) / 3.0));
        if shortest > KEPT {
            lanes
                .iter_mut()
                .for_each(|lane| (lane.nodes, lane.trimmed) = (trimmed(&lane.nodes, start, end), start));
        }
    }
}
