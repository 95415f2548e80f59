//! One identity at three levels of detail (Seele 2021, section 6.3).

mod atlas;
mod detail;
mod embodying;
mod grid;
mod hosting;
mod jams;
mod observer;
mod occluders;
mod orders;
mod queued;
mod queueing;
mod rejoining;
mod review;
mod sweeping;
mod visibility;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub(crate) use atlas::Atlas;
use ca2rve::road_network::RoadId;
pub use detail::{Census, Detail, Level};
pub use grid::{QueuedGrid, QueuedGridBuilder};
pub use observer::Observer;
use observer::Watch;
pub use occluders::{Occluders, Skyline};
pub use queued::QueuedVehicle;
pub(crate) use queued::{Luggage, Queued};
use serde::{Deserialize, Serialize};
pub use visibility::Visibility;

use crate::AgentId;

pub(crate) type Queues = ca2rve_mesoscopic::Traffic<Queued>;

/// What a snapshot holds of the levels.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Levels {
    /// There are queues only where the unobserved level is mesoscopic.
    pub queues: Option<Box<Queues>>,
    /// Vehicles that are between two queues, and stay out of the hosted road that they enter.
    passing: Vec<(RoadId, Queued)>,
    /// The roads on which vehicles have bodies, and when each was last needed.
    hosted: BTreeMap<RoadId, f64>,
    /// Hosted roads that still have a queue, and who has been taken out of it.
    sweeping: BTreeMap<RoadId, Vec<AgentId>>,
    /// Roads that are no longer hosted, whose queue lets nobody in until their bodies have joined
    /// it, and the last of those.
    draining: BTreeMap<RoadId, Option<AgentId>>,
    /// Who has just lost a body, and the time from which each may get one again.
    resting: VecDeque<(f64, AgentId)>,
    /// Who found no body in the margin, and stays queued until it is out of view again.
    unseen: BTreeSet<AgentId>,
    watches: Vec<Watch>,
    pins: BTreeMap<AgentId, Level>,
    visibility: Option<Visibility>,
    next_review: f64,
    jams: jams::Jams,
}

impl Levels {
    pub fn queued(&self) -> usize {
        self.queues.as_ref().map_or(0, |queues| queues.len()) + self.passing.len()
    }

    /// Whether the traffic on `road` is in a queue.
    pub fn queues_on(&self, road: RoadId) -> bool {
        self.queues.is_some() && !self.hosted.contains_key(&road)
    }

    pub fn hosted_roads(&self) -> usize {
        self.hosted.len()
    }

    pub fn forget(&mut self, id: AgentId) {
        self.pins.remove(&id);
    }

    fn stays_queued(&self, id: AgentId) -> bool {
        self.pins.get(&id).map_or(self.unseen.contains(&id), |&level| level == Level::Mesoscopic)
    }
}
