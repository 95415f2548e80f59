//! A program for traffic lights that come without one.

use std::f64::consts::PI;

use crate::line::turn;
use crate::right_of_way::ALIGNED;
use crate::{Access, Aspect, Network, Phase, PlanId, SignalPlan, Vector2};

const GREEN_SECONDS: (f64, f64) = (8.0, 35.0);
const ALL_RED_SECONDS: f64 = 2.0;

pub(crate) fn add_signal_plans(network: &mut Network) {
    for junction in network.layout().signalized.clone() {
        let plan = PlanId::at(network.plans.len());
        let mut axes: Vec<Vector2<f64>> = Vec::new();
        let mut fastest: f64 = 0.0;
        for id in network[junction].connectors.clone() {
            let connector = &network[id];
            let driven = connector.access.admits(Access::ANY_VEHICLE) && connector.light.is_none();
            let Some(&from) = connector.predecessors.first().filter(|_| driven) else { continue };
            let inward = network[from].line.end().1;
            fastest = fastest.max(network[from].speed_limit(f64::INFINITY));
            let shared =
                axes.iter().position(|&axis| !(ALIGNED..PI - ALIGNED).contains(&turn(axis, inward).abs()));
            let light = shared.unwrap_or_else(|| {
                axes.push(inward);
                axes.len() - 1
            });
            network.segments[id.index()].light = Some((plan, light as u32));
        }
        if !axes.is_empty() {
            let phases = (0..axes.len()).flat_map(|light| stage(light, axes.len(), fastest)).collect();
            network.plans.push(SignalPlan::new(network[junction].name(), 0.0, phases));
        }
    }
}

/// Green for one of `lights`, then yellow, then red for all.
pub(crate) fn stage(light: usize, lights: usize, speed: f64) -> [Phase; 3] {
    let showing =
        |aspect| (0..lights).map(|other| if other == light { aspect } else { Aspect::Red }).collect();
    // Long enough to reach the line for whoever cannot stop at 3 m/s².
    let yellow = (0.7 + speed / 6.0).clamp(3.0, 6.0).round();
    [
        Phase::actuated(GREEN_SECONDS.0, GREEN_SECONDS.1, showing(Aspect::Green)),
        Phase::fixed(yellow, showing(Aspect::Yellow)),
        Phase::fixed(ALL_RED_SECONDS, showing(Aspect::Red)),
    ]
}
