//! What happened in a step.

use ca2rve::driver::Rule;

use crate::host::Kind;
use crate::measures::ConflictType;
use crate::{Account, AgentId, Level};

/// Something that a host may want to react to.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A vehicle entered the road.
    Departed(AgentId),
    /// A driver reached its destination.
    #[non_exhaustive]
    Arrived {
        /// Who.
        agent: AgentId,
        /// The time since it set out.
        seconds: f64,
        /// The distance since it set out.
        metres: f64,
    },
    /// A vehicle left the map, at the end of its trip or of the road.
    Left(AgentId),
    /// A vehicle left the road for a car park or a bay. It comes back when its stop is over.
    Parked(AgentId),
    /// A driver waived its right of way.
    #[non_exhaustive]
    Waived {
        /// Who.
        agent: AgentId,
        /// To whom.
        to: AgentId,
    },
    /// A driver gave up its route for another.
    Rerouted(AgentId),
    /// A driver took a way from which its trip's destination cannot be reached. It leaves the map
    /// at the end of that road, and does not arrive.
    GaveUp(AgentId),
    /// Two bodies began to touch. They stay where they come to rest, until they are towed.
    #[non_exhaustive]
    Collision {
        /// The two, the lower id first. One who has hit the host's own scenery is named twice.
        agents: [AgentId; 2],
        /// The side of each that has a driver.
        accounts: Vec<Account>,
        /// How they met.
        crash_type: ConflictType,
    },
    /// A wreck, or a person who was hit, was taken away.
    Towed(AgentId),
    /// A player, or a driver who is watched, came within a second of somebody. It is reported once it is over.
    #[non_exhaustive]
    NearMiss {
        /// The player or that driver, and the other.
        agents: [AgentId; 2],
        /// The least seconds in which the two would have met, had both kept their speeds along their paths.
        time_to_collision: Option<f64>,
        /// The least seconds between one leaving a place and the other crossing it.
        post_encroachment: Option<f64>,
    },
    /// A player broke a rule.
    #[non_exhaustive]
    Violation {
        /// Who.
        agent: AgentId,
        /// Which.
        rule: Rule,
    },
    /// The trigger of this name fired.
    Triggered(String),
    /// A trigger's command could not be carried out.
    #[non_exhaustive]
    CommandFailed {
        /// The trigger's name.
        trigger: String,
        /// Why.
        cause: String,
    },
    /// An agent changed its level of detail.
    #[non_exhaustive]
    Transferred {
        /// Who.
        agent: AgentId,
        /// The level that it had.
        from: Level,
        /// The level that it has now.
        to: Level,
    },
    /// A driver sounded its horn.
    #[non_exhaustive]
    Horn {
        /// Who.
        agent: AgentId,
        /// For whom it is meant.
        to: AgentId,
    },
    /// A driver began to brake at over 5 m/s².
    NearCrash(AgentId),
    /// A resident left a house, or a person of a demand began their plan.
    #[non_exhaustive]
    SetOut {
        /// Who.
        agent: AgentId,
        /// On foot, by bicycle or by car.
        by: Kind,
        /// They expect to be late for work, and hurry.
        is_late: bool,
    },
    /// A resident reached a door, or a person the end of their plan or script.
    #[non_exhaustive]
    Reached {
        /// Who.
        agent: AgentId,
        /// The time since they set out.
        seconds: f64,
    },
    /// Somebody left the floor.
    #[non_exhaustive]
    Escaped {
        /// Who.
        agent: AgentId,
        /// Their name, if they had one.
        name: Option<String>,
        /// The name of the exit.
        exit: String,
        /// The time since the alarm, or since they entered if that was later or none has sounded.
        seconds: f64,
    },
    /// Somebody on foot has no way out, or none to where they are going.
    #[non_exhaustive]
    Stranded {
        /// Who.
        agent: AgentId,
        /// Their name, if they have one.
        name: Option<String>,
        /// Why.
        cause: String,
    },
}

impl Event {
    pub(crate) fn stranded(agent: AgentId, name: Option<&str>, cause: String) -> Self {
        Self::Stranded { agent, name: name.map(Into::into), cause }
    }
}
