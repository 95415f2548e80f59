//! What a scenario's triggers did, and what befell its players and watched drivers.

use std::fmt;

use ca2rve_simulation::{AgentId, Event, Simulation};
use serde::Serialize;

use super::label_of;
use crate::replay::cast;

const MOST_LISTED: usize = 1000;

#[derive(Serialize)]
pub struct Moment {
    time: f64,
    kind: &'static str,
    text: String,
}

impl Moment {
    /// Adds those of the last step to `listed`.
    pub fn note(listed: &mut Vec<Self>, simulation: &Simulation) {
        let name = |id: AgentId| cast::name(simulation, id);
        for event in simulation.events() {
            let (kind, text) = match event {
                Event::Triggered(trigger) => ("trigger", trigger.clone()),
                Event::CommandFailed { trigger, cause, .. } => ("failure", format!("{trigger}: {cause}")),
                Event::Violation { agent, rule, .. } => ("violation", format!("{}: {rule:?}", name(*agent))),
                Event::NearMiss { agents: [own, other], time_to_collision, post_encroachment, .. } => {
                    let times = [
                        ("time to collision", time_to_collision),
                        ("post-encroachment time", post_encroachment),
                    ];
                    let times: String = times
                        .iter()
                        .filter_map(|(what, time)| Some(format!(", {what} {:.2} s", (**time)?)))
                        .collect();
                    ("near miss", format!("{} and {}{times}", name(*own), name(*other)))
                }
                Event::Stranded { agent, name, cause, .. } => {
                    ("stranded", format!("{}: {cause}", label_of(*agent, name.as_deref())))
                }
                _ => continue,
            };
            let time = (simulation.clock().now() * 1e6).round() / 1e6;
            listed.extend((listed.len() < MOST_LISTED).then_some(Self { time, kind, text }));
        }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:>8.1} s {}: {}", self.time, self.kind, self.text)
    }
}
