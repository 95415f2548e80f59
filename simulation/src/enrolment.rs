//! Participants who each drive once.

use std::collections::{BTreeMap, VecDeque};

use ca2rve::personality::Participant;
use serde::{Deserialize, Serialize};

use crate::AgentId;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Enrolment {
    waiting: VecDeque<Participant>,
    seated: BTreeMap<AgentId, Participant>,
}

impl Enrolment {
    pub fn new(waiting: Vec<Participant>) -> Self {
        Self { waiting: waiting.into(), seated: BTreeMap::new() }
    }

    pub fn waiting(&self) -> impl ExactSizeIterator<Item = &Participant> {
        self.waiting.iter()
    }

    #[inline]
    pub fn get(&self, id: AgentId) -> Option<&Participant> {
        self.seated.get(&id)
    }

    /// The agent that the participant with this id is.
    pub fn find(&self, participant: &str) -> Option<AgentId> {
        self.seated.iter().find(|(_, it)| it.id() == participant).map(|(&id, _)| id)
    }

    /// Gives a new car to the first who waits.
    pub fn seat_next(&mut self, id: AgentId) {
        self.seated.extend(self.waiting.pop_front().map(|participant| (id, participant)));
    }

    pub fn seat(&mut self, id: AgentId, participant: Participant) {
        self.waiting.retain(|it| it.id() != participant.id());
        self.seated.insert(id, participant);
    }

    /// The car is withdrawn before it has moved, so its participant takes the next.
    #[cfg(feature = "scenario")]
    pub fn unseat(&mut self, id: AgentId) {
        self.seated.remove(&id).into_iter().for_each(|participant| self.waiting.push_front(participant));
    }
}
