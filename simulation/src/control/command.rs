//! What a host or a trigger can tell a simulation to do.

use std::fmt;

use ca2rve::driver::Rule;
use ca2rve::road::VehicleKind;
use ca2rve::road_network::Side;
use serde::{Deserialize, Serialize};

use crate::AgentId;

/// Somebody, by the name that a spawn or a trip gave, or as `v` and the number of the id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Who(pub(super) String);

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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Command {
    /// Puts a vehicle on the road.
    Spawn {
        /// Its name, which nobody else may have.
        name: String,
        /// What it is. The default is a car.
        kind: Option<VehicleKind>,
        /// Its lane.
        lane: String,
        /// Its place.
        at: f64,
        /// Its speed. The default is 0.
        speed: Option<f64>,
        /// The roads to pass, after which it leaves. Without any it roams.
        #[serde(default)]
        route: Vec<String>,
    },
    /// Takes an agent or a player away.
    Despawn(Who),
    /// Sends a driver along other roads, after which it leaves.
    Route {
        /// The driver.
        agent: Who,
        /// The roads. The fastest route joins them.
        roads: Vec<String>,
    },
    /// Sets the speed that a driver wants.
    Speed {
        /// The driver.
        agent: Who,
        /// In m/s. Without it, the driver has its own again.
        speed: Option<f64>,
    },
    /// Has a driver change to the next lane, once there is a gap.
    Lane {
        /// The driver.
        agent: Who,
        /// The side.
        side: Side,
    },
    /// Sets one of a driver's five traits.
    Trait {
        /// The driver.
        agent: Who,
        /// O, C, E, A or N.
        name: String,
        /// From -1 to 1.
        value: f64,
    },
    /// Holds a junction's lights in a phase.
    Signal {
        /// The name of the signal plan.
        plan: String,
        /// Counted from 0. Without it, the program runs on.
        phase: Option<usize>,
    },
    /// Lets a driver experience an incident.
    Incident {
        /// The driver.
        agent: Who,
        /// Its negative strength. A second of waiting is 0.2.
        negative: Option<f64>,
        /// Its positive strength.
        positive: Option<f64>,
    },
    /// Takes a driver's eyes off the road.
    Distract {
        /// The driver.
        agent: Who,
        /// For how long.
        seconds: f64,
    },
    /// Has a driver look at somebody without seeing them.
    Overlook {
        /// The driver.
        agent: Who,
        /// Whom. Without it, the driver sees everybody again.
        other: Option<Who>,
    },
    /// Has a driver stop at the next place that is clear of junctions, and stay.
    Stop(Who),
    /// Has a driver stop at a given place on its way, and stay.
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
    Ignore {
        /// The driver.
        agent: Who,
        /// The rule.
        rule: Rule,
    },
    /// Has a driver keep a rule again.
    Obey {
        /// The driver.
        agent: Who,
        /// The rule.
        rule: Rule,
    },
    /// Has a driver stop, leave its vehicle as an obstacle, and walk on under the same id.
    Park {
        /// The driver.
        agent: Who,
        /// The points `[x, y]` that it walks to, one after another.
        path: Vec<[f64; 2]>,
    },
    /// Sends a person along a set path.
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
}
