//! What a host or a trigger can tell a simulation to do.

use std::fmt;

use ca2rve::driver::Rule;
use ca2rve::road_network::Side;
use serde::{Deserialize, Serialize};

use super::{Playback, Spawn};
use crate::{AgentId, Newcomers};

/// Somebody, by the name that a spawn or a trip gave, or as `v` and the number of the id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Who(pub(crate) String);

impl From<AgentId> for Who {
    fn from(id: AgentId) -> Self {
        Self(format!("v{id}"))
    }
}

impl From<&str> for Who {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl fmt::Display for Who {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// One command. Lanes, roads and lights go by the map's own names, and places are in metres along a lane.
///
/// A variant with named fields may gain more, so it is made by a function, such as [`speed`](Self::speed).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Command {
    /// Puts a vehicle on the road.
    Spawn(Spawn),
    /// Takes an agent or a player away.
    Despawn(Who),
    /// Sends a driver along other roads, after which it leaves.
    #[non_exhaustive]
    Route {
        /// The driver.
        agent: Who,
        /// The roads. The fastest route joins them.
        roads: Vec<String>,
    },
    /// Sets the speed that a driver or somebody on foot wants.
    #[non_exhaustive]
    Speed {
        /// The driver.
        agent: Who,
        /// In m/s. Without it, the driver has its own again.
        speed: Option<f64>,
    },
    /// Has a driver change to the next lane, once there is a gap.
    #[non_exhaustive]
    Lane {
        /// The driver.
        agent: Who,
        /// The side.
        side: Side,
    },
    /// Sets one of a driver's five traits.
    #[non_exhaustive]
    Trait {
        /// The driver.
        agent: Who,
        /// O, C, E, A or N.
        name: String,
        /// From -1 to 1.
        value: f64,
    },
    /// Holds a junction's lights in a phase.
    #[non_exhaustive]
    Signal {
        /// The name of the signal plan.
        plan: String,
        /// Counted from 0. Without it, the program runs on.
        phase: Option<usize>,
    },
    /// Lets a driver experience an incident.
    #[non_exhaustive]
    Incident {
        /// The driver.
        agent: Who,
        /// Its negative strength. A second of waiting is 0.2.
        negative: Option<f64>,
        /// Its positive strength.
        positive: Option<f64>,
    },
    /// Takes a driver's eyes off the road.
    #[non_exhaustive]
    Distract {
        /// The driver.
        agent: Who,
        /// For how long.
        seconds: f64,
    },
    /// Has a driver look at somebody without seeing them.
    #[non_exhaustive]
    Overlook {
        /// The driver.
        agent: Who,
        /// Whom. Without it, the driver sees everybody again.
        other: Option<Who>,
    },
    /// Has a driver stop at the next place that is clear of junctions, or somebody on foot stop off the road, and stay.
    Stop(Who),
    /// Has a driver stop at a given place on its way, and stay.
    #[non_exhaustive]
    StopAt {
        /// The driver.
        agent: Who,
        /// The lane.
        lane: String,
        /// The place of the front bumper.
        at: f64,
    },
    /// Ends a stop.
    Go(Who),
    /// Has a driver break a rule.
    #[non_exhaustive]
    Ignore {
        /// The driver.
        agent: Who,
        /// The rule.
        rule: Rule,
    },
    /// Has a driver keep a rule again.
    #[non_exhaustive]
    Obey {
        /// The driver.
        agent: Who,
        /// The rule.
        rule: Rule,
    },
    /// Has a driver stop, leave its vehicle as an obstacle, and walk on under the same id.
    #[non_exhaustive]
    Park {
        /// The driver.
        agent: Who,
        /// The points `[x, y]` that it walks to, one after another.
        path: Vec<[f64; 2]>,
    },
    /// Sends a person along a set path. On a floor they go round walls and other people.
    #[non_exhaustive]
    Walk {
        /// The points `[x, y]`.
        path: Vec<[f64; 2]>,
        /// In m/s.
        speed: f64,
    },
    /// Reports a driver's near misses, as for a player.
    Watch(Who),
    /// Makes a driver's vehicle a player.
    TakeOver(Who),
    /// Gives it back to its driver.
    HandBack(Who),
    /// Closes a lane to traffic. Those who are on it drive out.
    #[non_exhaustive]
    Close {
        /// The map's name for it.
        lane: String,
    },
    /// Opens a closed lane again.
    #[non_exhaustive]
    Open {
        /// The map's name for it.
        lane: String,
    },
    /// Has a driver park at the kerb at a given place on its way, or behind whoever is parked there, until it is
    /// told to [go](Self::Go).
    #[non_exhaustive]
    ParkAt {
        /// The driver.
        agent: Who,
        /// The lane.
        lane: String,
        /// The place of the front bumper.
        at: f64,
    },
    /// Adds a player who follows a recording.
    Playback(Playback),
    /// Lets people enter the floor or the street.
    Enter(Box<Newcomers>),
    /// Has somebody on foot go to a point, and then carry on as before.
    #[non_exhaustive]
    Send {
        /// Who.
        agent: Who,
        /// The point `[x, y]`.
        to: [f64; 2],
    },
    /// Sounds the floor's alarm, or silences it. Those who have heard it leave all the same.
    Alarm(bool),
    /// Opens the floor's door of this name.
    OpenDoor(String),
    /// Closes the floor's door of this name, as soon as nobody stands in it.
    CloseDoor(String),
}

impl Command {
    /// Makes [`Self::Close`].
    pub fn close(lane: &str) -> Self {
        Self::Close { lane: lane.into() }
    }

    /// Makes [`Self::Open`].
    pub fn open(lane: &str) -> Self {
        Self::Open { lane: lane.into() }
    }

    /// Makes [`Self::Route`].
    pub fn route(agent: impl Into<Who>, roads: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::Route { agent: agent.into(), roads: roads.into_iter().map(Into::into).collect() }
    }

    /// Makes [`Self::Speed`].
    pub fn speed(agent: impl Into<Who>, speed: Option<f64>) -> Self {
        Self::Speed { agent: agent.into(), speed }
    }

    /// Makes [`Self::Lane`].
    pub fn lane(agent: impl Into<Who>, side: Side) -> Self {
        Self::Lane { agent: agent.into(), side }
    }

    /// Makes [`Self::Trait`].
    pub fn set_trait(agent: impl Into<Who>, name: &str, value: f64) -> Self {
        Self::Trait { agent: agent.into(), name: name.into(), value }
    }

    /// Makes [`Self::Signal`].
    pub fn signal(plan: &str, phase: Option<usize>) -> Self {
        Self::Signal { plan: plan.into(), phase }
    }

    /// Makes [`Self::Incident`].
    pub fn incident(agent: impl Into<Who>, negative: f64, positive: f64) -> Self {
        Self::Incident { agent: agent.into(), negative: Some(negative), positive: Some(positive) }
    }

    /// Makes [`Self::Distract`].
    pub fn distract(agent: impl Into<Who>, seconds: f64) -> Self {
        Self::Distract { agent: agent.into(), seconds }
    }

    /// Makes [`Self::Overlook`].
    pub fn overlook(agent: impl Into<Who>, other: Option<Who>) -> Self {
        Self::Overlook { agent: agent.into(), other }
    }

    /// Makes [`Self::StopAt`].
    pub fn stop_at(agent: impl Into<Who>, lane: &str, at: f64) -> Self {
        Self::StopAt { agent: agent.into(), lane: lane.into(), at }
    }

    /// Makes [`Self::ParkAt`].
    pub fn park_at(agent: impl Into<Who>, lane: &str, at: f64) -> Self {
        Self::ParkAt { agent: agent.into(), lane: lane.into(), at }
    }

    /// Makes [`Self::Ignore`].
    pub fn ignore(agent: impl Into<Who>, rule: Rule) -> Self {
        Self::Ignore { agent: agent.into(), rule }
    }

    /// Makes [`Self::Obey`].
    pub fn obey(agent: impl Into<Who>, rule: Rule) -> Self {
        Self::Obey { agent: agent.into(), rule }
    }

    /// Makes [`Self::Park`].
    pub fn park(agent: impl Into<Who>, path: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self::Park { agent: agent.into(), path: Vec::from_iter(path) }
    }

    /// Makes [`Self::Send`].
    pub fn send(agent: impl Into<Who>, to: [f64; 2]) -> Self {
        Self::Send { agent: agent.into(), to }
    }

    /// Makes [`Self::Walk`].
    pub fn walk(path: impl IntoIterator<Item = [f64; 2]>, speed: f64) -> Self {
        Self::Walk { path: Vec::from_iter(path), speed }
    }
}

impl From<Playback> for Command {
    fn from(playback: Playback) -> Self {
        Self::Playback(playback)
    }
}

impl From<Newcomers> for Command {
    fn from(newcomers: Newcomers) -> Self {
        Self::Enter(newcomers.into())
    }
}

impl From<Spawn> for Command {
    fn from(spawn: Spawn) -> Self {
        Self::Spawn(spawn)
    }
}

impl Command {
    /// Whom it is for, if that has to be a driver with a body.
    pub(crate) fn driver(&self) -> Option<&Who> {
        match self {
            Self::Route { agent, .. }
            | Self::Speed { agent, .. }
            | Self::Lane { agent, .. }
            | Self::Distract { agent, .. }
            | Self::Overlook { agent, .. }
            | Self::StopAt { agent, .. }
            | Self::ParkAt { agent, .. }
            | Self::Ignore { agent, .. }
            | Self::Obey { agent, .. }
            | Self::Park { agent, .. }
            | Self::Stop(agent)
            | Self::Go(agent)
            | Self::TakeOver(agent) => Some(agent),
            _ => None,
        }
    }
}
