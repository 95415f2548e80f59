//! On lanes too narrow for it, a vehicle keeps two wheels on the verge, so that others can pass.

use crate::layout::Role;
use crate::line::left_of;
use crate::{Access, Line, Network, Node, SegmentId, Vector2};

/// What two vehicles keep between them, in metres.
const PASSING_GAP: f64 = 0.8;

/// Moves the lines of narrow lanes toward the kerb, and the ends of their connectors with them.
pub(crate) fn make_room(network: &mut Network) {
    let needed = network.design_vehicle().width() + PASSING_GAP;
    let kerb = network.driving_side().sign();
    let mut shifts = vec![0.0; network.segments.len()];
    for road in &network.roads {
        let mut taken = 0.0;
        for &id in road.lanes.iter().rev().filter(|&&id| network[id].access.admits(Access::ANY_MOTOR)) {
            let widths = || network[id].line.nodes().map(|(_, node)| node.width());
            let (narrowest, widest) = (widths().fold(f64::MAX, f64::min), widths().fold(0.0, f64::max));
            // A taper is not driven where it is narrow.
            let lacking = if narrowest > 0.8 * widest { (needed - narrowest).max(0.0) } else { 0.0 };
            shifts[id.index()] = kerb * (taken + lacking / 2.0);
            taken += lacking;
        }
    }
    for id in (0..network.segments.len()).map(SegmentId::at) {
        let line = &network[id].line;
        let ends = match network[id].role {
            Role::Lane(_) => [shifts[id.index()]; 2],
            Role::Connector { from, to, .. } => [shifts[from.index()], shifts[to.index()]],
        };
        if ends == [0.0; 2] {
            continue;
        }
        let moved = |(s, node): (f64, Node)| {
            let share = if line.length() > 0.0 { s / line.length() } else { 0.5 };
            let shift = ends[0] + (ends[1] - ends[0]) * share * share * (3.0 - 2.0 * share);
            let direction =
                (line.at(s - 0.01).1 + line.at(s + 0.01).1).try_normalize(1e-6).unwrap_or(Vector2::zeros());
            Node::new(node.position() + left_of(direction).push(0.0) * shift, node.width())
        };
        let mut nodes: Vec<Node> = Vec::with_capacity(line.nodes().len());
        for (s, node) in line.nodes() {
            // On the inside of a tight bend the moved line would fold back on itself.
            let next = moved((s, node));
            if nodes
                .last()
                .is_none_or(|last| (next.position() - last.position()).xy().dot(&line.at(s).1) > 0.0)
            {
                nodes.push(next);
            }
        }
        network.segments[id.index()].line = Line::new(&nodes, line.start().1);
    }
}
