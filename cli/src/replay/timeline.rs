//! The events that a viewer can jump to.

use std::collections::BTreeMap;

use ca2rve_simulation::{AgentId, Event, Simulation};
use serde::Serialize;

use super::key;

/// Of each kind, so that waivers cannot crowd out a late collision.
const MOST_MOMENTS: u64 = 1000;

#[derive(Serialize)]
struct Moment {
    kind: &'static str,
    time: f64,
    agents: Vec<i32>,
    /// In a collision, whether each had a percept of the other.
    aware: Vec<bool>,
}

#[derive(Default, Serialize)]
pub struct Timeline {
    moments: Vec<Moment>,
    /// How many of each kind there were, listed or not.
    totals: BTreeMap<&'static str, u64>,
}

impl Timeline {
    pub fn record(&mut self, simulation: &Simulation) {
        let knows = |who: AgentId, whom: AgentId| {
            let memory = simulation.member(who).map(|member| member.agent().perceiver().memory());
            memory.is_some_and(|memory| memory.recall(whom.object()).is_some())
        };
        for event in simulation.events() {
            let (kind, agents, aware) = match *event {
                Event::Waived { agent, to, .. } => ("waiver", vec![agent, to], vec![]),
                Event::Rerouted(agent) => ("reroute", vec![agent], vec![]),
                Event::Collision { agents: [a, b], .. } => {
                    ("collision", vec![a, b], vec![knows(a, b), knows(b, a)])
                }
                _ => continue,
            };
            let total = self.totals.entry(kind).or_default();
            *total += 1;
            if *total <= MOST_MOMENTS {
                let agents = agents.into_iter().map(|agent| key(agent.object())).collect();
                self.moments.push(Moment { kind, time: simulation.clock().now(), agents, aware });
            }
        }
    }

    pub fn is_cut(&self) -> bool {
        self.totals.values().any(|&total| total > MOST_MOMENTS)
    }

    pub fn note() -> String {
        format!("The timeline lists the first {MOST_MOMENTS} events of each kind.")
    }
}
