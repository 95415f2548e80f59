//! An agent of the simulation, with what the host keeps about it.

use std::fmt;

use ca2rve::ObjectId;
use ca2rve::driver::{Driving, Motorist};
use ca2rve::road::Vehicle;
use ca2rve_stored::Stored;
use serde::{Deserialize, Serialize};

use crate::Level;
use crate::particulars::Particulars;

/// An agent's identity. It is never used again, so a stale one names nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AgentId(pub(crate) u64);

impl AgentId {
    /// Agents are numbered from 0, in the order in which they were added or scheduled.
    pub fn number(self) -> u64 {
        self.0
    }

    /// The name under which others perceive the agent.
    pub fn object(self) -> ObjectId {
        ObjectId(self.0)
    }
}

impl fmt::Display for AgentId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// One vehicle on the road and its driver.
#[derive(Debug, Stored)]
#[stored(v1)]
#[repr(C)]
pub struct Member {
    /// Marks where it begins in memory, for prefetching.
    #[serde(skip)]
    pub(crate) start: [u8; 0],
    pub(crate) id: AgentId,
    pub(crate) level: Level,

    /// The time and the odometer reading at which its current trip began.
    pub(crate) set_out: (f64, f64),
    pub(crate) standing: f64,
    pub(crate) delay: f32,
    /// It belongs to the fleet, and is replaced when it leaves.
    pub(crate) kept: bool,
    pub(crate) gave_up: bool,
    pub(crate) name: Option<Box<str>>,
    pub(crate) agent: Motorist,
    #[serde(default)]
    pub(crate) particulars: Option<Box<Particulars>>,
    #[serde(default)]
    pub(crate) braked_hard_at: Option<f64>,
}

impl Member {
    /// One that set out at time `now`, has no name, and is not of the fleet.
    pub(crate) fn new(id: AgentId, mut agent: Motorist, level: Level, now: f64, driving: &Driving) -> Self {
        let dynamic = agent.character().dynamic_profile().clone();
        agent.mind_mut().take_style(driving, &dynamic);
        Self {
            start: [],
            id,
            level,
            set_out: (now, 0.0),
            standing: 0.0,
            delay: 0.0,
            kept: false,
            gave_up: false,
            name: None,
            agent,
            particulars: None,
            braked_hard_at: None,
        }
    }

    /// Its identity.
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// Whether it is cognitive or simplified.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The name that its trip gave it, if any.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The name of the type that its demand gave it, if any.
    pub fn type_name(&self) -> Option<&str> {
        self.particulars.as_ref()?.type_name.as_deref()
    }

    /// The agent: character, percepts, mind and intent.
    pub fn agent(&self) -> &Motorist {
        &self.agent
    }

    /// The vehicle.
    pub fn body(&self) -> &Vehicle {
        self.agent.body()
    }

    /// Whether the host's physics moves it.
    pub(crate) fn is_hosted(&self) -> bool {
        self.body().chassis().is_some()
    }

    /// Whether a queue would lose something of it.
    pub(crate) fn needs_body(&self) -> bool {
        self.agent.mind().needs_body() || self.is_hosted() || self.body().is_lost()
    }

    /// The seconds for which it had to wait for room to depart.
    pub fn departure_delay(&self) -> f64 {
        f64::from(self.delay)
    }

    /// The seconds for which it has been standing.
    pub fn standstill(&self) -> f64 {
        self.standing
    }
}
