//! What is noted down during a ride.

use ca2rve_simulation::{AgentId, Simulation};
use serde::Serialize;

pub(crate) const COLLISION: &str = "collision";
pub(crate) const NEAR_MISS: &str = "near miss";
pub(crate) const VIOLATION: &str = "violation";
pub(crate) const TRIGGER: &str = "trigger";

/// Something that befell the rider, or that the scenario did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Moment {
    /// `collision`, `near miss`, `violation`, `trigger` or `horn`.
    pub kind: &'static str,
    /// When.
    pub time: f64,
    /// Who took part, the rider first.
    pub agents: Vec<AgentId>,
    /// What happened, in a sentence.
    pub text: String,
    /// Further sentences.
    pub details: Vec<String>,
}

impl Moment {
    pub(crate) fn new(kind: &'static str, time: f64, agents: &[AgentId], text: String) -> Self {
        Self { kind, time, agents: agents.into(), text, details: Vec::new() }
    }
}

/// Something that the rider should have done otherwise.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// Which: `red light`, `stop sign`, `right of way`, `speed`, `wrong way`, `pavement`, `off the road`,
    /// `off the route`, `no look`, `no gap`, `rode into`, `no braking` or `late braking`.
    pub kind: &'static str,
    /// When.
    pub time: f64,
    /// What the rider did, in a sentence.
    pub text: String,
    /// What to do instead.
    pub advice: &'static str,
}

/// What the outputs of a run call somebody.
pub(crate) fn name(simulation: &Simulation, id: AgentId) -> String {
    let player = || simulation.players().find(|player| player.0 == id)?.1;
    let given = simulation
        .member(id)
        .and_then(|it| it.name())
        .or_else(player)
        .or_else(|| simulation.person(id)?.name);
    given.map_or_else(|| format!("v{id}"), Into::into)
}

/// The same within a sentence: "the van" for one whose name is a noun, "the bus v40" for one without a name, and "Ada".
pub(crate) fn mention(simulation: &Simulation, id: AgentId) -> String {
    let name = name(simulation, id);
    if name == format!("v{id}") {
        format!("the {} {name}", simulation.member(id).map_or("person", |it| it.body().kind().name()))
    } else if name.chars().all(char::is_lowercase) {
        format!("the {name}")
    } else {
        name
    }
}
